//! Permalinks, aliases and pinned links: no published address ever dies.

use serde_json::json;

use crate::harness::{Page, Project, record};

const OLD: &str = "aaaaaa0000000001";
const NEW: &str = "bbbbbb0000000002";

/// The page on which a reader ends up from `url`.
#[track_caller]
pub fn landing(project: &Project, url: &str) -> Page {
    let page = project.page(url);
    let Some(refresh) = page.attributes("meta[http-equiv=refresh]", "content").pop() else {
        return page;
    };
    let from = url::Url::parse("https://host.example/").unwrap().join(url).unwrap();
    project.page(&from.join(refresh.strip_prefix("0; url=").unwrap()).unwrap().path()[1..])
}

#[track_caller]
fn lands_on(project: &Project, url: &str) -> String {
    landing(project, url).text("h1")
}

pub fn pinned(records: impl IntoIterator<Item = serde_json::Value>) -> Project {
    let project = Project::with(records);
    project.run(&["pin"]).exits(0);
    project
}

#[test]
fn a_permalink_forwards_and_carries_the_pages_preview() {
    let project =
        Project::with([record("disk is full", json!({"id": OLD, "documentation": "No `room` is left."}))]);
    project.run(&["--base-url", "https://errors.example/sub"]).exits(0);
    assert_eq!(lands_on(&project, &format!("e/{OLD}.html")), "disk is full");
    let tags = |url: &str| project.page(url).attributes("[property^='og:'], [name^='twitter:']", "content");
    let url = "https://errors.example/sub/acme/lib/disk-is-full/";
    assert_eq!(
        tags(&format!("e/{OLD}.html")),
        ["disk is full · acme/lib", "No room is left.", "article", url, "summary"]
    );
    assert_eq!(tags("acme/lib/disk-is-full/"), tags(&format!("e/{OLD}.html")));
}

#[test]
fn a_code_leads_to_its_error_or_to_a_list_of_those_that_share_it() {
    let coded = |(repo, code)| record("oops", json!({"repo": repo, "errorCode": code}));
    let project = Project::with([("a/a", "DB.Lock_1"), ("a/a", "E1"), ("b/b", "E1")].map(coded));
    assert_eq!(lands_on(project.build(), "c/DB.Lock_1.html"), "DB.Lock_1");
    assert_eq!(project.page("c/E1.html").texts(".errors small"), ["error · a/a", "error · b/b"]);
}

#[test]
fn aliases_redirect_but_never_displace_a_page() {
    let project = Project::with([
        record("new words", json!({"aliases": ["old-words", OLD, "other"]})),
        record("other", json!({})),
    ]);
    project.run(&[]).exits(0).reports("EB206");
    let landings = ["acme/lib/old-words/", &format!("e/{OLD}.html"), "acme/lib/other/"]
        .map(|url| lands_on(&project, url));
    assert_eq!(landings, ["new words", "new words", "other"]);
}

/// This is the stored format, which later releases must go on reading.
#[test]
fn pin_writes_sorted_lines_and_build_only_reads_them() {
    let project = Project::with([
        record("b\tc\\\nd", json!({"id": NEW, "errorCode": "E2"})),
        record("a", json!({"id": OLD})),
    ]);
    project.build().run(&["pin", "--check"]).exits(1).reports("EB504");
    assert!(!project.has("links.tsv"));
    project.run(&["pin"]).exits(0).prints("Pinned 2 new links");
    let lines = format!(
        "# errbook links 1\n{OLD}\t/acme/lib/a/\tacme/lib\t\ta\n{NEW}\t/acme/lib/e2/\tacme/lib\tE2\tb\\tc\\\\\\nd\n"
    );
    assert_eq!(project.read("links.tsv"), lines);
    project.run(&["pin", "--check"]).exits(0);

    let edited = format!("\u{feff}{}# mine\r\n", lines.replace('\n', "\r\n"));
    project.write("links.tsv", &edited).set_records([record("z", json!({}))]).build();
    assert_eq!(project.read("links.tsv"), edited);
    assert_eq!(project.page("acme/lib/e2/").text("#message"), "b\tc\\\nd");
    project.run(&["pin"]).exits(0).prints("holds 3 links");
    assert!(project.read("links.tsv").starts_with("# errbook links 1\n# mine\n"));
}

#[test]
fn a_pinned_link_wins_its_slug_against_a_newcomer() {
    let project = pinned([record("no space", json!({"id": OLD}))]);
    project.set_records([
        record("no space", json!({"id": OLD})),
        record("Other", json!({"id": NEW, "slug": "no-space"})),
    ]);
    project.build();
    assert_eq!(
        ["acme/lib/no-space/", "acme/lib/no-space-bbbbbb/"].map(|url| lands_on(&project, url)),
        ["no space", "Other"]
    );
}

#[test]
fn a_pinned_link_follows_its_error_by_id_message_or_code_and_file() {
    let project = pinned([
        record("first words", json!({"id": "00000000000000f1"})),
        record("moves", json!({"id": OLD, "slug": "old-place"})),
        record(
            "old text",
            json!({"id": "00000000000000f3", "errorCode": "E3", "slug": "coded", "filePath": "a.c"}),
        ),
    ]);
    let later = [
        record("second words", json!({"id": "00000000000000f1"})),
        record("moves", json!({"id": NEW})),
        record("new text", json!({"errorCode": "E3", "filePath": "a.c"})),
    ];
    project.set_records(later).build();
    let urls = [
        "acme/lib/first-words/",
        "acme/lib/old-place/",
        &format!("e/{OLD}.html"),
        "acme/lib/coded/",
        "e/00000000000000f3.html",
    ];
    assert_eq!(urls.map(|url| lands_on(&project, url)), ["second words", "moves", "moves", "E3", "E3"]);
}

#[test]
fn a_link_survives_a_move_and_then_a_rewording() {
    let project = pinned([record("first words", json!({"id": OLD}))]);
    project.set_records([record("first words", json!({"id": NEW}))]).run(&["pin"]).exits(0);
    project.set_records([record("second words", json!({"id": NEW}))]).build();
    assert_eq!(lands_on(&project, &format!("e/{OLD}.html")), "second words");
}

/// One of several errors with the same message, which its class tells apart.
fn twin(class: &str, id: &str) -> serde_json::Value {
    record("timed out", json!({"id": id, "errorClass": class}))
}

#[track_caller]
fn class_at(project: &Project, url: &str) -> String {
    landing(project, url).text(".context").replace("acme/lib · error · ", "")
}

#[test]
fn a_moved_error_is_not_taken_for_its_twin_once_it_is_pinned_again() {
    let stays = || twin("Stays", "0000000000000001");
    let project = pinned([stays(), twin("Moves", OLD)]);
    for id in [NEW, "cccccc0000000003"] {
        project.set_records([stays(), twin("Moves", id)]).run(&["pin"]).exits(0).prints("1 new link");
        project.build().run(&["pin", "--check"]).exits(0);
        let urls = ["acme/lib/timed-out-aaaaaa/", &format!("e/{OLD}.html"), &format!("e/{NEW}.html")];
        assert_eq!(urls.map(|url| class_at(&project, url)), ["Moves"; 3]);
    }
}

#[test]
fn twins_that_move_together_are_told_apart_by_their_stated_slugs() {
    let twins = |folder: &str| {
        ["read", "write"].map(|name| {
            record(
                "timed out",
                json!({"slug": name, "errorClass": name, "filePath": format!("{folder}/{name}.c")}),
            )
        })
    };
    let project = pinned(twins("old"));
    project.set_records(twins("new")).build();
    assert_eq!(["acme/lib/read/", "acme/lib/write/"].map(|url| class_at(&project, url)), ["read", "write"]);
}

#[test]
fn twins_whose_folder_is_renamed_are_told_apart_by_their_files() {
    let files = ["read/mod.rs", "write/mod.rs", "pool.rs", "lock.rs"];
    let twins = |folder: &str| {
        files.map(|file| {
            record("timed out", json!({"errorClass": file, "filePath": format!("{folder}/{file}")}))
        })
    };
    let project = pinned(twins("old"));
    let lines = project.read("links.tsv");
    project.set_records(twins("new")).build();
    for file in files {
        let line = lines.lines().find(|line| line.ends_with(&format!("\ttimed out\told/{file}"))).unwrap();
        assert_eq!(class_at(&project, &line.split('\t').nth(1).unwrap()[1..]), file);
    }
}

#[test]
fn an_error_that_comes_back_gets_its_address_back_from_its_twin() {
    let project = pinned([twin("First", NEW)]);
    let both = || [twin("First", NEW), twin("Second", OLD)];
    project.set_records(both()).run(&["pin"]).exits(0);
    project.set_records([twin("Second", OLD)]).run(&["pin"]).exits(0);
    assert_eq!(class_at(project.build(), "acme/lib/timed-out/"), "Second");
    assert_eq!(class_at(project.set_records(both()).build(), "acme/lib/timed-out/"), "First");
}

#[test]
fn an_error_that_comes_back_gets_its_address_back_from_a_twin_that_has_moved_since() {
    let returns = || record("timed out", json!({"id": NEW, "slug": "mine", "errorClass": "Returns"}));
    let project = pinned([returns(), twin("Moves", OLD)]);
    let moved = || twin("Moves", "0000000000000001");
    project.set_records([moved()]).run(&["pin"]).exits(0);
    assert_eq!(class_at(project.set_records([returns(), moved()]).build(), "acme/lib/mine/"), "Returns");
}

#[test]
fn a_former_id_that_was_the_slug_too_redirects_as_both() {
    let project = Project::with([record("磁盘已满", json!({"aliases": [OLD]}))]);
    for url in [format!("acme/lib/{OLD}/"), format!("e/{OLD}.html")] {
        assert_eq!(lands_on(project.build(), &url), "磁盘已满");
    }
}

#[test]
fn a_link_whose_error_is_gone_shows_the_old_message_and_the_closest_errors() {
    let project =
        pinned([record("socket was closed", json!({"id": OLD, "errorCode": "E1", "slug": "gone"}))]);
    let later =
        [record("the socket is closed", json!({})), record("unrelated", json!({"id": NEW, "slug": "gone"}))];
    project.set_records(later).run(&[]).exits(0).reports("add \"gone\" to its `aliases`");
    for url in ["acme/lib/gone/", &format!("e/{OLD}.html"), "c/E1.html"] {
        let texts = project.page(url).texts("h1, #message, .errors a");
        assert_eq!(
            texts,
            ["This error is no longer documented", "socket was closed", "the socket is closed"]
        );
    }
    assert_eq!(lands_on(&project, "acme/lib/gone-bbbbbb/"), "unrelated");

    project
        .set_records([record("unrelated", json!({"slug": "gone", "aliases": ["gone"]}))])
        .run(&["--strict"])
        .exits(0);
    assert_eq!(lands_on(&project, &format!("e/{OLD}.html")), "unrelated");
}

#[test]
fn a_pinned_library_keeps_the_letter_case_of_its_address() {
    let project = pinned([record("oops", json!({"repo": "Acme/Lib"}))]);
    project.set_records([record("oops", json!({}))]).build();
    assert!(project.files("site").contains_key("Acme/Lib/oops/index.html"));
    assert_eq!(project.page("Acme/Lib/").text("h1"), "acme/lib");
}

#[test]
fn a_damaged_file_of_links_stops_the_build_and_is_not_rewritten() {
    let project = Project::with([record("oops", json!({}))]);
    let escape =
        format!("{OLD}\t/../../outside/\tacme/lib\t\toops\n{OLD}\t/api/errors/x/\tacme/lib\t\toops\n");
    for (content, code) in
        [("<<<<<<< HEAD\n", "EB503"), (&escape, "links.tsv:2"), ("# errbook links 2\n", "EB502")]
    {
        project.write("links.tsv", content).run(&["--keep-going"]).exits(1).reports(code);
        project.run(&["pin"]).exits(1);
        assert_eq!(project.read("links.tsv"), content);
    }
}

#[test]
fn a_removed_error_does_not_lead_to_another_that_only_shares_its_code() {
    let coded = |message, id| record(message, json!({"id": id, "errorCode": "E1", "slug": message}));
    let project = pinned([coded("lost", OLD), coded("full", NEW)]);
    project.set_records([coded("full", NEW)]).build();
    for url in ["acme/lib/lost/", &format!("e/{OLD}.html")] {
        assert_eq!(lands_on(&project, url), "This error is no longer documented");
    }
}
