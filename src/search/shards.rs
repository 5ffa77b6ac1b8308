//! Reads an index, from a built site or from memory, each shard when it is first needed.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use foldhash::HashMap;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::constants::SHORTEST_SPELLING;
use super::format::{self, IndexedError, Manifest, Postings};
use super::problem::SearchProblem;
use super::template::Template;
use super::text::{Kind, Text};
use super::{Index, anchor, codes};
use crate::diagnostic::{Diagnostic, Failure};
use crate::route::Route;

pub struct Shards<'a> {
    pub(super) manifest: Manifest,
    source: Store<'a>,
    entries: Vec<OnceLock<Vec<IndexedError<'static>>>>,
    literals: Vec<OnceLock<Literals>>,
    terms: Vec<OnceLock<Vec<Postings>>>,
}

/// By anchor, the literals of each wording that is filed under it. A code has none.
type Literals = HashMap<u32, Vec<Vec<Vec<u16>>>>;

enum Store<'a> {
    /// The folder of a built site.
    Site(PathBuf),
    Memory(HashMap<&'a str, &'a [u8]>),
}

impl<'a> Shards<'a> {
    /// The shards of an index that was just built, and need not be written.
    pub fn of(index: &'a Index) -> Self {
        let files = index.files.iter().map(|(route, bytes)| (route.as_str(), bytes.as_slice()));
        let manifest = serde_json::from_str(&index.manifest).expect("the manifest was just written");
        Self::new(manifest, Store::Memory(files.collect()))
    }

    fn new(manifest: Manifest, source: Store<'a>) -> Self {
        Self {
            entries: manifest.entries.iter().map(|_| OnceLock::new()).collect(),
            literals: manifest.entries.iter().map(|_| OnceLock::new()).collect(),
            terms: manifest.terms.iter().map(|_| OnceLock::new()).collect(),
            manifest,
            source,
        }
    }

    pub fn open(site: &Path) -> Result<Self, Failure> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }

        let file = site.join(Route::search_manifest().as_str());
        let json = fs::read_to_string(&file).map_err(|cause| match cause.kind() {
            ErrorKind::NotFound | ErrorKind::NotADirectory => Failure::environment(
                Diagnostic::error(SearchProblem::NoSite { site: site.to_owned() })
                    .help("run `errbook build` first, or name the site's folder with `--site`"),
            ),
            _ => unreadable(&file, cause),
        })?;
        let Versioned { version } = parse(&file, &json)?;
        if version != format::VERSION {
            return Err(unreadable(&file, format!("it has format {version}, not {}", format::VERSION)));
        }
        let manifest: Manifest = parse(&file, &json)?;
        let hashes = manifest.entries.iter().map(|(hash, _)| hash);
        let mut hashes = hashes.chain(manifest.terms.iter().map(|(hash, _)| hash)).chain(&manifest.spellings);
        if manifest.entries.is_empty()
            || !hashes.all(|hash| hash.bytes().all(|byte| byte.is_ascii_hexdigit()))
        {
            return Err(unreadable(&file, "its list of shards is damaged"));
        }
        Ok(Self::new(manifest, Store::Site(site.to_owned())))
    }

    pub fn base_url(&self) -> Option<&str> {
        self.manifest.base_url.as_deref()
    }

    pub(super) fn entry_count(&self) -> usize {
        self.manifest.entries.iter().map(|&(_, count)| count as usize).sum()
    }

    pub(super) fn of_anchor(&self, anchor: u32) -> usize {
        anchor as usize % self.manifest.entries.len()
    }

    /// The shard of the entry with `number`, and its place there.
    pub(super) fn locate(&self, number: u32) -> (usize, usize) {
        let (mut shard, mut place) = (0, number);
        while shard + 1 < self.manifest.entries.len() && place >= self.manifest.entries[shard].1 {
            place -= self.manifest.entries[shard].1;
            shard += 1;
        }
        (shard, place as usize)
    }

    pub(super) fn entries(&self, shard: usize) -> Result<&[IndexedError<'static>], Failure> {
        self.source
            .read_once(&self.entries[shard], || Route::entries_shard(shard, &self.manifest.entries[shard].0))
    }

    pub(super) fn terms(&self, shard: usize) -> Result<&[Postings], Failure> {
        self.source.read_once(&self.terms[shard], || Route::terms_shard(shard, &self.manifest.terms[shard].0))
    }

    /// Whether `text` has all the literals of some wording, or what may be a code. It costs a small part of a search.
    pub(super) fn may_match(&self, text: &Text) -> Result<bool, Failure> {
        let holds = |literal: &Vec<u16>| {
            text.chars.windows(literal.len()).any(|it| it[0] == literal[0] && it == &literal[..])
        };
        for word in text.all_words() {
            let mut anchors =
                [anchor::of_run(text, &word), Some(anchor::of_word(text, &word)), None, None, None];
            if word.clone().any(|at| text.kind(at) == Kind::Digit) {
                anchors[2] = Some(anchor::of_number(text, &word));
                [anchors[3], anchors[4]] =
                    codes::readings(text, &word).map(|value| value.map(anchor::of_hex));
            }
            for anchor in
                anchors.into_iter().flatten().filter(|&anchor| self.manifest.anchors.may_hold(anchor))
            {
                let shard = self.of_anchor(anchor);
                let entries = self.entries(shard)?;
                let filed = self.literals[shard].get_or_init(|| literals(entries)).get(&anchor);
                if filed.is_some_and(|wordings| wordings.iter().any(|literals| literals.iter().all(holds))) {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// The site's words of `length` letters, commonest first.
    pub(super) fn spellings(&self, length: usize) -> Result<Vec<String>, Failure> {
        let Some(place) = length.checked_sub(SHORTEST_SPELLING) else { return Ok(Vec::new()) };
        match self.manifest.spellings.get(place).filter(|hash| !hash.is_empty()) {
            Some(hash) => self.source.read(&Route::terms_shard(self.manifest.terms.len() + place, hash)),
            None => Ok(Vec::new()),
        }
    }
}

fn literals(entries: &[IndexedError]) -> Literals {
    let mut literals = Literals::default();
    for entry in entries {
        let wordings = entry
            .wordings
            .iter()
            .filter_map(|it| Some((it.anchor?, Template::new(&it.parts).into_literals())));
        for (anchor, own) in wordings.chain(entry.code_anchor.map(|(anchor, _)| (anchor, Vec::new()))) {
            literals.entry(anchor).or_default().push(own);
        }
    }
    literals
}

impl Store<'_> {
    fn read_once<'a, T: DeserializeOwned>(
        &self,
        cell: &'a OnceLock<Vec<T>>,
        route: impl Fn() -> Route,
    ) -> Result<&'a [T], Failure> {
        if let Some(read) = cell.get() {
            return Ok(read);
        }
        let read = self.read(&route())?;
        Ok(cell.get_or_init(|| read))
    }

    fn read<T: DeserializeOwned>(&self, route: &Route) -> Result<T, Failure> {
        match self {
            Self::Site(site) => {
                let file = site.join(route.as_str());
                parse_shard(&file, &fs::read_to_string(&file).map_err(|cause| unreadable(&file, cause))?)
            }
            Self::Memory(files) => {
                parse_shard(Path::new(route.as_str()), &String::from_utf8_lossy(files[route.as_str()]))
            }
        }
    }
}

fn parse_shard<T: DeserializeOwned>(file: &Path, script: &str) -> Result<T, Failure> {
    // Git may have changed the line end.
    let call = script.trim_end().strip_suffix(format::SHARD_END.trim_end());
    let json = call.and_then(|call| call.strip_prefix(format::SHARD_START));
    parse(file, json.ok_or_else(|| unreadable(file, "it is not a whole shard"))?)
}

fn parse<T: DeserializeOwned>(file: &Path, json: &str) -> Result<T, Failure> {
    serde_json::from_str(json).map_err(|cause| unreadable(file, cause))
}

fn unreadable(file: &Path, cause: impl ToString) -> Failure {
    let problem = SearchProblem::UnreadableIndex { file: file.to_owned(), cause: cause.to_string() };
    Failure::environment(Diagnostic::error(problem).help("build the site again with this version of errbook"))
}
