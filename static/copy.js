// Copy buttons: on every block of code, and for an error page's link and Markdown.

import { copyButton, pageLink } from "./clipboard.js";
import { say } from "./strings.js";

const message = document.getElementById("message");
// Read now, before the reader's own values take the place of the placeholders.
const template = message?.textContent ?? "";

/**
 * Backticks that no run of them in `text` can match.
 * @param {string} text
 * @param {number} least
 */
const fenceFor = (text, least) =>
  "`".repeat((text.match(/`+/g) ?? []).reduce((length, run) => Math.max(length, run.length + 1), least));

const markdown = () => {
  const heading = document.querySelector("h1")?.textContent ?? "";
  const title = heading.replace(/\s+/g, " ").replace(/[\\`*_[\]<>&~|$!]/g, "\\$&");
  const address = pageLink().replace(/[()]/g, (bracket) => `%${bracket.charCodeAt(0).toString(16)}`);
  const fence = fenceFor(template, 3);
  return `[${title}](${address})\n${message ? `\n${fence}\n${template}\n${fence}\n` : ""}`;
};

/**
 * An example without its broken half, and without the comment that starts the other.
 * @param {Element} block
 */
const fixOf = (block) => {
  const fix = /** @type {Element} */ (block.cloneNode(true));
  for (const half of fix.querySelectorAll(".before")) half.remove();
  for (const half of fix.querySelectorAll(".after")) {
    half.textContent = (half.textContent ?? "").replace(/^[^\p{L}\n]*after[^\p{L}\n]*\n/iu, "");
  }
  return fix.textContent ?? "";
};

for (const block of document.querySelectorAll("main pre:not(.throw-site pre, .mermaid)")) {
  const frame = document.createElement("div");
  frame.className = "copyable";
  block.replaceWith(frame);
  // Line numbers are drawn by the style sheet, so they are not in the text.
  const button = block.querySelector(".after")
    ? copyButton(say("copy_fix"), () => fixOf(block))
    : copyButton(say("copy"), () => block.textContent ?? "");
  frame.append(block, button);
}

const actions = document.createElement("div");
actions.className = "actions";
actions.append(copyButton(say("copy_link"), pageLink), copyButton(say("copy_markdown"), markdown));
// Only an error's page has the small print.
document.querySelector("main:has(> .about) > h2")?.before(actions);
