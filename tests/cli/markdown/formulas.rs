//! Formulas, emoji codes and diagrams.

use super::{TOML, page};
use crate::harness::Project;

#[test]
fn every_spelling_of_a_formula_keeps_all_its_characters() {
    let page = page(
        "With $a*b*c$, ($x_1 < y_2$) and $`\\{n\\}`$:\n\n$$\na\n=\nb\n- c\n$$\n\n> $$\n> p\n> $$\n\n$$ q $$\n\n\
         ```math\n\\frac{u}{v}\n```\n\n| $k$ | $5 |\n|-|-|\n| 6$ | x |\n\n## Solutions\n\n1. Keep\n   $$\n   r\n   $$\n2. $s$ low.",
    );
    assert_eq!(page.texts("math[display=inline]"), ["a∗b∗c", "x1<y2", "{n}", "k", "s"]);
    assert_eq!(page.texts(".formula > math[display=block]"), ["a=b−c", "p", "q", "uv", "r"]);
    assert!(page.has("mfrac") && !page.has("main em"));
}

#[test]
fn prices_and_variables_are_no_formulas() {
    let lines = [
        "It costs $5 or $6.",
        "From $5-$6, or $5 and 6$.",
        "Set $HOME and $PATH.",
        "Join $_GET['a'].$_POST['b'].",
        "See $HOME/$USER, $A:${B} and $DIR/$(id).",
        "Give $PATTERN as foo$ here.",
        "Run DO $$ BEGIN END $$ now.",
        "Use $1, $2 and US$3, or {\"$regex\": \"a$\"}.",
    ];
    let page = page(&format!("{}\n\n\\$x\\$ `$y$`", lines.join("\n\n")));
    assert!(!page.has("math"));
    assert_eq!(page.texts("#what-it-means ~ p")[..=lines.len()], [&lines[..], &["$x$ $y$"]].concat());
}

#[test]
fn a_formula_that_is_not_understood_shows_as_typed_with_a_note() {
    let (deep, nested) = ("\\sqrt".repeat(390) + " x", "{".repeat(990) + &"}".repeat(990));
    let bad = ["\\nosuch{x}", "\\def\\a{\\a}\\a", "\\operatorname{<img src=x>}", "\\frac{1}"];
    let body: String =
        bad.iter().chain(&[&*deep, &*nested]).map(|source| format!("${source}$\n\n")).collect();
    let project = Project::new();
    project
        .write("records/a.md", format!("{TOML}{body}$\\text{{<b>}}$"))
        .run(&["--strict"])
        .exits(0)
        .reports("EB137");
    let page = project.page("acme/lib/m/");
    assert_eq!(page.texts("#what-it-means ~ p > code")[..4], bad.map(|source| format!("${source}$")));
    assert_eq!(page.texts("mtext"), ["<b>"]);
    assert!(!page.has("main img, math b"));
}

#[test]
fn emoji_codes_become_emoji_only_in_running_text() {
    let kept = "At 12:100:3 in a::link::b, http://a.example/:x:/ or :no_such_code:";
    let page = page(&format!(":warning: Done :white_check_mark::+1:.\n\n{kept}\n\n`:x:` <kbd>:x:</kbd>"));
    assert_eq!(page.texts("#what-it-means ~ p")[..3], ["⚠️ Done ✅👍.", kept, ":x: :x:"]);
}

#[test]
fn a_diagram_has_the_markup_of_mermaid_and_one_note_until_its_script_is_there() {
    let project = Project::new();
    let body = "```mermaid\ngraph LR\n  A --> B<br>\n```";
    project.write("records/a.md", format!("{TOML}{body}"));
    let run = project.write("records/b.md", super::file("b", "", body)).run(&["--strict"]).exits(0);
    assert_eq!(run.stderr.matches("[EB136]").count(), 1, "{}", run.stderr);
    assert_eq!(project.page("acme/lib/m/").text("pre.mermaid"), "graph LR\n  A --> B<br>");
    project.write("draw.js", "mermaid.run();").write("errbook.toml", "extra_js = \"draw.js\"");
    assert!(!project.run(&[]).exits(0).stderr.contains("EB136"));
}
