// action.yml, against a release that .ci/package made and a server on loopback hands out.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { parse } from "yaml";
import { CHECKOUT, ERRBOOK, Project } from "../browser/harness/project.js";
import { PAGES_URL, Runner } from "./runner.js";

const ARCHIVE = "errbook-x86_64-unknown-linux-gnu.tar.gz";
const PUSH = { name: "push" };
const version = execFileSync(ERRBOOK, ["--version"], { encoding: "utf8" }).trim().split(" ")[1];
const release = (owner) => `${owner}/errbook/releases/download/v${version}`;

// The runner blocks while a step runs, so the server is a process of its own.
const SERVER = `
  const server = require("node:http").createServer((request, response) => {
    if (request.url.startsWith("/refusing/")) return response.writeHead(403).end();
    require("node:fs").readFile("." + request.url, (missing, file) => response.writeHead(missing ? 404 : 200).end(file));
  });
  server.listen(0, "127.0.0.1", () => process.stdout.write(String(server.address().port)));`;
const forge = new Project();
const server = spawn(process.execPath, ["-e", SERVER], { cwd: forge.root });
const serverUrl = `http://127.0.0.1:${(await once(server.stdout, "data"))[0]}`;
after(() => server.kill());

// A script that runs the binary under test stands in for it, since that is slow to compress.
forge.write("errbook", `#!/bin/sh\nexec "${ERRBOOK}" "$@"\n`);
execFileSync("chmod", ["+x", forge.path("errbook")]);
for (const owner of ["acme", "tampered"]) {
  const folder = forge.path(release(owner));
  execFileSync(join(CHECKOUT, ".ci/package"), [forge.path("errbook"), "x86_64-unknown-linux-gnu", folder]);
  forge.write(`${release(owner)}/SHA256SUMS`, execFileSync("sha256sum", [ARCHIVE], { cwd: folder }));
}
forge.write(`${release("tampered")}/${ARCHIVE}`, "something else");

/** A new project whose workflows install errbook from that owner's repository on GitHub. */
function initialised(owner) {
  const project = new Project();
  execFileSync("git", ["init", "--quiet", "--initial-branch=main"], { cwd: project.root });
  project.run("init", "--install-from", `https://github.com/${owner}/errbook.git`);
  // A later run takes the address from the first one's workflow.
  project.run("init", "--triage");
  project.write("records/example.md", project.read("records/example.md").replace("draft = true", ""));
  const workflow = (name) => parse(project.read(`.github/workflows/errbook-${name}.yml`));
  return { project, workflow, runner: new Runner(project, serverUrl) };
}

test("the workflows install the release in one step, without compiling", () => {
  const { project, workflow, runner } = initialised("acme");
  execFileSync("actionlint", { cwd: project.root, stdio: ["ignore", 2, 2] });
  assert.ok(workflow("triage").jobs.triage.steps.some((step) => step.uses === "acme/errbook@main"));
  const [site] = runner.run(workflow("pages"), PUSH).deployed;
  assert.ok(readFileSync(join(site, "index.html"), "utf8").includes(PAGES_URL));
  assert.deepEqual(runner.notes("cargo-calls"), []);
});

test("a release holds the completions and the man pages", () => {
  const names = execFileSync("tar", ["-tzf", forge.path(`${release("acme")}/${ARCHIVE}`)], {
    encoding: "utf8",
  });
  for (const name of ["completions/_errbook", "man/errbook.1", "man/errbook-scan.1", "NOTICES.md"]) {
    assert.ok(names.includes(`/${name}\n`), name);
  }
});

test("a wrong checksum or a server's refusal stops the run, and nothing is installed", () => {
  for (const [owner, told] of [
    ["tampered", /does not match the checksum/],
    ["refusing", /status 403/],
  ]) {
    const { workflow, runner } = initialised(owner);
    assert.throws(() => runner.run(workflow("pages"), PUSH), told);
    assert.deepEqual(runner.notes("cargo-calls"), []);
    assert.ok(!existsSync(join(runner.paths[0], "errbook")));
  }
});

test("without a release errbook is compiled once, and then comes from the cache", () => {
  const { workflow, runner } = initialised("unreleased");
  runner.run(workflow("pages"), PUSH).run(workflow("pages"), PUSH);
  assert.equal(runner.deployed.length, 2);
  assert.equal(runner.notes("cargo-calls").length, 1);
});
