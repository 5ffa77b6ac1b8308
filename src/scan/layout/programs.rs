//! Finds the programs in C and C++ that CMake, Automake or Meson builds and does not install.
//!
//! Variables are not followed, but for the project's name. Whatever a build file mentions for any other purpose may
//! be installed that way.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::tree::{Tree, name, parent};
use crate::text::is_among;

/// Commands and variables that mention a program or a source without shipping it.
const NEUTRAL: &str = "add_custom_command add_custom_target add_dependencies add_subdirectory add_test if message \
    project set_property set_source_files_properties set_target_properties set_tests_properties \
    CLEANFILES EXTRA_DIST SUBDIRS TESTS";

const UNINSTALLED_LISTS: &str = "noinst_PROGRAMS check_PROGRAMS";

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is valid")
}

static COMMAND: LazyLock<Regex> = LazyLock::new(|| pattern(r"([A-Za-z0-9_]+)[ \t]*\(([^()]*)\)"));
static ASSIGNMENT: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?m)^ *([A-Za-z0-9_]+)[ \t]*\+?=(.*)"));
static MAIN: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?m)^(int +)?(w|_t)?main *\("));

pub fn is_build_file(path: &str) -> bool {
    matches!(name(path), "CMakeLists.txt" | "meson.build")
        || [".cmake", ".am"].iter().any(|end| path.ends_with(end))
}

/// What all build files say together. A file of the tree goes by its path, and all else by its last name.
#[derive(Default)]
struct Build {
    /// The programs that nothing installs where they are declared, with their sources.
    programs: BTreeMap<String, Vec<String>>,
    mentioned: BTreeSet<String>,
    /// A project that installs nothing is run where it was built.
    installs_targets: bool,
    /// Whether some sources are compiled without being named.
    has_globs: bool,
}

impl Build {
    fn add(&mut self, tree: &Tree, path: &str, text: &str) {
        let lines = text.lines().map(|line| line.split('#').next().unwrap_or(line));
        let text = lines.collect::<Vec<_>>().join("\n").replace("\\\n", " ");
        let items = |list: &str| items(tree, parent(path), list);
        if path.ends_with(".am") {
            self.add_automake(&text, &items);
        } else if path.ends_with(".build") {
            self.add_meson(&text.replace(' ', ""), &items);
        } else {
            self.add_cmake(&text, &items);
        }
    }

    /// `text` has no spaces.
    fn add_meson(&mut self, text: &str, items: &dyn Fn(&str) -> Vec<String>) {
        self.installs_targets |= text.contains("install:true");
        let rest = COMMAND.replace_all(text, |call: &Captures| {
            let may_install =
                call[2].replace("install:false", "").contains("install") || call[2].contains("kwargs");
            let program = call[2].trim().strip_prefix('\'').and_then(|rest| rest.split_once("',"));
            match program.filter(|_| &call[1] == "executable" && !may_install) {
                Some((program, rest)) => {
                    self.programs.entry(program.to_owned()).or_default().extend(items(rest))
                }
                None => return call[0].to_owned(),
            }
            String::new()
        });
        self.mentioned.extend(items(&rest));
    }

    fn add_cmake(&mut self, text: &str, items: &dyn Fn(&str) -> Vec<String>) {
        for (_, [command, arguments]) in COMMAND.captures_iter(text).map(|found| found.extract()) {
            let command = command.to_lowercase();
            let (first, rest) = arguments.trim().split_once(char::is_whitespace).unwrap_or_default();
            self.installs_targets |= command == "install" && first == "TARGETS";
            if command == "project" && text.contains("PROJECT_NAME}") {
                self.mentioned.extend(items(arguments));
            }
            self.has_globs |=
                command == "aux_source_directory" || command == "file" && first.starts_with("GLOB");
            if command == "add_executable" && !first.contains('$') {
                self.programs.entry(first.trim_matches('"').to_owned()).or_default().extend(items(rest));
            } else if !is_among(&command, NEUTRAL) {
                self.mentioned.extend(items(if command.starts_with("target_") { rest } else { arguments }));
            }
        }
    }

    fn add_automake(&mut self, text: &str, items: &dyn Fn(&str) -> Vec<String>) {
        let (lists, others): (Vec<_>, Vec<_>) = (ASSIGNMENT.captures_iter(text))
            .map(|found| found.extract().1)
            .partition(|[variable, _]| is_among(variable, UNINSTALLED_LISTS));
        let mut owners = BTreeMap::new();
        for program in lists.iter().flat_map(|[_, list]| list.split_whitespace()) {
            owners.insert(program.replace(|c: char| !c.is_alphanumeric(), "_") + "_SOURCES", name(program));
            // This is the source of a program that lists none.
            self.programs.entry(name(program).to_owned()).or_default().extend(items(&format!("{program}.c")));
        }
        for [variable, list] in others.into_iter().filter(|[variable, _]| !is_among(variable, NEUTRAL)) {
            self.installs_targets |= is_among(variable, "lib_LTLIBRARIES lib_LIBRARIES bin_PROGRAMS");
            match owners.get(variable).and_then(|program| self.programs.get_mut(*program)) {
                Some(sources) => sources.extend(items(list)),
                None => self.mentioned.extend(items(list)),
            }
        }
    }
}

/// The names in `list`, which stands in a build file in `folder`.
fn items(tree: &Tree, folder: &str, list: &str) -> Vec<String> {
    let words = list.split(|c: char| !c.is_alphanumeric() && !"_-+./".contains(c));
    let item = |word: &str| {
        let path = [format!("{folder}{word}"), word.to_owned()].into_iter().find(|path| tree.has(path));
        path.unwrap_or_else(|| name(word).to_owned())
    };
    words.map(|word| word.trim_start_matches(['.', '/'])).filter(|word| !word.is_empty()).map(item).collect()
}

/// The files of such programs, each with the place to name.
pub fn uninstalled<'a>(
    tree: &Tree<'a>,
    paths: &[&str],
    read: &mut dyn FnMut(&str) -> Option<String>,
) -> Vec<(&'a str, &'a str)> {
    let mut folders: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for code in tree.code.iter().filter(|code| code.family == "c") {
        folders.entry(parent(code.path)).or_default().push(code.path);
    }
    let mut build = Build::default();
    for path in paths.iter().filter(|path| !folders.is_empty() && is_build_file(path)) {
        build.add(tree, path, &read(path).unwrap_or_default());
    }
    let Build { programs, mut mentioned, installs_targets: true, has_globs } = build else {
        return Vec::new();
    };
    let (shipped, unshipped): (Vec<_>, Vec<_>) = programs
        .into_iter()
        .partition(|(program, _)| mentioned.contains(program) || tree.is_product(program));
    mentioned.extend(shipped.into_iter().flat_map(|(_, sources)| sources));
    let mut sources: BTreeSet<_> = unshipped.into_iter().flat_map(|(_, sources)| sources).collect();
    sources.retain(|path| !mentioned.contains(path) && !mentioned.contains(name(path)));

    let mut found = Vec::new();
    for (folder, files) in folders {
        // A test may list the library's sources, which the library itself takes by a glob. They have no `main`.
        let has_main =
            |path: &&str| sources.contains(*path) && read(path).is_some_and(|it| MAIN.is_match(&it));
        let mains: Vec<_> = files.iter().copied().filter(has_main).collect();
        let has_sources = || tree.code_in(folder).iter().any(|code| !code.is_header());
        let is_all_theirs = (!mains.is_empty() || !has_globs && has_sources())
            && tree.is_within_share(folder, 5)
            && tree
                .code_in(folder)
                .iter()
                .all(|code| sources.contains(code.path) || parent(code.path) == folder && code.is_header());
        match is_all_theirs {
            true => found.extend(files.iter().map(|path| (*path, folder))),
            false => found.extend(mains.iter().map(|path| (*path, *path))),
        }
    }
    found
}
