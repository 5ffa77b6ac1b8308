// What Markdown adds to a page is valid, accessible in both themes, fits a phone and reads without scripts.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { AxeBuilder } from "@axe-core/playwright";
import { HtmlValidate } from "html-validate";
import { launch, newPage, Project, publish } from "./harness/index.js";

const fence = (info, code) => `\`\`\`${info}\n${code}\n\`\`\``;
const long = "Unbroken".repeat(20);
const tabs = [
  "::: code-group",
  fence("python {2}", "# Twice a lease.\nlock.renew(every=10)"),
  fence("js", "lock.renew({ every: 10 });"),
  fence("rust", "# fn main() {\nlock.renew(10)?;\n# }"),
  ":::",
].join("\n\n");
const BODY = `# The lease was *lost*

The lease ran out.[^why] Press <kbd>Ctrl</kbd>+<kbd>C</kbd>; H<sub>2</sub>O, <mark>marked</mark>.

${["NOTE", "TIP", "IMPORTANT", "WARNING", "CAUTION"].map((kind) => `> [!${kind}]\n> See \`code\` and [the fixes](#fix).`).join("\n\n")}

??? danger "A fold named ${long}"

    Inside.

<details open>
<summary>The full trace</summary>

${fence(`text title="${long}"`, `at ${long}`)}

</details>

![A wide diagram](wide.svg) ![By day](wide.svg#gh-light-mode-only) ![By night](wide.svg#gh-dark-mode-only)
<picture><source media="(prefers-color-scheme: dark)" srcset="night.svg"><img alt="Either" src="wide.svg"></picture>
![Remote](https://other.example/a.png)

### Clock \`skew\`

- [x] Check the clock
- [ ] Renew ~~hourly~~ sooner, and then wait for so long that this line has to wrap on a phone

${fence("compile_fail,E0382", "let b = a; // moved\ndrop(a);")}

## How to fix {#fix}

1. Stop the worker.

:::warning[Back up first]
| File | Holds |
|---|---|
| \`lock\` | ${long} |
:::

2. Renew sooner:

${tabs}

## Example fix

Like so:

${fence("toml", '# before\nrenew = "60s"\n# after\nrenew = "10s"')}

## Further \`reading\`

=== "By hand"

    Set *it*.

=== "JavaScript"

    ${fence('js title="renew.js"', "const renew = 10;").replaceAll("\n", "\n    ")}

:warning: Keep $t < \\frac{a}{b}$, for $5 or $6.

$$
${"x_1 + ".repeat(40)} \\sqrt{y}
$$

${fence("mermaid", "graph LR\n  A --> B")}

${"None.\n\n".repeat(30)}
[^why]: Thirty seconds by default.
`;

const record = (slug, body) => `+++\nrepo = "acme/lib"\nerrorMessage = "${slug}"\n+++\n${body}`;
const diagram =
  '<svg xmlns="http://www.w3.org/2000/svg" width="1200" height="120"><rect width="1200" height="120" fill="#89a"/></svg>';
const project = new Project()
  .write("records/a.md", record("a", BODY))
  .write("records/b.md", record("b", tabs))
  .write("records/wide.svg", diagram)
  .write("records/night.svg", diagram.replace("1200", "600"));
const site = await publish(project);
const url = `${site.url}acme/lib/a/`;

const browser = await launch();
after(() => browser.close());

async function open(t, address, options) {
  const opened = await newPage(browser, { reducedMotion: "reduce", ...options });
  t.after(() => opened.page.context().close());
  await opened.page.goto(address);
  return opened;
}

test("the page is valid HTML", async () => {
  const validator = new HtmlValidate({ root: true, extends: ["html-validate:recommended"] });
  const { results } = await validator.validateString(await (await fetch(url)).text());
  const messages = results.flatMap((result) => result.messages);
  assert.deepEqual(
    messages.map(({ ruleId, message, selector }) => `${ruleId}: ${message} (${selector})`),
    [],
  );
});

test("it is accessible in both themes, with no sideways scroll and no request to another host", async (t) => {
  const { page, faults } = await open(t, url);
  await page.locator("details.callout summary").click();
  for (const colorScheme of ["light", "dark"]) {
    for (const width of [1440, 360]) {
      await page.emulateMedia({ colorScheme });
      await page.setViewportSize({ width, height: 900 });
      const { violations } = await new AxeBuilder({ page }).analyze();
      const found = violations.map(
        ({ id, nodes: [node] }) => `${id} at ${node.target}: ${node.failureSummary}`,
      );
      assert.deepEqual(found, [], `${colorScheme} at ${width} px:\n${found.join("\n")}`);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
    }
    const shown = await page
      .locator("main img:visible")
      .evaluateAll((images) => images.map(({ alt }) => alt));
    assert.deepEqual(shown, ["A wide diagram", colorScheme === "light" ? "By day" : "By night", "Either"]);
  }
  const image = page.getByAltText("A wide diagram");
  await image.scrollIntoViewIfNeeded();
  assert.equal(await image.evaluate((loaded) => loaded.decode().then(() => loaded.naturalWidth)), 1200);
  assert.deepEqual(faults, []);
});

test("tabs go by mouse and keyboard, move together, and keep the choice on other pages", async (t) => {
  const { page, faults } = await open(t, url);
  const selected = () => page.getByRole("tab", { selected: true }).allTextContents();
  const shown = () => page.getByRole("tabpanel").locator("pre").allTextContents();
  assert.deepEqual(await selected(), ["Python", "By hand"]);
  await page.getByRole("tab", { name: "JavaScript" }).first().click();
  assert.deepEqual(await shown(), ["lock.renew({ every: 10 });", "const renew = 10;"]);
  await page.keyboard.press("ArrowRight");
  assert.deepEqual(await selected(), ["Rust", "JavaScript"]);
  await page.goto(`${site.url}acme/lib/b/`);
  assert.deepEqual(await shown(), ["lock.renew(10)?;"]);
  assert.deepEqual(faults, []);
});

test("without scripts, every tab shows with its name, and a fold opens", async (t) => {
  const { page } = await open(t, url, { javaScriptEnabled: false });
  const names = await page.locator(".tabs figure:has(:is(pre, p):visible) b:visible").allTextContents();
  assert.deepEqual(names, ["Python", "JavaScript", "Rust", "By hand", "JavaScript"]);
  await page.locator("details.callout summary").click();
  assert.ok(await page.getByText("Inside.").isVisible());
});

test("a picture follows the theme switch", async (t) => {
  const { page } = await open(t, url, { colorScheme: "light" });
  const width = () => page.locator("img[alt=Either]:visible").getAttribute("width");
  assert.equal(await width(), "1200");
  await page.locator(".theme-switch").click();
  assert.equal(await width(), "600");
});

test("a stated id leads to its heading", async (t) => {
  const { page } = await open(t, `${url}#fix`);
  await page.waitForFunction(() => {
    const { top } = document.getElementById("solutions").getBoundingClientRect();
    return top >= 0 && top < 200;
  });
});
