// Mirrors src/search/words.rs: ranks entries by the words that they share with a query.

import { idsOf } from "./codes.js";
import {
  KEY_SCORE,
  MAX_PHRASES,
  MAX_PREFIX_SHARDS,
  MAX_TERMS,
  PHRASE_SCORE,
  RARE_WORD_COUNT,
  TERM_WEIGHTS,
  TYPED_WORD_SCORE,
} from "./constants.js";
import { corrections, isForm, isWord, stemOf } from "./spelling.js";
import { PROSE, partTerms, symbolTerms, wholeTerm } from "./terms.js";
import { FoldedText, Gap, Kind } from "./text.js";

/** @import { Query } from "./query.js" */
/** @import { IndexedError, Manifest, Shards } from "./shards.js" */

/** @typedef {{number: number, score: number, coversQuery: boolean}} Candidate */

/**
 * The entries that have the id or the code that `query` is and, `withWords`, those that have a word of it.
 * @param {Shards} shards
 * @param {Query} query
 * @param {boolean} withWords
 * @returns {Promise<Candidate[]>}
 */
export async function findCandidates(shards, query, withWords) {
  const { isTyped, text } = query;
  const chosen = withWords ? chooseTerms(query, shards.manifest) : [];
  const keys = [...(isTyped ? [`=${text.chars}`] : []), ...idsOf(query).map((id) => `#${id.slice(0, 6)}`)];
  const groups = [keys.map((key) => new Term(key, "whole")), ...chosen.map((term) => term.variants(isTyped))];
  const [keyed, ...all] = await Promise.all(groups.map((terms) => scoresOf(shards, terms)));
  const hasAllWords = [...(all[0]?.keys() ?? [])].some((number) => all.every((scores) => scores.has(number)));
  const correct = chosen.map(async (term, place) => {
    if (!isTyped || hasAllWords || !isWord(term.text)) return;
    const exact = (await term.lists(shards)).find(([word]) => word === term.text);
    if (exact && exact[1].length > RARE_WORD_COUNT) return;
    const lists = await Promise.all([-1, 0, 1].map((more) => shards.spellings(term.text.length + more)));
    const words = corrections(term.text, lists).flatMap((word) => [word, PROSE + word]);
    await scoresOf(
      shards,
      words.map((word) => new Term(word, "correction")),
      all[place],
    );
  });
  await Promise.all(correct);

  /** @type {Map<number, number[]>} */
  const sums = new Map([...keyed.keys()].map((number) => [number, [KEY_SCORE, 0]]));
  let whole = 0;
  for (const scores of all) {
    const weight = rarity(shards, scores.size);
    if (scores.size > 0 || !query.isSentence) whole += weight;
    for (const [number, score] of scores) {
      const sum = sums.get(number) ?? [0, 0];
      sums.set(number, [sum[0] + score + (isTyped ? TYPED_WORD_SCORE : 0), sum[1] + weight]);
    }
  }
  return [...sums]
    .map(([number, [score, weight]]) => ({ number, score, coversQuery: 2 * weight >= whole }))
    .sort((a, b) => b.score - a.score || a.number - b.number);
}

/** @type {(shards: Shards, count: number) => number} */
const rarity = (shards, count) => 33 - Math.clz32(Math.max(1, (2 * shards.entryCount) / Math.max(count, 1)));

/**
 * Raises `scores` to what any of `terms` gives each entry, by the entry's number.
 * @param {Shards} shards
 * @param {Term[]} terms
 * @param {Map<number, number>} scores
 */
export async function scoresOf(shards, terms, scores = new Map()) {
  const all = await Promise.all(terms.map((term) => term.lists(shards)));
  terms.forEach(({ text, usage }, place) => {
    const total = all[place].reduce((sum, [, postings]) => sum + postings.length, 0);
    const isProse = text.length > 1 && text.startsWith(PROSE);
    for (const [term, postings] of all[place]) {
      const isExact = term === text && (usage === "whole" || usage === "prefix");
      const worth = isExact ? 4 * rarity(shards, postings.length) : 3 * rarity(shards, total);
      let number = 0;
      for (const posting of postings) {
        number += posting >>> 2;
        scores.set(
          number,
          Math.max(worth * (isProse ? 1 : TERM_WEIGHTS[posting & 3]), scores.get(number) ?? 0),
        );
      }
    }
  });
  return scores;
}

/**
 * @param {Query} query
 * @param {Manifest} manifest
 */
function chooseTerms({ text, focus, isTyped }, manifest) {
  /** @type {Term[]} */
  const all = [];
  for (const word of focus.slice(0, 8 * MAX_TERMS)) {
    const whole = wholeTerm(text, word);
    const isLoneIdeograph = text.kind(word.start) === Kind.ideograph && whole.length === 1;
    const mayGoOn = text.kind(word.end - 1) !== Kind.digit || text.kind(word.start) !== Kind.digit;
    const isPrefix =
      isLoneIdeograph || (isTyped && mayGoOn && (word.end === text.length || word.end - word.start >= 4));
    const isEndOfPair =
      isLoneIdeograph && text.gap(word.start) === Gap.none && text.kind(word.start - 1) === Kind.ideograph;
    if (!isEndOfPair && (isTyped || isPrefix || whole.length > 1)) {
      all.push(new Term(whole, isPrefix ? "prefix" : "whole"));
    }
    if (isTyped) for (const part of partTerms(text, word)) all.push(new Term(part, "whole"));
  }
  if (isTyped && all.every((term) => term.text.length === 1)) {
    for (const symbol of symbolTerms(text).slice(0, MAX_TERMS)) all.push(new Term(symbol, "whole"));
  }

  const rare = all.filter((term) => !manifest.common.includes(term.text));
  /** @type {Term[]} */
  const chosen = [];
  for (const term of rare.length >= 3 ? rare : all) {
    if (chosen.length < MAX_TERMS && chosen.every((other) => other.text !== term.text)) chosen.push(term);
  }
  return chosen;
}

export class Term {
  /**
   * @param {string} text
   * @param {"whole" | "prefix" | "forms" | "correction"} usage
   */
  constructor(text, usage) {
    this.text = text;
    this.usage = usage;
  }

  /** @param {boolean} isTyped */
  variants(isTyped) {
    if (!isTyped) return [this];
    if (!isWord(this.text)) return [this, new Term(PROSE + this.text, "whole")];
    return [this, ...["", PROSE].map((mark) => new Term(mark + stemOf(this.text), "forms"))];
  }

  /** @param {Shards} shards */
  async lists(shards) {
    const [{ text, usage }, { terms }] = [this, shards.manifest];
    const next = terms.findLastIndex(([, first]) => first <= text) + 1;
    const isOpen = usage === "prefix" || usage === "forms";
    const further = terms
      .slice(next, next + MAX_PREFIX_SHARDS - 1)
      .filter(([, first]) => isOpen && first.startsWith(text));
    const numbers = [...(next > 0 ? [next - 1] : []), ...further.map((_, place) => next + place)];
    const lists = (await Promise.all(numbers.map((shard) => shards.terms(shard)))).flat();
    if (usage === "forms") return lists.filter(([term]) => isForm(term, text));
    return lists.filter(([term]) => (isOpen ? term.startsWith(text) : term === text));
  }
}

/**
 * @param {Query} query
 * @param {IndexedError} entry
 */
export function phraseScore({ text, focus, isTyped }, entry) {
  const message = new FoldedText(entry.wordings[0].parts.join("")).chars;
  const pairs = focus.slice(1, MAX_PHRASES).flatMap(({ start }, place) => {
    const next = focus[place];
    return text.line(start) === text.line(next.start) ? [text.folded({ start, end: next.end })] : [];
  });
  return (
    PHRASE_SCORE * [...pairs, ...(isTyped ? [text.chars] : [])].filter((p) => message.includes(p)).length
  );
}
