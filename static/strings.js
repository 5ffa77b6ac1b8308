// The text of the interface, from src/render/strings/table.rs.

/**
 * The phrase `name`, with `values` in place of its names in braces. A `count` chooses the plural form.
 * The bundler includes the phrases that it finds in calls, so `name` must be written out in each.
 * @param {string} name
 * @param {Record<string, string | number>} [values]
 */
export function say(name, values = {}) {
  const forms = PHRASES[name];
  const language = forms.translated ? document.documentElement.lang : "en";
  const count = Number(values.count);
  const hasChoice = Object.keys(forms).length > 1;
  const form = (hasChoice ? forms[pluralForm(count, language)] : undefined) ?? forms.other;
  return form.replace(/\{(\w+)\}/g, (written, key) => String(values[key] ?? written));
}

/**
 * English is decided here, since loading the browser's plural rules would delay the first search.
 * @param {number} count
 * @param {string} language
 */
function pluralForm(count, language) {
  if (language === "en") return count === 1 ? "one" : "other";
  return new Intl.PluralRules(language).select(count);
}
