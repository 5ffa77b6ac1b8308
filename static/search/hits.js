// Hits as list items, for the search page and the 404 page. Text enters only as text nodes.

import { severityName } from "../severity.js";
import { say } from "../strings.js";
import { publicValues } from "./address.js";
import { idsOf } from "./codes.js";
import { pageAddress } from "./load.js";
import { partTerms } from "./terms.js";
import { FoldedText } from "./text.js";

/** @import { Piece } from "./near.js" */
/** @import { Query } from "./query.js" */
/** @import { LogHit as Hit } from "./log.js" */

/** How much of one part of a message is shown. The error's page has the rest. */
const PART_LENGTH = 400;
/** The name of the changes after the last release. */
const UNRELEASED = "unreleased";

/** @type {(tag: string, properties: object, ...children: (Node | string)[]) => HTMLElement} */
export const element = (tag, properties, ...children) => {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
};

/**
 * @param {Hit[]} hits
 * @param {string} [library] the one that the reader searches in
 */
export const hitItems = (hits, library) =>
  hits.map((hit) => {
    const { entry, label, near, query } = hit;
    const { parts } = entry.wordings[hit.wording];
    const values = publicValues(hit);
    const pairs = [
      ...values.map((value) => ["v", value]),
      ...(hit.wording > 0 ? [["w", parts.join("")]] : []),
    ];
    const href = pageAddress(entry.url) + (values.some(Boolean) ? `#${new URLSearchParams(pairs)}` : "");
    const code = entry.code ? [element("b", {}, entry.code), " "] : [];
    const message = parts.join("") === entry.code ? [entry.title ?? ""] : messageNodes(hit);

    const severity = element("span", {}, severityName(entry.severity));
    severity.dataset.severity = entry.severity;
    const title = parts.join("") === entry.code ? "" : entry.title;
    const others = [entry.repo, title, entry.class, placeOf(hit, hits)].filter(Boolean);
    const facts = element("small", {}, severity, ` · ${others.join(" · ")}`);
    const item = element("li", {}, element("a", { href }, ...code, ...message), " ", facts);
    if (near && label === "words")
      item.append(" ", element("span", { className: "near" }, say("near_match")));
    if (label !== "words") {
      const byCode = query && idsOf(query).includes(entry.id) ? say("matches_id") : say("matches_code");
      item.append(
        " ",
        element("span", { className: "match" }, label === "code" ? byCode : say("matches_message")),
      );
    }
    const notes = [
      library && entry.repo !== library && say("from_another_library", { library: entry.repo }),
      ...notesOf(hit),
    ];
    if (notes.some(Boolean)) item.append(element("p", {}, notes.filter(Boolean).join(" ")));
    Object.assign(item.dataset, { id: entry.id, match: label });
    return item;
  });

/** @type {(hit: Hit) => (Node | string)[]} */
const messageNodes = ({ entry, wording, label, near, values, query }) => {
  const { parts } = entry.wordings[wording];
  /** @param {string} text */
  const cut = (text) => (text.length > PART_LENGTH ? `${text.slice(0, PART_LENGTH)}…` : text);
  /** @type {Piece[]} */
  const pieces =
    near?.pieces() ?? parts.map((part, place) => (place % 2 ? ["value", place >> 1] : ["same", part]));
  return pieces.slice(0, PART_LENGTH).flatMap(([kind, content]) => {
    if (kind === "same")
      return query && label === "words" && !near ? markWords(cut(content), query) : [cut(content)];
    if (kind === "added") return [element("ins", { title: say("only_in_your_text") }, cut(content))];
    if (kind !== "value") return [element("del", { title: say("not_in_your_text") }, cut(content))];
    const [value, name] = [values[content], parts[2 * content + 1]];
    return [element("var", value ? { className: "value", title: name } : {}, cut(value || name))];
  });
};

/**
 * The file and line that the trace names, or else the first that raise the error,
 * with the folders where another hit has a file of that name elsewhere.
 * @type {(hit: Hit, hits: Hit[]) => string}
 */
const placeOf = ({ entry, names }, hits) => {
  const nameOf = (path = "") => path.replace(/.*[/\\]/, "");
  const { path = "", line } = entry.places?.[names?.place ?? 0] ?? {};
  const paths = hits.map((hit) => hit.entry.places?.[hit.names?.place ?? 0].path);
  const isAmbiguous = paths.some((other) => other !== path && nameOf(other) === nameOf(path));
  return (isAmbiguous ? path : nameOf(path)) + (line ? `:${line}` : "");
};

/** @param {Hit} hit */
const notesOf = ({ entry, wording, isWrapper, count = 1 }) => {
  const [{ until = UNRELEASED }, { removedIn, atLeastUntil }] = [entry.wordings[wording], entry];
  return [
    isWrapper && say("hit_wraps"),
    count > 1 && say("hit_repeated", { count }),
    wording > 0 &&
      (until === UNRELEASED ? say("hit_worded_earlier") : say("hit_worded_until", { release: until })),
    removedIn &&
      (removedIn === UNRELEASED
        ? say("removed_after_last_release")
        : say("hit_last_raised", { release: removedIn })),
    !removedIn &&
      atLeastUntil &&
      (atLeastUntil === UNRELEASED
        ? say("no_longer_found")
        : say("raised_at_least_until", { release: atLeastUntil })),
  ];
};

/**
 * `literal` with the words marked that the query has, or that the reader is typing.
 * @param {string} literal
 * @param {Query} query
 */
function markWords(literal, query) {
  const text = new FoldedText(literal);
  const typing = query.isTyped && query.focus.length > 0 ? query.text.folded(query.focus[0]) : undefined;
  /** @type {(Node | string)[]} */
  const nodes = [];
  let shown = 0;
  for (const word of text.words()) {
    const terms = [text.folded(word), ...partTerms(text, word)];
    const isAsked = terms.some(
      (term) => query.placesOf(term).length > 0 || (typing && term.startsWith(typing)),
    );
    if (!isAsked || text.sourceStart(word.start) < shown) continue;
    nodes.push(
      text.source.slice(shown, text.sourceStart(word.start)),
      element("mark", {}, text.written(word)),
    );
    shown = text.sourceEnd(word.end);
  }
  return [...nodes, text.source.slice(shown)];
}
