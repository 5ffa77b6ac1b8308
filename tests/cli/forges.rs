//! Links to the source keep the library's host, in that forge's own form.

use serde_json::{Value, json};

use crate::harness::{Project, record};

fn thrown(message: &str, repo: &str) -> Value {
    let fields = json!({
        "repo": repo, "filePath": "src/a b.rs", "lineNumber": 5, "analyzedSha": "abcdef0",
        "sourceCode": "a\nb", "sourceCodeStart": 4, "sourceCodeEnd": 5,
    });
    record(message, fields)
}

fn source_link(project: &Project) -> Value {
    project.json("site/data/repos/acme/lib.json")[0]["githubUrl"].clone()
}

#[test]
fn a_repo_that_is_an_address_keeps_its_host() {
    let azure = "https://dev.azure.com/acme/team/_git/lib?path=/src/a%20b.rs&version=GCabcdef0\
        &line=4&lineEnd=6&lineStartColumn=1&lineEndColumn=1";
    let server = "https://git.example/projects/acme/repos/lib/browse/src/a%20b.rs?at=abcdef0#4-5";
    let cases = [
        (
            "https://github.com/acme/lib/tree/main",
            "GitHub",
            "https://github.com/acme/lib/blob/abcdef0/src/a%20b.rs#L4-L5",
        ),
        (
            "git@gitlab.com:acme/ui/lib.git",
            "GitLab",
            "https://gitlab.com/acme/ui/lib/-/blob/abcdef0/src/a%20b.rs#L4-5",
        ),
        (
            "https://me:secret@bitbucket.org/acme/lib/src/main",
            "Bitbucket",
            "https://bitbucket.org/acme/lib/src/abcdef0/src/a%20b.rs#lines-4:5",
        ),
        (
            "https://codeberg.org/acme/lib",
            "Codeberg",
            "https://codeberg.org/acme/lib/src/commit/abcdef0/src/a%20b.rs#L4-L5",
        ),
        (
            "http://gitea.example:3000/acme/lib.git",
            "Gitea",
            "http://gitea.example:3000/acme/lib/src/commit/abcdef0/src/a%20b.rs#L4-L5",
        ),
        ("git@ssh.dev.azure.com:v3/acme/team/lib", "Azure DevOps", azure),
        ("https://acme@dev.azure.com/acme/team/_git/lib", "Azure DevOps", azure),
        ("https://git.example/scm/acme/lib.git", "Bitbucket", server),
        ("https://git.example/projects/acme/repos/lib/browse", "Bitbucket", server),
    ];
    for (repo, name, link) in cases {
        // The first record names the library without its host.
        let project = Project::with([thrown("a", "acme/lib"), thrown("b", repo)]);
        assert_eq!(source_link(project.build()), link);
        for url in ["acme/lib/a/", "acme/lib/b/"] {
            assert!(project.page(url).text("main").contains(&format!("View on {name}")), "{repo}");
        }
        for url in ["acme/lib/a/", "acme/lib/"] {
            let html = project.read(&format!("site/{url}index.html"));
            assert!(!html.contains("secret") && html.contains("github.com") == (name == "GitHub"), "{repo}");
        }
    }
}

#[test]
fn an_unknown_host_gets_no_link_until_the_config_gives_its_form() {
    let project = Project::with([thrown("a", "https://git.example/acme/lib")]);
    project.run(&["--strict"]).exits(0).reports("kind of forge at git.example is unknown");
    assert_eq!(source_link(&project), Value::Null);
    assert!(!project.read("site/acme/lib/a/index.html").contains("github.com"));

    let configure = |table: &str| project.write("errbook.toml", format!("[libraries.'acme/lib']\n{table}"));
    configure("url = 'https://git.example/acme/lib'\nforge = 'forgejo'").build();
    assert_eq!(source_link(&project), "https://git.example/acme/lib/src/commit/abcdef0/src/a%20b.rs#L4-L5");
    configure("source_url = 'https://git.example/lib/tree/{path}?id={commit}#n{line}'").build();
    assert_eq!(source_link(&project), "https://git.example/lib/tree/src/a%20b.rs?id=abcdef0#n5");
    for bad in
        ["source_url = 'https://git.example/{file}'", "source_url = 'https://{path}'", "forge = 'gitea'"]
    {
        configure(bad).run(&[]).exits(1).reports("EB304");
    }
}

#[test]
fn a_default_library_that_is_an_address_keeps_its_host() {
    let mut error = thrown("a", "");
    error.as_object_mut().unwrap().remove("repo");
    let (project, link) =
        (Project::with([error]), "https://gitlab.com/acme/lib/-/blob/abcdef0/src/a%20b.rs#L4-5");
    project.run(&["--repo", "https://gitlab.com/acme/lib"]).exits(0);
    assert_eq!(source_link(&project), link);
    assert_eq!(
        source_link(project.write("errbook.toml", "repo = 'git@gitlab.com:acme/lib.git'").build()),
        link
    );
}
