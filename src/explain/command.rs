//! Runs the owner's command. It is the only program that errbook starts besides git and a browser.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::process::Command;
use std::thread;
use std::time::{Duration, Instant};

use tempfile::NamedTempFile;

use crate::text::shorten;

/// A command that prints more has run away.
const MAX_OUTPUT_BYTES: u64 = 1 << 20;
const POLL_INTERVAL: Duration = Duration::from_millis(20);

pub struct ModelCommand {
    /// For the system's shell.
    pub line: String,
    pub time_limit: Duration,
}

impl ModelCommand {
    /// What it prints for `prompt`, or why it failed.
    pub fn run(&self, prompt: &str) -> Result<String, String> {
        self.output(prompt).map_err(|cause| cause.to_string())
    }

    /// Its streams are files. Unlike pipes, they cannot fill up, or stay open in a process that it left behind.
    fn output(&self, prompt: &str) -> io::Result<String> {
        let (mut input, output, errors) =
            (NamedTempFile::new()?, tempfile::tempfile()?, tempfile::tempfile()?);
        input.write_all(prompt.as_bytes())?;
        let mut child =
            self.shell(&input)?.stdout(output.try_clone()?).stderr(errors.try_clone()?).spawn()?;
        let start = Instant::now();
        let status = loop {
            let fault = match child.try_wait()? {
                Some(status) => break status,
                None if start.elapsed() > self.time_limit => {
                    format!("it gave no answer in {} s", self.time_limit.as_secs())
                }
                None if output.metadata()?.len() > MAX_OUTPUT_BYTES => {
                    "it printed more than 1 MiB".to_owned()
                }
                None => {
                    thread::sleep(POLL_INTERVAL);
                    continue;
                }
            };
            child.kill().and_then(|()| child.wait())?;
            return Err(io::Error::other(fault));
        };
        // It ended by itself, so a server that it has started may stay.
        _ = child.stdin.take().map(|mut lifeline| lifeline.write_all(b"\n"));
        if status.success() {
            return text_of(output);
        }
        let complaint = text_of(errors)?;
        let last_line = complaint
            .lines()
            .rfind(|line| !line.trim().is_empty())
            .map(|line| format!(": {}", shorten(line, 200)));
        Err(io::Error::other(format!("it ended with {status}{}", last_line.unwrap_or_default())))
    }

    /// To end the shell would leave a pipeline running. So the command gets a process group, in which a guard ends them
    /// all if errbook's end of a pipe closes: at the time limit, at Ctrl-C, or when errbook is killed.
    #[cfg(unix)]
    fn shell(&self, prompt: &NamedTempFile) -> io::Result<Command> {
        use std::os::unix::process::CommandExt;
        use std::process::Stdio;

        const GUARDED: &str =
            r#"exec 3<&0 <"$1"; rm -f "$1"; (read -r _ <&3 || kill -s KILL 0) & exec sh -c "$0" 3<&-"#;
        let mut shell = Command::new("sh");
        shell.args(["-c", GUARDED, &self.line]).arg(prompt.path()).stdin(Stdio::piped()).process_group(0);
        Ok(shell)
    }

    #[cfg(windows)]
    fn shell(&self, prompt: &NamedTempFile) -> io::Result<Command> {
        let mut shell = Command::new("cmd");
        // `cmd` does not know the usual escapes for quotes.
        std::os::windows::process::CommandExt::raw_arg(&mut shell, format!("/S /C \"{}\"", self.line));
        shell.stdin(prompt.reopen()?);
        Ok(shell)
    }
}

fn text_of(mut file: File) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.take(MAX_OUTPUT_BYTES).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
