// The workflows that `errbook init` writes: linted by actionlint, and their shell steps run here.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import MarkdownIt from "markdown-it";
import { parse, stringify } from "yaml";
import { CHECKOUT, ERRBOOK, Project, record } from "../browser/harness/project.js";
import { git, PAGES_URL, Runner } from "./runner.js";

const PAGES = ".github/workflows/errbook-pages.yml";
const TRIAGE = ".github/workflows/errbook-triage.yml";
// biome-ignore lint/suspicious/noTemplateCurlyInString: this is GitHub's syntax
const ODD_FOLDER = 'it\'s "our" #1: $(touch ran) ${{ github.token }}/错误';
const EXAMPLE = readFileSync(join(CHECKOUT, "templates/init/example.md"), "utf8").replace("draft = true", "");
const PUSH = { name: "push" };
const PULL_REQUEST = { name: "pull_request", ref: "refs/pull/1/merge" };

function repository() {
  const project = new Project();
  git(project, "init", "--quiet", "--initial-branch=main");
  git(project, "commit", "--quiet", "--allow-empty", "--message=First");
  return project;
}

/** A repository with a new, pinned project in `folder`, and one that stands for errbook's own. */
function initialised(folder = ".", project = repository()) {
  const source = repository();
  const url = pathToFileURL(source.root).href;
  const report = project.run("init", folder, "--triage", "--install-from", url);
  project.write(`${folder}/records/example.md`, EXAMPLE);
  execFileSync(ERRBOOK, ["pin", "-q"], { cwd: project.path(folder) });
  const workflow = (file) => parse(project.read(file));
  return { project, source, url, report, workflow, runner: new Runner(project) };
}

const actionlint = (folder) => execFileSync("actionlint", { cwd: folder, stdio: ["ignore", 2, 2] });
const issue = (number, title, body) => ({ name: "issues", issue: { number, title, body } });

for (const folder of [".", ODD_FOLDER]) {
  test(`a push deploys, and a pull request only checks, a project in ${folder}`, () => {
    const { project, workflow, runner } = initialised(folder);
    actionlint(project.root);
    runner
      .run(workflow(PAGES), PULL_REQUEST)
      .run(workflow(PAGES), { name: "push", ref: "refs/heads/master" });
    assert.deepEqual(runner.uploaded, []);

    const [site] = runner.run(workflow(PAGES), PUSH).deployed;
    const page = "your-name/your-library/err-timeout/";
    assert.ok(readFileSync(join(site, page, "index.html"), "utf8").includes(`href="${PAGES_URL}/${page}"`));
    assert.doesNotMatch(runner.log, /warning\[|::warning/);
    assert.ok(!existsSync(project.path("ran")));
  });
}

test("a pull request fails on an unpinned link, and on a broken record at its path in the repository", () => {
  const { project, workflow, runner } = initialised("docs/errors");
  project.write("docs/errors/records/new.json", JSON.stringify(record("a new error")));
  assert.throws(() => runner.run(workflow(PAGES), PULL_REQUEST), /"Check that every link is pinned" failed/);
  project.write("docs/errors/records/new.json", '{"repo": ');
  assert.throws(
    () => runner.run(workflow(PAGES), PULL_REQUEST),
    /::error file=docs\/errors\/records\/new\.json,/,
  );
});

test("errbook is installed once for each of its commits", () => {
  const { source, url, workflow, runner } = initialised();
  const first = git(source, "rev-parse", "HEAD");
  runner
    .run(workflow(PAGES), PUSH)
    .run(workflow(PAGES), PUSH)
    .run(workflow(TRIAGE), issue(1, "Hi", null));
  git(source, "commit", "--quiet", "--allow-empty", "--message=Second");
  const held = workflow(PAGES);
  held.env.ERRBOOK_COMMIT = first;
  const install = (commit) => `install --git ${url} --rev ${commit} --locked --no-default-features errbook`;
  assert.deepEqual(runner.run(held, PUSH).notes("cargo-calls"), [install(first)]);
  const second = git(source, "rev-parse", "HEAD");
  assert.deepEqual(runner.run(workflow(PAGES), PUSH).notes("cargo-calls"), [install(first), install(second)]);
});

test("without a source that exists, nothing is installed", () => {
  const project = repository();
  project.run("init");
  const [workflow, runner] = [parse(project.read(PAGES)), new Runner(project)];
  assert.throws(() => runner.run(workflow, PUSH), /::error::Set ERRBOOK_GIT_URL/);
  workflow.env.ERRBOOK_GIT_URL = pathToFileURL(project.path("nothing")).href;
  assert.throws(() => runner.run(workflow, PUSH), /"Find errbook's commit" failed/);
  assert.deepEqual(runner.notes("cargo-calls"), []);
});

test("the steps given for an existing site build into its errors/ folder", () => {
  const file = ".github/workflows/docs.yml";
  const steps = [{ uses: "actions/checkout@v7" }, { uses: "actions/deploy-pages@v5" }];
  const docs = { on: "push", jobs: { docs: { "runs-on": "ubuntu-latest", steps } } };
  const existing = repository().write(file, stringify(docs)).write("_site/index.html", "Our docs");
  const { project, report, workflow, runner } = initialised("reference", existing);
  const [env, added] = report.split("\n\n").filter((part) => /^(env:| +- uses:)/.test(part));
  steps.splice(1, 0, ...parse(added));
  project.write(file, stringify({ ...parse(env), ...docs }));
  actionlint(project.root);

  runner.run(workflow(file), PUSH).run(workflow(TRIAGE), issue(1, "ERR_TIMEOUT", null));
  assert.equal(project.read("_site/index.html"), "Our docs");
  assert.ok(project.read("_site/errors/index.html").includes(`href="${PAGES_URL}/errors/"`));
  assert.ok(runner.notes("comments-1").join().includes(`${PAGES_URL}/errors/your-name/`));
});

test("the steps given for a docs generator build into a free folder that it copies", () => {
  const file = ".github/workflows/docs.yml";
  const steps = [{ uses: "actions/checkout@v7" }, { run: "echo mkdocs gh-deploy" }];
  const docs = { on: "push", jobs: { docs: { "runs-on": "ubuntu-latest", steps } } };
  const existing = repository().write(file, stringify(docs)).write("mkdocs.yml", "");
  const { project, report, workflow, runner } = initialised("errors", existing.write("docs/errors.md", ""));
  const [env, added] = report.split("\n\n").filter((part) => /^(env:| +- )/.test(part));
  steps.splice(1, 0, ...parse(added));
  project.write(file, stringify({ ...parse(env), ...docs }));
  actionlint(project.root);

  runner.run(workflow(file), PUSH);
  assert.ok(existsSync(project.path("docs/error-reference/your-name/your-library/err-timeout/index.html")));
});

test("triage comments once, and only where a code or a message matches", () => {
  const { workflow, runner } = initialised("docs");
  const matching = issue(1, "It hangs", "```\nTimeoutError: no reply from db-1 after 10 seconds\n```");
  const comment = runner.run(workflow(TRIAGE), matching).notes("comments-1");
  assert.ok(comment.join().includes(`${PAGES_URL}/your-name/your-library/err-timeout/`));
  assert.deepEqual(runner.run(workflow(TRIAGE), matching).notes("comments-1"), comment);
  for (const other of [
    issue(2, "Reply in seconds?", "A network timeout option, please."),
    issue(2, "?", null),
  ]) {
    assert.deepEqual(runner.run(workflow(TRIAGE), other).notes("comments-2"), []);
  }
});

test("an issue's text is never run, and adds no mention or markup to the comment", () => {
  const { project, workflow, runner } = initialised();
  const texts = [
    "@evil",
    "` @evil ``` <img src=evil> `",
    "[evil](https://evil.example) | **evil** | #1",
    "\"; touch evil; ' $(touch evil) `touch evil`",
    "x\n```\n# evil\n::error::evil\n<!-- evil",
    "evil".repeat(16000),
  ];
  for (const [number, text] of texts.entries()) {
    const body = `ERR_TIMEOUT\nTimeoutError: no reply from ${text} after 10 seconds`;
    const comment = runner
      .run(workflow(TRIAGE), issue(number, text, body))
      .notes(`comments-${number}`)
      .join("\n");
    assert.ok(comment.includes("err-timeout") && comment.length < 65536);
    const outsideCode = new MarkdownIt({ html: true }).render(comment).replace(/<code.*?<\/code>/gs, "");
    assert.doesNotMatch(outsideCode, /evil/, comment);
  }
  assert.ok(!existsSync(project.path("evil")));
  assert.doesNotMatch(runner.log, /evil/);
});

test("this repository has the workflow that users get, installing from itself", () => {
  const project = new Project();
  project.run("init");
  // biome-ignore lint/suspicious/noTemplateCurlyInString: this is GitHub's syntax
  const source = "ERRBOOK_GIT_URL: ${{ github.server_url }}/${{ github.repository }}";
  assert.equal(
    readFileSync(join(CHECKOUT, PAGES), "utf8"),
    project.read(PAGES).replace('ERRBOOK_GIT_URL: ""', source),
  );
});
