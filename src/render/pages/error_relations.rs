//! The links from an error's page to its family and to related errors.

use super::family;
use super::layout::Layout;
use crate::collection::{Entry, TitleSuffix};
use crate::render::Site;
use crate::render::prose::links;
use crate::text;

const MAX_RELATED_MESSAGE_LENGTH: usize = 120;
const MAX_FAMILY_SUMMARY_LENGTH: usize = 400;

pub struct FamilyLine<'a> {
    pub href: String,
    pub title: &'a str,
    /// Only where there are several.
    pub libraries: Option<String>,
    /// The start of the family's article, on a page that has no explanation of its own.
    pub summary: Option<String>,
}

pub struct RelatedErrors<'a> {
    pub in_library: Vec<RelatedError<'a>>,
    pub elsewhere: Vec<RelatedError<'a>>,
}

pub struct RelatedError<'a> {
    pub href: String,
    pub code: Option<&'a str>,
    pub message: String,
    pub library: &'a str,
    /// Its library if that is another, or its file where its message alone does not tell it from its twins.
    pub file: Option<&'a str>,
}

impl<'a> FamilyLine<'a> {
    pub fn new(site: &'a Site, layout: &Layout, entry: &Entry) -> Option<Self> {
        let family = site.collection.family_of(entry)?;
        let count = family.libraries.len();
        let libraries = (count > 1).then(|| site.strings.library_count.count(count).text());
        let summary =
            if entry.is_explained { None } else { family::summary(family, MAX_FAMILY_SUMMARY_LENGTH) };
        Some(Self { href: layout.link(&family.route), title: family.title(), libraries, summary })
    }
}

impl<'a> RelatedErrors<'a> {
    pub fn new(site: &'a Site, layout: &Layout, index: usize) -> Option<Self> {
        let collection = &site.collection;
        let link = |entry: &'a Entry| RelatedError {
            href: layout.link(&entry.route),
            code: entry.code.as_deref(),
            message: text::shorten(entry.label(), MAX_RELATED_MESSAGE_LENGTH),
            library: entry.repo.as_str(),
            file: match entry.title_suffix {
                _ if entry.library != collection.entries[index].library => Some(entry.repo.as_str()),
                TitleSuffix::None | TitleSuffix::Message => None,
                TitleSuffix::File => Some(entry.folder_and_file().1),
                TitleSuffix::Id => entry.file_path.as_deref(),
            },
        };
        let chosen = links::chosen_related(site, index);
        let unchosen = |errors: Vec<usize>| errors.into_iter().filter(|other| !chosen.contains(other));
        let in_library = chosen.iter().copied().chain(unchosen(collection.related_in_library(index)));
        let related = Self {
            in_library: in_library.map(|other| link(&collection.entries[other])).collect(),
            elsewhere: unchosen(collection.related_in_other_libraries(index))
                .map(|other| link(&collection.entries[other]))
                .collect(),
        };
        (related.in_library.len() + related.elsewhere.len() > 0).then_some(related)
    }
}
