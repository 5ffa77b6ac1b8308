// Mirrors src/search/quoted_source.rs: tells the source code that a trace quotes from what the program printed.

import { chunkBefore } from "./bounds.js";
import { MAX_LINE_NUMBER_DIGITS, SOURCE_REACH } from "./constants.js";
import { Gap, Kind } from "./text.js";

/** @import { FoldedText } from "./text.js" */

/** @type {(log: FoldedText, at: number) => boolean} */
export const isQuotedSource = (log, at) => {
  const earliest = Math.max(0, at - SOURCE_REACH);
  let line = at;
  while (line > earliest && log.gap(line) !== Gap.line) line--;
  const quote = line + log.chars.slice(line, at).search(/["'`]/);
  if (log.gap(line) !== Gap.line || quote < line) return false;
  let startsWithString = true;
  for (let next = line + 1; next < quote; next++) startsWithString &&= log.kind(next - 1) < Kind.lower;
  const bracket = raisingBracket(log, earliest, at);
  const isAssigned = log.chars.slice(line, quote).includes("=") && isRaisedNext(log, at);
  return (
    isNumbered(log, line) || isAssigned || (bracket !== undefined && (bracket >= line || startsWithString))
  );
};

/** @type {(log: FoldedText, line: number) => boolean} */
const isNumbered = (log, line) => {
  const start = line + Number(log.kind(line) === Kind.symbol);
  let end = start;
  while (log.kind(end) === Kind.digit) end++;
  const isLineNumber = end > start && end - start <= MAX_LINE_NUMBER_DIGITS;
  return isLineNumber && [" |", " │"].some((bar) => log.source.startsWith(bar, log.sourceEnd(end)));
};

/** @type {(log: FoldedText, at: number) => boolean} */
const isRaisedNext = (log, at) => {
  let next = at + 1;
  while (next < at + SOURCE_REACH && log.gap(next) !== Gap.line) next++;
  return next < at + SOURCE_REACH && /^>?raise./.test(log.chars.slice(next, next + 7));
};

/** @type {(log: FoldedText, earliest: number, at: number) => number | undefined} */
const raisingBracket = (log, earliest, at) => {
  for (let [before, closed] = [at - 1, 0]; before >= earliest; before--) {
    if (log.chars[before] === ")") closed++;
    else if (log.chars[before] === "(" && closed > 0) closed--;
    else if (log.chars[before] === "(") {
      const callee = before + 1 - chunkBefore(log, before + 1).length;
      if (callee > 0 && /^(raise|throw|new)$/.test(chunkBefore(log, callee))) return before;
    }
  }
  return undefined;
};
