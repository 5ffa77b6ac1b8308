// The search page. Its state is the address: #q=…&library=…&severity=…&language=….

import { say } from "../strings.js";
import { clipPaste } from "./clip.js";
import { PAGE_SIZE } from "./constants.js";
import { hitItems } from "./hits.js";
import { siteShards } from "./load.js";
import { nextSteps } from "./next-steps.js";
import { Query } from "./query.js";
import { FACETS, search } from "./rank.js";

/** @import { Filters } from "./rank.js" */
/** @import { Hit } from "./recognise.js" */

/** Phones paste by typing the text all at once. No one types so much in one stroke. */
const PASTE_LENGTH = 20;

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

/** @param {Hit} hit */
const isMatch = (hit) => hit.label !== "words";

/**
 * The hits within the filters or, if none of them is a match, first the matches of other libraries.
 * @type {(query: Query, filters: Filters, limit: number) => ReturnType<typeof search>}
 */
const searchWidely = async (query, filters, limit) => {
  const outcome = await search(shards, query, filters, limit);
  if (!filters.library || query.text.length === 0 || outcome.hits.some(isMatch)) return outcome;
  const { hits } = await search(shards, query, { ...filters, library: "" }, PAGE_SIZE);
  const others = hits.filter((hit) => isMatch(hit) && hit.entry.repo !== filters.library);
  return { ...outcome, hits: [...others, ...outcome.hits] };
};

// This runs before the style sheets have come, so the shards load beside them. A fault shows in `update`.
const opening = readAddress();
searchWidely(new Query(clipPaste(opening.text).text), opening.filters, PAGE_SIZE).catch(() => {});

document.addEventListener("DOMContentLoaded", () => {
  /** @param {string} id */
  const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
  const [results, status, fault, more, unknown] = [
    "results",
    "search-status",
    "search-fault",
    "more",
    "unknown",
  ].map(byId);
  const field = /** @type {HTMLTextAreaElement} */ (byId("q"));
  const selects = names.map((name) => ({ name, select: /** @type {HTMLSelectElement} */ (byId(name)) }));
  const links = () => [...results.querySelectorAll("a")];
  let latest = Promise.resolve();
  let turn = 0;
  /** Whether the field holds a paste that the reader has not edited. */
  let isPasted = false;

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
    isPasted = text.length > PASTE_LENGTH;
    // The field scrolls to its caret, at the end, but the start of a log says more.
    requestAnimationFrame(() => field.scrollTo(0, 0));
  };

  /** @type {(text: string, filters: Filters, state: object) => void} */
  const writeAddress = (text, filters, state) => {
    const pairs = Object.entries({ q: text, ...filters }).filter(([, value]) => value);
    const fragment = pairs.length > 0 ? `#${new URLSearchParams(pairs)}` : "";
    try {
      history.replaceState(state, "", location.pathname + fragment);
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
    const outcome = await searchWidely(query, filters, limit).catch(() => undefined);
    const isBlank = query.text.length === 0;
    const hits = outcome?.hits ?? [];
    const isUnknown = !!outcome && !isBlank && !hits.some(isMatch);
    const steps = isUnknown ? await nextSteps(shards, query, hits, filters.library) : [];
    if (mine !== turn) return;

    const isFiltered = Object.values(filters).some(Boolean);
    const sentences = outcome && !isBlank ? [summary(hits, filters)] : [];
    if (outcome && isBlank && isFiltered)
      sentences.push(say("filtered_count", { count: outcome.total ?? 0 }));
    if (isClipped) sentences.push(say("paste_clipped"));
    status.textContent = sentences.join(" ");
    results.replaceChildren(...hitItems(hits, query, filters.library));
    fault.hidden = outcome !== undefined;
    more.hidden = !outcome?.hasMore;
    more.dataset.limit = String(limit + PAGE_SIZE);
    byId("search-hints").hidden = !isBlank || isFiltered;

    // Remembered words and near matches may well be the error, so the steps follow them. Far guesses follow the steps.
    const mayBeListed =
      hits.some((hit) => hit.near || query.isTyped) || !!(filters.severity || filters.language);
    unknown.hidden = !isUnknown;
    byId("unknown-title").textContent = mayBeListed ? say("not_listed") : say("not_in_reference");
    byId("next-steps").replaceChildren(...steps);
    (mayBeListed ? more : fault).after(unknown);
    writeAddress(text, filters, { limit });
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
  // A second paste takes the place of the first. Appended, it would be out of sight, and the old error still first.
  field.addEventListener("beforeinput", ({ inputType, data }) => {
    const isPaste =
      inputType === "insertFromPaste" || (inputType === "insertText" && (data?.length ?? 0) > PASTE_LENGTH);
    const isAtAnEnd = field.selectionStart === field.value.length || field.selectionEnd === 0;
    if (isPaste && isAtAnEnd && (isPasted || field.value.trim().includes("\n"))) field.select();
    if (isPaste) requestAnimationFrame(() => field.scrollTo(0, 0));
    isPasted = isPaste;
  });
  field.form?.addEventListener("submit", () => focusHit(0));
  field.addEventListener("keydown", (event) => {
    const isOnLastLine = !field.value.includes("\n", field.selectionEnd);
    if (
      event.key !== "ArrowDown" ||
      event.shiftKey ||
      event.isComposing ||
      event.keyCode === 229 ||
      !isOnLastLine
    )
      return;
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
  results.addEventListener("click", ({ target }) => {
    const place = links().findIndex((link) => target instanceof Node && link.contains(target));
    history.replaceState({ ...history.state, place, top: scrollY }, "");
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
  const { limit, place = -1, top } = history.state ?? {};
  showAddress();
  if (early && !opening.text) field.value = early;
  latest = update(limit);
  // After Back, the hits come too late for the browser to put the reader where they were.
  if (place < 0) field.focus();
  else focusHit(place).then(() => scrollTo({ top, behavior: "instant" }));
});

/**
 * @param {Hit[]} hits
 * @param {Filters} filters
 */
function summary(hits, filters) {
  const { library } = filters;
  const isFiltered = Object.values(filters).some(Boolean);
  const matches = hits.filter(isMatch).length;
  if (library && hits.some((hit) => hit.entry.repo !== library))
    return say("matches_elsewhere", { count: matches, library });
  const guesses = hits.length - matches;
  const [matched, guessed] = [{ count: matches }, { count: guesses }];
  if (hits.length === 0) return isFiltered ? say("nothing_matches_filtered") : say("nothing_matches");
  if (matches === 0 && hits[0].near) return say("near_matches");
  if (matches === 0)
    return isFiltered ? say("no_exact_match_filtered", guessed) : say("no_exact_match", guessed);
  const first = isFiltered ? say("match_count_filtered", matched) : say("match_count", matched);
  return guesses > 0 ? `${first} ${say("also_similar", guessed)}` : first;
}
