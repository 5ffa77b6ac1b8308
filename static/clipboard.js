// Buttons that copy a text, and say whether they could.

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
export const copyButton = (label, text) => {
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

/**
 * The link to this page. A heading or source lines belong to it; what the reader pasted does not.
 *
 * No element has the id `L490-L494`, so without scripts such a link would open at the top of the page.
 * A range is therefore written as `?to=494#L490`, which every browser scrolls to.
 */
export const pageLink = () => {
  const canonical = document.querySelector("link[rel=canonical]")?.getAttribute("href");
  const anchor = /^#[\w-]+$/.test(location.hash) ? location.hash : "";
  return (canonical ?? location.href.split(/[?#]/)[0]) + anchor.replace(/^#L(\d+)-L?(\d+)$/, "?to=$2#L$1");
};
