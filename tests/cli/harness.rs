//! Runs the real command in a temporary folder and reads what it wrote.

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use scraper::{Html, Selector};
use serde_json::{Value, json};
use tempfile::TempDir;

/// A folder in which a user works.
pub struct Project {
    folder: TempDir,
}

impl Project {
    pub fn new() -> Self {
        Self { folder: TempDir::new().unwrap() }
    }

    /// A project whose `records/all.json` holds `records`.
    pub fn with(records: impl IntoIterator<Item = Value>) -> Self {
        let project = Self::new();
        project.set_records(records);
        project
    }

    pub fn copy_of(folder: &Path) -> Self {
        let project = Self::new();
        // `files` joins its argument to the root, which leaves an absolute path as it is.
        for (name, content) in project.files(folder.to_str().unwrap()) {
            project.write(&name, content);
        }
        project
    }

    pub fn set_records(&self, records: impl IntoIterator<Item = Value>) -> &Self {
        self.write("records/all.json", serde_json::to_vec_pretty(&Value::from_iter(records)).unwrap())
    }

    pub fn root(&self) -> &Path {
        self.folder.path()
    }

    pub fn path(&self, relative: &str) -> PathBuf {
        self.root().join(relative)
    }

    pub fn write(&self, relative: &str, content: impl AsRef<[u8]>) -> &Self {
        let path = self.path(relative);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
        self
    }

    #[track_caller]
    pub fn read(&self, relative: &str) -> String {
        fs::read_to_string(self.path(relative)).unwrap_or_else(|error| panic!("{relative}: {error}"))
    }

    pub fn has(&self, relative: &str) -> bool {
        self.path(relative).exists()
    }

    #[track_caller]
    pub fn json(&self, relative: &str) -> Value {
        serde_json::from_str(&self.read(relative)).unwrap()
    }

    /// The page at `url` in `site/`, where `url` is like `acme/lib/slug/` or `404.html`.
    #[track_caller]
    pub fn page(&self, url: &str) -> Page {
        let file = if url.ends_with(".html") { "" } else { "index.html" };
        Page(Html::parse_document(&self.read(&format!("site/{url}{file}"))))
    }

    /// Every file under `folder` with its bytes.
    pub fn files(&self, folder: &str) -> BTreeMap<String, Vec<u8>> {
        let root = self.path(folder);
        let entries = walkdir::WalkDir::new(&root).into_iter().map(Result::unwrap);
        let name = |path: &Path| path.strip_prefix(&root).unwrap().to_string_lossy().replace('\\', "/");
        let files = entries.filter(|entry| entry.file_type().is_file());
        files.map(|file| (name(file.path()), fs::read(file.path()).unwrap())).collect()
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_errbook"));
        command.args(args).current_dir(self.root()).env("NO_COLOR", "1");
        command
    }

    pub fn run(&self, args: &[&str]) -> Run {
        Run::of(&mut self.command(args), b"")
    }

    /// Builds the site, which must work.
    #[track_caller]
    pub fn build(&self) -> &Self {
        self.run(&[]).exits(0);
        self
    }
}

/// A record of `acme/lib` with `message`, and with `fields` laid over it.
pub fn record(message: &str, fields: Value) -> Value {
    let mut record = json!({"repo": "acme/lib", "errorMessage": message});
    record.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    record
}

/// How a command ended.
#[derive(Debug)]
pub struct Run {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn of(command: &mut Command, stdin: &[u8]) -> Self {
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let mut pipe = child.stdin.take().unwrap();
        let output = std::thread::scope(|scope| {
            // A command may end without reading its input.
            scope.spawn(move || pipe.write_all(stdin).ok());
            child.wait_with_output().unwrap()
        });
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self { status: output.status.code(), stdout: text(&output.stdout), stderr: text(&output.stderr) }
    }

    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "stdout:\n{}\nstderr:\n{}", self.stdout, self.stderr);
        self
    }

    /// Asserts that stdout holds `text`.
    #[track_caller]
    pub fn prints(self, text: &str) -> Self {
        assert!(self.stdout.contains(text), "no {text:?} in stdout:\n{}", self.stdout);
        self
    }

    /// Asserts that stderr holds `text`.
    #[track_caller]
    pub fn reports(self, text: &str) -> Self {
        assert!(self.stderr.contains(text), "no {text:?} in stderr:\n{}", self.stderr);
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}:\n{}", self.stdout))
    }
}

/// A page, parsed as a browser would.
pub struct Page(pub Html);

impl Page {
    /// The text of each element that matches.
    pub fn texts(&self, selector: &str) -> Vec<String> {
        self.0.select(&Selector::parse(selector).unwrap()).map(|element| element.text().collect()).collect()
    }

    #[track_caller]
    pub fn text(&self, selector: &str) -> String {
        self.texts(selector).into_iter().next().unwrap_or_else(|| panic!("nothing matches {selector}"))
    }

    /// The attribute `name` of each element that matches and has it.
    pub fn attributes(&self, selector: &str, name: &str) -> Vec<String> {
        let selector = Selector::parse(selector).unwrap();
        self.0.select(&selector).filter_map(|element| element.attr(name)).map(str::to_owned).collect()
    }

    pub fn has(&self, selector: &str) -> bool {
        !self.texts(selector).is_empty()
    }
}
