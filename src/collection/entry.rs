//! What stays in memory of one error: enough for lists, links and the search index.

use std::borrow::Cow;
use std::io;
use std::path::Path;
use std::sync::Arc;

use super::message_words::MessageWords;
use super::search_details::SearchDetails;
use super::spool::{Spool, Stored};
use super::title_suffix::TitleSuffix;
use crate::config::{Config, Unexplained};
use crate::diagnostic::Location;
use crate::markdown::{References, with_emoji};
use crate::model::Language;
use crate::model::message::{Style, readable};
use crate::model::{Date, ErrorId, History, Record, Repo, SEVERITIES, Slug, Tag};
use crate::repo::forge::Forge;
use crate::route::Route;
use crate::text;

const HEADING_LENGTH: usize = 60;
/// A message up to this length is not cut, as that would save only a word or two.
const WHOLE_HEADING_LENGTH: usize = 80;
const MAX_OPAQUE_LENGTH: usize = 6;
const TITLE_LENGTH: usize = 200;

#[derive(Clone)]
pub struct Entry {
    pub id: ErrorId,
    pub repo: Repo,
    pub slug: Slug,
    pub route: Route,
    /// Its index in [`super::Collection::libraries`].
    pub library: usize,
    pub message: Box<str>,
    /// A heading of the author's own.
    pub title: Option<Box<str>>,
    /// Only where it has no message.
    summary: Option<Box<str>>,
    pub code: Option<Box<str>>,
    pub class: Option<Box<str>>,
    pub kind: Option<Box<str>>,
    /// `None` where the record has the default pattern.
    pub pattern: Option<Box<str>>,
    pub severity: Cow<'static, str>,
    pub file_path: Option<Arc<str>>,
    pub line: Option<u32>,
    /// The path and the line of each further place that throws it.
    pub other_places: Box<[(Box<str>, Option<u32>)]>,
    pub language: Option<Language>,
    pub tags: Box<[Tag]>,
    pub family: Option<Tag>,
    pub commit: Option<Arc<str>>,
    pub analyzed_at: Option<Date>,
    pub changed_at: Option<Date>,
    pub is_explained: bool,
    /// It has its page, but is in no list or sitemap.
    pub is_unlisted: bool,
    pub is_searchable: bool,
    /// Whether the code has changed since its explanation was written.
    pub is_due: bool,
    /// Whether the record says when the code raises it.
    pub has_facts: bool,
    /// How many issues report it.
    pub reports: usize,
    pub title_suffix: TitleSuffix,
    pub search: SearchDetails,
    /// The `datasetVersion` of the API response in which the record came.
    pub dataset_version: Option<Box<str>>,
    /// The links, images and anchors of its Markdown, if it has any.
    pub references: Option<Box<References>>,
    /// The record's `related`.
    pub chosen_related: Box<[String]>,
    pub aliases: Box<[Slug]>,
    pub(super) id_is_stated: bool,
    pub(super) slug_is_stated: bool,
    pub(super) states_source_link: bool,
    /// As in [`crate::model::Record::repository`].
    pub(super) repository: Option<Box<str>>,
    pub location: Location,
    /// The second file that it is made from, where a record and a catalogue's entry were joined.
    pub other_file: Option<Arc<Path>>,
    pub(super) stored: Stored,
}

/// Where a record came from.
#[derive(Clone)]
pub(super) struct Origin {
    pub id_is_stated: bool,
    pub dataset_version: Option<String>,
    pub location: Location,
    pub other_file: Option<Arc<Path>>,
}

impl Entry {
    /// Fills in the record's defaults and puts it in the spool. What depends on others is set later.
    pub(super) fn new(
        mut record: Record,
        origin: Origin,
        config: &Config,
        spool: &Spool,
    ) -> io::Result<Self> {
        record.drop_comments();
        let slug_is_stated = record.slug.is_some();
        let slug = record.wanted_slug();
        record.slug = Some(slug.clone());
        record.severity = Some(record.severity().to_owned());
        let stated_language = record.language.as_deref().map(Language::from_name);
        let language =
            stated_language.unwrap_or_else(|| record.file_path.as_deref().and_then(Language::from_path));
        let default_pattern = Style::of(language).pattern(&record.error_message);
        let pattern =
            record.message_pattern.as_deref().filter(|stated| *stated != default_pattern).map(Box::from);
        record.message_pattern.get_or_insert(default_pattern);
        let (repository, states_source_link) = (record.repository.take(), record.github_url.is_some());
        let states_forge = config.states_forge(&record.repo);
        if states_forge || !states_source_link {
            let named = repository.as_deref().filter(|_| !states_forge).and_then(|url| Forge::at(url, None));
            let (forge, stated) = (named.or_else(|| config.forge(&record.repo)), record.github_url.take());
            record.github_url = forge.and_then(|forge| forge.source(&record).or(stated));
        }
        let stored = spool.store(&record)?;

        let (is_explained, changed_at) =
            (record.is_explained(), record.content_changed_at.or(record.analyzed_at));
        let is_set_aside = config.unexplained == Unexplained::Searchable && !record.has_answer();
        let is_due = record.is_marked_due();
        let known_severity = SEVERITIES.into_iter().find(|known| *known == record.severity());
        let severity = known_severity.map_or_else(|| record.severity().to_owned().into(), Cow::Borrowed);
        Ok(Self {
            search: SearchDetails::of(&record),
            reports: record.reports(),
            summary: (!record.has_message()).then(|| super::summary::of(&record)).flatten().map(Box::from),
            references: record.references(),
            chosen_related: record.related.clone().into(),
            title: record
                .title
                .as_deref()
                .map(|title| text::shorten(&with_emoji(title), TITLE_LENGTH).into()),
            id: record.id,
            repo: record.repo,
            slug,
            route: Route::home(),
            library: 0,
            message: record.error_message.into(),
            code: record.error_code.map(Box::from),
            class: record.error_class.map(Box::from),
            kind: record.error_type.map(Box::from),
            pattern,
            severity,
            language,
            file_path: record.file_path.map(Arc::from),
            line: record.line_number,
            other_places: (record.facts.locations.iter())
                .map(|place| (place.file_path.as_str().into(), place.line_number))
                .collect(),
            tags: record.tags.into(),
            family: record.background_tag,
            commit: record.analyzed_sha.map(Arc::from),
            analyzed_at: record.analyzed_at,
            changed_at,
            is_explained,
            is_due,
            is_unlisted: record.unlisted == Some(true) || is_set_aside,
            is_searchable: record.unlisted != Some(true),
            has_facts: record.facts.tell_when_it_happens() || !record.mentions.is_empty(),
            title_suffix: TitleSuffix::default(),
            dataset_version: origin.dataset_version.map(Box::from),
            aliases: record.aliases.into(),
            id_is_stated: origin.id_is_stated,
            slug_is_stated,
            states_source_link,
            repository: repository.map(Box::from),
            location: origin.location,
            other_file: origin.other_file,
            stored,
        })
    }

    /// How the placeholders of its message are written.
    pub fn placeholder_style(&self) -> Style {
        Style::of(self.language)
    }

    /// Whether `message` is its own but for small changes, or one that its record says it had.
    pub(super) fn has_wording(&self, message: &str) -> bool {
        let formers = self.search.history.iter().flat_map(|history| &history.former_messages);
        std::iter::once(&*self.message).chain(formers.map(|former| &*former.error_message)).any(|own| {
            own == message
                || MessageWords::of(own)
                    .zip(MessageWords::of(message))
                    .is_some_and(|(a, b)| a == b || a.is_nearly(&b))
        })
    }

    /// Whether today's code no longer raises it.
    pub fn is_removed(&self) -> bool {
        self.search.history.as_ref().is_some_and(|history| history.has_ended())
    }

    /// Whether it stands in the lists of errors, and among other errors' related ones.
    pub fn is_listed(&self) -> bool {
        !self.is_unlisted && !self.is_removed()
    }

    /// Its releases, where the list of changes may show them.
    pub fn public_history(&self) -> Option<&History> {
        self.search.history.as_deref().filter(|_| !self.is_unlisted)
    }

    /// What a list calls it beside its code: the title, or else the message, or else the start of its explanation.
    pub fn label(&self) -> &str {
        let has_message = self.code.as_ref() != Some(&self.message);
        let text = if has_message { Some(&*self.message) } else { self.summary.as_deref() };
        self.title_beside_code().or(text).unwrap_or("")
    }

    /// What the title adds to the code and the class. Docs write headings such as `E12: Disk full` or `E_FULL (12)`.
    fn title_beside_code(&self) -> Option<&str> {
        let title = self.title.as_deref()?;
        let Some(code) = self.code.as_deref() else { return Some(title) };
        let rest = title.strip_prefix(code).filter(|rest| rest.is_empty() || rest.starts_with([' ', ':']));
        let rest = rest.map_or(title, |rest| rest.trim_start_matches([' ', ':', '-', '–', '—']));
        (rest.contains(char::is_alphabetic) && self.class.as_deref() != Some(rest)).then_some(rest)
    }

    /// The title, or else the code, or else the start of the message. A code such as `xd2s` says too little for that.
    pub fn heading(&self) -> String {
        let is_opaque = |code: &str| {
            code.len() <= MAX_OPAQUE_LENGTH
                && code.contains(|c: char| c.is_ascii_lowercase())
                && code.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit())
                && !code.starts_with("0x")
        };
        let stated = self.title.as_deref().or(self.code.as_deref().filter(|code| !is_opaque(code)));
        let is_short = || self.message.chars().nth(WHOLE_HEADING_LENGTH).is_none();
        let start = || {
            text::shorten(
                &readable(&self.message),
                if is_short() { WHOLE_HEADING_LENGTH } else { HEADING_LENGTH },
            )
        };
        stated.map_or_else(start, str::to_owned)
    }

    /// The code and the start of the message, for a title: a code alone says little there.
    pub fn name(&self) -> String {
        self.name_within(HEADING_LENGTH)
    }

    pub fn long_name(&self) -> String {
        self.name_within(TITLE_LENGTH)
    }

    fn name_within(&self, length: usize) -> String {
        let (start, bare_title) = match (self.title.as_deref(), self.title_beside_code()) {
            (Some(title), Some(_)) => (title.to_owned(), None),
            (title, _) => (text::shorten(&readable(self.label()), length), title),
        };
        // Such as `E_FULL (12)`, whose number a log may show in place of the code.
        match self.code.as_deref().map(|code| bare_title.filter(|it| it.starts_with(code)).unwrap_or(code)) {
            Some(code) if start.is_empty() => text::shorten(code, length),
            Some(code) if !start.contains(code) => format!("{}: {start}", text::shorten(code, length)),
            _ => start,
        }
    }

    /// The folder and the name of the file that throws it; empty where they are not known.
    pub fn folder_and_file(&self) -> (&str, &str) {
        let path = self.file_path.as_deref().unwrap_or("");
        memchr::memrchr2(b'/', b'\\', path.as_bytes()).map_or(("", path), |at| (&path[..at], &path[at + 1..]))
    }

    /// 0 for the most severe; severities that errbook does not know come last.
    pub fn severity_rank(&self) -> usize {
        SEVERITIES.iter().position(|known| *known == self.severity).unwrap_or(SEVERITIES.len())
    }

    pub fn newest_date(&self) -> Option<Date> {
        self.changed_at.max(self.analyzed_at)
    }

    /// Its record, from the JSON that the collection holds for it.
    pub fn parse_record(&self, json: &[u8]) -> io::Result<Record> {
        self.stored.parse(json)
    }

    /// It changes exactly when the record's JSON does.
    pub fn content_hash(&self) -> &[u8] {
        &self.stored.hash
    }
}
