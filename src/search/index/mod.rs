//! Builds the index, in time linear in the messages. Of the prose, it has only the start of each explanation.

mod codes;
mod entries;
mod postings;

use std::collections::BTreeSet;

use serde::Serialize;

use super::format::{self, LibraryLinks, Manifest};
use super::{Document, Index};
use crate::fs::digest;
use crate::model::SEVERITIES;
use crate::route::Route;

/// The values that the search page can filter by.
struct Facets<'a> {
    libraries: Vec<&'a str>,
    severities: Vec<&'a str>,
    languages: Vec<&'a str>,
}

/// `documents` are in the order of their addresses.
pub fn build(documents: &[Document], libraries: &[LibraryLinks], base_url: Option<&str>) -> Index {
    let facets = Facets::of(documents);
    let assignment = entries::ShardAssignment::new(documents);
    let (entries, terms) = rayon::join(
        || assignment.shards(),
        || postings::build(&assignment.numbered().collect::<Vec<_>>(), &facets),
    );

    let links = Shard::new(&libraries);
    let owned = |values: &[&str]| values.iter().map(|&value| value.to_owned()).collect();
    let manifest = Manifest {
        version: format::VERSION,
        base_url: base_url.map(str::to_owned),
        libraries: owned(&facets.libraries),
        severities: owned(&facets.severities),
        languages: owned(&facets.languages),
        common: terms.common,
        entries: entries.iter().map(|(shard, count)| (shard.hash.clone(), *count)).collect(),
        terms: terms.shards.iter().map(|(shard, first)| (shard.hash.clone(), first.clone())).collect(),
        spellings: terms
            .spellings
            .iter()
            .map(|shard| shard.as_ref().map_or("", |shard| &shard.hash).into())
            .collect(),
        links: links.hash.clone(),
        anchors: assignment.filter(),
    };
    let manifest = serde_json::to_string(&manifest).expect("a manifest is plain data");

    let mut files = vec![(Route::search_manifest(), manifest.clone().into_bytes())];
    for (number, (shard, _)) in entries.into_iter().enumerate() {
        files.push((Route::entries_shard(number, &shard.hash), shard.bytes));
    }
    let others =
        terms.shards.into_iter().map(|(shard, _)| Some(shard)).chain(terms.spellings).chain([Some(links)]);
    for (number, shard) in others.enumerate() {
        files.extend(shard.map(|shard| (Route::terms_shard(number, &shard.hash), shard.bytes)));
    }
    Index { manifest, files }
}

impl<'a> Facets<'a> {
    fn of(documents: &[Document<'a>]) -> Self {
        let distinct = |value: fn(&Document<'a>) -> Option<&'a str>| {
            let mut values = BTreeSet::new();
            values.extend(documents.iter().filter_map(value));
            Vec::from_iter(values)
        };
        let mut severities = distinct(|document| Some(document.severity));
        severities
            .sort_by_key(|name| SEVERITIES.iter().position(|known| known == name).unwrap_or(usize::MAX));
        Self {
            libraries: distinct(|document| Some(document.repo)),
            severities,
            languages: distinct(|document| document.language),
        }
    }
}

struct Shard {
    hash: String,
    bytes: Vec<u8>,
}

impl Shard {
    fn new(content: &impl Serialize) -> Self {
        let mut bytes = format::SHARD_START.as_bytes().to_vec();
        serde_json::to_writer(&mut bytes, content).expect("a shard is plain data");
        bytes.extend(format::SHARD_END.as_bytes());
        bytes.shrink_to_fit();
        Self { hash: digest::hex(&bytes, 8), bytes }
    }
}
