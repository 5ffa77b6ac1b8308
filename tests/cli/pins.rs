//! A pinned link opens its own error or says that it is gone, and never opens another.

use serde_json::{Value, json};

use crate::harness::{Project, record};
use crate::links::{landing, pinned};

const GONE: &str = "This error is no longer documented";

/// The id and the address in the first line of `links.tsv`, as addresses.
fn first_links(project: &Project) -> [String; 2] {
    let text = project.read("links.tsv");
    let columns: Vec<&str> = text.lines().nth(1).unwrap().split('\t').collect();
    [format!("e/{}.html", columns[0]), columns[1][1..].to_owned()]
}

#[track_caller]
fn message_at(project: &Project, url: &str) -> String {
    landing(project, url).text("#message")
}

fn einval(message: &str, file: &str) -> Value {
    record(message, json!({"errorCode": "EINVAL", "filePath": file}))
}

#[test]
fn a_link_follows_nearly_the_same_words_and_no_others() {
    let cases = [
        ("Queue is full", "queue is full.", true),
        ("queue %s is full", "The queue {name} is full", true),
        ("cannot recieve the reply", "cannot receive the reply", true),
        ("lock on table was lost", "lock on table was just lost", true),
        ("port must be a number", "host must be a number", false),
        ("the pool of workers is ready", "the pool of workers is not ready", false),
        (
            "it is not safe to open the left door of this car",
            "it is not safe to open the right door of this car",
            false,
        ),
        ("shard1 is full", "shard2 is full", false),
    ];
    for (before, after, is_same) in cases {
        let project = pinned([record(before, json!({"filePath": "a.rs"}))]);
        project.set_records([record(after, json!({"filePath": "a.rs"}))]).build();
        for url in first_links(&project) {
            assert_eq!(message_at(&project, &url), if is_same { after } else { before });
        }
    }
}

#[test]
fn a_reworded_error_keeps_its_own_address() {
    let project = pinned([record("Queue is full", json!({}))]);
    project
        .set_records([record("queue is full.", json!({}))])
        .run(&["--strict"])
        .exits(0)
        .reports("1 pinned link leads to another record");
    assert_eq!(project.page("acme/lib/queue-is-full/").text("#message"), "queue is full.");
    project.run(&["pin"]).exits(0);
    assert!(!project.run(&[]).stderr.contains("pinned link"));
}

#[test]
fn a_code_alone_earns_only_a_suggestion() {
    for (old_file, new_file, slug) in [("disk.rs", "net.rs", None), ("a/mod.rs", "b/mod.rs", Some("einval"))]
    {
        let error =
            |message, file| record(message, json!({"errorCode": "EINVAL", "filePath": file, "slug": slug}));
        let project = pinned([error("disk is full", old_file)]);
        let links = first_links(&project);
        project.set_records([error("port must be a number", new_file)]);
        for command in ["build", "pin", "build"] {
            project
                .run(&[command])
                .exits(0)
                .reports("1 pinned link is no longer documented")
                .reports("to `aliases` in records/all.json");
            for url in &links {
                let page = landing(&project, url);
                assert_eq!(page.texts("h1, #message"), [GONE, "disk is full"]);
                assert!(page.text(".errors").contains("port must be a number"));
            }
        }
        let check =
            project.run(&["check", "--strict", "--format", "json"]).exits(0).reports("no longer documented");
        assert_eq!(check.json()["diagnostics"], json!([]));
        assert_eq!(message_at(&project, "c/EINVAL.html"), "port must be a number");
    }
}

#[test]
fn an_old_id_keeps_its_message_where_a_new_error_was_pinned_at_its_address() {
    let project = pinned([einval("port must be a number", "net.rs")]);
    let old = "00000000000000aa\t/acme/lib/einval/\tacme/lib\tEINVAL\tdisk is full\tdisk.rs\n";
    project.write("links.tsv", project.read("links.tsv") + old).build();
    assert_eq!(landing(&project, "e/00000000000000aa.html").texts("h1, #message"), [GONE, "disk is full"]);
    assert_eq!(message_at(&project, "acme/lib/einval/"), "port must be a number");
}

#[test]
fn a_coded_error_that_moves_and_is_then_reworded_keeps_its_first_link() {
    let project = pinned([einval("disk is full", "a.rs")]);
    let links = first_links(&project);
    for (message, file) in
        [("disk is full", "b.rs"), ("no room is left", "b.rs"), ("no room is left", "c.rs")]
    {
        project.set_records([einval(message, file)]).run(&["pin"]).exits(0);
        assert_eq!(message_at(project.build(), &links[0]), message);
    }
}

#[test]
fn a_code_does_not_pass_to_another_library() {
    let project = pinned([einval("disk is full", "disk.rs")]);
    let other = record("port must be a number", json!({"repo": "other/lib", "errorCode": "einval"}));
    project.set_records([other]).build();
    for url in ["c/EINVAL.html", "c/einval.html"] {
        let page = project.page(url);
        assert_eq!(page.text("#message"), "disk is full");
        assert!(page.text(".errors").contains("port must be a number"));
    }
}

#[test]
fn a_library_keeps_its_links_under_its_former_names() {
    let errors = |repo: &str| [record("disk is full", json!({"repo": repo, "filePath": "a.rs"}))];
    let project = pinned(errors("acme/lib"));
    project.set_records(errors("acme/core")).run(&[]).exits(0).reports("former_names = [\"acme/lib\"]");
    project.write("errbook.toml", "[libraries.'acme/core']\nformer_names = ['acme/lib']");
    assert!(!project.run(&["--strict"]).exits(0).stderr.contains("pinned link"));
    for url in first_links(&project) {
        assert_eq!(landing(&project, &url).text("h1"), "disk is full");
    }
    assert_eq!(landing(&project, "acme/lib/").text("h1"), "acme/core");
    project
        .set_records([errors("acme/core"), errors("acme/lib")].concat())
        .run(&[])
        .exits(0)
        .reports("EB208");
}

#[test]
fn records_and_links_are_found_beside_the_config() {
    let project = Project::new();
    project
        .write("docs/errbook.toml", "")
        .write("docs/records/a.json", record("first", json!({})).to_string());
    project.run(&["--config", "docs/errbook.toml", "pin"]).exits(0);
    assert!(project.has("docs/links.tsv") && !project.has("links.tsv"));
    project.write("docs/records/a.json", record("second", json!({})).to_string());
    project.run(&["--config", "docs/errbook.toml"]).exits(0);
    assert_eq!(project.page("acme/lib/first/").text("h1"), GONE);
}

#[test]
fn only_cloudflare_gets_the_code_404_in_a_folder() {
    let project = Project::with([record("not found", json!({"errorCode": "404"}))]);
    assert!(project.build().has("site/c/404.html"));
    project.write("errbook.toml", "host = 'cloudflare-pages'").build();
    assert!(!project.has("site/c/404.html"));
    assert_eq!(message_at(&project, "c/404/"), "not found");
}

#[test]
fn files_of_links_and_configs_over_their_limits_are_refused_by_name() {
    let project = Project::with([record("oops", json!({}))]);
    let globs: Vec<String> = (0..5000).map(|n| format!("'acme/*{n}*'")).collect();
    project
        .write("errbook.toml", format!("exclude = [{}]", globs.join(",")))
        .run(&[])
        .exits(1)
        .reports("32 KiB");
    project
        .write("errbook.toml", format!("exclude = [{}, 'ACME/other']", globs.join(",").replace('*', "")))
        .build();
    for (file, code) in [("links.tsv", "EB505"), ("errbook.toml", "EB307")] {
        std::fs::File::create(project.path(file)).unwrap().set_len(250 << 20).unwrap();
        project.run(&[]).exits(1).reports(code).reports(file);
    }
}

fn catalogue(project: &Project, messages: &[&str]) {
    let rows = (1..).zip(messages).map(|(number, message)| format!("E{number},{message}\n"));
    project.write("errors.csv", format!("Code,Message\n{}", rows.collect::<String>()));
    project.write("errbook.toml", "[[catalogs]]\npath = 'errors.csv'\nrepo = 'acme/lib'\n");
}

#[test]
fn an_id_follows_its_message_and_a_code_says_what_it_meant() {
    const OLD: [&str; 3] = ["tray is empty", "lid is open", "paper is jammed"];
    for today in [&OLD[1..], &["ink is low", OLD[0], OLD[1], OLD[2]], &[OLD[1], OLD[0], OLD[2]]] {
        let project = Project::new();
        catalogue(&project, &OLD);
        project.run(&["pin"]).exits(0);
        let pinned = project.read("links.tsv");
        catalogue(&project, today);
        project.run(&["check", "--strict"]).exits(0).reports("another message");
        for _ in 0..3 {
            project.build();
            for line in pinned.lines().skip(1) {
                let columns: Vec<_> = line.split('\t').collect();
                assert_eq!(message_at(&project, &format!("e/{}.html", columns[0])), columns[4]);
            }
            for url in ["acme/lib/e1/", "c/E1.html"] {
                let page = landing(&project, url);
                assert_eq!(page.texts(".former-meaning samp, #message"), [OLD[0], today[0]]);
                assert_eq!(page.has(".former-meaning a"), today.contains(&OLD[0]));
            }
            project.run(&["pin"]).exits(0);
        }
        assert!(!project.run(&["pin"]).prints("Every link is pinned").stderr.contains("another message"));
    }
}

#[test]
fn pin_forgets_no_message() {
    let (project, messages) = (Project::new(), ["tray is empty", "lid is open", "ink is low"]);
    for message in messages {
        catalogue(&project, &[message]);
        project.run(&["pin"]).exits(0);
    }
    assert_eq!(
        project.build().page("acme/lib/e1/").texts(".former-meaning samp"),
        [messages[1], messages[0]]
    );
    project.write("errbook.toml", "").set_records([record("other", json!({}))]).build();
    assert_eq!(message_at(&project, "acme/lib/e1/"), "ink is low");
}

#[test]
fn a_record_that_is_reworded_in_its_file_gets_a_hint() {
    let project = pinned([record("tray is empty", json!({}))]);
    project.set_records([record("load some paper", json!({}))]);
    project.run(&["check"]).reports("is now \"load some paper\"").reports("`aliases` in records/all.json");
}

#[test]
fn a_withdrawn_error_keeps_its_address_and_not_its_message() {
    let errors = |draft: bool, file: &str| {
        let hidden = record("Zebra failed", json!({"errorCode": "E1", "draft": draft, "filePath": file}));
        [record("public", json!({})), hidden, record("Zebra is odd", json!({"repo": "acme/inner"}))]
    };
    for file in ["a.rs", "moved.rs"] {
        let project = pinned(errors(false, "a.rs"));
        project.set_records(errors(true, file)).write("errbook.toml", "exclude = ['acme/inner']").build();
        for url in ["acme/lib/e1/", "c/E1.html", "acme/inner/zebra-is-odd/"] {
            assert_eq!(project.page(url).text("h1"), GONE);
        }
        for (path, content) in project.files("site") {
            assert!(!String::from_utf8_lossy(&content).contains("Zebra"), "{path}");
        }
    }
}

#[test]
fn runs_at_the_same_time_lose_no_link() {
    let project = Project::new();
    let folders: Vec<_> = (0..8).map(|number| format!("part{number}")).collect();
    for folder in &folders {
        project.write(&format!("{folder}/a.json"), record(folder, json!({})).to_string());
    }
    std::thread::scope(|scope| {
        for folder in &folders {
            scope.spawn(|| project.run(&["pin", "--records", folder]).exits(0));
        }
    });
    assert_eq!(project.read("links.tsv").lines().count(), 1 + folders.len());
}

#[test]
fn prose_follows_its_message_to_a_renamed_key() {
    let project = Project::new();
    let bundle = |keys: &[&str]| {
        let data =
            keys.iter().map(|key| format!("<data name='{key}'><value>The tray is empty.</value></data>"));
        project.write("Errors.resx", format!("<root>{}</root>", data.collect::<String>()));
    };
    bundle(&["TrayEmpty"]);
    project.write("errbook.toml", "[[catalogs]]\npath = 'Errors.resx'\nrepo = 'acme/lib'\n").build();
    let id = project.json("site/data/index.json")["errors"][0]["id"].take();
    project.set_records([record("The tray is empty.", json!({"id": id, "documentation": "Load paper."}))]);
    bundle(&["NoPaper"]);
    project.run(&["--strict"]).exits(0);
    assert_eq!(project.json("site/data/index.json")["errors"].as_array().unwrap().len(), 1);
    assert!(
        landing(&project, &format!("e/{}.html", id.as_str().unwrap())).text("main").contains("Load paper.")
    );
    bundle(&["NoPaper", "NoLabels"]);
    project.run(&["check"]).exits(0).reports("has the same message");
}
