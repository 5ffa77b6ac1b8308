//! The view of an error's page.

use askama::Template;

use super::code_facts::CodeFactsView;
use super::error_history::HistoryView;
use super::excerpt::SourceView;
use super::layout::{Layout, Link, Preview};
use super::mentions::{DocsView, IssuesView};
use super::redirect::{FormerMeaningView, former_meanings};
use super::{family, issue_links, message};
use crate::collection::{Entry, TitleSuffix};
use crate::model::{DocsSource, Mention, Record, hyphenate};
use crate::render::Site;
use crate::render::html::Html;
use crate::render::prose::{Prose, is_live, links};
use crate::render::strings::{Phrase, Sentence, Strings};
use crate::route::Route;
use crate::text;

const MAX_RELATED_MESSAGE_LENGTH: usize = 120;
const MAX_FAMILY_SUMMARY_LENGTH: usize = 400;

#[derive(Template)]
#[template(path = "error.html")]
pub struct ErrorPage<'a> {
    layout: Layout<'a>,
    library: Link,
    severity: &'a str,
    class: Option<&'a str>,
    /// Where a title has taken its place in the heading.
    code: Option<&'a str>,
    is_draft: bool,
    /// Neither an author nor the project's docs or comments say what the error means.
    lacks_explanation: bool,
    heading: String,
    former_meanings: Vec<FormerMeaningView<'a>>,
    /// In the order of the page, which is also that of its outline.
    sections: Vec<Section<'a>>,
    about: About<'a>,
    source: Option<SourceView>,
}

struct Section<'a> {
    id: String,
    title: Html,
    /// Empty elements with the heading's other ids.
    anchors: Html,
    body: Body<'a>,
    /// Under the first section of prose: that a model or the project's docs gave it.
    credit: Option<Sentence<'a>>,
}

enum Body<'a> {
    Message(Message<'a>),
    Prose(Html),
    Docs(DocsView<'a>),
    Issues(IssuesView<'a>),
    Circumstances(Circumstances<'a>),
    Fixes(Fixes<'a>),
    Family(FamilyLine<'a>),
    Related(RelatedErrors<'a>),
    /// On a page that has nothing else to tell, the source follows the message.
    LeadingSource,
    /// The appendix, which the template prints after [`About`].
    Source,
}

struct Message<'a> {
    html: Html,
    starts_with_line_end: bool,
    history: Option<HistoryView<'a>>,
    /// Whether the page has neither an explanation nor facts from the code.
    stands_alone: bool,
}

/// "When it happens": what the author wrote, and then what the code says.
struct Circumstances<'a> {
    prose: Option<Html>,
    facts: Option<Box<CodeFactsView<'a>>>,
}

struct Fixes<'a> {
    solutions: Html,
    examples: Vec<Example<'a>>,
    prevention: Option<Html>,
}

struct Example<'a> {
    id: &'static str,
    title: &'a str,
    code: Html,
}

struct FamilyLine<'a> {
    href: String,
    title: &'a str,
    /// Only where there are several.
    libraries: Option<String>,
    /// The start of the family's article, on a page that has no explanation of its own.
    summary: Option<String>,
}

struct RelatedErrors<'a> {
    in_library: Vec<RelatedError<'a>>,
    elsewhere: Vec<RelatedError<'a>>,
}

struct RelatedError<'a> {
    href: String,
    code: Option<&'a str>,
    message: String,
    library: &'a str,
    /// Its library if that is another, or its file where its message alone does not tell it from its twins.
    file: Option<&'a str>,
}

/// The small print between the sections and the appendix.
struct About<'a> {
    ai_assisted: bool,
    /// Such as `acme/lib@0123456789 (2026-09-12)`.
    origin: String,
    json: Option<Link>,
    report: Option<Link>,
    issue_search_href: Option<String>,
    facts: Vec<(&'a str, String)>,
    /// Each with its link, if the site has pages for tags.
    tags: Vec<(&'a str, Option<String>)>,
}

impl<'a> ErrorPage<'a> {
    pub fn new(site: &'a Site, index: usize, record: &'a Record, preview: Preview) -> Self {
        let entry = &site.collection.entries[index];
        let (library, heading) = (&site.collection.libraries[entry.library], entry.heading());
        let mut layout = Layout::new(site, entry.route.clone(), preview);
        layout.is_indexed = !entry.is_unlisted;
        layout.edit_href = site.edit_href(&entry.location);
        layout.mark_as_article(&heading, entry.changed_at);
        layout.add_breadcrumbs(site, Some((entry.repo.as_str(), &library.route)), &heading);
        let source = SourceView::new(record, entry.language, site);
        Self {
            library: Link { text: record.repo.to_string(), href: layout.link(&library.route) },
            severity: record.severity(),
            class: record.error_class.as_deref(),
            code: record.error_code.as_deref().filter(|code| !heading.contains(code)),
            is_draft: record.is_draft(),
            lacks_explanation: lacks_explanation(record),
            heading,
            former_meanings: former_meanings(site, &layout, index),
            sections: sections(site, &layout, index, record, source.is_some()),
            about: About::new(site, &layout, entry, record),
            source,
            layout,
        }
    }

    fn has_appendix(&self) -> bool {
        self.sections.last().is_some_and(|section| matches!(section.body, Body::Source))
    }
}

/// A section with no data is left out.
fn sections<'a>(
    site: &'a Site,
    layout: &Layout,
    index: usize,
    record: &'a Record,
    has_source: bool,
) -> Vec<Section<'a>> {
    let (strings, entry) = (&site.strings, &site.collection.entries[index]);
    let prose = &Prose::of_record(site, index, record, &layout.links);
    let fixed = |(id, title, body): (&str, &'a Phrase, Option<Body<'a>>)| {
        Some(Section {
            body: body?,
            id: id.to_owned(),
            title: Html::text(title.text()),
            anchors: prose.anchors(id),
            credit: None,
        })
    };
    // Footnotes are numbered in the order in which their texts are rendered, so that is the order of the page.
    let mut own = OwnSections { prose, record, taken: 0 };
    let above_meaning = own.above("documentation");
    let meaning = record.documentation.as_deref().map(|text| prose.blocks(text));
    // A section that would only repeat the code or the title stays only where it is all there is.
    let is_title = record.title.as_ref() == Some(&record.error_message)
        && entry.search.history.is_none()
        && !message::has_placeholders(entry);
    let is_shown = record.has_message() && !is_title || !record.is_explained();
    let above_fixes = own.above("solutions");
    let fixes = Fixes::new(strings, prose, record);
    let above_circumstances = own.above("triggerScenarios");
    let circumstances = Circumstances::new(site, prose, record);
    let stands_alone = lacks_explanation(record) && circumstances.is_none();
    let message = is_shown.then(|| Message::new(site, layout, entry, record, stands_alone));
    let mut sections = Vec::with_capacity(10);
    sections.extend(fixed(("error-message", &strings.error_message, message.map(Body::Message))));
    sections.extend(above_meaning);
    sections.extend(fixed(("what-it-means", &strings.what_it_means, meaning.map(Body::Prose))));
    sections.extend(above_fixes);
    sections.extend(fixed(("solutions", &strings.solutions, fixes.map(Body::Fixes))));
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
    if let Some(first) =
        sections.iter_mut().find(|section| !matches!(section.body, Body::Message(_) | Body::Docs(_)))
    {
        let draft = record.is_unreviewed().then(|| strings.unreviewed_draft.sentence());
        first.credit = draft.or_else(|| record.docs_source.as_ref().map(|docs| credit(strings, docs)));
    }
    sections.extend(after.into_iter().filter_map(fixed));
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
            Section {
                // The number keeps the id apart from those of sections with the same title, and from the page's own.
                id: hyphenate(&format!("s{number} {}", section.title)),
                title: heading.title,
                anchors: heading.anchors,
                body: Body::Prose(self.prose.blocks(&section.body)),
                credit: None,
            }
        });
        sections.collect()
    }
}

fn lacks_explanation(record: &Record) -> bool {
    !record.has_answer()
        && record.mentions_of(Mention::COMMENT).chain(record.mentions_of(Mention::CLASS)).next().is_none()
}

fn credit<'a>(strings: &'a Strings, docs: &'a DocsSource) -> Sentence<'a> {
    match docs.url.as_deref().filter(|url| is_live(url)) {
        Some(url) => strings.from_project_docs.with("file", &docs.name).link(url),
        None => strings.from_unlinked_docs.with("file", &docs.name),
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

impl<'a> Fixes<'a> {
    fn new(strings: &'a Strings, prose: &Prose, record: &Record) -> Option<Self> {
        let examples = [
            ("example-fix", &strings.example_fix, &record.example_fix),
            ("validation", &strings.validation, &record.validation_code),
            ("type-guard", &strings.type_guard, &record.type_guard),
            ("try-catch", &strings.try_catch, &record.try_catch_pattern),
        ];
        let examples = examples.into_iter().filter_map(|(id, title, code)| {
            Some(Example { id, title: title.text(), code: prose.example(id, code.as_deref()?) })
        });
        let fixes = Self {
            solutions: prose.steps(&record.solutions),
            examples: examples.collect(),
            prevention: (!record.prevention_tips.is_empty())
                .then(|| prose.prevention(&record.prevention_tips)),
        };
        (!fixes.solutions.is_empty() || !fixes.examples.is_empty() || fixes.prevention.is_some())
            .then_some(fixes)
    }
}

impl<'a> FamilyLine<'a> {
    fn new(site: &'a Site, layout: &Layout, entry: &Entry) -> Option<Self> {
        let family = site.collection.family_of(entry)?;
        let count = family.libraries.len();
        let libraries = (count > 1).then(|| site.strings.library_count.count(count).text());
        let summary =
            if entry.is_explained { None } else { family::summary(family, MAX_FAMILY_SUMMARY_LENGTH) };
        Some(Self { href: layout.link(&family.route), title: family.title(), libraries, summary })
    }
}

impl<'a> RelatedErrors<'a> {
    fn new(site: &'a Site, layout: &Layout, index: usize) -> Option<Self> {
        let collection = &site.collection;
        let link = |entry: &'a Entry| RelatedError {
            href: layout.link(&entry.route),
            code: entry.code.as_deref(),
            message: text::shorten(entry.label(), MAX_RELATED_MESSAGE_LENGTH),
            library: entry.repo.as_str(),
            file: match entry.title_suffix {
                _ if entry.library != collection.entries[index].library => Some(entry.repo.as_str()),
                TitleSuffix::None => None,
                TitleSuffix::File => Some(entry.folder_and_file().1),
                TitleSuffix::Id => entry.file_path.as_deref(),
            },
        };
        let chosen = links::chosen_related(site, index);
        let unchosen = |errors: Vec<usize>| errors.into_iter().filter(|other| !chosen.contains(other));
        let in_library = chosen.iter().copied().chain(unchosen(collection.related_in_library(index)));
        let related = Self {
            in_library: in_library.map(|other| link(&collection.entries[other])).collect(),
            elsewhere: unchosen(collection.related_in_other_libraries(index))
                .map(|other| link(&collection.entries[other]))
                .collect(),
        };
        (related.in_library.len() + related.elsewhere.len() > 0).then_some(related)
    }
}

impl<'a> About<'a> {
    fn new(site: &'a Site, layout: &Layout, entry: &Entry, record: &'a Record) -> Self {
        let strings = &site.strings;
        let commit = record.analyzed_sha.as_deref().map(|sha| format!("@{}", text::short_commit(sha)));
        let day = record.analyzed_at.map(|date| format!(" ({})", date.day()));
        let json = || Link {
            text: Route::record_json_path(entry.id),
            href: layout.link(&Route::record_json(entry.id)),
        };
        let facts = [
            (&strings.error_type, record.error_type.clone()),
            (&strings.http_status, record.http_status.map(|status| status.to_string())),
            (&strings.handling, record.handling_strategy.clone()),
        ];
        // A tag that only removed or unlisted errors have gets no page.
        let has_page = |tag| {
            entry.is_listed() || site.collection.tags.binary_search_by(|group| group.tag.cmp(tag)).is_ok()
        };
        let tag_href = |tag| (site.has_tag_pages() && has_page(tag)).then(|| layout.link(&Route::tag(tag)));
        Self {
            ai_assisted: record.ai_assisted,
            origin: format!("{}{}{}", record.repo, commit.unwrap_or_default(), day.unwrap_or_default()),
            json: site.settings.config.outputs.json.then(json),
            report: issue_links::report(site, entry, layout.preview.url.as_deref()),
            issue_search_href: issue_links::search(site, entry),
            facts: facts.into_iter().filter_map(|(name, value)| Some((name.text(), value?))).collect(),
            tags: record.tags.iter().map(|tag| (tag.as_str(), tag_href(tag))).collect(),
        }
    }
}
