// The reader's choice of a release, above the list of changes. The releases come from the links beside the list.

import { say } from "./strings.js";

const UNRELEASED = "unreleased";

/** `undefined` on any other list. */
export function releasePicker() {
  const lists = [...document.querySelectorAll(".sidebar .releases")];
  /** The releases of each series, the newest first. */
  const series = lists.map((list) =>
    [...list.querySelectorAll("a")]
      .map((link) => link.dataset.release ?? "")
      .filter((name) => name !== UNRELEASED),
  );
  if (series.flat().length === 0) return undefined;

  const select = document.createElement("select");
  select.append(new Option(say("any_release"), ""));
  series.forEach((releases, place) => {
    const group = document.createElement("optgroup");
    group.label = lists[place].previousElementSibling?.textContent ?? "";
    group.append(...releases.map((release) => new Option(release, release)));
    select.append(group);
  });
  const label = document.createElement("label");
  label.className = "release-picker";
  label.append(say("your_release"), select);

  /** Tells by a group's heading whether its changes came after the chosen release. `undefined` while none is. */
  const test = () => {
    const chosen = select.value;
    const own = series.find((releases) => releases.includes(chosen));
    if (!own) return undefined;
    const later = new Set([UNRELEASED, ...own.slice(0, own.indexOf(chosen))]);
    return (/** @type {Element | null} */ heading) => {
      const release = heading?.getAttribute("data-release") ?? "";
      return later.has(release) || (release === chosen && !!heading?.hasAttribute("data-after"));
    };
  };
  return { label, select, test };
}
