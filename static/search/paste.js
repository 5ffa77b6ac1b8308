// Mirrors src/search/paste.rs: frees a paste of what a terminal or a structured log added.

import { ESCAPE_SPELLINGS, MAX_JSON_LAYERS } from "./constants.js";
import { CLOSE, OPEN } from "./text.js";

/** @param {string} text */
export function cleanPaste(text) {
  const opened = openStrings(text.replaceAll(OPEN, " ").replaceAll(CLOSE, " "), MAX_JSON_LAYERS);
  return withoutMargins(withoutColours(withSyslogBlanks(opened)));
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
  const escapes = ESCAPE_SPELLINGS.map((spelling) => spelling.replace(/[\\^[]/g, "\\$&")).join("|");
  const codes = new RegExp(String.raw`(?:${escapes})\[([\d;?]*)[a-zA-Z]|\[([\d;?]*)m`, "g");
  const bracket = /[[\]()\n]/g;
  let isColoured = false;
  return text.replace(codes, (code, escaped, bare, at) => {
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

/** @param {string} text */
function withoutMargins(text) {
  /** @param {string} line */
  const withoutMargin = (line) => {
    const [margin = "", name = "", blanks = ""] = /^([a-z][a-z\d_-]*)( *)\| /.exec(line) ?? [];
    return /[-_]/.test(name) || blanks.length > 1 ? line.slice(margin.length) : line.replace(/^E {2}/, "");
  };
  return text.split("\n").map(withoutMargin).join("\n");
}
