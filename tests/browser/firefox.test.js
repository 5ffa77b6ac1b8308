// A reader's main paths, once more in Firefox. The other files try each of them in depth, in Chromium.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { CHECKOUT, ERRBOOK, launchFirefox, Project, publish, record } from "./harness/index.js";
import { hitsOf, paste, summarise } from "./harness/search.js";

const fixture = (name) => readFileSync(join(CHECKOUT, "tests/search", name), "utf8");
const project = new Project([
  ...JSON.parse(fixture("records.json")),
  ...Array.from({ length: 120 }, (_, n) => record(`widget${n} was left out`, { repo: "acme/many" })),
  record("The lease on {table} ran out after {seconds} seconds", {
    slug: "lease",
    documentation: "Another writer took it.",
    solutions: ["Renew it sooner."],
    filePath: "src/lib.rs",
    lineNumber: 42,
    sourceCode: ["", "fn renew() {", '    panic!("no");', "}", "// end"].join("\n"),
    sourceCodeStart: 40,
  }),
]);
const fences = "::: code-group\n```python\nlease.renew()\n```\n\n```rust\nlease.renew()?;\n```\n:::\n";
project.write("records/tabs.md", `+++\nrepo = "acme/lib"\nerrorMessage = "tabs"\n+++\n${fences}`);
const site = await publish(project);
const url = `${site.url}acme/lib/lease/`;
const browser = await launchFirefox();
after(() => browser.close());

/** Opens a page in a context of its own. The test fails if a script throws or logs an error there. */
async function open(t, address) {
  const context = await browser.createBrowserContext();
  const [page, faults] = [await context.newPage(), []];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(address);
  return page;
}

const texts = (page, selector) => page.$$eval(selector, (all) => all.map((it) => it.textContent));

test("a pasted log leads to its error, which shows the log's values", async (t) => {
  const page = await open(t, `${site.url}search/`);
  await paste(page, "job 7 stopped\nCaused by: x.Y: The lease on orders ran out after 30 seconds");
  await Promise.all([page.waitForNavigation(), page.click("#results > li a")]);
  assert.deepEqual(await texts(page, "#message .value"), ["orders", "30"]);
});

test("the page gives the hits that lookup gives, in every shared case", async (t) => {
  const page = await open(t, `${site.url}search/`);
  const flags = ["lookup", "--format", "json", "--limit", "20"];
  for (const { name, text, trace } of JSON.parse(fixture("cases.json"))) {
    const input = text ?? fixture(`traces/${trace}`);
    await paste(page, input);
    const lookup = spawnSync(ERRBOOK, flags, { cwd: project.root, input });
    assert.deepEqual(await hitsOf(page), JSON.parse(lookup.stdout).map(summarise), name);
  }
});

test("the error page fits a laptop and a phone, with its first fix on the first screen", async (t) => {
  const page = await open(t, url);
  const fix = await page.waitForSelector("::-p-text(Renew it sooner.)");
  for (const width of [1366, 360]) {
    await page.setViewport({ width, height: 740 });
    const { y, height } = await fix.boundingBox();
    assert.ok(y + height <= 740, `at ${width}, the first fix ends at ${y + height}`);
    assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= width, `at ${width}`);
  }
});

test("clicking line numbers gives a link that picks those lines", async (t) => {
  const page = await open(t, url);
  const offset = { x: 30, y: 8 };
  await page.click("#L43", { offset });
  await page.keyboard.down("Shift");
  await page.click("#L41", { offset });
  await page.keyboard.up("Shift");
  const link = await page.evaluate(() => location.href);
  assert.equal(link, `${url}#L41-L43`);
  const linked = await open(t, link);
  assert.deepEqual(await linked.$$eval(".picked", (lines) => lines.map((line) => line.id)), [
    "L41",
    "L42",
    "L43",
  ]);
});

test("the theme switches, and the choice holds on the next page", async (t) => {
  const page = await open(t, url);
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const first = await background();
  await page.click(".theme-switch");
  await page.goto(site.url);
  assert.deepEqual([first, await background()].sort(), ["rgb(20, 21, 26)", "rgb(255, 255, 255)"]);
});

test("tabs go by mouse and keyboard", async (t) => {
  const page = await open(t, `${site.url}acme/lib/tabs/`);
  const shown = () => texts(page, "[role=tab][aria-selected=true], [role=tabpanel]:not([hidden]) pre");
  await page.click("[role=tab]:last-child");
  assert.deepEqual(await shown(), ["Rust", "lease.renew()?;"]);
  await page.keyboard.press("ArrowLeft");
  assert.deepEqual(await shown(), ["Python", "lease.renew()"]);
});

test("the filter finds rows on all pages of a list", async (t) => {
  const page = await open(t, `${site.url}acme/many/`);
  await page.type("#filter", "widget11");
  await page.waitForSelector("::-p-text(11 of 120 match.)");
  assert.equal((await texts(page, ".errors li")).length, 11);
});
