//! Writing records beside other writers, after a crash, and from checkouts that git has only in part.

use std::fs;
use std::process::Stdio;

use serde_json::json;

use crate::harness::{Project, Run, record};

const CODE: &str = "def take():\n    if closed:\n        raise PoolError('the pool is closed')\n";

#[test]
fn scans_at_the_same_time_write_each_record_once() {
    let code: String = (0..200).map(|n| format!("raise ValueError('no slot {n}')\n")).collect();
    let project = Project::with_library(&[("a.py", &code)]);
    let start =
        || project.command(&["scan", "lib"]).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    for mut scan in [start(), start(), start()] {
        assert!(scan.wait().unwrap().success());
    }
    assert_eq!(project.files("records/acme").len(), 200);
}

#[test]
fn a_rerun_clears_what_a_killed_run_left() {
    let project = Project::with_library(&[("a.py", CODE)]);
    project
        .write("records/acme/lib/.errbook-write-a1b2c3.tmp", "+++\nid =")
        .write("records/mine.tmp", "Mine");
    project.write("records/acme/lib/the-pool-is-closed.md", "").scan();
    let files: Vec<_> =
        project.files("records").into_keys().filter(|name| !name.starts_with("info/")).collect();
    assert_eq!(files, ["acme/lib/the-pool-is-closed.md", "mine.tmp"]);
    assert_eq!(project.field("errorMessage"), ["the pool is closed"]);
}

/// `sync` reads the records and then the pins, so a pipe in place of those holds it between reading and writing.
#[cfg(unix)]
#[test]
fn a_file_that_changes_while_sync_runs_is_not_replaced() {
    let line = |message| record(message, json!({"filePath": "a.py", "lineNumber": 9})).to_string() + "\n";
    let markdown = "+++\nrepo = 'acme/lib'\nerrorMessage = 'the pool is closed'\nfilePath = 'a.py'\n+++\n";
    for (name, before, after) in [
        ("records/a.jsonl", line("the pool is closed"), line("no slot") + &line("the pool is closed")),
        ("records/a.md", markdown.to_owned(), format!("{markdown}\nMy prose.\n")),
    ] {
        let project = Project::with_library(&[("a.py", CODE)]);
        project.write(name, before);
        Run::of(std::process::Command::new("mkfifo").arg(project.path("links.tsv")), b"").exits(0);
        std::thread::scope(|scope| {
            scope.spawn(|| {
                let _pins = fs::File::options().write(true).open(project.path("links.tsv")).unwrap();
                project.write(name, &after);
            });
            project
                .run(&["sync", "lib"])
                .exits(1)
                .reports("changed since it was read")
                .prints(": 1 refused\n");
        });
        assert_eq!((project.read(name), project.files("records").len()), (after, 1));
    }
}

#[test]
fn a_read_only_record_is_refused() {
    let project = Project::with_library(&[("a.py", CODE)]);
    project.set_records([record("the pool is closed", json!({}))]);
    let (before, file) = (project.files("records"), project.path("records/all.json"));
    let mut permissions = file.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(file, permissions).unwrap();
    project.run(&["sync", "lib"]).exits(1).reports("EB711").prints(": 1 refused\n");
    assert_eq!(project.files("records"), before);
}

/// A limit on the size of files stands in for a full disk.
#[cfg(unix)]
#[test]
fn a_write_that_the_system_refuses_is_a_fault_of_the_environment() {
    let project = Project::with_library(&[("a.py", CODE)]);
    let other = json!({"repo": "acme/other", "errorMessage": "x", "documentation": "x".repeat(100_000)});
    project.set_records([record("the pool is closed", json!({})), other]);
    let before = project.files("records");
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", "trap '' XFSZ; ulimit -f 50; exec \"$0\" sync lib", env!("CARGO_BIN_EXE_errbook")]);
    Run::of(shell.current_dir(project.root()), b"").exits(2).reports("EB711");
    assert_eq!(project.files("records"), before);
}

#[test]
fn a_linked_work_tree_that_git_refuses_is_no_plain_folder() {
    let project = Project::with_library(&[("a.py", CODE)]);
    project.scan();
    project.git(&["worktree", "add", "--quiet", "--detach", "../linked"]);
    project.write("linked/a.py", format!("\n{CODE}"));
    let before = project.files("records");
    let mut sync = project.command(&["sync", "linked", "--repo", "acme/lib"]);
    sync.env("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1").env("GIT_CONFIG_NOSYSTEM", "1");
    Run::of(sync.env("GIT_CONFIG_GLOBAL", project.path("none")), b"").exits(2).reports("EB701");
    assert_eq!(project.files("records"), before);
}

#[test]
fn what_a_sparse_checkout_leaves_out_is_not_gone() {
    let other = CODE.replace("the pool is closed", "no slot is free");
    let project = Project::with_library(&[("a/a.py", CODE), ("b/b.py", &other), ("a/c.py", &other)]);
    project.scan();
    project.git(&["sparse-checkout", "set", "a"]);
    project.run(&["sync", "lib", "--check", "--strict"]).exits(0).prints(": 1 unchanged\n");
}

#[test]
fn a_blobless_clone_changes_no_record() {
    let code = |end: &str| format!("{CODE}{}{end}\n", "\n".repeat(30));
    let project = Project::with_library(&[("a.py", &code("old()"))]);
    project.scan();
    project.commit(&[("a.py", &code("new()"))]);
    project.git(&["config", "uploadpack.allowFilter", "true"]);
    project.git(&["clone", "--quiet", "--no-local", "--filter=blob:none", ".", "../partial"]);
    project.run(&["sync", "partial", "--repo", "acme/lib"]).exits(0).prints(": 1 unchanged\n");
}
