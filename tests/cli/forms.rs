//! Every ordinary way to write or save a record gives the same site as a clean file.

use std::collections::BTreeMap;
use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::{Value, json};

use crate::harness::{Project, record};

pub fn gzip(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes.as_ref()).unwrap();
    encoder.finish().unwrap()
}

fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(unit).collect()
}

fn pair() -> [Value; 2] {
    [
        record("lock {name} lost: é 测试 😀", json!({"solutions": ["Say \"}]\" and \\"], "lineNumber": 492})),
        record("no such table", json!({"errorCode": "E2", "errors": [{"kept": true}]})),
    ]
}

/// The site that `project` builds, which it must do without a warning.
#[track_caller]
fn site(project: &Project) -> BTreeMap<String, Vec<u8>> {
    project.run(&["--strict"]).exits(0);
    project.files("site")
}

#[track_caller]
fn assert_all_build_the_pair(files: impl IntoIterator<Item = (&'static str, Vec<u8>)>) {
    let clean = site(&Project::with(pair()));
    for (name, content) in files {
        assert!(site(Project::new().write(&format!("records/{name}"), content)) == clean, "{name} differs");
    }
}

#[track_caller]
fn assert_same(written: Value, clean: Value) {
    let json = |record: Value| Project::with([record]).build().read("site/data/repos/acme/lib.json");
    assert_eq!(json(written), json(clean));
}

#[test]
fn every_layout_of_json_gives_the_same_site() {
    let [a, b] = pair();
    let files = [
        ("lines.jsonl", format!("{a}\n\n  \n{b}")),
        ("CRLF.NDJSON", format!("{a}\r\n{b}\r\n")),
        ("joined.txt", format!("{a:#}{b:#}")),
        ("no-extension", format!("[{a},{b}]")),
        ("errors.Json", format!(r#"{{"count": 2, "errors": [{a}, {b}], "next": {{"page": null}}}}"#)),
        ("records.json", format!("{:#}", json!({"Records": [a, b]}))),
        ("envelopes.json", format!(r#"{{"record": {a}}} {{"ok": true, "record": {b}}}"#)),
        ("pages.json", format!(r#"[{{"errors": [{a}]}}, {{"errors": []}}, [{b}]]"#)),
        ("pasted.json", format!("// from a chat\n```json\n[{a},{b}]\n```\n")),
    ];
    assert_all_build_the_pair(files.map(|(name, text)| (name, text.into_bytes())));
}

#[test]
fn every_encoding_and_gzip_give_the_same_site() {
    let [a, b] = pair();
    let text = format!("{a:#}\n{b:#}\n").replace('\n', "\r\n");
    let marked = format!("\u{feff}{text}");
    assert_all_build_the_pair([
        ("bom.json", marked.clone().into_bytes()),
        ("boms.json", format!("\u{feff}{a}\n\u{feff}{b}").into_bytes()),
        ("powershell.json", utf16(&marked, u16::to_le_bytes)),
        ("big-endian.json", utf16(&marked, u16::to_be_bytes)),
        ("packed.JSON.GZ", gzip(&text)),
        ("packed-in-secret.json", gzip(utf16(&marked, u16::to_le_bytes))),
        ("two-members.jsonl.gz", [gzip(a.to_string()), gzip(b.to_string())].concat()),
    ]);
}

#[test]
fn a_file_of_many_megabytes_loses_no_record() {
    let padding = "é\\\"{".repeat(20_000);
    let records = (0..40).map(|n| record(&format!("error {n}"), json!({"padding": padding})));
    let text = json!({"errors": Value::from_iter(records)}).to_string();
    for content in [utf16(&format!("\u{feff}{text}"), u16::to_le_bytes), text.into_bytes()] {
        let project = Project::new();
        project
            .write("records/all.json", content)
            .run(&["check", "--strict"])
            .exits(0)
            .prints("Checked 40 records");
    }
}

#[test]
fn keys_may_be_in_any_case_or_in_snake_case() {
    assert_same(
        json!({"Repo": "acme/lib", "error_message": "m", "FILE_PATH": "a.rs", "http-status": 404, "$schema": "x"}),
        record("m", json!({"filePath": "a.rs", "httpStatus": 404})),
    );
}

#[test]
fn values_are_read_by_their_meaning() {
    let written = json!({
        "severity": " Critical", "errorType": "Error Code", "handlingStrategy": "try/catch",
        "lineNumber": "492", "httpStatus": 404.0, "errorCode": 1045, "draft": "no",
        "solutions": "Retry, later.", "preventionTips": ["", null, "Plan."],
        "documentation": "", "exampleFix": " \n", "analyzedSha": "ABCDEF1", "id": "", "sourceCodeStart": "",
        "tags": ["Rate Limit", "测试", "rate-limit", "U\u{308}BER"], "aliases": "old, older",
        "analyzedAt": "2026-09-12 02:30:00 +02:00", "contentChangedAt": "2026-09-13 00:00:00"
    });
    let clean = json!({
        "severity": "critical", "errorType": "error_code", "handlingStrategy": "try-catch",
        "lineNumber": 492, "httpStatus": 404, "errorCode": "1045",
        "solutions": ["Retry, later."], "preventionTips": ["Plan."], "analyzedSha": "abcdef1",
        "tags": ["rate-limit", "测试", "über"], "aliases": ["old", "older"],
        "analyzedAt": "2026-09-12T00:30:00Z", "contentChangedAt": "2026-09-13T00:00:00Z"
    });
    assert_same(record("m", written), record("m", clean));
}

#[test]
fn a_repo_may_be_given_as_its_url() {
    for url in ["https://github.com/acme/lib/", "git@github.com:acme/lib.git", "github.com/acme/lib"] {
        assert_same(record("m", json!({"repo": url})), record("m", json!({})));
    }
}

#[test]
fn unknown_fields_come_out_again_and_only_exports_are_ai_assisted_by_default() {
    let fields = json!({"id": "000000000000000a", "_id": {"$oid": "7"}, "errorCount": 3, "note": ""});
    let exported = json!({"id": "000000000000000b", "schemaVersion": 2});
    let project = Project::with([record("typed", fields), record("exported", exported)]);
    site(&project);
    let typed = &project.json("site/api/errors/000000000000000a/index.json")["record"];
    assert_eq!(
        (&typed["_id"]["$oid"], &typed["errorCount"], &typed["note"]),
        (&json!("7"), &json!(3), &json!(""))
    );
    assert_eq!(typed["aiAssisted"], false);
    assert_eq!(project.json("site/api/errors/000000000000000b/index.json")["record"]["aiAssisted"], true);
}

#[test]
fn a_lone_surrogate_is_replaced_with_a_warning() {
    let project = Project::new();
    let text =
        r#"{"repo": "acme/lib", "slug": "s", "errorMessage": "a \ud83d b \ud83d\ude00 \\ud83d \udc00"}"#;
    project.write("records/a.json", text).run(&[]).exits(0).reports("warning[EB115]").reports("a.json:1:54");
    assert!(project.page("acme/lib/s/").text("main").contains("a \u{fffd} b 😀 \\ud83d \u{fffd}"));
}

#[test]
fn an_export_builds_and_its_derived_files_are_skipped_in_silence() {
    let entry =
        json!({"id": "00000000000000ff", "repo": "acme/lib", "slug": "x", "msg": "only in the index"});
    let index = json!({"schemaVersion": 2, "errors": [entry]}).to_string();
    let library = json!({"repo": "acme/lib", "description": "Locks", "errorCount": 2, "analyzedSha": ""});
    let project = Project::new();
    project
        .write("records/repos/acme/lib.json", json!(pair()).to_string())
        .write("records/repos.json", json!([library]).to_string())
        .write("records/manifest.json", r#"{"schemaVersion": 2, "counts": {"errors": 2}}"#)
        .write("records/index.json", &index)
        .write("records/index.json.gz", gzip(&index))
        .write("records/info/index.json", r#"[{"slug": "lost", "title": "Short"}]"#)
        .write("records/info/lost.json", r#"{"slug": "lost", "title": "Lost things", "schemaVersion": 1}"#)
        .write("records/published.json", r#"["acme/lib"]"#)
        .write(
            "records/tags.json",
            r#"[{"tag": "lost", "errorCount": 2, "repoCount": 1, "infoSlug": "lost"}]"#,
        )
        .write("records/search/summary.json", r#"{"entryCount": 2, "tokenShards": 256}"#)
        .write("records/search/norms.json", "[140, 212]")
        .write("records/search/codes.json", json!({"E1": vec![100_000; 200_000]}).to_string())
        .write("records/search/ids/00.json", "{}")
        .write("records/search/meta/0.json", json!([entry]).to_string())
        .write("records/search/tokens/r.json", r#"{"repo": [9, [0]], "errormessage": [9, [0]]}"#)
        .write("records/search/tokens.bin", [0, 159, 146]);
    project.run(&["check", "--strict"]).exits(0).prints("1 of 2 ");
    assert!(project.build().page("acme/lib/").text("main").contains("Locks"));
    assert_eq!(project.page("info/lost/").text("h1").trim(), "Lost things");
}

#[test]
fn a_sites_dataset_builds_the_same_records_again() {
    let project = Project::with(pair());
    project.build().run(&["--records", "site/data", "-o", "again", "--strict"]).exits(0);
    assert_eq!(project.files("again/data/repos"), project.files("site/data/repos"));
}

#[test]
fn a_record_is_read_whatever_it_is_called() {
    let project = Project::new();
    let files = [
        ("index.json", "acme/lib"),
        ("manifest.json", "acme/lib"),
        ("README.json", "acme/lib"),
        ("tags.json", "acme/lib"),
        ("search/lib/a.json", "search/lib"),
        ("acme/.github/a.json", "acme/.github"),
        ("repos/acme/.github.json", "acme/.github"),
    ];
    for (name, repo) in files {
        project.write(&format!("records/{name}"), json!([record(name, json!({"repo": repo}))]).to_string());
    }
    let libraries = &project.run(&["check", "--strict", "--format", "json"]).exits(0).json()["libraries"];
    let counts: Vec<&Value> =
        libraries.as_array().unwrap().iter().map(|library| &library["records"]).collect();
    assert_eq!(counts, [2, 4, 1]);
}

#[test]
fn litter_a_readme_and_an_output_folder_are_skipped_in_silence() {
    let project = Project::with(pair());
    let stale = record("stale", json!({})).to_string();
    let names = ".DS_Store ._all.json .all.json.swp all.json~ all.json.bak #all.json# Thumbs.db .git/a.json \
                 .vscode/settings.json __MACOSX/a.json old-site/a.json old-site/.errbook-files";
    for name in names.split(' ') {
        project.write(&format!("records/{name}"), &stale);
    }
    project
        .write("records/README.md", "---\ntitle: Records\n---\n# Ours")
        .write("records/info/readme", "Hello");
    assert!(site(&project) == site(&Project::with(pair())));
}

#[test]
fn any_other_file_is_skipped_with_a_warning_that_names_it() {
    let files: [(&str, &[u8]); 7] = [
        (".env-missing.json", br#"{"repo": "acme/lib", "errorMessage": ".env is missing"}"#),
        ("page.txt", b"acme/lib, error"),
        ("server.log", b"[INFO] started"),
        ("logo.png", b"\x89PNG\r\n"),
        ("empty.json", b""),
        ("package.json", br#"{"name": "x", "repository": "acme/lib"}"#),
        ("notes.md", b"---\ntitle: Notes\n---\nHello"),
    ];
    for (name, content) in files {
        let project = Project::with(pair());
        project.write(&format!("records/{name}"), content);
        project.run(&["check"]).exits(0).reports("warning[EB102]").reports(name);
    }
}

#[test]
fn the_records_may_be_one_file() {
    Project::with(pair()).run(&["check", "--records", "records/all.json"]).exits(0).prints("1 of 2 ");
}

#[cfg(unix)]
#[test]
fn links_are_followed_and_their_loops_end() {
    let project = Project::new();
    project.write("records/deep/.keep", "").write("elsewhere/all.json", json!(pair()).to_string());
    project.write("beside.json", record("outside the records", json!({})).to_string());
    let links = [
        ("../elsewhere", "records/out"),
        ("..", "records/deep/up"),
        ("..", "records/top"),
        (".", "elsewhere/self"),
    ];
    for (target, link) in links {
        std::os::unix::fs::symlink(target, project.path(link)).unwrap();
    }
    assert!(site(&project) == site(&Project::with(pair())));
}

#[cfg(unix)]
#[test]
fn a_pipe_and_a_dead_link_are_skipped_with_a_warning() {
    let project = Project::with(pair());
    assert!(
        std::process::Command::new("mkfifo")
            .arg(project.path("records/pipe.json"))
            .status()
            .unwrap()
            .success()
    );
    std::os::unix::fs::symlink("self.json", project.path("records/self.json")).unwrap();
    project.run(&["check"]).exits(0).reports("`pipe.json`").reports("`self.json`");
}

#[test]
fn a_repo_may_have_spaces_at_its_slash_or_the_ending_of_a_clone() {
    for repo in ["acme / lib", "acme/lib.git"] {
        assert_same(record("m", json!({"repo": repo})), record("m", json!({})));
    }
}
