// Copy buttons: on every block of code, and for an error page's link and Markdown.

import { say } from "./strings.js";

const status = document.createElement("div");
status.className = "visually-hidden";
status.setAttribute("role", "status");
document.querySelector("main")?.append(status);

/** @param {string} text */
const copy = async (text) => {
  if (navigator.clipboard) return navigator.clipboard.writeText(text);
  // A page served over plain http has no clipboard object.
  /** @param {ClipboardEvent} event */
  const fill = (event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", fill, { once: true });
  if (!document.execCommand("copy")) throw new Error("copying was refused");
};

/**
 * @param {string} label
 * @param {() => string} text
 */
const copyButton = (label, text) => {
  const button = document.createElement("button");
  button.type = "button";
  button.textContent = label;
  button.addEventListener("click", async () => {
    const outcome = await copy(text()).then(
      () => say("copied"),
      () => say("copy_failed"),
    );
    button.textContent = status.textContent = outcome;
    setTimeout(() => {
      button.textContent = label;
      status.textContent = "";
    }, 1600);
  });
  return button;
};

const message = document.getElementById("message");
// Read now, before the reader's own values take the place of the placeholders.
const template = message?.textContent ?? "";

/** A heading or source lines belong to the link; what the reader pasted does not. */
const link = () => {
  const canonical = document.querySelector("link[rel=canonical]")?.getAttribute("href");
  const anchor = /^#[\w-]+$/.test(location.hash) ? location.hash : "";
  return (canonical ?? location.href.split(/[?#]/)[0]) + anchor;
};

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
  const address = link().replace(/[()]/g, (bracket) => `%${bracket.charCodeAt(0).toString(16)}`);
  const fence = fenceFor(template, 3);
  return `[${title}](${address})\n\n${fence}\n${template}\n${fence}\n`;
};

for (const block of document.querySelectorAll("main pre")) {
  const frame = document.createElement("div");
  frame.className = "copyable";
  block.replaceWith(frame);
  // Line numbers are drawn by the style sheet, so they are not in the text.
  frame.append(
    block,
    copyButton(say("copy"), () => block.textContent ?? ""),
  );
}

if (document.getElementById("error-message")) {
  const actions = document.createElement("div");
  actions.className = "actions";
  actions.append(copyButton(say("copy_link"), link), copyButton(say("copy_markdown"), markdown));
  document.querySelector("h1")?.after(actions);
}
