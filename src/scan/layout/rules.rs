//! The rules that leave out a folder or a file, each with an example.

use std::collections::BTreeMap;

use super::manifest::{Manifest, Publishing, mentions};
use super::tree::{Code, Tree, folders_above, name, parent};
use super::{Reason, squashed, stem};

use crate::scan::translation;
use crate::text::{is_among, words};

const SOURCE_FOLDERS: &str = "src source sources lib include";

/// Usual names for parts of a product. A build may take them in without a word in the manifest.
const PRODUCT_NAMES: &str = "api app apps assets backend bin browser cli client cmd common config core exe ext \
    extensions frontend index install internal libexec libs main modules packages pkg plugin plugins public runtime \
    server share shared shell static templates ui web";

const MEASURING_WORDS: &str = "bench benchmark benchmarks fuzz fuzzer fuzzing";

const UPKEEP_WORDS: &str = "test testing e2e regress regression perf example examples samples demo demos docs \
    snippets packager packaging tooling playground playgrounds";

/// These name tests, but as often the modules that join a library to others.
const AMBIGUOUS_NAMES: &str = "integration interop";

/// Languages in which any project may write its chores.
const SCRIPT_FAMILIES: &str = "Shell Zsh Perl PowerShell python ruby javascript";

/// A project with fewer files in each language has no main one.
const FEW_FILES: usize = 5;

pub fn of_folder(tree: &Tree, folder: &str) -> Option<Reason> {
    if is_licensed_apart(tree, folder) {
        Some(Reason::Copied)
    } else if is_named_for_upkeep(tree, folder) {
        Some(Reason::Upkeep)
    } else {
        is_unpublished(tree, folder).then_some(Reason::Unpublished)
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
        && tree.code_in(&format!("{folder}mod.rs")).is_empty()
}

/// `fuzz-afl/` or `docs-src/`, at the top of a package or as a module. Further down, such a word names a feature.
fn is_named_for_upkeep(tree: &Tree, folder: &str) -> bool {
    let (name, above) = (name(folder), parent(folder));
    let is_module =
        || tree.packages.contains_key(folder) || !tree.code_in(&format!("{folder}src/")).is_empty();
    let is_upkeep = |word: &str| {
        (is_among(word, UPKEEP_WORDS) || is_among(word, MEASURING_WORDS)) && !tree.is_about(word)
    };
    let groups_modules = || {
        let inner =
            tree.packages.iter().filter(|(package, _)| **package != folder && package.starts_with(folder));
        inner.flat_map(|(_, manifests)| manifests).any(|own| own.publishing != Publishing::Private)
    };
    // A published package has more in its name than such a word.
    let is_published = |own: &Manifest| {
        own.publishing == Publishing::Public
            && !own.name.as_ref().is_some_and(|it| is_among(it, AMBIGUOUS_NAMES))
    };
    (above.is_empty() || tree.packages.contains_key(above) || is_module())
        && (words(name).any(is_upkeep)
            || is_among(name, AMBIGUOUS_NAMES) && !groups_modules()
            || name.starts_with("build-"))
        && tree.is_within_share(folder, 2)
        && !tree.manifests(folder).iter().any(is_published)
        && !tree
            .manifests(above)
            .iter()
            .any(|outer| outer.family == "javascript" && mentions(&outer.contents, name))
}

/// A small crate with `publish = false`, in a project that publishes most of its code. A private package is still
/// shipped if another depends on it, and likely so if it is named like the others: `acme-wasm` beside `acme-core`.
fn is_unpublished(tree: &Tree, folder: &str) -> bool {
    let is_private = |manifests: &[Manifest]| {
        !manifests.is_empty() && manifests.iter().all(|own| own.publishing == Publishing::Private)
    };
    let (own, folder_name) = (tree.manifests(folder), name(folder));
    if !is_private(own) || is_product_name(tree, folder_name) || !tree.is_within_share(folder, 10) {
        return false;
    }
    let mut others = tree.packages.iter().filter(|(other, _)| **other != folder);
    let is_related = |(other, manifests): (&&str, &Vec<Manifest>)| {
        let names = || own.iter().map(|own| own.name.as_deref().unwrap_or(folder_name));
        // A parent's manifest lists all its modules.
        let is_parent = |outer: &Manifest| outer.family == "jvm" && folder.starts_with(other);
        manifests.iter().any(|outer| !is_parent(outer) && names().any(|name| mentions(&outer.text, name)))
            || !is_private(manifests)
                && (other.starts_with(folder) || words(name(other)).next() == words(folder_name).next())
    };
    let is_published =
        |code: &&Code| tree.package_of(code).is_some_and(|package| !is_private(tree.manifests(package)));
    // The web pages of a Go server are a private package of npm, and are built into it.
    let is_akin = |code: &&Code| own.iter().any(|own| own.family == code.family);
    !others.any(is_related)
        && tree.code.iter().filter(is_akin).filter(is_published).count() * 2 > tree.code.len()
}

fn is_product_name(tree: &Tree, name: &str) -> bool {
    is_among(stem(name), SOURCE_FOLDERS)
        || is_among(stem(name), PRODUCT_NAMES)
        || tree.is_named_after_project(name)
}

/// The files of code that lie apart from the product, each with the place to name.
pub fn strays<'a>(tree: &Tree<'a>) -> BTreeMap<&'a str, &'a str> {
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    let mut packages: BTreeMap<(&str, &str), Vec<&'a str>> = BTreeMap::new();
    tree.code.iter().for_each(|code| *counts.entry(code.family).or_default() += 1);
    let most = counts.values().copied().max().unwrap_or_default();
    let is_side_language =
        |family: &str| is_among(family, SCRIPT_FAMILIES) && most >= FEW_FILES && counts[family] * 2 <= most;
    let mut strays = BTreeMap::new();
    for code in &tree.code {
        let package = tree.package_of(code);
        // `support/release.py` in a project in C, and `tools/benchmark.cc` in any.
        let is_suspect = package.is_none() && is_side_language(code.family) || measures(tree, code.path);
        if is_suspect && !is_in_product(tree, code.path) {
            strays.insert(code.path, code.path);
        } else if let Some(package) = package {
            packages.entry((package, code.family)).or_default().push(code.path);
        }
    }
    for ((package, family), paths) in packages {
        strays.extend(outside_sources(tree, package, family, &paths));
    }
    strays
}

fn measures(tree: &Tree, path: &str) -> bool {
    words(stem(name(path))).any(|word| is_among(word, MEASURING_WORDS) && !tree.is_about(word))
}

/// Whether a name on the way to the file is that of a product's part, or the file is in a package of Python.
fn is_in_product(tree: &Tree, path: &str) -> bool {
    path.split('/').any(|name| is_product_name(tree, name))
        || folders_above(path).skip(1).any(|folder| is_python_package(tree, folder))
}

fn is_python_package(tree: &Tree, folder: &str) -> bool {
    !tree.code_in(&format!("{folder}__init__.py")).is_empty()
}

/// `tasks/` and `eslint.config.js` beside `src/` and a `package.json` that names neither.
/// `paths` are the package's own files in the language of its manifest.
fn outside_sources<'a>(
    tree: &Tree,
    package: &str,
    family: &str,
    paths: &[&'a str],
) -> Vec<(&'a str, &'a str)> {
    let manifests: Vec<_> = tree.manifests(package).iter().filter(|own| own.family == family).collect();
    let is_named = |name: &str| manifests.iter().any(|own| mentions(&own.contents, name));
    let is_executable = |name: &str| {
        let mut lines = manifests.iter().flat_map(|own| own.contents.lines());
        lines.any(|line| line.contains(".executables") && mentions(line, name))
    };
    let is_source = |path: &str| {
        folders_above(path).filter(|folder| folder.len() > package.len()).any(|folder| {
            is_among(name(folder), SOURCE_FOLDERS)
                || tree.packages.contains_key(folder)
                || is_python_package(tree, folder)
        })
    };
    let is_settings =
        |path: &str| family == "javascript" && parent(path) == package && name(path).contains(".conf");
    let mut outside: Vec<_> =
        paths.iter().filter(|path| is_settings(path)).map(|path| (*path, *path)).collect();
    if !manifests.iter().any(|own| own.has_source_folders) {
        return outside;
    }

    // The files beside the manifest are weighed together, as one folder.
    let mut parts: BTreeMap<Option<&str>, Vec<&str>> = BTreeMap::new();
    for path in paths.iter().filter(|path| !is_source(path) && !is_settings(path)) {
        parts.entry(folders_above(path).find(|folder| folder.len() > package.len())).or_default().push(path);
    }
    let sources = tree.code_in(package).iter().filter(|code| is_source(code.path)).count();
    for (folder, paths) in parts.into_iter().filter(|(_, paths)| paths.len() * 4 <= sources) {
        // A gemspec that lists some of the commands in `bin/` lists all that are installed.
        let lists_commands = folder.is_some_and(|folder| name(folder) == "bin")
            && paths.iter().any(|path| is_executable(name(path)));
        for path in paths {
            let place = folder.unwrap_or(path);
            if lists_commands && !is_named(name(path)) {
                outside.push((path, path));
            } else if !(is_product_name(tree, name(place))
                || is_named(stem(name(place)))
                || translation::is_among_locales(path))
            {
                outside.push((path, place));
            }
        }
    }
    outside
}
