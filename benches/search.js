// Measures search in Chromium: accuracy, false matches, bytes, round trips and time. See docs/figures.md.
//
//   cargo build --release && ERRBOOK=target/release/errbook node benches/search.js CORPUS
//
// CORPUS/records/ holds one record a file, and CORPUS/queries.jsonl lines of {kind, text, ids}, where
// ids are the right answers.

import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { gzipSync } from "node:zlib";
import { ERRBOOK, launch, newPage, Project, publish } from "../tests/browser/harness/index.js";
import { hitsOf, paste, summarise } from "../tests/browser/harness/search.js";

const COLD_QUERIES = 50;
/** Long enough that requests sent together overlap, even on a busy machine. */
const LATENCY_MS = 300;
/** What the index is made from. The rest would only slow the builds. */
const INDEXED =
  /^(id|repo|slug|error(Code|Class|Message)|messagePattern|filePath|severity|language|tags|lineNumber|documentation)$/;

const [corpus] = process.argv.slice(2);
if (!corpus) {
  console.error("usage: node benches/search.js CORPUS");
  process.exit(2);
}

const queries = readFileSync(join(corpus, "queries.jsonl"), "utf8").trim().split("\n").map(JSON.parse);
const records = readdirSync(join(corpus, "records"), { recursive: true })
  .filter((name) => name.endsWith(".json"))
  .map((name) => JSON.parse(readFileSync(join(corpus, "records", name), "utf8")))
  .map((file) =>
    Object.fromEntries(Object.entries(file.record ?? file).filter(([key]) => INDEXED.test(key))),
  );
const browser = await launch();

/** Builds a site, and runs every query in one page of it twice: the second time its shards are loaded. */
async function ask(records) {
  const project = new Project(records);
  const site = await publish(project);
  const { page } = await newPage(browser);
  await page.goto(`${site.url}search/`);
  const answers = [];
  for (const query of queries) {
    await paste(page, query.text);
    const milliseconds = await paste(page, query.text);
    answers.push({ ...query, milliseconds, hits: await hitsOf(page) });
  }
  await page.context().close();
  return { project, site, answers };
}

/** Opens a link to `text` with an empty cache, and counts everything up to the hits, the page included. */
async function cold({ project, site }, text) {
  const { page } = await newPage(browser);
  const network = await page.context().newCDPSession(page);
  const conditions = { offline: false, latency: LATENCY_MS, downloadThroughput: -1, uploadThroughput: -1 };
  await network.send("Network.enable");
  await network.send("Network.emulateNetworkConditions", conditions);
  await page.goto(`${site.url}search/#${new URLSearchParams({ q: text })}`);
  await page.locator("#search-status:not(:empty)").waitFor();
  const requests = await page.evaluate(() => {
    const entries = performance.getEntries().filter((entry) => entry.responseEnd);
    return entries.map((entry) => entry.toJSON());
  });
  await page.context().close();

  const path = ({ name }) => name.slice(site.url.length).split("#")[0].replace(/\/$/, "/index.html");
  const size = (file) => gzipSync(readFileSync(project.path(`site/${file}`))).length;
  const kilobytes = [...new Set(requests.map(path))].reduce((sum, file) => sum + size(file), 0) / 1000;
  // The longest chain of requests of which each began after the one before had been answered.
  const chains = [];
  for (const { startTime, responseEnd, name } of requests.sort((a, b) => a.startTime - b.startTime)) {
    const before = chains.filter((chain) => chain.end <= startTime).map((chain) => chain.trips);
    // Nothing waits for the icon, which the browser asks for last.
    if (!name.endsWith(".svg")) chains.push({ end: responseEnd, trips: 1 + Math.max(0, ...before) });
  }
  return { kilobytes, trips: Math.max(...chains.map((chain) => chain.trips)) };
}

function agreesWithLookup(project, { text, hits }) {
  const options = { cwd: project.root, input: text, encoding: "utf8" };
  const { stdout } = spawnSync(ERRBOOK, ["lookup", "--format", "json", "--limit", "20"], options);
  return isDeepStrictEqual(JSON.parse(stdout).map(summarise), hits);
}

function printShare(title, items, test) {
  const count = items.filter(test).length;
  console.log(`${title}: ${((100 * count) / items.length).toFixed(1)}% (${count} of ${items.length})`);
}

function printSpread(title, numbers) {
  const sorted = numbers.toSorted((a, b) => a - b);
  const at = (share) => Number(sorted[Math.ceil(share * sorted.length) - 1].toFixed(1));
  console.log(`${title}: median ${at(0.5)}, 95th percentile ${at(0.95)}, most ${at(1)}`);
}

const whole = await ask(records);
const answering = new Set(queries.flatMap(({ ids }) => ids));
const lacking = await ask(records.filter(({ id }) => !answering.has(id)));
const colds = [];
for (const { text } of queries.slice(0, COLD_QUERIES)) colds.push(await cold(whole, text));
console.log(`${records.length} records, Chromium ${browser.version()}`);
await browser.close();

const isMatch = ({ hits }) => hits.some(({ match }) => match !== "words");
const wordsOf = (message) => message.toLowerCase().replace(/%\w|\{[^}]*\}|[^\p{L}\p{N}]/gu, "");
const wording = new Map(records.map(({ id, errorMessage }) => [id, wordsOf(errorMessage)]));
const isOtherWording = ({ ids, hits }) =>
  isMatch({ hits: hits.filter(({ id }) => wording.get(id) !== wording.get(ids[0])) });
for (const kind of new Set(queries.map(({ kind }) => kind))) {
  const [present, absent] = [whole, lacking].map(({ answers }) => answers.filter((one) => one.kind === kind));
  printShare(`${kind}: right page first`, present, ({ ids, hits }) => ids.includes(hits[0]?.id));
  printShare(`${kind}: labelled a match`, present, isMatch);
  printShare(`${kind}: labelled a match when its error is not in the site`, absent, isMatch);
  printShare(
    `${kind}: the same, but for messages that differ only in case or punctuation`,
    absent,
    isOtherWording,
  );
}
printShare("same hits as lookup", whole.answers, (answer) => agreesWithLookup(whole.project, answer));
const spreads = {
  "cold query, KB gzipped": colds.map(({ kilobytes }) => kilobytes),
  "cold query, round trips": colds.map(({ trips }) => trips),
  "paste to hits, ms": whole.answers.map(({ milliseconds }) => milliseconds),
};
for (const [title, numbers] of Object.entries(spreads)) printSpread(title, numbers);
console.log(`files in search/: ${whole.project.files("site/search").length}`);
