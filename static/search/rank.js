// Mirrors src/search/rank.rs, and adds filters: an exact id or code, then templates, codes, near matches and words.

import { acceptNear, byGreatest, giveWay, orderChain } from "./chain.js";
import { CAUSE_WORDS, MAX_ANCHOR_SHARDS, MAX_GUESSES, PAGE_SIZE, STRONG_EVIDENCE } from "./constants.js";
import { byAnchors, byWords, guess, hasEnded, Tier } from "./recognise.js";
import { Template } from "./template.js";
import { findCandidates, scoresOf, Term } from "./words.js";

/** @import { Outcome } from "./log.js" */
/** @import { Query } from "./query.js" */
/** @import { Hit } from "./recognise.js" */
/** @import { IndexedError, Shards } from "./shards.js" */

/** @typedef {Partial<Record<keyof typeof FACETS, string>>} Filters */

const FEW_WORDS = 4;

export const FACETS = /** @type {const} */ ({
  library: { field: "repo", values: "libraries", initial: "r" },
  severity: { field: "severity", values: "severities", initial: "s" },
  language: { field: "language", values: "languages", initial: "l" },
});

/** @param {Hit} hit */
export const isMatch = (hit) => hit.label !== "words";

/** @param {Filters} filters */
const facetsOf = (filters) =>
  Object.entries(FACETS).flatMap(([name, facet]) => {
    const value = filters[/** @type {keyof typeof FACETS} */ (name)];
    return value ? [{ ...facet, value }] : [];
  });

/**
 * For each filter, the entries that pass it, by their numbers.
 * @type {(shards: Shards, filters: Filters) => Promise<Map<number, number>[]>}
 */
const allowedBy = (shards, filters) =>
  Promise.all(
    facetsOf(filters).map(({ initial, values, value }) =>
      scoresOf(shards, [new Term(`@${initial}${shards.manifest[values].indexOf(value)}`, "whole")]),
    ),
  );

/** @type {(shards: Shards, filters: Filters, limit: number) => Promise<Outcome>} */
export const listFiltered = async (shards, filters, limit) => {
  const allowed = await allowedBy(shards, filters);
  const numbers = [...(allowed[0]?.keys() ?? [])].filter((number) => allowed.every((set) => set.has(number)));
  const entries = await Promise.all(numbers.slice(0, limit).map((number) => shards.entry(number)));
  const hits = entries.map((entry) => ({ ...guess(entry, []), values: [] }));
  return { hits, hasMore: numbers.length > limit, total: numbers.length };
};

/**
 * The hits of one event, best first, and whether a higher limit would give more.
 * @param {Shards} shards
 * @param {Query} query
 * @param {Filters} filters
 * @param {number} limit
 * @param {boolean} withWords whether to look for what only shares words with it
 * @returns {Promise<Outcome>}
 */
export async function searchEvent(shards, query, filters, limit, withWords) {
  const { manifest } = shards;
  const anchors = new Set(query.anchors(manifest.anchors));
  const fetched = [...new Set([...anchors].map((anchor) => anchor % manifest.entries.length))];
  fetched.splice(MAX_ANCHOR_SHARDS);
  // A few words seldom give a sure answer, so their lists load beside the anchors' shards.
  const [filed, , allowed] = await Promise.all([
    Promise.all(fetched.map((shard) => shards.entries(shard))),
    findCandidates(shards, query, withWords && query.words.length <= FEW_WORDS),
    withWords ? allowedBy(shards, filters) : [],
  ]);
  /** @param {number} number */
  const passes = (number) => allowed.every((set) => set.has(number));
  const wanted = facetsOf(filters);
  /** @param {IndexedError} entry */
  const isWanted = (entry) => wanted.every(({ field, value }) => entry[field] === value);
  /** @param {IndexedError} entry */
  const mayMatch = ({ codeAnchor, wordings }) =>
    (codeAnchor && anchors.has(codeAnchor[0])) ||
    wordings.some(({ anchor = -1, parts }) => anchors.has(anchor) && new Template(parts).isAllIn(query.text));
  if (query.isRoutine && !withWords && !filed.some((entries) => entries.some(mayMatch)))
    return { hits: [], hasMore: false };

  const entries = distinct(filed.flat(), (entry) => entry.id).filter(isWanted);
  const anchored = entries.flatMap((entry) => byAnchors(query, entry, anchors) ?? []);
  const isSure = !withWords || (limit <= PAGE_SIZE && anchored.some((hit) => isSureHit(query, hit)));
  const found = new Set(anchored.filter(({ tier }) => tier < Tier.words).map(({ entry }) => entry.id));
  const candidates = (await findCandidates(shards, query, !isSure)).filter(({ number }) => passes(number));
  const byWord = candidates.slice(0, Math.max(limit, PAGE_SIZE)).map(async (candidate) => {
    const hit = byWords(query, await shards.entry(candidate.number), candidate);
    return hit && isWanted(hit.entry) && (hit.tier === Tier.exact || !found.has(hit.entry.id)) ? hit : [];
  });

  const all = distinct(anchored.concat(...(await Promise.all(byWord))).sort(byRank), (hit) => hit.entry.id);
  giveWay(query, all);
  orderChain(query, all.sort(byRank));
  acceptNear(query, all.sort(byRank));
  for (const hit of all) hit.standing = standingOf(hit);
  all.sort((a, b) => (b.standing ?? 0) - (a.standing ?? 0));
  let guesses = 0;
  const hits = all.filter(({ label, cause }) => {
    guesses += Number(label === "words" && !cause);
    return query.isTyped || label !== "words" || guesses <= MAX_GUESSES;
  });
  const further = query.isTyped ? candidates.slice(limit) : [];
  return {
    hits: hits.map((hit) => ({ ...hit, values: valuesOf(query, hit) })),
    hasMore: further.some(({ coversQuery }) => coversQuery),
  };
}

/**
 * What stands in the text for each placeholder of the wording that was found, or nearly.
 * @type {(query: Query, hit: Hit) => string[]}
 */
const valuesOf = (query, { found, near }) =>
  (found?.values ?? near?.values() ?? []).map((value) => query.text.written(value));

/** @type {<T>(items: T[], key: (item: T) => string) => T[]} */
export const distinct = (items, key) => {
  const seen = new Set();
  return items.filter((item) => !seen.has(key(item)) && seen.add(key(item)));
};

/** @param {Hit} hit */
const standingOf = (hit) => {
  if (!isMatch(hit)) return Number(hit.tier < Tier.words);
  return hit.entry.removedIn ? 2 : 3;
};

/** @param {Hit} hit */
const rankOf = ({ tier, cause, scores, entry, wording }) => [
  -tier,
  ...(cause ? [1, ...cause] : [0, 0, 0, 0]),
  ...[0, 1, 2, 3].map((place) => scores[place] ?? 0),
  Number(!hasEnded(entry)),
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
