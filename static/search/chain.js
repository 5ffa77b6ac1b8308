// Mirrors src/search/chain.rs: compares the hits of one log with each other, and puts causes first.

import { startsMessage } from "./bounds.js";
import {
  CUT_OFF_LETTERS,
  LEAST_EVIDENCE,
  LIBRARY_EVIDENCE,
  MAX_CHAIN_LENGTH,
  NEAR_LETTERS,
  STRONG_EVIDENCE,
} from "./constants.js";
import { Tier } from "./recognise.js";
import { compete, startAfter } from "./template.js";
import { lengthOf, overlap } from "./text.js";

/** @import { Query } from "./query.js" */
/** @import { Hit } from "./recognise.js" */
/** @import { Span } from "./text.js" */

/** @typedef {Span & {hit: Hit}} Member */

/** @type {(a: number[], b: number[]) => number} */
export const byGreatest = (a, b) => a.map((number, place) => b[place] - number).find(Boolean) ?? 0;

/** @type {(query: Query, hits: Hit[]) => void} */
export const giveWay = (query, hits) => {
  const labels = hits.map((hit) => hits.map((other) => loweredBy(query, hit, other)).find(Boolean));
  labels.forEach((label, place) => {
    if (label) Object.assign(hits[place], { tier: Tier.shortTemplate, label });
  });
};

/** @type {(query: Query, hit: Hit, other: Hit) => Hit["label"] | false} */
const loweredBy = (query, hit, other) => {
  if (hit.tier > Tier.code || hit.tier === Tier.exact || hit === other) return false;
  const { code, found, entry, label } = hit;
  if (code) {
    if (!other.code || !overlap(code, other.code)) return false;
    if (lengthOf(code) < lengthOf(other.code)) return label;
    const isSame = code.start === other.code.start && code.end === other.code.end;
    return !found && isSame && other.label === "pattern" && "words";
  }
  if (!found) return false;
  if (other.code && other.code.start < found.span.start) {
    const [from, to] = [other.code.start, found.span.start];
    const lacksOwnCode = !!entry.codeAnchor && entry.codeAnchor[1] !== "shared";
    const isSameError =
      entry.repo === other.entry.repo && query.lineAt(from).depth === query.lineAt(to).depth;
    return lacksOwnCode && isSameError && query.text.line(to) - query.text.line(from) <= 2 && label;
  }
  const { near } = other;
  if (!near || !overlap(found.longest, near.span)) return false;
  const letters = found.places
    .flatMap(({ start, end }) => query.text.words(start, end))
    .reduce((sum, word) => sum + lengthOf(word), 0);
  if (near.isCutOff && near.letters >= letters + LEAST_EVIDENCE) return "words";
  const isOutdone = found.evidence < 2 * STRONG_EVIDENCE && near.letters >= 2 * found.length;
  return isOutdone && near.span.start >= found.span.start && "words";
};

/** @type {(query: Query, hits: Hit[]) => void} */
export const orderChain = (query, hits) => {
  const [log, chain] = [query.text, membersOf(query, hits)];
  for (const { start, hit } of chain) {
    const wrappers = chain.filter(
      (other) =>
        ![hit.tier, other.hit.tier].includes(Tier.code) &&
        other.start < start &&
        log.line(other.start) === log.line(start),
    );
    const isOfLibrary = chain.some(
      (other) => other.hit.label !== "words" && other.hit.entry.repo === hit.entry.repo,
    );
    const [{ isMinor, depth }, { found }] = [query.lineAt(start), hit];
    hit.cause = [Number(!isMinor), depth, wrappers.length];
    if (!found) continue;
    startAfter(log, found, Math.max(0, ...wrappers.map(({ end }) => end)));
    const isPlain = found.bounds === 2 && !found.isAltered && !found.isLoose && !hit.isDoubtful;
    if (hit.label === "words" && isOfLibrary && isPlain && found.evidence >= LIBRARY_EVIDENCE)
      hit.label = "pattern";
  }

  const removed = chain.filter(({ hit }) => hit.label !== "words" && hit.entry.removedIn);
  for (const { end, hit } of chain) {
    const isBare = !hit.entry.removedIn && !hit.code && !!hit.found && hit.found.evidence < STRONG_EVIDENCE;
    if (isBare && removed.some(({ start }) => end <= start && log.line(end - 1) === log.line(start)))
      hit.label = "words";
  }

  const matches = chain.filter(({ hit }) => hit.label !== "words");
  /** @param {Member} member */
  const depthOf = ({ hit }) => [Number(!hit.entry.removedIn), ...(hit.cause ?? [])];
  const [root] = [...matches].sort((a, b) => byGreatest(depthOf(a), depthOf(b)));
  for (const { hit } of chain) hit.tier = chain[0].hit.tier;
  for (const { start, hit } of matches) {
    const [own = [], deepest = []] = [hit.cause, root.hit.cause];
    const isBefore = own[2] < deepest[2] && log.line(start) === log.line(root.start);
    hit.isWrapper = own[0] === deepest[0] && (own[1] < deepest[1] || isBefore);
  }
};

/** @type {(query: Query, hits: Hit[]) => void} */
export const acceptNear = (query, hits) => {
  const [first, second] = hits.filter((hit) => hit.near);
  if (!first?.near || first.isDoubtful || hits.some(({ label }) => label !== "words")) return;
  const { near, names } = first;
  const isTraced = names?.file || names?.ownClass;
  const isRespelled =
    first === hits[0] &&
    ((isTraced && startsMessage(query.text, near.span.start)) || near.letters >= 2 * NEAR_LETTERS) &&
    near.pieces().every(([kind]) => kind === "same" || kind === "value");
  const isBacked = isTraced || near.letters >= CUT_OFF_LETTERS;
  const isOnlyOne = !second || second.scores[1] < first.scores[1];
  if (isRespelled || (near.isCutOff && isBacked && isOnlyOne)) first.label = "pattern";
};

/** @type {(query: Query, hits: Hit[]) => Member[]} */
const membersOf = (query, hits) => {
  /** @type {Member[]} */
  const chain = [];
  for (const hit of hits) {
    const { tier, found, code } = hit;
    const isShort = tier === Tier.shortTemplate;
    const span = tier === Tier.code ? code : (isShort || tier === Tier.template) && found?.span;
    if (!span) continue;
    const rival = chain.find(
      ({ hit: other }) =>
        (found && other.found && compete(found, other.found)) ||
        (code && other.code && overlap(code, other.code)),
    )?.hit;
    if (rival) {
      if (!code && rival.label !== "words" && (found?.length ?? 0) < (rival.found?.length ?? 0))
        hit.label = "words";
      continue;
    }
    const isMatch = hit.label !== "words";
    const mayStart = () => !isShort || hits.every((other) => other.tier !== Tier.near);
    const mayJoin = chain.length === 0 ? mayStart() : isMatch || isLikelyLink(query, hit, chain[0]);
    if (mayJoin && !(isShort && isMatch) && chain.length < MAX_CHAIN_LENGTH) chain.push({ ...span, hit });
  }
  return chain;
};

/** @type {(query: Query, hit: Hit, best: Member) => boolean} */
const isLikelyLink = (query, { found, entry, isDoubtful }, best) => {
  if (found?.bounds !== 2) return false;
  const [line, other] = [found.span.start, best.start].map((at) => query.lineAt(at));
  const isAfterQuotedValue =
    best.start < found.span.start &&
    query.text.isOneOf(found.span.start - 1, "'\"`") &&
    found.evidence >= LIBRARY_EVIDENCE;
  const isOpen = found.leading.count > 0 && !isAfterQuotedValue;
  const isPlain = !isOpen && !found.isAltered && !found.isLoose && !isDoubtful;
  const isLinked = line === other || line.depth !== other.depth;
  return best.hit.label === "words" || (isLinked && isPlain && entry.repo === best.hit.entry.repo);
};
