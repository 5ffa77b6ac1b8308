//! Which files of a commit are the library's shipped code.

use foldhash::{HashMap, HashSet};
use ignore::gitignore::GitignoreBuilder;

use crate::config::scan::ScanConfig;
use crate::matching::standing::may_be_code;
use crate::repo::objects::{ObjectReader, TreeFile};
use crate::scan::selection;
use crate::scan::source::MAX_FILE_BYTES;

pub struct ShippedFiles<'a> {
    config: &'a ScanConfig,
    /// The config without `include`, whose globs were written for today's folders.
    anywhere: ScanConfig,
    /// For each path that was seen: nothing if it is not shipped, and else whether the config includes it.
    verdicts: HashMap<String, Option<bool>>,
}

impl<'a> ShippedFiles<'a> {
    pub fn new(config: &'a ScanConfig) -> Self {
        let anywhere = ScanConfig { exclude: config.exclude.clone(), ..ScanConfig::default() };
        Self { config, anywhere, verdicts: HashMap::default() }
    }

    /// The shipped code among all files of a commit, each with whether the config includes it.
    pub fn among(&mut self, tree: &[TreeFile], objects: &mut ObjectReader) -> Vec<(TreeFile, bool)> {
        let paths: HashSet<_> = tree.iter().map(|file| &*file.path).collect();
        let is_marked = marked_as_foreign(tree, objects);
        let mut shipped = Vec::new();
        for file in tree {
            let verdict = *self.verdicts.entry(file.path.clone()).or_insert_with(|| {
                let is_selected =
                    |config| selection::is_selected(config, &file.path, &|path| paths.contains(path));
                let is_included = may_be_code(&file.path).then(|| is_selected(self.config))?;
                (is_included || is_selected(&self.anywhere)).then_some(is_included)
            });
            shipped
                .extend(verdict.filter(|_| !is_marked(&file.path)).map(|included| (file.clone(), included)));
        }
        shipped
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
