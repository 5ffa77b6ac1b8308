//! The errors that a library's code raises. Throw sites with one code and one message are one error.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::model::{CodeFacts, OtherLocation};
use crate::scan::message_text;
use crate::scan::source::SourceFile;
use crate::scan::throw_site::ThrowSite;

/// More would take a record past its size limit, and nobody reads so many.
const MAX_LOCATIONS: usize = 500;

/// What tells one error from another. `no {name}` and `no %s` have one key, since they print alike.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ErrorKey {
    pub message: String,
    pub code: Option<String>,
}

impl ErrorKey {
    pub fn of(site: &ThrowSite) -> Self {
        Self { message: message_text::normalized(&site.message), code: site.code.clone() }
    }
}

pub struct CodeError {
    pub key: ErrorKey,
    /// Each file with the index of a site in it, in the order of the code. There is at least one.
    sites: Vec<(Arc<SourceFile>, usize)>,
}

impl CodeError {
    pub fn sites(&self) -> impl DoubleEndedIterator<Item = (&Arc<SourceFile>, &ThrowSite)> {
        self.sites.iter().map(|(source, index)| (source, &source.sites[*index]))
    }

    /// Where a new record is placed: at the most prominent site. Of equals, such as copies in `v3/` and `v4/`, it
    /// is the last, which is the newest.
    pub fn main_site(&self) -> (&Arc<SourceFile>, &ThrowSite) {
        self.sites().max_by_key(|(_, site)| site.prominence).expect("an error has a site")
    }
}

/// The facts of a record that is placed at `site` in the file `path`. `others` become its locations.
pub fn facts<'a>(
    path: &str,
    site: &'a ThrowSite,
    others: impl Iterator<Item = (&'a Arc<SourceFile>, &'a ThrowSite)>,
) -> CodeFacts {
    let mut facts =
        CodeFacts { line_end: site.facts.line_end.or(Some(site.last_line)), ..site.facts.clone() };
    for (source, other) in others {
        facts.locations.push(OtherLocation {
            file_path: source.path.clone(),
            line_number: Some(other.line),
            function: other.facts.function.clone(),
            condition: other.facts.condition.clone(),
        });
        facts.locations.extend(other.facts.locations.iter().cloned());
        facts.provoked_by = facts.provoked_by.or_else(|| other.facts.provoked_by.clone());
    }
    sort_locations(&mut facts.locations);
    facts.locations.retain(|other| (&*other.file_path, other.line_number) != (path, Some(site.line)));
    facts.locations.truncate(MAX_LOCATIONS);
    facts
}

/// Puts `locations` in the order of the code, with one for each line.
pub fn sort_locations(locations: &mut Vec<OtherLocation>) {
    locations
        .sort_by(|one, other| (&one.file_path, one.line_number).cmp(&(&other.file_path, other.line_number)));
    locations.dedup_by(|one, other| one.file_path == other.file_path && one.line_number == other.line_number);
}

#[derive(Default)]
pub struct CodeErrors {
    /// In the order of their keys, so that those with one message stand together.
    errors: Vec<CodeError>,
}

impl CodeErrors {
    pub fn of(sources: &[Arc<SourceFile>]) -> Self {
        Self::by(sources, |_, site| ErrorKey::of(site))
    }

    /// Takes the sites with one `key` for one error.
    pub fn by(sources: &[Arc<SourceFile>], key: impl Fn(&SourceFile, &ThrowSite) -> ErrorKey) -> Self {
        let mut sites: BTreeMap<ErrorKey, Vec<_>> = BTreeMap::new();
        for source in sources {
            for (index, site) in source.sites.iter().enumerate() {
                sites.entry(key(source, site)).or_default().push((source.clone(), index));
            }
        }
        Self { errors: sites.into_iter().map(|(key, sites)| CodeError { key, sites }).collect() }
    }

    pub fn all(&self) -> &[CodeError] {
        &self.errors
    }

    pub fn get(&self, key: &ErrorKey) -> Option<&CodeError> {
        self.errors.binary_search_by(|error| error.key.cmp(key)).ok().map(|index| &self.errors[index])
    }

    /// The errors of any code that have the `normalized` message.
    pub fn with_message(&self, normalized: &str) -> &[CodeError] {
        let from = self.starting_with(normalized);
        &from[..from.partition_point(|error| error.key.message == normalized)]
    }

    /// The errors whose normalized message has this `start`.
    pub fn starting_with(&self, start: &str) -> &[CodeError] {
        let from = &self.errors[self.errors.partition_point(|error| *error.key.message < *start)..];
        &from[..from.partition_point(|error| error.key.message.starts_with(start))]
    }
}
