//! Reads the files that `--issues` names, and refuses those that cannot give a page its list of issues.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use super::problem::IssuesProblem;
use crate::diagnostic::{Diagnostic, Failure, Location};
use crate::fs::encoding;
use crate::repo::issues::{self, Issue};

const EXPORT_HELP: &str =
    "write it with `gh issue list --state all --limit 1000 --json number,title,body,url,state,comments`";

/// The issues, and the comments that stand apart from theirs.
pub fn read(paths: &[PathBuf]) -> Result<(Vec<Issue>, Vec<Issue>), Failure> {
    let items = paths.iter().map(|path| read_one(path)).collect::<Result<Vec<_>, _>>()?;
    let (issues, comments): (Vec<_>, Vec<_>) =
        items.into_iter().flatten().partition(|item| item.thread.comment_on.is_none());
    match issues.is_empty() && !comments.is_empty() {
        true => Err(refusal(IssuesProblem::OnlyComments, Location::whole(&paths[0]))),
        false => Ok((issues, comments)),
    }
}

fn read_one(path: &Path) -> Result<Vec<Issue>, Failure> {
    let unreadable = |cause| {
        Failure::environment(Diagnostic::error(IssuesProblem::Unreadable { path: path.to_owned(), cause }))
    };
    let mut export = BufReader::new(encoding::without_mark(File::open(path).map_err(unreadable)?));
    // A tracker without issues gives `[]`. A command that failed leaves an empty file.
    let is_blank = export.fill_buf().map_err(unreadable)?.trim_ascii().is_empty();
    let items = issues::read(export).map_err(|cause| {
        let place =
            Location { line: cause.line() as u32, column: cause.column() as u32, ..Location::whole(path) };
        if cause.is_io() { unreadable(cause.into()) } else { refusal(IssuesProblem::Broken { cause }, place) }
    })?;
    let is_named = |item: &Issue| item.number.or(item.thread.comment_on).is_some() || item.url.is_some();
    if is_blank && items.is_empty() {
        Err(refusal(IssuesProblem::Empty, Location::whole(path)))
    } else if items.iter().all(is_named) {
        Ok(items)
    } else {
        Err(refusal(IssuesProblem::Nameless, Location::whole(path)))
    }
}

fn refusal(problem: IssuesProblem, place: Location) -> Failure {
    Failure::Input(vec![Diagnostic::error(problem).at(place).help(EXPORT_HELP)])
}
