//! Tells a copied file by who holds its copyright.
//!
//! A holder whom neither the licence nor many files name proves little: contributors sign their files. So the holder
//! must be another project, or the file must stand alone, with a licence of its own and no word of this project.
//! A file that imports others of the project has been adapted, and is the project's own.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use regex::Regex;

use super::squashed;
use crate::model::language::Row;
use crate::text::{is_among, words};

/// Words of a notice that tell no holder from another.
const COMMON_WORDS: &str = "affiliates agreements all and author authors com contributors copyright corporation \
    developers foundation gmail gmbh http https inc its llc ltd more one org original others present project \
    reserved rights software team the under www";

/// Here a file that uses others of its project has to say so. Elsewhere, sharing a package is enough.
const FAMILIES_WITH_IMPORTS: &str = "c python javascript";

const LOCAL_IMPORTS: [&str; 6] = ["include \"", "from .", "'./", "\"./", "'../", "\"../"];

/// How the usual licences start their terms.
const TERMS: [&str; 4] = ["Redistribution and use", "Permission is ", "Permission to use", "Licensed under"];

static HOLDER: LazyLock<Regex> = LazyLock::new(|| {
    let start = r"@?[Cc]opyright:? +(?:\([cC]\)|©|[0-9]|[A-Z])|SPDX-FileCopyrightText:|Licensed to ";
    Regex::new(&format!(r"(?m)^[ \t/*#!]*(?:{start}).*")).expect("the pattern is valid")
});

/// `The Guava Authors`, `the .NET Foundation`.
static PROJECT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"[Tt]he ([A-Z.][!-~]* ){1,3}(Authors|Project|Foundation)").expect("the pattern is valid")
});

/// What the top of a file says of its copyright.
#[derive(Default)]
pub struct Notice {
    /// The words of the holders' names, in lower case.
    holders: BTreeSet<String>,
    is_copy_if_holder_is_foreign: bool,
}

impl Notice {
    pub fn read(path: &str, head: &str, project: &str) -> Self {
        let lines: Vec<_> = HOLDER.find_iter(head).map(|line| line.as_str()).collect();
        if lines.is_empty() {
            return Self::default();
        }
        let name = words(project).min_by_key(|word| Reverse(word.len())).unwrap_or(project).to_lowercase();
        let name = name.strip_prefix("lib").filter(|rest| !rest.is_empty()).unwrap_or(&name);
        let is_import = |line: &&str| {
            line.starts_with("\t\"") || words(line).next().is_some_and(|it| is_among(it, "import using use"))
        };
        let is_adapted = || {
            LOCAL_IMPORTS.iter().any(|import| head.contains(import))
                || head.lines().filter(is_import).any(|line| squashed(line).contains(name))
        };
        let stands_alone = || {
            is_among(Row::of_path(path).family, FAMILIES_WITH_IMPORTS)
                && TERMS.iter().any(|terms| head.contains(terms))
                && !head.to_lowercase().contains(name)
                && !head.contains("project root")
        };
        let names = lines.iter().flat_map(|line| line.split(|c: char| !c.is_alphabetic()));
        let names = names.filter(|word| word.len() > 2 && !is_among(word, COMMON_WORDS));
        Self {
            holders: names.map(str::to_lowercase).collect(),
            is_copy_if_holder_is_foreign: (lines.iter().any(|line| PROJECT.is_match(line)) || stands_alone())
                && !is_adapted(),
        }
    }
}

/// The copies among `files`, which are all files of code. `licences` is the text of those at the root.
pub fn copies<'a>(files: &[(&'a str, Notice)], licences: &str, project: &str) -> Vec<&'a str> {
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    for holder in files.iter().flat_map(|(_, notice)| &notice.holders) {
        *counts.entry(holder).or_default() += 1;
    }
    let (licensors, name) = (Notice::read("", licences, project).holders, squashed(project));
    let is_own = |holder: &String| {
        counts[holder.as_str()] * 10 > files.len() || licensors.contains(holder) || name.contains(holder)
    };
    // A fork has another name than the package at its top, which the holders call themselves after.
    let is_copy = |path: &str, notice: &Notice| {
        let is_of_package = |holder: &String| path.split('/').next() == Some(holder);
        notice.is_copy_if_holder_is_foreign
            && !notice.holders.is_empty()
            && !notice.holders.iter().any(|holder| is_own(holder) || is_of_package(holder))
    };
    files.iter().filter(|(path, notice)| is_copy(path, notice)).map(|(path, _)| *path).collect()
}
