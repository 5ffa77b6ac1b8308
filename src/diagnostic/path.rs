//! Spells a path for people and programs, the same way on every system.

use std::borrow::Cow;
use std::path::Path;

/// `path` with `/` between its names, which Windows and its shells accept too.
pub fn shown_path(path: &Path) -> Cow<'_, str> {
    let text = path.to_string_lossy();
    if cfg!(windows) { from_windows(&text).into() } else { text }
}

/// A canonical path starts with `\\?\`, which editors and terminals do not open.
fn from_windows(path: &str) -> String {
    let plain = match path.strip_prefix(r"\\?\UNC\") {
        Some(share) => &format!("//{share}"),
        None => path.strip_prefix(r"\\?\").unwrap_or(path),
    };
    plain.replace('\\', "/")
}

#[cfg(test)]
mod tests {
    use super::from_windows;

    #[test]
    fn a_windows_path_loses_its_backslashes_and_its_verbatim_prefix() {
        assert_eq!(from_windows(r"docs/records\a.md"), "docs/records/a.md");
        assert_eq!(from_windows(r"\\?\C:\lib\a.py"), "C:/lib/a.py");
        assert_eq!(from_windows(r"\\?\UNC\host\share\a.py"), "//host/share/a.py");
    }
}
