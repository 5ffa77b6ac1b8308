//! Catalogues in Markdown and MDX: a folder with a file for each error, or a file with a heading for each.

use serde_json::Value;

use crate::catalogues::{CODE_AND_MESSAGE, build, listed, read};
use crate::harness::Project;

#[test]
fn a_folder_has_a_page_per_file_and_its_links_lead_to_the_new_pages() {
    let project = Project::new();
    project
        .write("errors/README.md", "About these files.")
        .write("errors/E0002.md", "# E0002: Moved\n\nSee [the first](./E0001.md).\n");
    project.write("errors/E0001.md", "A value was used twice.\n\n```compile_fail\n# fn hidden() {}\nlet a = 1;\n```\n\nOr [the next](E0002.md).\n");
    project.write("records/more.md", "---\nerrorCode: E0001\n---\n## Solutions\n\n- Clone it.\n");
    project
        .run(&["build", "--strict", "--catalog", "errors", "--repo", "acme/lib"])
        .exits(0)
        .reports("named by code: 2 errors");
    assert_eq!(listed(&project, &["errorCode", "title"]), ["E0001 | null", "E0002 | Moved"]);
    let (first, second) = (project.page("acme/lib/e0001/"), project.page("acme/lib/e0002/"));
    assert!(!first.has("#message") && first.text("pre").trim() == "let a = 1;");
    assert!(first.attributes("main p a", "href").contains(&"../e0002/index.html".into()));
    assert!(second.attributes("main p a", "href").contains(&"../e0001/index.html".into()));
    assert!(project.page("acme/lib/").text("main").contains("A value was used twice."));
}

#[test]
fn an_mdx_page_takes_its_title_as_its_message_and_shows_the_text_of_components() {
    let project = Project::new();
    let page = "---\ntitle: The cache is stale\n---\nimport Tip from './tip'\n\n## Why This Error Occurred\n\n\
        <Tip title=\"Mind\" when={a > b}>\n    Old `<Data>` is kept. {/* hidden */}\n</Tip>\n\nRead [the guide](/docs/guide).\n";
    project.write("errors/stale-cache.mdx", page);
    project.write(
        "errbook.toml",
        "[[catalogs]]\npath = 'errors'\ndocs_url = 'https://acme.example/docs/errors/'",
    );
    build(&project, "errors").exits(0).reports("EB909").reports("stale-cache.mdx:8");
    let page = project.page("acme/lib/stale-cache/");
    assert_eq!(listed(&project, CODE_AND_MESSAGE), ["stale-cache | The cache is stale"]);
    assert!(page.text("h1") == "The cache is stale" && !page.has("#message"));
    let text = page.text("main");
    assert!(
        text.contains("Mind")
            && text.contains("Old <Data> is kept.")
            && !text.contains("Tip")
            && !text.contains("hidden"),
        "{text}"
    );
    assert!(page.attributes("main a", "href").contains(&"https://acme.example/docs/guide".into()));
}

#[test]
fn an_element_with_the_attributes_of_jsx_shows_its_text_as_markdown() {
    let project = Project::new();
    let page = "# Stale\n\n<div\n  style={{\n    margin: '1rem 0',\n  }}\n>\n  Read{' '}\n  [the guide](https://acme.example/guide).\n</div>\n\n\
        <details><summary>More</summary>\n\nClear it.\n\n</details>\n";
    project.write("errors/stale-cache.mdx", page);
    build(&project, "errors").exits(0).reports("`<div>`");
    let page = project.page("acme/lib/stale-cache/");
    let text = page.text("main");
    assert!(!["div", "margin", "{", "]("].iter().any(|mark| text.contains(mark)), "{text}");
    assert!(page.attributes("main p a", "href").contains(&"https://acme.example/guide".into()));
    assert_eq!(page.text("main details summary"), "More");
}

#[test]
fn a_log_finds_a_page_by_its_slug_or_by_its_title() {
    let project = Project::new();
    project.write(
        "errors/stale-cache.md",
        "# The &#x62;uild/ cache of `pool\\_a` is *too* old\\!\n\nClear it.\n",
    );
    project.write("errors/no-host.md", "# No host is set\n\nSet one.\n");
    build(&project, "errors").exits(0).reports("named by slug");
    // A log may show the backticks, and the page does not.
    let title = "The build/ cache of `pool\\_a` is too old!";
    assert!(!project.page("acme/lib/stale-cache/").text("main").contains('`'));
    for log in
        ["Error: see https://acme.example/docs/messages/stale-cache", "3:1 warning acme/stale-cache", title]
    {
        let hits: Value =
            serde_json::from_str(&project.run(&["lookup", "--format", "json", log]).exits(0).stdout).unwrap();
        assert_eq!(hits[0]["message"], title, "{log}");
    }
    project.write("errbook.toml", "[[catalogs]]\npath = 'errors'\nkeys = 'names'");
    build(&project, "errors").exits(0);
    assert_eq!(listed(&project, &["errorCode", "slug"]), ["null | no-host", "null | stale-cache"]);
}

#[test]
fn one_file_has_a_page_per_heading_with_its_definitions_and_anchors() {
    let text = "# Errors\n\n## 1. How they work\n\nIntro.\n\n## Network\n\n<a id=\"old-name\"></a>\n\n### `ERR_NO_ROUTE`\n\n\
        See [`ERR_FULL`][] and [the manual].\n\n## Disk\n\n### ERR_FULL: no room on <path>\n\nUnlike [this](#old-name).\n\n\
        #### How to fix\n\n1. Free some.\n\n[`ERR_FULL`]: #err_full\n[the manual]: https://acme.example/manual\n";
    let project = read("errors.md", text, "a heading for each code: 2 errors");
    let expected =
        [r#"ERR_FULL | no room on <path> | ["disk"]"#, r#"ERR_NO_ROUTE | ERR_NO_ROUTE | ["network"]"#];
    assert_eq!(listed(&project, &["errorCode", "errorMessage", "tags"]), expected);
    let links =
        |slug: &str| project.page(&format!("acme/lib/{slug}/")).attributes("main p a", "href").join(" ");
    assert!(links("err-no-route").contains("../err-full/index.html https://acme.example/manual"));
    assert!(links("err-full").contains("../err-no-route/index.html"));
}

#[test]
fn a_file_name_may_have_words_after_its_code() {
    let project = Project::new();
    build(project.write("errors/E001-disk-full.md", "# E001: Disk full\n\nNo room.\n"), "errors").exits(0);
    assert_eq!(listed(&project, &["errorCode", "title"]), ["E001 | Disk full"]);
}

#[test]
fn a_folder_may_hold_files_that_each_list_several_errors() {
    let project = Project::new();
    project.write(
        "errors/pool.md",
        "## pool_closed\n\n> The pool is closed\n\nOpen it.\n\n## pool_full\n\n> No free slot\n",
    );
    project
        .write("errors/template.md", "## tag_open\n\n> A tag is open\n\n## tag_empty\n\n> A tag is empty\n");
    build(&project, "errors").exits(0).reports("with a heading for each error: 4 errors");
    let expected = [
        "pool_closed | The pool is closed | Open it.",
        "pool_full | No free slot | null",
        "tag_empty | A tag is empty | null",
        "tag_open | A tag is open | null",
    ];
    assert_eq!(listed(&project, &["errorCode", "errorMessage", "documentation"]), expected);
}

#[test]
fn where_most_files_are_one_error_no_file_is_a_list() {
    let project = Project::new();
    project
        .write("errors/bad-config.md", "# Bad config\n\nFix it.\n\n## max_size\n\nA.\n\n## min_size\n\nB.\n");
    project.write("errors/pool_closed.md", "# The pool is closed\n");
    project.write("errors/pool_full.md", "# No free slot\n");
    project.write("errors/README.md", "## pool_closed\n\nA.\n\n## pool_full\n\nB.\n");
    build(&project, "errors").exits(0).reports("named by slug: 3 errors");
    let expected =
        ["bad-config | Bad config", "pool_closed | The pool is closed", "pool_full | No free slot"];
    assert_eq!(listed(&project, &["errorCode", "errorMessage"]), expected);
}

#[test]
fn an_opening_quotation_is_the_message_whole_and_a_note_is_none() {
    let project = Project::new();
    let text = "## pool_closed\n\n> The pool is\nclosed now\n\n## pool_full\n\n> No free slot\n\n## pool_old\n\n> **Note:** removed\n";
    project.write("errors.md", text);
    build(&project, "errors.md").exits(0);
    let expected =
        ["pool_closed | The pool is\nclosed now", "pool_full | No free slot", "pool_old | pool_old"];
    assert_eq!(listed(&project, &["errorCode", "errorMessage"]), expected);
}

#[test]
fn other_docs_in_a_folder_of_codes_are_named_and_left_out() {
    let project = Project::new();
    for name in ["E001", "E002", "E003", "Releasing"] {
        project.write(&format!("errors/{name}.md"), "Some text.");
    }
    project.write("errors/All.md", "## E001\n\nSome text.\n\n## E002\n\nSome text.\n");
    build(&project, "errors").exits(0).reports("3 errors of acme/lib; left out: `All.md`, `Releasing.md`");
}

#[test]
fn a_heading_may_state_its_id_or_name_a_class() {
    let text = "## Pool is closed {#pool-shut}\n\nOpen it.\n\n## Class: `DiskError`\n\nFree some.\n";
    let expected = ["DiskError | DiskError | DiskError", "pool-shut | Pool is closed | null"];
    assert_eq!(
        listed(&read("a.md", text, "2 errors"), &["errorCode", "errorMessage", "errorClass"]),
        expected
    );
}
