//! Finds messages that stand in today's code although the scan has no error for them, as when they are raised in
//! a way that it does not know, or their file does not parse.

use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;

use super::code_errors::CodeErrors;
use super::wording::{Presence, WordingFinder};
use crate::scan::source::SourceFile;
use crate::scan::{Scan, extract, message_text, skip};

/// Prose and media. Such files may mention a message, and never raise it.
const OTHER_EXTENSIONS: &str = "md mdx markdown rst adoc rdoc txt html htm pdf snap golden out log patch diff \
    jsonl csv tsv lock sum map css ipynb po pot svg png jpg jpeg gif ico webp woff woff2 ttf eot zip gz jar";

const DATA_EXTENSIONS: [&str; 5] = [".json", ".yaml", ".yml", ".toml", ".xml"];

/// Whether code may load its texts from a file of this name, which may as well only describe them.
pub fn is_data(path: &str) -> bool {
    DATA_EXTENSIONS.iter().any(|extension| path.ends_with(extension))
}

/// Whether a file of this name may be code, or a bundle of messages.
pub fn may_be_code(path: &str) -> bool {
    let extension = Path::new(path).extension().and_then(|extension| extension.to_str());
    extract::can_read(path)
        || !is_data(path)
            && extension.is_some_and(|extension| !OTHER_EXTENSIONS.split(' ').any(|other| other == extension))
}

/// For each of `messages`, a file and a line with a string that says just that, and is none of the `errors`.
pub fn places(scan: &Scan, errors: &CodeErrors, messages: &[&str]) -> Vec<Option<(Arc<SourceFile>, u32)>> {
    let mut places = vec![None; messages.len()];
    if messages.is_empty() {
        return places;
    }
    let finder = WordingFinder::new(messages.iter().copied());
    let hits_in = |path: &String| {
        let source = scan.checkout.read(path).ok()?;
        let mut hits = finder.hits(&source);
        hits.retain(|hit| hit.presence == Presence::Whole && finder.wordings[hit.wording].is_telling());
        (!hits.is_empty() && !skip::is_skipped_text(path, &source.text)).then(|| (Arc::new(source), hits))
    };
    let files: Vec<_> = scan.paths.par_iter().filter(|path| may_be_code(path)).filter_map(hits_in).collect();
    for (source, hits) in files {
        for hit in hits {
            places[hit.wording] = Some((source.clone(), hit.line));
        }
    }
    for (place, message) in places.iter_mut().zip(messages).filter(|(place, _)| place.is_some()) {
        if errors.all().iter().any(|error| message_text::is_part_of(message, &error.main_site().1.message)) {
            *place = None;
        }
    }
    places
}
