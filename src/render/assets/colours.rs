//! The colours that are worked out when the style sheet is made: the config's accent, and the fallback for
//! browsers without `light-dark()`, such as Safari before 17.5.

/// One of the two variables is empty, and the other has no value. So in `var(--if-light, white)
/// var(--if-dark, black)`, exactly one colour remains.
const THEME_SWITCHES: &str = "\
:root, :root[data-theme=light] { --if-light: initial; --if-dark: ; }
@media screen { :root[data-theme=dark] { --if-light: ; --if-dark: initial; } }
@media screen and (prefers-color-scheme: dark) { :root:not([data-theme]) { --if-light: ; --if-dark: initial; } }
";

/// Keeps the colour's hue, and moves its lightness only as far as text needs in each theme. A browser without
/// relative colours mixes in as much black or white as the worst colour would need.
pub fn accent_rules(colour: &str) -> String {
    format!(
        "
:root {{
  --brand: {colour};
  --accent: light-dark(color-mix(in srgb, {colour} 42%, black), color-mix(in srgb, {colour} 42%, white));
}}

@supports (color: oklch(from red min(l, 0.5) c h)) {{
  :root {{
    --accent: light-dark(oklch(from {colour} min(l, 0.48) c h), oklch(from {colour} max(l, 0.8) c h));
  }}
}}
"
    )
}

/// Rules that repeat each declaration of `sheet` that uses `light-dark()`, for browsers that lack it.
pub fn light_dark_fallback(sheet: &str) -> String {
    let code: String =
        format!("*/{sheet}").split("/*").filter_map(|piece| Some(piece.split_once("*/")?.1)).collect();
    let (mut rules, mut enclosing) = (String::new(), Vec::new());
    for piece in code.split_inclusive(['{', '}', ';']).map(str::trim) {
        if piece.ends_with('{') {
            enclosing.push(piece);
            continue;
        }
        if piece.contains("light-dark(") {
            let declaration = with_switches(piece.trim_end_matches(['}', ';']));
            rules += &format!("{}{declaration}{}\n", enclosing.concat(), "}".repeat(enclosing.len()));
        }
        if piece.ends_with('}') {
            enclosing.pop();
        }
    }
    format!("\n@supports not (color: light-dark(white, black)) {{\n{THEME_SWITCHES}{rules}}}\n")
}

/// `declaration` with each `light-dark(a, b)` as `var(--if-light, a) var(--if-dark, b)`.
fn with_switches(declaration: &str) -> String {
    let Some((before, arguments)) = declaration.split_once("light-dark(") else {
        return declaration.to_owned();
    };
    let mut depth = 0;
    let comma = arguments.find(|c| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        c == ',' && depth == 0
    });
    let Some(comma) = comma else { return declaration.to_owned() };
    let (light, rest) = arguments.split_at(comma);
    format!("{before}var(--if-light, {light}) var(--if-dark{}", with_switches(rest))
}
