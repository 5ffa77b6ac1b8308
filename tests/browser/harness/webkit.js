// The machine's own WebKitGTK, which has Safari's engine. Playwright needs a patched one, so this speaks WebDriver to
// it. It has no headless mode, and runs under Xvfb.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout } from "node:timers/promises";
import { findProgram } from "./browser.js";

/** Calls `attempt` until it gives something, for up to two minutes. */
async function eventually(what, attempt) {
  for (const end = Date.now() + 120_000; Date.now() < end; await setTimeout(200)) {
    const result = await attempt();
    if (result) return result;
  }
  throw new Error(`timed out waiting for ${what}`);
}

async function freePort() {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Starts the driver that $WEBKIT_DRIVER names, or else the one on PATH, and returns its one page. */
export async function launchWebKit() {
  const [xvfb, program] = [findProgram("XVFB", ["Xvfb"]), findProgram("WEBKIT_DRIVER", ["WebKitWebDriver"])];
  const screen = spawn(xvfb, ["-displayfd", "1", "-screen", "0", "1440x900x24", "-nolisten", "tcp"], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  const [display] = await once(screen.stdout, "data");
  const port = await freePort();
  const env = { ...process.env, DISPLAY: `:${String(display).trim()}`, WEBKIT_DISABLE_COMPOSITING_MODE: "1" };
  const driver = spawn(program, [`--port=${port}`], { env, stdio: "ignore" });
  const stop = () => [driver, screen].map((child) => child.kill());
  process.on("exit", stop);

  const send = async (path, body, method = body ? "POST" : "GET") => {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  };
  await eventually("the driver", () => send("/status").catch(() => undefined));
  const { sessionId } = await send("/session", { capabilities: {} }).catch((error) => {
    stop();
    throw error;
  });
  const command = (path, ...rest) => send(`/session/${sessionId}${path}`, ...rest);
  const element = async (value) =>
    Object.values(await command("/element", { using: "css selector", value }))[0];
  // Called by the driver itself, `code` would see promises settle in the middle of an event that it dispatches.
  const evaluate = (code, ...args) => {
    const script = `return new Promise((go) => setTimeout(go)).then(() => (${code})(...arguments))`;
    return command("/execute/sync", { script, args });
  };

  return {
    async goto(url) {
      await command("/url", { url });
      // The driver may answer before deferred scripts have run.
      await eventually(url, () => evaluate(() => document.readyState === "complete"));
    },
    evaluate,
    $$eval: (selector, code) => evaluate(`(all) => (${code})([...document.querySelectorAll(all)])`, selector),
    waitForFunction: (code, ...args) => eventually(code, () => evaluate(code, ...args)),
    click: async (selector) => command(`/element/${await element(selector)}/click`, {}),
    type: async (selector, text) => command(`/element/${await element(selector)}/value`, { text }),
    close: () => command("", undefined, "DELETE").finally(stop),
  };
}
