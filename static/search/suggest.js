// On the 404 page, suggests errors from the words of the path that was missed.

import { say } from "../strings.js";
import { element, hitItem } from "./hits.js";
import { siteRoot, siteShards } from "./load.js";
import { Query } from "./query.js";
import { distinct, search } from "./rank.js";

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
  const repo = names.slice(0, 2).join("/").toLowerCase();
  const library = shards.manifest.libraries.find((known) => known.toLowerCase() === repo);

  // The last name says the most: it may be a code, an id or a slug. The library's own errors come first.
  const last = (names.at(-1) ?? "").replace(/~[\da-f]{12}$/, "");
  const asWords = (library ? names.slice(2) : names).join(" ").replaceAll("-", " ");
  const [query, words] = [new Query(last), new Query(asWords)];
  const [exact, ...similar] = await Promise.all([
    search(shards, query, {}, SUGGESTIONS),
    ...(library ? [search(shards, words, { library }, SUGGESTIONS)] : []),
    search(shards, words, {}, SUGGESTIONS),
  ]).catch(() => []);
  if (!exact) {
    list?.before(element("p", { className: "notice" }, say("no_suggestions")));
    return;
  }

  const hits = [...exact.hits.filter((hit) => hit.label === "code"), ...similar.flatMap(({ hits }) => hits)];
  const shown = distinct(hits, (hit) => hit.entry.id).slice(0, SUGGESTIONS);
  if (shown.length > 0) list?.before(element("h2", {}, say("suggestions")));
  list?.append(...shown.map((hit) => hitItem({ ...hit, label: "words", found: undefined }, words)));
})();
