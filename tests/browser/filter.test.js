// The field that filters a list of errors.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { launch, newPage, Project, publish, record } from "./harness/index.js";

const records = Array.from({ length: 250 }, (_, n) =>
  record(n === 249 ? "Dépôt <img src=x> is locked" : `bad value ${n}`, {
    errorCode: n % 2 ? `E${n}` : undefined,
    filePath: `src/${n < 200 ? "core" : "net"}/a.rs`,
    lineNumber: n + 1,
  }),
);
const site = await publish(new Project(records));
const browser = await launch();
after(() => browser.close());

async function filtered(url, text, status) {
  const { page, faults } = await newPage(browser);
  await page.goto(url);
  await page.getByRole("searchbox", { name: "Filter this list" }).fill(text);
  await page.getByText(status, { exact: true }).waitFor();
  return { page, faults };
}

test("it finds rows of the other pages, whose links work, and Back keeps it", async () => {
  const { page, faults } = await filtered(site.url, "LOCKED depot", "1 of 250 matches.");
  assert.deepEqual(await page.locator(".rows :is(.group, li a)").allTextContents(), [
    "net",
    "E249 Dépôt <img src=x> is locked",
  ]);
  await page.locator(".errors a").click();
  await page.getByRole("heading", { name: "E249" }).waitFor();
  await page.goBack();
  await page.getByText("1 of 250 matches.", { exact: true }).waitFor();
  await page.locator("#filter").fill("");
  assert.equal(await page.locator(".errors li").count(), 100);
  assert.deepEqual(faults, []);
});

test("it knows the rows' folders, and shows no more than 200", async () => {
  await filtered(`${site.url}acme/lib/page/2/`, "net", "50 of 250 match.");
  const { page } = await filtered(site.url, "bad", "249 of 250 match. Showing the first 200.");
  assert.equal(await page.locator(".errors li").count(), 200);
});

test("a table of codes stays one table", async () => {
  const { page } = await filtered(`${site.url}acme/lib/by/code/`, "e23", "6 of 125 match.");
  assert.equal(await page.locator("table").count(), 1);
  assert.deepEqual(await page.locator("tbody a").allTextContents(), [
    "E23",
    "E231",
    "E233",
    "E235",
    "E237",
    "E239",
  ]);
});

test("opened from disk, it says that it read only the open page", async () => {
  const project = new Project(records);
  project.run("build");
  const status = "100 of 250 match. Only 100 were read; search finds the others.";
  const { faults } = await filtered(pathToFileURL(project.path("site/index.html")).href, "bad", status);
  assert.deepEqual(faults, []);
});

test("Back returns to the reader's place among rows of other pages", async () => {
  const { page } = await filtered(site.url, "bad", "249 of 250 match. Showing the first 200.");
  const row = page.locator(".errors a").nth(180);
  await row.scrollIntoViewIfNeeded();
  const top = await page.evaluate(() => scrollY);
  assert.ok(top > 5000);
  await row.click();
  await page.locator("#message").waitFor();
  await page.goBack();
  await page.waitForFunction((left) => Math.abs(scrollY - left) < 2, top);
});

test("it finds an error by a file that also throws it, and names that file", async () => {
  const locations = [{ filePath: "spark/v3.5/Scan.java" }, { filePath: "spark/v4.0/Scan.java" }];
  const shared = record("no snapshot", { filePath: "spark/v3.4/Scan.java", locations });
  const { url } = await publish(new Project([...records.slice(0, 11), shared]));
  const { page } = await filtered(url, "snapshot v3.5", "1 of 12 matches.");
  assert.deepEqual(await page.locator(".errors :is(a, .file)").allTextContents(), [
    "no snapshot",
    "spark/v3.5/Scan.java",
  ]);
});

test("a reader picks a release, and sees what its series has changed since", async () => {
  const { url } = await publish(
    new Project([
      ...Array.from({ length: 120 }, (_, n) => record(`main ${n}`, { since: `1.${n}` })),
      ...[1, 2].map((n) => record(`python ${n}`, { since: `python-0.${n}` })),
      record("next", { since: "unreleased" }),
      record("reworded", { formerMessages: [{ errorMessage: "old", until: "python-0.2" }] }),
    ]),
  );
  const { page, faults } = await newPage(browser);
  await page.goto(`${url}acme/lib/by/release/`);
  const since = async (release, status) => {
    await page.getByLabel("Your release").selectOption(release);
    await page.getByText(status, { exact: true }).waitFor();
    return page.locator(".errors a").allTextContents();
  };
  assert.equal((await since("1.9", "111 changes since 1.9.")).at(-1), "main 10");
  assert.deepEqual(await since("python-0.2", "2 changes since python-0.2."), ["next", "reworded"]);
  await page.getByRole("link", { name: "1.100", exact: true }).click();
  await page.getByRole("heading", { name: "Added in 1.100" }).waitFor();
  assert.deepEqual(faults, []);
});
