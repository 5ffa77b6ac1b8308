// Mirrors src/search/log.rs: searches each event of a log, and ranks their hits together.

import { byGreatest } from "./chain.js";
import { LEADING_EVENTS, MAX_GUESSES } from "./constants.js";
import { eventsOf } from "./events.js";
import { Level, withoutTimes } from "./log-line.js";
import { separate } from "./plain-output.js";
import { Query } from "./query.js";
import { isMatch, listFiltered, searchEvent } from "./rank.js";

/** @import { Event } from "./events.js" */
/** @import { Filters } from "./rank.js" */
/** @import { Hit } from "./recognise.js" */
/** @import { Shards } from "./shards.js" */

/**
 * @typedef {Hit & {query?: Query, count?: number, values: string[]}} LogHit
 * @typedef {{hits: LogHit[], hasMore: boolean, total?: number}} Outcome
 * @typedef {{hit: LogHit, event: Event, rank: number[]}} Found
 */

/** How long the page may be kept from answering the reader. */
const SLICE_MS = 30;
/** How many events ask for their shards together. */
const EVENTS_AT_ONCE = 50;

/**
 * A function to await in a long loop, which lets the page draw now and then.
 * @param {AbortSignal} [signal]
 */
const pacer = (signal) => {
  let since = performance.now();
  return async () => {
    if (performance.now() - since < SLICE_MS) return;
    await new Promise((resolve) => setTimeout(resolve));
    if (signal?.aborted) throw new Error("the search was given up");
    since = performance.now();
  };
};

/**
 * The events of `text`, a repeated one once, and what ended the run first.
 * @param {Shards} shards
 * @param {string} text
 * @param {AbortSignal} [signal]
 */
export async function readLog(shards, text, signal) {
  /** @type {Map<unknown, Event>} */
  const events = new Map();
  const pause = pacer(signal);
  let place = 0;
  for (const lines of eventsOf(text)) {
    for (const event of await separate(shards, lines)) {
      event.settle(++place);
      const key = event.level === Level.quiet ? event : withoutTimes(event.text);
      const same = events.get(key);
      if (same) Object.assign(same, { last: event.last, count: same.count + 1 });
      else events.set(key, event);
    }
    await pause();
  }
  return [...events.values()].sort((a, b) => b.level - a.level || b.last - a.last);
}

/**
 * The `limit` best hits, and whether a higher limit would give more. With filters and no text, they are the
 * errors that pass, of which there are `total`.
 * @param {Shards} shards
 * @param {Event[]} events as {@link readLog} gives them
 * @param {Filters} filters
 * @param {number} limit
 * @param {AbortSignal} [signal]
 * @returns {Promise<Outcome>}
 */
export async function search(shards, events, filters, limit, signal) {
  if (events.length === 0) return listFiltered(shards, filters, limit);
  const isAlone = events.length === 1 && events[0].count === 1;
  /** @type {Map<string, Found>} */
  const found = new Map();
  /** @type {Map<string, number>} */
  const counts = new Map();
  /** @type {(event: Event, withWords: boolean) => Promise<boolean>} */
  const look = async (event, withWords) => {
    const query = new Query(event, isAlone);
    const { hits, hasMore } = await searchEvent(shards, query, filters, limit, withWords);
    hits.forEach((hit, place) => {
      const { id } = hit.entry;
      if (!withWords && !isMatch(hit)) return;
      if (!withWords) counts.set(id, (counts.get(id) ?? 0) + event.count);
      const rank = [hit.standing ?? 0, event.level, event.last, -place];
      if (byGreatest(rank, found.get(id)?.rank ?? [-1, ...rank]) < 0)
        found.set(id, { hit: { ...hit, query }, event, rank });
    });
    return hasMore;
  };
  const ranked = () => [...found.values()].sort((a, b) => byGreatest(a.rank, b.rank));

  const pause = pacer(signal);
  for (const isQuiet of isAlone ? [] : [false, true]) {
    const some = events.filter(({ level }) => found.size === 0 && (level === Level.quiet) === isQuiet);
    const looks = [];
    for (const event of some) {
      looks.push(look(event, false));
      // A fault is thrown below, and must not count as unhandled until then.
      looks[looks.length - 1].catch(() => {});
      if (looks.length === EVENTS_AT_ONCE) await Promise.all(looks.splice(0));
      await pause();
    }
    await Promise.all(looks);
  }

  const best = ranked()[0]?.event;
  for (const [id, { event }] of found) if (event === best) found.delete(id);
  const leading = best ? [best] : events.slice(0, LEADING_EVENTS);
  const more = await Promise.all(leading.map((event) => look(event, true)));
  let guesses = 0;
  const hits = ranked()
    .map(({ hit, event }) => ({ ...hit, count: counts.get(hit.entry.id) ?? event.count }))
    .filter((hit) => isAlone || isMatch(hit) || ++guesses <= MAX_GUESSES);
  return { hits: hits.slice(0, limit), hasMore: hits.length > limit || more.includes(true) };
}
