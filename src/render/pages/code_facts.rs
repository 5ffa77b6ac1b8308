//! What the code says about an error, for "When it happens": the function that raises it, the condition,
//! the function's documentation, a test that expects it, and its other places.

use askama::Template;

use crate::model::{CodeFacts, Language, OtherLocation, Record};
use crate::render::html::Html;
use crate::render::strings::{Sentence, Strings};
use crate::render::{Site, highlight, prose};
use crate::repo::forge::Forge;

/// A longer condition, or one of several lines, gets a block of its own.
const MAX_INLINE_LENGTH: usize = 72;
/// The record's JSON has the rest.
const MAX_LOCATIONS: usize = 30;
/// A condition that starts with one of these words is a branch of the code, not an expression that is true.
const BRANCH_KEYWORDS: [&str; 6] = ["catch", "except", "rescue", "switch", "match", "case"];

#[derive(Template)]
#[template(path = "error/code-facts.html")]
pub struct CodeFactsView<'a> {
    strings: &'a Strings,
    /// The record's own throw site, where the code says something about it.
    throw_site: Option<ThrowSite<'a>>,
    function_doc: Option<Html>,
    test: Option<Sentence<'a>>,
    locations: Vec<ThrowSite<'a>>,
    more_locations: usize,
}

struct ThrowSite<'a> {
    /// Such as "Raised by `Table.merge` when `not on`."
    sentence: Option<Sentence<'a>>,
    /// The condition, where it is too long for the sentence.
    block: Option<Html>,
    place: Option<Html>,
}

impl<'a> CodeFactsView<'a> {
    /// `None` where the record has no such facts.
    pub fn new(site: &'a Site, record: &Record, language: Option<Language>) -> Option<Self> {
        let facts = Some(&record.facts).filter(|facts| facts.tell_when_it_happens())?;
        let CodeFacts { function, condition, function_doc, provoked_by, locations, .. } = facts;
        let (strings, files) = (&site.strings, FileLinks::new(site, record));
        let throw_site = (function.is_some() || condition.is_some()).then(|| ThrowSite {
            place: record.file_path.as_deref().map(|path| files.place(path, record.line_number)),
            ..ThrowSite::new(strings, function.as_deref(), condition.as_deref(), language)
        });
        let location = |OtherLocation { file_path, line_number, function, condition }: &OtherLocation| {
            let language = Language::from_path(file_path).or(language);
            ThrowSite {
                place: Some(files.place(file_path, *line_number)),
                ..ThrowSite::new(strings, function.as_deref(), condition.as_deref(), language)
            }
        };
        let test = provoked_by.as_ref().map(|test| {
            let sentence = match &test.name {
                Some(name) => strings.expected_by_named_test.sentence().with_element("name", "code", name),
                None => strings.expected_by_test.sentence(),
            };
            sentence.with_html("place", files.place(&test.file_path, test.line_number))
        });
        Some(Self {
            strings,
            throw_site,
            function_doc: function_doc.as_deref().map(with_code_spans),
            test,
            locations: locations.iter().take(MAX_LOCATIONS).map(location).collect(),
            more_locations: locations.len().saturating_sub(MAX_LOCATIONS),
        })
    }
}

impl<'a> ThrowSite<'a> {
    fn new(
        strings: &'a Strings,
        function: Option<&str>,
        condition: Option<&str>,
        language: Option<Language>,
    ) -> Self {
        let is_long = |text: &str| text.contains('\n') || text.chars().count() > MAX_INLINE_LENGTH;
        let phrase = match (function, condition) {
            (None, None) => return Self { sentence: None, block: None, place: None },
            (Some(_), None) => &strings.raised_by,
            (Some(_), Some(text)) if is_long(text) => &strings.raised_by_when_block,
            (Some(_), Some(text)) if is_branch(text) => &strings.raised_by_in_branch,
            (Some(_), Some(_)) => &strings.raised_by_when,
            (None, Some(text)) if is_long(text) => &strings.raised_when_block,
            (None, Some(text)) if is_branch(text) => &strings.raised_in_branch,
            (None, Some(_)) => &strings.raised_when,
        };
        let mut sentence =
            phrase.sentence().with_html("function", qualified_name(function.unwrap_or_default()));
        let mut block = None;
        match condition {
            Some(text) if is_long(text) => block = Some(highlight::block(text, language)),
            Some(text) => sentence = sentence.with_html("condition", inline_code(text, language)),
            None => {}
        }
        Self { sentence: Some(sentence), block, place: None }
    }
}

/// True of `catch (IOException e)`, and false of `match == null`, `match(text)` and `cases.is_empty()`.
fn is_branch(condition: &str) -> bool {
    let rest = BRANCH_KEYWORDS.iter().find_map(|keyword| condition.strip_prefix(keyword));
    rest.is_some_and(|rest| {
        let next = rest.split_whitespace().next().unwrap_or_default();
        let is_operator =
            next.starts_with(['=', '!', '<', '>', '&', '|']) || ["is", "in", "not"].contains(&next);
        (rest.is_empty() || rest.starts_with([' ', ':'])) && !is_operator
    })
}

/// As code that breaks between its parts where it is too long for a line.
fn qualified_name(name: &str) -> Html {
    let mut html = Html::default();
    html.push_markup("<code>");
    for part in name.split_inclusive(['.', ':']) {
        html.push_text(part);
        html.push_markup(if part.ends_with('.') || part == ":" { "<wbr>" } else { "" });
    }
    html.push_markup("</code>");
    html
}

fn inline_code(code: &str, language: Option<Language>) -> Html {
    let mut html = Html::default();
    html.push_markup("<code>");
    html.push(&highlight::block(code, language));
    html.push_markup("</code>");
    html
}

/// Doc comments are plain text, but most languages quote names in backticks.
fn with_code_spans(text: &str) -> Html {
    let text = text.replace("``", "`");
    if text.matches('`').count() % 2 == 1 {
        return Html::text(&text);
    }
    let mut html = Html::with_capacity(text.len());
    for (index, piece) in text.split('`').enumerate() {
        let is_code = index % 2 == 1;
        html.push_markup(if is_code { "<code>" } else { "" });
        html.push_text(piece);
        html.push_markup(if is_code { "</code>" } else { "" });
    }
    html
}

/// Links to files of the record's repository, at the record's commit.
struct FileLinks<'a> {
    record: &'a Record,
    forge: Option<Forge>,
}

impl<'a> FileLinks<'a> {
    fn new(site: &Site, record: &'a Record) -> Self {
        // A record whose own link leads to another host does not lie on the forge that the config assumes.
        let holds_record =
            |forge: &Forge| record.github_url.as_deref().is_none_or(|url| url.starts_with(&forge.url));
        Self { record, forge: site.settings.config.forge(&record.repo).filter(holds_record) }
    }

    /// `pool.rs:42`, as a stack trace would say it. Without a link it has the whole path.
    fn place(&self, path: &str, line: Option<u32>) -> Html {
        let href = self.href(path, line).filter(|href| prose::is_live(href));
        let mut html = Html::default();
        if let Some(href) = &href {
            html.push_markup("<a class=\"place\" href=\"");
            html.push_attribute(href);
            html.push_markup("\" title=\"");
            html.push_attribute(path);
            html.push_markup("\">");
            html.push_text(path.rsplit(['/', '\\']).next().unwrap_or(path));
        } else {
            html.push_markup("<span class=\"place\">");
            html.push_text(path);
        }
        if let Some(line) = line {
            html.push_markup(":");
            html.push_number(line.into());
        }
        html.push_markup(if href.is_some() { "</a>" } else { "</span>" });
        html
    }

    fn href(&self, path: &str, line: Option<u32>) -> Option<String> {
        self.forge.as_ref()?.link(self.record.analyzed_sha.as_deref(), path, line, None)
    }
}
