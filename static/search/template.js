// Mirrors src/search/template.rs: finds a message's literals in a log, with the values between them.

import { endsMessage, followsPrefix, mayEndMessage, mayStartMessage, startsMessage } from "./bounds.js";
import {
  MAX_MULTILINE_VALUE_LENGTH,
  MAX_TRIES,
  MAX_VALUE_LENGTH,
  STRONG_EVIDENCE,
  SWALLOWED_WORDS,
  UNCERTAIN_VALUE_PENALTY,
} from "./constants.js";
import { isQuotedSource } from "./quoted-source.js";
import { FoldedText, Gap, Kind, lengthOf, overlap } from "./text.js";
import { leadingValue, textBefore, trailingValue } from "./value-bounds.js";

/** @import { Query } from "./query.js" */
/** @import { Span } from "./text.js" */

/**
 * @typedef {object} Match
 * @property {Span} span
 * @property {Span[]} places
 * @property {Span} longest
 * @property {number} length
 * @property {number} score
 * @property {number} verbatim
 * @property {number} evidence
 * @property {number} bounds
 * @property {boolean} isExact
 * @property {boolean} isLoose
 * @property {boolean} isPrefix
 * @property {boolean} isAltered
 * @property {boolean} isSource
 * @property {Span[]} values
 * @property {Span & {count: number}} leading
 */

/** @type {(a: Match, b: Match) => boolean} */
export const compete = (a, b) =>
  a.places.some((place) => overlap(place, b.longest)) || b.places.some((place) => overlap(place, a.longest));

/** @type {(log: FoldedText, found: Match, start: number) => void} */
export const startAfter = (log, { leading, values }, start) => {
  const { end, count } = leading;
  if (start <= leading.start || start > end) return;
  values.splice(
    0,
    count,
    ...shareValue(log, leadingValue(log, { start, end }, count), Array(count).fill("")),
  );
};

const Fit = { midSentence: 0, possible: 1, exact: 2 };

export class Template {
  /** @type {Literal[]} */
  #literals = [];
  /** @type {string[][]} */
  #placeholders = [[]];

  /** @param {string[]} parts */
  constructor(parts) {
    const texts = parts.filter((_, place) => place % 2 === 0);
    const doublesQuotes =
      parts.some((part, place) => place % 2 === 1 && part.startsWith("{0")) &&
      texts.every((text) => !text.replaceAll("''", "").includes("'"));
    parts.forEach((part, place) => {
      const literal =
        place % 2 === 0 &&
        new Literal(doublesQuotes ? part.replaceAll("''", "'") : part, place > 0, place + 1 < parts.length);
      if (!literal) this.#placeholders[this.#literals.length].push(part);
      else if (literal.text.length > 0) this.#placeholders[this.#literals.push(literal)] = [];
    });
  }

  /** @param {FoldedText} log */
  isAllIn(log) {
    return this.#literals.every(({ text }) => log.chars.includes(text.chars));
  }

  /** @param {Query} query */
  findAll(query) {
    const log = query.text;
    const longest = this.#literals.reduce((best, next) =>
      next.text.length > best.text.length ? next : best,
    );
    /** @type {Match[]} */
    const matches = [];
    let tries = 0;
    for (const at of log.occurrences(longest.text)) {
      if (!longest.isAt(log, at) || query.lineAt(at).isFrame) continue;
      if (++tries > MAX_TRIES) break;
      const pivot = this.#literals.indexOf(longest);
      const places = this.#place(log, query.passageAt(at), pivot, at);
      if (places) matches.push(this.#measure(log, pivot, places));
    }
    return matches;
  }

  /** @param {Query} query */
  find(query) {
    return this.findAll(query).sort((a, b) => b.score - a.score)[0];
  }

  /**
   * @param {FoldedText} log
   * @param {Span} passage
   * @param {number} pivot
   * @param {number} at
   */
  #place(log, passage, pivot, at) {
    const last = this.#literals.length - 1;
    const places = this.#literals.map(({ text }) => ({ start: at, end: at + text.length }));
    /** @type {(from: number, to: number) => boolean} */
    const isNear = (from, to) =>
      to - from <= MAX_MULTILINE_VALUE_LENGTH ||
      (to - from < MAX_VALUE_LENGTH && log.line(from) === log.line(to));
    for (let number = pivot - 1; number >= 0; number--) {
      const [literal, next] = [this.#literals[number], places[number + 1].start];
      const { length } = literal.text;
      const isOuter = number === 0 && this.#placeholders[0].length === 0;
      const place = literal.choose(log, next - length, -1, {
        isInReach: (start) => start >= passage.start && isNear(start + length, next),
        isFine: (start) => literal.isSpacedAt(log, start) && (!isOuter || startsMessage(log, start)),
      });
      if (!place) return undefined;
      places[number] = place;
    }
    for (let number = pivot + 1; number <= last; number++) {
      const [literal, from] = [this.#literals[number], places[number - 1].end];
      const isOuter = number === last && this.#placeholders[last + 1].length === 0;
      const place = literal.choose(log, from, 1, {
        isInReach: (start) => start + literal.text.length <= passage.end && isNear(from, start),
        isFine: (start) =>
          literal.isSpacedAt(log, start) && (!isOuter || endsMessage(log, start + literal.text.length)),
      });
      if (!place) return undefined;
      places[number] = place;
    }
    return places;
  }

  /**
   * @param {FoldedText} log
   * @param {number} pivot
   * @param {Span[]} places
   * @returns {Match}
   */
  #measure(log, pivot, places) {
    const span = { start: places[0].start, end: places[places.length - 1].end };
    const [before, after] = [this.#placeholders[0], this.#placeholders[places.length]];
    let [start, end] = [Fit.exact, Fit.exact];
    if (before.length > 0) start = followsPrefix(log, span.start) ? Fit.possible : start;
    else if (!startsMessage(log, span.start))
      start = mayStartMessage(log, span.start) ? Fit.possible : Fit.midSentence;
    if (after.length > 0) end = log.gap(span.end) >= Gap.close ? Fit.possible : end;
    else if (!endsMessage(log, span.end)) {
      end =
        this.#literals[places.length - 1].isUnfinished() || mayEndMessage(log, span.end)
          ? Fit.possible
          : Fit.midSentence;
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
    const leading = { ...textBefore(log, span, before.length), count: before.length };
    const stretches = [leading, ...inner, trailingValue(log, span, after)];
    let [isLoose, doubts, lastWords] = [false, 0, 0];
    const values = stretches.flatMap((value, number) => {
      const placeholders = this.#placeholders[number];
      const isUncertain = () =>
        value.start === value.end
          ? !this.#literals[number - 1].isGlued[1] && !this.#literals[number].isGlued[0]
          : log.line(value.start) !== log.line(value.end - 1);
      const isInner = number > 0 && number < places.length;
      if (isInner && isUncertain()) {
        evidence = Math.max(0, evidence - UNCERTAIN_VALUE_PENALTY);
        doubts++;
      }
      const isSetOff = number > 0 && log.isOneOf(value.start - 1, ":,='\"`([");
      let blanks = 0;
      for (let at = value.start + 1; at < value.end; at++) if (log.gap(at) !== Gap.none) blanks++;
      lastWords = blanks + 1;
      isLoose ||= !isInner && placeholders.length > 0 && !isSetOff && blanks >= 2 * placeholders.length;
      if (
        placeholders.length === 1 &&
        /^[<$]/.test(placeholders[0]) &&
        log.written(value) === placeholders[0]
      ) {
        length += lengthOf(value);
        evidence += lengthOf(value);
      }
      return shareValue(
        log,
        number === 0 ? leadingValue(log, value, placeholders.length) : value,
        placeholders,
      );
    });

    const isSource = isQuotedSource(log, span.start);
    const bounds = [start, end].filter((fit) => fit !== Fit.midSentence && !isSource).length;
    const score = 2 * Math.max(1, length - doubts * UNCERTAIN_VALUE_PENALTY) * (2 + bounds) + start + end;
    const isAltered = this.#isAltered(log, places, evidence);
    const isOpen = after.length === 0 && this.#literals[places.length - 1].isUnfinished();
    const isExact = before.length === 0 && start === Fit.exact && (end === Fit.exact || isOpen);
    const isPrefix = places.length === 1 && before.length === 0 && lastWords >= SWALLOWED_WORDS;
    const measures = {
      isPrefix,
      length,
      score,
      verbatim,
      evidence,
      bounds,
      isExact,
      isLoose,
      isAltered,
      isSource,
    };
    return { span, places, longest: places[pivot], ...measures, values, leading };
  }

  /**
   * @param {FoldedText} log
   * @param {Span[]} places
   * @param {number} evidence
   */
  #isAltered(log, places, evidence) {
    for (const [number, { text }] of this.#literals.entries()) {
      for (let at = 0, there = places[number].start; at < text.length; at++, there++) {
        const gaps = [text.gap(at), log.gap(there)];
        const isRespaced = at > 0 && gaps.includes(Gap.none) && gaps.includes(Gap.space);
        if (isRespaced || text.kind(at) !== log.kind(there)) return true;
      }
    }
    const { end } = places[places.length - 1];
    return this.#literals[places.length - 1].isGlued[1]
      ? evidence < 2 * STRONG_EVIDENCE &&
          log.gap(end) === Gap.space &&
          [end - 1, end].every((at) => log.kind(at) === Kind.lower)
      : log.gap(end) === Gap.none && this.#placeholders[places.length].length > 0 && log.isOneOf(end, ":");
  }
}

class Literal {
  /**
   * @param {string} source
   * @param {boolean} followsPlaceholder
   * @param {boolean} precedesPlaceholder
   */
  constructor(source, followsPlaceholder, precedesPlaceholder) {
    const text = new FoldedText(source);
    this.text = text;
    this.isGlued = [
      followsPlaceholder && text.length > 0 && text.sourceStart(0) === 0,
      precedesPlaceholder && text.length > 0 && text.sourceEnd(text.length) === text.source.length,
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

  /**
   * @param {FoldedText} log
   * @param {number} at
   */
  isSpacedAt(log, at) {
    const { source, length } = this.text;
    const isTight =
      (source.startsWith(" ") && log.gap(at) === Gap.none) ||
      (source.endsWith(" ") && log.gap(at + length) === Gap.none);
    return !isTight;
  }

  isUnfinished() {
    return this.text.source.endsWith(" ") || this.text.isOneOf(this.text.length - 1, ":=");
  }
}

/** @type {(log: FoldedText, value: Span, placeholders: string[]) => Span[]} */
const shareValue = (log, value, placeholders) => {
  const last = placeholders.findLastIndex((placeholder) => placeholder !== "%n");
  let end = value.start;
  return placeholders.map((placeholder, number) => {
    const start = end;
    if (placeholder === "%n") return { start, end };
    end = number === last ? value.end : Math.min(start + 1, value.end);
    while (end < value.end && log.gap(end) === Gap.none) end++;
    return { start, end };
  });
};
