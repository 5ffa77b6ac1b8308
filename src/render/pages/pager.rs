//! Cuts a long list into pages, and links them.

use std::ops::{Range, RangeInclusive};

use askama::Template;

use super::layout::Layout;
use crate::render::{Artifact, Role};
use crate::route::Route;

const PAGE_SIZE: usize = 100;

/// The pages of a list of `length` items. An empty list has one.
pub fn numbers(length: usize) -> RangeInclusive<usize> {
    1..=length.div_ceil(PAGE_SIZE).max(1)
}

/// The items on page `number`.
pub fn window(length: usize, number: usize) -> Range<usize> {
    ((number - 1) * PAGE_SIZE).min(length)..(number * PAGE_SIZE).min(length)
}

/// The page that holds item `position`, which counts from 0.
pub fn number_of(position: usize) -> usize {
    position / PAGE_SIZE + 1
}

/// One artifact for each page of the list at `first`. `view` is given the page's number.
pub fn artifacts<'a, T: Template>(
    first: &Route,
    numbers: RangeInclusive<usize>,
    view: impl Fn(usize) -> T + Copy + 'a,
) -> Vec<Artifact<'a>> {
    numbers.map(|number| Artifact::page(first.page(number), move || view(number))).collect()
}

pub fn in_sitemap_if(is_listed: bool, pages: Vec<Artifact>) -> Vec<Artifact> {
    if is_listed { pages } else { pages.into_iter().map(|page| page.with_role(Role::UnlistedPage)).collect() }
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
