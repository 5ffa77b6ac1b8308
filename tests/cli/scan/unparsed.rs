//! No file, and no part of one, is lost in silence.

use crate::harness::Project;

fn messages(files: &[(&str, &str)]) -> Vec<String> {
    let project = Project::with_library(files);
    let run = project.scan();
    assert!(!run.stderr.contains("EB704"), "{}", run.stderr);
    let mut messages = project.field("errorMessage");
    messages.sort();
    messages
}

#[test]
fn todays_kotlin_is_read() {
    let code = r#"
class Tank {
    fun <K, V,> pair(key: K, value: V) = key

    context(clock: Clock)
    fun drain(level: Any) = when (level) {
        is Int if level < 0 -> error("The level is below zero")
        else -> error($$"The level $$level costs $5")
    }
}
"#;
    assert_eq!(messages(&[("Tank.kt", code)]), ["The level is below zero", "The level {} costs $5"]);
}

#[test]
fn a_long_chain_keeps_its_tail() {
    let arm = |n| format!("if (n == {n}) throw new Error('valve v{n} is stuck'); else\n");
    let code = (0..320).map(arm).collect::<String>() + "open();\n";
    assert_eq!(messages(&[("valves.js", &code)]).len(), 320);
}

#[test]
fn an_error_that_hides_no_sentence_draws_no_warning() {
    let code = "function a() { return 1 +* 2; }\nfunction b() { throw new Error('the pump is off'); }\n";
    assert_eq!(messages(&[("pump.js", code)]), ["the pump is off"]);
}

#[test]
fn the_sentences_of_unparsed_code_are_listed() {
    let code = "throw new Error('the pump is off');\n}} @ 'the hose has burst' )\n";
    let project = Project::with_library(&[("pump.js", code)]);
    let run = project.run(&["scan", "lib", "--missed"]);
    run.exits(0).reports("EB704").prints("cannot be parsed (1)").prints("pump.js:2  the hose has burst");
}

#[test]
fn a_package_may_have_the_name_of_a_language() {
    let raises = |message| format!("raise ValueError('{message}')\n");
    let files = [
        ("acme/language/ml/model.py", &*raises("the model is not fitted")),
        ("acme/lang/en/texts.py", &raises("the pump is off")),
        ("acme/lang/de/texts.py", &raises("die Pumpe ist aus")),
    ];
    assert_eq!(messages(&files), ["the model is not fitted", "the pump is off"]);
}

#[test]
fn scripts_are_read_unless_they_build_the_project() {
    let files = [
        ("pump.main.kts", "error(\"the pump is off\")\n"),
        ("pump.exs", "raise \"the hose has burst\"\n"),
        ("bin/pump", "#!/usr/bin/env bash\necho 'cannot open the valve' >&2\n"),
        ("build.gradle.kts", "error(\"the build has failed\")\n"),
        ("release.sh", "echo 'cannot push the tag' >&2\n"),
        ("LICENSE", "echo 'cannot be read' >&2\n"),
    ];
    assert_eq!(messages(&files), ["cannot open the valve", "the hose has burst", "the pump is off"]);
}

#[test]
fn a_scan_that_can_read_nothing_fails_and_says_why() {
    let project = Project::with_library(&[("pump.lua", "error('the pump is off')\n")]);
    project.run(&["scan", "lib"]).exits(1).reports("EB715").reports("Cannot read Lua");
}

#[test]
fn each_copy_of_a_file_is_a_place_of_its_errors() {
    let (same, other) = ("throw new Error('the pump is off');\n", "throw new Error('the pump is old');\n");
    let files =
        [("v1/acme/water/pump.js", other), ("v2/acme/water/pump.js", same), ("v3/acme/water/pump.js", same)];
    let project = Project::with_library(&files);
    project.scan();
    let records = serde_json::to_string(&project.front_matters()).unwrap();
    assert!(files.iter().all(|(path, _)| records.contains(path)) && records.contains("is old"), "{records}");
}

#[test]
fn a_kotlin_class_keeps_its_name_however_it_is_declared() {
    let code = r#"
internal sealed class Tank {
    val level: Int
        get() {
            error("The gauge is broken")
        }
}

public actual class Pump
/** For tests. */
internal actual constructor(val size: Int) {
    fun start() {
        error("The pump is off")
    }
}
"#;
    let project = Project::with_library(&[("Tank.kt", code)]);
    project.scan();
    assert_eq!(project.field("function"), ["Tank.level", "Pump.start"]);
}

#[test]
fn old_line_ends_and_capital_extensions_are_read() {
    let python = "# Pumps\rdef a():\r    raise OSError('the pump is off')\r";
    let files = [("a.py", python), ("PUMP.SH", "die 'the hose has burst'\n")];
    assert_eq!(messages(&files), ["the hose has burst", "the pump is off"]);
    let project = Project::with_library(&files);
    project.scan();
    assert_eq!(project.field("lineNumber"), ["1", "3"]);
}

#[test]
fn a_build_script_is_named_and_can_be_asked_for() {
    let files = [("a.py", "raise OSError('the pump is off')"), ("mix.exs", "raise \"the tool is too old\"")];
    let project = Project::with_library(&files);
    project.scan().prints("Skipped 1 file for building or testing the project: mix.exs");
    assert_eq!(project.source_files(), ["a.py"]);
    project.write("errbook.toml", "[scan]\ninclude = ['**', 'mix.exs']\n");
    assert!(!project.scan().stdout.contains("Skipped"));
    assert_eq!(project.source_files(), ["a.py", "mix.exs"]);
}

#[test]
fn a_statement_that_derails_the_parser_costs_only_itself() {
    let code = "class Tank {\n    fun fill() {\n        val rate = ((( \n    }\n    fun drain() {\n        error(\"the tank is empty\")\n    }\n}\n";
    let project = Project::with_library(&[("Tank.kt", code)]);
    project.scan();
    assert_eq!(project.field("errorMessage"), ["the tank is empty"]);
    assert_eq!(project.field("function"), ["Tank.drain"]);
}

#[test]
fn a_generated_file_is_named_and_can_be_asked_for() {
    let generated = "/* This file is generated. Do not edit! */\nthrow new Error('the hose has burst')";
    let project =
        Project::with_library(&[("a.js", "throw new Error('the pump is off')"), ("errors.js", generated)]);
    project.scan().prints("Skipped 1 file as generated: errors.js");
    project.write("errbook.toml", "[scan]\ninclude = ['**', 'errors.js']\n").scan();
    assert_eq!(project.source_files(), ["a.js", "errors.js"]);
}

#[test]
fn a_throw_after_an_unclosed_bracket_is_found_or_warned_of() {
    let throws = [
        "Lost('full')",
        "Lost(\"the pool is full\")",
        "Lost(f'the {x} is full')",
        "Lost(\n      'the pool is full'\n    )",
    ];
    for opening in ["y = take(x", "y = [1,", "print('a'", "y = take(1,"] {
        for throw in throws {
            let code = format!("def a(x):\n    {opening}\n    raise {throw}\n");
            let project =
                crate::harness::Project::with_library(&[("a.py", &code), ("b.py", "raise E('no')")]);
            let warns = project.scan().stderr.contains("EB704");
            assert!(warns || project.source_files().contains(&"a.py".to_owned()), "{code}");
        }
    }
}
