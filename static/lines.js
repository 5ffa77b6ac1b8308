// Picks source lines, for a link such as #L490 or #L490-L494.
//
// - Mouse: click a line's number and shift-click another, or select the lines' text.
// - Touch: tap a number, and another for the lines between them.
// - Keyboard: with the excerpt in focus, the arrows move the pick, Shift extends it, and Escape clears it.

import { copyButton, pageLink } from "./clipboard.js";
import { say } from "./strings.js";

(() => {
  const excerpt = document.querySelector("#source pre");
  if (!(excerpt instanceof HTMLElement)) return;
  const lines = /** @type {HTMLElement[]} */ ([...excerpt.querySelectorAll("[data-n]")]);
  /** @param {Element} line */
  const numberOf = (line) => Number(line.getAttribute("data-n"));
  /** @param {number} number */
  const lineAt = (number) => lines[number - numberOf(lines[0])];

  /**
   * The line at which the pick started, and that to which it was extended.
   * @type {{ anchor: number, focus: number } | undefined}
   */
  let pick;

  const frame = excerpt.closest(".copyable") ?? excerpt;
  const linkButton = copyButton(say("copy_link"), pageLink);
  linkButton.className = "line-link";
  const help = document.createElement("small");
  help.id = "line-help";
  help.textContent = matchMedia("(hover: none)").matches ? say("pick_lines_by_touch") : say("pick_lines");
  const announcement = document.createElement("div");
  announcement.className = "visually-hidden";
  announcement.setAttribute("aria-live", "polite");
  frame.after(help, announcement);
  excerpt.setAttribute("aria-describedby", help.id);
  // A browser keeps `:target` on the line of the opening link, whatever the address becomes later.
  excerpt.classList.add("pickable");
  // A line that wraps goes on under its own indentation.
  for (const line of lines) {
    const indentation = /^[ \t]*/.exec(line.textContent ?? "")?.[0] ?? "";
    line.style.setProperty("--indentation", `${indentation.replaceAll("\t", "    ").length}ch`);
  }

  const bounds = () => (pick ? [pick.anchor, pick.focus].sort((a, b) => a - b) : []);

  /** Marks the picked lines, puts the button under them, and returns the first. */
  const mark = () => {
    const [first, last] = bounds();
    const marked = lines.filter((line) =>
      line.classList.toggle("picked", first <= numberOf(line) && numberOf(line) <= last),
    );
    const end = marked.at(-1);
    if (end) {
      linkButton.style.top = `${end.getBoundingClientRect().bottom - frame.getBoundingClientRect().top}px`;
      if (!linkButton.isConnected) excerpt.after(linkButton);
    } else {
      linkButton.remove();
    }
    return marked.at(0);
  };

  /** @param {typeof pick} next */
  const select = (next) => {
    pick = next;
    const [first, last] = bounds();
    const hash = first === last ? `#L${first}` : `#L${first}-L${last}`;
    history.replaceState(history.state, "", location.pathname + (pick ? hash : ""));
    announcement.textContent = pick ? say("picked_lines", { count: last - first + 1, first, last }) : "";
    return mark();
  };

  /** Picks the lines that the address names. `pageLink` says why a range has two forms. */
  const follow = () => {
    const [, from, to] = /^#L(\d+)(?:-L?(\d+))?$/.exec(location.hash) ?? [];
    const end = Number(to ?? new URLSearchParams(location.search).get("to")) || Number(from);
    const named = from ? { anchor: Number(from), focus: end } : undefined;
    pick = named;
    (named ? select(named) : mark())?.scrollIntoView({ block: "center" });
  };

  /** @param {MouseEvent} event */
  const numberUnder = (event) => {
    const line = event.target instanceof Element && event.target.closest("[data-n]");
    if (!line) return undefined;
    const gutter = Number.parseFloat(getComputedStyle(line, "::before").width);
    return event.clientX < excerpt.getBoundingClientRect().left + gutter ? numberOf(line) : undefined;
  };

  let isTouch = false;
  excerpt.addEventListener("pointerdown", (event) => {
    isTouch = event.pointerType !== "mouse";
  });

  excerpt.addEventListener("mousedown", (event) => {
    if (event.shiftKey && numberUnder(event) !== undefined) event.preventDefault();
  });

  excerpt.addEventListener("click", (event) => {
    const selection = getSelection();
    const selected =
      selection?.isCollapsed === false ? lines.filter((line) => selection.containsNode(line, true)) : [];
    const clicked = numberUnder(event);
    if (selected.length > 1) {
      select({ anchor: numberOf(selected[0]), focus: numberOf(selected[selected.length - 1]) });
    } else if (clicked !== undefined) {
      const isSecondTap = isTouch && pick !== undefined && pick.anchor === pick.focus;
      const anchor = pick && (event.shiftKey || isSecondTap) ? pick.anchor : clicked;
      select(isSecondTap && anchor === clicked ? undefined : { anchor, focus: clicked });
    }
  });

  excerpt.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && pick) select(undefined);
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!step || event.altKey || event.ctrlKey || event.metaKey) return;
    const focus = pick ? pick.focus + step : numberOf(excerpt.querySelector(".hl") ?? lines[0]);
    // Past the first or last line, the arrow scrolls the page as usual.
    if (!lineAt(focus)) return;
    event.preventDefault();
    select({ anchor: pick && event.shiftKey ? pick.anchor : focus, focus });
    lineAt(focus).scrollIntoView({ block: "nearest" });
  });

  addEventListener("resize", mark);
  addEventListener("hashchange", follow);
  follow();
})();
