//! A scan of each file in `tests/fixtures/labelled/` finds its errors and nothing else (model-labelled).
//!
//! The labels are comments at the end of a line: `finds: MESSAGE` where an error is raised, and
//! `near miss: REASON` where code only looks as if it raised one. A new language needs only another file.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use crate::harness::Project;

/// How a scan of `code` differs from its labels.
fn faults(name: &str, code: &str) -> Vec<String> {
    let label =
        |(line, text): (usize, &str)| Some(format!("{name}:{line} {}", text.split_once(" finds: ")?.1));
    let labelled: BTreeSet<_> = (1..).zip(code.lines()).filter_map(label).collect();
    assert!(!labelled.is_empty() && code.contains(" near miss: "), "{name} needs labels of both kinds");

    let project = Project::with_library(&[(name, code)]);
    project.scan();
    let records = project.field("lineNumber").into_iter().zip(project.field("errorMessage"));
    let found: BTreeSet<_> = records.map(|(line, message)| format!("{name}:{line} {message}")).collect();
    let missed = labelled.difference(&found).map(|error| format!("missed: {error}"));
    missed.chain(found.difference(&labelled).map(|find| format!("false find: {find}"))).collect()
}

#[test]
fn every_labelled_error_is_found_and_nothing_else() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/labelled");
    let files: Vec<_> = fs::read_dir(folder).unwrap().map(Result::unwrap).collect();
    assert!(files.len() >= 20, "each language has a file");
    let of_file = |file: &fs::DirEntry| {
        faults(file.file_name().to_str().unwrap(), &fs::read_to_string(file.path()).unwrap())
    };
    let faults: Vec<_> = files.iter().flat_map(of_file).collect();
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn a_missed_error_and_a_false_find_are_both_faults() {
    let code =
        "greet('hello'); // finds: hello\nthrow new Error('no shelf'); // near miss: wrongly labelled\n";
    assert_eq!(faults("a.js", code), ["missed: a.js:1 hello", "false find: a.js:2 no shelf"]);
}
