//! The keys by which an owner makes the site their own: links, pages, HTML, scripts and strings.

use std::path::{Path, PathBuf};

use url::Url;

use super::reader::Table;
use super::{EXPECTED_IMAGE, image_extension};
use crate::repo::forge::{Forge, UrlTemplate};

#[derive(Default)]
pub struct Customization {
    pub header_links: Vec<HeaderLink>,
    pub pages_dir: Option<PathBuf>,
    pub edit_url: Option<UrlTemplate>,
    pub head_html: Option<PathBuf>,
    pub header_html: Option<PathBuf>,
    pub footer_html: Option<PathBuf>,
    pub extra_js: Vec<PathBuf>,
    pub logo_dark: Option<PathBuf>,
    pub strings: Option<PathBuf>,
}

pub struct HeaderLink {
    pub text: String,
    pub target: LinkTarget,
}

pub enum LinkTarget {
    Url(Url),
    /// From the site's root, which `../` leaves.
    Path(String),
}

impl Customization {
    /// `existing_file` finds a file by the path that the config gives.
    pub fn read(table: &mut Table, folder: &Path, existing_file: &impl Fn(&str) -> Option<PathBuf>) -> Self {
        let mut file = |key| table.parsed(key, "a file that exists", existing_file);
        let [head_html, header_html, footer_html, strings] =
            ["head_html", "header_html", "footer_html", "strings"].map(&mut file);
        let branch = table.text("edit_branch").unwrap_or_else(|| "main".to_owned());
        let edit_url = |text: &str| match text.contains('{') {
            true => UrlTemplate::parse(text).filter(|_| !text.contains("{commit}")),
            false => Forge::repository_at(text)?.edit_template(&branch),
        };
        Self {
            header_links: table.tables("header_links").into_iter().filter_map(HeaderLink::read).collect(),
            pages_dir: table.parsed("pages_dir", "a folder that exists", |text| {
                Some(folder.join(text)).filter(|path| path.is_dir())
            }),
            edit_url: table.parsed(
                "edit_url",
                "the address of a repository on a known forge, or an address with `{path}` in it",
                edit_url,
            ),
            extra_js: table.list("extra_js", "a file that exists", existing_file),
            logo_dark: table.parsed("logo_dark", EXPECTED_IMAGE, |text| {
                existing_file(text).filter(|path| image_extension(path).is_some())
            }),
            head_html,
            header_html,
            footer_html,
            strings,
        }
    }

    /// The files and folders that it names.
    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        let single = [
            &self.pages_dir,
            &self.head_html,
            &self.header_html,
            &self.footer_html,
            &self.logo_dark,
            &self.strings,
        ];
        single.into_iter().flatten().chain(&self.extra_js)
    }
}

impl HeaderLink {
    fn read(mut table: Table) -> Option<Self> {
        const EXPECTED_URL: &str =
            "an http, https or mailto address, or a path that starts with `/` or `../`";
        table.require("text", "given");
        table.require("url", EXPECTED_URL);
        let (text, target) = (table.text("text"), table.parsed("url", EXPECTED_URL, LinkTarget::parse));
        table.refuse_other_keys();
        Some(Self { text: text?, target: target? })
    }
}

impl LinkTarget {
    fn parse(text: &str) -> Option<Self> {
        if !text.starts_with('/') && !text.starts_with("../") {
            let url = Url::parse(text).ok();
            return url.filter(|url| matches!(url.scheme(), "http" | "https" | "mailto")).map(Self::Url);
        }
        // A browser reads `//host` and `/\host` as another host.
        let path = text.strip_prefix('/').unwrap_or(text);
        let is_plain = !path.starts_with('/') && !path.contains(|c: char| c == '\\' || c.is_control());
        is_plain.then(|| Self::Path(path.to_owned()))
    }
}
