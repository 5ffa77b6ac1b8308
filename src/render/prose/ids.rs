//! The ids of one page. No two are the same, and the page's own keep their meaning.

use foldhash::HashMap;

use crate::model::{Article, Record};

/// The id of the section that shows each field.
const FIELDS: [(&str, &str); 10] = [
    ("documentation", "what-it-means"),
    ("solutions", "solutions"),
    ("exampleFix", "example-fix"),
    ("validationCode", "validation"),
    ("typeGuard", "type-guard"),
    ("tryCatchPattern", "try-catch"),
    ("preventionTips", "prevention"),
    ("triggerScenarios", "when-it-happens"),
    ("commonSituations", "when-it-happens"),
    ("sourceCode", "source"),
];

/// What the templates give out on any page, and what the scripts look for.
pub const OF_EVERY_PAGE: [&str; 5] = ["q", "content", "message", "error-message", "results"];
/// Parts of an error's page that may be there whatever its prose.
const OF_ERROR_PAGE: [&str; 8] = [
    "when-it-happens",
    "footnotes",
    "failure-class",
    "related-errors",
    "elsewhere",
    "source",
    "former-messages",
    "other-places",
];

/// The id of the first heading in a record that wants `wanted`.
pub fn first_in_record(wanted: &str) -> String {
    let is_taken = OF_EVERY_PAGE.contains(&wanted) || OF_ERROR_PAGE.contains(&wanted);
    format!("{wanted}{}", if is_taken { "-1" } else { "" })
}

/// The ids of the sections that show `record`'s explanation and fixes.
pub fn of_written_sections(record: &Record) -> impl Iterator<Item = &'static str> + use<> {
    let fixes = [
        ("example-fix", record.example_fix.is_some()),
        ("validation", record.validation_code.is_some()),
        ("type-guard", record.type_guard.is_some()),
        ("try-catch", record.try_catch_pattern.is_some()),
        ("prevention", !record.prevention_tips.is_empty()),
    ];
    let others = [
        ("solutions", !record.solutions.is_empty() || fixes.iter().any(|(_, is_there)| *is_there)),
        ("what-it-means", record.documentation.is_some()),
    ];
    fixes.into_iter().chain(others).filter_map(|(id, is_there)| is_there.then_some(id))
}

pub fn of_field(field: &str) -> Option<&'static str> {
    FIELDS.iter().find(|(name, _)| *name == field).map(|(_, id)| *id)
}

/// Each id that is taken, with the number that it last got after it.
#[derive(Default)]
pub struct Ids(HashMap<String, usize>);

impl Ids {
    pub fn of_record(record: &Record) -> Self {
        if record.prose_format.is_text() && record.anchors.is_empty() {
            return Self::default();
        }
        Self::with(of_written_sections(record).chain(OF_ERROR_PAGE))
    }

    pub fn of_article(article: &Article) -> Self {
        let causes = (!article.common_causes.is_empty()).then_some("common-causes");
        let fixes = (!article.fixes.is_empty()).then_some("fixes");
        Self::with(causes.into_iter().chain(fixes).chain(["where-it-occurs", "errors"]))
    }

    fn with(taken: impl Iterator<Item = &'static str>) -> Self {
        Self(taken.map(|id| (id.to_owned(), 0)).collect())
    }

    /// `wanted`, or if that is taken `wanted-1`, `wanted-2` and so on, as on GitHub.
    pub fn claim(&mut self, wanted: &str) -> String {
        let wanted =
            if wanted.is_empty() { "section".to_owned() } else { wanted.replace(char::is_whitespace, "-") };
        let is_line = |id: &str| id.strip_prefix('L').is_some_and(|number| number.parse::<u32>().is_ok());
        let mut id = wanted.clone();
        while self.0.contains_key(&id) || OF_EVERY_PAGE.contains(&id.as_str()) || is_line(&id) {
            let repeats = self.0.entry(wanted.clone()).or_default();
            *repeats += 1;
            id = format!("{wanted}-{repeats}");
        }
        self.0.insert(id.clone(), 0);
        id
    }
}
