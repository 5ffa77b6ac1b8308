//! Related errors, and the home, library, family and tag pages.

use serde_json::{Value, json};

use crate::harness::{Page, Project, record};

fn in_library(repo: &str, message: &str, mut fields: Value) -> Value {
    fields["repo"] = repo.into();
    record(message, fields)
}

#[test]
fn related_errors_are_ranked_by_rare_tags_then_file_family_and_words() {
    let subject = json!({"tags": ["rare", "common"], "filePath": "a.rs", "backgroundTag": "kin"});
    let mut records = vec![
        record("quota exceeded", subject),
        record("shares a word: quota", json!({"tags": ["common"]})),
        record("of the family", json!({"tags": ["common"], "backgroundTag": "kin"})),
        record("in the file", json!({"tags": ["common"], "filePath": "a.rs"})),
        record("has the rare tag", json!({"tags": ["common", "rare"]})),
    ];
    records.extend((0..40).map(|n| record(&format!("filler {n:02}"), json!({"tags": ["common"]}))));
    let project = Project::with(records);
    let related = project.build().page("acme/lib/quota-exceeded/").texts("#related-errors + ul a");
    assert_eq!(
        related,
        ["has the rare tag", "in the file", "of the family", "shares a word: quota", "filler 00"]
    );
}

#[test]
fn the_same_failure_is_shown_from_five_different_other_libraries() {
    let member = |library: usize, n: usize| {
        in_library(&format!("org/lib{library}"), &format!("failure {n}"), json!({"backgroundTag": "kin"}))
    };
    let project = Project::with((0..8).flat_map(|library| (0..6).map(move |n| member(library, n))));
    let page = project.build().page("org/lib2/failure-0/");
    assert_eq!(
        page.texts("#elsewhere + ul small"),
        ["org/lib0", "org/lib1", "org/lib3", "org/lib4", "org/lib5"]
    );
    assert_eq!(page.texts("#related-errors + ul a").len(), 5);
    assert!(page.text("#failure-class + p").ends_with("across 8 libraries."));
}

#[test]
fn a_family_page_has_its_article_a_chart_of_twenty_libraries_and_its_errors() {
    let member = |library: usize, n: usize| {
        in_library(
            &format!("org/lib{library:02}"),
            &format!("failure {n}"),
            json!({"backgroundTag": "Timed Out"}),
        )
    };
    let project =
        Project::with((0..22).flat_map(|library| (0..=library / 10).map(move |n| member(library, n))));
    let page = project.build().page("info/timed-out/");
    assert_eq!(page.texts("main :is(h1, h2)"), ["timed-out", "Where it occurs most", "Errors by library"]);
    let bars = page.texts("svg.chart a");
    assert_eq!(
        (bars.len(), &bars[..3]),
        (20, &["org/lib20 3", "org/lib21 3", "org/lib10 2"].map(String::from)[..])
    );
    assert_eq!(page.attributes("svg.chart rect", "width")[1..3], ["100%", "67%"]);
    assert_eq!((page.texts("h3.group").len(), page.texts(".errors li").len()), (22, 36));

    let article = json!({"slug": "timed-out", "title": "Too slow", "summary": "It took too long.",
        "commonCauses": [{"cause": "Load", "detail": "Too much of it."}], "fixes": ["Wait."]});
    project.write("records/info/timed-out.json", article.to_string()).build();
    let headings = project.page("info/timed-out/").texts("main :is(h1, h2)");
    assert_eq!(headings[..4], ["Too slow", "Common causes", "Fixes", "Where it occurs most"]);
    assert_eq!(project.page("info/").texts(".cards a"), ["Too slow"]);
}

#[test]
fn an_exports_article_finds_its_family_by_its_cluster_key() {
    let article = json!({"slug": "why-calls-time-out", "clusterKey": "tag:timed-out", "title": "Too slow"});
    let project = Project::with([record("oops", json!({"backgroundTag": "timed-out"})), article]);
    assert_eq!(project.build().page("info/timed-out/").texts("h1, .errors a"), ["Too slow", "oops"]);
    assert_eq!(project.page("info/").texts(".cards a"), ["Too slow"]);
}

#[test]
fn long_lists_are_paged_and_hold_every_error_once() {
    let fields = json!({"tags": ["all"], "backgroundTag": "kin"});
    let project = Project::with((0..205).map(|n| record(&format!("error {n:03}"), fields.clone())));
    project.build();
    let all: Vec<String> = (0..205).map(|n| format!("error {n:03}")).collect();
    // With one library, the home page is a list of its errors too.
    for list in ["", "acme/lib/", "tags/all/", "info/kin/"] {
        let pages = ["", "page/2/", "page/3/"].map(|page| project.page(&format!("{list}{page}")));
        assert_eq!(pages.iter().flat_map(|page| page.texts(".errors a")).collect::<Vec<_>>(), all, "{list}");
        assert_eq!(pages[1].texts(".pager > *"), ["Previous", "1", "2", "3", "Next"]);
        assert_eq!(pages[1].texts(".pager-top > *"), pages[1].texts(".pager > *"));
        assert!(!project.has(&format!("site/{list}page/4")));
    }
}

#[test]
fn a_library_page_shows_its_metadata_commit_severities_and_folders() {
    let thrown = |message, path: &str, severity: &str, day: &str, sha: &str| {
        record(
            message,
            json!({"filePath": path, "severity": severity, "analyzedAt": day, "analyzedSha": sha}),
        )
    };
    let project = Project::with([
        thrown("mild", "src/net/a.go", "warning", "2026-01-01", "1111111111111"),
        thrown("grave", "src/net/b.go", "critical", "2026-02-01", "2222222222222"),
        thrown("plain", "src/db/c.go", "warning", "2026-01-01", "1111111111111"),
        in_library("other/lib", "elsewhere", json!({})),
    ]);
    project.write(
        "records/repos.json",
        r#"[{"repo": "Acme/Lib", "description": "Does things.", "stars": 12345}]"#,
    );
    let page = project.build().page("acme/lib/");
    assert_eq!(page.text(".lead"), "Does things.");
    assert_eq!(page.texts(".facts dd"), ["3", "Go", "12,345", "2222222222", "2026-02-01", "GitHub"]);
    assert_eq!(page.texts(".counts li"), ["All errors 3", "critical 1", "warning 2", "db 1", "net 2"]);
    assert_eq!(page.texts(".group, .errors a"), ["db", "plain", "net", "grave", "mild"]);
    assert_eq!(page.attributes("form input[name=library]", "value"), ["acme/lib"]);
    assert_eq!(project.page("").texts("#libraries + ul a"), ["acme/lib", "other/lib"]);
}

fn in_file(message: &str, path: &str) -> Value {
    record(message, json!({"filePath": path}))
}

/// The page to which the link with `text` in the sidebar of the page at `from` leads.
#[track_caller]
fn follow(project: &Project, from: &str, text: &str) -> Page {
    let page = project.page(from);
    let place = page.texts(".sidebar a").iter().position(|name| name == text).expect(text);
    let from = url::Url::parse("https://errors.example/").unwrap().join(from).unwrap();
    project.page(&from.join(&page.attributes(".sidebar a", "href")[place]).unwrap().path()[1..])
}

#[test]
fn folders_form_a_tree_without_their_common_prefix_and_each_has_its_list() {
    let project = Project::with([
        in_file("in core", "lib/core/src/main/java/org/acme/core/A.java"),
        in_file("in io", "lib/core/src/main/java/org/acme/core/io/B.java"),
        in_file("in core-api", "lib/core-api/c.py"),
        in_file("in upper case", "lib\\Core-API\\d.py"),
        in_file("at the top", "lib/e.rs"),
        record("nowhere", json!({})),
    ]);
    let home = project.build().page("");
    assert_eq!(home.texts("#by-folder + ul li"), ["Core-API 1", "core/… 2", "io 1", "core-api 1"]);
    assert_eq!(
        home.texts(".group"),
        ["lib", "Core-API", "core/…", "core/…/io", "core-api", "Source not recorded"]
    );
    let listed = |name| follow(&project, "", name).texts("h1, .errors a");
    assert_eq!(listed("core/…"), ["Errors in core/…", "in core", "in io"]);
    assert_eq!(listed("io"), ["Errors in core/…/io", "in io"]);
    assert_eq!(listed("Core-API"), ["Errors in Core-API", "in upper case"]);
    assert_eq!(listed("Python"), ["Errors raised in Python", "in upper case", "in core-api"]);
    assert_eq!(home.texts(".facts > div")[1], "LanguagesJava, Python, Rust");
}

#[test]
fn every_folder_of_a_wide_tree_is_reached_and_later_pages_stay_small() {
    let path = |n: usize| format!("module{:03}/{}/a.go", n / 2, ["in", "out"][n % 2]);
    let project = Project::with((0..240).map(|n| in_file(&format!("error {n}"), &path(n))));
    assert_eq!(project.build().page("acme/lib/").texts("#by-folder + ul a").len(), 120);
    assert!(!project.page("acme/lib/page/2/").has("#by-folder"));
    let module = "acme/lib/by/folder/module119/";
    assert_eq!(follow(&project, module, "out").texts(".errors a"), ["error 239"]);
}

#[test]
fn no_list_takes_the_address_of_an_error() {
    let slugs = ["by", "folder", "code", "severity", "release", "page"];
    let project = Project::with(slugs.iter().enumerate().map(|(n, slug)| {
        let severity = ["warning", "page"][n % 2];
        let fields =
            json!({"errorCode": slug, "filePath": format!("{slug}/a.rs"), "severity": severity, "since": "1.0"});
        record(&format!("error {n}"), fields)
    }));
    project.build();
    for (n, slug) in slugs[..5].iter().enumerate() {
        assert_eq!(project.page(&format!("acme/lib/{slug}/")).text("#message"), format!("error {n}"));
    }
    assert_eq!(project.page("acme/lib/by/severity/warning/").texts(".errors li").len(), 3);
    assert_eq!(project.page("acme/lib/by/folder/page/").texts(".errors a"), ["page error 5"]);
}

#[test]
fn codes_get_a_table_in_their_order() {
    let coded = |codes: &[&str]| -> Vec<Value> {
        codes.iter().map(|code| record(&format!("about {code}"), json!({"errorCode": code}))).collect()
    };
    let project = Project::with(coded(&["TS10", "ts3", "TS2", "TS1002"]));
    assert_eq!(project.build().page("").texts(".codes tbody a"), ["TS2", "ts3", "TS10", "TS1002"]);

    let mixed = coded(&["2E000", "22012", "08006"]).into_iter().chain([record("no code", json!({}))]);
    project.set_records(mixed).build();
    let table = follow(&project, "acme/lib/", "Error codes");
    assert_eq!(table.texts(".codes tbody a"), ["08006", "22012", "2E000"]);
}

#[test]
fn a_library_leads_with_its_explained_errors_and_its_families() {
    let project = Project::with([
        record("bare", json!({"backgroundTag": "kin"})),
        record("written up", json!({"documentation": "Why."})),
    ]);
    let home = project.build().page("");
    assert_eq!(home.texts("main h2"), ["Explained errors", "Families", "Errors of acme/lib"]);
    assert_eq!(home.texts(".cards a"), ["written up", "kin"]);
    assert_eq!(follow(&project, "", "Explained errors").texts(".errors a"), ["written up"]);
}

#[test]
fn removed_errors_are_listed_only_among_the_changes_of_their_release() {
    let former = |message: &str, until: &str| json!([{"errorMessage": message, "until": until}]);
    let project = Project::with([
        record("old", json!({"since": "0.9", "formerMessages": former("older", "0.9"), "tags": ["kept"]})),
        record("gone", json!({"since": "0.9", "removedIn": "0.10", "tags": ["kept", "lost"]})),
        record("late", json!({"since": "0.10", "formerMessages": former("early", "0.10")})),
        record("next", json!({"since": "unreleased"})),
        record("hidden", json!({"since": "0.10", "unlisted": true})),
    ]);
    assert_eq!(project.build().page("").texts(".errors a"), ["late", "next", "old"]);
    assert_eq!(project.page("tags/kept/").texts(".errors a"), ["old"]);
    assert_eq!(project.page("acme/lib/gone/").texts(".tags a"), ["kept"]);
    let changes = follow(&project, "", "Changes by release");
    assert_eq!(
        changes.texts(".group, .errors a, .former").join(" | "),
        "Added after the latest release | next | Reworded after 0.10 | late | Was: early | Added in 0.10 | late | \
         Reworded between 0.9 and 0.10 | old | Was: older | Removed in 0.10 | gone | Added in 0.9 | gone | old"
    );
    assert_eq!(changes.texts("#by-release + ul li"), ["Not released yet 1", "0.10 4", "0.9 2"]);

    project.set_records([record("gone", json!({"removedIn": "0.10"}))]).build();
    assert_eq!(follow(&project, "", "Changes by release").texts(".errors a"), ["gone"]);
}

#[test]
fn the_chart_keeps_long_names_apart() {
    let names = ["kafka", "rabbit"].map(|end| format!("spring-projects/spring-cloud-starter-stream-{end}"));
    let project =
        Project::with(names.iter().map(|repo| in_library(repo, "oops", json!({"backgroundTag": "kin"}))));
    let page = project.build().page("info/kin/");
    assert_eq!(
        page.texts(".chart svg text"),
        ["spring-proj…d-starter-stream-kafka", "spring-proj…-starter-stream-rabbit"]
    );
    assert_eq!(page.texts(".chart title"), names);
}

#[test]
fn a_folder_lists_each_error_that_is_thrown_in_it_once_with_its_place_there() {
    let at = |path: &str, line: u32| json!({"filePath": path, "lineNumber": line});
    let others = [at("spark/v5/b.rs", 7), at("spark/v5/b.rs", 9), at("core/c.rs", 3)];
    let project = Project::with([
        record("shared", json!({"filePath": "spark/v4/a.rs", "lineNumber": 1, "locations": others})),
        record("only new", at("spark/v5/z.rs", 2)),
    ]);
    let folder = |name| follow(project.build(), "", name).texts(".errors li > *");
    assert_eq!(folder("v5"), ["only new", "z.rs:2", "shared", "b.rs:7"]);
    assert_eq!(folder("core"), ["shared", "c.rs:3"]);
    assert_eq!(folder("spark"), ["shared", "a.rs:1", "only new", "z.rs:2"]);
    assert_eq!(project.page("acme/lib/").texts(".errors a"), ["shared", "only new"]);
}

#[test]
fn each_series_of_releases_has_its_own_links() {
    let releases = ["unreleased", "1.10", "1.9", "python-0.3"];
    let project = Project::with(releases.map(|since| record(since, json!({"since": since}))));
    let page = project.build().page("acme/lib/by/release/");
    assert_eq!(
        page.texts(".sidebar > p, .releases a"),
        ["Releases of lib", "Not released yet", "1.10", "1.9", "Releases of python", "0.3"]
    );
    assert!(page.has(".series"));
}

#[test]
fn severities_are_shown_in_the_language_of_the_site() {
    let project = Project::with([record("a", json!({"severity": "warning"})), record("b", json!({}))]);
    project.write("errbook.toml", "language = \"de\"").build();
    assert_eq!(project.page("acme/lib/").texts("#by-severity + ul a"), ["Fehler", "Warnung"]);
    for url in ["acme/lib/a/", "acme/lib/by/severity/warning/"] {
        assert_eq!(project.page(url).texts("[data-severity=warning]"), ["Warnung"]);
    }
}

#[test]
fn a_heading_is_not_cut_to_save_a_word() {
    let message = "The table could not be opened because its manifest was not found";
    let longer = format!("{message} in any of the folders that were searched");
    let project =
        Project::with([record(message, json!({"slug": "a"})), record(&longer, json!({"slug": "b"}))]);
    assert_eq!(project.build().page("acme/lib/a/").text("h1"), message);
    assert!(project.page("acme/lib/b/").text("h1").ends_with("was not…"));
}

#[test]
fn a_librarys_lists_lead_with_the_errors_that_are_reported_most() {
    let error = |message, path, reports: u32| {
        record(message, json!({"filePath": path, "issueCount": (reports > 0).then_some(reports)}))
    };
    let project = Project::with([
        error("quiet", "src/a/x.py", 0),
        error("rare", "src/a/y.py", 6),
        error("silent", "src/b/x.py", 0),
        error("common", "src/b/y.py", 9),
    ]);
    let rows = ".listing :is(.group, .errors a)";
    let all = ["Reported most often", "common", "rare", "a", "quiet", "b", "silent"];
    assert_eq!(project.build().page("acme/lib/").texts(rows), all);
    assert_eq!(project.page("").texts(".listing .errors small")[0], "9 issues · y.py");
    assert_eq!(
        follow(&project, "acme/lib/", "b").texts(rows),
        ["Reported most often", "common", "b", "silent"]
    );
}
