//! Assigns each error to a shard by a rare anchor, and numbers the errors in the order of their shards.

use std::borrow::Cow;

use foldhash::HashMap;
use rayon::prelude::*;

use super::{Shard, codes};
use crate::model::History;
use crate::model::message::{Part, readable};
use crate::search::Document;
use crate::search::anchor::Filter;
use crate::search::format::{CodeKind, IndexedError, IndexedPlace, Wording};
use crate::search::template::Template;

/// How much of a path is kept: the file and the packages that a trace would name.
const PATH_PARTS: usize = 4;

/// How many errors should share an anchor. A few cost no more to fetch than one, and keep the filter small.
const SHARED: u32 = 4;

/// How many of an error's former wordings are searched. Each may put a copy of the error in another shard.
const MAX_FORMER_WORDINGS: usize = 32;

pub struct ShardAssignment<'a> {
    documents: &'a [Document<'a>],
    wordings: Vec<Vec<Wording<'a>>>,
    code_anchors: Vec<Option<(u32, CodeKind)>>,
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
        let mut wordings: Vec<Vec<Wording>> = documents.par_iter().map(wordings).collect();
        let all = wordings.par_iter().zip(documents).flat_map_iter(|(wordings, document)| {
            // A message that only repeats the code must match as a code does: whole, and in its own case.
            let is_code =
                |wording: &Wording| matches!(&wording.parts[..], [only] if Some(&**only) == document.code);
            wordings.iter().map(move |wording| {
                if is_code(wording) { Vec::new() } else { Template::new(&wording.parts).anchors() }
            })
        });
        let anchors = choose_anchors(all.collect());
        wordings.iter_mut().flatten().zip(anchors).for_each(|(wording, anchor)| wording.anchor = anchor);

        let (kinds, candidates): (Vec<_>, Vec<_>) = codes::classify(documents).into_iter().unzip();
        let code_anchors: Vec<_> = choose_anchors(candidates)
            .into_iter()
            .zip(kinds)
            .map(|(anchor, kind)| Some((anchor?, kind)))
            .collect();

        // Shards grow with the site, so that their number, and with it the manifest, grows slowly.
        let per_shard = (documents.len().isqrt() / 5).max(32);
        let mut shards = vec![Members::default(); documents.len().div_ceil(per_shard).max(1)];
        let count = shards.len();
        let shard_of = |anchor: u32| anchor as usize % count;
        for (place, (wordings, code_anchor)) in wordings.iter().zip(&code_anchors).enumerate() {
            let anchors = wordings.iter().filter_map(|wording| wording.anchor);
            let mut anchors = anchors.chain(code_anchor.map(|(anchor, _)| anchor));
            let home = anchors.next().map_or(place % count, shard_of);
            shards[home].numbered.push(place);
            for other in anchors.map(shard_of).filter(|&other| other != home) {
                if shards[other].copies.last() != Some(&place) {
                    shards[other].copies.push(place);
                }
            }
        }
        Self { documents, wordings, code_anchors, shards }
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
        let of_codes = self.code_anchors.iter().flatten().map(|&(anchor, _)| anchor);
        let mut anchors: Vec<u32> =
            self.wordings.iter().flatten().filter_map(|wording| wording.anchor).chain(of_codes).collect();
        anchors.sort_unstable();
        anchors.dedup();
        Filter::new(&anchors)
    }

    fn entry(&self, place: usize) -> IndexedError<'a> {
        let document = &self.documents[place];
        let end_of = |path: &'a str| {
            path.rmatch_indices(['/', '\\']).nth(PATH_PARTS - 1).map_or(path, |(slash, _)| &path[slash + 1..])
        };
        let own = document.file_path.map(|path| (path, document.line, document.function));
        let further =
            document.locations.iter().map(|(path, line, function)| (&**path, *line, function.as_deref()));
        let places = own.into_iter().chain(further).map(|(path, line, function)| IndexedPlace {
            path: end_of(path).into(),
            line,
            function: function.map(Cow::from),
        });
        let release =
            |field: fn(&History) -> &Option<String>| field(document.history?).as_deref().map(Cow::from);
        IndexedError {
            id: document.id,
            wordings: self.wordings[place].clone(),
            severity: document.severity.into(),
            language: document.language.map(Cow::from),
            repo: document.repo.into(),
            url: document.url.into(),
            code: document.code.map(Cow::from),
            code_anchor: self.code_anchors[place],
            class: document.class.map(Cow::from),
            places: places.collect(),
            title: document.title.map(Cow::from),
            since: release(|history| &history.since),
            removed_in: release(|history| &history.removed_in),
            at_least_since: release(|history| &history.at_least_since),
            at_least_until: release(|history| &history.at_least_until),
        }
    }
}

/// Of each list of candidates, the one that the number of lists nearest to [`SHARED`] have.
fn choose_anchors(all: Vec<Vec<u32>>) -> Vec<Option<u32>> {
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

/// The present wording and the former ones, without their anchors.
fn wordings<'a>(document: &Document<'a>) -> Vec<Wording<'a>> {
    let wording = |message, pattern, until: Option<&'a str>| {
        let mut parts = vec![Cow::from("")];
        for part in document.style.template(message, pattern) {
            match part {
                Part::Literal(text) => *parts.last_mut().expect("parts end with a literal") = text.into(),
                Part::Placeholder(text) => parts.extend([readable(text), "".into()]),
            }
        }
        Wording { parts, anchor: None, until: until.map(Cow::from) }
    };
    let former = document.former_messages().iter().take(MAX_FORMER_WORDINGS);
    let former = former.map(|former| wording(&former.error_message, None, former.until.as_deref()));
    std::iter::once(wording(document.message, document.pattern, None)).chain(former).collect()
}
