//! Data moves one way through `src/`: a module imports only from the layers below its own.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use walkdir::WalkDir;

/// From the top down. `docs/architecture.md` has the same list.
const LAYERS: &[&[&str]] = &[
    &["cli"],
    &["serve", "init", "explain", "sync", "history"],
    &["new_records"],
    &["releases", "mentions"],
    &["matching"],
    &["scan"],
    &["output"],
    &["render"],
    &["search"],
    &["collection"],
    &["records"],
    &["config"],
    &["route", "repo"],
    &["model"],
    &["console", "formats", "fs", "markdown"],
    &["diagnostic", "text"],
];

fn layer_of(module: &str) -> usize {
    let layer = LAYERS.iter().position(|layer| layer.contains(&module));
    layer.unwrap_or_else(|| panic!("`{module}` is in no layer; add it to LAYERS and to docs/architecture.md"))
}

/// The top-level modules that `code` names, where `depth` is how many `super::` lead to the crate's root.
fn imports(code: &str, depth: usize) -> BTreeSet<&str> {
    let code = code.split("\n#[cfg(test)]\nmod ").next().unwrap();
    let lines = code.lines().filter(|line| !line.trim_start().starts_with("//"));
    let to_root = "super::".repeat(depth);
    let paths = lines.flat_map(|line| line.split("crate::").skip(1).chain(line.split(&to_root).skip(1)));
    let name = |path| {
        assert!(!str::starts_with(path, '{'), "give each module a `use` of its own: {path}");
        str::split(path, |c: char| !c.is_alphanumeric() && c != '_').next().unwrap()
    };
    paths.map(name).collect()
}

#[test]
fn no_module_imports_from_its_own_layer_or_one_above() {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut wrong = Vec::new();
    for file in WalkDir::new(&src).min_depth(1).into_iter().map(Result::unwrap) {
        let path = file.path().strip_prefix(&src).unwrap();
        if path.extension().is_none_or(|end| end != "rs")
            || ["lib.rs", "main.rs"].map(Path::new).contains(&path)
        {
            continue;
        }
        let module = path.iter().next().unwrap().to_str().unwrap();
        let (layer, code) = (layer_of(module), fs::read_to_string(file.path()).unwrap());
        for other in imports(&code, file.depth() - usize::from(path.ends_with("mod.rs"))) {
            if other != module && layer_of(other) <= layer {
                wrong.push(format!("{} imports {other}", path.display()));
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn the_architecture_page_names_every_module() {
    let page = include_str!("../../docs/architecture.md");
    let unnamed: Vec<_> =
        LAYERS.concat().into_iter().filter(|name| !page.contains(&format!("`{name}/`"))).collect();
    assert!(unnamed.is_empty(), "{unnamed:?}");
}
