//! The code as it was at a record's commit, by which an edit of the record is told from a change of the code.

use std::collections::BTreeSet;
use std::rc::Rc;

use foldhash::{HashMap, HashSet};

use crate::fs::encoding;
use crate::repo::checkout::Git;
use crate::repo::git;
use crate::repo::objects::{ObjectReader, TreeFile};
use crate::scan::source::{MAX_FILE_BYTES, SourceFile};
use crate::scan::{Scan, extract, project, resolve};

/// How many later versions of a file are tried for a record that was written from uncommitted code.
const MAX_LATER_VERSIONS: usize = 5;

pub struct PastFile {
    /// With the throw sites that the file gives by itself.
    pub source: SourceFile,
    /// Without masks, as earlier releases quoted it.
    pub raw_text: String,
}

/// Knows nothing outside git, nor of a commit that a shallow clone lacks.
pub struct PastCode<'a> {
    scan: &'a Scan<'a>,
    git: Option<(&'a Git, ObjectReader<'a>)>,
    head: Option<HashSet<TreeFile>>,
    changed: HashMap<String, Option<Rc<BTreeSet<String>>>>,
    files: HashMap<(String, String), Option<Rc<PastFile>>>,
}

impl<'a> PastCode<'a> {
    pub fn of(scan: &'a Scan<'a>) -> Self {
        let git = scan.checkout.git.as_ref().map(|git| (git, git.object_reader()));
        Self { scan, git, head: None, changed: HashMap::default(), files: HashMap::default() }
    }

    /// Whether the clone has all of its history, so that a commit which it lacks is gone for good.
    pub fn is_complete(&self) -> bool {
        self.git.as_ref().is_some_and(|(git, _)| !git.is_shallow())
    }

    /// The paths at which the work tree differs from `commit`.
    pub fn changed_since(&mut self, commit: &str) -> Option<Rc<BTreeSet<String>>> {
        let git = self.git.as_ref()?.0;
        let tree = |commit| Some(git.tree(commit, &[]).ok()?.into_iter().collect::<HashSet<_>>());
        let head = self.head.get_or_insert_with(|| tree("HEAD").unwrap_or_default());
        let compare = || {
            let then = tree(commit)?;
            let paths = then.symmetric_difference(head).map(|file| file.path.clone());
            Some(Rc::new(paths.chain(git.uncommitted()).collect()))
        };
        self.changed.entry(commit.to_owned()).or_insert_with(compare).clone()
    }

    pub fn file(&mut self, commit: &str, path: &str) -> Option<Rc<PastFile>> {
        let (objects, raisers) = (&mut self.git.as_mut()?.1, &self.scan.config.raisers);
        let read = || {
            let bytes = objects.read(&format!("{commit}:{path}"), MAX_FILE_BYTES).ok()?;
            let raw_text = encoding::decode(&bytes, None).text.into_owned();
            let mut source = SourceFile::new(path, &raw_text);
            if extract::can_read(path)
                && let Ok(outline) = project::outline_of(path, &source.text)
            {
                source.sites = resolve::resolve(&[(path, &outline)], raisers, false).0.concat();
            }
            Some(Rc::new(PastFile { source, raw_text }))
        };
        self.files.entry((commit.to_owned(), path.to_owned())).or_insert_with(read).clone()
    }

    /// The first few commits after `commit` that change `path`.
    pub fn later_commits(&self, commit: &str, path: &str) -> Vec<String> {
        let args = ["--literal-pathspecs", "rev-list", "--reverse", &format!("{commit}..HEAD"), "--", path];
        let list = self.git.as_ref().and_then(|(git, _)| git::text(&git.root, &args));
        list.unwrap_or_default().lines().take(MAX_LATER_VERSIONS).map(str::to_owned).collect()
    }

    /// Frees the files that were read.
    pub fn forget_files(&mut self) {
        self.files.clear();
    }
}
