//! Every field of a record is read in one way, merged by its own rule, and listed in the manual.

use serde_json::{Value, json};

use crate::catalogues::{build, listed, published};
use crate::harness::{Project, record};

/// The fields that came after the first release, each with a value in its clean form.
fn added_fields() -> Value {
    json!({
        "title": "Own", "related": ["E2"], "anchors": {"solutions": ["fix"]}, "codeSections": {"exampleFix": "So."},
        "published": true, "unlisted": false, "function": "take", "signature": "fn take()", "lineEnd": 4,
        "condition": "!held", "functionDoc": "Takes it.", "provokedBy": {"filePath": "t.rs", "lineNumber": 2},
        "locations": [{"filePath": "b.rs"}], "since": "1.10", "removedIn": "2.0",
        "formerMessages": [{"errorMessage": "old", "until": "1.9"}],
        "mentions": [{"kind": "docs", "url": "faq.md"}], "issueCount": 7,
    })
}

#[track_caller]
fn assert_has(record: &Value, fields: &Value) {
    for (key, value) in fields.as_object().unwrap() {
        assert_eq!(&record[key], value, "{key}");
    }
}

#[test]
fn the_manual_lists_exactly_the_fields_of_the_schema() {
    let schema = Project::with([record("m", json!({}))]).build().json("site/schema.json");
    let known: Vec<_> =
        schema["properties"].as_object().unwrap().keys().filter(|key| *key != "$schema").collect();
    let manual = include_str!("../../docs/records.md");
    let table = manual.split("## ").find(|section| section.starts_with("Fields")).unwrap();
    let first_cells = table.lines().filter_map(|line| line.strip_prefix('|')?.split('|').next());
    let mut listed: Vec<_> = first_cells.flat_map(|cell| cell.split('`').skip(1).step_by(2)).collect();
    listed.sort_unstable();
    assert_eq!(listed, known);
}

#[test]
fn added_fields_are_read_in_every_accepted_form() {
    let project = Project::with([record("other", json!({"errorCode": "E2"}))]);
    let front_matter = "repo: acme/lib\nerrorCode: E1\nTitle: Own\nrelated: E2\nanchors: {solutions: fix}\n\
        code_sections: {example_fix: So.}\npublished: yes\nunlisted: 'false'\nfunction: take\nsignature: fn take()\n\
        line-end: '4'\ncondition: '!held'\nfunction_doc: Takes it.\nprovoked_by: {file_path: t.rs, line_number: 2}\n\
        mentions: {kind: Docs, url: faq.md}\nissue_count: 7\n\
        locations: {filePath: b.rs}\nsince: 1.10\nremoved_in: 2.0\nformer_messages: [{error_message: old, until: 1.9}]";
    project.write("records/a.md", format!("---\n{front_matter}\n---\n"));
    project.run(&["--strict"]).exits(0);
    assert_has(&published(&project)[0], &added_fields());
}

#[test]
fn a_value_of_another_shape_is_kept_with_a_warning() {
    let mut odd: Vec<_> =
        added_fields().as_object().unwrap().keys().map(|key| json!({key: {"ours": {"a": 1}}})).collect();
    odd.extend([
        json!({"removedIn": 2.5}),
        json!({"since": 3}),
        json!({"lineEnd": 0}),
        json!({"related": ["E2", {"id": 1}]}),
        json!({"locations": [{"filePath": "b.rs", "column": 3}]}),
        json!({"since": "1.0", "Since": "last year"}),
    ]);
    for fields in odd {
        // The twin makes the build read the record back, and store it under another slug.
        let project = Project::with([record("m", fields.clone()), record("m?", json!({}))]);
        project.run(&[]).exits(0).reports("warning[EB118]");
        assert_has(&published(&project)[0], &fields);
    }
}

#[test]
fn a_misspelt_added_field_gets_a_warning() {
    Project::with([record("m", json!({"titel": "Own"}))]).run(&["check"]).exits(0).reports("`title`");
}

fn on_top(entries: Value, records: impl IntoIterator<Item = Value>) -> Project {
    let project = Project::with(records.into_iter().map(|mut record| {
        record["repo"] = json!("acme/lib");
        record
    }));
    project.write("errors.json", entries.to_string());
    build(&project, "errors.json").exits(0);
    project
}

#[test]
fn what_a_record_states_wins_over_its_entry_and_the_rest_stays() {
    let entry = |code| json!({"code": code, "message": "m", "severity": "warning", "draft": code > "E2"});
    let project = on_top(
        json!(["E1", "E2", "E3", "E4", "E5"].map(entry)),
        [
            json!({"errorCode": "E1", "severity": "error"}),
            json!({"errorCode": "E2", "severity": "info", "draft": true}),
            json!({"errorCode": "E3", "documentation": "Not yet."}),
            json!({"errorCode": "E4", "draft": false}),
            json!({"errorCode": "E5", "published": true}),
        ],
    );
    let expected = ["E1 | error", "E2 | warning", "E4 | warning", "E5 | warning"];
    assert_eq!(listed(&project, &["errorCode", "severity"]), expected);
}

#[test]
fn added_fields_outlast_the_merge() {
    let mut own = added_fields();
    own["errorCode"] = json!("E1");
    let entry = |code| json!({"code": code, "message": "m", "title": "Theirs"});
    let project = on_top(json!(["E1", "E2"].map(entry)), [own, json!({"errorCode": "E2", "title": ["odd"]})]);
    let records = published(&project);
    assert_has(&records[0], &added_fields());
    assert_eq!(records[1]["title"], "Theirs");
}

#[test]
fn a_line_is_never_given_to_another_file() {
    let entry = |code| json!({"code": code, "message": "m", "filePath": "a.rs", "lineNumber": 7});
    let project = on_top(
        json!(["E1", "E2"].map(entry)),
        [json!({"errorCode": "E1", "filePath": "a.rs"}), json!({"errorCode": "E2", "filePath": "b.rs"})],
    );
    assert_eq!(listed(&project, &["filePath", "lineNumber"]), ["a.rs | 7", "b.rs | null"]);
}

#[test]
fn the_page_shows_the_examples_of_both_with_their_prose() {
    let project = Project::with([json!({"repo": "acme/lib", "errorCode": "E1", "exampleFix": "own_fix()"})]);
    for code in ["E1", "E2"] {
        let example = "## Example fix {#how}\n\nStop it first:\n\n```sh\nstop\n```\n";
        project.write(&format!("errors/{code}.md"), format!("# {code}: No room\n\nFull.\n\n{example}"));
    }
    build(&project, "errors").exits(0);
    let page = project.page("acme/lib/e1/");
    assert!(page.text("main").contains("Stop it first:") && page.has("#how"));
    assert!(page.text("main").contains("own_fix()"));
}

#[test]
fn a_later_row_fills_what_the_first_does_not_state() {
    let project = Project::new();
    let rows = "code,message,severity,fix,draft\nE1,m,,One,\nE1,m,info,Two,\nE1,m,warning,Two,\nE2,n,,,\nE2,n,,Secret,yes\n";
    project.write("errors.csv", rows);
    build(&project, "errors.csv").exits(0);
    // The draft row adds nothing to E2, which an earlier row has published.
    assert_eq!(
        listed(&project, &["errorCode", "severity", "solutions"]),
        [r#"E1 | info | ["One","Two"]"#, "E2 | error | []"]
    );
}
