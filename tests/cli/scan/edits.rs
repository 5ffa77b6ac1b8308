//! `errbook sync` keeps what a person changed in a record.

use crate::harness::Project;

const CODE: &str = r#"BACKEND = "vault.corp.example"

def take(pool):
    pool.refresh()
    if pool.closed:
        raise PoolError("the pool is closed")
    return pool.slot()
"#;
const RECORD: &str = "records/acme/lib/the-pool-is-closed.md";
const MESSAGE: &str = "errorMessage = \"the pool is closed\"";

fn edited(code: &str, edits: &[(&str, &str)]) -> Project {
    let project = Project::with_library(&[("pool.py", code)]);
    project.scan();
    for (old, new) in edits {
        assert!(project.read(RECORD).contains(old), "{old}");
        project.write(RECORD, project.read(RECORD).replace(old, new));
    }
    project
}

#[test]
fn an_edit_outlasts_new_commits_and_moved_lines() {
    for (old, new) in [
        ("condition = \"pool.closed\"", "condition = \"after close()\""),
        ("condition = \"pool.closed\"\n", ""),
        ("vault.corp.example", "a host"),
        ("    pool.refresh()\n", ""),
        ("    pool.refresh()\n", "    pool.refresh()\n    # Asks the server.\n"),
        (MESSAGE, "errorMessage = \"the pool was closed\""),
        (MESSAGE, "errorMessage = \"no more slots can be taken\""),
    ] {
        let project = edited(CODE, &[(old, new)]);
        let before = project.files("records");
        for other in ["pass", "print(1)"] {
            project.run(&["sync", "lib", "--check", "--strict"]).exits(0);
            project.sync().prints(": 1 unchanged\n");
            assert_eq!(project.files("records"), before, "{new}");
            project.commit(&[("other.py", other)]);
        }
        project.commit(&[("pool.py", &format!("import os\n{CODE}"))]);
        project.sync().prints(": 1 moved\n");
        let text = project.read(RECORD);
        assert!(
            text.contains("import os") && text.contains(new) && !text.contains("formerMessages"),
            "{text}"
        );
        assert!(new.contains(old) || !text.contains(old), "{text}");
        project.sync().prints(": 1 unchanged\n");
    }
}

#[test]
fn a_message_that_is_wholly_rewritten_brings_no_second_record() {
    let project =
        edited("raise PoolError('the pool is closed')\n", &[(MESSAGE, "errorMessage = \"no way\"")]);
    project.scan().prints("wrote no new record");
    project.sync().prints(": 1 unchanged\n");
}

#[test]
fn where_the_code_changed_too_the_edit_stays_and_is_reported_once() {
    let project = edited(CODE, &[("\"pool.closed\"", "\"after close()\""), ("vault.corp.example", "a host")]);
    project.commit(&[("pool.py", &CODE.replace("pool.closed", "pool.is_shut").replace("vault", "safe"))]);
    project.sync().prints("`condition`, though the code has \"pool.is_shut\" now").prints("`sourceCode`");
    let text = project.read(RECORD);
    assert!(text.contains("after close()") && text.contains("if pool.is_shut") && !text.contains("corp"));
    project.sync().prints(": 1 unchanged\n").reports("--overwrite");
    project.run(&["sync", "lib", "--overwrite"]).exits(0);
    assert_eq!(project.field("condition"), ["pool.is_shut"]);
}

#[test]
fn a_message_that_both_changed_waits_for_a_person() {
    let project = edited(CODE, &[(MESSAGE, "errorMessage = \"the pool was closed\"")]);
    let before = project.files("records");
    project.commit(&[("pool.py", &CODE.replace("is closed", "is closed for good"))]);
    project.sync().prints("1 disputed").prints("the code has \"the pool is closed for good\" now");
    assert_eq!(project.files("records"), before);
    project.run(&["sync", "lib", "--check"]).exits(1);
}

#[test]
fn an_excerpt_that_was_cut_short_stays_short() {
    let project = edited(CODE, &[("BACKEND = \"vault.corp.example\"\n\n", ""), ("Start = 1", "Start = 3")]);
    project.commit(&[("pool.py", &format!("import os\n{CODE}"))]);
    project.sync().prints(": 1 moved\n");
    assert!(project.read(RECORD).contains("```py\ndef take"));
    assert_eq!(project.field("sourceCodeStart"), ["4"]);
}

#[test]
fn another_reading_of_the_code_follows_it_when_it_changes() {
    let project = edited(CODE, &[("\"pool.closed\"", "\"if (pool.closed)\"")]);
    project.run(&["sync", "lib", "--check", "--strict"]).exits(0);
    project.commit(&[("pool.py", &CODE.replace("pool.closed", "pool.is_shut"))]);
    project.sync();
    assert_eq!(project.field("condition"), ["pool.is_shut"]);
}

#[test]
fn code_that_was_synced_before_its_commit_is_no_edit() {
    let project = edited(CODE, &[]);
    project.write("lib/pool.py", CODE.replace("refresh", "reload")).sync();
    project.commit(&[]);
    project.commit(&[("pool.py", &CODE.replace("refresh", "renew"))]);
    project.sync();
    assert!(project.read(RECORD).contains("pool.renew()"));
}

#[test]
fn without_the_record_s_commit_marked_lines_and_own_words_stay() {
    let edits = [
        ("vault.corp.example", "REDACTED"),
        ("\"pool.closed\"", "\"after close()\""),
        (MESSAGE, "errorMessage = \"the pool was closed\""),
    ];
    let project = edited(CODE, &edits);
    project.write(RECORD, project.read(RECORD).replace(&project.field("analyzedSha")[0], "abcdef1"));
    project.commit(&[("pool.py", &format!("import os\n{CODE}"))]);
    project.sync().prints(": 1 moved\n");
    assert!(edits.iter().all(|(_, new)| project.read(RECORD).contains(new)));
}

#[test]
fn words_from_a_helper_in_another_file_are_no_edit() {
    let helper =
        "def describe(wanted):\n    return f\"the encoder expected {wanted}, and got something else\"\n";
    let code = "from words import describe\n\ndef encode(x):\n    raise ValueError(describe(\"a tuple of two numbers\"))\n";
    let project = Project::with_library(&[("words.py", helper), ("tid.py", code)]);
    project.scan();
    assert!(project.field("errorMessage")[0].starts_with("the encoder expected a tuple"));
    project.commit(&[("tid.py", &code.replace("two numbers", "two small numbers"))]);
    assert!(!project.sync().stdout.contains("disputed"));
}

#[test]
fn a_deleted_place_or_test_stays_deleted_and_a_new_place_is_added() {
    let other = |name| format!("def {name}():\n    raise PoolError('the pool is closed')\n");
    let test =
        "def test_take():\n    with raises(PoolError, match='the pool is closed'):\n        take(pool)\n";
    let project =
        Project::with_library(&[("pool.py", CODE), ("a.py", &other("drain")), ("tests/test_pool.py", test)]);
    project.scan();
    let mut record = project.front_matters().remove(0);
    for name in ["locations", "provokedBy"] {
        assert!(record.as_object_mut().unwrap().remove(name).is_some(), "{name}");
    }
    let body = project.read(RECORD).splitn(3, "+++\n").nth(2).unwrap().to_owned();
    project.write(RECORD, format!("+++\n{}+++\n{body}", toml::to_string(&record).unwrap()));
    project.sync();
    assert_eq!([project.field("locations"), project.field("provokedBy")], [["null"], ["null"]]);

    project.commit(&[("a.py", &format!("import os\n{}", other("drain"))), ("b.py", &other("fill"))]);
    project.sync();
    assert_eq!(project.source_files(), ["b.py", "pool.py"]);
    assert_eq!(project.field("provokedBy"), ["null"]);
}

#[test]
fn a_warning_gets_its_severity_unless_the_record_states_one() {
    let project = edited("warnings.warn('the pool is closed')\n", &[("severity = \"warning\"\n", "")]);
    project.sync();
    assert_eq!(project.field("severity"), ["warning"]);
    project.write(RECORD, project.read(RECORD).replace("\"warning\"", "\"error\""));
    project.sync().prints("1 unchanged");
}
