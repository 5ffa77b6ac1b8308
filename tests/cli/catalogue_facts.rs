//! What docs state of each error, and which of their headings, tables and items are one.

use crate::catalogues::{CODE_AND_MESSAGE, build, listed, read};
use crate::harness::Project;

const SEVERITY: &[&str] = &["errorCode", "severity"];

fn folder(pages: &[(&str, &str)]) -> Project {
    let project = Project::new();
    for (name, text) in pages {
        project.write(&format!("errors/{name}.md"), text);
    }
    build(&project, "errors").exits(0);
    project
}

#[test]
fn a_title_has_no_markup_and_may_stand_below_the_code() {
    let project = folder(&[
        ("E1", "# E1\n## No `lid`\n\nText.\n\n# Settings\n\nMore.\n"),
        ("E2", "# E2\n\n## Too *full*\n\nText.\n"),
        ("E3", "---\ntitle: 'E3: `open` twice'\n---\nText.\n"),
    ]);
    assert_eq!(listed(&project, &["title"]), ["No lid", "Too full", "open twice"]);
    let sections = folder(&[("E1", "# E1\n## Bad\n\nA.\n"), ("E2", "# E2\n## Bad\n\nB.\n")]);
    assert_eq!(listed(&sections, &["title"]), ["null", "null"]);
}

#[test]
fn a_stated_severity_is_used() {
    let project = folder(&[
        ("E1", "# E1\n\n| Item | Value |\n|-|-|\n| Severity | Warning |\n| Fix | No |\n"),
        ("E2", "# E2\n\n- **Level:** ℹ️ info\n\nText.\n"),
        ("E3", "# Compiler warning E3\n\nText.\n"),
        ("E4", "# E4\n\nType: string\n\n```\nseverity: warning\n```\n"),
        ("warnings/E5", "Text.\n"),
    ]);
    let expected = ["E1 | warning", "E2 | info", "E3 | warning", "E4 | error", "E5 | warning"];
    assert_eq!(listed(&project, SEVERITY), expected);
    let text = "# Errors and warnings\n\n## E1: a\n\n## Warnings\n\n### W1: b\n\n### W2: c\n\nThis error stops it.\n";
    assert_eq!(
        listed(&read("a.md", text, "3 errors"), SEVERITY),
        ["E1 | error", "W1 | warning", "W2 | error"]
    );
    let project = read("errors.md", "## ERR_FULL\n\nA.\n\n## WARN_SLOW\n\nB.\n", "2 errors");
    assert_eq!(listed(&project, SEVERITY), ["ERR_FULL | error", "WARN_SLOW | warning"]);
}

#[test]
fn labels_give_the_message_the_status_and_the_fix() {
    let text = "## E1: Full\n\n**Status:** 409 Conflict\n\n**Message:**\n\n`no room in {jar}`\n\nIt is full.\n\n\
        **Fix:**\n- Eat some.\n- Buy a jar.\n\n**Note:** Be quick.\n\n## E2\n\nMessage: a b\n\nMessage: c d\n";
    let expected =
        ["no room in {jar} | Full | 409 | [\"Eat some.\",\"Buy a jar.\"]", "a b | null | null | []"];
    let project = read("a.md", text, "2 errors");
    assert_eq!(listed(&project, &["errorMessage", "title", "httpStatus", "solutions"]), expected);
    assert!(listed(&project, &["documentation"])[0].ends_with("**Note:** Be quick."));
}

#[test]
fn an_indented_section_is_no_quotation_and_an_anonymous_link_has_its_address() {
    let text = "ERR_FULL\n========\n\n  Text: No room\n\n  Description: Call |eat|__ first.\n\n\
        .. |eat| replace:: ``eat()``\n__ https://acme.example/eat\n\nERR_SHUT\n========\n\n  Text: It is shut\n";
    let expected = ["No room | Call [`eat()`](<https://acme.example/eat>) first.", "It is shut | null"];
    assert_eq!(listed(&read("errors.rst", text, "2 errors"), &["errorMessage", "documentation"]), expected);
}

#[test]
fn an_opening_is_the_message_only_if_it_reads_as_one() {
    for (one, other, expected) in [
        ("`no room in {jar}`", "`the lid is missing`", ["no room in {jar}", "the lid is missing"]),
        ("> No `lid` here", "> `it is full`", ["No `lid` here", "it is full"]),
        ("> Added in `1.2`.", "> Deprecated since 2.0, do not use.", ["E1", "E2"]),
        ("> Not on by default", "> Not on by default", ["E1", "E2"]),
        ("> Disallow empty jars", "> Enforce a lid", ["E1", "E2"]),
    ] {
        let project = read("a.md", &format!("## E1\n\n{one}\n\nA.\n\n## E2\n\n{other}\n\nB.\n"), "2 errors");
        assert_eq!(listed(&project, &["errorMessage"]), expected);
    }
}

#[test]
fn groups_cases_and_examples_are_no_errors_and_each_code_of_a_heading_is_one() {
    let text = "## 1000s: Jars\n\nAll about jars.\n\n### ❌ 1001: Full\n\nA.\n\n#### 1001 on Linux\n\nB.\n\n\
        ## 2000 - 2999\n\nLids.\n\n### 2001 / 2002 - No lid <Badge text=\"new\" />\n\nC.\n";
    let expected = ["1001 | Full", "2001 | No lid", "2002 | No lid"];
    assert_eq!(listed(&read("errors.md", text, "3 errors"), CODE_AND_MESSAGE), expected);
    let text =
        "## Jars\n\n### no_lid\n\n### no_jar\n\n### too_full\n\n## Clients\n\n### Node.js\n\nCatch it.\n";
    read("errors.md", text, "3 errors of acme/lib; left out: `Node.js`");
    let text = "## 404 Not Found\n\nIt is absent.\n\n### NO_JAR\n\n### NO_LID\n\n## 409 JAR_TAKEN\n\n## TOO_BIG - 413\n";
    let expected = ["JAR_TAKEN | 409", "NO_JAR | 404", "NO_LID | 404", "TOO_BIG | 413"];
    assert_eq!(listed(&read("errors.md", text, "4 errors"), &["errorCode", "httpStatus"]), expected);
}

#[test]
fn a_row_and_a_section_of_one_code_make_one_error() {
    let fields = &["errorMessage", "severity", "documentation"];
    let table = "| Code | Severity | Message |\n|-|-|-|\n| E1 | ⚠️ Warning | a b |\n| E2 | Error | c d |\n\
        | E3 | Info | e f |\n\n## E1\n\nOne.\n\n";
    let expected = ["a b | warning | One.", "c d | error | null", "e f | info | null"];
    assert_eq!(listed(&read("errors.md", table, "a Markdown table"), fields), expected);
    let project = read("errors.md", &format!("{table}## E2\n\nTwo.\n"), "a heading for each code");
    assert_eq!(listed(&project, fields), [expected[0], "c d | error | Two.", expected[2]]);
}

#[test]
fn a_legend_and_a_table_of_advice_add_no_errors() {
    let text = "| Kind | Description | Example |\n|-|-|-|\n| Jars | About jars | E1 |\n\n\
        | Code | Message |\n|-|-|\n| E1 | no jar |\n| E2 | no lid |\n\n| Code | Retry |\n|-|-|\n| E1 | Not at all |\n";
    let project = read("errors.md", text, "the table on line 10, which repeats codes");
    assert_eq!(listed(&project, &["errorMessage", "documentation"]), ["no jar | null", "no lid | null"]);
}

#[test]
fn a_name_beside_a_status_is_the_code_and_a_setting_is_no_error() {
    let text = "| Type | HTTP status | Description |\n|-|-|-|\n| no_lid | 400 | a b |\n| no_jar | 404 | c d |\n\n\
        | Option | Effect |\n|-|-|\n| ThrowOnError | e f |\n| FailOnLidError | g h |\n";
    let project = read("errors.md", text, "2 errors");
    assert_eq!(listed(&project, &["errorCode", "httpStatus"]), ["no_jar | 404", "no_lid | 400"]);
}

#[test]
fn prose_under_unknown_headers_is_no_message() {
    let text = "<div>Error code</div> | Look at | Then | Client action\n-|-|-|-\nE1 | the `lid` | the jar | Shut it\n";
    let expected = ["E1 | **Look at:** the `lid`\n\n**Then:** the jar | [\"Shut it\"]"];
    let project = read("errors.md", text, "1 error");
    assert_eq!(listed(&project, &["errorMessage", "documentation", "solutions"]), expected);
}

#[test]
fn an_item_may_have_facts_below_it_or_be_a_bare_code() {
    let text = "JAR_IS_FULL\n\t•\tseverity: warn\n\t•\ttitle: Full\n\nNO_LID\n\t•\ttitle: Open\n\nNO_JAR\n\t•\ttitle: Gone\n";
    let project = read("errors.md", text, "3 errors");
    assert_eq!(listed(&project, &["title", "severity"]), ["Full | warning", "Gone | error", "Open | error"]);
    let text =
        "- `[no-lid]`: It is open\n  - Mind the flies\n- `[no-jar]`: It is gone\n- `[too-full]`: It spills\n";
    let expected = ["no-jar | It is gone", "no-lid | It is open", "too-full | It spills"];
    assert_eq!(listed(&read("errors.md", text, "3 errors"), CODE_AND_MESSAGE), expected);
    let bare: String = (1..=8).map(|number| format!("- `JAR00{number}`\n")).collect();
    read("errors.md", &format!("{bare}\n## Jobs\n\n- `JOB_FAILED`\n- `JOB_IN_PROGRESS`\n"), "10 errors");
    build(Project::new().write("handling-errors.md", &bare), "handling-errors.md").exits(1).reports("EB913");
}
