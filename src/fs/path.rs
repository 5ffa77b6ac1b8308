//! Paths that come from a record's text, and so from anywhere.

/// Whether Windows could take `path`, or what follows its first slashes, as `C:\a` or `\\host\share`.
/// Such a path replaces the folder that it is joined to, and merely looking for the second contacts that host.
pub fn names_a_drive_or_host(path: &str) -> bool {
    cfg!(windows) && (path.contains(':') || path.replace('\\', "/").contains("//"))
}
