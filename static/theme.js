// The theme follows the system until the reader picks the other one.

import { say } from "./strings.js";

const KEY = "errbook-theme";
const root = document.documentElement;
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
const isDark = () => (root.dataset.theme ? root.dataset.theme === "dark" : systemIsDark.matches);

/**
 * Storage throws where the reader has turned it off. The choice then lasts for one page.
 * @param {(storage: Storage) => void} use
 */
const withStorage = (use) => {
  try {
    use(localStorage);
  } catch {}
};

const button = document.createElement("button");
const label = () => {
  button.title = isDark() ? say("switch_to_light") : say("switch_to_dark");
  button.setAttribute("aria-label", button.title);
};

const restore = () => {
  withStorage((storage) => {
    const stored = storage.getItem(KEY);
    if (stored) root.dataset.theme = stored;
    else delete root.dataset.theme;
  });
  label();
};

restore();
// The choice may have changed on another page: Back shows this one as it was left, and other tabs stay open.
addEventListener("pageshow", (event) => event.persisted && restore());
addEventListener("storage", restore);

addEventListener("DOMContentLoaded", () => {
  button.type = "button";
  button.className = "theme-switch";
  button.addEventListener("click", () => {
    const toDark = !isDark();
    const theme = toDark ? "dark" : "light";
    const followsSystem = toDark === systemIsDark.matches;
    if (followsSystem) delete root.dataset.theme;
    else root.dataset.theme = theme;
    withStorage((storage) => (followsSystem ? storage.removeItem(KEY) : storage.setItem(KEY, theme)));
    label();
  });
  systemIsDark.addEventListener("change", label);
  document.querySelector("body > header")?.append(button);
});
