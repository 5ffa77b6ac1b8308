// The browser's ranking and `errbook lookup` give the same hits. The site is large enough for words to
// count as common, and for a long log to ask for more shards than one query may fetch.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { MAX_ANCHOR_SHARDS, PAGE_SIZE } from "../../static/search/constants.js";
import { Query } from "../../static/search/query.js";
import { search } from "../../static/search/rank.js";
import { Shards } from "../../static/search/shards.js";
import { ERRBOOK, Project, record } from "../browser/harness/project.js";

let seed = 1;
const below = (limit) => {
  seed = (seed * 48271) % 2147483647;
  return seed % limit;
};
const pick = (items) => items[below(items.length)];
const SYLLABLES = "ba de fi go ku la me ni po ru sa te vi wo zu".split(" ");
const RARE = Array.from({ length: 1500 }, () => [0, 1, 2].map(() => pick(SYLLABLES)).join(""));
const SHAPES = [
  (a, b) => `failed to open ${a} ${b}: %s`,
  (a, b, c) => `Cannot ${a} the ${b} {name} for ${c}`,
  (a, b) => `invalid ${a} '{}' in table ${b}`,
  (a, b, c) => `${a} ${b} is not a valid ${c}`,
  (a) => `%d ${a} failed`,
  (a) => `无法连接到 ${a} 服务器 {}`,
];
const records = Array.from({ length: 3000 }, (_, number) =>
  record(pick(SHAPES)(pick(RARE), pick(RARE), pick(RARE)), {
    repo: `acme/lib${number % 3}`,
    errorCode: number % 5 === 0 ? `ERR_${pick(RARE).toUpperCase()}_${number}` : undefined,
    errorClass: pick(["ValueError", "IOException", undefined]),
    filePath: `src/${pick(RARE)}/file${number}.py`,
  }),
);

const printed = ({ errorMessage }) =>
  errorMessage.replace(/%[sd]|\{\w*\}/g, () => pick(["42", "/tmp/a b", "orders"]));
const QUERIES = [
  (error) => printed(error),
  (error) =>
    `2026-01-02 10:11:12 ERROR [main] ${error.errorClass}: ${printed(error)}\n  File "${error.filePath}", line 3`,
  (error) => `Error: ${printed(pick(records))}\nCaused by: \x1b[31m${printed(error)}\x1b[0m`,
  (error) => JSON.stringify({ level: "error", msg: printed(error) }),
  (error) => `failed to open table ${error.errorMessage.split(" ").slice(1, 4).join(" ").slice(0, -2)}`,
  (error) => `request ended with ${error.errorCode ?? "no code"}`,
];
const longLog = () => Array.from({ length: 200 }, () => `error: ${printed(pick(records))}`).join("\n");

const project = new Project(records);
project.run("build");
const manifest = JSON.parse(project.read("site/search/manifest.json"));
const shards = new Shards(manifest, async (name) =>
  JSON.parse(project.read(`site/search/${name}`).replace(/^\w+\(|\);\s*$/g, "")),
);

async function assertSameHits(text) {
  const { hits } = await search(shards, new Query(text), {}, PAGE_SIZE);
  const args = ["lookup", "--format", "json", "--limit", String(PAGE_SIZE)];
  const { stdout } = spawnSync(ERRBOOK, args, { cwd: project.root, input: text, encoding: "utf8" });
  assert.deepEqual(
    hits.map(({ entry, label, found }) => [entry.id, label, found?.values ?? []]),
    JSON.parse(stdout).map(({ id, match, values }) => [id, match, values]),
    text.slice(0, 300),
  );
  return hits.length;
}

test("both rankings agree on messages, logs and words, common ones among them", async () => {
  assert.ok(manifest.common.includes("failed"));
  let hits = 0;
  for (let round = 0; round < 25; round++) {
    for (const query of QUERIES) hits += await assertSameHits(query(pick(records)));
  }
  assert.ok(hits > 500, `only ${hits} hits were compared`);
});

test("both rankings agree on a log that reaches more shards than a query may fetch", async () => {
  for (const text of [longLog(), longLog(), longLog()]) {
    const wanted = new Query(text)
      .anchors(manifest.anchors)
      .map((anchor) => anchor % manifest.entries.length);
    assert.ok(new Set(wanted).size > MAX_ANCHOR_SHARDS);
    await assertSameHits(text);
  }
});
