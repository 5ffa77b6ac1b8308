// The machine's own Chromium, and pages that keep a list of what went wrong in them.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

/**
 * The program that the environment's `variable` names, or else the first of `names` on PATH.
 * @param {string} variable
 * @param {string[]} names
 */
export function findProgram(variable, names) {
  const onPath = names.flatMap((name) =>
    process.env.PATH.split(delimiter).map((folder) => join(folder, name)),
  );
  const program = process.env[variable] ?? onPath.find(existsSync);
  if (!program) throw new Error(`no ${names[0]} on PATH: install it, or name it in $${variable}`);
  return program;
}

/** Starts the Chromium that $CHROMIUM names, or else the one on PATH. Playwright turns its back/forward cache off. */
export function launch({ backForwardCache = false } = {}) {
  const executablePath = findProgram("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]);
  const ignoreDefaultArgs = backForwardCache ? ["--disable-back-forward-cache"] : [];
  return chromium.launch({ executablePath, ignoreDefaultArgs, args: ["--disable-gpu", "--disable-quic"] });
}

/**
 * Opens a page in a context of its own. `faults` collects console errors, uncaught exceptions and
 * requests to any host but loopback, which are not sent.
 * @param {import("playwright-core").Browser} browser
 * @param {import("playwright-core").BrowserContextOptions} [options]
 */
export async function newPage(browser, options = {}) {
  const context = await browser.newContext(options);
  /** @type {string[]} */
  const faults = [];
  await context.route(
    (url) => url.protocol !== "file:" && url.hostname !== "127.0.0.1",
    (route) => {
      faults.push(`request to another host: ${route.request().url()}`);
      return route.abort();
    },
  );
  const page = await context.newPage();
  page.on("pageerror", (error) => faults.push(`exception: ${error.message}`));
  page.on("console", (message) => {
    if (message.type() === "error") faults.push(`console: ${message.text()} (${message.location().url})`);
  });
  return { page, faults };
}
