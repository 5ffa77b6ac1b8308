//! Reads a Markdown file as a record or an article: its front matter and its sections together
//! make one object, which is then read as the equal JSON would be.

mod blocks;
pub mod body;
mod front_matter;
pub mod headings;
pub mod layout;
pub mod open_fence;
pub mod page;
pub mod translated;

use std::path::Path;

pub use front_matter::parse_front_matter;
use headings::TitleKind;
use layout::{FrontMatter, Layout};

use super::items::kind::{self, Kind};
use super::items::{self, Findings, Format, keys};
use super::problem::InputProblem;
use super::{Item, MAX_RECORD_BYTES, Sink, ignored};
use crate::diagnostic::{Diagnostic, Location};
use crate::formats::tree::Node;
use crate::fs::encoding;
use crate::model::ErrorId;

/// `head` is the whole file, unless that is over the limit. Returns false, having reported nothing,
/// if the file is neither a record nor an article.
pub fn read(head: &[u8], path: &Path, sink: &Sink) -> bool {
    let start = Location::start(path);
    match read_item(head, &start, sink) {
        Ok(Some((item, diagnostics))) => sink.deliver(Some(item), start, diagnostics),
        Ok(None) => return false,
        Err(_) if ignored::is_readme(path) && memchr::memmem::find(head, b"errorMessage").is_none() => {
            return false;
        }
        Err(diagnostic) => sink.deliver(Some(Item::Broken(stated_id(head))), start, vec![diagnostic]),
    }
    true
}

fn read_item(
    bytes: &[u8],
    start: &Location,
    sink: &Sink,
) -> Result<Option<(Item, Vec<Diagnostic>)>, Diagnostic> {
    let decoded = encoding::decode(bytes, None);
    // Old Macs end lines with CR alone.
    let text = &if decoded.text.contains('\n') {
        decoded.text.clone()
    } else {
        decoded.text.replace('\r', "\n").into()
    };
    let front_matter = FrontMatter::of(text);
    let may_be_article = is_in_info_folder(&start.file) && !ignored::is_readme(&start.file);
    if front_matter.is_none() && !(may_be_article && text.trim_start().starts_with("# ")) {
        return stray_message(text, start).map_or(Ok(None), Err);
    }
    if bytes.len() > MAX_RECORD_BYTES {
        return Err(Diagnostic::error(InputProblem::RecordTooLarge).at(start.clone()));
    }
    let note = decoded.checked(start)?.note(&start.file);
    let (mut members, mut spans) = match &front_matter {
        Some(front_matter) => parse_front_matter(text, front_matter, start)?,
        None => Default::default(),
    };

    let kind = match kind::of(&members) {
        Kind::Record | Kind::Library => Kind::Record,
        Kind::Article => Kind::Article,
        _ if may_be_article => Kind::Article,
        _ => Kind::Other,
    };
    let layout = Layout::with_titles(
        text,
        if kind == Kind::Article { headings::ARTICLE } else { headings::RECORD },
        &sink.titles,
    );
    // Any page of docs may have a "Description" and a "Fix", so synonyms do not make a file a record.
    let known_headings =
        layout.sections.iter().filter(|section| section.title_kind == TitleKind::Own).count();
    let (kind, (body, body_spans)) = match kind {
        Kind::Article => (kind, body::article(text, &layout, &members)),
        Kind::Other if known_headings < 2 || ignored::is_readme(&start.file) => return Ok(None),
        _ => (Kind::Record, body::record(text, &layout, &members)),
    };
    members.extend(body);
    spans.children.extend(body_spans);
    if kind == Kind::Article && keys::value(&members, "slug").and_then(Node::as_text).is_none() {
        let name = start.file.file_name().unwrap_or_default().to_string_lossy();
        let stem = name.trim_end_matches(".gz").rsplit_once('.').map_or("", |(stem, _)| stem);
        members.push(("slug".into(), stem.to_owned().into()));
    }

    let mut findings = Findings::default();
    let item = items::read(members, kind, Format::Markdown, sink.default_repo, &mut findings);
    spans.value = front_matter.map_or(0..0, |front_matter| front_matter.opening);
    let mut diagnostics = findings.locate(start, text, &spans);
    diagnostics.extend(open_fence(text, &layout, start).into_iter().chain(note));
    diagnostics.extend(layout.asides.definitions.over_limit().map(|warning| warning.at(start.clone())));
    Ok(item.map(|item| (item, diagnostics)))
}

/// A record whose front matter has lost its start would otherwise pass for one that was removed.
fn stray_message(text: &str, start: &Location) -> Option<Diagnostic> {
    let lines = text.lines().take_while(|line| !line.starts_with("```") && !line.starts_with("~~~"));
    let mut fields = lines.filter_map(|line| Some((line, &line[..line.find(['=', ':'])?])));
    let (line, key) = fields.find(|(_, key)| key.trim_end() == "errorMessage")?;
    let (language, fence) =
        if line[key.len()..].starts_with('=') { ("TOML", "+++") } else { ("YAML", "---") };
    let problem =
        InputProblem::FrontMatter { language, reason: format!("the file does not start with `{fence}`") };
    let first_line = 0..text.lines().next()?.len();
    let diagnostic = Diagnostic::error(problem).in_part(start, text, first_line);
    (!ignored::is_readme(&start.file)).then(|| diagnostic.help("nothing may stand above the front matter"))
}

fn open_fence(text: &str, layout: &Layout, start: &Location) -> Option<Diagnostic> {
    let block = open_fence::find(text, layout)?;
    Some(Diagnostic::warning(InputProblem::OpenFence).in_part(start, text, block.span.clone()))
}

fn is_in_info_folder(file: &Path) -> bool {
    file.parent().and_then(Path::file_name).is_some_and(|folder| folder.eq_ignore_ascii_case("info"))
}

/// The id that a file states, though it cannot be parsed.
fn stated_id(bytes: &[u8]) -> Option<ErrorId> {
    String::from_utf8_lossy(bytes).lines().find_map(|line| {
        let value = line.strip_prefix("id")?.trim_start().strip_prefix(['=', ':'])?;
        ErrorId::parse(value.trim().trim_matches(['"', '\'']))
    })
}
