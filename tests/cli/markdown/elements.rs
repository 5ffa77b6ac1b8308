//! Callouts, footnotes, headings, HTML and fences.

use serde_json::json;

use super::{file, findings, page};
use crate::harness::{Project, record};

#[test]
fn every_spelling_gives_the_same_callout() {
    let spellings = [
        "> [!WARNING] Mind `it`\n> Back **up**.\n>\n> - first",
        ":::warning[Mind `it`]\nBack **up**.\n\n- first\n:::",
        "::: warning Mind `it`\r\n\r\nBack **up**.\r\n- first\r\n\r\n:::",
        ":::warning{title=\"Mind `it`\"}\nBack **up**.\n- first\n:::",
        "!!! warning \"Mind `it`\"\n\n    Back **up**.\n\n    - first",
        "!!! warning \"Mind `it`\"\n\tBack **up**.\n\t- first",
    ];
    for callout in spellings {
        let in_item = format!(
            "## Solutions\n\n1. Stop.\n\n   {}\n2. Go.",
            callout.replace('\n', "\n   ").replace('\t', "    ")
        );
        for (body, place) in [
            (format!("{callout}\nAfter.").replace("first\nAfter", "first\n\nAfter"), "main"),
            (in_item, ".steps > li:first-child"),
        ] {
            let page = page(&body);
            let parts = format!("{place} > .callout.warning > :is(p, ul)");
            let texts: Vec<String> = page.texts(&parts).iter().map(|text| text.trim().to_owned()).collect();
            assert_eq!(texts, ["Mind it", "Back up.", "first"], "{body}");
            assert_eq!(page.texts(".callout :is(code, strong)"), ["it", "up"]);
            assert!(page.texts(".callout + p, .steps > li + li").concat().ends_with('.'), "{body}");
        }
    }
}

#[test]
fn callouts_fold_nest_and_keep_their_headings_and_code() {
    let page = page(
        "??? tip\n    Shut.\n\n???+ danger\n    Open.\n\n> [!NOTE]- Why\n> So.\n\n\
         ::::note\n## Solutions\n:::tip\n```\n:::\n```\n:::\n::::\n\n!!! Do not panic\n\n`:::note`\n\n> [!FOO]\n> Plain.",
    );
    assert_eq!(page.texts("details.callout:not([open]) > summary"), ["Tip", "Why"]);
    assert_eq!(page.texts("details.caution[open] > summary"), ["Danger"]);
    assert_eq!(page.texts(".note > h3, .note > .tip pre"), ["Solutions", ":::"]);
    assert!(!page.has("h2#solutions"));
    assert_eq!(page.texts(".callout ~ p, blockquote p"), ["!!! Do not panic", ":::note", "[!FOO]\nPlain."]);
}

#[test]
fn footnotes_are_numbered_across_sections_and_lead_back() {
    let page = page(
        "One.[^b] Two.[^a]\n\n## Solutions\n\n- [x] Done.[^b]\n- [ ] Open.[^none]\n\n\
         [^a]: Rarely.\n[^b]: See [the docs].\n\n    And[^c] more.\n\n[^c]: Nested.\n\n[the docs]: https://example.com/",
    );
    assert_eq!(page.attributes("sup a", "href"), ["#fn-1", "#fn-2", "#fn-1", "#fn-3"]);
    assert_eq!(page.attributes("sup a", "id"), ["fnref-1", "fnref-2", "fnref-3"]);
    assert_eq!(page.text("#fn-2"), "Rarely. ↩\u{fe0e}");
    assert_eq!(page.attributes("#fn-1 a", "href"), ["https://example.com/", "#fn-3", "#fnref-1"]);
    assert_eq!(page.texts(".steps > li"), [" Done.1", " Open.[^none]"]);
    assert_eq!(page.attributes(".task[checked]", "aria-label"), ["Done"]);
}

#[test]
fn headings_get_githubs_ids_and_keep_the_former_ones() {
    let page = page(
        "## What it means\n\n### The `Lock<T>` type, *really*\n\n### Again\n\n### Again\n\n### No lock {name}\n\n\
         ### Own {#mine}\n\n### Message\n\n## Solutions {#fix}\n\n- Wait.\n\n## More on `locks` {#more}\n\nText.\n\n## Über uns\n\nText.",
    );
    assert_eq!(
        page.attributes("h3", "id"),
        ["the-lockt-type-really", "again", "again-1", "no-lock-name", "mine", "message-1"]
    );
    assert_eq!(page.texts("#mine, #no-lock-name"), ["No lock {name}", "Own"]);
    assert_eq!(
        page.texts("#fix + #solutions, #more + #s1-more-on-locks-more code, #über-uns + #s2-ber-uns"),
        ["Solutions", "locks", "Über uns"]
    );
}

#[test]
fn comments_reach_no_output_but_stay_in_code() {
    let body = "<!-- SECRET -->\n# Title <!-- SECRET -->\n\nText <!-- SECRET\n\n## SECRET\n\n--> on. `<!-- a -->`\n\n\
                !!! note\n\n    Kept.<!-- SECRET -->\n\n    ```\n    <!-- b -->\n    ```\n\n\
                ## Solutions\n\n1. One.\n<!-- 2. SECRET -->\n3. Three.\n\n<!--\n## Prevention\n\n```\nSECRET\n```\n-->\n";
    let in_json = json!({"proseFormat": "markdown", "documentation": "<!-- SECRET -->", "solutions": ["a<!-- SECRET -->"]});
    let project = Project::with([record("b", in_json)]);
    project
        .write("records/a.md", file("a", "backgroundTag = \"f\"", body))
        .write("records/info/f.md", "# F\n\nA <!-- SECRET -->");
    project
        .write("errbook.toml", "footer = 'By us <!-- SECRET -->'")
        .run(&["--strict", "--base-url", "https://e.example"])
        .exits(0);
    for (name, content) in project.files("site") {
        assert!(!String::from_utf8_lossy(&content).contains("SECRET"), "{name}");
    }
    let page = project.page("acme/lib/a/");
    assert_eq!(
        page.texts("h1, #what-it-means + p, .callout pre, .steps li"),
        ["Title", "Text on. <!-- a -->", "<!-- b -->", "One.", "Three."]
    );
}

#[test]
fn a_comment_that_is_never_closed_shows_with_a_warning() {
    let project = Project::new();
    project.write("records/a.md", file("a", "", "A <!-- b --> `<!--`.\n\n## Solutions\n\n- Wait. <!-- TODO"));
    assert!(matches!(&findings(&project)[..], [only] if only.starts_with("EB135 records/a.md:10:9 ")));
    assert_eq!(project.build().page("acme/lib/a/").text(".steps li"), "Wait. <!-- TODO");
}

#[test]
fn safe_tags_work_and_all_others_show_as_typed() {
    let page = page(
        "<kbd onclick=\"x()\">Esc</kbd> H<sub>2</sub>O<br/>x<sup>2</sup> <a href='https://a.example/?a&amp;b' style=x>go</a>\n\n\
         Vec<T>, Box<B>, drop <table> or </div>, <Foo bar=\"1\">x</Foo> <a href=\"javascript:x()\">no</a>\n\n\
         <details open>\n<summary>More &lt; <b>this</b></summary>\n\n## Solutions\n\n*Inside.*\n\n</details>\n\n\
         <ul><li>one<li>two</ul>\n\n<a id=\"here\"></a>[back](#here)",
    );
    assert_eq!(
        page.texts("main kbd, sub, sup, summary b, details[open] em"),
        ["Esc", "2", "2", "this", "Inside."]
    );
    assert_eq!(page.attributes("kbd ~ a", "href"), ["https://a.example/?a&b"]);
    assert_eq!(
        page.text("#what-it-means + p + p"),
        "Vec<T>, Box<B>, drop <table> or </div>, <Foo bar=\"1\">x</Foo> no"
    );
    assert_eq!(
        page.texts("details > summary, details h3, details + ul > li"),
        ["More < this", "Solutions", "one", "two"]
    );
    assert!(page.has("#here") && !page.has("[onclick], [style], [href^=javascript]"));
}

#[test]
fn addresses_without_a_scheme_are_links_as_on_github() {
    let page = page("See www.example.com/a, (me@example.com) or react@18.2.0 and `you@example.com`.");
    assert_eq!(
        page.attributes("#what-it-means + p a", "href"),
        ["https://www.example.com/a", "mailto:me@example.com"]
    );
}

#[test]
fn fences_take_titles_and_marked_lines_in_each_tools_spelling() {
    let infos = [
        "js title=\"a b.js\" {1,3-4}",
        "js{1,3-4} [a b.js]",
        "js filename='a b.js' highlight={1,3-4}",
        "{.js hl_lines=\"1 3-4\" title=\"a b.js\"}",
    ];
    for info in infos {
        let page = page(&format!("```{info}\nlet a;\nb\nc\nd\ne\n```"));
        assert_eq!(page.texts("figcaption span, pre .k"), ["a b.js", "let"], "{info}");
        assert_eq!(page.texts("pre mark"), ["let a;\n", "c\n", "d\n"], "{info}");
    }
    assert_eq!(
        page("```js:title=a.js\n1\n```\n\nand\n\n```js:b.js\n2\n```").texts("figcaption span"),
        ["a.js", "b.js"]
    );
}

#[test]
fn rustdocs_fences_hide_lines_but_a_shell_keeps_its_comments() {
    let body = "```compile_fail,E0382\n# fn main() {\n#[derive(A)]\nlet e = 1;\n## x\n# }\n```\n\n\
                ```ignore (needs 2 crates)\nlet f;\n```\n\n```\n# use a::b;\nb();\n```\n\n```\n# install it\ncargo add a\n```";
    let project = Project::new();
    project.write("records/a.md", file("a", "language = \"rust\"", body)).build();
    let page = project.page("acme/lib/a/");
    assert_eq!(
        page.texts("pre code"),
        ["#[derive(A)]\nlet e = 1;\n# x", "let f;", "b();", "# install it\ncargo add a"]
    );
    assert_eq!(page.texts("figcaption em, pre mark"), ["Does not compile"]);
}

#[test]
fn fences_that_are_not_grouped_all_show() {
    let page = page("```toml\na = 1\n```\n```sh\nrun\n```");
    assert_eq!(page.texts("main > pre:not(#message)"), ["a = 1", "run"]);
}

#[test]
fn what_the_author_grouped_becomes_tabs_whatever_it_holds() {
    let page = page(
        "=== \":icon-kotlin: Kotlin\"\n    ```kotlin\n    val a\n\n    val b\n    ```\n\n=== \"Java 8\"\n\n    ``` java title=\"A.java\"\n    int a;\n    ```\n\n\
         === \"By hand\"\n\n    *Type* it.\n\n::: code-group\n```sh [npm]\nnpm i\n```\n```sh [yarn]\nyarn\n```\n:::\n\n\
         ::: code-group\n```py\n1\n```\n```py\n2\n```\n:::\n\nAfter.",
    );
    assert_eq!(page.texts(".tabs").len(), 3);
    assert_eq!(
        page.texts(".tabs figcaption b"),
        ["Kotlin", "Java 8", "By hand", "npm", "yarn", "Python", "Python (2)"]
    );
    assert_eq!(
        page.texts(".tabs :is(figcaption span, pre, p)"),
        ["val a\n\nval b", "A.java", "int a;", "Type it.", "npm i", "yarn", "1", "2"]
    );
}

#[test]
fn a_note_tells_where_markdown_eats_a_part_of_a_name() {
    let eaten = [
        r"C:\Users\me\.config",
        r"\\host\share",
        r"%APPDATA%\_cache",
        "__init__.py",
        "obj.__dict__",
        "2*n*m",
    ];
    let whole = r"`__init__.py` C:\\Users\\me C:\Users\me a\_b \*star\* __bold__ _so_. **and/or** *a*/*b* snake_case_name catalog._name_.type";
    let project = Project::new();
    project.write("records/a.md", file("a", "", &format!("{}\n\n{whole}", eaten.join("\n\n"))));
    let note =
        |(index, word)| format!("EB134 records/a.md:{}:1 put it in backticks: `{word}`", 6 + 2 * index);
    assert_eq!(findings(&project), eaten.iter().enumerate().map(note).collect::<Vec<_>>());
    project.run(&["check", "--strict"]).exits(0).reports("note[EB134]").prints("0 warnings");
}

#[test]
fn the_tabs_of_docusaurus_are_tabs() {
    let page = page(
        "import Tabs from '@theme/Tabs';\n\n<Tabs groupId=\"tool\">\n  <TabItem value=\"a\" label=\"npm\" default>\n\n\
         ```sh\nnpm i\n```\n\n  </TabItem>\n  <TabItem value=\"other\">\n    Copy *it*.\n  </TabItem>\n</Tabs>\n\nAfter.",
    );
    assert_eq!(page.texts(".tabs :is(b, pre, p)"), ["npm", "npm i", "other", "Copy it."]);
    assert_eq!(page.texts("#what-it-means ~ p"), ["After."]);
}
