// Measures how well `errbook sync` follows reworded messages through the real history of libraries.
//
//     node benches/rewordings.js ERRBOOK CHECKOUTS [--only NAME] [--unlabelled] [--faults]
//
// CHECKOUTS holds a full clone of each library in `rewordings.tsv`, in a folder with its name. For each range
// of commits there, the script scans the first and syncs at the second. A line of that file labels a pair of
// places as the `same` error or an `other`. `--unlabelled` prints the pairs that need a label: all that sync
// reports, and for each error that is gone the new one in its file with the most words in common.
// A change of placeholders or spaces alone is found by its exact text, and so is not counted.
//
// Then it rewords every message of one generated file, at two sizes, to show how the time grows.

import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";

/** @typedef {{place: string, message: string}} Site */
/** @typedef {{kind: "written" | "possible" | "missed", from: Site, to: Site}} Pair */
/** @typedef {{written: number, wrong: number, same: number, found: number, reported: number, unlabelled: number}} Tally */

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: { only: { type: "string" }, unlabelled: { type: "boolean" }, faults: { type: "boolean" } },
});
const [errbook, checkouts] = positionals.map((path) => resolve(path));
const work = mkdtempSync(join(tmpdir(), "errbook-rewordings-"));

/** The verdict on each pair of places, by range. A range is `library first second`. */
function readLabels() {
  /** @type {Map<string, Map<string, string>>} */
  const ranges = new Map();
  let labels = new Map();
  for (const line of readFileSync(new URL("rewordings.tsv", import.meta.url), "utf8").split("\n")) {
    const [kind, ...fields] = line.split("\t");
    if (kind === "range") {
      labels = new Map();
      ranges.set(fields.join(" "), labels);
    } else if (kind === "same" || kind === "other") labels.set(fields.join("\t"), kind);
  }
  return ranges;
}

/** @type {(folder: string, args: string[]) => string} */
const run = (folder, args) =>
  spawnSync(errbook, [...args, "--repo", "bench/lib"], { cwd: folder, encoding: "utf8", maxBuffer: 1 << 28 })
    .stdout;

/** @type {(message: string) => string} */
const literalText = (message) => message.replace(/\$?\{[^{}]*\}|%[-+#.\d]*[a-zA-Z]|\s/g, "");

/** @type {(one: string, other: string) => number} */
function sharedWords(one, other) {
  const [first, second] = [one, other].map((text) => new Set(text.toLowerCase().match(/\p{L}{3,}/gu)));
  return (2 * [...first].filter((word) => second.has(word)).length) / (first.size + second.size || 1);
}

/**
 * The pairs in the report of a sync.
 * @param {string} report
 */
function pairsIn(report) {
  /** @type {Pair[]} */
  const pairs = [];
  /** @type {Site[][]} */
  const [gone, fresh] = [[], []];
  for (const line of report.split("\n")) {
    const [, label, from, to, text] = /^(\w+) +(.+?:\d+)(?: -> (.+?:\d+))? {2}"(.*)"/.exec(line) ?? [];
    if (label === "reworded") {
      const [before, after = before] = text.split('" -> "');
      if (literalText(before) === literalText(after)) continue;
      pairs.push({
        kind: "written",
        from: { place: from, message: before },
        to: { place: to ?? from, message: after },
      });
    } else if (label === "gone") gone.push({ place: from, message: text });
    else if (label === "new") {
      fresh.push({ place: from, message: text });
      const above = line.endsWith("rewording of the above)") ? gone.pop() : undefined;
      if (above) pairs.push({ kind: "possible", from: above, to: { place: from, message: text } });
    }
  }
  /** @type {(site: Site) => string} */
  const file = (site) => site.place.replace(/:\d+$/, "");
  for (const from of gone) {
    const near = fresh.filter((to) => file(to) === file(from) && sharedWords(from.message, to.message) > 0);
    near.sort(
      (one, other) => sharedWords(from.message, other.message) - sharedWords(from.message, one.message),
    );
    if (near.length) pairs.push({ kind: "missed", from, to: near[0] });
  }
  return pairs;
}

/**
 * @param {string} range
 * @param {Map<string, string>} labels
 * @param {Tally} tally
 */
function measure(range, labels, tally) {
  const [library, first, second] = range.split(" ");
  const folder = mkdtempSync(join(work, "range-"));
  execFileSync("git", [
    "clone",
    "-q",
    "--shared",
    "--no-checkout",
    join(checkouts, library),
    join(folder, "lib"),
  ]);
  /** @type {(commit: string) => void} */
  const checkOut = (commit) =>
    void execFileSync("git", ["-C", join(folder, "lib"), "checkout", "-qf", commit]);
  checkOut(first);
  run(folder, ["scan", "lib"]);
  checkOut(second);
  const pairs = pairsIn(run(folder, ["sync", "lib", "--check"]));
  rmSync(folder, { recursive: true });

  // Only errors that sync does not find by their exact text count, and several that merge into one count once.
  const left = new Set(pairs.map((pair) => pair.from.place));
  const same = [...labels].filter(([, verdict]) => verdict === "same").map(([pair]) => pair.split("\t"));
  const successors = new Map(same.filter(([from]) => left.has(from)).map(([from, to]) => [from, to]));
  tally.same += new Set(successors.values()).size;
  for (const { kind, from, to } of pairs) {
    const verdict = labels.get(`${from.place}\t${to.place}`);
    tally.written += Number(kind === "written" && verdict !== undefined);
    tally.unlabelled += Number(verdict === undefined);
    tally.wrong += Number(kind === "written" && verdict === "other");
    tally.found += Number(kind === "written" && verdict === "same");
    tally.reported += Number(kind === "possible" && verdict === "same");
    const isFault = verdict === (kind === "written" ? "other" : "same");
    if ((flags.unlabelled && !verdict) || (flags.faults && isFault)) {
      console.log([range, kind, from.place, to.place, from.message, to.message].join("\t"));
    }
  }
}

/**
 * The seconds that a sync takes after all `count` messages of one file were reworded.
 * @param {number} count
 */
function timeOneFile(count) {
  const folder = mkdtempSync(join(work, "file-"));
  /** @type {(text: string) => void} */
  const write = (text) => {
    const code = (/** @type {number} */ n) =>
      `def f${n}(x):\n    if x == ${n}:\n        raise ValueError("${text} ${n}")\n\n`;
    writeFileSync(join(folder, "lib/a.py"), Array.from({ length: count }, (_, n) => code(n)).join(""));
  };
  mkdirSync(join(folder, "lib"));
  write("bad value in field");
  run(folder, ["scan", "lib"]);
  write("cannot use the value of field");
  const start = performance.now();
  const report = run(folder, ["sync", "lib", "--check"]);
  if (!report.includes(`: ${count} reworded`)) throw new Error(report.slice(-200));
  return (performance.now() - start) / 1000;
}

/** @type {Record<string, Tally>} */
const tallies = {};
const empty = () => ({ written: 0, wrong: 0, same: 0, found: 0, reported: 0, unlabelled: 0 });
for (const [range, labels] of readLabels()) {
  const library = range.split(" ")[0];
  if (flags.only && !flags.only.split(",").includes(library)) continue;
  tallies[library] ??= empty();
  measure(range, labels, tallies[library]);
}
const all = empty();
for (const tally of Object.values(tallies)) {
  for (const key of /** @type {(keyof Tally)[]} */ (Object.keys(all))) all[key] += tally[key];
}
/** @type {(part: number, whole: number) => string} */
const share = (part, whole) => `${Math.round((100 * part) / (whole || 1))}%`;
console.log("| Library | Written | Wrong | True rewordings | Found | Found or reported | Unlabelled |");
console.log("|---|--:|--:|--:|--:|--:|--:|");
for (const [name, { written, wrong, same, found, reported, unlabelled }] of Object.entries({
  ...tallies,
  All: all,
})) {
  const row = [name, written, wrong, same, share(found, same), share(found + reported, same), unlabelled];
  console.log(`| ${row.join(" | ")} |`);
}
if (!flags.only) {
  const [small, large] = [timeOneFile(1200), timeOneFile(4800)];
  console.log(
    `\n1,200 rewordings in one file take ${small.toFixed(2)} s; 4 times as many, ${(large / small).toFixed(1)} times that`,
  );
}
rmSync(work, { recursive: true });
