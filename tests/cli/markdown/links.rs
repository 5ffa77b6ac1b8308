//! Links lead to the right page, and dead ones are reported. `title` and `related` take effect.

use serde_json::json;

use super::{file, findings};
use crate::harness::{Project, record};

fn project(body: &str) -> Project {
    let project = Project::new();
    let fields = "id = \"00000000000000bb\"\nerrorCode = \"E_B\"\nslug = \"b\"\nbackgroundTag = \"locks\"";
    project.write(
        "records/sub/other file.md",
        file(
            "b",
            fields,
            "# Lost\n\n### Skew\n\n### A & B\n\n### Message\n\nSo.\n\n## How to fix\n\n- Wait.",
        ),
    );
    project.write("records/info/locks.md", "# Locks\n\nSee [one](../a.md).").write("static/a guide.pdf", "");
    project.write("errbook.toml", "static_dir = \"static\"").write("records/a.md", file("a", "", body));
    project
}

#[test]
fn every_form_of_link_leads_to_its_page_under_any_base_url() {
    let links = [
        ("sub/other%20file.md", "../b/"),
        ("<./sub/other file.md#solutions>", "../b/#solutions"),
        ("sub/other%20file#Skew", "../b/#skew"),
        ("/records/sub/other%20file.md#how-to-fix", "../b/#solutions"),
        ("E_B#a-b", "../b/#a--b"),
        ("E_B#message", "../b/#message-1"),
        ("E_B#lost", "../b/"),
        ("00000000000000bb", "../b/"),
        ("/acme/lib/b", "../b/"),
        ("/errors/acme/lib/b/", "../b/"),
        ("../b/index.html", "../b/"),
        ("info/locks.md#errors", "../../../info/locks/#errors"),
        ("/search/?library=acme/lib#q=x", "../../../search/?library=acme/lib#q=x"),
        ("/a%20guide.pdf#page=2", "../../../a%20guide.pdf#page=2"),
        ("/", "../../../"),
        ("../../../../docs/", "../../../../docs/"),
        ("#what-it-means", "#what-it-means"),
    ];
    let project = project(&links.map(|(address, _)| format!("[x]({address})")).join("\n"));
    project.run(&["--strict", "--base-url", "https://example.com/errors/"]).exits(0);
    assert_eq!(
        project.page("acme/lib/a/").attributes("#what-it-means + p a", "href"),
        links.map(|(_, href)| href)
    );
    assert_eq!(project.page("info/locks/").attributes("h1 + p a", "href"), ["../../acme/lib/a/"]);
    project.build();
    assert_eq!(
        project.page("acme/lib/a/").attributes("#what-it-means + p a", "href")[1],
        "../b/index.html#solutions"
    );
}

#[test]
fn the_footers_links_work_at_every_depth_and_are_checked() {
    let project = project("");
    project.write("errbook.toml", "title = 'T'\nfooter = '[a](/acme/lib/a/) [b](E_B) [c](/gone/)'");
    project.run(&["--base-url", "https://example.com/errors/"]).exits(0);
    assert_eq!(
        project.page("").attributes("footer p a", "href"),
        ["./acme/lib/a/", "./acme/lib/b/", "/gone/"]
    );
    assert_eq!(project.page("acme/lib/a/").attributes("footer p a", "href")[..2], ["./", "../b/"]);
    assert_eq!(project.page("404.html").attributes("footer p a", "href")[0], "/errors/acme/lib/a/");
    assert!(matches!(&findings(&project)[..], [only] if only.starts_with("EB130 errbook.toml:2:42 ")));

    project
        .write("errbook.toml", "docs_url = 'https://docs.example/v2'\nfooter = '[c](/gone/#x)'")
        .run(&["--strict"])
        .exits(0);
    assert_eq!(project.page("").attributes("footer p a", "href"), ["https://docs.example/v2/gone/#x"]);
}

#[test]
fn a_dead_link_or_anchor_is_a_warning_with_its_place_and_a_suggestion() {
    let project = project(
        "[1](other%20fil.md)\n[2](E_B#skw)\n[3](E_C)\n[4][d]\n[5](draft.md)\n[6](#solutions)\n\n[d]: /acme/lib/c/",
    );
    project.write("records/draft.md", file("draft", "draft = true", ""));
    let found = findings(&project);
    assert_eq!(
        found[..4],
        [
            "EB130 records/a.md:6:5 did you mean `sub/other%20file.md`?",
            "EB131 records/a.md:7:5 did you mean `#skew`?",
            "EB130 records/a.md:8:5 did you mean `E_B`?",
            "EB130 records/a.md:10:5 that file is no page of the site: it is a draft, or not a record",
        ]
    );
    assert!(
        found[4].starts_with("EB131 records/a.md:11:5 that page has ")
            && found[4].contains("`#what-it-means`")
    );
    assert_eq!(found[5..], ["EB130 records/a.md:13:6 did you mean `/acme/lib/a/`?"]);
    project.run(&[]).exits(0);
    project.run(&["--strict"]).exits(1);
}

#[test]
fn plain_text_keeps_its_links_as_they_are() {
    let project =
        Project::with([record("a", json!({"documentation": "[x](/gone/) [y](./b.md) <!-- z -->"}))]);
    project.run(&["--strict"]).exits(0);
    let page = project.page("acme/lib/a/");
    assert_eq!(page.attributes("#what-it-means + p a", "href"), ["/gone/", "./b.md"]);
    assert_eq!(page.text("#what-it-means + p"), "x y <!-- z -->");
}

#[test]
fn a_title_heads_the_page_and_stands_in_lists_and_previews() {
    let project = Project::with([record(
        "raw message",
        json!({"title": "Lease <lost>", "errorCode": "E1", "id": "00000000000000aa"}),
    )]);
    let page = project.build().page("acme/lib/e1/");
    assert_eq!(page.texts("h1, #message"), ["Lease <lost>", "raw message"]);
    assert!(page.text(".context").contains("E1"));
    for page in [page, project.page("e/00000000000000aa.html")] {
        assert_eq!(page.attributes("[property='og:title']", "content"), ["E1: Lease <lost> · acme/lib"]);
    }
    assert!(project.page("acme/lib/").text("main").contains("Lease <lost>"));
}

#[test]
fn chosen_related_errors_come_first() {
    let project = project("");
    project.set_records([
        record("far", json!({"repo": "other/lib", "id": "00000000000000cc"})),
        record("coded", json!({"errorCode": "E7"})),
        record("a twin", json!({})),
    ]);
    let related = "related = [\"00000000000000cc\", \"sub/other file.md\", \"E7\", \"E_B\", \"E77\"]";
    project.write("records/a.md", file("a", related, "")).run(&["--base-url", "https://e.example"]).exits(0);
    let hrefs = project.page("acme/lib/a/").attributes("#related-errors + ul a", "href");
    assert_eq!(hrefs[..3], ["../../../other/lib/far/", "../b/", "../e7/"]);
    assert!(!hrefs[3..].iter().any(|href| hrefs[..3].contains(href)));
    assert_eq!(findings(&project), ["EB133 records/a.md:4:67 did you mean `E7`?"]);
}

#[test]
fn the_links_of_the_header_are_checked() {
    let links = ["/suport/", "/support/#nowhere", "/support/#hours", "/", "/search/", "/a.pdf", "../docs/"];
    let links: String =
        links.iter().map(|url| format!("[[header_links]]\ntext = \"x\"\nurl = \"{url}\"\n")).collect();
    let project = Project::new();
    project
        .write("records/a.md", super::TOML)
        .write("pages/support.md", "## Hours")
        .write("files/a.pdf", "x");
    project.write("errbook.toml", format!("pages_dir = \"pages\"\nstatic_dir = \"files\"\n{links}"));
    let run = project.run(&[]).exits(0).reports("`/suport/` leads to no page").reports("errbook.toml:5");
    assert_eq!(run.reports("`/support/#nowhere` names an anchor").stderr.matches("warning[").count(), 2);
}
