// Checks every `since` and `removedIn` that `errbook scan --history` writes against the text at the tags.
//
//     node benches/release-facts.js ERRBOOK CHECKOUT... [--after=EARLIER_ERRBOOK]
//
// Each CHECKOUT is a full clone with one series of tags. With --after, that binary scans first, so the figures are
// those of corrected records. Nothing of errbook's own reading of tags, files or messages is used here.
// It exits with 1 below 99.5% true, and lists the false facts on standard error.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";

const TARGET = 0.995;
const RELEASE_TAG = /^(?:[a-z]+-)?v?(\d+(?:\.\d+)+)$/i;
const CODE = /\.(c|cc|cpp|h|hpp|cs|go|java|kt|js|mjs|cjs|ts|php|inc|py|rb|rs|properties)$/;
const UNSHIPPED_FOLDER =
  /(^|\/)(\..*|_?examples?|demos?|bench(es|marks?)?|docs?|fuzz|specs?|tests?|testdata|vendor|Godeps|node_modules)\/|^(build|scripts|maint)\//i;
const UNSHIPPED_FILE = /([._-](test|spec)\.\w+|\.d\.ts|(^|\/)(test_\w+|setup)\.py|\.min\.js)$/;
const PLACEHOLDER = /[#$]?\{[^{}]*\}|%(?:\(\w+\)|\[\d\]|\d\$)?[-+#.\d]*[a-zA-Z]|\$\w+(?:->\w+)*/;

/** @typedef {{messages: string[], since?: string, removedIn?: string, isBounded: boolean}} Facts */

/** @param {string} checkout @param {string[]} args @param {string} [input] */
const git = (checkout, args, input) =>
  execFileSync("git", args, { cwd: checkout, input, maxBuffer: 2 ** 31 });

/** Lower-case words, with the line breaks and nothing else between them. @param {string} text */
const words = (text) =>
  text
    .replace(/\\[nrt]|\b[fr](?=["'])/g, " ")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}_\n]+/gu, " ");

/** The words of a message, and a pattern for them in their order. @param {string} message */
function sought(message) {
  const pieces = message.split(PLACEHOLDER).map((piece) => words(piece).match(/\S+/g) ?? []);
  const phrases = pieces.filter((piece) => piece.length > 0).map((piece) => piece.join("\\s+"));
  const pattern = new RegExp(`(?<!\\w)${phrases.join("(?:[^\\n]{0,200}?|[^]{0,30}?)")}(?!\\w)`);
  // A word beside a placeholder may be joined to it.
  return { pattern, inner: pieces.flatMap((piece) => piece.slice(1, -1)), isEmpty: phrases.length === 0 };
}

/** The releases, the oldest first, and then the commit that is checked out. @param {string} checkout */
function releasesOf(checkout) {
  const tags = git(checkout, ["tag"]).toString().split("\n");
  const named = tags.flatMap((tag) => {
    const name = RELEASE_TAG.exec(tag)?.[1];
    return name ? [{ name, tag }] : [];
  });
  named.sort((one, other) => one.name.localeCompare(other.name, "en", { numeric: true }));
  const distinct = named.filter(({ name }, index) => name !== named[index - 1]?.name);
  return [...distinct, { name: "unreleased", tag: "HEAD" }];
}

/**
 * For each message, the indexes of the `tags` whose shipped code has it outside comment lines.
 * @param {string} checkout @param {string[]} tags @param {string[]} messages
 */
function holders(checkout, tags, messages) {
  /** @type {Map<string, number[]>} */
  const blobs = new Map();
  tags.forEach((tag, index) => {
    for (const entry of git(checkout, ["ls-tree", "-r", "-z", tag]).toString().split("\0")) {
      const [, blob, path] = /^100\d+ blob (\w+)\t(.*)$/s.exec(entry) ?? [];
      if (!blob || !CODE.test(path) || UNSHIPPED_FOLDER.test(path) || UNSHIPPED_FILE.test(path)) continue;
      blobs.set(blob, [...(blobs.get(blob) ?? []), index]);
    }
  });
  const all = messages.map((message) => ({ message, ...sought(message), releases: new Set() }));
  const contents = git(checkout, ["cat-file", "--batch"], `${[...blobs.keys()].join("\n")}\n`);
  let at = 0;
  for (const releases of blobs.values()) {
    const start = contents.indexOf("\n", at) + 1;
    const size = Number(contents.toString("utf8", at, start).trim().split(" ")[2]);
    if (Number.isNaN(size)) throw new Error(`${checkout} lacks a file`);
    at = start + size + 1;
    const text = words(contents.toString("utf8", start, at).replace(/^\s*(\/\/|\/\*|\* |# ).*$/gm, ""));
    const vocabulary = new Set(text.split(/\s+/));
    for (const one of all) {
      if (one.isEmpty || !one.inner.every((word) => vocabulary.has(word)) || !one.pattern.test(text))
        continue;
      for (const release of releases) one.releases.add(release);
    }
  }
  return new Map(all.map(({ message, releases }) => [message, /** @type {number[]} */ ([...releases])]));
}

/** @param {string[]} binaries @param {string} checkout @returns {Facts[]} */
function scan(binaries, checkout) {
  const folder = mkdtempSync(join(tmpdir(), "errbook-release-facts-"));
  for (const binary of binaries) {
    execFileSync(binary, ["scan", checkout, "--history", "--repo", `bench/${basename(checkout)}`], {
      cwd: folder,
      stdio: "ignore",
    });
  }
  const records = join(folder, "records", "bench", basename(checkout).toLowerCase());
  const facts = readdirSync(records).map((file) => {
    const front = readFileSync(join(records, file), "utf8").split(/^\+\+\+$/m)[1];
    /** @param {string} key @returns {string[]} */
    const values = (key) =>
      [...front.matchAll(new RegExp(`^(?:  \\{ )?${key} = ("(?:[^"\\\\]|\\\\.)*")`, "gm"))].map(([, text]) =>
        JSON.parse(text),
      );
    const isBounded = values("atLeast(?:Since|Until)").length > 0;
    return {
      messages: values("errorMessage"),
      since: values("since")[0],
      removedIn: values("removedIn")[0],
      isBounded,
    };
  });
  rmSync(folder, { recursive: true });
  return facts;
}

/** @param {string[]} binaries @param {string} checkout */
function check(binaries, checkout) {
  const [records, releases] = [scan(binaries, checkout), releasesOf(checkout)];
  const messages = [...new Set(records.flatMap((record) => record.messages))];
  const found = holders(
    checkout,
    releases.map(({ tag }) => tag),
    messages,
  );
  const counts = { records: records.length, facts: 0, wrong: 0, unchecked: 0, bounded: 0 };
  for (const { messages, since, removedIn, isBounded } of records) {
    const [ofAny, ofLast] = [messages, messages.slice(0, 1)].map((some) =>
      some.flatMap((one) => found.get(one) ?? []),
    );
    /** @param {string} field @param {string | undefined} stated @param {number[]} having @param {number} index */
    const judge = (field, stated, having, index) => {
      if (stated === undefined) return;
      if (having.length === 0) {
        counts.unchecked++;
        return;
      }
      counts.facts++;
      const truth = releases[index]?.name ?? "none: it is still there";
      if (truth === stated) return;
      counts.wrong++;
      console.error(
        `${basename(checkout)}: ${field} ${stated}, by the text ${truth}: ${JSON.stringify(messages)}`,
      );
    };
    judge("since", since, ofAny, Math.min(...ofAny));
    judge("removedIn", removedIn, ofLast, Math.max(...ofLast) + 1);
    counts.bounded += Number(isBounded);
  }
  return counts;
}

const args = process.argv.slice(2);
const earlier = args
  .filter((arg) => arg.startsWith("--after="))
  .map((arg) => resolve(arg.slice("--after=".length)));
const [errbook, ...checkouts] = args.filter((arg) => !arg.startsWith("--")).map((path) => resolve(path));
const total = { records: 0, facts: 0, wrong: 0, unchecked: 0, bounded: 0 };
/** @param {string} name @param {typeof total} counts */
function printRow(name, { records, facts, wrong, unchecked, bounded }) {
  const share = `${((100 * (facts - wrong)) / facts).toFixed(2)}%`;
  console.log(`| ${[name, records, facts, wrong, share, unchecked, bounded].join(" | ")} |`);
}
console.log('| Library | Records | Facts | False | True | Text not found | Records with "at least" |');
console.log("|---|--:|--:|--:|--:|--:|--:|");
for (const checkout of checkouts) {
  const counts = check([...earlier, errbook], checkout);
  printRow(basename(checkout), counts);
  for (const key of /** @type {(keyof typeof total)[]} */ (Object.keys(total))) total[key] += counts[key];
}
printRow("All", total);
process.exitCode = 1 - total.wrong / total.facts >= TARGET ? 0 : 1;
