//! Finds the packages of Go that no user gets. No manifest tells: whatever is not `internal` is published.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use rayon::prelude::*;
use regex::Regex;

use super::tree::parent;
use super::{EVIDENCE_BYTES, HEAD_BYTES, Head};
use crate::text::{is_among, words};

/// An import is matched from `internal` on, without the module's path. A false match only keeps a package.
static INTERNAL_IMPORT: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"/(internal(?:/[!#-~]+)?)""#).expect("the pattern is valid"));

#[derive(Default)]
struct File {
    /// As `internal/pool/`.
    imports: Vec<String>,
    is_command: bool,
    is_example: bool,
}

impl File {
    fn read(path: &str, head: Head) -> Option<Self> {
        // Imports come before all functions, but may follow a long comment.
        let text = head(path, HEAD_BYTES).filter(|text| text.contains("\nfunc "));
        let text = text.or_else(|| head(path, EVIDENCE_BYTES))?;
        let top = text.split("\nfunc ").next()?;
        let lines: Vec<_> = top.lines().collect();
        let clause = lines.iter().position(|line| line.starts_with("package "))?;
        let is_command = lines[clause].split_whitespace().nth(1) == Some("main");
        let doc = lines[..clause].rsplit(|line| line.is_empty()).next()?.join(" ");
        let imports = INTERNAL_IMPORT.captures_iter(top).map(|found| format!("{}/", &found[1])).collect();
        Some(Self { imports, is_command, is_example: is_command && calls_itself_example(&doc) })
    }
}

/// `Command pool is an example of …`, but not `Command pool reads a file, for example …`.
fn calls_itself_example(doc: &str) -> bool {
    let sentence: Vec<_> = words(doc.split(". ").next().unwrap_or(doc)).collect();
    let Some(at) = sentence.iter().position(|word| is_among(word, "example demo")) else {
        return sentence.contains(&"demonstrates");
    };
    sentence[at.saturating_sub(3)..at].iter().any(|word| is_among(word, "is provides this"))
}

/// The file's folder from `internal` on.
fn internal_package(path: &str) -> Option<&str> {
    format!("/{path}").find("/internal/").map(|at| parent(&path[at..]))
}

/// The files of internal packages that only tests import, of internal commands beside a product that is not
/// internal, and of commands that call themselves examples.
/// `files` are all in Go that may be compiled into the product, whether a scan reads them or not.
pub fn unshipped<'a>(files: &[&'a str], head: Head) -> BTreeSet<&'a str> {
    let files: Vec<_> =
        files.par_iter().map(|path| (*path, File::read(path, head).unwrap_or_default())).collect();
    let imported: BTreeSet<_> =
        files.iter().flat_map(|(_, file)| &file.imports).map(String::as_str).collect();
    let examples: BTreeSet<_> =
        files.iter().filter(|(_, file)| file.is_example).map(|it| parent(it.0)).collect();
    let has_library = files.iter().any(|(_, file)| !file.is_command);
    // `doc.go` and `tools.go` hold no product.
    let is_library = |path: &str| !path.contains('/') && !is_among(path, "doc.go tools.go");
    let has_public_product = files
        .iter()
        .any(|(path, file)| is_library(path) || file.is_command && internal_package(path).is_none());
    let is_unshipped = |path: &str, file: &File| match internal_package(path) {
        Some(_) if file.is_command => has_public_product,
        Some(package) => !imported.contains(package),
        None => file.is_command && has_library && examples.contains(parent(path)),
    };
    files.iter().filter(|(path, file)| is_unshipped(path, file)).map(|(path, _)| *path).collect()
}
