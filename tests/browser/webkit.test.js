// A reader's main paths, once more in WebKit. The other files try each of them in depth, in Chromium.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { CHECKOUT, ERRBOOK, launchWebKit, Project, publish, record } from "./harness/index.js";
import { hitsOf, paste, summarise } from "./harness/search.js";

const fixture = (name) => readFileSync(join(CHECKOUT, "tests/search", name), "utf8");
const project = new Project([
  ...JSON.parse(fixture("records.json")),
  ...Array.from({ length: 120 }, (_, n) => record(`widget${n} was left out`, { repo: "acme/many" })),
  record("The lease on {table} ran out after {seconds} seconds", {
    slug: "lease",
    proseFormat: "markdown",
    documentation:
      "Wait $\\frac{a}{b}$.\n\n::: code-group\n```sh [npm]\none\n```\n```sh [yarn]\ntwo\n```\n:::",
    filePath: "src/lib.rs",
    lineNumber: 42,
    sourceCode: ["", "fn renew() {", `    panic!("${"no ".repeat(40)}");`, "}", "// end"].join("\n"),
    sourceCodeStart: 40,
  }),
]);
const site = await publish(project);
const url = `${site.url}acme/lib/lease/`;
const page = await launchWebKit();
after(() => page.close());

const texts = (selector) => page.$$eval(selector, (all) => all.map((it) => it.textContent));

async function openSearch() {
  await page.goto(`${site.url}search/`);
  await page.waitForFunction(() => document.getElementById("results").ariaBusy === "false");
}

test("a pasted log leads to its error, which shows the log's values", async () => {
  await openSearch();
  await paste(page, "job 7 stopped\nCaused by: x.Y: The lease on orders ran out after 30 seconds");
  await page.click("#results > li a");
  await page.waitForFunction(() => !!document.querySelector("#message .value"));
  assert.deepEqual(await texts("#message .value"), ["orders", "30"]);
});

test("the page gives the hits that lookup gives, in every shared case", async () => {
  await openSearch();
  const flags = ["lookup", "--format", "json", "--limit", "20"];
  for (const { name, text, trace } of JSON.parse(fixture("cases.json"))) {
    const input = text ?? fixture(`traces/${trace}`);
    await paste(page, input);
    const lookup = spawnSync(ERRBOOK, flags, { cwd: project.root, input });
    assert.deepEqual(await hitsOf(page), JSON.parse(lookup.stdout).map(summarise), name);
  }
});

test("the error page fits a phone, and lays out its formula", async () => {
  await page.goto(url);
  const [above, below] = await page.$$eval("mfrac > *", (all) =>
    all.map((it) => it.getBoundingClientRect().top),
  );
  assert.ok(above < below);
  // The browser's window cannot be made as narrow.
  const width = await page.evaluate(async () => {
    const frame = Object.assign(document.createElement("iframe"), { src: `${location.href}?`, width: "360" });
    await new Promise((loaded) => document.body.appendChild(frame).addEventListener("load", loaded));
    return frame.contentDocument.documentElement.scrollWidth;
  });
  assert.ok(width <= 360, `${width}`);
});

test("a link picks its lines", async () => {
  await page.goto(site.url);
  await page.goto(`${url}#L41-L43`);
  assert.deepEqual(await page.$$eval(".picked", (all) => all.map((line) => line.id)), ["L41", "L42", "L43"]);
});

test("the theme switches, and the choice holds on the next page", async () => {
  await page.goto(url);
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const first = await background();
  await page.click(".theme-switch");
  await page.goto(site.url);
  assert.deepEqual([first, await background()].sort(), ["rgb(20, 21, 26)", "rgb(255, 255, 255)"]);
});

test("a click chooses a tab", async () => {
  await page.goto(url);
  await page.click("[role=tab]:last-child");
  assert.deepEqual(await texts("[role=tabpanel]:not([hidden]) pre"), ["two"]);
});

test("the filter finds rows on all pages of a list", async () => {
  await page.goto(`${site.url}acme/many/`);
  await page.type("#filter", "widget11");
  await page.waitForFunction(
    () => document.querySelector(".list-tools small").textContent === "11 of 120 match.",
  );
  assert.equal((await texts(".errors li")).length, 11);
});
