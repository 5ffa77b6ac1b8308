//! The lists that one library has, with the address, the title and the content of each.

use crate::collection::{Change, ChangeKind, FolderTree, Library, Lists};
use crate::model::History;
use crate::render::Site;
use crate::render::pages::listing::{self, Group, ListPage, Listing, Row};
use crate::render::strings::Strings;
use crate::route::Route;

/// A number is an index into that part of the library's [`Lists`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Selection {
    All,
    Folder(usize),
    Severity(usize),
    Language(usize),
    Explained,
    Codes,
    Changes,
}

#[derive(Clone, Copy)]
pub struct List<'a> {
    pub site: &'a Site,
    pub library: &'a Library,
    pub lists: &'a Lists,
    pub selection: Selection,
}

impl<'a> List<'a> {
    /// All errors of the library at `index`.
    pub fn all(site: &'a Site, index: usize) -> Self {
        let (library, lists) = (&site.collection.libraries[index], &site.collection.lists[index]);
        Self { site, library, lists, selection: Selection::All }
    }

    /// Another list of the same library.
    pub fn select(self, selection: Selection) -> Self {
        Self { selection, ..self }
    }

    /// Those of the explained errors, the codes and the changes that the library has.
    pub fn views(self) -> impl Iterator<Item = Self> {
        let codes = (!self.lists.is_table()).then_some(Selection::Codes);
        let selections = [Some(Selection::Explained), codes, Some(Selection::Changes)].into_iter().flatten();
        selections.map(move |selection| self.select(selection)).filter(|list| list.length() > 0)
    }

    pub fn severities(self) -> impl Iterator<Item = Self> {
        (0..self.lists.severities.len()).map(move |index| self.select(Selection::Severity(index)))
    }

    pub fn languages(self) -> impl Iterator<Item = Self> {
        (0..self.lists.languages.len()).map(move |index| self.select(Selection::Language(index)))
    }

    /// The root has no list: the library's own stands for it.
    pub fn folders(self) -> impl Iterator<Item = Self> {
        (1..self.lists.folders.folders.len()).map(move |index| self.select(Selection::Folder(index)))
    }

    pub fn route(self) -> Route {
        let (library, lists) = (&self.library.route, self.lists);
        match self.selection {
            Selection::All => library.clone(),
            Selection::Folder(index) => lists.folders.folders[index].route(library).clone(),
            Selection::Severity(index) => library.by_severity(&lists.severities[index].name),
            Selection::Language(index) => library.by_language(&lists.languages[index].name),
            Selection::Explained => library.explained(),
            Selection::Codes => library.by_code(),
            Selection::Changes => library.by_release(),
        }
    }

    /// As a link to it says.
    pub fn name(self) -> &'a str {
        let (strings, lists) = (&self.site.strings, self.lists);
        match self.selection {
            Selection::All => strings.all_errors.text(),
            Selection::Folder(index) => &lists.folders.folders[index].name,
            Selection::Severity(index) => strings.severity_name(&lists.severities[index].name),
            Selection::Language(index) => &lists.languages[index].name,
            Selection::Explained => strings.explained_errors.text(),
            Selection::Codes => strings.error_codes.text(),
            Selection::Changes => strings.changes_by_release.text(),
        }
    }

    pub fn heading(self) -> String {
        let strings = &self.site.strings;
        match self.selection {
            Selection::All => self.library.repo.to_string(),
            Selection::Folder(index) => strings
                .errors_in_folder
                .with("folder", self.lists.folders.name_from(FolderTree::ROOT, index))
                .text(),
            Selection::Severity(_) => strings.errors_of_severity.with("severity", self.name()).text(),
            Selection::Language(_) => strings.errors_in_language.with("language", self.name()).text(),
            Selection::Explained | Selection::Codes | Selection::Changes => self.name().to_owned(),
        }
    }

    pub fn length(self) -> usize {
        match self.selection {
            Selection::Changes => self.lists.changes.len(),
            Selection::Folder(index) => self.lists.folders.folders[index].places.len(),
            _ => self.errors().len(),
        }
    }

    fn errors(self) -> &'a [usize] {
        let lists = self.lists;
        match self.selection {
            Selection::All if lists.is_table() => &lists.by_code,
            Selection::All => &lists.all,
            Selection::Severity(index) => &lists.severities[index].errors,
            Selection::Language(index) => &lists.languages[index].errors,
            Selection::Explained => &lists.explained,
            Selection::Codes => &lists.by_code,
            Selection::Folder(_) | Selection::Changes => &[],
        }
    }

    pub fn listing(self, page: ListPage<'a, '_>) -> Listing<'a> {
        match self.selection {
            Selection::Changes => changes(page, &self.lists.changes),
            Selection::Codes => page.table(self.errors()),
            Selection::All if self.lists.is_table() => page.table(self.errors()),
            Selection::Folder(index) => {
                page.of_folder(self.site.collection.entries[self.library.errors.start].library, index)
            }
            _ => page.of_library(self.errors()),
        }
    }
}

fn changes<'a>(page: ListPage<'a, '_>, changes: &[Change]) -> Listing<'a> {
    let site = page.site;
    let row = |change: &Change| {
        let entry = &site.collection.entries[change.error];
        let mut row = Row::new(site, page.layout, entry);
        if let Some((index, history)) = change.former.zip(entry.public_history()) {
            row.former = Some(listing::short_message(entry, &history.former_messages[index].error_message));
        }
        row
    };
    let runs = listing::runs(changes, page.number, |a, b| a.release == b.release && a.kind == b.kind);
    let groups = runs.map(|(start, run)| {
        let title = change_heading(&site.strings, &run[0]);
        let mut group = Group::new(start, Some(title), None, run.iter().map(row).collect());
        group.release = Some((run[0].release.to_string(), run[0].kind == ChangeKind::RewordedLater));
        group
    });
    page.of_groups(groups.collect(), changes.len())
}

fn change_heading(strings: &Strings, Change { release, kind, .. }: &Change) -> String {
    let sentence = match (kind, &**release == History::UNRELEASED) {
        (ChangeKind::Added, true) => strings.added_unreleased.sentence(),
        (ChangeKind::Removed, true) => strings.removed_unreleased.sentence(),
        (_, true) => strings.reworded_unreleased.sentence(),
        (ChangeKind::Added, _) => strings.added_in.sentence(),
        (ChangeKind::Removed, _) => strings.removed_in.sentence(),
        (ChangeKind::Reworded { until }, _) => strings.reworded_between.with("until", until),
        (ChangeKind::RewordedLater, _) => strings.reworded_after.sentence(),
    };
    sentence.with("release", release).text()
}
