// Mirrors src/search/rank.rs, and adds filters: an exact id or code, then templates, codes, near matches and words.

import { acceptRespelled, byGreatest, giveWay, orderChain } from "./chain.js";
import { CAUSE_WORDS, MAX_ANCHOR_SHARDS, MAX_GUESSES, PAGE_SIZE, STRONG_EVIDENCE } from "./constants.js";
import { byAnchors, byWords, guess, Tier } from "./recognise.js";
import { findCandidates, scoresOf, Term } from "./words.js";

/** @import { Query } from "./query.js" */
/** @import { Hit } from "./recognise.js" */
/** @import { Shards } from "./shards.js" */

/** @typedef {Partial<Record<keyof typeof FACETS, string>>} Filters */

const FEW_WORDS = 4;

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
  // A few words seldom give a sure answer, so their lists load beside the anchors' shards.
  const [filed, , allowed] = await Promise.all([
    Promise.all(fetched.map((shard) => shards.entries(shard))),
    findCandidates(shards, query, query.words.length <= FEW_WORDS),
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
  const candidates = (await findCandidates(shards, query, !isSure)).filter(({ number }) => passes(number));
  const byWord = candidates.slice(0, Math.max(limit, PAGE_SIZE)).map(async (candidate) => {
    const hit = byWords(query, await shards.entry(candidate.number), candidate);
    return hit && (hit.tier === Tier.exact || !found.has(hit.entry.id)) ? hit : [];
  });

  const all = distinct(anchored.concat(...(await Promise.all(byWord))).sort(byRank), (hit) => hit.entry.id);
  giveWay(query, all);
  orderChain(query, all.sort(byRank));
  acceptRespelled(all.sort(byRank));
  let guesses = 0;
  const hits = all.filter(({ label, cause }) => {
    guesses += Number(label === "words" && !cause);
    return query.isTyped || label !== "words" || guesses <= MAX_GUESSES;
  });
  const further = query.isTyped ? candidates.slice(limit) : [];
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
const isSureHit = (query, { label, found }) => {
  if (label !== "pattern" || !found) return label === "code" && !query.isTyped;
  const last = found.values.at(-1);
  const mayHoldCause =
    !!last && last.start >= found.span.end && query.text.words(last.start, last.end).length >= CAUSE_WORDS;
  return found.evidence >= STRONG_EVIDENCE && !mayHoldCause;
};
