// Times `errbook serve` in Chromium: from the start to the first page, and from a save to the reloaded page, which
// is compared with a plain reload of the same page in the same run.
//
//   cargo build --release && ERRBOOK=target/release/errbook node benches/preview.js RECORDS [STARTS]
//
// RECORDS is copied, and one record is added to the copy to be edited. An edit of its prose is patched into the
// site. An edit of its tags makes the preview assemble the whole site again.

import { cpSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { launch, newPage, Project, preview, record } from "../tests/browser/harness/index.js";

const ROUNDS_PER_START = 4;
const PLAIN = "a plain reload";

const [records, starts = 5] = process.argv.slice(2);
if (!records) throw new Error("usage: node benches/preview.js RECORDS [STARTS]");
const project = new Project();
cpSync(records, project.path("records"), { recursive: true });
const save = (documentation, tags) =>
  project.write("records/edited.json", JSON.stringify(record("edited", { documentation, tags })));

const browser = await launch();
const { page } = await newPage(browser);

/** @type {Record<string, number[]>} */
const times = {};
/** Times `action` until the page that it leads to, which must hold `text`, has been parsed, by the page's own clock. */
async function measure(name, text, action) {
  await setTimeout(500);
  const loaded = page.waitForEvent("load", { timeout: 120_000 });
  const start = Date.now();
  await action();
  await loaded;
  await page.locator("main").getByText(text).waitFor();
  const parsed = await page.evaluate(
    () => performance.timeOrigin + performance.getEntriesByType("navigation")[0].domContentLoadedEventEnd,
  );
  times[name] = [...(times[name] ?? []), parsed - start];
}

for (let run = 0; run < Number(starts); run++) {
  let site;
  save("Started.", ["t0"]);
  await measure("first page", "Started.", async () => {
    site = await preview(project);
    await page.goto(`${site.url}acme/lib/edited/`);
  });
  for (let n = 0; n < ROUNDS_PER_START; n++) {
    await measure("save to reloaded page, prose", `Prose ${n}.`, () => save(`Prose ${n}.`, [`t${n}`]));
    await measure("save to reloaded page, tags", `Tags ${n}.`, () => save(`Tags ${n}.`, [`t${n + 1}`]));
    await measure(PLAIN, `Tags ${n}.`, () => page.reload());
  }
  await page.goto("about:blank");
  site.close();
}
await browser.close();

const sorted = (name) => times[name].map(Math.round).sort((a, b) => a - b);
const median = (name) => sorted(name)[times[name].length >> 1];
for (const [name, { length }] of Object.entries(times)) {
  const range = `${sorted(name)[0]} to ${sorted(name).at(-1)}, ${length} runs`;
  const ratio = name.startsWith("save")
    ? `, ${(median(name) / median(PLAIN)).toFixed(2)} times ${PLAIN}`
    : "";
  console.log(`${name}: median ${median(name)} ms (${range})${ratio}`);
}
