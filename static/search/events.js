// Mirrors src/search/events.rs: splits a log into events, each a message with its frames and its causes.

import { LINE_OVERLAP, MAX_EVENT_LENGTH } from "./constants.js";
import { complains, Level, linesIn } from "./log-line.js";

/** @import { LogLine } from "./log-line.js" */

/** @typedef {LogLine & {depth: number, isFrame: boolean, isRaise: boolean, isMinor: boolean, isOwn: boolean, mayStart: boolean}} EventLine */

export class Event {
  /** @type {EventLine[]} */
  lines = [];
  /** Its place among the log's events, or that of its last repeat. */
  last = 0;
  count = 1;
  #length = 0;
  #depth = 0;
  #isBeside = false;
  #isAdrift = false;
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
    /** @param {EventLine} [line] */
    const isAnnouncing = (line) => !!line?.text.trimEnd().endsWith(":");
    const stated = messages.flatMap((line, at) => {
      if (!line.isRaise) return [];
      return isAnnouncing(line) ? (messages[at + 1] ?? []) : line.text.includes(": ") ? line : [];
    });
    const deepest = stated.reduce((best, line) => (line.depth >= best.depth ? line : best), stated[0]);
    const frame = this.lines[0].role === "text" ? this.lines.findIndex(({ isFrame }) => isFrame) : 0;
    const first = messages[Number(isAnnouncing(messages[0]))] ?? messages[0];
    return (deepest ?? this.lines[frame - 1] ?? first)?.text.trim() ?? "";
  }

  get #isAnnouncing() {
    const last = this.lines.at(-1);
    return !!last && (last.role === "wrapper" || (!last.isFrame && last.text.trimEnd().endsWith(":")));
  }

  /** @param {LogLine} line */
  takes({ text, role }) {
    const [last, isAnnounced] = [this.lines[this.lines.length - 1], this.#isAnnouncing];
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
        return last.isFrame ? /^[^ ]*\.py:/.test(last.text) : this.level !== Level.quiet;
      default:
        return true;
    }
  }

  /**
   * @param {LogLine} line
   * @param {boolean} isOwn whether it was written as a line of its own
   */
  add(line, isOwn) {
    const { text, role } = line;
    const isNumberedCause = role === "text" && this.#depth > 0 && /^ *\d: /.test(text);
    const isRaise =
      role === "raise" || role === "cause" || (this.#awaitsError && role === "text" && !isIndented(text));
    const isFree =
      isOwn && this.lines.length > 0 && !isIndented(text) && !this.#isAnnouncing && !this.#awaitsError;
    const isPointedAt = role === "raise" && !!this.lines.at(-1)?.text.trimEnd().endsWith("^");
    const mayStart =
      !isPointedAt &&
      isFree &&
      (role === "text" || (this.#isAdrift && (role === "raise" || role === "traceback")));
    this.#isAdrift = role === "text" && (this.#isAdrift || mayStart || this.lines.length === 0);
    this.#isBeside =
      text.trimStart().startsWith("Suppressed: ") ||
      (mayStart && (this.#hasRaise || this.level === Level.fatal)) ||
      (this.#isBeside && isIndented(text));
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
    this.lines.push({
      ...line,
      depth: this.#depth,
      isFrame,
      isRaise,
      isMinor: this.#isBeside,
      isOwn,
      mayStart,
    });
  }

  /** The lines at which another event may start. None is between an error or a crash and its last frame or cause. */
  possibleStarts() {
    if (this.lines.length === 1) return [];
    const marks = this.lines.map(({ role, level }) =>
      role === "entry" ? level === Level.fatal : role !== "text",
    );
    const [first, last] = [marks.indexOf(true), marks.lastIndexOf(true)];
    const isLogged = first === 2 && this.lines[0].role === "entry";
    return this.lines.flatMap(({ mayStart }, place) =>
      mayStart && ((place <= first && !(isLogged && place === 1)) || place > last) ? place : [],
    );
  }

  /** @param {Set<number>} starts */
  cutAt(starts) {
    /** @type {Event[]} */
    const events = [];
    this.lines.forEach((line, place) => {
      if (place === 0 || starts.has(place)) events.push(new Event(line.level));
      events[events.length - 1].add(line, line.isOwn);
    });
    return events;
  }

  /** @param {number} place among the log's events */
  settle(place) {
    this.last = place;
    if (this.level === Level.plain && !complains(this.text)) this.level = Level.remark;
  }
}

/** @param {string} text */
const isIndented = (text) => text[0] === " " || text[0] === "\t";

/** @type {(margin: number, line: string) => number} */
const narrowed = (margin, line) => margin && Math.min(margin, /[^ \t>|]/.exec(line)?.index ?? margin);

/** @param {string} text */
export function* eventsOf(text) {
  /** @type {Event | undefined} */
  let event;
  const body = text.replace(/^\ufeff/, "");
  let margin = body
    .slice(0, MAX_EVENT_LENGTH)
    .split(/[\r\n]/)
    .reduce(narrowed, Infinity);
  for (const [written] of body.matchAll(/[^\r\n]+/g)) {
    margin = narrowed(margin, written);
    const whole = written.slice(margin);
    for (let at = 0; at === 0 || at + LINE_OVERLAP < whole.length; at += MAX_EVENT_LENGTH - LINE_OVERLAP) {
      for (const [place, line] of linesIn(whole.slice(at, at + MAX_EVENT_LENGTH)).entries()) {
        const goesOn = !!event && (place > 0 || event.takes(line));
        if (!event || !goesOn || event.isFull) {
          if (event) yield event;
          event = new Event(event && goesOn ? event.level : line.level);
        }
        event.add(line, place === 0);
      }
    }
  }
  if (event) yield event;
}
