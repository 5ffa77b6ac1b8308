//! Which documents are today's docs for users, by their paths.

use crate::mentions::has_stem;
use crate::text;
use crate::text::is_among;

/// Words in the name of a file or folder that tells of past releases, of plans, or of the work on the project.
const OTHER_WRITING: &str = "changelog changelogs changes history news whatsnew release releases releasenotes relnotes \
    announcement announcements blog blogs posts archive archived versioned rfc rfcs proposal proposals adr adrs design plan plans todo roadmap \
    contributing contributors dev devel development maintainers agents claude internal internals private draft drafts \
    example examples test tests testdata fixtures snapshots bench benchmarks i18n translations";

/// Folders of translations. Two letters that are also a word or a language, such as `it`, `go` or `js`, are not among them.
const LOCALES: &str = "ar cn de es fa fr he hu ja jp ko kr nl pl pt ru tr uk vi zh";

pub fn is_for_users(path: &str) -> bool {
    let (folders, name) = path.rsplit_once('/').unwrap_or(("", path));
    let is_other =
        |part: &str| text::words(part).any(|word| is_among(word, OTHER_WRITING) || is_among(word, LOCALES));
    // A guide such as `breaking-changes.md` tells what to do, whatever else its name says.
    let is_guide = has_stem(name, "migrat upgrad breaking troubleshoot faq");
    is_guide && !folders.split('/').any(|folder| is_other(folder) && !has_stem(folder, "change release"))
        || !is_other(path)
}

pub fn is_about_trouble(path: &str) -> bool {
    has_stem(path, "troubleshoot faq error problem issue migrat upgrad debug")
}

/// Whether a section with this heading lists what a release changed: `Changelog`, `v1.2.0 (2024-05-01)`.
pub fn is_release_heading(title: &str) -> bool {
    let title = title.to_lowercase();
    let rest = title.trim_start_matches("version ").trim_start_matches(['v', '[']);
    let number = rest.split([' ', ']']).next().unwrap_or_default();
    let is_version = number.split('.').count() == 3 && number.starts_with(|c: char| c.is_ascii_digit());
    is_version
        || ["changelog", "change log", "release notes", "history", "unreleased", "bug fixes"]
            .contains(&&*title)
}
