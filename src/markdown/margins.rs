//! The margin by which a whole paste, or a block of code in an issue, is indented or quoted.

use pulldown_cmark::{Event, Parser, Tag};

/// The width of the blanks, `>` and `|` that start `line`, unless it has nothing else.
pub fn margin_of(line: &str) -> Option<usize> {
    line.bytes().position(|byte| !b" \t>|\r\n".contains(&byte))
}

/// `markdown` with each block of code moved to the left edge, as a reader sees it.
pub fn without_code_margins(markdown: &str) -> String {
    let (mut out, mut done) = (String::with_capacity(markdown.len()), 0);
    let events = Parser::new(markdown).into_offset_iter();
    for (_, block) in events.filter(|(event, _)| matches!(event, Event::Start(Tag::CodeBlock(_)))) {
        let start = markdown[..block.start].rfind('\n').map_or(0, |end| end + 1).max(done);
        let lines = markdown[start..block.end].split_inclusive('\n');
        let code = lines.clone().filter(|line| !line.contains("```") && !line.contains("~~~"));
        let margins: Vec<usize> = code.filter_map(margin_of).collect();
        // One line alone is rather the quoted source of a trace that was pasted with blank lines.
        let Some(&margin) = margins.iter().min().filter(|_| margins.len() > 1) else { continue };
        out.push_str(&markdown[done..start]);
        out.extend(lines.map(|line| &line[margin_of(line).map_or(0, |own| own.min(margin))..]));
        done = block.end;
    }
    out + &markdown[done..]
}
