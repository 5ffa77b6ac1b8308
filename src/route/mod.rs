//! Every address in the site, and the file behind it. Nothing else builds a URL or a path.
//! The addresses are frozen: `docs/linking.md` lists them.

mod base_url;
mod lists;
mod own_page;
mod spelling;

use std::borrow::Cow;
use std::fmt;

pub use base_url::BaseUrl;
use spelling::Segment;

use crate::model::{ErrorId, Repo, Slug, Tag};

/// The file in the output folder that lists the files that errbook wrote there.
pub const FILE_LIST: &str = ".errbook-files";

/// The parts of the site that have top-level folders of their own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Area {
    Api,
    Data,
    Permalinks,
    Search,
    Tags,
    Other,
}

impl Area {
    /// `path` is from the site's root.
    pub fn of(path: &str) -> Self {
        match path.split('/').next() {
            Some("api") => Self::Api,
            Some("data") => Self::Data,
            Some("e" | "c") => Self::Permalinks,
            Some("search") => Self::Search,
            Some("tags") => Self::Tags,
            _ => Self::Other,
        }
    }
}

/// An address from the site's root, with no slash in front. That of a page in a folder ends in one.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Route(Box<str>);

macro_rules! fixed_routes {
    ($($name:ident => $address:literal,)*) => {$(
        pub fn $name() -> Self {
            Self($address.into())
        }
    )*};
}

impl Route {
    pub const DATA_LIBRARY_PATTERN: &str = "data/repos/<owner>/<name>.json";

    fixed_routes! {
        home => "",
        families => "info/",
        tags => "tags/",
        search => "search/",
        search_manifest => "search/manifest.json",
        record_json_pattern => "api/errors/<id>/index.json",
        not_found => "404.html",
        sitemap => "sitemap.xml",
        feed => "feed.xml",
        llms => "llms.txt",
        robots => "robots.txt",
        schema => "schema.json",
        no_jekyll => ".nojekyll",
        data_manifest => "data/manifest.json",
        data_index => "data/index.json",
        data_libraries => "data/repos.json",
    }

    fn new(address: String) -> Self {
        Self(address.into())
    }

    pub fn library(repo: &Repo) -> Self {
        Self::new(format!("{}/", spelled_repo(repo)))
    }

    pub fn error(repo: &Repo, slug: &Slug) -> Self {
        Self::new([&spelled_repo(repo), "/", &Segment::Slug.spell(slug.as_str()), "/"].concat())
    }

    pub fn family(tag: &Tag) -> Self {
        Self::new(format!("info/{}/", Segment::Family.spell(tag.as_str())))
    }

    pub fn tag(tag: &Tag) -> Self {
        Self::new(["tags/", &Segment::Slug.spell(tag.as_str()), "/"].concat())
    }

    pub fn permalink(id: ErrorId) -> Self {
        Self::new(format!("e/{id}.html"))
    }

    pub fn code(code: &str) -> Self {
        Self::new(format!("c/{}.html", Segment::Code.spell(code)))
    }

    /// For a host that would take the file of [`Self::code`] for something else.
    pub fn code_folder(code: &str) -> Self {
        Self::new(format!("c/{}/", Segment::Code.spell(code)))
    }

    pub fn record_json(id: ErrorId) -> Self {
        Self::new(format!("api/errors/{id}/index.json"))
    }

    /// The address of a record's JSON as the page shows it.
    pub fn record_json_path(id: ErrorId) -> String {
        format!("/api/errors/{id}")
    }

    pub fn data_library(repo: &Repo) -> Self {
        Self::new(format!("data/repos/{}.json", spelled_repo(repo)))
    }

    pub fn data_article(tag: &Tag) -> Self {
        Self::new(format!("data/info/{}.json", Segment::Family.spell(tag.as_str())))
    }

    /// Parts count from 1.
    pub fn sitemap_part(number: usize) -> Self {
        Self::new(format!("sitemap-{number}.xml"))
    }

    pub fn entries_shard(number: usize, hash: &str) -> Self {
        Self::new(format!("search/e{number}-{hash}.js"))
    }

    pub fn terms_shard(number: usize, hash: &str) -> Self {
        Self::new(format!("search/t{number}-{hash}.js"))
    }

    /// Named after its content, so that no cache serves an old one.
    pub fn asset(stem: &'static str, extension: &'static str, content: &[u8]) -> Self {
        Self::new(format!("assets/{stem}.{}.{extension}", crate::fs::digest::hex(content, 8)))
    }

    /// A file of the user's, which keeps its name.
    pub fn static_file(path: &str) -> Option<Self> {
        let is_name = |name: &str| {
            !matches!(name, "" | "." | "..") && !name.contains(|c: char| c == '\\' || c.is_control())
        };
        path.split('/').all(is_name).then(|| Self(path.into()))
    }

    /// Reads back the address of an error page, with or without a slash in front.
    pub fn parse_error(address: &str) -> Option<Self> {
        let path = address.strip_prefix('/').unwrap_or(address).strip_suffix('/')?;
        let [owner, name, slug] = path.split('/').collect::<Vec<_>>()[..] else { return None };
        let spelled =
            Segment::Owner.allows(owner) && Segment::Name.allows(name) && Segment::Slug.allows(slug);
        (spelled && slug == slug.to_lowercase()).then(|| Self::new(format!("{path}/")))
    }

    /// What a link on this page with the decoded `path` may mean: a file, or the page of a folder. `None` if it
    /// climbs out of the site.
    pub fn follow(&self, path: &str) -> Option<[Self; 2]> {
        let folder =
            self.0.rsplit_once('/').filter(|_| !path.starts_with('/')).map_or("", |(folder, _)| folder);
        let mut names = Vec::new();
        for name in folder.split('/').chain(path.split('/')) {
            match name {
                "" | "." | "index.html" => {}
                ".." => _ = names.pop()?,
                _ => names.push(name),
            }
        }
        let page = names.iter().flat_map(|name| [name, "/"]).collect();
        Some([Self::new(page), Self::new(names.join("/"))])
    }

    /// Where the list at this address continues. Pages count from 1.
    pub fn page(&self, number: usize) -> Self {
        if number <= 1 { self.clone() } else { Self::new(format!("{}page/{number}/", self.0)) }
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn is_folder(&self) -> bool {
        self.0.is_empty() || self.0.ends_with('/')
    }

    /// The file that holds it, from the site's root.
    pub fn file(&self) -> Cow<'_, str> {
        if self.is_folder() { Cow::Owned([&self.0, "index.html"].concat()) } else { Cow::Borrowed(&self.0) }
    }

    /// The last name in the address: of an error page, its slug as it is spelled there.
    pub fn last_name(&self) -> &str {
        self.0.trim_end_matches('/').rsplit('/').next().unwrap_or_default()
    }

    /// The relative link from here to the site's root.
    pub fn to_root(&self) -> String {
        match self.0.matches('/').count() {
            0 => "./".to_owned(),
            depth => "../".repeat(depth),
        }
    }
}

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// `owner/name` as it stands in addresses.
pub fn spelled_repo(repo: &Repo) -> String {
    let (owner, name) = repo.owner_and_name();
    format!("{}/{}", Segment::Owner.spell(owner), Segment::Name.spell(name))
}

/// Writes the links of one page.
pub struct Links {
    from: Route,
    root: String,
    /// A browser that reads from disk does not open a folder's `index.html` by itself.
    name_index_files: bool,
}

impl Links {
    pub fn relative(from: &Route, name_index_files: bool) -> Self {
        Self { from: from.clone(), root: from.to_root(), name_index_files }
    }

    /// For a page that is served at any address. `root` is the site's path on its host.
    pub fn rooted(root: &str) -> Self {
        Self { from: Route::home(), root: root.to_owned(), name_index_files: false }
    }

    pub fn root(&self) -> &str {
        &self.root
    }

    pub fn to(&self, target: &Route) -> String {
        let (from, to) = (self.from.as_str().as_bytes(), target.as_str());
        let same = from.iter().zip(to.as_bytes()).take_while(|(a, b)| a == b).count();
        let shared = from[..same].iter().rposition(|&byte| byte == b'/').map_or(0, |slash| slash + 1);
        let mut link = String::with_capacity(self.root.len() + to.len() + 10);
        match from[shared..].iter().filter(|&&byte| byte == b'/').count() {
            _ if shared == 0 => link.push_str(&self.root),
            0 => link.push_str("./"),
            levels => link.extend(std::iter::repeat_n("../", levels)),
        }
        link.push_str(&to[shared..]);
        if self.name_index_files && target.is_folder() {
            link.push_str("index.html");
        }
        link
    }
}
