//! The one spelling of a name in a path. It depends on the name alone, and it is frozen.
//!
//! A safe name stands as it is. Any other becomes `<its a-z0-9 words>~<12 hex digits of its SHA-256>`.
//! No safe name holds a `~`, so the two kinds never meet.

use std::borrow::Cow;

use crate::fs::digest;
use crate::model::hyphenate;

const MAX_SAFE_NAME_LENGTH: usize = 100;
const MAX_READABLE_PART_LENGTH: usize = 40;

/// The names in the site's root that are errbook's own, or a host's.
pub const TOP_LEVEL_NAMES: [&str; 10] =
    ["api", "assets", "c", "cname", "data", "e", "info", "page", "search", "tags"];

/// Where in an address a name stands, which decides the built-in routes that it could displace.
#[derive(Clone, Copy, PartialEq)]
pub enum Segment {
    Owner,
    Name,
    /// Also a tag.
    Slug,
    Family,
    Code,
    /// A folder or another name for some of a library's errors.
    Subset,
}

impl Segment {
    pub fn spell(self, name: &str) -> Cow<'_, str> {
        if self.is_safe(name) {
            return Cow::Borrowed(name);
        }
        let mut readable = hyphenate(name);
        readable.truncate(MAX_READABLE_PART_LENGTH);
        let readable = Some(readable.trim_end_matches('-')).filter(|text| !text.is_empty()).unwrap_or("x");
        // Only codes and folders are told apart by their case.
        let hashed =
            if matches!(self, Self::Code | Self::Subset) { name.to_owned() } else { name.to_lowercase() };
        Cow::Owned(format!("{readable}~{}", digest::hex(hashed, 12)))
    }

    /// Whether `spell` could have given `text`.
    pub fn allows(self, text: &str) -> bool {
        match text.split_once('~') {
            Some((readable, hash)) => {
                Self::Name.is_safe(&format!("{readable}-{hash}")) && hash.len() == 12 && !text.contains('.')
            }
            None => self.is_safe(text),
        }
    }

    fn is_safe(self, name: &str) -> bool {
        let is_one_of = |names: &[&str]| names.iter().any(|other| name.eq_ignore_ascii_case(other));
        let displaces_a_route = match self {
            // The files in the site's root all have a dot, and hosts give a meaning to `_redirects`.
            Self::Owner => name.contains('.') || name.starts_with('_') || is_one_of(&TOP_LEVEL_NAMES),
            Self::Slug => is_one_of(&["page", "index.html"]),
            // On macOS and Windows, the lists of `Src` and `src` would be one folder.
            Self::Subset => name.contains(|c: char| c.is_ascii_uppercase()),
            Self::Family => is_one_of(&["page", "index.html", "index"]),
            Self::Name | Self::Code => false,
        };
        (1..=MAX_SAFE_NAME_LENGTH).contains(&name.len())
            && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_' | b'.'))
            && !(name.starts_with('.') || name.ends_with('.') || is_windows_device(name) || displaces_a_route)
    }
}

fn is_windows_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or(name);
    let is = |text: &str, names: &[&str]| names.iter().any(|device| text.eq_ignore_ascii_case(device));
    let numbered = stem.strip_suffix(|c: char| c.is_ascii_digit());
    is(stem, &["con", "prn", "aux", "nul"]) || numbered.is_some_and(|port| is(port, &["com", "lpt"]))
}
