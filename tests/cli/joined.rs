//! Scanned records and the project's own error docs as one reference, and what the owner leaves out.

use serde_json::{Value, json};

use crate::harness::{Project, record};

const DOCS: &str = "# Errors

## LIB_FULL

The shelf holds no more. See [the lid](#lib_lid).

![A shelf](shelf.svg)

## LIB_LID

The lid came off.

## LIB_GHOST

Nothing raises this.
";

fn site(code: Option<&str>, slug: &str, message: &str) -> Value {
    record(
        message,
        json!({"errorCode": code, "slug": slug, "filePath": format!("src/{slug}.js"), "lineNumber": 4}),
    )
}

fn project() -> Project {
    let project = Project::with([
        site(Some("LIB_FULL"), "lib-full", "no room for %s"),
        site(Some("LIB_LID"), "lid-loose", "the lid is loose"),
        site(Some("LIB_LID"), "lid-gone", "the lid is gone"),
        site(Some("LIB_NEW"), "lib-new", "this one is new"),
    ]);
    project
        .write("docs/errors.md", DOCS)
        .write("docs/shelf.svg", r#"<svg xmlns="http://www.w3.org/2000/svg"/>"#);
    project.write("errbook.toml", "repo = \"acme/lib\"\n[[catalogs]]\npath = \"docs/errors.md\"\n");
    project
}

#[test]
fn the_code_gives_the_message_and_the_docs_the_prose() {
    let project = project();
    project.run(&["build", "--strict"]).exits(0).prints("Built 5 errors");
    let page = project.page("acme/lib/lib-full/");
    assert_eq!(page.text("#message"), "no room for %s");
    assert!(page.text("main").contains("The shelf holds no more.") && page.has("main img"));
    assert!(page.text("#source").contains("src/lib-full.js:4"));
    assert_eq!(page.text(".credit"), "From the project's docs: errors.md");
    for slug in ["lid-loose", "lid-gone"] {
        assert!(project.page(&format!("acme/lib/{slug}/")).text("main").contains("The lid came off."));
    }
    let todo = project.run(&["todo"]).exits(0).prints("this one is new");
    assert!(!todo.stdout.contains("no room"));
}

#[test]
fn the_addresses_of_the_entries_keep_working() {
    let project = project();
    let alone = Project::copy_of(project.root());
    alone.set_records([]).build();
    project.build();
    let ids: Vec<String> = alone.files("site/e").into_keys().collect();
    assert!(ids.len() == 3 && ids.iter().all(|id| project.has(&format!("site/e/{id}"))));
    assert!(project.page("acme/lib/lib-lid/").has("meta[http-equiv=refresh]"));
    let beside_its_twin = |path: &String| path.starts_with("lib-full-");
    assert!(project.files("site/acme/lib").keys().any(beside_its_twin));
}

#[test]
fn check_lists_the_drift_between_code_and_docs() {
    let project = project();
    let run = project.run(&["check", "--strict"]).exits(0).prints("not documented (1): LIB_NEW");
    run.prints("no throw site found (1): LIB_GHOST");
    let library = &project.run(&["check", "--format", "json"]).json()["libraries"][0];
    assert_eq!(
        (&library["undocumented"], &library["unraised"]),
        (&json!(["LIB_NEW"]), &json!(["LIB_GHOST"]))
    );
}

#[test]
fn a_persons_record_adds_to_the_joined_page() {
    let project = project();
    project.write("records/full.md", "+++\nerrorCode = \"LIB_FULL\"\n+++\n## Solutions\n\n1. Buy a rack.\n");
    project.run(&["build", "--strict"]).exits(0).prints("Built 5 errors");
    let text = project.page("acme/lib/lib-full/").text("main");
    assert!(["no room for", "holds no more", "Buy a rack"].iter().all(|part| text.contains(part)));
}

#[test]
fn an_error_without_a_code_is_joined_by_its_message() {
    let project =
        Project::with([site(None, "bent", "the shelf '%s' is bent"), site(None, "bad", "bad input")]);
    let rows =
        "Code,Message,Explanation\nE1,The shelf {name} is bent.,Too much weight.\nE2,Bad input,Check it.\n";
    project.write("codes.csv", rows);
    project.run(&["--catalog", "codes.csv", "--repo", "acme/lib"]).exits(0).prints("Built 3 errors");
    assert!(project.page("acme/lib/bent/").text("main").contains("Too much weight."));
    assert!(!project.page("acme/lib/bad/").text("main").contains("Check it."));
}

#[test]
fn the_owner_chooses_what_becomes_of_unexplained_errors() {
    let project = project();
    let config = project.read("errbook.toml");
    let build = |choice| {
        project.write("errbook.toml", format!("unexplained = \"{choice}\"\n{config}"));
        project.run(&["--base-url", "https://a.example/"]).exits(0);
        let is_listed = project.read("site/acme/lib/index.html").contains("lib-new");
        let is_found = project.run(&["lookup", "LIB_NEW"]).status == Some(0);
        project.run(&["todo"]).exits(0).prints("this one is new");
        [is_listed, is_found, project.has("site/acme/lib/lib-new")]
    };
    assert_eq!(["listed", "searchable", "omitted"].map(build), [[true; 3], [false, true, true], [false; 3]]);
}

#[test]
fn a_path_that_scan_excludes_leaves_the_site() {
    let fields = |slug, others| json!({"slug": slug, "filePath": "tools/a.py", "sourceCode": "tool code", "locations": others});
    let elsewhere = json!([{"filePath": "src/b.py", "lineNumber": 9}, {"filePath": "tools/c.py"}]);
    let project = Project::with([
        record("only a tool", fields("one", json!([]))),
        record("both", fields("two", elsewhere)),
    ]);
    project.write("errbook.toml", "[scan]\nexclude = [\"tools/\"]\n").build();
    assert!(!project.has("site/acme/lib/one"));
    let text = project.page("acme/lib/two/").text("main");
    assert!(text.contains("src/b.py:9") && !text.contains("tool"), "{text}");
}

#[test]
fn an_opaque_code_is_no_heading() {
    let project = Project::with([site(Some("xd2s"), "a", "the result is closed")]);
    assert_eq!(project.build().page("acme/lib/a/").text("h1"), "the result is closed");
}

#[test]
fn a_record_without_a_code_has_the_one_that_its_statement_names() {
    let raised = |slug, message, code: &str| {
        let place = json!({
            "slug": slug, "filePath": "a.js", "lineNumber": 2, "lineEnd": 3, "sourceCodeStart": 1,
            "sourceCode": format!("// LIB_GHOST\nfail(node,\n  {code});\nfail('LIB_GHOST');"),
        });
        record(message, place)
    };
    let project = project();
    project.set_records([
        raised("argument", "no room", "'LIB_FULL', 'no room'"),
        raised("start", "[LIB_LID] it is off", "text"),
        raised("advice", "see LIB_GHOST", "'see LIB_GHOST'"),
        raised("compared", "it failed", "cause.code === 'LIB_GHOST'"),
    ]);
    project.run(&["check"]).exits(0).prints("no throw site found (1): LIB_GHOST");
    project.build();
    let headings = ["argument", "start", "advice", "compared"]
        .map(|it| project.page(&format!("acme/lib/{it}/")).text("h1"));
    assert_eq!(headings, ["LIB_FULL", "LIB_LID", "see LIB_GHOST", "it failed"]);
}

#[test]
fn neither_a_code_nor_a_message_is_said_twice() {
    let project = project();
    project.set_records([site(Some("LIB_FULL"), "full", "the shelf is full")]);
    project.write(
        "docs/errors.md",
        DOCS.replace(
            "## LIB_FULL\n\nThe shelf holds no more. See [the lid](#lib_lid).\n\n![A shelf](shelf.svg)",
            "## LIB_FULL (7)\n\nThe shelf is full.",
        ),
    );
    let page = project.build().page("acme/lib/full/");
    assert_eq!(page.text("title"), "LIB_FULL (7): the shelf is full · acme/lib");
    assert!(!page.has("#what-it-means") && page.has("#message + .credit"));
    let list = project.page("acme/lib/").text(".listing");
    assert!(list.contains("the shelf is full") && !list.contains("(7)"), "{list}");
}

#[test]
fn a_persons_words_are_not_credited_to_the_docs() {
    let project = project();
    let mut own = site(Some("LIB_FULL"), "lib-full", "no room for %s");
    own["documentation"] = "My own words.".into();
    project.set_records([own]);
    assert_eq!(
        project.build().page("acme/lib/lib-full/").text(".credit"),
        "In part from the project's docs: errors.md"
    );
}

#[test]
fn docs_that_go_by_class_explain_the_classes_with_few_messages() {
    let raised = |slug: &str, class, code: Option<&str>| {
        record(
            &format!("failure {slug}"),
            json!({"slug": slug, "filePath": "a.js", "errorClass": class, "errorCode": code}),
        )
    };
    let project = project();
    let general = ["a", "b", "c", "d"].map(|slug| raised(slug, "ShelfError", None));
    project.set_records(general.into_iter().chain([raised("full", "FullError", Some("E_FULL"))]));
    project.write(
        "docs/errors.md",
        "## FullError\n\nBuy a rack.\n\n## ShelfError\n\nAny failure.\n\n## LidError\n\nIt came off.\n",
    );
    project.run(&["build"]).exits(0).prints("Built 7 errors");
    assert!(project.page("acme/lib/full/").text("main").contains("Buy a rack."));
    assert!(!project.page("acme/lib/a/").has("#what-it-means"));
    assert!(!project.run(&["check"]).exits(0).stdout.contains("E_FULL"));
}

#[test]
fn neither_a_variable_nor_a_part_of_a_documented_message_takes_an_entrys_place() {
    let raised = |message, code| {
        record(
            message,
            json!({"filePath": "a.js", "lineNumber": 1, "lineEnd": 1, "sourceCodeStart": 1, "sourceCode": code}),
        )
    };
    let project = Project::with([
        raised("too small", "fail(step_size, 'too small')"),
        raised("one argument", "fail('bad_call', 'one argument')"),
    ]);
    project.write(
        "codes.csv",
        "Code,Message,Explanation\nstep_size,,Use a multiple.\nbad_call,It takes {count},Count them.\n",
    );
    project.run(&["--catalog", "codes.csv", "--repo", "acme/lib"]).exits(0).prints("Built 4 errors");
}

#[test]
fn the_entry_of_a_class_explains_every_message_of_the_code_that_it_states() {
    let raised = |slug: &str, code| {
        let fields = json!({
            "id": slug.repeat(16), "slug": slug, "filePath": "a.js", "errorClass": "ShelfError", "errorCode": code,
        });
        record(&format!("failure {slug}"), fields)
    };
    let project = project();
    let stated = ["a", "b", "c", "d"].map(|slug| raised(slug, "E_SHELF_BENT"));
    project.set_records(stated.into_iter().chain([raised("e", "E_SHELF")]));
    project.write(
        "docs/errors.md",
        "## ShelfError\n\nIts code is `E_SHELF_BENT`.\n\n## FullError\n\nBuy a rack.\n\n## LidError\n\nIt came off.\n",
    );
    project.run(&["check"]).exits(0).prints("not documented (1): E_SHELF\n");
    assert!(project.build().page("acme/lib/d/").text("main").contains("Its code is E_SHELF_BENT."));
    assert!(!project.page("acme/lib/e/").has("#what-it-means"));
}
