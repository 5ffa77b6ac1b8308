//! The top-level blocks of a Markdown text, and the text inside a fence or a list item.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

use crate::markdown::{self, Definitions, callouts, comments, math};

pub struct Block {
    /// From the start of its first line.
    pub span: Range<usize>,
    pub kind: BlockKind,
}

pub enum BlockKind {
    Heading {
        level: usize,
        title: Range<usize>,
    },
    Code(Code),
    List {
        first_number: Option<u64>,
        items: Vec<Range<usize>>,
    },
    Paragraph,
    /// Such as a table, a quote or a callout.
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

/// What belongs to no block.
pub struct Asides {
    /// Where the comments and the definitions stand, in order.
    holes: Vec<Range<usize>>,
    pub definitions: Definitions,
}

impl Asides {
    /// The part `span` of `text` without them.
    pub fn cut(&self, text: &str, span: &Range<usize>) -> String {
        comments::cut(text, span.clone(), &self.holes)
    }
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
pub fn parse(text: &str, start: usize) -> (Vec<Block>, Asides) {
    let visible = Visible::of(text, start);
    let definitions = Definitions::of(&visible.text);
    let masked = mask(&visible.text);
    let (mut blocks, mut depth, mut is_skipped) = (Vec::<Block>::new(), 0, false);
    for (event, found) in Parser::new_ext(&masked, markdown::OPTIONS).into_offset_iter() {
        let span = || visible.in_file(&found);
        match (&event, depth, blocks.last_mut().map(|block| &mut block.kind)) {
            (Event::End(_), ..) => {}
            (_, 0, _) => {
                is_skipped = definitions.used.binary_search_by_key(&found.start, |used| used.start).is_ok();
                let span = from_line_start(text, span());
                blocks
                    .extend((!is_skipped).then(|| Block { kind: kind_of(&event, text, span.clone()), span }));
            }
            _ if is_skipped => {}
            (Event::Start(Tag::Item), 1, Some(BlockKind::List { items, .. })) => {
                items.push(from_line_start(text, span()));
            }
            (_, 1, Some(BlockKind::Heading { title, .. })) => {
                *title = if title.start == title.end { span() } else { title.start..span().end };
            }
            _ => {}
        }
        match event {
            Event::Start(_) => depth += 1,
            Event::End(_) => depth -= 1,
            _ => {}
        }
    }
    let mut holes: Vec<Range<usize>> = definitions.used.iter().map(|used| visible.in_file(used)).collect();
    holes.extend(visible.comments);
    holes.sort_by_key(|hole| hole.start);
    // A footnote may hold a comment.
    holes.dedup_by(|inner, outer| inner.end <= outer.end);
    (blocks, Asides { holes, definitions })
}

/// A file's body without its comments.
struct Visible {
    text: String,
    /// Where they stood in the file.
    comments: Vec<Range<usize>>,
    /// For the start and for each comment: its place in `text`, and how far the file is ahead from there on.
    shifts: Vec<(usize, usize)>,
}

impl Visible {
    fn of(file: &str, start: usize) -> Self {
        let in_file = |comment: Range<usize>| start + comment.start..start + comment.end;
        let comments: Vec<Range<usize>> = comments::find(&file[start..]).into_iter().map(in_file).collect();
        let mut shifts = vec![(0, start)];
        for comment in &comments {
            let ahead = shifts[shifts.len() - 1].1;
            shifts.push((comment.start - ahead, ahead + comment.len()));
        }
        Self { text: comments::cut(file, start..file.len(), &comments), comments, shifts }
    }

    /// It neither starts nor ends with a comment.
    fn in_file(&self, span: &Range<usize>) -> Range<usize> {
        let ahead = |of: usize| self.shifts[self.shifts.partition_point(|(at, _)| *at <= of) - 1].1;
        span.start + ahead(span.start)..span.end + ahead(span.end.saturating_sub(1).max(span.start))
    }
}

/// A copy of the same length, in which the parser finds the blocks that a record is cut at.
fn mask(text: &str) -> String {
    // No tag may open a block that hides the headings after it. A lone CR, as in an excerpt, does not end a line.
    // A pasted heading may have a no-break space.
    let mut masked = text.replace('<', "x").replace('\r', " ").replace("#\u{a0}", "#  ").into_bytes();
    // A callout, a fold or a formula is one block, whatever it holds. Here it becomes a rule.
    let callouts = callouts::find(text).into_iter().map(|callout| callout.span);
    for span in callouts.chain(folds(text)).chain(math::blocks(text)) {
        masked[span].fill(b'_');
    }
    // Only whole characters were replaced.
    String::from_utf8(masked).unwrap_or_default()
}

/// Each outermost `<details>` that starts a line, to the end of the line that closes it.
fn folds(text: &str) -> Vec<Range<usize>> {
    let (mut folds, mut open) = (Vec::new(), Vec::new());
    if !text.contains("</details>") {
        return folds;
    }
    let code = markdown::CodeRanges::of(text);
    for (at, _) in text.match_indices('<').filter(|(at, _)| !code.contains(*at)) {
        if text[at..].starts_with("<details") {
            open.push(at);
        } else if let Some(start) = open.pop_if(|_| text[at..].starts_with("</details>")) {
            let before = text[..start].trim_end_matches(' ');
            if open.is_empty() && (before.is_empty() || before.ends_with('\n')) {
                folds.push(start..text[at..].find(['\r', '\n']).map_or(text.len(), |length| at + length));
            }
        }
    }
    folds
}

fn kind_of(event: &Event, text: &str, span: Range<usize>) -> BlockKind {
    match event {
        Event::Start(Tag::Heading { level, .. }) => {
            BlockKind::Heading { level: *level as usize, title: span.start..span.start }
        }
        Event::Start(Tag::List(first_number)) => {
            BlockKind::List { first_number: *first_number, items: Vec::new() }
        }
        Event::Start(Tag::Paragraph) => BlockKind::Paragraph,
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

    /// What follows the opening fence of `block`, such as a language.
    pub fn info<'a>(&self, file: &'a str, block: &Block) -> &'a str {
        file[block.span.start..self.lines.start].trim().trim_start_matches(['`', '~'])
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
