//! Makes plain Markdown of the fences in which MyST writes Sphinx's directives, such as ```` ```{note} ````.

use crate::markdown::CodeRanges;

const INCLUDES: &[&str] = &["include", "literalinclude", "toctree", "contents"];
const CODE: &[&str] = &["code", "code-block", "sourcecode"];
const CALLOUTS: &[&str] =
    &["note", "hint", "tip", "important", "warning", "caution", "danger", "seealso", "admonition"];

/// On the same lines. The files that would be brought in are added to `included`.
pub fn as_markdown(text: &str, included: &mut Vec<String>) -> String {
    if !text.contains("```{") {
        return text.to_owned();
    }
    let (code, mut shown, mut start) = (CodeRanges::of(text), String::new(), 0_usize);
    // The directive that is open, with its fence, and whether its options may still follow.
    let (mut open, mut has_options) = (None, false);
    for line in text.split_inclusive('\n') {
        let (content, indent) = (line.trim(), &line[..line.len() - line.trim_start_matches(' ').len()]);
        let (fence, rest) = content.split_at(content.len() - content.trim_start_matches('`').len());
        let directive = rest.strip_prefix('{').and_then(|rest| rest.split_once('}'));
        let directive =
            directive.filter(|(name, _)| [INCLUDES, CODE, CALLOUTS].iter().any(|all| all.contains(name)));
        has_options &= content.starts_with(':');
        match (open, directive) {
            // Within another fence, it is an example.
            (None, Some((name, argument)))
                if fence.len() > 2 && (start == 0 || !code.contains(start - 1)) =>
            {
                (open, has_options) = (Some((name, fence)), true);
                match argument.trim() {
                    language if CODE.contains(&name) => shown.extend([indent, fence, language]),
                    title if CALLOUTS.contains(&name) => shown.extend([indent, ":::", name, " ", title]),
                    file => included.extend((!file.is_empty()).then(|| file.to_owned())),
                }
                shown.push('\n');
            }
            (Some((name, fence)), _) => {
                let is_end = content == fence;
                match has_options || INCLUDES.contains(&name) {
                    true => shown.push('\n'),
                    false if is_end && CALLOUTS.contains(&name) => shown.extend([indent, ":::\n"]),
                    false => shown += line,
                }
                open = open.filter(|_| !is_end);
            }
            _ => shown += line,
        }
        start += line.len();
    }
    shown
}
