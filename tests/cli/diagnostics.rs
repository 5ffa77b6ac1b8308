//! A bad file gets a message that names the cause and points at it.

use serde_json::{Value, json};

use crate::forms::gzip;
use crate::harness::{Project, Run, record};

fn check(name: &str, content: impl AsRef<[u8]>, flags: &[&str]) -> Run {
    let project = Project::with([record("sound", json!({}))]);
    project.write(&format!("records/{name}"), content).run(&[&["check"], flags].concat())
}

/// Each diagnostic for the file, as `code line:column`, and how many records are read beside the sound one.
#[track_caller]
pub fn outcome(name: &str, content: impl AsRef<[u8]>) -> (Vec<String>, u64) {
    let report = check(name, content, &["--format", "json"]).json();
    let brief = |d: &Value| format!("{} {}:{}", d["code"].as_str().unwrap(), d["line"], d["column"]);
    let records = report["libraries"][0]["records"].as_u64().unwrap();
    (report["diagnostics"].as_array().unwrap().iter().map(brief).collect(), records - 1)
}

#[track_caller]
pub fn assert_outcome(name: &str, content: impl AsRef<[u8]>, diagnostics: &[&str], records: u64) {
    let (found, read) = outcome(name, content);
    assert_eq!(found, diagnostics);
    assert_eq!(read, records);
}

#[test]
fn a_diagnostic_has_a_place_a_field_an_underline_and_a_suggestion() {
    let text = "{\n  \"repo\": \"acme/lib\",\n  \"errorMessage\": \"m\",\n  \"solutons\": [],\n  \"lineNumber\": \"soon\"\n}";
    let expected = r#"warning[EB112]: the unknown field `solutons` looks like a misspelling
 --> records/a.json:4:3
  |
4 |   "solutons": [],
  |   ^^^^^^^^^^
  |
  = help: did you mean `solutions`?

error[EB110]: cannot read the value of `lineNumber`: expected a line number from 1 up, found "soon"
 --> records/a.json:5:17
  |
5 |   "lineNumber": "soon"
  |                 ^^^^^^
"#;
    let stderr = check("a.json", text, &[]).exits(1).stderr.replace('\\', "/");
    assert!(stderr.starts_with(expected), "{stderr}");
}

#[test]
fn a_long_line_is_shown_through_a_window_and_columns_count_characters() {
    let long = "é".repeat(5000);
    let text =
        format!(r#"{{"record":{{"repo":"a/b","errorMessage":"{long}","tags":["a",{{}}],"x":"{long}"}}}}"#);
    let run = check("a.json", text, &[]).exits(1).reports("a.json:1:5055").reports("`record.tags[1]`");
    assert!(run.stderr.lines().all(|line| line.chars().count() < 100), "{}", run.stderr);
}

#[test]
fn a_value_that_cannot_be_read_is_an_error() {
    let fields = json!({
        "id": "xyz", "repo": "../..", "slug": "../..", "errorMessage": ["m"], "lineNumber": -1, "httpStatus": "teapot",
        "sourceCodeStart": 1.5, "analyzedSha": "main", "analyzedAt": "01/02/2026", "draft": "perhaps", "sections": "x"
    });
    let report = check("a.json", fields.to_string(), &["--format", "json"]).exits(1).json();
    let diagnostics = report["diagnostics"].as_array().unwrap();
    assert!(diagnostics.iter().all(|d| d["code"] == "EB110" && d["level"] == "error"));
    let reported: Vec<&str> = diagnostics.iter().map(|d| d["field"].as_str().unwrap()).collect();
    assert_eq!(reported, fields.as_object().unwrap().keys().collect::<Vec<_>>());
}

#[test]
fn a_doubtful_value_is_a_warning_unless_the_run_is_strict() {
    let cases = [
        (json!({"severity": "fatal"}), "EB113"),
        (json!({"sections": [{"title": "t", "text": "b"}]}), "EB117"),
        (json!({"httpStatus": 999}), "EB113"),
        (json!({"schemaVersion": 3}), "EB113"),
        (json!({"lineNumber": 12, "sourceCodeStart": 10, "sourceCode": "a\nb"}), "EB114"),
    ];
    for (fields, code) in cases {
        let text = record("m", fields).to_string();
        check("a.json", &text, &[]).exits(0).reports(&format!("warning[{code}]")).prints("0 of 2 ");
        check("a.json", &text, &["--strict"]).exits(1).reports(&format!("error[{code}]")).prints("0 of 1 ");
    }
}

#[test]
fn a_record_without_its_message_is_not_taken_for_a_library() {
    let with = |key: &str| json!({"repo": "acme/lib", "language": "Go", key: "m"}).to_string();
    for key in ["errorMesage", "message"] {
        check("a.json", with(key), &[]).exits(1).reports("EB109").reports("did you mean `errorMessage`?");
    }
    for text in
        [with("errorClass"), json!({"repo": "acme/lib"}).to_string(), record(" ", json!({})).to_string()]
    {
        check("a.json", text, &[]).exits(1).reports("the required field `errorMessage`");
    }
}

#[test]
fn a_field_given_twice_must_agree() {
    let text =
        |second: &str| format!(r#"{{"repo":"acme/lib","errorMessage":"a","error_message":"{second}"}}"#);
    assert_outcome("a.json", text("a"), &[], 1);
    assert_outcome("a.json", text("b"), &["EB111 1:39"], 0);
}

#[test]
fn a_broken_line_costs_no_other() {
    let line = |n: u8| record(&format!("m{n}"), json!({})).to_string();
    let broken =
        [r#"{"repo":"acme/l"#, r#"{"repo":"a/b","tags":["#, r#"{"repo":"a/b""#, "Killed", r#"{"a":1,}"#];
    let text: String = (0..).zip(broken).map(|(n, broken)| format!("{broken}\n{}\n", line(n))).collect();
    let places = ["EB104 1:16", "EB104 3:23", "EB104 5:14", "EB104 7:1", "EB104 9:7"];
    assert_outcome("a.jsonl", text, &places, 5);
}

#[test]
fn a_broken_record_in_a_list_costs_no_other() {
    let list = format!("{:#}", json!(["a", "b", "c"].map(|message| record(message, json!({})))));
    assert_outcome("a.json", list.replace(r#""b","#, r#""b,"#), &["EB104 7:24"], 2);
    assert_outcome("a.json", list.replacen("},", "}", 1), &["EB104 6:3"], 3);
    assert_outcome("a.json", list.replace("}\n]", "},\n]"), &["EB104 13:4"], 3);
    assert_outcome("a.json", list.replace(']', ""), &["EB104 14:1"], 3);
}

#[test]
fn common_slips_in_json_get_their_remedy() {
    check("a.json", r#"{"lineNumber": NaN}"#, &[]).exits(1).reports("write `null`");
    check("a.txt", "{'repo': 'a/b'}", &[]).exits(1).reports("straight double quotes");
    check("a.json", r#"{"filePath": "C:\Users"}"#, &[]).exits(1).reports("a.json:1:17").reports("backslash");
    check("a.json", b"{\"errorMessage\": \"caf\xe9\"}", &[])
        .exits(1)
        .reports("a.json:1:22")
        .reports("as UTF-8");
}

#[test]
fn a_gzip_file_that_is_cut_short_is_one_error() {
    let packed = gzip(record("m", json!({})).to_string());
    assert_outcome("a.json.gz", &packed[..packed.len() - 20], &["EB101 null:null"], 0);
}

#[test]
fn repeats_are_folded_after_the_first_few_and_hide_no_other_problem() {
    let repeats = format!("{}\n", record("m", json!({"lineNumber": "soon"}))).repeat(10_050);
    let text = repeats + &record("m", json!({"solutons": []})).to_string();
    let run =
        check("a.jsonl", text, &[]).exits(1).reports("and 10045 more like this").reports("a.jsonl:10051:");
    assert_eq!(run.stderr.matches("error[EB110]").count(), 5);
    run.prints("10,050 errors, 1 warning");
}

#[test]
fn no_control_character_of_a_file_reaches_the_terminal() {
    let project = Project::new();
    let name = if cfg!(unix) { "records/\x1b[2J.json" } else { "records/a.json" };
    project.write(name, "{\"repo\": \"\u{9b}2J\x07\x1b]0;x\u{202e}\"}");
    for format in ["human", "github"] {
        let mut command = project.command(&["check", "--format", format]);
        let run = Run::of(command.env_remove("NO_COLOR").env("CLICOLOR_FORCE", "1"), b"").exits(1);
        let output = run.stdout + &run.stderr;
        assert!(
            !output.contains(['\x07', '\u{9b}', '\u{202e}']) && !output.contains("\x1b[2J"),
            "{output:?}"
        );
    }
}

#[test]
fn records_whose_start_is_damaged_are_an_error_and_not_some_other_file() {
    let line = record("m", json!({}));
    assert_outcome("a.jsonl", format!("po\": \"acme/lib\"}}\n{line}\n"), &["EB104 1:1"], 1);
    assert_outcome("a.json", format!("/* mine */\n{line}"), &["EB104 1:1"], 1);
    check("a.json", r#""repo": "acme/lib", "error_message": "m"}"#, &[]).exits(1);
    check("a.json", "<h1>Not found</h1>", &[]).exits(0).reports("warning[EB102]");
}

#[test]
fn a_cause_that_cannot_be_seen_is_named() {
    check("a.json", "{\"repo\":\u{a0}\"acme/lib\"}", &[]).exits(1).reports("U+00A0");
    check("a.md", "+++\nrepo\u{a0}= 'acme/lib'\n+++\n", &[]).exits(1).reports("U+00A0");
    check("a.json", "\n", &[]).exits(0).reports("it is empty");
    let mut packed = gzip(record("m", json!({})).to_string());
    check("a.json", &packed[..20], &[]).exits(1).reports("gzip data is cut short");
    *packed.last_mut().unwrap() ^= 1;
    check("a.json", packed, &[]).exits(1).reports("gzip data is damaged");
}
