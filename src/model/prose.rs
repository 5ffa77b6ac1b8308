//! The texts of records and articles that are Markdown. Those in the format `text` have none.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::{Article, Record, Section};
use crate::markdown::{self, References};

/// A field that holds text in the `proseFormat` of its record or article.
pub(super) trait Prose {
    fn texts(&self) -> Vec<&String>;
    /// Changes each text, and takes out what is then empty.
    fn edit(&mut self, change: fn(&mut String));
}

fn is_left(text: &mut String, change: fn(&mut String)) -> bool {
    change(text);
    !text.is_empty()
}

impl Prose for Option<String> {
    fn texts(&self) -> Vec<&String> {
        self.iter().collect()
    }

    fn edit(&mut self, change: fn(&mut String)) {
        self.take_if(|text| !is_left(text, change));
    }
}

impl Prose for Vec<String> {
    fn texts(&self) -> Vec<&String> {
        self.iter().collect()
    }

    fn edit(&mut self, change: fn(&mut String)) {
        self.retain_mut(|text| is_left(text, change));
    }
}

impl Prose for BTreeMap<String, String> {
    fn texts(&self) -> Vec<&String> {
        self.values().collect()
    }

    fn edit(&mut self, change: fn(&mut String)) {
        self.retain(|_, text| is_left(text, change));
    }
}

impl Prose for Vec<Section> {
    fn texts(&self) -> Vec<&String> {
        self.iter().map(|section| &section.body).collect()
    }

    fn edit(&mut self, change: fn(&mut String)) {
        self.retain_mut(|section| is_left(&mut section.title, change) && is_left(&mut section.body, change));
    }
}

impl Record {
    /// `None` where its Markdown has no link, image or anchor.
    pub fn references(&self) -> Option<Box<References>> {
        if self.prose_format.is_text() {
            return None;
        }
        let titles: Vec<String> =
            self.sections.iter().map(|section| format!("# {}", section.title)).collect();
        let texts = self.prose().flat_map(Prose::texts).chain(&titles);
        let mut references = References::of(texts.map(String::as_str));
        references.anchors.extend(self.anchors.values().flatten().cloned());
        (references != References::default()).then(|| Box::new(references))
    }

    /// Takes the HTML comments out of its Markdown, and then what is left empty.
    pub fn drop_comments(&mut self) {
        if !self.prose_format.is_text() {
            self.prose_mut().for_each(|prose| prose.edit(drop_comments));
        }
    }
}

impl Article {
    pub fn markdown_texts(&self) -> Vec<&str> {
        let causes = self.common_causes.iter().flat_map(|cause| cause.detail.iter().chain([&cause.cause]));
        let texts = self.summary.iter().chain(&self.background).chain(causes).chain(&self.fixes);
        texts.filter(|_| !self.prose_format.is_text()).map(String::as_str).collect()
    }

    /// Like [`Record::drop_comments`].
    pub fn drop_comments(&mut self) {
        if self.prose_format.is_text() {
            return;
        }
        let details = self.common_causes.iter_mut().map(|cause| &mut cause.detail);
        for text in [&mut self.summary, &mut self.background].into_iter().chain(details) {
            text.edit(drop_comments);
        }
        self.common_causes.retain_mut(|cause| is_left(&mut cause.cause, drop_comments));
        self.fixes.edit(drop_comments);
    }
}

fn drop_comments(text: &mut String) {
    if let Cow::Owned(rest) = markdown::without_comments(text) {
        *text = rest.trim_start_matches(['\n', '\r']).trim_end().to_owned();
    }
}
