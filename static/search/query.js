// Mirrors src/search/query.rs: one event, folded for matching.

import { anchorsAt, hexAnchor, mayHold } from "./anchor.js";
import { hexCodesAt, isCued } from "./codes.js";
import { FAILURE_WORDS, MAX_TYPED_WORDS } from "./constants.js";
import { Level } from "./log-line.js";
import { FoldedText, Gap } from "./text.js";
import { sourceFiles } from "./trace.js";

/** @import { Event } from "./events.js" */
/** @import { Span } from "./text.js" */

/** @typedef {Span & {number: number, depth: number, isMinor: boolean, reportsFailure: boolean, isFrame: boolean, isRaise: boolean}} Line */

export class Query {
  /** @type {Map<string, number[]> | undefined} */
  #byWord;

  /**
   * @param {Event} event
   * @param {boolean} isAlone whether it is all that the reader gave
   */
  constructor(event, isAlone) {
    const text = new FoldedText(event.text);
    this.text = text;
    this.isAlone = isAlone;
    this.isRoutine = event.level <= Level.remark;
    this.lines = linesOf(text, event);
    this.words = text.words();
    this.isTyped = isAlone && this.lines.length === 1 && this.words.length <= MAX_TYPED_WORDS;
    this.isSentence = isAlone && this.lines.length === 1 && !this.isTyped && event.lines[0].role === "text";
    this.files = sourceFiles(text, this.words);

    const reports = this.lines.filter((line) => !line.isFrame).reverse();
    /** @param {Line} line */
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
    if (!this.#byWord) {
      this.#byWord = new Map();
      for (const [place, span] of this.words.entries()) {
        const folded = this.text.folded(span);
        if (!this.#byWord.get(folded)?.push(place)) this.#byWord.set(folded, [place]);
      }
    }
    return this.#byWord.get(word) ?? [];
  }

  /**
   * The text around `at` up to the nearest frames, which no message runs into. It is empty within a frame.
   * @param {number} at
   * @returns {Span}
   */
  passageAt(at) {
    let [first, last] = [this.text.line(at), this.text.line(at)];
    if (this.lines[first].isFrame) return { start: at, end: at };
    while (this.lines[first - 1]?.isFrame === false) first--;
    while (this.lines[last + 1]?.isFrame === false) last++;
    return { start: this.lines[first].start, end: this.lines[last].end };
  }

  /** @param {string} filter */
  anchors(filter) {
    /** @type {[number[], number[]]} */
    const [first, last] = [[], []];
    for (const word of this.focus) {
      const hasDigit = /\d/.test(this.text.folded(word));
      const isCode = hasDigit && isCued(this, word);
      const isNoise = hasDigit && !isCode && !this.lineAt(word.start).reportsFailure;
      const hexCodes = hasDigit ? hexCodesAt(this, word).map(hexAnchor) : [];
      (isNoise ? last : first).push(
        ...[...anchorsAt(this.text, word, isCode), ...hexCodes].filter((anchor) => mayHold(filter, anchor)),
      );
    }
    return first.concat(last);
  }
}

/** @type {(text: FoldedText, event: Event) => Line[]} */
const linesOf = (text, event) => {
  /** @type {Line[]} */
  const lines = [];
  let [start, number, lineEnd, isAnnounced] = [0, -1, -1, false];
  for (let end = 1; end <= text.length; end++) {
    if (text.gap(end) !== Gap.line) continue;
    // An escape or an entity breaks a line of the text, but not of the event.
    for (; lineEnd < text.sourceStart(start); number++) {
      lineEnd = text.source.indexOf("\n", lineEnd + 1);
      if (lineEnd < 0) lineEnd = Infinity;
    }
    const [line, { depth, isFrame, isMinor, isRaise }] = [text.folded({ start, end }), event.lines[number]];
    /** @type {boolean} */
    const reportsFailure = isAnnounced || FAILURE_WORDS.some((word) => line.includes(word));
    isAnnounced = reportsFailure && line.endsWith(":");
    lines.push({ start, end, number, depth, isMinor, reportsFailure, isFrame, isRaise });
    start = end;
  }
  return lines;
};
