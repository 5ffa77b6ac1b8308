//! Which of a project's docs are taken for errors, and what is said of the rest.

use crate::catalogues::{CODE_AND_MESSAGE, build, listed, read};
use crate::harness::Project;

const GUIDE: &str = "# Handling errors\n\n## Catching them\n\nTry.\n\n## Logging them\n\nPrint.\n";

#[test]
fn docs_that_list_no_errors_are_refused() {
    let files = [
        ("errors.md", GUIDE),
        ("changes.md", "# Changes\n\n## v112.3\n\nA.\n\n## 2020-01-02\n\nB.\n"),
        ("settings.md", "# Settings\n\n## MAX_SIZE\n\nA.\n\n## MIN_SIZE\n\nB.\n"),
        ("options.md", "| Name | Description |\n|-|-|\n| MAX_SIZE | The most |\n| MIN_SIZE | The least |\n"),
        ("guide.rst", "Guide\n=====\n\nInstall\n-------\n\nA.\n\nRun it\n------\n\nB.\n"),
    ];
    let project = Project::new();
    for (name, text) in files {
        let path = format!("docs/{name}");
        build(project.write(&path, text), &path).exits(1).reports("EB913");
    }
    build(&project, "docs").exits(1).reports("EB913");
    project.write("errbook.toml", "[[catalogs]]\npath = 'docs/errors.md'\nkeys = 'codes'");
    build(&project, "docs/errors.md").exits(0).reports("2 errors");
}

#[test]
fn chapters_are_no_errors_and_codes_that_are_not_read_get_a_warning() {
    let text = "## Overview\n\nA.\n\n## The pool is closed\n\n### Wrong\n\nB.\n\n## No free slot\n\n### Wrong\n\nC.\n";
    let project = read("a.md", text, "left out: `Overview`");
    assert_eq!(listed(&project, &["errorMessage"]), ["No free slot", "The pool is closed"]);
    read("a.md", "## E1: a\n\n## E2: b\n\n## Older\n\n- `E3`: c\n- **E4**: d\n", "EB914");
    read("a.md", "E9: old\n\n## E1: a\n\n## E2: b\n", "1 code that stands elsewhere (`E9`)");
    let tables = "# Errors\n\n| Code | Text |\n|-|-|\n| E1 | a b |\n\n| A | B | C |\n|-|-|-|\n| x y | c d | e f |\n| E2 | g h | i j |\n| E3 | k l | m n |\n";
    read("a.md", tables, "which column of this table is which");
}

#[test]
fn an_error_may_have_a_folder_with_further_pages() {
    let project = Project::new();
    for folder in ["Tool-101", "Tool-102", "Tool-102/sample"] {
        project.write(&format!("index/{folder}/index.md"), "---\ntitle: Some title\n---\nText.\n");
    }
    build(&project, "index").exits(0).reports("1 further page");
    assert_eq!(listed(&project, &["errorCode"]), ["Tool-101", "Tool-102"]);
}

#[test]
fn lists_are_read_from_among_other_docs() {
    let project = Project::new();
    project.write("errors/guide.md", GUIDE).write("errors/help.md", "# Getting help\n\nAsk.\n");
    project.write("errors/input.md", "## `int_type`\n\nA.\n\n## `str_type`\n\nB.\n");
    project.write(
        "errors/usage.md",
        "## [`Model`][lib.Model] is not defined {#no-model}\n\nUse [`build()`][lib.build], [the guide][a-guide], \
         [`Other`][] and [this][own], not rows[0][name], `[a][b.c]` or [WARN][pool].\n\n\
         ## Missing {name} {#no-name}\n\nB.\n\n[own]: https://acme.example/\n",
    );
    build(&project, "errors").exits(0).reports("4 errors").reports("`guide.md`, `help.md`");
    let expected = [
        "int_type | int_type",
        "no-model | Model is not defined",
        "no-name | Missing {name}",
        "str_type | str_type",
    ];
    assert_eq!(listed(&project, CODE_AND_MESSAGE), expected);
    let text = project.page("acme/lib/no-model/").text("main");
    let shown = "Use build(), the guide, Other and this, not rows[0][name], [a][b.c] or [WARN][pool].";
    assert!(text.contains(shown), "{text}");
}

#[test]
fn the_quotation_with_which_most_files_open_is_the_message() {
    let project = Project::new();
    project.write(
        "errors/full.mdx",
        "---\ntitle: No room.\n---\n\n> **PoolFull**: All [slots](/slots) are taken\n\nWait.\n",
    );
    project.write("errors/shut.md", "# Shut\n\n> `the pool is shut`\n");
    project.write("errors/old.md", "# Old\n\n> **Note:** it is gone\n");
    build(&project, "errors").exits(0);
    let expected =
        ["All slots are taken | No room. | PoolFull", "Old | Old | null", "the pool is shut | Shut | null"];
    assert_eq!(listed(&project, &["errorMessage", "title", "errorClass"]), expected);
}

#[test]
fn a_table_keeps_the_markdown_of_its_cells_and_both_rows_of_a_line() {
    let text = format!(
        "{GUIDE}\n## All\n\n| Code | Message | Fix |\n|-|-|-|\n| <a id=\"e1\">E1</a> | no `<x>` | Call `a\\|b`, see [this][doc]. |\n\
         | E2 | shut | - | <code>E3</code> | old | Renew. || E4 | odd | Even. |\n| E5 | cut | One | two |\n\n\
         [doc]: https://acme.example/doc\n"
    );
    let project = read("a.md", &text, "EB925");
    let expected = ["E1 | no <x>", "E2 | shut", "E3 | old", "E4 | odd", "E5 | cut"];
    assert_eq!(listed(&project, CODE_AND_MESSAGE), expected);
    assert_eq!(listed(&project, &["solutions"])[1..3], ["[]", r#"["Renew."]"#]);
    let page = project.page("acme/lib/e1/");
    assert!(page.texts("main code").contains(&"a|b".into()));
    assert!(page.attributes("main a", "href").contains(&"https://acme.example/doc".into()));
}

#[test]
fn front_matter_hides_a_page_or_a_whole_list() {
    let project = Project::new();
    for (code, flag) in
        [("E1", "draft: true"), ("E2", "published: false"), ("E3", "unlisted: true"), ("E4", "a: b")]
    {
        project.write(&format!("errors/{code}.md"), format!("---\n{flag}\n---\nText.\n"));
    }
    project.write("more.md", "---\npublished: false\n---\n## E5: a\n\n## E6: b\n");
    project.run(&["build", "--catalog", "errors", "--catalog", "more.md", "--repo", "acme/lib"]).exits(0);
    let has_page = |code: u8| project.has(&format!("site/acme/lib/e{code}/index.html"));
    assert_eq!(Vec::from_iter((1..=6).filter(|code| has_page(*code))), [3, 4]);
    assert!(!project.page("acme/lib/").text("main").contains("E3"));
}

#[cfg(unix)]
#[test]
fn a_link_is_followed_only_to_docs_of_the_catalogue_or_to_a_namesake() {
    let (project, elsewhere) = (Project::new(), Project::new());
    elsewhere.write("private.md", "## E8: a\n\n## E9: b\n");
    project.write("errors/E1.md", "One.\n").write("notes.md", "Two.\n").write(".env", "KEY=1\n");
    project.write("errors/.old/E1.md", "Old.\n");
    let link = |target, name| std::os::unix::fs::symlink(target, project.path(name)).unwrap();
    link(project.path("errors/E1.md"), "errors/E2.md");
    link(project.path("notes.md"), "errors/E5.md");
    link(project.write("src/e7.md", "Seven.\n").path("src/e7.md"), "errors/E7.md");
    link(project.path("errors/.old/E1.md"), "errors/E6.md");
    link(elsewhere.path("private.md"), "errors/E3.md");
    link(project.path(".env"), "errors/E4.md");
    link(elsewhere.path("private.md"), "list.md");
    build(&project, "errors").exits(0).reports("EB926");
    assert_eq!(listed(&project, &["errorCode"]), ["E1", "E2", "E7"]);
    build(&project, "list.md").exits(1).reports("EB926");
}

#[test]
fn a_stressed_row_heads_a_group_and_a_mark_is_no_part_of_a_code() {
    let text = "| Code | Message |\n|-|-|\n| **E1** | *Disks* |\n| E101 (*) | a b |\n| E102† | c d |\n\
        | **E2** | *Users* |\n| E201 [1] | e f |\n";
    let expected = [r#"E101 | ["disks"]"#, r#"E102 | ["disks"]"#, r#"E201 | ["users"]"#];
    assert_eq!(listed(&read("a.md", text, "3 errors"), &["errorCode", "tags"]), expected);
}

#[test]
fn a_no_break_space_hides_no_heading() {
    let project = read("a.md", "##\u{a0}E1:\u{a0}a\u{a0}b\n\n## E2: c\n", "2 errors");
    assert_eq!(listed(&project, CODE_AND_MESSAGE), ["E1 | a b", "E2 | c"]);
}
