//! The families and tags that a scan gives a library.

use crate::harness::Project;

const CODE: &str = r#"
def fetch(url):
    if slow:
        raise RuntimeError("The request timed out")
    if gone:
        raise RuntimeError(f"Table {name} does not exist")
    raise RuntimeError("The moon is too bright")
"#;

fn articles(project: &Project) -> Vec<String> {
    project
        .files("records/info")
        .into_keys()
        .map(|path| path.rsplit('/').next().unwrap().to_owned())
        .collect()
}

#[test]
fn only_the_articles_that_apply_are_copied_and_they_gather_the_errors() {
    let project = Project::with_library(&[("client.py", CODE)]);
    project.scan().prints("2 starter articles");
    assert_eq!(articles(&project), ["not-found.md", "timeout.md"]);
    let families: Vec<_> =
        project.field("id").iter().map(|id| project.published(id)["backgroundTag"].take()).collect();
    assert_eq!(serde_json::json!(families), serde_json::json!(["timeout", "not-found", null]));
    let page = project.page("/info/timeout/").text("main");
    assert!(page.contains("Packets are dropped") && page.contains("The request timed out"), "{page}");
}

#[test]
fn the_maintainers_articles_stay_as_they_are() {
    let project = Project::with_library(&[("client.py", CODE)]);
    project.write("records/info/slow.json", r#"{"slug": "timeout", "title": "Mine", "summary": "Mine."}"#);
    project.scan();
    assert_eq!(articles(&project), ["not-found.md", "slow.json"]);

    project.write("records/info/not-found.md", "# Edited\n\nText.\n");
    project.commit(&[("more.py", "raise RuntimeError('The index was not found')")]);
    project.scan();
    assert_eq!(project.read("records/info/not-found.md"), "# Edited\n\nText.\n");

    std::fs::remove_file(project.path("records/info/not-found.md")).unwrap();
    project.scan();
    assert_eq!(articles(&project), ["slow.json"]);
}

#[test]
fn tags_come_from_the_module_and_the_package() {
    let java = "class A { void f() { throw new IllegalStateException(\"No way out\"); } }";
    let project = Project::with_library(&[
        ("lib-core/src/main/java/org/acme/lib/rest/A.java", java),
        ("src/main/java/org/acme/lib/util/A.java", &java.replace("out", "in")),
        ("src/table.rs", "fn f() { panic!(\"no table here\") }"),
        ("tools_api/embeddings/internal/openai.py", "raise ValueError('No model here')"),
    ]);
    project.scan();
    assert_eq!(project.field("tags"), [r#"["core","rest"]"#, "null", r#"["table"]"#, r#"["embeddings"]"#]);
}
