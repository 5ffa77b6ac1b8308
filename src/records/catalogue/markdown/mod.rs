//! Catalogues that are written as docs: in Markdown, MDX or reStructuredText.
//!
//! 1. `document` makes plain Markdown of a file, through `mdx`, `myst`, `templates`, `autorefs` and `formats::rst`,
//!    and finds its `headings`.
//! 2. `list` reads a file with several errors: under headings, which `entries` picks, or in `tables`, as which
//!    `html_tables` and the `items` of lists are read too. `join` brings a row and a section of one code together.
//! 3. `folder` reads such files, or a `page` for each error.
//! 4. `body` reads the text of one error, with the `facts` that it states. `levels` finds severities around it.
//!
//! Most docs are no list of errors, so each reader first asks for `evidence`.

pub mod autorefs;
mod body;
mod document;
mod entries;
mod evidence;
mod facts;
mod files;
mod folder;
mod headings;
mod html_tables;
mod items;
mod join;
mod levels;
mod list;
pub mod mdx;
mod myst;
mod page;
mod problem;
mod table;
mod tables;
mod templates;

use std::path::Path;

use document::Document;
pub use folder::read as read_folder;
pub use list::leading_codes;

use super::{Outcome, not_a_list};
use crate::config::catalogue::CatalogueConfig;
use crate::diagnostic::Diagnostic;

pub fn read_file(config: &CatalogueConfig, text: &str) -> Outcome {
    read_list(config, Document::of_markdown(&config.path, text))
}

pub fn read_rst(config: &CatalogueConfig, text: &str) -> Outcome {
    read_list(config, Document::of_rst(&config.path, text))
}

fn read_list(config: &CatalogueConfig, document: Document) -> Outcome {
    if let Some(problem) = files::link_problem(&config.path, config.path.parent().unwrap_or(&config.path)) {
        return Err(Diagnostic::error(problem).at(document.location(0)));
    }
    list::read(config, &document)
}

/// Nothing but their sense tells a guide's errors, such as `No such image`, from its topics, such as `Build fails`.
fn refuse_guide(path: &Path) -> Diagnostic {
    let help = "to publish each of its topics as an error, state `keys = \"names\"` under [[catalogs]]";
    not_a_list(path, "it is a guide, and most of its topics have no code").help(help)
}
