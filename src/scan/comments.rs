//! Blanks the comments of a file or an excerpt without a grammar, so in any language.
//! Strings are followed only within a line, since an excerpt may start inside one.

use crate::model::language::Row;

/// `text` with a space for each byte of a comment, so that offsets hold for both.
pub fn blanked(path: &str, text: &str) -> String {
    let row = Row::of_path(path);
    let mut code = String::with_capacity(text.len());
    let mut is_in_block = false;
    for line in text.split_inclusive('\n') {
        let mut rest = line.trim_end_matches('\n');
        while !rest.is_empty() {
            let start = if is_in_block { 0 } else { comment_start(rest, row).unwrap_or(rest.len()) };
            let (before, comment) = rest.split_at(start);
            is_in_block |= comment.starts_with("/*");
            let block_end = comment.find("*/").filter(|_| is_in_block).map(|at| at + 2);
            is_in_block &= block_end.is_none();
            let length = block_end.unwrap_or(comment.len());
            code.push_str(before);
            code.extend(std::iter::repeat_n(' ', length));
            rest = &comment[length..];
        }
        code.extend(line.ends_with('\n').then_some('\n'));
    }
    code
}

fn comment_start(line: &str, row: &Row) -> Option<usize> {
    let signs = row.comments;
    // A pattern of a shell's `case`, such as `/*)`, opens no comment.
    let pattern = line.trim_start().strip_prefix("/*");
    if pattern.is_some_and(|rest| !signs.contains(&"/*") || rest.starts_with([')', '|'])) {
        return line.find(" #");
    }
    if row.starts_comment(line) {
        return Some(line.len() - line.trim_start().len());
    }
    let mut string_end = 0;
    for (at, character) in line.char_indices().filter(|(_, character)| character.is_ascii_punctuation()) {
        let (before, rest) = line.split_at(at);
        match character {
            _ if at < string_end => {}
            // A lifetime or an apostrophe need not be closed.
            '\'' if before.ends_with(['&', '<']) => {}
            '\'' => string_end = at + string_length(rest).unwrap_or(0),
            '"' | '`' => string_end = at + string_length(rest)?,
            _ if signs.iter().any(|sign| rest.starts_with(sign)) && !is_text(before, rest) => {
                return Some(at);
            }
            _ => {}
        }
    }
    None
}

/// Whether the sign with which `rest` starts is part of a URL, a glob, a regular expression or an
/// interpolation, as it may be in a string of several lines.
fn is_text(before: &str, rest: &str) -> bool {
    let follows_name = before.ends_with(|c: char| c.is_alphanumeric() || matches!(c, '.' | '*' | '/' | '['));
    before.ends_with(['\\', '$'])
        || rest.starts_with("#{")
        || rest.starts_with("/*)")
        || rest.starts_with("//") && before.ends_with(':')
        || rest.starts_with("/*") && follows_name && !rest.starts_with("/* ")
}

/// The length, with its quotes, of the string with which `text` starts, if it ends on the same line.
pub fn string_length(text: &str) -> Option<usize> {
    let mut characters = text.char_indices();
    let (_, quote) = characters.next()?;
    loop {
        match characters.next()? {
            (_, '\n') => return None,
            (_, '\\') => drop(characters.next().filter(|&(_, escaped)| escaped != '\n')?),
            (at, character) if character == quote => return Some(at + 1),
            _ => {}
        }
    }
}
