//! The owner's own links, pages, HTML and strings.

use serde_json::json;

use crate::harness::{Project, record};

const PAGE: &str = "acme/lib/oops/";

fn configured(config: &str) -> Project {
    let project = Project::with([record("oops", json!({"solutions": ["Retry."]}))]);
    project.write("errbook.toml", format!("base_url = 'https://acme.example/errors/'\n{config}"));
    project
}

#[test]
fn header_links_lead_to_the_same_place_from_every_depth() {
    let links = "header_links = [{text = 'Docs <1>', url = 'https://acme.example/'}, {text = 'Help', url = '/help/#a'}]";
    let project = configured(links);
    project.build();
    for (url, root) in [("", "./"), (PAGE, "../../../"), ("404.html", "/errors/")] {
        let page = project.page(url);
        assert_eq!(page.texts("header nav a"), ["Docs <1>", "Help"]);
        assert_eq!(
            page.attributes("header nav a", "href"),
            ["https://acme.example/".to_owned(), format!("{root}help/#a")]
        );
    }
    for url in ["javascript:alert(1)", "//other.example/", "docs"] {
        configured(&format!("[[header_links]]\ntext = 'x'\nurl = '{url}'"))
            .run(&[])
            .exits(1)
            .reports("EB304");
    }
}

#[test]
fn pages_have_their_names_as_addresses_and_checked_links() {
    let project = configured("pages_dir = 'pages'");
    project
        .write("pages/help.md", "<!-- TODO -->\n# Get `help`\n\nSee [retries](guides/retry.md#how).\n\n## Mail\n\n<script>x</script>")
        .write("pages/guides/retry.md", "\u{feff}---\r\ntitle: Retrying\r\nunlisted: true\r\n---\r\n## How\r\n")
        .write("pages/guides/index.md", "Guides.")
        .write("pages/soon.md", "+++\ndraft = true\n+++\nSoon.");
    project.run(&["--strict"]).exits(0);
    let help = project.page("help/");
    assert_eq!(
        help.texts("h1, h2, h1 code").iter().map(|text| text.trim_end_matches('#')).collect::<Vec<_>>(),
        ["Get help", "help", "Mail"]
    );
    assert_eq!(help.attributes("main p a", "href"), ["../guides/retry/#how"]);
    assert!(!help.has("main script") && !project.read("site/help/index.html").contains("TODO"));
    assert_eq!(project.page("guides/retry/").text("h1"), "Retrying");
    assert_eq!(project.page("guides/").text("h1"), "guides");
    let sitemap = project.read("site/sitemap.xml");
    assert!(sitemap.contains("/errors/help/") && !sitemap.contains("retry") && !project.has("site/soon"));
    project
        .write("pages/help.md", "[gone](gone.md)")
        .run(&["check", "--strict"])
        .exits(1)
        .reports("help.md:1");
}

#[test]
fn a_page_cannot_take_an_address_that_is_in_use() {
    for name in ["index", "search", "Tags", "404", "sitemap.xml", "e/x", "acme", "acme/lib", "Help/index"] {
        let project = configured("pages_dir = 'pages'");
        project.write("pages/help.md", "Help.").write(&format!("pages/{name}.md"), "Mine.");
        project.run(&[]).exits(1).reports("EB310");
        assert!(!project.has("site"));
    }
}

#[test]
fn edit_links_name_the_file_from_the_root_of_the_checkout() {
    let project = Project::new();
    project.write(".git/HEAD", "").write("docs/pages/help.md", "Help.");
    project.write(
        "docs/records/a b.jsonl",
        format!("{}\n{}", record("first", json!({})), record("oops", json!({}))),
    );
    let cases = [
        ("'https://github.com/acme/docs'", "https://github.com/acme/docs/edit/main/docs/records/a%20b.jsonl"),
        (
            "'https://gitlab.com/acme/docs.git'\nedit_branch = 'dev'",
            "https://gitlab.com/acme/docs/-/edit/dev/docs/records/a%20b.jsonl",
        ),
        ("'https://git.example/e/{path}#n{line}'", "https://git.example/e/docs/records/a%20b.jsonl#n2"),
    ];
    for (value, link) in cases {
        project.write("docs/errbook.toml", format!("pages_dir = 'pages'\nedit_url = {value}"));
        project.run(&["--config", "docs/errbook.toml"]).exits(0);
        assert_eq!(project.page(PAGE).attributes(".edit-page a", "href"), [link]);
        assert!(project.page("help/").attributes(".edit-page a", "href")[0].contains("docs/pages/help.md"));
    }
    for value in ["https://git.example/acme/docs", "https://github.com/acme/docs/edit/main"] {
        configured(&format!("edit_url = '{value}'")).run(&[]).exits(1).reports("EB304");
    }
}

#[test]
fn the_owners_html_and_scripts_are_on_every_page() {
    let project = configured(
        "head_html = 'a.html'\nheader_html = 'b.html'\nfooter_html = 'c.html'\nextra_js = ['a.js']",
    );
    project.write("a.html", "<link rel=preload href='{{root}}a.woff2'>").write("b.html", "<b>Beta</b>");
    project.write("c.html", "<i>Acme</i>").write("a.js", "count()").build();
    for (url, root) in [("search/", "../"), (PAGE, "../../../")] {
        let page = project.page(url);
        assert_eq!(page.attributes("head [rel=preload]", "href"), [format!("{root}a.woff2")]);
        assert_eq!(page.texts(".banner b, footer i"), ["Beta", "Acme"]);
        let script = page.attributes("script[src*=extra]", "src").remove(0);
        assert_eq!(project.read(&format!("site/{url}{script}")), "count()");
    }
}

#[test]
fn the_interface_is_translated_and_its_anchors_are_not() {
    for (language, heading) in [("de-CH", "Lösungen"), ("ja", "解決方法"), ("fr", "Solutions")] {
        let page = configured(&format!("language = '{language}'")).build().page(PAGE);
        assert!(page.text("#solutions").starts_with(heading) && !page.has("html[dir]"));
    }
    for language in ["ar-EG", "az-Arab", "he"] {
        assert!(configured(&format!("language = '{language}'")).build().page(PAGE).has("html[dir=rtl]"));
    }
}

#[test]
fn a_file_of_strings_has_its_languages_plural_forms() {
    let project = configured("language = 'ru'\nstrings = 'ru.toml'");
    let forms = "error_count = {one = '{count} <ошибка>', few = '{count} ошибки', other = '{count} ошибок'}";
    project.write("ru.toml", forms);
    for (count, text) in [(21, "21 <ошибка> of 21 libraries"), (3, "3 ошибки of"), (11, "11 ошибок of")]
    {
        project
            .set_records((0..count).map(|n| record("oops", json!({"repo": format!("acme/lib{n}")}))))
            .build();
        assert!(project.page("").text("main").contains(text), "{text}");
    }
    project.write("ru.toml", "default_title = ''\r").build();
    assert_eq!(project.page("").text("h1"), "Error reference");
    let faults = [
        ("solutons = 'x'", "did you mean `solutions`?"),
        ("error_count = {one = 'x'}", "`other`"),
        ("error_count = {other = 'x', several = 'y'}", "the plural forms are"),
        ("error_count = '{n} x'", "no value `{n}`"),
        ("not_found_advice = 'no [link'", "brackets"),
    ];
    for (entry, reason) in faults {
        project.write("ru.toml", entry).run(&[]).exits(1).reports("ru.toml:1").reports(reason);
    }
}
