//! The rules that leave out a whole folder, each with an example.

use super::manifest::{Manifest, Publishing, mentions};
use super::tree::{Tree, name, parent};
use super::{Reason, squashed, stem};
use crate::text::{is_among, words};

pub const SOURCE_FOLDERS: &str = "src source sources lib include";

/// Usual names for parts of a product. A build may take them in without a word in the manifest.
const PRODUCT_NAMES: &str = "api app apps assets backend bin browser cli client cmd common config core exe ext \
    extensions frontend index install internal libexec libs main modules packages pkg plugin plugins public runtime \
    server share shared shell static templates ui web";

pub const MEASURING_WORDS: &str = "bench benchmark benchmarks fuzz fuzzer fuzzing ossfuzz";

const UPKEEP_WORDS: &str = "test testing e2e regress regression perf example examples samples demo demos docs \
    snippets packager packaging tooling playground playgrounds";

/// These name tests, but as often the modules that join a library to others.
const AMBIGUOUS_NAMES: &str = "integration interop";

pub fn of_folder(tree: &Tree, folder: &str) -> Option<Reason> {
    if is_licensed_apart(tree, folder) {
        Some(Reason::Copied)
    } else if is_named_for_upkeep(tree, folder) {
        Some(Reason::Upkeep)
    } else {
        (is_unpublished(tree, folder) || is_side_program(tree, folder)).then_some(Reason::Unpublished)
    }
}

/// `src/zlib/`, with a `LICENSE` of its own or a `LICENSE.zlib` at the root. A package may have any licence.
fn is_licensed_apart(tree: &Tree, folder: &str) -> bool {
    (tree.licensed_apart.contains(folder) || tree.licensed_names.contains(&squashed(name(folder))))
        && tree.is_within_share(folder, 3)
        && !tree.is_named_after_project(name(folder))
        && !tree.packages.keys().any(|package| package.starts_with(folder))
        // A module of Gradle needs no manifest, and one of Rust is written to be a part of its crate.
        && !tree.code_in(&format!("{folder}src/")).iter().any(|code| code.family == "jvm")
        && !tree.has(&format!("{folder}mod.rs"))
}

/// `fuzz-afl/` or `docs-src/`, at the top of a package or as a module. Further down, such a word names a feature.
fn is_named_for_upkeep(tree: &Tree, folder: &str) -> bool {
    let (name, above) = (name(folder), parent(folder));
    let is_module =
        || tree.packages.contains_key(folder) || !tree.code_in(&format!("{folder}src/")).is_empty();
    let is_upkeep = |word: &str| {
        (is_among(word, UPKEEP_WORDS) || is_among(word, MEASURING_WORDS)) && !tree.is_about(word)
    };
    // A project of .NET takes in every file below it.
    let is_compiled = || tree.manifests(above).iter().any(|outer| outer.family == "dotnet");
    let groups_modules = || {
        let inner =
            tree.packages.iter().filter(|(package, _)| **package != folder && package.starts_with(folder));
        inner.flat_map(|(_, manifests)| manifests).any(|own| own.publishing != Publishing::Private)
    };
    (above.is_empty() || tree.packages.contains_key(above) || is_module())
        && (words(name).any(is_upkeep)
            || is_among(name, AMBIGUOUS_NAMES) && !groups_modules() && !is_compiled()
            || name.starts_with("build-"))
        && tree.is_within_share(folder, 2)
        && !tree.manifests(folder).iter().any(|own| own.publishing == Publishing::Public)
        && !tree
            .manifests(above)
            .iter()
            .any(|outer| outer.family == "javascript" && mentions(&outer.contents, name))
}

/// A small crate with `publish = false`, or without the description that crates.io demands, in a project that
/// publishes most of its code. A private package is still shipped if another depends on it, and likely so if it is
/// named like the others: `acme-wasm` beside `acme-core`.
fn is_unpublished(tree: &Tree, folder: &str) -> bool {
    let publishing = |manifests: &[Manifest]| manifests.iter().map(|own| own.publishing).max();
    let (own, folder_name) = (tree.manifests(folder), name(folder));
    let is_private = match publishing(own) {
        Some(Publishing::Unstated) => {
            let is_product = |own: &Manifest| own.name.as_deref().is_some_and(|name| tree.is_product(name));
            own.iter().all(|own| own.family == "rust" && !is_product(own)) && !tree.is_product(folder_name)
        }
        stated => stated == Some(Publishing::Private),
    };
    if !is_private || is_product_name(tree, folder_name) || !tree.is_within_share(folder, 10) {
        return false;
    }
    let is_published = |manifests: &[Manifest]| publishing(manifests) > publishing(own);
    let is_like = |(other, manifests): (&&str, &Vec<Manifest>)| {
        is_published(manifests)
            && (other.starts_with(folder) || words(name(other)).next() == words(folder_name).next())
    };
    // The web pages of a Go server are a private package of npm, and are built into it.
    let is_akin = |family: &str| own.iter().any(|own| own.family == family);
    !tree.packages.iter().any(is_like)
        && tree.is_mostly_in(|package, family| is_akin(family) && is_published(tree.manifests(package)))
        && !is_needed(tree, folder)
}

/// Whether the manifest of another package names the one in `folder`.
fn is_needed(tree: &Tree, folder: &str) -> bool {
    let names = || tree.manifests(folder).iter().map(|own| own.name.as_deref().unwrap_or(name(folder)));
    tree.packages.iter().filter(|(other, _)| **other != folder).any(|(other, manifests)| {
        // A parent's manifest lists all its modules.
        let is_parent = |outer: &Manifest| is_among(outer.family, "jvm dotnet") && folder.starts_with(other);
        manifests.iter().any(|outer| !is_parent(outer) && names().any(|name| mentions(&outer.text, name)))
    })
}

/// `src/Pool.CodeGen/`, a small program for .NET that is not packed, in a project that is a library.
fn is_side_program(tree: &Tree, folder: &str) -> bool {
    let own = tree.manifests(folder);
    // An application is split into libraries too, but it neither packs them nor gives one its own name.
    let is_library = |package: &str| {
        let is_product =
            |own: &Manifest| own.publishing == Publishing::Public || tree.is_called(name(package));
        tree.manifests(package).iter().any(|own| own.family == "dotnet" && !own.is_program && is_product(own))
    };
    !own.is_empty()
        && own.iter().all(|own| own.is_program && own.publishing != Publishing::Public)
        && !tree.is_product(name(folder))
        && tree.is_within_share(folder, 5)
        && tree.is_mostly_in(|package, _| is_library(package))
        && !is_needed(tree, folder)
}

pub fn is_product_name(tree: &Tree, name: &str) -> bool {
    is_among(stem(name), SOURCE_FOLDERS)
        || is_among(stem(name), PRODUCT_NAMES)
        || tree.is_named_after_project(name)
}
