//! What a site leaves out: the `[outputs]` table, and `unexplained`.

use super::reader::Table;

/// The parts of the site that can be left out.
#[derive(Clone, Copy)]
pub struct Outputs {
    pub json: bool,
    pub dataset: bool,
    pub permalinks: bool,
    pub tags: bool,
    /// False keeps all source code out of the site.
    pub source: bool,
}

/// Names one field of [`Outputs`].
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum OptionalOutput {
    Json,
    Dataset,
    Permalinks,
    Tags,
}

impl OptionalOutput {
    /// Its key under `[outputs]`.
    pub fn key(self) -> &'static str {
        match self {
            Self::Json => "json",
            Self::Dataset => "dataset",
            Self::Permalinks => "permalinks",
            Self::Tags => "tags",
        }
    }
}

impl Outputs {
    pub fn has(self, output: OptionalOutput) -> bool {
        match output {
            OptionalOutput::Json => self.json,
            OptionalOutput::Dataset => self.dataset,
            OptionalOutput::Permalinks => self.permalinks,
            OptionalOutput::Tags => self.tags,
        }
    }
}

impl Default for Outputs {
    fn default() -> Self {
        Self { json: true, dataset: true, permalinks: true, tags: true, source: true }
    }
}

/// What becomes of errors with no explanation.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Unexplained {
    #[default]
    Listed,
    /// A page that search finds, outside lists and the sitemap.
    Searchable,
    Omitted,
}

impl Unexplained {
    pub(super) const EXPECTED: &str = "`listed`, `searchable` or `omitted`";

    pub(super) fn parse(text: &str) -> Option<Self> {
        match text {
            "listed" => Some(Self::Listed),
            "searchable" => Some(Self::Searchable),
            "omitted" => Some(Self::Omitted),
            _ => None,
        }
    }
}

pub(super) fn read(mut table: Table) -> Outputs {
    let mut is_on = |output: OptionalOutput| table.boolean(output.key()).unwrap_or(true);
    let outputs = Outputs {
        json: is_on(OptionalOutput::Json),
        dataset: is_on(OptionalOutput::Dataset),
        permalinks: is_on(OptionalOutput::Permalinks),
        tags: is_on(OptionalOutput::Tags),
        source: table.boolean("source").unwrap_or(true),
    };
    table.refuse_other_keys();
    outputs
}
