// Mirrors src/search/query.rs: a paste read as a log.

import { anchorsAt, mayHold } from "./anchor.js";
import { AFTER_CAUSE, BEFORE_CAUSE, FAILURE_WORDS, MAX_TYPED_WORDS } from "./constants.js";
import { cleanPaste } from "./paste.js";
import { FoldedText, Gap, Kind } from "./text.js";

/** @import { IndexedError } from "./shards.js" */
/** @import { Span } from "./text.js" */

/** @typedef {Span & {depth: number, reportsFailure: boolean, isFrame: boolean}} LogLine */

export class Query {
  /** @param {string} pasted */
  constructor(pasted) {
    const text = new FoldedText(cleanPaste(pasted));
    const words = text.words();
    this.text = text;
    this.lines = linesOf(text);
    this.isTyped = this.lines.length === 1 && words.length <= MAX_TYPED_WORDS;
    this.words = new Set(words.map((word) => text.folded(word)));

    const reports = this.lines.filter((line) => !line.isFrame).reverse();
    /** The words outside stack frames, the likeliest to be of the error first. */
    this.focus = (reports.length > 0 ? reports : [...this.lines])
      .sort((a, b) => Number(b.reportsFailure) - Number(a.reportsFailure) || b.depth - a.depth)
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
      const isNoise =
        /\d/.test(this.text.folded(word)) && !this.lines[this.text.line(word.start)].reportsFailure;
      (isNoise ? last : first).push(
        ...anchorsAt(this.text, word).filter((anchor) => mayHold(filter, anchor)),
      );
    }
    return first.concat(last);
  }

  /** @param {IndexedError} entry */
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
      isConclusive: code || (file && (hasClass || entry.class === undefined)),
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
    /** @param {string[]} cues */
    const holds = (cues) => cues.some((cue) => line.includes(cue));
    if (holds(BEFORE_CAUSE) || (depth > 0 && /^\d:/.test(line))) depth++;
    if (holds(AFTER_CAUSE)) depth--;
    /** @type {boolean} */
    const reportsFailure = isAnnounced || holds(FAILURE_WORDS);
    isAnnounced = reportsFailure && line.endsWith(":");
    lines.push({ start, end, depth, reportsFailure, isFrame: isFrame(text, start, line) });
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
