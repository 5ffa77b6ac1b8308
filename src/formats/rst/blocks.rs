//! Sections, paragraphs, lists, quotations and literal blocks.

use super::inline::{Targets, anonymous_target};
use super::{Line, dedented, indented, joined, paragraph, tables};
use crate::text::delimiter;

/// What is nested deeper is shown as it was typed, which bounds the recursion.
const MAX_NESTING: usize = 16;

pub struct Converter {
    pub targets: Targets,
    pub included: Vec<String>,
    /// Of literal blocks, as the last `highlight` directive set it.
    pub language: String,
    /// The styles of title in the order of their first use, which gives their levels: the sign, and whether it also
    /// stands above.
    styles: Vec<(char, bool)>,
    /// Of the current section.
    pub level: usize,
    /// 1 outside any list, quotation or directive.
    pub depth: usize,
    /// Whether a term of the current section has headed further terms. It and those after it are then headings.
    has_groups: bool,
}

/// How many lines of the source a block takes, and its Markdown.
pub type Block = (usize, Vec<Line>);

impl Converter {
    pub fn new(targets: Targets) -> Self {
        Self {
            targets,
            included: Vec::new(),
            language: "text".into(),
            styles: Vec::new(),
            level: 0,
            depth: 0,
            has_groups: false,
        }
    }

    pub fn blocks(&mut self, mut lines: &[Line]) -> Vec<Line> {
        if self.depth >= MAX_NESTING {
            return fenced("text", lines);
        }
        self.depth += 1;
        let mut all = Vec::new();
        while let Some(first) = lines.first() {
            let (length, block) = if first.is_blank() { (1, Vec::new()) } else { self.block(lines) };
            append(&mut all, block);
            lines = &lines[length..];
        }
        self.depth -= 1;
        all
    }

    fn block(&mut self, lines: &[Line]) -> Block {
        let first = &lines[0];
        if first.indent() > 0 {
            return self.quotation(indented(lines));
        }
        if first.text == ".." || first.text.starts_with(".. ") {
            return self.explicit(lines);
        }
        if anonymous_target(&first.text).is_some() {
            return (1, Vec::new());
        }
        if first.text.starts_with(">>>") {
            return (paragraph(lines).len(), fenced("pycon", paragraph(lines)));
        }
        (tables::drawn(lines).map(|(length, table)| (length, self.table(table))))
            .or_else(|| self.section(lines))
            .or_else(|| self.list_item(lines))
            .or_else(|| self.field(lines))
            .or_else(|| self.line_block(lines))
            .unwrap_or_else(|| self.text(lines))
    }

    fn section(&mut self, lines: &[Line]) -> Option<Block> {
        let Some((title, style)) = title(lines).filter(|_| self.depth == 1) else {
            // Alone, such a line only parts two passages.
            let is_rule = lines[0].adornment().is_some() && lines[0].text.len() > 3;
            return is_rule.then(|| (1, Vec::new()));
        };
        if !self.styles.contains(&style) {
            self.styles.push(style);
        }
        self.level = 1 + self.styles.iter().position(|known| *known == style)?;
        self.has_groups = false;
        let text = self.targets.inline(title.text.trim());
        Some((2 + usize::from(style.1), vec![title.with(heading(self.level, &text))]))
    }

    fn quotation(&mut self, lines: &[Line]) -> Block {
        let content = dedented(lines);
        let converted = self.blocks(&content);
        // People indent a list, a table or all the paragraphs of a section without meaning to quote them.
        let is_quoted = marker(&content[0].text).is_none()
            && !content.iter().any(Line::is_blank)
            && converted.first().is_some_and(|line| !line.text.starts_with(['|', '>']));
        (lines.len(), if is_quoted { prefixed("> ", "> ", converted) } else { converted })
    }

    fn list_item(&mut self, lines: &[Line]) -> Option<Block> {
        let (length, content) = item(lines)?;
        let typed = marker(&lines[0].text)?;
        let marker = match typed.trim_matches(['(', ')', '.']).parse::<u16>() {
            Ok(number) => format!("{number}. "),
            Err(_) if typed.ends_with(['.', ')']) => "1. ".to_owned(),
            Err(_) => "- ".to_owned(),
        };
        Some((length, prefixed(&marker, &" ".repeat(marker.len()), self.blocks(&content))))
    }

    /// `:Name: value`. One without a value, such as `:orphan:`, is a setting.
    fn field(&mut self, lines: &[Line]) -> Option<Block> {
        let (name, value) = field(&lines[0].text)?;
        let below = indented(&lines[1..]);
        let content = self.blocks(&hanging(lines[0].with(value), below));
        let mut block = Vec::new();
        if !content.is_empty() && self.level + self.depth > 1 {
            block.push(lines[0].with(format!("**{}:**", self.targets.inline(name))));
            append(&mut block, content);
        }
        Some((1 + below.len(), block))
    }

    /// Lines that start with `|` keep their breaks.
    fn line_block(&self, lines: &[Line]) -> Option<Block> {
        let starts_line = |line: &Line| line.text == "|" || line.text.starts_with("| ");
        let lines = starts_line(&lines[0]).then(|| paragraph(lines))?;
        let shown = lines.chunk_by(|_, next| !starts_line(next));
        let shown: Vec<_> = shown.map(|line| self.targets.inline(joined(line)[1..].trim())).collect();
        Some((lines.len(), vec![lines[0].with(shown.join("<br>"))]))
    }

    /// A paragraph, with the literal block that its `::` announces, or a term with its definition.
    fn text(&mut self, lines: &[Line]) -> Block {
        let length = paragraph(lines).iter().take_while(|line| line.indent() == 0).count();
        let (text, below) = (joined(&lines[..length]), indented(&lines[length..]));
        if let Some(words) = text.strip_suffix("::") {
            let colon = if words.is_empty() || words.ends_with(' ') { "" } else { ":" };
            let words = self.targets.inline(words.trim_end()) + colon;
            let mut block = Vec::from_iter((!words.is_empty()).then(|| lines[0].with(words)));
            append(&mut block, fenced(&self.language, &dedented(below)));
            return (length + below.len(), block);
        }
        let text = self.targets.inline(&text);
        if length == 1 && below.first().is_some_and(|line| !line.is_blank()) {
            let definition = dedented(below);
            self.has_groups |= self.depth == 1 && is_glossary(&definition);
            let is_group = self.has_groups && self.depth == 1;
            let term = if is_group { heading(self.level.max(1) + 1, &text) } else { bold(&text) };
            let mut block = vec![lines[0].with(term)];
            append(&mut block, self.blocks(&definition));
            return (1 + below.len(), block);
        }
        (length, vec![lines[0].with(text)])
    }
}

/// Whether `lines` start with a term and its definition, and have several more.
fn is_glossary(lines: &[Line]) -> bool {
    let is_term = |pair: &[Line]| {
        pair[0].text.starts_with(|c: char| c.is_alphanumeric() || c == '`')
            && marker(&pair[0].text).is_none()
            && pair[1].indent() > 0
    };
    lines.windows(2).next().is_some_and(is_term) && lines.windows(2).filter(|pair| is_term(pair)).count() > 2
}

/// The title with which `lines` start, and its style.
pub fn title(lines: &[Line]) -> Option<(&Line, (char, bool))> {
    match lines {
        [above, title, below, ..] if above.adornment().is_some() && !title.is_blank() => {
            Some((title, (below.adornment().filter(|_| above.adornment() == below.adornment())?, true)))
        }
        // Sphinx also takes a line that is too short, from four signs on.
        [title, below, ..] if below.text.len() >= title.text.chars().count().min(4) => {
            Some((title, (below.adornment().filter(|_| !title.is_blank())?, false)))
        }
        _ => None,
    }
}

/// The bullet or the number with which `text` starts.
fn marker(text: &str) -> Option<&str> {
    let word = text.split(' ').next()?;
    let is_number = word.trim_start_matches('(').strip_suffix(['.', ')']).is_some_and(|number| {
        number.parse::<u16>().is_ok() || matches!(number.as_bytes(), [b'#' | b'a'..=b'z'])
    });
    (is_number || ["-", "*", "+", "•"].contains(&word)).then_some(word)
}

/// How many lines the list item at the start of `lines` takes, and its content.
pub fn item(lines: &[Line]) -> Option<(usize, Vec<Line>)> {
    let first = lines.first()?;
    let (marker, below) = (marker(&first.text)?, indented(&lines[1..]));
    let text = first.text[marker.len()..].trim_start();
    let column = first.text.chars().count() - text.chars().count();
    let inside = below.iter().map(|line| line.with(&line.text[line.indent().min(column)..]));
    let content: Vec<Line> = std::iter::once(first.with(text)).chain(inside).collect();
    Some((1 + below.len(), dedented(&content)))
}

/// The name and the value of `:name: value`.
pub fn field(text: &str) -> Option<(&str, &str)> {
    let (name, value) = text.strip_prefix(':')?.split_once(':')?;
    (!name.is_empty() && (value.is_empty() || value.starts_with(' '))).then(|| (name, value.trim()))
}

/// A block that starts after a marker on its `first` line, and goes on `below` at any indentation.
pub fn hanging(first: Line, below: &[Line]) -> Vec<Line> {
    let gap = below.first().filter(|line| line.is_blank()).cloned();
    std::iter::once(first).chain(gap).chain(dedented(below)).collect()
}

pub fn heading(level: usize, text: &str) -> String {
    format!("{} {text}", "#".repeat(level.min(6)))
}

pub fn bold(markdown: &str) -> String {
    if markdown.contains("**") { markdown.to_owned() } else { format!("**{markdown}**") }
}

/// Adds `block` after a blank line.
pub fn append(all: &mut Vec<Line>, block: Vec<Line>) {
    all.extend(block.first().filter(|_| !all.is_empty()).map(|first| first.with("")));
    all.extend(block);
}

pub fn prefixed(first: &str, others: &str, mut lines: Vec<Line>) -> Vec<Line> {
    for (index, line) in lines.iter_mut().enumerate() {
        let prefix = if index == 0 { first } else { others };
        line.text.insert_str(0, if line.is_blank() { prefix.trim_end() } else { prefix });
    }
    lines
}

pub fn fenced(language: &str, code: &[Line]) -> Vec<Line> {
    let (Some(first), Some(last)) = (code.first(), code.last()) else { return Vec::new() };
    let fence = delimiter(&joined(code), '`', 3);
    [&[first.with(format!("{fence}{language}"))], code, &[last.with(fence)]].concat()
}
