//! Says what a scan left out: files that it did not read, and sentences that got no record.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::layout::Reason;
use super::project::Findings;
use super::resolve::{Missed, Taker};
use super::text_kind;
use crate::diagnostic::printable;
use crate::text::{counted, shorten};

/// How many files of one kind the summary names.
const NAMED_FILES: usize = 3;

const MAX_TEXT_LENGTH: usize = 100;

/// A line for each kind of source file that was not read. With `names_all`, no list is cut short.
pub fn unread_files(findings: &Findings, names_all: bool) -> Vec<String> {
    let named = |paths: &[String]| {
        let (shown, rest) =
            paths.split_at(if names_all { paths.len() } else { paths.len().min(NAMED_FILES) });
        let more = if rest.is_empty() { String::new() } else { format!(" and {} more", rest.len()) };
        format!("{}{more}", printable(&shown.join(", ")))
    };
    let files = |paths: &[String]| counted(paths.len(), "file", "files");
    let unread = (findings.in_other_languages.iter()).map(|(language, paths)| {
        format!("Cannot read {language}, so left out {}: {}", files(paths), named(paths))
    });
    let others = [
        (&findings.minified, "as minified"),
        (&findings.generated, "as generated"),
        (&findings.scripts, "for building or testing the project"),
        (&findings.untracked, "that git does not track"),
    ];
    let others = others.into_iter().filter(|(paths, _)| !paths.is_empty());
    let others = others.map(|(paths, why)| format!("Skipped {} {why}: {}", files(paths), named(paths)));
    let inferred = findings.inferred.iter().map(|(reason, places)| {
        let what = match reason {
            Reason::Upkeep => "what seems not to be shipped",
            Reason::Unpublished => "packages that are not published",
            Reason::Copied => "what seems copied from other projects",
        };
        // A folder hides more than a file, so it must not be among those that go unnamed.
        let mut places = Vec::from_iter(places.iter().cloned());
        places.sort_by_key(|place| !place.ends_with('/'));
        format!("Skipped {what}: {}", named(&places))
    });
    let advice = "To read any of these, name it under [scan]: include = [\"**\", \"PATH\"]";
    let advice = (!findings.inferred.is_empty()).then(|| advice.to_owned());
    unread.chain(others).chain(inferred).chain(advice).collect()
}

/// The sentences by what takes them. The groups with the most reports of a failure come first.
pub fn missed(missed: &[Missed]) -> String {
    let mut groups: BTreeMap<&Taker, Vec<&Missed>> = BTreeMap::new();
    missed.iter().for_each(|sentence| groups.entry(&sentence.taker).or_default().push(sentence));
    let mut groups: Vec<_> = groups.into_iter().collect();
    groups.sort_by_cached_key(|(taker, all)| {
        let failures = all.iter().filter(|sentence| text_kind::reports_failure(&sentence.text)).count();
        (!matches!(taker, Taker::Function(_)), std::cmp::Reverse((failures, all.len())))
    });
    let mut report = format!("{} got no record", counted(missed.len(), "sentence", "sentences"));
    for (taker, all) in groups {
        let (title, advice) = match taker {
            Taker::Function(name) => {
                (name.as_str(), format!("to add them, under [scan]: raisers = [\"{name}\"]"))
            }
            Taker::Returned => ("Returned", "to add one: errbook new FILE:LINE".to_owned()),
            Taker::Unparsed => {
                ("In code that cannot be parsed", "to add one: errbook new FILE:LINE".to_owned())
            }
            Taker::Stored => ("Stored", "to add one: errbook new FILE:LINE".to_owned()),
        };
        let _ = write!(report, "\n\n{title} ({}); {advice}", all.len());
        for Missed { path, line, text, .. } in all {
            let text = shorten(text, MAX_TEXT_LENGTH);
            let _ = write!(report, "\n  {}:{line}  {}", printable(path), printable(&text));
        }
    }
    report
}
