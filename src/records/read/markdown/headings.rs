//! The headings that stand for a field.

use super::translated::TranslatedTitles;
use crate::markdown;
use crate::records::read::items::keys;

pub struct Heading {
    pub field: &'static str,
    pub content: Content,
    /// The field's own name is accepted too.
    titles: &'static [&'static str],
    synonyms: &'static [&'static str],
    narrower: &'static [&'static str],
}

#[derive(Clone, Copy, PartialEq)]
pub enum Content {
    Prose,
    List,
    Code,
}

/// How a title stands for its field.
#[derive(Clone, Copy, PartialEq)]
pub enum TitleKind {
    /// It is the page's own, or the field's name.
    Own,
    Synonym,
    /// A synonym in the site's language.
    Translated,
    /// It says more than the page's own, and so stays as a sub-heading: "Workaround" under "Solutions".
    Narrower,
}

pub const RECORD: &[Heading] = &[
    Heading::new("documentation", Content::Prose, &["What it means"]).also(
        &[
            "Cause",
            "Root cause",
            "Reason",
            "Description",
            "Explanation",
            "Meaning",
            "Problem",
            "What this means",
            "What this error means",
            "What does it mean",
            "What does this mean",
            "What happened",
            "What went wrong",
            "Why this error occurred",
            "Why this error occurs",
            "Why this warning occurred",
            "Why this message occurred",
            "Why this happens",
            "Why it happens",
            "Why this happened",
        ],
        &["Causes", "Common causes", "Possible causes", "Likely causes", "Symptom", "Symptoms"],
    ),
    Heading::new("solutions", Content::List, &["Solution"]).also(
        &[
            "Fix",
            "Fixes",
            "The fix",
            "How to fix",
            "How to fix it",
            "How to fix this",
            "How to fix this error",
            "How to fix violations",
            "How do I fix it",
            "Possible ways to fix it",
            "Possible ways to fix",
            "Ways to fix it",
            "Ways to fix this",
            "Possible fixes",
            "Possible solution",
            "Possible solutions",
            "Resolution",
            "How to resolve",
            "How to resolve it",
            "How to solve it",
            "Remedy",
            "Suggestion",
            "Remediation",
            "What to do",
            "To correct this error",
            "User action",
        ],
        &["Workaround", "Workarounds", "Troubleshooting"],
    ),
    Heading::new("exampleFix", Content::Code, &[]),
    Heading::new("validationCode", Content::Code, &["Validation"]),
    Heading::new("typeGuard", Content::Code, &[]),
    Heading::new("tryCatchPattern", Content::Code, &["Try / catch"]),
    Heading::new("preventionTips", Content::List, &["Prevention"])
        .also(&["How to prevent it", "How to prevent", "How to avoid it", "How to avoid"], &[]),
    Heading::new("triggerScenarios", Content::Prose, &["Trigger", "Triggers", "When it happens"]),
    Heading::new("commonSituations", Content::Prose, &[]),
    Heading::new("sourceCode", Content::Code, &["Source", "Appendix: source", "Appendix source"]),
];

pub const ARTICLE: &[Heading] = &[
    Heading::new("summary", Content::Prose, &[]),
    Heading::new("background", Content::Prose, &[]),
    Heading::new("commonCauses", Content::List, &[]),
    Heading::new("fixes", Content::List, &["How to fix it"]),
];

impl Heading {
    const fn new(field: &'static str, content: Content, titles: &'static [&'static str]) -> Self {
        Self { field, content, titles, synonyms: &[], narrower: &[] }
    }

    const fn also(self, synonyms: &'static [&'static str], narrower: &'static [&'static str]) -> Self {
        Self { synonyms, narrower, ..self }
    }

    pub fn is_of_fixes(&self) -> bool {
        ["solutions", "fixes"].contains(&self.field)
    }
}

/// The one of `headings` that `title` stands for. Marks around it do not count: `**How to fix?** {#fix}`.
pub fn find(title: &str, headings: &'static [Heading]) -> Option<(&'static Heading, TitleKind)> {
    let title = markdown::split_stated_id(title).0.replace('\u{a0}', " ");
    let title = title.trim_matches(|c: char| !c.is_alphanumeric() && c != '`');
    let is_among = |titles: &[&str]| titles.iter().any(|known| keys::same(title, known));
    let own = headings.iter().find(|heading| keys::same(title, heading.field) || is_among(heading.titles));
    own.map(|heading| (heading, TitleKind::Own)).or_else(|| {
        headings.iter().find_map(|heading| match (is_among(heading.synonyms), is_among(heading.narrower)) {
            (true, _) => Some((heading, TitleKind::Synonym)),
            (_, true) => Some((heading, TitleKind::Narrower)),
            _ => None,
        })
    })
}

/// Like [`find`], for a title in the site's language.
pub fn find_translated(
    title: &str,
    headings: &'static [Heading],
    titles: &TranslatedTitles,
) -> Option<(&'static Heading, TitleKind)> {
    let field = titles.field(markdown::split_stated_id(title).0)?;
    Some((headings.iter().find(|heading| heading.field == field)?, TitleKind::Translated))
}

/// The field of a record that stands under the heading with this title or id, such as `how-to-fix`.
pub fn field_of_heading(title: &str) -> Option<&'static str> {
    find(title, RECORD)
        .filter(|(_, title_kind)| *title_kind != TitleKind::Narrower)
        .map(|(heading, _)| heading.field)
}
