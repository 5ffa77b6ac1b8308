//! Prints diagnostics as rustc does. The only control characters in the result are its own line
//! ends and colour codes.

use std::collections::BTreeMap;

use annotate_snippets::{AnnotationKind, Group, Level as Style, Origin, Renderer, Snippet};
use anstream::adapter::strip_str;

use super::{Diagnostic, Level, printable, sorted};

/// How many diagnostics of one kind are printed in full, and of how many more the place is given.
const IN_FULL: usize = 5;
const BY_PLACE: usize = 10;

/// The diagnostics as people read them: sorted, with repeats folded, and with colour codes.
pub fn human(diagnostics: &[Diagnostic]) -> String {
    let mut kinds: BTreeMap<_, Vec<&Diagnostic>> = BTreeMap::new();
    for diagnostic in sorted(diagnostics) {
        let field = diagnostic.field.as_deref().and_then(|path| path.split('[').next());
        kinds.entry((diagnostic.code, diagnostic.level, field)).or_default().push(diagnostic);
    }
    let mut shown = Vec::new();
    for kind in kinds.values() {
        let (in_full, folded) = kind.split_at(kind.len().min(IN_FULL));
        let omitted: usize = kind.iter().map(|diagnostic| diagnostic.omitted as usize).sum();
        shown.extend(in_full.iter().map(|diagnostic| (*diagnostic, None)));
        if let Some((_, note)) = shown.last_mut().filter(|_| folded.len() + omitted > 0) {
            *note = Some(fold(folded, omitted));
        }
    }
    shown.sort();
    shown.into_iter().map(|(diagnostic, note)| render(group(diagnostic, note))).collect()
}

fn render(group: Group) -> String {
    // Excerpts are already short, so the renderer is not to cut them again.
    let text = Renderer::styled().term_width(usize::from(u16::MAX)).render(&[group]);
    // A snippet would count its column from the start of the excerpt, so an origin gives the place.
    // That leaves the snippet with an empty heading of its own.
    let lines = text.lines().filter(|line| strip_str(line).to_string().trim() != ":::");
    lines.chain([""]).flat_map(|line| [line, "\n"]).collect()
}

fn fold(folded: &[&Diagnostic], omitted: usize) -> String {
    let total = folded.len() + omitted;
    let mut note = format!("and {total} more like this");
    for diagnostic in folded.iter().take(BY_PLACE) {
        let place = diagnostic.location.as_ref().map_or(diagnostic.message.clone(), ToString::to_string);
        note = format!("{note}\n  {}", printable(&place));
    }
    if total > BY_PLACE {
        note.push_str("\n  …");
    }
    note
}

fn group(diagnostic: &Diagnostic, note: Option<String>) -> Group<'_> {
    let style = match diagnostic.level {
        Level::Error => Style::ERROR,
        Level::Warning => Style::WARNING,
        Level::Note => Style::NOTE,
    };
    let mut group =
        Group::with_title(style.primary_title(printable(&diagnostic.message)).id(diagnostic.code));
    if let Some(location) = &diagnostic.location {
        let origin = Origin::path(printable(&super::shown_path(&location.file)).into_owned());
        group = group.element(match location.line {
            0 => origin,
            line => origin.line(line as usize).char_column(location.column as usize),
        });
        if let Some(excerpt) = &diagnostic.excerpt {
            let snippet = Snippet::source(&excerpt.text).line_start(location.line as usize);
            group = group.element(snippet.annotation(AnnotationKind::Primary.span(excerpt.span())));
        }
    }
    let help = diagnostic.help.iter().map(|help| Style::HELP.message(printable(help)));
    group.elements(help).elements(note.map(|note| Style::NOTE.message(note)))
}
