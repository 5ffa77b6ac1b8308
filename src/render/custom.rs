//! What the owner adds to every page through the config: HTML, and the link to a page's own file.
//! It is the only HTML that a site takes as it is, and no record can reach it.

use std::path::{Path, PathBuf};

use super::Site;
use super::assets::unreadable;
use crate::config::{ConfigProblem, Settings};
use crate::diagnostic::{Diagnostic, Failure, Location};
use crate::fs::{encoding, limited};

/// Of a file that is copied into every page, or of the file of strings.
const MAX_TEXT_BYTES: u64 = 1 << 20;
/// Stands for the link from the page to the site's root.
const ROOT: &str = "{{root}}";

pub struct Custom {
    pub head_html: Option<OwnHtml>,
    pub header_html: Option<OwnHtml>,
    pub footer_html: Option<OwnHtml>,
    /// The folder from which `{path}` in the config's `edit_url` starts.
    edit_root: Option<PathBuf>,
}

pub struct OwnHtml(String);

impl OwnHtml {
    pub fn for_page(&self, root: &str) -> String {
        self.0.replace(ROOT, root)
    }
}

impl Custom {
    pub fn load(settings: &Settings) -> Result<Self, Failure> {
        let keys = &settings.config.custom;
        let html = |file: &Option<PathBuf>| {
            file.as_deref().map(|file| Ok(OwnHtml(read_text(file)?.trim().to_owned()))).transpose()
        };
        Ok(Self {
            head_html: html(&keys.head_html)?,
            header_html: html(&keys.header_html)?,
            footer_html: html(&keys.footer_html)?,
            edit_root: keys.edit_url.as_ref().and_then(|_| edit_root(&settings.config_file)),
        })
    }
}

impl Site {
    /// Where the file at `location` is edited, if the config says so and the file is of that repository.
    pub(super) fn edit_href(&self, location: &Location) -> Option<String> {
        let template = self.settings.config.custom.edit_url.as_ref()?;
        let file = location.file.canonicalize().ok()?;
        let path = file.strip_prefix(self.custom.edit_root.as_ref()?).ok()?.to_str()?;
        let line = location.line.max(1);
        template.fill(None, path, Some((line, line))).filter(|_| !path.ends_with(".gz"))
    }
}

/// The root of the git checkout that holds the config, or else the config's own folder.
fn edit_root(config_file: &Path) -> Option<PathBuf> {
    let folder = Path::new(".").join(config_file.parent()?).canonicalize().ok()?;
    Some(folder.ancestors().find(|above| above.join(".git").exists()).unwrap_or(&folder).to_owned())
}

/// A small text file that the config names.
pub(super) fn read_text(file: &Path) -> Result<String, Failure> {
    let bytes = limited::read(file, MAX_TEXT_BYTES).map_err(|cause| match cause.kind() {
        std::io::ErrorKind::FileTooLarge => {
            Failure::Input(vec![Diagnostic::error(ConfigProblem::TextTooLarge).at(Location::whole(file))])
        }
        _ => unreadable(file, cause),
    })?;
    encoding::decode_unicode(file, &bytes).map_err(|diagnostic| Failure::Input(vec![*diagnostic]))
}
