//! Input past a limit is refused, and no input causes a panic.

use std::fs::OpenOptions;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use serde_json::json;

use crate::diagnostics::{assert_outcome, outcome};
use crate::forms::gzip;
use crate::harness::{Project, record};

const MIB: usize = 1 << 20;

fn with_extra(message: &str, value: &str) -> String {
    format!(r#"{{"repo":"acme/lib","errorMessage":"{message}","x":{value}}}"#)
}

fn nested(levels: usize) -> String {
    "[".repeat(levels) + &"]".repeat(levels)
}

#[test]
fn a_record_may_hold_one_mebibyte_and_a_larger_one_costs_no_other() {
    let of_size =
        |bytes: usize| with_extra("m", &format!("\"{}\"", "a".repeat(bytes - with_extra("m", "\"\"").len())));
    assert_outcome("a.json", of_size(MIB), &[], 1);
    assert_outcome("a.json", of_size(MIB + 1), &["EB106 1:1"], 0);
    assert_outcome("a.json", format!("[{},{}]", of_size(5 * MIB), with_extra("n", "0")), &["EB106 1:2"], 1);
    assert_outcome("a.md", format!("+++\n+++\n{}", "a".repeat(MIB)), &["EB106 1:1"], 0);
}

#[test]
fn records_of_mixed_sizes_come_out_whole_though_they_outgrow_every_buffer() {
    let prose = |n: usize| format!("word{n} ").repeat([1, 300, 6000, 50_000][n % 4]).trim_end().to_owned();
    let project = Project::new();
    for n in 0..40 {
        let fields = json!({"slug": format!("e{n}"), "documentation": prose(n)});
        project.write(&format!("records/{n}.json"), record(&format!("error {n}"), fields).to_string());
    }
    project.build();
    let published = project.json("site/data/repos/acme/lib.json");
    for n in 0..40 {
        let is_it = |record: &&serde_json::Value| record["slug"] == format!("e{n}");
        assert!(published.as_array().unwrap().iter().find(is_it).unwrap()["documentation"] == prose(n));
        assert!(project.read(&format!("site/acme/lib/e{n}/index.html")).contains(&prose(n)));
    }
}

#[test]
fn a_record_may_nest_64_levels_in_any_format() {
    let json = |levels: usize| with_extra("m", &nested(levels - 1));
    let toml =
        |levels| format!("+++\nrepo = 'acme/lib'\nerrorMessage = 'm'\nx = {}\n+++\n", nested(levels - 1));
    let yaml = |levels| toml(levels).replace("+++", "---").replace(" =", ":");
    assert_outcome("a.json", format!(r#"[{{"record":{}}}]"#, json(64)), &[], 1);
    assert_outcome("a.json", format!("[{},{}]", json(65), with_extra("n", "0")), &["EB107 1:107"], 1);
    assert_outcome("a.json", nested(100_000), &["EB107 1:65"], 0);
    for (name, text) in [("toml.md", &toml as &dyn Fn(usize) -> String), ("yaml.md", &yaml)] {
        assert_outcome(name, text(64), &[], 1);
        assert!(outcome(name, text(65)).0[0].starts_with("EB107 4:"));
        assert!(outcome(name, text(100_000)).0[0].starts_with("EB107 4:"));
    }
}

#[test]
fn a_file_may_hold_one_gibibyte() {
    let project = Project::with([record("m", json!({}))]);
    let file = OpenOptions::new().write(true).open(project.path("records/all.json")).unwrap();
    file.set_len((1 << 30) + 1).unwrap();
    project.run(&["check"]).exits(1).reports("error[EB108]").reports("all.json");
}

#[test]
fn a_gzip_file_is_measured_unpacked() {
    let project = Project::new();
    project.write("records/a.json.gz", gzip(vec![b' '; MIB]).repeat(1025));
    project.run(&["check"]).exits(1).reports("error[EB108]");
}

#[test]
#[cfg(target_os = "linux")]
fn a_refusal_fits_in_512_mebibytes_however_many_threads_are_asked_for() {
    let project = Project::new();
    for n in 0..16 {
        project.write(&format!("records/{n}.json"), with_extra("m", &format!("\"{}\"", "a".repeat(2 * MIB))));
    }
    for args in ["build --jobs 64", "check"] {
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &format!("ulimit -v 524288 && exec \"$0\" {args}"), env!("CARGO_BIN_EXE_errbook")]);
        // As on a machine with that many cores.
        shell.env("RAYON_NUM_THREADS", "64").current_dir(project.root());
        crate::harness::Run::of(&mut shell, b"").exits(1).reports("EB106");
    }
}

const TOML_RECORD: &str = "+++\nrepo = \"acme/lib\"\nerrorMessage = \"é %s\"\nlineNumber = 2\ntags = [\"a\"]\n\
    analyzedAt = 2026-01-02\n[x]\ny = 1.5\n+++\nIntro [a]\n\n## Solutions\n\n1. é\n   ```\n   b\n   ```\n- c\n\n\
    Why\n---\n\n## When it happens\n**Trigger:** t\n## Source\n\n````rust\n\té\n````\n\n[a]: ./b\n";
const YAML_ARTICLE: &str = "---\nslug: é\ntitle: \"t\"\nsummary: |\n  é\nx:\n  - {a: b}\n---\n# T\n\n\
    ## Common causes\n\n- **é**: b\n\n## Fixes\n\n    code\n";
const FRAGMENTS: &[&str] = &[
    "{", "}", "[", "]", "\"", "\\", ",", ":", "\n", "\r", "\r\n", "\t", "    ", "é", "😀", "\0", "\u{a0}",
    "\u{feff}", "\\ud800", "null", "1e999", "-", "```", "~~~", "## ", "+++\n", "---\n", "*a", "&a ", "> ",
    "1. ", "<!--", "'",
];

/// Replaces a few short runs of `text` with fragments of syntax.
fn mutated(text: String) -> impl Strategy<Value = Vec<u8>> {
    let edit = (any::<Index>(), 0..6usize, select(FRAGMENTS));
    prop::collection::vec(edit, 1..5).prop_map(move |edits| {
        let mut bytes = text.clone().into_bytes();
        for (at, length, fragment) in edits {
            let at = at.index(bytes.len());
            bytes.splice(at..bytes.len().min(at + length), fragment.bytes());
        }
        bytes
    })
}

#[test]
fn mutated_input_never_panics() {
    let fields = json!({"lineNumber": 2, "tags": ["é"], "analyzedAt": "2026-01-02", "sections": [{"title": "t", "body": "b"}]});
    let one = record("é \\ \"%s\"", fields);
    let seeds = [
        ("json", format!("{:#}", json!({"errors": [one, one], "count": 2}))),
        ("jsonl", format!("{}\n[{one}]\n", json!({"record": one, "datasetVersion": "1"}))),
        ("toml.md", TOML_RECORD.to_owned()),
        ("yaml.md", YAML_ARTICLE.to_owned()),
    ];
    let (project, mut runner) = (Project::new(), TestRunner::deterministic());
    for (extension, text) in seeds {
        let strategy = mutated(text);
        for n in 0..750 {
            project.write(
                &format!("records/{n}.{extension}"),
                strategy.new_tree(&mut runner).unwrap().current(),
            );
        }
    }
    project.run(&["check", "--format", "github"]).exits(1).prints("EB104").prints("EB105");
    project.run(&["--keep-going"]).exits(0);
}
