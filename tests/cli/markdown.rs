//! Records and articles written in Markdown.

mod elements;
mod formulas;
mod images;
mod links;
mod order;
mod safety;

use serde_json::{Value, json};

use crate::diagnostics::assert_outcome;
use crate::harness::{Page, Project, record};

const TOML: &str = "+++\nrepo = \"acme/lib\"\nerrorMessage = \"m\"\nid = \"0000000000000012\"\n+++\n";
const YAML: &str = "---\nrepo: acme/lib\nerror_message: m\nid: 0000000000000012\n---\n";
const BODY: &str = "
## What it means

It *broke*.

## Solutions

1. Retry.
2. Or run:

   ```sh
   mend
   ```

## Example fix

```rust
mend();
```

## Validation

```
check();
```

## Type guard

## Try / catch

~~~
catch();
~~~

## Prevention

- Plan.

## Trigger

Load.

## Common situations

Mondays.

## Source

````rust

## not a heading
```

````

## History

| Since |
|---|
| 2.0 |
";

/// The JSON of the record that `text` makes, without a warning.
#[track_caller]
fn read(text: &str) -> Value {
    let project = Project::new();
    project.write("records/a.md", text).run(&["--strict"]).exits(0);
    project.json("site/api/errors/0000000000000012/index.json")["record"].take()
}

/// The file of a record whose page is `acme/lib/<slug>/`. `fields` are further lines of its front matter.
fn file(slug: &str, fields: &str, body: &str) -> String {
    format!("+++\nrepo = \"acme/lib\"\nerrorMessage = \"{slug}\"\n{fields}\n+++\n{body}")
}

/// The page of a record with `body`, which builds without a warning.
#[track_caller]
fn page(body: &str) -> Page {
    let project = Project::new();
    project.write("records/a.md", file("a", "", body)).run(&["--strict"]).exits(0);
    project.page("acme/lib/a/")
}

/// Each diagnostic of `check`, as `EB130 records/a.md:6:12 its help`.
fn findings(project: &Project) -> Vec<String> {
    let report = project.run(&["check", "--format", "json"]).json();
    let line = |found: &Value| {
        let [code, file, help] =
            [&found["code"], &found["file"], &found["help"][0]].map(|text| text.as_str().unwrap());
        format!("{code} {file}:{}:{} {help}", found["line"], found["column"])
    };
    report["diagnostics"].as_array().unwrap().iter().map(line).collect()
}

#[test]
fn it_gives_the_same_site_as_the_equal_json_record() {
    let fields = json!({
        "id": "0000000000000012", "proseFormat": "markdown", "documentation": "It *broke*.",
        "solutions": ["Retry.", "Or run:\n\n```sh\nmend\n```"], "exampleFix": "mend();",
        "validationCode": "check();", "tryCatchPattern": "catch();", "preventionTips": ["Plan."],
        "triggerScenarios": "Load.", "commonSituations": "Mondays.", "sourceCode": "\n## not a heading\n```\n",
        "codeSections": {"exampleFix": "```rust\nmend();\n```"},
        "sections": [{"title": "History", "body": "| Since |\n|---|\n| 2.0 |"}]
    });
    let project = Project::new();
    project.write("records/a.md", format!("{TOML}{BODY}")).build();
    assert!(project.files("site") == Project::with([record("m", fields)]).build().files("site"));
}

#[test]
fn yaml_crlf_and_other_headings_give_the_same_record() {
    let text = format!("{TOML}{BODY}");
    let relevel = |marks: &str| text.replace("\n## ", marks).replace(&format!("{marks}not a"), "\n## not a");
    let longer = text.replace("Validation", "VALIDATION CODE").replace("Prevention", "prevention tips:");
    let as_on_page = text.replace("## Trigger\n\n", "## When it happens\n\n**Trigger:** ");
    let forms = [
        format!("{YAML}{BODY}"),
        format!("\u{feff}{}", text.replace('\n', "\r\n")),
        relevel("\n# "),
        relevel("\n### "),
        relevel("\n##\u{a0}"),
        longer,
        as_on_page.replace("## Common situations\n\n", "Common situations: "),
    ];
    let clean = read(&text);
    for form in forms {
        assert_eq!(read(&form), clean, "{form}");
    }
}

#[test]
fn an_excerpt_keeps_its_own_carriage_returns_and_tabs() {
    assert_eq!(read(&format!("{TOML}## Source\n```\n\ta\r\nb\r\n```"))["sourceCode"], "\ta\r\nb\r");
}

#[test]
fn empty_headings_explain_nothing() {
    let project = Project::new();
    project.write(
        "records/a.md",
        format!("{TOML}\n## What it means\n\n## Solutions\n\n1.\n\n## Example fix\n\n```\n```\n\n## Notes\n"),
    );
    project.run(&["check", "--strict"]).exits(0).prints("0 of 1 ");
}

#[test]
fn diagnostics_point_into_the_file() {
    let with = |front_matter: &str, line: &str| front_matter.replacen("\nid", &format!("\n{line}\nid"), 1);
    assert_outcome("a.md", with(TOML, "lineNumber = \"soon\""), &["EB110 4:14"], 0);
    assert_outcome("a.md", with(TOML, "errorClass = Oops"), &["EB105 4:14"], 0);
    assert_outcome("a.md", with(YAML, "note: |\n  ééé\ntags: [é, [b]]"), &["EB110 6:11"], 0);
    assert_outcome("a.md", with(YAML, "errorCode: no user #{name}"), &["EB105 4:12"], 0);
    assert_outcome("a.md", with(YAML, "a: &a [1]\nb: &b [*b]"), &["EB105 5:8"], 0);
    assert_outcome("a.md", "+++\nrepo = \"acme/lib\"\n", &["EB105 1:1"], 0);
    assert_outcome("a.md", "+++\nrepo = \"acme/lib\"\n+++\n", &["EB109 1:1"], 0);
    assert_outcome("a.md", with(TOML, "solutions = \"a\"") + "## Solutions\n- b\n", &["EB111 7:4"], 0);
    assert_outcome("a.md", format!("{TOML}## Example fix\n```\n## Trigger\n"), &["EB116 7:1"], 1);
}

#[test]
fn an_article_gives_the_same_page_as_the_equal_json() {
    let article = json!({
        "slug": "lock-lost", "title": "Lost locks", "summary": "Leases end.", "proseFormat": "markdown",
        "background": "A *lease*.\n\n## History\n\nOld.", "fixes": ["Renew it."],
        "commonCauses": [{"cause": "A pause", "detail": "It outlasts the lease."}, {"cause": "Clocks"}]
    });
    let body = "A *lease*.\n\n## History\n\nOld.\n\n## Common causes\n\n- **A pause**: It outlasts the lease.\n- Clocks\n\n\
                ## Fixes\n\n1. Renew it.\n";
    let page = |name: &str, text: String| {
        let project = Project::with([record("m", json!({"backgroundTag": "lock-lost"}))]);
        project.write(&format!("records/info/{name}"), text).run(&["--strict"]).exits(0);
        project.read("site/info/lock-lost/index.html")
    };
    let clean = page("a.json", article.to_string());
    assert!(clean.contains("It outlasts the lease."));
    assert_eq!(
        page("lock-lost.md", format!("+++\ntitle = \"Lost locks\"\nsummary = \"Leases end.\"\n+++\n{body}")),
        clean
    );
    assert_eq!(
        page("lock-lost.md", format!("# Lost locks\n\n## Summary\n\nLeases end.\n\n## Background\n\n{body}")),
        clean
    );
}

#[test]
fn yaml_never_cuts_words_off_an_unquoted_message() {
    let check = |message: &str| {
        let text = format!("---\nrepo: acme/lib\nerrorMessage: {message}\n---\n");
        Project::new().write("records/a.md", text).run(&["check"])
    };
    for message in ["&str is empty", "!ok was set", "! was set", "bad argument #1", "bad item #%d"] {
        check(message).exits(1).reports("quote the text");
    }
    for message in ["lost # a comment", "!!str 404", "'&str #1'"] {
        check(message).exits(0);
    }
}

#[test]
fn a_record_whose_front_matter_has_lost_its_start_is_broken_and_not_removed() {
    let project = Project::with([record("good", json!({}))]);
    let fields = "repo = \"acme/lib\"\nerrorMessage = \"lost\"\n+++\n";
    for start in ["<!-- note -->\n+++\n", "<<<<<<< HEAD\n+++\n", "++\n", ""] {
        project.write("records/a.md", format!("{start}{fields}"));
        project.run(&["check"]).exits(1).reports("EB105").reports("a.md:1:1").reports("`+++`");
    }
    project.write("records/a.md", format!("Write a record so:\n\n```\n+++\n{fields}```\n"));
    project.run(&["check"]).exits(0).reports("warning[EB102]");
}
