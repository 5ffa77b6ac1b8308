//! One record for an error that is raised in several places, and how `sync` keeps its places true.

use serde_json::{Value, json};

use crate::harness::{Project, record};

const CHECK: &str = "def take(name):\n    if closed:\n        raise PoolError(f'pool {name} is closed')\n";

/// The file and line of each location of the only record.
fn locations(project: &Project) -> Vec<String> {
    let [record] = &project.front_matters()[..] else { panic!("not one record") };
    let place = |other: &Value| format!("{}:{}", other["filePath"].as_str().unwrap(), other["lineNumber"]);
    record["locations"].as_array().into_iter().flatten().map(place).collect()
}

fn in_two_files() -> Project {
    let project = Project::with_library(&[("a/a.py", &CHECK.replace("name", "id")), ("b/b.py", CHECK)]);
    project.scan().prints("Found 1 error");
    project
}

#[test]
fn one_message_is_one_record_with_its_other_places() {
    let project = in_two_files();
    assert_eq!(
        (project.field("filePath"), locations(&project)),
        (vec!["b/b.py".into()], vec!["a/a.py:3".into()])
    );
    assert_eq!(project.field("slug"), ["pool-name-is-closed"]);
    project.run(&["new", "lib/a/a.py:3"]).exits(1).reports("EB707");
}

#[test]
fn new_places_the_record_where_it_is_pointed() {
    let project = Project::with_library(&[("a.py", CHECK), ("b.py", CHECK)]);
    project.run(&["new", "lib/a.py:3"]).exits(0);
    assert_eq!(
        (project.field("filePath"), locations(&project)),
        (vec!["a.py".into()], vec!["b.py:3".into()])
    );
}

#[test]
fn a_further_place_is_no_new_error_and_a_record_outlives_its_own_place() {
    let project = in_two_files();
    project.commit(&[("c.py", CHECK)]);
    project.scan().prints("wrote no new record");
    project.sync().prints(": 1 refreshed\n");
    assert_eq!(locations(&project), ["a/a.py:3", "c.py:3"]);
    project.commit(&[("b/b.py", "")]);
    project.sync().prints("b/b.py:3 -> c.py:3").prints(": 1 moved\n");
    assert_eq!(locations(&project), ["a/a.py:3"]);
}

#[test]
fn a_subfolder_keeps_the_places_outside_it_and_repeats_no_record() {
    let project = in_two_files();
    project.commit(&[("b/b.py", &format!("\n{CHECK}"))]);
    project.run(&["sync", "lib/b"]).exits(0).prints(": 1 moved\n");
    project.run(&["scan", "lib/a"]).exits(0).prints("wrote no new record");
    assert_eq!(locations(&project), ["a/a.py:3"]);
}

#[test]
fn older_twins_stay_and_get_facts_only_when_they_are_rewritten() {
    let project = Project::with_library(&[("a.py", CHECK), ("b.py", &CHECK.repeat(2)), ("c.py", CHECK)]);
    let at = |id, path, line| {
        record("pool {name} is closed", json!({"id": id, "filePath": path, "lineNumber": line}))
    };
    project.set_records([at("aaaaaaaaaaaaaaaa", "a.py", 3), at("bbbbbbbbbbbbbbbb", "b.py", 6)]);
    let before = project.files("records");
    project.scan();
    project.sync().prints(": 2 unchanged\n");
    assert_eq!(project.files("records"), before);

    project.commit(&[("a.py", &format!("\n{CHECK}"))]);
    project.sync().prints(": 1 unchanged, 1 moved\n");
    let records = project.json("records/all.json");
    assert_eq!(records[0]["lineEnd"], 4);
    assert_eq!(records[0]["locations"].as_array().unwrap().len(), 1);
    assert_eq!((&records[0]["locations"][0]["filePath"], records[1].get("lineEnd")), (&json!("c.py"), None));
}

#[test]
fn a_minimal_sync_leaves_moved_lines_and_follows_files_and_words() {
    let project = Project::with_library(&[("a.py", CHECK)]);
    project.scan();
    let before = project.files("records");
    let minimal = || project.run(&["sync", "lib", "--minimal"]).exits(0);
    project.commit(&[("a.py", &format!("import os\n{CHECK}")), ("b.py", CHECK)]);
    minimal().prints(": 1 unchanged\n");
    project.run(&["sync", "lib", "--minimal", "--check", "--strict"]).exits(0);
    assert_eq!(project.files("records"), before);

    project.commit(&[("a.py", "")]);
    minimal().prints("a.py:3 -> b.py:3");
    let sha = project.commit(&[("b.py", &format!("\n{}", CHECK.replace("is closed", "was closed")))]);
    minimal().prints(": 1 reworded\n");
    assert_eq!((project.field("lineNumber"), project.field("analyzedSha")), (vec!["4".into()], vec![sha]));
}
