//! What is already written about an error, in the project's docs, tracker, comments and tests.

use std::path::Path;

use super::{Mention, Record};

impl Mention {
    pub const DOCS: &str = "docs";
    pub const ISSUE: &str = "issue";
    pub const COMMENT: &str = "comment";
    pub const CLASS: &str = "class";
    pub const TEST: &str = "test";
    pub const KINDS: [&str; 5] = [Self::DOCS, Self::ISSUE, Self::COMMENT, Self::CLASS, Self::TEST];

    pub const CLOSED: &str = "closed";

    pub fn is_hidden(&self) -> bool {
        self.hidden == Some(true)
    }

    pub fn is_closed(&self) -> bool {
        self.state.as_deref() == Some(Self::CLOSED)
    }

    pub fn is_from_code(&self) -> bool {
        [Self::COMMENT, Self::CLASS, Self::TEST].contains(&&*self.kind)
    }

    /// The file of the repository that holds it. An issue has none, nor has a page on the web.
    pub fn path(&self) -> Option<&str> {
        let url = self.url.as_deref().filter(|url| self.kind != Self::ISSUE && !url.contains("://"))?;
        Some(url.rsplit_once('#').map_or(url, |(path, _)| path))
    }

    /// The id of its heading, or its line, as in `L42`.
    pub fn fragment(&self) -> Option<&str> {
        Some(self.url.as_deref()?.rsplit_once('#')?.1)
    }

    /// Whether it is from the file or folder `on_disk`. Only the ends can be compared, since a build has no checkout.
    pub fn lies_in(&self, on_disk: &Path) -> bool {
        let on_disk = std::path::absolute(on_disk).unwrap_or_default();
        let mut starts = self.path().into_iter().flat_map(|path| Path::new(path).ancestors());
        starts.any(|start| start.file_name().is_some() && on_disk.ends_with(start))
    }
}

impl Record {
    /// How many issues report the error.
    pub fn reports(&self) -> usize {
        self.mentions_of(Mention::ISSUE).count().max(self.issue_count.unwrap_or(0) as usize)
    }

    pub fn mentions_of(&self, kind: &'static str) -> impl Iterator<Item = &Mention> {
        self.mentions.iter().filter(move |mention| mention.kind == kind)
    }
}
