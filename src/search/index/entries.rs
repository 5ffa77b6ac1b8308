//! Assigns each error to a shard by a rare anchor, and numbers the errors in the order of their shards.

use std::borrow::Cow;

use foldhash::HashMap;
use rayon::prelude::*;

use super::{Shard, codes};
use crate::model::message::Part;
use crate::search::Document;
use crate::search::anchor::{self, Filter};
use crate::search::format::IndexedError;
use crate::search::template::Template;
use crate::search::text::Text;

/// How much of a path is kept: the file and the packages that a trace would name.
const PATH_PARTS: usize = 4;

/// How many errors should share an anchor. A few cost no more to fetch than one, and keep the filter small.
const SHARED: u32 = 4;

pub struct ShardAssignment<'a> {
    documents: &'a [Document<'a>],
    anchors: Vec<Option<u32>>,
    code_anchors: Vec<Option<u32>>,
    shards: Vec<Members>,
}

/// Places in `documents`.
#[derive(Clone, Default)]
struct Members {
    numbered: Vec<usize>,
    copies: Vec<usize>,
}

impl<'a> ShardAssignment<'a> {
    pub fn new(documents: &'a [Document<'a>]) -> Self {
        let anchors = choose_anchors(documents, |document| Template::new(&parts(document)).anchors());
        let code_anchors = choose_anchors(documents, |document| {
            let code =
                document.code.filter(|code| codes::is_distinctive(code)).map(Text::new).unwrap_or_default();
            code.all_words().map(|word| anchor::of_word(&code, &word)).collect()
        });

        // Shards grow with the site, so that their number, and with it the manifest, grows slowly.
        let per_shard = (documents.len().isqrt() / 5).max(32);
        let mut shards = vec![Members::default(); documents.len().div_ceil(per_shard).max(1)];
        let count = shards.len();
        let shard_of = |anchor: u32| anchor as usize % count;
        for (place, (anchor, code_anchor)) in anchors.iter().zip(&code_anchors).enumerate() {
            let home = anchor.or(*code_anchor).map_or(place % count, shard_of);
            shards[home].numbered.push(place);
            if let Some(other) = code_anchor.map(shard_of).filter(|&other| other != home) {
                shards[other].copies.push(place);
            }
        }
        Self { documents, anchors, code_anchors, shards }
    }

    /// The documents in the order of their numbers.
    pub fn numbered(&self) -> impl Iterator<Item = &'a Document<'a>> {
        self.shards.iter().flat_map(|members| &members.numbered).map(|&place| &self.documents[place])
    }

    /// Each shard, and how many entries it numbers.
    pub fn shards(&self) -> Vec<(Shard, u32)> {
        let shard = |members: &Members| {
            let places = members.numbered.iter().chain(&members.copies);
            let entries: Vec<IndexedError> = places.map(|&place| self.entry(place)).collect();
            (Shard::new(&entries), members.numbered.len() as u32)
        };
        self.shards.par_iter().map(shard).collect()
    }

    pub fn filter(&self) -> Filter {
        let mut anchors: Vec<u32> =
            self.anchors.iter().chain(&self.code_anchors).flatten().copied().collect();
        anchors.sort_unstable();
        anchors.dedup();
        Filter::new(&anchors)
    }

    fn entry(&self, place: usize) -> IndexedError<'a> {
        let document = &self.documents[place];
        let end_of = |path: &'a str| {
            path.rmatch_indices(['/', '\\']).nth(PATH_PARTS - 1).map_or(path, |(slash, _)| &path[slash + 1..])
        };
        IndexedError {
            id: document.id,
            anchor: self.anchors[place],
            parts: parts(document),
            severity: document.severity.into(),
            language: document.language.map(Cow::from),
            repo: document.repo.into(),
            url: document.url.into(),
            code: document.code.map(Cow::from),
            code_anchor: self.code_anchors[place],
            class: document.class.map(Cow::from),
            path: document.file_path.map(end_of).map(Cow::from),
        }
    }
}

/// For each document, the candidate that the number of documents nearest to [`SHARED`] have.
fn choose_anchors(
    documents: &[Document],
    candidates: impl Fn(&Document) -> Vec<u32> + Sync,
) -> Vec<Option<u32>> {
    let all: Vec<Vec<u32>> = documents.par_iter().map(&candidates).collect();
    let mut counts = HashMap::<u32, u32>::default();
    for &anchor in all.iter().flatten() {
        *counts.entry(anchor).or_default() += 1;
    }
    all.par_iter()
        .map(|anchors| {
            anchors.iter().copied().min_by_key(|&anchor| (counts[&anchor].abs_diff(SHARED), anchor))
        })
        .collect()
}

fn parts<'a>(document: &Document<'a>) -> Vec<Cow<'a, str>> {
    let mut parts = vec![Cow::from("")];
    for part in document.style.template(document.message, document.pattern) {
        match part {
            Part::Literal(text) => *parts.last_mut().expect("parts end with a literal") = text.into(),
            Part::Placeholder(text) => parts.extend([text.into(), "".into()]),
        }
    }
    parts
}
