//! Which pages got another address from one load to the next, so that an open page can follow its record.

use std::path::Path;

use foldhash::{HashMap, HashSet};

use crate::collection::{Collection, Entry};

pub struct Moves {
    /// Of the first snapshot that has the new addresses.
    pub version: u128,
    /// The site's path on its host, before and after.
    base_paths: [String; 2],
    routes: HashMap<String, String>,
}

impl Moves {
    /// `None` where nothing has moved. An error is known by its id, or else by its place in its file, since an
    /// edit of the message changes both the default id and the slug.
    pub fn between(
        before: &Collection,
        after: &Collection,
        base_paths: [String; 2],
        version: u128,
    ) -> Option<Self> {
        let by_id: HashMap<_, _> = after.entries.iter().map(|entry| (entry.id, entry)).collect();
        let old_ids: HashSet<_> = before.entries.iter().map(|entry| entry.id).collect();
        let gone = by_file(before.entries.iter().filter(|entry| !by_id.contains_key(&entry.id)));
        let added = by_file(after.entries.iter().filter(|entry| !old_ids.contains(&entry.id)));
        let same_id = before.entries.iter().filter_map(|entry| Some((entry, *by_id.get(&entry.id)?)));
        let same_place = gone.iter().filter_map(|(file, gone)| {
            let added = added.get(file).filter(|added| added.len() == gone.len())?;
            Some(gone.iter().copied().zip(added.iter().copied()))
        });
        let moved = same_id.chain(same_place.flatten()).filter(|(old, new)| old.route != new.route);
        let routes: HashMap<_, _> =
            moved.map(|(old, new)| (old.route.to_string(), new.route.to_string())).collect();
        (!routes.is_empty() || base_paths[0] != base_paths[1]).then_some(Self { version, base_paths, routes })
    }

    /// Where the page at `path` is afterwards.
    pub fn follow(&self, path: String) -> String {
        let Some(route) = path.strip_prefix(&self.base_paths[0]) else { return path };
        let moved = self.routes.get(route.strip_suffix("index.html").unwrap_or(route));
        format!("{}{}", self.base_paths[1], moved.map_or(route, String::as_str))
    }
}

fn by_file<'a>(entries: impl Iterator<Item = &'a Entry>) -> HashMap<&'a Path, Vec<&'a Entry>> {
    let mut files: HashMap<&Path, Vec<&Entry>> = HashMap::default();
    entries.for_each(|entry| files.entry(&entry.location.file).or_default().push(entry));
    files.values_mut().for_each(|entries| entries.sort_by_key(|entry| &entry.location));
    files
}
