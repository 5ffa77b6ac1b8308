// The shards of the index (src/search/format.rs), each loaded once.

import { SHORTEST_SPELLING } from "./constants.js";

/**
 * @typedef {object} Manifest
 * @property {string[]} libraries
 * @property {string[]} severities
 * @property {string[]} languages
 * @property {string[]} common
 * @property {[hash: string, count: number][]} entries
 * @property {[hash: string, first: string][]} terms
 * @property {string[]} spellings
 * @property {string} links
 * @property {string} anchors
 *
 * @typedef {{repo: string, url: string, searchIssues: string | null, newIssue: string | null}} LibraryLinks
 * @typedef {{parts: string[], anchor?: number, until?: string}} Wording
 * @typedef {{path: string, line?: number, function?: string}} Place
 *
 * @typedef {object} IndexedError
 * @property {string} id
 * @property {Wording[]} wordings
 * @property {string} severity
 * @property {string} [language]
 * @property {string} repo
 * @property {string} url
 * @property {string} [code]
 * @property {[anchor: number, kind: "distinctive" | "number" | "shared"]} [codeAnchor]
 * @property {string} [class]
 * @property {Place[]} [places]
 * @property {string} [title]
 * @property {string} [since]
 * @property {string} [removedIn]
 * @property {string} [atLeastUntil]
 *
 * @typedef {[term: string, postings: number[]]} Postings
 */

export class Shards {
  /** @type {Map<string, Promise<any>>} */
  #loads = new Map();

  /**
   * @param {Manifest} manifest
   * @param {(name: string) => Promise<unknown>} fetch gives the content of the shard with that file name
   */
  constructor(manifest, fetch) {
    this.manifest = manifest;
    this.fetch = fetch;
    this.entryCount = manifest.entries.reduce((sum, [, count]) => sum + count, 0);
  }

  /** @param {number} number */
  locate(number) {
    const { entries } = this.manifest;
    let [shard, place] = [0, number];
    while (shard + 1 < entries.length && place >= entries[shard][1]) place -= entries[shard++][1];
    return { shard, place };
  }

  /** @param {number} number */
  async entry(number) {
    const { shard, place } = this.locate(number);
    return (await this.entries(shard))[place];
  }

  /**
   * @param {number} shard
   * @returns {Promise<IndexedError[]>}
   */
  entries(shard) {
    return this.#load(`e${shard}-${this.manifest.entries[shard][0]}.js`);
  }

  /**
   * @param {number} shard
   * @returns {Promise<Postings[]>}
   */
  terms(shard) {
    return this.#load(`t${shard}-${this.manifest.terms[shard][0]}.js`);
  }

  /**
   * @param {number} length
   * @returns {Promise<string[]>}
   */
  async spellings(length) {
    const { terms, spellings } = this.manifest;
    const place = length - SHORTEST_SPELLING;
    return spellings[place] ? this.#load(`t${terms.length + place}-${spellings[place]}.js`) : [];
  }

  /** @returns {Promise<LibraryLinks[]>} */
  links() {
    const { terms, spellings, links } = this.manifest;
    return this.#load(`t${terms.length + spellings.length}-${links}.js`);
  }

  /** @param {string} name */
  #load(name) {
    const load =
      this.#loads.get(name) ??
      this.fetch(name).catch((error) => {
        // The next query tries again.
        this.#loads.delete(name);
        throw error;
      });
    this.#loads.set(name, load);
    return load;
  }
}
