//! The headings that stand for a field.

use crate::records::read::items::keys;

pub struct Heading {
    pub field: &'static str,
    pub content: Content,
    /// The field's own name is accepted too.
    titles: &'static [&'static str],
}

#[derive(Clone, Copy, PartialEq)]
pub enum Content {
    Prose,
    List,
    Code,
}

pub const RECORD: &[Heading] = &[
    Heading::new("documentation", Content::Prose, &["What it means"]),
    Heading::new("solutions", Content::List, &["Solution"]),
    Heading::new("exampleFix", Content::Code, &[]),
    Heading::new("validationCode", Content::Code, &["Validation"]),
    Heading::new("typeGuard", Content::Code, &[]),
    Heading::new("tryCatchPattern", Content::Code, &["Try / catch"]),
    Heading::new("preventionTips", Content::List, &["Prevention"]),
    Heading::new("triggerScenarios", Content::Prose, &["Trigger", "Triggers", "When it happens"]),
    Heading::new("commonSituations", Content::Prose, &[]),
    Heading::new("sourceCode", Content::Code, &["Source", "Appendix: source"]),
];

pub const ARTICLE: &[Heading] = &[
    Heading::new("summary", Content::Prose, &[]),
    Heading::new("background", Content::Prose, &[]),
    Heading::new("commonCauses", Content::List, &[]),
    Heading::new("fixes", Content::List, &["How to fix it"]),
];

impl Heading {
    const fn new(field: &'static str, content: Content, titles: &'static [&'static str]) -> Self {
        Self { field, content, titles }
    }

    pub fn matches(&self, title: &str) -> bool {
        let title = title.trim_matches(['*', ':', ' ']).replace('\u{a0}', " ");
        keys::same(&title, self.field) || keys::find(&title, self.titles).is_some()
    }
}
