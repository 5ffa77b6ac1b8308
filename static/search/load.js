// Gives a page its site's index. A shard loads as a script, which unlike a fetch also works from file://.

import { Shards } from "./shards.js";

const SHARD_TIMEOUT_MS = 20_000;

export function siteRoot() {
  return document.documentElement.dataset.root ?? "";
}

/** @param {string} folder from the site's root. From disk, a browser would show its listing. */
export function pageAddress(folder) {
  return siteRoot() + folder + (location.protocol === "file:" ? "index.html" : "") || "./";
}

export function siteShards() {
  /** @param {unknown} detail */
  const errbookShard = (detail) =>
    document.currentScript?.dispatchEvent(new CustomEvent("shard", { detail }));
  Object.assign(window, { errbookShard });
  return new Shards(JSON.parse(document.getElementById("search-manifest")?.textContent ?? ""), loadShard);
}

/** @param {string} name */
async function loadShard(name) {
  const script = document.createElement("script");
  try {
    return await new Promise((resolve, reject) => {
      // A script that ends without having handed over its shard is some other file.
      const fail = () => reject(new Error(`${name} did not load`));
      script.addEventListener("shard", (event) => resolve(/** @type {CustomEvent} */ (event).detail));
      script.addEventListener("load", fail);
      script.addEventListener("error", fail);
      setTimeout(fail, SHARD_TIMEOUT_MS);
      script.src = `${siteRoot()}search/${name}`;
      document.head.append(script);
    });
  } finally {
    script.remove();
  }
}
