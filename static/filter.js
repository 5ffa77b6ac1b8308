// A field above a list of errors, which filters the list as the reader types.
//
// The list's other pages are fetched when the field first gets the focus. Where that fails, as it does on a
// site that is opened from disk, the status says how much of the list was searched.
//
// The list of changes also gets a choice of releases, which leaves what has changed since.

import { releasePicker } from "./releases.js";
import { say } from "./strings.js";

/** More rows would only slow the typing. */
const MAX_SHOWN = 200;
const ROWS = ".errors > li, .codes > tbody > tr";

/**
 * @typedef {object} Item
 * @property {Element} row
 * @property {Element | null} heading that of its group
 * @property {string} text the row and the heading, folded
 * @property {string[]} files all that throw the error, where it has several places
 * @property {string} [file] the one of those by which it was found
 */

/** @param {string} text */
const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

/**
 * The rows in `rows`, which is part of the page at `address`.
 * @param {Element} rows
 * @param {string} address
 * @returns {Item[]}
 */
const itemsOf = (rows, address) => {
  const copy = /** @type {Element} */ (rows.cloneNode(true));
  for (const link of copy.querySelectorAll("a"))
    link.href = new URL(link.getAttribute("href") ?? "", address).href;
  return [...copy.querySelectorAll(ROWS)].map((row) => {
    const before = row.parentElement?.previousElementSibling;
    const heading = before?.matches(".group") ? before : null;
    heading?.removeAttribute("id");
    // Cells have no space between them.
    const texts = [...row.children, heading].map((part) => part?.textContent ?? "");
    const files = row.getAttribute("data-files")?.split("\n") ?? [];
    return { row, heading, text: fold(texts.join(" ")), files };
  });
};

/**
 * `item` if it has all `words`. Where some are only in one of its files, its row names that file.
 * @param {Item} item
 * @param {string[]} words
 * @returns {Item[]}
 */
const matching = (item, words) => {
  const missing = words.filter((word) => !item.text.includes(word));
  if (missing.length === 0) return [item];
  const file = item.files.find((path) => missing.every((word) => fold(path).includes(word)));
  return file ? [{ ...item, file }] : [];
};

/**
 * The rows of `items` in lists or a table like those that they came from, under their headings.
 * @param {Item[]} items
 */
const grouped = (items) => {
  /** @type {Node[]} */
  const parts = [];
  /** @type {Element | undefined} */
  let holder;
  items.forEach(({ row, heading, file }, place) => {
    if (!holder || heading?.textContent !== items[place - 1].heading?.textContent) {
      const list = /** @type {Element} */ (row.closest("ul, table")?.cloneNode(true));
      holder = list.querySelector("tbody") ?? list;
      holder.replaceChildren();
      parts.push(...(heading ? [heading.cloneNode(true)] : []), list);
    }
    const copy = holder.appendChild(/** @type {Element} */ (row.cloneNode(true)));
    if (!file) return;
    const note = Object.assign(document.createElement("small"), { className: "file", textContent: file });
    (copy.querySelector("td") ?? copy).append(note);
  });
  return parts;
};

(() => {
  const listing = document.querySelector(".listing[data-pages]");
  const rows = listing?.querySelector(".rows");
  if (!(listing instanceof HTMLElement) || !rows) return;
  const length = Number(listing.dataset.length);
  const addresses = (listing.dataset.pages ?? "").split(" ").map((href) => new URL(href, location.href).href);

  const field = document.createElement("input");
  field.type = "search";
  field.id = "filter";
  field.autocomplete = "off";
  field.placeholder = say("filter_list");
  field.setAttribute("aria-label", field.placeholder);
  const status = document.createElement("small");
  status.setAttribute("aria-live", "polite");
  const results = document.createElement("div");
  const tools = listing.querySelector(".list-tools");
  const picker = releasePicker();
  tools?.prepend(...(picker ? [picker.label] : []), field);
  tools?.append(status);

  const own = [...rows.childNodes];
  const ownItems = itemsOf(rows, location.href);
  /**
   * The items of each page that has arrived, in the order of the list.
   * @type {Item[][]}
   */
  const pages = [];
  /** @type {Promise<unknown> | undefined} */
  let loading;
  let isLoading = false;

  const show = () => {
    const words = fold(field.value).split(/\s+/).filter(Boolean);
    const isSince = picker?.test();
    if (!listing.classList.toggle("filtered", words.length > 0 || isSince !== undefined)) {
      status.textContent = "";
      rows.replaceChildren(...own);
      return;
    }
    const arrived = pages.flat();
    const searched = arrived.length > 0 ? arrived : ownItems;
    const candidates = isSince ? searched.filter(({ heading }) => isSince(heading)) : searched;
    const found = candidates.flatMap((item) => matching(item, words));
    const shown = words.length > 0 ? found.slice(0, MAX_SHOWN) : found;
    results.replaceChildren(...grouped(shown));
    rows.replaceChildren(results);
    const counts = { count: found.length, length, searched: searched.length, shown: MAX_SHOWN };
    const release = picker?.select.value ?? "";
    const sentences = [
      words.length > 0 ? say("filter_matches", counts) : say("changes_since", { ...counts, release }),
    ];
    if (searched.length < length)
      sentences.push(isLoading ? say("filter_loading") : say("filter_partial", counts));
    if (found.length > shown.length) sentences.push(say("filter_clipped", counts));
    status.textContent = sentences.join(" ");
  };

  /**
   * @param {string} address
   * @param {number} place
   */
  const fetchPage = async (address, place) => {
    const response = await fetch(address);
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const found = page.querySelector(".listing .rows");
    if (response.ok && found) pages[place] = itemsOf(found, address);
  };

  const load = () => {
    if (loading || addresses.length === 1 || location.protocol === "file:") return;
    isLoading = true;
    loading = Promise.allSettled(addresses.map(fetchPage)).then(() => {
      isLoading = false;
      if (listing.matches(".filtered")) show();
    });
  };

  /** Back from an error's page then finds the list as it was left. */
  const remember = () => {
    const isFiltered = listing.matches(".filtered");
    const filter = isFiltered
      ? { text: field.value, release: picker?.select.value, top: scrollY }
      : undefined;
    history.replaceState({ ...history.state, filter }, "");
    // The browser would scroll before the other pages' rows are there.
    history.scrollRestoration = isFiltered ? "manual" : "auto";
  };

  for (const control of picker ? [field, picker.select] : [field]) {
    control.addEventListener("focus", load);
    control.addEventListener("input", () => {
      load();
      show();
    });
    control.addEventListener("change", remember);
  }
  listing.addEventListener("click", remember);
  addEventListener("pagehide", remember);
  // A link to a release leads into the whole list.
  document.querySelector(".sidebar")?.addEventListener("click", ({ target }) => {
    if (!picker || !(target instanceof Element) || !target.closest("[data-release]")) return;
    field.value = picker.select.value = "";
    show();
    remember();
  });

  const left = history.state?.filter;
  if (left) {
    field.value = left.text ?? "";
    if (picker) picker.select.value = left.release ?? "";
    load();
    show();
    Promise.resolve(loading).then(() => scrollTo({ top: left.top, behavior: "instant" }));
  }
})();
