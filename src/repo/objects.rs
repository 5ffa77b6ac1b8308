//! What a clone has besides its work tree: tags, trees and the files of other commits.

use std::collections::BTreeSet;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Stdio};

use super::checkout::Git;
use super::git::{command, run, text};

pub struct Tag {
    pub name: String,
    pub commit: String,
    /// When its commit was made, in seconds since 1970.
    pub time: i64,
}

/// A regular file of a commit.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct TreeFile {
    pub path: String,
    /// The name of its content, which is the same in every commit that has that content.
    pub blob: String,
}

impl Git {
    /// The tags of commits whose names fit `glob`, as in `git tag --list`.
    pub fn tags(&self, glob: &str) -> Vec<Tag> {
        // An annotated tag has the starred fields, and a lightweight one the others.
        let format = "--format=%(refname:strip=2) %(*objectname) %(*committerdate:unix) \
                      %(objectname) %(committerdate:unix)";
        let list =
            text(&self.root, &["tag", "--list", "--no-column", format, "--", glob]).unwrap_or_default();
        let tag = |line: &str| {
            let mut fields = line.split_whitespace();
            let (name, commit, time) = (fields.next()?.into(), fields.next()?.into(), fields.next()?);
            Some(Tag { name, commit, time: time.parse().ok()? })
        };
        list.lines().filter_map(tag).collect()
    }

    /// The names of the tags that `--contains COMMIT` or `--merged COMMIT` selects.
    pub fn tags_where(&self, relation: &str, commit: &str) -> BTreeSet<String> {
        let list = text(&self.root, &["tag", "--list", "--no-column", relation, commit]);
        list.unwrap_or_default().lines().map(str::to_owned).collect()
    }

    /// Whether the commit `sha` comes after `head`, and descends from it. False for one that the clone lacks.
    pub fn is_later(&self, sha: &str, head: &str) -> bool {
        !head.starts_with(sha)
            && text(&self.root, &["merge-base", "--is-ancestor", "--", head, sha]).is_some()
    }

    /// Whether the clone lacks the start of its history.
    pub fn is_shallow(&self) -> bool {
        text(&self.root, &["rev-parse", "--is-shallow-repository"])
            .is_some_and(|answer| answer.trim() == "true")
    }

    /// The files of `commit`, or those of them that are at or under one of `paths`.
    pub fn tree(&self, commit: &str, paths: &[&str]) -> io::Result<Vec<TreeFile>> {
        let args =
            [&["--literal-pathspecs", "ls-tree", "-r", "-z", "--full-tree", commit, "--"], paths].concat();
        let list = run(&self.root, &args)?;
        let file = |entry: &str| {
            let (about, path) = entry.split_once('\t')?;
            let blob = about.strip_prefix("100")?.rsplit(' ').next()?;
            Some(TreeFile { path: path.to_owned(), blob: blob.to_owned() })
        };
        Ok(String::from_utf8_lossy(&list).split('\0').filter_map(file).collect())
    }

    /// The files that a sparse checkout does not have on disk.
    pub fn left_out_of_work_tree(&self) -> BTreeSet<String> {
        let list = text(&self.root, &["ls-files", "-t", "-z"]).unwrap_or_default();
        let skipped = list.split('\0').filter_map(|entry| entry.strip_prefix("S "));
        skipped.filter(|path| !self.root.join(path).exists()).map(str::to_owned).collect()
    }

    pub fn object_reader(&self) -> ObjectReader<'_> {
        ObjectReader { git: self, process: None }
    }
}

/// Reads many objects through one `git cat-file`, which starts at the first read.
pub struct ObjectReader<'a> {
    git: &'a Git,
    process: Option<(Child, BufReader<ChildStdout>)>,
}

impl ObjectReader<'_> {
    /// The content of `name`, which is a blob or `COMMIT:PATH`. Fails if it is larger than `limit` bytes.
    pub fn read(&mut self, name: &str, limit: u64) -> io::Result<Vec<u8>> {
        let missing = || io::Error::new(io::ErrorKind::NotFound, "this clone does not have it");
        if name.contains('\n') {
            return Err(missing());
        }
        // Some versions of git exit at an object that a partial clone lacks. The next read starts another.
        let reply = self.request(name, limit).inspect_err(|_| self.stop());
        reply
            .map_err(|cause| if cause.kind() == io::ErrorKind::FileTooLarge { cause } else { missing() })?
            .ok_or_else(missing)
    }

    fn request(&mut self, name: &str, limit: u64) -> io::Result<Option<Vec<u8>>> {
        let closed = || io::Error::from(io::ErrorKind::BrokenPipe);
        let (child, output) = match &mut self.process {
            Some(process) => process,
            None => {
                let mut child =
                    command(&self.git.root, &["cat-file", "--batch"]).stderr(Stdio::null()).spawn()?;
                let output = BufReader::new(child.stdout.take().ok_or_else(closed)?);
                self.process.insert((child, output))
            }
        };
        child.stdin.as_mut().ok_or_else(closed)?.write_all(format!("{name}\n").as_bytes())?;
        let mut header = String::new();
        if output.read_line(&mut header)? == 0 {
            return Err(closed());
        }
        // The header ends with the size, or else with a word such as `missing`.
        let Some(size) = header.split_whitespace().last().and_then(|size| size.parse::<u64>().ok()) else {
            return Ok(None);
        };
        if size > limit {
            let reason = format!("it is larger than {} MiB", limit >> 20);
            return Err(io::Error::new(io::ErrorKind::FileTooLarge, reason));
        }
        let mut content = vec![0; size as usize + 1];
        output.read_exact(&mut content)?;
        content.pop();
        Ok(Some(content))
    }

    fn stop(&mut self) {
        if let Some((mut child, output)) = self.process.take() {
            drop(output);
            drop(child.wait());
        }
    }
}

impl Drop for ObjectReader<'_> {
    fn drop(&mut self) {
        self.stop();
    }
}
