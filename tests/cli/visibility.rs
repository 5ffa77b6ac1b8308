//! Fields of other tools' front matter and of exports, and values that are easily misread.

use serde_json::json;

use crate::harness::{Project, record};

#[test]
fn published_false_is_a_draft_and_another_shape_is_an_unknown_field() {
    let project = Project::with([record("dated", json!({"published": "2026-01-02", "unlisted": "maybe"}))]);
    project.write("records/a.md", "---\nrepo: acme/lib\nerrorMessage: hidden\npublished: false\n---\n");
    project.run(&[]).exits(0).reports("left out 1 draft").reports("EB118");
    assert!(
        !project.has("site/acme/lib/hidden") && project.page("acme/lib/").text(".errors").contains("dated")
    );
    let kept = &project.json("site/data/repos/acme/lib.json")[0];
    assert_eq!([&kept["published"], &kept["unlisted"]], ["2026-01-02", "maybe"]);
    project.run(&["--drafts"]).exits(0);
    assert!(project.has("site/acme/lib/hidden"));
}

#[test]
fn an_unlisted_error_has_its_page_and_is_named_nowhere_else() {
    let error = |message, repo, unlisted| {
        let fields = json!({"repo": repo, "unlisted": unlisted, "tags": ["io"], "backgroundTag": "disk", "documentation": "Words.", "analyzedAt": "2026-01-02"});
        record(message, fields)
    };
    let project = Project::with([
        error("disk is full", "acme/lib", false),
        error("disk is zebra", "acme/lib", true),
        error("disk is zebra", "acme/quiet", true),
    ]);
    project.run(&["--base-url", "https://errors.example/"]).exits(0);
    assert_eq!(
        project.page("acme/lib/disk-is-zebra/").attributes("meta[name=robots]", "content"),
        ["noindex"]
    );
    for (path, content) in project.files("site") {
        let is_its_own = path.contains("zebra")
            || ["api/", "data/", "e/", ".errbook"].iter().any(|area| path.starts_with(area));
        assert!(is_its_own || !String::from_utf8_lossy(&content).contains("zebra"), "{path}");
    }
}

#[test]
fn a_code_in_hex_stays_as_it_is_written() {
    let project = Project::new();
    project.write(
        "records/a.md",
        "+++\nrepo = 'acme/lib'\nerrorMessage = 'failed'\nerrorCode = 0x80004005\nlineNumber = 0x10\n+++\n",
    );
    let read = &project.build().json("site/data/repos/acme/lib.json")[0];
    assert_eq!([&read["errorCode"], &read["lineNumber"]], [&json!("0x80004005"), &json!(16)]);
}

#[test]
fn a_response_with_a_list_of_repos_describes_them() {
    let project = Project::with([record("oops", json!({}))]);
    let response = json!({"datasetVersion": "1", "repos": [{"repo": "acme/lib", "description": "Widgets", "errorCount": 1}]});
    project.write("records/repos.json", response.to_string()).run(&["--strict"]).exits(0);
    assert_eq!(project.json("site/data/repos.json")[0]["description"], "Widgets");
}

#[test]
fn the_sitemap_has_neither_empty_indexes_nor_the_search_page() {
    let project = Project::with([record("oops", json!({"documentation": "Words."}))]);
    project.run(&["--base-url", "https://errors.example/"]).exits(0);
    let sitemap = project.read("site/sitemap.xml");
    assert!(sitemap.contains("/acme/lib/oops/"));
    assert!(!["/info/", "/tags/", "/search/"].iter().any(|path| sitemap.contains(path)), "{sitemap}");
}

#[test]
fn an_exported_article_lists_the_errors_of_its_code_class_or_ids() {
    const ID: &str = "00000000000000aa";
    let project = Project::with([
        record(
            "refused",
            json!({"errorCode": "ECONNREFUSED", "errorClass": "NetError", "backgroundTag": "other"}),
        ),
        record("reset", json!({"id": ID, "errorClass": "NetError"})),
        json!({"slug": "by-code", "title": "A", "clusterKey": "code:ECONNREFUSED"}),
        json!({"slug": "by-class", "title": "B", "clusterKey": "class:NetError", "errorIds": [ID]}),
        json!({"slug": "by-id", "title": "C", "errorIds": [ID, "00000000000000bb"]}),
    ]);
    project.build();
    let count = |slug: &str| project.json(&format!("site/data/info/{slug}.json"))["errorCount"].clone();
    assert_eq!(["by-code", "by-class", "by-id"].map(count), [1, 2, 1]);
    assert!(project.page("info/by-id/").text(".errors").contains("reset"));
    assert!(project.page("info/other/").text(".errors").contains("refused"));
}

#[test]
fn a_draft_is_spelled_alike_in_an_article_and_a_page() {
    for key in ["draft = true", "draft = 'true'", "Draft = 'yes'", "published = 'no'", "draft = 'soon'"] {
        let project = Project::with([record("oops", json!({"backgroundTag": "disk"}))]);
        let text = format!("+++\n{key}\n+++\n# Zebra\n\nUnfinished.\n");
        project.write("records/info/disk.md", &text).write("pages/plans.md", &text);
        let run = project.write("errbook.toml", "pages_dir = 'pages'").run(&[]).exits(0);
        assert_eq!(run.stderr.contains("counts as a draft"), key.contains("soon"));
        for (path, content) in project.files("site") {
            assert!(!String::from_utf8_lossy(&content).contains("Zebra"), "{key}: {path}");
        }
        project.run(&["--drafts"]).exits(0);
        assert_eq!(["info/disk/", "plans/"].map(|url| project.page(url).text("h1")), ["Zebra"; 2]);
    }
}

#[test]
fn an_unlisted_article_has_its_page_and_is_named_nowhere_else() {
    let project = Project::with([record("oops", json!({"backgroundTag": "disk"}))]);
    project.write("records/info/disk.md", "+++\nunlisted = true\n+++\n# Zebra\n\nWords.\n");
    project.run(&["--base-url", "https://errors.example/"]).exits(0);
    assert_eq!(project.page("info/disk/").attributes("meta[name=robots]", "content"), ["noindex"]);
    for (path, content) in project.files("site") {
        let is_its_own = ["info/disk/", "data/", ".errbook"].iter().any(|area| path.starts_with(area));
        let text = String::from_utf8_lossy(&content);
        assert!(is_its_own || !text.contains("Zebra") && !text.contains("info/disk"), "{path}");
    }
}

#[test]
fn hidden_files_are_not_published_unless_hosts_read_them() {
    let project = Project::with([record("oops", json!({}))]);
    for file in ["static/.env", "static/.ssh/key", "pages/_plan.md", "pages/_drafts/a.md"] {
        project.write(file, "Zebra");
    }
    project.write("static/.well-known/security.txt", "").write("static/_headers", "");
    project.write("errbook.toml", "pages_dir = 'pages'\nstatic_dir = 'static'").run(&["--strict"]).exits(0);
    assert!(project.has("site/.well-known/security.txt") && project.has("site/_headers"));
    assert!(
        !project.files("site").values().any(|content| String::from_utf8_lossy(content).contains("Zebra"))
    );
}

#[cfg(unix)]
#[test]
fn a_page_may_be_a_link_only_to_a_file_of_the_project() {
    let (project, outside) = (Project::with([record("oops", json!({}))]), Project::new());
    project.write("errbook.toml", "pages_dir = 'pages'").write("pages/a.md", "");
    let targets = [(&outside, "a.md"), (&project, ".env"), (&project, "NEWS.md")];
    for (name, (folder, file)) in ["far", "hidden", "news"].into_iter().zip(targets) {
        let link = project.path(&format!("pages/{name}.md"));
        std::os::unix::fs::symlink(folder.write(file, "Words.").path(file), link).unwrap();
    }
    project.run(&[]).exits(0).reports("EB126");
    assert_eq!(
        ["far", "hidden", "news"].map(|name| project.has(&format!("site/{name}"))),
        [false, false, true]
    );
}
