// A site with its owner's logo, links, HTML, pages and language.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { AxeBuilder } from "@axe-core/playwright";
import { launch, newPage, Project, publish, record } from "./harness/index.js";

const PAGE = "acme/lib/disk-is-full/";
const logo = (fill) =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="600" height="80"><rect width="600" height="80" fill="${fill}"/></svg>`;

function customized(language) {
  const fields = { solutions: ["Run `df -h`."], sourceCode: "fail();", filePath: "a.js", tags: ["io"] };
  return new Project([
    record("disk is full", { ...fields, slug: "disk-is-full" }),
    record("disk is full", { ...fields, filePath: "b.js" }),
  ])
    .write(
      "errbook.toml",
      `title = "The Acme Corporation error reference"
       language = "${language}"
       logo = "light.svg"
       logo_dark = "dark.svg"
       pages_dir = "pages"
       edit_url = "https://github.com/acme/errors"
       header_html = "banner.html"
       extra_js = "extra.js"
       strings = "strings.toml"
       header_links = [{ text = "Documentation", url = "../" }, { text = "Help", url = "/help/" }]`,
    )
    .write("light.svg", logo("navy"))
    .write("dark.svg", logo("gold"))
    .write("banner.html", "<p>Version 2 is out.</p>")
    .write("extra.js", "document.body.dataset.extra = 'ran';")
    .write("strings.toml", 'match_count = { two = "a pair", other = "{count} hits" }')
    .write("pages/help.md", "# Help\n\nWrite to us.\n\n## By mail\n\n> [!NOTE]\n> Soon.");
}

const sites = { de: await publish(customized("de")), ar: await publish(customized("ar")) };
const browser = await launch();
after(() => browser.close());

async function open(t, url, width) {
  const opened = await newPage(browser, { viewport: { width, height: 800 }, reducedMotion: "reduce" });
  t.after(() => opened.page.context().close());
  await opened.page.goto(url);
  return opened;
}

for (const [language, site] of Object.entries(sites)) {
  for (const path of [PAGE, "help/"]) {
    test(`${language}, ${path}: accessible in both themes, with a low header on a phone`, async (t) => {
      const { page, faults } = await open(t, site.url + path, 360);
      for (const colorScheme of ["light", "dark"]) {
        await page.emulateMedia({ colorScheme });
        const { violations } = await new AxeBuilder({ page }).analyze();
        assert.deepEqual(
          violations.map(({ id, nodes }) => `${id} at ${nodes[0].target}`),
          [],
        );
      }
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
      assert.ok((await page.locator("body > header").boundingBox()).height < 150);
      assert.equal(await page.locator("body").getAttribute("data-extra"), "ran");
      assert.deepEqual(faults, []);
    });
  }
}

test("the logo follows the system's theme and the reader's choice", async (t) => {
  const { page } = await open(t, sites.de.url, 1200);
  const isDark = async () => (await page.locator(".brand img:visible").getAttribute("src")).includes("dark");
  assert.equal(await isDark(), false);
  await page.emulateMedia({ colorScheme: "dark" });
  assert.equal(await isDark(), true);
  await page.getByRole("button", { name: "Zum hellen Design wechseln" }).click();
  assert.equal(await isDark(), false);
});

test("a right-to-left site is mirrored, but for its code", async (t) => {
  const { page } = await open(t, sites.ar.url + PAGE, 1400);
  const left = async (selector) => (await page.locator(selector).first().boundingBox()).x;
  assert.ok((await left(".outline")) < (await left("main")));
  assert.ok((await left("header nav")) < (await left(".brand")));
  const directions = await page
    .locator("pre, code")
    .evaluateAll((all) => all.map((element) => getComputedStyle(element).direction));
  assert.deepEqual([...new Set(directions)], ["ltr"]);
});

test("scripts choose plural forms by the site's language", async (t) => {
  const { page } = await open(t, `${sites.ar.url}search/#q=disk is full`, 1200);
  await page.getByText("a pair").waitFor();
});
