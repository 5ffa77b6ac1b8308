// The theme follows the system until the reader picks the other one.
(() => {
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

  withStorage((storage) => {
    const stored = storage.getItem(KEY);
    if (stored) root.dataset.theme = stored;
  });

  addEventListener("DOMContentLoaded", () => {
    const button = document.createElement("button");
    const label = () => {
      button.title = `Switch to the ${isDark() ? "light" : "dark"} theme`;
      button.setAttribute("aria-label", button.title);
    };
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
    label();
    document.querySelector("body > header")?.append(button);
  });
})();
