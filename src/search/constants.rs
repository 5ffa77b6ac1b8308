//! The numbers and cue lists that both rankings use. `static/search/constants.js` is generated from them:
//! after a change, run `UPDATE_GENERATED=1 cargo test constants`.

use std::sync::LazyLock;

use crate::model::language::TABLE;

/// The extensions of source files, by family. Python's come first.
pub static SOURCE_EXTENSIONS: LazyLock<Vec<Vec<&str>>> = LazyLock::new(|| {
    let mut families = vec![("python", Vec::new())];
    for row in TABLE.iter().filter(|row| !row.family.is_empty()) {
        let extensions = row.extensions.split(' ');
        match families.iter_mut().find(|(family, _)| *family == row.family) {
            Some((_, known)) => known.extend(extensions),
            None => families.push((row.family, extensions.collect())),
        }
    }
    families.into_iter().map(|(_, extensions)| extensions).collect()
});

macro_rules! constants {
    ($($(#[$doc:meta])* $name:ident: $type:ty = $value:expr;)*) => {
        $($(#[$doc])* pub const $name: $type = $value;)*

        #[cfg(test)]
        fn as_javascript() -> String {
            let mut script = String::from("// Generated from src/search/constants.rs. Do not edit.\n");
            $(script += &format!("export const {} = {};\n", stringify!($name), serde_json::json!($name));)*
            script + &format!("export const SOURCE_EXTENSIONS = {};\n", serde_json::json!(*SOURCE_EXTENSIONS))
        }
    };
}

constants! {
    // Reading a paste.

    /// The bytes kept at each end of a long paste.
    PASTE_END_BYTES: usize = 128 * 1024;
    /// How many layers of JSON are undone. A container's log wraps the program's own.
    MAX_JSON_LAYERS: usize = 3;
    /// How logs spell the character that starts a terminal code.
    ESCAPE_SPELLINGS: &[&str] = &["\u{1b}", "␛", "\u{fffd}", "^[", r"\u001b", r"\x1b", r"\033", r"\e", "#033"];
    /// Letters that Unicode does not take apart, each followed by what people type for it.
    LETTER_FOLDS: &[&str] = &["ßss", "æae", "œoe", "øo", "łl", "đd", "ıi"];
    /// Up to this many words on one line, the reader is taken to be typing.
    MAX_TYPED_WORDS: usize = 8;
    FAILURE_WORDS: &[&str] = &["error", "exception", "fail", "panic", "fatal", "cause"];
    /// Java, Rust, Node and .NET print a cause after its wrapper. Python and PHP print it before.
    BEFORE_CAUSE: &[&str] = &["causedby", "[cause]", "cause:", "--->", "innerexception:", "originalerror:"];
    AFTER_CAUSE: &[&str] = &["wasthedirectcauseof", "duringhandlingoftheabove"];
    LEVELS: &[&str] = &[
        "critical", "debug", "err", "err!", "erro", "error", "fata", "fatal", "info", "notice", "severe",
        "stderr", "stdout", "warn", "warning",
    ];
    /// The levels of lines that do not end a program, and of those that may.
    MINOR_LEVELS: &[&str] = &["debug", "dbg", "info", "inf", "notice", "warn", "wrn", "suppressed", "deprecated"];
    MAJOR_LEVELS: &[&str] = &["crit", "critical", "err", "erro", "fata", "fatal", "panic", "severe"];
    /// How many words of a line may come before its level: a date, a time, a host, a thread.
    MAX_WORDS_BEFORE_LEVEL: usize = 16;

    // The ends of a message and of its values.

    /// The longest value.
    MAX_VALUE_LENGTH: usize = 4000;
    /// The longest value that may run over a line break.
    MAX_MULTILINE_VALUE_LENGTH: usize = 200;
    /// The most words of a value that starts a message. More are likely to be a wrapper's.
    MAX_LEADING_WORDS: usize = 3;
    /// How far to look for the blank that ends a time, a field or a path.
    MAX_CHUNK_LENGTH: usize = 100;
    /// How many names may stand between a level or a time and the message.
    MAX_LOGGER_NAMES: usize = 3;
    /// What may enclose a message, and at the same place what then closes it.
    OPENERS: &[&str] = &["(", "'", "\"", "`"];
    CLOSERS: &[&str] = &[")", "'", "\"", "`"];
    /// What runtimes and loggers add after a message on its line, without blanks.
    TRAILERS: &[&str] = &[";nestedexception", "</message>", "causedby:", "--->", "{\"", "[][]", "[in/", "stacktrace:"];
    /// How far before a message its line or its call may start.
    SOURCE_REACH: usize = 200;
    /// A longer number is a time.
    MAX_LINE_NUMBER_DIGITS: usize = 5;

    // What a stack trace says.

    /// Words in the names of libraries and their folders that any program's trace may have.
    COMMON_NAMES: &[&str] = &[
        "apache", "api", "app", "base", "client", "com", "common", "core", "data", "dist", "error", "errors",
        "exception", "exceptions", "http", "impl", "internal", "java", "kotlin", "lang", "lib", "main", "net",
        "node", "org", "packages", "php", "pkg", "python", "ruby", "rust", "sdk", "server", "src", "util", "utils",
    ];
    /// What runtimes raise by themselves, in words that libraries copy: `'x' object has no attribute 'y'`.
    RUNTIME_CLASSES: &[&str] = &[
        "attributeerror", "classcastexception", "filenotfounderror", "importerror", "indexerror",
        "indexoutofboundsexception", "keyerror", "modulenotfounderror", "nameerror", "nomethoderror",
        "nullpointerexception", "nullreferenceexception", "rangeerror", "referenceerror", "syntaxerror",
        "typeerror", "zerodivisionerror",
    ];
    /// How many lines from a message its innermost stack frame may be.
    FRAME_REACH: usize = 4;

    // Codes.

    /// A number after a word that ends in one of these is a code: `SQLSTATE 23505`, `errorCode=7`.
    CODE_CUES: &[&str] = &["code", "sqlstate", "errno", "errornumber"];
    /// But these make it the status of a process or of a request: `exit code 1`.
    STATUS_CUES: &[&str] = &["exit", "exitedwith", "http", "response", "return", "status"];
    /// How many ids in one text are looked up.
    MAX_IDS: usize = 4;

    // Evidence, in literal characters: what a template needs to be labelled a match.

    /// With nothing else to go by.
    STRONG_EVIDENCE: usize = 20;
    /// If the log is known to be of its library, or it is distinctive and fills the place of a message exactly.
    LIBRARY_EVIDENCE: usize = 13;
    /// If the log names its class or its function. A template with less is not even a guess.
    WEAK_EVIDENCE: usize = 10;
    /// If the log names its file, its code, or a class that is the library's own. Also for a distinctive message
    /// without placeholders in the exact place of one.
    LEAST_EVIDENCE: usize = 8;
    /// If the log names its file and its function.
    TRACED_EVIDENCE: usize = 5;
    /// If the stack trace says that the error comes from elsewhere.
    OVERRULING_EVIDENCE: usize = 60;
    /// A message with only these words is not distinctive: any system or program may print it.
    EVERYDAY_WORDS: &str = "a aborted access address allowed already an argument available bad be broken busy by call \
        can canceled cancelled cannot closed code command connect connection could data deadline denied directory disk \
        does empty end eof error exceeded exception exist exists failed failure fatal file for found full has host id \
        illegal implemented in index input internal invalid io is key large long many memory message method missing \
        must name network no not null number o object occurred of open operation out parameter path peer permission \
        permitted pipe range read refused request required reset resource response server socket state status such \
        supported syntax t the timed timeout to token too type unable unavailable unexpected unknown unreachable \
        unsupported use value was with write wrong";
    /// A last value of this many words may be a cause in other words, and the search goes on for it.
    CAUSE_WORDS: usize = 5;
    /// What a value takes from the evidence if it is missing, or joins lines that may be unrelated.
    UNCERTAIN_VALUE_PENALTY: usize = 10;
    /// How many occurrences of the longest literal are tried.
    MAX_TRIES: usize = 64;
    /// How many matches are told apart as wrappers and causes.
    MAX_CHAIN_LENGTH: usize = 32;

    // Near matches.

    /// The letters that a near match has in common with the log, at least.
    NEAR_LETTERS: usize = 16;
    /// How many words of a message, and how many pairs of equal words, are aligned.
    MAX_ALIGNED_WORDS: usize = 120;
    MAX_WORD_PAIRS: usize = 400;

    // Words.

    /// The hits that the search page shows at first. Asking for fewer gives the first of these.
    PAGE_SIZE: usize = 20;
    /// How many errors that only share words with a log are shown.
    MAX_GUESSES: usize = 5;
    /// How many terms of a query are looked up. It bounds what a long log fetches.
    MAX_TERMS: usize = 16;
    /// How many shards a prefix may reach into.
    MAX_PREFIX_SHARDS: usize = 3;
    /// By [`super::format::TermSource`]. A word of the explanation weighs 1.
    TERM_WEIGHTS: &[usize] = &[2, 4, 5, 6];
    /// What each typed word adds beside its rarity, so that an error with all of them comes first.
    TYPED_WORD_SCORE: usize = 120;
    /// The score of an entry that may have the query's id or code.
    KEY_SCORE: usize = 1 << 20;
    MAX_PHRASES: usize = 32;
    PHRASE_SCORE: usize = 60;
    /// The endings by which forms of one word differ, longest first.
    WORD_ENDINGS: &[&str] = &[
        "ations", "ating", "ation", "ments", "ated", "ates", "ions", "ment", "ures", "ying", "ate", "ied", "ies",
        "ing", "ion", "ure", "ed", "es", "ly", "e", "s", "y",
    ];
    /// The length of the shortest word that a typo is corrected to.
    SHORTEST_SPELLING: usize = 3;
    /// From this length on, a word may have two typos.
    TWO_TYPOS_LENGTH: usize = 9;
    /// A word that this few entries have may be a typo all the same.
    RARE_WORD_COUNT: usize = 2;
    /// How many corrections of one word are looked up.
    MAX_CORRECTIONS: usize = 5;

    // The index.

    ANCHOR_RUN_LENGTH: usize = 12;
    /// How many shards the anchors of one query may ask for.
    MAX_ANCHOR_SHARDS: usize = 64;
    /// How many bits of the filter an anchor sets, and the character that stands for six unset bits.
    FILTER_PROBES: u32 = 7;
    FILTER_ZERO: u8 = b'?';
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_browser_has_the_same_constants() {
        let file = concat!(env!("CARGO_MANIFEST_DIR"), "/static/search/constants.js");
        if std::env::var_os("UPDATE_GENERATED").is_some() {
            std::fs::write(file, super::as_javascript()).unwrap();
        }
        let stored = std::fs::read_to_string(file).unwrap();
        assert_eq!(stored, super::as_javascript(), "run `UPDATE_GENERATED=1 cargo test constants`");
    }
}
