// Mirrors src/search/trace.rs: what a stack trace says for and against an error.

import {
  COMMON_NAMES,
  ERRORS_AS_VALUES,
  PACKAGE_FOLDERS,
  RUNTIME_CLASSES,
  RUNTIME_WORDINGS,
  SOURCE_EXTENSIONS,
} from "./constants.js";
import { partTerms } from "./terms.js";
import { FoldedText, Gap, Kind } from "./text.js";

/** @import { Query } from "./query.js" */
/** @import { IndexedError, Place } from "./shards.js" */
/** @import { Span } from "./text.js" */

/** @typedef {ReturnType<typeof namesOf>} Names */

const PYTHON = 0;

/** @param {string} extension */
const languageOf = (extension) => SOURCE_EXTENSIONS.findIndex((group) => group.includes(extension));

/** @type {(log: FoldedText, words: Span[]) => {dot: number, language: number}[]} */
export const sourceFiles = (log, words) =>
  words.flatMap(({ start, end }) => {
    const dot = start - 1;
    const isTight = log.isOneOf(dot, ".") && log.gap(dot) === Gap.none && log.gap(start) === Gap.none;
    const isPackage = log.isOneOf(end, ".") && log.gap(end + 1) === Gap.none;
    const language = isTight && !isPackage ? languageOf(log.folded({ start, end })) : -1;
    return language < 0 ? [] : [{ dot, language }];
  });

const splitPath = (path = "") => {
  const folders = path.split(/[/\\]/);
  const file = folders.pop() ?? "";
  const dot = file.lastIndexOf(".");
  return {
    folders,
    stem: dot < 0 ? file : file.slice(0, dot),
    language: dot < 0 ? -1 : languageOf(file.slice(dot + 1)),
  };
};

/** @type {(query: Query, word: string) => Span[]} */
const spansOf = (query, word) => query.placesOf(word).map((place) => query.words[place]);

/** @param {Query} query */
const lastWord = (query, name = "") => {
  const text = new FoldedText(name);
  const word = text.words().at(-1) ?? { start: 0, end: 0 };
  const folded = text.folded(word);
  return { folded, parts: partTerms(text, word).length, spans: spansOf(query, folded) };
};

const wordsOf = (name = "") => {
  const text = new FoldedText(name);
  return text.words().map((word) => text.folded(word));
};

/**
 * @param {Query} query
 * @param {IndexedError} entry
 */
export function namesOf(query, entry) {
  const log = query.text;
  const code =
    new FoldedText(entry.code ?? "").length >= 3 &&
    wordsOf(entry.code).every((word) => query.placesOf(word).length > 0);

  /** @param {Span} word */
  const isInPath = ({ start, end }) =>
    (log.gap(end) === Gap.none && log.gap(end + 1) === Gap.none && log.isOneOf(end, "./\\:-@")) ||
    (log.gap(start) === Gap.none && log.isOneOf(start - 1, "./\\"));
  const count = (name = "") =>
    wordsOf(name).filter(
      (word) => word.length >= 3 && !COMMON_NAMES.includes(word) && spansOf(query, word).some(isInPath),
    ).length;
  const packages =
    count(splitPath(entry.places?.[0]?.path).folders.join("/")) + 2 * count(entry.repo.split("/").pop());

  const name = lastWord(query, entry.class);
  const isClass = name.parts >= 2 && name.spans.length > 0;
  /** @param {string[]} prefixes */
  const follows = (prefixes) =>
    name.spans.some(({ start }) => prefixes.some((prefix) => log.hasBefore(start, prefix)));
  const ownClass =
    isClass &&
    !follows(["java.lang.", "java.io.", "java.util.", "system."]) &&
    !RUNTIME_CLASSES.includes(name.folded) &&
    (name.parts >= 3 || follows([".", "::"]));

  let [file, isFunction, best, bestPlace] = [false, false, 0, 0];
  for (const [number, place] of (entry.places ?? []).entries()) {
    const isFile = namesFile(query, place, packages > 0);
    const { parts, spans } = lastWord(query, place.function);
    const isCalled =
      (isFile || parts >= 2) &&
      spans.some(
        (word) => isInPath(word) || log.hasBefore(word.start, "in") || query.lineAt(word.start).isFrame,
      );
    const isLine = isFile && place.line !== undefined && query.placesOf(String(place.line)).length > 0;
    file ||= isFile;
    isFunction ||= isCalled;
    const score = 6 * Number(isFile) + 4 * Number(isCalled) + 2 * Number(isLine);
    if (score > best) [best, bestPlace] = [score, number];
  }
  const score = 8 * Number(code) + 4 * Number(isClass) + best + packages;
  return {
    code,
    class: isClass,
    ownClass,
    file,
    function: isFunction,
    library: packages > 0,
    score,
    place: bestPlace,
  };
}

/** @type {(query: Query, entry: IndexedError, names: Names, span: Span) => "otherCode" | "passedOn" | "veto" | undefined} */
export const objectionTo = (query, { places = [] }, names, span) => {
  const [log, { language }, line] = [query.text, splitPath(places[0]?.path), query.lineAt(span.start)];
  if (language < 0 || names.function || names.code) return undefined;
  const before = log
    .words(line.start, span.end)
    .findLast(
      (word) =>
        word.start <= span.start && log.isOneOf(word.end, ":") && /(error|exception)$/.test(log.folded(word)),
    );
  const isAboveFrames = query.lines[log.line(span.start) + 1]?.isFrame;
  if (!before && !line.isRaise && !isAboveFrames) return undefined;
  const isRuntimeClass = !!before && RUNTIME_CLASSES.includes(log.folded(before));
  const isCopy =
    language !== languageOf("c") && RUNTIME_WORDINGS.some((wording) => log.folded(span).includes(wording));
  if (isRuntimeClass && isCopy && !names.file) return "veto";

  const frames = query.files
    .filter((file) => file.language === language)
    .map(({ dot }) => query.lineAt(dot))
    .filter(({ isFrame, depth }) => isFrame && depth === line.depth);
  if (frames.length === 0) return undefined;
  const innermost = frames[language === PYTHON ? frames.length - 1 : 0];
  if (!names.file && !names.library && !names.ownClass) {
    const isInstalled = PACKAGE_FOLDERS.some((folder) => log.folded(innermost).includes(folder));
    const isThrown = !ERRORS_AS_VALUES.some((extension) => languageOf(extension) === language);
    const isSeveral =
      frames[0] !== frames[frames.length - 1] || (!!before && log.hasBefore(before.start, "."));
    const isWhole =
      (isInstalled || (isThrown && isSeveral)) && !places.some((place) => namesFile(query, place, true));
    if (!isWhole) return isRuntimeClass ? "passedOn" : "otherCode";
    const mayBeBundled = language === languageOf("js") && !isInstalled;
    const isQuoted = (before?.end ?? labelEnd(log, line, span.start)) + 1 < span.start;
    return !isRuntimeClass && (mayBeBundled || isQuoted) ? "passedOn" : "veto";
  }
  const end =
    innermost.end <= line.start ? line.start : query.passageAt(Math.min(innermost.end, log.length - 1)).end;
  const statement = language === PYTHON ? log.chars.slice(innermost.end, end) : "";
  const isImplicit = statement !== "" && !/raise|assert/.test(statement);
  return isRuntimeClass && isImplicit && (places.some((place) => place.function) || !names.file)
    ? "veto"
    : undefined;
};

/** @type {(log: FoldedText, line: Span, message: number) => number} */
const labelEnd = (log, line, message) => {
  let at = line.start;
  while (
    at < message &&
    !(log.isOneOf(at, ":") && log.gap(at + 1) !== Gap.none && !log.hasBefore(at, "causedby"))
  )
    at++;
  return at;
};

/** @type {(query: Query, place: Place, isOfLibrary: boolean) => boolean} */
const namesFile = (query, place, isOfLibrary) => {
  const [log, { folders, stem, language }] = [query.text, splitPath(place.path)];
  const [folder, name] = [new FoldedText(folders.at(-1) ?? ""), new FoldedText(stem)];
  const { parts, spans } = lastWord(query, stem);
  if (name.kind(0) === Kind.upper && parts >= 2 && spans.some(({ start }) => log.hasBefore(start, ".")))
    return true;
  return query.files.some((file) => {
    const start = file.dot - name.length;
    const isSame = file.language === language && log.hasBefore(file.dot, name.chars) && log.isBoundary(start);
    const hasFolder = log.gap(start) === Gap.none && log.isOneOf(start - 1, "/\\");
    return isSame && (isOfLibrary || !hasFolder || log.hasBefore(start - 1, folder.chars));
  });
};
