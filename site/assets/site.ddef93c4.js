(() => {
const PHRASES = {"any_release":{"other":"Choose…"},"changes_since":{"one":"{count} change since {release}.","other":"{count} changes since {release}."},"copied":{"other":"Copied"},"copy":{"other":"Copy"},"copy_failed":{"other":"Could not copy"},"copy_fix":{"other":"Copy the fix"},"copy_link":{"other":"Copy link"},"copy_markdown":{"other":"Copy as Markdown"},"filter_clipped":{"other":"Showing the first {shown}."},"filter_list":{"other":"Filter this list"},"filter_loading":{"other":"Loading the other pages…"},"filter_matches":{"one":"{count} of {length} matches.","other":"{count} of {length} match."},"filter_partial":{"other":"Only {searched} were read; search finds the others."},"pick_lines":{"other":"To link to lines, click their numbers or use ↑ and ↓. Shift picks a range."},"pick_lines_by_touch":{"other":"To link to lines, tap the first one’s number and then the last one’s."},"picked_lines":{"one":"Line {first}","other":"Lines {first} to {last}"},"shown_with_values":{"other":"Shown with your values in place of {names}."},"your_release":{"other":"Your release, or the last one before it:"}};
const modules = {};
modules["local-links.js"] = (() => {
{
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
return {  };
}
})();
modules["strings.js"] = (() => {
{
function say(name, values = {}) {
const forms = PHRASES[name];
const language = forms.translated ? document.documentElement.lang : "en";
const count = Number(values.count);
const hasChoice = Object.keys(forms).length > 1;
const form = (hasChoice ? forms[pluralForm(count, language)] : undefined) ?? forms.other;
return form.replace(/\{(\w+)\}/g, (written, key) => String(values[key] ?? written));
}
function pluralForm(count, language) {
if (language === "en") return count === 1 ? "one" : "other";
return new Intl.PluralRules(language).select(count);
}
return { say };
}
})();
modules["clipboard.js"] = (() => {
const { say } = modules["strings.js"];
{
const status = document.createElement("div");
status.className = "visually-hidden";
status.setAttribute("role", "status");
document.querySelector("main")?.append(status);
const copy = async (text) => {
if (navigator.clipboard) return navigator.clipboard.writeText(text);
const fill = (event) => {
event.clipboardData?.setData("text/plain", text);
event.preventDefault();
};
document.addEventListener("copy", fill, { once: true });
if (!document.execCommand("copy")) throw new Error("copying was refused");
};
const copyButton = (label, text) => {
const button = document.createElement("button");
button.type = "button";
button.textContent = label;
button.addEventListener("click", async () => {
const outcome = await copy(text()).then(
() => say("copied"),
() => say("copy_failed"),
);
button.textContent = status.textContent = outcome;
setTimeout(() => {
button.textContent = label;
status.textContent = "";
}, 1600);
});
return button;
};
const pageLink = () => {
const canonical = document.querySelector("link[rel=canonical]")?.getAttribute("href");
const anchor = /^#[\w-]+$/.test(location.hash) ? location.hash : "";
return (canonical ?? location.href.split(/[?#]/)[0]) + anchor.replace(/^#L(\d+)-L?(\d+)$/, "?to=$2#L$1");
};
return { copyButton, pageLink };
}
})();
modules["copy.js"] = (() => {
const { copyButton, pageLink } = modules["clipboard.js"];
const { say } = modules["strings.js"];
{
const message = document.getElementById("message");
const template = message?.textContent ?? "";
const fenceFor = (text, least) =>
"`".repeat((text.match(/`+/g) ?? []).reduce((length, run) => Math.max(length, run.length + 1), least));
const markdown = () => {
const heading = document.querySelector("h1")?.textContent ?? "";
const title = heading.replace(/\s+/g, " ").replace(/[\\`*_[\]<>&~|$!]/g, "\\$&");
const address = pageLink().replace(/[()]/g, (bracket) => `%${bracket.charCodeAt(0).toString(16)}`);
const fence = fenceFor(template, 3);
return `[${title}](${address})\n${message ? `\n${fence}\n${template}\n${fence}\n` : ""}`;
};
const fixOf = (block) => {
const fix = /** @type {Element} */ (block.cloneNode(true));
for (const half of fix.querySelectorAll(".before")) half.remove();
for (const half of fix.querySelectorAll(".after")) {
half.textContent = (half.textContent ?? "").replace(/^[^\p{L}\n]*after[^\p{L}\n]*\n/iu, "");
}
return fix.textContent ?? "";
};
for (const block of document.querySelectorAll("main pre:not(.throw-site pre, .mermaid)")) {
const frame = document.createElement("div");
frame.className = "copyable";
block.replaceWith(frame);
const button = block.querySelector(".after")
? copyButton(say("copy_fix"), () => fixOf(block))
: copyButton(say("copy"), () => block.textContent ?? "");
frame.append(block, button);
}
const actions = document.createElement("div");
actions.className = "actions";
actions.append(copyButton(say("copy_link"), pageLink), copyButton(say("copy_markdown"), markdown));
document.querySelector("main:has(> .about) > h2")?.before(actions);
return {  };
}
})();
modules["releases.js"] = (() => {
const { say } = modules["strings.js"];
{
const UNRELEASED = "unreleased";
function releasePicker() {
const lists = [...document.querySelectorAll(".sidebar .releases")];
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
return { releasePicker };
}
})();
modules["filter.js"] = (() => {
const { releasePicker } = modules["releases.js"];
const { say } = modules["strings.js"];
{
const MAX_SHOWN = 200;
const ROWS = ".errors > li, .codes > tbody > tr";
const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const itemsOf = (rows, address) => {
const copy = /** @type {Element} */ (rows.cloneNode(true));
for (const link of copy.querySelectorAll("a"))
link.href = new URL(link.getAttribute("href") ?? "", address).href;
return [...copy.querySelectorAll(ROWS)].map((row) => {
const before = row.parentElement?.previousElementSibling;
const heading = before?.matches(".group") ? before : null;
heading?.removeAttribute("id");
const texts = [...row.children, heading].map((part) => part?.textContent ?? "");
const files = row.getAttribute("data-files")?.split("\n") ?? [];
return { row, heading, text: fold(texts.join(" ")), files };
});
};
const matching = (item, words) => {
const missing = words.filter((word) => !item.text.includes(word));
if (missing.length === 0) return [item];
const file = item.files.find((path) => missing.every((word) => fold(path).includes(word)));
return file ? [{ ...item, file }] : [];
};
const grouped = (items) => {
const parts = [];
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
const pages = [];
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
const remember = () => {
const isFiltered = listing.matches(".filtered");
const filter = isFiltered
? { text: field.value, release: picker?.select.value, top: scrollY }
: undefined;
history.replaceState({ ...history.state, filter }, "");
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
return {  };
}
})();
modules["lines.js"] = (() => {
const { copyButton, pageLink } = modules["clipboard.js"];
const { say } = modules["strings.js"];
{
(() => {
const excerpt = document.querySelector("#source pre");
if (!(excerpt instanceof HTMLElement)) return;
const lines = /** @type {HTMLElement[]} */ ([...excerpt.querySelectorAll("[data-n]")]);
const numberOf = (line) => Number(line.getAttribute("data-n"));
const lineAt = (number) => lines[number - numberOf(lines[0])];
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
excerpt.classList.add("pickable");
for (const line of lines) {
const indentation = /^[ \t]*/.exec(line.textContent ?? "")?.[0] ?? "";
line.style.setProperty("--indentation", `${indentation.replaceAll("\t", "    ").length}ch`);
}
const bounds = () => (pick ? [pick.anchor, pick.focus].sort((a, b) => a - b) : []);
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
const select = (next) => {
pick = next;
const [first, last] = bounds();
const hash = first === last ? `#L${first}` : `#L${first}-L${last}`;
history.replaceState(history.state, "", location.pathname + (pick ? hash : ""));
announcement.textContent = pick ? say("picked_lines", { count: last - first + 1, first, last }) : "";
return mark();
};
const follow = () => {
const [, from, to] = /^#L(\d+)(?:-L?(\d+))?$/.exec(location.hash) ?? [];
const end = Number(to ?? new URLSearchParams(location.search).get("to")) || Number(from);
const named = from ? { anchor: Number(from), focus: end } : undefined;
pick = named;
(named ? select(named) : mark())?.scrollIntoView({ block: "center" });
};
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
if (!lineAt(focus)) return;
event.preventDefault();
select({ anchor: pick && event.shiftKey ? pick.anchor : focus, focus });
lineAt(focus).scrollIntoView({ block: "nearest" });
});
addEventListener("resize", mark);
addEventListener("hashchange", follow);
follow();
})();
return {  };
}
})();
modules["tabs.js"] = (() => {
{
const STORAGE_KEY = "errbook-tabs";
const remembered = () => {
try {
return (localStorage.getItem(STORAGE_KEY) ?? "").split("\n").filter(Boolean);
} catch {
return [];
}
};
const build = (group, /** @type {number} */ groupNumber) => {
const list = document.createElement("div");
list.setAttribute("role", "tablist");
const tabs = [...group.children].map((figure, number) => {
const [button, panel] = [document.createElement("button"), document.createElement("div")];
const name = figure.querySelector("figcaption b")?.textContent ?? "";
Object.assign(button, { type: "button", textContent: name, id: `tab/${groupNumber}/${number}` });
button.setAttribute("role", "tab");
panel.setAttribute("role", "tabpanel");
panel.setAttribute("aria-labelledby", button.id);
figure.replaceWith(panel);
panel.append(figure);
list.append(button);
return { name, button, panel };
});
group.prepend(list);
tabs.forEach(({ name, button }, number) => {
button.addEventListener("click", () => choose(name, button));
button.addEventListener("keydown", (event) => {
const forward = getComputedStyle(list).direction === "rtl" ? -1 : 1;
const places = { ArrowRight: number + forward, ArrowLeft: number - forward, Home: 0, End: -1 };
const place = Object.entries(places).find(([key]) => key === event.key)?.[1];
const next = place === undefined ? undefined : tabs.at(place % tabs.length);
if (!next) return;
event.preventDefault();
choose(next.name, next.button);
});
});
return tabs;
};
const groups = [...document.querySelectorAll(".tabs")].map(build);
let choices = groups.length > 0 ? remembered() : [];
const showChosen = () => {
for (const tabs of groups) {
const chosen = choices.find((choice) => tabs.some(({ name }) => name === choice)) ?? tabs[0]?.name;
for (const { name, button, panel } of tabs) {
button.ariaSelected = String(name === chosen);
button.tabIndex = name === chosen ? 0 : -1;
panel.hidden = name !== chosen;
}
}
};
function choose(name, button) {
choices = [name, ...choices.filter((other) => other !== name)];
try {
localStorage.setItem(STORAGE_KEY, choices.join("\n"));
} catch {
}
const top = button.getBoundingClientRect().top;
showChosen();
scrollBy({ top: button.getBoundingClientRect().top - top, behavior: "instant" });
button.focus();
}
showChosen();
return {  };
}
})();
modules["outline.js"] = (() => {
{
(() => {
const links = [...document.querySelectorAll(".outline a")];
if (links.length === 0) return;
const update = () => {
const isAtEnd = scrollY > 0 && scrollY + innerHeight >= document.documentElement.scrollHeight - 2;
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
return {  };
}
})();
modules["search/long-paste.js"] = (() => {
{
const [LONGEST_SHOWN, EXCERPT_LENGTH] = [100_000, 2000];
const HANDED_OVER = "errbook-paste:";
const isLong = (text) => text.length > LONGEST_SHOWN;
const setText = (field, text) => {
field.value = isLong(text) ? `${text.slice(0, EXCERPT_LENGTH)}\n…\n${text.slice(-EXCERPT_LENGTH)}` : text;
field.longPaste = isLong(text) ? { text, shown: field.value } : undefined;
};
const textOf = (field) => {
if (isLong(field.value)) setText(field, field.value);
return field.longPaste?.shown === field.value ? field.longPaste.text : field.value;
};
return { HANDED_OVER, isLong, setText, textOf };
}
})();
modules["search/field.js"] = (() => {
const { HANDED_OVER, isLong, setText, textOf } = modules["search/long-paste.js"];
{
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
field.rows = textOf(field).split("\n", 8).length;
});
field.addEventListener("paste", (event) => {
const text = event.clipboardData?.getData("text/plain") ?? "";
if (!isLong(text)) return;
event.preventDefault();
setText(field, text);
field.dispatchEvent(new Event("input"));
});
field.addEventListener("keydown", (event) => {
if (event.key !== "Enter" || event.shiftKey || event.isComposing || event.keyCode === 229) return;
event.preventDefault();
form.querySelector("button")?.click();
});
form.addEventListener("submit", (event) => {
event.preventDefault();
if (document.getElementById("results")) return;
const parameters = new URLSearchParams();
if (location.protocol === "file:") parameters.set("q", textOf(field));
else window.name = HANDED_OVER + textOf(field);
const library = new FormData(form).get("library");
if (library) parameters.set("library", String(library));
location.href = `${form.action}#${parameters}`;
});
})();
return {  };
}
})();
modules["search/values.js"] = (() => {
const { say } = modules["strings.js"];
{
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
const key = `errbook-values:${location.pathname}`;
const update = (isNewVisit) => {
const isShown = show(location.hash);
try {
if (isShown) sessionStorage.setItem(key, location.hash);
else if (isNewVisit) sessionStorage.removeItem(key);
else show(sessionStorage.getItem(key) ?? "");
} catch {
}
};
const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
addEventListener("hashchange", () => update(false));
update(visit?.type === "navigate");
})();
return {  };
}
})();
modules["site.js"] = (() => {
const {} = modules["local-links.js"];
const {} = modules["copy.js"];
const {} = modules["filter.js"];
const {} = modules["lines.js"];
const {} = modules["tabs.js"];
const {} = modules["outline.js"];
const {} = modules["search/field.js"];
const {} = modules["search/values.js"];
{
return {  };
}
})();
})();
