//! A guess publishes no key that is not a field, drops no error, and refuses no plain list.

use super::{CODE_AND_MESSAGE, build, listed, published, read};
use crate::harness::Project;

fn each(entry: impl Fn(usize, &str) -> String) -> String {
    (101..).zip(["jar", "lid", "shelf", "spoon", "box"]).map(|(n, thing)| entry(n, thing) + "\n").collect()
}

fn with_setting(file: &str, content: &str, setting: &str) -> Project {
    let project = Project::new();
    project.write(file, content).write("errbook.toml", format!("[[catalogs]]\npath = '{file}'\n{setting}"));
    project
}

#[test]
fn a_key_that_is_no_field_is_named_and_its_values_show_nowhere() {
    for (members, key, setting) in [
        ("description: No lid, payload: {message: SECRET a, hint: SECRET b}", "payload", ""),
        ("words: No lid, response: {message: SECRET a}", "response", "fields = { explanation = 'words' }"),
        ("description: No lid, fix: Buy one, problem: SECRET a", "problem", ""),
        ("message: No lid, Steps: SECRET a, Mitigation: SECRET b", "Steps", ""),
        ("message: No lid, Internal severity: SECRET", "Internal severity", ""),
        ("message: No lid, Triage severity: SECRET", "Triage severity", ""),
    ] {
        let project =
            with_setting("errors.yaml", &each(|n, _| format!("- {{code: E{n}, {members}}}")), setting);
        let run = build(&project, "errors.yaml").exits(0).reports(&format!("`{key}`"));
        let shown = format!("{}{:?}", run.stderr, published(&project));
        assert!(!shown.contains("SECRET") && shown.contains("No lid"), "{shown}");
    }
}

#[test]
fn a_key_that_extra_fields_names_is_in_the_json_whatever_else_it_is() {
    for (file, content, key) in [
        ("errors.yaml", "- {code: E1, response: {code: ERR, retry: true}}\n", "response"),
        ("errors.yaml", "- {code: E1, message: No lid, recovery: Buy one}\n", "recovery"),
        ("errors.csv", "Code,Message,Recovery\nE1,No lid,Buy one\n", "Recovery"),
    ] {
        let project = with_setting(file, content, &format!("extra_fields = ['{key}']"));
        build(&project, file).exits(0);
        assert!(!published(&project)[0]["catalogFields"][key].is_null(), "{content}");
    }
}

#[test]
fn an_error_stays_beside_a_word_of_success_or_of_the_future() {
    read("errors.csv", "Code,Message,Last test\nE1,Lid sticks,Success\nE2,No jar,Pending\n", "2 errors");
    let errors = each(|n, thing| format!("2{n}: No {thing}"));
    read("errors.yaml", &format!("1000: OK\n1001: Lid sticks\n1002: Jar leaks\n{errors}"), "7 errors");
    let text = "# Errors\n\n## Tasks\n\n### E1: No lid\n\nA.\n\n### E2: Status codes not defined\n\nB.\n\n\
        ## Future errors\n\n### E3: No jar\n\nC.\n";
    read("errors.md", text, "3 errors");
}

#[test]
fn a_plain_list_is_not_refused() {
    for pair in [
        "BAD_@_NAME: Name is not valid\nBAD_@_FORMAT: Format is not valid",
        "@_INVALID: It is invalid\n@_PAUSED: It is paused",
        "@.blank: Please enter it\n@.invalid: It is invalid",
        "@.id: It has no id\n@.ip: It has no address",
    ] {
        read("errors.yaml", &each(|_, thing| pair.replace('@', &thing.to_uppercase())), "10 errors");
    }
    let commented = each(|n, thing| format!("# E{n}: No {thing}\n# E{}: Wet {thing}", n + 10));
    read("errors.yaml", &format!("E201: No lid\nE202: No jar\n{commented}"), "2 errors");
    let replacing = each(|n, _| {
        format!("- code: E{n}\n  message: No lid\n  replaces:\n  - E{}\n  - E{}", n + 10, n + 20)
    });
    read("errors.yaml", &replacing, "5 errors");
    read("errors.yaml", "de: {E1: No lid, E2: No jar}\nfr: {E3: No box}\nuk: {E4: No tin}\n", "4 errors");
    let project = read("errors.csv", "Code,Folder,Message\nE1, C:\\jars\\, No room\n", "1 error");
    assert_eq!(listed(&project, CODE_AND_MESSAGE), ["E1 | No room"]);
}

#[test]
fn the_properties_of_an_error_are_no_codes() {
    let codes = each(|_, thing| format!("### ERR_NO_{}\n\nIt is gone.\n", thing.to_uppercase()));
    let text =
        format!("# Errors\n\n## System errors\n\n### error.syscall\n\nThe call.\n\n## Codes\n\n{codes}");
    read("errors.md", &text, "5 errors");
}
