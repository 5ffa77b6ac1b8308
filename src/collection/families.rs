//! Groups the errors by family and by tag.
//!
//! 1. Each article is given its family.
//! 2. The errors that state no family join one by the articles' `match` rules.
//! 3. The members of each family and tag are listed. A family also lists those that its article names (`clusters`).

use std::collections::BTreeMap;
use std::io;

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use super::clusters;
use super::entry::Entry;
use super::spool::Spool;
use crate::model::{Article, FamilyRules, Record, Tag};
use crate::route::Route;

/// The errors that share a `backgroundTag`.
pub struct Family {
    pub tag: Tag,
    pub route: Route,
    pub article: Option<Article>,
    pub errors: Vec<usize>,
    /// Each library that has it, with its number of errors, the one with most first.
    pub libraries: Vec<(usize, usize)>,
}

impl Family {
    /// False where its article says `unlisted`. Its page is then named nowhere else.
    pub fn is_listed(&self) -> bool {
        self.article.as_ref().is_none_or(|article| !article.visibility.is_unlisted)
    }

    pub fn title(&self) -> &str {
        self.article.as_ref().map_or(self.tag.as_str(), |article| &article.title)
    }
}

/// The errors that share one of their `tags`.
pub struct TagGroup {
    pub tag: Tag,
    pub errors: Vec<usize>,
}

/// Takes the articles by slug. An error that joins a family gets its `backgroundTag`, also in its JSON.
pub fn gather(
    entries: &mut [Entry],
    articles: BTreeMap<Tag, Article>,
    spool: &Spool,
) -> io::Result<Vec<Family>> {
    let mut articles = by_family(entries, articles);
    join_by_rules(entries, &articles, spool)?;
    let mut members = by_tag(entries, |entry| entry.family.as_slice());
    for (error, tag) in clusters::members(entries, &articles) {
        // Its page then links to the article. Its JSON stays as it was exported.
        entries[error].family.get_or_insert_with(|| tag.clone());
        members.entry(tag.clone()).or_default().extend(entries[error].is_listed().then_some(error));
    }
    for tag in articles.keys() {
        members.entry(tag.clone()).or_default();
    }
    let family = |(tag, mut errors): (Tag, Vec<usize>)| {
        errors.sort_unstable();
        errors.dedup();
        let groups = errors.chunk_by(|&a, &b| entries[a].library == entries[b].library);
        let mut libraries: Vec<(usize, usize)> =
            groups.map(|group| (entries[group[0]].library, group.len())).collect();
        libraries.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        Family { route: Route::family(&tag), article: articles.remove(&tag), tag, errors, libraries }
    };
    Ok(members.into_iter().map(family).collect())
}

pub fn tags(entries: &[Entry]) -> Vec<TagGroup> {
    by_tag(entries, |entry| &entry.tags).into_iter().map(|(tag, errors)| TagGroup { tag, errors }).collect()
}

/// An article's family is its slug. Where no error states that, it is the one that an export names for it.
fn by_family(entries: &[Entry], mut articles: BTreeMap<Tag, Article>) -> BTreeMap<Tag, Article> {
    let stated: HashSet<&Tag> = entries.iter().filter_map(|entry| entry.family.as_ref()).collect();
    let unattached: Vec<Tag> = articles.keys().filter(|slug| !stated.contains(slug)).cloned().collect();
    for slug in unattached {
        let is_free = |tag: &Tag| stated.contains(tag) && !articles.contains_key(tag);
        if let Some(tag) = articles[&slug].cluster_tag().filter(is_free) {
            let article = articles.remove(&slug);
            articles.extend(article.map(|article| (tag, article)));
        }
    }
    articles
}

fn join_by_rules(entries: &mut [Entry], articles: &BTreeMap<Tag, Article>, spool: &Spool) -> io::Result<()> {
    let rules =
        FamilyRules::new(articles.iter().filter_map(|(tag, article)| Some((tag, article.rules.as_ref()?))));
    if rules.is_empty() {
        return Ok(());
    }
    entries.par_iter_mut().filter(|entry| entry.family.is_none()).try_for_each(|entry| {
        let message = entry.placeholder_style().template(&entry.message, entry.pattern.as_deref());
        if let Some(tag) = rules.family_of(&message, entry.class.as_deref(), entry.code.as_deref()) {
            entry.family = Some(tag.clone());
            entry.stored =
                spool.store(&Record { background_tag: Some(tag.clone()), ..spool.record(entry.stored)? })?;
        }
        Ok(())
    })
}

fn by_tag(entries: &[Entry], tags_of: impl Fn(&Entry) -> &[Tag]) -> BTreeMap<Tag, Vec<usize>> {
    let mut members: HashMap<&Tag, Vec<usize>> = HashMap::default();
    for (index, entry) in entries.iter().enumerate().filter(|(_, entry)| entry.is_listed()) {
        tags_of(entry).iter().for_each(|tag| members.entry(tag).or_default().push(index));
    }
    members.into_iter().map(|(tag, errors)| (tag.clone(), errors)).collect()
}
