// The browser's ranking and `errbook lookup` give the same hits. The site is large enough for words to
// count as common, and for a long log to ask for more shards than one query may fetch.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { MAX_ANCHOR_SHARDS, PAGE_SIZE } from "../../static/search/constants.js";
import { readLog, search } from "../../static/search/log.js";
import { Query } from "../../static/search/query.js";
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
    errorCode: [`ERR_${pick(RARE).toUpperCase()}_${number}`, String(number), "SHARED-01"][number % 10],
    function: `Store.${pick(RARE)}_all`,
    lineNumber: 1 + below(5),
    documentation: `The ${pick(RARE)} was ${pick(RARE)}ed too early.`,
    removedIn: number % 7 === 0 ? "1.5" : undefined,
    formerMessages:
      number % 4 === 0
        ? [{ errorMessage: pick(SHAPES)(pick(RARE), pick(RARE), "old"), until: "0.9" }]
        : undefined,
    id: (number * 4099 + 2 ** 20).toString(16).padEnd(16, "a"),
    errorClass: pick(["ValueError", "IOException", undefined]),
    filePath: `src/${pick(RARE)}/file${number}.py`,
  }),
);

const printed = ({ errorMessage }) =>
  errorMessage.replace(/%[sd]|\{\w*\}/g, () => pick(["42", "/tmp/a b", "orders"]));
const withTypo = (text) => {
  const at = below(text.length);
  return text.slice(0, at) + pick(["", "x", "é"]) + text.slice(at + below(2));
};
const QUERIES = [
  (error) => printed(error),
  (error) =>
    `2026-01-02 10:11:12 ERROR [main] ${error.errorClass}: ${printed(error)}\n  File "${error.filePath}", line 3`,
  (error) => `Error: ${printed(pick(records))}\nCaused by: \x1b[31m${printed(error)}\x1b[0m`,
  (error) => JSON.stringify({ level: "error", msg: printed(error) }),
  (error) => `failed to open table ${error.errorMessage.split(" ").slice(1, 4).join(" ").slice(0, -2)}`,
  (error) => `request ended with ${error.errorCode ?? "no code"}`,
  (error) => `Error #${error.errorCode ?? 7}: ${printed(error)}, see ERR-${pick(records).id}`,
  (error) =>
    `ERROR ${printed(error.formerMessages?.[0] ?? error)} retry=3\nWARN Input refused, ${printed(pick(records))}`,
  (error) =>
    `  File "/lib/${pick([error, pick(records)]).filePath}", line 3, in ${pick([error.function, "main"])}\n` +
    `    ${pick(["raise error", "row.x"])}\n${pick(["ValueError", "TypeError"])}: ${printed(error)}`,
  (error) =>
    `job 7 stopped\nError: ${printed(error)
      .replace(" ", pick([" just ", " "]))
      .replace(/ \S+ /, pick([" ", "$&"]))}`,
  (error) =>
    withTypo(
      error.errorMessage
        .match(/[a-z]{4,}/g)
        .slice(-3)
        .join(" "),
    ),
  (error) => `${printed(pick(records))}\n\n**${printed(error)}**`.replace(/^/gm, pick(["    ", "> ", ">\t"])),
  (error) =>
    `IOException: ${printed(error)}\n\tat a.B.c(B.${pick(["java", "py"])}:1)\n\tat a.B.d(Native Method)`,
  (error) => error.documentation.slice(4, -11).replace("ed", "ing"),
];
const longLog = (start) => Array.from({ length: 200 }, () => start() + printed(pick(records))).join("\n");

const project = new Project(records);
project.run("build");
const manifest = JSON.parse(project.read("site/search/manifest.json"));
const shards = new Shards(manifest, async (name) =>
  JSON.parse(project.read(`site/search/${name}`).replace(/^\w+\(|\);\s*$/g, "")),
);

async function assertSameHits(text) {
  const { hits } = await search(shards, await readLog(shards, text), {}, PAGE_SIZE);
  const args = ["lookup", "--format", "json", "--limit", String(PAGE_SIZE)];
  const { stdout } = spawnSync(ERRBOOK, args, { cwd: project.root, input: text, encoding: "utf8" });
  assert.deepEqual(
    hits.map((hit) => {
      const matched = hit.label === "words" ? null : hit.entry.wordings[hit.wording].parts.join("");
      return [hit.entry.id, hit.label, hit.values, matched, hit.count];
    }),
    JSON.parse(stdout).map(({ id, match, values, matched, count = 1 }) => [
      id,
      match,
      values,
      matched,
      count,
    ]),
    text.slice(0, 300),
  );
  return hits.length;
}

test("both rankings agree on messages, logs and words, common ones among them", async () => {
  assert.ok(manifest.common.includes("failed"));
  let hits = 0;
  for (let round = 0; round < 15; round++) {
    for (const query of QUERIES) hits += await assertSameHits(query(pick(records)));
  }
  assert.ok(hits > 500, `only ${hits} hits were compared`);
});

test("both rankings agree on a log of many events", async () => {
  const levels = ["INFO", "WARN", "ERROR", "FATAL"];
  for (const count of [1, 2, 4])
    await assertSameHits(longLog(() => `10:11:12 ${pick(levels.slice(0, count))} `));
  for (let round = 0; round < 3; round++)
    await assertSameHits(
      longLog(() => pick(["", "", "", "  ", "Error: ", "warning: ", "\tat a.B.c(B.py:1)\n"])),
    );
});

test("both rankings agree on an event that reaches more shards than a query may fetch", async () => {
  const text = `error:\n${longLog(() => "  error: ")}`;
  const [event] = await readLog(shards, text);
  const wanted = new Query(event, true)
    .anchors(manifest.anchors)
    .map((anchor) => anchor % manifest.entries.length);
  assert.ok(new Set(wanted).size > MAX_ANCHOR_SHARDS);
  await assertSameHits(text);
});
