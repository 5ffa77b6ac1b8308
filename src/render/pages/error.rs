//! The three files of one error: its page, its record as JSON, and its permalink.

use std::cell::OnceCell;
use std::io;
use std::rc::Rc;

use super::error_view::ErrorPage;
use super::layout::Preview;
use super::redirect;
use crate::collection::{Entry, TitleSuffix};
use crate::config::OptionalOutput;
use crate::fs::digest;
use crate::model::Record;
use crate::model::message::readable;
use crate::render::prose;
use crate::render::{Artifact, Content, Role, Site};
use crate::route::Route;
use crate::text;

const MAX_DESCRIPTION_LENGTH: usize = 150;

/// Reads an error's record when the first of its files is rendered, and keeps it for the others.
struct LazyRecord<'a> {
    site: &'a Site,
    entry: &'a Entry,
    loaded: OnceCell<LoadedRecord>,
}

struct LoadedRecord {
    json: Vec<u8>,
    record: Record,
    preview: Preview,
}

impl LazyRecord<'_> {
    fn get(&self) -> io::Result<&LoadedRecord> {
        if let Some(loaded) = self.loaded.get() {
            return Ok(loaded);
        }
        let json = self.site.collection.json(self.entry)?;
        let record = self.entry.parse_record(&json)?;
        let preview = preview(self.site, self.entry, &record);
        Ok(self.loaded.get_or_init(|| LoadedRecord { json, record, preview }))
    }
}

pub fn artifacts(site: &Site, index: usize) -> Vec<Artifact<'_>> {
    let entry = &site.collection.entries[index];
    let lazy = Rc::new(LazyRecord { site, entry, loaded: OnceCell::new() });
    let (for_page, for_json, for_permalink) = (Rc::clone(&lazy), Rc::clone(&lazy), lazy);
    let page = Artifact::file(entry.route.clone(), move |_| {
        let LoadedRecord { record, preview, .. } = for_page.get()?;
        Content::document(&ErrorPage::new(site, index, record, preview.clone()))
    });
    let json =
        Artifact::file(Route::record_json(entry.id), move |_| envelope(site, index, &for_json.get()?.json));
    let permalink = Artifact::file(Route::permalink(entry.id), move |from| {
        redirect::forward(site, from, &entry.route, for_permalink.get()?.preview.clone())
    });
    // A page with only a message and an excerpt is of use to a reader with a log, but not to a search engine.
    let role = if (entry.is_explained || entry.has_facts) && !entry.is_unlisted {
        Role::ListedPage { changed_at: entry.changed_at }
    } else {
        Role::UnlistedPage
    };
    vec![
        page.with_role(role),
        json.in_output(OptionalOutput::Json),
        permalink.in_output(OptionalOutput::Permalinks),
    ]
}

fn envelope<'a>(site: &Site, index: usize, record: &[u8]) -> io::Result<Content<'a>> {
    let entry = &site.collection.entries[index];
    let stated = entry.dataset_version.as_deref().map(str::to_owned);
    let dated = || entry.newest_date().map(|date| date.to_string());
    let version = stated.or_else(dated).unwrap_or_else(|| digest::to_hex(entry.content_hash(), 16));
    let mut rest = format!(",\"datasetVersion\":{}", serde_json::to_string(&version)?);
    let links = prose::links::of_error(site, index);
    if !links.is_empty() {
        rest += &format!(",\"links\":{}", serde_json::to_string(&links)?);
    }
    Ok(Content::Bytes([b"{\"record\":", record, rest.as_bytes(), b"}\n"].concat().into()))
}

pub fn preview(site: &Site, entry: &Entry, record: &Record) -> Preview {
    let name = entry.name();
    let title = match entry.title_suffix {
        TitleSuffix::None => format!("{name} · {}", entry.repo),
        TitleSuffix::Message => format!("{} · {}", entry.long_name(), entry.repo),
        TitleSuffix::File => format!("{name} ({}) · {}", entry.folder_and_file().1, entry.repo),
        TitleSuffix::Id => format!("{name} ({}) · {}", entry.id, entry.repo),
    };
    let explanation = record.documentation.as_deref().map(|text| prose::plain(record.prose_format, text));
    let message = readable(&record.error_message);
    let summary = explanation.as_deref().filter(|text| !text.is_empty()).unwrap_or(&message);
    Preview {
        is_article: true,
        ..Preview::new(site, &entry.route, title, text::shorten(summary, MAX_DESCRIPTION_LENGTH))
    }
}
