//! The rules that leave out single files, for where they lie. Each has an example.

use std::collections::{BTreeMap, BTreeSet};

use super::manifest::mentions;
use super::rules::{MEASURING_WORDS, SOURCE_FOLDERS, is_product_name};
use super::stem;
use super::tree::{Code, Tree, folders_above, name, parent};
use crate::scan::translation;
use crate::text::{is_among, words};

/// Languages in which any project may write its chores.
const SCRIPT_FAMILIES: &str = "Shell Zsh Perl PowerShell python ruby javascript";

/// A project with fewer files in each language has no main one.
const FEW_FILES: usize = 5;

/// The files of code that lie apart from the product, each with the place to name.
pub fn find<'a>(tree: &Tree<'a>) -> BTreeMap<&'a str, &'a str> {
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    let mut packages: BTreeMap<(&str, &str), Vec<&'a str>> = BTreeMap::new();
    tree.code.iter().for_each(|code| *counts.entry(code.family).or_default() += 1);
    let most = counts.values().copied().max().unwrap_or_default();
    let is_side_language = |family: &str| most >= FEW_FILES && counts[family] * 2 <= most;
    let mut strays = BTreeMap::from_iter(amalgamations(tree));
    for code in &tree.code {
        let package = tree.package_of(code);
        // `support/release.py` in a project in C, and `tools/benchmark.cc` in any.
        let is_side_script = is_side_language(code.family)
            && (package.is_none() && is_among(code.family, SCRIPT_FAMILIES)
                || code.path.starts_with("tools/"));
        if (is_side_script || measures(tree, code.path)) && !is_in_product(tree, code.path)
            || is_side_script && is_among_c_sources(tree, code)
        {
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

/// `single_include/pool.hpp`, which holds all of `include/` once more: a folder at the top with only headers whose
/// names are there too. The files at the root count as one folder.
fn amalgamations<'a>(tree: &Tree<'a>) -> Vec<(&'a str, &'a str)> {
    let headers: BTreeSet<_> = tree.code_in("include/").iter().map(|code| name(code.path)).collect();
    let mut parts: BTreeMap<Option<&str>, Vec<&Code>> = BTreeMap::new();
    for code in tree.code.iter().filter(|code| code.family == "c") {
        parts.entry(folders_above(code.path).nth(1)).or_default().push(code);
    }
    parts.retain(|folder, files| {
        folder.is_none_or(|folder| !is_among(name(folder), SOURCE_FOLDERS))
            && files.len() * 2 < headers.len()
            && files.iter().all(|code| code.is_header() && headers.contains(name(code.path)))
    });
    parts.into_values().flatten().map(|code| (code.path, code.path)).collect()
}

fn measures(tree: &Tree, path: &str) -> bool {
    words(stem(name(path))).any(|word| is_among(word, MEASURING_WORDS) && !tree.is_about(word))
}

/// `src/make_tables.py` among files in C writes or checks them. `browse.py` beside `browse.cc` is built into it.
fn is_among_c_sources(tree: &Tree, script: &Code) -> bool {
    let (folder, beside) = (parent(script.path), tree.code_in(parent(script.path)));
    script.family == "python"
        && is_among(name(folder), SOURCE_FOLDERS)
        && !is_product_name(tree, name(script.path))
        && !is_python_package(tree, folder)
        && !beside.iter().any(|code| code.family == "c" && stem(name(code.path)) == stem(name(script.path)))
        && beside.iter().filter(|code| code.family == "c").count() * 4 >= beside.len() * 3
}

/// Whether a name on the way to the file is that of a product's part, or the file is in a package of Python.
fn is_in_product(tree: &Tree, path: &str) -> bool {
    path.split('/').any(|name| is_product_name(tree, name))
        || folders_above(path).skip(1).any(|folder| is_python_package(tree, folder))
}

fn is_python_package(tree: &Tree, folder: &str) -> bool {
    tree.has(&format!("{folder}__init__.py"))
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
    let installs_no_bin = match family {
        "ruby" => is_named("exe") || !is_named("executables"),
        _ => family == "php" && !manifests.iter().any(|own| own.text.contains("\"bin\"")),
    };
    let is_source = |path: &str| {
        folders_above(path).filter(|folder| folder.len() > package.len()).any(|folder| {
            is_among(name(folder), SOURCE_FOLDERS)
                || tree.packages.contains_key(folder)
                || is_python_package(tree, folder)
        })
    };
    let is_settings = |path: &str| {
        parent(path) == package
            && (family == "javascript" && name(path).contains(".conf")
                || name(path) == "build.rs" && !manifests.iter().any(|own| own.links_library()))
    };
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
            && (installs_no_bin || paths.iter().any(|path| is_executable(name(path))));
        for path in paths {
            let place = folder.unwrap_or(path);
            if lists_commands && !is_named(name(path)) {
                outside.push((path, path));
            } else if !(is_product_name(tree, name(place))
                || name(place) == "build.rs"
                || is_named(stem(name(place)))
                || translation::is_among_locales(path))
            {
                outside.push((path, place));
            }
        }
    }
    outside
}
