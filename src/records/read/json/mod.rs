//! Reads a file of JSON in any of its layouts. One thread cuts the stream into pieces, and all of
//! them parse those, a batch at a time.

mod broken;
mod extent;
mod split;

use std::mem;
use std::ops::ControlFlow::{Break, Continue};
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use encoding_rs::UTF_8;
use split::Piece;

use super::derived::Derived;
use super::items::kind::{self, Kind};
use super::items::{self, Findings, Format, keys};
use super::stream::Stream;
use super::{Item, Sink};
use crate::diagnostic::{Diagnostic, Location};
use crate::formats::json;
use crate::formats::tree::Node;
use crate::fs::encoding;

const BATCH_BYTES: usize = 128 << 10;
/// The deepest field that a diagnostic can point to is `record.sections[0].title`.
const FIELD_LEVELS: usize = 4;

/// Whether a file that starts with `head` is meant as JSON. Unless its name says that it is, a
/// bracket is not enough: logs, INI files and templates start with one too.
pub fn is_likely(head: &[u8], is_named_json: bool) -> bool {
    let text = &head[split::decoration(head)..];
    let after_brackets = text.iter().find(|byte| **byte != b'[' && !byte.is_ascii_whitespace());
    match text {
        // So much white space that the start is still to come.
        [] => head.len() > super::MAX_RECORD_BYTES,
        [b'{' | b'[', ..] if is_named_json => true,
        [b'{', rest @ ..] => !matches!(rest.first(), Some(b'{' | b'%' | b'#' | b'\\')),
        [b'[', ..] => matches!(after_brackets, None | Some(b'{' | b'"' | b']')),
        // Records whose start is damaged. To skip them would take their pages off the site.
        _ => is_named_json && has_message_key(text),
    }
}

fn has_message_key(text: &[u8]) -> bool {
    let is_key = |word: &[u8]| str::from_utf8(word).is_ok_and(|word| keys::same(word, "errorMessage"));
    text.split(|&byte| byte == b'"').skip(1).any(is_key)
}

/// Returns false, having reported nothing, if the file turns out to be a derived one.
pub fn read(stream: &mut Stream, path: &Path, mut derived: Derived, sink: &Sink) -> bool {
    let waiting = &AtomicUsize::new(0);
    let read_batch = |batch: Vec<Piece>| batch.into_iter().for_each(|piece| read_piece(piece, sink));
    rayon::in_place_scope(|scope| {
        let (mut batch, mut batch_bytes) = (Vec::new(), 0);
        split::split(stream, Location::start(path), |piece| {
            if derived != Derived::No && is_derived(&piece, derived) {
                return Break(());
            }
            derived = Derived::No;
            batch_bytes +=
                size_of::<Piece>() + if let Piece::Item { text, .. } = &piece { text.len() } else { 0 };
            batch.push(piece);
            if batch_bytes >= BATCH_BYTES {
                let (batch, _) = (mem::take(&mut batch), mem::take(&mut batch_bytes));
                // When the others have enough to do, this thread parses too, which bounds memory.
                if waiting.load(Ordering::Relaxed) >= 2 * (rayon::current_num_threads() - 1) {
                    read_batch(batch);
                } else {
                    waiting.fetch_add(1, Ordering::Relaxed);
                    scope.spawn(move |_| {
                        waiting.fetch_sub(1, Ordering::Relaxed);
                        read_batch(batch);
                    });
                }
            }
            Continue(())
        });
        read_batch(batch);
    });
    derived == Derived::No
}

/// Whether a file whose first piece is `piece` holds an export's index, manifest or search data.
fn is_derived(piece: &Piece, derived: Derived) -> bool {
    match piece {
        Piece::Item { text, is_listed, .. } => {
            derived.is_confirmed_by(serde_json::from_slice(text).ok(), *is_listed)
        }
        _ => derived.is_confirmed_by(None, false),
    }
}

fn read_piece(piece: Piece, sink: &Sink) {
    match piece {
        Piece::Item { text, start, is_closed, .. } => {
            if let Err(diagnostic) = read_item(&text, &start, sink) {
                // A piece that is not closed may have taken in other records, so no one id stands for it.
                let id = broken::stated_id(&text).filter(|_| is_closed);
                sink.deliver(Some(Item::Broken(id)), start, vec![diagnostic]);
            }
        }
        Piece::Fault { diagnostic, loses_items: true } => sink.give_up(diagnostic),
        Piece::Fault { diagnostic, loses_items: false } => sink.report(diagnostic),
    }
}

fn read_item(bytes: &[u8], start: &Location, sink: &Sink) -> Result<(), Diagnostic> {
    // JSON is Unicode by its standard, so nothing is guessed.
    let text = &*encoding::decode(bytes, Some(UTF_8)).checked(start)?.text;
    match json::parse_without_spans(text) {
        Ok(node) => deliver(node, text, start, None, sink),
        Err(error) => {
            let syntax_error = |error| broken::syntax_error(start, text, error);
            let (repaired, warning) =
                broken::replace_lone_surrogates(start, text).ok_or_else(|| syntax_error(error))?;
            let node = json::parse_without_spans(&repaired).map_err(syntax_error)?;
            deliver(node, &repaired, start, Some(warning), sink);
        }
    }
    Ok(())
}

fn deliver(node: Node, text: &str, start: &Location, warning: Option<Diagnostic>, sink: &Sink) {
    let members = if let Node::Object(members) = node { members } else { Vec::new() };
    let kind = kind::of(&members);
    let mut findings = Findings::default();
    let item = items::read(members, kind, Format::Json, sink.default_repo, &mut findings);
    let mut diagnostics = Vec::from_iter(warning);
    if !findings.is_empty() {
        diagnostics.extend(findings.locate(start, text, &json::spans(text, FIELD_LEVELS)));
    }
    let brace = match kind {
        Kind::Envelope(0) => memchr::memchr_iter(b'{', text.as_bytes()).nth(1).unwrap_or(0),
        Kind::Envelope(index) => json::spans(text, 1).descend(&[index]).value.start,
        _ => 0,
    };
    sink.deliver(item, start.after(&text.as_bytes()[..brace]), diagnostics);
}
