// Cuts a long paste to its head and tail. Cutting again changes nothing.

/** @param {string} text */
function clipPaste(text) {
  const END = 128 * 1024;
  const bytes = new TextEncoder().encode(text);
  if (bytes.length <= 2 * END) return { text, isClipped: false };
  let [head, tail] = [END, bytes.length - END];
  while (bytes[head] >> 6 === 2) head++;
  while (bytes[tail] >> 6 === 2) tail--;
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  const ends = [bytes.subarray(0, head), bytes.subarray(tail)].map((end) => decoder.decode(end));
  return { text: ends.join("\n…\n"), isClipped: true };
}

// Mirrors src/search/paste.rs: frees a paste of what a terminal or a structured log added.

/** @param {string} text */
function cleanPaste(text) {
  return withoutColours(openStrings(text.replaceAll(OPEN, " ").replaceAll(CLOSE, " "), 3));
}

/**
 * @param {string} text
 * @param {number} layers
 * @returns {string}
 */
function openStrings(text, layers) {
  let [out, from] = ["", 0];
  while (layers > 0) {
    const quote = findQuote(text, from, true);
    if (quote < 0) break;
    const last = text
      .slice(from, quote)
      .replace(/(?<! ) +$/, "")
      .slice(-1);
    out += text.slice(from, quote + 1);
    from = quote + 1;
    const end = findQuote(text, from, false);
    if (end < 0) continue;
    const content = text.slice(from, end);
    const isValue = ":=([,\n".includes(last);
    out += `${isValue ? OPEN + openStrings(decodeString(content), layers - 1) + CLOSE : content}"`;
    from = end + 1;
  }
  return out + text.slice(from);
}

/**
 * @param {string} text
 * @param {number} from
 * @param {boolean} pastLines
 */
function findQuote(text, from, pastLines) {
  let isEscaped = false;
  for (let at = from; at < text.length && (pastLines || text[at] !== "\n"); at++) {
    if (text[at] === '"' && !isEscaped) return at;
    isEscaped = text[at] === "\\" && !isEscaped;
  }
  return -1;
}

/**
 * @param {string} content
 * @returns {string}
 */
function decodeString(content) {
  if (!content.includes("\\") || /^[A-Z]:\\[a-z]/.test(content)) return content;
  try {
    const decoded = JSON.parse(`"${content}"`);
    return /\p{Surrogate}/u.test(decoded) ? content : decoded;
  } catch {
    return content;
  }
}

/** @param {string} text */
function withoutColours(text) {
  // biome-ignore lint/suspicious/noControlCharactersInRegex: a terminal code starts with one.
  const code = /(?:[\x1b␛\ufffd]|\^\[|\\u001b|\\x1b|\\033|\\e)\[[\d;?]*[a-zA-Z]|\[[\d;?]+m(?![\]s])/g;
  return text.replace(code, "");
}

// Mirrors src/search/text.rs: text in lower case and without its blanks.

const OPEN = "\x02";
const CLOSE = "\x03";
const Gap = { none: 0, space: 1, wide: 2, open: 3, close: 4, line: 5 };
const Kind = { symbol: 0, ideograph: 1, underscore: 2, digit: 3, lower: 4, upper: 5 };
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

class FoldedText {
  chars = "";
  /** @type {{start: number, end: number, line: number, gap: number, kind: number}[]} */
  #marks = [];

  /** @param {string} source */
  constructor(source) {
    this.source = source;
    /** @type {string[]} */
    const chars = [];
    let [end, line, gap] = [0, 0, Gap.none];
    while (end < source.length) {
      const start = end;
      const [unit, length] = "\\&".includes(source[start]) ? unescapeAt(source, start) : [source[start], 1];
      end += length;
      const blank = blankOf(unit);
      if (blank !== Gap.none) {
        gap = gap === Gap.space && blank === Gap.space ? Gap.wide : Math.max(gap, blank);
        continue;
      }
      const [folded, kind] = foldUnit(unit);
      if (gap === Gap.none && chars.at(-1) === folded && "%{}\\\ufffd".includes(folded)) {
        this.#marks[chars.length - 1].end = end;
        continue;
      }
      if (gap === Gap.line && chars.length > 0) line++;
      chars.push(folded);
      this.#marks.push({ start, end, line, gap, kind });
      gap = Gap.none;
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
    return at < this.length && set.includes(this.chars[at]);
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
  if (unit >= "\uff01" && unit <= "\uff5e") return foldUnit(String.fromCharCode(unit.charCodeAt(0) - 0xfee0));
  if (unit >= "\ud800" && unit <= "\udfff") return ["\ufffd", Kind.symbol];
  if (!/[\p{Alphabetic}\p{N}]/u.test(unit)) return [unit, Kind.symbol];
  if (/[\u0e00-\u0eff\u2e80-\u9fff\uac00-\uffff]/.test(unit)) return [unit, Kind.ideograph];
  const lower = unit.toLowerCase()[0];
  return [lower, lower === unit ? Kind.lower : Kind.upper];
}

// Mirrors src/search/anchor.rs: hashes of the pieces of a log under which an error may be filed.

/**
 * The anchors of the run that starts with `word`, and of the word.
 * @param {FoldedText} text
 * @param {Span} word
 */
function anchorsAt(text, word) {
  const RUN = 12;
  const run = text.chars.slice(word.start, word.start + RUN);
  return [...(run.length === RUN && !/\d/.test(run) ? [run] : []), text.folded(word)].map(hashOf);
}

/** @param {string} chars */
function hashOf(chars) {
  let hash = 0x811c9dc5;
  for (let at = 0; at < chars.length; at++) hash = Math.imul(hash ^ chars.charCodeAt(at), 0x01000193);
  return Math.imul(hash ^ (hash >>> 15), 0x85ebca6b) >>> 0;
}

/**
 * @param {string} filter
 * @param {number} anchor
 */
function mayHold(filter, anchor) {
  const step = (anchor << 16) | (anchor >>> 16);
  for (let probe = 1; probe <= 7; probe++) {
    const bit = ((anchor + Math.imul(probe, step)) >>> 0) % (filter.length * 6);
    if (!((filter.charCodeAt(Math.floor(bit / 6)) - 63) & (1 << (bit % 6)))) return false;
  }
  return true;
}

// Mirrors src/search/terms.rs: what the word index is keyed by.

/**
 * @param {FoldedText} text
 * @param {Span} word
 */
function wholeTerm(text, { start, end }) {
  /** @type {(at: number, set: string) => boolean} */
  const isAttached = (at, set) => text.gap(at) === Gap.none && text.isOneOf(at, set);
  if (text.kind(start) === Kind.ideograph) {
    if (text.gap(end) === Gap.none && text.kind(end) === Kind.ideograph) end++;
  } else if (isAttached(end, "+") && isAttached(end + 1, "+")) end += 2;
  else if (end - start === 1 && isAttached(end, "#")) end++;
  return text.folded({ start, end });
}

/**
 * @param {FoldedText} text
 * @param {Span} word
 */
function partTerms(text, word) {
  /** @param {number} at */
  const startsPart = (at) => {
    const [before, after] = [text.kind(at - 1), text.kind(at)];
    if (before !== Kind.upper || after < Kind.lower) return before !== after;
    return after === Kind.upper && at + 1 < word.end && text.kind(at + 1) === Kind.lower;
  };
  const parts = [];
  for (let start = word.start, end = start + 1; end <= word.end; end++) {
    if (end < word.end && !startsPart(end)) continue;
    const isPart = end - start >= 2 && end - start < word.end - word.start;
    if (isPart && text.kind(start) !== Kind.underscore) parts.push(text.folded({ start, end }));
    start = end;
  }
  return parts;
}

/** @param {FoldedText} text */
function symbolTerms(text) {
  return text.chars.split("").filter((_, at) => text.kind(at) === Kind.symbol);
}

// Mirrors src/search/bounds.rs: where a message starts and ends in a line of a log.

const LONGEST_VALUE = 4000;
const CHUNK = 100;
const NAMES = 3;
const LEVEL = /^(critical|debug|err!?|error?|fatal?|info|notice|severe|stderr|stdout|warn|warning)$/;
const OPENERS = ["(", "'", '"', "`"];
const CLOSERS = [")", "'", '"', "`"];

/** @type {(log: FoldedText, end: number) => string} */
const chunkBefore = (log, end) => {
  let start = end - 1;
  while (start > end - CHUNK && log.gap(start) === Gap.none) start--;
  return log.folded({ start, end });
};

/** @type {(log: FoldedText, start: number) => string} */
const chunkAt = (log, start) => {
  let end = start + 1;
  while (end < start + CHUNK && log.gap(end) === Gap.none) end++;
  return log.folded({ start, end });
};

/** @param {string} chunk */
const isStamp = (chunk) => LEVEL.test(chunk) || /^\d.*:|^#\d/.test(chunk);

/** @type {(log: FoldedText, at: number) => boolean} */
const followsPrefix = (log, at) => {
  if (log.gap(at) === Gap.none) {
    if (log.isOneOf(at - 1, "]")) return chunkBefore(log, at).startsWith("##[");
    if (at < 2 || !log.isOneOf(at - 1, ":")) return false;
    const fields = chunkBefore(log, at).split(":");
    return (fields.length === 3 && LEVEL.test(fields[0])) || log.kind(at - 2) === Kind.ideograph;
  }
  if (log.gap(at) !== Gap.space) return log.gap(at) !== Gap.close;
  const isBullet = log.kind(at - 1) === Kind.symbol && log.chars[at - 1] > "\x7f";
  return log.isOneOf(at - 1, ":]|>-=") || isBullet || isStamp(chunkBefore(log, at));
};

/** @type {(log: FoldedText, at: number) => boolean} */
const followsNames = (log, at) => {
  for (let [end, names] = [at, 0]; names <= NAMES; names++) {
    if (log.gap(end) !== Gap.space && log.gap(end) !== Gap.wide) return false;
    const before = chunkBefore(log, end);
    end -= before.length;
    const isLetter = /^[efw]$/.test(before) && log.kind(end) === Kind.upper;
    if (isStamp(before) || ((isLetter || before === "**") && log.gap(end) === Gap.line)) return true;
    if (!isLetter && !/[.()[\]]/.test(before)) return false;
  }
  return false;
};

/** @type {(log: FoldedText, at: number) => boolean} */
const startsMessage = (log, at) =>
  followsPrefix(log, at) ||
  followsNames(log, at) ||
  (log.gap(at) === Gap.none && log.isOneOf(at - 1, ":'\"`(>"));

/** @type {(log: FoldedText, at: number) => boolean} */
const endsMessage = (log, at) => {
  if (log.gap(at) === Gap.space) return log.isOneOf(at, "([{|") || startsDetails(log, at);
  if (log.gap(at) !== Gap.none) return log.gap(at) !== Gap.open;
  if (log.isOneOf(at, ")") && log.isOneOf(at + 1, ":")) return true;
  if (log.isOneOf(at, "<")) return log.isOneOf(at + 1, "/");
  if (log.isOneOf(at, ".)")) return log.gap(at + 1) > Gap.space;
  return log.isOneOf(at, ":;'\"`") && (log.gap(at + 1) !== Gap.none || log.kind(at + 1) <= Kind.ideograph);
};

/** @type {(log: FoldedText, at: number) => boolean} */
const startsDetails = (log, at) => {
  const first = chunkAt(log, at);
  if (/^(at|in)$/.test(first)) return /[:/]/.test(chunkAt(log, at + 2));
  return first === "--->" || (first.includes("=") && log.kind(at) !== Kind.symbol);
};

/** @type {(log: FoldedText, at: number) => boolean} */
const startsTrailer = (log, at) => {
  if (log.gap(at) === Gap.none) {
    return log.chars.startsWith(";nestedexception", at) || log.chars.startsWith("</message>", at);
  }
  if (log.gap(at) !== Gap.space) return false;
  if (log.chars.startsWith('{"', at)) return true;
  const first = chunkAt(log, at);
  if (/^(at|in)$/.test(first)) {
    const place = chunkAt(log, at + 2);
    const hasLine = place.includes(":") || log.chars.startsWith("online", at + 2 + place.length);
    return /\.(php|java:|kt:|scala:)/.test(place) && hasLine;
  }
  return first === "--->" || (/^\(.*error\)$/.test(first) && log.kind(at + 1) === Kind.upper);
};

/** @type {(log: FoldedText, message: number, value: Span) => number | undefined} */
const closing = (log, message, value) => {
  const pair = log.gap(message) === Gap.none ? OPENERS.indexOf(log.chars[message - 1]) : -1;
  for (let [at, depth] = [value.start, 0]; pair >= 0 && at < value.end; at++) {
    const isCloser = log.chars[at] === CLOSERS[pair];
    const mayOpen = !isCloser || log.gap(at) !== Gap.none || log.isOneOf(at - 1, "=([");
    if (log.chars[at] === OPENERS[pair] && mayOpen) depth++;
    else if (isCloser && (log.gap(at + 1) !== Gap.none || log.kind(at + 1) === Kind.symbol)) depth--;
    if (depth < 0) return at;
  }
  return undefined;
};

/** @type {(log: FoldedText, span: Span, holes: string[]) => Span} */
const valueBefore = (log, span, holes) => {
  const pair = log.gap(span.end) === Gap.none ? CLOSERS.indexOf(log.chars[span.end]) : -1;
  const end = span.start;
  let [start, depth, chunks] = [end, 0, 0];
  for (; holes.length > 0 && end - start < LONGEST_VALUE && log.gap(start) !== Gap.line; start--) {
    const isTight = log.gap(start) === Gap.none;
    chunks += Number(start < end && !isTight);
    const isOpened =
      isTight &&
      log.chars[start - 1] === OPENERS[pair] &&
      !log.folded({ start, end }).includes(CLOSERS[pair]);
    const isPrefixed = followsPrefix(log, start) || (chunks >= holes.length && followsNames(log, start));
    if (depth === 0 && (isPrefixed || isOpened) && (start < end || log.gap(start) === Gap.open)) break;
    depth += Number(log.gap(start) === Gap.close) - Number(log.gap(start) === Gap.open);
  }
  return { start, end };
};

/** @type {(log: FoldedText, span: Span, holes: string[]) => Span} */
const valueAfter = (log, span, holes) => {
  const start = span.end;
  if (holes.length === 0 || start === log.length || log.gap(start) === Gap.close)
    return { start, end: start };
  let [end, depth] = [start + 1, 0];
  for (; end - start < LONGEST_VALUE && log.gap(end) !== Gap.line; end++) {
    if (depth === 0 && (log.gap(end) === Gap.wide || log.gap(end) === Gap.close || startsTrailer(log, end)))
      break;
    depth += Number(log.gap(end) === Gap.open) - Number(log.gap(end) === Gap.close);
  }
  end = closing(log, span.start, { start, end }) ?? end;
  const isNumber = holes.length === 1 && /^%.*[dfiu]$/.test(holes[0]) && log.kind(start) === Kind.digit;
  for (let at = start + 1; isNumber && at < end; at++) {
    if (log.gap(at) !== Gap.none || (log.isOneOf(at, ":,;") && log.gap(at + 1) !== Gap.none)) end = at;
  }
  return { start, end };
};

// Mirrors src/search/listing.rs: tells the source code that a trace quotes from what the program printed.

const SOURCE_REACH = 200;
const MOST_DIGITS = 5;

/** @type {(log: FoldedText, at: number) => boolean} */
const isQuotedSource = (log, at) => {
  const earliest = Math.max(0, at - SOURCE_REACH);
  let line = at;
  while (line > earliest && log.gap(line) !== Gap.line) line--;
  const quote = line + log.chars.slice(line, at).search(/["'`]/);
  if (log.gap(line) !== Gap.line || quote < line) return false;
  let startsWithString = true;
  for (let next = line + 1; next < quote; next++) startsWithString &&= log.kind(next - 1) < Kind.lower;
  const bracket = raisingBracket(log, earliest, at);
  const isAssigned = log.chars.slice(line, quote).includes("=") && isRaisedNext(log, at);
  return (
    isNumbered(log, line) || isAssigned || (bracket !== undefined && (bracket >= line || startsWithString))
  );
};

/** @type {(log: FoldedText, line: number) => boolean} */
const isNumbered = (log, line) => {
  const start = line + Number(log.kind(line) === Kind.symbol);
  let end = start;
  while (log.kind(end) === Kind.digit) end++;
  const isLineNumber = end > start && end - start <= MOST_DIGITS;
  return isLineNumber && [" |", " │"].some((bar) => log.source.startsWith(bar, log.sourceEnd(end)));
};

/** @type {(log: FoldedText, at: number) => boolean} */
const isRaisedNext = (log, at) => {
  let next = at + 1;
  while (next < at + SOURCE_REACH && log.gap(next) !== Gap.line) next++;
  return next < at + SOURCE_REACH && /^>?raise./.test(log.chars.slice(next, next + 7));
};

/** @type {(log: FoldedText, earliest: number, at: number) => number | undefined} */
const raisingBracket = (log, earliest, at) => {
  for (let [before, closed] = [at - 1, 0]; before >= earliest; before--) {
    if (log.chars[before] === ")") closed++;
    else if (log.chars[before] === "(" && closed > 0) closed--;
    else if (log.chars[before] === "(") {
      const callee = before + 1 - chunkBefore(log, before + 1).length;
      if (callee > 0 && /^(raise|throw|new)$/.test(chunkBefore(log, callee))) return before;
    }
  }
  return undefined;
};

// Mirrors src/search/template.rs: finds a message's literals in a log, with the values between them.

/**
 * @typedef {object} Match
 * @property {Span} span
 * @property {number} score
 * @property {number} verbatim
 * @property {number} evidence
 * @property {boolean} isBounded
 * @property {boolean} isLoose
 * @property {boolean} isAltered
 * @property {boolean} isSource
 * @property {string[]} values
 */

const TRIES = 64;
const BROKEN_VALUE = 200;
const DOUBT = 10;
const Fit = { midSentence: 0, possible: 1, exact: 2 };

class Template {
  /** @type {Literal[]} */
  #literals = [];
  /** @type {string[][]} */
  #holes = [[]];

  /** @param {string[]} parts */
  constructor(parts) {
    parts.forEach((part, place) => {
      const literal = place % 2 === 0 && new Literal(part, place > 0, place + 1 < parts.length);
      if (!literal) this.#holes[this.#literals.length].push(part);
      else if (literal.text.length > 0) this.#holes[this.#literals.push(literal)] = [];
    });
  }

  /** @param {FoldedText} log */
  find(log) {
    const longest = this.#literals.reduce((best, next) =>
      next.text.length > best.text.length ? next : best,
    );
    /** @type {Match | undefined} */
    let best;
    let tries = 0;
    for (const at of log.occurrences(longest.text)) {
      if (!longest.isAt(log, at)) continue;
      if (++tries > TRIES) break;
      const places = this.#place(log, this.#literals.indexOf(longest), at);
      const next = places && this.#measure(log, places);
      if (next && next.score > (best?.score ?? 0)) best = next;
    }
    return best;
  }

  /**
   * @param {FoldedText} log
   * @param {number} pivot
   * @param {number} at
   */
  #place(log, pivot, at) {
    const last = this.#literals.length - 1;
    const places = this.#literals.map(({ text }) => ({ start: at, end: at + text.length }));
    /** @type {(from: number, to: number) => boolean} */
    const isNear = (from, to) =>
      to - from <= BROKEN_VALUE || (to - from < LONGEST_VALUE && log.line(from) === log.line(to));
    for (let number = pivot - 1; number >= 0; number--) {
      const [literal, next] = [this.#literals[number], places[number + 1].start];
      const { length } = literal.text;
      const isOuter = number === 0 && this.#holes[0].length === 0;
      const place = literal.choose(log, next - length, -1, {
        isInReach: (start) => start >= 0 && isNear(start + length, next),
        isFine: (start) => !isOuter || startsMessage(log, start),
      });
      if (!place) return undefined;
      places[number] = place;
    }
    for (let number = pivot + 1; number <= last; number++) {
      const [literal, from] = [this.#literals[number], places[number - 1].end];
      const isOuter = number === last && this.#holes[last + 1].length === 0;
      const place = literal.choose(log, from, 1, {
        isInReach: (start) => start < log.length && isNear(from, start),
        isFine: (start) => !isOuter || endsMessage(log, start + literal.text.length),
      });
      if (!place) return undefined;
      places[number] = place;
    }
    return places;
  }

  /**
   * @param {FoldedText} log
   * @param {Span[]} places
   * @returns {Match}
   */
  #measure(log, places) {
    const span = { start: places[0].start, end: places[places.length - 1].end };
    const [before, after] = [this.#holes[0], this.#holes[places.length]];
    let [start, end] = [Fit.exact, Fit.exact];
    if (before.length > 0) start = followsPrefix(log, span.start) ? Fit.possible : start;
    else if (!startsMessage(log, span.start)) start = Fit.midSentence;
    if (after.length > 0) end = log.gap(span.end) >= Gap.close ? Fit.possible : end;
    else if (!endsMessage(log, span.end)) {
      end = this.#literals[places.length - 1].isUnfinished() ? Fit.possible : Fit.midSentence;
    }

    let [length, verbatim, evidence] = [0, 0, 0];
    this.#literals.forEach(({ text }, number) => {
      const from = log.sourceStart(places[number].start) - text.sourceStart(0);
      if (from >= 0 && log.source.startsWith(text.source, from)) verbatim += text.source.length;
      length += text.length;
      evidence += text.source.length;
      for (let at = 0; at < text.length; at++) if (text.kind(at) === Kind.ideograph) evidence += 2;
    });

    const inner = places.slice(1).map(({ start }, number) => ({ start: places[number].end, end: start }));
    const stretches = [valueBefore(log, span, before), ...inner, valueAfter(log, span, after)];
    let isLoose = false;
    const values = stretches.flatMap((value, number) => {
      const holes = this.#holes[number];
      const isDoubtful = () =>
        value.start === value.end
          ? !this.#literals[number - 1].isGlued[1] && !this.#literals[number].isGlued[0]
          : log.line(value.start) !== log.line(value.end - 1);
      if (number > 0 && number < places.length && isDoubtful()) evidence = Math.max(0, evidence - DOUBT);
      const isSetOff = number > 0 && log.isOneOf(value.start - 1, ":='\"`([");
      let blanks = 0;
      for (let at = value.start + 1; at < value.end; at++) if (log.gap(at) !== Gap.none) blanks++;
      isLoose ||= holes.length > 0 && !isSetOff && blanks >= 2 * holes.length;
      return shareValue(log, value, holes);
    });

    const isSource = isQuotedSource(log, span.start);
    const bounds = [start, end].filter((fit) => fit !== Fit.midSentence && !isSource).length;
    const score = 2 * length * (2 + bounds) + start + end;
    const isAltered = this.#isAltered(log, places);
    return { span, score, verbatim, evidence, isBounded: bounds === 2, isLoose, isAltered, isSource, values };
  }

  /**
   * @param {FoldedText} log
   * @param {Span[]} places
   */
  #isAltered(log, places) {
    for (const [number, { text }] of this.#literals.entries()) {
      for (let at = 0, there = places[number].start; at < text.length; at++, there++) {
        const gaps = [text.gap(at), log.gap(there)];
        const isRespaced = at > 0 && gaps.includes(Gap.none) && gaps.includes(Gap.space);
        if (isRespaced || text.kind(at) !== log.kind(there)) return true;
      }
    }
    const { end } = places[places.length - 1];
    return this.#literals[places.length - 1].isGlued[1]
      ? log.gap(end) === Gap.space && [end - 1, end].every((at) => log.kind(at) === Kind.lower)
      : log.gap(end) === Gap.none && this.#holes[places.length].length > 0 && log.isOneOf(end, ":");
  }
}

class Literal {
  /**
   * @param {string} source
   * @param {boolean} followsHole
   * @param {boolean} precedesHole
   */
  constructor(source, followsHole, precedesHole) {
    const text = new FoldedText(source);
    this.text = text;
    this.isGlued = [
      followsHole && text.length > 0 && text.sourceStart(0) === 0,
      precedesHole && text.length > 0 && text.sourceEnd(text.length) === source.length,
    ];
  }

  /**
   * @param {FoldedText} log
   * @param {number} at
   */
  isAt(log, at) {
    return (
      log.chars.startsWith(this.text.chars, at) &&
      (this.isGlued[0] || log.isBoundary(at)) &&
      (this.isGlued[1] || log.isBoundary(at + this.text.length))
    );
  }

  /**
   * @param {FoldedText} log
   * @param {number} from
   * @param {number} step
   * @param {Record<"isInReach" | "isFine", (start: number) => boolean>} tests
   */
  choose(log, from, step, { isInReach, isFine }) {
    /** @type {Span | undefined} */
    let first;
    for (let start = from; isInReach(start); start += step) {
      if (!this.isAt(log, start)) continue;
      const place = { start, end: start + this.text.length };
      first ??= place;
      if (log.line(start) !== log.line(first.start)) break;
      if (isFine(start)) return place;
    }
    return first;
  }

  isUnfinished() {
    return this.text.source.endsWith(" ") || this.text.isOneOf(this.text.length - 1, ":=");
  }
}

/** @type {(log: FoldedText, value: Span, holes: string[]) => string[]} */
const shareValue = (log, value, holes) => {
  let end = value.start;
  return holes.map((_, number) => {
    const start = end;
    end = number + 1 < holes.length ? Math.min(start + 1, value.end) : value.end;
    while (end < value.end && log.gap(end) === Gap.none) end++;
    return log.written({ start, end });
  });
};

// Mirrors src/search/query.rs: a paste read as a log.

/** @typedef {Span & {depth: number, isAlarm: boolean, isFrame: boolean}} LogLine */

const TYPED_WORDS = 8;

class Query {
  /** @param {string} pasted */
  constructor(pasted) {
    const text = new FoldedText(cleanPaste(pasted));
    const words = text.words();
    this.text = text;
    this.lines = linesOf(text);
    this.isTyped = this.lines.length === 1 && words.length <= TYPED_WORDS;
    this.words = new Set(words.map((word) => text.folded(word)));

    const reports = this.lines.filter((line) => !line.isFrame).reverse();
    /** The words outside stack frames, the likeliest to be of the error first. */
    this.focus = (reports.length > 0 ? reports : [...this.lines])
      .sort((a, b) => Number(b.isAlarm) - Number(a.isAlarm) || b.depth - a.depth)
      .flatMap((line) => text.words(line.start, line.end).reverse());
  }

  /** @param {number} at */
  depth(at) {
    return this.lines[this.text.line(at)].depth;
  }

  /** @param {string} filter */
  anchors(filter) {
    /** @type {[number[], number[]]} */
    const [first, last] = [[], []];
    for (const word of this.focus) {
      const isNoise = /\d/.test(this.text.folded(word)) && !this.lines[this.text.line(word.start)].isAlarm;
      (isNoise ? last : first).push(
        ...anchorsAt(this.text, word).filter((anchor) => mayHold(filter, anchor)),
      );
    }
    return first.concat(last);
  }

  /** @param {Entry} entry */
  names(entry) {
    const named = (name = "") => {
      const text = new FoldedText(name);
      return text.words().map((word) => this.words.has(text.folded(word)));
    };
    /** @param {boolean[]} words */
    const areAll = (words) => words.length > 0 && !words.includes(false);
    const folders = (entry.path ?? "").split(/[/\\]/);
    const [code, file] = [areAll(named(entry.code)), areAll(named(folders.pop()))];
    const hasClass = named(entry.class).at(-1) === true;
    const packages = [...named(folders.join("/")), ...named(entry.repo)].filter(Boolean).length;
    return {
      score: 8 * Number(code) + 6 * Number(file) + 4 * Number(hasClass) + packages,
      isTelling: code || (file && (hasClass || entry.class === undefined)),
    };
  }
}

/** @param {FoldedText} text */
function linesOf(text) {
  /** @type {LogLine[]} */
  const lines = [];
  let [start, depth, isAnnounced] = [0, 0, false];
  for (let end = 1; end <= text.length; end++) {
    if (text.gap(end) !== Gap.line) continue;
    const line = text.folded({ start, end });
    if (/causedby|\[cause\]|--->/.test(line) || (depth > 0 && /^\d:/.test(line))) depth++;
    if (/wasthedirectcauseof|duringhandlingoftheabove/.test(line)) depth--;
    /** @type {boolean} */
    const isAlarm = isAnnounced || /error|exception|fail|panic|fatal|cause/.test(line);
    isAnnounced = isAlarm && line.endsWith(":");
    lines.push({ start, end, depth, isAlarm, isFrame: isFrame(text, start, line) });
    start = end;
  }
  return lines;
}

/** @type {(text: FoldedText, start: number, line: string) => boolean} */
const isFrame = (text, start, line) => {
  /** @param {number} at */
  const isPlace = (at) => text.kind(at - 1) === Kind.lower && text.gap(at + 1) === Gap.none;
  const hasPlace = () =>
    [...line.matchAll(/:\d/g)].some(({ index }) => isPlace(start + index)) || /(source|method)\)$/.test(line);
  return (
    (line.startsWith("at") && text.gap(start + 2) === Gap.space && hasPlace()) ||
    (line.startsWith('file"') && line.includes('",line')) ||
    line === "traceback(mostrecentcalllast):"
  );
};

// Mirrors src/search/words.rs: ranks entries by the words that they share with a query.

const TERMS = 16;
const PREFIX_SHARDS = 3;
const WEIGHTS = [2, 4, 5, 6];
const KEY_SCORE = 1 << 20;
const PHRASES = 32;
const PHRASE_SCORE = 60;

/**
 * @param {Query} query
 * @param {Manifest} manifest
 */
function chooseTerms({ text, focus, isTyped }, manifest) {
  /** @type {Term[]} */
  const all = [];
  for (const word of focus.slice(0, 8 * TERMS)) {
    const whole = wholeTerm(text, word);
    const isLoneIdeograph = text.kind(word.start) === Kind.ideograph && whole.length === 1;
    const mayGoOn = text.kind(word.end - 1) !== Kind.digit || text.kind(word.start) !== Kind.digit;
    const isPrefix =
      isLoneIdeograph || (isTyped && mayGoOn && (word.end === text.length || word.end - word.start >= 4));
    const isEndOfPair =
      isLoneIdeograph && text.gap(word.start) === Gap.none && text.kind(word.start - 1) === Kind.ideograph;
    if (!isEndOfPair && (isTyped || isPrefix || whole.length > 1)) {
      all.push(new Term(whole, isPrefix ? "prefix" : "whole"));
    }
    if (isTyped) for (const part of partTerms(text, word)) all.push(new Term(part, "whole"));
  }
  if (isTyped && all.every((term) => term.text.length === 1)) {
    for (const symbol of symbolTerms(text).slice(0, TERMS)) all.push(new Term(symbol, "whole"));
  }

  const rare = all.filter((term) => !manifest.common.includes(term.text));
  /** @type {Term[]} */
  const chosen = [];
  for (const term of rare.length >= 3 ? rare : all) {
    if (chosen.length < TERMS && chosen.every((other) => other.text !== term.text)) chosen.push(term);
  }
  if (isTyped) chosen.push(new Term(`=${text.chars}`, "key"));
  if (isTyped && /^[\da-f]{16}$/.test(text.chars)) chosen.push(new Term(`#${text.chars.slice(0, 6)}`, "key"));
  return chosen;
}

class Term {
  /**
   * @param {string} text
   * @param {"whole" | "prefix" | "key"} usage
   */
  constructor(text, usage) {
    this.text = text;
    this.usage = usage;
  }

  /** @param {Manifest} manifest */
  shards({ terms }) {
    const next = terms.findLastIndex(([, first]) => first <= this.text) + 1;
    const further = terms.slice(next, next + PREFIX_SHARDS - 1).filter(([, first]) => this.#covers(first));
    return [...(next > 0 ? [next - 1] : []), ...further.map((_, place) => next + place)];
  }

  /** @param {string} term */
  #covers(term) {
    return this.usage === "prefix" ? term.startsWith(this.text) : term === this.text;
  }

  /**
   * What this term gives each entry that has it, by the entry's number.
   * @param {Postings[]} all the lists of its shards
   * @param {number} entryCount
   */
  scores(all, entryCount) {
    /** @param {number} count */
    const rarity = (count) => 33 - Math.clz32(Math.max(1, (2 * entryCount) / count));
    const lists = all.filter(([term]) => this.#covers(term));
    const total = lists.reduce((sum, [, postings]) => sum + postings.length, 0);
    /** @type {Map<number, number>} */
    const best = new Map();
    for (const [term, postings] of lists) {
      const byRarity = term === this.text ? 4 * rarity(postings.length) : 3 * rarity(total);
      const worth = this.usage === "key" ? KEY_SCORE : byRarity;
      let number = 0;
      for (const posting of postings) {
        number += posting >>> 2;
        best.set(number, Math.max(worth * WEIGHTS[posting & 3], best.get(number) ?? 0));
      }
    }
    return best;
  }
}

/**
 * @param {Query} query
 * @param {Entry} entry
 */
function phraseScore({ text, focus, isTyped }, entry) {
  const message = new FoldedText(entry.parts.join("")).chars;
  const pairs = focus.slice(1, PHRASES).flatMap(({ start }, place) => {
    const next = focus[place];
    return text.line(start) === text.line(next.start) ? [text.folded({ start, end: next.end })] : [];
  });
  return (
    PHRASE_SCORE * [...pairs, ...(isTyped ? [text.chars] : [])].filter((p) => message.includes(p)).length
  );
}

// Loads the shards of the index (src/search/format.rs), each once and as a script, which works from file://.

/**
 * @typedef {object} Manifest
 * @property {string[]} libraries
 * @property {string[]} severities
 * @property {string[]} languages
 * @property {string[]} common
 * @property {[hash: string, count: number][]} entries
 * @property {[hash: string, first: string][]} terms
 * @property {string} anchors
 *
 * @typedef {object} Entry
 * @property {string} id
 * @property {number} [anchor]
 * @property {string[]} parts
 * @property {string} severity
 * @property {string} [language]
 * @property {string} repo
 * @property {string} url
 * @property {string} [code]
 * @property {number} [codeAnchor]
 * @property {string} [class]
 * @property {string} [path]
 *
 * @typedef {[term: string, postings: number[]]} Postings
 */

const SHARD_TIMEOUT_MS = 20_000;

class Shards {
  /** @type {Map<string, Promise<any>>} */
  #loads = new Map();

  /**
   * @param {Manifest} manifest
   * @param {string} folder
   */
  constructor(manifest, folder) {
    this.manifest = manifest;
    this.folder = folder;
    this.entryCount = manifest.entries.reduce((sum, [, count]) => sum + count, 0);
    /** @param {unknown} detail */
    const errbookShard = (detail) =>
      document.currentScript?.dispatchEvent(new CustomEvent("shard", { detail }));
    Object.assign(window, { errbookShard });
  }

  /** @param {number} number */
  locate(number) {
    const { entries } = this.manifest;
    let [shard, place] = [0, number];
    while (shard + 1 < entries.length && place >= entries[shard][1]) place -= entries[shard++][1];
    return { shard, place };
  }

  /**
   * @param {number} shard
   * @returns {Promise<Entry[]>}
   */
  entries(shard) {
    return this.#load(`e${shard}-${this.manifest.entries[shard][0]}.js`);
  }

  /**
   * @param {Term} term
   * @returns {Promise<Map<number, number>>}
   */
  async scores(term) {
    const names = term.shards(this.manifest).map((shard) => `t${shard}-${this.manifest.terms[shard][0]}.js`);
    const lists = await Promise.all(names.map((name) => this.#load(name)));
    return term.scores(lists.flat(), this.entryCount);
  }

  /** @param {string} name */
  #load(name) {
    const load = this.#loads.get(name) ?? this.#fetch(name);
    this.#loads.set(name, load);
    return load;
  }

  /** @param {string} name */
  async #fetch(name) {
    const script = document.createElement("script");
    try {
      return await new Promise((resolve, reject) => {
        // A script that ends without having handed over its shard is some other file.
        const fail = () => reject(new Error(`${name} did not load`));
        script.addEventListener("shard", (event) => resolve(/** @type {CustomEvent} */ (event).detail));
        script.addEventListener("load", fail);
        script.addEventListener("error", fail);
        setTimeout(fail, SHARD_TIMEOUT_MS);
        script.src = this.folder + name;
        document.head.append(script);
      });
    } catch (error) {
      this.#loads.delete(name);
      throw error;
    } finally {
      script.remove();
    }
  }
}

// Mirrors src/search/rank.rs, and adds filters: an exact id or code, then templates, codes and words.

/**
 * @typedef {object} Hit
 * @property {Entry} entry
 * @property {"code" | "pattern" | "words"} label
 * @property {number} tier
 * @property {number[]} scores
 * @property {number[]} [cause]
 * @property {Match} [found]
 *
 * @typedef {Partial<Record<keyof typeof FACETS, string>>} Filters
 */

const PAGE = 20;
const ANCHOR_SHARDS = 64;
const STRONG = 20;
const WEAK = 10;
const CHAIN = 32;
const Tier = { exact: 0, template: 1, code: 2, shortTemplate: 3, quotedSource: 4, words: 5 };
const FACETS = /** @type {const} */ ({
  library: { field: "repo", values: "libraries", initial: "r" },
  severity: { field: "severity", values: "severities", initial: "s" },
  language: { field: "language", values: "languages", initial: "l" },
});

/**
 * The `limit` best hits, and whether a higher limit would give more.
 * @param {Shards} shards
 * @param {Query} query
 * @param {Filters} filters
 * @param {number} limit
 */
async function search(shards, query, filters, limit) {
  const { manifest } = shards;
  const wanted = Object.entries(FACETS).flatMap(([name, facet]) => {
    const value = filters[/** @type {keyof typeof FACETS} */ (name)];
    return value ? [{ ...facet, value }] : [];
  });
  const anchors = new Set(query.anchors(manifest.anchors));
  const fetched = [...new Set([...anchors].map((anchor) => anchor % manifest.entries.length))];
  fetched.splice(ANCHOR_SHARDS);
  const facets = wanted.map(({ initial, values, value }) => `@${initial}${manifest[values].indexOf(value)}`);
  const [filed, termScores, allowed] = await Promise.all([
    Promise.all(fetched.map((shard) => shards.entries(shard))),
    Promise.all(chooseTerms(query, manifest).map((term) => shards.scores(term))),
    Promise.all(facets.map((facet) => shards.scores(new Term(facet, "whole")))),
  ]);

  const entries = distinct(filed.flat(), (entry) => entry.id);
  const passing = entries.filter((entry) => wanted.every(({ field, value }) => entry[field] === value));
  const hits = passing.flatMap((entry) => recognise(query, entry, anchors) ?? []);
  orderCauses(query, hits.sort(byRank));

  const isSure = limit <= PAGE && hits.some((hit) => isSureHit(query, hit));
  /** @type {Map<number, number>} */
  const sums = new Map();
  for (const scores of termScores) {
    for (const [number, score] of scores) {
      if (allowed.every((set) => set.has(number))) sums.set(number, score + (sums.get(number) ?? 0));
    }
  }
  const best = [...sums].sort((a, b) => b[1] - a[1] || a[0] - b[0]).slice(0, Math.max(limit, PAGE));
  const byWord = best.map(async ([number, score]) => {
    const { shard, place } = shards.locate(number);
    const isClose = 2 * score >= best[0][1] && fetched.includes(shard);
    if (isSure && !isClose && score < KEY_SCORE) return [];
    return byWords(query, (await shards.entries(shard))[place], score) ?? [];
  });
  const all = distinct(hits.concat(...(await Promise.all(byWord))).sort(byRank), (hit) => hit.entry.id);
  return {
    hits: all.slice(0, limit),
    hasMore: Math.max(all.length, sums.size) > Math.min(all.length, limit),
  };
}

/** @type {<T>(items: T[], key: (item: T) => string) => T[]} */
const distinct = (items, key) => {
  const seen = new Set();
  return items.filter((item) => !seen.has(key(item)) && seen.add(key(item)));
};

/** @type {(a: Hit, b: Hit) => number} */
const byRank = (a, b) => {
  const [first, second] = [a, b].map(({ cause, scores }) => [Number(!!cause), ...(cause ?? []), ...scores]);
  const differs = first.findIndex((number, place) => number !== second[place]);
  const byId = Number(a.entry.id > b.entry.id) - Number(a.entry.id < b.entry.id);
  return a.tier - b.tier || (differs < 0 ? byId : second[differs] - first[differs]);
};

/** @type {(query: Query, entry: Entry, anchors: Set<number | undefined>) => Hit | undefined} */
const recognise = (query, entry, anchors) => {
  const code = anchors.has(entry.codeAnchor) ? findCode(query.text, entry.code ?? "") : undefined;
  const hasCode = code !== undefined;
  const isFixed = entry.parts.length === 1;
  let found = anchors.has(entry.anchor) ? new Template(entry.parts).find(query.text) : undefined;
  const isLong = !!found && found.evidence >= STRONG && !found.isSource;
  const isListed = !!found && found.evidence >= WEAK && found.isSource;
  const isLikely = found?.isBounded && !found.isLoose && (found.evidence >= WEAK || isFixed);
  if (!(isLikely || isLong || isListed || hasCode)) found = undefined;
  if (!found && !hasCode) return undefined;

  const names = query.names(entry);
  const isOther = !!found?.isAltered && !query.isTyped && found.span.start > 0;
  const isStrong =
    !!found &&
    ((isFixed && found.span.end - found.span.start === query.text.length) ||
      (found.isBounded && (names.isTelling ? found.evidence >= WEAK : isLong && !isOther)));
  const label = isStrong ? "pattern" : hasCode ? "code" : "words";
  const { score = 0, verbatim = 0 } = found ?? {};
  if (hasCode && !isStrong && !isLong) {
    return {
      entry,
      label,
      found,
      tier: Tier.code,
      cause: [query.depth(code), 0],
      scores: [score, names.score, code],
    };
  }
  const weakTier = found?.isSource ? Tier.quotedSource : Tier.shortTemplate;
  const tier = isStrong || isLong ? Tier.template : weakTier;
  return { entry, label, found, tier, scores: [score, verbatim, names.score] };
};

/** @type {(log: FoldedText, code: string) => number | undefined} */
const findCode = (log, code) => {
  /** @param {number} at */
  const isJoint = (at) =>
    log.gap(at) === Gap.none &&
    log.gap(at + 1) === Gap.none &&
    log.isOneOf(at, "-") &&
    Math.min(log.kind(at - 1), log.kind(at + 1)) > Kind.symbol;
  const needle = new FoldedText(code);
  return [...log.occurrences(needle)].find((start) => {
    const end = start + needle.length;
    const isAlone = log.isBoundary(start) && log.isBoundary(end) && !isJoint(end) && !isJoint(start - 1);
    return isAlone && log.written({ start, end }) === code;
  });
};

/** @type {(query: Query, hits: Hit[]) => void} */
const orderCauses = (query, hits) => {
  const templates = hits.filter((hit) => hit.tier !== Tier.code);
  const [best] = templates;
  /** @type {(Span & {hit: Hit})[]} */
  const chain = [];
  for (const hit of templates) {
    if (!hit.found || chain.length === CHAIN) break;
    const { span, isBounded } = hit.found;
    const isPlausible = isBounded && (best.label === "words" || hit.entry.repo === best.entry.repo);
    const isApart = chain.every((other) => span.end <= other.start || other.end <= span.start);
    if (isApart && (hit === best || isPlausible || hit.label !== "words")) chain.push({ ...span, hit });
  }
  for (const { start, hit } of chain) {
    const line = query.text.line(start);
    const wrappers = chain.filter((other) => other.start < start && query.text.line(other.start) === line);
    Object.assign(hit, { tier: best.tier, cause: [query.depth(start), wrappers.length] });
  }
};

/** @type {(query: Query, entry: Entry, score: number) => Hit | undefined} */
const byWords = (query, entry, score) => {
  const { text } = query;
  if (score >= KEY_SCORE && [new FoldedText(entry.code ?? "").chars, entry.id].includes(text.chars)) {
    const isVerbatim = entry.code === text.written({ start: 0, end: text.length });
    return { entry, label: "code", tier: Tier.exact, scores: [Number(isVerbatim)] };
  }
  if (score % KEY_SCORE === 0) return undefined;
  const sum = (score % KEY_SCORE) + phraseScore(query, entry) + 8 * query.names(entry).score;
  return { entry, label: "words", tier: Tier.words, scores: [sum] };
};

/** @type {(query: Query, hit: Hit) => boolean} */
const isSureHit = (query, { label, found }) =>
  label !== "words" && (!query.isTyped || (label === "pattern" && !!found && found.evidence >= STRONG));

// Hits as list items, for the search page and the 404 page. Text enters only as text nodes.

/** How much of one part of a message is shown. The error's page has the rest. */
const PART_LENGTH = 400;
const LABELS = { code: "Matches the code", pattern: "Matches the message" };

function siteRoot() {
  return document.documentElement.dataset.root ?? "";
}

function siteShards() {
  const manifest = JSON.parse(document.getElementById("search-manifest")?.textContent ?? "");
  return new Shards(manifest, `${siteRoot()}search/`);
}

/** @type {(tag: string, properties: object, ...children: (Node | string)[]) => HTMLElement} */
const element = (tag, properties, ...children) => {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
};

/**
 * @param {Hit} hit
 * @param {Query} query
 */
function hitItem({ entry, label, found }, query) {
  const values = found?.values ?? [];
  const page = siteRoot() + entry.url + (location.protocol === "file:" ? "index.html" : "");
  const fragment = values.some(Boolean) ? `#${new URLSearchParams(values.map((value) => ["v", value]))}` : "";
  /** @param {string} text */
  const cut = (text) => (text.length > PART_LENGTH ? `${text.slice(0, PART_LENGTH)}…` : text);
  const message = entry.parts.slice(0, PART_LENGTH).flatMap((part, place) => {
    if (place % 2 === 0) return label === "words" ? markWords(cut(part), query) : [cut(part)];
    const value = values[place >> 1];
    return [element("var", value ? { className: "value", title: part } : {}, cut(value || part))];
  });
  const code = entry.code ? [element("b", {}, entry.code), " "] : [];

  const severity = element("span", {}, entry.severity);
  severity.dataset.severity = entry.severity;
  const others = [entry.repo, entry.class, entry.path?.split(/[/\\]/).pop()].filter(Boolean);
  const facts = element("small", {}, severity, ` · ${others.join(" · ")}`);
  const item = element("li", {}, element("a", { href: page + fragment }, ...code, ...message), " ", facts);
  if (label !== "words") {
    const isId = label === "code" && query.text.chars === entry.id;
    item.append(" ", element("span", { className: "match" }, isId ? "Matches the id" : LABELS[label]));
  }
  Object.assign(item.dataset, { id: entry.id, match: label });
  return item;
}

/**
 * `literal` with the words marked that the query has, or that the reader is typing.
 * @param {string} literal
 * @param {Query} query
 */
function markWords(literal, query) {
  const text = new FoldedText(literal);
  const typing = query.isTyped && query.focus.length > 0 ? query.text.folded(query.focus[0]) : undefined;
  /** @type {(Node | string)[]} */
  const nodes = [];
  let shown = 0;
  for (const word of text.words()) {
    const terms = [text.folded(word), ...partTerms(text, word)];
    if (!terms.some((term) => query.words.has(term) || (typing && term.startsWith(typing)))) continue;
    nodes.push(literal.slice(shown, text.sourceStart(word.start)), element("mark", {}, text.written(word)));
    shown = text.sourceEnd(word.end);
  }
  return [...nodes, literal.slice(shown)];
}

// On the 404 page, suggests errors from the words of the path that was missed.
(async () => {
  const SUGGESTIONS = 5;
  const list = document.getElementById("suggestions");
  const shards = siteShards();
  const root = new URL(siteRoot(), location.href).pathname;
  const path = location.pathname.slice(location.pathname.startsWith(root) ? root.length : 0);
  // Unlike decodeURIComponent, this takes a stray percent sign.
  const decoded = new URLSearchParams(`path=${path.replace(/[&+]/g, " ")}`).get("path") ?? "";
  const names = decoded
    .replace(/(\/index)?\.(html|json)$/, "")
    .split("/")
    .filter(Boolean);
  const repo = names.slice(0, 2).join("/").toLowerCase();
  const library = shards.manifest.libraries.find((known) => known.toLowerCase() === repo);

  // The last name says the most: it may be a code, an id or a slug. The library's own errors come first.
  const last = (names.at(-1) ?? "").replace(/~[\da-f]{12}$/, "");
  const asWords = (library ? names.slice(2) : names).join(" ").replaceAll("-", " ");
  const [query, words] = [new Query(last), new Query(asWords)];
  const [exact, ...similar] = await Promise.all([
    search(shards, query, {}, SUGGESTIONS),
    ...(library ? [search(shards, words, { library }, SUGGESTIONS)] : []),
    search(shards, words, {}, SUGGESTIONS),
  ]).catch(() => []);
  if (!exact) {
    list?.before(
      element("p", { className: "notice" }, "The search index did not load, so there are no suggestions."),
    );
    return;
  }

  const hits = [...exact.hits.filter((hit) => hit.label === "code"), ...similar.flatMap(({ hits }) => hits)];
  const shown = distinct(hits, (hit) => hit.entry.id).slice(0, SUGGESTIONS);
  if (shown.length > 0) list?.before(element("h2", {}, "You may be looking for"));
  list?.append(...shown.map((hit) => hitItem({ ...hit, label: "words", found: undefined }, words)));
})();
