// The search field of every page. What the reader pastes stays in the tab, and no host sees it.

import { HANDED_OVER, isLong, setText, textOf } from "./long-paste.js";

(() => {
  const field = document.querySelector("textarea#q");
  if (!(field instanceof HTMLTextAreaElement) || !field.form) return;
  const form = field.form;

  document.addEventListener("keydown", (event) => {
    const isWriting = event.target instanceof Element && event.target.closest("input, textarea, select");
    if (event.key !== "/" || isWriting || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    field.focus();
    field.select();
  });

  field.enterKeyHint = "search";
  field.spellcheck = false;
  field.autocapitalize = "off";
  field.addEventListener("input", () => {
    field.rows = textOf(field).split("\n", 8).length;
  });
  field.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    if (!isLong(text)) return;
    event.preventDefault();
    setText(field, text);
    field.dispatchEvent(new Event("input"));
  });
  field.addEventListener("keydown", (event) => {
    // Safari ends the composition before it reports the Enter that ends it, which then has only this key code.
    if (event.key !== "Enter" || event.shiftKey || event.isComposing || event.keyCode === 229) return;
    event.preventDefault();
    // Safari has `requestSubmit` only from 16 on.
    form.querySelector("button")?.click();
  });

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (document.getElementById("results")) return;
    const parameters = new URLSearchParams();
    // A window's name holds any length, and is in no history. Some browsers drop it between two files on disk.
    if (location.protocol === "file:") parameters.set("q", textOf(field));
    else window.name = HANDED_OVER + textOf(field);
    const library = new FormData(form).get("library");
    if (library) parameters.set("library", String(library));
    location.href = `${form.action}#${parameters}`;
  });
})();
