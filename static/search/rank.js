// Mirrors src/search/rank.rs, and adds filters: an exact id or code, then templates, codes and words.

import {
  KEY_SCORE,
  MAX_ANCHOR_SHARDS,
  MAX_CHAIN_LENGTH,
  PAGE_SIZE,
  STRONG_EVIDENCE,
  WEAK_EVIDENCE,
} from "./constants.js";
import { Template } from "./template.js";
import { FoldedText, Gap, Kind } from "./text.js";
import { chooseTerms, phraseScore, Term } from "./words.js";

/** @import { Query } from "./query.js" */
/** @import { IndexedError, Shards } from "./shards.js" */
/** @import { Match } from "./template.js" */
/** @import { Span } from "./text.js" */

/**
 * @typedef {object} Hit
 * @property {IndexedError} entry
 * @property {"code" | "pattern" | "words"} label
 * @property {number} tier
 * @property {number[]} scores
 * @property {number[]} [cause]
 * @property {Match} [found]
 *
 * @typedef {Partial<Record<keyof typeof FACETS, string>>} Filters
 */

const Tier = { exact: 0, template: 1, code: 2, shortTemplate: 3, quotedSource: 4, words: 5 };
export const FACETS = /** @type {const} */ ({
  library: { field: "repo", values: "libraries", initial: "r" },
  severity: { field: "severity", values: "severities", initial: "s" },
  language: { field: "language", values: "languages", initial: "l" },
});

/**
 * The `limit` best hits, and whether a higher limit would give more.
 * @param {Shards} shards
 * @param {Query} query
 * @param {Filters} filters
 * @param {number} limit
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
  const [filed, termScores, allowed] = await Promise.all([
    Promise.all(fetched.map((shard) => shards.entries(shard))),
    Promise.all(chooseTerms(query, manifest).map((term) => shards.scores(term))),
    Promise.all(facets.map((facet) => shards.scores(new Term(facet, "whole")))),
  ]);

  const entries = distinct(filed.flat(), (entry) => entry.id);
  const passing = entries.filter((entry) => wanted.every(({ field, value }) => entry[field] === value));
  const hits = passing.flatMap((entry) => recognise(query, entry, anchors) ?? []);
  orderCauses(query, hits.sort(byRank));

  const isSure = limit <= PAGE_SIZE && hits.some((hit) => isSureHit(query, hit));
  /** @type {Map<number, number>} */
  const sums = new Map();
  for (const scores of termScores) {
    for (const [number, score] of scores) {
      if (allowed.every((set) => set.has(number))) sums.set(number, score + (sums.get(number) ?? 0));
    }
  }
  const best = [...sums].sort((a, b) => b[1] - a[1] || a[0] - b[0]).slice(0, Math.max(limit, PAGE_SIZE));
  const byWord = best.map(async ([number, score]) => {
    const { shard, place } = shards.locate(number);
    const isClose = 2 * score >= best[0][1] && fetched.includes(shard);
    if (isSure && !isClose && score < KEY_SCORE) return [];
    return byWords(query, (await shards.entries(shard))[place], score) ?? [];
  });
  const all = distinct(hits.concat(...(await Promise.all(byWord))).sort(byRank), (hit) => hit.entry.id);
  return {
    hits: all.slice(0, limit),
    hasMore: Math.max(all.length, sums.size) > Math.min(all.length, limit),
  };
}

/** @type {<T>(items: T[], key: (item: T) => string) => T[]} */
export const distinct = (items, key) => {
  const seen = new Set();
  return items.filter((item) => !seen.has(key(item)) && seen.add(key(item)));
};

/** @type {(a: Hit, b: Hit) => number} */
const byRank = (a, b) => {
  const [first, second] = [a, b].map(({ cause, scores }) => [Number(!!cause), ...(cause ?? []), ...scores]);
  const differs = first.findIndex((number, place) => number !== second[place]);
  const byId = Number(a.entry.id > b.entry.id) - Number(a.entry.id < b.entry.id);
  return a.tier - b.tier || (differs < 0 ? byId : second[differs] - first[differs]);
};

/** @type {(query: Query, entry: IndexedError, anchors: Set<number | undefined>) => Hit | undefined} */
const recognise = (query, entry, anchors) => {
  const code = anchors.has(entry.codeAnchor) ? findCode(query.text, entry.code ?? "") : undefined;
  const hasCode = code !== undefined;
  const isFixed = entry.parts.length === 1;
  let found = anchors.has(entry.anchor) ? new Template(entry.parts).find(query.text) : undefined;
  const isLong = !!found && found.evidence >= STRONG_EVIDENCE && !found.isSource;
  const isListed = !!found && found.evidence >= WEAK_EVIDENCE && found.isSource;
  const isLikely = found?.isBounded && !found.isLoose && (found.evidence >= WEAK_EVIDENCE || isFixed);
  if (!(isLikely || isLong || isListed || hasCode)) found = undefined;
  if (!found && !hasCode) return undefined;

  const names = query.names(entry);
  const isOther = !!found?.isAltered && !query.isTyped && found.span.start > 0;
  const isStrong =
    !!found &&
    ((isFixed && found.span.end - found.span.start === query.text.length) ||
      (found.isBounded && (names.isConclusive ? found.evidence >= WEAK_EVIDENCE : isLong && !isOther)));
  const label = isStrong ? "pattern" : hasCode ? "code" : "words";
  const { score = 0, verbatim = 0 } = found ?? {};
  if (hasCode && !isStrong && !isLong) {
    return {
      entry,
      label,
      found,
      tier: Tier.code,
      cause: [query.depth(code), 0],
      scores: [score, names.score, code],
    };
  }
  const weakTier = found?.isSource ? Tier.quotedSource : Tier.shortTemplate;
  const tier = isStrong || isLong ? Tier.template : weakTier;
  return { entry, label, found, tier, scores: [score, verbatim, names.score] };
};

/** @type {(log: FoldedText, code: string) => number | undefined} */
const findCode = (log, code) => {
  /** @param {number} at */
  const isJoint = (at) =>
    log.gap(at) === Gap.none &&
    log.gap(at + 1) === Gap.none &&
    log.isOneOf(at, "-") &&
    Math.min(log.kind(at - 1), log.kind(at + 1)) > Kind.symbol;
  const needle = new FoldedText(code);
  return [...log.occurrences(needle)].find((start) => {
    const end = start + needle.length;
    const isAlone = log.isBoundary(start) && log.isBoundary(end) && !isJoint(end) && !isJoint(start - 1);
    return isAlone && log.written({ start, end }) === code;
  });
};

/** @type {(query: Query, hits: Hit[]) => void} */
const orderCauses = (query, hits) => {
  const templates = hits.filter((hit) => hit.tier !== Tier.code);
  const [best] = templates;
  /** @type {(Span & {hit: Hit})[]} */
  const chain = [];
  for (const hit of templates) {
    if (!hit.found || chain.length === MAX_CHAIN_LENGTH) break;
    const { span, isBounded } = hit.found;
    const isPlausible = isBounded && (best.label === "words" || hit.entry.repo === best.entry.repo);
    const isApart = chain.every((other) => span.end <= other.start || other.end <= span.start);
    if (isApart && (hit === best || isPlausible || hit.label !== "words")) chain.push({ ...span, hit });
  }
  for (const { start, hit } of chain) {
    const line = query.text.line(start);
    const wrappers = chain.filter((other) => other.start < start && query.text.line(other.start) === line);
    Object.assign(hit, { tier: best.tier, cause: [query.depth(start), wrappers.length] });
  }
};

/** @type {(query: Query, entry: IndexedError, score: number) => Hit | undefined} */
const byWords = (query, entry, score) => {
  const { text } = query;
  if (score >= KEY_SCORE && [new FoldedText(entry.code ?? "").chars, entry.id].includes(text.chars)) {
    const isVerbatim = entry.code === text.written({ start: 0, end: text.length });
    return { entry, label: "code", tier: Tier.exact, scores: [Number(isVerbatim)] };
  }
  if (score % KEY_SCORE === 0) return undefined;
  const sum = (score % KEY_SCORE) + phraseScore(query, entry) + 8 * query.names(entry).score;
  return { entry, label: "words", tier: Tier.words, scores: [sum] };
};

/** @type {(query: Query, hit: Hit) => boolean} */
const isSureHit = (query, { label, found }) =>
  label !== "words" &&
  (!query.isTyped || (label === "pattern" && !!found && found.evidence >= STRONG_EVIDENCE));
