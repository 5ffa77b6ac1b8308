//! What a built site's JSON says of an error.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use serde::Deserialize;
use url::Url;

use crate::model::{ErrorId, Record, UnknownFields};
use crate::render::{Strings, as_comment};
use crate::route::Route;

/// How many of a record's solutions a terminal shows.
const FIXES: usize = 3;

#[derive(Default)]
pub struct Prose {
    pub record: Record,
    /// Where its local links lead, from its page.
    links: BTreeMap<String, String>,
}

impl Prose {
    /// A site need not have its records as JSON.
    pub fn read(site: &Path, id: ErrorId) -> Option<Self> {
        #[derive(Deserialize)]
        struct Envelope {
            record: UnknownFields,
            #[serde(default)]
            links: BTreeMap<String, String>,
        }

        let json = fs::read(site.join(Route::record_json(id).as_str())).ok()?;
        let Envelope { mut record, links } = serde_json::from_slice(&json).ok()?;
        // The other fields may hold a value of any shape.
        let reviewed = record.get("reviewed").and_then(|flag| flag.as_bool());
        let explained_sha = record.get("explainedSha").and_then(|sha| sha.as_str()).map(str::to_owned);
        record.retain(|key, _| Record::ORIGINAL_KEYS.contains(&&**key));
        let record = Record { reviewed, explained_sha, ..serde_json::from_value(record.into()).ok()? };
        Some(Self { record, links })
    }

    pub fn draft_notice(&self) -> Option<String> {
        self.record.is_unreviewed().then(|| Strings::english().unreviewed_draft.text().to_owned())
    }

    pub fn is_explained(&self) -> bool {
        self.record.is_explained()
    }

    pub fn first_solutions(&self) -> &[String] {
        &self.record.solutions[..self.record.solutions.len().min(FIXES)]
    }

    /// The solutions, where they are one text with lists or headings of its own, which need no number before them.
    pub fn whole_solutions(&self) -> Option<&str> {
        match &self.record.solutions[..] {
            [only] if crate::markdown::is_whole_section(only) => Some(only),
            _ => None,
        }
    }

    /// One of its texts for a comment, with links that lead where they do on the page at `url`.
    pub fn as_comment(&self, text: &str, url: &str) -> String {
        let page = Url::parse(url).ok();
        let absolute = |(address, target): (&String, &String)| {
            Some((address.clone(), String::from(page.as_ref()?.join(target).ok()?)))
        };
        as_comment(self.record.prose_format, text, &self.links.iter().filter_map(absolute).collect())
    }
}
