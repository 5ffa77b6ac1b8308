//! Loads the files to which a description refers with `$ref`. One that cannot be loaded is named in the summary.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use foldhash::HashMap;

use crate::config::catalogue::{CatalogueConfig, CatalogueFormat};
use crate::formats::tree::{Node, Spans};
use crate::records::catalogue::{decode, limits, markdown, read_bytes, structured};

/// Of all further files together.
const MAX_BYTES: u64 = 4 << 20;

pub struct File<'a> {
    pub text: Cow<'a, str>,
    pub node: Node<'a>,
    pub spans: Spans,
    /// The position of each file to which it refers, by the path as it is written here.
    pub links: HashMap<String, Result<usize, Obstacle>>,
}

/// Why a reference cannot be followed, as the summary says it.
pub type Obstacle = &'static str;

pub const NO_FILE: Obstacle = "a file is missing or outside the project";

/// The description's own file, and then the others. Only those within its project are read.
pub fn load<'a>(config: &CatalogueConfig, text: &'a str, node: Node<'a>, spans: Spans) -> Vec<File<'a>> {
    let mut files = vec![File { text: text.into(), node, spans, links: HashMap::default() }];
    let mut paths = Vec::from_iter(config.path.canonicalize());
    // A description that is a symbolic link does not move its project.
    let project = markdown::project_of(config.path.parent().unwrap_or(&config.path));
    let (mut next, mut allowance) = (0, MAX_BYTES);
    let mut positions: HashMap<PathBuf, Result<usize, Obstacle>> =
        paths.iter().map(|path| (path.clone(), Ok(0))).collect();
    while let Some(folder) = paths.get(next).and_then(|path| Some(path.parent()?.to_owned())) {
        let mut targets = BTreeSet::new();
        references(&files[next].node, &mut targets);
        for target in targets {
            let path = folder.join(&target).canonicalize().ok();
            let Some(path) = path.filter(|path| path.starts_with(&project)) else {
                continue;
            };
            let position = *positions.entry(path.clone()).or_insert_with(|| {
                let size = path.metadata().map_err(|_| NO_FILE)?.len();
                allowance = allowance.checked_sub(size).ok_or("the files have more than 4 MiB")?;
                files.push(read(config, &path).ok_or("a file is not valid JSON or YAML")?);
                paths.push(path);
                Ok(files.len() - 1)
            });
            files[next].links.insert(target, position);
        }
        next += 1;
    }
    files
}

fn read(config: &CatalogueConfig, path: &Path) -> Option<File<'static>> {
    let format = CatalogueFormat::parse(path.extension()?.to_str()?)
        .filter(|format| matches!(format, CatalogueFormat::Json | CatalogueFormat::Yaml))?;
    let text = decode(config, path, &read_bytes(path).ok()?, &mut Vec::new()).ok()?;
    limits::check_text(path, Some(format), &text).ok()?;
    let (node, spans) = structured::parse(format, &text).ok()?;
    let node = node.into_owned();
    Some(File { text: text.into(), node, spans, links: HashMap::default() })
}

/// Adds the relative paths to which `node` refers.
fn references(node: &Node, paths: &mut BTreeSet<String>) {
    match node {
        Node::List(items) => items.iter().for_each(|item| references(item, paths)),
        Node::Object(members) => {
            for (key, value) in members {
                let path = value.as_text().filter(|_| key == "$ref").and_then(|it| it.split('#').next());
                let is_relative =
                    |path: &&str| !path.is_empty() && !path.starts_with(['/', '\\']) && !path.contains(':');
                paths.extend(path.filter(is_relative).map(str::to_owned));
                references(value, paths);
            }
        }
        _ => {}
    }
}
