// Hits as list items, for the search page and the 404 page. Text enters only as text nodes.

import { say } from "../strings.js";
import { siteRoot } from "./load.js";
import { partTerms } from "./terms.js";
import { FoldedText } from "./text.js";

/** @import { Query } from "./query.js" */
/** @import { Hit } from "./rank.js" */

/** How much of one part of a message is shown. The error's page has the rest. */
const PART_LENGTH = 400;

/** @type {(tag: string, properties: object, ...children: (Node | string)[]) => HTMLElement} */
export const element = (tag, properties, ...children) => {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
};

/**
 * @param {Hit} hit
 * @param {Query} query
 */
export function hitItem({ entry, label, found }, query) {
  const values = found?.values ?? [];
  const page = siteRoot() + entry.url + (location.protocol === "file:" ? "index.html" : "");
  const fragment = values.some(Boolean) ? `#${new URLSearchParams(values.map((value) => ["v", value]))}` : "";
  /** @param {string} text */
  const cut = (text) => (text.length > PART_LENGTH ? `${text.slice(0, PART_LENGTH)}…` : text);
  const message = entry.parts.slice(0, PART_LENGTH).flatMap((part, place) => {
    if (place % 2 === 0) return label === "words" ? markWords(cut(part), query) : [cut(part)];
    const value = values[place >> 1];
    return [element("var", value ? { className: "value", title: part } : {}, cut(value || part))];
  });
  const code = entry.code ? [element("b", {}, entry.code), " "] : [];

  const severity = element("span", {}, entry.severity);
  severity.dataset.severity = entry.severity;
  const others = [entry.repo, entry.class, entry.path?.split(/[/\\]/).pop()].filter(Boolean);
  const facts = element("small", {}, severity, ` · ${others.join(" · ")}`);
  const item = element("li", {}, element("a", { href: page + fragment }, ...code, ...message), " ", facts);
  if (label !== "words") {
    const isId = label === "code" && query.text.chars === entry.id;
    const byLabel = label === "code" ? say("matches_code") : say("matches_message");
    item.append(" ", element("span", { className: "match" }, isId ? say("matches_id") : byLabel));
  }
  Object.assign(item.dataset, { id: entry.id, match: label });
  return item;
}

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
    if (!terms.some((term) => query.words.has(term) || (typing && term.startsWith(typing)))) continue;
    nodes.push(literal.slice(shown, text.sourceStart(word.start)), element("mark", {}, text.written(word)));
    shown = text.sourceEnd(word.end);
  }
  return [...nodes, literal.slice(shown)];
}
