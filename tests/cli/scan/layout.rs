//! Files that a project does not ship or did not write, as its manifests, licences and tree show.

use crate::harness::Project;

/// Code in the language of `path`, with an error that names the file.
fn code(path: &str) -> String {
    let message = format!("\"cannot open {}\"", path.replace(['/', '.'], " "));
    match path.rsplit('.').next() {
        Some("js" | "ts") => format!("throw new Error({message});\n"),
        Some("py") => format!("raise ValueError({message})\n"),
        Some("rb") => format!("raise ArgumentError, {message}\n"),
        Some("rs") => format!("fn f() {{ panic!({message}) }}\n"),
        Some("java" | "cs") => format!("class A {{ void f() {{ throw new IOException({message}); }} }}\n"),
        Some("go") => format!("package a\n\nfunc f() error {{ return errors.New({message}) }}\n"),
        Some("c" | "h") => format!("void f(void) {{ fprintf(stderr, {message}); }}\n"),
        _ => format!("#!/bin/sh\necho {message} >&2\nexit 1\n"),
    }
}

/// A library with errors in all of `paths`, and with the `others` as they are.
fn library(paths: &str, others: &[(&str, &str)]) -> Project {
    let texts: Vec<_> = paths.split_whitespace().map(|path| (path, code(path))).collect();
    let files = texts.iter().map(|(path, text)| (*path, text.as_str()));
    Project::with_library(&files.chain(others.iter().copied()).collect::<Vec<_>>())
}

fn numbered(pattern: &str, count: usize) -> String {
    (0..count).map(|number| pattern.replace('N', &number.to_string()) + " ").collect()
}

/// Scans, and asserts that just the files of `shipped` have errors. Gives the summary.
#[track_caller]
fn assert_reads(shipped: &str, unshipped: &str, others: &[(&str, &str)]) -> String {
    let project = library(&format!("{shipped} {unshipped}"), others);
    let summary = project.scan().stdout;
    let mut expected: Vec<_> = shipped.split_whitespace().collect();
    expected.sort_unstable();
    assert_eq!(project.source_files(), expected);
    summary
}

#[test]
fn what_lies_beside_the_sources_is_named_unless_the_manifest_has_it() {
    let manifest = r#"{"files": ["dist", "loaders"], "scripts": {"build": "node chores/pack.js"}}"#;
    let shipped = numbered("src/aN.js", 8) + "loaders/a.js cli/a.js " + &numbered("engine/aN.js", 3);
    let summary =
        assert_reads(&shipped, "chores/pack.js lint.config.js scripts/a.js", &[("package.json", manifest)]);
    assert!(summary.contains("seems not to be shipped: chores/, scripts/, lint.config.js\n"), "{summary}");
    assert!(summary.contains("include = "), "{summary}");
}

#[test]
fn a_package_that_publishes_all_its_files_is_read_whole() {
    let shipped = numbered("lib/aN.js", 8) + "paths.js drivers/a.js";
    assert_reads(&shipped, "", &[("package.json", r#"{"main": "lib/a0.js"}"#)]);
    assert_reads(&shipped, "", &[("package.json", "{ broken")]);
}

#[test]
fn python_and_ruby_ship_their_packages_and_what_their_manifests_name() {
    let manifest =
        "[build-system]\n[tool.setuptools]\npy-modules = ['wizard']\n[tool.ruff]\nexclude = ['chores']";
    let shipped = numbered("pool/aN.py", 8) + "pool/__init__.py wizard.py";
    assert_reads(&shipped, "chores/a.py stamp.py", &[("pyproject.toml", manifest)]);

    let script = format!("#!/usr/bin/env ruby\n{}", code("a.rb"));
    let others = [("a.gemspec", "s.executables = ['pool']"), ("bin/pool", &script), ("bin/soak", &script)];
    let project = library(&numbered("lib/aN.rb", 8), &others);
    project.scan().prints("shipped: bin/soak\n");
}

#[test]
fn scripts_in_a_side_language_are_upkeep_unless_they_are_a_package_or_part_of_the_product() {
    let shipped = numbered("aN.c", 12) + "bin/wrap.sh bindings/pool.py";
    assert_reads(&shipped, "support/tables.py stamp.sh", &[("bindings/setup.py", "")]);
    assert_reads(&(numbered("hooks/aN.sh", 6) + "helper.c"), "", &[]);
}

#[test]
fn a_word_for_upkeep_counts_at_the_top_and_not_in_a_published_package() {
    let shipped = numbered("src/aN.c", 6) + "src/perf/a.c test-runner/a.js";
    let unshipped = "fuzz-afl/a.c regress/a.c tools/benchmark.c";
    assert_reads(&shipped, unshipped, &[("test-runner/package.json", "{}")]);
}

#[test]
fn a_private_package_is_left_out_unless_a_published_one_needs_it() {
    let private = |name: &str| format!("[package]\nname = '{name}'\npublish = false");
    let manifests = [
        ("pool/Cargo.toml", "[package]\nname = 'pool'\n[dependencies]\nslots = { path = '../slots' }"),
        ("slots/Cargo.toml", &private("slots")),
        ("pool-wasm/Cargo.toml", &private("pool-wasm")),
        ("stamp/Cargo.toml", &private("stamp")),
    ];
    let shipped = numbered("pool/src/aN.rs", 10) + "slots/src/a.rs pool-wasm/src/a.rs";
    let summary = assert_reads(&shipped, "stamp/src/a.rs", &manifests);
    assert!(summary.contains("not published: stamp/\n"), "{summary}");
}

#[test]
fn copies_are_known_by_their_licence_or_their_header() {
    let headed = |header: &str| format!("{header}\n\n{}", code("a.js"));
    let others = [
        ("LICENSE", "Copyright 2020 Acme"),
        ("LICENSE.crypt.txt", "Copyright Other"),
        ("src/zip/COPYING", "Copyright Third"),
        ("src/own/LICENSE", "Copyright 2024 Acme"),
        ("src/forked.js", &headed("// This file is a fork of left-pad.")),
        ("src/utf.js", &headed("/*! utf v2.1.2 */")),
        ("src/tiny.js", &headed("// Copyright Other\n// https://github.com/other/tiny")),
        ("src/packed.js", &headed("function _classCallCheck(a, n) {}")),
        (
            "src/icons.js",
            &headed("// The icons are\n// taken from elsewhere.\nconst a = `\nvar __toESM = 1`;"),
        ),
    ];
    let shipped = numbered("src/aN.c", 4) + "src/own/a.c";
    let project = library(&format!("{shipped} src/zip/a.c src/crypt/a.c src/getopt.c"), &others);
    project.scan().prints("copied from other projects: src/crypt/, src/zip/, src/forked.js and 3 more");
    let files = project.source_files();
    assert_eq!(files[4..], ["src/icons.js", "src/own/a.c"]);
}

#[test]
fn include_brings_a_file_back_and_its_records_outlive_that() {
    let project = library(&(numbered("aN.c", 6) + "support/tables.py support/gone.py"), &[]);
    project.git(&["tag", "v1.0.0"]);
    project.git(&["rm", "--quiet", "support/gone.py"]);
    project.commit(&[]);
    project.git(&["tag", "v1.1.0"]);
    project.write("errbook.toml", "[scan]\ninclude = ['**', 'support']").scan();
    assert!(project.source_files().contains(&"support/tables.py".to_owned()));

    project.write("errbook.toml", "").run(&["scan", "lib", "--history"]).exits(0);
    project.run(&["sync", "lib", "--retire"]).exits(0);
    assert_eq!(project.field("removedIn"), ["null"; 7]);
}

#[test]
fn a_shell_file_that_is_only_sourced_is_read_and_an_inc_file_is_named() {
    let sourced = "# Shared.\nneed() {\n  if [ ! -d .git ]; then\n    echo \"cannot find the repository\" >&2\n    exit 1\n  fi\n}\n";
    let project = Project::with_library(&[("flow-common", sourced), ("NOTES", "# fi\n"), ("a.inc", "")]);
    project.scan().prints("Cannot read *.inc, so left out 1 file: a.inc");
    assert_eq!(project.source_files(), ["flow-common"]);
}

#[test]
fn a_module_is_read_though_it_has_a_licence_of_its_own() {
    let others = [
        ("LICENSE", "Copyright Acme"),
        ("build.gradle", ""),
        ("adapter/LICENSE", "Copyright Other"),
        ("bridge/LICENSE", "Copyright Other"),
        ("bridge/build.gradle.kts", ""),
        ("native/src/cluster/LICENSE", "Copyright Other"),
        ("core/src/main/java/zip/LICENSE", "Copyright Other"),
    ];
    let shipped = numbered("core/src/main/java/AN.java", 6)
        + "adapter/src/main/java/A.java bridge/common/A.java native/src/cluster/mod.rs";
    assert_reads(&shipped, "core/src/main/java/zip/A.java", &others);
}

#[test]
fn modules_that_may_be_published_are_read_whatever_their_folder_is_called() {
    let others = [
        ("interop/json/build.gradle.kts", ""),
        ("integration/okio/build.gradle.kts", ""),
        ("testing-rules/build.gradle.kts", "plugins {\n  id(\"maven-publish\")\n}"),
        ("testing-rig/build.gradle.kts", ""),
        ("playground-web/package.json", r#"{"private": true}"#),
    ];
    let shipped = numbered("core/src/AN.java", 6)
        + "interop/json/src/A.java integration/okio/src/A.java testing-rules/src/A.java";
    assert_reads(&shipped, "testing-rig/src/A.java playground-web/src/a.js", &others);
    let tests = [("interop/Cargo.toml", "[package]\nname = 'interop'")];
    assert_reads(&numbered("src/aN.rs", 4), "interop/src/a.rs integration/a.rs", &tests);
}

#[test]
fn a_command_is_no_chore_for_what_it_does() {
    assert_reads("bin/pool-release bin/pool-take git-flow-tag", "bin/release bin/run-tests", &[]);
}

#[test]
fn bundles_and_translations_are_known_beyond_their_usual_looks() {
    let packed = "a(b);".repeat(250) + "x=`\n`;" + &"c(d);".repeat(900) + &code("a.js");
    let others = [
        ("web/app.js", &*packed),
        ("lang/en.json", r#"{"error": "the pool cannot be read"}"#),
        ("lang/oc.json", r#"{"network error": "una error de ret"}"#),
    ];
    assert_reads("lang/en.json", "", &others);
}

#[test]
fn a_package_for_nuget_is_read_and_a_header_library_s_copies_are_not() {
    let others = [
        ("src/Pool.Testing/Pool.Testing.csproj", "<Project><PackageTags>pool</PackageTags></Project>"),
        ("src/Pool.Demo/Pool.Demo.csproj", "<Project></Project>"),
    ];
    assert_reads(&(numbered("src/Pool/AN.cs", 6) + "src/Pool.Testing/A.cs"), "src/Pool.Demo/A.cs", &others);
    assert_reads("include/pool/a.c", "include/pool/external/json/a.c", &[]);
}

/// As [`assert_reads`], for files that each have some text above their code, and a flag for whether they are shipped.
#[track_caller]
fn assert_reads_headed(plain: &str, headed: &[(&str, &str, bool)], others: &[(&str, &str)]) -> Project {
    let text = |path: &str, top: &str| format!("{top}\n{}", code(path).replace("package a\n", ""));
    let texts: Vec<_> = headed.iter().map(|(path, top, _)| (*path, text(path, top))).collect();
    let files: Vec<_> = texts.iter().map(|(path, text)| (*path, text.as_str())).collect();
    let project = library(plain, &[&files, others].concat());
    project.scan();
    let shipped = headed.iter().filter(|file| file.2).map(|file| file.0);
    let mut expected: Vec<_> = plain.split_whitespace().chain(shipped).collect();
    expected.sort_unstable();
    assert_eq!(project.source_files(), expected);
    project
}

#[test]
fn a_crate_that_cannot_be_published_is_left_out_though_the_workspace_lists_it() {
    let root = "[package]\nname = 'pool'\ndescription = 'A pool'\nbuild = 'build.rs'\n\
        [dependencies]\nslots = '1'\n[dev-dependencies]\nrig = '1'\n[workspace]\nmembers = ['stamp', 'rig']";
    let manifests = [
        ("Cargo.toml", root),
        ("slots/Cargo.toml", "[package]\nname = 'slots'"),
        ("stamp/Cargo.toml", "[package]\nname = 'stamp'"),
        ("rig/Cargo.toml", "[package]\nname = 'rig'\ndescription = 'A rig'\npublish = false"),
        ("native/Cargo.toml", "[package]\nname = 'native'\ndescription.workspace = true\nlinks = 'z'"),
    ];
    let shipped =
        numbered("src/aN.rs", 8) + "slots/src/a.rs native/build.rs " + &numbered("native/src/aN.rs", 4);
    assert_reads(&shipped, "stamp/src/a.rs rig/src/a.rs build.rs", &manifests);
    // An application publishes none of its crates.
    let application = [("Cargo.toml", "[package]\nname = 'pool'"), manifests[2]];
    assert_reads(&(numbered("src/aN.rs", 10) + "stamp/src/a.rs"), "", &application);
}

#[test]
fn a_dotnet_program_beside_a_packed_library_is_left_out_unless_it_is_for_users() {
    let program = "<Project><OutputType>Exe</OutputType></Project>";
    let mut others = [
        ("src/Pool/Pool.csproj", "<Project><PackageId>Pool</PackageId></Project>"),
        ("src/Repro/Repro.csproj", program),
        ("src/Pool.Cli/Pool.Cli.csproj", program),
        ("src/Drain/Drain.csproj", "<OutputType>Exe</OutputType><PackAsTool>true</PackAsTool>"),
    ];
    let shipped = numbered("src/Pool/AN.cs", 6) + "src/Pool/Interop/A.cs src/Pool.Cli/A.cs src/Drain/A.cs ";
    assert_reads(&shipped, "src/Repro/A.cs", &others);
    others[0].1 = "<Project></Project>";
    assert_reads(&(shipped + "src/Repro/A.cs"), "", &others);
}

#[test]
fn a_program_that_the_build_does_not_install_is_left_out() {
    let main = "int main(void) { return 0; }";
    let files = |is_read| {
        [
            ("util/probe.c", main, is_read),
            ("util/table.c", "", is_read),
            ("src/drain.c", main, true),
            ("src/soak.c", main, is_read),
        ]
    };
    let sources = numbered("src/aN.c", 8);
    let cmake = "file(GLOB ALL src/a*.c)\nadd_library(pool ${ALL})\nadd_executable(drain src/drain.c)\n\
        add_executable(soak src/soak.c src/a0.c) # install(TARGETS soak)\ntarget_link_libraries(soak pool)\n";
    let inner =
        ("util/CMakeLists.txt", "ADD_EXECUTABLE(probe\n  probe.c ${CMAKE_CURRENT_SOURCE_DIR}/table.c)");
    let installing = format!("{cmake}set(PROGRAMS drain)\ninstall(TARGETS pool ${{PROGRAMS}})");
    assert_reads_headed(&sources, &files(false), &[("CMakeLists.txt", &installing), inner]);
    assert_reads_headed(&sources, &files(true), &[("CMakeLists.txt", cmake), inner]);
    let by_name = format!("project(drain)\n{cmake}install(TARGETS pool ${{PROJECT_NAME}})");
    assert_reads_headed(&sources, &files(false), &[("CMakeLists.txt", &by_name), inner]);
    let automake = "bin_PROGRAMS = src/drain\r\nnoinst_PROGRAMS = util/probe\r\ncheck_PROGRAMS += src/soak\r\n\
        util_probe_SOURCES = util/probe.c \\\r\n\tutil/table.c\r\n";
    assert_reads_headed(&sources, &files(false), &[("Makefile.am", automake)]);
    let meson = "executable('drain', 'src/drain.c', install : true)\nexecutable('soak', 'src/soak.c')\n\
        executable('probe',\n  ['util/probe.c', 'util/table.c'], install: false)";
    assert_reads_headed(&sources, &files(false), &[("meson.build", meson)]);
}

#[test]
fn an_amalgamated_header_and_a_script_among_c_sources_are_left_out() {
    let shipped =
        numbered("include/pool/aN.h", 8) + &numbered("src/bN.c", 6) + "port/a1.h port/b.c src/b0.py";
    assert_reads(&shipped, "joined/pool/a0.h src/tables.py", &[]);
}

#[test]
fn go_ships_no_example_command_and_no_internal_package_that_only_tests_import() {
    let long = "// A long story.\n".repeat(300) + "package main\nimport \"acme.dev/pool/internal/flags\"";
    let files = [
        ("pool.go", "package pool\nimport (\n\ts \"acme.dev/pool/internal/slots\"\n)", true),
        ("internal/slots/a.go", "package slots", true),
        ("internal/flags/a.go", "package flags", true),
        ("internal/rig.go", "package internal", false),
        ("internal/stamp/main.go", "package main", false),
        ("pool_test.go", "package pool\nimport \"acme.dev/pool/internal\"", false),
        ("cmd/drain/main.go", &long, true),
        ("cmd/fill/main.go", "// Command fill fills a pool, for example a new one.\npackage main", true),
        ("cmd/tour/main.go", "// Command tour is an example of a pool.\npackage main", false),
        ("cmd/tour/steps.go", "package main", false),
    ];
    let project = assert_reads_headed("", &files, &[("go.mod", "module acme.dev/pool")]);
    let summary = project.write("errbook.toml", "[scan]\nexclude = ['drain']").scan().stdout;
    assert!(
        summary.contains("shipped: cmd/tour/main.go, cmd/tour/steps.go, internal/rig.go and 1 more"),
        "{summary}"
    );
}

#[test]
fn a_rare_holder_of_copyright_marks_a_copy_only_with_more_evidence() {
    let licensed = "/* Copyright 2011 Other\n * Redistribution and use are permitted.\n */";
    let tied = format!("{licensed}\n#include \"slots.h\"");
    let files = [
        ("src/json.h", licensed, false),
        ("src/port.c", &tied, true),
        ("src/signed.c", "// Copyright 2020 Contributor", true),
        ("src/Checks.java", "// Copyright (C) 2007 The Melon Authors", false),
        ("src/Cache.java", "// Copyright 2007 The Melon Authors\nimport dev.lib.Slots;", true),
        ("src/Own.java", "// Copyright (C) 2007 The Acme Authors", true),
    ];
    assert_reads_headed(&numbered("src/aN.c", 18), &files, &[("LICENSE", "Copyright (c) 2020 Acme")]);
    let many = [("a.c", "// Copyright 2007 The Melon Authors", true), ("b.c", licensed, true)];
    assert_reads_headed("c.c", &many, &[]);
}

#[test]
fn c_that_only_a_debug_build_has_is_left_out() {
    let files = [
        ("a.c", "#ifdef POOL_DEBUG", false),
        ("b.c", "#if defined(DEBUG_SLOTS) && HAVE_STDIO", false),
        ("c.c", "#ifdef POOL_DEBUG\n#else", true),
        ("d.c", "#if POOL_DEBUG || POOL_CHECKS", true),
        ("e.c", "#if !defined(POOL_DEBUG)", true),
        ("f.c", "#ifdef HAVE_DEBUG", true),
        ("g.c", "#ifdef NDEBUG", true),
    ];
    assert_reads_headed("", &files, &[]);
}
