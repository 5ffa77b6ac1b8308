//! Receives every item and diagnostic from the readers. It makes sure that an item with
//! an error is handed on as `Broken`, and that `--strict` makes every warning an error.

use std::io;
use std::path::Path;

use super::Item;
use super::markdown::translated::TranslatedTitles;
use super::problem::InputProblem;
use crate::config::Settings;
use crate::diagnostic::{Collector, Diagnostic, Level, Location};
use crate::model::Repo;

pub struct Sink<'a> {
    on_item: &'a (dyn Fn(Item, Location) + Sync),
    diagnostics: Collector,
    strict: bool,
    pub default_repo: Option<&'a Repo>,
    pub titles: TranslatedTitles,
}

impl<'a> Sink<'a> {
    pub fn new(on_item: &'a (dyn Fn(Item, Location) + Sync), settings: &'a Settings) -> Self {
        Self {
            on_item,
            diagnostics: Collector::default(),
            strict: settings.strict,
            default_repo: settings.default_repo.as_ref(),
            titles: TranslatedTitles::of(&settings.config),
        }
    }

    /// Hands on an item, if there is one, with what was found wrong in reading it.
    pub fn deliver(&self, item: Option<Item>, location: Location, diagnostics: Vec<Diagnostic>) {
        let is_broken = diagnostics.iter().any(|diagnostic| self.level(diagnostic) == Level::Error);
        diagnostics.into_iter().for_each(|diagnostic| self.report(diagnostic));
        let item = match item {
            Some(Item::Record { record, .. }) if is_broken => Item::Broken(Some(record.id)),
            Some(Item::Article(_) | Item::Library(_)) if is_broken => Item::Broken(None),
            Some(item) => item,
            None if is_broken => Item::Broken(None),
            None => return,
        };
        (self.on_item)(item, location);
    }

    pub fn report(&self, mut diagnostic: Diagnostic) {
        diagnostic.level = self.level(&diagnostic);
        self.diagnostics.push(diagnostic);
    }

    fn level(&self, diagnostic: &Diagnostic) -> Level {
        if self.strict && diagnostic.level == Level::Warning { Level::Error } else { diagnostic.level }
    }

    /// Reports an error that costs an item, or the rest of its file.
    pub fn give_up(&self, diagnostic: Diagnostic) {
        if let Some(location) = diagnostic.location.clone() {
            (self.on_item)(Item::Broken(None), location);
        }
        self.report(diagnostic);
    }

    pub fn unreadable(&self, path: &Path, cause: io::Error) {
        let diagnostic = match cause.kind() {
            io::ErrorKind::FileTooLarge => {
                Diagnostic::error(InputProblem::FileTooLarge).help("split it into several files")
            }
            _ => Diagnostic::error(InputProblem::Unreadable { cause }),
        };
        self.give_up(diagnostic.at(Location::whole(path)));
    }

    pub fn skipped(&self, path: &Path, reason: &str) {
        let what = format!("`{}`", path.file_name().unwrap_or(path.as_os_str()).display());
        let warning = Diagnostic::warning(InputProblem::NotARecord { what }).at(Location::whole(path));
        self.deliver(None, Location::whole(path), vec![warning.help(reason)]);
    }

    pub fn into_diagnostics(self) -> Vec<Diagnostic> {
        self.diagnostics.into_vec()
    }
}
