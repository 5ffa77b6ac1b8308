//! Whatever the Markdown, its page has no script, no handler and no request to another host.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::json;
use url::Url;

use super::file;
use super::images::PNG;
use crate::harness::{Page, Project, record};

const BASE: &str = "https://errors.example/";

/// Parted by `¦`.
const SYNTAX: &str = "\n¦\n\n¦\r\n¦ ¦    ¦\t¦é¦a¦> ¦- ¦1. ¦- [x] ¦# ¦\n## Solutions\n¦\n## Example fix\n¦\n### Cause\n¦ {#¦}¦{¦`¦\n```¦\n```js title=\"¦\n```py\n¦\"¦'¦\\¦*¦__¦|¦\n|-|\n¦\
    \n:::note¦\n:::\n¦\n!!! tip \"¦\n???+ note\n    ¦\n> [!NOTE]¦\n=== \"a\"\n    ¦[¦]¦![¦](¦)¦[^a]¦\n[^a]: ¦[r]¦\n[r]: ¦<¦>¦</¦/>¦<!--¦-->¦&¦&#106;¦&quot;¦=¦\
    <script>¦</script>¦<svg ¦<style>¦<iframe src=¦<details ¦<details>¦</details>¦<summary>¦<p>¦</p>¦<table>¦<td>¦<a href=\"¦<a id=q>¦</a>¦\
    <img src=¦<img src=\"a.png\" ¦<picture><source srcset=¦ onerror=x() ¦ style=\"¦ srcset=¦ id=\"message\"";
const ADDRESSES: &str = "javascript:x()¦JaVa\tScript:x()¦data:text/html,x¦vbscript:x¦//other.example/a.png¦https://other.example/a.png¦/\\other.example¦\\\\other.example¦\
    /%2Fother.example¦/.//other.example¦a.png¦../a.png¦#a¦e1¦www.other.example¦";

fn any_markdown() -> impl Strategy<Value = String> {
    let of = |pieces: &'static str| prop::sample::select(pieces.split('¦').collect::<Vec<_>>());
    let forms = of("[a](@)¦![a](@)¦![a](<@>)¦<a href=\"@\">a</a>¦<img src=\"@\">¦<@>¦@");
    let link = (forms, of(ADDRESSES)).prop_map(|(form, address)| form.replace('@', address));
    prop::collection::vec(prop_oneof![5 => of(SYNTAX).prop_map(str::to_owned), 1 => link], 1..40)
        .prop_map(|pieces| pieces.concat())
}

fn faults(page: &Page, address: &Url) -> Vec<String> {
    let (mut faults, mut ids) = (Vec::new(), BTreeSet::new());
    for element in page.0.select(&scraper::Selector::parse("body *").unwrap()).map(|found| found.value()) {
        if ["script", "style", "iframe", "svg", "object", "embed", "link", "meta", "base", "source"]
            .contains(&element.name())
        {
            faults.push(format!("<{}>", element.name()));
        }
        for (name, value) in element.attrs() {
            let url = address.join(value).ok();
            let is_fault = match name {
                "href" => url.is_some_and(|url| !["http", "https", "mailto"].contains(&url.scheme())),
                "src" => url.is_none_or(|url| !url.as_str().starts_with(BASE)),
                "id" => !ids.insert(value),
                _ => name.starts_with("on") || ["style", "srcset", "ping", "background"].contains(&name),
            };
            faults.extend(is_fault.then(|| format!("{name}={value}")));
        }
    }
    // An element that was left open, or closed once too often, would move these.
    faults.extend((!page.has("body > main > .about")).then(|| "the page's own markup is broken".to_owned()));
    faults
}

proptest! {
    #![proptest_config(Config { cases: 5, rng_seed: RngSeed::Fixed(15), failure_persistence: None, ..Config::default() })]

    #[test]
    fn no_markdown_gives_a_script_a_handler_or_a_request_to_another_host(texts in prop::collection::vec(any_markdown(), 100).no_shrink()) {
        let in_every_field = |(index, text): (usize, &String)| record(&format!("j{index}"), json!({
            "proseFormat": "markdown", "title": text, "documentation": text, "triggerScenarios": text, "solutions": [text, text],
            "preventionTips": [text], "exampleFix": "x", "codeSections": {"exampleFix": text}, "anchors": {"solutions": [text]},
            "sections": [{"title": format!("a{text}"), "body": format!("a{text}")}], "related": [text],
        }));
        let project = Project::with(texts.iter().enumerate().map(in_every_field));
        project.write("records/a.png", PNG);
        for (index, text) in texts.iter().enumerate() {
            project.write(&format!("records/e{index}.md"), file(&format!("e{index}"), "", text));
        }
        project.run(&["--quiet", "--base-url", BASE]).exits(0);
        for (index, text) in texts.iter().enumerate() {
            for path in ["j", "e"].map(|kind| format!("acme/lib/{kind}{index}/")) {
                let address = Url::parse(BASE).unwrap().join(&path).unwrap();
                let faults = faults(&project.page(&path), &address);
                assert!(faults.is_empty(), "{faults:?} in {path} from {text:?}");
            }
        }
    }
}

#[test]
fn deep_nesting_loses_no_text() {
    for opening in ["> ", "- ", "<details>", "<b>", ":::note\n", "[", "*a ", "<a id=a>"] {
        let project = Project::new();
        project.write("records/a.md", file("a", "", &format!("{}the end", opening.repeat(5000)))).build();
        assert!(project.page("acme/lib/a/").text("main").contains("the end"), "{opening}");
    }
}
