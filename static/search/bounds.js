// Mirrors src/search/bounds.rs: where a message starts and ends in a line of a log.

import { LEVELS, MAX_CHUNK_LENGTH, MAX_LOGGER_NAMES } from "./constants.js";
import { Gap, Kind } from "./text.js";

/** @import { FoldedText } from "./text.js" */

/** @type {(log: FoldedText, end: number) => string} */
export const chunkBefore = (log, end) => {
  let start = end - 1;
  while (start > end - MAX_CHUNK_LENGTH && log.gap(start) === Gap.none) start--;
  return log.folded({ start, end });
};

/** @type {(log: FoldedText, start: number) => string} */
export const chunkAt = (log, start) => {
  let end = start + 1;
  while (end < start + MAX_CHUNK_LENGTH && log.gap(end) === Gap.none) end++;
  return log.folded({ start, end });
};

/** @param {string} chunk */
const isStamp = (chunk) => LEVELS.includes(chunk) || /^\d.*:|^#\d/.test(chunk);

/** @type {(log: FoldedText, at: number) => boolean} */
export const followsPrefix = (log, at) => {
  if (log.gap(at) === Gap.none) {
    if (log.isOneOf(at - 1, "]")) return chunkBefore(log, at).startsWith("##[");
    if (at < 2 || !log.isOneOf(at - 1, ":")) return false;
    const fields = chunkBefore(log, at).split(":");
    return (fields.length === 3 && LEVELS.includes(fields[0])) || log.kind(at - 2) === Kind.ideograph;
  }
  if (log.gap(at) !== Gap.space) return log.gap(at) !== Gap.close;
  const isBullet = log.kind(at - 1) === Kind.symbol && log.chars[at - 1] > "\x7f";
  return log.isOneOf(at - 1, ":]|>-=") || isBullet || isStamp(chunkBefore(log, at));
};

/** @type {(log: FoldedText, at: number) => boolean} */
export const followsNames = (log, at) => {
  for (let [end, names] = [at, 0]; names <= MAX_LOGGER_NAMES; names++) {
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
export const startsMessage = (log, at) =>
  followsPrefix(log, at) ||
  followsNames(log, at) ||
  (log.gap(at) === Gap.none && log.isOneOf(at - 1, ":'\"`(>"));

/** @type {(log: FoldedText, at: number) => boolean} */
export const endsMessage = (log, at) => {
  if (log.gap(at) === Gap.space) return log.isOneOf(at, "([{|") || startsDetails(log, at);
  if (log.gap(at) !== Gap.none) return log.gap(at) !== Gap.open;
  if (log.isOneOf(at, ")") && log.isOneOf(at + 1, ":")) return true;
  if (log.isOneOf(at, "<")) return log.isOneOf(at + 1, "/");
  if (log.isOneOf(at, "]")) return log.isOneOf(at + 1, "{");
  if (log.isOneOf(at, ">")) return log.gap(at + 1) !== Gap.none || log.isOneOf(at + 1, ",>");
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
export const mayStartMessage = (log, at) =>
  log.gap(at) === Gap.none
    ? log.isOneOf(at - 1, "[]={*")
    : log.isOneOf(at - 1, ",.;!?)}'\"`") || log.kind(at) === Kind.upper;

/** @type {(log: FoldedText, at: number) => boolean} */
export const mayEndMessage = (log, at) =>
  log.gap(at) === Gap.none
    ? log.isOneOf(at, ".,!)]}'\"`*") && (log.gap(at + 1) !== Gap.none || log.kind(at + 1) === Kind.symbol)
    : log.isOneOf(at - 1, ".!?") || log.isOneOf(at, "-") || log.kind(at) === Kind.upper;
