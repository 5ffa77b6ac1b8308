//! The addresses of a library's further lists. Each is called on the library's own route.
//!
//! An error's address has three parts. These have at least four, so an error with the slug `by` keeps its page.

use super::Route;
use super::spelling::Segment;

impl Route {
    pub fn by_folder(&self, path: &str) -> Self {
        self.subset("folder", path)
    }

    pub fn by_severity(&self, severity: &str) -> Self {
        self.subset("severity", severity)
    }

    pub fn by_language(&self, language: &str) -> Self {
        self.subset("language", &language.to_lowercase())
    }

    pub fn explained(&self) -> Self {
        self.subset("status", "explained")
    }

    pub fn by_code(&self) -> Self {
        Self::new(format!("{self}by/code/"))
    }

    pub fn by_release(&self) -> Self {
        Self::new(format!("{self}by/release/"))
    }

    fn subset(&self, kind: &str, name: &str) -> Self {
        Self::new([self.as_str(), "by/", kind, "/", &Segment::Subset.spell(name), "/"].concat())
    }
}
