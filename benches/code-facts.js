// Counts the facts and families that a scan gives, and prints random records to judge them by.
//
//   cargo build --release && node benches/code-facts.js CHECKOUT... [--sample N] [--seed TEXT] [--work DIR]
//
// --sample    also print N random conditions with their code, and N random families with their messages
// --seed      another seed gives another sample
// --work      keep the projects in this folder, and scan only the libraries that are not there yet

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { parseArgs } from "node:util";

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    sample: { type: "string", default: "0" },
    seed: { type: "string", default: "" },
    work: { type: "string" },
  },
});
if (positionals.length === 0) throw new Error("usage: node benches/code-facts.js CHECKOUT... [--sample N]");
const errbook = resolve(process.env.ERRBOOK ?? join(import.meta.dirname, "../target/release/errbook"));
const work = options.work ?? fs.mkdtempSync(join(tmpdir(), "errbook-bench-"));
if (!options.work) process.on("exit", () => fs.rmSync(work, { recursive: true, force: true }));

const FIELDS = ["function", "condition", "functionDoc", "provokedBy", "backgroundTag"];

/** How many lines of code are printed above a throw site. */
const LINES_BEFORE = 4;

/**
 * @param {string} checkout
 * @returns {Record<string, any>[]} Its records, as the built site gives them
 */
function recordsOf(checkout) {
  const project = resolve(work, basename(resolve(checkout)));
  const folder = join(project, "site/data/repos");
  if (!fs.existsSync(folder)) {
    fs.mkdirSync(project, { recursive: true });
    for (const command of [["scan", resolve(checkout)], ["build"]]) {
      execFileSync(errbook, [...command, "--quiet"], { cwd: project });
    }
  }
  const files = fs.readdirSync(folder, { recursive: true, encoding: "utf8" });
  return files
    .filter((file) => file.endsWith(".json"))
    .flatMap((file) => JSON.parse(fs.readFileSync(join(folder, file), "utf8")));
}

/** @param {Record<string, any>[]} records */
function shares(records) {
  const share = (/** @type {string} */ field) =>
    `${Math.round((100 * records.filter((record) => record[field]).length) / records.length)}%`;
  return { records: records.length, ...Object.fromEntries(FIELDS.map((field) => [field, share(field)])) };
}

/**
 * Takes the libraries in turn, so that a large one does not fill the sample.
 * @param {Record<string, any>[][]} libraries
 * @param {string} field
 */
function sample(libraries, field) {
  const hash = (/** @type {string} */ id) => createHash("sha256").update(options.seed + field + id);
  const shuffled = libraries.flatMap((records) =>
    records
      .filter((record) => record[field])
      .map((record) => ({ record, key: hash(record.id).digest("hex") }))
      .sort((a, b) => a.key.localeCompare(b.key))
      .map(({ record }, turn) => ({ record, turn })),
  );
  shuffled.sort((a, b) => a.turn - b.turn);
  return shuffled.slice(0, Number(options.sample)).map(({ record }) => record);
}

const libraries = positionals.map(recordsOf);
for (const record of sample(libraries, "condition")) {
  const line = record.lineNumber - record.sourceCodeStart;
  const code = (record.sourceCode ?? "").split("\n").slice(Math.max(0, line - LINES_BEFORE), line + 2);
  console.log(`${record.repo} ${record.filePath}:${record.lineNumber}\nwhen ${record.condition}`);
  console.log(`${code.join("\n")}\n`);
}
for (const { backgroundTag, errorClass, errorMessage } of sample(libraries, "backgroundTag")) {
  console.log([backgroundTag, errorClass ?? "-", JSON.stringify(errorMessage)].join("\t"));
}
const rows = libraries.map((records, index) => [basename(resolve(positionals[index])), shares(records)]);
console.table(Object.fromEntries([...rows, ["all", shares(libraries.flat())]]));
