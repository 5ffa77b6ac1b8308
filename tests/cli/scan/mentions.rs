//! What the project has already written about an error: in its docs, comments, tests and issues.

use serde_json::{Value, json};

use crate::harness::Project;

const POOL: &str = r#"
class LeaseLost(Exception):
    """Another worker took over after this one missed its heartbeat."""

def take(pool, size):
    # Two writers would corrupt the journal, so the second must wait.
    if pool.busy:
        raise RuntimeError("another operation is in progress")
    # Read the size.
    if size > pool.room:
        raise ValueError(f"pool {pool.name} has no room for {size} connections")
    if pool.expired:
        raise LeaseLost("the lease was lost")
    print("the journal ends in the middle of a frame")
"#;
const BUSY: &str = "acme/lib/another-operation-is-in-progress/";
const FAQ: &str = "# Questions\n\n## Why does `take` fail?\n\nYou may see:\n\n```\nRuntimeError: another operation is in \
    progress\n```\n\nWait for the <script>other</script> [writer](https://example.org), or call `pool.abort()`.\n\n\
    ## Colours\n\nThey are blue.\n";

fn library(more: &[(&str, &str)]) -> Project {
    Project::with_library(&[&[("pool.py", POOL)], more].concat())
}

/// For each record, one key of its mentions of one kind.
fn found(project: &Project, kind: &str, key: &str) -> Value {
    let of_record = |record: &Value| -> Value {
        let mentions = record["mentions"].as_array().into_iter().flatten();
        mentions.filter(|it| it["kind"] == kind).map(|it| it[key].clone()).collect()
    };
    project.front_matters().iter().map(of_record).collect()
}

fn edit(project: &Project, old: &str, new: &str) {
    let file = "records/acme/lib/another-operation-is-in-progress.md";
    assert!(project.read(file).contains(old));
    project.write(file, project.read(file).replace(old, new));
}

#[test]
fn a_passage_that_quotes_the_message_is_on_the_page_as_text() {
    let project = library(&[("docs/faq.md", FAQ)]);
    project.scan();
    project.write("errbook.toml", "unexplained = 'omitted'");
    let page = project.build().page(BUSY);
    let said = [
        "Why does take fail?",
        "You may see:",
        "RuntimeError: another operation is in progress",
        "Wait for the <script>other</script> writer, or call pool.abort().",
    ];
    assert_eq!(page.texts(".passage :is(p, pre)"), said);
    let commit = project.git(&["rev-parse", "HEAD"]);
    let link = format!("https://github.com/acme/lib/blob/{commit}/docs/faq.md#why-does-take-fail");
    assert_eq!(page.attributes(".passage a", "href"), [link]);
    assert!(!page.has(".notice") && !project.has("site/acme/lib/the-lease-was-lost/index.html"));
}

#[test]
fn values_may_fill_the_placeholders_in_mdx_and_restructured_text() {
    let mdx = "---\ntitle: Sizing\n---\nimport Tip from './tip';\n\n<Tip>\n    The error `pool main has no room for 40 \
        connections` means that `max_size` is too low.\n</Tip>\n";
    let rst = "Help\n====\n\nThe lease was lost\n------------------\n\nThis error follows a long pause. Raise ``ttl``.\n";
    let project = library(&[("docs/sizing.mdx", mdx), ("docs/help.rst", rst)]);
    project.scan();
    assert_eq!(
        found(&project, "docs", "url"),
        json!([[], ["docs/sizing.mdx"], ["docs/help.rst#the-lease-was-lost"]])
    );
    assert_eq!(found(&project, "docs", "excerpt")[2][0], "This error follows a long pause. Raise `ttl`.");
}

#[test]
fn changelogs_drafts_examples_and_chance_phrases_are_no_mentions() {
    let line = "- Fix the error \"another operation is in progress\" after a crashed writer left its journal behind.\n";
    let project = library(&[
        ("CHANGELOG.md", line),
        ("README.md", &format!("# Pool\n\n## 1.2.0\n\n### Fixed\n\n{line}")),
        ("docs/next.md", &format!("---\ndraft: true\n---\n{line}")),
        (
            "docs/use.md",
            "Calls queue up without an error while another operation is in progress, and run later on.\n",
        ),
        (
            "docs/own.md",
            "Raise errors of your own from any hook:\n\n```py\nraise Busy(\"another operation is in progress\")\n```\n",
        ),
    ]);
    project.scan();
    assert_eq!(found(&project, "docs", "url"), json!([[], [], []]));
}

#[test]
fn a_catalogue_does_not_show_again_as_a_mention() {
    let errors = "# Errors\n\n## POOL_001\n\nanother operation is in progress\n\nThe error `another operation is in progress` \
        asks you to wait for the first writer.\n\n## POOL_002\n\nThe disk is full.\n";
    let project = library(&[("docs/errors.md", errors)]);
    project.scan();
    assert!(project.build().page(BUSY).has(".passage"));
    project.run(&["--catalog", "lib/docs/errors.md", "--repo", "acme/lib"]).exits(0);
    assert!(!project.page(BUSY).has(".passage"));
}

#[test]
fn comments_class_docs_and_tests_are_quoted_unless_the_site_has_no_source() {
    let test = "def test_room():\n    assert Pool().room\n    pool = Pool(room=1, password=\"hx7Qp2Lw9zRt\")\n    \
        with pytest.raises(ValueError, match=\"has no room for\"):\n        take(pool, 2)\n    assert pool.open\n";
    let project = library(&[("tests/test_pool.py", test)]);
    project.scan();
    let comment = "Two writers would corrupt the journal, so the second must wait.";
    assert_eq!(found(&project, "comment", "excerpt"), json!([[comment], [], []]));
    assert_eq!(found(&project, "class", "title"), json!([[], [], ["LeaseLost"]]));
    let example = found(&project, "test", "excerpt")[1][0].as_str().unwrap().to_owned();
    assert!(example.starts_with("pool = Pool(") && example.ends_with("\n    take(pool, 2)"), "{example}");
    assert!(!example.contains("hx7Qp2Lw9zRt"));
    let page = project.build().page(BUSY);
    assert_eq!(
        page.texts(".code-facts :is(figcaption, blockquote), .notice"),
        ["A comment in the code pool.py:6", comment]
    );

    project.write("errbook.toml", "[outputs]\nsource = false");
    for (name, bytes) in project.build().files("site") {
        let text = String::from_utf8_lossy(&bytes);
        assert!(
            !["Two writers", "missed its heartbeat", "room=1"].iter().any(|it| text.contains(it)),
            "{name}"
        );
    }
}

#[test]
fn a_variant_or_a_constant_gives_its_own_doc_comment_and_not_that_of_its_group() {
    let go = "package db\n\nvar (\n\t// Errors which callers may compare against.\n\tErrClosed = errors.New(\"db is closed\")\n\
        \t// ErrStale means that a newer snapshot replaced this one.\n\tErrStale = errors.New(\"stale read\")\n)\n";
    let rust = "/// All that can go wrong.\n#[derive(thiserror::Error)]\nenum Error {\n    /// The server hung up before it \
        answered.\n    #[error(\"connection lost\")]\n    Lost,\n    /// The frame is too long.\n    #[error(\"frame too long\")]\n    Long,\n}\n";
    let project = Project::with_library(&[("db.go", go), ("src/error.rs", rust)]);
    project.scan();
    assert_eq!(found(&project, "class", "title"), json!([[], ["ErrStale"], ["Lost"], []]));
}

#[test]
fn sync_follows_the_docs_and_never_fails_a_check_for_them() {
    let project = library(&[]);
    project.scan();
    let commit = project.commit(&[("docs/faq.md", FAQ)]);
    project.run(&["sync", "lib", "--check", "--strict"]).exits(0);
    project.sync();
    assert_eq!(found(&project, "docs", "title")[0], json!(["Why does `take` fail?"]));
    assert_eq!(project.field("analyzedSha")[0], commit);

    edit(&project, "Wait for the", "Await the");
    let edited = project.files("records");
    project.sync();
    assert_eq!(project.files("records"), edited);

    project.commit(&[("docs/faq.md", "Nothing.")]);
    project.sync();
    assert_eq!(found(&project, "docs", "title")[0], json!([]));
}

#[test]
fn a_hidden_mention_stays_hidden() {
    let project = library(&[("docs/faq.md", FAQ)]);
    project.scan();
    edit(&project, "kind = \"docs\"", "kind = \"docs\", hidden = true");
    project.commit(&[
        ("docs/faq.md", &FAQ.replace("Wait", "Do wait")),
        ("pool.py", &POOL.replace("Two", "Several")),
    ]);
    project.sync();
    assert_eq!(found(&project, "docs", "hidden")[0], json!([true]));
    assert!(!project.build().page(BUSY).has(".passage"));
}

fn issue(number: u32, state: &str, log: &str) -> Value {
    json!({
        "number": number, "title": format!("Help <b>{number}</b>"), "state": state, "author": {"login": "reporter-name"},
        "url": format!("https://github.com/acme/lib/issues/{number}"), "body": format!("Private words.\n\n```\n{log}\n```"),
    })
}

#[test]
fn issues_are_listed_closed_first_and_lead_the_home_page() {
    let project = library(&[]);
    project.scan();
    let state = |number| if number == 2 { "CLOSED" } else { "OPEN" };
    let mut issues: Vec<_> = (1..=7)
        .map(|number| issue(number, state(number), "RuntimeError: another operation is in progress"))
        .collect();
    issues.extend([issue(8, "OPEN", "LeaseLost: the lease was lost"), issue(9, "OPEN", "KeyError: 'x'")]);
    issues[6]["confidential"] = true.into();
    project.write("issues.json", json!(issues).to_string());
    project.run(&["scan", "lib", "--issues", "issues.json"]).exits(0);
    let listed = json!([[2, 6, 5, 4, 3], [], [8]]);
    assert_eq!(found(&project, "issue", "number"), listed);

    // Neither a run without an export nor one with a part of the tracker loses them.
    project.commit(&[("pool.py", &format!("\n{POOL}"))]);
    project.sync();
    project.scan();
    project.write("issues.json", json!([issues[5]]).to_string());
    project.run(&["scan", "lib", "--issues", "issues.json"]).exits(0);
    assert_eq!(found(&project, "issue", "number"), listed);

    assert_eq!(project.build().page(BUSY).texts(".issues li")[0], "#2 Help <b>2</b> closed");
    let cards = project.page("").texts("#most-reported + ul small");
    assert_eq!(cards, ["6 issues · RuntimeError · pool.py:9", "1 issue · LeaseLost · pool.py:14"]);
    for (name, bytes) in project.files("site").into_iter().chain(project.files("records")) {
        let text = String::from_utf8_lossy(&bytes);
        assert!(!["Private words", "reporter-name", "issues/7"].iter().any(|it| text.contains(it)), "{name}");
    }
}

#[test]
fn a_sentence_that_a_log_shows_gets_a_record() {
    let project = library(&[]);
    project.commit(&[("start.py", "print('reading the settings of the pool')")]);
    let logs =
        ["the journal ends in the middle of a frame", "reading the settings of the pool\nKeyError: 'x'"];
    project.write("issues.json", json!([issue(1, "OPEN", logs[0]), issue(2, "OPEN", logs[1])]).to_string());
    for _ in 0..2 {
        project.run(&["scan", "lib", "--issues", "issues.json"]).exits(0);
        assert_eq!(found(&project, "issue", "number"), json!([[], [], [], [1]]));
    }
    assert_eq!(project.field("errorMessage")[3], "the journal ends in the middle of a frame");
    project.run(&["sync", "lib", "--check", "--strict"]).exits(0);
}

#[test]
fn a_bad_export_is_refused_before_anything_is_written() {
    let project = library(&[]);
    project.write("cut.json", "[{\"number\": 1,").write("bare.json", "[{\"title\": \"Help\"}]");
    project.write("empty.json", "\n").write("notes.json", r#"[{"noteable_iid": 4, "body": "Me too."}]"#);
    for (file, status, code) in [
        ("none.json", 2, "EB732"),
        ("cut.json", 1, "EB733"),
        ("bare.json", 1, "EB734"),
        ("empty.json", 1, "EB755"),
        ("notes.json", 1, "EB756"),
    ] {
        project.run(&["scan", "lib", "--issues", file]).exits(status).reports(code);
    }
    assert!(project.front_matters().is_empty());
}

#[test]
fn a_page_says_nothing_twice() {
    let place = |version| json!({"filePath": format!("spark/{version}/src/Scan.java"), "lineNumber": 4, "function": "Scan.run"});
    let facts = json!({
        "filePath": "core/Table.java", "function": "Table.open", "condition": "table == null", "analyzedSha": "abcdef0123",
        "functionDoc": "Throws if the table is invalid.", "locations": [place("v3"), place("v4")],
    });
    let bare = json!({"filePath": "a.py", "sourceCode": "fail()", "provokedBy": {"filePath": "test_a.py"}});
    let project = Project::with([
        crate::harness::record("Invalid table: null", facts),
        crate::harness::record("bare", bare),
    ]);
    assert_eq!(
        project.build().page("acme/lib/invalid-table-null/").texts(".code-facts :is(p, blockquote)"),
        ["Raised by Table.open. Table.java", "Raised by Scan.run. v3/…/Scan.java:4 v4/…/Scan.java:4"]
    );
    assert_eq!(project.page("acme/lib/bare/").texts("main h2")[..2], ["Error message", "Source"]);
}

#[test]
fn a_row_that_names_the_code_gives_its_cells_and_a_flag_with_the_code_gives_nothing() {
    let code = "const e = new Error('bad route');\ne.code = 'ERR_ROUTE_TAKEN';\nthrow e;\n";
    let table = "| Code | Cause | Since |\n|---|---|---|\n| `ERR_ROUTE_TAKEN` | Two handlers claim one [`path`][api.path]. | 4 |\n";
    let flag = "{% hint %}\nPass `--ignore=ERR_ROUTE_TAKEN` to silence any one error of your choice.\n{% endhint %}\n";
    let project = Project::with_library(&[("a.js", code), ("docs/codes.md", table), ("docs/flags.md", flag)]);
    project.scan();
    assert_eq!(found(&project, "docs", "excerpt"), json!([["Two handlers claim one `path`."]]));
}

#[test]
fn a_test_that_announces_the_error_is_quoted_with_the_call_after_it() {
    let code = "<?php\nfunction take($size) {\n    // LCOV_EXCL_LINE: never reached on any supported platform\n    \
        throw new ValueError('The size must be positive');\n}\n";
    let test = "<?php\nclass PoolTest\n{\n    public function testSize(): void\n    {\n        \
        $this->expectExceptionMessage('The size must be positive');\n\n        take(-1);\n    }\n}\n";
    let project = Project::with_library(&[("src/pool.php", code), ("tests/PoolTest.php", test)]);
    project.scan();
    assert!(found(&project, "test", "excerpt")[0][0].as_str().unwrap().ends_with("\ntake(-1);"));
    assert_eq!(found(&project, "comment", "excerpt"), json!([[]]));
}

#[test]
fn the_apis_list_comments_apart_from_their_issues() {
    let log = "RuntimeError: another operation is in progress";
    let web = |path: &str| format!("https://github.com/acme/lib/{path}");
    let api = |number: u32| format!("https://api.github.com/repos/acme/lib/issues/{number}");
    let issues = json!([
        {"number": "#1", "title": "Stuck", "state": "CLOSED ", "body": null, "comments": 2, "url": api(1), "html_url": web("issues/1")},
        {"number": 2, "title": "Wait for it", "state": "MERGED", "body": log, "url": web("pull/2")},
        {"iid": 3, "title": "Hangs", "state": "opened", "description": "", "web_url": web("-/issues/3")},
        {"iid": 4, "title": "Secret", "confidential": true, "description": "", "web_url": web("-/issues/4")},
    ]);
    let comments = json!([
        {"issue_url": api(1), "html_url": web("issues/1#issuecomment-7"), "body": log},
        {"issue_url": api(1), "html_url": web("issues/1#issuecomment-8"), "body": log},
        {"issue_url": api(9), "html_url": web("issues/9#issuecomment-9"), "body": log},
        {"noteable_iid": 3, "body": log},
        {"noteable_iid": 4, "body": log},
    ]);
    let project = library(&[]);
    project.write("issues.json", issues.to_string()).write("comments.json", comments.to_string());
    project.run(&["scan", "lib", "--issues", "comments.json", "--issues", "issues.json"]).exits(0);
    assert_eq!(found(&project, "issue", "url")[0], json!([web("issues/1"), web("-/issues/3")]));
    assert_eq!(found(&project, "issue", "state")[0], json!(["closed", "open"]));
}

#[test]
fn a_passage_must_tell_of_this_very_error() {
    let code = "def get(name):\n    raise KeyError(f'Plugin {name} not found')\n\n\
        def pull(url, why):\n    raise OSError(f'The {url} file could not be downloaded: {why}')\n\n\
        def push(url, why):\n    raise OSError(f'The {url} file could not be downloaded ({why})')\n\n\
        def run():\n    raise OSError('the query was already executed')\n";
    let faq = "## Plugin not found\n\nThis error means that the registry lacks a release of it.\n\n\
        ## Proxies\n\nWhy do I get \"The index file could not be downloaded: timeout\" behind a company's proxy?\n\n\
        Set `HTTPS_PROXY`.\n\n\
        ## Stacks\n\nQueries no longer store a stack for debugging `the query was already executed` errors.\n";
    let project = Project::with_library(&[("a.py", code), ("docs/faq.md", faq)]);
    project.scan();
    assert_eq!(found(&project, "docs", "title"), json!([[], ["Proxies"], [], []]));
    assert!(found(&project, "docs", "excerpt")[1][0].as_str().unwrap().ends_with("Set `HTTPS_PROXY`."));
}

#[test]
fn a_comment_on_something_else_and_a_test_without_its_cause_are_left_out() {
    let code = "# Internal utilities, kept out of the public names.\nclass StoreError(Exception):\n    pass\n\n\
        def start(app):\n    # Add a route, since the folder does not have to exist for the static host yet.\n    if app.folder:\n        \
        assert app.host, 'the static host is missing'\n    # The identifier of the activity in the feed. Read only.\n    \
        if app.id == '':\n        raise StoreError('could not save the app')\n";
    let settings = "        'key': 1,\n".repeat(14);
    let test = format!(
        "def test_save():\n    app = make({{\n{settings}    }})\n    with pytest.raises(StoreError, match='could not save the app'):\n        start(app)\n"
    );
    let project = Project::with_library(&[("a.py", code), ("tests/test_a.py", &test)]);
    project.scan();
    let records = project.front_matters();
    assert_eq!(records[1]["provokedBy"]["name"], "test_save");
    assert!(records.iter().all(|record| record["mentions"].is_null()), "{records:?}");
}

#[test]
fn output_in_the_docs_is_about_its_innermost_error_and_not_about_another_programs() {
    let code = "def a():\n    raise OSError('failed to create the cluster')\n\ndef b():\n    raise OSError('the node never became ready')\n\n\
        def c(name):\n    raise ImportError(f'No module named {name}')\n\ndef d(name):\n    raise OSError(f'failed to pull image {name}')\n";
    let outputs = [
        "ERROR: failed to create the cluster: the node never became ready",
        "ModuleNotFoundError: No module named 'csv'",
        "failed to pull image layers from the mirror of this region",
        "Failed to pull image \"web\": access denied",
    ];
    let section = |output| {
        format!(
            "## Help\n\nThis error:\n\n```\n{output}\n```\n\nIt means that a step of the setup was skipped.\n\n"
        )
    };
    let usage = "## Exit codes\n\n126 stands for a command that cannot run at all:\n\n```\nError: failed to create the cluster\n```\n\n\
        ## Testing for errors\n\nThese helpers compare what was logged:\n\n```\nassert_fatal 'failed to create the cluster'\n```\n\n\
        ## Formats\n\nErrors are objects with one key each:\n\n```\n{\"detail\": \"failed to create the cluster\"}\n```\n\n\
        ## Errors\n\n`FAILED_TO_CREATE_THE_CLUSTER` is the fallback status of every request.\n";
    let faq = outputs.map(section).concat();
    let project = Project::with_library(&[("a.py", code), ("docs/faq.md", &faq), ("docs/usage.md", usage)]);
    project.scan();
    assert_eq!(found(&project, "docs", "url"), json!([[], ["docs/faq.md#help"], [], []]));
}

#[test]
fn a_test_that_expects_the_message_to_be_absent_is_no_example() {
    let test = "test('runs', () => {\n  const out = run()\n  expect(out.stderr).not.toMatch('no test files were found')\n})\n";
    let project = Project::with_library(&[
        ("a.js", "throw new Error('no test files were found')"),
        ("a.test.js", test),
    ]);
    project.scan();
    assert_eq!(found(&project, "test", "title"), json!([[]]));
}

#[test]
fn a_check_of_what_was_caught_is_quoted_with_the_call_that_raised_it() {
    let test = "def test_room(self):\n    with self.assertRaises(ValueError) as raises:\n        take(Pool(), 2)\n    \
        self.assertIn(\n        'has no room for', str(raises.exception))\n";
    let project = library(&[("tests/test_pool.py", test)]);
    project.scan();
    assert!(found(&project, "test", "excerpt")[1][0].as_str().unwrap().contains("take(Pool(), 2)"));
}

#[test]
fn a_problems_symptom_and_solution_are_one_passage() {
    let guide = "## Two writers\n\n### Symptom\n\n```\nRuntimeError: another operation is in progress\n```\n\n\
        ### Solution\n\nStop the first writer, or call `pool.abort()`.\n\n## Colours\n\nThey are blue.\n";
    let project = library(&[("docs/troubleshooting.md", guide)]);
    project.scan();
    assert_eq!(found(&project, "docs", "url")[0], json!(["docs/troubleshooting.md#two-writers"]));
    assert!(found(&project, "docs", "excerpt")[0][0].as_str().unwrap().ends_with("call `pool.abort()`."));
}
