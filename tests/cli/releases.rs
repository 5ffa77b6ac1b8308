//! Each folder of `tests/releases/` holds a project that a release made. Today's errbook must open it, and
//! keep its addresses, JSON outputs and exit statuses.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::harness::Project;

/// Warnings of what a release passed over in silence. The changelog names each, with its upgrade step.
const NEW_WARNINGS: [&str; 1] = ["EB118"];

fn without_new_warnings(mut report: Value) -> Value {
    if let Some(Value::Array(diagnostics)) = report.get_mut("diagnostics") {
        let count =
            diagnostics.extract_if(.., |it| NEW_WARNINGS.iter().any(|code| it["code"] == *code)).count();
        report["warnings"] = (report["warnings"].as_u64().unwrap() - count as u64).into();
    }
    report
}

/// A copy of each release's project, with the commands that were recorded in it.
fn releases() -> Vec<(Project, Vec<Value>)> {
    let folders = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/releases")).unwrap();
    let release = |folder: fs::DirEntry| {
        let commands = fs::read(folder.path().join("commands.json")).unwrap();
        (Project::copy_of(&folder.path().join("project")), serde_json::from_slice(&commands).unwrap())
    };
    let releases: Vec<_> = folders.map(Result::unwrap).map(release).collect();
    assert!(!releases.is_empty());
    releases
}

/// Objects may gain keys. All else must be as it was.
#[track_caller]
fn assert_keeps(now: &Value, then: &Value, place: &str) {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => {
            for (key, value) in then {
                let kept = now.get(key).unwrap_or_else(|| panic!("{place}.{key} is gone"));
                assert_keeps(kept, value, &format!("{place}.{key}"));
            }
        }
        (Value::Array(now), Value::Array(then)) if now.len() == then.len() => {
            now.iter().zip(then).for_each(|(now, then)| assert_keeps(now, then, place));
        }
        // Digests and sizes change with every added key.
        _ if [".datasetVersion", ".sha256", ".bytes"].iter().any(|key| place.ends_with(key)) => {
            assert_eq!(now.is_string(), then.is_string(), "{place}");
        }
        _ => assert_eq!(now, then, "{place}"),
    }
}

#[test]
fn commands_keep_their_statuses_and_json_and_change_no_stored_file() {
    for (project, commands) in releases() {
        let stored = || (project.files("records"), project.read("links.tsv"), project.read("errbook.toml"));
        let before = stored();
        for command in commands {
            let args: Vec<&str> =
                command["args"].as_array().unwrap().iter().filter_map(Value::as_str).collect();
            if ["new", "scan", "sync"].contains(&args[0]) && !cfg!(feature = "scan") {
                continue;
            }
            // A warning that the release did not have yet would stop `--strict`. Any other still fails here.
            let lenient: Vec<&str> = args.iter().copied().filter(|arg| *arg != "--strict").collect();
            let status = command["status"].as_i64().unwrap() as i32;
            let run = project.run(if status == 0 { &lenient } else { &args }).exits(status);
            if status == 0 && lenient != args {
                let mut warnings = run.stderr.split("warning[").skip(1);
                assert!(
                    warnings.all(|warning| NEW_WARNINGS.iter().any(|code| warning.starts_with(code))),
                    "{run:?}"
                );
            }
            if let Some(json) = command.get("json") {
                assert_keeps(&without_new_warnings(run.json()), json, &args.join(" "));
            }
        }
        assert!(stored() == before, "a stored file was changed");
    }
}

#[test]
fn a_rebuild_keeps_every_address_and_what_it_shows() {
    for (project, _) in releases() {
        let old = Project::copy_of(project.root());
        project.build();
        for path in old.files("site").into_keys() {
            // These names hold a hash of the content, and only the site's own pages link to them.
            if path.starts_with("assets/") || path.starts_with("search/") && !path.ends_with(".html") {
                continue;
            }
            let file = format!("site/{path}");
            assert!(project.has(&file), "{path} is gone");
            if path.ends_with(".html") {
                let shown = |project: &Project| {
                    let page = project.page(&path);
                    let forwards_to = page.attributes("meta[http-equiv=refresh]", "content");
                    (page.texts("#message"), page.attributes("main img", "alt"), forwards_to)
                };
                assert_eq!(shown(&project), shown(&old), "{path}");
            } else if path.starts_with("api/") || path.starts_with("data/") {
                assert_keeps(&project.json(&file), &old.json(&file), &path);
            }
        }
    }
}
