// The shards of the index (src/search/format.rs), each loaded once.

/** @import { Term } from "./words.js" */

/**
 * @typedef {object} Manifest
 * @property {string[]} libraries
 * @property {string[]} severities
 * @property {string[]} languages
 * @property {string[]} common
 * @property {[hash: string, count: number][]} entries
 * @property {[hash: string, first: string][]} terms
 * @property {string} anchors
 *
 * @typedef {object} IndexedError
 * @property {string} id
 * @property {number} [anchor]
 * @property {string[]} parts
 * @property {string} severity
 * @property {string} [language]
 * @property {string} repo
 * @property {string} url
 * @property {string} [code]
 * @property {number} [codeAnchor]
 * @property {string} [class]
 * @property {string} [path]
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

  /**
   * @param {number} shard
   * @returns {Promise<IndexedError[]>}
   */
  entries(shard) {
    return this.#load(`e${shard}-${this.manifest.entries[shard][0]}.js`);
  }

  /**
   * @param {Term} term
   * @returns {Promise<Map<number, number>>}
   */
  async scores(term) {
    const names = term.shards(this.manifest).map((shard) => `t${shard}-${this.manifest.terms[shard][0]}.js`);
    const lists = await Promise.all(names.map((name) => this.#load(name)));
    return term.scores(lists.flat(), this.entryCount);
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
