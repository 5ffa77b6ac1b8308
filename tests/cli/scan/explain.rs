//! `errbook explain`, with stand-ins for the model.

use serde_json::json;

use crate::harness::{Project, Run};

const POOL: &str = "# Nobody needs more.
MAX_SIZE = 64
API_KEY = \"Zq7Up41xVb92Lm\"


def _grow(size):
    if size > MAX_SIZE:
        raise ValueError(\"the pool cannot grow that far\")


def open_pool(initial_size):
    _grow(initial_size)
";
const RECORD: &str = "records/acme/lib/the-pool-cannot-grow-that-far.md";
const PAGE: &str = "acme/lib/the-pool-cannot-grow-that-far/";
const GOOD: &str = "## What it means

The size is over `MAX_SIZE`.

## Solutions

1. Pass a smaller `initial_size` to `open_pool`.

## Example fix

```python
my_pool = open_pool(initial_size=8)
```

## Trigger

A size over 64.
";

fn project() -> Project {
    let project = Project::with_library(&[("pool.py", POOL)]);
    project.scan();
    project
}

/// The stand-in notes each prompt in `prompts`, and always gives `answer`.
fn explain(project: &Project, answer: &str) -> Run {
    project.write("answer", answer).run(&["explain", "lib", "--with", "cat >> prompts; cat answer"])
}

fn calls(project: &Project) -> usize {
    project.read("prompts").matches("# Material").count()
}

#[test]
fn a_draft_is_written_once_and_labelled_until_it_is_reviewed() {
    let project = project();
    explain(&project, GOOD).exits(0).reports("sending 1 prompt to `cat").prints("Drafted 1 of 1");
    let prompt = project.read("prompts");
    assert!(["MAX_SIZE = 64", "Nobody needs more", "def open_pool"].iter().all(|part| prompt.contains(part)));
    assert!(!prompt.contains("Zq7Up"));
    explain(&project, GOOD).exits(0).prints("Nothing to explain");
    assert_eq!(calls(&project), 1);

    project.run(&["--strict"]).exits(0);
    let page = project.page(PAGE);
    assert!(
        ["The size is over", "Pass a smaller", "my_pool", "A size over 64."]
            .iter()
            .all(|part| page.text("main").contains(part))
    );
    assert!(page.text(".credit").contains("AI-assisted"));
    for format in ["human", "markdown"] {
        project.run(&["lookup", "--format", format, "the pool cannot grow that far"]).prints("AI-assisted");
    }
    project.write(RECORD, project.read(RECORD).replace("aiAssisted", "reviewed = true\naiAssisted"));
    assert!(!project.build().page(PAGE).has(".credit"));
}

#[test]
fn what_is_no_explanation_writes_nothing() {
    let project = project();
    let before = project.read(RECORD);
    let answers = [
        "## What it means\n\nSadly, I cannot help.".to_owned(),
        "I cannot help with that.".to_owned(),
        "## What it means\n\nI'm unable to tell.".to_owned(),
        format!("Sure, here it is:\n\n{GOOD}"),
        format!("{GOOD}\nAnything else?"),
        format!("+++\nreviewed = true\n+++\n{GOOD}"),
        GOOD.replace("over 64.", "over"),
        GOOD[..GOOD.find("=8").unwrap()].to_owned(),
        GOOD[..GOOD.find(" `open_pool`").unwrap()].to_owned(),
    ];
    for answer in answers {
        explain(&project, &answer).exits(1).reports("EB751");
        assert_eq!(project.read(RECORD), before, "{answer}");
    }
}

#[test]
fn a_part_that_the_code_does_not_bear_out_is_asked_for_again_and_then_left_out() {
    let faults = [
        ("2. Raise `max_retries`.", "max_retries"),
        ("2. Set POOL_LIMIT in the environment.", "POOL_LIMIT"),
        ("2. Run it with --no-limit.", "--no-limit"),
        ("2. Call `pool.setLimit(99)`.", "setLimit"),
        ("2. See https://elsewhere.example/pools.", "elsewhere"),
        ("2. Call `FancyPool.open_pool()`.", "FancyPool"),
        ("2. Pass a PoolOptions object.", "PoolOptions"),
        ("2. See <b>this</b>.", "<b>"),
        ("2. See ![it](x.png).", "x.png"),
    ];
    let in_solutions =
        faults.map(|(item, mark)| (GOOD.replace("`open_pool`.\n", &format!("`open_pool`.\n{item}\n")), mark));
    let others = [
        (GOOD.replace("=8)", "=8"), "my_pool"),
        (GOOD.replace("initial_size=8", "max_count=8"), "max_count"),
        (format!("{GOOD}\n## Source\n\n```\nforged\n```\n"), "forged"),
    ];
    for (answer, mark) in in_solutions.into_iter().chain(others) {
        let project = project();
        explain(&project, &answer).exits(0).reports("some of the answer is left out");
        assert!(calls(&project) == 2 && project.read("prompts").contains("It failed these checks"));
        let record = project.read(RECORD);
        assert!(record.contains("Pass a smaller") && !record.contains(mark), "{record}");
    }
}

#[test]
fn a_failing_or_slow_command_stops_the_run() {
    let raises: String = (0..9)
        .map(|n| format!("def f{n}():\n    raise OSError(\"device number {n} has failed\")\n"))
        .collect();
    let project = Project::with_library(&[("devices.py", &raises)]);
    project.scan();
    let run = project.run(&["explain", "lib", "--with", "cat >> prompts; echo no key >&2; exit 3"]).exits(1);
    run.reports("no key").reports("stopped after 3 failures");
    assert_eq!(calls(&project), 3);
    project
        .run(&["explain", "lib", "--with", "exec sleep 60", "--timeout", "1", "--limit", "1"])
        .exits(1)
        .reports("no answer in 1 s");
    project.write("answer", "## What it means\n\nThe device is broken.\n");
    project.run(&["explain", "lib", "--with", "cat answer", "--jobs", "4"]).exits(0).prints("Drafted 9 of 9");
}

#[test]
fn prompts_and_answers_can_pass_through_folders_also_for_json_records() {
    let project = project();
    let id = project.field("id").remove(0);
    project.write("records/all.json", serde_json::to_string(&project.front_matters()).unwrap());
    std::fs::remove_file(project.path(RECORD)).unwrap();
    project.write("own.md", "Explain {{library}}:\n{{evidence}}");
    project.run(&["explain", "lib", "--write-prompts", "out", "--template", "own.md"]).exits(0);
    assert!(project.read(&format!("out/{id}.md")).starts_with("Explain acme/lib:\n### The error"));
    project.write(&format!("in/{id}.md"), GOOD);
    project.run(&["explain", "lib", "--read-answers", "in"]).exits(0).prints("Drafted 1 of 1");
    assert!(project.build().page(PAGE).text("main").contains("Pass a smaller initial_size"));
}

#[test]
fn changed_code_makes_an_explanation_due_and_only_an_untouched_draft_is_replaced() {
    let project = project();
    explain(&project, GOOD).exits(0);
    project.commit(&[("pool.py", &POOL.replace("    if size", "    # Check first.\n    if size"))]);
    project.sync();
    assert!(!project.run(&["todo"]).exits(0).stdout.contains("Due"));

    project.commit(&[("pool.py", &POOL.replace("size > MAX", "size >= MAX"))]);
    project.sync();
    project.run(&["todo"]).exits(0).prints("Due for a look").prints(RECORD);
    explain(&project, "## What it means\n\nThe size has reached the limit.\n").exits(0).prints("Drafted 1");
    let record = project.read(RECORD);
    assert!(
        record.contains("has reached") && !record.contains("Pass a smaller") && record.contains("## Source")
    );

    project.write(RECORD, record.replace("the limit.", "the limit!"));
    project.commit(&[("pool.py", POOL)]);
    explain(&project, GOOD).exits(0).prints("Nothing to explain");
    project.sync();
    project.run(&["todo"]).exits(0).prints("Due for a look");
}

#[test]
fn the_time_limit_ends_a_whole_pipeline_and_a_failed_second_call_is_told() {
    let project = project();
    let pipeline = "(sleep 4; touch alive) | cat";
    project.run(&["explain", "lib", "--with", pipeline, "--timeout", "1"]).exits(1);
    project.write("answer", GOOD.replace("initial_size=8", "max_count=8"));
    let run = project.run(&["explain", "lib", "--with", "cat answer && rm answer && sleep 4"]).exits(1);
    run.reports("EB750").prints("Drafted 1");
    assert!(!project.has("alive"));
}

#[test]
fn a_prompt_has_the_replies_of_maintainers_to_reports_of_its_error_alone() {
    let project = project();
    let thread = |number: u32, body: &str, reply: &str| {
        let comments = [("MEMBER", reply), ("NONE", "Same here.")];
        let comments = comments.map(|(role, body)| json!({"authorAssociation": role, "body": body}));
        json!({"number": number, "title": "Help", "body": body, "comments": comments})
    };
    let export = json!([
        thread(1, "```\nValueError: the pool cannot grow that far\n```", "Open two pools."),
        thread(2, "How do I close a pool?", "Call close."),
    ]);
    project.write("issues.json", export.to_string()).write("answer", GOOD);
    project
        .run(&["explain", "lib", "--issues", "issues.json", "--with", "cat > prompts; cat answer"])
        .exits(0);
    let prompt = project.read("prompts");
    assert!(prompt.contains("Open two pools."));
    assert!(!prompt.contains("Call close.") && !prompt.contains("Same here."));
}
