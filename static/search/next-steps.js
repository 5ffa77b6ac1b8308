// What a reader can do whose error is not in the site. Their text is only in the links, which say that they send it.

import { say } from "../strings.js";
import { element } from "./hits.js";
import { pageAddress } from "./load.js";
import { Query } from "./query.js";
import { CLOSE, OPEN } from "./text.js";

/** @import { Event } from "./events.js" */
/** @import { Hit } from "./recognise.js" */
/** @import { Shards } from "./shards.js" */

/** Forges refuse longer searches and addresses. */
const [SEARCH_WORDS, TITLE_LENGTH, BODY_LENGTH] = [10, 80, 500];

/**
 * The steps as list items, for the library that the reader chose, that the log names, or that a guess is of.
 * @param {Shards} shards
 * @param {Event[]} events in their rank
 * @param {Hit[]} hits
 * @param {string} [chosen]
 */
export async function nextSteps(shards, events, hits, chosen) {
  // A tool's summary follows the error that it stopped at, and says less.
  const event =
    events.find(({ level, lines }) => level === events[0].level && lines.some(({ isRaise }) => isRaise)) ??
    events[0];
  const all = await shards.links().catch(() => []);
  const query = new Query(event, false);
  /** @param {string} repo */
  const isNamed = (repo) => query.placesOf(repo.toLowerCase().replace(/.*\//, "")).length > 0;
  const library =
    all.find(({ repo }) => repo === chosen || all.length === 1) ??
    all.find(({ repo }) => isNamed(repo)) ??
    all.find(({ repo }) => repo === hits[0]?.entry.repo);
  /** @type {(href: string, label: string, ...note: Node[]) => HTMLElement} */
  const step = (href, label, ...note) =>
    element("li", {}, element("a", { href, rel: "noreferrer" }, label), " ", ...note);
  if (!library) return [step(pageAddress(""), say("browse_libraries"))];

  // The line that is likeliest to be the error, without what a logger or a runtime put before its class.
  const headline = event.headline();
  const [, field] =
    new RegExp(`\\b(?:msg|message)${CLOSE}?"?[=:] ?"${OPEN}([^${CLOSE}]*)`).exec(headline) ?? [];
  const line = (field ?? headline)
    .replaceAll(OPEN, "")
    .replaceAll(CLOSE, "")
    .replace(/^.*?((error|exception)\W*: |##\[error\])/i, "")
    .replace(/^.{0,80}?\b(FATAL|CRITICAL|ERROR|WARN(ING)?)\b\W* /, "");
  const phrase = line
    .replace(/["\\]/g, " ")
    .trim()
    .split(/\s+/, SEARCH_WORDS)
    .join(" ")
    .slice(0, 2 * TITLE_LENGTH);
  const quoted = line.slice(0, BODY_LENGTH);
  /** @type {(address: string, sent: string, title?: string) => string} */
  const fill = (address, sent, title = "") =>
    address.replace(/QUERYTEXT|QUERYTITLE/g, (name) =>
      String(new URLSearchParams({ "": name === "QUERYTEXT" ? sent : title }))
        .slice(1)
        .replaceAll("+", "%20"),
    );
  /** @type {(address: string, sent: string) => Node[]} */
  const note = (address, sent) => {
    const { host, pathname } = new URL(address);
    return address.includes("QUERYTEXT")
      ? [element("small", {}, say("sends_text", { text: sent, host: host || pathname }))]
      : [];
  };
  const { repo, url, searchIssues, newIssue } = library;
  const steps = [];
  if (searchIssues) {
    steps.push(
      step(
        fill(searchIssues, phrase),
        say("search_library_issues", { library: repo }),
        ...note(searchIssues, phrase),
      ),
    );
  }
  steps.push(step(pageAddress(url), say("browse_library", { library: repo })));
  if (newIssue) {
    const title = say("record_request_title", { text: quoted.slice(0, TITLE_LENGTH) });
    // Indented, it is code: nothing in it can mention a person.
    steps.push(
      step(fill(newIssue, `    ${quoted}`, title), say("ask_for_record"), ...note(newIssue, quoted)),
    );
  }
  return steps;
}
