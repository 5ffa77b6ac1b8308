// Mirrors src/search/recognise.rs: weighs one error against a log.

import { findCode, idsOf } from "./codes.js";
import {
  EVERYDAY_WORDS,
  KEY_SCORE,
  LEAST_EVIDENCE,
  LIBRARY_EVIDENCE,
  NEAR_LETTERS,
  OVERRULING_EVIDENCE,
  STRONG_EVIDENCE,
  TRACED_EVIDENCE,
  WEAK_EVIDENCE,
} from "./constants.js";
import { Alignment } from "./near.js";
import { Template } from "./template.js";
import { FoldedText, lengthOf } from "./text.js";
import { namesOf, objectionTo } from "./trace.js";
import { phraseScore } from "./words.js";

/** @import { Query } from "./query.js" */
/** @import { IndexedError } from "./shards.js" */
/** @import { Match } from "./template.js" */
/** @import { Span } from "./text.js" */
/** @import { Names } from "./trace.js" */
/** @import { Candidate } from "./words.js" */

/**
 * @typedef {object} Hit
 * @property {IndexedError} entry
 * @property {number} wording
 * @property {"code" | "pattern" | "words"} label
 * @property {number} tier
 * @property {number[]} scores
 * @property {number[]} [cause]
 * @property {boolean} [isWrapper]
 * @property {Match} [found]
 * @property {Alignment} [near]
 * @property {Span} [code]
 * @property {boolean} [isDoubtful]
 * @property {Names} [names]
 * @property {number} [standing]
 */

export const Tier = { exact: 0, template: 1, code: 2, near: 3, shortTemplate: 4, quotedSource: 5, words: 6 };

/** @param {IndexedError} entry */
export const hasEnded = (entry) => !!(entry.removedIn ?? entry.atLeastUntil);

/** @type {(entry: IndexedError, scores: number[]) => Hit} */
export const guess = (entry, scores) => ({ entry, wording: 0, label: "words", tier: Tier.words, scores });

/** @type {(query: Query, entry: IndexedError, anchors: Set<number | undefined>) => Hit | undefined} */
export const byAnchors = (query, entry, anchors) => {
  const [anchor, kind = ""] = entry.codeAnchor ?? [];
  const anyCode = anchors.has(anchor) ? findCode(query, entry.code ?? "", kind) : undefined;
  if (!anyCode && !entry.wordings.some(({ anchor }) => anchors.has(anchor))) return undefined;
  const [best] = entry.wordings
    .flatMap(({ anchor, parts }, wording) => {
      const found = anchors.has(anchor) && new Template(parts).find(query);
      return found ? [{ wording, found, isFixed: parts.length === 1 }] : [];
    })
    .sort((a, b) => b.found.score - a.found.score || b.found.verbatim - a.found.verbatim);

  const names = namesOf(query, entry);
  const objection =
    best && objectionTo(query, entry, names, { ...best.found.span, start: best.found.leading.start });
  let [isStrong, isKept] = [false, false];
  if (best) {
    const { found, isFixed } = best;
    const isPast = best.wording > 0 || hasEnded(entry);
    const swallows =
      found.isPrefix && found.evidence < STRONG_EVIDENCE && isBare(query, found, isPast, names);
    const isWholeQuery = query.isAlone && isFixed && lengthOf(found.span) === query.text.length;
    isStrong =
      isWholeQuery ||
      (!swallows && found.evidence >= evidenceNeeded(query, found, isFixed, names, objection));
    const isLikely =
      found.bounds === 2 && !found.isLoose && (found.evidence >= WEAK_EVIDENCE || (isFixed && found.isExact));
    isKept =
      isStrong ||
      isLikely ||
      found.evidence >= (found.isSource ? WEAK_EVIDENCE : STRONG_EVIDENCE) ||
      !!anyCode;
  }
  const { wording = 0, found } = isKept ? best : {};
  const isClass = /(Error|Exception)$/.test(entry.code ?? "") && entry.wordings[0].anchor === undefined;
  const isForeign =
    anyCode &&
    (isClass || /^E[A-Z]+$/.test(entry.code ?? "")) &&
    objectionTo(query, entry, { ...names, code: false, ownClass: false }, anyCode);
  const code = kind === "shared" || isForeign ? undefined : anyCode;
  if (!found && !code)
    return nearHit(query, entry, names) ?? (anyCode && guess(entry, [KEY_SCORE, names.score]));

  const isLong = isStrong || (found && found.evidence >= STRONG_EVIDENCE && !found.isSource);
  const weakTier = found?.isSource ? Tier.quotedSource : Tier.shortTemplate;
  const tier = isLong ? Tier.template : code ? Tier.code : weakTier;
  const ties = tier === Tier.code ? [names.score, code?.end ?? 0] : [found?.verbatim ?? 0, names.score];
  const label = isStrong ? "pattern" : code ? "code" : "words";
  return {
    entry,
    wording,
    label,
    tier,
    scores: [Number(!!code), found?.score ?? 0, ...ties],
    found,
    code,
    isDoubtful: !!objection,
    names,
  };
};

/** @type {(query: Query, found: Match, isFixed: boolean, names: Names, objection?: string) => number} */
const evidenceNeeded = (query, found, isFixed, names, objection) => {
  const isConclusive = names.code || (names.file && (names.class || names.function));
  const isOther = found.isAltered && !query.isTyped && found.span.start > 0 && !names.code && !names.file;
  const isTelling = found.isExact && !found.isAltered && isDistinctive(query.text, found);
  if (found.bounds === 1 && isConclusive && !found.isAltered) return STRONG_EVIDENCE;
  if (found.bounds < 2 || isOther) return Infinity;
  if (objection === "veto") return Infinity;
  if (objection) return objection === "passedOn" ? OVERRULING_EVIDENCE : STRONG_EVIDENCE;
  if (found.isLoose) return isConclusive ? WEAK_EVIDENCE : STRONG_EVIDENCE;
  if (names.file && names.function) return TRACED_EVIDENCE;
  if (names.code || names.file || names.ownClass || (isTelling && isFixed)) return LEAST_EVIDENCE;
  if (names.class || names.function || (isTelling && quotesValue(query.text, found))) return WEAK_EVIDENCE;
  return names.library || isTelling ? LIBRARY_EVIDENCE : STRONG_EVIDENCE;
};

/** @type {(query: Query, found: Match, isPast: boolean, names: Names) => boolean} */
const isBare = (query, { span }, isPast, names) =>
  isPast
    ? !(names.file && names.function)
    : query.text.words(span.start, span.end).length <= 2 &&
      !(names.file || names.code || names.ownClass || names.library);

/** @type {(log: FoldedText, found: Match) => boolean} */
const quotesValue = (log, { places }) => places.slice(1).some(({ start }) => log.isOneOf(start, "'\"`"));

/** @type {(log: FoldedText, found: Match) => boolean} */
const isDistinctive = (log, found) => {
  const [words, everyday] = [
    found.places.flatMap(({ start, end }) => log.words(start, end)),
    EVERYDAY_WORDS.split(" "),
  ];
  return (
    (words.length >= 2 || quotesValue(log, found)) &&
    words.some((word) => !everyday.includes(log.folded(word)))
  );
};

/** @type {(query: Query, entry: IndexedError) => {wording: number, near: Alignment}} */
const align = (query, entry) =>
  entry.wordings
    .map(({ parts }, wording) => ({ wording, near: new Alignment(query, parts) }))
    .sort((a, b) => Number(b.near.isNear) - Number(a.near.isNear) || b.near.letters - a.near.letters)[0];

/**
 * @param {Query} query
 * @param {IndexedError} entry
 * @param {Names} names
 * @returns {Hit | undefined}
 */
function nearHit(query, entry, names, { wording, near } = align(query, entry)) {
  if (!near.isNear) return undefined;
  const share = Math.floor((100 * near.letters) / near.allLetters);
  const scores = [Number(!query.lineAt(near.span.start).isMinor), near.letters + names.score, share];
  return {
    entry,
    wording,
    label: "words",
    tier: Tier.near,
    scores,
    near,
    names,
    isDoubtful: !!objectionTo(query, entry, names, near.span),
  };
}

/** @type {(query: Query, entry: IndexedError, candidate: Candidate) => Hit | undefined} */
export const byWords = (query, entry, { score, coversQuery }) => {
  const { text } = query;
  if (
    score >= KEY_SCORE &&
    (new FoldedText(entry.code ?? "").chars === text.chars || idsOf(query).includes(entry.id))
  ) {
    const isVerbatim = entry.code === text.written({ start: 0, end: text.length });
    return { entry, wording: 0, label: "code", tier: Tier.exact, scores: [Number(isVerbatim)] };
  }
  if (score % KEY_SCORE === 0) return undefined;
  const [names, aligned] = [namesOf(query, entry), align(query, entry)];
  const { letters, allLetters } = aligned.near;
  const least = query.isTyped ? LEAST_EVIDENCE : NEAR_LETTERS;
  const coversMessage = (letters >= least && 2 * letters >= allLetters) || letters >= 2 * NEAR_LETTERS;
  const isWorthReading = coversQuery || coversMessage || (names.file && (names.function || names.ownClass));
  const sum = (score % KEY_SCORE) + phraseScore(query, entry) + 8 * names.score;
  return nearHit(query, entry, names, aligned) ?? (isWorthReading ? guess(entry, [sum, 0]) : undefined);
};
