//! The images that Markdown shows. A file is copied only if it is an image and lies within the project's folder or its
//! git checkout, so a record cannot publish what else the machine holds.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use percent_encoding::percent_decode_str;
use url::Url;

use super::resolve::has_scheme;
use super::{Origin, svg, targets};
use crate::config;
use crate::fs::path::names_a_drive_or_host;
use crate::render::{Artifact, Content, Site};
use crate::route::Route;

const MAX_BYTES: u64 = 25 << 20;

pub enum Picture {
    Copied(Arc<ImageFile>),
    /// On a host that the config allows.
    Remote(String),
    /// On any other host, so that no page asks that host for anything.
    Link(String),
    Refused(Refusal),
}

pub struct ImageFile {
    pub route: Route,
    /// Width and height. An SVG need not have them.
    pub size: Option<(u32, u32)>,
    source: PathBuf,
}

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Refusal {
    #[error("there is no such file")]
    Missing,
    #[error("it lies outside the project's folder and its git checkout")]
    Outside,
    #[error("it is not an SVG, PNG, JPEG, GIF, WebP, AVIF or ICO image")]
    NotAnImage,
    #[error("it is an SVG with a script, or one that loads other files")]
    ActiveSvg,
    #[error("it is larger than the limit of 25 MiB")]
    TooLarge,
    #[error("it cannot be read")]
    Unreadable,
    #[error("its address is neither a path nor on the web")]
    NotAPath,
}

type Outcome = Result<Arc<ImageFile>, Refusal>;

/// What came of each path that was asked for.
#[derive(Default)]
pub struct Images(Mutex<BTreeMap<PathBuf, Outcome>>);

impl Images {
    fn lock(&self) -> MutexGuard<'_, BTreeMap<PathBuf, Outcome>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    #[cfg(feature = "serve")]
    pub fn paths(&self) -> Vec<PathBuf> {
        let is_in_project = |outcome: &Outcome| outcome.as_ref().err() != Some(&Refusal::Outside);
        self.lock()
            .iter()
            .filter(|(_, outcome)| is_in_project(outcome))
            .map(|(path, _)| path.clone())
            .collect()
    }
}

pub fn picture(site: &Site, origin: &Origin, address: &str) -> Picture {
    if has_scheme(address) || address.starts_with("//") {
        return remote(site, address);
    }
    let path = percent_decode_str(address.split(['#', '?']).next().unwrap_or(address)).decode_utf8_lossy();
    if names_a_drive_or_host(&path) {
        return Picture::Refused(Refusal::Outside);
    }
    let in_static_dir =
        site.settings.config.static_dir.iter().map(|folder| folder.join(path.trim_start_matches('/')));
    let places: Vec<PathBuf> = match path.strip_prefix('/') {
        Some(rooted) => {
            in_static_dir.chain(targets::folders(site).roots.iter().map(|root| root.join(rooted))).collect()
        }
        None => {
            let holders = [*origin].into_iter().chain(origin.in_other_file(site));
            holders.map(|holder| holder.file.with_file_name("").join(&*path)).chain(in_static_dir).collect()
        }
    };
    let mut outcomes = places.iter().map(|place| load_once(site, targets::absolute(site, place)));
    let first = outcomes.next().unwrap_or(Err(Refusal::Missing));
    let outcome = first.or_else(|refusal| outcomes.find(Result::is_ok).unwrap_or(Err(refusal)));
    outcome.map_or_else(Picture::Refused, Picture::Copied)
}

fn remote(site: &Site, address: &str) -> Picture {
    let scheme = if address.starts_with("//") { "https:" } else { "" };
    let allowed = &site.settings.config.image_hosts;
    match Url::parse(&format!("{scheme}{address}")) {
        Ok(url) if !["http", "https"].contains(&url.scheme()) => Picture::Refused(Refusal::NotAPath),
        Ok(url) if allowed.iter().any(|host| url.host_str() == Some(host)) => Picture::Remote(url.into()),
        Ok(url) => Picture::Link(url.into()),
        Err(_) => Picture::Refused(Refusal::NotAPath),
    }
}

fn load_once(site: &Site, path: PathBuf) -> Outcome {
    if let Some(known) = site.targets.images.lock().get(&path) {
        return known.clone();
    }
    let outcome = load(site, &path).map(Arc::new);
    site.targets.images.lock().entry(path).or_insert(outcome).clone()
}

fn load(site: &Site, path: &Path) -> Result<ImageFile, Refusal> {
    let roots = &targets::folders(site).roots;
    let Ok(source) = path.canonicalize() else {
        return Err(if roots.iter().any(|root| path.starts_with(root)) {
            Refusal::Missing
        } else {
            Refusal::Outside
        });
    };
    // Symbolic links are followed first, so none leads out.
    if !roots.iter().filter_map(|root| root.canonicalize().ok()).any(|root| source.starts_with(root)) {
        return Err(Refusal::Outside);
    }
    let extension = config::image_extension(path).filter(|_| source.is_file()).ok_or(Refusal::NotAnImage)?;
    let mut bytes = Vec::new();
    File::open(&source)
        .and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes))
        .or(Err(Refusal::Unreadable))?;
    if bytes.len() as u64 > MAX_BYTES {
        return Err(Refusal::TooLarge);
    }
    let size = if extension == "svg" {
        svg::size_if_inert(&bytes)?
    } else {
        let size = imagesize::blob_size(&bytes).or(Err(Refusal::NotAnImage))?;
        u32::try_from(size.width).ok().zip(u32::try_from(size.height).ok())
    };
    let size = size.filter(|(width, height)| *width > 0 && *height > 0);
    Ok(ImageFile { route: Route::asset("image", extension, &bytes), size, source })
}

/// The copies. The check of links has asked for every image by the time that a site is loaded.
pub fn artifacts(site: &Site) -> Vec<Artifact<'_>> {
    let images = site.targets.images.lock();
    let by_route: BTreeMap<&Route, &Arc<ImageFile>> =
        images.values().flatten().map(|file| (&file.route, file)).collect();
    let copy = |file: &Arc<ImageFile>| {
        let file = Arc::clone(file);
        Artifact::file(file.route.clone(), move |_| {
            let file = Arc::clone(&file);
            Ok(Content::stream(move |out| io::copy(&mut File::open(&file.source)?, out).map(drop)))
        })
    };
    by_route.into_values().map(copy).collect()
}
