//! Runs the `git` command. It only reads, and never uses the network.

use crate::text::single_spaced;
use std::io;
use std::path::Path;
use std::process::{Command, Stdio};

pub fn text(folder: &Path, args: &[&str]) -> Option<String> {
    run(folder, args).ok().map(|output| String::from_utf8_lossy(&output).into_owned())
}

/// The files below `folder` that fit `pathspec` and that git tracks or does not ignore. None outside a repository.
pub fn files(folder: &Path, pathspec: &str) -> Vec<String> {
    let list =
        text(folder, &["ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", pathspec]);
    let mut files: Vec<String> = list.unwrap_or_default().split_terminator('\0').map(str::to_owned).collect();
    // A file with a merge conflict is listed once for each side.
    files.dedup();
    files
}

/// Git in `folder`, with pipes for its input and output.
pub fn command(folder: &Path, args: &[&str]) -> Command {
    let mut command = Command::new("git");
    // A checkout's own config could name a program as its file monitor.
    command.args(["--no-optional-locks", "-c", "core.fsmonitor=false"]).args(args).current_dir(folder);
    // A partial clone would fetch what it lacks. Older versions of git do not know `GIT_NO_LAZY_FETCH`.
    command.env("GIT_NO_LAZY_FETCH", "1").env("GIT_ALLOW_PROTOCOL", "");
    // Inside a git hook these point at the hook's repository, whatever the folder.
    command.env_remove("GIT_DIR").env_remove("GIT_WORK_TREE").env_remove("GIT_INDEX_FILE");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// The output of a git command that succeeded.
pub fn run(folder: &Path, args: &[&str]) -> io::Result<Vec<u8>> {
    let output = command(folder, args)
        .output()
        .map_err(|cause| io::Error::other(format!("git does not start: {cause}")))?;
    if output.status.success() {
        return Ok(output.stdout);
    }
    let complaint = String::from_utf8_lossy(&output.stderr);
    Err(io::Error::other(format!("git says: {}", single_spaced(&complaint))))
}
