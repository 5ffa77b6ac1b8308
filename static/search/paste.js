// Mirrors src/search/paste.rs: frees a paste of what a terminal or a structured log added.

import { ESCAPE_SPELLINGS, MAX_JSON_LAYERS } from "./constants.js";
import { CLOSE, OPEN } from "./text.js";

/** @param {string} text */
export function cleanPaste(text) {
  return withoutColours(openStrings(text.replaceAll(OPEN, " ").replaceAll(CLOSE, " "), MAX_JSON_LAYERS));
}

/**
 * @param {string} text
 * @param {number} layers
 * @returns {string}
 */
function openStrings(text, layers) {
  let [out, from] = ["", 0];
  while (layers > 0) {
    const quote = findQuote(text, from, true);
    if (quote < 0) break;
    const last = text
      .slice(from, quote)
      .replace(/(?<! ) +$/, "")
      .slice(-1);
    out += text.slice(from, quote + 1);
    from = quote + 1;
    const end = findQuote(text, from, false);
    if (end < 0) continue;
    const content = text.slice(from, end);
    const isValue = ":=([,\n".includes(last);
    out += `${isValue ? OPEN + openStrings(decodeString(content), layers - 1) + CLOSE : content}"`;
    from = end + 1;
  }
  return out + text.slice(from);
}

/**
 * @param {string} text
 * @param {number} from
 * @param {boolean} pastLines
 */
function findQuote(text, from, pastLines) {
  let isEscaped = false;
  for (let at = from; at < text.length && (pastLines || text[at] !== "\n"); at++) {
    if (text[at] === '"' && !isEscaped) return at;
    isEscaped = text[at] === "\\" && !isEscaped;
  }
  return -1;
}

/**
 * @param {string} content
 * @returns {string}
 */
function decodeString(content) {
  if (!content.includes("\\") || /^[A-Z]:\\[a-z]/.test(content)) return content;
  try {
    const decoded = JSON.parse(`"${content}"`);
    return /\p{Surrogate}/u.test(decoded) ? content : decoded;
  } catch {
    return content;
  }
}

/** @param {string} text */
function withoutColours(text) {
  const escapes = ESCAPE_SPELLINGS.map((spelling) => spelling.replace(/[\\^[]/g, "\\$&")).join("|");
  const code = new RegExp(String.raw`(?:${escapes})\[[\d;?]*[a-zA-Z]|\[[\d;?]+m(?![\]s])`, "g");
  return text.replace(code, "");
}
