// Makes tabs of what the author grouped. The reader's choice holds for all tabs of the site.

const STORAGE_KEY = "errbook-tabs";

/** The names that the reader chose, the latest first. Storage may be refused, as in a sandboxed frame. */
const remembered = () => {
  try {
    return (localStorage.getItem(STORAGE_KEY) ?? "").split("\n").filter(Boolean);
  } catch {
    return [];
  }
};

/** @param {Element} group */
const build = (group, /** @type {number} */ groupNumber) => {
  const list = document.createElement("div");
  list.setAttribute("role", "tablist");
  const tabs = [...group.children].map((figure, number) => {
    const [button, panel] = [document.createElement("button"), document.createElement("div")];
    const name = figure.querySelector("figcaption b")?.textContent ?? "";
    // A heading's id cannot hold a slash.
    Object.assign(button, { type: "button", textContent: name, id: `tab/${groupNumber}/${number}` });
    button.setAttribute("role", "tab");
    panel.setAttribute("role", "tabpanel");
    panel.setAttribute("aria-labelledby", button.id);
    figure.replaceWith(panel);
    panel.append(figure);
    list.append(button);
    return { name, button, panel };
  });
  group.prepend(list);
  tabs.forEach(({ name, button }, number) => {
    button.addEventListener("click", () => choose(name, button));
    button.addEventListener("keydown", (event) => {
      const forward = getComputedStyle(list).direction === "rtl" ? -1 : 1;
      const places = { ArrowRight: number + forward, ArrowLeft: number - forward, Home: 0, End: -1 };
      const place = Object.entries(places).find(([key]) => key === event.key)?.[1];
      const next = place === undefined ? undefined : tabs.at(place % tabs.length);
      if (!next) return;
      event.preventDefault();
      choose(next.name, next.button);
    });
  });
  return tabs;
};

const groups = [...document.querySelectorAll(".tabs")].map(build);
let choices = groups.length > 0 ? remembered() : [];

const showChosen = () => {
  for (const tabs of groups) {
    const chosen = choices.find((choice) => tabs.some(({ name }) => name === choice)) ?? tabs[0]?.name;
    for (const { name, button, panel } of tabs) {
      button.ariaSelected = String(name === chosen);
      button.tabIndex = name === chosen ? 0 : -1;
      panel.hidden = name !== chosen;
    }
  }
};

/**
 * @param {string} name
 * @param {HTMLElement} button
 */
function choose(name, button) {
  choices = [name, ...choices.filter((other) => other !== name)];
  try {
    localStorage.setItem(STORAGE_KEY, choices.join("\n"));
  } catch {
    // The choice then holds for this page alone.
  }
  // Tabs further up change their height, which must not move this one from under the pointer.
  const top = button.getBoundingClientRect().top;
  showChosen();
  scrollBy({ top: button.getBoundingClientRect().top - top, behavior: "instant" });
  button.focus();
}

showChosen();
