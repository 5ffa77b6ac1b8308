//! Which paths a scan reads: those that the config's globs and the default rules of `skip` leave.

use super::skip;
use crate::config::scan::ScanConfig;

/// Whether the file or folder at `path` is left out, given that the folders above it are not.
/// `has_sibling` tells whether there is a file of some name beside it.
pub fn is_left_out(
    config: &ScanConfig,
    path: &str,
    is_folder: bool,
    has_sibling: &dyn Fn(&str) -> bool,
) -> bool {
    let name = path.rsplit('/').next().unwrap_or(path);
    let is_skipped = name.starts_with('.')
        || if is_folder {
            skip::is_skipped_folder(path, has_sibling)
        } else {
            skip::is_skipped_file(path, has_sibling)
        };
    is_skipped && !is_asked_for(config, path) || is_ruled_out(config, path, is_folder)
}

/// Whether `include` spells out the name of the file or folder. `src/**` asks for no tests, but `ci/**` asks for `ci`.
pub fn is_asked_for(config: &ScanConfig, path: &str) -> bool {
    let name = path.rsplit('/').next().unwrap_or(path);
    config.include.written.iter().any(|glob| glob.split('/').any(|part| part == name))
}

/// Whether the file at `path` is left out as a script for the project's upkeep. A name can mislead, so a scan tells.
pub fn is_skipped_script(config: &ScanConfig, path: &str) -> bool {
    skip::is_upkeep_script(path)
        && !is_ruled_out(config, path, false)
        && is_left_out(config, path, false, &|_| false)
}

/// Whether the folder at `path` is left out as one of the project's tools, such as `scripts`. A scan tells this too.
pub fn is_skipped_tool_folder(config: &ScanConfig, path: &str, has_sibling: &dyn Fn(&str) -> bool) -> bool {
    skip::is_tool_folder(path, has_sibling)
        && !is_ruled_out(config, path, true)
        && is_left_out(config, path, true, has_sibling)
}

fn is_ruled_out(ScanConfig { include, exclude, .. }: &ScanConfig, path: &str, is_folder: bool) -> bool {
    !is_folder && !include.written.is_empty() && !include.set.is_match(path) || exclude.set.is_match(path)
}

/// Whether a scan would read `path`, in a tree where `exists` tells which other files there are.
pub fn is_selected(config: &ScanConfig, path: &str, exists: &dyn Fn(&str) -> bool) -> bool {
    let ends = path.match_indices('/').map(|(at, _)| at).chain([path.len()]);
    ends.map(|end| &path[..end]).all(|part| {
        let parent = &part[..part.rfind('/').map_or(0, |at| at + 1)];
        !is_left_out(config, part, part.len() < path.len(), &|name| exists(&format!("{parent}{name}")))
    })
}
