//! What crawlers, feed readers and agents read: metadata, the sitemap, the feed and the dataset.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::harness::{Project, record};

const BASE: &str = "https://errors.example/a&b/";

fn published(records: impl IntoIterator<Item = Value>) -> Project {
    let project = Project::with(records);
    project.run(&["--base-url", BASE.trim_end_matches('/')]).exits(0);
    project
}

fn xml_texts(project: &Project, file: &str, name: &str) -> Vec<String> {
    let text = project.read(&format!("site/{file}"));
    let document = roxmltree::Document::parse(&text).unwrap();
    document
        .descendants()
        .filter(|node| node.has_tag_name(name))
        .map(|node| node.text().unwrap().to_owned())
        .collect()
}

#[test]
fn the_sitemap_and_the_feed_take_their_dates_from_the_records_and_stay_valid() {
    let project = published([
        record(
            "old \u{1}\u{ffff} <one>",
            json!({"analyzedAt": "2026-05-01", "contentChangedAt": "2026-01-02", "documentation": "Old."}),
        ),
        record("new", json!({"analyzedAt": "2026-03-04T05:06:07Z", "aliases": ["former"], "function": "f"})),
        record("undated and bare", json!({})),
    ]);
    // Neither the empty indexes nor a page without prose or facts is worth a crawler's visit.
    let pages = ["", "acme/lib/", "acme/lib/new/", "acme/lib/old-one/"];
    assert_eq!(xml_texts(&project, "sitemap.xml", "loc"), pages.map(|page| format!("{BASE}{page}")));
    assert_eq!(xml_texts(&project, "sitemap.xml", "lastmod"), ["2026-03-04", "2026-01-02"]);
    assert_eq!(
        xml_texts(&project, "feed.xml", "title")[1..],
        ["new · acme/lib", "old ␁\u{fffd} <one> · acme/lib"]
    );
    assert_eq!(
        xml_texts(&project, "feed.xml", "updated"),
        ["2026-03-04T05:06:07Z", "2026-03-04T05:06:07Z", "2026-01-02T00:00:00Z"]
    );
    assert!(project.read("site/llms.txt").contains(&format!("- [acme/lib]({BASE}acme/lib/): 3 errors")));
}

#[test]
fn a_page_has_a_canonical_address_and_structured_data() {
    let page = published([record("oops", json!({}))]).page("acme/lib/oops/");
    assert_eq!(page.attributes("link[rel=canonical]", "href"), [format!("{BASE}acme/lib/oops/")]);
    let scripts = page.texts("script[type='application/ld+json']");
    let data: Vec<Value> = scripts.iter().map(|json| serde_json::from_str(json).unwrap()).collect();
    assert_eq!([&data[0]["@type"], &data[1]["@type"]], ["TechArticle", "BreadcrumbList"]);
    assert_eq!(data[1]["itemListElement"][1]["item"], format!("{BASE}acme/lib/"));
}

#[test]
fn without_a_base_url_what_needs_one_is_left_out_and_one_line_says_so() {
    let project = Project::with([record("oops", json!({}))]);
    assert_eq!(project.run(&[]).exits(0).reports("no base URL").stderr.lines().count(), 1);
    assert!(
        !project.has("site/sitemap.xml") && !project.has("site/feed.xml") && project.has("site/.nojekyll")
    );
    assert!(!project.page("acme/lib/oops/").has("link[rel=canonical], [property='og:url']"));
    assert!(project.page("404.html").has("style"));
}

#[test]
fn the_404_page_links_from_the_sites_path() {
    let page = published([record("oops", json!({}))]).page("404.html");
    let links =
        [page.attributes("a:not(.skip-link), link", "href"), page.attributes("script, img", "src")].concat();
    assert!(links.len() > 5 && links.iter().all(|link| link.starts_with("/a&b/")), "{links:?}");
}

#[test]
fn no_two_pages_have_the_same_title() {
    let twin = |n: usize| {
        let fields = json!({"id": format!("{n:016x}"), "filePath": format!("f{}.rs", n.min(2)), "tags": ["t"], "backgroundTag": "t"});
        record("the same words", fields)
    };
    let project = published((0..120).map(twin));
    let pages = project.files("site").into_keys().filter(|path| path.ends_with(".html"));
    let titles: Vec<String> = pages.map(|path| project.page(&path).text("title")).collect();
    assert_eq!(titles.iter().collect::<BTreeSet<_>>().len(), titles.len());
    assert!(titles.contains(&"the same words (f1.rs) · acme/lib".to_owned()));
}

fn awkward_records() -> Vec<Value> {
    vec![
        record("no %s space", json!({"id": "aaaaaa0000000001", "backgroundTag": "kin", "extra": [1]})),
        record(
            "no %S space",
            json!({"id": "bbbbbb0000000002", "analyzedSha": "abcdef0", "filePath": "a.go", "schemaVersion": 2}),
        ),
        record(
            "con",
            json!({"repo": "acme/.github", "documentation": "*Hi*", "proseFormat": "markdown", "backgroundTag": "kin"}),
        ),
        json!({"repo": "acme/.github", "description": "Settings"}),
        json!({"slug": "kin", "title": "Kin", "errorCount": 99}),
    ]
}

#[test]
fn the_dataset_describes_itself_and_reaches_escaped_names() {
    let project = published(awkward_records());
    let (manifest, text) = (project.json("site/data/manifest.json"), project.read("site/data/index.json"));
    let hash: String = Sha256::digest(&text).iter().map(|byte| format!("{byte:02x}")).collect();
    assert_eq!(
        manifest["files"]["index"],
        json!({"path": "/data/index.json", "bytes": text.len(), "sha256": hash})
    );
    assert_eq!(manifest["counts"], json!({"repos": 2, "errors": 3}));
    for entry in project.json("site/data/index.json")["errors"].as_array().unwrap() {
        let [repo, slug] = ["repo", "slug"].map(|key| entry[key].as_str().unwrap());
        assert_eq!(project.page(&format!("{repo}/{slug}/")).text("#message"), entry["msg"]);
        let records = project.json(&format!("site/data/repos/{repo}.json"));
        let record = records.as_array().unwrap().iter().find(|record| record["id"] == entry["id"]).unwrap();
        assert!(
            [&entry["pattern"], &record["analyzedSha"], &record["analyzedAt"]]
                .iter()
                .all(|value| value.is_string())
        );
        assert!(["solutions", "preventionTips", "tags"].iter().all(|key| record[key].is_array()));
    }
    assert_eq!(
        project.json("site/data/repos.json")[1],
        json!({"repo": "acme/lib", "description": null, "errorCount": 2})
    );
    assert_eq!(project.json("site/data/info/kin.json")["errorCount"], 2);
}

#[test]
fn the_dataset_version_changes_exactly_when_content_does() {
    let version =
        |records: Vec<Value>| published(records).json("site/data/manifest.json")["datasetVersion"].clone();
    let before = version(awkward_records());
    assert_eq!(version(awkward_records().into_iter().rev().collect()), before);
    for (index, key) in [(0, "documentation"), (3, "description"), (4, "title")] {
        let mut records = awkward_records();
        records[index][key] = "changed".into();
        assert_ne!(version(records), before, "{key}");
    }
}

#[test]
fn a_sites_data_builds_the_same_error_pages_and_the_same_data() {
    let project = published(awkward_records());
    project.run(&["--records", "site/data", "-o", "again", "--base-url", BASE, "--strict"]).exits(0);
    let (site, again) = (project.files("site"), project.files("again"));
    let is_error_page = |content: &[u8]| String::from_utf8_lossy(content).contains("id=\"error-message\"");
    let compared: Vec<&String> =
        site.keys().filter(|path| path.starts_with("data/") || is_error_page(&site[*path])).collect();
    assert_eq!(compared.len(), 9);
    assert_eq!(
        compared.into_iter().filter(|path| again.get(*path) != site.get(*path)).collect::<Vec<_>>(),
        [""; 0]
    );
}
