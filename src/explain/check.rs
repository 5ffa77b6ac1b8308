//! Leaves out each part of an answer that names what the library lacks, or brings markup or links of its own.

use pulldown_cmark::{Event, Parser, Tag, TagEnd, TextMergeStream};

use super::answer::{Answer, Part};
use super::library::{Library, places};
use super::{Checked, Task, names};
use crate::markdown::OPTIONS;
use crate::model::Language;
use crate::scan::extract;
use crate::text::shorten;

pub fn check(Answer { parts, other_sections }: Answer, task: &Task, library: &Library) -> Checked {
    let unwanted = |title| format!("the section \"{title}\" was not asked for");
    let mut findings: Vec<String> = other_sections.iter().map(unwanted).collect();
    let mut answer = Answer { parts: Vec::new(), other_sections: Vec::new() };
    for part in parts {
        match fault(&part, task, library) {
            Some(fault) => findings.push(format!("{}: {fault}", label(&part))),
            None => answer.parts.push(part),
        }
    }
    let says_something = answer.has("documentation") || answer.has("solutions");
    Checked { answer: says_something.then_some(answer), findings, failure: None }
}

fn label(part: &Part) -> String {
    if part.code.is_some() { "the example".into() } else { format!("\"{}\"", shorten(&part.markdown, 40)) }
}

fn fault(part: &Part, task: &Task, library: &Library) -> Option<String> {
    let (mut unknown, mut is_fenced) = (Vec::new(), false);
    for event in TextMergeStream::new(Parser::new_ext(&part.markdown, OPTIONS)) {
        let mut look_up = |names: Vec<&str>| {
            unknown.extend(
                names
                    .into_iter()
                    .filter(|name| !is_known(name, task, library))
                    .map(|name| format!("`{name}`")),
            );
        };
        match event {
            Event::Html(_) | Event::InlineHtml(_) => {
                return Some("it has HTML; code belongs in backticks".into());
            }
            Event::Start(Tag::Image { .. }) => return Some("it has an image".into()),
            Event::Start(Tag::Heading { .. } | Tag::FootnoteDefinition(_)) => {
                return Some("it has a heading or a footnote".into());
            }
            Event::Start(Tag::Link { dest_url, .. }) if !is_quoted(&dest_url, task) => {
                return Some(stray_link(&dest_url));
            }
            Event::Start(Tag::CodeBlock(_)) | Event::End(TagEnd::CodeBlock) => is_fenced = !is_fenced,
            Event::Text(code) if is_fenced => look_up(names::in_example(&code)),
            Event::Code(code) => look_up(names::in_span(&code)),
            Event::Text(text) => {
                // Pages and forges make a link of a bare address, and a forge tells the person behind `@name`.
                let words =
                    || text.split_whitespace().map(|word| word.trim_matches(|c| "()<>.,;:\"'".contains(c)));
                let is_address = |word: &&str| word.contains("://") || word.starts_with("www.");
                if let Some(address) = words().filter(is_address).find(|address| !is_quoted(address, task)) {
                    return Some(stray_link(address));
                }
                if let Some(word) = words().find(|word| word.len() > 1 && word.starts_with('@')) {
                    return Some(format!("`{word}` belongs in backticks"));
                }
                look_up(names::in_sentence(&text));
            }
            _ => {}
        }
    }
    unknown.sort();
    unknown.dedup();
    if !unknown.is_empty() {
        return Some(format!("the library has no {}", unknown.join(", ")));
    }
    let ((language, code), path) = part.code.as_ref().zip(task.record.file_path.as_ref())?;
    let is_its_language = ["", "text", "txt"].contains(&&**language)
        || Language::from_name(language).is_none_or(|named| Some(named) == Language::from_path(path));
    (is_its_language && !extract::parses(path, code))
        .then(|| "it does not parse; write whole statements".into())
}

/// A flag is often declared without its dashes, or as a field: `--dry-run` as `"dry-run"`, `dry_run` or `DryRun`.
fn is_known(name: &str, task: &Task, library: &Library) -> bool {
    let has = |name: &str| places(&task.evidence, name).next().is_some() || library.has(name);
    let as_flag = |bare: &str| {
        let capitalized =
            |word: &str| word.get(..1).unwrap_or("").to_uppercase() + word.get(1..).unwrap_or("");
        let fields = [bare.replace('-', "_"), bare.split('-').map(capitalized).collect()];
        has(&format!("\"{bare}\""))
            || has(&format!("'{bare}'"))
            || bare.contains('-') && fields.iter().any(|field| has(field))
    };
    has(name) || name.strip_prefix("--").is_some_and(as_flag)
}

fn is_quoted(address: &str, task: &Task) -> bool {
    let is_whole = |(at, _): (usize, &str)| {
        !task.evidence[at + address.len()..]
            .trim_start_matches(['.', '/'])
            .starts_with(|c: char| c.is_alphanumeric() || c == '-')
    };
    address.starts_with("http") && task.evidence.match_indices(address).any(is_whole)
}

fn stray_link(address: &str) -> String {
    format!("the link to `{}` is not from the material", shorten(address, 80))
}
