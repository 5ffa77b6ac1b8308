// The text of the interface, from src/render/strings/table.rs.

/**
 * The phrase `name`, with `values` in place of its names in braces. A `count` chooses the plural form.
 * The bundler includes the phrases that it finds in calls, so `name` must be written out in each.
 * @param {string} name
 * @param {Record<string, string | number>} [values]
 */
export function say(name, values = {}) {
  const { one, other } = PHRASES[name];
  const form = values.count === 1 ? (one ?? other) : other;
  return form.replace(/\{(\w+)\}/g, (written, key) => String(values[key] ?? written));
}
