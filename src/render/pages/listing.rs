//! Lists of errors, and the paging of long lists.

use std::ops::{Range, RangeInclusive};

use askama::Template;

use super::layout::Layout;
use super::message;
use crate::catalog::Entry;
use crate::render::html::Html;
use crate::render::{Artifact, Site};
use crate::route::Route;
use crate::text;

const PAGE_SIZE: usize = 100;
const MAX_MESSAGE_LENGTH: usize = 200;

/// The pages of a list of `length` items. An empty list has one.
pub fn numbers(length: usize) -> RangeInclusive<usize> {
    1..=length.div_ceil(PAGE_SIZE).max(1)
}

/// The items on page `number`.
pub fn window(length: usize, number: usize) -> Range<usize> {
    ((number - 1) * PAGE_SIZE).min(length)..(number * PAGE_SIZE).min(length)
}

/// A link to the group that starts with item `start` of the list at `first`.
pub fn group_link(layout: &Layout, first: &Route, start: usize) -> String {
    let page = first.page(start / PAGE_SIZE + 1);
    format!("{}#{}", if page == layout.route { String::new() } else { layout.link(&page) }, group_id(start))
}

fn group_id(start: usize) -> String {
    format!("from-{}", start + 1)
}

/// One artifact for each page of the list at `first`. `view` is given the page's number.
pub fn artifacts<'a, T: Template>(
    first: &Route,
    numbers: RangeInclusive<usize>,
    view: impl Fn(usize) -> T + Copy + 'a,
) -> Vec<Artifact<'a>> {
    numbers.map(|number| Artifact::page(first.page(number), move || view(number))).collect()
}

pub struct Row<'a> {
    pub href: String,
    pub code: Option<&'a str>,
    pub message: Html,
    pub severity: &'a str,
    /// Given only in a list that mixes libraries.
    pub library: Option<&'a str>,
    pub class: Option<&'a str>,
    /// Where it is thrown, as a stack trace would say it: `pool.rs:42`.
    pub place: Option<String>,
}

impl<'a> Row<'a> {
    fn new(layout: &Layout, entry: &'a Entry) -> Self {
        let file = entry.file_path.as_ref().map(|_| entry.folder_and_file().1);
        Self {
            href: layout.link(&entry.route),
            code: entry.code.as_deref(),
            message: message::marked_by(
                &text::shorten(&entry.message, MAX_MESSAGE_LENGTH),
                entry.placeholder_style(),
                None,
            ),
            severity: &entry.severity,
            library: None,
            class: entry.class.as_deref(),
            place: file
                .map(|file| entry.line.map_or_else(|| file.to_owned(), |line| format!("{file}:{line}"))),
        }
    }
}

/// Rows that name each error's library.
pub fn rows<'a>(site: &'a Site, layout: &Layout, errors: &[usize]) -> Vec<Row<'a>> {
    let row = |entry: &'a Entry| Row { library: Some(entry.repo.as_str()), ..Row::new(layout, entry) };
    errors.iter().map(|&index| row(&site.catalog.entries[index])).collect()
}

/// Errors under one heading.
pub struct Group<'a> {
    pub id: String,
    pub title: &'a str,
    pub href: Option<String>,
    pub rows: Vec<Row<'a>>,
}

/// Groups the errors on a page, the first of which is item `start` of its list, by their `title`.
pub fn groups<'a>(
    layout: &Layout,
    errors: Vec<&'a Entry>,
    mut start: usize,
    title: impl Fn(&'a Entry) -> &'a str,
    href: impl Fn(&Entry) -> Option<String>,
) -> Vec<Group<'a>> {
    let group = |errors: &[&'a Entry]| {
        let id = group_id(start);
        start += errors.len();
        Group {
            id,
            title: title(errors[0]),
            href: href(errors[0]),
            rows: errors.iter().map(|entry| Row::new(layout, entry)).collect(),
        }
    };
    errors.chunk_by(|a, b| title(a) == title(b)).map(group).collect()
}

/// Page `number` of `errors`, under a heading for each library.
pub fn by_library<'a>(site: &'a Site, layout: &Layout, errors: &[usize], number: usize) -> Vec<Group<'a>> {
    let (catalog, window) = (&site.catalog, window(errors.len(), number));
    let shown = errors[window.clone()].iter().map(|&index| &catalog.entries[index]).collect();
    let href = |entry: &Entry| Some(layout.link(&catalog.libraries[entry.library].route));
    groups(layout, shown, window.start, |entry| entry.repo.as_str(), href)
}

pub struct Pager {
    pub previous: Option<String>,
    pub next: Option<String>,
    pub steps: Vec<Step>,
}

pub enum Step {
    Current(usize),
    Other(usize, String),
    Gap,
}

impl Pager {
    /// `None` for a list that has one page.
    pub fn new(
        layout: &Layout,
        first: &Route,
        number: usize,
        numbers: RangeInclusive<usize>,
    ) -> Option<Self> {
        let (last, link) = (*numbers.end(), |number| layout.link(&first.page(number)));
        let step = |other: usize| match other.abs_diff(number) {
            0 => Some(Step::Current(number)),
            distance if distance == 1 || other == 1 || other == last => Some(Step::Other(other, link(other))),
            2 => Some(Step::Gap),
            _ => None,
        };
        let (previous, next) =
            ((number > 1).then(|| link(number - 1)), (number < last).then(|| link(number + 1)));
        (last > 1).then(|| Self { previous, next, steps: numbers.filter_map(step).collect() })
    }
}
