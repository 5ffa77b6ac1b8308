// Mirrors src/search/codes.rs: finds an error's code or its id in a log.

import { CODE_CUES, MAX_IDS, STATUS_CUES } from "./constants.js";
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
