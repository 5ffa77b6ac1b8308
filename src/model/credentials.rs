//! Masks what looks like a credential in text that errbook copies from code or from a log.
//!
//! A mask never spans a line or a quote, so code keeps its line numbers and still parses. Masking twice changes nothing.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, MatchKind};

use crate::diagnostic::{Diagnostic, Problem};
use crate::text::{counted, is_among, name_words};

const MASK: &str = "********";

/// How the tokens of well-known services start. What follows must look random, so `npm_config_registry` stays.
const TOKEN_PREFIXES: &str = "ghp_ gho_ ghu_ ghs_ ghr_ github_pat_ glpat- xoxb- xoxp- xoxa- xoxs- xapp- sk- sk_live_ \
    sk_test_ rk_live_ whsec_ AIza GOCSPX- ya29. npm_ pypi- hf_ SG. shpat_ dop_v1_ dckr_pat_ hvs.";
const AWS_PREFIXES: [&str; 2] = ["AKIA", "ASIA"];
/// `{"` in Base64, with which each part of a JSON Web Token but its signature starts.
const JWT_PREFIX: &str = "eyJ";
/// What stands before the credential in an `Authorization` header.
const SCHEMES: [&str; 2] = ["Bearer ", "Basic "];
/// The last word of a name that holds a credential.
const SECRETS: &str = "password passwd passphrase pwd secret apikey pgpassword";
/// The same, after one of [`QUALIFIERS`]. Alone, as in `token = "comma"`, they need a value that looks random.
const WEAK_SECRETS: &str = "key token pass pw auth authorization credential credentials salt";
const QUALIFIERS: &str =
    "api access auth secret private client app master signing encryption license refresh bearer admin db";
/// `InvalidPassword = "28P01"` names an error, and `update_password = "always"` a switch.
const OTHER_SUBJECTS: &str = "err error e invalid bad wrong incorrect missing no empty weak expired unknown msg prompt \
    update use ask require is has show hide";
/// What examples and owners put in the place of a credential.
const STAND_INS: &str = "password passwd pass pwd pw secret token redacted masked none null nil true false yes no \
    string object function undefined";

/// A token or a credential's name holds one of these, or follows it. Every build reads every excerpt, and to search
/// for them is several times as fast as to look at each word. In lower case, since a caseless search is not vectorised.
static CUES: LazyLock<[AhoCorasick; 2]> = LazyLock::new(|| {
    let words =
        [TOKEN_PREFIXES, JWT_PREFIX, SECRETS, WEAK_SECRETS].into_iter().flat_map(str::split_whitespace);
    let cues = words.chain(AWS_PREFIXES).chain(SCHEMES).map(str::to_ascii_lowercase);
    // A search sifts the text by as many letters as its shortest cue has, and two let too much through.
    let by_length: [Vec<String>; 2] = cues.partition(|cue| cue.len() > 2).into();
    by_length.map(|cues| {
        AhoCorasick::builder()
            .match_kind(MatchKind::LeftmostFirst)
            .build(cues)
            .expect("the cues are few and short")
    })
});

#[derive(Clone, Copy, PartialEq)]
pub enum TextKind {
    /// Where `password=given` passes a variable.
    Code,
    Log,
}

/// Borrowed where there is nothing to mask.
pub fn mask(text: &str, kind: TextKind) -> Cow<'_, str> {
    let mut spans: Vec<Range<usize>> = url_passwords(text).chain(private_keys(text)).collect();
    let lower = text.to_ascii_lowercase();
    for cues in &*CUES {
        let mut word = 0..0;
        for cue in cues.find_iter(&lower) {
            if cue.end() > word.end {
                word = word_at(text, cue.end());
                spans.extend(token(text, &word).or_else(|| named_value(text, &word, kind)));
            }
        }
    }
    if spans.is_empty() {
        return text.into();
    }
    spans.sort_by_key(|span| (span.start, std::cmp::Reverse(span.end)));
    let (mut masked, mut at) = (String::new(), 0);
    for span in spans {
        if span.start >= at {
            masked.extend([&text[at..span.start], MASK]);
        }
        at = at.max(span.end);
    }
    (masked + &text[at..]).into()
}

pub fn count_masks(text: &str) -> usize {
    runs(text, |byte| byte == b'*').filter(|run| run.len() == MASK.len()).count()
}

/// Tells the owner of `count` masks.
pub fn note(count: usize) -> Diagnostic {
    let problem = CredentialProblem::Masked { values: counted(count, "value", "values") };
    Diagnostic::note(problem).help("replace a real credential, since it is still in this file or its history")
}

#[derive(Debug, thiserror::Error)]
enum CredentialProblem {
    #[error("masked {values} that could be a credential")]
    Masked { values: String },
}

impl Problem for CredentialProblem {
    fn code(&self) -> &'static str {
        "EB119"
    }
}

/// The longest stretches of ASCII bytes that `belongs` accepts.
fn runs(text: &str, belongs: impl Fn(u8) -> bool) -> impl Iterator<Item = Range<usize>> {
    let (bytes, mut end) = (text.as_bytes(), 0);
    std::iter::from_fn(move || {
        let start = end + bytes[end..].iter().position(|&byte| belongs(byte))?;
        end = start + bytes[start..].iter().take_while(|&&byte| belongs(byte)).count();
        Some(start..end)
    })
}

/// The name or token that `at` lies in or touches.
fn word_at(text: &str, at: usize) -> Range<usize> {
    let is_in_word = |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-' | b'.');
    let before = text[..at].bytes().rev().take_while(is_in_word).count();
    at - before..at + text[at..].bytes().take_while(is_in_word).count()
}

fn has_digit(text: &str) -> bool {
    text.contains(|c: char| c.is_ascii_digit())
}

/// Digits in two places among letters: `Zq7Up41xVb92`, but not `sha256WithRsaEncryption`.
fn looks_random(text: &str) -> bool {
    let is_random = |run: &str| run.len() >= 12 && runs(run, |byte| byte.is_ascii_digit()).count() >= 2;
    text.split(|c: char| !c.is_ascii_alphanumeric()).any(is_random)
}

/// A word that is a credential by its shape alone.
fn token(text: &str, span: &Range<usize>) -> Option<Range<usize>> {
    let word = (span.len() >= 20).then(|| text[span.clone()].trim_end_matches('.'))?;
    let is_aws = word.len() == 20
        && AWS_PREFIXES.iter().any(|prefix| word.starts_with(prefix))
        && word.bytes().all(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit());
    let is_jwt =
        word.starts_with(JWT_PREFIX) && word.split('.').skip(1).any(|part| part.starts_with(JWT_PREFIX));
    let is_opaque = |rest: &str| {
        looks_random(rest)
            || rest.split(['_', '-', '.']).any(|part| part.len() >= 20 && has_digit(part) || part.len() >= 32)
    };
    let has_prefix =
        || TOKEN_PREFIXES.split(' ').filter_map(|prefix| word.strip_prefix(prefix)).any(is_opaque);
    let before = &text[..span.start];
    let follows_scheme = SCHEMES.iter().any(|scheme| before.ends_with(scheme)) && has_digit(word);
    (is_aws || is_jwt || follows_scheme || has_prefix()).then(|| span.start..span.start + word.len())
}

/// The `hunter2` of `postgres://admin:hunter2@db`.
fn url_passwords(text: &str) -> impl Iterator<Item = Range<usize>> {
    memchr::memmem::find_iter(text.as_bytes(), "://").filter_map(|at| {
        let rest = &text[at + 3..];
        let authority = rest.split(|c: char| c.is_whitespace() || "/\"'`\\".contains(c)).next()?;
        let (user, password) = authority.rsplit_once('@')?.0.split_once(':')?;
        let start = at + 3 + user.len() + 1;
        (!is_stand_in(password)).then(|| start..start + password.len())
    })
}

/// The lines of Base64 in a private key. An excerpt may show only the key's start or its end.
fn private_keys(text: &str) -> Vec<Range<usize>> {
    const MARKER: &str = "PRIVATE KEY";
    let is_base64 = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'+' | b'/' | b'=');
    let (mut spans, mut start) = (Vec::new(), 0);
    if !text.contains(MARKER) {
        return spans;
    }
    let markers = memchr::memmem::find_iter(text.as_bytes(), MARKER);
    let mut is_open = false;
    for end in markers.chain([text.len()]) {
        let dashes = memchr::memrchr_iter(b'-', &text.as_bytes()[start..end])
            .find(|at| text[start + at..end].starts_with("-----"));
        let label = dashes.map_or("", |at| &text[start + at + 5..end]);
        if is_open || label.starts_with("END") {
            let mut follows_line = false;
            for run in runs(&text[start..end], is_base64).map(|run| start + run.start..start + run.end) {
                let line = &text[run.clone()];
                let is_line = line.len() >= 40 || line.len() >= 20 && has_digit(line);
                if is_line || follows_line && line.len() >= 4 && line.ends_with('=') {
                    // The `n` of a written `\n` is not the key's.
                    spans.push(run.start + usize::from(text[..run.start].ends_with('\\'))..run.end);
                }
                follows_line |= is_line;
            }
        }
        (is_open, start) = (label.starts_with("BEGIN"), end);
    }
    spans
}

/// Empty, a placeholder, a mask, or a word such as the `pass` of `user:pass@host`.
fn is_stand_in(value: &str) -> bool {
    let is_placeholder = value.starts_with(['$', '%', '<', '[', '@'])
        && !has_digit(value.get(3..).unwrap_or(""))
        || value.contains('{') && value.contains('}');
    let is_python_name = value.starts_with("__") && value.ends_with("__") && !has_digit(value);
    is_placeholder
        || is_python_name
        || value.chars().all(|c| !c.is_alphanumeric() || "xX".contains(c))
        || is_among(value, STAND_INS)
}

/// What is given to the name at `span`, if the name says that it is a credential.
fn named_value(text: &str, span: &Range<usize>, kind: TextKind) -> Option<Range<usize>> {
    // `key2` and `password_` are not given what `key` and `password` are.
    let name = Some(&text[span.clone()]).filter(|name| name.ends_with(char::is_alphabetic))?;
    let parts: Vec<&str> = name_words(name).collect();
    let (last, others) = parts.split_last()?;
    let is_weak = is_among(last, WEAK_SECRETS);
    let is_secret =
        is_among(last, SECRETS) || is_weak && others.last().is_some_and(|word| is_among(word, QUALIFIERS));
    let given = (is_secret || is_weak).then(|| Given::after(text, span))??;
    let value = &text[given.span.clone()];
    if is_stand_in(value) {
        return None;
    }
    if looks_random(value) && !value.contains(' ') {
        return Some(given.span);
    }
    // `API_KEY = "X-Api-Key"` and `password: "Enter a password"` speak of a credential, and hold none.
    let speaks_of_it = !has_digit(value)
        && name_words(value).any(|word| {
            is_among(word, SECRETS) && value.contains(['.', ' ']) || word.eq_ignore_ascii_case(last)
        });
    let is_phrase = value.contains(' ')
        && (value.starts_with(char::is_uppercase) || !last.to_lowercase().starts_with("pass"));
    let is_literal = match given.form {
        Form::Quoted => value.len() > 3,
        Form::Argument => has_digit(value),
        Form::Bare { is_setting } => {
            is_setting || (has_digit(value) && value.len() >= 7 && kind == TextKind::Log)
        }
    };
    let names_other = others.iter().any(|word| is_among(word, OTHER_SUBJECTS));
    let is_logged = kind == TextKind::Log && text[..given.span.start].ends_with('=');
    (is_secret && (is_literal || is_logged) && !(speaks_of_it || is_phrase || names_other))
        .then_some(given.span)
}

/// The value that follows a name.
struct Given {
    span: Range<usize>,
    form: Form,
}

enum Form {
    /// `password = "…"`, `password: str = "…"`, `"password" => "…"` or `#define PASSWORD "…"`.
    Quoted,
    /// `setPassword("…")` or `put("password", "…")`, which could also be a label or a list of names.
    Argument,
    /// Without quotes. In code that is a variable, except in a setting such as `;Password=…` or `export PASSWORD=…`.
    Bare { is_setting: bool },
}

impl Given {
    /// Bounds the work for each name in a minified file.
    const REACH: usize = 1024;

    fn after(text: &str, name: &Range<usize>) -> Option<Self> {
        let ahead = &text[name.end..text.floor_char_boundary(name.end + Self::REACH)];
        let signs = ahead.trim_start_matches(['"', '\'', ']', '[', '\\']).trim_start_matches([' ', '\t']);
        let is_assigned =
            signs.starts_with([':', '=']) && !signs.starts_with("::") || signs.starts_with("!=");
        let before = || {
            text[text.ceil_char_boundary(name.start.saturating_sub(Self::REACH))..name.start]
                .rsplit('\n')
                .next()
                .unwrap_or("")
        };
        let at = |rest: &str| name.end + ahead.len() - rest.len();
        let (rest, form) = match after_type(signs) {
            Some(rest) => (rest, Form::Quoted),
            None if is_assigned => (signs.trim_start_matches([':', '=', '>', '!']), Form::Quoted),
            None if signs.starts_with(['(', ',']) => (&signs[1..], Form::Argument),
            None if signs.starts_with('"') && before().trim_end().ends_with("define") => {
                (signs, Form::Quoted)
            }
            None => return None,
        };
        let literal = rest.trim_start().trim_start_matches(['b', 'r', 'u', 'L', '@', '\\']);
        if let Some(quote) = literal.chars().next().filter(|c| "\"'`".contains(*c)) {
            let line = before().to_owned() + &text[name.start..at(literal)];
            // In `"wrong password: " + name + "."` that quote ends a string.
            let opens = line.ends_with('\\') || line.rsplit('\n').next()?.matches(quote).count() % 2 == 0;
            let (value, _) = literal[1..].split('\n').next()?.split_once(quote).filter(|_| opens)?;
            let start = at(literal) + 1;
            return Some(Self { span: start..start + value.trim_end_matches('\\').len(), form });
        }
        let bare = rest.trim_start_matches(' ');
        let value = bare.split(|c: char| c.is_whitespace() || "\"'`,;&)}\\".contains(c)).next()?;
        let is_tight = ahead.starts_with('=') && at(bare) == name.end + 1;
        let name_text = &text[name.clone()];
        let starts_setting = before().ends_with([';', '?', '&', '"', '\'']) || name_text.starts_with("--");
        let is_setting = is_tight
            && (starts_setting
                || !name_text.contains(char::is_lowercase) && value.contains(char::is_lowercase));
        let is_expression = value.contains(['(', '[', '<']) || value.starts_with('$');
        (is_assigned && !is_expression)
            .then(|| Self { span: at(bare)..at(bare) + value.len(), form: Form::Bare { is_setting } })
    }
}

/// What follows the `=` in `: &str = "…"` or ` string = "…"`.
fn after_type(signs: &str) -> Option<&str> {
    let length = signs
        .bytes()
        .take(32)
        .take_while(|byte| byte.is_ascii_alphanumeric() || b":&'[]?| ".contains(byte))
        .count();
    let (declared, rest) = signs.split_at(length);
    rest.strip_prefix('=').filter(|_| declared.to_ascii_lowercase().contains("str"))
}
