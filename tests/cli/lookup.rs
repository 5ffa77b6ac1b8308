//! `errbook lookup`, and through it the index and the ranking.

use std::fs;
use std::path::Path;

use pulldown_cmark::{Event, Options, Parser, Tag};
use serde_json::{Value, json};

use crate::harness::{Project, Run, record};

const LOG: &str = "ERROR: Failed to heartbeat for lock: 4711";

fn fixture(name: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/search").join(name)).unwrap()
}

fn site(fields: Value) -> Project {
    let project = Project::with([record("Failed to heartbeat for lock: %s", fields)]);
    project.build();
    project
}

fn explained_site() -> Project {
    site(json!({"documentation": "The lock ran out.", "solutions": ["Retry.", "Wait.", "Ask.", "Give up."]}))
}

fn lookup(project: &Project, format: &str, input: impl AsRef<[u8]>) -> Run {
    Run::of(&mut project.command(&["lookup", "--format", format]), input.as_ref())
}

#[test]
fn every_shared_case_holds() {
    let mut records: Vec<Value> = serde_json::from_str(&fixture("records.json")).unwrap();
    records.extend((0..150).map(|n| record(&format!("widget{n} of the filler was left out"), json!({}))));
    let project = Project::with(records);
    project.run(&["--base-url", "https://example.com/"]).exits(0);

    for case in serde_json::from_str::<Vec<Value>>(&fixture("cases.json")).unwrap() {
        let trace = case["trace"].as_str().map(|name| fixture(&format!("traces/{name}")));
        let run = lookup(&project, "json", trace.as_deref().or(case["text"].as_str()).unwrap());
        let hits = run.json().as_array().unwrap().clone();
        let slug = |hit: &Value| json!(hit["url"].as_str().unwrap().rsplit('/').nth(1));
        let slugs: Vec<Value> = hits.iter().map(slug).collect();
        let matches: Vec<Value> = hits.iter().filter(|hit| hit["match"] != "words").map(slug).collect();
        assert_eq!(run.status, Some(i32::from(matches.is_empty())), "{case}");
        for (field, expected) in case.as_object().unwrap() {
            let holds = match field.as_str() {
                "first" => slugs.starts_with(expected.as_array().unwrap()),
                "among" => expected.as_array().unwrap().iter().all(|slug| slugs.contains(slug)),
                "count" => hits.len() == *expected,
                "matches" => json!(matches) == *expected,
                "match" | "values" => hits.first().is_some_and(|hit| hit[field] == *expected),
                _ => ["name", "text", "trace"].contains(&field.as_str()),
            };
            assert!(holds, "`{field}` of {case}\n{}", run.stdout);
        }
    }
}

#[test]
fn a_match_comes_with_its_values_explanation_first_fixes_and_link() {
    let run = explained_site().run(&["lookup", LOG]).exits(0);
    let run = run.prints("Failed to heartbeat for lock: 4711\nacme/lib · error\n\nThe lock ran out.");
    let run = run.prints("  1. Retry.\n  2. Wait.\n  3. Ask.\n\nfile://");
    run.prints("/site/acme/lib/failed-to-heartbeat-for-lock-s/index.html\n");
}

#[test]
fn json_has_the_documented_fields_and_links_under_the_base_url() {
    let project = site(json!({"id": "00000000000000a1", "slug": "lock"}));
    project.run(&["-o", "public", "--base-url", "https://example.com/errors"]).exits(0);
    let hit = json!({
        "id": "00000000000000a1",
        "repo": "acme/lib",
        "message": "Failed to heartbeat for lock: %s",
        "url": "https://example.com/errors/acme/lib/lock/",
        "match": "pattern",
        "values": ["4711"],
        "matched": "Failed to heartbeat for lock: %s",
        "since": null,
        "removedIn": null,
    });
    assert_eq!(
        project.run(&["lookup", LOG, "--site", "public", "--format", "json"]).exits(0).json(),
        json!([hit])
    );
}

#[test]
fn a_former_wording_matches_and_the_answer_names_its_releases() {
    let former = json!([{"errorMessage": "Lost the lease on lock {}", "until": "0.18"}]);
    let project = site(json!({"formerMessages": former, "since": "0.2", "removedIn": "1.5"}));
    let log = "Error: Lost the lease on lock 7";
    let hit = lookup(&project, "json", log).exits(0).json()[0].clone();
    let expected = [
        ("message", "Failed to heartbeat for lock: %s"),
        ("matched", "Lost the lease on lock {}"),
        ("since", "0.2"),
        ("removedIn", "1.5"),
    ];
    for (field, value) in expected {
        assert_eq!(hit[field], value);
    }
    for format in ["human", "markdown"] {
        let run = lookup(&project, format, log).exits(0).prints("Lost the lease on lock 7");
        run.prints("worded like this until 0.18").prints("last raised before 1.5");
    }
    assert!(!lookup(&project, "human", LOG).stdout.contains("worded"));
}

#[test]
fn an_unsure_release_is_given_as_unsure() {
    let project = site(json!({"atLeastSince": "0.2", "atLeastUntil": "1.4"}));
    let hit = lookup(&project, "json", LOG).exits(0).json()[0].clone();
    let releases = ["since", "atLeastSince", "removedIn", "atLeastUntil"].map(|field| hit[field].as_str());
    assert_eq!(releases, [None, Some("0.2"), None, Some("1.4")]);
    lookup(&project, "markdown", LOG).prints("It was raised at least until 1.4.");
}

#[test]
fn the_cause_comes_first_and_then_what_wrapped_it() {
    let messages =
        ["Failed to execute the query: {}", "No column has the dimension {}", "{} is not a valid {}."];
    let project = Project::with(messages.map(|message| record(message, json!({}))));
    project.build();
    for format in ["human", "markdown"] {
        for cause in ["No column has the dimension 7", "'x' is not a valid size."] {
            let answer =
                lookup(&project, format, format!("Failed to execute the query: {cause}")).exits(0).stdout;
            let places = [cause, "Wrapped by:", "Failed to execute"].map(|text| answer.find(text));
            assert!(places[0].is_some() && places.is_sorted(), "{answer}");
        }
    }
}

#[test]
fn a_near_match_has_its_difference_marked_and_is_no_match() {
    let (project, log) = (explained_site(), "ERROR: Failed to send heartbeat lock: 4711");
    for format in ["human", "markdown"] {
        lookup(&project, format, log).exits(1).prints("Failed to {+send+} heartbeat [-for-] lock: 4711");
    }
}

#[test]
fn hits_tell_twins_apart_by_their_files() {
    let twin = |path| record("The pool is closed for good", json!({"filePath": path, "lineNumber": 4}));
    let project = Project::with(["a/pool.rs", "b/pool.rs", "b/queue.rs"].map(twin));
    project.build();
    let run = lookup(&project, "human", "The pool is closed for good").exits(0);
    run.prints("· a/pool.rs:4").prints("· b/pool.rs:4").prints("· queue.rs:4");
}

#[test]
fn the_index_alone_is_enough() {
    let project = explained_site();
    for (name, bytes) in project.files("site/search") {
        project.write(&format!("copy/search/{name}"), bytes);
    }
    let run = project.run(&["lookup", LOG, "--site", "copy"]).exits(0).prints("lock: 4711");
    assert!(!run.stdout.contains("The lock ran out."));
}

#[test]
fn a_guess_is_never_shown_as_a_match() {
    let project = explained_site();
    for format in ["human", "markdown"] {
        let run =
            lookup(&project, format, "heartbeat lock missing").exits(1).prints("Only similar in their words");
        assert!(run.stdout.starts_with("No documented error matches this text."));
        assert!(!run.stdout.contains("The lock ran out."));
    }
    assert_eq!(lookup(&project, "json", "").exits(1).json(), json!([]));
}

#[test]
fn limit_cuts_the_list() {
    let project = Project::with((0..30).map(|n| record(&format!("socket {n} broke"), json!({}))));
    project.build();
    for (flags, count) in [(&[][..], 5), (&["--limit", "1"], 1), (&["--limit", "25"], 25)] {
        let hits = project.run(&[&["lookup", "socket", "--format", "json"], flags].concat()).json();
        assert_eq!(hits.as_array().unwrap().len(), count);
    }
    project.run(&["lookup", "socket", "--limit", "0"]).exits(2);
}

#[test]
fn a_long_log_is_searched_whole_and_so_is_a_long_line() {
    let project = explained_site();
    let noise = "INFO größe ok\n".repeat(20_000);
    let words = "größe ".repeat(8190);
    for log in [format!("{noise}{LOG}\n{noise}"), format!("{words}{LOG}\t{words}")] {
        let run = lookup(&project, "json", log).exits(0);
        assert_eq!((&run.json()[0]["values"], &*run.stderr), (&json!(["4711"]), ""));
    }
}

#[test]
fn a_repeated_error_comes_once_with_its_count_and_its_last_values() {
    let log: String =
        [1, 1, 2].iter().zip(10..).map(|(lock, n)| format!("10:00:{n} {LOG}{lock}\n")).collect();
    let project = explained_site();
    let hits = lookup(&project, "json", &log).exits(0).json();
    assert_eq!(
        (&hits[0]["count"], &hits[0]["values"], &hits[1]),
        (&json!(3), &json!(["47112"]), &Value::Null)
    );
    lookup(&project, "human", &log).prints("· 3 times");
}

#[test]
fn the_statement_that_node_quotes_is_no_second_event() {
    let log = format!(
        "starting\n/srv/a.js:3\n  throw new ERR_LOCK_LOST(id)\n  ^\n\nLockError: {LOG}\n    at go (/srv/a.js:3:9)"
    );
    let hits = lookup(&site(json!({"errorCode": "ERR_LOCK_LOST"})), "json", log).exits(0).json();
    assert_eq!((&hits[0]["values"], &hits[0]["count"]), (&json!(["4711"]), &Value::Null));
}

#[test]
fn a_hit_names_the_place_that_is_in_the_trace() {
    let others = json!([{"filePath": "src/Renewer.java", "lineNumber": 71}]);
    let project = site(json!({"filePath": "src/Lease.java", "lineNumber": 4, "locations": others}));
    lookup(&project, "human", format!("{LOG}\n\tat a.Renewer.run(Renewer.java:71)"))
        .prints("· Renewer.java:71");
    lookup(&project, "human", LOG).prints("· Lease.java:4");
}

#[test]
fn an_issue_is_answered_only_where_the_trace_tells_like_errors_apart() {
    let project = Project::with([
        record("The pool has no room for %s", json!({"filePath": "src/Pool.java"})),
        record("The pool has no room for '%s'", json!({"filePath": "src/Queue.java"})),
    ]);
    project.build();
    let log = "Error: The pool has no room for 'jobs'";
    project.run(&["lookup", "--issue", log]).exits(1).reports("about equally");
    project.run(&["lookup", "--issue", &format!("{log}\n\tat a.Queue.put(Queue.java:3)")]).exits(0);
}

#[test]
fn an_issue_is_not_answered_with_what_only_stands_beside_its_error() {
    let project = Project::with([
        record("Failed to heartbeat for lock: %s", json!({"documentation": "The lock ran out."})),
        record("The lease was never granted", json!({})),
    ]);
    project.build();
    let answer = |text: &str| project.run(&["lookup", "--issue", "--explained", text]);
    let warning = "WARN Failed to heartbeat for lock: 7";
    answer(warning).exits(0);
    answer(&format!("{warning}\nZeroDivisionError: by zero")).exits(1).reports("only a warning");
    answer(&format!("{LOG}\nFATAL The lease was never granted")).exits(1).reports("no explanation");
    answer("Failed to heartbeat for lock: The lease was never granted").exits(0).prints("The lock ran out.");
}

#[test]
fn an_issue_is_not_answered_for_progress_for_text_beside_a_trace_or_for_everyday_words() {
    let project = Project::with([
        record("Failed to heartbeat for lock: %s", json!({})),
        record("Connection timed out after %d ms", json!({"filePath": "src/dialer.py"})),
    ]);
    project.build();
    let answer = |text: &str| project.run(&["lookup", "--issue", text]);
    answer("INFO Failed to heartbeat for lock: 7\nSegmentation fault").exits(1).reports("only a warning");
    let trace = "Traceback (most recent call last):\n  File \"app.py\", line 1\nKeyError: 'x'";
    answer(&format!("I have read `Failed to heartbeat for lock: 7`\n\n{trace}")).exits(1).reports("a remark");
    answer("curl: (28) Connection timed out after 30 ms").exits(1).reports("another project");
    answer("ERROR dialer.py:7 Connection timed out after 30 ms").exits(0);
    answer("I get **Failed to heartbeat for lock: 7**").exits(0);
    answer("<pre>Failed to heartbeat for lock: 7</pre>").exits(0).prints("lock: 7\n");
}

#[test]
fn a_comment_has_every_solution() {
    lookup(&explained_site(), "markdown", LOG).exits(0).prints("3. Ask.\n4. Give up.\n");
}

#[test]
fn a_paste_gives_the_same_hits_however_it_is_indented_or_quoted() {
    let project = Project::with(
        ["Failed to heartbeat for lock: %s", "The lease was never granted"].map(|it| record(it, json!({}))),
    );
    project.build();
    let log = "Failed to heartbeat for lock: 1\nWARN The lease was never granted\n\nFailed to heartbeat for lock: 2";
    let plain = lookup(&project, "json", log).exits(0).json();
    assert_eq!((&plain[0]["values"], &plain[0]["count"]), (&json!(["2"]), &json!(2)));
    for margin in ["  ", "    ", "\t", ">", "> ", "> > ", ">     ", "    | "] {
        let moved: String = log.lines().map(|line| format!("{margin}{line}\n")).collect();
        assert_eq!(lookup(&project, "json", &moved).json(), plain, "{margin:?}");
        if !margin.contains('|') {
            let issue = format!("It says this.\n\n```\n{moved}```\nThanks");
            assert_eq!(project.run(&["lookup", "--issue", "--format", "json", &issue]).json(), plain);
        }
    }
    let issue = format!("It says this.\n\n    {}\n\nThanks", log.replace('\n', "\n    "));
    assert_eq!(project.run(&["lookup", "--issue", "--format", "json", &issue]).json(), plain);
}

#[test]
fn an_issue_is_not_answered_if_its_frames_do_not_name_the_library() {
    let project = Project::with([
        record("The pool has no spare handle", json!({"filePath": "shop/pool.py"})),
        record("Cannot find module '%s'", json!({"filePath": "shop/load.js"})),
        record("The settings are missing", json!({"filePath": "shop/load.js", "errorCode": "ENOENT"})),
    ]);
    project.build();
    let node =
        "\n    at Module._load (node:internal/modules/cjs/loader:986:27)\n    at run (/app/main.js:1:1)";
    let java = "\n\tat okio.Pipe.take(Pipe.java:1)\n\tat okio.Pipe.open(Pipe.java:2)";
    for (error, frames) in [
        ("java.io.IOException: The pool has no spare handle", java),
        ("Error: Cannot find module 'left-pad'", node),
        ("Error: ENOENT: no such file or directory", node),
    ] {
        project.run(&["lookup", "--issue", error]).exits(0);
        project.run(&["lookup", "--issue", &format!("{error}{frames}")]).exits(1);
    }
    let own = "Error: Cannot find module 'left-pad'\n    at find (/app/node_modules/shop/load.js:1:1)";
    project.run(&["lookup", "--issue", own]).exits(0);
}

#[test]
fn a_text_too_long_for_an_issue_is_refused_and_not_cut() {
    let project = explained_site();
    let run = Run::of(&mut project.command(&["lookup", "--issue"]), &vec![b' '; 20_000_001]);
    run.exits(2).reports("over 20 MB");
}

#[test]
fn utf_16_and_broken_utf_8_are_read() {
    let project = explained_site();
    let utf16: Vec<u8> = format!("\u{feff}{LOG}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for input in [utf16, [b"\xc3\0\xff\n", LOG.as_bytes()].concat()] {
        assert_eq!(lookup(&project, "json", input).exits(0).json()[0]["values"], json!(["4711"]));
    }
}

#[test]
fn no_text_can_act_on_the_terminal() {
    let project = site(json!({"documentation": "a\u{1b}]0;title\u{7}", "errorClass": "B\u{9b}2J"}));
    let mut command = project.command(&["lookup", "Failed to heartbeat for lock: 1\u{8}2"]);
    let run = Run::of(&mut command, b"").exits(0).prints("a␛]0;title␇");
    assert!(!run.stdout.contains(|c: char| c.is_control() && c != '\n'), "{:?}", run.stdout);
}

#[test]
fn no_text_can_mention_people_or_add_markup_in_a_comment() {
    let wild = "@octocat #12 <img src=x> ![i](http://x.test) www.x.test **b** :tada: &#64;me `@a` ``@b` ``` ~~~ | @c";
    let fields = |slug| {
        let fixes = [format!("- {wild}"), format!("1. a\n\n# {wild}\n```\n{wild}"), "---".to_owned()];
        json!({"slug": slug, "id": format!("{slug:0>16}"), "documentation": wild, "solutions": fixes})
    };
    let project =
        Project::with(["a", "b"].map(|slug| record(&format!("```\n{wild} broke: %s"), fields(slug))));
    project.build();
    let comment = lookup(&project, "markdown", format!("```\n{wild} broke: ```` {wild}")).exits(0).stdout;

    let (mut markup, mut is_code) = (Vec::new(), false);
    for event in Parser::new_ext(&comment, Options::all()) {
        match event {
            Event::Start(Tag::Paragraph | Tag::Item) | Event::Code(_) | Event::SoftBreak | Event::Rule => {}
            Event::Start(tag) => {
                is_code = matches!(tag, Tag::CodeBlock(_));
                markup.push(format!("{tag:?}").split(['(', ' ']).next().unwrap().to_owned());
            }
            Event::End(_) => is_code = false,
            Event::Text(text) => {
                assert!(is_code || !["@", "#", "<", ":tada"].iter().any(|cue| text.contains(cue)), "{text}");
            }
            other => panic!("{other:?} in\n{comment}"),
        }
    }
    assert!(
        !markup.iter().any(|tag| ["Image", "Heading", "Table", "HtmlBlock"].contains(&&**tag)),
        "{comment}"
    );
}

#[test]
fn a_missing_or_damaged_index_is_a_fault_and_not_an_empty_answer() {
    Project::new().run(&["lookup", LOG]).exits(2).reports("EB601").reports("errbook build");

    let project = explained_site();
    let shard = project.files("site/search").into_keys().find(|name| name.starts_with('e')).unwrap();
    project.write(&format!("site/search/{shard}"), "errbookShard([{");
    project.run(&["lookup", LOG]).exits(2).reports("EB602").reports(&shard);
    project.write("site/search/manifest.json", r#"{"version": 1}"#);
    project.run(&["lookup", LOG]).exits(2).reports("it has format 1");
}

#[test]
fn an_edit_of_the_solutions_changes_no_shard_and_a_message_edit_renames_those_it_changes() {
    let shards = |project: Project| {
        let mut files = project.files("site/search");
        files.retain(|name, _| name.ends_with(".js"));
        files
    };
    let before = shards(explained_site());
    assert_eq!(before, shards(site(json!({"documentation": "The lock ran out.", "solutions": ["Pray."]}))));
    let after = shards(site(json!({"errorMessage": "Lost the lock"})));
    assert_ne!(before, after);
    assert!(after.iter().all(|(name, bytes)| before.get(name).is_none_or(|same| same == bytes)));
}
