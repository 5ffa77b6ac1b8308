// Measures `errbook scan --history` against a plain scan of the same checkout, in one run.
//
//     node benches/history.js ERRBOOK CHECKOUT
//
// It needs GNU time. CPU time includes that of git.

import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

const [errbook, checkout] = process.argv.slice(2).map((path) => resolve(path));

/** @param {string[]} flags */
function scan(flags) {
  const folder = mkdtempSync(join(tmpdir(), "errbook-history-"));
  const command = ["-o", "time", "-f", "%e %U %S %M", errbook, "scan", checkout, ...flags];
  const run = spawnSync("/usr/bin/time", command, { cwd: folder, encoding: "utf8", maxBuffer: 1 << 28 });
  if (run.status !== 0) throw new Error(run.error?.message ?? run.stderr);
  const [wall, user, system, kilobytes] = readFileSync(join(folder, "time"), "utf8").split(" ").map(Number);
  rmSync(folder, { recursive: true });
  return { wall, cpu: user + system, mebibytes: Math.round(kilobytes / 1024), summary: run.stdout };
}

// The first scan fills the system's cache of files.
const [, plain, history] = [scan([]), scan([]), scan(["--history"])];
console.log(history.summary);
console.log("| | Seconds | CPU seconds | MiB |\n|---|--:|--:|--:|");
for (const [name, { wall, cpu, mebibytes }] of Object.entries({ scan: plain, "scan --history": history })) {
  console.log(`| ${name} | ${wall.toFixed(1)} | ${cpu.toFixed(1)} | ${mebibytes} |`);
}
console.log(
  `| Ratio | ${(history.wall / plain.wall).toFixed(1)} | ${(history.cpu / plain.cpu).toFixed(1)} | |`,
);
