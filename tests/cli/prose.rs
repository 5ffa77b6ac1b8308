//! Prose: plain text loses nothing, Markdown is CommonMark, and neither can carry markup or a script.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::json;

use crate::harness::{Page, Project, record};

/// The page of each text, as an explanation in `format`.
fn pages(format: &str, texts: &[&str]) -> Vec<Page> {
    let explained =
        |(index, text)| record(&format!("e{index}"), json!({"documentation": text, "proseFormat": format}));
    let project = Project::with(texts.iter().enumerate().map(explained));
    project.build();
    let only_prose = |index| {
        let html = project.read(&format!("site/acme/lib/e{index}/index.html"));
        let prose = html.split_once("What it means</a></h2>").unwrap().1;
        let end = ["<h2 id=\"related-errors\"", "<div class=\"about\""]
            .iter()
            .find_map(|next| prose.find(next))
            .unwrap();
        Page(scraper::Html::parse_document(&prose[..end]))
    };
    (0..texts.len()).map(only_prose).collect()
}

#[test]
fn plain_text_shows_as_typed() {
    let texts = [
        "Vec<T> and <field> and <b>bold</b> <!-- note -->",
        "<div>\nstarts like HTML",
        "__init__.py a*b*c _private_ ~~gone~~",
        "*args, **kwargs and f(**opts)",
        "2**8 to 2**16, src/**/*.rs and lib/**/x, **/build/**",
        "handlers[name](args) and routes[0](/path) and [label](javascript:alert(1))",
        r"C:\Users\me\.config and \\host\share\",
        "--force &amp; &#65; &copy \"quoted\" it's...",
        "# not a heading\n> not a quote\n+ not a bullet",
        "Title\n===\nOther\n---",
        "***",
        "[name]: https://example.com/definition",
        "``` marks a fence",
        "* matches anything",
        "404. That is the status\n2024) was the year\n007. Bond\n1.",
        "an open fence\n```",
        "```{\"a\":1,\n\"b\":2}\n```",
        "undefined method `name' in `<main>'",
        "Trace:\n  at outer\n\tat inner",
        "| a | b |\n|---|---|",
        "[x](//other.example) [y](/\\other.example) ![z](data:image/png)",
    ];
    for (page, text) in pages("text", &texts).iter().zip(texts) {
        assert_eq!(page.text("body").trim(), text);
        assert!(!page.has("body :not(p, br, .typed, a[href^='https://example.com'])"), "{text}");
    }
}

#[test]
fn plain_text_still_has_code_lists_links_and_bold() {
    let text = "Use `a_b<T>` or `` a`b ``, **not that**; see [the docs](https://example.com/a_b?x=1&y=2), \
                ![a chart](./chart.png) or https://example.com/bare.\n\n- one\n- two\n\n1. first\n3. third\n\n\
                ```python\nreturn a_b * 2 # <done>\n```";
    let page = &pages("text", &[text])[0];
    assert_eq!(page.texts("p code"), ["a_b<T>", "a`b"]);
    assert_eq!(page.texts("strong"), ["not that"]);
    assert_eq!(
        page.attributes("a", "href"),
        ["https://example.com/a_b?x=1&y=2", "./chart.png", "https://example.com/bare"]
    );
    assert_eq!(page.texts("ul li"), ["one", "two"]);
    assert_eq!(page.attributes("ol li", "value"), ["1", "3"]);
    assert_eq!(
        (page.text("pre"), page.text("pre .k")),
        ("return a_b * 2 # <done>".to_owned(), "return".to_owned())
    );
    assert!(!page.has("img"));
}

#[test]
fn an_item_of_plain_text_holds_a_fence_but_hides_nothing() {
    let text = "1. 2. three\r\n2. ```sh\r\n   ls *\r\n   ```\r\n   - nested\r\n3. ``` marks a fence";
    let page = &pages("text", &[text])[0];
    assert_eq!(page.attributes("ol > li", "value"), ["1", "2", "3"]);
    assert_eq!(
        page.texts("[value='1'], pre, ol ul li, [value='3']"),
        ["2. three", "ls *", "nested", "``` marks a fence"]
    );
}

#[test]
fn a_bare_address_is_a_link_up_to_its_own_end_unless_it_is_a_pattern() {
    let text = "(see https://a.example/Foo_(bar)), https://a.example/über. 见https://a.example/x页 \
                https://a.example/users/{id} http://localhost:<port>/";
    let page = &pages("text", &[text])[0];
    assert_eq!(page.text("p"), text);
    assert_eq!(
        page.attributes("a", "href"),
        ["https://a.example/Foo_(bar)", "https://a.example/über", "https://a.example/x"]
    );
}

#[test]
fn markdown_is_commonmark_with_tables_and_unsafe_html_is_text() {
    let text = "# Top\n\n*it* &amp; <script>alert(1)</script> [bad](javascript:alert(1)) <me@example.com> [ref]\n\n\
                ##### Deep\n\n| a | b |\n|---|--:|\n| 1 | 2 |\n\n<iframe src=x onload=alert(1)>\n\n[ref]: ../other/";
    let page = &pages("markdown", &[text])[0];
    assert_eq!(
        (page.text("h3"), page.text("h4"), page.text("em")),
        ("Top".into(), "Deep".into(), "it".into())
    );
    assert!(page.text("p").contains("& <script>alert(1)</script> [bad](javascript:alert(1))"));
    assert_eq!(page.attributes("p a", "href"), ["mailto:me@example.com", "../other/"]);
    assert_eq!(page.texts("td.right"), ["2"]);
    assert_eq!(page.text(".typed").trim(), "<iframe src=x onload=alert(1)>");
}

#[test]
fn control_characters_show_as_pictures() {
    let project = Project::with([record("\n\u{1b}[31mred\0\r\nnext", json!({"slug": "controls"}))]);
    assert_eq!(project.build().page("acme/lib/controls/").text("#message"), "\n␛[31mred␀\nnext");
}

/// One line of anything, but for the few forms that plain text does read as Markdown.
fn any_text() -> impl Strategy<Value = String> {
    let pieces = prop::sample::select(vec![
        "</script>",
        "</title>",
        "<!--",
        "]]>",
        "&lt;",
        "&",
        "\"",
        "'",
        "\\",
        "<b>",
        "*",
        "_",
        "__",
        "[",
        "]",
        "(",
        ")",
        "#",
        "%s",
        "{x}",
        "{{",
        "${",
        "~",
        "|",
        "!",
        "=",
        " ",
        "-",
        "+",
        ">",
        "javascript:",
    ]);
    let piece = prop_oneof![pieces.prop_map(str::to_owned), "[^\\p{C}\\p{Z}`]{1,4}"];
    let text = prop::collection::vec(piece, 1..12).prop_map(|pieces| format!("A{}z", pieces.concat()));
    text.prop_filter("bold, links and runs of spaces", |text| {
        !["**", "](", "  "].iter().any(|form| text.contains(form))
    })
}

proptest! {
    #![proptest_config(Config { cases: 6, rng_seed: RngSeed::Fixed(20), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_text_in_any_field_comes_out_of_the_page_as_it_went_in(texts in prop::collection::vec(any_text(), 40)) {
        let filled = |(index, text): (usize, &String)| record(&format!("{text}."), json!({
            "id": format!("{index:016x}"), "slug": format!("e{index}"), "errorCode": text,
            "errorClass": format!("{text}!"),
            "severity": text, "errorType": text, "handlingStrategy": text, "filePath": text, "sourceCode": text,
            "language": "python", "documentation": text, "triggerScenarios": text, "commonSituations": text,
            "solutions": [text], "preventionTips": [text], "exampleFix": text, "validationCode": text,
            "typeGuard": text, "tryCatchPattern": text, "tags": [text], "backgroundTag": text,
            "sections": [{"title": text, "body": text}], "analyzedAt": "2026-01-02",
        }));
        let project = Project::with(texts.iter().enumerate().map(filled));
        project.run(&["--base-url", "https://errors.example"]).exits(0);
        for (index, text) in texts.iter().enumerate() {
            let page = project.page(&format!("acme/lib/e{index}/"));
            let whole = "h1, .context span, #what-it-means + p, .steps li, pre code, #prevention + ul li, \
                         h2[id^=s1], h2[id^=s1] + p, #source p code";
            prop_assert_eq!(page.texts(whole), vec![text.clone(); 13]);
            prop_assert_eq!(page.text("#message"), format!("{text}."));
            prop_assert_eq!(page.text(".context"), format!("acme/lib · {text} · {text}!"));
            prop_assert_eq!(page.text("#when-it-happens + p"), format!("Trigger: {text}"));
            prop_assert_eq!(page.text("#when-it-happens + p + p"), format!("Common situations: {text}"));
            // A tag's accents are composed, which may change other scripts.
            prop_assert!(!text.is_ascii() || page.text(".tags a") == text.to_lowercase().replace(' ', "-"));
            prop_assert_eq!(page.attributes("[property='og:description']", "content"), vec![text.clone()]);
            prop_assert_eq!(page.attributes("[property='og:title']", "content"), page.texts("title"));
            let data: serde_json::Value = serde_json::from_str(&page.text("script[type$=json]")).unwrap();
            prop_assert_eq!(data["headline"].as_str(), Some(text.as_str()));
        }
        prop_assert!(roxmltree::Document::parse(&project.read("site/feed.xml")).is_ok());
    }
}
