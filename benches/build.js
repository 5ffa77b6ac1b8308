// Times builds, and prints medians and ratios. The cases take turns, so a slow spell hits them all.
//
//   cargo build --release && node benches/build.js RECORDS [--runs N] [OPTION...]
//
// --baseline  another errbook binary, to compare its cold build
// --peer      another generator, run as `COMMAND RECORDS OUT`
// --shapes    also the same records as one JSON Lines file, as one library, and with one tag and family
// --against   a second set of records, to compare the time that each record takes
//
// ERRBOOK names the binary to time. The script needs GNU time, for peak memory.
// RECORDS holds JSON files of one record each, and is only read.

import { execFileSync, spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { availableParallelism, cpus, tmpdir } from "node:os";
import { join, relative, resolve } from "node:path";
import { parseArgs } from "node:util";

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    baseline: { type: "string" },
    peer: { type: "string" },
    against: { type: "string" },
    runs: { type: "string", default: "5" },
    shapes: { type: "boolean" },
  },
});
if (positionals.length !== 1) throw new Error("usage: node benches/build.js RECORDS [--peer COMMAND]");
const records = resolve(positionals[0]);
const errbook = resolve(process.env.ERRBOOK ?? join(import.meta.dirname, "../target/release/errbook"));
const scratch = fs.mkdtempSync(join(tmpdir(), "errbook-bench-"));
process.on("exit", () => fs.rmSync(scratch, { recursive: true, force: true }));

let folders = 0;
/** Nothing is deleted until the end: a file system is slow for a while after a large deletion. */
const freshFolder = () => join(scratch, String(folders++));

/** @param {string} folder */
const filesIn = (folder) =>
  fs
    .readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .sort();

/**
 * @param {string} input
 * @param {string} output
 * @param {...string} flags
 */
const build = (input, output, ...flags) => [
  errbook,
  ...["--records", input, "-o", output, "--base-url", "https://errors.example/", ...flags],
];

/** @param {string[]} command */
function measure(command) {
  const report = join(scratch, "time");
  // What an earlier case left to be written would slow this one.
  execFileSync("sync");
  const start = performance.now();
  const run = spawnSync("time", ["-f", "%M", "-o", report, ...command], { cwd: scratch, encoding: "utf8" });
  const seconds = (performance.now() - start) / 1000;
  if (run.status !== 0) throw new Error(`${command.join(" ")} failed: ${run.error ?? run.stderr}`);
  const errors = Number(/Built ([\d,]+) error/.exec(run.stdout)?.[1].replaceAll(",", ""));
  return { seconds, mebibytes: Number(fs.readFileSync(report, "utf8")) / 1024, errors };
}

/**
 * Writes the records again as one JSON Lines file.
 * @param {object} fields laid over each record
 */
function reshaped(fields) {
  const folder = freshFolder();
  fs.mkdirSync(folder);
  const lines = fs.openSync(join(folder, "all.jsonl"), "w");
  for (const file of filesIn(records)) {
    const value = JSON.parse(fs.readFileSync(file, "utf8"));
    Object.assign(value.record ?? value, fields);
    fs.writeSync(lines, `${JSON.stringify(value)}\n`);
  }
  fs.closeSync(lines);
  return folder;
}

/**
 * Reads the folder's files, so that no case waits for the disk because the system has dropped them.
 * @param {string} folder
 */
function cached(folder) {
  for (const file of filesIn(folder)) fs.readFileSync(file);
  return folder;
}

/**
 * @param {string} input
 * @param {...string} flags
 */
function cold(input, ...flags) {
  return () => build(cached(input), freshFolder(), ...flags);
}

let site = freshFolder();
/** @type {Record<string, () => string[]>} */
const cases = {
  "cold build": () => {
    site = freshFolder();
    return build(cached(records), site);
  },
  "nothing changed": () => build(cached(records), cached(site)),
  "one thread": cold(records, "--jobs", "1"),
  ...(options.shapes && {
    "one JSON Lines file": cold(reshaped({})),
    "one library": cold(reshaped({ repo: "one/library" })),
    "one tag and family": cold(reshaped({ tags: ["same"], backgroundTag: "same" })),
  }),
  ...(options.against && { "other records": cold(resolve(options.against)) }),
  ...(options.baseline && { baseline: () => cold(records)().with(0, resolve(options.baseline)) }),
  ...(options.peer && { peer: () => [resolve(options.peer), cached(records), freshFolder()] }),
};

/**
 * The files of the site that a build of `input` writes or deletes.
 * @param {string} input
 */
function touchedBy(input) {
  const dates = () => new Map(filesIn(site).map((file) => [file, fs.statSync(file).mtimeMs]));
  const before = dates();
  measure(build(input, site));
  const after = dates();
  return [...new Set([...before.keys(), ...after.keys()])].filter(
    (file) => before.get(file) !== after.get(file),
  );
}

function reportEdit() {
  const [edited, clean] = [freshFolder(), freshFolder()];
  fs.cpSync(records, edited, { recursive: true });
  const [file] = filesIn(edited);
  const value = JSON.parse(fs.readFileSync(file, "utf8"));
  (value.record ?? value).documentation = "Edited.";
  fs.writeFileSync(file, JSON.stringify(value));
  const [unchanged, afterEdit] = [touchedBy(records).length, touchedBy(edited).length];
  measure(build(edited, clean));
  const same = spawnSync("diff", ["-rq", site, clean]).status === 0;
  console.log(`files touched: ${unchanged} with nothing changed, ${afterEdit} after a prose edit`);
  console.log(`same bytes as a clean build: ${same ? "yes" : "NO"}`);
}

/** @param {number} errors */
function reportSize(errors) {
  const parts = new Map();
  const pageSizes = [];
  for (const file of filesIn(site)) {
    const [top] = relative(site, file).split("/");
    const part = ["api", "data", "e", "search", "tags"].includes(top) ? `${top}/` : "the rest";
    const { size } = fs.statSync(file);
    const { bytes = 0, files = 0 } = parts.get(part) ?? {};
    parts.set(part, { bytes: bytes + size, files: files + 1 });
    if (part === "the rest" && fs.readFileSync(file).includes('id="error-message"')) pageSizes.push(size);
  }
  for (const [part, { bytes, files }] of parts) {
    console.log(
      `a record in ${part}: ${Math.round(bytes / errors)} bytes, ${(files / errors).toFixed(2)} files`,
    );
  }
  console.log(`mean error page: ${Math.round(pageSizes.reduce((a, b) => a + b) / pageSizes.length)} bytes`);
}

/** @param {number[]} numbers */
const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

const samples = Object.fromEntries(Object.keys(cases).map((name) => [name, []]));
for (let run = 0; run < Number(options.runs); run++) {
  // Every other round runs backwards, so that no case always follows the same one.
  const order = run % 2 === 0 ? Object.entries(cases) : Object.entries(cases).reverse();
  for (const [name, command] of order) samples[name].push(measure(command()));
}

const [{ errors }] = samples["cold build"];
console.log(`${errors} records, ${options.runs} runs, ${availableParallelism()} cores of ${cpus()[0].model}`);
const baseline = median(samples["cold build"].map((run) => run.seconds));
const row = (runs) => {
  const times = runs.map((run) => run.seconds);
  const count = runs[0].errors || errors;
  return {
    "median s": Number(median(times).toFixed(2)),
    range: `${Math.min(...times).toFixed(2)} to ${Math.max(...times).toFixed(2)}`,
    "peak MiB": Math.round(Math.max(...runs.map((run) => run.mebibytes))),
    "time a record, to cold": Number((median(times) / count / (baseline / errors)).toFixed(2)),
  };
};
console.table(Object.fromEntries(Object.entries(samples).map(([name, runs]) => [name, row(runs)])));
reportSize(errors);
reportEdit();
