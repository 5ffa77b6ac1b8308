//! The sections of an error's page, and their order.

use super::code_facts::CodeFactsView;
use super::error_history::HistoryView;
use super::error_relations::{FamilyLine, RelatedErrors};
use super::layout::Layout;
use super::mentions::{DocsView, IssuesView};
use super::message;
use crate::collection::{Entry, MessageWords};
use crate::model::{Mention, Record, hyphenate};
use crate::render::Site;
use crate::render::html::Html;
use crate::render::prose::{Prose, is_live};
use crate::render::strings::{Phrase, Sentence, Strings};

pub struct Section<'a> {
    pub id: String,
    pub title: Html,
    /// Empty elements with the heading's other ids.
    pub anchors: Html,
    pub body: Body<'a>,
    /// Whether it is a part of the section before it, as "Example fix" is of "Solutions".
    pub is_part: bool,
    /// Under the first section of prose: that a model or the project's docs gave it.
    pub credit: Option<Sentence<'a>>,
}

pub enum Body<'a> {
    Message(Message<'a>),
    Prose(Html),
    Docs(DocsView<'a>),
    Issues(IssuesView<'a>),
    Circumstances(Circumstances<'a>),
    Family(FamilyLine<'a>),
    Related(RelatedErrors<'a>),
    /// On a page that has nothing else to tell, the source follows the message.
    LeadingSource,
    /// The appendix, which the template prints after [`About`].
    Source,
}

pub struct Message<'a> {
    pub html: Html,
    pub starts_with_line_end: bool,
    pub history: Option<HistoryView<'a>>,
    /// Whether the page has neither an explanation nor facts from the code.
    pub stands_alone: bool,
}

/// "When it happens": what the author wrote, and then what the code says.
pub struct Circumstances<'a> {
    pub prose: Option<Html>,
    pub facts: Option<Box<CodeFactsView<'a>>>,
}

/// A section with no data is left out.
pub fn sections<'a>(
    site: &'a Site,
    layout: &Layout,
    index: usize,
    record: &'a Record,
    has_source: bool,
) -> Vec<Section<'a>> {
    let (strings, entry) = (&site.strings, &site.collection.entries[index]);
    let prose = &Prose::of_record(site, index, record, &layout.links);
    let fixed = |(id, title, body): (&str, &'a Phrase, Option<Body<'a>>)| {
        Some(Section { anchors: prose.anchors(id), ..Section::new(id, Html::text(title.text()), body?) })
    };
    // Footnotes are numbered in the order in which their texts are rendered, so that is the order of the page.
    let mut own = OwnSections { prose, record, taken: 0 };
    let above_meaning = own.above("documentation");
    let is_repeated = repeats_message(record);
    let meaning = record.documentation.as_deref().filter(|_| !is_repeated).map(|text| prose.blocks(text));
    // A section that would only repeat the code or the title stays only where it is all there is.
    let bare = |text: &str| text.replace('`', "");
    let is_title = record.title.as_deref().map(bare) == Some(bare(&record.error_message))
        && entry.search.history.is_none()
        && !message::has_placeholders(entry);
    let is_shown = record.has_message() && !is_title || !record.is_explained() || is_repeated;
    let fixes = fixes(strings, prose, record, &mut own);
    let above_circumstances = own.above("triggerScenarios");
    let circumstances = Circumstances::new(site, prose, record);
    let stands_alone = lacks_explanation(record) && circumstances.is_none();
    let message = is_shown.then(|| Message::new(site, layout, entry, record, stands_alone));
    let mut sections = Vec::with_capacity(10);
    sections.extend(fixed(("error-message", &strings.error_message, message.map(Body::Message))));
    sections.extend(above_meaning);
    sections.extend(fixed(("what-it-means", &strings.what_it_means, meaning.map(Body::Prose))));
    sections.extend(fixes);
    sections.extend(above_circumstances);
    // Where nobody has explained the error, a closed issue is a better lead than the code.
    let issues = |is_here: bool| {
        let view = IssuesView::new(site, record).filter(|_| is_here);
        ("reported-in-issues", &strings.reported_in_issues, view.map(Body::Issues))
    };
    let middle = [
        ("from-the-docs", &strings.docs_say, DocsView::new(site, record).map(Body::Docs)),
        issues(!record.is_explained()),
        ("when-it-happens", &strings.when_it_happens, circumstances.map(Body::Circumstances)),
        ("source", &strings.source, (has_source && stands_alone).then_some(Body::LeadingSource)),
    ];
    sections.extend(middle.into_iter().filter_map(fixed));
    sections.extend(own.up_to(record.sections.len()));
    let after = [
        ("footnotes", &strings.footnotes, prose.footnotes().map(Body::Prose)),
        issues(record.is_explained()),
        ("failure-class", &strings.failure_class, FamilyLine::new(site, layout, entry).map(Body::Family)),
        (
            "related-errors",
            &strings.related_errors,
            RelatedErrors::new(site, layout, index).map(Body::Related),
        ),
        ("source", &strings.source_appendix, (has_source && !stands_alone).then_some(Body::Source)),
    ];
    let first_prose = sections.iter().position(|section| section.body.is_prose());
    if let Some(first) = sections.get_mut(first_prose.unwrap_or(0)) {
        first.credit = credit(strings, entry, record);
    }
    sections.extend(after.into_iter().filter_map(fixed));
    sections
}

/// "Solutions" with its parts, and the author's own sections above and between them.
fn fixes<'a>(strings: &Strings, prose: &Prose, record: &Record, own: &mut OwnSections) -> Vec<Section<'a>> {
    let section = |id: &str, title: &Phrase, html, is_part| Section {
        is_part,
        ..Section::new(id, Html::text(title.text()), Body::Prose(html))
    };
    let examples = [
        ("exampleFix", "example-fix", &strings.example_fix, &record.example_fix),
        ("validationCode", "validation", &strings.validation, &record.validation_code),
        ("typeGuard", "type-guard", &strings.type_guard, &record.type_guard),
        ("tryCatchPattern", "try-catch", &strings.try_catch, &record.try_catch_pattern),
    ];
    let mut sections = own.above("solutions");
    let (steps, tips) = (prose.steps(&record.solutions), &record.prevention_tips);
    if steps.is_empty() && tips.is_empty() && examples.iter().all(|(.., code)| code.is_none()) {
        return sections;
    }
    let anchors = prose.anchors("solutions");
    sections.push(Section { anchors, ..section("solutions", &strings.solutions, steps, false) });
    let last_own = own.taken;
    for (field, id, title, code) in examples {
        let Some(code) = code else { continue };
        sections.extend(own.above(field));
        sections.push(section(id, title, prose.example(id, code), own.taken == last_own));
    }
    if !tips.is_empty() {
        sections.extend(own.above("preventionTips"));
        sections.push(section(
            "prevention",
            &strings.prevention,
            prose.prevention(tips),
            own.taken == last_own,
        ));
    }
    sections
}

/// Renders the author's own sections, each once and in their order.
struct OwnSections<'p> {
    prose: &'p Prose<'p>,
    record: &'p Record,
    taken: usize,
}

impl OwnSections<'_> {
    fn above<'a>(&mut self, field: &str) -> Vec<Section<'a>> {
        self.up_to(self.record.sections_above.get(field).map_or(0, |count| *count as usize))
    }

    fn up_to<'a>(&mut self, end: usize) -> Vec<Section<'a>> {
        let sections = self.record.sections.iter().zip(1..).take(end).skip(self.taken);
        self.taken = self.taken.max(end);
        let sections = sections.map(|(section, number)| {
            let heading = self.prose.heading(&section.title);
            // The number keeps the id apart from those of sections with the same title, and from the page's own.
            let id = hyphenate(&format!("s{number} {}", section.title));
            let body = Body::Prose(self.prose.blocks(&section.body));
            Section { anchors: heading.anchors, ..Section::new(&id, heading.title, body) }
        });
        sections.collect()
    }
}

pub fn lacks_explanation(record: &Record) -> bool {
    !record.has_answer()
        && record.mentions_of(Mention::COMMENT).chain(record.mentions_of(Mention::CLASS)).next().is_none()
}

/// Whether the project's docs explain the error by nothing but its message.
fn repeats_message(record: &Record) -> bool {
    let docs =
        record.documentation.as_deref().filter(|_| record.docs_source.is_some() && record.has_message());
    docs.is_some_and(|text| MessageWords::of(text) == MessageWords::of(&record.error_message))
}

/// Who wrote the prose, unless that is a person who wrote it for this page.
fn credit<'a>(strings: &'a Strings, entry: &Entry, record: &'a Record) -> Option<Sentence<'a>> {
    if record.is_unreviewed() {
        return Some(strings.unreviewed_draft.sentence());
    }
    let docs = record.docs_source.as_ref()?;
    // A joined error lies in the docs, unless its own record adds prose to theirs.
    let is_mixed = entry.other_file.is_some() && !entry.location.file.ends_with(&docs.name);
    Some(match (docs.url.as_deref().filter(|url| is_live(url)), is_mixed) {
        (Some(url), false) => strings.from_project_docs.with("file", &docs.name).link(url),
        (None, false) => strings.from_unlinked_docs.with("file", &docs.name),
        (Some(url), true) => strings.partly_from_project_docs.with("file", &docs.name).link(url),
        (None, true) => strings.partly_from_unlinked_docs.with("file", &docs.name),
    })
}

impl<'a> Section<'a> {
    fn new(id: &str, title: Html, body: Body<'a>) -> Self {
        Self { id: id.to_owned(), title, anchors: Html::default(), body, is_part: false, credit: None }
    }
}

impl Body<'_> {
    fn is_prose(&self) -> bool {
        matches!(self, Self::Prose(_) | Self::Circumstances(Circumstances { prose: Some(_), .. }))
    }
}

impl<'a> Circumstances<'a> {
    fn new(site: &'a Site, prose: &Prose, record: &Record) -> Option<Self> {
        let parts = [
            (&site.strings.trigger, &record.trigger_scenarios),
            (&site.strings.common_situations, &record.common_situations),
        ];
        let parts = parts
            .into_iter()
            .filter_map(|(label, text)| Some(prose.labelled(label.text(), text.as_deref()?)));
        let written = parts.reduce(|mut html, next| {
            html.push(&next);
            html
        });
        let facts = CodeFactsView::new(site, record, prose.language).map(Box::new);
        (written.is_some() || facts.is_some()).then_some(Self { prose: written, facts })
    }
}

impl<'a> Message<'a> {
    fn new(site: &'a Site, layout: &Layout, entry: &Entry, record: &Record, stands_alone: bool) -> Self {
        Self {
            html: message::marked_by(
                &record.error_message,
                entry.placeholder_style(),
                entry.pattern.as_deref(),
            ),
            starts_with_line_end: record.error_message.starts_with(['\n', '\r']),
            history: HistoryView::new(site, layout, entry, &record.history),
            stands_alone,
        }
    }
}
