// Mirrors src/search/anchor.rs: hashes of the pieces of a log under which an error may be filed.

import { ANCHOR_RUN_LENGTH, FILTER_PROBES, FILTER_ZERO } from "./constants.js";

/** @import { FoldedText, Span } from "./text.js" */

/**
 * The anchors of the run that starts with `word`, of the word, and of the word as a numeric code.
 * @param {FoldedText} text
 * @param {Span} word
 * @param {boolean} isCode
 */
export function anchorsAt(text, word, isCode) {
  const run = text.chars.slice(word.start, word.start + ANCHOR_RUN_LENGTH);
  const anchor = hashOf(text.folded(word));
  const hasRun = run.length === ANCHOR_RUN_LENGTH && !/\d/.test(run);
  return [...(hasRun ? [hashOf(run)] : []), anchor, ...(isCode ? [~anchor >>> 0] : [])];
}

/** @param {number} value */
export const hexAnchor = (value) => hashOf(String.fromCharCode(0, value >>> 16, value & 0xffff));

/** @param {string} chars */
function hashOf(chars) {
  let hash = 0x811c9dc5;
  for (let at = 0; at < chars.length; at++) hash = Math.imul(hash ^ chars.charCodeAt(at), 0x01000193);
  return Math.imul(hash ^ (hash >>> 15), 0x85ebca6b) >>> 0;
}

/**
 * @param {string} filter
 * @param {number} anchor
 */
export function mayHold(filter, anchor) {
  const step = (anchor << 16) | (anchor >>> 16);
  for (let probe = 1; probe <= FILTER_PROBES; probe++) {
    const bit = ((anchor + Math.imul(probe, step)) >>> 0) % (filter.length * 6);
    if (!((filter.charCodeAt(Math.floor(bit / 6)) - FILTER_ZERO) & (1 << (bit % 6)))) return false;
  }
  return true;
}
