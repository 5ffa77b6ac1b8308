//! Finds what a link names. In order, its address is tried as:
//!
//! 1. an address on the web;
//! 2. a file, from the one that holds the link: `other.md`, `./other#solutions`, `/records/other.md`;
//! 3. an error's id, code or slug: `E0382`;
//! 4. an address in the site, from its root or from the page: `/acme/lib/other/`, `../other/`;
//! 5. an image;
//! 6. a page of the project's other docs, or for a catalogue a file of its repository.

use std::path::{Path, PathBuf};

use percent_encoding::percent_decode_str;
use url::Url;

use super::targets::{self, Published};
use super::{Origin, Picture, picture};
use crate::config::catalogue::CatalogueConfig;
use crate::fs::path::names_a_drive_or_host;
use crate::records::read::field_of_heading;
use crate::render::Site;
use crate::render::prose::{ids, is_live};
use crate::route::Route;

/// What a link may leave out of a file's name.
const ENDINGS: [&str; 6] = ["", ".md", ".mdx", ".markdown", "/index.md", "/README.md"];

pub enum Target {
    /// `query` has its `?`, and `fragment` has no `#`. Whether the page has that anchor is not known here.
    Page {
        route: Route,
        query: String,
        fragment: String,
    },
    Image(Route),
    /// An address that is not the site's, and so is not checked.
    Elsewhere(String),
    /// Such as `javascript:`.
    Refused,
    Nowhere,
}

pub fn resolve(site: &Site, origin: &Origin, address: &str) -> Target {
    match (resolve_from(site, origin, address), origin.in_other_file(site)) {
        (Target::Nowhere, Some(other)) => resolve_from(site, &other, address),
        (target, _) => target,
    }
}

fn resolve_from(site: &Site, origin: &Origin, address: &str) -> Target {
    let is_local = address.starts_with(['.', '/', '#']);
    if is_live(address) && !is_local {
        return Target::Elsewhere(address.to_owned());
    }
    if is_local && address.starts_with('/') && !is_live(address) || address.contains(char::is_control) {
        return Target::Refused;
    }
    let (rest, fragment) = address.split_once('#').unwrap_or((address, ""));
    let (path, query) = rest.split_at(rest.find('?').unwrap_or(rest.len()));
    let link =
        Link { site, origin, address, path: &percent_decode_str(path).decode_utf8_lossy(), query, fragment };
    let found = match link.path {
        "" if address.is_empty() => None,
        "" => Some(link.within_own_file()),
        _ => (link.by_file().or_else(|| link.by_name()).or_else(|| link.by_route()))
            .or_else(|| link.as_image().or_else(|| link.in_catalogue()).or_else(|| link.in_main_docs())),
    };
    found.unwrap_or(if has_scheme(path) { Target::Refused } else { Target::Nowhere })
}

/// For a link of the header, which is written as it is and so can name only an address in the site.
pub(super) fn resolve_route(site: &Site, origin: &Origin, address: &str) -> Target {
    let (rest, fragment) = address.split_once('#').unwrap_or((address, ""));
    let (path, query) = rest.split_at(rest.find('?').unwrap_or(rest.len()));
    let path = &percent_decode_str(path).decode_utf8_lossy();
    Link { site, origin, address, path, query, fragment }.by_route().unwrap_or(Target::Nowhere)
}

pub(super) fn has_scheme(address: &str) -> bool {
    address.split('/').next().is_some_and(|first| first.contains(':'))
}

/// The errors that the record of `error` names as `related`, in its order.
pub fn chosen_related(site: &Site, error: usize) -> Vec<usize> {
    let origin = Origin::of_error(site, error);
    let mut chosen = Vec::new();
    for other in
        site.collection.entries[error].chosen_related.iter().flat_map(|name| errors(site, &origin, name))
    {
        chosen.extend((other != error && !chosen.contains(&other)).then_some(other));
    }
    chosen
}

/// The errors that `name` stands for: a file, an id, a code or a slug.
pub(super) fn errors(site: &Site, origin: &Origin, name: &str) -> Vec<usize> {
    let link = Link { site, origin, address: name, path: name.trim(), query: "", fragment: "" };
    match link.published() {
        Some(Published::Errors(errors)) if errors.len() == 1 => errors.clone(),
        _ => link.named(name.strip_prefix("./").unwrap_or(name)),
    }
}

struct Link<'a> {
    site: &'a Site,
    origin: &'a Origin<'a>,
    address: &'a str,
    /// Without percent-encoding.
    path: &'a str,
    query: &'a str,
    fragment: &'a str,
}

impl<'a> Link<'a> {
    fn page(&self, route: Route, fragment: &str) -> Target {
        Target::Page { route, query: self.query.to_owned(), fragment: fragment.to_owned() }
    }

    /// The page of `error`. Headings that the page words otherwise are found by what the author wrote: `#how-to-fix`
    /// leads to Solutions, and the `# Title` or the code to the top.
    fn error_page(&self, error: usize) -> Target {
        let entry = &self.site.collection.entries[error];
        let written = percent_decode_str(self.fragment).decode_utf8_lossy();
        let own = || entry.references.iter().flat_map(|found| &found.anchors);
        // Docs tools differ in the case and the hyphens of an id: GitHub's `a--b` is `a-b` in MkDocs.
        let letters = |id: &str| id.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
        let is_meant = |id: &str| !written.is_empty() && letters(id) == letters(&written);
        let field = field_of_heading(&written).and_then(ids::of_field);
        let exact = own().find(|id| **id == written);
        let fragment = match exact.or_else(|| own().find(|id| field.is_none() && is_meant(id))) {
            Some(id) if field != Some(id) => &ids::first_in_record(id),
            None if [&entry.title, &entry.code].into_iter().flatten().any(|name| is_meant(name)) => "",
            _ => field.unwrap_or(self.fragment),
        };
        self.page(entry.route.clone(), fragment)
    }

    fn within_own_file(&self) -> Target {
        let Some(error) = self.origin.error else {
            return self.page(self.origin.route.clone(), self.fragment);
        };
        let entry = &self.site.collection.entries[error];
        let is_own = self.fragment.is_empty()
            || field_of_heading(self.fragment).is_some()
            || entry.references.iter().any(|found| found.anchors.iter().any(|id| id == self.fragment));
        let among_entries = |origin: &Origin| match targets::files(self.site)
            .get(&targets::absolute(self.site, origin.file))?
        {
            Published::Errors(errors) if errors.len() > 1 => {
                let link = Link { origin, ..*self };
                link.among(errors).or_else(|| link.outside_catalogue())
            }
            _ => None,
        };
        let origins = [Some(*self.origin), self.origin.in_other_file(self.site)];
        let in_other_entry = origins.iter().flatten().filter(|_| !is_own).find_map(among_entries);
        in_other_entry.unwrap_or_else(|| self.error_page(error))
    }

    /// The one of `errors`, which share a file and are in order, that the fragment names.
    fn among(&self, errors: &[usize]) -> Option<Target> {
        let fragment = percent_decode_str(self.fragment).decode_utf8_lossy();
        let find = |name: &str| {
            targets::errors_named(self.site, name)
                .iter()
                .copied()
                .find(|error| self.is_in_catalogue() || errors.binary_search(error).is_ok())
        };
        match find(&fragment) {
            Some(error) => Some(self.page(self.site.collection.entries[error].route.clone(), "")),
            None => find(&format!("#{fragment}")).map(|error| self.error_page(error)),
        }
    }

    /// The places that the path may mean, before any ending.
    fn paths(&self) -> Vec<PathBuf> {
        match self.path.strip_prefix('/') {
            Some(rooted) => targets::folders(self.site).roots.iter().map(|root| root.join(rooted)).collect(),
            None => vec![self.origin.file.with_file_name("").join(self.path)],
        }
    }

    fn published_at(&self, path: &Path) -> Option<&'a Published> {
        let path = targets::absolute(self.site, path);
        let path = if path.extension().is_some_and(|ending| ending == "html") {
            path.with_extension("")
        } else {
            path
        };
        ENDINGS.iter().find_map(|ending| {
            let mut name = path.clone().into_os_string();
            name.push(ending);
            targets::files(self.site).get(Path::new(&name))
        })
    }

    fn published(&self) -> Option<&'a Published> {
        self.paths().iter().find_map(|path| self.published_at(path))
    }

    fn by_file(&self) -> Option<Target> {
        self.target_of(self.published()?)
    }

    fn target_of(&self, published: &Published) -> Option<Target> {
        let collection = &self.site.collection;
        match published {
            Published::Page(route) => Some(self.page(route.clone(), self.fragment)),
            Published::Errors(errors) => match errors[..] {
                [only] => Some(self.error_page(only)),
                [first, ..] if self.fragment.is_empty() => {
                    Some(self.page(collection.libraries[collection.entries[first].library].route.clone(), ""))
                }
                _ => self.among(errors),
            },
        }
    }

    /// Errors of the link's own library come before all others.
    fn named(&self, name: &str) -> Vec<usize> {
        let entries = &self.site.collection.entries;
        let all = targets::errors_named(self.site, name);
        let library = self.origin.error.map(|error| entries[error].library);
        let own: Vec<usize> =
            all.iter().copied().filter(|&error| Some(entries[error].library) == library).collect();
        if own.is_empty() { all.to_vec() } else { own }
    }

    fn by_name(&self) -> Option<Target> {
        // Docs print `/c/<code>`, which hosts serve from a file that ends in `.html`.
        let name = ["./", "/c/", "/e/"].iter().find_map(|start| self.path.strip_prefix(start));
        match self.named(name.unwrap_or(self.path))[..] {
            [] => None,
            [only] => Some(self.error_page(only)),
            // The page of a code lets the reader choose.
            [first, ..] => {
                let choice = self.site.collection.entries[first].code.as_deref().map(Route::code);
                let choice = choice.filter(|route| targets::routes(self.site).contains_key(route));
                Some(choice.map_or_else(|| self.error_page(first), |route| self.page(route, "")))
            }
        }
    }

    fn by_route(&self) -> Option<Target> {
        let base_path = self.site.settings.base_url.as_ref().map(|base| base.path());
        let without_base =
            base_path.and_then(|base| self.path.strip_prefix(base)).map(|path| format!("/{path}"));
        let Some(routes) = self.origin.route.follow(self.path) else {
            // It climbs out of the site, to what else the host has.
            return (!self.path.ends_with(".md") && is_live(self.address) && !self.is_in_catalogue())
                .then(|| Target::Elsewhere(self.address.to_owned()));
        };
        let mut routes = routes
            .into_iter()
            .chain(without_base.and_then(|path| Route::home().follow(&path)).into_iter().flatten());
        routes.find_map(|route| {
            let is_known = [Route::home(), Route::search()].contains(&route);
            match (!is_known).then(|| targets::error_at(self.site, &route)).flatten() {
                Some(error) => Some(self.error_page(error)),
                None => (is_known || targets::routes(self.site).contains_key(&route))
                    .then(|| self.page(route, self.fragment)),
            }
        })
    }

    fn as_image(&self) -> Option<Target> {
        crate::config::image_extension(Path::new(self.path))?;
        match picture(self.site, self.origin, self.address) {
            Picture::Copied(file) => Some(Target::Image(file.route.clone())),
            _ => None,
        }
    }

    /// The catalogue in which the link stands.
    fn catalogue(&self) -> Option<&'a CatalogueConfig> {
        self.site.settings.catalogues.iter().find(|catalogue| self.origin.file.starts_with(&catalogue.path))
    }

    fn is_in_catalogue(&self) -> bool {
        self.catalogue().is_some()
    }

    /// A catalogue was written for another site, where `/docs/errors/other` is its file `other.md`. That entry is
    /// looked for by name, since a record that adds to it takes its place among the files.
    fn in_catalogue(&self) -> Option<Target> {
        let name = Path::new(self.path).file_stem()?.to_str().filter(|_| !has_scheme(self.path))?;
        let has_page = |catalogue: &CatalogueConfig| {
            [".md", ".mdx"].iter().any(|ending| catalogue.path.join(format!("{name}{ending}")).is_file())
        };
        let entry =
            self.site.settings.catalogues.iter().any(has_page).then(|| self.named(name).first().copied());
        match entry.flatten() {
            Some(error) => Some(self.error_page(error)),
            None => self.outside_catalogue(),
        }
    }

    /// The rest of the docs that a catalogue is part of: on their own site, or else on the forge.
    fn outside_catalogue(&self) -> Option<Target> {
        match &self.catalogue()?.docs_url {
            Some(docs) => {
                Some(Target::Elsewhere(docs.join(&self.address.replacen(".md", ".html", 1)).ok()?.into()))
            }
            None => (self.path.is_empty() || self.is_on_disk()).then(|| self.on_forge())?,
        }
    }

    fn is_on_disk(&self) -> bool {
        !names_a_drive_or_host(self.path) && self.paths().iter().any(|path| path.exists())
    }

    fn in_main_docs(&self) -> Option<Target> {
        let docs = self.site.settings.config.docs_url.as_ref()?;
        Some(Target::Elsewhere(format!("{}{}", docs.as_str(), self.address.strip_prefix('/')?)))
    }

    fn on_forge(&self) -> Option<Target> {
        let entry = &self.site.collection.entries[self.origin.error.filter(|_| self.is_in_catalogue())?];
        let record = self.site.collection.record(entry).ok()?;
        let mut own = Url::parse(&record.docs_source.map_or(record.github_url, |docs| docs.url)?).ok()?;
        own.set_query(None);
        Some(String::from(own.join(self.address).ok()?)).filter(|url| is_live(url)).map(Target::Elsewhere)
    }
}
