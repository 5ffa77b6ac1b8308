// Mirrors src/search/near.rs: a message with a few words added or dropped, or cut off.

import { startsMessage } from "./bounds.js";
import { MAX_ALIGNED_WORDS, MAX_TRIES, MAX_WORD_PAIRS, NEAR_LETTERS } from "./constants.js";
import { isQuotedSource } from "./quoted-source.js";
import { FoldedText, Gap, Kind, lengthOf } from "./text.js";
import { leadingValue, textBefore, trailingValue } from "./value-bounds.js";

/** @import { Query } from "./query.js" */
/** @import { Span } from "./text.js" */

/**
 * @typedef {Span & {literal: number, letters: number, pair?: number}} Word
 * @typedef {["same" | "dropped" | "added", string] | ["value", number]} Piece
 */

/** @param {Word[]} words */
const lettersOf = (words) => words.reduce((sum, { letters }) => sum + letters, 0);

export class Alignment {
  /**
   * @param {Query} query
   * @param {string[]} parts
   */
  constructor(query, parts) {
    this.query = query;
    this.placeholders = parts.filter((_, place) => place % 2 === 1);
    this.literals = parts.filter((_, place) => place % 2 === 0).map((part) => new FoldedText(part));
    const words = this.literals.flatMap((text, literal) =>
      text.words().map((word) => ({
        ...word,
        literal,
        letters: text.kind(word.start) === Kind.ideograph ? 3 : lengthOf(word),
      })),
    );
    /** @type {Word[]} */
    this.words = words.slice(0, MAX_ALIGNED_WORDS);
    const pairs = bestPairs(this.words, this.#candidates(parts.some((part) => part.includes("\n"))));
    for (const [word, place] of pairs) this.words[word].pair = place;
    this.paired = pairs.map(([word]) => word);
    this.letters = lettersOf(this.paired.map((word) => this.words[word]));
    this.allLetters = lettersOf(this.words);
    this.span = {
      start: this.#place(this.paired[0])?.start ?? 0,
      end: this.#place(this.paired.at(-1))?.end ?? 0,
    };
    this.isNear = this.#isNear();
    this.isCutOff = this.isNear && this.#isCutOff();
  }

  #isCutOff() {
    const { query, paired, words, span } = this;
    const [log, last] = [query.text, paired.length - 1];
    const isStart = paired.every(
      (word, place) => word === place && (place === 0 || this.#added(place - 1, place).length === 0),
    );
    if (!isStart || paired.length === words.length) return false;
    const { end } = query.lineAt(span.end - 1);
    const [next, rest] = [words[last + 1], log.words(span.end, end)];
    const endsInValue = next.literal > words[last].literal;
    const endsInWord =
      rest.length === 0 ||
      (rest.length === 1 && this.literals[next.literal].folded(next).startsWith(log.folded(rest[0])));
    const isLast = end === log.length || log.hasBefore(end, "...");
    return isLast && (endsInValue || endsInWord) && (words[0].literal > 0 || startsMessage(log, span.start));
  }

  /** @param {boolean} isMultiline */
  #candidates(isMultiline) {
    const { query } = this;
    /** @param {number} place */
    const lineOf = (place) => query.text.line(query.words[place].start);
    const places = this.words.map((word) => query.placesOf(this.literals[word.literal].folded(word)));
    const letters = query.lines.map(() => 0);
    this.words.forEach((word, number) => {
      for (const line of new Set(places[number].map(lineOf)))
        if (!query.lines[line].isFrame) letters[line] += word.letters;
    });
    const best = letters.reduce((best, count, line) => (count >= letters[best] ? line : best), 0);
    /** @param {number} place */
    const isClose = (place) => letters[best] > 0 && Math.abs(lineOf(place) - best) <= (isMultiline ? 3 : 0);
    const pairs = places.flatMap((all, word) =>
      all
        .filter(isClose)
        .slice(0, MAX_TRIES)
        .map((place) => [word, place]),
    );
    return pairs.slice(0, MAX_WORD_PAIRS);
  }

  /** @returns {Span | undefined} */
  #place(word = -1) {
    return this.query.words[this.words[word]?.pair ?? -1];
  }

  /**
   * @param {number} before
   * @param {number} after
   */
  #added(before, after) {
    const [a, b] = [this.words[before], this.words[after]];
    return a.literal === b.literal ? this.query.words.slice((a.pair ?? 0) + 1, b.pair) : [];
  }

  #isNear() {
    const { query, paired, words, span, letters } = this;
    if (letters < NEAR_LETTERS || paired.length < 3 + Number(query.isTyped)) return false;
    const [log, first, last] = [query.text, paired[0], paired[paired.length - 1]];
    const rest = words.length - last - 1;
    const isLong = letters >= 2 * NEAR_LETTERS;
    const endsInValue = rest > 0 && words[last + 1].literal > words[last].literal;
    const isCut = log.words(span.end, query.lineAt(span.end - 1).end).length <= 1 || (endsInValue && isLong);
    let differences = (log.gap(span.start) === Gap.line && isLong ? 0 : first) + (isCut ? 0 : rest);
    paired.slice(1).forEach((word, before) => {
      differences += Math.max(word - paired[before] - 1, this.#added(paired[before], word).length);
    });
    return 2 * differences <= paired.length && !isQuotedSource(log, span.start);
  }

  values() {
    const [log, count] = [this.query.text, this.placeholders.length];
    /** @type {Span[]} */
    const values = [];
    while (values.length < count) {
      const first = values.length;
      let last = first;
      while (last + 1 < count && this.literals[last + 1].words().length === 0) last++;
      let { start, end } = this.#stretch(first, last) ?? { start: 0, end: 0 };
      for (const { chars } of this.literals.slice(first + 1, last + 1)) {
        /** @param {number} at */
        const isThere = (at) =>
          chars ? at + chars.length <= end && log.hasAt(at, chars) : log.gap(at) !== Gap.none;
        let at = start + 1;
        while (at < end && !isThere(at)) at++;
        values.push({ start, end: at < end ? at : start });
        start = at < end ? at + chars.length : end;
      }
      values.push({ start, end });
    }
    return values;
  }

  /**
   * @param {number} first
   * @param {number} last
   */
  #stretch(first, last) {
    const { words, span } = this;
    const log = this.query.text;
    const next = words.filter((word) => word.literal <= first).length;
    const [before, after] = [words[next - 1], words[next]];
    const [left, right] = [this.#place(next - 1), this.#place(next)];
    if ((before && (!left || before.literal !== first)) || (after && !right)) return undefined;
    /** @param {number} at */
    const skipSigns = (at) => {
      for (const sign of this.literals[first].chars.slice(before?.end ?? 0))
        at += Number(log.chars[at] === sign);
      return at + Number(log.gap(at) === Gap.none && log.isOneOf(at, ":"));
    };
    let value = { start: skipSigns(left?.end ?? 0), end: right?.start ?? 0 };
    if (!left && right) {
      const text = leadingValue(
        log,
        textBefore(log, { start: right.start, end: span.end }, last + 1),
        last + 1,
      );
      value = { start: skipSigns(text.start), end: text.end };
    } else if (left && !right && words.length < MAX_ALIGNED_WORDS) {
      value = trailingValue(log, { start: span.start, end: value.start }, this.placeholders.slice(first));
    }
    for (const sign of [...this.literals[last + 1].chars.slice(0, after?.start)].reverse()) {
      value.end -= Number(value.start < value.end && log.chars[value.end - 1] === sign);
    }
    return value.start < value.end && !log.hasBefore(value.end, "...") ? value : undefined;
  }

  pieces() {
    const [{ words }, log] = [this, this.query.text];
    /** @type {Piece[]} */
    const pieces = [];
    let [place, lastPaired] = [0, -1];
    this.literals.forEach((text, number) => {
      let shown = 0;
      for (; words[place]?.literal === number; place++) {
        const start = Math.max(text.sourceStart(words[place].start), shown);
        /** @type {Piece} */
        const same = ["same", text.source.slice(shown, start)];
        if (words[place].pair === undefined) {
          while (words[place + 1]?.literal === number && words[place + 1].pair === undefined) place++;
          shown = text.sourceEnd(words[place].end);
          pieces.push(same, ["dropped", text.source.slice(start, shown)]);
          continue;
        }
        const added = lastPaired < 0 ? [] : this.#added(lastPaired, place);
        lastPaired = place;
        if (added.length === 0) continue;
        const { end } = added[added.length - 1];
        pieces.push(
          same,
          ["added", log.written({ start: added[0].start, end })],
          ["same", log.gap(end) ? " " : ""],
        );
        shown = start;
      }
      pieces.push(["same", text.source.slice(shown)]);
      if (number < this.placeholders.length) pieces.push(["value", number]);
    });
    return pieces;
  }
}

/** @type {(words: Word[], pairs: number[][]) => number[][]} */
const bestPairs = (words, pairs) => {
  /** @type {{score: number, before: number}[]} */
  const runs = [];
  for (const [word, place] of pairs) {
    let best = { score: 0, before: -1 };
    runs.forEach((run, before) => {
      const [earlier, at] = pairs[before];
      const score = run.score - (words[earlier].literal === words[word].literal ? place - at - 1 : 0);
      if (earlier < word && at < place && score > 0 && score >= best.score) best = { score, before };
    });
    runs.push({ score: best.score + words[word].letters, before: best.before });
  }
  const run = [];
  let pair = runs.reduce((best, { score }, next) => (best < 0 || score > runs[best].score ? next : best), -1);
  for (; pair >= 0; pair = runs[pair].before) run.unshift(pairs[pair]);
  return run;
};
