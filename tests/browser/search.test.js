// Search in the browser: the ranking, the search page, the field on other pages and the 404 page.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import AxeBuilder from "@axe-core/playwright";
import { CHECKOUT, ERRBOOK, launch, newPage, Project, publish, record } from "./harness/index.js";
import { hitsOf, paste, summarise } from "./harness/search.js";

const LOG = "job 7 stopped\nCaused by: x.Y: Failed to heartbeat for lock: 4711\n\tat x.Y.z(Y.java:1)";
const SHARDS = /\/search\/[et]\d+-/;

const fixture = (name) => readFileSync(join(CHECKOUT, "tests/search", name), "utf8");
const cases = JSON.parse(fixture("cases.json"));
const project = new Project([
  ...JSON.parse(fixture("records.json")),
  ...Array.from({ length: 150 }, (_, n) => record(`widget${n} of the filler was left out`)),
  record(`A far longer message ${"that goes on ".repeat(9)}about a filler`, {
    repo: "acme/web",
    slug: "long",
    severity: "info",
    filePath: "src/long.rb",
  }),
]);
const site = await publish(project);
const browser = await launch();
after(() => browser.close());

async function open(address, options) {
  const { page, faults } = await newPage(browser, options);
  await page.goto(new URL(address, site.url).href);
  return { page, faults };
}

async function slugs(page) {
  await page.locator("#search-status:not(:empty)").waitFor();
  await page.locator('#results[aria-busy="false"]').waitFor({ state: "attached" });
  return (await hitsOf(page)).map(({ slug }) => slug);
}

function lookup(input) {
  const flags = ["lookup", "--format", "json", "--limit", "20"];
  return JSON.parse(spawnSync(ERRBOOK, flags, { cwd: project.root, input }).stdout).map(summarise);
}

test("every shared case holds, and the page gives the hits that lookup gives", async () => {
  const { page, faults } = await open("search/");
  for (const { name, text, trace, first = [], among = [], ...expected } of cases) {
    const query = text ?? fixture(`traces/${trace}`);
    await paste(page, query);
    const hits = await hitsOf(page);
    const all = hits.map(({ slug }) => slug);
    const found = {
      ...hits[0],
      count: hits.length,
      matches: all.filter((_, place) => hits[place].match !== "words"),
    };
    assert.deepEqual(all.slice(0, first.length), first, name);
    for (const slug of among) assert.ok(all.includes(slug), name);
    if (expected.values?.every((value) => !value)) expected.values = [];
    for (const field in expected) assert.deepEqual(found[field], expected[field], name);
    assert.deepEqual(hits, lookup(query), name);
  }
  assert.deepEqual(faults, []);
});

test("the page and lookup agree on mangled text", async () => {
  const { page, faults } = await open("search/");
  const texts = cases.flatMap(({ text }) => text ?? []);
  const litter = [
    ..."\"\\\n\t :'[(.-%{İ🙂库\x1b\x02",
    "\\n",
    "\\u00e9",
    "[0m",
    "^[[1m",
    '="',
    "#012",
    "[5m",
    "é",
    "\u0301",
    "ﬁ",
    " a=1",
    "]",
    "\nCaused by: ",
  ];
  let seed = 1;
  const below = (bound) => {
    seed = (seed * 48271) % 0x7fffffff;
    return seed % bound;
  };
  for (let round = 0; round < 150; round++) {
    const pieces = [...texts[below(texts.length)], ...(below(2) ? texts[below(texts.length)] : "")];
    for (let n = below(5); n >= 0; n--)
      pieces.splice(below(pieces.length + 1), below(2), litter[below(litter.length)]);
    await paste(page, pieces.join(""));
    const query = await page.inputValue("#q");
    assert.deepEqual(await hitsOf(page), lookup(query), JSON.stringify(query));
  }
  assert.deepEqual(faults, []);
});

for (const [where, root] of [
  ["under a sub-path", site.url],
  ["from disk", `${pathToFileURL(project.path("site"))}/index.html`],
]) {
  test(`${where}, the keyboard leads from a paste to the error page with the reader's values`, async () => {
    const { page, faults } = await newPage(browser);
    const sent = [];
    page.on("request", (request) => sent.push(request.url().split("#")[0], request.headers().referer));
    await page.goto(root);
    await page.keyboard.press("/");
    await page.keyboard.insertText(LOG);
    await page.keyboard.press("Enter");
    assert.equal((await slugs(page))[0], "heartbeat");
    assert.equal(await page.inputValue("#q"), LOG);
    assert.equal(
      await page.locator("#results a").first().textContent(),
      "Failed to heartbeat for lock: 4711",
    );

    await page.keyboard.press("ArrowDown");
    await page.keyboard.press("Enter");
    await page.locator(".values-note").waitFor();
    assert.equal(await page.textContent("#message"), "Failed to heartbeat for lock: 4711");
    await page.click("h2 a");
    assert.equal(await page.textContent("#message var"), "4711");
    assert.ok(!sent.some((address) => address?.includes("stopped") || address?.includes("=4711")));
    assert.deepEqual(faults, []);
  });
}

test("arrow keys move through the hits and back to the field", async () => {
  const { page } = await open("search/#q=compiler");
  await slugs(page);
  const focused = () => page.evaluate(() => document.activeElement.closest("li")?.dataset.id ?? "field");
  const [first, second] = (await hitsOf(page)).map(({ id }) => id);
  const steps = [
    ["ArrowDown", first],
    ["ArrowDown", second],
    ["ArrowUp", first],
    ["ArrowUp", "field"],
  ];
  for (const [key, expected] of steps) {
    await page.keyboard.press(key);
    assert.equal(await focused(), expected);
  }
});

test("pasted markup stays text, in the hit and on the error page", async () => {
  const value = '<img src=x onerror="alert(1)"> &amp; #a+b';
  const { page, faults } = await open("search/");
  await paste(page, `The upstream rejected the request: ${value}`);
  assert.equal(await page.locator("#results var").first().textContent(), value);
  await page.click("#results a");
  assert.equal(await page.textContent("#message var.value"), value);
  assert.deepEqual(faults, []);
});

test("a filter applies before the cut-off and is kept in the address", async () => {
  const { page } = await open("search/?q=filler");
  assert.ok(!(await slugs(page)).includes("long"));
  for (const [name, value] of Object.entries({
    library: "acme/web",
    severity: "info",
    language: "Ruby",
  })) {
    await page.selectOption(`#${name}`, value);
    assert.deepEqual(await slugs(page), ["long"]);
    const shared = await open(page.url());
    assert.deepEqual(await slugs(shared.page), ["long"]);
    await page.selectOption(`#${name}`, "");
  }
  await slugs(page);
  assert.equal(page.url(), `${site.url}search/#q=filler`);
});

test("a library's page searches within the library", async () => {
  const { page } = await open("openjdk/jdk/");
  await page.fill("#q", "Failed to heartbeat: capacity");
  await page.keyboard.press("Enter");
  assert.deepEqual((await slugs(page)).sort(), ["list-capacity", "vector-capacity"]);
  assert.equal(await page.inputValue("#library"), "openjdk/jdk");
});

test("a log pasted on another library's page shows its match, as from another library", async () => {
  const { page } = await open("openjdk/jdk/");
  await page.fill("#q", LOG);
  await page.keyboard.press("Enter");
  assert.equal((await slugs(page))[0], "heartbeat");
  assert.match(await page.textContent("#results li"), /From another library, acme\/store/);
  assert.match(await page.textContent("#search-status"), /^No match in openjdk\/jdk/);
});

test("an unknown error is said to be so, with next steps that say what they send", async () => {
  const { page, faults } = await open("search/#library=acme/store");
  const sent = [];
  page.on("request", (request) => sent.push(request.url()));
  await paste(
    page,
    "job 7 of @ann stopped\nx.QuasarError: flux capacitor & coil overheated\n\tat x.Y.z(Y.java:1)",
  );
  assert.deepEqual(await slugs(page), []);
  assert.equal(await page.textContent("#unknown h2"), "This error is not in this reference");
  const [issues, list, ask] = await page.$$eval("#next-steps a", (links) => links.map(({ href }) => href));
  assert.equal(new URL(issues).searchParams.get("q"), '"flux capacitor & coil overheated"');
  assert.equal(list, `${site.url}acme/store/`);
  assert.equal(new URL(ask).searchParams.get("body"), "    flux capacitor & coil overheated");
  assert.equal(await page.getByText("Sends “flux capacitor & coil overheated” to github.com.").count(), 2);
  assert.ok(sent.every((address) => address.startsWith(site.url) && !address.includes("flux")));
  assert.deepEqual((await new AxeBuilder({ page }).analyze()).violations, []);
  await paste(page, LOG);
  assert.ok(await page.isHidden("#unknown"));
  assert.deepEqual(faults, []);
});

test("an error is not said to be missing if the log has the words of one that is listed", async () => {
  const { page } = await open("search/");
  await paste(
    page,
    "java.io.IOException: Berth is taken by vessel: ada\n\tat x.Y.z(Y.java:1)\n\tat x.Y.w(Y.java:2)",
  );
  assert.equal((await slugs(page))[0], "berth");
  assert.ok(await page.isVisible("#unknown"));
  assert.doesNotMatch(await page.textContent("#unknown h2"), /not in this reference/);
});

test("a near match shows its values and its difference", async () => {
  const { page } = await open("search/");
  await paste(page, 'Error: could not apply the whole plan for tenant "eu": no luck');
  const texts = (selector) => page.locator(`#results li:first-child ${selector}`).allTextContents();
  assert.deepEqual(await Promise.all(["ins", "del", "var", ".near"].map(texts)), [
    ["whole"],
    ["migration"],
    ['"eu"', "no luck"],
    ["Nearly the same"],
  ]);
});

test("a former wording says until when, and gets its values on the error page", async () => {
  const { page } = await open("search/");
  await paste(page, "Found NaNs at row 7 of column price");
  assert.match(await page.textContent("#results li"), /Worded like this until 0\.18\.2/);
  await page.click("#results a");
  await page.locator(".values-note").waitFor();
  assert.equal(await page.textContent("#former-messages samp"), "Found NaNs at row 7 of column price");
  assert.equal(await page.textContent("#message var"), "{name}");
});

test("hits tell twins apart by their files, and say when an error was last raised", async () => {
  const { page } = await open("search/#q=slot+is+taken");
  await slugs(page);
  assert.match(await page.textContent("#results"), /plug\/left\/slots\.py:7/);
  await paste(page, "The index was built by an older writer");
  assert.match(await page.textContent("#results li:nth-child(2)"), /Last raised before 1\.5\.0/);
});

test("a second paste replaces the first, and typing adds to it", async () => {
  const { page } = await open("search/", { permissions: ["clipboard-read", "clipboard-write"] });
  const second = "volume data is mounted read-only";
  for (const text of [LOG, second]) {
    await page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await page.keyboard.press("ControlOrMeta+V");
    assert.equal(await page.inputValue("#q"), text);
  }
  assert.equal((await slugs(page))[0], "read-only");
  await page.keyboard.insertText(LOG);
  await page.keyboard.type("!");
  assert.equal(await page.inputValue("#q"), `${LOG}!`);
});

test("Back returns to the hit that was opened, among as many as were shown", async () => {
  const { page } = await open("search/#q=filler");
  await slugs(page);
  await page.click("#more");
  const hit = page.locator("#results a").nth(35);
  await hit.scrollIntoViewIfNeeded();
  const top = await page.evaluate(() => scrollY);
  await hit.click();
  await page.locator("#message").waitFor();
  await page.goBack();
  await page.waitForFunction((top) => top > 0 && scrollY === top, top);
  assert.ok(await hit.evaluate((link) => link === document.activeElement));
});

test("a filter with no text lists its errors", async () => {
  const { page } = await open("search/#library=python/cpython");
  assert.deepEqual((await slugs(page)).sort(), ["int-literal", "no-section", "time-data"]);
  assert.equal(await page.textContent("#search-status"), "3 errors with these filters.");
});

test("the reader's values outlast a heading link and a reload, but not a new visit", async () => {
  const { page } = await open("acme/store/heartbeat/#v=4711");
  await page.click("h2 a");
  await page.reload();
  assert.equal(await page.textContent("#message var"), "4711");
  await page.goto(site.url);
  await page.goto(`${site.url}acme/store/heartbeat/`);
  await page.reload();
  assert.equal(await page.textContent("#message var"), "%d");
});

test("the Enter that ends Japanese input in Safari does not submit", async () => {
  const { page } = await open("");
  const isTaken = (keyCode) =>
    page.$eval(
      "#q",
      (field, keyCode) =>
        !field.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", keyCode, cancelable: true })),
      keyCode,
    );
  assert.deepEqual([await isTaken(229), await isTaken(13)], [false, true]);
});

test("no script has a lookbehind, at which Safari before 16.4 stops", () => {
  assert.doesNotMatch(project.read("site/search/index.html"), /\(\?<[!=]/);
});

test("a link to a long log shows the log's start", async () => {
  const { page } = await open(`search/#${new URLSearchParams({ q: `${LOG} ${"and more ".repeat(60)}` })}`);
  await slugs(page);
  await page.evaluate(() => new Promise(requestAnimationFrame));
  assert.equal(await page.locator("#q").evaluate((field) => field.scrollLeft), 0);
});

test("more hits come on request", async () => {
  const { page } = await open("search/#q=filler");
  assert.equal((await slugs(page)).length, 20);
  await page.click("#more");
  assert.equal((await slugs(page)).length, 40);
});

test("the status tells a match from a guess and from nothing", async () => {
  const { page } = await open("search/");
  const statuses = {
    [LOG]: /^1 match\./,
    journal: /^No exact match\./,
    zzzz: /^Nothing matches\.$/,
    "": /^$/,
  };
  for (const [text, status] of Object.entries(statuses)) {
    await paste(page, text);
    assert.match(await page.textContent("#search-status[role=status]"), status);
  }
});

test("a paste of 10 MB is searched whole, also from another page, and a far longer one is refused", async () => {
  const { page, faults } = await open("");
  await page.$eval(
    "#q",
    (field, log) => {
      const line = (_, n) =>
        `2026-03-04T10:22:31.1Z INFO café ${n} served, ${"with nothing to say, ".repeat(5)}\n`;
      const noise = Array.from({ length: 35_000 }, line).join("");
      Object.assign(field, { value: `${noise}${log}\n${noise}` }).form.requestSubmit();
    },
    LOG,
  );
  await page.locator("#search-status:not(:empty)").waitFor({ timeout: 120_000 });
  assert.equal((await slugs(page))[0], "heartbeat");
  assert.match(await page.textContent("#search-status"), /All of the text was searched/);
  await page.click("#results a");
  await page.locator("#message").waitFor();
  await page.goBack();
  await page.getByText("All of the text was searched").waitFor({ timeout: 120_000 });
  assert.match(await page.inputValue("#q"), /café 34999 served/);
  await paste(page, "so long ".repeat(3e6));
  assert.match(await page.textContent("#search-status"), /^The text is over 20 MB, and was not searched/);
  assert.ok(await page.isHidden("#unknown"));
  assert.deepEqual(faults, []);
});

test("the address holds the hits of a paste, and neither its text nor a credential among its values", async () => {
  const { page } = await open("search/");
  for (const text of [
    `connecting with password=hunter2\n${LOG}`,
    "could not fetch manifest https://ann:hunter2@h.example/a: 404",
    "login failed: password=hunter2",
  ]) {
    await paste(page, text);
    const hits = await hitsOf(page);
    assert.doesNotMatch(
      page.url() + (await page.$$eval("#results a", (links) => links.join())),
      /hunter2|stopped/,
    );
    if (hits.length === 0) continue;
    const shared = await open(page.url());
    await slugs(shared.page);
    assert.deepEqual(await hitsOf(shared.page), hits);
  }
});

test("only a printed error is said not to be in the reference", async () => {
  const { page } = await open("search/#library=openjdk/jdk");
  await paste(page, "heartbeat lock");
  assert.equal((await slugs(page))[0], "heartbeat");
  await page.selectOption("#library", "");
  const sentence = "I keep getting a message that the heartbeat for my lock has somehow failed";
  await paste(page, sentence);
  assert.equal((await slugs(page))[0], "heartbeat");
  for (const text of [sentence, "E0328", "zebras were seen grazing beside seventeen quiet lakes all day"]) {
    await paste(page, text);
    assert.match(await page.textContent("#unknown h2"), /may not be in this reference/, text);
  }
});

test("the next steps carry the error's line, and not the runner's last words", async () => {
  const { page } = await open("search/#library=acme/store");
  const lines = [
    "INFO starting",
    "x.QuasarError: flux coil overheated",
    "error: the script has failed",
    "removing the build folder",
    "##[error]Process completed with exit code 1.",
  ];
  await paste(page, lines.map((line) => `2026-03-04T10:22:31.1234567Z ${line}`).join("\n"));
  assert.equal(await page.getByText("Sends “flux coil overheated” to github.com.").count(), 2);
});

test("the next steps carry a test's error, and not Maven's trace of its own summary", async () => {
  const { page } = await open("search/#library=acme/store");
  const summary = "Failed to execute goal surefire:test on project shop: There are test failures.";
  const rest = [
    "Please refer to the reports.",
    "Please refer to dump files.",
    "\tat a.Mojo.run(Mojo.java:1)",
  ];
  const lines = [
    "x.QuasarError: flux coil overheated",
    "\tat x.Y.z(Y.java:1)",
    `[ERROR] ${summary}`,
    `org.apache.maven.lifecycle.LifecycleExecutionException: ${summary}`,
    ...rest,
    "Caused by: org.apache.maven.plugin.MojoFailureException: There are test failures.",
    ...rest,
  ];
  await paste(page, lines.join("\n"));
  assert.equal(await page.getByText("Sends “flux coil overheated” to github.com.").count(), 2);
});

test("a second paste replaces the first after Back, and after a click in the field", async () => {
  const { page } = await open("search/");
  await page.keyboard.insertText(LOG);
  await page.click("#results a");
  await page.locator("#message").waitFor();
  await page.goBack();
  await slugs(page);
  assert.equal(await page.inputValue("#q"), LOG);
  for (const text of ["volume data is mounted read-only", "The channel is already closed"]) {
    await page.click("#q", { position: { x: 60, y: 15 } });
    await page.keyboard.insertText(text);
    assert.equal(await page.inputValue("#q"), text);
  }
});

test("a shard that fails is a visible error, and the next query tries again", async () => {
  for (const response of [{ status: 404 }, { status: 200, contentType: "text/javascript", body: "" }]) {
    const { page } = await open("search/");
    await page.route(SHARDS, (route) => route.fulfill(response));
    await paste(page, LOG);
    assert.ok(await page.getByRole("alert").isVisible());
    assert.equal(await page.textContent("#search-status"), "");
    await page.unroute(SHARDS);
    await paste(page, LOG);
    assert.equal((await slugs(page))[0], "heartbeat");
    assert.ok(await page.isHidden("#search-fault"));
  }
});

test("a slow answer does not replace a newer one", async () => {
  const { page } = await open("search/");
  await paste(page, "journal");
  const held = [];
  await page.route(SHARDS, (route) => held.push(route));
  await Promise.all([page.waitForRequest(SHARDS), page.fill("#q", "filler")]);
  await page.locator("#search-loading").waitFor();
  await paste(page, "journal");
  await page.unroute(SHARDS);
  await Promise.allSettled(held.map((route) => route.continue()));
  await page.waitForFunction(() => !document.querySelector('script[src*="search/"]'));
  assert.deepEqual(await slugs(page), ["open"]);
});

test("the 404 page suggests errors from the words of the missed path", async () => {
  const suggestions = {
    "acme/store/failed-to-heartbeat-old/": "acme/store/heartbeat/",
    "some/deep/path/journal-file%25.html": "acme/store/open/",
    "c/err_invalid_arg_value": "nodejs/node/arg-value/",
    "ACME/Store/": "acme/store/",
    "docs/acme/store/zzz/zzz/zzz": "acme/store/",
  };
  for (const [missed, expected] of Object.entries(suggestions)) {
    const { page } = await open(missed);
    assert.equal(
      await page
        .locator("#suggestions a")
        .first()
        .evaluate((link) => link.href),
      site.url + expected,
    );
  }
});

test("a permalink that took in the punctuation after it still leads to its page", async () => {
  for (const sign of [".", ")", ")."]) {
    const { page } = await newPage(browser);
    await page.goto(`${site.url}e/00000000000000a1${sign}`, { waitUntil: "commit" });
    await page.waitForURL(`${site.url}acme/store/heartbeat/`);
  }
});

test("hits are accessible in both themes and fit a phone", async () => {
  for (const colorScheme of ["light", "dark"]) {
    const { page } = await open("search/", { colorScheme, viewport: { width: 360, height: 700 } });
    await paste(page, `${LOG}\nerror: no compiler in ${"/long/path".repeat(20)}`);
    assert.deepEqual((await new AxeBuilder({ page }).analyze()).violations, []);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  }
});
