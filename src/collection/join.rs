//! Joins the records that a scan wrote with the project's own error docs, by code, or else by message.
//! A record without a code has the documented one that its throw statement names. Docs may also name errors by their class.
//!
//! The code gives the message, the source and the releases. The docs give the title and the prose. Each record keeps its
//! address, and the address that the entry would have had leads to the first of them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use serde::Serialize;

use super::entry::Origin;
use crate::model::{DocsSource, ErrorId, Rank, Record, Slug, message};

/// What the docs say of a class with more messages explains none of them.
const MAX_MESSAGES_OF_CLASS: usize = 3;

/// A record or a catalogue's entry on its way into the collection.
#[derive(Clone)]
pub(super) struct Pending {
    pub record: Record,
    pub origin: Origin,
    pub message_is_description: bool,
}

/// Where a library's code and its error docs disagree.
#[derive(Clone, Default, Serialize)]
pub struct Drift {
    /// The codes that a record raises, and the docs lack.
    pub undocumented: BTreeSet<String>,
    /// The codes that the docs have, and no record raises. A scan may have missed their throw sites.
    pub unraised: BTreeSet<String>,
}

/// `sites` are the records with a file, and `entries` those of the catalogues, all of one library.
/// Returns every error that is left, and the drift if any code is on both sides.
pub(super) fn join(mut sites: Vec<Pending>, entries: Vec<Pending>) -> (Vec<Pending>, Option<Drift>) {
    sites.sort_by_key(|site| (site.record.history.has_ended(), site.record.id, site.origin.location.clone()));
    let slugs: HashSet<Slug> = sites.iter().map(|site| site.record.wanted_slug()).collect();
    let index = Index::of(&entries);
    let mut by_entry: BTreeMap<Option<usize>, Vec<Pending>> = BTreeMap::new();
    let mut by_class: HashMap<Option<String>, usize> = HashMap::default();
    sites.iter().for_each(|site| *by_class.entry(site.record.error_class.clone()).or_default() += 1);
    for site in sites {
        let is_specific = by_class[&site.record.error_class] <= MAX_MESSAGES_OF_CLASS;
        let number = index.find(&site.record).or_else(|| index.of_class(&site.record, is_specific));
        by_entry.entry(number).or_default().push(site);
    }

    let drift = drift(&by_entry, &entries);
    let mut errors = by_entry.remove(&None).unwrap_or_default();
    for (number, entry) in entries.into_iter().enumerate() {
        let Some(mut sites) = by_entry.remove(&Some(number)) else {
            errors.push(entry);
            continue;
        };
        sites.sort_by_key(|site| !is_same_error(&site.record, &entry.record));
        let is_alone = sites.iter().filter(|site| !site.record.history.has_ended()).count() <= 1;
        for (rank, site) in sites.into_iter().enumerate() {
            let takes_its_place = rank == 0 && is_same_error(&site.record, &entry.record);
            let mut error = joined(site, &entry, takes_its_place, is_alone);
            if rank == 0 && !takes_its_place {
                error.record.aliases.extend(former_names(&entry.record, &slugs));
            }
            errors.push(error);
        }
    }
    (errors, drift)
}

/// Such a record is the entry itself, and has the entry's id.
fn is_same_error(site: &Record, entry: &Record) -> bool {
    site.id == entry.id
        || site.error_code.is_some()
            && site.error_code == entry.error_code
            && (site.error_message == entry.error_message || !site.has_message())
}

/// The id and the slug that `entry` has beside records with `slugs`.
fn former_names(entry: &Record, slugs: &HashSet<Slug>) -> impl Iterator<Item = Slug> {
    let slug = entry.wanted_slug();
    let slug = if slugs.contains(&slug) { slug.with_id(entry.id, Slug::ID_DIGITS) } else { slug };
    Slug::parse(&entry.id.to_string()).into_iter().chain([slug]).chain(entry.aliases.clone())
}

fn joined(site: Pending, entry: &Pending, takes_its_place: bool, is_alone: bool) -> Pending {
    let Pending { record: mut own, mut origin, .. } = site;
    let mut record = entry.record.clone();
    if takes_its_place {
        // Links to the id that the record had by itself keep working.
        if origin.id_is_stated && own.id != record.id {
            own.aliases.extend(Slug::parse(&own.id.to_string()));
        }
    } else {
        // A table of codes describes each in a sentence, which is not what the code prints.
        if record.documentation.is_none() && record.has_message() && words(&record) != words(&own) {
            record.documentation = Some(record.error_message.clone());
        }
        // Lists could not tell apart several messages under one title.
        record.title.take_if(|_| !is_alone);
        (record.id, record.aliases) = (own.id, Vec::new());
        // The default slug follows the code, and the page must not move.
        record.slug = own.error_code.is_none().then(|| own.wanted_slug());
        record.error_code = own.error_code.clone().or(record.error_code);
        (record.error_message, record.message_pattern) = (own.error_message.clone(), None);
    }
    let docs = &entry.origin.location;
    // Where a person's record lies on the entry, the prose is not the docs' alone.
    if record.is_explained() && entry.origin.other_file.is_none() {
        record.docs_source = Some(DocsSource { name: file_name(&docs.file), url: record.github_url.clone() });
    }
    // Links in prose start at the file that holds it.
    let other_file = match record.is_explained() && !own.is_explained() {
        true => std::mem::replace(&mut origin.location, docs.clone()).file,
        false => Arc::clone(&docs.file),
    };
    record.merge(own, Rank::LaterWins);
    let other_file = entry.origin.other_file.clone().or(Some(other_file));
    Pending { record, origin: Origin { other_file, ..origin }, message_is_description: false }
}

/// With its folder where that says more, as in `E0042/index.md`.
fn file_name(path: &Path) -> String {
    let count = if path.file_stem().is_some_and(|stem| stem == "index" || stem == "README") { 2 } else { 1 };
    let names: Vec<_> = path.iter().map(|name| name.to_string_lossy()).collect();
    names[names.len().saturating_sub(count)..].join("/")
}

/// The fixed words of a message. Docs write placeholders, quotes and full stops in their own way.
fn words(record: &Record) -> Vec<String> {
    let words =
        message::literals(&record.error_message).flat_map(|text| text.split(|c: char| !c.is_alphanumeric()));
    words.filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}

/// The entries of one library.
pub(super) struct Index<'a> {
    pub entries: &'a [Pending],
    pub by_id: HashMap<ErrorId, usize>,
    pub by_code: HashMap<&'a str, Vec<usize>>,
    by_words: HashMap<Vec<String>, Vec<usize>>,
}

impl<'a> Index<'a> {
    /// Fewer words are the same in errors that have nothing to do with each other.
    const MIN_WORDS: usize = 3;

    pub fn of(entries: &'a [Pending]) -> Self {
        let (by_id, by_code, by_words) = Default::default();
        let mut index = Self { entries, by_id, by_code, by_words };
        for (number, Pending { record, .. }) in entries.iter().enumerate() {
            index.by_id.insert(record.id, number);
            if let Some(code) = &record.error_code {
                index.by_code.entry(code).or_default().push(number);
            }
            if record.has_message() {
                index.by_words.entry(words(record)).or_default().push(number);
            }
        }
        index
    }

    fn find(&self, site: &Record) -> Option<usize> {
        let entry = |number: &usize| &self.entries[*number].record;
        let same_code = site.error_code.as_deref().or_else(|| self.named_code(site));
        let same_code = same_code.and_then(|code| self.by_code.get(code));
        let own_words = words(site);
        let same_words = self.by_words.get(&own_words).map_or(&[][..], Vec::as_slice);
        let found = match same_code.map(Vec::as_slice) {
            _ if self.by_id.contains_key(&site.id) => self.by_id.get(&site.id),
            // An entry that is nothing but another message of that code stays an error of its own.
            Some([only]) if is_docs(&self.entries[*only]) || !site.has_message() => Some(only),
            Some(several) => (several.iter().find(|number| is_same_error(site, entry(number))))
                .or_else(|| several.iter().find(|number| same_words.contains(number))),
            None => match same_words {
                [only] if own_words.len() >= Self::MIN_WORDS => {
                    Some(only).filter(|only| site.error_code.is_none() || entry(only).error_code.is_none())
                }
                _ => None,
            },
        };
        // A draft's prose goes nowhere, and hides no error but itself.
        found.copied().filter(|number| !entry(number).is_draft() || is_same_error(site, entry(number)))
    }

    /// The entry that is headed by the name of the record's class, such as `PoolClosedError`.
    /// One that states the record's code documents that code, however many messages the class has.
    fn of_class(&self, site: &Record, is_specific: bool) -> Option<usize> {
        let number = self.only_description(site.error_class.as_deref()?)?;
        let entry = &self.entries[number].record;
        let names = entry.documentation.iter().flat_map(|text| text.split(|c| !is_part_of_code(c)));
        let states_code =
            names.filter(|name| is_unmistakable(name)).any(|name| site.error_code.as_deref() == Some(name));
        (!entry.is_draft() && (is_specific || states_code)).then_some(number)
    }

    /// The one entry with `code`, unless it has a message of its own, which a join would replace.
    fn only_description(&self, code: &str) -> Option<usize> {
        let &[number] = &self.by_code.get(code)?[..] else { return None };
        let entry = &self.entries[number];
        (entry.message_is_description || !entry.record.has_message()).then_some(number)
    }

    /// The one documented code that starts the message, or that is an argument of the throw statement, as in
    /// `fail(node, 'E_FULL', "no room")`. A scan cannot tell such a code from any other string or name.
    fn named_code<'r>(&self, site: &'r Record) -> Option<&'r str> {
        let is_code = |name: &&str| self.by_code.contains_key(name) && is_unmistakable(name);
        let first = site.error_message.split(|c| !is_part_of_code(c)).find(|name| !name.is_empty());
        if let Some(code) = first.filter(is_code) {
            return Some(code);
        }
        // A line that compares names the code of another error, and so does a message that gives advice.
        let lines = throw_statement(site)?.filter(|line| !line.contains("==") && !line.contains("!="));
        let is_constant = |name: &str, line: &str| {
            !name.contains(char::is_lowercase)
                || ['"', '\''].iter().any(|quote| line.contains(&format!("{quote}{name}{quote}")))
        };
        let names = lines.flat_map(|line| {
            line.split(move |c| !is_part_of_code(c))
                .filter(move |name| is_code(name) && is_constant(name, line))
        });
        let codes: BTreeSet<&str> = names.filter(|code| !site.error_message.contains(code)).collect();
        codes.first().copied().filter(|code| codes.len() == 1 && self.only_description(code).is_some())
    }
}

fn is_part_of_code(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '-')
}

/// A plain word or number stands in code and in prose for many reasons.
fn is_unmistakable(code: &str) -> bool {
    code.contains(char::is_alphabetic) && !code.chars().all(char::is_alphabetic)
}

/// Its lines in the record's excerpt.
fn throw_statement(site: &Record) -> Option<impl Iterator<Item = &str>> {
    let (first, last) = (site.line_number?, site.facts.line_end?);
    let (above, further) = (first.checked_sub(site.source_code_start?)?, last.checked_sub(first)?);
    Some(site.source_code.as_deref()?.lines().skip(above as usize).take(further as usize + 1))
}

fn is_docs(Pending { record: entry, message_is_description, .. }: &Pending) -> bool {
    *message_is_description || entry.is_explained() || !entry.has_message() || !entry.prose_format.is_text()
}

/// `by_entry` has the records under the number of the entry that they join, if any.
fn drift(by_entry: &BTreeMap<Option<usize>, Vec<Pending>>, entries: &[Pending]) -> Option<Drift> {
    let code =
        |error: &Pending| error.record.error_code.clone().filter(|_| !error.record.history.has_ended());
    let documented: BTreeSet<String> = entries.iter().filter_map(code).collect();
    let mut raised = BTreeSet::new();
    for (number, sites) in by_entry {
        let present = sites.iter().filter(|site| !site.record.history.has_ended());
        raised.extend(present.filter_map(|site| code(number.map_or(site, |number| &entries[number]))));
    }
    let unraised = &documented - &raised;
    (unraised.len() < documented.len()).then(|| Drift { undocumented: &raised - &documented, unraised })
}
