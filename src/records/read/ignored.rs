//! The files that are skipped in silence. Where a record could have the same name as such a file,
//! the content decides.

use std::path::Path;

const NAMES: [&str; 12] = [
    ".git",
    ".hg",
    ".svn",
    ".jj",
    "__MACOSX",
    "@eaDir",
    "$RECYCLE.BIN",
    "System Volume Information",
    "Thumbs.db",
    "ehthumbs.db",
    "desktop.ini",
    "Icon\r",
];
/// In lower case.
const ENDINGS: [&str; 10] =
    ["~", "#", ".swp", ".swo", ".bak", ".orig", ".rej", ".tmp", ":zone.identifier", ".crdownload"];

/// Whether the name alone shows that an editor, git or the system left `path` behind.
pub fn is_junk(path: &Path) -> bool {
    let name = name_of(path).to_ascii_lowercase();
    let has_ending = ENDINGS.iter().any(|ending| name.ends_with(ending));
    NAMES.iter().any(|ignored| name.eq_ignore_ascii_case(ignored))
        || ((name.starts_with("~$") || has_ending) && !path.is_dir())
}

/// The last name on the way from `root` to `path` that starts with a dot.
pub fn hidden_name<'a>(root: &Path, path: &'a Path) -> Option<&'a str> {
    names_below(root, path).rfind(|name| name.starts_with('.'))
}

/// Whether a file that starts with `head` is about the library after which its hidden name is
/// made, as `acme/.github.json` is about `acme/.github`.
pub fn is_named_after_its_repo(hidden_name: &str, head: &[u8]) -> bool {
    let hidden_name = hidden_name.to_lowercase();
    let head = String::from_utf8_lossy(&head[..head.len().min(64 << 10)]).to_lowercase();
    head.match_indices("repo").any(|(at, key)| {
        let Some(value) = head[at + key.len()..].trim_start_matches(['"', ' ']).strip_prefix([':', '='])
        else {
            return false;
        };
        let repo =
            value.split(['"', '\'', ' ', '\r', '\n']).find(|word| !word.is_empty()).unwrap_or_default();
        let name = repo.rsplit_once('/').map_or("", |(_, name)| name);
        name.starts_with('.') && hidden_name.starts_with(name)
    })
}

/// Whether it looks like a record that is named after its message, as `.env-not-found.json` is.
pub fn may_be_hidden_by_accident(root: &Path, path: &Path, head: &[u8]) -> bool {
    let name = name_of(path);
    let is_plain_name = name.strip_prefix('.').is_some_and(|rest| rest.starts_with(char::is_alphanumeric));
    is_plain_name
        && (name.ends_with(".json") || name.ends_with(".md"))
        && path.parent().is_some_and(|folder| hidden_name(root, folder).is_none())
        && memchr::memmem::find(head, b"errorMessage").is_some()
}

pub fn is_readme(path: &Path) -> bool {
    name_of(path).split('.').next().is_some_and(|stem| stem.eq_ignore_ascii_case("readme"))
}

pub fn name_of(path: &Path) -> &str {
    path.file_name().and_then(|name| name.to_str()).unwrap_or_default()
}

pub fn names_below<'a>(root: &Path, path: &'a Path) -> impl DoubleEndedIterator<Item = &'a str> + use<'a> {
    path.strip_prefix(root).unwrap_or(path).iter().map(|name| name.to_str().unwrap_or_default())
}
