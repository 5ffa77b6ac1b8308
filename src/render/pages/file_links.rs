//! Links from an error's page to files of its repository, at the record's commit.

use crate::model::{Mention, Record};
use crate::render::html::Html;
use crate::render::{Site, prose};
use crate::repo::forge::Forge;

pub struct FileLinks<'a> {
    record: &'a Record,
    forge: Option<Forge>,
}

impl<'a> FileLinks<'a> {
    pub fn new(site: &Site, record: &'a Record) -> Self {
        // A record whose own link leads to another host does not lie on the forge that the config assumes.
        let holds_record =
            |forge: &Forge| record.github_url.as_deref().is_none_or(|url| url.starts_with(&forge.url));
        Self { record, forge: site.settings.config.forge(&record.repo).filter(holds_record) }
    }

    /// `pool.rs:42`, as a stack trace would say it. Without a link it has the whole path.
    pub fn place(&self, path: &str, line: Option<u32>) -> Html {
        let mut html = Html::default();
        let href = self.href(path, line);
        if let Some(href) = &href {
            html.push_markup("<a class=\"place\" href=\"");
            html.push_attribute(href);
            html.push_markup("\" title=\"");
            html.push_attribute(path);
            html.push_markup("\">");
            html.push_text(&self.short_name(path));
        } else {
            html.push_markup("<span class=\"place\">");
            html.push_text(path);
        }
        if let Some(line) = line {
            html.push_markup(":");
            html.push_number(line.into());
        }
        html.push_markup(if href.is_some() { "</a>" } else { "</span>" });
        html
    }

    /// The file's name, after the folders that tell it from the record's other files of that name: `v3.5/…/Scan.java`.
    fn short_name(&self, path: &str) -> String {
        let parts: Vec<&str> = path.split(['/', '\\']).collect();
        let last = parts.len() - 1;
        let others =
            self.record.facts.locations.iter().map(|place| &place.file_path).chain(&self.record.file_path);
        let namesakes = others.filter(|other| other.rsplit(['/', '\\']).next() == Some(parts[last]));
        let forks =
            namesakes.filter_map(|other| other.split(['/', '\\']).zip(&parts).position(|(a, b)| a != *b));
        let shown: std::collections::BTreeSet<usize> = forks.chain([last]).collect();
        let part = |&index: &usize| match index {
            _ if index == last => parts[index].to_owned(),
            _ if shown.contains(&(index + 1)) => format!("{}/", parts[index]),
            _ => format!("{}/…/", parts[index]),
        };
        shown.iter().map(part).collect()
    }

    /// The place of a mention in the code.
    pub fn place_of(&self, mention: &Mention) -> Option<Html> {
        let line = mention.fragment().and_then(|fragment| fragment.strip_prefix('L')?.parse().ok());
        Some(self.place(mention.path()?, line))
    }

    /// Where a reader finds an issue, or a passage of the docs.
    pub fn href_of(&self, mention: &Mention) -> Option<String> {
        let href = match (mention.path(), mention.fragment()) {
            (Some(path), Some(id)) => format!("{}#{id}", self.href(path, None)?.split('#').next()?),
            (Some(path), None) => self.href(path, None)?,
            (None, _) => mention.url.clone()?,
        };
        Some(href).filter(|href| prose::is_live(href))
    }

    fn href(&self, path: &str, line: Option<u32>) -> Option<String> {
        let href = self.forge.as_ref()?.link(self.record.analyzed_sha.as_deref(), path, line, None);
        href.filter(|href| prose::is_live(href))
    }
}
