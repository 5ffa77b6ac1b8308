//! `errbook init`. The steps of the workflows that it writes are run by `tests/workflows/`.

use std::process::Command;

use yaml_rust2::{Yaml, YamlLoader};

use crate::harness::{Project, Run, record};

const PAGES: &str = ".github/workflows/errbook-pages.yml";
const TRIAGE: &str = ".github/workflows/errbook-triage.yml";
const UPDATE: &str = ".github/workflows/errbook-update.yml";
const SOURCE: &str = "https://git.example/tools/errbook.git";
const DOCS_WORKFLOW: &str = "jobs:\n  docs:\n    steps:\n      - uses: actions/deploy-pages@v5\n";

fn workflow(project: &Project, file: &str) -> Yaml {
    YamlLoader::load_from_str(&project.read(file)).unwrap().remove(0)
}

fn git(project: &Project, args: &[&str]) {
    Run::of(Command::new("git").args(args).current_dir(project.root()), b"").exits(0);
}

fn repository(branch: &str) -> Project {
    let project = Project::new();
    git(&project, &["init", "--initial-branch", branch]);
    project
}

fn publish_example(project: &Project) {
    project.write("records/example.md", project.read("records/example.md").replace("draft = true\n", ""));
}

/// A checkout of `acme/lib` with some code.
fn library() -> Project {
    let project = repository("main");
    git(&project, &["remote", "add", "origin", "git@github.com:acme/lib.git"]);
    project.write("src/pool.js", "throw new Error('the pool is closed');\n");
    project
}

fn error_docs() -> String {
    (1..=5).map(|number| format!("## E10{number}\n\nRaised when tap {number} is dry.\n\n")).collect()
}

fn config(project: &Project) -> toml::Table {
    project.read("errors/errbook.toml").parse().unwrap()
}

fn branches(project: &Project) -> Vec<String> {
    let branches = workflow(project, PAGES)["on"]["push"]["branches"].clone();
    branches.into_iter().map(|branch| branch.into_string().unwrap()).collect()
}

#[test]
fn an_empty_folder_becomes_a_project_even_without_git() {
    let project = Project::new();
    let run = Run::of(project.command(&["init"]).env("PATH", ""), b"").exits(0);
    run.prints("errbook pin").prints("Settings > Pages").prints("Make the folder a git repository");
    let files: Vec<String> = project.files(".").into_keys().collect();
    assert_eq!(files, [PAGES, ".gitignore", "errbook.toml", "links.tsv", "records/example.md"]);
    assert_eq!(branches(&project), ["main", "master"]);
}

#[test]
fn a_new_project_builds_and_pins_without_a_warning() {
    let project = Project::new();
    project.run(&["init"]).exits(0);
    publish_example(&project);
    for args in [&["--strict"][..], &["pin"], &["pin", "--check"], &["--strict"]] {
        let run = project.run(args).exits(0);
        assert!(!run.stderr.contains("warning"), "{}", run.stderr);
    }
    let page = project.page("your-name/your-library/err-timeout/");
    assert_eq!(page.texts("main ol > li").len(), 2);
}

#[test]
fn every_commented_setting_loads() {
    let project = Project::new();
    project.run(&["init"]).exits(0);
    let config = project.read("errbook.toml");
    let is_setting = |line: &&str| {
        line.starts_with('[') || line.split_once(" = ").is_some_and(|(key, _)| !key.contains(' '))
    };
    let settings: Vec<&str> =
        config.lines().map(|line| line.trim_start_matches("# ")).filter(is_setting).collect();
    project.write("errbook.toml", settings.join("\n"));
    publish_example(&project);
    project.write("logo.svg", "<svg/>").write("extra.css", "").write("static/a.txt", "");
    project.run(&["--strict"]).exits(0);
    assert!(project.read("site/your-name/your-library/err-timeout/index.html").contains("gitlab.com"));
}

#[test]
fn a_second_run_changes_nothing() {
    let project = Project::new();
    project.run(&["init", "--triage"]).exits(0);
    for file in project.files(".").keys() {
        project.write(file, format!("{}# edited\n", project.read(file)));
    }
    let before = project.files(".");
    let run =
        project.run(&["init", "--triage", "--install-from", SOURCE]).exits(0).prints("kept errbook.toml");
    assert!(!run.stdout.contains("created") && !run.stdout.contains("errors/"), "{}", run.stdout);
    assert_eq!(project.files("."), before);
}

#[test]
fn real_records_get_no_example_beside_them() {
    let project = Project::new();
    project.write("records/mine.json", "{}").run(&["init"]).exits(0);
    assert!(!project.has("records/example.md"));
}

#[test]
fn an_existing_gitignore_is_left_and_the_missing_line_is_named() {
    let project = Project::new();
    project.write(".gitignore", "target").run(&["init"]).exits(0).prints("Add the line /site/ to .gitignore");
    assert_eq!(project.read(".gitignore"), "target");
    let run = project.write(".gitignore", "target\r\nsite/\r\n").run(&["init"]).exits(0);
    assert!(!run.stdout.contains("Add the line"));
}

#[cfg(unix)]
#[test]
fn nothing_is_written_through_a_dangling_link() {
    let project = Project::new();
    std::os::unix::fs::symlink("elsewhere", project.path("errbook.toml")).unwrap();
    project.run(&["init"]).exits(0);
    assert!(!project.has("elsewhere"));
}

#[test]
fn in_a_subfolder_the_workflow_goes_to_the_git_root() {
    let project = repository("main");
    project.write("docs/errors/README.md", "");
    let run = Run::of(project.command(&["init"]).current_dir(project.path("docs/errors")), b"");
    run.exits(0).prints("errbook-pages.yml");
    assert!(project.has("docs/errors/errbook.toml") && !project.has("docs/errors/.github"));
    let folder = &workflow(&project, PAGES)["jobs"]["build"]["defaults"]["run"]["working-directory"];
    assert_eq!(folder.as_str(), Some("docs/errors"));
}

#[cfg(unix)]
#[test]
fn the_folders_name_stays_text_in_the_workflow() {
    let plain = ["a: b #c", "it's \"$HOME\" \\ `x`", "null", "*错误\u{85}\n- x"].map(|name| (name, name));
    for (name, written) in plain.into_iter().chain([("${{ github.token }}", "${{ '$' }}{{ github.token }}")])
    {
        let project = repository("main");
        project.run(&["init", name]).exits(0);
        let folder = &workflow(&project, PAGES)["jobs"]["build"]["defaults"]["run"]["working-directory"];
        assert_eq!(folder.as_str(), Some(written));
    }
}

#[test]
fn the_workflow_follows_the_default_branch() {
    let project = repository("trunk+1");
    project.run(&["init"]).exits(0);
    assert_eq!(branches(&project), ["main", "master", "trunk\\+1"]);

    let project = repository("add-reference");
    git(&project, &["symbolic-ref", "refs/remotes/origin/HEAD", "refs/remotes/origin/release/2"]);
    project.run(&["init"]).exits(0);
    assert_eq!(branches(&project), ["release/2"]);
}

#[test]
fn a_repository_with_a_pages_site_gets_advice_instead_of_a_second_workflow() {
    for deploy in [DOCS_WORKFLOW, "- uses: peaceiris/actions-gh-pages@v4", "- run: mkdocs gh-deploy"] {
        let project = repository("main");
        project.write(".github/workflows/docs.yaml", deploy);
        project
            .run(&["init", "reference"])
            .exits(0)
            .prints("docs.yaml already deploys")
            .prints("_site/errors");
        assert!(project.has("reference/errbook.toml") && !project.has(PAGES));
    }
}

#[test]
fn a_comment_or_a_branch_filter_about_pages_is_no_deploy() {
    for workflow in [
        "# was actions/deploy-pages\non: push # not gh-pages\n",
        "on:\n  push:\n    branches-ignore: [gh-pages]\n",
        "on:\n  push:\n    branches:\n      - '**'\n      - '!gh-pages'\n",
    ] {
        let project = repository("main");
        project.write(".github/workflows/ci.yml", workflow).run(&["init"]).exits(0);
        assert!(project.has(PAGES), "{workflow}");
    }
}

#[test]
fn a_second_project_shares_the_site_of_the_first() {
    let project = repository("main");
    project.run(&["init", "one"]).exits(0);
    project.run(&["init", "two"]).exits(0).prints("errbook-pages.yml already deploys");
}

#[test]
fn triage_links_into_the_errors_folder_of_a_shared_site() {
    let project = repository("main");
    project.write(".github/workflows/docs.yml", DOCS_WORKFLOW).run(&["init", "--triage"]).exits(0);
    assert!(project.read(TRIAGE).contains("base_url }}/errors/\n"));
}

#[test]
fn the_source_is_given_once() {
    let project = Project::new();
    project.run(&["init", "--install-from", SOURCE]).exits(0);
    assert!(!project.has(TRIAGE));
    let run = project.run(&["init", "--triage"]).exits(0);
    assert!(!run.stdout.contains("ERRBOOK_GIT_URL"));
    for file in [PAGES, TRIAGE] {
        assert_eq!(workflow(&project, file)["env"]["ERRBOOK_GIT_URL"].as_str(), Some(SOURCE));
    }
}

#[test]
fn a_missing_source_is_a_next_step() {
    Project::new().run(&["init"]).exits(0).prints("Set ERRBOOK_GIT_URL in ");
}

#[test]
fn a_source_that_cargo_cannot_use_or_that_holds_a_password_is_refused() {
    let project = Project::new();
    for url in ["git@git.example:me/errbook.git", "--upload-pack=x", "ext::sh", "https://me:pw@git.example/e"]
    {
        project.run(&["init", &format!("--install-from={url}")]).exits(2).reports("--install-from");
    }
    assert!(project.files(".").is_empty());
}

#[test]
fn a_folder_that_cannot_be_made_is_a_fault_of_the_environment() {
    Project::new().write("taken", "").run(&["init", "taken"]).exits(2).reports("EB801");
}

#[test]
fn the_example_shows_only_in_a_first_look() {
    let project = Project::new();
    project.run(&["init"]).exits(0);
    project.run(&["--base-url", "https://a.example/"]).exits(1).reports("only drafts");
    assert!(project.build().has("site/your-name/your-library/err-timeout"));
    project.set_records([record("the pool is closed", serde_json::json!({}))]).build();
    assert!(!project.has("site/your-name"));
    project.run(&["--drafts"]).exits(0);
    assert!(project.has("site/your-name/your-library/err-timeout"));
}

#[test]
fn in_a_library_the_config_gets_its_name_its_checkout_and_its_error_docs() {
    let project = library();
    project.write("docs/errors.md", error_docs()).write("docs/de/errors.md", error_docs());
    project.write("tests/fixtures/errors.md", error_docs());
    project.write(
        "docs/error-handling.md",
        "# Error handling\n\n## Retries\n\nTry again.\n\n## Logging\n\nLog it.\n",
    );
    let run = project.run(&["init", "errors"]).exits(0).prints("the library's name, acme/lib");
    run.prints("docs of 5 errors in docs/errors.md\n").prints("docs/de/errors.md, as a comment");
    let expected = "title = 'lib errors'\nrepo = 'acme/lib'\nscan.checkout = '..'\ncatalogs = [{ path = '../docs/errors.md' }]";
    assert_eq!(config(&project), expected.parse().unwrap());
    assert!(!project.has("errors/records") && project.has(UPDATE));
    assert!(!project.read(PAGES).contains("pin --check"));
}

#[test]
fn a_library_on_another_forge_is_named_by_its_address_and_one_without_a_remote_is_asked_for() {
    let project = library();
    git(&project, &["remote", "set-url", "origin", "https://me:secret@gitlab.com/acme/lib.git"]);
    project.run(&["init", "errors"]).exits(0);
    assert_eq!(config(&project)["repo"].as_str(), Some("https://gitlab.com/acme/lib"));

    let project = library();
    git(&project, &["remote", "remove", "origin"]);
    project.run(&["init", "errors"]).exits(0).prints("Name the library in errbook.toml");
}

#[test]
fn a_project_from_before_is_told_what_the_update_workflow_needs() {
    let project = library();
    project.write("errors/errbook.toml", "").run(&["init", "errors"]).exits(0).prints("checkout = \"..\"");
    assert!(!project.has(UPDATE));
    project.write("errors/errbook.toml", "[scan]\ncheckout = '..'").run(&["init", "errors"]).exits(0);
    assert!(project.has(UPDATE));
}

#[test]
fn at_the_root_of_the_checkout_commands_find_the_one_project() {
    let project = library();
    project.write("docs/errors.md", error_docs()).write("records/theirs.json", "not a record");
    project.write("other/errbook.toml", "title = 'Not for this checkout'").run(&["init", "errors"]).exits(0);
    project.build();
    assert!(project.has("errors/site/acme/lib/e101") && !project.has("site"));

    let good = project.read("errors/errbook.toml");
    project
        .write("errors/errbook.toml", format!("{good}\noops"))
        .run(&[])
        .exits(1)
        .reports("errors/errbook.toml");
    project.write("errors/errbook.toml", good).run(&["init", "more"]).exits(0);
    project.run(&[]).exits(2).reports("EB814").reports("errors/errbook.toml, more/errbook.toml");
}

#[test]
fn the_reference_gets_a_free_folder_that_the_docs_generator_copies() {
    for (config, text, page, output) in [
        ("mkdocs.yml", "site_name: Lib", "docs/errors/usage.md", "docs/error-reference"),
        ("mkdocs.yml", "x: !ENV X\ndocs_dir: './manual/' # ours", "manual/index.md", "manual/errors"),
        ("doc/conf.py", "extensions = []", "doc/errors.rst", "doc/_extra/error-reference"),
        ("web/docusaurus.config.ts", "", "web/static/errors/logo.png", "web/static/error-reference"),
    ] {
        let project = library();
        project.write(config, text).write(page, "").write(".github/workflows/docs.yml", DOCS_WORKFLOW);
        project.run(&["init", "errors", "--triage"]).exits(0).prints(&format!("OUTPUT_DIR: \"{output}\""));
        let folder = output.rsplit('/').next().unwrap();
        assert!(project.read(TRIAGE).contains(&format!("base_url }}}}/{folder}/\n")));
    }
}

#[test]
fn a_site_that_a_script_or_a_branch_publishes_gets_advice_too() {
    let project = library();
    project.write("scripts/publish", "mkdocs gh-deploy --force\n").write("mkdocs.yml", "site_name: Lib\n");
    git(&project, &["add", "--all"]);
    project
        .run(&["init", "errors"])
        .exits(0)
        .prints("scripts/publish already deploys")
        .prints("before MkDocs runs");
    assert!(!project.has(PAGES));

    let project = library();
    git(
        &project,
        &["-c", "user.name=A", "-c", "user.email=a@example.com", "commit", "--allow-empty", "-m", "One"],
    );
    git(&project, &["update-ref", "refs/remotes/origin/gh-pages", "HEAD"]);
    project.run(&["init", "errors"]).exits(0).prints("the branch gh-pages already deploys");
    assert!(!project.has(PAGES));
}

#[test]
fn the_example_is_never_pinned() {
    let project = Project::new();
    project.run(&["init"]).exits(0);
    project.run(&["pin"]).exits(0);
    assert!(!project.read("links.tsv").contains("your-library"));
}

#[cfg(feature = "scan-javascript")]
#[test]
fn the_two_commands_work_in_a_folder_of_the_repository() {
    let project = library();
    git(&project, &["add", "--all"]);
    let in_src =
        |args: &[&str]| Run::of(project.command(args).current_dir(project.path("src")), b"").exits(0);
    in_src(&["init", "errors"]).prints("Next steps:");
    in_src(&["update"]).prints("1 new");
    project.run(&["init", "second"]).exits(0).prints("errbook-update.yml works in another folder");
}
