//! Gives each throw site the test that expects its error.

use std::cmp::Reverse;

use foldhash::HashMap;
use rayon::prelude::*;

use super::provoking_tests::{Expecting, Messages};
use crate::scan::languages::Language;
use crate::scan::names::{is_one_of, words};
use crate::scan::project::Findings;
use crate::scan::throw_site::ThrowSite;

/// Whether the file at `path` is code, with a name or in a folder that says that it tests.
pub fn is_test_file(path: &str) -> bool {
    Language::of(path).is_some()
        && words(path).any(|word| is_one_of(word, &["test", "tests", "spec", "specs"]))
}

/// `test_files` may have files that were scanned: a library's own `PartitionSpec.java` holds no test.
pub fn add_provoking_tests(
    findings: &mut Findings,
    test_files: &[String],
    read: &(dyn Fn(&str) -> Option<String> + Sync),
) {
    let mut errors: Vec<_> = findings.sites.values().flatten().map(key).collect();
    errors.sort_unstable();
    errors.dedup();
    let messages = Messages::new(&errors);

    let separate = test_files.par_iter().filter(|path| !findings.sites.contains_key(*path));
    let in_separate = separate.filter_map(|path| Some(messages.expected_in(path, &read(path)?, 0)));
    let in_own = findings.sites.par_iter().filter_map(|(path, _)| {
        let start = Language::of(path)?.inline_tests?;
        let text = read(path)?;
        // The same mark may stand before an import or a helper, further up.
        let is_start = |(line, next): (&str, &str)| line == start.0 && next.contains(start.1);
        let first_line = text.lines().zip(text.lines().skip(1)).position(is_start)?;
        Some(messages.expected_in(path, &text, first_line))
    });
    let mut found: Vec<Expecting> = in_separate.chain(in_own).flatten().collect();
    found.sort_by_cached_key(|it| {
        (it.error, Reverse(it.shared_length), it.test.file_path.clone(), it.test.line_number)
    });
    found.dedup_by_key(|it| it.error);

    let tests: HashMap<_, _> = found.into_iter().map(|it| (errors[it.error], it.test)).collect();
    let tests: Vec<_> =
        findings.sites.values().flatten().map(|site| tests.get(&key(site)).cloned()).collect();
    for (site, test) in findings.sites.values_mut().flatten().zip(tests) {
        site.facts.provoked_by = test;
    }
}

fn key(site: &ThrowSite) -> (&str, Option<&str>) {
    (&site.message, site.code.as_deref())
}
