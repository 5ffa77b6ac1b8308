// Mirrors src/search/bounds.rs: where a message starts and ends in a line of a log.

import {
  CLOSERS,
  LEVELS,
  MAX_CHUNK_LENGTH,
  MAX_LOGGER_NAMES,
  MAX_VALUE_LENGTH,
  OPENERS,
  SOURCE_ENDINGS,
} from "./constants.js";
import { Gap, Kind } from "./text.js";

/** @import { FoldedText, Span } from "./text.js" */

/** @type {(log: FoldedText, end: number) => string} */
export const chunkBefore = (log, end) => {
  let start = end - 1;
  while (start > end - MAX_CHUNK_LENGTH && log.gap(start) === Gap.none) start--;
  return log.folded({ start, end });
};

/** @type {(log: FoldedText, start: number) => string} */
const chunkAt = (log, start) => {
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
const followsNames = (log, at) => {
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
    return SOURCE_ENDINGS.some((ending) => place.includes(ending)) && hasLine;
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

/** @type {(log: FoldedText, span: Span, placeholders: string[]) => Span} */
export const valueBefore = (log, span, placeholders) => {
  const pair = log.gap(span.end) === Gap.none ? CLOSERS.indexOf(log.chars[span.end]) : -1;
  const end = span.start;
  let [start, depth, chunks] = [end, 0, 0];
  for (; placeholders.length > 0 && end - start < MAX_VALUE_LENGTH && log.gap(start) !== Gap.line; start--) {
    const isTight = log.gap(start) === Gap.none;
    chunks += Number(start < end && !isTight);
    const isOpened =
      isTight &&
      log.chars[start - 1] === OPENERS[pair] &&
      !log.folded({ start, end }).includes(CLOSERS[pair]);
    const isPrefixed =
      followsPrefix(log, start) || (chunks >= placeholders.length && followsNames(log, start));
    if (depth === 0 && (isPrefixed || isOpened) && (start < end || log.gap(start) === Gap.open)) break;
    depth += Number(log.gap(start) === Gap.close) - Number(log.gap(start) === Gap.open);
  }
  return { start, end };
};

/** @type {(log: FoldedText, span: Span, placeholders: string[]) => Span} */
export const valueAfter = (log, span, placeholders) => {
  const start = span.end;
  if (placeholders.length === 0 || start === log.length || log.gap(start) === Gap.close)
    return { start, end: start };
  let [end, depth] = [start + 1, 0];
  for (; end - start < MAX_VALUE_LENGTH && log.gap(end) !== Gap.line; end++) {
    if (depth === 0 && (log.gap(end) === Gap.wide || log.gap(end) === Gap.close || startsTrailer(log, end)))
      break;
    depth += Number(log.gap(end) === Gap.open) - Number(log.gap(end) === Gap.close);
  }
  end = closing(log, span.start, { start, end }) ?? end;
  const isNumber =
    placeholders.length === 1 && /^%.*[dfiu]$/.test(placeholders[0]) && log.kind(start) === Kind.digit;
  for (let at = start + 1; isNumber && at < end; at++) {
    if (log.gap(at) !== Gap.none || (log.isOneOf(at, ":,;") && log.gap(at + 1) !== Gap.none)) end = at;
  }
  return { start, end };
};
