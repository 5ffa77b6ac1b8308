//! The definitions of a file's links and footnotes. Where the file is cut into pieces that are rendered by
//! themselves, each piece needs a copy of those that it uses.

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::ops::Range;

use pulldown_cmark::{Event, Parser, Tag};

use super::OPTIONS;
use crate::diagnostic::{Diagnostic, Problem};
use crate::text::single_spaced;

/// All uses of definitions together may add this many times the file's length, and [`FREE_BYTES`]. So the output
/// grows with the input, even where thousands of links share one long address.
const MAX_GROWTH: usize = 4;
const FREE_BYTES: usize = 1 << 16;

#[derive(Default)]
pub struct Definitions {
    /// The text of each, by its label in lower case. That of a footnote starts with `^`.
    by_label: BTreeMap<String, String>,
    /// Where those stand that the file uses, in order.
    pub used: Vec<Range<usize>>,
    bytes_left: Cell<usize>,
    is_over_limit: Cell<bool>,
}

impl Definitions {
    pub fn of(text: &str) -> Self {
        if !text.contains("]:") {
            return Self::default();
        }
        // No tag may open a block that hides a definition. `<` must stay where it starts an address or a comment.
        let mut masked = text.replace("\n<", "\nx").replace("\nx!--", "\n<!--");
        if masked.starts_with('<') && !masked.starts_with("<!--") {
            masked.replace_range(..1, "x");
        }
        let mut events = Parser::new_ext(&masked, OPTIONS).into_offset_iter();
        let footnote = |(event, span)| match event {
            Event::Start(Tag::FootnoteDefinition(label)) => Some((normal(&format!("^{label}")), span)),
            _ => None,
        };
        let mut all: Vec<(String, Range<usize>)> = events.by_ref().filter_map(footnote).collect();
        all.extend(
            events.reference_definitions().iter().map(|(label, link)| (normal(label), link.span.clone())),
        );
        all.sort_by_key(|(_, span)| span.start);

        let uses: BTreeSet<String> =
            labels(text).filter(|label| !label.is_definition).map(|label| label.name).collect();
        let mut definitions =
            Self { bytes_left: (MAX_GROWTH * text.len() + FREE_BYTES).into(), ..Self::default() };
        for (label, span) in all.into_iter().filter(|(label, _)| uses.contains(label)) {
            let definition = text[span.clone()].trim_end();
            if definitions.used.last().is_none_or(|last| last.end <= span.start) {
                definitions.used.push(span.start..span.start + definition.len());
            }
            definitions.by_label.entry(label).or_insert_with(|| definition.replace("\r\n", "\n"));
        }
        definitions
    }

    /// `piece` and the definitions that it uses but does not hold.
    pub fn append_to(&self, mut piece: String) -> String {
        if self.by_label.is_empty() {
            return piece;
        }
        let (own, used): (Vec<Label>, Vec<Label>) = labels(&piece).partition(|label| label.is_definition);
        let mut present: BTreeSet<String> = own.into_iter().map(|label| label.name).collect();
        let mut wanted = VecDeque::from(used);
        while let Some(Label { name, .. }) = wanted.pop_front() {
            let Some(definition) = self.by_label.get(&name) else { continue };
            let Some(bytes_left) = self.bytes_left.get().checked_sub(definition.len()) else {
                self.is_over_limit.set(true);
                continue;
            };
            self.bytes_left.set(bytes_left);
            if present.insert(name) {
                piece.extend(["\n\n", definition]);
                // A footnote may hold links and footnotes of its own.
                wanted.extend(labels(definition));
            }
        }
        piece
    }

    /// A warning, if a piece went without a definition because of the limit.
    pub fn over_limit(&self) -> Option<Diagnostic> {
        self.is_over_limit.get().then(|| Diagnostic::warning(DefinitionProblem::OverLimit))
    }
}

#[derive(Debug, thiserror::Error)]
enum DefinitionProblem {
    #[error(
        "links and footnotes repeat their definitions too often, so the later ones show as they are typed"
    )]
    OverLimit,
}

impl Problem for DefinitionProblem {
    fn code(&self) -> &'static str {
        "EB120"
    }
}

struct Label {
    name: String,
    is_definition: bool,
}

/// Everything in square brackets that could be a label.
fn labels(text: &str) -> impl Iterator<Item = Label> {
    text.match_indices('[').filter_map(|(start, _)| {
        let rest = &text[start + 1..];
        let (inside, after) = rest.split_at(rest.find(['[', ']'])?);
        let before = text[..start].trim_end_matches([' ', '>']);
        let is_definition = after.starts_with("]:") && (before.is_empty() || before.ends_with('\n'));
        after.starts_with(']').then(|| Label { name: normal(inside), is_definition })
    })
}

fn normal(label: &str) -> String {
    single_spaced(label).to_lowercase()
}
