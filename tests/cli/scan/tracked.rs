//! In a git checkout, a scan reads what git tracks.

use crate::harness::Project;

const THROW: &str = "throw new Error('the pool is closed');\n";
const PRIVATE: &str = "throw new Error('the vault is locked');\n";

#[test]
fn untracked_files_are_named_and_ignored_ones_passed_over() {
    let project = Project::with_library(&[("pool.js", THROW), (".gitignore", "forced.js\n")]);
    project.write("personal", "mine.js\n").write("lib/mine.js", PRIVATE).write("lib/new/draft.js", PRIVATE);
    project.write("lib/notes.txt", "").write("lib/forced.js", "throw new Error('the tap is dry');\n");
    project.git(&["config", "core.excludesFile", project.path("personal").to_str().unwrap()]);
    project.git(&["add", "--force", "forced.js"]);
    project.scan().prints("Skipped 1 file that git does not track: new/draft.js\n");
    assert_eq!(project.field("errorMessage"), ["the tap is dry", "the pool is closed"]);
}

#[test]
fn a_repository_without_files_is_read_but_for_what_it_ignores() {
    let project = Project::new();
    project.write("lib/pool.js", THROW).write("lib/mine.js", PRIVATE).write("lib/.gitignore", "mine.js\n");
    project.git(&["init", "--quiet"]);
    project.run(&["scan", "lib", "--repo", "acme/lib"]).exits(0);
    assert_eq!(project.field("errorMessage"), ["the pool is closed"]);
}

#[test]
fn a_record_that_was_asked_for_in_an_untracked_file_stays_with_a_warning() {
    let project = Project::with_library(&[("pool.js", THROW)]);
    project.write("lib/vault.js", PRIVATE);
    project.run(&["new", "lib/vault.js:1"]).exits(0).reports("EB705");
    project.scan().reports("EB716");
    project.run(&["sync", "lib", "--check"]).exits(0).reports("EB716");
    assert_eq!(project.field("errorMessage"), ["the pool is closed", "the vault is locked"]);
}
