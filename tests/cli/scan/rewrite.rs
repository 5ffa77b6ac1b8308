//! What `errbook sync` changes in a record's file, and what it leaves.

use std::io::Write;

use serde_json::json;

use crate::harness::{Project, record};

/// Outside any function or condition, so that `lineEnd` is its only fact.
const CODE: &str = "pool = connect()\npool.close()\nraise PoolError('the pool is closed')\n";

/// Asserts that a sync turns `before` into `after`, in which `SHA` stands for the commit.
#[track_caller]
fn rewrites(name: &str, before: &str, after: &str, encode: fn(&str) -> Vec<u8>) {
    let project = Project::with_library(&[("a.py", CODE)]);
    project.write(&format!("records/{name}"), encode(before)).sync();
    let files = project.files("records");
    let after = encode(&after.replace("SHA", &project.git(&["rev-parse", "HEAD"])));
    assert_eq!(String::from_utf8_lossy(&files[name]), String::from_utf8_lossy(&after));
    assert_eq!(files.len(), 1);
    project.sync().prints("1 unchanged");
}

fn encodings() -> [fn(&str) -> Vec<u8>; 3] {
    [
        |text| text.into(),
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ]
}

#[test]
fn json_keeps_its_layout_its_spelling_and_its_encoding() {
    let other = r#"{"repo": "acme/other", "errorMessage": "é \u00e9", "lineNumber": 9}"#;
    let own = "{\n  \"Repo\" : \"acme/lib\", \"mine\": {\"lineNumber\": 1.50},\n  \"line_number\" : \"9\",\n  \
               \"filePath\": \"a.py\",\n  \"error_message\" : \"the pool is closed\"\n}";
    let synced = own
        .replace("\"9\"", "3")
        .replace("closed\"", "closed\",\n  \"lineEnd\" : 3,\n  \"analyzedSha\" : \"SHA\"");
    let layouts =
        ["OWN", "[OTHER, OWN]", "OTHER\n\n{\"record\": OWN}\n", "{\"n\": {}, \"errors\": [OWN,OTHER]}"];
    for (layout, encode) in layouts.into_iter().zip(encodings().into_iter().cycle()) {
        let layout = layout.replace("OTHER", other);
        rewrites("a.json", &layout.replace("OWN", own), &layout.replace("OWN", &synced), encode);
    }
}

#[test]
fn markdown_keeps_its_comments_and_its_prose() {
    let toml = "+++\n# Mine\nrepo = 'acme/lib'\nerrorMessage = 'the pool is closed'\nfilePath = 'a.py'\n\
                line_number  = 9 # the raise\nsourceCodeStart = 9\nsourceCodeEnd = 9\nanalyzedSha = 'abcdef1'\n\
                [mine]\nlineNumber = 9.5\n+++\n";
    let yaml = "---\n# Mine\nrepo: acme/lib\nerrorMessage: >-\n  the pool\n  is closed\nfilePath: a.py\n\
                line_number: 9 # the raise\nsourceCodeStart: 9\nsourceCodeEnd: 9\nanalyzedSha: 'abcdef1'\n\
                mine:\n  lineNumber: 9.5\n---\n";
    let body =
        "# Solutions\n\n```\n# Source\n```\n\n# SOURCE\n\n```python\nCODE```\n\n# Notes\n\nMore  *prose*\n";
    for front in [toml, yaml] {
        let before = front.to_owned() + &body.replace("CODE", "raise PoolError('the pool is closed')\n");
        let front = front.replace("9 #", "3 #").replacen(" 9\n", " 1\n", 1).replacen(" 9\n", " 3\n", 1);
        let after = front
            .replace("'abcdef1'\n[", "\"SHA\"\nlineEnd = 3\n[")
            .replace("'abcdef1'", "\"SHA\"")
            .replace("9.5\n---", "9.5\nlineEnd: 3\n---")
            + &body.replace("CODE", CODE);
        for encode in encodings() {
            rewrites("a.md", &before, &after, encode);
        }
    }
}

#[test]
fn yaml_comments_within_a_changed_value_stay() {
    let file = |line: &str, code: &str, start: u32| {
        format!(
            "---\nrepo: acme/lib\nerrorMessage: the pool is closed\nfilePath: a.py\nlineNumber:{line}\n\
             sourceCode:{code}\nsourceCodeStart: {start}\nsourceCodeEnd: 3\n---\n"
        )
    };
    let old = " | # pasted\n  # in the code\n  raise PoolError('the pool is closed') # too\n # below";
    let before = file("\n  # the raise\n  2 # was 1", old, 1);
    let after = file(
        " 3\n  # the raise # was 1",
        &format!(" {} # pasted\n # below", json!(format!("{} # too", CODE.trim_end()))),
        1,
    );
    for encode in encodings() {
        rewrites(
            "a.md",
            &before,
            &after.replace("3\n---", "3\nlineEnd: 3\nanalyzedSha: \"SHA\"\n---"),
            encode,
        );
    }
}

const UNPLACED: &str = "repo = 'acme/lib'\nerrorMessage = 'the pool is closed'\nfilePath = 'a.py'\n+++\n";

#[test]
fn only_the_code_that_is_read_as_the_excerpt_is_replaced() {
    let added =
        "lineNumber = 3\nlineEnd = 3\nsourceCodeStart = 1\nsourceCodeEnd = 3\nanalyzedSha = \"SHA\"\n";
    let prose = "## Source\n\n```sh\nmy command\n```\n\nleads to\n\n```\nmy output\n```\n";
    let titled = |code: &str| format!("## Source\n\n~~~py title=\"~/`a`\"\n{code}~~~\n");
    for (before, after) in [
        (prose.to_owned(), format!("{prose}\n## Source\n\n```\n{CODE}```\n")),
        (titled("old\n"), titled(CODE)),
    ] {
        let (before, after) = (
            format!("+++\n{UNPLACED}{before}"),
            format!("+++\n{}{after}", UNPLACED.replace("+++", &format!("{added}+++"))),
        );
        rewrites("a.md", &before, &after, |text| text.into());
    }
}

#[test]
fn prose_below_a_fence_that_is_never_closed_is_not_taken_for_the_excerpt() {
    let project = Project::with_library(&[("a.py", CODE)]);
    for later in [
        "",
        "```py\nfixed()\n```\n",
        "```\nfixed()\n```\n",
        "```\na\n```\n\n## Type guard\n\n```py\nb\n```\n",
    ] {
        let text =
            format!("+++\n{UNPLACED}## Source\n\n```py\nold\n\n## Example fix\n\nMy prose.\n\n{later}");
        project.write("records/a.md", &text).run(&["check"]).reports("EB116");
        project.run(&["sync", "lib"]).exits(1).reports("never closed").prints(": 1 refused\n");
        assert_eq!(project.read("records/a.md"), text);
    }
}

#[test]
fn lists_and_tables_are_written_in_each_format() {
    let stale = r#"[{"filePath": "old.py", "lineNumber": 1}]"#;
    let toml = "+++\nrepo = 'acme/lib'\nerrorMessage = 'the pool is closed'\nfilePath = 'a.py'\n";
    let yaml = "---\nrepo: acme/lib\nerrorMessage: the pool is closed\nfilePath: a.py\n";
    for (name, text) in [
        ("a.md", format!("{toml}locations = [\n  {{ filePath = \"#.py\" }}, # KEPT\n]\n+++\n")),
        (
            "a.md",
            format!(
                "{toml}[[locations]]\nfilePath = 'x.py'\n[mine]\nKEPT = 1\n[[locations]]\nfilePath = 'y.py'\n+++\n"
            ),
        ),
        ("a.md", format!("{yaml}locations:\n- filePath: old.py\n  lineNumber: 1\nKEPT: 1\n---\n")),
        (
            "a.json",
            format!(
                r#"// KEPT
{{"repo": "acme/lib", "errorMessage": "the pool is closed", "filePath": "a.py", "locations": {stale}}}"#
            ),
        ),
    ] {
        let project = Project::with_library(&[("a.py", CODE), ("b \"c\".py", CODE)]);
        project.write(&format!("records/{name}"), &text).sync().prints(": 1 moved\n");
        assert!(project.read(&format!("records/{name}")).contains("KEPT"), "{text}");
        let id = project.build().json("site/data/index.json")["errors"][0]["id"].take();
        let locations = project.published(id.as_str().unwrap())["locations"].take();
        assert_eq!(locations, json!([{"filePath": "b \"c\".py", "lineNumber": 3}]), "{text}");
        project.sync().prints(": 1 unchanged\n");
    }
}

#[test]
fn a_field_that_a_record_uses_for_something_of_its_own_is_left_alone() {
    let project = Project::with_library(&[("a.py", CODE), ("b.py", CODE)]);
    let fields = json!({"filePath": "a.py", "lineNumber": 9, "locations": "eu-west", "lineEnd": [1]});
    project.set_records([record("the pool is closed", fields)]).sync();
    let synced = &project.json("records/all.json")[0];
    assert_eq!(
        [&synced["lineNumber"], &synced["locations"], &synced["lineEnd"]],
        [&json!(3), &json!("eu-west"), &json!([1])]
    );
}

#[test]
fn a_reworded_record_is_not_given_the_slug_of_a_twin_that_was_deleted() {
    let project = Project::with_library(&[("a.py", CODE), ("b.py", CODE)]);
    let at = |path| record("the pool is closed", json!({"filePath": path, "lineNumber": 3}));
    project.set_records([at("a.py")]).run(&["pin"]).exits(0);
    project.set_records([at("a.py"), at("b.py")]).run(&["pin"]).exits(0);
    project.commit(&[("a.py", ""), ("b.py", &CODE.replace("is closed", "is now closed"))]);
    project.set_records([at("b.py")]).sync().prints("1 reworded");
    let slug = project.json("records/all.json")[0]["slug"].as_str().unwrap().to_owned();
    assert!(slug.starts_with("the-pool-is-closed-"), "{slug}");
    project.run(&["build", "--strict"]).exits(0);
    assert!(project.page(&format!("acme/lib/{slug}/")).text("main").contains("is now closed"));
}

#[test]
fn a_markdown_record_without_an_id_keeps_its_id_and_page() {
    let fronts = [
        "+++\nrepo = 'acme/lib'\nerrorMessage = 'the pool is now closed'\nfilePath = 'a.py'\n[mine]\n+++\n",
        "---\nrepo: acme/lib\nerrorMessage: |-\n  the pool is now closed\nfilePath: a.py\n---\n",
    ];
    for front in fronts {
        let project = Project::with_library(&[("a.py", CODE)]);
        project.write("records/a.md", front).build();
        let id = project.json("site/data/index.json")["errors"][0]["id"].as_str().unwrap().to_owned();
        project.sync().prints("1 reworded");
        let published = project.published(&id);
        assert_eq!(
            [&published["errorMessage"], &published["sourceCode"]],
            ["the pool is closed", CODE.trim_end()]
        );
        assert!(project.has("site/acme/lib/the-pool-is-now-closed/index.html"));
    }
}

#[test]
fn records_that_share_a_slug_both_keep_their_addresses() {
    let project =
        Project::with_library(&[("a.py", &CODE.replace("is closed", "is now closed")), ("b.py", CODE)]);
    let at = |id, path| record("the pool is closed", json!({"id": id, "filePath": path, "lineNumber": 3}));
    project.set_records([at("aaaaaaaaaaaaaaaa", "a.py"), at("bbbbbbbbbbbbbbbb", "b.py")]).sync();
    let records = project.json("records/all.json");
    assert_eq!(
        [&records[0]["slug"], &records[1]["slug"]],
        ["the-pool-is-closed-aaaaaa", "the-pool-is-closed-bbbbbb"]
    );
}

#[test]
fn a_pinned_address_is_the_one_that_is_kept() {
    let project =
        Project::with_library(&[("a.py", &CODE.replace("is closed", "is now closed")), ("b.py", CODE)]);
    let at = |path| record("the pool is closed", json!({"filePath": path, "lineNumber": 3}));
    project.set_records([at("a.py")]).run(&["pin"]).exits(0);
    project.set_records([at("a.py"), at("b.py")]).sync();
    assert!(project.build().page("acme/lib/the-pool-is-closed/").text("main").contains("is now closed"));
}

#[test]
fn a_stated_link_pattern_and_class_follow_the_code() {
    let project =
        Project::with_library(&[("new dir/a.py", &format!("\n{}", CODE.replace("closed'", "closed (%s)'")))]);
    let fields = json!({
        "filePath": "a.py", "lineNumber": 3, "sourceCodeStart": 1, "analyzedSha": "abcdef1",
        "sourceCode": CODE.replace("PoolError", "OldError"), "errorClass": "OldError",
        "githubUrl": "https://gitlab.com/acme/lib/-/blob/abcdef1/a.py#L1-3", "messagePattern": "the pool is closed",
    });
    project.set_records([record("the pool is closed", fields)]).sync();
    let (synced, sha) = (&project.json("records/all.json")[0], project.git(&["rev-parse", "HEAD"]));
    assert_eq!(synced["githubUrl"], format!("https://gitlab.com/acme/lib/-/blob/{sha}/new%20dir/a.py#L1-4"));
    assert_eq!(
        [&synced["messagePattern"], &synced["errorClass"]],
        [r"the pool is closed \((.+?)\)", "PoolError"]
    );
}

#[test]
fn a_file_that_cannot_be_kept_as_it_is_is_refused_and_the_others_are_synced() {
    let stale = record("the pool is closed", json!({"filePath": "a.py", "lineNumber": 9}));
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(stale.to_string().as_bytes()).unwrap();
    let (gzip, flow) = (gzip.finish().unwrap(), format!("---\n{stale}\n---\n"));
    let project = Project::with_library(&[("a.py", CODE)]);
    project.set_records([stale]).write("records/a.json.gz", &gzip).write("records/a.md", &flow);
    project.run(&["sync", "lib"]).exits(1).reports("EB711").reports("a.json.gz").reports("a.md");
    assert_eq!((&project.files("records")["a.json.gz"], project.read("records/a.md")), (&gzip, flow));
    assert_eq!(project.json("records/all.json")[0]["lineNumber"], 3);
}

#[cfg(unix)]
#[test]
fn a_link_and_the_permissions_stay() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let project = Project::with_library(&[("a.py", CODE)]);
    project
        .write("kept/a.json", record("the pool is closed", json!({})).to_string())
        .write("records/README", "");
    std::fs::set_permissions(project.path("kept/a.json"), PermissionsExt::from_mode(0o664)).unwrap();
    symlink(project.path("kept/a.json"), project.path("records/a.json")).unwrap();
    project.sync();
    assert_eq!(project.json("kept/a.json")["lineNumber"], 3);
    assert_eq!(project.path("kept/a.json").metadata().unwrap().permissions().mode() & 0o777, 0o664);
}
