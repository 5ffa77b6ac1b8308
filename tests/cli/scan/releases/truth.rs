//! What a record says of releases is borne out by their text, whatever a scan makes of them.

use serde_json::{Value, json};

use super::{GROW, OPEN, TAKE, code, former};
use crate::harness::Project;

/// [`TAKE`], in a way that no scan takes for an error.
const TAKE_UNSEEN: (&str, &str) = ("slots.py", "def take(pool):\n    pool.remarks[0] = 'no slot is free'\n");

impl Project {
    fn tag(&self, tag: &str, files: &[(&str, &str)]) {
        self.commit(files);
        self.git(&["tag", tag]);
    }

    /// `since`, `atLeastSince`, `removedIn` and `atLeastUntil`.
    #[track_caller]
    fn bounds_of(&self, message: &str) -> Value {
        let record = self.record_of(message);
        json!([record["since"], record["atLeastSince"], record["removedIn"], record["atLeastUntil"]])
    }

    #[track_caller]
    fn edit_record(&self, message: &str, old: &str, new: &str) {
        let file = format!("records/acme/lib/{}.md", self.record_of(message)["slug"].as_str().unwrap());
        assert!(self.read(&file).contains(old), "{old}");
        self.write(&file, self.read(&file).replacen(old, new, 1));
    }

    #[track_caller]
    fn page_of(&self, message: &str) -> String {
        let slug = self.record_of(message)["slug"].take();
        self.build().read(&format!("site/acme/lib/{}/index.html", slug.as_str().unwrap()))
    }
}

fn go(function: &str, statement: &str) -> String {
    let imports = "package pool\n\nimport (\n\t\"fmt\"\n\t\"github.com/pkg/errors\"\n)\n";
    format!("{imports}\nfunc {function}(err error) error {{\n\treturn {statement}\n}}\n")
}

#[test]
fn an_error_whose_text_stays_is_not_removed() {
    for is_synced in [false, true] {
        let project = Project::with_library(&[]);
        project.release("v1.0.0", &[OPEN, TAKE]);
        if is_synced {
            project.scan_history();
        }
        project.tag("v1.1.0", &[("pool.py", &code(&[OPEN])), TAKE_UNSEEN]);
        project
            .run(if is_synced { &["sync", "lib", "--retire"] } else { &["scan", "lib", "--history"] })
            .exits(0);
        assert_eq!(project.bounds_of(TAKE.1), json!(["1.0.0", null, null, null]));
        assert_eq!(project.record_of(TAKE.1)["filePath"], "slots.py");
        project.run(&["sync", "lib", "--check", "--strict"]).exits(0);
    }
}

#[test]
fn an_error_is_as_old_as_its_text_in_shipped_code() {
    let project = Project::with_library(&[]);
    let mentions =
        [("tests/test_pool.py", "TEXT = 'no slot is free'\n"), ("notes.py", "# 'no slot is free'\n")];
    project.tag("v1.0.0", &mentions);
    project.tag("v1.1.0", &[TAKE_UNSEEN]);
    project.tag("v1.2.0", &[("slots.py", &code(&[TAKE]))]);
    project.scan_history();
    assert_eq!(project.bounds_of(TAKE.1), json!(["1.1.0", null, null, null]));
}

#[test]
fn text_inside_a_longer_one_gives_only_the_releases_that_are_sure() {
    for is_synced in [false, true] {
        let project = Project::with_library(&[]);
        project.tag("v1.0.0", &[("help.py", "HINT = 'wait if no slot is free yet'\n")]);
        project.release("v1.1.0", &[OPEN, TAKE]);
        if is_synced {
            project.scan_history();
        }
        project.release("v1.2.0", &[OPEN]);
        project
            .run(if is_synced { &["sync", "lib", "--retire"] } else { &["scan", "lib", "--history"] })
            .exits(0);
        assert_eq!(project.bounds_of(TAKE.1), json!([null, "1.1.0", null, "1.1.0"]));
        project.run(&["sync", "lib", "--check", "--strict"]).exits(0);
        let page = project.page_of(TAKE.1);
        assert!(page.contains("at least until 1.1.0") && page.contains("at least since 1.1.0"), "{page}");
    }
}

#[test]
fn two_wordings_that_print_alike_are_one() {
    for is_synced in [false, true] {
        let project = Project::with_library(&[]);
        project.tag("v1.0.0", &[("a.go", &go("open", r#"errors.Wrapf(err, "cannot open %q", name)"#))]);
        if is_synced {
            project.scan_history();
        }
        project.tag("v2.0.0", &[("a.go", &go("dial", r#"fmt.Errorf("cannot open \"%s\": %w", name, err)"#))]);
        project
            .run(if is_synced { &["sync", "lib", "--retire"] } else { &["scan", "lib", "--history"] })
            .exits(0);
        assert_eq!(project.field("since"), ["1.0.0"]);
        assert_eq!([project.field("removedIn"), project.field("formerMessages")], [["null"]; 2]);
        project.run(&["sync", "lib", "--check", "--strict"]).exits(0);
    }
}

#[test]
fn a_version_constant_is_no_rewording_but_a_written_version_is() {
    let project = Project::with_library(&[]);
    for (version, python) in [("1.0.0", "3.8"), ("1.1.0", "3.8"), ("1.2.0", "3.9")] {
        let own = format!(
            "VERSION = '{version}'\n\ndef load():\n    raise ValueError(f'pool {{VERSION}} cannot read this file')\n"
        );
        let needed = code(&[("start", &format!("the pool needs Python {python} or later"))]);
        project.tag(version, &[("load.py", &own), ("pool.py", &needed)]);
    }
    project.scan_history().prints("wrote 2 records");
    assert_eq!(project.field("since"), ["1.0.0"; 2]);
    let older = former(("", "the pool needs Python 3.8 or later"), "1.1.0");
    assert_eq!(project.field("formerMessages"), ["null".to_owned(), older.to_string()]);
}

#[test]
fn a_code_that_stays_is_one_error() {
    let declared = |message: &str| format!("const FULL = createError('POOL_ERR_FULL', '{message}')\n");
    for is_synced in [false, true] {
        let project = Project::with_library(&[]);
        project.tag("v1.0.0", &[("a.js", &declared(TAKE.1))]);
        if is_synced {
            project.scan_history();
        }
        project.tag("v2.0.0", &[("a.js", ""), ("b.js", &declared(GROW.1))]);
        project
            .run(if is_synced { &["sync", "lib", "--retire"] } else { &["scan", "lib", "--history"] })
            .exits(0);
        assert_eq!(project.field("errorCode"), ["POOL_ERR_FULL"]);
        assert_eq!(project.history_of(GROW), json!(["1.0.0", null, former(TAKE, "1.0.0")]));
    }
}

#[test]
fn a_removed_error_leads_to_its_likely_successor() {
    let (drop, delete) = (("drop", "failed to drop the table"), ("delete", "failed to delete the table"));
    for is_synced in [false, true] {
        let project = Project::with_library(&[]);
        project.release("v1.0.0", &[OPEN, drop, TAKE]);
        if is_synced {
            project.scan_history();
        }
        project.release("v2.0.0", &[OPEN, delete]);
        if is_synced {
            project.scan();
            project.run(&["sync", "lib", "--retire"]).exits(0);
        } else {
            project.scan_history();
        }
        assert_eq!(project.record_of(drop.1)["successor"], delete.1);
        assert_eq!(project.record_of(TAKE.1)["successor"], Value::Null);
        let page = project.page_of(drop.1);
        let line = page.lines().find(|line| line.contains("Likely successor:")).unwrap();
        assert!(line.contains("../failed-to-delete-the-table/"), "{line}");
    }
}

#[test]
fn a_shallow_clone_gives_no_first_release_until_it_is_completed() {
    let project = Project::with_library(&[]);
    project.release("v1.0.0", &[OPEN]);
    project.release("v2.0.0", &[OPEN]);
    project.git(&["clone", "--quiet", "--no-local", "--depth=1", ".", "../shallow"]);
    let scan = || project.run(&["scan", "shallow", "--history", "--repo", "acme/lib"]).exits(0);
    scan().reports("EB726");
    assert_eq!(project.bounds_of(OPEN.1), json!([null, "2.0.0", null, null]));
    project.git(&["-C", "../shallow", "fetch", "--quiet", "--unshallow", "--tags"]);
    scan();
    assert_eq!(project.bounds_of(OPEN.1), json!(["1.0.0", null, null, null]));
}

#[test]
fn nothing_is_retired_on_an_empty_checkout_or_another_librarys() {
    let project = Project::with_library(&[]);
    project
        .release("v1.0.0", &[OPEN, TAKE, GROW, ("a", "a lease has run out"), ("b", "two owners claim it")]);
    project.scan();
    let records = project.files("records");
    project.git(&["clone", "--quiet", "--no-checkout", ".", "../empty"]);
    project.run(&["sync", "empty", "--retire", "--repo", "acme/lib"]).exits(1).reports("EB727");
    project.write("other/main.py", "print(1)\n");
    project.run(&["sync", "other", "--retire", "--repo", "acme/lib"]).exits(1).reports("EB728");
    assert_eq!(project.files("records"), records);
}

#[test]
fn an_error_that_a_checkout_does_not_have_yet_is_not_removed() {
    let project = Project::with_library(&[]);
    project.release("v1.0.0", &[OPEN]);
    project.release("v2.0.0", &[OPEN, TAKE]);
    project.scan_history();
    project.git(&["checkout", "--quiet", "v1.0.0"]);
    project.run(&["sync", "lib", "--retire"]).exits(1).reports("EB730");
    project.run(&["update", "lib"]).exits(1).reports("EB730");
    project.scan_history();
    assert_eq!(project.bounds_of(TAKE.1), json!(["2.0.0", null, null, null]));
}

#[test]
fn an_error_whose_text_moved_to_a_file_of_data_is_not_surely_removed() {
    for command in [["sync", "lib", "--retire"], ["scan", "lib", "--history"]] {
        let project = Project::with_library(&[]);
        project.release("v1.0.0", &[OPEN, TAKE]);
        project.scan_history();
        project.tag("v2.0.0", &[("pool.py", &code(&[OPEN])), ("pool.toml", "full = 'no slot is free'\n")]);
        project.run(&command).exits(0);
        assert_eq!(project.bounds_of(TAKE.1), json!(["1.0.0", null, null, "1.0.0"]));
    }
}

#[test]
fn what_an_old_release_vendored_is_not_its_own() {
    let project = Project::with_library(&[]);
    let carried = [("Godeps/src/x/x.py", &*code(&[TAKE])), ("copied/y.py", &*code(&[GROW]))];
    project.commit(&[(".gitattributes", "copied/** linguist-vendored\n")]);
    project.tag("v1.0.0", &carried);
    project.git(&["rm", "-r", "--quiet", "Godeps", "copied", ".gitattributes"]);
    project.release("v2.0.0", &[OPEN]);
    project.scan_history();
    assert_eq!(project.field("errorMessage"), [OPEN.1]);
}

#[test]
fn another_scan_corrects_what_a_scan_got_wrong_and_leaves_what_a_person_wrote() {
    let project = Project::with_library(&[]);
    let (lease, owner) = (("lease", "a lease has run out"), ("own", "two owners claim it"));
    project.tag("v1.0.0", &[("pool.py", &code(&[OPEN, GROW, lease, owner])), TAKE_UNSEEN]);
    let unseen = "def grow(pool):\n    pool.remarks[1] = 'limit of memory reached'\n";
    let pool = code(&[OPEN, lease, owner]);
    project.tag("v2.0.0", &[("pool.py", &pool), ("slots.py", &code(&[TAKE])), ("memory.py", unseen)]);
    project.scan_history();
    // As a scan that goes by throw sites alone would have it.
    project.edit_record(TAKE.1, "since = \"1.0.0\"", "since = \"2.0.0\"");
    project.edit_record(GROW.1, "since = \"1.0.0\"", "since = \"1.0.0\"\nremovedIn = \"2.0.0\"");
    // No scan would say these.
    project.edit_record(OPEN.1, "since = \"1.0.0\"", "since = \"2.0.0\"");
    project.edit_record(lease.1, "since = \"1.0.0\"", "since = \"0.9\"");
    project.scan_history().prints("Updated the history of 2 existing records");
    for (message, since) in [(TAKE.1, "1.0.0"), (GROW.1, "1.0.0"), (OPEN.1, "2.0.0"), (lease.1, "0.9")] {
        assert_eq!(project.bounds_of(message), json!([since, null, null, null]), "{message}");
    }
}

#[test]
fn a_message_with_a_value_filled_in_is_dated_to_its_patch() {
    let project = Project::with_library(&[]);
    for patch in 0..13 {
        let statement = if patch < 9 { "nil" } else { r#"fmt.Errorf("no codec is known for %v", "blob")"# };
        project.tag(&format!("v1.{}.{}", patch / 7, patch % 7), &[("a.go", &go("find", statement))]);
    }
    project.scan_history();
    assert_eq!(project.field("since"), ["1.1.2"]);
}

#[test]
fn a_text_that_a_template_still_prints_is_not_removed() {
    let old = [("a", "\"exp\" claim must be a number"), ("b", "\"nbf\" claim must be a number"), super::TAKE];
    let new = "def check(name, value):\n    if not is_number(value):\n        raise TypeError(f'\"{name}\" claim must be a number')\n";
    let (synced, dated) = (Project::with_library(&[]), Project::with_library(&[]));
    for project in [&synced, &dated] {
        project.release("v1.0.0", &old);
    }
    synced.scan();
    for project in [&synced, &dated] {
        project.commit(&[("pool.py", new)]);
        project.git(&["tag", "v2.0.0"]);
    }
    synced.run(&["sync", "lib", "--retire"]).exits(0);
    synced.run(&["sync", "lib", "--check", "--strict"]).exits(0);
    dated.scan_history();
    for project in [&synced, &dated] {
        let ended = project
            .front_matters()
            .into_iter()
            .filter(|it| it["removedIn"].is_string() || it["atLeastUntil"].is_string());
        assert_eq!(ended.map(|it| it["errorMessage"].clone()).collect::<Vec<_>>(), [super::TAKE.1]);
    }
    assert_eq!(dated.record_of("\"{name}\" claim must be a number")["since"], "1.0.0");
}

#[test]
fn a_bare_number_of_a_folder_s_series_gets_that_series_name() {
    for command in [&["sync", "lib"][..], &["scan", "lib", "--history"]] {
        let project = Project::with_library(&[("python/pool.py", &super::code(&[super::TAKE]))]);
        project.git(&["tag", "python-v0.5.0"]);
        project.release("v1.0.0", &[super::OPEN]);
        project.scan_history();
        let record = "records/acme/lib/no-slot-is-free.md";
        project.write(record, project.read(record).replace("python-0.5.0", "0.5.0"));
        assert_eq!(project.field("since"), ["1.0.0", "0.5.0"]);
        project.run(command).exits(0);
        assert_eq!(project.field("since"), ["1.0.0", "python-0.5.0"]);
    }
}
