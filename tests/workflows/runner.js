// Enough of GitHub Actions to run errbook's workflows here. The shell steps are really run, by bash;
// the actions, cargo and gh are stand-ins.

import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { runInNewContext } from "node:vm";
import { parse } from "yaml";
import { CHECKOUT, ERRBOOK, Project } from "../browser/harness/project.js";

export const PAGES_URL = "https://acme.example/lib";

export function git(project, ...args) {
  const user = ["-c", "user.name=Test", "-c", "user.email=test@example.com"];
  return execFileSync("git", [...user, ...args], { cwd: project.root, encoding: "utf8" }).trim();
}

/** One repository on GitHub. Its cache and its issues' comments last from run to run. */
export class Runner {
  home = new Project();
  /** The folders that were uploaded, then deployed. */
  uploaded = [];
  deployed = [];
  /** All that the shell steps printed. */
  log = "";
  /** The folders that the steps of the last job added to PATH. */
  paths = [];
  #cache = new Set();

  /**
   * @param {Project} repository
   * @param {string} [serverUrl] stands for https://github.com
   */
  constructor(repository, serverUrl = "") {
    this.serverUrl = serverUrl;
    this.repository = repository;
  }

  /**
   * Runs the jobs in order. A step that fails ends the run with an error that holds its output.
   * @param {object} workflow
   * @param {{name: string, ref?: string, issue?: object}} trigger
   */
  run(workflow, { name, ref = "refs/heads/main", issue }) {
    const event = { repository: { default_branch: "main" }, issue };
    const github = { event_name: name, event, ref, repository: "acme/lib", token: "token" };
    const done = new Set();
    for (const [id, job] of Object.entries(workflow.jobs)) {
      if ((job.needs && !done.has(job.needs)) || !evaluate(job.if ?? "true", { github })) continue;
      const temp = new Project().write("event.json", JSON.stringify(event));
      const context = { github, runner: { os: "Linux", arch: "X64", temp: temp.root }, steps: {} };
      rmSync(this.home.path(".cargo"), { recursive: true, force: true });
      this.paths = [];
      this.#steps(job.steps, { ...job.defaults?.run, env: { ...workflow.env, ...job.env } }, context, temp);
      done.add(id);
    }
    return this;
  }

  /** The lines of a file in which a stand-in keeps its notes. */
  notes(file) {
    return existsSync(this.home.path(file)) ? this.home.read(file).trimEnd().split("\n") : [];
  }

  #steps(steps, defaults, context, temp) {
    for (const step of steps) {
      if (!evaluate(step.if ?? "true", context)) continue;
      const [repository] = step.uses?.split("@") ?? [];
      if (repository?.endsWith("/errbook")) {
        const action = parse(readFileSync(join(CHECKOUT, "action.yml"), "utf8"));
        const github = { ...context.github, action_repository: repository };
        this.#steps(action.runs.steps, {}, { ...context, github, inputs: {}, steps: {} }, temp);
        continue;
      }
      const outputs = step.uses
        ? this.#action(step.uses, expandAll(step.with, context))
        : this.#shell({ ...defaults, ...step, env: { ...defaults.env, ...step.env } }, context, temp);
      context.steps[step.id] = { outputs };
    }
  }

  #action(name, inputs) {
    switch (name) {
      case "actions/checkout@v7":
        return {};
      case "actions/configure-pages@v6":
        return { base_url: PAGES_URL };
      case "actions/cache/save@v6":
        this.#cache.add(inputs.key);
        return {};
      case "actions/cache@v6":
      case "actions/cache/restore@v6": {
        const isHit = this.#cache.has(inputs.key);
        if (!name.includes("restore")) this.#cache.add(inputs.key);
        if (!isHit) return {};
        const binary = inputs.path.replace("~", this.home.root).replace(/bin$/, "bin/errbook");
        mkdirSync(dirname(binary), { recursive: true });
        symlinkSync(ERRBOOK, binary);
        return { "cache-hit": "true" };
      }
      case "actions/upload-pages-artifact@v5":
        this.uploaded.push(inputs.path);
        return {};
      case "actions/deploy-pages@v5":
        this.deployed.push(this.uploaded.at(-1));
        return {};
      default:
        throw new Error(`no stand-in for ${name}`);
    }
  }

  #shell(step, context, temp) {
    temp.write("outputs", "").write("paths", "").write("step.sh", expand(step.run, context));
    const flags = step.shell === "bash" ? ["-eo", "pipefail"] : ["-e"];
    const path = [
      ...this.paths,
      join(import.meta.dirname, "stand-ins"),
      this.home.path(".cargo/bin"),
      "/usr/bin",
      "/bin",
    ];
    const { status, stdout, stderr, error } = spawnSync("bash", [...flags, temp.path("step.sh")], {
      cwd: this.repository.path(expand(step["working-directory"] ?? ".", context)),
      encoding: "utf8",
      env: {
        ERRBOOK,
        GITHUB_ACTION_PATH: CHECKOUT,
        GITHUB_PATH: temp.path("paths"),
        GITHUB_SERVER_URL: this.serverUrl,
        RUNNER_ARCH: context.runner.arch,
        RUNNER_OS: context.runner.os,
        GITHUB_EVENT_PATH: temp.path("event.json"),
        GITHUB_OUTPUT: temp.path("outputs"),
        GITHUB_WORKSPACE: this.repository.root,
        HOME: this.home.root,
        PATH: path.join(delimiter),
        RUNNER_TEMP: temp.root,
        ...expandAll(step.env, context),
      },
    });
    this.paths.push(...temp.read("paths").split("\n").filter(Boolean));
    if (status !== 0) throw new Error(`"${step.name}" failed:\n${error ?? stdout + stderr}`);
    this.log += stdout + stderr;
    return Object.fromEntries(
      temp
        .read("outputs")
        .split("\n")
        .map((line) => line.split("=")),
    );
  }
}

function expandAll(values, context) {
  return Object.fromEntries(
    Object.entries(values ?? {}).map(([key, value]) => [key, expand(value, context)]),
  );
}

function expand(text, context) {
  return String(text).replace(/\$\{\{(.*?)\}\}/g, (_, expression) => evaluate(expression, context) ?? "");
}

/** The workflows' expressions are also JavaScript, but for the hyphens in their names. */
function evaluate(expression, context) {
  const script = expression.replace(/('[^']*')|\.([\w-]+)/g, (_, string, name) => string ?? `?.["${name}"]`);
  const format = (pattern, value) => pattern.replace("{0}", value);
  return runInNewContext(script, { ...context, format });
}
