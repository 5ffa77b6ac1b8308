//! `errbook new`, `scan` and `sync`, on a library in the folder `lib/` of a project.

mod bundles;
mod coverage;
mod declared;
mod edits;
#[cfg(unix)]
mod explain;
mod facts;
mod files;
mod idioms;
mod indirect;
mod labelled;
mod layout;
mod mentions;
mod new;
mod non_errors;
mod pieces;
mod places;
mod private;
mod project;
mod releases;
mod rewording;
mod rewrite;
mod safe_writes;
mod starter_families;
mod sync;
mod tracked;
mod unparsed;
mod update;
mod warnings;

use std::process::Command;

use serde_json::Value;

use crate::harness::{Project, Run};

impl Project {
    /// A project whose `lib/` is a git checkout of `acme/lib` with `files` committed.
    fn with_library(files: &[(&str, &str)]) -> Self {
        let project = Self::new();
        project.write("lib/README", "");
        project.git(&["init", "--quiet"]);
        project.git(&["remote", "add", "origin", "https://github.com/acme/lib.git"]);
        project.commit(files);
        project
    }

    #[track_caller]
    fn git(&self, args: &[&str]) -> String {
        let mut git = Command::new("git");
        git.args(["-c", "user.name=Test", "-c", "user.email=test@example.org"]).args(args);
        git.current_dir(self.path("lib")).env_remove("GIT_DIR").env_remove("GIT_INDEX_FILE");
        git.env("GIT_CONFIG_GLOBAL", self.path("none")).env("GIT_CONFIG_NOSYSTEM", "1");
        Run::of(&mut git, b"").exits(0).stdout.trim().to_owned()
    }

    /// Commits `files` and all other changes in `lib/`, and returns the commit.
    fn commit(&self, files: &[(&str, &str)]) -> String {
        for (path, content) in files {
            self.write(&format!("lib/{path}"), content);
        }
        self.git(&["add", "--all"]);
        self.git(&["commit", "--quiet", "--allow-empty", "--message", "Change"]);
        self.git(&["rev-parse", "HEAD"])
    }

    #[track_caller]
    fn scan(&self) -> Run {
        self.run(&["scan", "lib"]).exits(0)
    }

    #[track_caller]
    fn sync(&self) -> Run {
        self.run(&["sync", "lib"]).exits(0)
    }

    /// The front matter of each Markdown record, in the order of the code.
    fn front_matters(&self) -> Vec<Value> {
        let files = if self.has("records") { self.files("records") } else { Default::default() };
        let markdown = files.iter().filter(|(name, _)| name.ends_with(".md") && !name.starts_with("info/"));
        let toml = markdown.filter_map(|(_, bytes)| str::from_utf8(bytes).ok()?.split("+++\n").nth(1));
        let mut records: Vec<Value> = toml.map(|text| toml::from_str(text).unwrap()).collect();
        records.sort_by_key(|record| (record["filePath"].to_string(), record["lineNumber"].as_u64()));
        records
    }

    fn field(&self, name: &str) -> Vec<String> {
        let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        self.front_matters().iter().map(|record| text(&record[name])).collect()
    }

    /// The files that the records name, as their own or among their locations.
    fn source_files(&self) -> Vec<String> {
        let records = self.front_matters();
        let locations = records.iter().filter_map(|record| record["locations"].as_array()).flatten();
        let paths = records.iter().chain(locations).filter_map(|place| place["filePath"].as_str());
        paths.map(str::to_owned).collect::<std::collections::BTreeSet<_>>().into_iter().collect()
    }

    /// The record with `id`, as the built site gives it.
    #[track_caller]
    fn published(&self, id: &str) -> Value {
        self.build().json(&format!("site/api/errors/{id}/index.json"))["record"].take()
    }
}
