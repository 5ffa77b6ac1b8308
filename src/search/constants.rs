//! The numbers and cue lists that both rankings use. `static/search/constants.js` is generated from them:
//! after a change, run `UPDATE_GENERATED=1 cargo test constants`.

macro_rules! constants {
    ($($(#[$doc:meta])* $name:ident: $type:ty = $value:expr;)*) => {
        $($(#[$doc])* pub const $name: $type = $value;)*

        #[cfg(test)]
        fn as_javascript() -> String {
            let mut script = String::from("// Generated from src/search/constants.rs. Do not edit.\n");
            $(script += &format!("export const {} = {};\n", stringify!($name), serde_json::json!($name));)*
            script
        }
    };
}

constants! {
    /// The longest value.
    MAX_VALUE_LENGTH: usize = 4000;
    /// How far to look for the blank that ends a time, a field or a path.
    MAX_CHUNK_LENGTH: usize = 100;
    /// How many names may stand between a level or a time and the message.
    MAX_LOGGER_NAMES: usize = 3;
    LEVELS: &[&str] = &[
        "critical", "debug", "err", "err!", "erro", "error", "fata", "fatal", "info", "notice", "severe",
        "stderr", "stdout", "warn", "warning",
    ];
    /// What may enclose a message, and at the same place what then closes it.
    OPENERS: &[&str] = &["(", "'", "\"", "`"];
    CLOSERS: &[&str] = &[")", "'", "\"", "`"];

    ANCHOR_RUN_LENGTH: usize = 12;

    /// The bytes kept at each end of a long paste.
    PASTE_END_BYTES: usize = 128 * 1024;
    /// How many layers of JSON are undone. A container's log wraps the program's own.
    MAX_JSON_LAYERS: usize = 3;

    /// Up to this many words on one line, the reader is taken to be typing.
    MAX_TYPED_WORDS: usize = 8;
    FAILURE_WORDS: &[&str] = &["error", "exception", "fail", "panic", "fatal", "cause"];
    /// Java, Rust, Node and .NET print a cause after its wrapper. Python prints it before.
    BEFORE_CAUSE: &[&str] = &["causedby", "[cause]", "--->"];
    AFTER_CAUSE: &[&str] = &["wasthedirectcauseof", "duringhandlingoftheabove"];

    /// How far before a message its line or its call may start.
    SOURCE_REACH: usize = 200;
    /// A longer number is a time.
    MAX_LINE_NUMBER_DIGITS: usize = 5;

    /// The hits that the search page shows at first. Asking for fewer gives the first of these.
    PAGE_SIZE: usize = 20;
    /// How many shards the anchors of one query may ask for.
    MAX_ANCHOR_SHARDS: usize = 64;
    /// The literal characters that make a template strong evidence, and those that make it any.
    STRONG_EVIDENCE: usize = 20;
    WEAK_EVIDENCE: usize = 10;
    /// How many matches are told apart as wrappers and causes.
    MAX_CHAIN_LENGTH: usize = 32;

    /// How many occurrences of the longest literal are tried.
    MAX_TRIES: usize = 64;
    /// The longest value that may run over a line break.
    MAX_MULTILINE_VALUE_LENGTH: usize = 200;
    /// What a value takes from the evidence if it is missing, or joins lines that may be unrelated.
    UNCERTAIN_VALUE_PENALTY: usize = 10;

    /// How many terms of a query are looked up. It bounds what a long log fetches.
    MAX_TERMS: usize = 16;
    /// How many shards a prefix may reach into.
    MAX_PREFIX_SHARDS: usize = 3;
    /// By [`super::format::TermSource`].
    TERM_WEIGHTS: &[usize] = &[2, 4, 5, 6];
    /// The score of an entry that may have the whole query as its id or code.
    KEY_SCORE: usize = 1 << 20;
    MAX_PHRASES: usize = 32;
    PHRASE_SCORE: usize = 60;

    /// How many bits of the filter an anchor sets, and the character that stands for six unset bits.
    FILTER_PROBES: u32 = 7;
    FILTER_ZERO: u8 = b'?';
    /// How logs spell the character that starts a terminal code.
    ESCAPE_SPELLINGS: &[&str] = &["\u{1b}", "␛", "\u{fffd}", "^[", r"\u001b", r"\x1b", r"\033", r"\e"];
    /// Marks of a source position that a runtime prints after a message.
    SOURCE_ENDINGS: &[&str] = &[".php", ".java:", ".kt:", ".scala:"];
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
