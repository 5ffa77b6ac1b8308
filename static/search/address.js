// The search page's address. People share it and browsers store it, so it never holds a paste: only a few typed
// words, as #q=…, or else the hits, each as #hit=ID.LABEL.WORDING with its values as &v=….

import { PAGE_SIZE } from "./constants.js";
import { FACETS } from "./rank.js";
import { guess } from "./recognise.js";
import { scoresOf, Term } from "./words.js";

/** @import { LogHit } from "./log.js" */
/** @import { Filters } from "./rank.js" */
/** @import { Shards } from "./shards.js" */

const MAX_VALUE_LENGTH = 200;
/**
 * A credential by its name, in a URL, or by its look: a long run of letters and digits. This is wider than the rule of
 * src/model/credentials.rs, since a value left out of an address costs little, and a mask in an excerpt misleads.
 */
const NAME = /(pass(word|wd|phrase)?|pwd|secret|token|credentials?|api.?key|authorization|bearer|basic)/
  .source;
const CREDENTIAL = new RegExp(`${NAME}\\w*["']? ?[=:]|bearer \\S*\\d|:[^ /]*@|[a-z][\\w+=-]{19}`, "i");
const NAMES_CREDENTIAL = new RegExp(`${NAME}( is| was)?\\W*$`, "i");

/** @param {string} text */
const isPrivate = (text) => CREDENTIAL.test(text.replace(/[\w+=-]{20,}/g, (run) => (isName(run) ? "" : run)));

/**
 * Whether a long word is made of words and numbers, as `ERR_INVALID_ARG_2` and a UUID are.
 * @param {string} run
 */
const isName = (run) => run.split(/[_=-]/).every((part) => /^([a-zA-Z]*|[\da-f]*)$/.test(part));

/**
 * The values of `hit`, without those that may be credentials.
 * @param {LogHit} hit
 */
export const publicValues = ({ entry, wording, values }) => {
  const { parts } = entry.wordings[wording];
  /** @param {number} place */
  const isNamed = (place) =>
    parts.slice(2 * place, 2 * place + 2).some((part) => NAMES_CREDENTIAL.test(part));
  return values.map((value, place) => (isPrivate(value) || isNamed(place) ? "" : value));
};

/** @param {Shards} shards */
export function readAddress({ manifest }) {
  const sources = [location.hash, location.search].map((part) => new URLSearchParams(part.slice(1)));
  /** @param {string} name */
  const get = (name) => sources[0].get(name) ?? sources[1].get(name) ?? "";
  /** @type {Filters} */
  const filters = {};
  for (const [name, { values }] of Object.entries(FACETS)) {
    const known = manifest[values].find((value) => value.toLowerCase() === get(name).toLowerCase());
    filters[/** @type {keyof Filters} */ (name)] = known ?? get(name);
  }
  /** @type {string[][]} */
  const hits = [];
  for (const [name, value] of sources[0]) {
    if (name === "hit") hits.push([value]);
    if (name === "v") hits.at(-1)?.push(value);
  }
  return { text: get("q"), filters, hits: hits.slice(0, PAGE_SIZE) };
}

/**
 * The hits that an address names, less those that the site no longer has.
 * @type {(shards: Shards, named: string[][]) => Promise<LogHit[]>}
 */
export const loadHits = async (shards, named) => {
  const hits = named.map(async ([name, ...values]) => {
    const [id, label, wording] = name.split(".");
    const numbers = await scoresOf(shards, [new Term(`#${id.slice(0, 6)}`, "whole")]);
    const entries = await Promise.all([...numbers.keys()].map((number) => shards.entry(number)));
    return entries
      .filter((entry) => entry.id === id)
      .map((entry) => ({
        ...guess(entry, []),
        label: /** @type {LogHit["label"]} */ (label === "code" || label === "pattern" ? label : "words"),
        wording: Object.hasOwn(entry.wordings, wording) ? Number(wording) || 0 : 0,
        values,
      }));
  });
  return (await Promise.all(hits)).flat();
};

/**
 * @param {string} typed the text, if it is a few words
 * @param {LogHit[]} hits
 * @param {Filters} filters
 */
export function addressOf(typed, hits, filters) {
  const isShown = typed !== "" && typed.length <= MAX_VALUE_LENGTH && !isPrivate(typed);
  const hidesValue = hits.some((hit) => publicValues(hit).join() !== hit.values.join());
  const named = hits.slice(0, PAGE_SIZE).flatMap((hit) => {
    const values = publicValues(hit).map((value) => (value.length > MAX_VALUE_LENGTH ? "" : value));
    const name = ["hit", `${hit.entry.id}.${hit.label}.${hit.wording}`];
    return [name, ...(values.some(Boolean) ? values.map((value) => ["v", value]) : [])];
  });
  const pairs = [
    ...(isShown && !hidesValue ? [["q", typed]] : named),
    ...Object.entries(filters).filter(([, value]) => value),
  ];
  return location.pathname + (pairs.length > 0 ? `#${new URLSearchParams(pairs)}` : "");
}
