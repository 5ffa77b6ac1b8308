//! Page titles must be unique, so errors of one library that share a name get their file or id after it.

use foldhash::HashMap;

use super::entry::Entry;

#[derive(Clone, Copy, Default)]
pub enum TitleSuffix {
    /// The name is unique already.
    #[default]
    None,
    File,
    Id,
}

/// `errors` are those of one library.
pub fn assign(errors: &mut [Entry]) {
    let names: Vec<String> = errors.iter().map(Entry::name).collect();
    let mut counts: HashMap<(&str, Option<&str>), usize> = HashMap::default();
    let keys =
        |index: usize| [None, Some(errors[index].folder_and_file().1)].map(|file| (&*names[index], file));
    (0..errors.len()).flat_map(keys).for_each(|key| *counts.entry(key).or_default() += 1);
    let title_suffix = |index: usize| match keys(index).map(|key| counts[&key]) {
        [1, _] => TitleSuffix::None,
        [_, 1] if errors[index].file_path.is_some() => TitleSuffix::File,
        _ => TitleSuffix::Id,
    };
    let suffixes: Vec<TitleSuffix> = (0..errors.len()).map(title_suffix).collect();
    errors.iter_mut().zip(suffixes).for_each(|(entry, title_suffix)| entry.title_suffix = title_suffix);
}
