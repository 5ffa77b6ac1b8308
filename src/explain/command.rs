//! Runs the owner's command. It is the only program that errbook starts besides git and a browser.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::process::Command;
use std::thread;
use std::time::{Duration, Instant};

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

    /// Its streams are nameless files. Unlike pipes, they cannot fill up, or stay open in a process that it left behind.
    fn output(&self, prompt: &str) -> io::Result<String> {
        let (mut input, output, errors) =
            (tempfile::tempfile()?, tempfile::tempfile()?, tempfile::tempfile()?);
        input.write_all(prompt.as_bytes())?;
        input.rewind()?;
        let mut child =
            self.shell().stdin(input).stdout(output.try_clone()?).stderr(errors.try_clone()?).spawn()?;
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

    #[cfg(unix)]
    fn shell(&self) -> Command {
        let mut shell = Command::new("sh");
        shell.args(["-c", &self.line]);
        shell
    }

    #[cfg(windows)]
    fn shell(&self) -> Command {
        let mut shell = Command::new("cmd");
        // `cmd` does not know the usual escapes for quotes.
        std::os::windows::process::CommandExt::raw_arg(&mut shell, format!("/S /C \"{}\"", self.line));
        shell
    }
}

fn text_of(mut file: File) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.take(MAX_OUTPUT_BYTES).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
