//! Which files of a commit are the library's shipped code.

use foldhash::{HashMap, HashSet};
use ignore::gitignore::GitignoreBuilder;

use crate::config::scan::ScanConfig;
use crate::fs::encoding;
use crate::matching::standing::may_be_code;
use crate::repo::objects::{ObjectReader, TreeFile};
use crate::scan::layout::{self, copied};
use crate::scan::source::MAX_FILE_BYTES;
use crate::scan::{Scan, selection};

pub struct ShippedFiles<'a> {
    scan: &'a Scan<'a>,
    /// The config without `include`, whose globs were written for today's folders.
    anywhere: ScanConfig,
    /// For each path that was seen: nothing if its name shows that it is not shipped, and else whether the config
    /// includes it.
    verdicts: HashMap<String, Option<bool>>,
    /// Whether the layout leaves out a path. A path is judged once, and by today's scan if that has seen it: were
    /// the verdict to change between releases, the file's errors would seem to come and go.
    inferred: HashMap<String, bool>,
}

impl<'a> ShippedFiles<'a> {
    pub fn new(scan: &'a Scan<'a>) -> Self {
        let anywhere = ScanConfig { exclude: scan.config.exclude.clone(), ..ScanConfig::default() };
        let inferred = scan.paths.iter().map(|path| (path.clone(), false)).collect();
        Self { scan, anywhere, verdicts: HashMap::default(), inferred }
    }

    /// The code that may be shipped among all files of a commit, each with whether a scan would read it.
    /// What only the layout speaks against is among it, since a text that stands there is not surely absent.
    pub fn among(&mut self, tree: &[TreeFile], objects: &mut ObjectReader) -> Vec<(TreeFile, bool)> {
        let paths: HashSet<_> = tree.iter().map(|file| &*file.path).collect();
        let is_marked = marked_as_foreign(tree, objects);
        let mut shipped = Vec::new();
        for file in tree {
            let verdict = *self.verdicts.entry(file.path.clone()).or_insert_with(|| {
                let is_selected =
                    |config| selection::is_selected(config, &file.path, &|path| paths.contains(path));
                let is_included = may_be_code(&file.path).then(|| is_selected(self.scan.config))?;
                (is_included || is_selected(&self.anywhere)).then_some(is_included)
            });
            shipped
                .extend(verdict.filter(|_| !is_marked(&file.path)).map(|included| (file.clone(), included)));
        }
        let included: Vec<_> =
            shipped.iter().filter(|(_, included)| *included).map(|(file, _)| file).collect();
        self.infer(&included, tree, objects);
        for (file, is_included) in &mut shipped {
            *is_included = *is_included && !self.inferred[&file.path];
        }
        shipped
    }

    /// Judges those of `included` that are not judged yet.
    fn infer(&mut self, included: &[&TreeFile], tree: &[TreeFile], objects: &mut ObjectReader) {
        let scan = self.scan;
        let unjudged =
            included.iter().map(|file| &*file.path).filter(|path| !self.inferred.contains_key(*path));
        let (passed_over, unseen): (Vec<_>, Vec<_>) =
            unjudged.partition(|path| scan.checkout.covers(path) && !scan.would_read(path));
        self.inferred.extend(passed_over.into_iter().map(|path| (path.to_owned(), true)));
        if unseen.is_empty() {
            return;
        }
        let evidence = tree.iter().filter(|file| layout::is_evidence(&file.path));
        let files: HashMap<_, _> =
            included.iter().copied().chain(evidence).map(|file| (&*file.path, file)).collect();
        let mut read = |path: &str| {
            let bytes = objects.read(&files.get(path)?.blob, MAX_FILE_BYTES).ok()?;
            Some(encoding::decode(&bytes, Some(encoding_rs::UTF_8)).text.into_owned())
        };
        let project = scan.checkout.repo.owner_and_name().1;
        let verdicts = layout::left_out(&Vec::from_iter(files.keys().copied()), project, &mut read);
        for path in unseen {
            let verdict = verdicts.get(path).copied().or_else(|| copied::verdict(path, project, &mut read));
            let is_left_out = verdict.is_some_and(|verdict| !verdict.is_overruled(scan.config, path));
            self.inferred.insert(path.to_owned(), is_left_out);
        }
    }
}

/// Tells whether the commit's own top `.gitattributes` marks a path as vendored or generated.
fn marked_as_foreign(tree: &[TreeFile], objects: &mut ObjectReader) -> impl Fn(&str) -> bool + use<> {
    let file = tree.iter().find(|file| file.path == ".gitattributes");
    let bytes = file.and_then(|file| objects.read(&file.blob, MAX_FILE_BYTES).ok()).unwrap_or_default();
    let mut patterns = GitignoreBuilder::new(".");
    for line in String::from_utf8_lossy(&bytes).lines() {
        let mut words = line.split_whitespace();
        let Some(pattern) = words.next() else { continue };
        for attribute in
            words.filter(|word| word.contains("linguist-vendored") || word.contains("linguist-generated"))
        {
            let negation =
                if attribute.starts_with(['-', '!']) || attribute.ends_with("=false") { "!" } else { "" };
            // Git passes over a pattern that is not valid, too.
            drop(patterns.add_line(None, &format!("{negation}{pattern}")));
        }
    }
    let patterns = patterns.build().ok();
    move |path: &str| patterns.as_ref().is_some_and(|patterns| patterns.matched(path, false).is_ignore())
}
