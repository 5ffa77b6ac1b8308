//! What the author of a dead link or a missing image may have meant.

use std::path::{Path, PathBuf};

use super::images::Refusal;
use super::{Origin, targets};
use crate::diagnostic::hint::did_you_mean;
use crate::diagnostic::nearest;
use crate::fs::path::names_a_drive_or_host;
use crate::render::Site;
use crate::render::prose::ids::OF_EVERY_PAGE;

const MAX_LISTED_ANCHORS: usize = 12;

pub fn page(site: &Site, origin: &Origin, address: &str) -> String {
    if site.settings.catalogues.iter().any(|catalogue| origin.file.starts_with(&catalogue.path)) {
        return "if it is another page of the catalogue's docs, set `docs_url` under [[catalogs]]".to_owned();
    }
    let path = address.split(['#', '?']).next().unwrap_or(address);
    let file = targets::absolute(site, &origin.file.with_file_name("").join(path));
    let from = targets::absolute(site, origin.file).with_file_name("");
    let name = path.trim_end_matches('/').rsplit('/').next().unwrap_or(path);
    let entries = &site.collection.entries;
    let meant = if path.starts_with('/') || path.ends_with('/') {
        let slug = nearest(name, entries.iter().map(|entry| entry.slug.as_str()));
        entries
            .iter()
            .find(|entry| Some(entry.slug.as_str()) == slug)
            .map(|entry| format!("/{}", entry.route))
    } else if !names_a_drive_or_host(path) && file.is_file() && !targets::files(site).contains_key(&file) {
        return "that file is no page of the site: it is a draft, or not a record".to_owned();
    } else if let Some(stem) =
        file.file_stem().filter(|_| file.extension().is_some()).and_then(|stem| stem.to_str())
    {
        let stem_of = |file: &'_ PathBuf| file.file_stem().and_then(|stem| stem.to_str()).map(str::to_owned);
        let stems: Vec<String> = targets::files(site).keys().filter_map(stem_of).collect();
        let stem = nearest(stem, stems.iter().map(String::as_str));
        let files = targets::files(site).keys().filter(|file| stem_of(file).as_deref() == stem);
        files.map(|file| relative(&from, file)).min_by_key(|path| (path.len(), path.clone()))
    } else {
        nearest(
            name,
            entries.iter().flat_map(|entry| entry.code.as_deref().into_iter().chain([entry.slug.as_str()])),
        )
        .map(str::to_owned)
    };
    match meant.filter(|meant| meant != path) {
        Some(meant) => did_you_mean(&meant),
        None if path.starts_with('/') => {
            "a path that starts with `/` is from the site's root; for pages of your other docs, set `docs_url`".to_owned()
        }
        None => "name a record by its file (`other.md`), its code or its id; put code in backticks".to_owned(),
    }
}

pub fn anchor(fragment: &str, ids: &[String]) -> String {
    let ids = ids.iter().map(String::as_str);
    match nearest(&fragment.to_lowercase(), ids.clone()) {
        Some(id) => did_you_mean(&format!("#{id}")),
        None => {
            let is_readable =
                |id: &&str| !OF_EVERY_PAGE.contains(id) && !id.contains(|c: char| c.is_ascii_digit());
            let listed: Vec<String> =
                ids.filter(is_readable).take(MAX_LISTED_ANCHORS).map(|id| format!("`#{id}`")).collect();
            if listed.is_empty() {
                "leave out the anchor".to_owned()
            } else {
                format!("that page has {}", listed.join(", "))
            }
        }
    }
}

pub fn image(origin: &Origin, address: &str, reason: Refusal) -> String {
    let path = origin.file.with_file_name("").join(address.trim_start_matches('/'));
    let beside = || {
        let files = std::fs::read_dir(Path::new(".").join(path.parent()?)).ok()?.flatten();
        let names: Vec<String> = files.filter_map(|file| file.file_name().into_string().ok()).collect();
        let images = names.iter().filter(|name| crate::config::image_extension(Path::new(name)).is_some());
        let written = path.file_name()?.to_str()?;
        let meant = nearest(written, images.map(String::as_str)).filter(|meant| *meant != written)?;
        Some(did_you_mean(&format!("{}{meant}", address.strip_suffix(written)?)))
    };
    match reason {
        Refusal::Missing => beside().unwrap_or_else(|| {
            "a path is from this file's folder, and one that starts with `/` from `static_dir`".to_owned()
        }),
        Refusal::Outside | Refusal::NotAPath => "put the image in a file beside this one".to_owned(),
        _ => "save it as a PNG or JPEG file beside this one".to_owned(),
    }
}

/// The link from the folder `from` to `file`.
fn relative(from: &Path, file: &Path) -> String {
    let shared = from.iter().zip(file).take_while(|(a, b)| a == b).count();
    let up = from.iter().skip(shared).map(|_| "..".into());
    up.chain(file.iter().skip(shared).map(|name| name.to_string_lossy()))
        .collect::<Vec<_>>()
        .join("/")
        .replace(' ', "%20")
}
