// Mirrors src/search/rank.rs, and adds filters: an exact id or code, then templates, codes, near matches and words.

import { byGreatest, giveWay, orderChain } from "./chain.js";
import { KEY_SCORE, MAX_ANCHOR_SHARDS, MAX_GUESSES, PAGE_SIZE, STRONG_EVIDENCE } from "./constants.js";
import { byAnchors, byWords, guess, Tier } from "./recognise.js";
import { findCandidates, scoresOf, Term } from "./words.js";

/** @import { Query } from "./query.js" */
/** @import { Hit } from "./recognise.js" */
/** @import { Shards } from "./shards.js" */

/** @typedef {Partial<Record<keyof typeof FACETS, string>>} Filters */

export const FACETS = /** @type {const} */ ({
  library: { field: "repo", values: "libraries", initial: "r" },
  severity: { field: "severity", values: "severities", initial: "s" },
  language: { field: "language", values: "languages", initial: "l" },
});

/**
 * The `limit` best hits, and whether a higher limit would give more. With filters and no text, they are the
 * errors that pass, of which there are `total`.
 * @param {Shards} shards
 * @param {Query} query
 * @param {Filters} filters
 * @param {number} limit
 * @returns {Promise<{hits: Hit[], hasMore: boolean, total?: number}>}
 */
export async function search(shards, query, filters, limit) {
  const { manifest } = shards;
  const wanted = Object.entries(FACETS).flatMap(([name, facet]) => {
    const value = filters[/** @type {keyof typeof FACETS} */ (name)];
    return value ? [{ ...facet, value }] : [];
  });
  const anchors = new Set(query.anchors(manifest.anchors));
  const fetched = [...new Set([...anchors].map((anchor) => anchor % manifest.entries.length))];
  fetched.splice(MAX_ANCHOR_SHARDS);
  const facets = wanted.map(({ initial, values, value }) => `@${initial}${manifest[values].indexOf(value)}`);
  const [filed, unfiltered, allowed] = await Promise.all([
    Promise.all(fetched.map((shard) => shards.entries(shard))),
    findCandidates(shards, query),
    Promise.all(facets.map((facet) => scoresOf(shards, [new Term(facet, "whole")]))),
  ]);
  /** @param {number} number */
  const passes = (number) => allowed.every((set) => set.has(number));
  if (query.text.length === 0) {
    const numbers = [...(allowed[0]?.keys() ?? [])].filter(passes);
    const entries = await Promise.all(numbers.slice(0, limit).map((number) => shards.entry(number)));
    return {
      hits: entries.map((entry) => guess(entry, [])),
      hasMore: numbers.length > limit,
      total: numbers.length,
    };
  }

  const entries = distinct(filed.flat(), (entry) => entry.id);
  const passing = entries.filter((entry) => wanted.every(({ field, value }) => entry[field] === value));
  const anchored = passing.flatMap((entry) => byAnchors(query, entry, anchors) ?? []);

  const isSure = limit <= PAGE_SIZE && anchored.some((hit) => isSureHit(query, hit));
  const found = new Set(anchored.filter(({ tier }) => tier < Tier.words).map(({ entry }) => entry.id));
  const candidates = unfiltered.filter(({ number }) => passes(number));
  const byWord = candidates.slice(0, Math.max(limit, PAGE_SIZE)).map(async (candidate) => {
    const { number, score } = candidate;
    const isClose = 2 * score >= candidates[0].score && fetched.includes(shards.locate(number).shard);
    if (isSure && !isClose && score < KEY_SCORE) return [];
    const hit = byWords(query, await shards.entry(number), candidate);
    return hit && (hit.tier === Tier.exact || !found.has(hit.entry.id)) ? hit : [];
  });

  const all = distinct(anchored.concat(...(await Promise.all(byWord))).sort(byRank), (hit) => hit.entry.id);
  giveWay(query, all);
  orderChain(query, all.sort(byRank));
  let guesses = 0;
  const hits = all.sort(byRank).filter(({ label, cause }) => {
    guesses += Number(label === "words" && !cause);
    return query.isTyped || label !== "words" || guesses <= MAX_GUESSES;
  });
  const further = query.isTyped ? candidates.slice(isSure ? hits.length : limit) : [];
  return {
    hits: hits.slice(0, limit),
    hasMore: hits.length > limit || further.some(({ coversQuery }) => coversQuery),
  };
}

/**
 * What stands in the text for each placeholder of the wording that was found, or nearly.
 * @type {(query: Query, hit: Hit) => string[]}
 */
export const valuesOf = (query, { found, near }) =>
  (found?.values ?? near?.values() ?? []).map((value) => query.text.written(value));

/** @type {<T>(items: T[], key: (item: T) => string) => T[]} */
export const distinct = (items, key) => {
  const seen = new Set();
  return items.filter((item) => !seen.has(key(item)) && seen.add(key(item)));
};

/** @param {Hit} hit */
const rankOf = ({ tier, cause, scores, entry, wording }) => [
  -tier,
  ...(cause ? [1, ...cause] : [0, 0, 0, 0]),
  ...[0, 1, 2, 3].map((place) => scores[place] ?? 0),
  Number(!entry.removedIn),
  Number(wording === 0),
];

/** @type {(a: Hit, b: Hit) => number} */
const byRank = (a, b) =>
  byGreatest(rankOf(a), rankOf(b)) || Number(a.entry.id > b.entry.id) - Number(a.entry.id < b.entry.id);

/** @type {(query: Query, hit: Hit) => boolean} */
const isSureHit = (query, { label, found }) =>
  label === "pattern" ? !!found && found.evidence >= STRONG_EVIDENCE : label === "code" && !query.isTyped;
