//! The links from one of a library's lists to the others.

use askama::Template;

use super::list::{List, Selection};
use crate::collection::{Change, FolderTree};
use crate::model::History;
use crate::render::pages::layout::Layout;
use crate::render::pages::listing;
use crate::render::strings::Strings;

/// The tree shows as many levels as fit into this many lines, and always the first.
const MAX_FOLDERS: usize = 80;

#[derive(Template)]
#[template(path = "library/sidebar.html")]
pub struct Sidebar<'a> {
    strings: &'a Strings,
    views: Vec<Item<'a>>,
    sections: Vec<Section<'a>>,
    /// Beside the list of changes.
    series: Vec<Series<'a>>,
}

/// Releases that follow one another, the newest first.
struct Series<'a> {
    title: String,
    /// Each with its name in the records.
    releases: Vec<(&'a str, Item<'a>)>,
}

struct Section<'a> {
    id: &'static str,
    title: &'a str,
    /// Whether it may be long, and so scrolls on a phone.
    is_long: bool,
    items: Vec<Item<'a>>,
}

struct Item<'a> {
    name: &'a str,
    href: String,
    count: String,
    is_current: bool,
    /// How far it is indented.
    depth: usize,
}

impl<'a> Sidebar<'a> {
    /// For page `number` of `current`. `None` for a library that has only one list.
    pub fn new(current: List<'a>, layout: &Layout, number: usize) -> Option<Self> {
        let strings = &current.site.strings;
        let item = |list: List<'a>| Item {
            name: list.name(),
            href: layout.link(&list.route()),
            count: strings.number(list.length() as u64),
            is_current: list.selection == current.selection,
            depth: 0,
        };
        let section = |id, title, is_long, items| Section { id, title, is_long, items };
        let folders = |top| {
            let tree = &current.lists.folders;
            let folder = |index: usize| Item {
                depth: tree.folders[index].depth - 1,
                ..item(current.select(Selection::Folder(index)))
            };
            let shown = shown_folders(tree, top, number == 1);
            section("by-folder", strings.by_folder.text(), true, shown.into_iter().map(folder).collect())
        };
        // Severities and languages are those of the whole library, which would mislead within a folder.
        let mut sections = match current.selection {
            Selection::Folder(index) => vec![folders(index)],
            Selection::Changes => Vec::new(),
            _ => vec![
                section(
                    "by-severity",
                    strings.by_severity.text(),
                    false,
                    current.severities().map(item).collect(),
                ),
                section(
                    "by-language",
                    strings.by_language.text(),
                    false,
                    current.languages().map(item).collect(),
                ),
                folders(FolderTree::ROOT),
            ],
        };
        sections.retain(|section| !section.items.is_empty());
        let views: Vec<Item> =
            [current.select(Selection::All)].into_iter().chain(current.views()).map(item).collect();
        let series =
            if current.selection == Selection::Changes { series(current, layout) } else { Vec::new() };
        (views.len() > 1 || !sections.is_empty()).then_some(Self { strings, views, sections, series })
    }
}

/// The folders from the root down to `top`, and some levels below it. A first level that is too long for the
/// tree is shown whole, but only on the first page, or the size of all pages would grow with its square.
fn shown_folders(tree: &FolderTree, top: usize, is_first_page: bool) -> Vec<usize> {
    let Some(folder) = tree.folders.get(top) else { return Vec::new() };
    let down_to = |depth: usize| {
        folder.descendants.clone().filter(move |&index| tree.folders[index].depth <= folder.depth + depth)
    };
    let mut depth = usize::from(is_first_page);
    let mut shown = down_to(depth).count();
    while shown < folder.descendants.len() {
        shown = down_to(depth + 1).take(MAX_FOLDERS + 1).count();
        if shown > MAX_FOLDERS {
            break;
        }
        depth += 1;
    }
    tree.ancestry(top).into_iter().skip(1).chain(down_to(depth)).collect()
}

fn series<'a>(list: List<'a>, layout: &Layout) -> Vec<Series<'a>> {
    let (strings, first, mut start) = (&list.site.strings, list.route(), 0);
    // What is not released stands first, and goes with the series that follows it.
    let is_same = |a: &Change, b: &Change| &*a.release == History::UNRELEASED || a.series() == b.series();
    let all: Vec<&'a [Change]> = list.lists.changes.chunk_by(is_same).collect();
    let mut release = |changes: &'a [Change]| {
        let href = listing::group_link(layout, &first, start);
        start += changes.len();
        let release = &*changes[0].release;
        let name = match release {
            History::UNRELEASED => strings.unreleased.text(),
            // The title of its series says the rest.
            _ if all.len() > 1 && release != changes[0].series() => &release[changes[0].series().len()..],
            _ => release,
        };
        (
            release,
            Item { name, href, count: strings.number(changes.len() as u64), is_current: false, depth: 0 },
        )
    };
    let series = all.iter().map(|&changes| {
        let name = changes[changes.len() - 1].series();
        let name = name.strip_suffix('v').unwrap_or(name).trim_end_matches(['-', '_', '/', '@', ' ']);
        let name = if name.is_empty() { list.library.repo.owner_and_name().1 } else { name };
        let title = match all.len() {
            1 => strings.releases.sentence(),
            _ => strings.releases_of.with("series", name),
        };
        let releases = changes.chunk_by(|a, b| a.release == b.release).map(&mut release).collect();
        Series { title: title.text(), releases }
    });
    series.collect()
}
