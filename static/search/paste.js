// Mirrors src/search/paste.rs: frees a line of what a terminal or a structured log added.

import { ESCAPE_SPELLINGS, MAX_JSON_LAYERS } from "./constants.js";
import { CLOSE, OPEN } from "./text.js";

const ESCAPES = ESCAPE_SPELLINGS.map((spelling) => spelling.replace(/[\\^[]/g, "\\$&")).join("|");
const COLOURS = new RegExp(String.raw`(?:${ESCAPES})\[([\d;?]*)[a-zA-Z]|\[([\d;?]*)m`, "g");

/** @param {string} line */
export function cleanLine(line) {
  const opened = openStrings(line.replaceAll(OPEN, " ").replaceAll(CLOSE, " "), MAX_JSON_LAYERS);
  return withoutColours(withSyslogBlanks(opened));
}

/**
 * The line that Docker's JSON file wraps, if `line` is one of that file.
 * @param {string} line
 * @returns {string | undefined}
 */
export function dockerLine(line) {
  try {
    const { log } = line.startsWith('{"log":') ? JSON.parse(line) : { log: undefined };
    return typeof log === "string" ? log.trimEnd() : undefined;
  } catch {
    return undefined;
  }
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
    let before = quote;
    while (before > from && text[before - 1] === " ") before--;
    const last = before > from ? text[before - 1] : "";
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
function withSyslogBlanks(text) {
  return text.replace(/#01[125](?!\d)/g, (code, at) => {
    const isNumber = text[at - 1] === " " && !/[#A-Za-z]/.test(text.charAt(at + 4));
    return isNumber ? code : code === "#011" ? "\t" : "\n";
  });
}

/** @param {string} text */
function withoutColours(text) {
  const bracket = /[[\]()\n]/g;
  let isColoured = false;
  return text.replace(COLOURS, (code, escaped, bare, at) => {
    const isReset = /^(0|00|22|39|)$/.test(escaped ?? bare);
    const closes = () => {
      bracket.lastIndex = at + 1;
      return /[\])]/.test(bracket.exec(text)?.[0] ?? "");
    };
    const isCode =
      escaped !== undefined ||
      (isReset && isColoured && /[^a-z]/.test(text.charAt(at + code.length))) ||
      (bare !== "" && (bare.includes(";") || !closes()));
    if (isCode) isColoured = !isReset;
    return isCode ? "" : code;
  });
}
