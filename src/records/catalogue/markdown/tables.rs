//! A Markdown file that lists its errors in tables, which are read as sheets.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use crate::config::catalogue::{CatalogueConfig, CatalogueField};
use crate::diagnostic::Diagnostic;
use crate::records::catalogue::row::Row;
use crate::records::catalogue::sheet::{Sheet, SheetRow};
use crate::records::catalogue::{CatalogueProblem, Lines, names};

/// All tables with a column of codes, and a warning for each malformed one. `None` unless they make up most of `text`.
pub fn read(config: &CatalogueConfig, text: &str, lines: &Lines) -> Option<(Vec<Sheet>, Vec<Diagnostic>)> {
    let (mut sheets, mut rows, mut cells, mut cell) = (Vec::new(), Vec::new(), Vec::new(), String::new());
    let (mut link, mut length, mut problems) = (None, 0, Vec::new());
    for (event, span) in Parser::new_ext(text, Options::ENABLE_TABLES).into_offset_iter() {
        match event {
            Event::Start(Tag::Paragraph) if text[span.clone()].starts_with('|') => {
                let reason = "this table is left out, as no line of dashes matches its header".into();
                let problem = Diagnostic::warning(CatalogueProblem::Invalid { format: "Markdown", reason });
                problems.push(problem.at(Row::at(config, lines.line(span.start)).location));
            }
            Event::Start(Tag::TableCell) => cell.clear(),
            Event::InlineHtml(html) if html.trim_end_matches(['>', '/', ' ']) == "<br" => cell.push('\n'),
            Event::InlineHtml(html) if ["<!--", "<a ", "</a>"].iter().any(|tag| html.starts_with(tag)) => {}
            Event::Text(words) | Event::Code(words) | Event::InlineHtml(words) => cell += &words,
            Event::Start(Tag::Link { dest_url, .. }) => link = Some(dest_url),
            // A cell becomes plain text, so an address is written out. A code that is a link stays a code.
            Event::End(TagEnd::Link) => {
                let is_needed =
                    |url: &str| url.starts_with("http") && !cell.ends_with(url) && !names::is_code(&cell);
                if let Some(url) = link.take().filter(|url| is_needed(url)) {
                    cell.extend([" (", &url, ")"]);
                }
            }
            Event::End(TagEnd::TableCell) => cells.push(std::mem::take(&mut cell)),
            Event::End(TagEnd::TableHead | TagEnd::TableRow) => {
                rows.push(SheetRow { number: lines.line(span.start), cells: std::mem::take(&mut cells) });
            }
            Event::End(TagEnd::Table) => {
                let rows = std::mem::take(&mut rows);
                let is_header = |cell: &str| {
                    names::rank(CatalogueField::Code, cell).is_some() && cell.to_lowercase().contains("code")
                };
                if rows.iter().take(1).flat_map(SheetRow::filled).any(|(_, cell)| is_header(cell))
                    || names::most(rows.iter().skip(1), |row| {
                        row.filled().any(|(_, cell)| names::is_code(cell))
                    })
                {
                    length += span.len();
                    sheets.push(Sheet { name: None, rows });
                }
            }
            _ => {}
        }
    }
    (2 * length > text.len()).then_some((sheets, problems))
}
