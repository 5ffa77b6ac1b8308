//! The tags of a new record, from the place of its file: the module of the build, and the package within it.
//!
//! | File | Tags |
//! |---|---|
//! | `core/src/main/java/org/acme/store/rest/Client.java` | `core`, `rest` |
//! | `store/embeddings/openai.py` | `embeddings` |
//! | `src/table.rs` | `table` |

use crate::model::language::Row;
use crate::model::{Repo, Tag, hyphenate};

/// Names that say how the code is laid out, and nothing of what it is about.
const LAYOUT_NAMES: &str = "src source sources lib libs main java kotlin python php ruby rust js ts include pkg \
    packages crates internal private detail details impl base util utils helper helpers common shared misc error \
    errors exception exceptions index mod init commonmain jvmmain";

pub fn module_tags(repo: &Repo, path: &str) -> Vec<Tag> {
    let (owner, library) = repo.owner_and_name();
    let (owner, library) = (hyphenate(owner), hyphenate(library));
    let (folders, file) = path.rsplit_once('/').unwrap_or(("", path));
    let stem = file.rsplit_once('.').map_or(file, |(stem, _)| stem);
    // `store-core` in the library `store` is its module `core`.
    let name_of = |written: &str| {
        let name = hyphenate(written);
        name.strip_prefix(&format!("{library}-")).map_or(name.clone(), str::to_owned)
    };
    let is_layout = |name: &String| {
        let is_version = !name.trim_start_matches('v').contains(char::is_alphabetic);
        is_version || LAYOUT_NAMES.split_whitespace().any(|layout| layout == name)
    };
    let is_library = |name: &String| {
        let squeezed = |name: &str| name.trim_end_matches(|c: char| c.is_ascii_digit()).replace('-', "");
        let (name, library) = (squeezed(name), squeezed(&library));
        name == squeezed(&owner)
            || name.ends_with(&library)
            || name.len() * 2 > library.len() && library.starts_with(&name)
    };
    let names: Vec<String> = folders.split('/').map(name_of).collect();
    let source_root = names.iter().position(|name| name == "src");
    let module = source_root.and_then(|root| names[..root].iter().rfind(|name| !is_layout(name)));
    let folder = names[source_root.unwrap_or(0)..].iter().rfind(|name| !is_layout(name));
    let own_name = Some(name_of(stem)).filter(|name| !Row::of_path(path).file_is_class && !is_layout(name));
    let package = folder.filter(|name| !is_library(name)).or(own_name.as_ref());
    let mut tags: Vec<_> = [module, package]
        .into_iter()
        .flatten()
        .filter(|name| !is_library(name))
        .filter_map(|name| Tag::parse(name))
        .collect();
    tags.dedup();
    tags
}
