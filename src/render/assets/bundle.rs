//! Links ES modules into one classic script, since browsers refuse modules on a page that is opened from disk.
//!
//! Each module becomes a function that returns its exports. Only the forms that `static/` uses are known,
//! at the start of a line: `import { a, b } from "./x.js";`, `import "./x.js";`, and `export` before a
//! `const`, a `function` or a `class`. Modules must not import each other in a circle.
//!
//! The built-in modules lose their indentation and their lines of comments, which a reader's first search would wait
//! for. So none may have a template literal that runs over several lines.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::built_in;
use crate::diagnostic::Failure;
use crate::render::strings::Strings;

#[derive(Default)]
struct Module {
    /// Each the path of a module, and the names that are taken from it.
    imports: Vec<(String, String)>,
    exports: Vec<String>,
    body: String,
}

/// Gives the content of a file of `static/`, or of the user's replacement for it.
type Read<'a> = dyn Fn(&str) -> Result<Cow<'static, [u8]>, Failure> + 'a;

/// The script that runs the module `main`. It carries the phrases that its modules ask for by `say("name")`.
pub fn link(main: &str, strings: &Strings, read: &Read) -> Result<String, Failure> {
    let mut modules = String::new();
    append(main, read, &mut Vec::new(), &mut modules)?;
    let names = modules.split("say(\"").skip(1).filter_map(|rest| rest.split('"').next());
    let phrases: BTreeMap<_, _> = names.filter_map(|name| Some((name, strings.get(name)?))).collect();
    let phrases = serde_json::to_string(&phrases).expect("phrases are plain data");
    Ok(format!("(() => {{\nconst PHRASES = {phrases};\nconst modules = {{}};\n{modules}}})();\n"))
}

/// Appends the module at `path` after those that it imports, unless it is among `done`.
fn append(path: &str, read: &Read, done: &mut Vec<String>, script: &mut String) -> Result<(), Failure> {
    if done.iter().any(|other| other == path) {
        return Ok(());
    }
    done.push(path.to_owned());
    let file = read(path)?;
    let text = String::from_utf8_lossy(&file);
    let mut module = Module::parse(path, &text);
    if text == built_in(path) {
        module.body = without_comments(&module.body);
    }
    if module.imports.is_empty() && module.exports.is_empty() {
        // A user's replacement may be a classic script. It sees and defines what the built-in file does.
        module = Module { body: module.body, ..Module::parse(path, built_in(path)) };
    }
    let mut imports = String::new();
    for (other, names) in &module.imports {
        append(other, read, done, script)?;
        imports += &format!("const {{{names}}} = modules[{other:?}];\n");
    }
    let (body, exports) = (module.body, module.exports.join(", "));
    *script +=
        &format!("modules[{path:?}] = (() => {{\n{imports}{{\n{body}return {{ {exports} }};\n}}\n}})();\n");
    Ok(())
}

impl Module {
    fn parse(path: &str, text: &str) -> Self {
        let (mut module, mut lines) = (Self::default(), text.lines());
        while let Some(line) = lines.next() {
            if line.starts_with("import ") {
                let mut statement = line.to_owned();
                while !statement.ends_with(';')
                    && let Some(next) = lines.next()
                {
                    statement += next;
                }
                let names = statement.split(['{', '}']).nth(1).unwrap_or_default();
                let other = statement.split('"').nth(1).unwrap_or_default();
                module.imports.push((resolve(path, other), names.to_owned()));
                continue;
            }
            let declaration = line.strip_prefix("export ");
            module.exports.extend(declaration.and_then(declared_name).map(str::to_owned));
            module.body.extend([declaration.unwrap_or(line), "\n"]);
        }
        module
    }
}

/// `script` without its indentation, its blank lines, and the comments that have their lines to themselves.
fn without_comments(script: &str) -> String {
    let mut is_in_comment = false;
    let is_code = |line: &&str| {
        let is_whole_comment =
            line.starts_with("/*") && line.find("*/").is_none_or(|end| end + 2 == line.len());
        let is_comment = is_in_comment || is_whole_comment;
        is_in_comment = is_comment && !line.ends_with("*/");
        !is_comment && !line.is_empty() && !line.starts_with("//")
    };
    script.lines().map(str::trim).filter(is_code).flat_map(|line| [line, "\n"]).collect()
}

/// `b` in `async function b(c) {`.
fn declared_name(declaration: &str) -> Option<&str> {
    let mut words = declaration.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
    words.find(|word| !["", "async", "class", "const", "function"].contains(word))
}

/// The path from `static/` of what the module at `from` calls `relative`.
fn resolve(from: &str, relative: &str) -> String {
    let mut names: Vec<&str> = from.split('/').collect();
    names.pop();
    for name in relative.split('/') {
        match name {
            "." => {}
            ".." => drop(names.pop()),
            _ => names.push(name),
        }
    }
    names.join("/")
}

#[cfg(test)]
mod tests {
    use super::super::BUILT_IN;
    use super::*;

    #[test]
    fn scripts_import_only_built_in_files_and_say_only_known_phrases() {
        let strings = Strings::english();
        for (path, text) in BUILT_IN.iter().filter(|(path, _)| path.ends_with(".js")) {
            for (other, _) in Module::parse(path, text).imports {
                assert!(!built_in(&other).is_empty(), "{path} imports {other}, which BUILT_IN lacks");
            }
            for call in text.split(" say(").skip(1).filter(|_| *path != "strings.js") {
                let name = call.strip_prefix('"').and_then(|rest| rest.split('"').next());
                assert!(name.and_then(|name| strings.get(name)).is_some(), "{path}: say({call:.30}");
            }
        }
    }
}
