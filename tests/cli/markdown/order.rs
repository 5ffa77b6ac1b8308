//! Within a section, everything stays where it was written.

use serde_json::{Value, json};

use super::{TOML, file, read};
use crate::harness::Project;

fn fields(body: &str) -> Value {
    read(&format!("{TOML}{body}"))
}

#[track_caller]
fn assert_in_order(text: &str, parts: &[&str]) {
    parts
        .iter()
        .fold(text, |rest, part| rest.split_once(part).unwrap_or_else(|| panic!("{part:?} in:\n{text}")).1);
}

/// Checks the page, the JSON's solutions and both forms of `lookup`.
#[track_caller]
fn assert_solutions_in_order(body: &str, parts: &[&str]) {
    let project = Project::new();
    let text = TOML.replace("\"m\"", "\"the lock was lost\"") + body;
    project.write("records/a.md", text).write("log", "the lock was lost").run(&["--strict"]).exits(0);
    let page = project.page("acme/lib/the-lock-was-lost/");
    assert_eq!(page.texts("h2").iter().filter(|title| title.contains("Solution")).count(), 1);
    assert_in_order(&page.texts("#solutions ~ *").concat(), parts);
    assert_in_order(
        &project.json("site/api/errors/0000000000000012/index.json")["record"]["solutions"].to_string(),
        parts,
    );
    for format in ["human", "markdown"] {
        let run = crate::harness::Run::of(
            &mut project.command(&["lookup", "--format", format]),
            b"the lock was lost",
        );
        assert!(!run.stdout.contains("1. #") && !run.stdout.contains("1. In order"), "{}", run.stdout);
        assert_in_order(&run.exits(0).stdout, parts);
    }
}

#[test]
fn what_stands_between_steps_stays_with_the_step_before_it() {
    let body = "## Solutions\n\n1. Stop.\n\n> [!WARNING]\n> Back up.\n\n2. Delete:\n\n| File |\n|---|\n| lock |\n\nCarefully.\n\n\
                3. Start:\n\n```\nrun\n```\n\n## Example fix\n\n```\nmend();\n```";
    let steps = [
        "Stop.\n\n> [!WARNING]\n> Back up.",
        "Delete:\n\n| File |\n|---|\n| lock |\n\nCarefully.",
        "Start:\n\n```\nrun\n```",
    ];
    assert_eq!(fields(body)["solutions"], json!(steps));
    assert_solutions_in_order(body, &["Stop", "Back up", "Delete", "File", "Carefully", "Start", "run"]);
}

#[test]
fn a_section_that_is_more_than_a_list_stays_whole() {
    assert_solutions_in_order(
        "## Solutions\n\nIn order:\n\n1. Stop.\n2. Go.\n\nElse ask.",
        &["In order", "Stop", "Go", "Else ask"],
    );
    assert_solutions_in_order(
        "## Solutions\n\n- Stop.\n\n### Quick\n\nWait.\n\n### Slow\n\n1. Redo.",
        &["Stop", "Quick", "Wait", "Slow", "Redo"],
    );
    assert_solutions_in_order(
        "## Fix\n\n1. Stop.\n\n## Workaround\n\n1. Wait.",
        &["Stop", "Workaround", "Wait"],
    );
    let platforms = "## On Windows\n\nAs admin.\n\n### Solution\n\n1. Reboot.\n\n## On Linux\n\n### Solution\n\n1. Signal.";
    assert_solutions_in_order(platforms, &["On Windows", "As admin", "Reboot", "On Linux", "Signal"]);
    assert_eq!(
        super::page(platforms).texts("h3, h4 + .steps > li"),
        ["On Windows", "Reboot.", "On Linux", "Signal."]
    );
}

#[test]
fn a_title_and_its_introduction_come_first() {
    let record = fields(
        "# The `lock` is lost\n\nIntro.\n\n## Cause\n\nClocks.\n\n## How to fix?\n\n- Wait.\n\n## History\n\nOld.",
    );
    assert_eq!(record["title"], "The lock is lost");
    assert_eq!(record["documentation"], "Intro.\n\n## Cause\n\nClocks.");
    assert_eq!(record["solutions"], json!(["Wait."]));
    assert_eq!(record["sections"], json!([{"title": "History", "body": "Old."}]));
}

#[test]
fn the_usual_synonyms_give_the_same_record() {
    let with =
        |cause: &str, fix: &str| fields(&format!("{cause}\n\nClocks.\n\n{fix}\n\n1. Wait.\n2. Retry."));
    let clean = with("## What it means", "## Solutions");
    for (cause, fix) in [
        ("## Cause", "## How to fix"),
        ("#### Why This Error Occurred", "#### Possible Ways to Fix It"),
        ("## **Description**", "### 🔧 Resolution:"),
        ("## E12\n\n### Cause", "### Solution"),
    ] {
        assert_eq!(with(cause, fix), clean, "{cause}");
    }
}

#[test]
fn a_synonym_never_contradicts_the_front_matter() {
    let project = Project::new();
    let stated = "title = \"Mine\"\ndocumentation = \"Stated.\"\nsolutions = [\"Wait.\"]";
    project
        .write(
            "records/a.md",
            file("a", stated, "# Other\n\nIntro.\n\n## Cause\n\nClocks.\n\n## Fix\n\n- Retry."),
        )
        .run(&["--strict"])
        .exits(0);
    assert_eq!(
        project.page("acme/lib/a/").texts("h1, h2[id^=s1], h2[id^=s2], h2[id^=s3]"),
        ["Mine", "Other", "Cause", "Fix"]
    );
}

#[test]
fn prose_stays_around_its_example() {
    let body = "## Solutions\n\n- Wait.\n\n### Example fix\n\nLike so:\n\n```\nmend();\n```\n\nThen restart.\n\n## Validation\n\nNone is needed.";
    let record = fields(body);
    assert_eq!(record["exampleFix"], "mend();");
    assert_eq!(
        record["codeSections"],
        json!({"exampleFix": "Like so:\n\n```\nmend();\n```\n\nThen restart."})
    );
    assert_eq!(record["sections"], json!([{"title": "Validation", "body": "None is needed."}]));
    assert_eq!(
        super::page(body).texts("#example-fix ~ :is(p, pre)"),
        ["Like so:", "mend();", "Then restart.", "None is needed."]
    );
}

#[test]
fn a_source_heading_without_code_stays_under_its_parent() {
    let record = fields(
        "## Connectors\n\n### Source\n\nMySQL.\n\n### Sink\n\nS3.\n\n### Source\n\n```\nthrow e;\n```",
    );
    assert_eq!(
        record["sections"],
        json!([{"title": "Connectors", "body": "### Source\n\nMySQL.\n\n### Sink\n\nS3."}])
    );
    assert_eq!(record["sourceCode"], "throw e;");
}

#[test]
fn each_field_gets_the_definitions_that_it_uses() {
    let record = fields(
        "<script>\n### Deeper\n\nSee [the docs].\n\n## Prevention\n\nPlan.\n\n[The  docs]: https://example.com/\n",
    );
    assert_eq!(record["documentation"], "<script>");
    assert_eq!(record["sections"][0]["body"], "See [the docs].\n\n[The  docs]: https://example.com/");
    assert_eq!(record["preventionTips"], json!(["Plan."]));
}

#[test]
fn headings_are_known_in_the_language_of_the_site() {
    let project = Project::new();
    let german = "## Ursache\n\nUhren, [siehe](#lösungen).\n\n## Lösungen\n\n1. Warten.\n2. Neu starten.";
    project.write("records/a.md", format!("{TOML}{german}")).write("errbook.toml", "language = \"de-CH\"");
    project.run(&["--strict"]).exits(0);
    let record = || project.json("site/api/errors/0000000000000012/index.json")["record"].clone();
    assert_eq!(record()["solutions"], json!(["Warten.", "Neu starten."]));
    assert_eq!(record()["documentation"], "Uhren, [siehe](#lösungen).");

    project
        .write("errbook.toml", "language = \"ru\"\nstrings = \"ru.toml\"")
        .write("ru.toml", "solutions = \"Решения\"");
    project.write("records/a.md", format!("{TOML}## РЕШЕНИЯ:\n\n- Ждать.")).run(&["--strict"]).exits(0);
    assert_eq!(record()["solutions"], json!(["Ждать."]));
}

#[test]
fn sections_of_the_authors_own_stay_where_they_were_written() {
    let body = "## Read first\n\nA.[^a]\n\n## Cause\n\nB.\n\n## Find the number\n\nC.[^c]\n\n## Solutions\n\n- Use it.[^d]\n\n\
                ## Check\n\nE.\n\n## Trigger\n\nF.\n\n## See also\n\nG.\n\n[^a]: One.\n[^c]: Two.\n[^d]: Three.";
    let page = super::page(body);
    let titles = [
        "Read first",
        "What it means",
        "Find the number",
        "Solutions",
        "Check",
        "When it happens",
        "See also",
    ];
    assert_eq!(page.texts("h2")[1..8], titles);
    assert_eq!(page.texts(".footnote"), ["1", "2", "3"]);
    assert_eq!(fields(body)["sections"][1]["title"], "Find the number");
    let exported = Project::with([fields(body)]);
    let address = format!("acme/lib/{}/", fields(body)["slug"].as_str().unwrap());
    assert_eq!(exported.build().page(&address).texts("h2")[1..8], titles);
    assert_eq!(
        super::page("Intro.\n\n## Look\n\nA.\n\n## Fix\n\nB.").texts("h2")[1..],
        ["What it means", "Look", "Solutions"]
    );
}

#[test]
fn a_section_of_the_authors_own_may_stand_between_the_solutions_and_their_example() {
    let body = "## Solutions\n\n- Wait.\n\n## Validation\n\n```js\na()\n```\n\n## On Windows\n\nSee below.\n\n\
                ## Try / catch\n\n```js\nb()\n```\n\n## Prevention\n\n- Plan.";
    let page = super::page(body);
    assert_eq!(page.texts("h3"), ["Validation"]);
    assert_eq!(page.attributes("h2", "id")[1..], ["solutions", "s1-on-windows", "try-catch", "prevention"]);
}
