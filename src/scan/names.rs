//! What an identifier suggests, by the English words in it. `addError`, `add_error` and `ADD_ERROR` are alike.

use std::hash::BuildHasher;
use std::sync::LazyLock;

use foldhash::HashMap;

use super::outline::Reference;
use crate::text::is_among;
pub use crate::text::name_words as words;

#[derive(Clone, Copy, PartialEq)]
pub enum Sense {
    /// A noun for an error.
    Error,
    /// A verb for raising one, or an adjective for what was wrong.
    Failing,
    Message,
    Code,
    /// Raises an error unless its condition holds.
    Check,
    Logger,
    /// A level of logging below that of errors.
    Quiet,
    /// Examines a text or an error, and makes none.
    Query,
    Collect,
    Print,
}

const WORDS: [(Sense, &str); 10] = [
    (
        Sense::Error,
        "error errors err errs errorf errorln errf errmsg errstr errbuf errc errexit ebuf ereport errx strerror perror \
         stderr exception exceptions exc failure failures fault problem problems violation violations \
         diagnostic diagnostics issue issues severe",
    ),
    (
        Sense::Failing,
        "fail failf failed fatal fatalf fatalln panic panicf abort die raise throw throwf reject bail croak \
         complain bad wrong mismatch invalid illegal unsupported unexpected malformed unimplemented",
    ),
    (
        Sense::Message,
        "message messages msg msgs errmsg reason why detail details description desc explanation format fmt \
         template",
    ),
    (Sense::Code, "code codes errno errcode sqlstate"),
    (Sense::Check, "check assert ensure require verify validate invariant precondition enforce must report"),
    (Sense::Logger, "log logs logf logger logging console tracing klog glog slog syslog"),
    (
        Sense::Quiet,
        "info infof infoln debug debugf trace tracef warn warnf warning warningf warnings verbose fine finer \
         finest notice deprecate deprecated deprecation help hint suggestion note label",
    ),
    (
        Sense::Query,
        "is has contains includes starts ends startswith endswith equals match matches test index find search \
         replace split strip trim ignore ignored suppress compile compare remove count counter metric strcmp strncmp \
         strcasecmp strncasecmp strstr memcmp",
    ),
    (Sense::Collect, "add append push put insert extend set"),
    (
        Sense::Print,
        "print println printf fprint fprintf fprintln eprint eprintln write writeln fwrite echo puts fputs",
    ),
];

static SENSES: LazyLock<HashMap<&[u8], u16>> = LazyLock::new(|| {
    let mut senses = HashMap::default();
    for (sense, words) in WORDS {
        for word in words.split_whitespace() {
            *senses.entry(word.as_bytes()).or_default() |= 1 << sense as u16;
        }
    }
    senses
});

/// The senses of all the words in a name.
#[derive(Clone, Copy, Default)]
pub struct Meaning(u16);

impl Meaning {
    pub fn of(name: &str) -> Self {
        let senses = |word: &str| {
            let mut buffer = [0; 16];
            let lower = buffer.get_mut(..word.len())?;
            lower.copy_from_slice(word.as_bytes());
            lower.make_ascii_lowercase();
            // C runs words together: `yyerror`, `seterr`.
            let is_compound = || lower.ends_with(b"error") || lower.ends_with(b"err");
            SENSES.get(&*lower).copied().or_else(|| is_compound().then_some(1 << Sense::Error as u16))
        };
        Self(words(name).filter_map(senses).fold(0, |all, senses| all | senses))
    }

    pub fn has(self, sense: Sense) -> bool {
        self.0 & 1 << sense as u16 != 0
    }

    pub fn is_about_errors(self) -> bool {
        self.has(Sense::Error) || self.has(Sense::Failing)
    }

    pub fn is_about_messages(self) -> bool {
        self.has(Sense::Error) || self.has(Sense::Message)
    }
}

/// How grave a line of a log is.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Debug,
    Info,
    Warning,
    Error,
}

impl Level {
    /// The lowest that a word of `name` states: `debugError` is for debugging.
    pub fn of(name: &str) -> Option<Self> {
        const LEVELS: [(Level, &[&str]); 4] = [
            (
                Level::Debug,
                &[
                    "debug", "debugf", "dbg", "trace", "tracef", "trc", "verbose", "vlog", "fine", "finer",
                    "finest", "devel",
                ],
            ),
            (Level::Info, &["info", "infof", "infoln", "information", "notice"]),
            (Level::Warning, &["warn", "warnf", "warnln", "warnw", "warnx", "warning", "warningf"]),
            (Level::Error, &["critical", "crit", "emerg", "emergency", "alert", "errorw"]),
        ];
        let of_word = |word: &str| {
            let stated = LEVELS.iter().find(|(_, words)| is_one_of(word, words)).map(|(level, _)| *level);
            stated
                .or_else(|| word.ends_with("debug").then_some(Self::Debug))
                .or_else(|| is_deprecation(word).then_some(Self::Warning))
                .or_else(|| Meaning::of(word).is_about_errors().then_some(Self::Error))
        };
        words(name).filter_map(of_word).min()
    }
}

/// Whether a function of this name prints a colon and the system's text for the last error after its message.
pub fn adds_cause(name: &str) -> bool {
    words(name).last().is_some_and(|last| is_among(last, "perror"))
}

pub fn is_debug_macro(name: &str) -> bool {
    is_upper_case(name) && words(name).last().is_some_and(|last| matches!(last, "DEBUG" | "DBG" | "TRACE"))
}

pub fn is_deprecation(word: &str) -> bool {
    is_one_of(word, &["deprecate", "deprecated", "deprecation"])
}

/// Whether `name` is such as `DeprecationWarning`, and not a function such as `LogWarning`.
pub fn is_warning_type(name: &str) -> bool {
    let first = words(name).next().map(Meaning::of).unwrap_or_default();
    let is_verb = [Sense::Logger, Sense::Collect, Sense::Print, Sense::Check].iter().any(|it| first.has(*it));
    is_capitalized(name) && name.len() > "Warning".len() && name.ends_with("Warning") && !is_verb
}

/// Stands for `name` where many names are only counted.
pub fn fingerprint(name: &str) -> u64 {
    foldhash::fast::FixedState::default().hash_one(name)
}

/// Whether an argument or a field with this name holds the key of a message: `messageId`.
pub fn is_message_key(name: &str) -> bool {
    let mut words = words(name);
    words.next().is_some_and(|first| is_one_of(first, &["message", "msg"]))
        && words.next().is_some_and(|second| is_one_of(second, &["id", "key"]))
}

/// Whether an object of this name may have a method for each message of a bundle: `i18n.pool_is_full(name)`.
pub fn is_translator(name: &str) -> bool {
    matches!(name, "i18n" | "l10n")
}

/// In any letter case.
pub fn is_one_of(word: &str, known: &[&str]) -> bool {
    known.iter().any(|known| known.eq_ignore_ascii_case(word))
}

/// Whether `name` is that of an error's type: `IOException`, `ParseError`, `ErrorKind`, `runtime_error`.
pub fn is_error_type(name: &str) -> bool {
    let stem = ["Kind", "Code", "Impl", "Type"].iter().find_map(|end| name.strip_suffix(end)).unwrap_or(name);
    let last = words(stem).last().unwrap_or("");
    is_one_of(last, &["error", "exception", "throwable", "err", "failure"])
}

/// Whether an argument or a field with this name is the message, wherever it stands.
pub fn is_message_keyword(name: &str) -> bool {
    let name =
        name.strip_suffix("Format").filter(|rest| rest.eq_ignore_ascii_case("message")).unwrap_or(name);
    let last = words(name).last().unwrap_or("");
    let is_whole = name.trim_start_matches('_').len() == last.len();
    is_one_of(last, &["message", "msg", "detail", "reason", "description", "text"])
        && (is_whole || Meaning::of(name).has(Sense::Error) || name.starts_with("default"))
}

/// Whether what has this name stands beside a message, and is none: `ERROR_TITLE`, `message_prefix`, `LONG_USAGE`.
pub fn is_beside_message(name: &str) -> bool {
    let (before, last) = words(name).fold(("", ""), |(_, before), word| (before, word));
    is_among(last, "title heading caption prefix suffix") && Meaning::of(before).is_about_messages()
        || is_among(last, "usage") && !Meaning::of(name).is_about_errors()
}

/// Whether a function of this name says something about its argument, and does not give its text: `byteLength`.
pub fn is_measure(name: &str) -> bool {
    let last = words(name).last().unwrap_or("");
    let measures = ["length", "len", "strlen", "size", "sizeof", "type", "typeof", "hash"];
    is_one_of(last, &measures) && !Meaning::of(name).is_about_errors()
}

/// Whether a method of this name gives its argument only where it has nothing better: `unwrap_or`, `getOrElse`.
pub fn takes_fallback(name: &str) -> bool {
    let (before, last) = words(name).fold(("", ""), |(_, before), word| (before, word));
    is_among(last, "or") || is_among(before, "or") && is_among(last, "else default")
}

/// Whether a parameter of this name may take a message, also where the name says little.
pub fn may_name_message(name: &str) -> bool {
    Meaning::of(name).is_about_messages() || ["", "s", "m", "str", "text", "what", "args"].contains(&name)
}

/// Whether a parameter of this name takes a thing that a message speaks of, such as the `operation` that failed.
pub fn names_subject(name: &str) -> bool {
    let subjects =
        "name type kind field feature op operation action target context label title prefix suffix hint";
    words(name).last().is_some_and(|last| is_among(last, subjects)) && !Meaning::of(name).has(Sense::Message)
}

/// Whether a parameter of this name takes one side of a comparison, which is no message however it is worded.
pub fn names_compared(name: &str) -> bool {
    words(name).next().is_some_and(|first| is_among(first, "expected expecting actual found"))
        && !Meaning::of(name).is_about_messages()
}

/// Whether a variable of this name holds what a function of C is about to return.
pub fn is_result(name: &str) -> bool {
    is_one_of(name, &["result", "res", "ret", "retval", "rv", "rc", "status", "err", "error"])
}

pub fn is_capitalized(name: &str) -> bool {
    name.trim_start_matches(['_', '$']).starts_with(char::is_uppercase)
}

pub fn is_upper_case(name: &str) -> bool {
    is_capitalized(name) && !name.contains(char::is_lowercase)
}

pub fn is_identifier_part(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '$')
}

/// Whether `text` is only names, and the signs that join them: `a.b`, `a::b`, `$a->b`.
pub fn is_path(text: &str) -> bool {
    let is_part = |c| is_identifier_part(c) || matches!(c, '.' | ':' | '\\' | '#' | '@');
    !text.is_empty() && text.split("->").all(|part| part.chars().all(is_part))
}

pub fn last_segment(path: &str) -> &str {
    path.rsplit(|c| !is_identifier_part(c)).next().unwrap_or(path)
}

/// Whether a reference is worth keeping for the text that it may stand for.
pub fn may_hold_message(reference: &Reference) -> bool {
    let suggests = |name| Meaning::of(name).is_about_messages();
    is_capitalized(&reference.name)
        || suggests(&reference.name)
        || reference.qualifier.last().is_some_and(suggests)
}

/// Whether a parameter of this declared type can carry a message.
pub fn is_text_type(written: &str) -> bool {
    let kinds = "str string char cow object any interface into display arguments supplier key text auto";
    let meaning = Meaning::of(written);
    words(written).all(|word| word.len() == 1)
        || words(written).any(|word| is_among(word, kinds))
        || meaning.has(Sense::Message)
        || meaning.has(Sense::Code)
        || meaning.has(Sense::Error) && written.contains("Error")
}
