// The search page. Its state is the address: #q=…&library=…&severity=…&language=….

import { say } from "../strings.js";
import { clipPaste } from "./clip.js";
import { PAGE_SIZE } from "./constants.js";
import { hitItem } from "./hits.js";
import { siteShards } from "./load.js";
import { Query } from "./query.js";
import { FACETS, search } from "./rank.js";

/** @import { Filters, Hit } from "./rank.js" */

const shards = siteShards();
const names = /** @type {(keyof typeof FACETS)[]} */ (Object.keys(FACETS));

const readAddress = () => {
  const sources = [location.hash, location.search].map((part) => new URLSearchParams(part.slice(1)));
  /** @param {string} name */
  const get = (name) => sources[0].get(name) ?? sources[1].get(name) ?? "";
  /** @type {Filters} */
  const filters = {};
  for (const name of names) {
    const known = shards.manifest[FACETS[name].values];
    filters[name] = known.find((value) => value.toLowerCase() === get(name).toLowerCase()) ?? get(name);
  }
  return { text: get("q"), filters };
};

// This runs before the style sheets have come, so the shards load beside them. A fault shows in `update`.
const opening = readAddress();
search(shards, new Query(clipPaste(opening.text).text), opening.filters, PAGE_SIZE).catch(() => {});

document.addEventListener("DOMContentLoaded", () => {
  /** @param {string} id */
  const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
  const [results, status, fault, more] = ["results", "search-status", "search-fault", "more"].map(byId);
  const field = /** @type {HTMLTextAreaElement} */ (byId("q"));
  const selects = names.map((name) => ({ name, select: /** @type {HTMLSelectElement} */ (byId(name)) }));
  const links = () => [...results.querySelectorAll("a")];
  let latest = Promise.resolve();
  let turn = 0;

  const showAddress = () => {
    const { text, filters } = readAddress();
    for (const { name, select } of selects) {
      const values = new Set([...shards.manifest[FACETS[name].values], filters[name] ?? ""]);
      values.delete("");
      select.replaceChildren(select.options[0], ...[...values].map((value) => new Option(value, value)));
      select.value = filters[name] ?? "";
      select.hidden = values.size < 2 && !select.value;
    }
    field.value = text;
    field.dispatchEvent(new Event("input"));
    // The field scrolls to its caret, at the end, but the start of a log says more.
    requestAnimationFrame(() => field.scrollTo(0, 0));
  };

  /** @type {(text: string, filters: Filters) => void} */
  const writeAddress = (text, filters) => {
    const pairs = Object.entries({ q: text, ...filters }).filter(([, value]) => value);
    const fragment = pairs.length > 0 ? `#${new URLSearchParams(pairs)}` : "";
    try {
      history.replaceState(null, "", location.pathname + fragment);
    } catch {
      // Safari allows only so many changes a minute. The next one catches up.
    }
  };

  const update = async (limit = PAGE_SIZE) => {
    const mine = ++turn;
    results.setAttribute("aria-busy", "true");
    const { text, isClipped } = clipPaste(field.value);
    const filters = Object.fromEntries(selects.map(({ name, select }) => [name, select.value]));
    const query = new Query(text);
    const outcome = await search(shards, query, filters, limit).catch(() => undefined);
    if (mine !== turn) return;

    const isBlank = query.text.length === 0;
    const hits = outcome?.hits ?? [];
    const sentences = outcome && !isBlank ? [summary(hits, Object.values(filters).some(Boolean))] : [];
    if (isClipped) sentences.push(say("paste_clipped"));
    status.textContent = sentences.join(" ");
    results.replaceChildren(...hits.map((hit) => hitItem(hit, query)));
    fault.hidden = outcome !== undefined;
    more.hidden = !outcome?.hasMore;
    more.dataset.limit = String(limit + PAGE_SIZE);
    byId("search-hints").hidden = !isBlank;
    writeAddress(text, filters);
    results.setAttribute("aria-busy", "false");
  };

  /** @param {number} place */
  const focusHit = async (place) => {
    await latest;
    links()[place]?.focus();
  };

  for (const control of [field, ...selects.map(({ select }) => select)]) {
    control.addEventListener("input", () => {
      latest = update();
    });
  }
  field.form?.addEventListener("submit", () => focusHit(0));
  field.addEventListener("keydown", (event) => {
    const isOnLastLine = !field.value.includes("\n", field.selectionEnd);
    if (event.key !== "ArrowDown" || event.shiftKey || event.isComposing || !isOnLastLine) return;
    event.preventDefault();
    focusHit(0);
  });
  results.addEventListener("keydown", (event) => {
    const all = links();
    const place = all.indexOf(/** @type {HTMLAnchorElement} */ (event.target));
    const targets = {
      ArrowDown: all[place + 1] ?? all[place],
      ArrowUp: all[place - 1] ?? field,
      Escape: field,
    };
    const target = new Map(Object.entries(targets)).get(event.key);
    if (target) event.preventDefault();
    target?.focus();
  });
  more.addEventListener("click", () => {
    const shown = links().length;
    latest = update(Number(more.dataset.limit));
    focusHit(shown);
  });
  byId("reload").addEventListener("click", () => location.reload());
  addEventListener("hashchange", showAddress);

  // The reader may have begun to type, or the browser may have put back what they had typed.
  const early = field.value;
  showAddress();
  if (early && !opening.text) {
    field.value = early;
    latest = update();
  }
  field.focus();
});

/**
 * @param {Hit[]} hits
 * @param {boolean} isFiltered
 */
function summary(hits, isFiltered) {
  const matches = hits.filter((hit) => hit.label !== "words").length;
  const guesses = hits.length - matches;
  const [matched, guessed] = [{ count: matches }, { count: guesses }];
  if (hits.length === 0) return isFiltered ? say("nothing_matches_filtered") : say("nothing_matches");
  if (matches === 0)
    return isFiltered ? say("no_exact_match_filtered", guessed) : say("no_exact_match", guessed);
  const first = isFiltered ? say("match_count_filtered", matched) : say("match_count", matched);
  return guesses > 0 ? `${first} ${say("also_similar", guessed)}` : first;
}
