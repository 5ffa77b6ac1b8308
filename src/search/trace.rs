//! What a stack trace says for and against an error: the classes, files, functions and packages that it names.

use std::ops::Range;

use super::constants::{
    COMMON_NAMES, ERRORS_AS_VALUES, PACKAGE_FOLDERS, RUNTIME_CLASSES, RUNTIME_WORDINGS, SOURCE_EXTENSIONS,
};
use super::format::{IndexedError, IndexedPlace};
use super::query::{Line, Query};
use super::terms;
use super::text::{Gap, Kind, Text};

/// The place of Python in [`SOURCE_EXTENSIONS`].
const PYTHON: usize = 0;

/// The name of a source file in the log.
pub struct SourceFile {
    /// Where the dot before its extension is.
    dot: usize,
    /// Its place in [`SOURCE_EXTENSIONS`].
    language: usize,
}

/// What a log names of an error, beside its message.
#[derive(Clone, Copy, Default)]
pub struct Names {
    pub code: bool,
    pub class: bool,
    /// Whether that class is named with its library's package, or has a long name that no runtime uses.
    pub own_class: bool,
    pub file: bool,
    pub function: bool,
    pub library: bool,
    /// Breaks ties.
    pub score: usize,
    /// Which of the error's places it names best.
    pub place: usize,
}

/// What a message's own frames say against an error.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Objection {
    None,
    /// None is of its library, but that says little: they are few, or of a language that returns its errors.
    OtherCode,
    /// They are another project's, which may have passed the library's message on: it quotes it, or is a bundle.
    PassedOn,
    /// Another project or the runtime raised it, whatever library has the same words.
    Veto,
}

fn language_of(extension: &str) -> Option<usize> {
    SOURCE_EXTENSIONS.iter().position(|group| group.contains(&extension))
}

pub fn source_files(log: &Text, words: &[Range<usize>]) -> Vec<SourceFile> {
    let file = |word: &Range<usize>| {
        let dot = word.start.checked_sub(1).filter(|&dot| log.is_one_of(dot, "."))?;
        let is_tight = log.gap(dot) == Gap::None && log.gap(word.start) == Gap::None;
        let is_package = log.is_one_of(word.end, ".") && log.gap(word.end + 1) == Gap::None;
        let language = language_of(&log.folded(word.clone())).filter(|_| is_tight && !is_package)?;
        Some(SourceFile { dot, language })
    };
    words.iter().filter_map(file).collect()
}

/// A path as its folders, its file's name without the extension, and its language.
fn split(path: &str) -> (&str, &str, Option<usize>) {
    let (folders, file) = path.rsplit_once(['/', '\\']).unwrap_or(("", path));
    let (stem, extension) = file.rsplit_once('.').unwrap_or((file, ""));
    (folders, stem, language_of(extension))
}

/// The last word of a name, such as the class in `org.acme.LockError`.
struct LastWord {
    folded: String,
    /// Two for `LockError`, none for `lock`.
    parts: usize,
    /// Its places among the log's words.
    places: Vec<usize>,
}

impl LastWord {
    fn of(name: &str, query: &Query) -> Self {
        let text = Text::new(name);
        let word = text.all_words().next_back().unwrap_or(0..0);
        Self {
            folded: text.folded(word.clone()),
            parts: terms::parts(&text, &word).count(),
            places: query.places_of(&text.chars[word]).to_vec(),
        }
    }
}

impl Names {
    pub fn of(query: &Query, entry: &IndexedError) -> Self {
        let log = &query.text;
        let is_named = |text: &Text, word: Range<usize>| !query.places_of(&text.chars[word]).is_empty();
        let code = Text::new(entry.code.as_deref().unwrap_or(""));
        let code = code.len() >= 3 && code.all_words().all(|word| is_named(&code, word));

        // A package or a folder stands among dots, slashes or colons, unlike the same word in a sentence.
        let is_in_path = |&place: &usize| {
            let Range { start, end } = query.words[place];
            log.gap(end) == Gap::None && log.gap(end + 1) == Gap::None && log.is_one_of(end, "./\\:-@")
                || log.gap(start) == Gap::None && log.is_one_of(start - 1, "./\\")
        };
        let packages = |name: &str, is_enough: &dyn Fn(&usize) -> bool| {
            let text = Text::new(name);
            let is_telling =
                |word: &Range<usize>| word.len() >= 3 && !COMMON_NAMES.contains(&&*text.folded(word.clone()));
            let words = text.all_words().filter(is_telling);
            words.filter(|word| query.places_of(&text.chars[word.clone()]).iter().any(is_enough)).count()
        };
        let folders = entry.places.first().map_or("", |place| split(&place.path).0);
        let library = entry.repo.rsplit('/').next().unwrap_or("");
        let packages = packages(folders, &is_in_path) + 2 * packages(library, &is_in_path);

        let class = LastWord::of(entry.class.as_deref().unwrap_or(""), query);
        let is_class = class.parts >= 2 && !class.places.is_empty();
        let is_qualified = |&place: &usize| {
            log.has_before(query.words[place].start, ".") || log.has_before(query.words[place].start, "::")
        };
        let is_standard = |&place: &usize| {
            ["java.lang.", "java.io.", "java.util.", "system."]
                .iter()
                .any(|package| log.has_before(query.words[place].start, package))
        };
        let own_class = is_class
            && !class.places.iter().any(is_standard)
            && !RUNTIME_CLASSES.contains(&&*class.folded)
            && (class.parts >= 3 || class.places.iter().any(is_qualified));

        let (mut file, mut function, mut best, mut best_place) = (false, false, 0, 0);
        for (number, place) in entry.places.iter().enumerate() {
            let is_file = names_file(query, place, packages > 0);
            let name = LastWord::of(place.function.as_deref().unwrap_or(""), query);
            let is_in_frame = |place: &usize| {
                is_in_path(place)
                    || log.has_before(query.words[*place].start, "in")
                    || query.line_at(query.words[*place].start).is_frame
            };
            let is_function = (is_file || name.parts >= 2) && name.places.iter().any(is_in_frame);
            let is_line = is_file
                && place.line.is_some_and(|line| !LastWord::of(&line.to_string(), query).places.is_empty());
            (file, function) = (file || is_file, function || is_function);
            let score = 6 * usize::from(is_file) + 4 * usize::from(is_function) + 2 * usize::from(is_line);
            if score > best {
                (best, best_place) = (score, number);
            }
        }
        let score = 8 * usize::from(code) + 4 * usize::from(is_class) + best + packages;
        Self {
            code,
            class: is_class,
            own_class,
            file,
            function,
            library: packages > 0,
            score,
            place: best_place,
        }
    }

    /// What speaks against the message in `span` being that of `entry`.
    pub fn objection(&self, query: &Query, entry: &IndexedError, span: &Range<usize>) -> Objection {
        let (log, line) = (&query.text, query.line_at(span.start));
        let language = entry.places.first().and_then(|place| split(&place.path).2);
        let class = log.words(line.range.start..span.start + 1).rfind(|word| {
            log.is_one_of(word.end, ":")
                && ["error", "exception"].iter().any(|end| log.folded(word.clone()).ends_with(end))
        });
        // The frames say nothing of a logger's line before the error.
        let is_above_frames = query.lines.get(log.line(span.start) + 1).is_some_and(|next| next.is_frame);
        let has_frames = class.is_some() || line.is_raise || is_above_frames;
        let Some(language) = language.filter(|_| has_frames && !self.function && !self.code) else {
            return Objection::None;
        };
        let is_runtime_class =
            class.clone().is_some_and(|class| RUNTIME_CLASSES.contains(&&*log.folded(class)));
        // The runtimes themselves are written in C.
        let is_copy = Some(language) != language_of("c")
            && RUNTIME_WORDINGS.iter().any(|wording| log.folded(span.clone()).contains(wording));
        if is_runtime_class && is_copy && !self.file {
            return Objection::Veto;
        }

        let files = query.files.iter().filter(|file| file.language == language);
        let frames = files.map(|file| query.line_at(file.dot));
        let frames: Vec<_> = frames.filter(|frame| frame.is_frame && frame.depth == line.depth).collect();
        let Some((first, last)) = frames.first().zip(frames.last()) else { return Objection::None };
        let innermost = if language == PYTHON { last } else { first }.range.clone();
        if !self.file && !self.library && !self.own_class {
            let is_installed =
                PACKAGE_FOLDERS.iter().any(|folder| log.folded(innermost.clone()).contains(folder));
            let is_thrown = ERRORS_AS_VALUES.iter().all(|extension| language_of(extension) != Some(language));
            let is_several = first.range != last.range
                || class.as_ref().is_some_and(|class| log.has_before(class.start, "."));
            let is_whole = (is_installed || is_thrown && is_several)
                && !entry.places.iter().any(|place| names_file(query, place, true));
            let may_be_bundled = Some(language) == language_of("js") && !is_installed;
            let is_quoted =
                class.map_or_else(|| label_end(log, line, span.start), |class| class.end) + 1 < span.start;
            return match (is_whole, is_runtime_class) {
                (false, false) => Objection::OtherCode,
                (false, true) => Objection::PassedOn,
                (true, false) if may_be_bundled || is_quoted => Objection::PassedOn,
                (true, _) => Objection::Veto,
            };
        }

        // Python quotes the statement that failed. If that is no `raise`, no message of Python code was raised.
        let end = match innermost.end <= line.range.start {
            true => line.range.start,
            false => query.passage_at(innermost.end.min(log.len() - 1)).end,
        };
        let statement = log.folded(innermost.end..end.max(innermost.end));
        let is_implicit = language == PYTHON
            && !statement.is_empty()
            && !statement.contains("raise")
            && !statement.contains("assert");
        let has_functions = entry.places.iter().any(|place| place.function.is_some());
        if is_runtime_class && is_implicit && (has_functions || !self.file) {
            Objection::Veto
        } else {
            Objection::None
        }
    }
}

/// Whether the error at `at` has frames, which would name the library of `entry` if that had thrown it.
pub fn should_name(query: &Query, entry: &IndexedError, at: usize) -> bool {
    let line = query.line_at(at);
    let language = entry.places.first().and_then(|place| split(&place.path).2);
    let mut frames = query.files.iter().map(|file| query.line_at(file.dot));
    line.is_raise
        && language.is_some()
        && ERRORS_AS_VALUES.iter().all(|extension| language_of(extension) != language)
        && frames.any(|frame| frame.is_frame && frame.depth == line.depth)
}

/// The colon that ends what a runtime puts before its message, as in `panic: `. It is `message` if `line` has none.
fn label_end(log: &Text, line: &Line, message: usize) -> usize {
    let is_end = |&at: &usize| {
        log.is_one_of(at, ":") && log.gap(at + 1) != Gap::None && !log.has_before(at, "causedby")
    };
    (line.range.start..message).find(is_end).unwrap_or(message)
}

/// Whether the log names the file of `place`. Many projects have a `utils.py`, so the folder must agree as well,
/// unless the log gives none or is known to be of the library. Java's and .NET's frames name a file by its class.
fn names_file(query: &Query, place: &IndexedPlace, is_of_library: bool) -> bool {
    let log = &query.text;
    let (folders, stem, language) = split(&place.path);
    let folder = Text::new(folders.rsplit(['/', '\\']).next().unwrap_or(""));
    let name = Text::new(stem);
    let is_it = |file: &SourceFile| {
        let Some(start) = file.dot.checked_sub(name.len()) else { return false };
        let is_same = Some(file.language) == language
            && log.chars[start..file.dot] == name.chars
            && log.is_boundary(start);
        let has_folder = log.gap(start) == Gap::None && log.is_one_of(start - 1, "/\\");
        is_same && (is_of_library || !has_folder || log.chars[..start - 1].ends_with(&folder.chars))
    };
    let class = LastWord::of(stem, query);
    let is_class = name.kind(0) == Kind::Upper
        && class.parts >= 2
        && class.places.iter().any(|&place| log.has_before(query.words[place].start, "."));
    is_class || query.files.iter().any(is_it)
}
