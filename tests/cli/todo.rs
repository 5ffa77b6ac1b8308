//! `errbook todo`.

use serde_json::{Value, json};

use crate::harness::{Project, Run, record};

const FULL: &str = "the disk of volume %s is full";
const LOCKED: &str = "table {} is locked by another writer";

fn project() -> Project {
    let test = json!({"filePath": "tests/a.py", "name": "test_it"});
    let places = json!([{"filePath": "b.py"}, {"filePath": "c.py"}]);
    Project::with([
        record("a plain one", json!({})),
        record("in three places", json!({"filePath": "a.py", "function": "_helper", "locations": places})),
        record("in a public function", json!({"filePath": "a.py", "function": "Table.merge"})),
        record("under test", json!({"provokedBy": test})),
        record(FULL, json!({})),
        record(LOCKED, json!({"backgroundTag": "locks"})),
        record("the old engine refuses this file", json!({"removedIn": "2.0", "provokedBy": test})),
        record("the quota of tenant %s is used up", json!({"documentation": "Ask for more."})),
        json!({"slug": "locks", "title": "Locks"}),
    ])
}

fn todo(project: &Project, args: &[&str]) -> Value {
    project.run(&[&["todo", "--format", "json"], args].concat()).exits(0).json()
}

/// The message and the hits of each error that the logs hit.
fn hits(report: &Value) -> Vec<(&str, u64)> {
    let errors = report["errors"].as_array().unwrap().iter();
    let hits =
        errors.map(|it| (it["record"]["errorMessage"].as_str().unwrap(), it["hits"].as_u64().unwrap()));
    hits.filter(|(_, hits)| *hits > 0).collect()
}

#[test]
fn hits_come_first_then_tests_public_functions_and_places_and_removed_errors_last() {
    let project = project();
    let log = "Error: the old engine refuses this file\n".repeat(5) + "Error: the disk of volume a is full\n";
    let run = project.write("app.log", log).run(&["todo", "--logs", "app.log"]).exits(0);
    let lines: Vec<&str> = run
        .stdout
        .lines()
        .map(str::trim)
        .filter(|line| !line.is_empty() && !line.starts_with("records"))
        .collect();
    assert_eq!(
        lines,
        [
            "1. the disk of volume %s is full",
            "1 hit in the logs",
            "2. under test",
            "expected by a test in a.py",
            "3. in a public function",
            "in the public function Table.merge",
            "4. in three places",
            "raised in 3 places",
            "5. a plain one",
            "6. table {} is locked by another writer",
            "7. the old engine refuses this file",
            "removed (2.0) · 5 hits in the logs · expected by a test in a.py",
            "Unexplained: 7 of 8 errors.",
            "Logs: 6 of 6 events matched an error, 0 an explained one.",
        ]
    );
    project.run(&["todo", "--limit", "1"]).exits(0).prints("all.json:").prints("--limit lists more than 1.");
    assert!(!project.has("site"));
}

#[test]
fn a_trace_is_one_event_and_frequent_failures_that_match_nothing_are_listed() {
    let trace = "Traceback (most recent call last):\n  File \"a.py\", line 1\n    go()\n\
                 ValueError: table orders is locked by another writer\n";
    let mut log = String::new();
    for n in 0..3 {
        log += &format!("2026-03-04 05:06:0{n} INFO all is well, with no error\n{trace}");
        log += &format!("2026-03-04 05:06:0{n} ERROR job died\n\tat a.B.c(B.java:1)\n");
        log += &format!(
            "Caused by: FluxException: no flux at '/tmp/{n}' after {n} tries\na.Errors.d(E.java:2)\n"
        );
    }
    let project = project();
    project.write("logs/a.log", format!("\0\0{log}Error: only once\n"));
    project.write("logs/old/b.log", [trace, trace, "Error: the quota of tenant x is used up"].concat());
    project.write("logs/old/c.log.gz", b"\x1f\x8b\x08\0\0\0\0\0\0\x03");
    project.run(&["todo", "--logs", "logs"]).exits(0).reports("EB622").prints("3 × Caused by: FluxException");

    let report = todo(&project, &["--logs", "logs"]);
    assert_eq!(hits(&report), [(LOCKED, 5)]);
    assert_eq!(report["logs"], json!({"events": 13, "matched": 6, "explained": 1}));
    assert_eq!(report["unmatched"].as_array().unwrap().len(), 1);
    assert_eq!(report["unmatched"][0]["text"], "Caused by: FluxException: no flux at '/tmp/0' after 0 tries");
    let first = &report["errors"][0];
    assert!(first["samples"][0]["source"].as_str().unwrap().ends_with("a.log:2"));
    assert_eq!(first["url"], "/acme/lib/table-is-locked-by-another-writer/");
    assert_eq!(first["family"]["title"], "Locks");
}

#[test]
fn an_issue_counts_once_in_whatever_encoding_a_shell_saved_it() {
    let body = "It says:\r\n```\r\nError: the disk of volume a is full\r\nError: the disk of volume b is full\r\n```";
    let issues = json!([
        {"title": "Crash", "body": body, "number": 7},
        {"title": "Error: the disk of volume c is full", "body": null},
        {"title": "Add a dark theme", "body": ""},
    ]);
    let text = serde_json::to_string_pretty(&issues).unwrap();
    let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let project = project();
    for bytes in [text.clone().into_bytes(), format!("\u{feff}{text}").into_bytes(), utf16] {
        let report = Run::of(&mut project.command(&["todo", "--format", "json", "--logs", "-"]), &bytes)
            .exits(0)
            .json();
        assert_eq!(hits(&report), [(FULL, 2)]);
        assert_eq!(report["errors"][0]["samples"][0]["source"], "#7");
    }
    for broken in [&text[..40], &format!("```json\n{text}\n```"), &format!("// exported\n{text}")] {
        project.write("bad.json", broken).run(&["todo", "--logs", "bad.json"]).exits(1).reports("EB621");
    }
    project.run(&["todo", "--logs", "absent.log"]).exits(2).reports("EB620");
}

#[test]
fn each_language_has_its_own_public_functions() {
    let cases = [
        ("a.rs", "Table::add", "pub async fn add(&self)", true),
        ("b.rs", "Table::add", "pub(crate) fn add(&self)", false),
        ("a.java", "Table.add", "public void add(int a)", true),
        ("b.java", "Table.add", "void add(int a)", false),
        ("a.go", "Table.Add", "func (t *Table) Add()", true),
        ("b.go", "Table.add", "func (t *Table) add()", false),
        ("a.py", "Table.__init__", "def __init__(self)", true),
        ("b.py", "_Cache.get", "def get(self)", false),
        ("a.ts", "Table.add", "async add(rows: Row[])", true),
        ("b.ts", "add", "function add(rows)", false),
        ("a.kt", "Table.add", "internal fun add()", false),
    ];
    let project = Project::with(cases.map(|(path, function, signature, _)| {
        record(path, json!({"filePath": path, "function": function, "signature": signature}))
    }));
    let report = todo(&project, &[]);
    for (path, _, _, is_public) in cases {
        let task = report["errors"].as_array().unwrap().iter().find(|it| it["record"]["filePath"] == path);
        assert_eq!(task.unwrap()["isPublic"], is_public, "{path}");
    }
}

#[test]
fn a_catalogues_entry_gets_the_command_that_starts_its_record() {
    let project = Project::new();
    project.write("my codes.json", r#"{"E1": "the disk is full", "E2": "the port is taken"}"#);
    let task = &todo(&project, &["--catalog", "my codes.json", "--repo", "acme/lib"])["errors"][0];
    assert_eq!(task["command"], "errbook new E1 --catalog 'my codes.json' --repo acme/lib");
    assert_eq!(task["file"], Value::Null);
}

#[test]
fn no_text_of_a_record_or_a_log_acts_on_the_terminal() {
    let project = Project::with([record("bad \u{1b}]0;title\u{7}", json!({}))]);
    project.write("a.log", "Error: \u{1b}]0;other\u{7} again\n".repeat(2));
    let mut command = project.command(&["todo", "--logs", "a.log"]);
    let run = Run::of(command.env_remove("NO_COLOR").env("CLICOLOR_FORCE", "1"), b"").exits(0);
    assert!(run.stdout.contains("again") && !run.stdout.contains("\u{1b}]"), "{:?}", run.stdout);
}

#[test]
fn a_trace_stays_whole_under_a_carrier_and_its_sample_has_no_password() {
    let lines = [
        "INFO the disk of volume a is full",
        "INFO the disk of volume a is fine",
        "java.io.IOException: no way to postgres://ann:hunter2x@db/shop",
        "\tat a.B.c(B.java:1)",
        "Caused by: java.io.IOException: table a is locked by another writer",
    ];
    let project = project();
    for carrier in ["2026-03-04T05:06:07.1234567Z ", "web-1  | ", "2026-03-04T05:06:07.1Z stderr F "] {
        project.write("a.log", lines.map(|line| format!("{carrier}{line}\n")).concat().repeat(2));
        let report = todo(&project, &["--logs", "a.log"]);
        let mut hits = hits(&report);
        hits.sort_unstable();
        assert_eq!(hits, [(LOCKED, 2), (FULL, 2)], "{carrier}");
        assert!(report.to_string().contains("postgres://") && !report.to_string().contains("hunter2x"));
    }
}

#[test]
fn each_line_of_plain_output_counts_on_its_own() {
    let round =
        "building\ntable a is locked by another writer\nthe disk of volume a is full\ncannot find the flux\n";
    let project = project();
    project.write("a.log", format!("starting up\n{}", round.repeat(3)));
    let report = todo(&project, &["--logs", "a.log"]);
    let mut hits = hits(&report);
    hits.sort_unstable();
    assert_eq!(hits, [(LOCKED, 3), (FULL, 3)]);
    assert_eq!(
        report["unmatched"],
        json!([{"count": 3, "text": "cannot find the flux", "source": "a.log:5"}])
    );
}

#[test]
fn an_unknown_failure_is_listed_by_the_line_that_states_it() {
    let logs = [
        "___ test_a ___\na.py:3: in f\n    go()\nE   flux.Gone: no flux here\n=== short test summary info ===\n",
        "1 failing\n  1) it flows:\n     FluxGone: no flux here\n      at go (a.js:3:1)\n",
        "Error: cannot start\n\nCaused by:\n    no flux here\n",
    ];
    let project = project();
    for log in logs {
        let report = todo(project.write("a.log", log.repeat(2)), &["--logs", "a.log"]);
        let unmatched = report["unmatched"].as_array().unwrap();
        assert!(unmatched.iter().any(|it| it["text"].as_str().unwrap().ends_with("no flux here")), "{log}");
    }
}

#[test]
fn lines_may_end_in_any_way() {
    let project = project();
    for end in ["\n", "\r\n", "\r"] {
        project.write("a.log", format!("Error: table a is locked by another writer{end}").repeat(3));
        let report = todo(&project, &["--logs", "a.log"]);
        assert_eq!(hits(&report), [(LOCKED, 3)]);
        assert!(report["errors"][0]["samples"][0]["source"].as_str().unwrap().ends_with("a.log:1"));
    }
}
