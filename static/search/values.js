// On an error page, shows the reader's own values in place of the placeholders: #v=4711&v=orders.

import { say } from "../strings.js";

(() => {
  const message = document.getElementById("message");
  if (!message) return;
  const slots = [...message.querySelectorAll("var")].map((slot) => ({ slot, name: slot.textContent ?? "" }));
  const note = document.createElement("p");
  note.className = "values-note";

  const show = () => {
    const values = new URLSearchParams(location.hash.slice(1)).getAll("v");
    const filled = slots.filter((_, place) => values[place]);
    // A jump to a heading or to source lines leaves the values where they are.
    if (filled.length === 0) return;
    slots.forEach(({ slot, name }, place) => {
      slot.textContent = values[place] || name;
      slot.title = name;
      slot.classList.toggle("value", Boolean(values[place]));
    });
    note.textContent = say("shown_with_values", { names: filled.map(({ name }) => name).join(", ") });
    (message.closest(".copyable") ?? message).after(note);
  };

  addEventListener("hashchange", show);
  show();
})();
