// Mirrors src/search/terms.rs: what the word index is keyed by.

import { Gap, Kind } from "./text.js";

/** @import { FoldedText, Span } from "./text.js" */

/** Before a word of an explanation. */
export const PROSE = "~";

/**
 * @param {FoldedText} text
 * @param {Span} word
 */
export function wholeTerm(text, { start, end }) {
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
export function partTerms(text, word) {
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
export function symbolTerms(text) {
  return text.chars.split("").filter((_, at) => text.kind(at) === Kind.symbol);
}
