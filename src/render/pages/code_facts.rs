//! What the code says about an error, for "When it happens": the function that raises it, the condition,
//! the comments about it, a test that provokes it, and its other places. What only repeats the message is left out.

use askama::Template;

use super::file_links::FileLinks;
use super::mentions::with_code_spans;
use crate::model::message::literals;
use crate::model::{CodeFacts, Language, Mention, Record};
use crate::render::html::Html;
use crate::render::strings::{Sentence, Strings};
use crate::render::{Site, highlight};
use crate::text;

/// A longer condition, or one of several lines, gets a block of its own.
const MAX_INLINE_LENGTH: usize = 72;
/// With fewer words beside those of the message and of its own name, a function's documentation is only a label.
const MIN_NEW_WORDS: usize = 2;
/// Go's test for a failed call, which by itself does not say what failed.
const FAILURE_TEST: &str = "err != nil";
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
    quotes: Vec<Quote<'a>>,
    locations: Vec<ThrowSite<'a>>,
    /// How many places `locations` and `more_locations` stand for.
    other_places: usize,
    more_locations: usize,
    /// The places of which nothing more is known, such as the error's declaration.
    bare_places: Option<ThrowSite<'a>>,
}

/// A comment, or the lines of a test.
struct Quote<'a> {
    caption: Sentence<'a>,
    place: Option<Html>,
    content: Html,
    is_code: bool,
}

struct ThrowSite<'a> {
    /// Such as "Raised by `Table.merge` when `not on`."
    sentence: Option<Sentence<'a>>,
    /// The condition, where it is too long for the sentence.
    block: Option<Html>,
    /// All of which the sentence is true.
    places: Vec<Html>,
}

impl<'a> CodeFactsView<'a> {
    /// `None` where the record has no such facts.
    pub fn new(site: &'a Site, record: &Record, language: Option<Language>) -> Option<Self> {
        let CodeFacts { function, condition, locations, .. } = &record.facts;
        let (strings, files) = (&site.strings, FileLinks::new(site, record));
        let adds = |condition: &&str| {
            ![FAILURE_TEST, "catch"].contains(condition) && !repeats(condition, &record.error_message)
        };
        let own = (function.as_deref(), condition.as_deref().filter(adds));
        let mut throw_site = (own != (None, None)).then(|| ThrowSite {
            places: Vec::from_iter(
                record.file_path.as_deref().map(|path| files.place(path, record.line_number)),
            ),
            ..ThrowSite::new(strings, own.0, own.1, language)
        });
        let (mut rows, mut said): (Vec<ThrowSite>, Vec<_>) = Default::default();
        for place in locations.iter().take(MAX_LOCATIONS) {
            let facts = (place.function.as_deref(), place.condition.as_deref().filter(adds));
            let row =
                match (throw_site.as_mut().filter(|_| facts == own), said.iter().position(|it| *it == facts))
                {
                    (Some(first), _) => first,
                    (None, Some(index)) => &mut rows[index],
                    (None, None) => {
                        said.push(facts);
                        rows.push_mut(ThrowSite::new(
                            strings,
                            facts.0,
                            facts.1,
                            Language::from_path(&place.file_path).or(language),
                        ))
                    }
                };
            row.places.push(files.place(&place.file_path, place.line_number));
        }
        let bare = said.iter().position(|facts| *facts == (None, None)).filter(|_| throw_site.is_some());
        let bare_places =
            bare.map(|index| ThrowSite { sentence: Some(strings.also_at.sentence()), ..rows.remove(index) });
        let more_locations = locations.len().saturating_sub(MAX_LOCATIONS);
        let other_places = rows.iter().map(|row| row.places.len()).sum::<usize>() + more_locations;
        let quotes = quotes(strings, &files, record);
        (throw_site.is_some() || !quotes.is_empty() || other_places > 0).then_some(Self {
            strings,
            throw_site,
            quotes,
            locations: rows,
            other_places,
            more_locations,
            bare_places,
        })
    }
}

/// From the most specific to the least, and the test last.
fn quotes<'a>(strings: &'a Strings, files: &FileLinks, record: &Record) -> Vec<Quote<'a>> {
    let of_mention = |mention: &Mention| {
        let (excerpt, is_code) = (mention.excerpt.as_deref()?, mention.kind == Mention::TEST);
        let caption = match &mention.title {
            _ if is_code => strings.test_example.sentence(),
            Some(name) if mention.kind == Mention::CLASS => {
                strings.class_doc.sentence().with_element("name", "code", name)
            }
            _ => strings.code_comment.sentence(),
        };
        let content = match is_code {
            true => highlight::block(excerpt, mention.path().and_then(Language::from_path)),
            false => with_code_spans(excerpt),
        };
        Some(Quote { caption, place: files.place_of(mention), content, is_code })
    };
    let of_kind = |kind| record.mentions_of(kind).filter_map(of_mention);
    let known: Vec<&str> = record
        .mentions
        .iter()
        .filter(|it| it.is_from_code())
        .filter_map(|it| it.excerpt.as_deref())
        .collect();
    let said = [&*record.error_message, record.facts.function.as_deref().unwrap_or_default()];
    let doc = record.facts.function_doc.as_deref();
    let doc =
        doc.filter(|doc| text::new_words(doc, &said) >= MIN_NEW_WORDS && !known.contains(doc)).map(|doc| {
            Quote {
                caption: strings.function_doc.sentence(),
                place: None,
                content: with_code_spans(doc),
                is_code: false,
            }
        });
    of_kind(Mention::CLASS)
        .chain(of_kind(Mention::COMMENT))
        .chain(doc)
        .chain(of_kind(Mention::TEST))
        .collect()
}

/// Whether `message` says all that `condition` does, as "Invalid table: null" does of `table == null`.
fn repeats(condition: &str, message: &str) -> bool {
    let said = literals(message).collect::<Vec<_>>().join(" ");
    let squeezed = |text: &str| text.replace(char::is_whitespace, "");
    // Words do not tell `a < b` from `a > b`, nor what is negated.
    let is_plain =
        !condition.contains(['<', '>', '&', '|', '!']) && !text::words(condition).any(|word| word == "not");
    text::words(condition).count() > 1
        && (squeezed(&said).contains(&squeezed(condition))
            || is_plain && text::new_words(condition, &[]) > 1 && text::new_words(condition, &[&said]) == 0)
}

impl<'a> ThrowSite<'a> {
    fn new(
        strings: &'a Strings,
        function: Option<&str>,
        condition: Option<&str>,
        language: Option<Language>,
    ) -> Self {
        let is_long = |text: &str| text.contains('\n') || text.chars().count() > MAX_INLINE_LENGTH;
        let failed_call = function.and(condition).and_then(failed_call).filter(|call| !is_long(call));
        let condition = failed_call.or(condition);
        let phrase = match (function, condition) {
            _ if failed_call.is_some() => &strings.raised_by_when_failing,
            (None, None) => return Self { sentence: None, block: None, places: Vec::new() },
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
        Self { sentence: Some(sentence), block, places: Vec::new() }
    }
}

/// `os.Stat(path)` of `_, err := os.Stat(path); err != nil`.
fn failed_call(condition: &str) -> Option<&str> {
    let (names, call) = condition.strip_suffix(FAILURE_TEST)?.strip_suffix("; ")?.split_once("= ")?;
    (!names.contains(['(', '&', '|', '!', '=']) && call.ends_with(')') && !call.contains(';')).then_some(call)
}

/// True of `catch (IOException e)` and `switch(c) { default: … }`, and false of `match == null`, `match(text)` and `cases.is_empty()`.
fn is_branch(condition: &str) -> bool {
    let rest = BRANCH_KEYWORDS.iter().find_map(|keyword| condition.strip_prefix(keyword));
    rest.is_some_and(|rest| {
        let next = rest.split_whitespace().next().unwrap_or_default();
        let is_operator =
            next.starts_with(['=', '!', '<', '>', '&', '|']) || ["is", "in", "not"].contains(&next);
        (rest.is_empty() || rest.starts_with([' ', ':']) || rest.ends_with("… }")) && !is_operator
    })
}

/// As code that breaks between its parts where it is too long for a line.
fn qualified_name(name: &str) -> Html {
    let mut html = Html::default();
    html.push_markup("<code>");
    html.push(&Html::breakable(name, &['.', ':']));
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
