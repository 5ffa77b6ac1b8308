// Keeps a long paste beside its field, since a browser takes many seconds to lay out megabytes of text.

/** @typedef {HTMLTextAreaElement & {longPaste?: {text: string, shown: string}}} Field */

const [LONGEST_SHOWN, EXCERPT_LENGTH] = [100_000, 2000];
/** Starts the window's name while that carries a paste from one page to the search page. */
export const HANDED_OVER = "errbook-paste:";

/** @param {string} text */
export const isLong = (text) => text.length > LONGEST_SHOWN;

/** @type {(field: Field, text: string) => void} */
export const setText = (field, text) => {
  field.value = isLong(text) ? `${text.slice(0, EXCERPT_LENGTH)}\n…\n${text.slice(-EXCERPT_LENGTH)}` : text;
  field.longPaste = isLong(text) ? { text, shown: field.value } : undefined;
};

/**
 * All that was pasted, unless the reader has since edited what the field shows of it.
 * @param {Field} field
 */
export const textOf = (field) => {
  if (isLong(field.value)) setText(field, field.value);
  return field.longPaste?.shown === field.value ? field.longPaste.text : field.value;
};
