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
    "1. ", "<!--", "'", "'{", "=", ";", "|", "<", "&", "\\u", "#",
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

/// By extension. A scan reads the first five, and all but the first are catalogues.
const LISTS: [(&str, &str); 9] = [
    (
        "po",
        "#. é\nmsgctxt \"c\"\nmsgid \"e.full\"\nmsgstr \"\"\n\"The disk é is \\\"full\\\"\"\n\nmsgid \"a\"\nmsgid_plural \"b\"\nmsgstr[0] \"c\"\n",
    ),
    (
        "properties",
        "# é\nE101 = The disk ''{0}'' is \\\n  full '{'\nE101.cause: \\u00e9 \\ud83d\\ude00\nE\\:102 No user was found\n",
    ),
    (
        "resx",
        "<root><data name=\"E101\"><value>The disk &lt;é&gt; <![CDATA[is]]> full</value><comment>c</comment></data></root>",
    ),
    (
        "json",
        r#"{"E101": {"message": ["The disk é", "is full"], "code": 7, "subClass": {"A": {"message": "No user was found"}}}, "E102": "It is \"shut\" now"}"#,
    ),
    (
        "yml",
        "en:\n  E101:\n    message: |\n      The disk é is full\n    fix: [a, 'b']\n  E102: No user é was found\n---\n- {code: 7, text: t}\n",
    ),
    (
        "toml",
        "title = 'é'\n[[errors]]\ncode = 0x10\nmessage = \"\"\"The disk é\nis full\"\"\"\n[E102]\nmessage = 'No user'\nfix = ['a']\n",
    ),
    (
        "csv",
        "sep=;\nCodes;;\nCode;Message;Fix\nE101;\"The \"\"disk\"\" é\";\"1. a\n2. b\"\n=\"0042\";No user;\n",
    ),
    (
        "md",
        "# Errors\n\n## E101: é {#a}\n\n> The disk is full\n\n<Note>é</Note>\n\n### Fix\n\n1. [a](#e102)\n\n## E102\n\n| Code | Message |\n|-|-|\n| E103 | é |\n",
    ),
    (
        "rst",
        "E101: é\n=======\n\n- :ref:`é <a>` *é* `b`_::\n\n\té\n\n.. note:: é\n   :a: b\n\n+---+---+\n| é | 漢|\n+---+---+\n\n.. _a:\n\nE102\n====\n\n== ==\né  é\n-----\n== ==\n",
    ),
];

/// Writes 150 mutations of each of `lists` below `lib/`, and returns their paths.
fn write_mutated(project: &Project, lists: &[(&str, &str)]) -> Vec<String> {
    let (mut paths, mut runner) = (Vec::new(), TestRunner::deterministic());
    for (extension, text) in lists {
        let strategy = mutated(text.to_string());
        for n in 0..150 {
            let path = format!("lib/{extension}{n}/locales/en.{extension}");
            project.write(&path, strategy.new_tree(&mut runner).unwrap().current());
            paths.push(path);
        }
    }
    paths
}

#[test]
fn mutated_catalogues_never_panic() {
    let project = Project::new();
    let tables = write_mutated(&project, &LISTS[1..]).into_iter().enumerate();
    let config: String =
        tables.map(|(n, path)| format!("[[catalogs]]\npath = '{path}'\nrepo = 'acme/lib{n}'\n")).collect();
    let run = project.write("errbook.toml", config).run(&["check"]).exits(1).reports("EB902");
    for read in
        ["a properties file", "a .NET resource file", "a JSON", "a YAML", "a TOML", "a sheet", "a Markdown"]
    {
        assert!(run.stderr.contains(&format!(" is {read}")), "no mutation was read as {read}");
    }
}

#[test]
#[cfg(feature = "scan")]
fn mutated_bundles_never_panic() {
    for list in &LISTS[..5] {
        let project = Project::new();
        write_mutated(&project, &[*list]);
        project.write(
            "lib/a.py",
            "def f():\n    raise Fault(tr('e.full'))\ndef g():\n    raise Fault(tr('E101'))\n",
        );
        project.run(&["scan", "lib", "--repo", "acme/lib"]).exits(0);
        let is_from_bundle = |record: Vec<u8>| String::from_utf8_lossy(&record).contains("The disk");
        assert!(project.files("records").into_values().any(is_from_bundle), "no .{} file was read", list.0);
    }
}
