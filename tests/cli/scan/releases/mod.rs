//! What records say of releases: `scan --history`, and how `sync` carries that on.

mod truth;

use serde_json::{Value, json};

use crate::harness::{Project, Run};

/// A file with a function for each name, which raises its message.
fn code(errors: &[(&str, &str)]) -> String {
    let function = |(name, message): &(&str, &str)| {
        format!(
            "def {name}(pool):\n    if not pool.may_{name}:\n        raise PoolError('{message}')\n    pool.{name}()\n\n"
        )
    };
    errors.iter().map(function).collect()
}

const OPEN: (&str, &str) = ("open", "the pool is closed");
const OPEN_REWORDED: (&str, &str) = ("open", "the pool is closed for good");
const TAKE: (&str, &str) = ("take", "no slot is free");
const GROW: (&str, &str) = ("grow", "limit of memory reached");

impl Project {
    /// Commits `errors` to `pool.py`, and tags that unless `tag` is empty.
    fn release(&self, tag: &str, errors: &[(&str, &str)]) -> String {
        let sha = self.commit(&[("pool.py", &code(errors))]);
        if !tag.is_empty() {
            self.git(&["tag", "--annotate", "--message", tag, tag]);
        }
        sha
    }

    #[track_caller]
    fn scan_history(&self) -> Run {
        self.run(&["scan", "lib", "--history"]).exits(0)
    }

    #[track_caller]
    fn record_of(&self, message: &str) -> Value {
        self.front_matters().into_iter().find(|record| record["errorMessage"] == message).expect(message)
    }

    /// `since`, `removedIn` and `formerMessages`.
    #[track_caller]
    fn history_of(&self, (_, message): (&str, &str)) -> Value {
        let record = self.record_of(message);
        json!([record["since"], record["removedIn"], record["formerMessages"]])
    }
}

fn former((_, message): (&str, &str), until: &str) -> Value {
    json!([{"errorMessage": message, "until": until}])
}

fn with_three_releases() -> (Project, String) {
    let project = Project::with_library(&[]);
    project.release("v1.0.0", &[OPEN, TAKE]);
    project.release("v1.1.0-rc.1", &[OPEN, TAKE, ("try", "only in a candidate")]);
    let last_with_take = project.release("v1.1.0", &[OPEN_REWORDED, TAKE]);
    project.release("v1.10.0", &[OPEN_REWORDED]);
    project.release("", &[OPEN_REWORDED, GROW]);
    (project, last_with_take)
}

#[test]
fn the_history_has_first_releases_former_wordings_and_removed_errors() {
    let (project, last_with_take) = with_three_releases();
    let checkout = project.files("lib");
    project.scan_history().prints("Read 3 releases: v1.0.0 v1.1.0 v1.10.0\n").prints("wrote 4 records");
    let early = project.record_of("only in a candidate");
    assert_eq!([&early["atLeastSince"], &early["atLeastUntil"]], ["1.1.0-rc.1"; 2]);
    assert_eq!(project.history_of(OPEN_REWORDED), json!(["1.0.0", null, former(OPEN, "1.0.0")]));
    assert_eq!(project.history_of(TAKE), json!(["1.0.0", "1.10.0", null]));
    assert_eq!(project.history_of(GROW), json!(["unreleased", null, null]));
    let removed = project.published(project.record_of(TAKE.1)["id"].as_str().unwrap());
    assert_eq!(removed["analyzedSha"], last_with_take);
    assert!(removed["sourceCode"].as_str().unwrap().contains("closed for good"));
    assert_eq!(project.files("lib"), checkout);

    let records = project.files("records");
    project.scan_history().prints("wrote no new record");
    project.run(&["sync", "lib", "--strict", "--check"]).exits(0).prints(": 4 unchanged\n");
    assert_eq!(project.files("records"), records);
}

#[test]
fn existing_records_only_gain_their_history() {
    let project = Project::with_library(&[]);
    project.release("v1.0.0", &[OPEN, TAKE]);
    project.release("v1.1.0", &[OPEN_REWORDED, TAKE]);
    project.scan();
    let before = project.front_matters();
    project.release("v2.0.0", &[("other", "something else entirely"), OPEN_REWORDED]);
    project.scan_history().prints("wrote 1 record").prints("Updated the history of 2 existing records");
    assert_eq!(project.history_of(OPEN_REWORDED), json!(["1.0.0", null, former(OPEN, "1.0.0")]));
    assert_eq!(project.history_of(TAKE), json!(["1.0.0", "2.0.0", null]));
    for old in before {
        let mut new = project.record_of(old["errorMessage"].as_str().unwrap());
        new.as_object_mut()
            .unwrap()
            .retain(|key, _| !["since", "removedIn", "formerMessages"].contains(&&**key));
        assert_eq!(new, old);
    }
}

#[test]
fn an_error_that_comes_back_is_one_record_and_an_unsure_rewording_is_two() {
    let project = Project::with_library(&[]);
    let (drop, rename) = (("drop", "failed to drop the table"), ("rename", "failed to rename the table"));
    project.release("lib-1_0_0", &[OPEN, drop]);
    project.release("lib-1_1_0", &[rename]);
    project.release("lib-1_2_0", &[rename, OPEN]);
    project.scan_history().prints("wrote 3 records");
    assert_eq!(project.history_of(OPEN), json!(["1.0.0", null, null]));
    assert_eq!(project.history_of(drop), json!(["1.0.0", "1.1.0", null]));
    assert_eq!(project.history_of(rename), json!(["1.1.0", null, null]));
}

#[test]
fn a_change_is_dated_to_its_patch_though_only_the_last_is_parsed() {
    let project = Project::with_library(&[]);
    for patch in 0..7 {
        project.release(&format!("1.0.{patch}"), &[OPEN]);
    }
    for patch in 0..7 {
        let errors = [if patch < 4 { OPEN } else { OPEN_REWORDED }, TAKE];
        project.release(&format!("1.1.{patch}"), &errors[..if patch < 2 { 1 } else { 2 }]);
    }
    project.scan_history().prints("Read 2 releases, the last patch of each minor release: 1.0.6 1.1.6\n");
    assert_eq!(project.history_of(OPEN_REWORDED), json!(["1.0.0", null, former(OPEN, "1.1.3")]));
    assert_eq!(project.history_of(TAKE), json!(["1.1.2", null, null]));
}

#[test]
fn a_folder_with_tags_of_its_own_follows_those() {
    let project = Project::with_library(&[("python/client.py", &code(&[TAKE]))]);
    project.release("v0.1.0", &[OPEN]);
    project.git(&["tag", "python-v0.5.0"]);
    project.git(&["tag", "tools-3.0"]);
    project.commit(&[("python/client.py", &code(&[TAKE, GROW]))]);
    project.git(&["tag", "python-v0.6.0"]);
    project.release("v0.2.0", &[OPEN]);
    project
        .scan_history()
        .prints("2 releases for python/: python-v0.5.0 python-v0.6.0")
        .prints("like tools-3.0");
    assert_eq!(project.field("since"), ["0.1.0", "python-0.5.0", "python-0.6.0"]);
}

#[test]
fn a_glob_chooses_the_tags_and_later_ones_never_count() {
    let (project, _) = with_three_releases();
    project.run(&["scan", "lib", "--history=v9*"]).exits(2).reports("EB721");
    project.git(&["checkout", "--quiet", "v1.1.0"]);
    project.run(&["scan", "lib", "--history=v1.1*"]).exits(0).prints("Read 1 release: v1.1.0\n");
    assert_eq!(project.history_of(TAKE), json!(["1.0.0", null, null]));
}

#[test]
fn without_tags_or_files_the_scan_warns_and_without_git_it_stops() {
    let project = Project::with_library(&[("pool.py", &code(&[OPEN]))]);
    project.scan_history().reports("EB722").prints("wrote 1 record");
    project.write("plain/pool.py", code(&[OPEN]));
    project.run(&["scan", "plain", "--history", "--repo", "acme/lib"]).exits(2).reports("EB720");

    let (project, _) = with_three_releases();
    project.git(&["config", "uploadpack.allowFilter", "true"]);
    project.git(&["clone", "--quiet", "--no-local", "--filter=blob:none", ".", "../partial"]);
    let run = project.run(&["scan", "partial", "--history", "--repo", "acme/lib"]).exits(0);
    run.reports("EB723").reports("pool.py of v1.0.0").prints("wrote 2 records");
    assert_eq!(project.field("since"), ["null"; 2]);
}

#[test]
fn sync_keeps_a_former_wording_with_the_last_release_that_had_it() {
    let project = Project::with_library(&[]);
    project.release("v1.0.0", &[OPEN]);
    project.scan();
    project.release("v1.1.0", &[OPEN]);
    project.release("v1.2.0", &[OPEN_REWORDED]);
    project.sync();
    assert_eq!(project.history_of(OPEN_REWORDED), json!([null, null, former(OPEN, "1.1.0")]));

    let (draft, last) = (("open", "the pool is shut for good"), ("open", "this pool is shut for good"));
    for wording in [draft, last] {
        project.release("", &[wording]);
        project.sync();
    }
    let list = project.record_of(last.1)["formerMessages"].take();
    assert_eq!([&list[0]["until"], &list[1]["until"], &list[2]["until"]], ["1.1.0", "1.2.0", "unreleased"]);
}

#[test]
fn a_retired_error_keeps_its_record_gets_its_release_and_can_come_back() {
    let project = Project::with_library(&[]);
    project.release("v1.0.0", &[OPEN, TAKE]);
    project.scan_history();
    project.release("", &[OPEN]);
    project.run(&["sync", "lib", "--check"]).exits(1).reports("--retire");
    project.run(&["sync", "lib", "--retire"]).exits(0).prints(", 1 retired\n");
    assert_eq!(project.history_of(TAKE), json!(["1.0.0", "unreleased", null]));
    project.run(&["sync", "lib", "--check", "--strict"]).exits(0);

    project.commit(&[("memory.py", &code(&[GROW]))]);
    project.scan();
    assert_eq!(project.history_of(GROW), json!(["unreleased", null, null]));
    project.git(&["tag", "v1.1.0"]);
    project.sync().prints(", 2 refreshed\n");
    assert_eq!(project.history_of(TAKE), json!(["1.0.0", "1.1.0", null]));
    assert_eq!(project.history_of(GROW), json!(["1.1.0", null, null]));

    project.release("", &[OPEN, TAKE]);
    project.scan().prints("wrote no new record");
    project.sync().prints(", 1 restored\n");
    assert_eq!(project.history_of(TAKE), json!(["1.0.0", null, null]));
}

#[test]
fn a_removed_error_takes_no_address_from_a_present_one() {
    let project = Project::with_library(&[]);
    project.release("v1.0.0", &[OPEN, ("stop", "The pool is closed!")]);
    project.release("v2.0.0", &[OPEN]);
    project.scan_history().prints("wrote 2 records");
    assert_eq!(project.record_of(OPEN.1)["slug"], "the-pool-is-closed");
}
