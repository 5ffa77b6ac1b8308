// Measures how many known throw sites `errbook scan` finds, and how long it takes.
//
//     node benches/scan.js ERRBOOK CORPUS TREES [--only NAME] [--misses]
//
// TREES holds one folder of source code for each project. CORPUS holds the known sites:
// `records/*/<project>/<id>.json`, and `origins.jsonl` with `{id, file}` for the file behind each.
// A site is found if a scan wrote a record with its file and line. Sites in comments and skipped folders
// do not count; "own" sites leave out generated files and test code too. All that is told here, without
// errbook's help, so that a fault in errbook cannot excuse a miss.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { extname, join, relative, resolve, sep } from "node:path";
import { parseArgs } from "node:util";

/** @typedef {{path: string, line: number, language: string, message: string, code?: string, isOwn?: boolean}} Site */
/** @typedef {{known: number, found: number, own: number, ownFound: number, records: number, more: number}} Tally */

/** @type {Record<string, string>} */
const LANGUAGES = {
  ".java": "Java",
  ".py": "Python",
  ".go": "Go",
  ".rs": "Rust",
  ...Object.fromEntries(
    [".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts"].map((e) => [e, "JS and TS"]),
  ),
};
const SKIPPED_FOLDER =
  /(^|\/)(\.[^/]+|_?vendor(ed)?|third[-_]?party|node_modules|generated|benchmarks|fixtures|e2e|[^/]+[-_]tests?)\//;
const TEST_FILE = /(^|\/)(test_[^/]+\.py|[^/]+_tests?\.\w+|tests\.\w+|conftest\.py)$/;
const GENERATED_MARK =
  /Code generated .*DO NOT EDIT|@generated|(auto-?|automatically |mechanically )generated/i;
const RUST_TESTS = /^#\[cfg\(test\)\]\s*mod \w+ \{[\s\S]*?^\}/gm;
const C_TOKENS = /(\/\/.*|\/\*[\s\S]*?\*\/)|r(#+)"[\s\S]*?"\2|"(?:\\[\s\S]|[^"\\])*"|'(?:\\.|[^'\\\n])'/g;
const PYTHON_TOKENS =
  /(#.*|"""[\s\S]*?"""|'''[\s\S]*?''')|"(?:\\[\s\S]|[^"\\\n])*"|'(?:\\[\s\S]|[^'\\\n])*'/g;

/** @type {(text: string) => string} */
const blank = (text) => text.replace(/[^\n]/g, "");

/**
 * The lines of a file without comments and docstrings, and again without tests and generated code too.
 * @param {string} file
 */
function codeLines(file) {
  const text = readFileSync(file, "utf8");
  const tokens = file.endsWith(".py") ? PYTHON_TOKENS : C_TOKENS;
  const code = text.replace(tokens, (token, comment) => (comment ? blank(token) : token));
  const top = text.split("\n", Math.min(40, code.slice(0, code.search(/\S/)).split("\n").length)).join("\n");
  const own =
    TEST_FILE.test(file) || GENERATED_MARK.test(top) ? blank(code) : code.replace(RUST_TESTS, blank);
  return { code: code.split("\n"), own: own.split("\n") };
}

/**
 * The corpus's sites in the scanned languages, by project. Those that count have `code`.
 * @param {string} corpus
 * @param {string} trees
 */
function knownSites(corpus, trees) {
  const [owner] = readdirSync(join(corpus, "records"));
  /** @type {Map<string, Site[]>} */
  const projects = new Map();
  let last = { file: "", code: [""], own: [""] };
  for (const origin of readFileSync(join(corpus, "origins.jsonl"), "utf8").trim().split("\n")) {
    const { id, file } = JSON.parse(origin);
    const [project, ...names] = relative(trees, file).split(sep);
    const [path, language] = [names.join("/"), LANGUAGES[extname(file)]];
    if (!language) continue;
    const { record } = JSON.parse(
      readFileSync(join(corpus, "records", owner, project, `${id}.json`), "utf8"),
    );
    if (last.file !== file) last = { file, ...codeLines(file) };
    const code = SKIPPED_FOLDER.test(path) ? "" : last.code[record.lineNumber - 1].trim();
    const isOwn = last.own[record.lineNumber - 1].trim() !== "";
    if (!projects.has(project)) projects.set(project, []);
    projects
      .get(project)
      ?.push({ path, line: record.lineNumber, language, message: record.errorMessage, code, isOwn });
  }
  return projects;
}

/**
 * Scans one project, and reads back the records.
 * @param {string} errbook
 * @param {string} tree
 */
function scan(errbook, tree) {
  const scratch = mkdtempSync(join(tmpdir(), "errbook-scan-"));
  try {
    const start = performance.now();
    execFileSync(errbook, ["scan", tree, "--repo", "bench/tree", "--quiet"], { cwd: scratch });
    const seconds = (performance.now() - start) / 1000;
    const folder = join(scratch, "records/bench/tree");
    const sites = readdirSync(folder).map((name) => {
      const text = readFileSync(join(folder, name), "utf8");
      const field = (/** @type {string} */ key) => JSON.parse(text.split(`\n${key} = `)[1].split("\n")[0]);
      const path = field("filePath");
      return {
        path,
        line: field("lineNumber"),
        language: LANGUAGES[extname(path)],
        message: field("errorMessage"),
      };
    });
    return { sites, seconds };
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    only: { type: "string" },
    misses: { type: "boolean" },
  },
});
if (positionals.length !== 3) {
  console.error("usage: node benches/scan.js ERRBOOK CORPUS TREES [--only NAME] [--misses]");
  process.exit(2);
}
const [errbook, corpus, trees] = positionals.map((path) => resolve(path));

/** @type {Record<string, Tally>} */
const tallies = {};
const place = (/** @type {Site} */ site) => `${site.path}:${site.line}`;
/** @type {(site: Site, column: keyof Tally) => void} */
const count = (site, column) => {
  for (const row of [site.language, "All"]) {
    tallies[row] ??= { known: 0, found: 0, own: 0, ownFound: 0, records: 0, more: 0 };
    tallies[row][column] += 1;
  }
};

for (const [project, known] of knownSites(corpus, trees)) {
  if (options.only && !project.match(options.only)) continue;
  const { sites, seconds } = scan(errbook, join(trees, project));
  console.log(`${project}: ${sites.length} records in ${seconds.toFixed(1)} s`);
  const [foundPlaces, knownPlaces] = [new Set(sites.map(place)), new Set(known.map(place))];
  for (const site of known.filter(({ code }) => code)) {
    const isFound = foundPlaces.has(place(site));
    count(site, "known");
    if (isFound) count(site, "found");
    if (!site.isOwn) continue;
    count(site, "own");
    if (isFound) count(site, "ownFound");
    else if (options.misses) console.log(`missed ${project}/${place(site)}  ${site.code}`);
  }
  for (const site of sites) {
    count(site, "records");
    if (!knownPlaces.has(place(site))) count(site, "more");
  }
}

/** @type {(part: number, whole: number) => number} */
const percent = (part, whole) => Number(((100 * part) / whole).toFixed(2));
const rows = Object.entries(tallies).map(([language, { known, found, own, ownFound, records, more }]) => ({
  language,
  sites: known,
  "found, %": percent(found, known),
  "own sites": own,
  "own found, %": percent(ownFound, own),
  records,
  "not in corpus": more,
}));
console.table(rows.sort((one, other) => (one.language < other.language ? -1 : 1)));
