// A field above a list of errors, which filters the list as the reader types.
//
// The list's other pages are fetched when the field first gets the focus. Where that fails, as it does on a
// site that is opened from disk, the status says how much of the list was searched.

import { say } from "./strings.js";

/** More rows would only slow the typing. */
const MAX_SHOWN = 200;
const ROWS = ".errors > li, .codes > tbody > tr";

/**
 * @typedef {object} Item
 * @property {Element} row
 * @property {Element | null} heading that of its group
 * @property {string} text the row and the heading, folded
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
    return { row, heading, text: fold(texts.join(" ")) };
  });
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
  items.forEach(({ row, heading }, place) => {
    if (!holder || heading?.textContent !== items[place - 1].heading?.textContent) {
      const list = /** @type {Element} */ (row.closest("ul, table")?.cloneNode(true));
      holder = list.querySelector("tbody") ?? list;
      holder.replaceChildren();
      parts.push(...(heading ? [heading.cloneNode(true)] : []), list);
    }
    holder.append(row.cloneNode(true));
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
  tools?.prepend(field);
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
    listing.classList.toggle("filtered", words.length > 0);
    if (words.length === 0) {
      status.textContent = "";
      rows.replaceChildren(...own);
      return;
    }
    const arrived = pages.flat();
    const searched = arrived.length > 0 ? arrived : ownItems;
    const found = searched.filter(({ text }) => words.every((word) => text.includes(word)));
    results.replaceChildren(...grouped(found.slice(0, MAX_SHOWN)));
    rows.replaceChildren(results);
    const counts = { count: found.length, length, searched: searched.length, shown: MAX_SHOWN };
    const sentences = [say("filter_matches", counts)];
    if (searched.length < length)
      sentences.push(isLoading ? say("filter_loading") : say("filter_partial", counts));
    if (found.length > MAX_SHOWN) sentences.push(say("filter_clipped", counts));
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
      if (field.value) show();
    });
  };

  field.addEventListener("focus", load);
  field.addEventListener("input", () => {
    load();
    show();
  });
  // Back from an error's page then finds the list as it was left.
  field.addEventListener("change", () => history.replaceState({ ...history.state, filter: field.value }, ""));
  if (history.state?.filter) {
    field.value = history.state.filter;
    load();
    show();
  }
})();
