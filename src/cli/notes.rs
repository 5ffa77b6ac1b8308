//! What `build`, `check` and `pin` remark on. None of it is a diagnostic, so `--strict` does not fail on it.

use crate::console::Console;
use crate::diagnostic::printable;
use crate::render::Site;

/// How many libraries a note names.
const MAX_NAMED: usize = 5;

pub fn on_site(site: &Site, console: Console) {
    site.collection.catalogue_summaries.iter().for_each(|summary| console.note(printable(summary)));
    on_links(site, console);
}

pub fn on_links(site: &Site, console: Console) {
    if console.quiet {
        return;
    }
    site.collection.pin_notes(&site.pins.pins).into_iter().for_each(|note| console.note(note));
    let unknown_forges = site.collection.libraries.iter().filter_map(|library| {
        Some((
            &library.repo,
            site.settings.config.forge(&library.repo).filter(|forge| !forge.links_to_files())?,
        ))
    });
    for (repo, forge) in unknown_forges.take(MAX_NAMED) {
        console.note(printable(&format!(
            "{repo} gets no links to its source, as the kind of forge at {} is unknown; \
             give `url` and `forge`, or `source_url`, under [libraries.\"{repo}\"]",
            forge.name()
        )));
    }
}
