// The light and the dark theme: the switch, the back/forward cache, and browsers without `light-dark()`.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch, newPage, Project, publish, record } from "./harness/index.js";

const project = new Project([record("disk is full", { exampleFix: 'open("a")', language: "js" })]);
const site = await publish(project.write("errbook.toml", 'accent = "#ffd400"'));
const url = `${site.url}acme/lib/disk-is-full/`;
const browser = await launch({ backForwardCache: true });
after(() => browser.close());

async function open(address, options = {}) {
  const { page } = await newPage(browser, options);
  await page.goto(address);
  return page;
}

test("the theme follows the system until it is switched, and the choice is kept", async () => {
  const page = await open(url, { colorScheme: "dark" });
  const isLight = () =>
    page.evaluate(() => getComputedStyle(document.body).backgroundColor === "rgb(255, 255, 255)");
  assert.equal(await isLight(), false);
  await page.getByRole("button", { name: "Switch to the light theme" }).click();
  await page.goto(site.url);
  assert.equal(await isLight(), true);
});

test("Back shows the theme that was chosen on the later page", async () => {
  const page = await open(url);
  await page.evaluate(() => addEventListener("pageshow", (event) => (window.wasCached = event.persisted)));
  await page.goto(site.url);
  await page.getByRole("button", { name: "Switch to the dark theme" }).click();
  // Playwright does not follow a page out of the cache, so the protocol is asked directly.
  const session = await page.context().newCDPSession(page);
  const evaluate = async (expression) =>
    (await session.send("Runtime.evaluate", { expression })).result.value;
  await evaluate("history.back()");
  for (let tries = 0; tries < 100 && !(await evaluate("window.wasCached").catch(() => false)); tries++) {
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
  assert.equal(await evaluate("window.wasCached"), true);
  assert.equal(await evaluate("document.documentElement.dataset.theme"), "dark");
});

test("a browser without light-dark() gets the same colours, and one without relative colours a legible accent", async () => {
  const sheet = `site/assets/${project.files("site/assets").find((name) => name.endsWith(".css"))}`;
  const modern = project.read(sheet);
  const colours = async (css, colorScheme, isSwitched) => {
    project.write(sheet, css);
    const page = await open(url, { colorScheme });
    if (isSwitched) await page.locator(".theme-switch").click();
    const found = await page.locator("body, h1, .context a, pre, code .s").evaluateAll((elements) =>
      elements.map((element) => {
        const { color, backgroundColor, borderTopColor } = getComputedStyle(element);
        return { color, backgroundColor, borderTopColor };
      }),
    );
    await page.context().close();
    return found;
  };
  // Chromium knows a function by another name no better than an old browser knows this one.
  const older = modern.replaceAll("light-dark(", "unknown(");
  for (const theme of [["light"], ["dark"], ["light", true], ["dark", true]]) {
    assert.deepEqual(await colours(older, ...theme), await colours(modern, ...theme), `${theme}`);
  }
  const [, link] = await colours(older.replaceAll("oklch(from", "unknown(from"), "light");
  assert.match(link.color, /^color\(srgb 0\.42 0\.349\d* 0\)$/);
  project.write(sheet, modern);
});
