(() => {
const PHRASES = {"copied":{"other":"Copied"},"copy":{"other":"Copy"},"copy_failed":{"other":"Could not copy"},"copy_fix":{"other":"Copy the fix"},"copy_link":{"other":"Copy link"},"copy_markdown":{"other":"Copy as Markdown"},"filter_clipped":{"other":"Showing the first {shown}."},"filter_list":{"other":"Filter this list"},"filter_loading":{"other":"Loading the other pages…"},"filter_matches":{"one":"{count} of {length} matches.","other":"{count} of {length} match."},"filter_partial":{"other":"Only {searched} were read; search finds the others."},"pick_lines":{"other":"To link to lines, click their numbers or use ↑ and ↓. Shift picks a range."},"pick_lines_by_touch":{"other":"To link to lines, tap the first one’s number and then the last one’s."},"picked_lines":{"one":"Line {first}","other":"Lines {first} to {last}"},"shown_with_values":{"other":"Shown with your values in place of {names}."}};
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
for (const block of document.querySelectorAll("main pre:not(.throw-site pre)")) {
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
modules["filter.js"] = (() => {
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
return { row, heading, text: fold(texts.join(" ")) };
});
};
const grouped = (items) => {
const parts = [];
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
const pages = [];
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
field.addEventListener("change", () => history.replaceState({ ...history.state, filter: field.value }, ""));
if (history.state?.filter) {
field.value = history.state.filter;
load();
show();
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
modules["moved-sections.js"] = (() => {
{
const formerTitle = /^#s\d+-(.+?)(-notes)?$/.exec(location.hash)?.[1];
if (formerTitle && !document.getElementById(location.hash.slice(1))) {
const isFix = /fix|solution|resol|solve|remed|what-to-do|action|correct/.test(formerTitle);
const section =
document.getElementById(formerTitle) ?? document.getElementById(isFix ? "solutions" : "what-it-means");
section?.scrollIntoView();
}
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
modules["search/constants.js"] = (() => {
{
const PASTE_END_BYTES = 131072;
const MAX_JSON_LAYERS = 3;
const ESCAPE_SPELLINGS = ["\u001b","␛","�","^[","\\u001b","\\x1b","\\033","\\e","#033"];
const LETTER_FOLDS = ["ßss","æae","œoe","øo","łl","đd","ıi"];
const MAX_TYPED_WORDS = 8;
const FAILURE_WORDS = ["error","exception","fail","panic","fatal","cause"];
const BEFORE_CAUSE = ["causedby","[cause]","cause:","--->","innerexception:","originalerror:"];
const AFTER_CAUSE = ["wasthedirectcauseof","duringhandlingoftheabove"];
const LEVELS = ["critical","debug","err","err!","erro","error","fata","fatal","info","notice","severe","stderr","stdout","warn","warning"];
const MINOR_LEVELS = ["debug","dbg","info","inf","notice","warn","wrn","suppressed","deprecated"];
const MAJOR_LEVELS = ["crit","critical","err","erro","fata","fatal","panic","severe"];
const MAX_WORDS_BEFORE_LEVEL = 16;
const MAX_VALUE_LENGTH = 4000;
const MAX_MULTILINE_VALUE_LENGTH = 200;
const MAX_LEADING_WORDS = 3;
const MAX_CHUNK_LENGTH = 100;
const MAX_LOGGER_NAMES = 3;
const OPENERS = ["(","'","\"","`"];
const CLOSERS = [")","'","\"","`"];
const TRAILERS = [";nestedexception","</message>","causedby:","--->","{\"","[][]","[in/","stacktrace:"];
const SOURCE_REACH = 200;
const MAX_LINE_NUMBER_DIGITS = 5;
const SOURCE_EXTENSIONS = [["py","pyx"],["java","kt","scala","groovy"],["js","mjs","cjs","jsx","ts","mts","tsx"],["c","cc","cpp","cxx","h","hpp"],["rs"],["go"],["cs"],["rb"],["php"],["swift"],["dart"],["ex"]];
const COMMON_NAMES = ["apache","api","app","base","client","com","common","core","data","dist","error","errors","exception","exceptions","http","impl","internal","java","kotlin","lang","lib","main","net","node","org","packages","php","pkg","python","ruby","rust","sdk","server","src","util","utils"];
const RUNTIME_CLASSES = ["attributeerror","classcastexception","filenotfounderror","importerror","indexerror","indexoutofboundsexception","keyerror","modulenotfounderror","nameerror","nomethoderror","nullpointerexception","nullreferenceexception","rangeerror","referenceerror","syntaxerror","typeerror","zerodivisionerror"];
const FRAME_REACH = 4;
const CODE_CUES = ["code","sqlstate","errno","errornumber"];
const STATUS_CUES = ["exit","exitedwith","http","response","return","status"];
const MAX_IDS = 4;
const STRONG_EVIDENCE = 20;
const LIBRARY_EVIDENCE = 13;
const WEAK_EVIDENCE = 10;
const LEAST_EVIDENCE = 8;
const TRACED_EVIDENCE = 5;
const OVERRULING_EVIDENCE = 60;
const EVERYDAY_WORDS = "a aborted access address allowed already an argument available bad be broken busy by call can canceled cancelled cannot closed code command connect connection could data deadline denied directory disk does empty end eof error exceeded exception exist exists failed failure fatal file for found full has host id illegal implemented in index input internal invalid io is key large long many memory message method missing must name network no not null number o object occurred of open operation out parameter path peer permission permitted pipe range read refused request required reset resource response server socket state status such supported syntax t the timed timeout to token too type unable unavailable unexpected unknown unreachable unsupported use value was with write wrong";
const CAUSE_WORDS = 5;
const UNCERTAIN_VALUE_PENALTY = 10;
const MAX_TRIES = 64;
const MAX_CHAIN_LENGTH = 32;
const NEAR_LETTERS = 16;
const MAX_ALIGNED_WORDS = 120;
const MAX_WORD_PAIRS = 400;
const PAGE_SIZE = 20;
const MAX_GUESSES = 5;
const MAX_TERMS = 16;
const MAX_PREFIX_SHARDS = 3;
const TERM_WEIGHTS = [2,4,5,6];
const TYPED_WORD_SCORE = 120;
const KEY_SCORE = 1048576;
const MAX_PHRASES = 32;
const PHRASE_SCORE = 60;
const WORD_ENDINGS = ["ations","ating","ation","ments","ated","ates","ions","ment","ures","ying","ate","ied","ies","ing","ion","ure","ed","es","ly","e","s","y"];
const SHORTEST_SPELLING = 3;
const TWO_TYPOS_LENGTH = 9;
const RARE_WORD_COUNT = 2;
const MAX_CORRECTIONS = 5;
const ANCHOR_RUN_LENGTH = 12;
const MAX_ANCHOR_SHARDS = 64;
const FILTER_PROBES = 7;
const FILTER_ZERO = 63;
return { PASTE_END_BYTES, MAX_JSON_LAYERS, ESCAPE_SPELLINGS, LETTER_FOLDS, MAX_TYPED_WORDS, FAILURE_WORDS, BEFORE_CAUSE, AFTER_CAUSE, LEVELS, MINOR_LEVELS, MAJOR_LEVELS, MAX_WORDS_BEFORE_LEVEL, MAX_VALUE_LENGTH, MAX_MULTILINE_VALUE_LENGTH, MAX_LEADING_WORDS, MAX_CHUNK_LENGTH, MAX_LOGGER_NAMES, OPENERS, CLOSERS, TRAILERS, SOURCE_REACH, MAX_LINE_NUMBER_DIGITS, SOURCE_EXTENSIONS, COMMON_NAMES, RUNTIME_CLASSES, FRAME_REACH, CODE_CUES, STATUS_CUES, MAX_IDS, STRONG_EVIDENCE, LIBRARY_EVIDENCE, WEAK_EVIDENCE, LEAST_EVIDENCE, TRACED_EVIDENCE, OVERRULING_EVIDENCE, EVERYDAY_WORDS, CAUSE_WORDS, UNCERTAIN_VALUE_PENALTY, MAX_TRIES, MAX_CHAIN_LENGTH, NEAR_LETTERS, MAX_ALIGNED_WORDS, MAX_WORD_PAIRS, PAGE_SIZE, MAX_GUESSES, MAX_TERMS, MAX_PREFIX_SHARDS, TERM_WEIGHTS, TYPED_WORD_SCORE, KEY_SCORE, MAX_PHRASES, PHRASE_SCORE, WORD_ENDINGS, SHORTEST_SPELLING, TWO_TYPOS_LENGTH, RARE_WORD_COUNT, MAX_CORRECTIONS, ANCHOR_RUN_LENGTH, MAX_ANCHOR_SHARDS, FILTER_PROBES, FILTER_ZERO };
}
})();
modules["search/clip.js"] = (() => {
const { PASTE_END_BYTES } = modules["search/constants.js"];
{
function clipPaste(text) {
const bytes = new TextEncoder().encode(text);
if (bytes.length <= 2 * PASTE_END_BYTES) return { text, isClipped: false };
let [head, tail] = [PASTE_END_BYTES, bytes.length - PASTE_END_BYTES];
while (bytes[head] >> 6 === 2) head++;
while (bytes[tail] >> 6 === 2) tail--;
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
const ends = [bytes.subarray(0, head), bytes.subarray(tail)].map((end) => decoder.decode(end));
return { text: ends.join("\n…\n"), isClipped: true };
}
return { clipPaste };
}
})();
modules["search/field.js"] = (() => {
const { clipPaste } = modules["search/clip.js"];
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
field.rows = field.value.split("\n", 8).length;
});
field.addEventListener("keydown", (event) => {
if (event.key !== "Enter" || event.shiftKey || event.isComposing || event.keyCode === 229) return;
event.preventDefault();
form.querySelector("button")?.click();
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
const {} = modules["moved-sections.js"];
const {} = modules["outline.js"];
const {} = modules["search/field.js"];
const {} = modules["search/values.js"];
{
return {  };
}
})();
})();
