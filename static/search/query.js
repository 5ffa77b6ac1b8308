// Mirrors src/search/query.rs: a paste read as a log.

import { anchorsAt, mayHold } from "./anchor.js";
import { isCued } from "./codes.js";
import {
  AFTER_CAUSE,
  BEFORE_CAUSE,
  FAILURE_WORDS,
  MAJOR_LEVELS,
  MAX_TYPED_WORDS,
  MAX_WORDS_BEFORE_LEVEL,
  MINOR_LEVELS,
} from "./constants.js";
import { cleanPaste } from "./paste.js";
import { FoldedText, Gap, Kind } from "./text.js";
import { sourceFiles } from "./trace.js";

/** @import { Span } from "./text.js" */

/** @typedef {Span & {depth: number, isMinor: boolean, reportsFailure: boolean, isFrame: boolean}} LogLine */

export class Query {
  /** @type {Map<string, number[]>} */
  #byWord = new Map();

  /** @param {string} pasted */
  constructor(pasted) {
    const text = new FoldedText(cleanPaste(pasted));
    this.text = text;
    this.lines = linesOf(text);
    this.words = text.words();
    this.isTyped = this.lines.length === 1 && this.words.length <= MAX_TYPED_WORDS;
    this.files = sourceFiles(text, this.words);
    this.words.forEach((span, place) => {
      const word = text.folded(span);
      if (!this.#byWord.get(word)?.push(place)) this.#byWord.set(word, [place]);
    });

    const reports = this.lines.filter((line) => !line.isFrame).reverse();
    /** @param {LogLine} line */
    const weight = (line) => 2 * Number(line.reportsFailure) - Number(line.isMinor);
    /** The words outside stack frames, the likeliest to be of the error first. */
    this.focus = (reports.length > 0 ? reports : [...this.lines])
      .sort((a, b) => weight(b) - weight(a) || b.depth - a.depth)
      .flatMap((line) => text.words(line.start, line.end).reverse());
  }

  /** @param {number} at */
  lineAt(at) {
    return this.lines[this.text.line(at)];
  }

  /** @param {string} word */
  placesOf(word) {
    return this.#byWord.get(word) ?? [];
  }

  /** @param {string} filter */
  anchors(filter) {
    /** @type {[number[], number[]]} */
    const [first, last] = [[], []];
    for (const word of this.focus) {
      const hasDigit = /\d/.test(this.text.folded(word));
      const isCode = hasDigit && isCued(this, word);
      const isNoise = hasDigit && !isCode && !this.lineAt(word.start).reportsFailure;
      (isNoise ? last : first).push(
        ...anchorsAt(this.text, word, isCode).filter((anchor) => mayHold(filter, anchor)),
      );
    }
    return first.concat(last);
  }
}

/** @param {FoldedText} text */
function linesOf(text) {
  /** @type {LogLine[]} */
  const lines = [];
  let [start, depth, isAnnounced, wasLevel] = [0, 0, false, false];
  for (let end = 1; end <= text.length; end++) {
    if (text.gap(end) !== Gap.line) continue;
    const line = text.folded({ start, end });
    /** @param {string[]} cues */
    const holds = (cues) => cues.some((cue) => line.includes(cue));
    const isCause =
      holds(BEFORE_CAUSE) || (depth > 0 && text.kind(start) === Kind.digit && text.isOneOf(start + 1, ":"));
    if (isCause) depth++;
    if (holds(AFTER_CAUSE) || (/^next.*\.php:/.test(line) && text.gap(start + 4) === Gap.space)) depth--;
    /** @type {boolean} */
    const reportsFailure = isAnnounced || holds(FAILURE_WORDS);
    isAnnounced = reportsFailure && line.endsWith(":");
    const isFrame = isFrameLine(text, start, line);

    const words = isFrame ? [] : text.words(start, end).slice(0, MAX_WORDS_BEFORE_LEVEL);
    const goesOn =
      isFrame || isCause || line.startsWith("...") || (wasLevel && text.isOneOf(words[0]?.end ?? end, "."));
    const level = words.map((word) => levelOf(text, word)).find(Boolean);
    const isMinor = level === "minor" || (goesOn && !!lines.at(-1)?.isMinor);
    wasLevel = !!level;
    lines.push({ start, end, depth, isMinor, reportsFailure, isFrame });
    start = end;
  }
  return lines;
}

/** @type {(text: FoldedText, span: Span) => "minor" | "major" | undefined} */
const levelOf = (text, span) => {
  const word = text.folded(span);
  const isSetOff =
    text.kind(span.start) === Kind.upper ||
    text.isOneOf(span.end, ':]"') ||
    text.isOneOf(span.start - 1, "=");
  if (isSetOff && (MINOR_LEVELS.includes(word) || word.endsWith("warning"))) return "minor";
  return MAJOR_LEVELS.includes(word) || /(error|exception)$/.test(word) ? "major" : undefined;
};

/** @type {(text: FoldedText, start: number, line: string) => boolean} */
const isFrameLine = (text, start, line) => {
  /** @param {number} at */
  const isPlace = (at) => text.kind(at - 1) === Kind.lower && text.gap(at + 1) === Gap.none;
  const hasPlace = () =>
    [...line.matchAll(/:\d/g)].some(({ index }) => isPlace(start + index)) ||
    /(source|method)\)$|\.cs:line/.test(line);
  const isFrame =
    (line.startsWith("at") && text.gap(start + 2) === Gap.space && hasPlace()) ||
    (line.startsWith('file"') && line.includes('",line')) ||
    line === "traceback(mostrecentcalllast):";
  return isFrame && !/(exception|error):/.test(line);
};
