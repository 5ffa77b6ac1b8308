// `errbook serve` in a browser: pages reload by themselves, and problems show over them.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch, newPage, Project, preview, record } from "./harness/index.js";

const PAGE = "acme/lib/disk-is-full/";
const explained = (documentation, fields) =>
  JSON.stringify(record("disk is full", { documentation, ...fields }));

const browser = await launch();
after(() => browser.close());

async function open(t, project, path) {
  const site = await preview(project, "--base-url", "https://acme.example/docs/");
  const { page, faults } = await newPage(browser);
  t.after(() => page.close().finally(site.close));
  await page.goto(site.url + path);
  return { page, faults, overlay: page.locator("#errbook-problems") };
}

test("a page follows its record, and keeps its last good text under an error", async (t) => {
  const project = new Project().write("records/a.json", explained("First."));
  const { page, faults, overlay } = await open(t, project, PAGE);
  project.write("records/a.json", explained("Second."));
  await page.getByText("Second.").waitFor();

  project.write("records/a.json", explained("Third.", { lineNumber: "<b>soon</b>" }));
  await overlay.getByText("<b>soon</b>").waitFor();
  await page.locator("main").getByText("Second.").waitFor();

  project.write("records/a.json", explained("Fourth."));
  await page.locator("main").getByText("Fourth.").waitFor();
  assert.equal(await overlay.count(), 0);
  assert.deepEqual(faults, []);
});

test("warnings stay folded until they are asked for", async (t) => {
  const project = new Project().write("records/a.json", explained("First.", { severity: "fatal" }));
  const { overlay } = await open(t, project, PAGE);
  assert.equal(await overlay.getByText("fatal").isVisible(), false);
  await overlay.getByText("Warnings", { exact: true }).click();
  await overlay.getByText("fatal").waitFor();
});

test("a start with broken records shows them, then the site once they are mended", async (t) => {
  const project = new Project().write("records/a.json", '{"repo": ');
  const { page, overlay } = await open(t, project, PAGE);
  await overlay.getByText("a.json").waitFor();
  project.write("records/a.json", explained("Mended."));
  await page.locator("main").getByText("Mended.").waitFor();
});

test("a changed stylesheet of the user's is applied", async (t) => {
  const project = new Project([record("disk is full")]);
  project.write("errbook.toml", 'extra_css = "extra.css"').write("extra.css", "h1 { opacity: 1 }");
  const { page } = await open(t, project, PAGE);
  project.write("extra.css", "h1 { display: none }");
  await page.waitForFunction(() => document.querySelector("h1")?.checkVisibility() === false);
});

test("a missing page is styled from the preview, and turns into the page once there is one", async (t) => {
  const project = new Project([record("another error")]);
  const { page, faults } = await open(t, project, PAGE);
  assert.equal(faults.length, 1, faults.join("\n"));
  assert.match(faults[0], /404.*disk-is-full/);
  project.write("records/a.json", explained("Here now."));
  await page.getByText("Here now.").waitFor();
});

test("a page follows its record to a new address, and to a new base path", async (t) => {
  const project = new Project().write("records/a.json", explained("First."));
  project.run("pin");
  const site = await preview(project);
  const { page } = await newPage(browser);
  t.after(() => page.close().finally(site.close));
  await page.goto(`${site.url}${PAGE}#what-it-means`);
  project.write("records/a.json", JSON.stringify(record("no room is left", { documentation: "First." })));
  await page.waitForURL(`${site.url}acme/lib/no-room-is-left/#what-it-means`);
  project.write("errbook.toml", 'base_url = "https://acme.example/errors/"');
  await page.waitForURL(`${site.url}errors/acme/lib/no-room-is-left/#what-it-means`);
  await page.locator("#message").getByText("no room is left").waitFor();
});

test("a page says when the server has stopped", async (t) => {
  const site = await preview(new Project([record("disk is full")]));
  const { page } = await newPage(browser);
  t.after(() => page.close().finally(site.close));
  await page.goto(site.url + PAGE);
  assert.equal(await page.locator("#errbook-stopped").count(), 0);
  site.close();
  await page.getByRole("alert").getByText("The preview has stopped").waitFor();
});
