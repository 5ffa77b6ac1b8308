// Mirrors src/search/log_line.rs: what one line of a log is, whatever stands around it.

import {
  AFTER_CAUSE,
  BEFORE_CAUSE,
  CARRIERS,
  COMPLAINTS,
  CRASHES,
  EPILOGUES,
  FRAMES,
  HEAD_LENGTH,
  LABELS,
  LEVEL_FIELDS,
  LEVEL_NAMES,
  LEVEL_WORDS,
  LOST_BREAKS,
  MAX_CARRIERS,
  MAX_WORDS_BEFORE_LEVEL,
  PYTHON_FRAMES,
  RAISES,
  TIMES,
  TRACEBACKS,
} from "./constants.js";
import { cleanLine, dockerLine } from "./paste.js";

export const Level = { quiet: 0, remark: 1, warning: 2, plain: 3, error: 4, fatal: 5 };

/**
 * @typedef {"pythonFrame" | "frame" | "traceback" | "cause" | "wrapper" | "raise" | "entry" | "text"} Role
 * @typedef {{text: string, role: Role, level: number}} LogLine
 */

/** @type {(patterns: string[], flags?: string) => RegExp} */
const anyOf = (patterns, flags = "") => new RegExp(patterns.join("|"), `s${flags}`);
const [CARRIER, TIME, LEVEL_FIELD, LEVEL_WORD, CRASH, EPILOGUE, LABEL] = [
  CARRIERS,
  TIMES,
  LEVEL_FIELDS,
  LEVEL_WORDS,
  CRASHES,
  EPILOGUES,
  LABELS,
].map((patterns) => anyOf(patterns));
const [LOST_BREAK, EVERY_TIME, COMPLAINT] = [
  anyOf(LOST_BREAKS, "g"),
  anyOf(TIMES, "g"),
  anyOf(COMPLAINTS, "i"),
];
/** @type {[Role, RegExp][]} */
const ROLES = [
  ["pythonFrame", anyOf(PYTHON_FRAMES)],
  ["frame", anyOf(FRAMES)],
  ["traceback", anyOf(TRACEBACKS)],
  ["cause", anyOf(BEFORE_CAUSE)],
  ["wrapper", anyOf(AFTER_CAUSE)],
  ["raise", anyOf(RAISES)],
];
const LEVELS = new Map(LEVEL_NAMES.flatMap((names, level) => names.split(" ").map((name) => [name, level])));

/** @param {string} text */
export const withoutTimes = (text) => text.replace(EVERY_TIME, "");

/** @param {string} text */
export const complains = (text) => COMPLAINT.test(text);

/**
 * The lines that are not blank in one line as it was written, which may hold a whole trace.
 * @param {string} written
 * @returns {LogLine[]}
 */
export function linesIn(written) {
  const cleaned = cleanLine(dockerLine(written) ?? written);
  return cleaned.split("\n").flatMap((carried) => {
    let text = carried;
    for (let layers = 0; layers < MAX_CARRIERS; layers++) {
      const [carrier] = CARRIER.exec(text.slice(0, HEAD_LENGTH)) ?? [];
      if (!carrier) break;
      text = text.slice(carrier.length);
    }
    const parts = text.replace(LOST_BREAK, "\n $1").split("\n");
    if (parts.length > 1 && LABEL.test(parts[0])) parts.shift();
    return parts.filter((part) => /[^ \t\r]/.test(part)).map(read);
  });
}

/** @type {(text: string) => LogLine} */
const read = (text) => {
  const head = text.slice(0, HEAD_LENGTH).replace(/[ \t\r]+$/, "");
  /** @type {(role: Role, level: number) => LogLine} */
  const line = (role, level) => ({ text, role, level });
  if (EPILOGUE.test(head)) return line("entry", Level.quiet);
  if (CRASH.test(head)) return line("entry", Level.fatal);
  const [role] = ROLES.find(([, pattern]) => pattern.test(head)) ?? [];
  // A trace whose line breaks were lost has its messages among the frames.
  const isMixed = role?.endsWith("rame") && /(Error|Exception): /.test(text);
  if (role) return line(isMixed ? "text" : role, Level.error);

  const time = TIME.exec(head)?.index ?? Infinity;
  /** @param {number} at */
  const isEarly = (at) =>
    at < head.length && head.slice(0, at).trim().split(" ").length <= MAX_WORDS_BEFORE_LEVEL;
  const isIndented = /^[ \t]/.test(head);
  const isTimed = isEarly(time) && (!isIndented || /^[ \t]*[\d[]/.test(head));
  const word = LEVEL_WORD.exec(head);
  const isLevel = word && (isTimed || (!isIndented && isEarly(word.index)));
  const level = levelOf(!isIndented && LEVEL_FIELD.exec(text)?.[0]) ?? levelOf(isLevel && word[0]);
  const isEntry = level !== undefined || isTimed || head.startsWith('{"') || head.startsWith("___");
  return line(isEntry ? "entry" : "text", level ?? Level.plain);
};

/** @param {string | false | null} [found] */
const levelOf = (found) => {
  const names = (found || "").toLowerCase().replace(/^([iwef])\d+ $/, "$1");
  return (names.match(/[a-z\d]+/g) ?? [])
    .map((name) => LEVELS.get(name))
    .find((level) => level !== undefined);
};
