// Scores scan and lookup on logs that people pasted in public issues.
//
//   cargo build --release && node benches/real-logs.js CASES... CHECKOUTS [--history] [--work DIR] [--failures]
//
// CASES       JSON Lines, one log per line: see `Case` below. real-logs.tsv lists the cases behind the docs' figures
// CHECKOUTS   a folder with a checkout of each library, named like its repository
// --history   scan with `--history`
// --work      keep the projects in this folder, and scan only the libraries that are not there yet
// --rescan    with --work: scan again all the same
// --only      only the libraries or languages in this comma-separated list
// --languages also give the figures of each language
// --failures  list each log that missed, and why. A log that was studied this way is no longer held out
// --list      print the cases as the rows of real-logs.tsv, and score nothing. It takes no CHECKOUTS
//
// Each library is scanned with no config and built as a site of its own. A page is right if its message, or a
// former one, holds the case's `literal`. The figures are:
//
// with a record     of the logs whose wording is in the code: a record that is not removed has that wording today
// right             of the library's own logs: the first hit is right, and labelled a match
// wrong             of all logs: the first hit is labelled a match, and is not right
// foreign, matched  of the logs of another project's error: `lookup` gives a wrong match
// foreign, posted   the same with `--issue`. A scan explains nothing, so `--explained` would silence every answer.
//                   It is left out, which counts what would be posted once every error is explained
// typo              the right page is among the first five for three of its words, one with a generated typo

import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";

/**
 * @typedef {object} Case
 * @property {string} source The address of the issue
 * @property {string} repo The library, as `owner/name`
 * @property {string} log The program's output, as pasted
 * @property {string | null} literal A piece of the library's own wording, in which `{}` stands for any
 *   placeholder. Null if the cause is another project's, so that no page should be labelled a match
 * @property {boolean} at_head Whether the checkout still has the wording
 * @property {string[]} [also] Pieces of other messages that are as right
 * @property {boolean} [wrapper_only] With no `literal`: the log holds a wrapper of the library's, which may match
 * @property {boolean} [cut] The log is only the start of what was pasted
 * @property {string} [part] `tuning` or `held-out`
 * @property {string} [language]
 * @property {string} [commit] The commit at which the case was labelled
 * @property {string | null} [file] Where the wording is, or was
 */

/**
 * @typedef {object} ErrorRecord
 * @property {string} id
 * @property {string} errorMessage
 * @property {{ errorMessage: string }[]} [formerMessages]
 * @property {string | null} [removedIn]
 */

/** @typedef {{ id: string, message: string, match: string }} Hit */

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    history: { type: "boolean" },
    work: { type: "string" },
    rescan: { type: "boolean" },
    only: { type: "string" },
    languages: { type: "boolean" },
    failures: { type: "boolean" },
    list: { type: "boolean" },
  },
});
const caseFiles = options.list ? positionals : positionals.slice(0, -1);
const checkouts = positionals[positionals.length - 1];
if (caseFiles.length === 0) {
  throw new Error(
    "usage: node benches/real-logs.js CASES... CHECKOUTS [--history] [--work DIR] [--failures]",
  );
}
const errbook = resolve(process.env.ERRBOOK ?? join(import.meta.dirname, "../target/release/errbook"));

/** @param {string} repo */
const nameOf = (repo) => repo.split("/")[1];

function readCases() {
  const only = options.only?.toLowerCase().split(",");
  const lines = caseFiles.flatMap((file) => fs.readFileSync(file, "utf8").split("\n").filter(Boolean));
  /** @type {Case[]} */
  const cases = lines.map((line) => JSON.parse(line));
  const names = (/** @type {Case} */ { repo, language }) => [nameOf(repo), language ?? ""];
  return cases.filter((each) => !only || names(each).some((name) => only.includes(name.toLowerCase())));
}

/**
 * @param {string} project
 * @param {string[]} command
 * @param {string} [input]
 */
function run(project, command, input) {
  const result = spawnSync(errbook, command, { cwd: project, input, encoding: "utf8", maxBuffer: 1 << 28 });
  if (result.error) throw result.error;
  return result;
}

/** Earlier releases, which are scored for comparison, have no `--issue`. */
const readsIssues = !options.list && run(".", ["lookup", "--help"]).stdout.includes("--issue");

/**
 * Scans and builds one library, and returns its records: none if the binary cannot read its language.
 * @param {string} repo
 * @param {string} project
 * @returns {ErrorRecord[]}
 */
function buildLibrary(repo, project) {
  const succeed = (/** @type {string[]} */ command) => {
    const { status, stderr } = run(project, command);
    if (status !== 0) throw new Error(`errbook ${command.join(" ")} failed for ${repo}:\n${stderr}`);
  };
  const flags = options.history ? ["--history"] : [];
  const scanned = join(project, [".scanned", ...flags].join(""));
  if (options.rescan || !fs.existsSync(scanned)) {
    fs.rmSync(project, { recursive: true, force: true });
    fs.mkdirSync(project, { recursive: true });
    succeed(["scan", resolve(checkouts, nameOf(repo)), "--repo", repo, ...flags]);
    fs.writeFileSync(scanned, "");
  }
  const records = join(project, "records");
  if (!fs.existsSync(records) || fs.readdirSync(records).length === 0) return [];
  succeed(["build"]);
  const folder = join(project, "site/data/repos");
  const files = fs.readdirSync(folder, { recursive: true, encoding: "utf8" });
  return files
    .filter((file) => file.endsWith(".json"))
    .flatMap((file) => {
      const data = JSON.parse(fs.readFileSync(join(folder, file), "utf8"));
      return data.errors ?? data;
    });
}

/**
 * @param {string} project
 * @param {string} text
 * @param {string[]} flags
 * @returns {Hit[]}
 */
function lookup(project, text, ...flags) {
  const { stdout, stderr } = run(project, ["lookup", "--format", "json", "--limit", "5", ...flags], text);
  if (!stdout) throw new Error(`errbook lookup failed in ${project}:\n${stderr}`);
  return JSON.parse(stdout);
}

/**
 * The ids of the records that are a right answer to a case.
 * @param {Case} each
 * @param {ErrorRecord[]} records
 */
function rightIds({ literal, also = [] }, records) {
  if (!literal) return new Set();
  const escaped = (/** @type {string} */ text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  const placeholder = String.raw`(?:[$#]?\{[^}]*\}|[%$]\S+)`;
  const pieces = [literal, ...also].map((piece) => piece.split("{}").map(escaped).join(placeholder));
  const pattern = new RegExp(pieces.join("|"));
  const isRight = (/** @type {ErrorRecord} */ record) =>
    [record, ...(record.formerMessages ?? [])].some(({ errorMessage }) => pattern.test(errorMessage));
  return new Set(records.filter(isRight).map(({ id }) => id));
}

/**
 * The three longest words of a literal, in their order, with two letters of the longest swapped.
 * @param {string} literal
 */
function wordsWithTypo(literal) {
  const words = [...new Set(literal.toLowerCase().match(/[a-z]{3,}/g))];
  const chosen = words.toSorted((a, b) => b.length - a.length).slice(0, 3);
  if (chosen.length < 3) return undefined;
  const letters = [...chosen[0]];
  let at = Math.floor(letters.length / 2);
  if (letters[at] === letters[at - 1]) at -= 1;
  [letters[at - 1], letters[at]] = [letters[at], letters[at - 1]];
  const kept = words.filter((word) => chosen.includes(word));
  return kept.map((word) => (word === chosen[0] ? letters.join("") : word)).join(" ");
}

/**
 * @param {Case} each
 * @param {ErrorRecord[]} records
 * @param {string} project
 */
function score(each, records, project) {
  const right = rightIds(each, records);
  const present = records
    .filter(({ removedIn }) => !removedIn)
    .map(({ id, errorMessage }) => ({ id, errorMessage }));
  const firstHit = (/** @type {string[]} */ ...flags) =>
    records.length > 0 ? lookup(project, each.log, ...flags).at(0) : undefined;
  const isLabelled = (/** @type {Hit | undefined} */ hit) => hit !== undefined && hit.match !== "words";
  const first = firstHit();
  const answered = isLabelled(first) && right.has(first?.id);
  const foreign = !each.literal && !each.wrapper_only;
  const typed = each.literal && right.size > 0 ? wordsWithTypo(each.literal) : undefined;
  return {
    ...each,
    first,
    typed,
    foreign,
    recorded: (each.at_head ? rightIds(each, present) : right).size > 0,
    answered,
    misled: isLabelled(first) && !answered && !each.wrapper_only,
    posted: foreign && readsIssues && isLabelled(firstHit("--issue")),
    forgiven: typed !== undefined && lookup(project, typed).some(({ id }) => right.has(id)),
  };
}

/** @typedef {ReturnType<typeof score>} Result */

/** @param {Result[]} results */
function figures(results) {
  /**
   * @param {Result[]} among
   * @param {keyof Result} flag
   */
  const share = (among, flag) => {
    const count = among.filter((result) => result[flag]).length;
    return among.length === 0 ? "-" : `${count}/${among.length} ${Math.round((100 * count) / among.length)}%`;
  };
  const own = results.filter(({ literal }) => literal);
  const current = own.filter(({ at_head }) => at_head);
  const foreign = results.filter((result) => result.foreign);
  return {
    "with a record": share(current, "recorded"),
    right: share(own, "answered"),
    wrong: share(results, "misled"),
    "foreign, matched": share(foreign, "misled"),
    "foreign, posted": readsIssues ? share(foreign, "posted") : "-",
    typo: share(
      own.filter(({ typed }) => typed),
      "forgiven",
    ),
  };
}

/** @param {Result[]} results */
function printFailures(results) {
  for (const { repo, source, literal, at_head, first, typed, ...outcome } of results) {
    const expected = literal && (at_head || options.history);
    const reasons = [
      expected && !outcome.recorded && "no record",
      outcome.recorded && !outcome.answered && "not first and labelled",
      outcome.misled && "a wrong match",
      outcome.posted && "posted",
      typed && !outcome.forgiven && `\`${typed}\` misses`,
    ].filter(Boolean);
    if (reasons.length === 0) continue;
    console.log(`${repo}: ${reasons.join(", ")}\n  ${source}\n  expected ${JSON.stringify(literal)}`);
    if (first) console.log(`  got (${first.match}) ${JSON.stringify(first.message)}`);
  }
}

/** @param {Case[]} cases */
function printList(cases) {
  console.log(["part", "source", "repo", "language", "commit", "wording", "file", "paste"].join("\t"));
  for (const { part, source, repo, language, commit, file, at_head, literal, cut } of cases) {
    const wording = literal ? (at_head ? "current" : "former") : "foreign";
    console.log(
      [part, source, repo, language, commit, wording, file ?? "-", cut ? "cut" : "whole"].join("\t"),
    );
  }
}

/** @param {Case[]} cases */
function printScores(cases) {
  const work = options.work ?? fs.mkdtempSync(join(tmpdir(), "errbook-bench-"));
  if (!options.work) process.on("exit", () => fs.rmSync(work, { recursive: true, force: true }));
  const results = [...new Set(cases.map(({ repo }) => repo))].flatMap((repo) => {
    const project = resolve(work, nameOf(repo));
    const records = buildLibrary(repo, project);
    return cases.filter((each) => each.repo === repo).map((each) => score(each, records, project));
  });
  if (options.failures) printFailures(results);
  /** @type {("language" | "part")[]} */
  const groups = options.languages ? ["language", "part"] : ["part"];
  const rows = groups.flatMap((key) =>
    [...new Set(results.flatMap((result) => result[key] ?? []))].map((value) => [
      value,
      figures(results.filter((result) => result[key] === value)),
    ]),
  );
  console.table(Object.fromEntries([...rows, ["all", figures(results)]]));
}

(options.list ? printList : printScores)(readCases());
