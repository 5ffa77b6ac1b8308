//! Removes what the grammar misreads in the head of a declaration. None of it bears on a message.

const MODIFIERS: [&str; 10] =
    ["abstract", "actual", "expect", "external", "final", "internal", "open", "private", "public", "sealed"];

pub fn simplified(text: &str) -> String {
    let mut code = String::with_capacity(text.len());
    let (mut is_in_string, mut follows_class_name) = (false, false);
    for line in text.split('\n') {
        let start = line.trim_start();
        let is_comment = start.starts_with(['/', '*']);
        let kept = match start.find("constructor(") {
            _ if is_in_string => line,
            // Nothing but a line break may stand between a class's name and its parameters.
            _ if follows_class_name && is_comment && is_before_constructor(text, line) => "",
            Some(at) if follows_class_name && !is_comment => &start[at + "constructor".len()..],
            _ => without_modifiers(start).or_else(|| without_context(start)).unwrap_or(line),
        };
        if !is_comment {
            follows_class_name =
                start.split(' ').any(|word| word == "class") && !start.contains(['(', '{', '"']);
            is_in_string ^= line.matches("\"\"\"").count() % 2 == 1;
        }
        code.extend([kept, "\n"]);
    }
    code
}

/// Whether the first line of code from `line` on, which is a part of `text`, declares a constructor.
fn is_before_constructor(text: &str, line: &str) -> bool {
    let rest = &text[line.as_ptr().addr() - text.as_ptr().addr()..];
    let code = rest.lines().take(100).find(|line| !line.trim_start().starts_with(['/', '*']));
    code.is_some_and(|code| code.contains("constructor("))
}

/// With two modifiers, `internal sealed class Shape {` is taken for a call of an infix function.
fn without_modifiers(line: &str) -> Option<&str> {
    let mut rest = line;
    while let Some((_, after)) = rest.split_once(' ').filter(|(word, _)| MODIFIERS.contains(word)) {
        rest = after;
    }
    let declares_type = rest.split(' ').take(2).any(|word| matches!(word, "class" | "interface" | "object"));
    (declares_type && rest.len() < line.len()).then_some(rest)
}

/// Kotlin 2's `context(log: Logger)` before a declaration is unknown to the grammar.
fn without_context(line: &str) -> Option<&str> {
    let (parameters, rest) = line.strip_prefix("context(")?.split_once(')')?;
    (parameters.contains(": ") && !parameters.contains(['"', '{', '('])).then_some(rest)
}
