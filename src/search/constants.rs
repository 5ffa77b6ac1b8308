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

    /// How many layers of JSON are undone. A container's log wraps the program's own.
    MAX_JSON_LAYERS: usize = 3;
    /// How logs spell the character that starts a terminal code.
    ESCAPE_SPELLINGS: &[&str] = &["\u{1b}", "␛", "\u{fffd}", "^[", r"\u001b", r"\x1b", r"\033", r"\e", "#033"];
    /// Letters that Unicode does not take apart, each followed by what people type for it.
    LETTER_FOLDS: &[&str] = &["ßss", "æae", "œoe", "øo", "łl", "đd", "ıi"];
    /// Up to this many words on one line, the reader is taken to be typing.
    MAX_TYPED_WORDS: usize = 8;
    FAILURE_WORDS: &[&str] = &["error", "exception", "fail", "panic", "fatal", "cause"];
    LEVELS: &[&str] = &[
        "critical", "debug", "err", "err!", "erro", "error", "fata", "fatal", "info", "notice", "severe",
        "stderr", "stdout", "warn", "warning",
    ];

    // Events. A list of patterns is one regular expression, in the syntax that Rust and JavaScript share.

    /// A longer line is read in pieces that overlap, and a longer event goes on as another.
    MAX_EVENT_LENGTH: usize = 64 * 1024;
    LINE_OVERLAP: usize = 1024;
    /// How much of a line tells what kind of line it is.
    HEAD_LENGTH: usize = 300;
    /// How many of a log's first-ranked events are also searched by their words, if no event has a match.
    LEADING_EVENTS: usize = 5;
    /// What is put before every line of a program's output, whatever the line is.
    CARRIERS: &[&str] = &[
        // GitHub Actions, also through `gh run view --log`; Jenkins; `docker logs -t`; Kubernetes' files; Heroku.
        r"^(?:[^\t]+\t[^\t]+\t)?\[?\d{4}-\d\d-\d\dT[\d:.]+(?:Z|[+-]\d\d:\d\d)\]? (?:std(?:out|err) [FP] |\w+\[[\w.]+\]: )?",
        // syslog and journalctl.
        r"^[A-Z][a-z]{2} [ \d]\d \d\d:\d\d:\d\d [^ ]+ [^ :]+: ",
        // `kubectl logs --prefix`, Compose, BuildKit and pytest.
        r"^\[pod/[^ ]+\] ", r"^[a-z][a-z\d]*(?:[_-][a-z\d_.-]* *|  +)\| ", r"^#\d+ \d+\.\d+ ", r"^E  ",
        // Android's logcat, PM2, MSBuild, and a quotation in Markdown.
        r"^[VDIWEF]/[^ (]+ *\( *\d+\): ?", r"^\d+\|[^|]+\| ", r"^\d+> ", r"^>+ ?",
    ];
    MAX_CARRIERS: usize = 3;
    /// Where a line break was escaped or lost. The group, if there is one, starts the next line.
    LOST_BREAKS: &[&str] = &[r"(?:(?:\\{1,4}r)?\\{1,4}n(?:\\{1,4}t)*|[ \t])(at [\w$]+[./][\w$.<>/@-]+\([\w$ .]+(?::\d+)?\)|Caused by: )"];
    /// What other tools put before a frame or a cause, as Maven does its `[ERROR]`.
    LABELS: &[&str] = &[r"^(?:\[[^\] ]*\]|[\d \t:.,/TZ|+-])*$"];
    TIMES: &[&str] = &[r"\d\d:\d\d:\d\d(?:[.,]\d+)?"];
    /// How many words of a line may come before its time or, if it has none, before its level.
    MAX_WORDS_BEFORE_LEVEL: usize = 3;
    /// A level as a field of JSON or logfmt, and as a word. A word or number in it is one of [`LEVEL_NAMES`].
    LEVEL_FIELDS: &[&str] = &[r#"(?:"\x02?(?:log\.)?(?:level|levelname|severity|@l|LogLevel)\x03?": ?|\b(?:level|lvl)=)"?\x02?\w+"#];
    LEVEL_WORDS: &[&str] = &[
        r"\b(?:FATAL?|CRIT(?:ICAL)?|PANIC|ERR(?:OR?)?|SEVERE|WARN(?:ING)?|WRN|INFO?|NOTICE|DEBUG|DBG|TRACE)\b",
        r"(?:^|[\[\t]|: )(?:[Ff]atal|crit|panic|error|fail|[Ww]arn(?:ing)?|info|notice|debug)(?:[\]\t:\[]| error| TS)",
        r"^[IWEF]\d{4} ", r"[a-z ]Warning: ", r" Fatal error",
    ];
    /// By level, from quiet to fatal. The letters are glog's, and the numbers those of syslog, pino and Monolog.
    LEVEL_NAMES: &[&str] = &[
        "trace debug dbg info inf information notice i 5 6 7 10 20 30 100 200 250",
        "",
        "warn warning wrn w 4 40 300",
        "",
        "error erro err severe fail e 3 50 400",
        "fatal fata crit critical panic alert emergency f 0 1 2 60 500 550 600",
    ];
    /// What tells, in any case, that a line without a level is about a fault and not about progress.
    COMPLAINTS: &[&str] = &[
        // But not the name of a file or a package, such as `errors.c` or `thiserror`.
        r"\berrors?\.?(?:$|[^\w./-])|error:",
        r"exception|fail|panic|fatal|abort|invalid|illegal|missing|denied|refus|reject|mismatch|corrupt|malformed",
        r"\bun(?:able|known|expected|supported|recogni|defined|resolved)|expired|exceed|timed? ?out|n't\b",
        r"\b(?:no|not|cannot|bad|must|should|too|already|wrong|expected|require[sd])\b",
    ];
    /// What a runtime prints for an error that nothing caught.
    CRASHES: &[&str] = &[
        r#"^\W*Exception in thread "main""#, r"^\W*(?:Uncaught|Unhandled [Ee]xception)", r"^thread '.*panicked at",
        r"^terminate called",
    ];
    /// What a runner says after a failure, without saying what failed.
    EPILOGUES: &[&str] = &[
        r"^(?:##\[error\]|Error: )?Process completed with exit code", r"^(?:ERROR: )?Job failed: (?:exit|command)",
        r"^exit status \d+$", r"^g?make(?:\[\d+\])?: \*\*\* .*Error \d+$", r"^(?:\[\w+\] )?BUILD FAIL",
        r"^(?:error |.?ELIFECYCLE.? +)Command failed with exit code",
        r"^Process finished with exit code",
        r"^(?:\[ERROR\]|Caused by:|org\.apache\.maven\.[\w.]+:) (?:Failed to execute goal|org\.apache\.maven\.).*There are test failures",
        r"^\[ERROR\] *(?:$|(?:-> )?\[Help \d|Re-run Maven|To see the full|For more information|Please refer to|Tests run:)",
        r"^npm (?:ERR!|error)(?:$| (?:A complete log|code (?:\d|ELIFE)|errno \d|Exit status|Failed at|This is probably))",
        r"^error: (?:test failed, to rerun|could not compile|aborting due to)",
    ];
    /// A line that starts with an error's class, or with the place where Ruby or a shell raised it.
    RAISES: &[&str] = &[
        r"^\W*(?:[\w$]+(?:\.|::|\\))*\w*(?:Error|Exception)(?: \[\w+\])?(?: ?:|$| in thread)", r"^\*\* \([\w.]+\) ",
        r"^[^ ]+\.rb:\d+:in [`'][^']*': ", r"^[^ ]+: line \d+: ", r"^\W*(?:[a-z_]\w*\.)+[A-Z]\w*[a-z]\w*: ",
    ];
    /// Java, Rust, Node and .NET print a cause after its wrapper. Python and PHP print it before.
    BEFORE_CAUSE: &[&str] = &[r"^\W*(?:[Cc]aused [Bb]y|[Cc]ause:|cause\]|Inner ?[Ee]xception:|[Oo]riginal ?[Ee]rror:)", r"^ *---> [A-Z]"];
    AFTER_CAUSE: &[&str] = &[r"^\W*(?:The above exception was the direct cause|During handling of the above)", r"^Next .*\.php:"];
    /// Python's frames come before their error, each with the statement that it was at.
    PYTHON_FRAMES: &[&str] = &[
        r#"^[ \t|]*File "\x02?[^"]+", line \d"#, r"^ *File [^ ]+:\d+, in ", r"^[^ ]+\.py:\d+: in ",
    ];
    TRACEBACKS: &[&str] = &[r"^(?:\W*|\w+ +)Traceback \(most recent call last\)"];
    FRAMES: &[&str] = &[
        // The JVM, JavaScript, .NET and Rust.
        r"^\W*at (?:async |new )?[^ (]+(?: \[as \w+\])? ?\(.*(?:\)|$)", r"^\W*at (?:async )?[^ ]+[a-z>]:\d+",
        r"^\W*[\w$.<>/]+\([\w$]+\.[a-z]+:\d+\)", r"^[ \t]*(?:\.\.\. \d+ [a-z]|--- End of )",
        r"^ +\d+: +(?:0x[\da-f]+ - )?(?:<.*>|\w+)::[^ ]+$", r"^(?:[Ss]tack (?:back)?|Current stack )trace:$",
        // Ruby and pytest.
        r"^[ \t#]*(?:\d+: )?(?:from )?[^ ]+(?: \([\d.]+\) [^ ]+)?:\d+:in [`'][^']*'$", r"^[^ ]+\.py:\d+: ?\w*$",
        // PHP, Dart and debuggers.
        r"^ *#\d+ +(?:[^ ]+\(\d+\): |\{main\}|\[internal function\]|0x|.*\.dart:\d)", r"^ *(?:package|dart):[^ ]+ +\d+:\d+ ",
        r"^<asynchronous suspension>",
        // Go.
        r"^goroutine \d+ \[", r"^[ \t]+[^ ]+\.go:\d+(?: \+0x[\da-f]+)?$", r"^created by [^ ]+\.",
        r"^[\w./-]+\.[\w.()*]+\((?:[{ ]*0x.*|\.\.\.)?\)$",
        // Swift, and Elixir.
        r"^ *\d+ +(?:[^ ]+ +)?0x[\da-f]{8}", r"^[ \t]*(?:\([\w .-]+\) )?[^ ]+\.(?:exs?|erl):\d+: .*/\d+$",
    ];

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
    TRAILERS: &[&str] = &[
        ";nestedexception", "</message>", "</pre>", "</code>", "causedby:", "--->", "{\"", "[][]", "[in/", "stacktrace:",
    ];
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
    /// Where installed packages are.
    PACKAGE_FOLDERS: &[&str] = &["-packages", "node_modules", "/gems/", "/vendor/", "/pkg/mod/"];
    /// An extension of each language whose errors are returned. A trace there shows who gave up, not who failed.
    ERRORS_AS_VALUES: &[&str] = &["c", "go", "rs", "swift"];
    /// What runtimes raise by themselves, in words that libraries copy: `'x' object has no attribute 'y'`.
    RUNTIME_CLASSES: &[&str] = &[
        "attributeerror", "classcastexception", "filenotfounderror", "importerror", "indexerror",
        "indexoutofboundsexception", "keyerror", "modulenotfounderror", "nameerror", "nomethoderror",
        "nullpointerexception", "nullreferenceexception", "rangeerror", "referenceerror", "syntaxerror",
        "typeerror", "zerodivisionerror",
    ];
    /// What those runtimes say, without blanks. A library that says the same must be in the trace to be believed.
    RUNTIME_WORDINGS: &[&str] = &[
        "hasnoattribute", "unexpectedkeywordargument", "requiredpositionalargument", "nomodulenamed",
        "objectisnot", "indexoutofrange", "undefinedmethod", "cannotreadpropert",
    ];

    // Codes.

    /// A number after a word that ends in one of these is a code: `SQLSTATE 23505`, `errorCode=7`.
    CODE_CUES: &[&str] = &["code", "sqlstate", "errno", "errornumber"];
    /// But these make it the status of a process or of a request: `exit code 1`.
    STATUS_CUES: &[&str] = &["exit", "exitedwith", "http", "response", "return", "status"];
    /// A number of this many digits may be a hexadecimal code without a cue, as `80004005` and `-2147467259` are.
    HEX_CODE_DIGITS: usize = 8;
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
    /// If another project's error may have passed it on. So long a message is not there by chance.
    OVERRULING_EVIDENCE: usize = 60;
    /// A message with only these words is not distinctive: any system or program may print it.
    EVERYDAY_WORDS: &str = "a aborted access address after allowed already an argument available bad be broken \
        busy by call can canceled cancelled cannot closed code command connect connection context could data deadline \
        denied directory disk does empty end eof error exceeded exception exist exists failed failure fatal file for \
        found full has host id illegal implemented in index input internal invalid io is key large long many memory \
        message method missing ms must name network no not null number o object occurred of open operation out \
        parameter path peer permission permitted pipe range read refused request required reset resource response \
        seconds server socket state status such supported syntax t the timed timeout to token too type unable \
        unavailable unexpected unknown unreachable unsupported use value was with write wrong";
    /// A last value of this many words may be a cause in other words, and the search goes on for it.
    CAUSE_WORDS: usize = 5;
    /// A last value of this many words is a message of its own, and a short wording before it only a prefix.
    SWALLOWED_WORDS: usize = 6;
    /// What a value takes from the evidence if it is missing, or joins lines that may be unrelated.
    UNCERTAIN_VALUE_PENALTY: usize = 10;
    /// How many occurrences of the longest literal are tried.
    MAX_TRIES: usize = 64;
    /// How many matches are told apart as wrappers and causes.
    MAX_CHAIN_LENGTH: usize = 32;

    // Near matches.

    /// The letters that a near match has in common with the log, at least.
    NEAR_LETTERS: usize = 16;
    /// The letters that make a message that was cut off a match, if nothing in the trace backs it.
    CUT_OFF_LETTERS: usize = 40;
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
