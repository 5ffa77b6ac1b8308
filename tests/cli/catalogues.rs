//! Catalogues that are read in place: JSON, YAML, TOML, message bundles and Markdown, and prose on top of them.

use serde_json::{Value, json};

use crate::harness::{Project, Run};

pub fn build(project: &Project, path: &str) -> Run {
    project.run(&["build", "--catalog", path, "--repo", "acme/lib"])
}

/// The published records, by code and then by message.
pub fn published(project: &Project) -> Vec<Value> {
    let mut records = project.json("site/data/repos/acme/lib.json").as_array().unwrap().clone();
    records.sort_by_key(|record| (record["errorCode"].to_string(), record["errorMessage"].to_string()));
    records
}

/// One line per record, with the values of `fields`.
pub fn listed(project: &Project, fields: &[&str]) -> Vec<String> {
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let line =
        |record: &Value| fields.iter().map(|field| text(&record[field])).collect::<Vec<_>>().join(" | ");
    published(project).iter().map(line).collect()
}

#[track_caller]
fn read(name: &str, content: &str, shape: &str) -> Project {
    let project = Project::new();
    project.write(name, content);
    build(&project, name).exits(0).reports(shape);
    project
}

pub const CODE_AND_MESSAGE: &[&str] = &["errorCode", "errorMessage"];

#[test]
fn maps_and_lists_give_the_same_errors_in_every_syntax_and_under_any_name() {
    let shapes = [
        (r#"{"0042": "disk is full", "E7": "no user %s"}"#, "JSON map from code to text"),
        (
            r#"{"0042": {"message": "disk is full"}, "E7": {"msg": "no user %s"}}"#,
            "JSON map from code to object",
        ),
        (
            r#"{"disk is full": {"code": "0042"}, "no user %s": {"code": "E7"}}"#,
            "JSON map from text to object",
        ),
        (
            r#"{"version": "1.0", "errors": [{"id": "0042", "text": "disk is full"}, {"id": "E7", "text": "no user %s"}]}"#,
            "JSON list of objects",
        ),
        ("0042: disk is full\nE7: no user %s\n", "YAML map from code to text"),
        (
            "- error_code: 0042\n  description: disk is full\n- error_code: E7\n  description: no user %s\n",
            "YAML list of objects",
        ),
        ("[0042]\nmessage = 'disk is full'\n[E7]\nmessage = 'no user %s'\n", "TOML map from code to object"),
        (
            "title = 'Ours'\n[[fault]]\ncode = '0042'\nmessage = 'disk is full'\n[[fault]]\ncode = 'E7'\nmessage = 'no user %s'\n",
            "TOML list of objects",
        ),
    ];
    for (content, shape) in shapes {
        let project = read("catalogue", content, shape);
        assert_eq!(listed(&project, CODE_AND_MESSAGE), ["0042 | disk is full", "E7 | no user %s"], "{shape}");
    }
}

#[test]
fn the_usual_keys_fill_the_page_and_the_others_stay_in_the_json() {
    let text = "[storage.full]\ncode = 0x80004005\nmessage = 'disk is full'\ncategory = 'Warning'\nstatus = 507\n\
        description = 'No block is free.'\nresolution = ['Delete logs.', 'Add a disk.']\nowner = 'infra'\n";
    let project = read("a.toml", text, "1 error of acme/lib");
    let fields =
        ["errorCode", "severity", "httpStatus", "documentation", "solutions", "tags", "catalogFields"];
    let expected = r#"0x80004005 | warning | 507 | No block is free. | ["Delete logs.","Add a disk."] | ["storage"] | {"key":"storage.full","owner":"infra"}"#;
    assert_eq!(listed(&project, &fields), [expected]);
}

#[test]
fn a_sub_code_continues_the_code_and_the_message_of_its_parent() {
    let text = json!({"NO_TABLE": {"message": ["No table <name>.", "Check it."], "sqlState": "42P01",
        "subClass": {"SIMILAR": {"message": ["Did you mean <other>?"]}}}});
    let project = read("a.json", &text.to_string(), "map from code to object");
    let expected = [
        "NO_TABLE | No table <name>.\nCheck it.",
        "NO_TABLE.SIMILAR | No table <name>.\nCheck it. Did you mean <other>?",
    ];
    assert_eq!(listed(&project, CODE_AND_MESSAGE), expected);
}

#[test]
fn ids_outlast_moved_rows_and_tell_the_messages_of_one_code_apart() {
    let rows = [
        json!({"code": "E1", "message": "a is full"}),
        json!({"code": "E1", "message": "b is full"}),
        json!({"code": "E2", "message": ""}),
    ];
    let forward = read("a.json", &json!(rows).to_string(), "3 errors");
    let backward = read("moved.json", &json!([rows[2], rows[1], rows[0]]).to_string(), "3 errors");
    assert_eq!(listed(&forward, CODE_AND_MESSAGE), ["E1 | a is full", "E1 | b is full", "E2 | E2"]);
    assert_eq!(listed(&forward, &["id", "slug"]), listed(&backward, &["id", "slug"]));
}

#[test]
fn bundles_are_unescaped_and_their_keys_are_names_unless_they_are_numbered() {
    let text = "# Texts\npool.isClosed = Pool ''{0}'' is \\\n    closed\ncaf\\u00e9: Caf\\u00e9 is shut\npool.isClosed.action=Open it.\n";
    let project = read("Texts.txt", text, "properties file whose keys are names");
    let expected = ["null | Café is shut | []", r#"null | Pool '{0}' is closed | ["Open it."]"#];
    assert_eq!(listed(&project, &["errorCode", "errorMessage", "solutions"]), expected);
    assert!(project.has("site/acme/lib/pool-is-closed/index.html"));

    let text = r#"<root><!-- <data name="x"><value>no</value></data> --><resheader name="v"><value>2</value></resheader>
        <data name="AC1001"><value>a &lt; b &amp; {0}</value><comment>{0} is a name</comment></data>
        <data name="Logo" type="System.Drawing.Bitmap"><value>AAAA</value></data></root>"#;
    let project = read("Strings.xml", text, "resource file whose keys are codes");
    assert_eq!(listed(&project, CODE_AND_MESSAGE), ["AC1001 | a < b & {0}"]);
}

#[test]
fn the_config_gives_the_library_the_prefix_the_fields_and_the_placeholders() {
    let project = Project::new();
    let config = "repo = 'acme/lib'\n[[catalogs]]\npath = 'a.json'\nprefix = 'AC'\nplaceholders = '[name]'\nfields = { code = 'n', message = 't' }";
    project
        .write("errbook.toml", config)
        .write("a.json", r#"[{"n": 2322, "t": "the table [table] cannot be opened for writing"}]"#);
    project.write("records/own.json", r#"{"errorMessage": "written by hand"}"#).build();
    assert_eq!(listed(&project, &["errorCode"]), ["AC2322", "null"]);
    let hits = project
        .run(&["lookup", "--format", "json", "the table orders cannot be opened for writing"])
        .exits(0)
        .json();
    assert_eq!(hits[0]["values"], json!(["orders"]));
    project.run(&["lookup", "a.ts(3,1): error AC2322: whatever"]).exits(0).prints("/ac2322/");
    // A flag that names the same file keeps its table.
    project.run(&["build", "--catalog", "./a.json"]).exits(0);
    assert!(project.has("site/acme/lib/ac2322/index.html"));
    project.write("errbook.toml", config.replace("'t'", "'txt'")).run(&["check"]).exits(1).reports("EB908");
}

#[test]
fn a_catalogue_that_cannot_be_read_stops_the_build_and_says_why() {
    let deep = format!("{}1{}", r#"{"a":"#.repeat(70), "}".repeat(70));
    for (content, told) in [
        ("{\"E1\": \"a\",\n}", "a.json:2:1"),
        ("{}", "EB904"),
        (&deep, "64 levels"),
        (&" ".repeat(33 << 20), "32 MiB"),
    ] {
        let project = Project::new();
        build(project.write("a.json", content), "a.json").exits(1).reports(told);
        assert!(!project.has("site"));
    }
    let project = Project::new();
    build(&project, "nowhere.json").exits(1).reports("EB901");
    project
        .write("a.json", r#"{"E1": "a"}"#)
        .run(&["build", "--catalog", "a.json"])
        .exits(1)
        .reports("--repo OWNER/NAME");
}

#[test]
fn a_record_adds_its_prose_and_the_catalogue_keeps_the_message() {
    let project = read(
        "a.json",
        r#"{"E1": {"message": "disk is full", "description": "Uses *.log files."}, "E2": "b"}"#,
        "2 errors",
    );
    let id = published(&project)[0]["id"].clone();
    project.write("records/e1.md", "---\nerrorCode: E1\nerrorMessage: old words\n---\n## What it means\n\nNo *room*.\n\n## Solutions\n\n- Free some.\n");
    build(&project, "a.json").exits(0);
    let page = project.page("acme/lib/e1/");
    assert_eq!((page.text("#message"), page.text("main em")), ("disk is full".into(), "room".into()));
    assert!(page.text("main").contains("Uses *.log files.") && page.text("main").contains("Free some."));
    assert_eq!((published(&project).len(), &published(&project)[0]["id"]), (2, &id));

    project.write("records/e3.md", "---\nerrorCode: E3\n---\nLost prose.\n");
    project
        .run(&["check", "--catalog", "a.json", "--repo", "acme/lib"])
        .exits(0)
        .reports("EB910")
        .reports("records/e3.md");
}

#[cfg(feature = "scan")]
#[test]
fn new_starts_a_record_for_each_message_of_a_code() {
    let project = Project::new();
    project.write("errbook.toml", "[[catalogs]]\npath = 'a.csv'\nrepo = 'acme/lib'");
    project.write("a.csv", "code,message\nE1,disk is full\nE2,a is shut\nE2,b is shut\n");
    for code in ["E1", "E2", "E2"] {
        let file = project.run(&["new", code]).exits(0).stdout.trim().to_owned();
        project.write(
            &file,
            project.read(&file).replace("## What it means\n", "## What it means\n\nExplained.\n"),
        );
    }
    project.run(&["new", "E2"]).exits(1).reports("EB707");
    project.run(&["new", "E11"]).exits(1).reports("did you mean `E1`?");
    project.run(&["build", "--strict"]).exits(0);
    let expected = ["disk is full | Explained.", "a is shut | Explained.", "b is shut | Explained."];
    assert_eq!(listed(&project, &["errorMessage", "documentation"]), expected);
    project
        .write("records/e2.json", r#"{"repo": "acme/lib", "errorCode": "E2"}"#)
        .run(&["check"])
        .exits(0)
        .reports("EB911");
}

#[test]
fn a_page_links_to_its_line_in_the_repository_that_the_remote_names() {
    let project = Project::new();
    project.write("lib/src/a.yml", "E1: disk is full\nE2: pool is closed\n");
    for args in [
        "init -q",
        "remote add origin git@github.com:acme/lib.git",
        "add .",
        "-c user.name=a -c user.email=a@b.c commit -qm a",
    ] {
        assert!(
            std::process::Command::new("git")
                .args(args.split(' '))
                .current_dir(project.path("lib"))
                .status()
                .unwrap()
                .success()
        );
    }
    project.run(&["build", "--catalog", "lib/src/a.yml"]).exits(0);
    let link = project.page("acme/lib/e2/").attributes("#source p a", "href").remove(0);
    assert!(
        link.starts_with("https://github.com/acme/lib/blob/") && link.ends_with("/src/a.yml#L2"),
        "{link}"
    );
}

#[test]
fn a_folder_has_a_page_per_file_and_its_links_lead_to_the_new_pages() {
    let project = Project::new();
    project
        .write("errors/README.md", "About these files.")
        .write("errors/E0002.md", "# E0002: Moved\n\nSee [the first](./E0001.md).\n");
    project.write("errors/E0001.md", "A value was used twice.\n\n```compile_fail\n# fn hidden() {}\nlet a = 1;\n```\n\nOr [the next](E0002.md).\n");
    project.write("records/more.md", "---\nerrorCode: E0001\n---\n## Solutions\n\n- Clone it.\n");
    project
        .run(&["build", "--strict", "--catalog", "errors", "--repo", "acme/lib"])
        .exits(0)
        .reports("named by code: 2 errors");
    assert_eq!(listed(&project, &["errorCode", "title"]), ["E0001 | null", "E0002 | Moved"]);
    let (first, second) = (project.page("acme/lib/e0001/"), project.page("acme/lib/e0002/"));
    assert!(!first.has("#message") && first.text("pre").trim() == "let a = 1;");
    assert!(first.attributes("main p a", "href").contains(&"../e0002/index.html".into()));
    assert!(second.attributes("main p a", "href").contains(&"../e0001/index.html".into()));
    assert!(project.page("acme/lib/").text("main").contains("A value was used twice."));
}

#[test]
fn an_mdx_page_takes_its_title_as_its_message_and_shows_the_text_of_components() {
    let project = Project::new();
    let page = "---\ntitle: The cache is stale\n---\nimport Tip from './tip'\n\n## Why This Error Occurred\n\n\
        <Tip title=\"Mind\" when={a > b}>\n    Old `<Data>` is kept. {/* hidden */}\n</Tip>\n\nRead [the guide](/docs/guide).\n";
    project.write("errors/stale-cache.mdx", page);
    project.write(
        "errbook.toml",
        "[[catalogs]]\npath = 'errors'\ndocs_url = 'https://acme.example/docs/errors/'",
    );
    build(&project, "errors").exits(0).reports("EB909").reports("stale-cache.mdx:8");
    let page = project.page("acme/lib/stale-cache/");
    assert_eq!(listed(&project, CODE_AND_MESSAGE), ["stale-cache | The cache is stale"]);
    assert!(page.text("h1") == "The cache is stale" && !page.has("#message"));
    let text = page.text("main");
    assert!(
        text.contains("Mind")
            && text.contains("Old <Data> is kept.")
            && !text.contains("Tip")
            && !text.contains("hidden"),
        "{text}"
    );
    assert!(page.attributes("main a", "href").contains(&"https://acme.example/docs/guide".into()));
}

#[test]
fn an_element_with_the_attributes_of_jsx_shows_its_text_as_markdown() {
    let project = Project::new();
    let page = "# Stale\n\n<div\n  style={{\n    margin: '1rem 0',\n  }}\n>\n  Read{' '}\n  [the guide](https://acme.example/guide).\n</div>\n\n\
        <details><summary>More</summary>\n\nClear it.\n\n</details>\n";
    project.write("errors/stale-cache.mdx", page);
    build(&project, "errors").exits(0).reports("`<div>`");
    let page = project.page("acme/lib/stale-cache/");
    let text = page.text("main");
    assert!(!["div", "margin", "{", "]("].iter().any(|mark| text.contains(mark)), "{text}");
    assert!(page.attributes("main p a", "href").contains(&"https://acme.example/guide".into()));
    assert_eq!(page.text("main details summary"), "More");
}

#[test]
fn a_log_finds_a_page_by_its_slug_or_by_its_title() {
    let project = Project::new();
    project.write(
        "errors/stale-cache.md",
        "# The &#x60;build/&#x60; cache of `pool\\_a` is *too* old\\!\n\nClear it.\n",
    );
    project.write("errors/no-host.md", "# No host is set\n\nSet one.\n");
    build(&project, "errors").exits(0).reports("named by slug");
    let title = "The `build/` cache of `pool\\_a` is too old!";
    assert_eq!(listed(&project, &["title"]), ["No host is set", title]);
    for log in
        ["Error: see https://acme.example/docs/messages/stale-cache", "3:1 warning acme/stale-cache", title]
    {
        let hits: Value =
            serde_json::from_str(&project.run(&["lookup", "--format", "json", log]).exits(0).stdout).unwrap();
        assert_eq!(hits[0]["message"], title, "{log}");
    }
    project.write("errbook.toml", "[[catalogs]]\npath = 'errors'\nkeys = 'names'");
    build(&project, "errors").exits(0);
    assert_eq!(listed(&project, &["errorCode", "slug"]), ["null | no-host", "null | stale-cache"]);
}

#[test]
fn one_file_has_a_page_per_heading_with_its_definitions_and_anchors() {
    let text = "# Errors\n\n## 1. How they work\n\nIntro.\n\n## Network\n\n<a id=\"old-name\"></a>\n\n### `ERR_NO_ROUTE`\n\n\
        See [`ERR_FULL`][] and [the manual].\n\n## Disk\n\n### ERR_FULL: no room on <path>\n\nUnlike [this](#old-name).\n\n\
        #### How to fix\n\n1. Free some.\n\n[`ERR_FULL`]: #err_full\n[the manual]: https://acme.example/manual\n";
    let project = read("errors.md", text, "a heading for each code: 2 errors");
    let expected =
        [r#"ERR_FULL | no room on <path> | ["disk"]"#, r#"ERR_NO_ROUTE | ERR_NO_ROUTE | ["network"]"#];
    assert_eq!(listed(&project, &["errorCode", "errorMessage", "tags"]), expected);
    let links =
        |slug: &str| project.page(&format!("acme/lib/{slug}/")).attributes("main p a", "href").join(" ");
    assert!(links("err-no-route").contains("../err-full/index.html https://acme.example/manual"));
    assert!(links("err-full").contains("../err-no-route/index.html"));
}

#[test]
fn no_entry_is_lost_to_the_shape_around_it() {
    let shapes = [
        ("a.yaml", "code: E1\nmessage: a b\n---\ncode: E2\nmessage: c d\n---\n"),
        ("a.yaml", "E1: a b\n---\nE2: c d\n"),
        ("a.json", r#"{"errors": {"E1": "a b"}, "warnings": {"E2": "c d"}, "meta": {"by": "us"}}"#),
        ("a.json", r#"{"E1": "a b", "E2": [{"message": "c d"}]}"#),
        ("a.json", r#"[["E1", "a b"], ["E2", "c d"]]"#),
        ("a.json", r#"[{"id": "E1", "text": "a b", "data": {"x": "y"}}, {"code": "E2", "error": "c d"}]"#),
        ("a.json", r#"[{"code": "E1", "message": "a b", "errors": [{"code": "E2", "message": "c d"}]}]"#),
        ("a.json", r#"{"Disk": {"description": "Ours", "errors": {"E1": "a b", "E2": "c d"}}}"#),
        ("a.json", r#"{"E1": {"message": {"de": "x y", "en": "a b"}}, "E2": {"en": "c d", "de": "z"}}"#),
        ("a.md", "# Codes\n\n| Code | Message |\n|---|---|\n| `E1` | a b |\n| E2 | c *d* |\n"),
    ];
    for (name, content) in shapes {
        let project = read(name, content, "2 errors");
        assert_eq!(listed(&project, CODE_AND_MESSAGE), ["E1 | a b", "E2 | c d"], "{content}");
    }
    let project = read("a.json", r#"{"errors": ["E1"], "NOT_FOUND": 404}"#, "2 errors");
    assert!(listed(&project, &["errorCode", "title"]).contains(&"404 | NOT_FOUND".into()));
    read(
        "a.md",
        "| Code | Text |\n|-|-|\n| IO-1 | a b |\n\n| Code | Text |\n|-|-|\n| Kafka-01 | c d |\n",
        "2 errors",
    );
    read("a.json", r#"{"diskFull": {"en": "a b", "de": "c d"}}"#, "1 error of");
    let text = "- code: E1\n  solutions:\n    - title: Restart\n      text: Then wait.\n";
    assert_eq!(listed(&read("a.yaml", text, "1 error"), &["solutions"]), [r#"["Restart\nThen wait."]"#]);
}

#[test]
fn the_summary_names_the_parts_that_are_left_out() {
    let text = "| Code | Message |\n|-|-|\n| E1 | the disk is full |\n\n| Code |\n|-|-|\n| E2 |\n";
    read("a.md", text, "this table is left out");
    read("a.json", r#"{"errors": {"E1": "a"}, "meta": {"by": "us"}}"#, "left out: `meta`");
    let text =
        "## E1: a b\n\n## Solution\n\nWait.\n\n## E2 (deprecated)\n\nOld.\n\n## Other trouble\n\nAsk.\n";
    let project = read("a.md", text, "left out: `Other trouble`");
    assert_eq!(listed(&project, &["errorMessage", "solutions"]), [r#"a b | ["Wait."]"#, "E2 | []"]);
}

#[test]
fn a_file_name_may_have_words_after_its_code() {
    let project = Project::new();
    build(project.write("errors/E001-disk-full.md", "# E001: Disk full\n\nNo room.\n"), "errors").exits(0);
    assert_eq!(listed(&project, &["errorCode", "title"]), ["E001 | Disk full"]);
}

#[test]
fn a_folder_may_hold_files_that_each_list_several_errors() {
    let project = Project::new();
    project.write(
        "errors/pool.md",
        "## pool_closed\n\n> The pool is closed\n\nOpen it.\n\n## pool_full\n\n> No free slot\n",
    );
    project
        .write("errors/template.md", "## tag_open\n\n> A tag is open\n\n## tag_empty\n\n> A tag is empty\n");
    build(&project, "errors").exits(0).reports("with a heading for each error: 4 errors");
    let expected = [
        "pool_closed | The pool is closed | Open it.",
        "pool_full | No free slot | null",
        "tag_empty | A tag is empty | null",
        "tag_open | A tag is open | null",
    ];
    assert_eq!(listed(&project, &["errorCode", "errorMessage", "documentation"]), expected);
}

#[test]
fn where_most_files_are_one_error_no_file_is_a_list() {
    let project = Project::new();
    project
        .write("errors/bad-config.md", "# Bad config\n\nFix it.\n\n## max_size\n\nA.\n\n## min_size\n\nB.\n");
    project.write("errors/pool_closed.md", "# The pool is closed\n");
    project.write("errors/pool_full.md", "# No free slot\n");
    project.write("errors/README.md", "## pool_closed\n\nA.\n\n## pool_full\n\nB.\n");
    build(&project, "errors").exits(0).reports("named by slug: 3 errors");
    let expected =
        ["bad-config | Bad config", "pool_closed | The pool is closed", "pool_full | No free slot"];
    assert_eq!(listed(&project, &["errorCode", "errorMessage"]), expected);
}

#[test]
fn an_opening_quotation_is_the_message_whole_and_a_note_is_none() {
    let project = Project::new();
    let text = "## pool_closed\n\n> The pool is\nclosed now\n\n## pool_full\n\n> No free slot\n\n## pool_old\n\n> **Note:** removed\n";
    project.write("errors.md", text);
    build(&project, "errors.md").exits(0);
    let expected =
        ["pool_closed | The pool is\nclosed now", "pool_full | No free slot", "pool_old | pool_old"];
    assert_eq!(listed(&project, &["errorCode", "errorMessage"]), expected);
}

#[test]
fn other_docs_in_a_folder_of_codes_are_named_and_left_out() {
    let project = Project::new();
    for name in ["E001", "E002", "E003", "Releasing"] {
        project.write(&format!("errors/{name}.md"), "Some text.");
    }
    project.write("errors/All.md", "## E001\n\nSome text.\n\n## E002\n\nSome text.\n");
    build(&project, "errors").exits(0).reports("3 errors of acme/lib; left out: `All.md`, `Releasing.md`");
}

#[test]
fn a_heading_may_state_its_id_or_name_a_class() {
    let text = "## Pool is closed {#pool-shut}\n\nOpen it.\n\n## Class: `DiskError`\n\nFree some.\n";
    let expected = ["DiskError | DiskError | DiskError", "pool-shut | Pool is closed | null"];
    assert_eq!(
        listed(&read("a.md", text, "2 errors"), &["errorCode", "errorMessage", "errorClass"]),
        expected
    );
}

#[test]
fn entries_are_found_at_any_depth_and_under_the_key_error() {
    let text = "en:\n  errors:\n    taken: is taken\n  app:\n    errors:\n      messages:\n        closed:\n          message: is closed\n";
    assert_eq!(listed(&read("a.yml", text, "2 errors"), &["errorMessage"]), ["is closed", "is taken"]);
    let text = "['DB:pool:ErrClosed']\nerror = 'pool is closed'\nworkaround = 'Open it'\n['DB:ErrFull']\nerror = 'disk is full'\n";
    let expected = ["DB:ErrFull | disk is full | []", r#"DB:pool:ErrClosed | pool is closed | ["Open it"]"#];
    assert_eq!(
        listed(&read("a.toml", text, "2 errors"), &["errorCode", "errorMessage", "solutions"]),
        expected
    );
}
