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

#[test]
fn facts_follow_the_code_and_a_new_condition_is_written_by_a_minimal_sync() {
    let far = format!("def take(name):\n{}{}", "    work()\n".repeat(30), CHECK.split_once('\n').unwrap().1);
    let project = Project::with_library(&[("a.py", &far)]);
    project.scan();
    project.commit(&[("a.py", &far.replace("take", "borrow"))]);
    project.run(&["sync", "lib", "--minimal"]).exits(0).prints(": 1 unchanged\n");
    project.sync().prints(": 1 refreshed\n");
    assert!(project.field("function")[0].ends_with("borrow"));
    project.commit(&[("a.py", &far.replace("if closed", "if closed or full"))]);
    project.run(&["sync", "lib", "--minimal"]).exits(0).prints(": 1 refreshed\n");
    assert_eq!(project.field("condition"), ["closed or full"]);
}

const CODES: &str = r#"enum PoolCode {
  CLOSED("POOL-1", "the pool is closed"),
  FULL("POOL-2", "no slot is free");
  PoolCode(String code, String description) { this.code = code; this.description = description; }
}
"#;
const RAISES: &str = r#"class Pool {
  void take() {
    if (closed) throw new PoolException(PoolCode.CLOSED);
  }
  void grow() {
    if (full) throw new PoolException(PoolCode.FULL, "cannot grow the pool");
  }
}
"#;

#[test]
fn a_code_names_its_record_and_one_with_several_messages_has_a_record_for_each() {
    let project = Project::with_library(&[("PoolCode.java", CODES), ("Pool.java", RAISES)]);
    project.scan();
    assert_eq!(project.field("errorCode"), ["POOL-1", "POOL-2", "POOL-2"]);
    assert_eq!(project.field("slug"), ["pool-1", "pool-2-cannot-grow-the-pool", "pool-2-no-slot-is-free"]);
    project.run(&["build", "--strict"]).exits(0);

    let ids = project.field("id");
    project.commit(&[("PoolCode.java", &CODES.replace("POOL-1", "POOL-7"))]);
    project.run(&["sync", "lib", "--minimal"]).exits(0).prints("POOL-1 -> POOL-7");
    project.commit(&[("PoolCode.java", &CODES.replace("POOL-1", "POOL-7").replace("is closed", "was shut"))]);
    project.sync().prints("\"the pool is closed\" -> \"the pool was shut\"");
    assert_eq!((project.field("id"), &*project.field("errorCode")[0]), (ids, "POOL-7"));
}

#[test]
fn a_better_reading_of_the_same_code_is_no_rewording_and_no_new_error() {
    let code = format!(
        "class Pool {{\n  static final String NO_SLOT = \"no %s is free in %s\";\n{}  void take(String name) {{\n    \
         check(name);\n    if (full) throw new IllegalStateException(String.format(NO_SLOT, \"slot\", name));\n    \
         if (shut) throw new IllegalStateException(\"pool \" + name + \" is shut\");\n  }}\n}}\n",
        "  void other() {}\n".repeat(30)
    );
    let project =
        Project::with_library(&[("Pool.java", &code), ("PoolCode.java", CODES), ("Raise.java", RAISES)]);
    let older = |message, path: &str, text: &str, line: usize| {
        let start = line.saturating_sub(18).max(1);
        let excerpt = text.lines().skip(start - 1).take(37).collect::<Vec<_>>().join("\n");
        record(
            message,
            json!({"filePath": path, "lineNumber": line, "sourceCode": excerpt, "sourceCodeStart": start}),
        )
    };
    project.set_records([
        older("no %s is free in %s", "Pool.java", &code, 35),
        older("pool {} is shut", "Pool.java", &code, 36),
        older("the pool is closed", "PoolCode.java", CODES, 2),
        older("no slot is free", "PoolCode.java", CODES, 3),
        older("cannot grow the pool", "Raise.java", RAISES, 6),
    ]);
    let before = project.read("records/all.json");
    project.scan().prints("wrote no new record");
    project.sync().prints(": 5 unchanged\n");
    assert_eq!(project.read("records/all.json"), before);

    project.commit(&[("Pool.java", &format!("\n{code}")), ("PoolCode.java", &format!("\n{CODES}"))]);
    project.sync().prints(": 1 unchanged, 4 moved\n");
    let records = project.json("records/all.json");
    assert_eq!([&records[2]["errorCode"], &records[2]["slug"]], ["POOL-1", "the-pool-is-closed"]);
}

/// macOS and Windows still open the file by its old name.
#[test]
fn a_file_whose_name_changes_its_case_has_moved() {
    let project = Project::with_library(&[("Pool.py", CHECK)]);
    project.scan();
    project.git(&["mv", "--force", "Pool.py", "pool.py"]);
    project.commit(&[]);
    project.sync().prints(": 1 moved\n");
    assert_eq!(project.field("filePath"), ["pool.py"]);
}
