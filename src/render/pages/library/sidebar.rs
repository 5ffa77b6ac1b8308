//! The links from one of a library's lists to the others.

use askama::Template;

use super::list::{List, Selection};
use crate::collection::FolderTree;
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
            Selection::Changes => {
                vec![section("by-release", strings.releases.text(), true, releases(current, layout))]
            }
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
        (views.len() > 1 || !sections.is_empty()).then_some(Self { strings, views, sections })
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

fn releases<'a>(list: List<'a>, layout: &Layout) -> Vec<Item<'a>> {
    let (first, mut start) = (list.route(), 0);
    let releases = list.lists.changes.chunk_by(|a, b| a.release == b.release).map(|changes| {
        let href = listing::group_link(layout, &first, start);
        start += changes.len();
        let name = match &*changes[0].release {
            History::UNRELEASED => list.site.strings.unreleased.text(),
            name => name,
        };
        Item {
            name,
            href,
            count: list.site.strings.number(changes.len() as u64),
            is_current: false,
            depth: 0,
        }
    });
    releases.collect()
}
