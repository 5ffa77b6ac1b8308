//! A scan says what it left out, and the config changes what that is.

use crate::harness::Project;

fn throws(what: &str) -> String {
    format!("throw new Error('no {what}');\n")
}

#[test]
fn the_summary_names_other_languages_and_minified_files() {
    let embedded = format!("const logo = '{}';\n{}", "A".repeat(50_000), throws("logo"));
    let packed = throws("space").trim().repeat(200);
    let project =
        Project::with_library(&[("a.lua", "error(oops)"), ("logo.js", &embedded), ("packed.js", &packed)]);
    project
        .scan()
        .prints("Cannot read Lua, so left out 1 file: a.lua")
        .prints("1 file as minified: packed.js");
    assert_eq!(project.field("errorMessage"), ["no logo"]);
}

#[test]
fn missed_sentences_come_with_the_config_that_adds_them() {
    let project =
        Project::with_library(&[("a.js", "ui.grumble('the shelf is bent');\nthrow new Error('no shelf');")]);
    let report =
        project.run(&["scan", "lib", "--missed"]).exits(0).prints("a.js:1  the shelf is bent").stdout;
    assert!(!report.contains("no shelf"), "{report}");
    let line = report.lines().find_map(|line| line.split_once("[scan]: ")).unwrap().1;
    project.write("errbook.toml", format!("[scan]\n{line}\n"));
    project.run(&["scan", "lib", "--missed"]).exits(0).prints("0 sentences got no record");
    assert_eq!(project.field("errorMessage"), ["the shelf is bent", "no shelf"]);
}

#[test]
fn what_does_not_ship_is_skipped_unless_the_config_names_it() {
    let paths = "ci/a.js scripts/release.js samples/a.js core/src/jmh/a.js core/src/integration/a.js testutil/a.js \
                 core/src/main/a.js core/src/main/old/a.js lib/scripts/a.js";
    let files: Vec<_> = paths.split(' ').map(|path| (path, throws(path))).collect();
    let files: Vec<_> = files.iter().map(|(path, text)| (*path, text.as_str())).collect();
    let scanned = |config: &str| {
        let project = Project::with_library(&files);
        project.write("errbook.toml", config).scan();
        project.field("filePath")
    };
    assert_eq!(scanned(""), ["core/src/main/a.js", "core/src/main/old/a.js", "lib/scripts/a.js"]);
    assert_eq!(
        scanned("[scan]\ninclude = ['core', 'ci/**']\nexclude = 'old'"),
        ["ci/a.js", "core/src/main/a.js"]
    );
}

#[test]
fn a_wrong_scan_table_is_refused() {
    let project = Project::with_library(&[]);
    project.write("errbook.toml", "[scan]\nexclude = ['a[']\nraisers = ['two words']\nraiser = 'a'");
    project
        .run(&["scan", "lib"])
        .reports("scan.exclude")
        .reports("scan.raisers")
        .reports("did you mean `raisers`");
}

#[test]
fn a_file_too_large_to_parse_is_skipped_by_name() {
    let table =
        format!("raise ValueError('no table')\nROWS = [\n{}]\n", "1,2,3,4,5,6,7,8,9,0,\n".repeat(100_000));
    let project = Project::with_library(&[("table.py", &table), ("a.js", &throws("slot"))]);
    project.scan().reports("EB703").reports("table.py").reports("tokens");
    assert_eq!(project.field("errorMessage"), ["no slot"]);
}

#[test]
fn a_pattern_of_a_shell_s_case_opens_no_comment() {
    let script = "case $1 in\n  /*) ok ;;\n  *) die \"the path is relative\" ;;\nesac\n";
    let project = Project::with_library(&[("run.sh", script), ("run", &script.replace("relative", "odd"))]);
    project.run(&["new", "lib/run.sh:3"]).exits(0).prints("the-path-is-relative.md");
    project.run(&["new", "lib/run:3"]).exits(0).prints("the-path-is-odd.md");
}
