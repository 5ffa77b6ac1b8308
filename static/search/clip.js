// Cuts a long paste to its head and tail. Cutting again changes nothing.

import { PASTE_END_BYTES } from "./constants.js";

/** @param {string} text */
export function clipPaste(text) {
  const bytes = new TextEncoder().encode(text);
  if (bytes.length <= 2 * PASTE_END_BYTES) return { text, isClipped: false };
  let [head, tail] = [PASTE_END_BYTES, bytes.length - PASTE_END_BYTES];
  while (bytes[head] >> 6 === 2) head++;
  while (bytes[tail] >> 6 === 2) tail--;
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  const ends = [bytes.subarray(0, head), bytes.subarray(tail)].map((end) => decoder.decode(end));
  return { text: ends.join("\n…\n"), isClipped: true };
}
