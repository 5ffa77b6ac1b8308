//! `errbook.toml`.

use serde_json::json;

use crate::harness::{Project, record};

const PAGE: &str = "acme/lib/oops/";

fn configured(config: &str) -> Project {
    let thrown = json!({"filePath": "src/a b.rs", "lineNumber": 5, "analyzedSha": "abcdef0", "errorCode": "OOPS", "tags": ["t"]});
    let project = Project::with([record("it broke", thrown)]);
    project.write("errbook.toml", config);
    project
}

#[test]
fn the_look_and_the_texts_follow_the_config() {
    let project = configured(
        "title = 'Acme <errors>'\ndescription = 'All of them'\nlanguage = 'pt-BR'\naccent = '#ff0'\nlogo = 'logo.png'\n\
         extra_css = 'more.css'\nfooter = '© [Acme](https://acme.example)'\nhome_text = 'Read *this*.'\n\
         base_url = 'https://acme.example/errors'",
    );
    project.write("logo.png", "png").write("more.css", "body { margin: 1px }").build();
    let home = project.page("");
    assert_eq!(
        home.texts(".brand, h1, .lead, .intro em, footer a"),
        ["Acme <errors>", "Acme <errors>", "All of them", "this", "Acme"]
    );
    assert_eq!(home.attributes("html", "lang"), ["pt-BR"]);
    let linked = |selector, attribute| {
        home.attributes(selector, attribute).into_iter().map(|path| project.read(&format!("site/{path}")))
    };
    let styles: Vec<String> = linked("link[rel=stylesheet]", "href").collect();
    assert!(styles[0].contains("oklch(from #ff0") && styles[1] == "body { margin: 1px }");
    assert_eq!(linked(".brand img", "src").collect::<Vec<_>>(), ["png"]);
    assert!(
        home.attributes("[property='og:image']", "content")[0]
            .starts_with("https://acme.example/errors/assets/logo.")
    );
}

#[test]
fn flags_beat_the_config_and_its_paths_start_at_its_folder() {
    let project = Project::new();
    project.write("docs/r/a.json", record("oops", json!({})).to_string());
    project.write("docs/book.toml", "records = 'r'\noutput_dir = 'out'\nbase_url = 'https://config.example'");
    project.run(&["--config", "docs/book.toml"]).exits(0);
    assert!(project.read("docs/out/robots.txt").contains("https://config.example/sitemap.xml"));
    project
        .run(&["build", "--config", "docs/book.toml", "-o", "site", "--base-url", "https://flag.example"])
        .exits(0);
    assert!(project.read("site/robots.txt").contains("https://flag.example/sitemap.xml"));
}

#[test]
fn every_mistake_is_reported_in_one_run_with_a_suggestion() {
    let project = configured(
        "titel = 'x'\nbaseURL = 'x'\naccent = 'red; } *{'\nlogo = 'none.svg'\n[outputs]\njson = 'no'\ntag = false\n\
         [libraries.lib]\nurl = 'x'",
    );
    let run = project.run(&[]).exits(1).reports("did you mean `title`?").reports("did you mean `base_url`?");
    let run = run
        .reports("errbook.toml:3:10")
        .reports("`logo` must be")
        .reports("`outputs.json` must be true or false");
    run.reports("did you mean `tags`?").reports("owner/name");
    configured("title = ").run(&[]).exits(1).reports("EB302").reports("errbook.toml:1");
}

#[test]
fn an_accent_must_be_a_colour_that_can_be_seen() {
    for colour in ["teal", "#0B6BCB", "rgb(1, 2, 3)", "oklch(0.6 0.2 250)"] {
        configured(&format!("accent = '{colour}'")).run(&["check"]).exits(0);
    }
    for colour in ["blu", "rgb(1,2)", "#0b6bc", "transparent", "red /* ; */"] {
        configured(&format!("accent = '{colour}'")).run(&["check"]).exits(1).reports("`accent` must be");
    }
}

#[test]
fn a_table_for_a_misspelt_library_gets_a_warning() {
    let table = |repo| configured(&format!("[libraries.'{repo}']\nurl = 'none'"));
    table("acme/lbi").run(&["check"]).exits(0).reports("warning[EB303]").reports("did you mean `acme/lib`?");
    for repo in ["Acme/Lib", "other/not-yet-scanned"] {
        table(repo).run(&["check", "--strict"]).exits(0);
    }
}

#[test]
fn wrong_usage_exits_with_2() {
    let project = configured("");
    project.run(&["--config", "missing.toml"]).exits(2).reports("EB301");
    project.run(&["--base-url", "errors.example"]).exits(2).reports("`--base-url` must be");
    project.run(&["--records", "records", "pin"]).exits(2).reports("must come after the command");
    project.run(&["-j", "0"]).exits(2);
}

#[test]
fn a_config_saved_on_windows_reads_the_same() {
    let utf16: Vec<u8> = "\u{feff}title = 'Fehler ü'\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [utf16, "\u{feff}title = 'Fehler ü'\r\n".into()] {
        assert_eq!(configured("").write("errbook.toml", bytes).build().page("").text("h1"), "Fehler ü");
    }
}

#[test]
fn globs_choose_the_libraries() {
    let project = Project::with(
        ["apache/a", "Apache/b", "apache/c", "other/a"].map(|repo| record("oops", json!({"repo": repo}))),
    );
    project
        .write("errbook.toml", "include = 'apache/*'\nexclude = ['*/c']")
        .run(&[])
        .exits(0)
        .reports("leaves out 2 records");
    assert_eq!(project.page("").texts(".cards a"), ["apache/a", "Apache/b"]);
}

#[test]
fn source_and_issue_links_follow_the_librarys_forge() {
    let links = |config: &str| {
        // The invitation to write an explanation comes first, and leads where the report link does.
        let links = configured(config).build().page(PAGE).attributes("main a[href*=':']", "href");
        links.iter().map(|link| link.split('=').next().unwrap().to_owned()).collect::<Vec<_>>()
    };
    let gitlab = "https://git.example/acme/group/lib/-";
    assert_eq!(
        links("[libraries.'Acme/lib']\nurl = 'https://git.example/acme/group/lib.git'\nforge = 'gitlab'"),
        [
            "issues/new?issue%5Btitle%5D",
            "blob/abcdef0/src/a%20b.rs#L5",
            "issues/new?issue%5Btitle%5D",
            "issues?state"
        ]
        .map(|rest| format!("{gitlab}/{rest}"))
    );
    assert_eq!(links("[libraries.'acme/lib']\nurl = 'none'"), [""; 0]);
    assert_eq!(
        links("issues_url = 'https://github.com/acme/docs'")[2..],
        ["https://github.com/acme/docs/issues/new?title", "https://github.com/acme/lib/issues?q"]
    );
    assert_eq!(links("issues_url = 'mailto:docs@acme.example'")[0], "mailto:docs@acme.example?subject");
}

#[test]
fn static_files_are_copied_over_the_built_in_ones() {
    let project = configured("static_dir = 'public'");
    project
        .write("public/robots.txt", "mine")
        .write("public/img/a b.png", "png")
        .write("public/code.css", "/* my colours */");
    #[cfg(unix)]
    std::os::unix::fs::symlink(project.path("errbook.toml"), project.path("public/secret")).unwrap();
    project.build();
    assert_eq!([project.read("site/robots.txt"), project.read("site/img/a b.png")], ["mine", "png"]);
    let style =
        project.read(&format!("site/{}", project.page("").attributes("link[rel=stylesheet]", "href")[0]));
    assert!(style.contains("/* my colours */") && !style.contains(".hl"));
    assert!(!project.has("site/secret"));
    project.write("errbook.toml", "").build();
    assert!(!project.has("site/img") && project.read("site/robots.txt").starts_with("User-agent"));
}

#[test]
fn outputs_that_are_turned_off_leave_no_files_and_no_links() {
    let project = configured("");
    let folders = ["api", "data", "e", "c", "tags"];
    project.build();
    assert!(folders.iter().all(|folder| project.has(&format!("site/{folder}"))));
    project
        .write("errbook.toml", "[outputs]\njson = false\ndataset = false\npermalinks = false\ntags = false")
        .build();
    assert!(!folders.iter().any(|folder| project.has(&format!("site/{folder}"))));
    let page = project.page(PAGE);
    assert!(!page.has("a[href*='api/'], a[href*='tags/']") && page.text(".tags li") == "t");
    assert!(!project.read("site/llms.txt").contains("data/"));
}

#[test]
fn a_site_near_its_hosts_limit_is_told_what_can_be_turned_off() {
    let project = configured("static_dir = 'public'\nhost = 'cloudflare-pages'");
    project.write("public/video.bin", vec![0; 22 << 20]);
    project
        .run(&[])
        .exits(0)
        .reports("88% of what Cloudflare Pages allows: 25 MiB a file")
        .reports("`dataset = false`");
}

#[test]
fn a_slip_in_typing_the_config_gets_its_remedy() {
    let slips = [
        ("title\u{a0}= 'a'", "U+00A0"),
        ("title = “a”", "straight double quotes"),
        (r#"records = "C:\users""#, "single quotes"),
        (r#"records = "docs\my""#, "single quotes"),
        ("lang = 'de'", "did you mean `language`?"),
        ("site_title = 'a'", "did you mean `title`?"),
        ("[outputs]\ntitle = 'a'", "move `title` above"),
        ("[libraries.'a/b']\n[libraries.'A/B']", "given once"),
    ];
    for (config, remedy) in slips {
        configured(config).run(&["check"]).exits(1).reports(remedy);
    }
}

#[test]
fn lines_may_end_in_a_carriage_return_alone() {
    let project = configured("# Ours\rtitle = 'Acme errors'\r");
    assert!(project.build().page("").text("title").contains("Acme errors"));
}
