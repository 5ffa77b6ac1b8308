// Times `errbook todo --logs` against `grep -F -f` with the same library's literals, on a generated log of 20 MB
// that is mostly INFO lines. See docs/figures.md.
//
//   cargo build --release && ERRBOOK=target/release/errbook node benches/todo-logs.js RECORDS [MEGABYTES]
//
// RECORDS is one library's records, as `errbook scan` writes them.

import { spawnSync } from "node:child_process";
import { cpSync, readdirSync } from "node:fs";
import { ERRBOOK, Project } from "../tests/browser/harness/project.js";

const ROUNDS = 3;
/** One entry in this many is an error with a trace, and as many are warnings that no record has. */
const ERROR_RATE = 100;
/** A shorter literal is in most lines, and grep would stop at it. */
const SHORTEST_LITERAL = 12;

const [records, megabytes = 20] = process.argv.slice(2);
if (!records) throw new Error("usage: node benches/todo-logs.js RECORDS [MEGABYTES]");
const project = new Project();
cpSync(records, project.path("records"), { recursive: true });
project.run("build");
const wordings = readdirSync(project.path("site/search"))
  .filter((name) => name.startsWith("e"))
  .flatMap((name) => JSON.parse(project.read(`site/search/${name}`).replace(/^\w+\(|\);\s*$/g, "")))
  .map(({ wordings }) => wordings[0].parts);
const longestLiteral = (parts) =>
  parts
    .flatMap((part, place) => (place % 2 ? [] : part.split("\n")))
    .reduce((best, next) => (next.length > best.length ? next : best));
const literals = new Set(wordings.map(longestLiteral).filter(({ length }) => length >= SHORTEST_LITERAL));
project.write("literals.txt", [...literals].join("\n"));

let seed = 1;
const below = (limit) => {
  seed = (seed * 48271) % 0x7fffffff;
  return seed % limit;
};
const id = () => below(1e9).toString(16);
const ROUTINE = [
  () => `Finished task ${below(999)}.0 in stage ${below(99)}.0 (TID ${below(1e6)}) in ${below(9000)} ms`,
  () => `Refreshing table metadata from new version: s3://bucket/db/t/metadata/${id()}.metadata.json`,
  () => `GET /api/v1/orders/${below(1e6)} 200 ${below(900)}ms request_id=${id()}`,
  () => `Block broadcast_${below(9999)} stored as values in memory (estimated size ${below(999)} KiB)`,
  () => `Committed offset ${below(1e8)} for partition events-${below(64)}`,
];
const entry = (number) => {
  const time = new Date(1.77e12 + 37 * number).toISOString().replace(/[TZ]/g, " ");
  const start = (level) => `${time}${level} [worker-${below(16)}] com.example.Service - `;
  const kind = below(ERROR_RATE);
  if (kind === 0) return `${start("WARN")}Slow answer from peer ${id()} after ${below(9000)} ms\n`;
  if (kind > 1) return `${start("INFO")}${ROUTINE[below(ROUTINE.length)]()}\n`;
  const message = wordings[below(wordings.length)].map((part, place) => (place % 2 ? id() : part)).join("");
  return `${start("ERROR")}${message}\n${"\tat com.example.Service.handle(Service.java:88)\n".repeat(8)}`;
};
let log = "";
for (let number = 0; log.length < megabytes * 1e6; number++) log += entry(number);
project.write("app.log", log);

const commands = {
  "grep -F -f": ["grep", "-F", "-f", "literals.txt", "app.log"],
  "todo --logs": [ERRBOOK, "todo", "--logs", "app.log"],
  "todo without logs": [ERRBOOK, "todo"],
};
const seconds = {};
for (let round = 0; round < ROUNDS; round++) {
  for (const [name, [program, ...args]] of Object.entries(commands)) {
    const start = performance.now();
    const { status, stdout } = spawnSync(program, args, {
      cwd: project.root,
      encoding: "utf8",
      maxBuffer: 1e9,
    });
    if (status !== 0) throw new Error(`${name} ended with status ${status}`);
    seconds[name] = Math.min(seconds[name] ?? Infinity, (performance.now() - start) / 1000);
    if (round === 0 && name === "todo --logs") console.log(stdout.trimEnd().split("\n").at(-1));
  }
}
console.log(`${megabytes} MB, ${literals.size} literals, the fastest of ${ROUNDS} runs`);
for (const [name, time] of Object.entries(seconds))
  console.log(`${name}: ${time.toFixed(3)} s, ${(time / seconds["grep -F -f"]).toFixed(1)} times grep`);
