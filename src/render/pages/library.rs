//! One library: what is known of it, and its errors by severity and by source folder.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use askama::Template;

use super::layout::Layout;
use super::listing::{self, Group, Pager};
use crate::catalog::{Entry, Library};
use crate::render::{Artifact, Site};
use crate::route::Route;
use crate::text;

const MAX_FOLDERS: usize = 12;

#[derive(Template)]
#[template(path = "library.html")]
struct LibraryPage<'a> {
    layout: Layout<'a>,
    name: &'a str,
    /// On the first page only.
    overview: Option<Overview<'a>>,
    groups: Vec<Group<'a>>,
    pager: Option<Pager>,
}

struct Overview<'a> {
    description: Option<&'a str>,
    facts: Vec<Fact<'a>>,
    severities: Vec<(&'a str, usize)>,
    /// Those with most errors.
    folders: Vec<Folder<'a>>,
    other_folders: usize,
}

struct Fact<'a> {
    name: &'a str,
    value: String,
    href: Option<String>,
}

struct Folder<'a> {
    name: &'a str,
    href: String,
    errors: usize,
}

pub fn artifacts(site: &Site, index: usize) -> Vec<Artifact<'_>> {
    let library = &site.catalog.libraries[index];
    listing::artifacts(&library.route, listing::numbers(library.errors.len()), move |number| {
        page(site, library, number)
    })
}

fn page<'a>(site: &'a Site, library: &'a Library, number: usize) -> LibraryPage<'a> {
    let strings = &site.strings;
    let errors = strings.error_count.count(library.errors.len()).text();
    let counted = strings.library_description.with("errors", errors).with("library", &library.repo).text();
    let title = strings.errors_of_library.with("library", &library.repo).text();
    let description = library.description().map_or(counted, |text| text::shorten(text, 150));
    let mut layout = Layout::titled(site, &library.route, number, &title, description);
    layout.add_breadcrumbs(site, None, library.repo.as_str());
    layout.library = Some(library.repo.as_str());
    LibraryPage {
        name: library.repo.as_str(),
        overview: (number == 1).then(|| overview(site, &layout, library)),
        groups: by_folder(site, &layout, library, number),
        pager: Pager::new(&layout, &library.route, number, listing::numbers(library.errors.len())),
        layout,
    }
}

pub fn by_folder<'a>(site: &'a Site, layout: &Layout, library: &Library, number: usize) -> Vec<Group<'a>> {
    let errors = site.catalog.errors_of(library);
    let window = listing::window(errors.len(), number);
    let mut groups = listing::groups(
        layout,
        errors[window.clone()].iter().collect(),
        window.start,
        |entry| folder_name(site, entry),
        |_| None,
    );
    // Errors without a path come last, so if the first has none, none has.
    if errors[0].file_path.is_none() {
        groups.iter_mut().for_each(|group| group.title = site.strings.errors.text());
    }
    groups
}

fn folder_name<'a>(site: &'a Site, entry: &'a Entry) -> &'a str {
    match (&entry.file_path, entry.folder_and_file().0) {
        (None, _) => site.strings.no_source.text(),
        (_, "") => site.strings.top_folder.text(),
        (_, folder) => folder,
    }
}

fn overview<'a>(site: &'a Site, layout: &Layout, library: &'a Library) -> Overview<'a> {
    let errors = site.catalog.errors_of(library);
    let mut severities: BTreeMap<(usize, &str), usize> = BTreeMap::new();
    for entry in errors {
        *severities.entry((entry.severity_rank(), &entry.severity)).or_default() += 1;
    }
    let mut folders = folders(site, layout, errors, &library.route);
    let other_folders = folders.len().saturating_sub(MAX_FOLDERS);
    folders.truncate(MAX_FOLDERS);
    let severities = severities.into_iter().map(|((_, name), count)| (name, count)).collect();
    Overview {
        description: library.description(),
        facts: facts(site, library, errors),
        severities,
        folders,
        other_folders,
    }
}

fn folders<'a>(site: &'a Site, layout: &Layout, errors: &'a [Entry], list: &Route) -> Vec<Folder<'a>> {
    let mut start = 0;
    let folder = |errors: &'a [Entry]| {
        let href = listing::group_link(layout, list, start);
        start += errors.len();
        Folder { name: folder_name(site, &errors[0]), href, errors: errors.len() }
    };
    let groups = errors.chunk_by(|a, b| folder_name(site, a) == folder_name(site, b));
    let mut folders: Vec<Folder> =
        groups.filter(|errors| errors[0].file_path.is_some()).map(folder).collect();
    folders.sort_by_key(|folder| Reverse(folder.errors));
    folders
}

fn facts<'a>(site: &'a Site, library: &Library, errors: &[Entry]) -> Vec<Fact<'a>> {
    let (info, forge) = (library.info.as_ref(), site.settings.config.forge(&library.repo));
    let newest = errors.iter().filter(|entry| entry.commit.is_some()).max_by_key(|entry| entry.analyzed_at);
    let commit = newest.and_then(|entry| entry.commit.as_deref());
    let commit_href = forge.as_ref().zip(commit).and_then(|(forge, sha)| forge.commit(sha));
    let analyzed_at = errors.iter().filter_map(|entry| entry.analyzed_at).max();
    let explained = errors.iter().filter(|entry| entry.is_explained).count();
    let strings = &site.strings;
    let facts = [
        (&strings.errors, Some(text::grouped(errors.len() as u64)), None),
        (&strings.explained, (explained < errors.len()).then(|| text::grouped(explained as u64)), None),
        (&strings.language, library.language(errors).map(str::to_owned), None),
        (&strings.stars, info.and_then(|info| info.stars).map(text::grouped), None),
        (&strings.default_branch, info.and_then(|info| info.default_branch.clone()), None),
        (&strings.commit, commit.map(|sha| text::short_commit(sha).to_owned()), commit_href),
        (&strings.analysed, analyzed_at.map(|date| date.day().to_string()), None),
        (
            &strings.repository,
            forge.as_ref().map(|forge| forge.name().to_owned()),
            forge.map(|forge| forge.url),
        ),
    ];
    facts
        .into_iter()
        .filter_map(|(name, value, href)| Some(Fact { name: name.text(), value: value?, href }))
        .collect()
}
