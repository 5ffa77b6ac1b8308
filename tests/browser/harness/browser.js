// The machine's own Chromium, and pages that keep a list of what went wrong in them.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

/** Starts the Chromium that $CHROMIUM names, or else the one on PATH. Playwright turns its back/forward cache off. */
export function launch({ backForwardCache = false } = {}) {
  const onPath = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
    process.env.PATH.split(delimiter).map((folder) => join(folder, name)),
  );
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  if (!executablePath) throw new Error("no chromium on PATH: install it, or name it in $CHROMIUM");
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
