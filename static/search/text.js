// Mirrors src/search/text.rs: text in lower case, without accents and without its blanks.

import { LETTER_FOLDS } from "./constants.js";

export const OPEN = "\x02";
export const CLOSE = "\x03";
export const Gap = { none: 0, space: 1, wide: 2, open: 3, close: 4, line: 5 };
export const Kind = { symbol: 0, ideograph: 1, underscore: 2, digit: 3, lower: 4, upper: 5 };
/** @type {[RegExp, string][]} */
const ENTITIES = [
  [/^lt$/, "<"],
  [/^gt$/, ">"],
  [/^amp$/, "&"],
  [/^(quot|#34)$/, '"'],
  [/^(apos|#0?39|#x27)$/, "'"],
  [/^#(10|xA)$/, "\n"],
];

/** @typedef {{start: number, end: number}} Span */

export class FoldedText {
  chars = "";
  /** @type {{start: number, end: number, line: number, gap: number, kind: number}[]} */
  #marks = [];

  /** @param {string} written */
  constructor(written) {
    const source = written.normalize();
    this.source = source;
    /** @type {string[]} */
    const chars = [];
    let [end, line, gap] = [0, 0, Gap.none];
    while (end < source.length) {
      const start = end;
      const code = source.charCodeAt(start);
      // Most of a long log is such letters, and they need none of the steps below.
      if (code >= 0x61 && code <= 0x7a && gap !== Gap.line) {
        chars.push(source[start]);
        this.#marks.push({ start, end: ++end, line, gap, kind: Kind.lower });
        gap = Gap.none;
        continue;
      }
      const [unit, length] = "\\&".includes(source[start]) ? unescapeAt(source, start) : [source[start], 1];
      end += length;
      const blank = blankOf(unit);
      if (blank !== Gap.none) {
        gap = gap === Gap.space && blank === Gap.space ? Gap.wide : Math.max(gap, blank);
        continue;
      }
      const isPlain = unit < "\x80" || (unit >= "\u3400" && unit < "\ue000");
      for (const [folded, kind] of isPlain ? [foldUnit(unit)] : plainForms(unit)) {
        if (gap === Gap.none && chars.at(-1) === folded && "%{}\\\ufffd".includes(folded)) {
          this.#marks[chars.length - 1].end = end;
          continue;
        }
        if (gap === Gap.line && chars.length > 0) line++;
        chars.push(folded);
        this.#marks.push({ start, end, line, gap, kind });
        gap = Gap.none;
      }
    }
    this.chars = chars.join("");
    this.length = chars.length;
  }

  /** @param {number} at */
  gap(at) {
    return at > 0 && at < this.length ? this.#marks[at].gap : Gap.line;
  }

  /** @param {number} at */
  kind(at) {
    return at < this.length ? this.#marks[at].kind : Kind.symbol;
  }

  /** @param {number} at */
  line(at) {
    return this.#marks[Math.min(at, this.length - 1)].line;
  }

  /**
   * @param {number} at
   * @param {string} set
   */
  isOneOf(at, set) {
    return at >= 0 && at < this.length && set.includes(this.chars[at]);
  }

  /**
   * @param {number} at
   * @param {string} ascii
   */
  hasAt(at, ascii) {
    return this.chars.startsWith(ascii, at);
  }

  /**
   * @param {number} at
   * @param {string} ascii
   */
  hasBefore(at, ascii) {
    return this.chars.endsWith(ascii, at);
  }

  /** @param {number} at */
  isBoundary(at) {
    return this.gap(at) !== Gap.none || Math.min(this.kind(at - 1), this.kind(at)) <= Kind.ideograph;
  }

  words(from = 0, to = this.length) {
    /** @type {Span[]} */
    const words = [];
    for (let start = from; start < to; start++) {
      if (this.kind(start) === Kind.symbol || !this.isBoundary(start)) continue;
      let end = start + 1;
      while (!this.isBoundary(end)) end++;
      words.push({ start, end });
    }
    return words;
  }

  /** @param {number} at */
  sourceStart(at) {
    return this.#marks[at].start;
  }

  /** @param {number} end */
  sourceEnd(end) {
    return this.#marks[end - 1].end;
  }

  /** @param {Span} span */
  folded({ start, end }) {
    return this.chars.slice(start, end);
  }

  /** @param {Span} span */
  written({ start, end }) {
    const text = start < end ? this.source.slice(this.sourceStart(start), this.sourceEnd(end)) : "";
    return text.replaceAll(OPEN, "").replaceAll(CLOSE, "");
  }

  /** @param {FoldedText} needle */
  *occurrences({ chars }) {
    let at = chars ? this.chars.lastIndexOf(chars) : -1;
    while (at >= 0) {
      yield at;
      at = at > 0 ? this.chars.lastIndexOf(chars, at - 1) : -1;
    }
  }
}

/**
 * @param {string} source
 * @param {number} at
 * @returns {[string, number]}
 */
function unescapeAt(source, at) {
  if (source[at] === "&") {
    const name = /^&([#\w]+);/.exec(source.slice(at, at + 6))?.[1] ?? "";
    const [, character] = ENTITIES.find(([names]) => names.test(name)) ?? [];
    return character ? [character, name.length + 2] : ["&", 1];
  }
  const found = /^\\{1,8}([nrt"']|u[\da-fA-F]{4})/.exec(source.slice(at, at + 13));
  if (!found) return ["\\", 1];
  const [{ length }, name] = found;
  if (name.length > 1) return [String.fromCharCode(Number.parseInt(name.slice(1), 16)), length];
  if (!"nrt".includes(name)) return [name, length];
  if (/[a-z]/.test(source.charAt(at + length))) return [" ", length];
  return [name === "t" ? "\t" : "\n", length];
}

/** @param {string} unit */
function blankOf(unit) {
  if (unit > " " && unit < "\x7f") return Gap.none;
  if ("\n\r\u2028\u2029".includes(unit)) return Gap.line;
  if (unit === OPEN) return Gap.open;
  if (unit === CLOSE) return Gap.close;
  if (/[\t\u2500-\u257f]/.test(unit)) return Gap.wide;
  return unit <= "\xa0" || /[\u2000-\u200f\u202f\u3000\ufeff]/.test(unit) ? Gap.space : Gap.none;
}

/** @type {(unit: string) => [string, number][]} */
const plainForms = (unit) =>
  [...unit.normalize("NFKD").replace(/ |[\u0300-\u036f]|\u3099|\u309a/g, "")].flatMap((part) => {
    const [folded, kind] = foldUnit(part.length > 1 ? "\ufffd" : part);
    const letters = LETTER_FOLDS.find((pair) => pair[0] === folded)?.slice(1) ?? folded;
    return [...letters].map((letter) => /** @type {[string, number]} */ ([letter, kind]));
  });

/**
 * @param {string} unit
 * @returns {[string, number]}
 */
function foldUnit(unit) {
  if (unit >= "a" && unit <= "z") return [unit, Kind.lower];
  if (unit >= "0" && unit <= "9") return [unit, Kind.digit];
  if (unit === "_") return [unit, Kind.underscore];
  if ("‘’".includes(unit)) return ["'", Kind.symbol];
  if ("“”".includes(unit)) return ['"', Kind.symbol];
  if (/[\u2010-\u2015\u2212]/.test(unit)) return ["-", Kind.symbol];
  if (unit >= "\ud800" && unit <= "\udfff") return ["\ufffd", Kind.symbol];
  if (!/[\p{Alphabetic}\p{N}]/u.test(unit)) return [unit, Kind.symbol];
  if (/[\u0e00-\u0eff\u2e80-\u9fff\uac00-\uffff]/.test(unit)) return [unit, Kind.ideograph];
  const lower = unit.toLowerCase()[0];
  return [lower, lower === unit ? Kind.lower : Kind.upper];
}

/** @type {(a: Span, b: Span) => boolean} */
export const overlap = (a, b) => a.start < b.end && b.start < a.end;

/** @type {(span: Span) => number} */
export const lengthOf = ({ start, end }) => end - start;
