// The header and the excerpt on a narrow screen, and without scripts.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch, newPage, Project, publish, record } from "./harness/index.js";

const error = record("no lease", {
  filePath: "a.py",
  lineNumber: 2,
  sourceCode: "    if late:\n        raise Lost()\n        pass",
  sourceCodeStart: 1,
});
const links = ["Docs", "Support"].map((text) => `[[header_links]]\ntext = "${text}"\nurl = "/"\n`);
const site = await publish(new Project([error]).write("errbook.toml", links.join("")));
const url = `${site.url}acme/lib/no-lease/`;
const browser = await launch();
after(() => browser.close());

async function open(address, options) {
  const { page } = await newPage(browser, { viewport: { width: 360, height: 740 }, ...options });
  await page.goto(address);
  return page;
}

test("the theme switch stays beside the title, and covers no link", async () => {
  for (const address of [url, site.url]) {
    const page = await open(address);
    const [button, brand, nav] = await Promise.all(
      [".theme-switch", ".brand", "header nav"].map((part) => page.locator(part).boundingBox()),
    );
    assert.ok(Math.abs(button.y + button.height / 2 - (brand.y + brand.height / 2)) < 3, address);
    assert.ok(nav.x + nav.width <= button.x);
  }
});

test("the throw line keeps its indentation", async () => {
  const page = await open(url);
  const [thrown, next] = await Promise.all(
    ["#L2", "#L3"].map((id) => page.locator(`${id} .k`).boundingBox()),
  );
  assert.ok(Math.abs(thrown.x - next.x) < 1, `${thrown.x} and ${next.x}`);
});

test("line numbers look like links only where a script makes them so", async () => {
  for (const javaScriptEnabled of [true, false]) {
    const page = await open(url, { javaScriptEnabled });
    const cursor = await page.locator("#L1").evaluate((line) => getComputedStyle(line, "::before").cursor);
    assert.equal(cursor === "pointer", javaScriptEnabled);
  }
});
