//! The answer to an issue, and a tracker's exports.

use serde_json::json;

use crate::harness::{Project, Run, record};

const PROSE: &str =
    "The **lease** ran out, as [the guide](https://example.com/guide) says. Ask @acme/storage.

| Mode | Limit |
|---|---|
| fast | 5 s |";

fn site() -> Project {
    let twin =
        |path| record("the pool is closed for good", json!({"filePath": path, "documentation": "Closed."}));
    let bare = record("the cache could not be warmed", json!({}));
    let project = Project::with([twin("a.rs"), twin("b.rs"), bare]);
    let front_matter =
        "+++\nrepo = \"acme/lib\"\nerrorCode = \"LK1001\"\nerrorMessage = \"lost the lock of %s\"\n+++";
    let solutions = "1. See [renewing](renew.md#solutions), not `[it](renew.md)`.\n2. Run:\n\n   ```sh\n   acme reset --force\n   ```";
    let callout = ":::warning[Data loss]\nBack up first.\n:::";
    project.write(
        "records/lock.md",
        format!("{front_matter}\n{PROSE}\n\n{callout}\n\n## Solutions\n\n{solutions}\n"),
    );
    project.write(
        "records/renew.md",
        "+++\nrepo = \"acme/lib\"\nerrorMessage = \"cannot renew\"\n+++\n## Solutions\n\n1. Wait.\n",
    );
    project.run(&["--base-url", "https://example.com/errors/"]).exits(0);
    project
}

fn answer(project: &Project, issue: &str) -> Run {
    Run::of(
        &mut project.command(&["lookup", "--issue", "--explained", "--format", "markdown"]),
        issue.as_bytes(),
    )
}

#[test]
fn the_owners_prose_stands_as_written_with_absolute_links() {
    let run = answer(&site(), "Help\n\nLK1001: lost the lock of @someone").exits(0).prints(PROSE);
    let run = run.prints("> [!WARNING]\n> **Data loss**\n>").prints("> Back up first.");
    let run = run.prints(
        "[renewing](https://example.com/errors/acme/lib/cannot-renew/#solutions), not `[it](renew.md)`",
    );
    let run = run.prints("   ```sh\n   acme reset --force\n   ```");
    run.prints("```text\nlost the lock of @someone\n```");
}

#[test]
fn there_is_no_answer_to_a_hidden_example_an_empty_page_or_a_tie() {
    let project = site();
    answer(&project, "A dark theme\n<!-- Paste the code,\nsuch as LK1001. -->\nPlease.").exits(1);
    answer(&project, "the pool is closed for good").exits(1).reports("fit about equally");
    answer(&project, "the cache could not be warmed").exits(1);
    let plain = project.run(&["lookup", "--format", "markdown", "the cache could not be warmed"]).exits(0);
    assert!(!plain.stdout.contains("documented"));
}

#[test]
fn exports_are_read_with_their_comments_and_all_their_pages() {
    let project = site();
    let issue = r#"{"number": 1, "title": "Crash", "body": "LK1001"}"#;
    for (export, matched) in [
        (r#"[{"iid": 1, "title": "Crash", "description": "LK1001"}]"#.to_owned(), 1),
        (r#"[{"title": "Crash", "body": "Below", "comments": [{"body": "LK1001"}]}]"#.to_owned(), 1),
        (r#"[{"title": "Theme", "body": "<!-- such as LK1001 -->"}]"#.to_owned(), 0),
        (format!("[[{issue}], [{issue}]]"), 2),
        (format!("[{issue}][{issue}]\n[{issue}]"), 3),
        (format!("{issue}\n{issue}\n"), 2),
    ] {
        project.write("issues.json", &export);
        let report = project.run(&["todo", "--logs", "issues.json", "--format", "json"]).exits(0).json();
        assert_eq!(report["logs"]["matched"], matched, "{export}");
    }
}
