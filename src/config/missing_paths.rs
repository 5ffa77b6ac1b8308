//! The files that a config may be waiting for.

use std::path::{Path, PathBuf};

use toml::de::DeTable;

use super::settings::MAX_FILE_BYTES;
use crate::fs::{encoding, limited};

/// The keys that name a file or a folder which must exist.
const KEYS: [&str; 10] = [
    "static_dir",
    "pages_dir",
    "logo",
    "logo_dark",
    "extra_css",
    "extra_js",
    "head_html",
    "header_html",
    "footer_html",
    "strings",
];

/// Every place at which `file`, a config that may have errors, looks for something that is not there.
pub fn missing_paths(file: &Path) -> Vec<PathBuf> {
    let text = limited::read(file, MAX_FILE_BYTES)
        .ok()
        .and_then(|bytes| encoding::decode_unicode(file, &bytes).ok());
    let Some(table) = text.as_deref().and_then(|text| DeTable::parse(text).ok()) else { return Vec::new() };
    let texts = |key: &str| {
        let values = table.get_ref().get(key).into_iter();
        let items = values
            .flat_map(|value| value.get_ref().as_array().map_or(std::slice::from_ref(value), |items| items));
        items.filter_map(|item| Some(item.get_ref().as_str()?.trim())).collect::<Vec<_>>()
    };
    let folder = file.parent().unwrap_or(Path::new(""));
    let static_dir = texts("static_dir").first().map(|name| folder.join(name));
    let places = KEYS.into_iter().flat_map(texts).flat_map(|name| {
        let in_static_dir = static_dir.as_ref().map(|dir| dir.join(name.trim_start_matches('/')));
        [folder.join(name)].into_iter().chain(in_static_dir)
    });
    places.filter(|path| !path.exists()).collect()
}
