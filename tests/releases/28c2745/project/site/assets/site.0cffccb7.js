// From disk, a browser shows a folder's listing where a host would serve its index.html.
if (location.protocol === "file:") {
  for (const link of document.querySelectorAll("a[href], form[action]")) {
    const attribute = link.hasAttribute("href") ? "href" : "action";
    const url = new URL(link.getAttribute(attribute) ?? "", location.href);
    if (url.protocol === "file:" && url.pathname.endsWith("/")) {
      url.pathname += "index.html";
      link.setAttribute(attribute, url.href);
    }
  }
}

// Copy buttons: on every block of code, and for an error page's link and Markdown.
(() => {
  const status = document.createElement("div");
  status.className = "visually-hidden";
  status.setAttribute("role", "status");
  document.querySelector("main")?.append(status);

  /** @param {string} text */
  const copy = async (text) => {
    if (navigator.clipboard) return navigator.clipboard.writeText(text);
    // A page served over plain http has no clipboard object.
    /** @param {ClipboardEvent} event */
    const fill = (event) => {
      event.clipboardData?.setData("text/plain", text);
      event.preventDefault();
    };
    document.addEventListener("copy", fill, { once: true });
    if (!document.execCommand("copy")) throw new Error("copying was refused");
  };

  /**
   * @param {string} label
   * @param {() => string} text
   */
  const copyButton = (label, text) => {
    const button = document.createElement("button");
    button.type = "button";
    button.textContent = label;
    button.addEventListener("click", async () => {
      const outcome = await copy(text()).then(
        () => "Copied",
        () => "Could not copy",
      );
      button.textContent = status.textContent = outcome;
      setTimeout(() => {
        button.textContent = label;
        status.textContent = "";
      }, 1600);
    });
    return button;
  };

  const message = document.getElementById("message");
  // Read now, before the reader's own values take the place of the placeholders.
  const template = message?.textContent ?? "";

  /** A heading or source lines belong to the link; what the reader pasted does not. */
  const link = () => {
    const canonical = document.querySelector("link[rel=canonical]")?.getAttribute("href");
    const anchor = /^#[\w-]+$/.test(location.hash) ? location.hash : "";
    return (canonical ?? location.href.split(/[?#]/)[0]) + anchor;
  };

  /**
   * Backticks that no run of them in `text` can match.
   * @param {string} text
   * @param {number} least
   */
  const fenceFor = (text, least) =>
    "`".repeat((text.match(/`+/g) ?? []).reduce((length, run) => Math.max(length, run.length + 1), least));

  const markdown = () => {
    const heading = document.querySelector("h1")?.textContent ?? "";
    const title = heading.replace(/\s+/g, " ").replace(/[\\`*_[\]<>&~|$!]/g, "\\$&");
    const address = link().replace(/[()]/g, (bracket) => `%${bracket.charCodeAt(0).toString(16)}`);
    const fence = fenceFor(template, 3);
    return `[${title}](${address})\n\n${fence}\n${template}\n${fence}\n`;
  };

  for (const block of document.querySelectorAll("main pre")) {
    const frame = document.createElement("div");
    frame.className = "copyable";
    block.replaceWith(frame);
    // Line numbers are drawn by the style sheet, so they are not in the text.
    frame.append(
      block,
      copyButton("Copy", () => block.textContent ?? ""),
    );
  }

  if (document.getElementById("error-message")) {
    const actions = document.createElement("div");
    actions.className = "actions";
    actions.append(copyButton("Copy link", link), copyButton("Copy as Markdown", markdown));
    document.querySelector("h1")?.after(actions);
  }
})();

// Links to source lines: #L490 or #L490-L494. Click a line's number, and shift-click another.
(() => {
  const excerpt = document.querySelector("#source pre");
  if (!(excerpt instanceof HTMLElement)) return;
  const lines = [...excerpt.querySelectorAll("[data-n]")];
  /** @param {Element} line */
  const numberOf = (line) => Number(line.getAttribute("data-n"));
  /** @type {number | undefined} */
  let anchor;

  /** Marks the lines that the address names, and returns the first. */
  const mark = () => {
    const [, from, to = from] = /^#L(\d+)(?:-L?(\d+))?$/.exec(location.hash) ?? [];
    const [first, last] = [Math.min(Number(from), Number(to)), Math.max(Number(from), Number(to))];
    const marked = lines.filter((line) =>
      line.classList.toggle("picked", first <= numberOf(line) && numberOf(line) <= last),
    );
    return marked.at(0);
  };

  const follow = () => {
    const first = mark();
    anchor = first && numberOf(first);
    first?.scrollIntoView({ block: "center" });
  };

  /** @param {number[]} numbers */
  const pick = (...numbers) => {
    const [first, last] = [Math.min(...numbers), Math.max(...numbers)];
    history.replaceState(null, "", first === last ? `#L${first}` : `#L${first}-L${last}`);
    mark();
  };

  /** @param {MouseEvent} event */
  const numberUnder = (event) => {
    const line = event.target instanceof Element && event.target.closest("[data-n]");
    if (!line) return undefined;
    const gutter = Number.parseFloat(getComputedStyle(line, "::before").width);
    return event.clientX < excerpt.getBoundingClientRect().left + gutter ? numberOf(line) : undefined;
  };

  excerpt.addEventListener("mousedown", (event) => {
    if (event.shiftKey && numberUnder(event) !== undefined) event.preventDefault();
  });

  excerpt.addEventListener("click", (event) => {
    const selection = getSelection();
    const selected =
      selection?.isCollapsed === false ? lines.filter((line) => selection.containsNode(line, true)) : [];
    const clicked = selected.length > 1 ? undefined : numberUnder(event);
    if (selected.length > 1) pick(...selected.map(numberOf));
    if (clicked === undefined) return;
    anchor = event.shiftKey ? (anchor ?? clicked) : clicked;
    pick(anchor, clicked);
  });

  addEventListener("hashchange", follow);
  follow();
})();

// Marks, in the outline, the section that is being read.
(() => {
  const links = [...document.querySelectorAll(".outline a")];
  if (links.length === 0) return;

  const update = () => {
    const isAtEnd = scrollY > 0 && scrollY + innerHeight >= document.documentElement.scrollHeight - 2;
    /** @param {Element} link */
    const isReached = (link) => {
      const section = document.getElementById(link.getAttribute("href")?.slice(1) ?? "");
      return isAtEnd || (section?.getBoundingClientRect().top ?? 0) < innerHeight / 4;
    };
    const current = links.findLast(isReached) ?? links[0];
    for (const link of links) link.ariaCurrent = link === current ? "location" : null;
  };

  addEventListener("scroll", update, { passive: true });
  update();
})();

// Cuts a long paste to its head and tail. Cutting again changes nothing.

/** @param {string} text */
function clipPaste(text) {
  const END = 128 * 1024;
  const bytes = new TextEncoder().encode(text);
  if (bytes.length <= 2 * END) return { text, isClipped: false };
  let [head, tail] = [END, bytes.length - END];
  while (bytes[head] >> 6 === 2) head++;
  while (bytes[tail] >> 6 === 2) tail--;
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  const ends = [bytes.subarray(0, head), bytes.subarray(tail)].map((end) => decoder.decode(end));
  return { text: ends.join("\n…\n"), isClipped: true };
}

// The search field of every page. What the reader pastes travels in the fragment, which no host sees.
(() => {
  const field = document.querySelector("textarea#q");
  if (!(field instanceof HTMLTextAreaElement) || !field.form) return;
  const form = field.form;

  document.addEventListener("keydown", (event) => {
    const isWriting = event.target instanceof Element && event.target.closest("input, textarea, select");
    if (event.key !== "/" || isWriting || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    field.focus();
    field.select();
  });

  field.enterKeyHint = "search";
  field.spellcheck = false;
  field.autocapitalize = "off";
  field.addEventListener("input", () => {
    field.rows = field.value.split("\n", 8).length;
  });
  field.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    form.requestSubmit();
  });

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (document.getElementById("results")) return;
    const parameters = new URLSearchParams({ q: clipPaste(field.value).text });
    const library = new FormData(form).get("library");
    if (library) parameters.set("library", String(library));
    location.href = `${form.action}#${parameters}`;
  });
})();

// On an error page, shows the reader's own values in place of the placeholders: #v=4711&v=orders.
(() => {
  const message = document.getElementById("message");
  if (!message) return;
  const slots = [...message.querySelectorAll("var")].map((slot) => ({ slot, name: slot.textContent ?? "" }));
  const note = document.createElement("p");
  note.className = "values-note";

  const show = () => {
    const values = new URLSearchParams(location.hash.slice(1)).getAll("v");
    const filled = slots.filter((_, place) => values[place]);
    // A jump to a heading or to source lines leaves the values where they are.
    if (filled.length === 0) return;
    slots.forEach(({ slot, name }, place) => {
      slot.textContent = values[place] || name;
      slot.title = name;
      slot.classList.toggle("value", Boolean(values[place]));
    });
    note.textContent = `Shown with your values in place of ${filled.map(({ name }) => name).join(", ")}.`;
    (message.closest(".copyable") ?? message).after(note);
  };

  addEventListener("hashchange", show);
  show();
})();
