// Mirrors src/search/value_bounds.rs: where the value ends that starts a message, or that ends it.

import { chunkAt, chunkBefore, followsNames, followsPrefix } from "./bounds.js";
import {
  CLOSERS,
  MAX_LEADING_WORDS,
  MAX_VALUE_LENGTH,
  OPENERS,
  SOURCE_EXTENSIONS,
  SOURCE_REACH,
  TRAILERS,
} from "./constants.js";
import { Gap, Kind } from "./text.js";

/** @import { FoldedText, Span } from "./text.js" */

/** @type {(log: FoldedText, at: number) => number} */
const nesting = (log, at) => Number(log.isOneOf(at, "([{")) - Number(log.isOneOf(at, ")]}"));

/** @type {(log: FoldedText, span: Span, count: number) => Span} */
export const textBefore = (log, span, count) => {
  const pair = log.gap(span.end) === Gap.none ? CLOSERS.indexOf(log.chars[span.end]) : -1;
  const end = span.start;
  let [start, depth, chunks] = [end, 0, 0];
  while (count > 0 && end - start < MAX_VALUE_LENGTH && log.gap(start) !== Gap.line) {
    const isTight = log.gap(start) === Gap.none;
    chunks += Number(start < end && !isTight);
    const isQuoted =
      isTight &&
      log.chars[start - 1] === OPENERS[pair] &&
      !log.folded({ start, end }).includes(CLOSERS[pair]);
    const isPrefixed = followsPrefix(log, start) || (chunks >= count && followsNames(log, start));
    const isStart = isPrefixed || isQuoted || nesting(log, start - 1) > 0;
    if (depth === 0 && isStart && (start < end || log.gap(start) === Gap.open)) break;
    depth += Number(log.gap(start) === Gap.close) - Number(log.gap(start) === Gap.open);
    depth -= nesting(log, --start);
  }
  return { start, end };
};

/** @type {(log: FoldedText, text: Span, count: number) => Span} */
export const leadingValue = (log, { start, end }, count) => {
  let [depth, words, hasClause, quote] = [0, 1, false, ""];
  for (let at = start; at < end; at++) {
    const isOutside = depth === 0 && !quote;
    if (at > start && isOutside && log.gap(at) !== Gap.none) {
      words++;
      hasClause ||= log.isOneOf(at - 1, ",.;") || (words > count && log.isOneOf(at - 1, "'\"`)"));
    }
    depth += nesting(log, at);
    if (quote === log.chars[at]) quote = "";
    else if (isOutside && log.isOneOf(at, "'\"`") && (at === start || log.gap(at) !== Gap.none))
      quote = log.chars[at];
  }
  return { start: hasClause || words > MAX_LEADING_WORDS * count ? end : start, end };
};

/** @type {(log: FoldedText, span: Span, placeholders: string[]) => Span} */
export const trailingValue = (log, span, placeholders) => {
  const start = span.end;
  if (placeholders.length === 0 || start === log.length || log.gap(start) === Gap.close)
    return { start, end: start };
  let [end, strings, brackets, fields] = [start + 1, 0, nesting(log, start), 0];
  const isBracketed = isInBrackets(log, span.start);
  for (; end - start < MAX_VALUE_LENGTH && log.gap(end) !== Gap.line; end++) {
    const gap = log.gap(end);
    const isOutside = strings === 0 && brackets <= 0;
    if (strings === 0 && (gap === Gap.wide || gap === Gap.close)) break;
    if (isOutside && ((isBracketed && nesting(log, end) < 0) || startsTrailer(log, end))) break;
    if (isOutside && gap === Gap.space) fields = startsField(log, end) ? fields || end : 0;
    strings += Number(gap === Gap.open) - Number(gap === Gap.close);
    brackets += nesting(log, end);
  }
  if (fields) end = startsField(log, start) ? start : fields;
  if (end - start > 1 && log.isOneOf(end - 1, ">") && isInspected(log, span.start)) end--;
  end = closing(log, span.start, { start, end }) ?? end;
  const isNumber =
    placeholders.length === 1 && /^%.*[dfiu]$/.test(placeholders[0]) && log.kind(start) === Kind.digit;
  for (let at = start + 1; isNumber && at < end; at++) {
    if (log.gap(at) !== Gap.none || (log.isOneOf(at, ":,;") && log.gap(at + 1) !== Gap.none)) end = at;
  }
  return { start, end };
};

/** @type {(log: FoldedText, at: number) => boolean} */
const isInBrackets = (log, at) => {
  for (
    let [before, depth] = [at - 1, 0];
    before >= at - SOURCE_REACH && log.gap(before + 1) !== Gap.line;
    before--
  ) {
    depth += nesting(log, before);
    if (depth > 0) return true;
  }
  return false;
};

/** @type {(log: FoldedText, at: number) => boolean} */
const isInspected = (log, at) => at > 0 && log.isOneOf(at - 1, ":") && chunkBefore(log, at).includes("#<");

/** @type {(log: FoldedText, at: number) => boolean} */
const startsField = (log, at) =>
  log.kind(at) >= Kind.lower && !log.isOneOf(at - 1, ",") && /^[\w.-]*=/.test(chunkAt(log, at));

/** @param {string} text */
const isPlace = (text) =>
  text.endsWith(".php") || SOURCE_EXTENSIONS.flat().some((extension) => text.includes(`.${extension}:`));

/** @type {(log: FoldedText, at: number) => boolean} */
const startsTrailer = (log, at) => {
  const isSpaced = log.gap(at) === Gap.space;
  if ((isSpaced || log.isOneOf(at, ";<")) && TRAILERS.some((cue) => log.hasAt(at, cue))) return true;
  if (!isSpaced) return false;
  const first = chunkAt(log, at);
  if (/^(at|in)$/.test(first)) {
    const second = chunkAt(log, at + 2);
    const third = chunkAt(log, at + 2 + second.length);
    return isPlace(second) || (first === "at" && third.startsWith("(") && isPlace(third));
  }
  return (
    first.startsWith("(") && (isPlace(first) || (first.endsWith("error)") && log.kind(at + 1) === Kind.upper))
  );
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
