// On an error page, shows the reader's own values in place of the placeholders: #v=4711&v=orders.
// With &w=WORDING they belong to that former wording.

import { say } from "../strings.js";

(() => {
  const message = document.getElementById("message");
  if (!message) return;
  const wordings = [message, ...document.querySelectorAll("#former-messages samp")].map((element) => ({
    element,
    text: element.textContent,
    slots: [...element.querySelectorAll("var")].map((slot) => ({ slot, name: slot.textContent ?? "" })),
  }));
  const note = document.createElement("p");
  note.className = "values-note";

  /**
   * Whether `fragment` has values, which are then shown.
   * @param {string} fragment
   */
  const show = (fragment) => {
    const parameters = new URLSearchParams(fragment.slice(1));
    const [values, former] = [parameters.getAll("v"), parameters.get("w")];
    const wording = former === null ? wordings[0] : wordings.find(({ text }) => text === former);
    const filled = wording?.slots.filter((_, place) => values[place]) ?? [];
    if (!wording || filled.length === 0) return false;
    wording.slots.forEach(({ slot, name }, place) => {
      slot.textContent = values[place] || name;
      slot.title = name;
      slot.classList.toggle("value", Boolean(values[place]));
    });
    note.textContent = say("shown_with_values", { names: filled.map(({ name }) => name).join(", ") });
    (wording.element.closest(".copyable, pre") ?? wording.element).after(note);
    return true;
  };

  // A jump to a heading or to source lines replaces the fragment, so the tab keeps the values for a reload.
  const key = `errbook-values:${location.pathname}`;
  /** @param {boolean} isNewVisit */
  const update = (isNewVisit) => {
    const isShown = show(location.hash);
    try {
      if (isShown) sessionStorage.setItem(key, location.hash);
      else if (isNewVisit) sessionStorage.removeItem(key);
      else show(sessionStorage.getItem(key) ?? "");
    } catch {
      // The browser allows no storage, and a reload shows the placeholders.
    }
  };
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  addEventListener("hashchange", () => update(false));
  update(visit?.type === "navigate");
})();
