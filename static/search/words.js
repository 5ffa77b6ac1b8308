// Mirrors src/search/words.rs: ranks entries by the words that they share with a query.

import {
  KEY_SCORE,
  MAX_PHRASES,
  MAX_PREFIX_SHARDS,
  MAX_TERMS,
  PHRASE_SCORE,
  TERM_WEIGHTS,
} from "./constants.js";
import { partTerms, symbolTerms, wholeTerm } from "./terms.js";
import { FoldedText, Gap, Kind } from "./text.js";

/** @import { Query } from "./query.js" */
/** @import { IndexedError, Manifest, Postings } from "./shards.js" */

/**
 * @param {Query} query
 * @param {Manifest} manifest
 */
export function chooseTerms({ text, focus, isTyped }, manifest) {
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
  if (isTyped) chosen.push(new Term(`=${text.chars}`, "key"));
  if (isTyped && /^[\da-f]{16}$/.test(text.chars)) chosen.push(new Term(`#${text.chars.slice(0, 6)}`, "key"));
  return chosen;
}

export class Term {
  /**
   * @param {string} text
   * @param {"whole" | "prefix" | "key"} usage
   */
  constructor(text, usage) {
    this.text = text;
    this.usage = usage;
  }

  /** @param {Manifest} manifest */
  shards({ terms }) {
    const next = terms.findLastIndex(([, first]) => first <= this.text) + 1;
    const further = terms
      .slice(next, next + MAX_PREFIX_SHARDS - 1)
      .filter(([, first]) => this.#covers(first));
    return [...(next > 0 ? [next - 1] : []), ...further.map((_, place) => next + place)];
  }

  /** @param {string} term */
  #covers(term) {
    return this.usage === "prefix" ? term.startsWith(this.text) : term === this.text;
  }

  /**
   * What this term gives each entry that has it, by the entry's number.
   * @param {Postings[]} all the lists of its shards
   * @param {number} entryCount
   */
  scores(all, entryCount) {
    /** @param {number} count */
    const rarity = (count) => 33 - Math.clz32(Math.max(1, (2 * entryCount) / count));
    const lists = all.filter(([term]) => this.#covers(term));
    const total = lists.reduce((sum, [, postings]) => sum + postings.length, 0);
    /** @type {Map<number, number>} */
    const best = new Map();
    for (const [term, postings] of lists) {
      const byRarity = term === this.text ? 4 * rarity(postings.length) : 3 * rarity(total);
      const worth = this.usage === "key" ? KEY_SCORE : byRarity;
      let number = 0;
      for (const posting of postings) {
        number += posting >>> 2;
        best.set(number, Math.max(worth * TERM_WEIGHTS[posting & 3], best.get(number) ?? 0));
      }
    }
    return best;
  }
}

/**
 * @param {Query} query
 * @param {IndexedError} entry
 */
export function phraseScore({ text, focus, isTyped }, entry) {
  const message = new FoldedText(entry.parts.join("")).chars;
  const pairs = focus.slice(1, MAX_PHRASES).flatMap(({ start }, place) => {
    const next = focus[place];
    return text.line(start) === text.line(next.start) ? [text.folded({ start, end: next.end })] : [];
  });
  return (
    PHRASE_SCORE * [...pairs, ...(isTyped ? [text.chars] : [])].filter((p) => message.includes(p)).length
  );
}
