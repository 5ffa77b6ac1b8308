//! No text of a catalogue is lost without a word, and no page is a bare code while the file has a message for it.

use super::{CODE_AND_MESSAGE, build, listed, read};
use crate::harness::Project;

const THINGS: [&str; 6] = ["jar", "lid", "shelf", "label", "spoon", "box"];

fn each(entry: impl Fn(usize, &str) -> String) -> String {
    (101..).zip(THINGS).map(|(number, thing)| entry(number, thing) + "\n").collect()
}

fn resources(inside: impl Fn(&str) -> String) -> String {
    let entry = |n, thing: &str| {
        format!("<data name=\"E{n}\">\n<value>No {thing} is left here</value>\n{}\n</data>", inside(thing))
    };
    format!("<root>\n{}</root>", each(entry))
}

#[test]
fn text_that_a_reader_drops_is_counted_and_is_a_warning_where_it_recurs() {
    let advice = |thing: &str| format!("<advice>Buy another {thing} at the shop</advice>");
    let project = Project::new();
    project.write("errors.resx", resources(advice));
    build(&project, "errors.resx").exits(0).reports("EB914").reports("6 lines of text (from line 4)");

    project
        .write("errors.resx", resources(|thing| if thing == "lid" { advice(thing) } else { String::new() }));
    let run = build(&project, "errors.resx").exits(0).reports("left out: 1 line of text (from line 8)");
    assert!(!run.stderr.contains("EB914"));
}

#[test]
fn comments_introductions_translations_and_named_parts_are_not_counted() {
    let entry = |n, thing: &str| {
        format!(
            "  E{n}: # ask about the {thing} first\n    en: \"\\tThe {thing} is not here\"\n    de: Das Ding {thing} fehlt leider"
        )
    };
    let table = |n: usize| format!("| Code | Message |\n|-|-|\n| E{n}1 | No jar |\n| E{n}2 | No lid |\n");
    for (file, content) in [
        ("errors.yaml", format!("errors:\n{}meta:\n  owner: The team in the cellar\n", each(entry))),
        ("errors.resx", resources(|thing| format!("<!--\nWe once had a {thing} here\n-->"))),
        (
            "errors.md",
            format!("# Errors\n\n## A\n\n{}\n## B\n\nThese come from the cellar.\n\n{}", table(1), table(2)),
        ),
    ] {
        let project = Project::new();
        let run = build(project.write(file, &content), file).exits(0);
        assert!(!run.stderr.contains("of text"), "{}", run.stderr);
    }
}

#[test]
fn pages_without_a_message_are_refused_or_warned_of_while_the_file_has_words_for_them() {
    let with = |members: &str| {
        each(|n, thing| {
            format!("- code: E{n}\n  docs: See {thing}. Then wait.\n{}", members.replace('@', thing))
        })
    };
    let project =
        read("errors.yaml", &with("  shortMessage: no @\n  longMessage: Your @ is gone."), "6 errors");
    assert_eq!(listed(&project, CODE_AND_MESSAGE)[0], "E101 | no jar");
    project.write("errors.yaml", with("  appMessage: no @\n  webMessage: Your @ is gone."));
    build(&project, "errors.yaml").exits(1).reports("their text under `appMessage`");
    project.write("errors.yaml", with("  wording: Your @ is not here"));
    build(&project, "errors.yaml").exits(0).reports("EB914").reports("`wording`");

    let project =
        read("errors.yaml", &each(|n, thing| format!("E{n}:\n  The {thing} is gone: [A1]")), "6 errors");
    assert_eq!(listed(&project, CODE_AND_MESSAGE)[0], "E101 | The jar is gone");
    project.write("errors.yaml", each(|n, thing| format!("E{n}:\n  The {thing} is gone: 3")));
    build(&project, "errors.yaml").exits(1).reports("most pages would have only a code");
}

#[test]
fn the_one_paragraph_of_each_code_is_its_message_only_on_evidence() {
    for (file, text, expected) in [
        ("errors.md", "No @ in %s. Buy one.", "E101 | No jar in %s. Buy one."),
        ("error-messages.md", "No @. Buy one.", "E101 | No jar. Buy one."),
        ("errors.md", "No @. Buy one.", "E101 | E101"),
    ] {
        let content = each(|n, thing| format!("## E{n}\n\n{}\n", text.replace('@', thing)));
        assert_eq!(listed(&read(file, &content, "6 errors"), CODE_AND_MESSAGE)[0], expected);
    }
}

#[test]
fn a_message_stays_whole_around_markup_and_escaped_delimiters() {
    let content =
        "<root><data name=\"E101\"><value>No jar. Ask <a href=\"{0}\">us</a>.</value></data></root>";
    let project = read("errors.resx", content, "1 error");
    assert_eq!(listed(&project, CODE_AND_MESSAGE), ["E101 | No jar. Ask <a href=\"{0}\">us</a>."]);
    let project =
        read("errors.csv", "Code,Message,Notes\nE1,No jar\\, so no jam\nE2,No lid,Rare\n", "2 errors");
    assert_eq!(listed(&project, CODE_AND_MESSAGE)[0], "E1 | No jar, so no jam");
    let project = read("errors.csv", "Code,Message,Notes\nE1,No jar in C:\\,Rare\n", "1 error");
    assert_eq!(listed(&project, CODE_AND_MESSAGE), ["E1 | No jar in C:\\"]);
}

#[test]
fn an_entry_is_judged_by_all_of_its_values() {
    let failing = each(|n, thing| format!("- {{code: NO_{n}, hex: '0x8A010{n}', message: No {thing}}}"));
    for (entry, count) in [
        ("{code: MORE_1, message: There is more, flags: [cached, success]}", "6 errors"),
        ("{code: WET_1, message: Jar is wet, flags: [success, failure]}", "7 errors"),
        ("{code: SKIPPED_1, hex: '0x0A010001', message: Jar was not checked}", "6 errors"),
        ("{code: LATE_1, message: Jar wasnt filled successfully}", "7 errors"),
    ] {
        read("errors.yaml", &format!("{failing}- {entry}\n"), count);
    }
    let content = "no_jar:\n  problem: jar is missing\n  resolution: buy one\nno_lid: lid is missing\n";
    let project = read("errors.yaml", content, "2 errors");
    assert_eq!(listed(&project, &["errorMessage", "solutions"])[0], r#"jar is missing | ["buy one"]"#);
    read("errors.properties", "noJarNoHint=Cannot find a jar.\nnoLid=Cannot find a lid.\n", "2 errors");
    read(
        "errors.properties",
        &(each(|n, thing| format!("E{n}.title=No {thing}\nE{n}.detail=Buy one.")) + "old.message="),
        "6 errors",
    );
}
