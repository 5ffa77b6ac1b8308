// What the scripts of an error page do, and how a permalink gets there.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch, newPage, Project, publish, record } from "./harness/index.js";

const ID = "00000000000000aa";
const MESSAGE = "cannot [open](x) *%s* ```\n<b>second</b> line";
const SOURCE = ["", "fn open() {", '    panic!("no");', "}", "// end"].join("\n");
const BROKEN = `open(${"a_long_argument, ".repeat(9)})`;
const LONG = `${"a message that runs on ".repeat(7)}to its end`;
const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
const site = await publish(
  new Project([
    record(MESSAGE, {
      id: ID,
      slug: "open",
      documentation: "A sentence that explains the error at some length. ".repeat(7),
      solutions: ["The first fix.", "The second fix."],
      exampleFix: `// before\n${BROKEN}\n// after\nopen(path)`,
      validationCode: BROKEN,
      filePath: "src/lib.rs",
      lineNumber: 492,
      sourceCode: SOURCE,
      sourceCodeStart: 490,
    }),
    record(LONG, {
      slug: "long",
      filePath: "src/lib.rs",
      lineNumber: 2,
      lineEnd: 3,
      sourceCode: `// ${LONG}\n        panic!(\n            "${LONG}");`,
      sourceCodeStart: 1,
    }),
  ]),
);
const url = `${site.url}acme/lib/open/`;
const browser = await launch();
after(() => browser.close());

async function open(address, options = {}) {
  const { page } = await newPage(browser, { permissions: ["clipboard-read", "clipboard-write"], ...options });
  await page.goto(address);
  return page;
}

async function copiedBy(page, button) {
  await button.click();
  await page.locator("main [role=status]", { hasText: "Copied" }).waitFor({ state: "attached" });
  return page.evaluate(() => navigator.clipboard.readText());
}

const picked = (page) => page.locator(".picked").evaluateAll((lines) => lines.map((line) => line.id));

test("the message and the first fix are on the first screen of a laptop", async () => {
  const page = await open(url, { viewport: { width: 1366, height: 650 } });
  const fix = await page.getByText("The first fix.").boundingBox();
  assert.ok(fix.y + fix.height <= 650, `it ends at ${fix.y + fix.height}`);
});

test("the excerpt is copied without its line numbers", async () => {
  const page = await open(url);
  assert.equal(await copiedBy(page, page.locator("#source button")), SOURCE);
});

test("the Markdown stays correct whatever the message holds", async () => {
  const page = await open(url);
  const title = "cannot \\[open\\](x) \\*%s\\* \\`\\`\\` \\<b\\>second\\</b\\> line";
  const markdown = await copiedBy(page, page.getByRole("button", { name: "Copy as Markdown" }));
  assert.equal(markdown, `[${title}](${url})\n\n\`\`\`\`\n${MESSAGE}\n\`\`\`\`\n`);
});

test("clicking line numbers gives a link to those lines", async () => {
  const page = await open(url);
  const position = { x: 30, y: 8 };
  await page.locator("#L493").click({ position });
  await page.locator("#L491").click({ position, modifiers: ["Shift"] });
  assert.deepEqual(await picked(page), ["L491", "L492", "L493"]);
  assert.equal(page.url(), `${url}#L491-L493`);

  const link = await copiedBy(page, page.locator("#source").getByRole("button", { name: "Copy link" }));
  assert.deepEqual(await picked(await open(link)), ["L491", "L492", "L493"]);
  const plain = await open(link, { javaScriptEnabled: false, viewport: { width: 800, height: 400 } });
  const { y } = await plain.locator("#L491").boundingBox();
  assert.ok(y > 0 && y < 400, "the link finds its first line without scripts too");
});

test("the keyboard picks lines, and copies their link", async () => {
  const page = await open(url);
  await page.locator("#source pre").focus();
  for (const key of ["ArrowDown", "ArrowUp", "Shift+ArrowDown", "Shift+ArrowDown"])
    await page.keyboard.press(key);
  assert.deepEqual(await picked(page), ["L491", "L492", "L493"]);
  await page.keyboard.press("Tab");
  assert.equal(await page.locator(":focus").textContent(), "Copy link");
  await page.keyboard.press("Shift+Tab");
  await page.keyboard.press("Escape");
  assert.deepEqual([await picked(page), page.url()], [[], url]);
});

test("two taps pick a range, and a third starts again", async () => {
  const page = await open(url, PHONE);
  const tap = (id) => page.locator(id).tap({ position: { x: 20, y: 8 } });
  await tap("#L490");
  await tap("#L493");
  assert.deepEqual(await picked(page), ["L490", "L491", "L492", "L493"]);
  await tap("#L491");
  assert.deepEqual(await picked(page), ["L491"]);
});

test("the line of the opening link loses its mark when another is picked", async () => {
  const page = await open(`${url}#L490`);
  const colour = (id) => page.locator(id).evaluate((line) => getComputedStyle(line).backgroundColor);
  assert.notEqual(await colour("#L490"), await colour("#L494"));
  await page.locator("#L493").click({ position: { x: 30, y: 8 } });
  assert.equal(await colour("#L490"), await colour("#L494"));
});

test("the throw statement is never cut off, on a laptop or a phone", async () => {
  for (const options of [{ viewport: { width: 1366, height: 650 } }, PHONE]) {
    const page = await open(`${site.url}acme/lib/long/`, options);
    const [text, block] = await Promise.all(
      ["#L3 .s", "#source pre"].map((it) => page.locator(it).boundingBox()),
    );
    assert.ok(
      text.x + text.width <= block.x + block.width,
      `${text.x + text.width} on ${options.viewport.width}`,
    );
  }
});

test("copying an example fix leaves out its broken half", async () => {
  const page = await open(url);
  assert.equal(await copiedBy(page, page.getByRole("button", { name: "Copy the fix" })), "open(path)");
});

test("on a phone the first fix and a link to it are on the first screen, and no button covers code", async () => {
  const page = await open(url, PHONE);
  const fix = await page.getByText("The first fix.").boundingBox();
  assert.ok(fix.y + fix.height <= 740, `it ends at ${fix.y + fix.height}`);
  const jump = await page.getByRole("link", { name: "Solutions" }).first().boundingBox();
  assert.ok(jump.y < 300 && jump.x + jump.width < 360);
  const overlaps = await page.locator(".copyable:has(code)").evaluateAll((frames) =>
    frames.map((frame) => {
      const text = document.createRange();
      text.selectNodeContents(document.createTreeWalker(frame, NodeFilter.SHOW_TEXT).nextNode());
      return (
        frame.querySelector("button").getBoundingClientRect().bottom > text.getBoundingClientRect().top + 1
      );
    }),
  );
  assert.deepEqual(overlaps, [false, false, false]);
});

test("the first Tab offers to skip to the content", async () => {
  const page = await open(url);
  for (const key of ["Tab", "Enter", "Tab"]) await page.keyboard.press(key);
  assert.equal(await page.locator(":focus").textContent(), "acme/lib");
});

test("selecting the text of some lines gives a link too", async () => {
  const page = await open(url);
  await page.locator("#L491 .k").dragTo(page.locator("#L492 .s"));
  assert.equal(new URL(page.url()).hash, "#L491-L492");
});

test("a permalink forwards, and keeps the fragment", async () => {
  const page = await open(`${site.url}e/${ID}#L490-L491`, { viewport: { width: 800, height: 400 } });
  await page.waitForURL(`${url}#L490-L491`);
  assert.deepEqual(await picked(page), ["L490", "L491"]);
  const line = await page.locator("#L490").boundingBox();
  assert.ok(line.y > 0 && line.y < 400, "the lines are in view");
});

test("a permalink forwards with scripts off", async () => {
  const page = await open(`${site.url}e/${ID}`, { javaScriptEnabled: false });
  await page.waitForURL(url);
  assert.equal(await page.locator("#message").textContent(), MESSAGE);
});

test("in print the page is light and has no controls", async () => {
  const page = await open(url, { colorScheme: "dark" });
  await page.emulateMedia({ media: "print" });
  assert.equal(
    await page.evaluate(() => getComputedStyle(document.body).backgroundColor),
    "rgb(255, 255, 255)",
  );
  assert.equal(await page.locator("button:visible, #q:visible, .outline:visible").count(), 0);
});
