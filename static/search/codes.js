// Mirrors src/search/codes.rs: finds an error's code or its id in a log.

import { CODE_CUES, HEX_CODE_DIGITS, MAX_IDS, STATUS_CUES } from "./constants.js";
import { FoldedText, Gap, Kind } from "./text.js";

/** @import { Query } from "./query.js" */
/** @import { Span } from "./text.js" */

/** @param {Query} query */
export function idsOf({ text, words }) {
  /** @param {Span} word */
  const isId = (word) =>
    (words.length === 1 || text.hasBefore(word.start, "err-") || text.hasBefore(word.start, "/e/")) &&
    /^[\da-f]{16}$/.test(text.folded(word));
  return words
    .filter(isId)
    .slice(0, MAX_IDS)
    .map((word) => text.folded(word));
}

/** @type {(query: Query, code: string, kind: string) => Span | undefined} */
export const findCode = (query, code, kind) => {
  const hex = /^(?:0x([\da-f]{1,8})|([\da-f]{8}))$/i.exec(code);
  if (hex && /\d/.test(code)) {
    const wanted = Number.parseInt(hex[1] ?? hex[2], 16);
    return query.words.findLast((word) => hexCodesAt(query, word).includes(wanted));
  }
  const [log, needle] = [query.text, new FoldedText(code)];
  const places = [...log.occurrences(needle)].map((start) => ({ start, end: start + needle.length }));
  return places.find(({ start, end }) => {
    const isAlone =
      log.isBoundary(start) && log.isBoundary(end) && !joins(log, end, "-") && !joins(log, start - 1, "-");
    const isSpelled = needle.hasAt(0, "0x") || log.written({ start, end }) === code;
    return (
      isAlone &&
      isSpelled &&
      (kind !== "number" || isCued(query, { start: start + Number(code[0] === "-"), end }))
    );
  });
};

/** @type {(query: Query, word: Span) => number[]} */
export const hexCodesAt = (query, word) => {
  const [log, digits] = [query.text, query.text.folded(word)];
  if (!/^(0x[\da-f]{1,8}|\d{1,10}|[\da-f]{8})$/.test(digits) || !/\d/.test(digits)) return [];
  if (joins(log, word.end, "-") || joins(log, word.start - 1, "-")) return [];
  if (digits.startsWith("0x")) return [Number(digits)];
  const isLong = digits.length >= HEX_CODE_DIGITS;
  const isCode = (isLong && query.lineAt(word.start).reportsFailure) || isCued(query, word);
  const isNegative = log.gap(word.start) === Gap.none && log.isOneOf(word.start - 1, "-");
  const values = [];
  if (digits.length === HEX_CODE_DIGITS && (isCode || /[a-f]/.test(digits)))
    values.push(Number.parseInt(digits, 16));
  if ((isCode || (isLong && query.words.length === 1)) && Number(digits) < 2 ** 32)
    values.push(isNegative ? -Number(digits) : Number(digits));
  return values.map((value) => value >>> 0);
};

/** @type {(log: FoldedText, at: number, signs: string) => boolean} */
const joins = (log, at, signs) =>
  log.gap(at) === Gap.none &&
  log.gap(at + 1) === Gap.none &&
  log.isOneOf(at, signs) &&
  Math.min(log.kind(at - 1), log.kind(at + 1)) > Kind.symbol;

/** @type {(query: Query, number: Span) => boolean} */
export const isCued = (query, { start, end }) => {
  const log = query.text;
  let cueEnd = start;
  while (start - cueEnd < 4 && log.gap(cueEnd) !== Gap.line && log.isOneOf(cueEnd - 1, "#:=[('\"-")) cueEnd--;
  const signs = log.chars.slice(cueEnd, start);
  const isOnLine = log.gap(cueEnd) !== Gap.line;
  if (joins(log, end, "-.:/,") && log.kind(end + 1) === Kind.digit) return false;
  const cue = CODE_CUES.find((cue) => isOnLine && log.hasBefore(cueEnd, cue));
  if (cue) {
    const before = cueEnd - cue.length;
    return !STATUS_CUES.some((status) => log.hasBefore(before - Number(log.hasBefore(before, "_")), status));
  }
  const isCounted = log.gap(end) === Gap.space && (log.kind(end) === Kind.lower || log.hasAt(end, "---"));
  if (isOnLine && log.hasBefore(cueEnd, "error") && (signs.includes("#") || (end - start >= 3 && !isCounted)))
    return true;
  const isSpaced = log.gap(start) !== Gap.none;
  const isLabelled = signs === ":" && isSpaced && log.isOneOf(end, ":");
  const isPadded = log.isOneOf(start, "0") && (isSpaced || log.isOneOf(start - 1, "[('\"="));
  return end - start >= 5 && (isLabelled || isPadded) && query.lineAt(start).reportsFailure;
};
