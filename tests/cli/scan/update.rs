//! `errbook update`, in a project that `errbook init errors` made inside the library.

use serde_json::Value;

use crate::harness::{Project, Run};

const RECORDS: &str = "lib/errors/records/acme/lib";
const CLOSED: &str = "the pool is closed for good";

/// Each message is far enough from the next to have an excerpt of its own.
fn code(messages: &[&str]) -> String {
    let function = |message: &&str| {
        let name = message.split(' ').nth(1).unwrap();
        format!(
            "def check_{name}(it):\n    if it.{name}:\n        raise ValueError(\"{message}\")\n{}",
            "\n".repeat(60)
        )
    };
    messages.iter().map(function).collect()
}

fn run(project: &Project, args: &[&str]) -> Run {
    Run::of(project.command(args).current_dir(project.path("lib")), b"")
}

/// Also holds every update to its promise, that a second one changes nothing.
#[track_caller]
fn update(project: &Project) -> Run {
    let first = run(project, &["update"]).exits(0);
    let files = project.files("lib/errors");
    run(project, &["update"]).exits(0).prints("Checked acme/lib");
    assert_eq!(project.files("lib/errors"), files);
    first
}

fn started(code: &str) -> Project {
    let project = Project::with_library(&[("pool.py", code)]);
    project.git(&["branch", "--move", "trunk"]);
    run(&project, &["init", "errors"]).exits(0);
    update(&project);
    project.commit(&[]);
    project
}

fn file(message: &str) -> String {
    format!("{RECORDS}/{}.md", message.replace(' ', "-"))
}

fn record(project: &Project, message: &str) -> Value {
    toml::from_str(project.read(&file(message)).split("+++\n").nth(1).unwrap()).unwrap()
}

fn edit(project: &Project, message: &str, from: &str, to: &str) {
    let text = project.read(&file(message));
    assert!(text.contains(from), "{text}");
    project.write(&file(message), text.replacen(from, to, 1));
}

fn explain(project: &Project, message: &str) {
    edit(project, message, "## What it means\n", "## What it means\n\nSomeone closed it.\n");
}

fn changed_records(project: &Project) -> Vec<String> {
    let status = project.git(&["status", "--porcelain", "--untracked-files=all", "errors/records/acme"]);
    status.lines().map(|line| line.rsplit('/').next().unwrap().to_owned()).collect()
}

#[test]
fn two_commands_give_a_pinned_reference() {
    let project = started(&code(&[CLOSED]));
    run(&project, &["update", "--check"]).exits(0);
    run(&project, &["build", "--strict"]).exits(0);
    assert!(project.has("lib/errors/site/acme/lib/the-pool-is-closed-for-good/index.html"));
    assert!(project.read("lib/errors/links.tsv").contains(CLOSED));
    assert_eq!(project.git(&["status", "--porcelain"]), "");
}

#[test]
fn one_run_rewords_retires_adds_and_pins_and_leaves_moved_lines_alone() {
    let project = started(&code(&[CLOSED, "the tap is dry", "the valve is stuck"]));
    explain(&project, CLOSED);
    project.commit(&[
        ("pool.py", &format!("import os\n{}", code(&["the pool is closed for good now", "the tap is dry"]))),
        ("net.py", "def send():\n    raise OSError('no route to any host')\n"),
    ]);
    run(&project, &["update", "--check"]).exits(1).reports("EB815").prints("no route to any host");
    assert_eq!(project.git(&["status", "--porcelain"]), "");

    let summary = update(&project).prints("1 unchanged, 1 reworded, 1 retired, 1 new").stdout;
    assert!(summary.starts_with("Needs a person: Check that the explanation"), "{summary}");
    assert_eq!(
        changed_records(&project),
        ["the-pool-is-closed-for-good.md", "the-valve-is-stuck.md", "no-route-to-any-host.md"]
    );
    assert_eq!(record(&project, "the valve is stuck")["removedIn"], "unreleased");
    run(&project, &["update", "--check"]).exits(0);
}

#[test]
fn a_check_writes_nothing_and_fails_on_a_link_that_is_not_pinned() {
    let project = Project::with_library(&[("pool.py", &code(&[CLOSED]))]);
    project.run(&["update", "lib", "--check"]).exits(1);
    assert!(!project.has("records") && !project.has("links.tsv"));
    project.scan();
    project.run(&["update", "lib", "--check"]).exits(1).reports("EB504");
    project.run(&["update"]).exits(2).reports("EB816");
}

#[test]
fn a_possible_rewording_waits_for_a_person_only_if_the_record_is_explained() {
    let old = "failed to drop the table";
    let before = format!("def drop(db):\n    if db.busy:\n        raise ValueError(\"{old}\")\n");
    let after =
        "def rename(db):\n    if db.locked:\n        raise ValueError(\"failed to rename the table\")\n";
    let project = started(&before);
    project.commit(&[("pool.py", after)]);
    update(&project).prints("1 retired, 1 new");

    let project = started(&before);
    explain(&project, old);
    project.commit(&[("pool.py", after)]);
    update(&project).prints("Needs a person: Is this one error in new words?");
    assert!(changed_records(&project).is_empty());
    run(&project, &["update", "--check"]).exits(1);
    run(&project, &["scan"]).exits(0);
    update(&project).prints("1 retired");
}

#[test]
fn a_corrected_message_stays_and_gets_no_twin() {
    let project = started(&code(&[CLOSED]));
    edit(&project, CLOSED, &format!("errorMessage = \"{CLOSED}\""), "errorMessage = \"Pool shut down\"");
    project.commit(&[]);
    update(&project).prints("acme/lib: 1 unchanged\n");
}

#[test]
fn after_a_squash_no_record_links_to_the_branch_and_edits_stay() {
    for is_pruned in [false, true] {
        let project = started(&code(&[CLOSED]));
        project.git(&["switch", "--quiet", "--create", "work"]);
        let secret = format!("# ask Kim\n# first\n{}", code(&["the tap is dry"]));
        let branch = project.commit(&[("tap.py", &secret), ("valve.py", &code(&["the valve is stuck"]))]);
        update(&project);
        edit(&project, "the tap is dry", "# ask Kim\n", "");
        project.commit(&[]);
        project.git(&["switch", "--quiet", "trunk"]);
        project.git(&["merge", "--quiet", "--squash", "work"]);
        let squashed = project.commit(&[]);
        if is_pruned {
            project.git(&["branch", "-D", "work"]);
            project.git(&["reflog", "expire", "--expire=now", "--all"]);
            project.git(&["gc", "--quiet", "--prune=now"]);
        }
        assert_eq!(record(&project, "the tap is dry")["analyzedSha"], branch);
        let head = project.commit(&[("valve.py", "")]);
        update(&project);
        assert_eq!(changed_records(&project), ["the-tap-is-dry.md", "the-valve-is-stuck.md"]);
        assert_eq!(record(&project, "the tap is dry")["analyzedSha"], head);
        assert_eq!(record(&project, "the valve is stuck")["analyzedSha"], squashed);
        assert!(!project.read(&file("the tap is dry")).contains("Kim"));
    }
}

#[test]
fn where_a_squash_took_the_old_code_an_excerpt_shows_neither_a_redacted_nor_a_deleted_line() {
    let pour = |debug: &str| {
        format!(
            "def pour(tap):\n    connect('db.corp.example')\n{debug}    if tap.dry:\n        \
             raise ValueError('the tap is dry')\n    fill(tap)\n{debug}"
        )
    };
    let project = started(&code(&[CLOSED]));
    project.git(&["switch", "--quiet", "--create", "work"]);
    project.commit(&[("tap.py", &pour("    dump(tap)\n"))]);
    update(&project);
    edit(&project, "the tap is dry", "db.corp.example", "HOST");
    project.commit(&[("tap.py", &pour(""))]);
    project.git(&["switch", "--quiet", "trunk"]);
    project.git(&["merge", "--quiet", "--squash", "work"]);
    project.commit(&[]);
    project.git(&["branch", "-D", "work"]);
    project.git(&["reflog", "expire", "--expire=now", "--all"]);
    project.git(&["gc", "--quiet", "--prune=now"]);
    for _ in 0..2 {
        update(&project);
        let excerpt =
            "```py\n    if tap.dry:\n        raise ValueError('the tap is dry')\n    fill(tap)\n```";
        let text = project.read(&file("the tap is dry"));
        assert!(text.contains(excerpt), "{text}");
        assert_eq!(record(&project, "the tap is dry")["sourceCodeStart"], 3);
        project.commit(&[]);
    }
}

#[test]
fn a_record_that_waits_for_a_person_leaves_the_squashed_branch_too() {
    let project = started(&code(&[CLOSED]));
    project.git(&["switch", "--quiet", "--create", "work"]);
    project.commit(&[("tap.py", &code(&["the tap in the yard is dry"]))]);
    update(&project);
    let path = file("the tap in the yard is dry");
    project.write(&path, project.read(&path).replacen("yard is dry", "yard has run dry", 1));
    project.commit(&[]);
    project.git(&["switch", "--quiet", "trunk"]);
    project.git(&["merge", "--quiet", "--squash", "work"]);
    let squashed = project.commit(&[]);
    project.commit(&[("tap.py", &code(&["the tap in the yard is dry now"]))]);
    update(&project).prints("Needs a person");
    assert!(project.read(&path).contains(&squashed));
    project.commit(&[]);
    update(&project).prints("Needs a person");
    assert!(changed_records(&project).is_empty());
}

#[test]
fn a_record_from_uncommitted_code_gets_a_commit_that_has_it() {
    let project = started(&code(&[CLOSED]));
    project.write("lib/pool.py", code(&[CLOSED, "the tap is dry"]));
    update(&project);
    let head = project.commit(&[("pool.py", &format!("import os\n{}", code(&[CLOSED, "the tap is dry"])))]);
    update(&project);
    assert_eq!(changed_records(&project), ["the-tap-is-dry.md"]);
    assert_eq!(record(&project, "the tap is dry")["analyzedSha"], head);
}

#[test]
fn a_new_tag_names_what_was_unreleased() {
    let project = started(&code(&[CLOSED, "the tap is dry"]));
    project.git(&["tag", "v1.0.0"]);
    project.commit(&[("pool.py", &code(&[CLOSED]))]);
    update(&project);
    project.commit(&[]);
    project.git(&["tag", "v1.1.0"]);
    update(&project);
    assert_eq!(changed_records(&project), ["the-tap-is-dry.md"]);
    assert_eq!(record(&project, "the tap is dry")["removedIn"], "1.1.0");
}

#[test]
fn in_a_fork_the_library_keeps_its_name() {
    let project = started(&code(&[CLOSED]));
    project.git(&["remote", "set-url", "origin", "https://github.com/kim/lib.git"]);
    update(&project).prints("acme/lib: 1 unchanged\n");
}

#[test]
fn a_link_to_the_page_is_no_rewording() {
    let plain = code(&[CLOSED, "no tap", "bad valve."]);
    for link in [
        ". See https://acme.dev/errors/e/1f for details.",
        " (https://acme.dev/c/E1)",
        "\\nMore: {DOCS}/e/1f",
        ". {docs_url(1)}",
        "\\n{self.help_link}",
    ] {
        let project = started(&plain);
        let linked =
            plain.replace(".\")", "\")").replace("\")", &format!("{link}\")")).replace("(\"", "(f\"");
        project.commit(&[("pool.py", &linked)]);
        run(&project, &["sync", "--check"]).exits(0);
        update(&project).prints("acme/lib: 3 unchanged\n");
        run(&project, &["sync"]).exits(0);
        project.commit(&[]);
        update(&project).prints("acme/lib: 3 unchanged\n");
    }
    let project = started(&plain);
    project.commit(&[(
        "pool.py",
        &plain.replace("for good\"", "for good by its owner, see https://acme.dev/e/1\""),
    )]);
    update(&project).prints("1 reworded");
}

#[test]
fn an_error_that_is_thrown_twice_in_a_row_stays_at_its_site() {
    let code = "from texts import DRY\n\ndef pour(tap):\n    if tap.empty:\n        raise ValueError(DRY.format(tap.name))\n    \
                elif tap.stuck:\n        raise ValueError(DRY.format(tap.name, 2))\n";
    let project = Project::with_library(&[("texts.py", "DRY = 'the tap {} is dry'\n"), ("tap.py", code)]);
    project.scan();
    project.sync().prints("acme/lib: 1 unchanged\n");
}
