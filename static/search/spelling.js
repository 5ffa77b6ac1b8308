// Mirrors src/search/spelling.rs: the forms of a typed word, and what it may be a typo for.

import { MAX_CORRECTIONS, SHORTEST_SPELLING, TWO_TYPOS_LENGTH, WORD_ENDINGS } from "./constants.js";

/** @param {string} term */
export const isWord = (term) => term.length >= SHORTEST_SPELLING && /^[a-z]+$/.test(term);

/** @param {string} word */
export function stemOf(word) {
  const ending = WORD_ENDINGS.find((ending) => word.endsWith(ending) && word.length - ending.length >= 3);
  return ending ? word.slice(0, -ending.length).replace(/(..(.))\2$/, "$1") : word;
}

/** @type {(word: string, stem: string) => boolean} */
export const isForm = (word, stem) =>
  [stem, stem + stem.slice(-1)].some(
    (start) => word === start || (word.startsWith(start) && WORD_ENDINGS.includes(word.slice(start.length))),
  );

/** @type {(typed: string, lists: string[][]) => string[]} */
export const corrections = (typed, lists) => {
  const ranked = lists.flatMap((list) => list.map((word, rank) => ({ word, rank })));
  for (let edits = 1; edits <= (typed.length >= TWO_TYPOS_LENGTH ? 2 : 1); edits++) {
    const near = ranked.filter(({ word }) => word !== typed && isWithin(typed, word, edits));
    near.sort((a, b) => a.rank - b.rank || (a.word < b.word ? -1 : 1));
    if (near.length > 0) return near.slice(0, MAX_CORRECTIONS).map(({ word }) => word);
  }
  return [];
};

/**
 * Whether `a` becomes `b` by at most `edits` letters that are added, dropped, replaced or swapped.
 * @type {(a: string, b: string, edits: number) => boolean}
 */
const isWithin = (a, b, edits) => {
  if (a === b || edits === 0) return a === b;
  let at = 0;
  while (a[at] === b[at]) at++;
  const isSwapped = a[at] === b[at + 1] && a[at + 1] === b[at];
  const steps = [[1, 0], [0, 1], [1, 1], ...(isSwapped ? [[2, 2]] : [])];
  return steps.some(([x, y]) => isWithin(a.slice(at + x), b.slice(at + y), edits - 1));
};
