//! The errors that an exported article names as its own without their stating its tag: by a `clusterKey` such as
//! `code:ENOENT` or `class:TypeError`, and in `errorIds`.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::entry::Entry;
use crate::model::{Article, ErrorId, Tag};

#[derive(PartialEq, Eq, Hash)]
enum Key {
    Id(ErrorId),
    /// In lower case, as is a class.
    Code(String),
    Class(String),
}

/// Pairs of an error and a family that names it, in the order of the errors.
pub fn members<'a>(entries: &[Entry], articles: &'a BTreeMap<Tag, Article>) -> Vec<(usize, &'a Tag)> {
    let mut families: HashMap<Key, Vec<&Tag>> = HashMap::default();
    for (tag, article) in articles {
        keys_of(article).for_each(|key| families.entry(key).or_default().push(tag));
    }
    if families.is_empty() {
        return Vec::new();
    }
    let mut members = Vec::new();
    for (index, entry) in entries.iter().enumerate() {
        let code = entry.code.as_deref().map(|code| Key::Code(code.to_lowercase()));
        let class = entry.class.as_deref().map(|class| Key::Class(class.to_lowercase()));
        let keys = [Some(Key::Id(entry.id)), code, class].into_iter().flatten();
        members.extend(keys.filter_map(|key| families.get(&key)).flatten().map(|&tag| (index, tag)));
    }
    members
}

fn keys_of(article: &Article) -> impl Iterator<Item = Key> {
    let cluster = article.unknown.get("clusterKey").and_then(|key| match key.as_str()?.split_once(':')? {
        ("code", code) => Some(Key::Code(code.trim().to_lowercase())),
        ("class", class) => Some(Key::Class(class.trim().to_lowercase())),
        _ => None,
    });
    let ids = article.unknown.get("errorIds").and_then(|ids| ids.as_array()).into_iter().flatten();
    cluster.into_iter().chain(ids.filter_map(|id| ErrorId::parse(id.as_str()?)).map(Key::Id))
}
