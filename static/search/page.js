// The search page. The filters and a few typed words are in its address, and a paste is in the tab's history entry.

import { severityName } from "../severity.js";
import { say } from "../strings.js";
import { addressOf, loadHits, readAddress } from "./address.js";
import { PAGE_SIZE } from "./constants.js";
import { hitItems } from "./hits.js";
import { siteShards } from "./load.js";
import { readLog, search } from "./log.js";
import { Level } from "./log-line.js";
import { HANDED_OVER, isLong, setText, textOf } from "./long-paste.js";
import { nextSteps } from "./next-steps.js";
import { Query } from "./query.js";
import { FACETS, isMatch } from "./rank.js";

/** @import { Event as LogEvent } from "./events.js" */
/** @import { Outcome } from "./log.js" */
/** @import { Filters } from "./rank.js" */
/** @import { Hit } from "./recognise.js" */

/** Phones paste by typing the text all at once. No one types so much in one stroke. */
const PASTE_LENGTH = 20;
/** Past this, a phone may run out of memory. */
const MAX_MEGABYTES = 20;

const shards = siteShards();
const names = /** @type {(keyof typeof FACETS)[]} */ (Object.keys(FACETS));

/**
 * The hits within the filters. If none of them is a match, the matches of other libraries come first, and if there
 * is none at all, so do their guesses.
 * @type {(events: LogEvent[], filters: Filters, limit: number, signal?: AbortSignal) => Promise<Outcome>}
 */
const searchWidely = async (events, filters, limit, signal) => {
  const outcome = await search(shards, events, filters, limit, signal);
  if (!filters.library || events.length === 0 || outcome.hits.some(isMatch)) return outcome;
  const { hits } = await search(shards, events, { ...filters, library: "" }, PAGE_SIZE, signal);
  const others = hits.filter(
    (hit) => (isMatch(hit) || outcome.hits.length === 0) && hit.entry.repo !== filters.library,
  );
  return { ...outcome, hits: [...others, ...outcome.hits] };
};

/** The address, with the paste that another page handed over, or that this one had before the reader left it. */
const readState = () => {
  const address = readAddress(shards);
  const handed = window.name.startsWith(HANDED_OVER) ? window.name.slice(HANDED_OVER.length) : "";
  if (window.name.startsWith(HANDED_OVER)) window.name = "";
  return { ...address, text: handed || address.text || (history.state?.text ?? "") };
};

// This runs before the style sheets have come, so the shards load beside them. A fault shows in `update`.
const opening = readState();
if (!isLong(opening.text))
  readLog(shards, opening.text)
    .then((events) => searchWidely(events, opening.filters, PAGE_SIZE))
    .catch(() => {});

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
  let running = new AbortController();
  /** Whether the field holds a paste that the reader has not edited. */
  let isPasted = false;
  /**
   * The hits of a link that has no text. They are shown until the reader searches.
   * @type {string[][]}
   */
  let linkedHits = [];

  /** @param {ReturnType<typeof readState>} state */
  const showState = ({ text, filters, hits }) => {
    for (const { name, select } of selects) {
      const values = new Set([...shards.manifest[FACETS[name].values], filters[name] ?? ""]);
      values.delete("");
      const options = [...values].map(
        (value) => new Option(name === "severity" ? severityName(value) : value, value),
      );
      select.replaceChildren(select.options[0], ...options);
      select.value = filters[name] ?? "";
      select.hidden = values.size < 2 && !select.value;
    }
    setText(field, text);
    field.dispatchEvent(new Event("input"));
    linkedHits = text ? [] : hits;
    isPasted = text.length > PASTE_LENGTH || !!history.state?.isPasted;
    // The field scrolls to its caret, at the end, but the start of a log says more.
    requestAnimationFrame(() => field.scrollTo(0, 0));
  };

  /**
   * Whether the browser took it. Safari allows only so many changes a minute, and each limits the size of a state.
   * @type {(state: object, address?: string) => boolean}
   */
  const remember = (state, address) => {
    try {
      history.replaceState(state, "", address);
      return true;
    } catch {
      return false;
    }
  };

  const update = async (limit = PAGE_SIZE) => {
    running.abort();
    running = new AbortController();
    const { signal } = running;
    results.setAttribute("aria-busy", "true");
    const text = textOf(field);
    const isTooLong = text.length > MAX_MEGABYTES * 1e6;
    const filters = Object.fromEntries(selects.map(({ name, select }) => [name, select.value]));
    /** @type {LogEvent[]} */
    let events = [];
    const find = async () => {
      if (linkedHits.length > 0)
        return /** @type {Outcome} */ ({ hits: await loadHits(shards, linkedHits), hasMore: false });
      events = isTooLong ? [] : await readLog(shards, text, signal);
      return searchWidely(events, isTooLong ? {} : filters, limit, signal);
    };
    const outcome = await find().catch(() => undefined);
    const hits = outcome?.hits ?? [];
    const isBlank = (outcome ? events.length === 0 : !text) && linkedHits.length === 0;
    const isUnknown = !!outcome && events.length > 0 && !hits.some(isMatch);
    const steps = isUnknown ? await nextSteps(shards, events, hits, filters.library) : [];
    if (signal.aborted) return;

    const isFiltered = Object.values(filters).some(Boolean);
    const sentences = outcome && !isBlank ? [summary(hits, filters)] : [];
    if (isTooLong) sentences.push(say("paste_too_long", { size: MAX_MEGABYTES }));
    else if (outcome && isLong(text)) sentences.push(say("paste_excerpted"));
    else if (outcome && isBlank && isFiltered)
      sentences.push(say("filtered_count", { count: outcome.total ?? 0 }));
    status.textContent = sentences.join(" ");
    results.replaceChildren(...hitItems(hits, filters.library));
    fault.hidden = outcome !== undefined;
    more.hidden = !outcome?.hasMore;
    more.dataset.limit = String(limit + PAGE_SIZE);
    byId("search-hints").hidden = !isBlank || isFiltered || isTooLong;

    // Remembered words, short messages and near matches may well be the error, so only far guesses follow the steps.
    const isTyped = events.length === 1 && events[0].count === 1 && new Query(events[0], true).isTyped;
    // Only an error as a program printed it shows that the site lacks it. A person may have put it otherwise.
    const isPrinted = !isTyped && events[0]?.level >= Level.error;
    const mayBeListed = hits.some((hit) => hit.near || hit.found || !isPrinted);
    const isMissing = isPrinted && !filters.severity && !filters.language;
    const title = isMissing ? say("not_in_reference") : say("maybe_not_in_reference");
    unknown.hidden = !isUnknown;
    byId("unknown-title").textContent = mayBeListed ? say("not_listed") : title;
    byId("next-steps").replaceChildren(...steps);
    (mayBeListed ? more : fault).after(unknown);
    const address = addressOf(isTyped ? text : "", isBlank ? [] : hits, filters);
    // Without the text, Back still shows the hits that the address names.
    if (isTooLong || !remember({ limit, isPasted, text }, address)) remember({ limit, isPasted }, address);
    results.setAttribute("aria-busy", "false");
  };

  /** @param {number} place */
  const focusHit = async (place) => {
    await latest;
    links()[place]?.focus();
  };

  for (const control of [field, ...selects.map(({ select }) => select)]) {
    control.addEventListener("input", () => {
      linkedHits = [];
      latest = update();
    });
  }
  // A second paste takes the place of the first. Appended, it would be out of sight, and the old error still first.
  field.addEventListener("beforeinput", ({ inputType, data }) => {
    const isPaste =
      inputType === "insertFromPaste" || (inputType === "insertText" && (data?.length ?? 0) > PASTE_LENGTH);
    const isAtCaret = field.selectionStart === field.selectionEnd;
    if (isPaste && isAtCaret && (isPasted || field.value.trim().includes("\n"))) field.select();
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
    remember({ ...history.state, place, top: scrollY });
  });
  more.addEventListener("click", () => {
    const shown = links().length;
    latest = update(Number(more.dataset.limit));
    focusHit(shown);
  });
  byId("reload").addEventListener("click", () => location.reload());
  addEventListener("hashchange", () => {
    showState(readState());
    latest = update();
  });

  // The reader may have begun to type, or the browser may have put back what they had typed.
  const early = field.value;
  const { limit, place = -1, top } = history.state ?? {};
  showState({ ...opening, text: opening.text || (opening.hits.length > 0 ? "" : early) });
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
  if (library && hits.some((hit) => isMatch(hit) && hit.entry.repo !== library))
    return say("matches_elsewhere", { count: matches, library });
  const guesses = hits.length - matches;
  const [matched, guessed] = [{ count: matches }, { count: guesses }];
  if (hits.length === 0) return isFiltered ? say("nothing_matches_filtered") : say("nothing_matches");
  if (matches === 0 && hits[0].near) return say("near_matches");
  if (matches === 0)
    return isFiltered && (!library || hits[0].entry.repo === library)
      ? say("no_exact_match_filtered", guessed)
      : say("no_exact_match", guessed);
  const first = isFiltered ? say("match_count_filtered", matched) : say("match_count", matched);
  return guesses > 0 ? `${first} ${say("also_similar", guessed)}` : first;
}
