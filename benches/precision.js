// Draws random finds of `errbook scan` and compares them with the labels in precision.tsv.
//
//   cargo build --release && node benches/precision.js CHECKOUTS [--list] [--seed TEXT]
//
// CHECKOUTS holds a clone of each library of precision.tsv, under its name and at the commit given there.
// Each language gets 100 finds, which its libraries give in turn, so that a large one does not decide the figure.
//
// A find that has no label, or another message than when it got one, counts as unlabelled. A find that is labelled
// right and is no longer made counts as lost, and the exit status is then 1.
//
// --list    print the drawn finds with their code. To label one, add its first three columns to precision.tsv,
//           with `right` or `wrong` in the first
// --seed    another seed gives another sample, most of it unlabelled

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { extname, join, resolve } from "node:path";
import { parseArgs } from "node:util";

/** @typedef {{checkout: string, file: string, mark: string, path: string, line: number, message: string, lot: string, otherKeys: string[]}} Find */

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { list: { type: "boolean" }, seed: { type: "string", default: "" } },
});
if (positionals.length !== 1) throw new Error("usage: node benches/precision.js CHECKOUTS [--list]");
const errbook = resolve(process.env.ERRBOOK ?? join(import.meta.dirname, "../target/release/errbook"));

const SAMPLE_SIZE = 100;
const LINES_SHOWN = 3;

/**
 * A library's message bundles count for its language, and its files in another language do not.
 * @type {Record<string, string>}
 */
const EXTENSIONS = {
  C: ".c .h",
  "C++": ".cc .cpp .cxx .h .hh .hpp",
  "C#": ".cs .resx",
  Go: ".go",
  Java: ".java .properties",
  JavaScript: ".js .cjs .mjs",
  Kotlin: ".kt .properties",
  PHP: ".php",
  Python: ".py",
  Ruby: ".rb .yml",
  Rust: ".rs",
  TypeScript: ".ts .tsx",
};

const rows = fs
  .readFileSync(join(import.meta.dirname, "precision.tsv"), "utf8")
  .split("\n")
  .map((line) => line.split("\t"));
const libraries = rows.filter(([kind]) => kind === "library");
/** The label of each find, by its file and its mark with a tab between them. */
const labels = new Map(
  rows
    .filter(([kind]) => kind === "right" || kind === "wrong")
    .flatMap(([label, file, marks]) => marks.split(" ").map((mark) => [`${file}\t${mark}`, label])),
);

const digest = (/** @type {string} */ text) => createHash("sha256").update(text).digest("hex");
const keyOf = (/** @type {Find} */ find) => `${find.file}\t${find.mark}`;
/** A label holds for a find whichever of its places leads. */
const keysOf = (/** @type {Find} */ find) => [keyOf(find), ...find.otherKeys];
const labelOf = (/** @type {Find} */ find) =>
  keysOf(find)
    .map((key) => labels.get(key))
    .find(Boolean) ?? "unlabelled";

/**
 * The finds of one library, in the order in which they are drawn.
 * @param {string[]} row
 * @returns {Find[]}
 */
function findsOf([, language, repo, commit]) {
  const name = repo.split("/")[1];
  const checkout = resolve(positionals[0], name);
  const head = execFileSync("git", ["-C", checkout, "rev-parse", "HEAD"], { encoding: "utf8" });
  if (!head.startsWith(commit)) throw new Error(`${checkout} is not at ${commit}`);
  const project = fs.mkdtempSync(join(tmpdir(), "errbook-bench-"));
  execFileSync(errbook, ["scan", checkout, "--repo", "bench/library", "--quiet"], {
    cwd: project,
    stdio: "ignore",
  });
  const folder = join(project, "records/bench/library");
  const finds = fs.readdirSync(folder).map((file) => {
    const text = fs.readFileSync(join(folder, file), "utf8");
    const field = (/** @type {string} */ key) => JSON.parse(text.split(`\n${key} = `)[1].split("\n")[0]);
    const [path, line, message] = ["filePath", "lineNumber", "errorMessage"].map(field);
    const lot = digest(`${options.seed} ${name}/${path}:${line} ${message}`);
    const mark = `${line}:${digest(message).slice(0, 4)}`;
    const places = [...text.matchAll(/^ {2}\{ filePath = (".*?"), lineNumber = (\d+)/gm)];
    const otherKeys = places.map(
      ([, at, number]) => `${name}/${JSON.parse(at)}\t${number}:${mark.slice(-4)}`,
    );
    return { otherKeys, checkout, file: `${name}/${path}`, mark, path, line, message, lot };
  });
  fs.rmSync(project, { recursive: true });
  return finds
    .filter((find) => EXTENSIONS[language].split(" ").includes(extname(find.path)))
    .sort((one, other) => (one.lot < other.lot ? -1 : 1));
}

/** @param {Find} find */
function print(find) {
  const { checkout, path, line, message } = find;
  const lines = fs.readFileSync(join(checkout, path), "utf8").split("\n");
  const code = lines.slice(line - 1, line - 1 + LINES_SHOWN).map((text) => text.trim());
  console.log(
    [labelOf(find), keyOf(find), JSON.stringify(message), code.join(" ").replaceAll("\t", " ")].join("\t"),
  );
}

/** @type {Record<string, Record<string, number>>} */
const table = {};
for (const language of Object.keys(EXTENSIONS)) {
  const own = libraries.filter((row) => row[1] === language);
  const turns = own.flatMap((row) => findsOf(row).map((find, turn) => ({ find, turn })));
  const drawn = turns.toSorted((one, other) => one.turn - other.turn).slice(0, SAMPLE_SIZE);
  const sample = drawn.map(({ find }) => find).sort((one, other) => (keyOf(one) < keyOf(other) ? -1 : 1));

  const found = new Set(turns.flatMap(({ find }) => keysOf(find)));
  const isOwn = (/** @type {string} */ key) => own.some((row) => key.startsWith(`${row[2].split("/")[1]}/`));
  const lost = [...labels].filter(([key, label]) => label === "right" && isOwn(key) && !found.has(key));
  for (const [key] of lost) console.log(`lost\t${key}`);
  if (lost.length > 0) process.exitCode = 1;

  table[language] = { records: turns.length, right: 0, wrong: 0, unlabelled: 0, lost: lost.length };
  for (const find of sample) table[language][labelOf(find)] += 1;
  if (options.list) sample.forEach(print);
}
if (!options.list) console.table(table);
