//! What a message prints, as far as that tells one wording from another over time.

use super::code_errors::ErrorKey;
use super::wording::{Presence, Wording};
use crate::scan::message_text::{self, PLACEHOLDER};
use crate::scan::source::SourceFile;
use crate::scan::throw_site::ThrowSite;

/// Go's calls that print their cause after the message, as `fmt.Errorf("message: %w", cause)` does.
const WRAPPERS: [&str; 6] =
    [".Wrap(", ".Wrapf(", ".WithMessage(", ".WithMessagef(", ".Annotate(", ".Annotatef("];

/// Fewer words of a message say nothing of it.
const MIN_WORDS: usize = 3;

/// The key of the error at `site`, which is the same for all wordings that print alike.
pub fn key(source: &SourceFile, site: &ThrowSite) -> ErrorKey {
    let message = normalized(&site.message, &source.path, &statement(source, site));
    ErrorKey { message, code: site.code.clone() }
}

/// What `message` prints where `statement` raises it in the file `path`.
pub fn normalized(message: &str, path: &str, statement: &str) -> String {
    let mut message = without_versions(message, statement).replace("%q", "\"%s\"");
    if path.ends_with(".go") && WRAPPERS.iter().any(|call| statement.contains(call)) {
        message += ": %w";
    }
    message_text::normalized(&message)
}

/// Of a message into which a scan has put known values: the longest run of its words that `code` spells out.
/// Nothing if `code` has all of the message, or little of it.
pub fn written_part(message: &str, code: &str) -> Option<String> {
    let words: Vec<_> = message.split(' ').collect();
    let run = |start: usize| {
        let runs = (start + MIN_WORDS..=words.len()).map(|end| words[start..end].join(" "));
        runs.take_while(|run| code.contains(run)).last()
    };
    if code.contains(message)
        || Wording::new(message).presence_in(&SourceFile::new("", code)) >= Presence::Partial
    {
        return None;
    }
    (0..words.len()).filter_map(run).max_by_key(String::len).filter(|run| Wording::new(run).is_telling())
}

pub fn statement(source: &SourceFile, site: &ThrowSite) -> String {
    (site.line..=site.last_line.max(site.line)).map(|line| source.line(line)).collect::<Vec<_>>().join("\n")
}

/// `message` with a placeholder for each version that `statement` does not spell out. Such a one comes from a
/// constant, which every release changes.
pub fn without_versions(message: &str, statement: &str) -> String {
    let (mut result, mut rest) = (String::with_capacity(message.len()), message);
    while let Some(start) = rest.find(|c: char| c.is_ascii_digit()) {
        let (before, from) = rest.split_at(start);
        let end = from.find(|c: char| !c.is_ascii_alphanumeric() && !".-+".contains(c)).unwrap_or(from.len());
        let number = from[..end].trim_end_matches(|c: char| !c.is_ascii_digit());
        let after_dot = number.trim_start_matches(|c: char| c.is_ascii_digit()).strip_prefix('.');
        let is_version = after_dot.is_some_and(|minor| minor.starts_with(|c: char| c.is_ascii_digit()))
            && !before.ends_with(['%', ':']);
        result += before;
        result += if is_version && !statement.contains(number) { PLACEHOLDER } else { number };
        rest = &from[number.len()..];
    }
    result + rest
}
