// Draws random finds of `errbook scan` to be labelled, or counts the labels of an earlier draw.
//
//   cargo build --release && node benches/precision.js CHECKOUTS [--list] [--seed TEXT]
//
// CHECKOUTS holds a clone of each library of precision.tsv, under its name and at the commit given there.
// Each language gets 100 finds, which its libraries give in turn, so that a large one does not decide the figure.
//
// --list    print the finds with their code. Without it, print how many are not marked `wrong` in precision.tsv
// --seed    another seed gives another sample, to which the labels do not apply

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { extname, join, resolve } from "node:path";
import { parseArgs } from "node:util";

/** @typedef {{checkout: string, place: string, path: string, line: number, message: string, lot: string}} Find */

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
const wrong = new Set(rows.filter(([kind]) => kind === "wrong").map(([, place]) => place));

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
    const place = `${name}/${path}:${line}`;
    const lot = createHash("sha256").update(`${options.seed} ${place} ${message}`).digest("hex");
    return { checkout, place, path, line, message, lot };
  });
  fs.rmSync(project, { recursive: true });
  return finds
    .filter((find) => EXTENSIONS[language].split(" ").includes(extname(find.path)))
    .sort((one, other) => (one.lot < other.lot ? -1 : 1));
}

/** @param {Find} find */
function print({ checkout, place, path, line, message }) {
  const lines = fs.readFileSync(join(checkout, path), "utf8").split("\n");
  const code = lines.slice(line - 1, line - 1 + LINES_SHOWN).map((text) => text.trim());
  console.log([place, JSON.stringify(message), code.join(" ").replaceAll("\t", " ")].join("\t"));
}

/** @type {Record<string, {records: number, drawn: number, right: number}>} */
const table = {};
for (const language of Object.keys(EXTENSIONS)) {
  const turns = libraries
    .filter((row) => row[1] === language)
    .flatMap((row) => findsOf(row).map((find, turn) => ({ find, turn })));
  const sample = turns.toSorted((one, other) => one.turn - other.turn).slice(0, SAMPLE_SIZE);
  const right = sample.filter(({ find }) => !wrong.has(find.place)).length;
  table[language] = { records: turns.length, drawn: sample.length, right };
  if (!options.list) continue;
  console.log(`# ${language}`);
  for (const { find } of sample.sort((one, other) => (one.find.place < other.find.place ? -1 : 1)))
    print(find);
}
if (!options.list) console.table(table);
