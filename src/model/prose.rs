//! The texts of records and articles that are Markdown. Those in the format `text` have none.

use std::borrow::Cow;

use super::{Article, Record};
use crate::markdown::{self, References};

impl Record {
    /// `None` where its Markdown has no link, image or anchor.
    pub fn references(&self) -> Option<Box<References>> {
        if self.prose_format.is_text() {
            return None;
        }
        let single =
            [&self.documentation, &self.trigger_scenarios, &self.common_situations].into_iter().flatten();
        let titles: Vec<String> =
            self.sections.iter().map(|section| format!("# {}", section.title)).collect();
        let texts = (single.chain(&self.solutions).chain(&self.prevention_tips))
            .chain(self.details.code_sections.values())
            .chain(self.sections.iter().map(|section| &section.body))
            .chain(&titles);
        let mut references = References::of(texts.map(String::as_str));
        references.anchors.extend(self.details.anchors.values().flatten().cloned());
        (references != References::default()).then(|| Box::new(references))
    }

    /// Takes the HTML comments out of its Markdown, and then what is left empty.
    pub fn drop_comments(&mut self) {
        if self.prose_format.is_text() {
            return;
        }
        for text in [&mut self.documentation, &mut self.trigger_scenarios, &mut self.common_situations] {
            text.take_if(|text| !drop_comments(text));
        }
        self.solutions.retain_mut(drop_comments);
        self.prevention_tips.retain_mut(drop_comments);
        self.details.code_sections.retain(|_, text| drop_comments(text));
        self.sections
            .retain_mut(|section| drop_comments(&mut section.title) && drop_comments(&mut section.body));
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
            text.take_if(|text| !drop_comments(text));
        }
        self.common_causes.retain_mut(|cause| drop_comments(&mut cause.cause));
        self.fixes.retain_mut(drop_comments);
    }
}

/// Returns whether anything is left.
fn drop_comments(text: &mut String) -> bool {
    if let Cow::Owned(rest) = markdown::without_comments(text) {
        *text = rest.trim_start_matches(['\n', '\r']).trim_end().to_owned();
    }
    !text.is_empty()
}
