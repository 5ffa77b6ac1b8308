//! The output folder: only errbook's own files change, and any accident is mended by the next build.

use std::collections::BTreeMap;
use std::process::Stdio;
use std::time::{Duration, SystemTime};
use std::{fs, thread};

use serde_json::{Value, json};

use crate::harness::{Project, Run, record};

fn many(name: &str, count: usize) -> Vec<Value> {
    let fields = |n: usize| {
        json!({"repo": format!("org/lib{}", n % 3), "tags": [format!("{name}{}", n % 7)], "backgroundTag": "kin",
            "documentation": "Words.", "analyzedAt": "2026-01-02T23:30:00", "filePath": "a.py", "sourceCode": "raise E()"})
    };
    (0..count).map(|n| record(&format!("{name} error {}", n / 2 * 2), fields(n))).collect()
}

/// The paths of all files and folders, so that an empty folder that was left behind counts too.
fn tree(project: &Project, folder: &str) -> (Vec<String>, BTreeMap<String, Vec<u8>>) {
    let entries =
        walkdir::WalkDir::new(project.path(folder)).sort_by_file_name().into_iter().map(Result::unwrap);
    let paths =
        entries.map(|entry| entry.path().strip_prefix(project.path(folder)).unwrap().display().to_string());
    (paths.collect(), project.files(folder))
}

#[track_caller]
fn assert_equals_a_clean_build(project: &Project, args: &[&str]) {
    let _ = fs::remove_dir_all(project.path("clean"));
    project.run(&[args, &["-o", "clean"]].concat()).exits(0);
    let (site, clean) = (tree(project, "site"), tree(project, "clean"));
    assert_eq!(site.0, clean.0);
    assert!(site.1 == clean.1, "the files differ in content");
}

/// The files that `action` writes.
fn touched_by(project: &Project, action: impl FnOnce()) -> Vec<String> {
    let long_ago = SystemTime::UNIX_EPOCH + Duration::from_secs(1_000_000);
    let path = |name: &String| project.path("site").join(name);
    for name in project.files("site").keys() {
        fs::File::options().write(true).open(path(name)).unwrap().set_modified(long_ago).unwrap();
    }
    action();
    project
        .files("site")
        .into_keys()
        .filter(|name| path(name).metadata().unwrap().modified().unwrap() != long_ago)
        .collect()
}

#[test]
fn a_removed_record_takes_its_files_along_and_the_users_files_stay() {
    let project = Project::with([
        record("stays", json!({})),
        record("goes", json!({"repo": "old/lib", "tags": ["t"]})),
    ]);
    project
        .write("site/CNAME", "errors.example")
        .write("site/.git/HEAD", "ref")
        .write("site/.nojekyll", "mine")
        .build();
    project.write("site/tags/t/notes.txt", "mine").set_records([record("stays", json!({}))]).build();
    assert!(!project.has("site/old") && !project.has("site/tags/t/index.html"));
    let kept = ["CNAME", ".git/HEAD", ".nojekyll", "tags/t/notes.txt"]
        .map(|name| project.read(&format!("site/{name}")));
    assert_eq!(kept, ["errors.example", "ref", "mine", "mine"]);
}

#[test]
fn an_error_leaves_the_existing_site_untouched() {
    let project = Project::with(many("a", 3));
    project.build().set_records(many("b", 3)).write("records/broken.json", "{\"repo\": ");
    assert_eq!(touched_by(&project, || drop(project.run(&[]).exits(1))), [""; 0]);
}

#[test]
fn keep_going_never_presents_a_broken_record_as_removed() {
    let project = Project::with([record("good", json!({}))]);
    project
        .write("records/later-broken.json", record("fragile", json!({})).to_string())
        .build()
        .run(&["pin"])
        .exits(0);
    project.write("records/later-broken.json", "{\"repo\": \"acme/l");
    project.run(&["--keep-going"]).exits(0).reports("skipped 1 broken record");
    assert_eq!(project.page("acme/lib/fragile/").text("h1"), "fragile");

    fs::remove_dir_all(project.path("site")).unwrap();
    project.run(&["--keep-going"]).exits(0);
    assert_eq!(project.page("acme/lib/fragile/").text("h1"), "This error’s page is unavailable for now");
}

#[test]
fn keep_going_still_deletes_what_cannot_be_the_broken_records() {
    let project = Project::with([
        record("good", json!({"tags": ["disk"]})),
        record("unfinished", json!({"draft": true, "id": "00000000000000d1"})),
        record("secret", json!({"repo": "acme/internal", "id": "00000000000000e1", "errorCode": "E_SECRET"})),
    ]);
    project.write("records/b.json", record("fragile", json!({})).to_string()).run(&["--drafts"]).exits(0);
    project.run(&["pin"]).exits(0);
    project.write("errbook.toml", "exclude = ['acme/internal']\n[outputs]\ntags = false");
    project.write("records/b.json", "{").run(&["--keep-going"]).exits(0);
    project.run(&["--keep-going", "-o", "clean"]).exits(0);

    assert_eq!(project.page("acme/lib/fragile/").text("h1"), "fragile");
    assert!(!project.page("acme/internal/e-secret/").has("#error-message"));
    let clean = project.files("clean");
    let kept: Vec<String> =
        project.files("site").into_keys().filter(|file| !clean.contains_key(file)).collect();
    let [json] = &kept[..] else { panic!("more than the broken record's JSON is left: {kept:?}") };
    assert_eq!(project.json(&format!("site/{json}"))["record"]["errorMessage"], "fragile");

    fs::remove_file(project.path("records/b.json")).unwrap();
    assert!(!project.build().has(&format!("site/{json}")));
}

#[test]
fn a_folder_that_errbook_did_not_make_is_refused() {
    let project = Project::with(many("a", 1));
    project
        .write("site/thesis.txt", "years of work")
        .run(&[])
        .exits(2)
        .reports("EB401")
        .reports("thesis.txt");
    assert_eq!(project.files("site").len(), 1);
}

#[test]
fn a_folder_that_contains_the_input_is_refused() {
    let project = Project::with(many("a", 1));
    for output in [".", "records", "records/.."] {
        project.run(&["-o", output]).exits(2).reports("EB402");
    }
    project.build().run(&["--records", "site/data"]).exits(2).reports("EB402");
}

#[test]
fn output_inside_the_records_is_never_read_back() {
    let project = Project::with(many("a", 2));
    project.run(&["-o", "records/site"]).exits(0);
    project
        .set_records(many("b", 1))
        .run(&["-o", "records/site", "--strict"])
        .exits(0)
        .prints("Built 1 error ");
    project.run(&["--strict"]).exits(0).prints("Built 1 error ");
}

#[test]
fn a_users_file_is_never_overwritten() {
    let project = Project::with(many("a", 1));
    project.build().write("site/sitemap.xml", "mine");
    let refused = || drop(project.run(&["--base-url", "https://errors.example"]).exits(2).reports("EB403"));
    assert_eq!(touched_by(&project, refused), [""; 0]);
}

#[test]
fn a_file_where_a_folder_belongs_is_refused_before_anything_is_written() {
    let project = Project::with(many("a", 1));
    project
        .write("public/org", "")
        .write("public/org.txt", "")
        .write("errbook.toml", "static_dir = 'public'");
    project.run(&[]).exits(2).reports("org is in the way");
    assert!(!project.has("site"));
}

#[test]
fn the_file_list_cannot_reach_outside_and_a_later_format_is_refused() {
    let project = Project::with(many("a", 1));
    project.build().write("precious.txt", "mine");
    let list = project.read("site/.errbook-files");
    assert!(list.starts_with("# errbook files 1\n.nojekyll\n404.html\n"));
    let tampered =
        format!("{list}../precious.txt\n{}\n", project.path("precious.txt").display()).replace('\n', "\r\n");
    project.write("site/.errbook-files", tampered).build();
    assert!(project.has("precious.txt"));
    project.write("site/.errbook-files", "# errbook files 2\n").run(&[]).exits(2).reports("EB405");
}

#[cfg(unix)]
#[test]
fn nothing_is_written_or_deleted_through_a_link() {
    use std::os::unix::fs::symlink;
    let project = Project::with([record("one", json!({})), record("two", json!({"repo": "old/lib"}))]);
    project
        .build()
        .write("outside/lib/two/index.html", "mine")
        .write("outside/soft", "mine")
        .write("outside/hard", "mine");
    let outside = project.files("outside");
    for file in ["site/index.html", "site/llms.txt"] {
        fs::remove_file(project.path(file)).unwrap();
    }
    symlink(project.path("outside/soft"), project.path("site/index.html")).unwrap();
    fs::hard_link(project.path("outside/hard"), project.path("site/llms.txt")).unwrap();
    fs::remove_dir_all(project.path("site/old")).unwrap();
    symlink(project.path("outside"), project.path("site/old")).unwrap();

    project.run(&[]).exits(2).reports("EB403");
    project.set_records([record("one", json!({}))]).build();
    assert_eq!(project.files("outside"), outside);
    assert_eq!(project.page("").text("h1"), "Error reference");
}

#[test]
fn a_rebuild_touches_only_what_changed() {
    let (args, mut records) = (["--base-url", "https://errors.example"], many("a", 120));
    let project = Project::with(records.clone());
    let build = || drop(project.run(&args).exits(0));
    build();
    assert_eq!(touched_by(&project, build), [""; 0]);
    records[7]["documentation"] = "Other words.".into();
    project.set_records(records);
    let touched = touched_by(&project, build);
    // The explanation's words are searched, so the index and the two pages that hold its manifest change too.
    let is_search = |file: &&String| file.starts_with("search/") || *file == "404.html";
    assert!((3..10).contains(&touched.iter().filter(|file| !is_search(file)).count()), "{touched:#?}");
    assert!(touched.len() < 20, "{touched:#?}");
    assert_equals_a_clean_build(&project, &args);
}

#[test]
fn any_damage_to_one_file_of_an_unchanged_site_is_mended() {
    // Files are compared in pieces of 64 KiB.
    let sizes = [0, 1, 65_535, 65_536, 65_537, 131_072];
    let project = Project::with(many("a", 200));
    for size in sizes {
        project.write(&format!("static/{size}.bin"), vec![7; size]);
    }
    let built = project.write("errbook.toml", "static_dir = 'static'").build().files("site");
    let damages: [fn(&mut Vec<u8>); 4] = [
        |bytes| bytes.push(7),
        |bytes| bytes.truncate(bytes.len().saturating_sub(1)),
        |bytes| bytes.clear(),
        |bytes| bytes.last_mut().into_iter().for_each(|last| *last ^= 1),
    ];
    // The last task's file is found wrong when others have been confirmed.
    for name in sizes.map(|size| format!("{size}.bin")).into_iter().chain(["tags/a6/index.html".into()]) {
        for damage in damages {
            let mut bytes = built[&name].clone();
            damage(&mut bytes);
            project.write(&format!("site/{name}"), bytes).build();
            assert!(fs::read(project.path("site").join(&name)).unwrap() == built[&name], "{name}");
        }
    }
    fs::remove_file(project.path("site/tags/a6/index.html")).unwrap();
    assert_eq!(touched_by(&project, || drop(project.run(&[]).exits(0))), ["tags/a6/index.html"]);
    assert!(project.write("site/.errbook-files.new-7", "half a page").build().files("site") == built);
}

#[test]
fn a_rebuild_counts_the_whole_site() {
    let project = Project::with(many("a", 200));
    let counts = || project.run(&[]).exits(0).stdout.split(" (").next().unwrap().to_owned();
    let cold = counts();
    assert!(cold.contains(" files, "), "{cold}");
    assert_eq!(counts(), cold);
    project.write("site/tags/a6/index.html", "");
    assert_eq!(counts(), cold);
}

#[cfg(unix)]
#[test]
fn the_right_content_behind_a_symlink_does_not_pass_for_the_site() {
    let project = Project::with([record("one", json!({}))]);
    let move_out = |name: &str, outside: &str| {
        fs::rename(project.path(name), project.path(outside)).unwrap();
        std::os::unix::fs::symlink(project.path(outside), project.path(name)).unwrap();
    };
    project.build();
    move_out("site/index.html", "home.html");
    assert!(!project.build().path("site/index.html").is_symlink());
    move_out("site/acme", "acme");
    project.run(&[]).exits(2).reports("EB403");
}

#[cfg(unix)]
#[test]
fn a_symlink_does_not_pass_for_the_old_page_of_a_broken_record() {
    let project = Project::with([record("good", json!({}))]);
    project.write("records/b.json", record("fragile", json!({})).to_string()).build().run(&["pin"]).exits(0);
    project.write("records/b.json", "{").run(&["--keep-going"]).exits(0);
    fs::rename(project.path("site/acme/lib/fragile"), project.path("outside")).unwrap();
    std::os::unix::fs::symlink(project.path("outside"), project.path("site/acme/lib/fragile")).unwrap();
    project.run(&["--keep-going"]).exits(2).reports("EB403");
}

#[test]
fn a_folder_in_the_place_of_a_file_is_refused() {
    let project = Project::with(many("a", 1));
    fs::remove_file(project.build().path("site/.nojekyll")).unwrap();
    project.write("site/.nojekyll/notes.txt", "mine");
    assert_eq!(touched_by(&project, || drop(project.run(&[]).exits(2).reports("EB403"))), [""; 0]);
}

#[test]
fn output_does_not_depend_on_file_order_threads_time_zone_or_locale() {
    let records = many("a", 60);
    let (first, second) = (Project::with(records.clone()), Project::new());
    for (index, record) in records.iter().rev().enumerate() {
        second.write(&format!("records/{}/{index}.json", index % 5), record.to_string());
    }
    for (project, jobs, zone, locale) in
        [(&first, "1", "UTC", "C"), (&second, "7", "Pacific/Kiritimati", "tr_TR.UTF-8")]
    {
        let mut build = project.command(&["-j", jobs, "--base-url", "https://errors.example"]);
        Run::of(build.env("TZ", zone).env("LC_ALL", locale), b"").exits(0);
    }
    assert!(first.files("site") == second.files("site"));
}

#[test]
fn after_a_kill_the_next_build_gives_the_bytes_of_a_clean_one() {
    let project = Project::new();
    // Each build is killed once this file exists, which is at another stage of its work each time.
    for (round, sign) in
        [".errbook-files", "org/lib0/r1-error-0", "org/lib2/r2-error-2", "tags/r30"].iter().enumerate()
    {
        project.set_records(many(&format!("r{round}"), 150));
        let mut build = project.command(&["-q"]).stderr(Stdio::null()).spawn().unwrap();
        while !project.has(&format!("site/{sign}")) && build.try_wait().unwrap().is_none() {
            thread::yield_now();
        }
        build.kill().unwrap();
        build.wait().unwrap();
        project.set_records(many("kept", 10 + round)).build();
        assert_equals_a_clean_build(&project, &[]);
    }
}

/// A limit on the size of files fails writes half way, as a full disk does.
#[cfg(unix)]
#[test]
fn after_a_failed_write_the_next_build_gives_the_bytes_of_a_clean_one() {
    let project = Project::with(many("a", 2));
    project.write("static/large.bin", vec![7; 3_000_000]).write("errbook.toml", "static_dir = 'static'");
    let mut limited = std::process::Command::new("sh");
    limited.args(["-c", "trap '' XFSZ; ulimit -f 2000; exec \"$0\"", env!("CARGO_BIN_EXE_errbook")]);
    Run::of(limited.current_dir(project.root()), b"").exits(2).reports("EB404").reports("large.bin");
    assert_equals_a_clean_build(project.build(), &[]);
}

#[test]
fn two_builds_at_once_do_not_interleave() {
    let project = Project::new();
    for name in ["a", "b"] {
        project.write(&format!("{name}/all.json"), Value::from(many(name, 150)).to_string());
    }
    let builds = ["a", "b"].map(|name| project.command(&["-q", "--records", name]).spawn().unwrap());
    assert!(builds.map(|mut build| build.wait().unwrap().success()) == [true; 2]);
    let last = if project.has("site/tags/a0") { "a" } else { "b" };
    assert_equals_a_clean_build(&project, &["--records", last]);
}

#[test]
fn the_summary_goes_to_stdout_and_a_pipe_gets_no_progress_bar() {
    let project = Project::with(many("a", 2));
    let run = project.run(&["--timings"]).exits(0).prints(" pages, ").prints(" files, ").prints(" kB ");
    assert!(run.stderr.contains("render and write") && !run.stderr.contains(['\r', '\u{1b}']));
    let quiet = project.run(&["-q"]).exits(0);
    assert_eq!((quiet.stdout, quiet.stderr), (String::new(), String::new()));
}

#[test]
fn an_output_path_is_judged_by_what_it_leads_to() {
    let project = Project::with([record("m", json!({}))]);
    project.run(&["-o", "new/.."]).exits(2).reports("EB402");
    project.write("site", "mine").run(&[]).exits(2).reports("it is not a folder");
    assert_eq!(project.read("site"), "mine");
}

#[test]
fn a_file_that_strict_makes_an_error_keeps_its_pages() {
    let project = Project::with([record("m", json!({}))]);
    project.write("records/a.json", record("emptied", json!({})).to_string()).build();
    project.write("records/a.json", "").run(&["--strict", "--keep-going"]).exits(0).reports("skipped 1");
    assert!(project.has("site/acme/lib/emptied/index.html"));
    project.run(&["--strict", "--records", "records/a.json"]).exits(1).reports("EB201");
}

#[test]
fn a_folder_that_kept_its_old_letter_case_is_still_errbooks_own() {
    let project = Project::with([record("oops", json!({}))]);
    let built = project.build().files("site");
    // What a file system that ignores case leaves, after `Acme` has become `acme` in the records.
    std::fs::rename(project.path("site/acme"), project.path("site/Acme")).unwrap();
    project.write("site/.errbook-files.new-7", "half a page");
    assert!(project.build().files("site") == built && !project.has("site/Acme"));
}

#[test]
fn a_reader_never_sees_a_missing_or_half_written_page() {
    let project = Project::new();
    let build = |round: usize| {
        let text = format!("Round {round}. ").repeat(30_000);
        project.set_records([record("oops", json!({"documentation": text}))]).build();
    };
    build(0);
    std::thread::scope(|scope| {
        let builds = scope.spawn(|| (1..6).for_each(build));
        while !builds.is_finished() {
            assert!(project.read("site/acme/lib/oops/index.html").ends_with("</html>\n"));
            std::thread::yield_now();
        }
    });
}
