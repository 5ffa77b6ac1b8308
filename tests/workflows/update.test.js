// The workflow that runs `errbook update`, against a bare repository that stands for GitHub's.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import MarkdownIt from "markdown-it";
import { parse } from "yaml";
import { Project } from "../browser/harness/project.js";
import { git, Runner } from "./runner.js";

const ISSUE = {
  number: 12,
  title: "Closed pool after a fork",
  body: "```\nError: the pool is closed for good\n    at take (pool.js:1:7)\n```",
  url: "https://github.com/acme/lib/issues/12",
  state: "OPEN",
  comments: [],
};

/** A library whose reference is up to date. */
class Library {
  project = new Project();
  origin = new Project();
  runner = new Runner(this.project);

  constructor(visibility = "PRIVATE") {
    const { project, origin, runner } = this;
    git(origin, "init", "--quiet", "--bare", "--initial-branch=main");
    git(project, "init", "--quiet", "--initial-branch=main");
    git(project, "remote", "add", "origin", "https://github.com/acme/lib");
    project.write("pool.js", 'throw new Error("the pool is closed for good");\n');
    project.run("init", "errors", "--install-from", pathToFileURL(origin.root).href);
    git(project, "remote", "set-url", "origin", origin.root);
    this.push();
    project.run("update");
    this.push();
    runner.home.write("repository.json", JSON.stringify({ visibility, hasIssuesEnabled: true }));
    runner.home.write("issues.json", JSON.stringify([ISSUE]));
  }

  push(branch = "main") {
    git(this.project, "add", "--all");
    git(this.project, "commit", "--quiet", "--message=Change");
    git(this.project, "push", "--quiet", "origin", `HEAD:${branch}`);
  }

  /** Runs the workflow, and returns the text of the open pull request. */
  week() {
    const workflow = parse(this.project.read(".github/workflows/errbook-update.yml"));
    this.runner.run(workflow, { name: "schedule" });
    git(this.project, "reset", "--quiet", "--hard", "origin/main");
    git(this.project, "clean", "--quiet", "-d", "--force");
    return this.runner.notes("pull-request").join("\n");
  }
}

test("one pull request is opened, refreshed, and closed once nothing is left to change", () => {
  const library = new Library();
  const { project, origin, runner } = library;
  execFileSync("actionlint", { cwd: project.root, stdio: ["ignore", 2, 2] });
  assert.equal(library.week(), "");
  assert.match(runner.notes("cargo-calls")[0], /--features scan /);

  project.write("tap.js", 'throw new Error("the tap is dry, @kim <b>says</b>");\n');
  library.push();
  const text = library.week();
  assert.match(text, /1 unchanged, 1 new/);
  assert.match(new MarkdownIt({ html: true }).render(text), /^<pre><code>[^<]*<\/code><\/pre>\n$/);

  project.write("valve.js", 'throw new Error("the valve is stuck");\n');
  library.push();
  assert.match(library.week(), /1 unchanged, 2 new/);
  assert.equal(git(origin, "rev-list", "--count", "main..errbook-update"), "1");
  assert.match(git(origin, "show", "errbook-update:errors/links.tsv"), /the valve is stuck/);

  project.run("update");
  library.push();
  assert.equal(library.week(), "");
});

test("a commit of someone's own on the pull request is not overwritten", () => {
  const library = new Library();
  const { project, origin, runner } = library;
  project.write("tap.js", 'throw new Error("the tap is dry");\n');
  library.push();
  library.week();
  git(project, "reset", "--quiet", "--hard", "origin/errbook-update");
  project.write("errors/records/README.md", "Ours.\n");
  library.push("errbook-update");
  const theirs = git(origin, "rev-parse", "errbook-update");
  git(project, "reset", "--quiet", "--hard", "origin/main");
  library.week();
  assert.equal(git(origin, "rev-parse", "errbook-update"), theirs);
  assert.match(runner.log, /::warning::Pull request 7 has someone's own commits/);
});

test("the issues are used only where the repository is public", () => {
  assert.equal(new Library("INTERNAL").week(), "");
  const library = new Library("PUBLIC");
  assert.notEqual(library.week(), "");
  assert.match(git(library.origin, "show", "errbook-update"), /Closed pool after a fork/);
});
