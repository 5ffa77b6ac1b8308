//! Page titles must be unique, so errors of one library that share a name get more of their message, their file or
//! their id after it.

use foldhash::HashMap;

use super::entry::Entry;

#[derive(Clone, Copy, Default)]
pub enum TitleSuffix {
    /// The name is unique already.
    #[default]
    None,
    /// The names differ only in what was cut from them.
    Message,
    File,
    Id,
}

/// `errors` are those of one library.
pub fn assign(errors: &mut [Entry]) {
    let names: Vec<String> = errors.iter().map(Entry::name).collect();
    let mut namesakes: HashMap<&str, Vec<usize>> = HashMap::default();
    names.iter().enumerate().for_each(|(index, name)| namesakes.entry(name).or_default().push(index));
    for group in namesakes.into_values().filter(|group| group.len() > 1) {
        let long_names: Vec<String> = group.iter().map(|&index| errors[index].long_name()).collect();
        let files: Vec<String> =
            group.iter().map(|&index| errors[index].folder_and_file().1.into()).collect();
        let (by_name, by_file) = (counts(&long_names), counts(&files));
        for ((&index, name), file) in group.iter().zip(&long_names).zip(&files) {
            errors[index].title_suffix = match (by_name[name], by_file[file]) {
                (1, _) => TitleSuffix::Message,
                (_, 1) if !file.is_empty() => TitleSuffix::File,
                _ => TitleSuffix::Id,
            };
        }
    }
}

fn counts(texts: &[String]) -> HashMap<&String, usize> {
    let mut counts = HashMap::default();
    texts.iter().for_each(|text| *counts.entry(text).or_default() += 1);
    counts
}
