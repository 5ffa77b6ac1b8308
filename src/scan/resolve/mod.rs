//! Reads the outlines of a project together, and gives its throw sites.
//!
//! 1. `symbols` indexes every constant, function, class and bundle by its name.
//! 2. `learn` finds the project's own functions that raise what they are given.
//! 3. `sites` asks `raisers` which calls make an error, and `message` which argument is its message.
//!    `evaluate` works out that argument's text, and `codes` the error's code. `declared` moves an
//!    error from its declaration to the places that raise it.
//! 4. `missed` lists the sentences that are left over.

mod call_results;
mod codes;
mod declared;
mod evaluate;
mod learn;
mod levels;
mod message;
mod missed;
mod prominence;
mod raisers;
mod sites;
mod suggested;
mod symbols;
mod value;

pub use self::missed::{Missed, Taker};
use self::symbols::Symbols;
use super::outline::Outline;
use super::throw_site::ThrowSite;

/// The throw sites of each of `files`, in the order of its lines. `raisers` are those that the config names.
/// With `lists_missed`, the sentences that no site has used come with them.
pub fn resolve(
    files: &[(&str, &Outline)],
    raisers: &[String],
    lists_missed: bool,
) -> (Vec<Vec<ThrowSite>>, Vec<Missed>) {
    let (empty, for_tests) = (Outline::default(), test_modules(files));
    let is_for_tests = |path: &str| {
        let mut rests = for_tests.iter().filter_map(|module| path.strip_prefix(module));
        rests.any(|rest| rest == ".rs" || rest.starts_with('/'))
    };
    let files: Vec<_> = files
        .iter()
        .map(|&(path, outline)| (path, if is_for_tests(path) { &empty } else { outline }))
        .collect();
    let symbols = Symbols::new(&files);
    let sites = sites::find(&symbols, &learn::raisers(&symbols, raisers));
    (sites.by_file, if lists_missed { missed::find(&symbols, &sites.used) } else { Vec::new() })
}

/// The paths, without an extension, of the modules that `files` declare only for tests.
fn test_modules(files: &[(&str, &Outline)]) -> Vec<String> {
    let mut modules = Vec::new();
    for (path, outline) in files.iter().filter(|(_, outline)| !outline.test_modules.is_empty()) {
        let folder = match path.rsplit('/').next() {
            Some(root @ ("lib.rs" | "main.rs" | "mod.rs")) => path.trim_end_matches(root).to_owned(),
            _ => format!("{}/", path.trim_end_matches(".rs")),
        };
        modules.extend(outline.test_modules.iter().map(|name| format!("{folder}{name}")));
    }
    modules
}
