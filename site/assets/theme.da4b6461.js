(() => {
const PHRASES = {"switch_to_dark":{"other":"Switch to the dark theme"},"switch_to_light":{"other":"Switch to the light theme"}};
const modules = {};
modules["strings.js"] = (() => {
{
function say(name, values = {}) {
const forms = PHRASES[name];
const language = forms.translated ? document.documentElement.lang : "en";
const count = Number(values.count);
const hasChoice = Object.keys(forms).length > 1;
const form = (hasChoice ? forms[pluralForm(count, language)] : undefined) ?? forms.other;
return form.replace(/\{(\w+)\}/g, (written, key) => String(values[key] ?? written));
}
function pluralForm(count, language) {
if (language === "en") return count === 1 ? "one" : "other";
return new Intl.PluralRules(language).select(count);
}
return { say };
}
})();
modules["theme.js"] = (() => {
const { say } = modules["strings.js"];
{
const KEY = "errbook-theme";
const root = document.documentElement;
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
const isDark = () => (root.dataset.theme ? root.dataset.theme === "dark" : systemIsDark.matches);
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
return {  };
}
})();
})();
