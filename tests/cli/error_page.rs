//! The error page and its JSON.

use serde_json::{Value, json};

use crate::harness::{Project, record};

const PAGE: &str = "acme/lib/pool-s-is-closed/";

fn full_record() -> Value {
    record(
        "pool %s is closed",
        json!({
            "id": "0123456789abcdef", "errorClass": "PoolError", "severity": "critical", "errorType": "exception",
            "filePath": "src/pool.py", "lineNumber": 11,
            "sourceCode": "def get():\n    raise PoolError('closed')\n", "sourceCodeStart": 10, "sourceCodeEnd": 12,
            "documentation": "The pool was shut down.", "solutions": ["Open it again.", "Keep it open."],
            "exampleFix": "# before\nclose()\n# after\nkeep()", "validationCode": "check()", "typeGuard": "guard()",
            "tryCatchPattern": "attempt()", "preventionTips": ["Own it."], "handlingStrategy": "retry",
            "triggerScenarios": "A late call.", "commonSituations": "Shutdown.", "httpStatus": 503,
            "tags": ["pool"], "backgroundTag": "used-after-close",
            "analyzedSha": "abcdef0123456789abcd", "analyzedAt": "2026-03-04T23:30:00-02:00", "schemaVersion": 2,
        }),
    )
}

#[test]
fn an_at_sign_in_a_path_does_not_hide_the_forge() {
    let fields = json!({"filePath": "packages/@acme/a.js", "analyzedSha": "0123456"});
    let project = Project::with([record("disk full", fields)]);
    assert!(project.build().page("acme/lib/disk-full/").text("#source").contains("View on GitHub"));
}

#[test]
fn a_full_record_gives_every_section_in_order() {
    let project = Project::with([full_record(), record("another error", json!({}))]);
    let page = project.build().page(PAGE);
    assert_eq!(page.text(".context"), "acme/lib · critical · PoolError · HTTP status 503");
    let headings = [
        "pool %s is closed",
        "Error message",
        "What it means",
        "Solutions",
        "Example fix",
        "Validation",
        "Type guard",
        "Try / catch",
        "Prevention",
        "When it happens",
        "Understand the failure class",
        "Related errors",
        "Appendix: source",
    ];
    assert_eq!(page.texts("main :is(h1, h2, h3)"), headings);
    assert_eq!(page.texts("#message var"), ["%s"]);
    assert_eq!(page.texts("ol.steps li"), ["Open it again.", "Keep it open."]);
    let paragraphs = page.texts("main p");
    for expected in [
        "Trigger: A late call.",
        "Common situations: Shutdown.",
        "Background: used-after-close — this error's family.",
        "AI-assisted analysis of acme/lib@abcdef0123 (2026-03-05). Data as JSON: /api/errors/0123456789abcdef. \
         Report an issue: GitHub.",
        "Type: exception · Handling: retry",
        "Thrown at src/pool.py:11",
        "View on GitHub (pinned to abcdef0123)",
    ] {
        assert!(paragraphs.iter().any(|text| text == expected), "no {expected:?} in {paragraphs:#?}");
    }
    assert_eq!(page.attributes("#source pre .hl", "id"), ["L11"]);
    let source = "https://github.com/acme/lib/blob/abcdef0123456789abcd/src/pool.py#L10-L12";
    assert_eq!(page.attributes("#source p a", "href"), [source]);
}

#[test]
fn a_bare_record_leaves_out_the_empty_sections_and_says_that_it_is_unexplained() {
    let project = Project::with([record("disk is full", json!({}))]);
    let page = project.build().page("acme/lib/disk-is-full/");
    assert_eq!(page.texts("main h2"), ["Error message"]);
    assert_eq!(
        page.text(".notice"),
        "This error has no explanation yet. If you know what causes it or how to fix it, write one."
    );
    assert!(page.text(".about p").starts_with("Documented from acme/lib. Data as JSON"));
}

#[test]
fn the_heading_is_the_code_or_the_message_cut_at_a_word() {
    let sixty = format!("{} last.", "a".repeat(54));
    let cases = [
        (json!({"errorCode": "E_FULL"}), "disk is full".to_owned(), "E_FULL".to_owned()),
        (json!({}), sixty.clone(), sixty.clone()),
        (json!({}), format!("{sixty} more words than would fit"), format!("{} last…", "a".repeat(54))),
        (
            json!({}),
            format!("{}; unfinished business for later", "b".repeat(55)),
            format!("{}…", "b".repeat(55)),
        ),
        (json!({}), "数".repeat(90), format!("{}…", "数".repeat(60))),
        (json!({}), "two\n  lines".to_owned(), "two lines".to_owned()),
    ];
    let project = Project::with(cases.iter().enumerate().map(|(index, (fields, message, _))| {
        let mut record = record(message, fields.clone());
        record["slug"] = format!("case-{index}").into();
        record
    }));
    project.build();
    for (index, (_, message, heading)) in cases.iter().enumerate() {
        let page = project.page(&format!("acme/lib/case-{index}/"));
        assert_eq!((&page.text("h1"), &page.text("#message")), (heading, message));
    }
}

#[test]
fn the_json_holds_the_record_with_its_defaults_and_unknown_fields() {
    let enveloped = json!({"record": record("in an envelope", json!({"id": "00000000000000e1"})), "datasetVersion": "v7"});
    let undated = record("no {date}", json!({"id": "00000000000000e2", "team": {"name": "core"}}));
    let project = Project::with([full_record(), enveloped, undated]);
    let json = |id: &str| project.json(&format!("site/api/errors/{id}/index.json"));
    project.build();
    assert_eq!(json("00000000000000e1")["datasetVersion"], "v7");
    assert_eq!(json("0123456789abcdef")["datasetVersion"], "2026-03-05T01:30:00Z");
    assert_eq!(json("0123456789abcdef")["record"]["aiAssisted"], true);
    let undated = json("00000000000000e2");
    assert_eq!(undated["datasetVersion"].as_str().unwrap().len(), 16);
    let fields = ["slug", "severity", "messagePattern", "aiAssisted", "team"]
        .map(|key| undated["record"][key].clone());
    assert_eq!(
        fields,
        [json!("no-date"), json!("error"), json!("no (.+?)"), json!(false), json!({"name": "core"})]
    );
}

#[test]
fn a_source_link_that_could_run_a_script_is_not_live() {
    let project =
        Project::with([record("bad link", json!({"filePath": "a.rs", "githubUrl": "javascript:alert(1)"}))]);
    let page = project.build().page("acme/lib/bad-link/");
    assert_eq!(page.texts("#source p"), ["Thrown at a.rs"]);
}

#[test]
fn an_excerpt_without_a_start_is_numbered_from_what_is_known() {
    let excerpt = |slug, fields: Value| {
        let mut record = record(slug, fields);
        record["sourceCode"] = "a()\nb()\nc()".into();
        record
    };
    let project = Project::with([
        excerpt("ends", json!({"sourceCodeEnd": 42, "lineNumber": 41})),
        excerpt("unknown", json!({"lineNumber": 900})),
    ]);
    project.build();
    assert_eq!(project.page("acme/lib/ends/").attributes("#source [data-n]", "id"), ["L40", "L41", "L42"]);
    assert!(!project.page("acme/lib/unknown/").has(".hl"));
}

#[test]
fn the_issue_link_is_filled_in_and_stays_short_whatever_the_message() {
    let long = format!("``` @someone {}", "连接失败 ".repeat(900));
    let project = Project::with([record(&long, json!({"slug": "long"})), full_record()]);
    project.run(&["--base-url", "https://errors.example/sub"]).exits(0);
    let link = |page: &str, part: &str| {
        project.page(page).attributes(&format!(".about a[href*='{part}']"), "href").remove(0)
    };
    let report = link("acme/lib/long/", "/issues/new");
    assert!(report.len() < 2000, "{}", report.len());
    let query: Vec<(String, String)> = url::Url::parse(&report).unwrap().query_pairs().into_owned().collect();
    assert_eq!(query.iter().map(|(key, _)| key).collect::<Vec<_>>(), ["title", "body"]);
    assert!(query[1].1.starts_with("````\n``` @someone 连接失败"), "{}", query[1].1);
    assert!(query[1].1.ends_with("…\n````\nhttps://errors.example/sub/acme/lib/long/"), "{}", query[1].1);
    assert_eq!(link(PAGE, "/issues?"), "https://github.com/acme/lib/issues?q=%22is%20closed%22");
}

#[test]
fn drafts_are_built_only_when_asked_for() {
    let project = Project::with([record("done", json!({})), record("half done", json!({"draft": true}))]);
    project.run(&[]).exits(0).reports("left out 1 draft");
    assert!(!project.has("site/acme/lib/half-done"));
    project.run(&["--drafts"]).exits(0);
    assert!(project.page("acme/lib/half-done/").text(".context").ends_with("draft"));
}

fn scanned_record() -> Value {
    record(
        "nothing to merge on",
        json!({
            "filePath": "lib/table.py", "lineNumber": 41, "lineEnd": 43, "analyzedSha": "abcdef0123",
            "sourceCode": "    if not on:\n        raise ValueError(\n            'nothing to merge on'\n        )\n    go()",
            "sourceCodeStart": 40, "function": "Table.merge", "signature": "def merge(self, on)", "condition": "not on",
            "functionDoc": "Merges <b>rows</b> by `on`.",
            "provokedBy": {"filePath": "tests/test_table.py", "lineNumber": 7, "name": "test_empty_key"},
            "locations": [
                {"filePath": "lib/remote.py", "lineNumber": 9, "function": "Remote.merge", "condition": "except KeyError"},
                {"filePath": "lib/texts.py", "lineNumber": 2},
            ],
        }),
    )
}

const SCANNED: &str = "acme/lib/nothing-to-merge-on/";

#[test]
fn an_unexplained_page_leads_with_what_the_code_says_and_invites_an_explanation() {
    let project = Project::with([scanned_record()]);
    let page = project.build().page(SCANNED);
    assert_eq!(
        page.texts("main > h2, .code-facts :is(p, blockquote, h3, small), .notice"),
        [
            "Error message",
            "When it happens",
            "Raised by Table.merge when not on. table.py:41",
            "Merges <b>rows</b> by on.",
            "In 1 other place",
            "Raised by Remote.merge in except KeyError. remote.py:9",
            "Also at texts.py:2",
            "These facts come from the code.",
            "This error has no explanation yet. If you know what causes it or how to fix it, write one.",
        ]
    );
    assert_eq!(page.text(".code-facts code .k"), "not");
    let files = ["lib/table.py#L41", "lib/remote.py#L9", "lib/texts.py#L2"];
    assert_eq!(
        page.attributes(".code-facts a", "href"),
        files.map(|file| format!("https://github.com/acme/lib/blob/abcdef0123/{file}"))
    );
}

#[test]
fn facts_follow_the_authors_words_and_a_long_condition_gets_a_block() {
    let mut explained = scanned_record();
    explained["triggerScenarios"] = "An empty key.".into();
    explained["condition"] = "a and\nb".into();
    explained["githubUrl"] = "https://code.example/acme/lib/table.py".into();
    let project = Project::with([explained]);
    let page = project.build().page(SCANNED);
    assert_eq!(page.text("#when-it-happens + p"), "Trigger: An empty key.");
    assert_eq!(page.text(".throw-site p"), "Raised by Table.merge when: lib/table.py:41");
    assert_eq!(page.text(".throw-site pre"), "a and\nb");
    assert!(!page.has(".notice, .code-facts a"), "the record lies on a host whose links are not known");
}

#[test]
fn the_whole_throw_statement_is_marked_under_a_signature_that_the_excerpt_lacks() {
    let mut whole = scanned_record();
    whole["errorMessage"] = "whole".into();
    whole["sourceCode"] = "def merge(\n    self,\n    on,\n):\n    raise ValueError('whole')".into();
    let project = Project::with([scanned_record(), whole]);
    let page = project.build().page(SCANNED);
    assert_eq!(page.attributes("#source .hl", "id"), ["L41", "L42", "L43"]);
    assert_eq!(page.text(".signature"), "def merge(self, on)");
    assert!(!project.page("acme/lib/whole/").has(".signature"));
}

#[test]
fn the_page_says_which_releases_raise_the_error_and_how_they_worded_it() {
    let former = json!([
        {"errorMessage": "no room in %s", "until": "0.18.0"},
        {"errorMessage": "no room", "until": "0.9.0"},
    ]);
    let project = Project::with([
        record("disk is full", json!({"since": "0.2.0", "formerMessages": former})),
        record("gone", json!({"since": "1.0", "removedIn": "1.5"})),
        record("just gone", json!({"removedIn": "unreleased"})),
        record("brand new", json!({"since": "unreleased"})),
    ]);
    project.build();
    let said =
        |slug: &str| project.page(&format!("acme/lib/{slug}/")).texts(".releases, #former-messages > *");
    assert_eq!(
        said("disk-is-full"),
        [
            "Raised since 0.2.0.",
            "Worded like this until 0.18.0:",
            "no room in %s",
            "Worded like this until 0.9.0:",
            "no room"
        ]
    );
    assert_eq!(said("gone"), ["Last raised before 1.5, in which it was removed. First raised in 1.0."]);
    assert_eq!(said("just-gone"), ["Removed from the code after the latest release."]);
    assert_eq!(said("brand-new"), ["No release raises this error yet."]);
}

#[test]
fn related_errors_leave_out_twins_and_removed_errors_and_name_the_file_of_others_twins() {
    let thrown = |message, path: &str| record(message, json!({"filePath": path, "slug": path}));
    let project = Project::with([
        thrown("key is null", "a.rs"),
        thrown("key is null", "b.rs"),
        thrown("key is long", "c.rs"),
        record("key is old", json!({"removedIn": "2.0"})),
    ]);
    project.build();
    let related = |slug: &str| project.page(&format!("acme/lib/{slug}/")).texts(".related li");
    assert_eq!(related("a.rs"), ["key is long"]);
    assert_eq!(related("c.rs"), ["key is null a.rs", "key is null b.rs"]);
}

#[test]
fn the_facts_say_which_call_failed_and_leave_out_what_says_nothing() {
    let facts = |condition| json!({"filePath": "a.go", "function": "store.Open", "condition": condition, "functionDoc": "Opens the store.", "httpStatus": 409});
    let project = Project::with([
        record("one", facts("_, err := os.Stat(path); err != nil")),
        record("two", facts("err != nil")),
        record("four", facts("switch(c) { default: … }")),
        record("three", facts("ready && (err := run(); err != nil)")),
    ]);
    project.build();
    let said = |slug: &str| {
        project.page(&format!("acme/lib/{slug}/")).texts(".code-facts :is(p > span:first-child, blockquote)")
    };
    assert_eq!(said("one"), ["Raised by store.Open when os.Stat(path) fails."]);
    assert_eq!(said("four"), ["Raised by store.Open in switch(c) { default: … }."]);
    assert_eq!(said("two"), ["Raised by store.Open."]);
    assert_eq!(said("three"), ["Raised by store.Open when ready && (err := run(); err != nil)."]);
    assert_eq!(project.page("acme/lib/one/").text(".context"), "acme/lib · error · HTTP status 409");
}

#[test]
fn titles_that_differ_only_at_their_end_are_given_whole() {
    let message = |version| {
        format!("this type of chart is not valid in the version that the file states, but in {version}")
    };
    let project =
        Project::with(["v2", "v3"].map(|version| record(&message(version), json!({"slug": version}))));
    assert_eq!(project.build().page("acme/lib/v2/").text("title"), format!("{} · acme/lib", message("v2")));
}

#[test]
fn only_an_exception_at_its_throw_site_is_said_to_be_thrown() {
    let scanned = |message, file: &str, function: Option<&str>| {
        let fields = json!({
            "filePath": file, "lineNumber": 2, "lineEnd": 2, "errorType": "exception", "function": function,
        });
        record(message, fields)
    };
    let project = Project::with([
        scanned("thrown", "a.js", Some("take")),
        scanned("declared", "a.js", None),
        scanned("returned", "a.go", Some("take")),
    ]);
    project.build();
    for (slug, place, is_exception) in [
        ("thrown", "Thrown at a.js:2", true),
        ("declared", "Found at a.js:2", true),
        ("returned", "Found at a.go:2", false),
    ] {
        let page = project.page(&format!("acme/lib/{slug}/"));
        assert_eq!(page.texts("#source p")[0], place);
        assert_eq!(page.text(".about").contains("Type: exception"), is_exception, "{slug}");
    }
}
