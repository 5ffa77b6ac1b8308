// On the 404 page, suggests the library and the errors that the missed path names.

import { say } from "../strings.js";
import { element, hitItems } from "./hits.js";
import { pageAddress, siteRoot, siteShards } from "./load.js";
import { readLog, search } from "./log.js";
import { distinct } from "./rank.js";
import { guess } from "./recognise.js";

(async () => {
  const SUGGESTIONS = 5;
  const list = document.getElementById("suggestions");
  const shards = siteShards();
  const root = new URL(siteRoot(), location.href).pathname;
  const path = location.pathname.slice(location.pathname.startsWith(root) ? root.length : 0);
  // Unlike decodeURIComponent, this takes a stray percent sign.
  const decoded = new URLSearchParams(`path=${path.replace(/[&+]/g, " ")}`).get("path") ?? "";
  const names = decoded
    .replace(/(\/index)?\.(html|json)$/, "")
    .split("/")
    .filter(Boolean);
  const places = names.map((_, place) => `${names[place - 1]}/${names[place]}`.toLowerCase());
  const library = shards.manifest.libraries.find((known) => places.includes(known.toLowerCase()));

  // The last name says the most: it may be a code, an id or a slug. A link in a sentence takes in what follows it.
  const last = (names.at(-1) ?? "").replace(/~[\da-f]{12}$/, "").replace(/[.,;:!?)\]}>'"`*]+$/, "");
  const asWords = names
    .slice(library ? places.indexOf(library.toLowerCase()) + 1 : 0)
    .join(" ")
    .replaceAll("-", " ");
  const [query, words] = await Promise.all(
    [last, asWords].map((text) => readLog(shards, text).catch(() => [])),
  );
  const outcomes = Promise.all([
    search(shards, query, {}, SUGGESTIONS),
    ...(library && words.length > 0 ? [search(shards, words, { library }, SUGGESTIONS)] : []),
    search(shards, words, {}, SUGGESTIONS),
  ]);
  const [[exact, ...similar], links] = await Promise.all([
    outcomes.catch(() => []),
    library ? shards.links().catch(() => []) : [],
  ]);
  if (!exact) {
    list?.before(element("p", { className: "notice" }, say("no_suggestions")));
    return;
  }

  const named = exact.hits.find(
    ({ entry }) => names.at(-2)?.toLowerCase() === "e" && entry.id === last.toLowerCase(),
  );
  if (named) return location.replace(pageAddress(named.entry.url) + location.hash);

  // The last name's own hits close the list: among folders that mean nothing here, its words count for too little.
  const byCode = exact.hits.filter((hit) => hit.label === "code");
  const hits = [...byCode, ...similar.flatMap(({ hits }) => hits), ...(library ? [] : exact.hits)];
  const shown = distinct(hits, (hit) => hit.entry.id).slice(0, SUGGESTIONS);
  const items = hitItems(shown.map(({ entry, query }) => ({ ...guess(entry, []), query, values: [] })));
  for (const { repo, url } of links.filter(({ repo }) => repo === library)) {
    const link = element("a", { href: pageAddress(url) }, repo);
    items.push(element("li", {}, link, " ", element("small", {}, say("browse_library", { library: repo }))));
  }
  if (items.length > 0) list?.before(element("h2", {}, say("suggestions")));
  list?.append(...items);
})();
