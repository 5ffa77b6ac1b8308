// Mirrors src/search/events.rs: splits a log into events, each a message with its frames and its causes.

import { LINE_OVERLAP, MAX_EVENT_LENGTH } from "./constants.js";
import { Level, linesIn } from "./log-line.js";

/** @import { LogLine } from "./log-line.js" */

/** @typedef {LogLine & {depth: number, isFrame: boolean, isMinor: boolean}} EventLine */

export class Event {
  /** @type {EventLine[]} */
  lines = [];
  /** Its place among the log's events, or that of its last repeat. */
  last = 0;
  count = 1;
  #length = 0;
  #depth = 0;
  #isSuppressed = false;
  #hasFrames = false;
  #hasRaise = false;
  #awaitsError = false;

  /** @param {number} level */
  constructor(level) {
    this.level = level;
  }

  get text() {
    return this.lines.map(({ text }) => text).join("\n");
  }

  get isFull() {
    return this.#length >= MAX_EVENT_LENGTH;
  }

  /** The line that says what went wrong: that of the deepest cause. */
  headline() {
    const messages = this.lines.filter((line) => !line.isFrame && !line.isMinor);
    const raises = messages.filter(
      ({ role, text }) => /^(raise|cause)$/.test(role) && text.trimEnd().includes(": "),
    );
    const deepest = raises.reduce((best, line) => (line.depth >= best.depth ? line : best), raises[0]);
    const last = this.lines.findLastIndex(({ role }) => role === "pythonFrame");
    const raised = this.lines.slice(last + 1).find(({ text }) => last >= 0 && !isIndented(text));
    const first = messages[0]?.text.trimEnd().endsWith(":") ? messages[1] : undefined;
    return (deepest ?? raised ?? first ?? messages[0])?.text.trim() ?? "";
  }

  /** @param {LogLine} line */
  takes({ text, role, isStamped }) {
    const last = this.lines[this.lines.length - 1];
    const isAnnounced = last.role === "wrapper" || (!last.isFrame && last.text.trimEnd().endsWith(":"));
    const isOpen = !this.#hasFrames && !this.#hasRaise;
    switch (role) {
      case "entry":
        return false;
      case "traceback":
        return isAnnounced || (isOpen && this.level >= Level.plain);
      case "raise":
        if (isAnnounced || this.#awaitsError || (isIndented(text) && !last.isFrame)) return true;
        // A logger prints the exception on the line after its own, starting with the class and its package.
        if (/^[a-z][^ .]*\.[^ .]*\./.test(text) && !this.#hasFrames) return true;
        return isOpen && this.level >= Level.plain;
      case "text":
        if (isAnnounced || this.#awaitsError || isIndented(text)) return true;
        if (last.isFrame) return firstWord(last.text).includes(".py:");
        if (this.level === Level.quiet || (isStamped && this.level < Level.error)) return false;
        return this.level !== Level.plain || firstWord(text) !== firstWord(this.lines[0].text);
      default:
        return true;
    }
  }

  /** @param {LogLine} line */
  add(line) {
    const { text, role } = line;
    const isNumberedCause = role === "text" && this.#depth > 0 && /^ *\d: /.test(text);
    if (text.trimStart().startsWith("Suppressed: ")) this.#isSuppressed = true;
    else if (!isIndented(text)) this.#isSuppressed = false;
    if (role === "cause" || isNumberedCause) this.#depth++;
    if (role === "wrapper") this.#depth--;

    // What a program printed before its error says less than the error does.
    if (role === "raise" && this.level === Level.plain && this.lines[0]?.role === "text")
      for (const earlier of this.lines) earlier.isMinor = true;

    const isFrame = role === "frame" || role === "pythonFrame" || role === "traceback";
    if (role === "traceback" || (role === "pythonFrame" && !this.#hasRaise)) this.#awaitsError = true;
    else if (role === "raise" || (!isFrame && !isIndented(text))) this.#awaitsError = false;
    this.#hasRaise = role === "raise" || (this.#hasRaise && role !== "wrapper");
    this.#hasFrames ||= isFrame;
    if (this.level === Level.plain && role !== "entry") this.level = Math.max(this.level, line.level);
    if (this.level === Level.quiet && isFrame) this.level = Level.warning;
    this.#length += text.length + Number(this.lines.length > 0);
    this.lines.push({ ...line, depth: this.#depth, isFrame, isMinor: this.#isSuppressed });
  }
}

/** @param {string} text */
const isIndented = (text) => text[0] === " " || text[0] === "\t";

/** @param {string} text */
const firstWord = (text) => text.split(" ", 1)[0];

/** @param {string} text */
export function* eventsOf(text) {
  /** @type {Event | undefined} */
  let event;
  let number = 0;
  for (const [whole] of text.replace(/^\ufeff/, "").matchAll(/[^\r\n]+/g)) {
    for (let at = 0; at === 0 || at + LINE_OVERLAP < whole.length; at += MAX_EVENT_LENGTH - LINE_OVERLAP) {
      for (const [place, line] of linesIn(whole.slice(at, at + MAX_EVENT_LENGTH)).entries()) {
        const goesOn = !!event && (place > 0 || event.takes(line));
        if (!event || !goesOn || event.isFull) {
          if (event) yield event;
          event = new Event(event && goesOn ? event.level : line.level);
          event.last = ++number;
        }
        event.add(line);
      }
    }
  }
  if (event) yield event;
}
