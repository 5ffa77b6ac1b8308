//! `errbook completions`.

use std::process::Stdio;

use crate::harness::Project;

#[test]
fn every_shell_gets_the_commands_and_their_flags() {
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        Project::new().run(&["completions", shell]).exits(0).prints("lookup").prints("install-from");
    }
}

#[test]
fn an_unknown_shell_is_wrong_usage() {
    Project::new().run(&["completions", "tcsh"]).exits(2).reports("bash");
}

#[test]
fn a_reader_that_has_gone_is_no_error() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let project = Project::new();
    let mut command = project.command(&["completions", "bash"]);
    let output = command.stdout(writer).stderr(Stdio::piped()).output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn each_command_has_a_man_page() {
    let project = Project::new();
    project.run(&["man", "man1"]).exits(0);
    assert!(project.read("man1/errbook.1").contains("errbook\\-lookup(1)"));
    assert!(project.read("man1/errbook-build.1").contains("output\\-dir"));
    project.run(&["man", "man1/errbook.1"]).exits(2).reports("EB003");
}
