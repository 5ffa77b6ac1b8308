//! Gathers what a model is shown of one error. All of it is other people's text, and stands in fences.

use std::ops::RangeInclusive;

use super::library::{CodeFile, Library, places};
use super::names;
use crate::model::credentials::{self, TextKind};
use crate::model::{Article, CodeFacts, Language, Record};
use crate::repo::issues::Issue;
use crate::scan::FunctionSpan;
use crate::text;

/// `docs/explaining.md` states it.
const MAX_BYTES: usize = 32_000;
const MAIN_BYTES: usize = 9_000;
const PIECE_BYTES: usize = 2_200;
const MAX_DECLARATIONS: usize = 8;
const MAX_CALLER_LEVELS: usize = 3;
const CALLERS_PER_LEVEL: usize = 2;
const MAX_OTHER_PLACES: usize = 2;
const MAX_REPLIES: usize = 3;
/// How many lines that have a name are looked at for one that declares or calls it.
const MAX_USES: usize = 200;

/// Pieces come in the order of their worth, and one that no longer fits is left out.
#[derive(Default)]
struct Evidence {
    text: String,
    /// The code that is in it, which need not be shown again.
    shown: Vec<(String, RangeInclusive<u32>)>,
}

pub fn of(record: &Record, family: Option<&Article>, library: &Library, reports: &[&Issue]) -> String {
    let mut evidence = Evidence::default();
    evidence.add("The error", &summary(record), PIECE_BYTES);
    let read = |path: &str| library.checkout.read(path).ok().map(CodeFile::new);
    let file = record.file_path.as_deref().and_then(read);
    let site = file.as_ref().and_then(|file| Some((file, throw_line(record, file)?)));
    match site {
        Some((file, line)) => {
            evidence.add_code("The code that raises it", file, line, MAIN_BYTES);
            evidence.add_declarations(record, file, line, library);
        }
        None => {
            evidence.add("The code that raises it", record.source_code.as_deref().unwrap_or(""), MAIN_BYTES)
        }
    }
    for mention in &record.mentions {
        let title = mention.title.as_deref().unwrap_or("");
        let quoted = format!("{title}\n\n{}", mention.excerpt.as_deref().unwrap_or(""));
        evidence.add(&format!("What the project has written ({})", mention.kind), &quoted, PIECE_BYTES);
    }
    let replies = reports.iter().flat_map(|issue| issue.replies.iter().map(move |reply| (issue, reply)));
    for (issue, reply) in replies.take(MAX_REPLIES) {
        let url = issue.url.as_deref().unwrap_or("");
        let reply = credentials::mask(reply, TextKind::Log);
        evidence.add("A maintainer's reply to a report of it", &format!("{url}\n\n{reply}"), PIECE_BYTES);
    }
    if let Some((file, line)) = site {
        evidence.add_callers(file, line, library);
    }
    let CodeFacts { provoked_by, locations, .. } = &record.facts;
    let test = provoked_by.iter().map(|test| ("A test that provokes it", &test.file_path, test.line_number));
    let others = locations.iter().take(MAX_OTHER_PLACES);
    let others =
        others.map(|place| ("Another place that raises or declares it", &place.file_path, place.line_number));
    for (title, path, line) in test.chain(others) {
        if let Some((file, line)) = read(path).zip(line) {
            evidence.add_code(title, &file, line, PIECE_BYTES);
        }
    }
    let family = family.and_then(|article| article.summary.as_deref()).unwrap_or("");
    evidence.add("Its family of errors, in any library", family, PIECE_BYTES);
    evidence.text
}

fn summary(record: &Record) -> String {
    let facts = &record.facts;
    let other_places = Some(facts.locations.len()).filter(|&count| count > 0).map(|count| count.to_string());
    let rows = [
        ("Message", Some(&record.error_message)),
        ("Code", record.error_code.as_ref()),
        ("Class", record.error_class.as_ref()),
        ("Severity", record.severity.as_ref()),
        ("Function", facts.function.as_ref()),
        ("Condition", facts.condition.as_ref()),
        ("Further places that raise or declare it", other_places.as_ref()),
    ];
    rows.iter().filter_map(|(label, value)| Some(format!("{label}: {}\n", (*value)?))).collect()
}

/// The record's line. Where the code has moved since, the start of the function of that name.
fn throw_line(record: &Record, file: &CodeFile) -> Option<u32> {
    let line = record.line_number.filter(|&line| line <= file.source.line_count());
    let Some(name) = &record.facts.function else { return line };
    let is_named = |function: &&FunctionSpan| function.name == *name;
    let is_still_there = |line: &u32| file.function_at(*line).filter(is_named).is_some();
    line.filter(is_still_there).or_else(|| Some(*file.functions().iter().find(is_named)?.lines.start()))
}

impl Evidence {
    fn add(&mut self, title: &str, quoted: &str, limit: usize) {
        let quoted = quoted[..quoted.floor_char_boundary(limit)].trim_matches('\n');
        let fence = text::delimiter(quoted, '`', 4);
        let piece = format!("### {title}\n\n{fence}\n{quoted}\n{fence}\n\n");
        if !quoted.trim().is_empty() && self.text.len() + piece.len() <= MAX_BYTES {
            self.text += &piece;
        }
    }

    fn shows(&self, file: &CodeFile, line: u32) -> bool {
        self.shown.iter().any(|(path, lines)| *path == file.source.path && lines.contains(&line))
    }

    /// The function around `line`. Of a long one, its start and the lines that lead to `line`.
    fn add_code(&mut self, title: &str, file: &CodeFile, line: u32, limit: usize) {
        const REACH: u32 = 12;
        const HEAD: u32 = 8;
        if self.shows(file, line) {
            return;
        }
        let around = line.saturating_sub(REACH).max(1)..=(line + REACH).min(file.source.line_count());
        let (start, end) =
            file.function_at(line).map_or(around, |function| function.lines.clone()).into_inner();
        let start = file.start_of_comment(start);
        let (mut lines, mut code) = (start..=end, file.text(start..=end));
        if code.len() > limit {
            let head = if line > start + 2 * HEAD {
                file.text(start..=start + HEAD) + "\n[…]\n"
            } else {
                String::new()
            };
            let end = end.min(line + REACH);
            let mut room = limit.saturating_sub(head.len() + file.text(line..=end).len());
            let fits = |&above: &u32| {
                room.checked_sub(file.source.line(above).len() + 1).map(|left| room = left).is_some()
            };
            lines = (start..line).rev().take_while(fits).last().unwrap_or(line)..=end;
            code = head + &file.text(lines.clone()) + "\n[…]";
        }
        self.add(title, &format!("{}, around line {line}:\n\n{code}", file.source.path), limit + 300);
        self.shown.push((file.source.path.clone(), lines));
    }

    /// Where the names in the condition and the constants near the throw site get their values.
    fn add_declarations(&mut self, record: &Record, file: &CodeFile, line: u32, library: &Library) {
        const LINES_AFTER: u32 = 2;
        let function =
            file.function_at(line).map(|function| file.text(function.lines.clone())).unwrap_or_default();
        let is_constant =
            |name: &&str| name.len() > 3 && name.contains('_') && !name.contains(char::is_lowercase);
        let is_own = |name: &str| function.lines().take(1).any(|head| places(head, name).next().is_some());
        let in_condition = names::identifiers(record.facts.condition.as_deref().unwrap_or(""));
        let mut wanted: Vec<&str> = Vec::new();
        for name in in_condition
            .filter(|name| name.len() > 3 && !is_own(name))
            .chain(names::identifiers(&function).filter(is_constant))
        {
            wanted.extend((!wanted.contains(&name)).then_some(name));
        }
        for name in wanted.into_iter().take(MAX_DECLARATIONS) {
            let is_near =
                |other: &CodeFile| other.source.path == file.source.path || names::is_compound(name);
            let uses = library.uses(name, &file.source.path).take(MAX_USES);
            let declarations =
                uses.filter(|(other, line)| is_near(other) && declares(other.source.code_line(*line), name));
            for (other, line) in declarations.take(2) {
                if !self.shows(other, line) {
                    let lines = other.start_of_comment(line)..=line + LINES_AFTER;
                    let code = format!("{}:{line}:\n\n{}", other.source.path, other.text(lines));
                    self.add(&format!("Where `{name}` is declared or set"), &code, PIECE_BYTES / 2);
                }
            }
        }
    }

    /// Goes by names alone, so the prompt says that these may call another function of the same name.
    fn add_callers(&mut self, file: &CodeFile, line: u32, library: &Library) {
        let mut callee = file.function_at(line).map(|function| (file.source.path.clone(), function.clone()));
        for level in 0..MAX_CALLER_LEVELS {
            let Some((path, function)) = callee.take() else { return };
            let facts = CodeFacts {
                function: Some(function.name.clone()),
                signature: function.signature.clone(),
                ..CodeFacts::default()
            };
            // Many functions that a language calls public are not meant for users, so one caller is always shown.
            if level > 0 && facts.is_public(Language::from_path(&path)) {
                return;
            }
            let name = function.own_name();
            // Many classes have an `encode`, so a call in another file counts only if that file names this one's class.
            let owner =
                function.name.rsplit(['.', ':', '#']).filter(|part| !part.is_empty()).nth(1).unwrap_or(name);
            let may_mean_it = |other: &CodeFile| {
                names::is_compound(name)
                    || other.source.path == path
                    || places(&other.source.text, owner).next().is_some()
            };
            let uses = library.uses(name, &path).take(MAX_USES);
            let callers = uses.filter_map(|(other, line)| {
                let caller = other.function_at(line).filter(|caller| caller.own_name() != name)?;
                Some((other, line, caller))
                    .filter(|_| calls(other.source.code_line(line), name) && may_mean_it(other))
            });
            for (other, line, caller) in callers.take(CALLERS_PER_LEVEL) {
                self.add_code(&format!("A call of a function named `{name}`"), other, line, PIECE_BYTES);
                callee.get_or_insert_with(|| (other.source.path.clone(), caller.clone()));
            }
        }
    }
}

/// `LIMIT = 3`, `limit: u32`, `int limit;` or `#define LIMIT 3`, and not `limit == 3` or `self.limit += 1`.
fn declares(code: &str, name: &str) -> bool {
    places(code, name).any(|at| {
        let (before, after) = (code[..at].trim(), code[at + name.len()..].trim_start());
        let is_given =
            (after.starts_with('=') || after.starts_with(":=") || code[at + name.len()..].starts_with(':'))
                && !after.starts_with("==")
                && !after.starts_with("::")
                && after != ":";
        let is_typed =
            after.starts_with(';') && before.ends_with(char::is_alphanumeric) && !before.ends_with("return");
        (is_given || is_typed) && !before.contains('(') || before.ends_with("define")
    })
}

/// In Ruby and Elixir a call needs no brackets, so a name of several words counts wherever it stands.
fn calls(code: &str, name: &str) -> bool {
    names::is_compound(name) || places(code, name).any(|at| code[at + name.len()..].starts_with('('))
}
