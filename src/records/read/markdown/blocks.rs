//! The top-level blocks of a Markdown text, and the text inside a fence or a list item.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag};

pub struct Block {
    /// From the start of its first line.
    pub span: Range<usize>,
    pub kind: BlockKind,
}

pub enum BlockKind {
    Heading { level: usize, title: Range<usize> },
    Code(Code),
    List { items: Vec<Range<usize>> },
    Other,
}

pub struct Code {
    /// The whole lines between the fences, or those of an indented block.
    pub lines: Range<usize>,
    pub is_closed: bool,
    indent: usize,
    /// The fences end in CRLF, so the CRs between them are the file's and not the code's.
    has_crlf_fence: bool,
}

/// A link whose address is given elsewhere in the file.
pub struct Reference {
    pub link: Range<usize>,
    pub definition: Range<usize>,
}

impl Block {
    pub fn is_heading(&self) -> bool {
        matches!(self.kind, BlockKind::Heading { .. })
    }

    pub fn code(&self) -> Option<&Code> {
        if let BlockKind::Code(code) = &self.kind { Some(code) } else { None }
    }
}

/// Parses `text` from `start` on.
pub fn parse(text: &str, start: usize) -> (Vec<Block>, Vec<Reference>) {
    // Raw HTML is text, so a tag must not open a block that hides the headings after it.
    // A lone CR, as in an excerpt, does not end a line. A pasted heading may have a no-break space.
    let masked = text[start..].replace('<', "x").replace('\r', " ").replace("#\u{a0}", "#  ");
    let mut events = Parser::new_ext(&masked, Options::ENABLE_TABLES).into_offset_iter();
    let (mut blocks, mut references, mut depth) = (Vec::<Block>::new(), Vec::new(), 0);
    while let Some((event, span)) = events.next() {
        let span = start + span.start..start + span.end;
        let last = blocks.last_mut().map(|block| &mut block.kind);
        match (&event, depth, last) {
            (Event::End(_), ..) => {}
            (_, 0, _) => {
                let span = from_line_start(text, span.clone());
                blocks.push(Block { kind: kind_of(&event, text, span.clone()), span });
            }
            (Event::Start(Tag::Item), 1, Some(BlockKind::List { items })) => {
                items.push(from_line_start(text, span.clone()));
            }
            (_, 1, Some(BlockKind::Heading { title, .. })) => {
                *title = if title.start == title.end { span.clone() } else { title.start..span.end };
            }
            _ => {}
        }
        if let Event::Start(Tag::Link { id, .. } | Tag::Image { id, .. }) = &event
            && let Some(definition) = events.reference_definitions().get(id)
            // The parser limits how much the addresses of links can repeat, but not their padding.
            && definition.span.len() <= 2 * (id.len() + definition.dest.len() + definition.title.as_deref().map_or(0, str::len)) + 64
        {
            let definition = start + definition.span.start..start + definition.span.end;
            references.push(Reference { link: span, definition });
        }
        match event {
            Event::Start(_) => depth += 1,
            Event::End(_) => depth -= 1,
            _ => {}
        }
    }
    (blocks, references)
}

fn kind_of(event: &Event, text: &str, span: Range<usize>) -> BlockKind {
    match event {
        Event::Start(Tag::Heading { level, .. }) => {
            BlockKind::Heading { level: *level as usize, title: span.start..span.start }
        }
        Event::Start(Tag::List(_)) => BlockKind::List { items: Vec::new() },
        Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(_))) => BlockKind::Code(Code::fenced(text, span)),
        Event::Start(Tag::CodeBlock(CodeBlockKind::Indented)) => {
            let has_crlf_fence = text[span.clone()].contains("\r\n");
            BlockKind::Code(Code { lines: span, is_closed: true, indent: 4, has_crlf_fence })
        }
        _ => BlockKind::Other,
    }
}

impl Code {
    fn fenced(text: &str, span: Range<usize>) -> Self {
        let block = &text[span.clone()];
        let opening = block.split_inclusive('\n').next().unwrap_or_default();
        let fence = opening.trim_start();
        let mark = if fence.starts_with('~') { '~' } else { '`' };
        let fence = &fence[..fence.len() - fence.trim_start_matches(mark).len()];
        let last = block[opening.len()..].split_inclusive('\n').next_back().unwrap_or_default();
        let is_closed = last.trim().starts_with(fence) && last.trim().chars().all(|c| c == mark);
        Self {
            lines: span.start + opening.len()..span.end - if is_closed { last.len() } else { 0 },
            is_closed,
            indent: opening.len() - opening.trim_start().len(),
            has_crlf_fence: opening.ends_with("\r\n") || (is_closed && last.contains('\r')),
        }
    }

    /// The code, without the line end of its last line.
    pub fn text(&self, file: &str) -> String {
        let lines = file[self.lines.clone()].split_inclusive('\n');
        let mut code: String = lines.map(|line| unindent(line, self.indent)).collect();
        if self.has_crlf_fence {
            code = code.replace("\r\n", "\n");
        }
        code.truncate(code.strip_suffix('\n').map_or(code.len(), str::len));
        code
    }
}

/// The Markdown of a list item, without its marker and the indentation that goes with that.
pub fn item_text(item: &str) -> String {
    let marker = item.trim_start().trim_start_matches(|c: char| c.is_ascii_digit());
    let content = marker.get(1..).unwrap_or_default().trim_start_matches([' ', '\t']);
    let indent = item[..item.len() - content.len()].chars().fold(0, column_after);
    let mut lines = content.split_inclusive('\n');
    let first = lines.next();
    first.into_iter().chain(lines.map(|line| unindent(line, indent))).collect()
}

fn unindent(line: &str, columns: usize) -> &str {
    let mut column = 0;
    line.trim_start_matches(|c| {
        let is_indent = column < columns && matches!(c, ' ' | '\t');
        column = column_after(column, c);
        is_indent
    })
}

fn column_after(column: usize, c: char) -> usize {
    if c == '\t' { (column / 4 + 1) * 4 } else { column + 1 }
}

/// Widens `span` over the indentation before it.
fn from_line_start(text: &str, span: Range<usize>) -> Range<usize> {
    text[..span.start].trim_end_matches([' ', '\t']).len()..span.end
}
