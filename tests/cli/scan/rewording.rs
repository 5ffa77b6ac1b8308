//! When `errbook sync` takes a new message for an old error, and when it only says that it may be one.

use crate::harness::Project;

fn function(name: &str, condition: &str, message: &str) -> String {
    format!(
        "def {name}(data):\n    if {condition}:\n        raise ValueError('{message}')\n    return data\n\n"
    )
}

fn scanned(code: &str) -> Project {
    let project = Project::with_library(&[("a.py", code)]);
    project.scan();
    project
}

#[test]
fn the_exact_text_in_another_file_wins_over_like_words_in_its_place() {
    let project = scanned(&function("add", "not data", "cannot parse the reply"));
    let moved = "class Client:\n    def send(self):\n        raise IOError('cannot parse the reply')\n";
    project
        .commit(&[("a.py", &function("add", "not data", "cannot parse the second reply")), ("b.py", moved)]);
    project.sync().prints("a.py:3 -> b.py:3").prints(": 1 moved, 1 new\n");
}

#[test]
fn of_two_like_errors_each_goes_to_its_nearest_wording() {
    let both = |first: &str, second: &str| {
        format!(
            "def clean(data):\n    if strict:\n        if data.bad:\n            raise ValueError('{first}')\n        \
             else:\n            raise ValueError('{second}')\n    return data\n"
        )
    };
    let (gaps, length) = ("column has gaps; drop or fill them", "column has uneven rows; drop or fill them");
    let project = scanned(&both(gaps, length));
    let ids = project.field("id");
    project.commit(&[("a.py", &both(&format!("{length} first"), &format!("{gaps} first")))]);
    project.sync().prints(": 2 reworded\n");
    assert_eq!(project.field("id"), [&*ids[1], &*ids[0]]);
}

#[test]
fn like_words_under_another_check_are_only_a_possible_rewording() {
    let project = scanned(&function("drop", "data.is_locked", "failed to drop the table"));
    let before = project.files("records");
    project.commit(&[("a.py", &function("rename", "name in taken", "failed to rename the table"))]);
    for args in [&["sync", "lib"][..], &["sync", "lib", "--retire"]] {
        let run = project.run(args).exits(0).prints(": 1 gone, 1 new; 1 possible rewording\n");
        let lines: Vec<_> = run.stdout.lines().collect();
        assert!(
            lines[0].starts_with("gone ") && lines[1].contains("rename the table\"  (a possible rewording")
        );
        assert_eq!((lines.len(), project.files("records")), (3, before.clone()));
    }
}

#[test]
fn an_error_that_splits_in_two_goes_to_neither() {
    let project =
        scanned(&function("open", "not data.host or not data.port", "host or port is missing here"));
    let split = "def open(data):\n    if not data.host:\n        raise ValueError('host is missing here')\n    \
                 if not data.port:\n        raise ValueError('port is missing here')\n    return data\n";
    project.commit(&[("a.py", split)]);
    project.sync().prints(": 1 gone, 2 new; 1 possible rewording\n");
}

#[test]
fn every_message_of_a_large_file_is_followed() {
    let file = |text: &str| -> String {
        (0..300)
            .map(|n| function(&format!("f{n}"), &format!("data == {n}"), &format!("{text} {n}")))
            .collect()
    };
    let project = scanned(&file("bad value in field"));
    let ids = project.field("id");
    project.commit(&[("a.py", &format!("{}{}", "\n".repeat(500), file("cannot use the content of column")))]);
    project.sync().prints(": 300 reworded\n");
    assert_eq!(project.field("id"), ids);
}

#[test]
fn a_sibling_or_an_opposite_check_is_only_a_possible_rewording() {
    let sibling = |verb: &str| function(verb, "not data", &format!("could not {verb} the config file"));
    let opposite =
        |not: &str| function("use", &format!("{not}data.is_open"), &format!("the session is {not}open"));
    for (old, new) in [(sibling("read"), sibling("write")), (opposite(""), opposite("not "))] {
        let project = scanned(&old);
        project.commit(&[("a.py", &new)]);
        project.sync().prints(": 1 gone, 1 new; 1 possible rewording\n");
    }
}
