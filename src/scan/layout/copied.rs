//! Tells a file that was copied from another project, by the comments at its top.
//! Code that was "adapted" or "derived" has become the project's own.

use std::sync::LazyLock;

use regex::Regex;

use super::{HEAD_BYTES, Reason, Verdict, squashed};
use crate::model::language::Row;
use crate::scan::extract;
use crate::scan::names::words;
use crate::text::is_among;

/// C has no registry, so these go round as single files.
const PASSED_ROUND: &str =
    "getopt jsmn khash kvec linenoise lodepng miniz pugixml stb utarray uthash utlist xxhash";

/// A statement on the whole file: `Copied from …`, `This file is a fork of …`, but not `The icons are taken from …`.
static ORIGIN: LazyLock<Regex> = LazyLock::new(|| {
    let subject = r"((this (file|code|module|class|package)|package \w+) (is|was|has been) (an? )?)?";
    let verb = r"((copied|vendored|forked|borrowed|imported|taken|fork)( \w+ly| verbatim)? from|(fork|vendored copy) of)";
    Regex::new(&format!(r"(?i-u)^[/*#! ]*{subject}{verb} ")).expect("the pattern is valid")
});

/// The banner of a released script: `/*! punycode v2.1.2 */`.
static BANNER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^/\*! [!-~]+ (- )?v[0-9]+\.[0-9]+\.[0-9]").expect("the pattern is valid"));

/// `project` is the repository's name, and `read` gives at least the start of the file's text.
pub fn verdict<'a>(
    path: &'a str,
    project: &str,
    read: impl FnOnce(&str) -> Option<String>,
) -> Option<Verdict<'a>> {
    let text = extract::can_read(path).then(|| read(path))??;
    let head = &text[..text.floor_char_boundary(HEAD_BYTES)];
    is_copied(path, head, project).then_some(Verdict { reason: Reason::Copied, place: path })
}

fn is_copied(path: &str, head: &str, project: &str) -> bool {
    let row = Row::of_path(path);
    let Some(row) = (!row.extensions.is_empty()).then_some(row).or_else(|| Row::of_script(head)) else {
        return false;
    };
    let stem = super::stem(path.rsplit('/').next().unwrap_or(path));
    let project = squashed(project);
    let is_own = |text: &str| squashed(text).contains(&project);
    if project.contains(&squashed(stem)) {
        return false;
    }
    let is_header = |line: &&str| {
        line.is_empty()
            || row.starts_comment(line)
            || ["#!", "<?php"].iter().any(|sign| line.starts_with(sign))
    };
    let header: Vec<_> = head.lines().map(str::trim).take_while(is_header).collect();
    // A notice that links to a repository of the file's name is that of a library in one file.
    let is_of_library = |block: &[&str]| {
        let links = block
            .iter()
            .filter_map(|line| line.split_once("github.com/")?.1.split(['/', ' ', '>', ')']).nth(1));
        links.map(super::stem).any(|repository| repository.eq_ignore_ascii_case(stem))
            && block.iter().any(|line| line.contains("Copyright"))
    };
    let mut blocks = header.split(|line| line.is_empty());
    // A line that goes on with a sentence states nothing by itself.
    let states_origin = |block: &[&str]| {
        let starts_sentence = |at: usize| at == 0 || !block[at - 1].ends_with(char::is_alphabetic);
        (0..block.len()).any(|at| starts_sentence(at) && ORIGIN.is_match(block[at]) && !is_own(block[at]))
    };
    row.family == "c" && words(stem).any(|word| is_among(word, PASSED_ROUND) && !project.contains(word))
        || blocks.clone().any(states_origin)
        || blocks.any(|block| is_of_library(block) || block.first().is_some_and(|line| BANNER.is_match(line)))
            && !is_own(&header.concat())
}
