//! Tells a library's own code from its tests, from code that it only carries, and from generated code.
//! Paths are from the root of the checkout.

use std::sync::{LazyLock, OnceLock};

use ignore::Match;
use ignore::gitignore::{Gitignore, GitignoreBuilder};

use crate::model::language::{Row, TABLE};
use crate::text::is_among;

/// Code that the library only carries.
static FOREIGN_FOLDERS: Patterns = Patterns::new(&[
    "vendor vendored _vendor third_party third-party thirdparty 3rdparty node_modules bower_components",
    "Godeps Pods Carthage jspm_packages site-packages generated generated-sources __generated__",
    "_vendored 3rd_party 3rd-party ThirdParty **/include/**/{bundled,external}",
    // Another's package inside the project's own.
    "**/main/java/*/**/{org/apache,com/google}",
]);

/// Tests, their tools, examples and benchmarks.
static UNSHIPPED_FOLDERS: Patterns = Patterns::new(&[
    "*tests !*{latest,attest,backtest,contest,protest,shortest,fastest}s",
    "*Test *Tests *[-_]test *-{testsuite,e2e,testing,testlib,testing-support,test-support} *.TestApp",
    "example_* *_example *-{benchmark,benchmarks,bench,benches,example,examples,samples} *.Benchmarks *.docc",
    "**/internal/integration **/tools/build",
])
.and_in_any_case(&[
    "test tests testdata test_data testsuite testfixtures fixtures e2e testlib step_definitions test-d",
    "test{util,utils,helpers} test[-_]{util,utils,helpers} testhelper test[-_]{lib,support}*",
    "__{*tests,test,mocks,fixtures,snapshots,testutils}__",
    "example examples _examples sample samples demo demos playground",
    "bench benches benchmark benchmarks jmh fuzz fuzzing fuzzer fuzzers",
]);

/// Gradle's and Maven's source sets, where they stand beside `src/main`.
static UNSHIPPED_SOURCE_SETS: Patterns = Patterns::new(&["**/src/integration **/src/it **/src/site"]);

/// The project's tools and what its build writes. These are good names for a package too, so they count only
/// at the root or beside one of [`MANIFESTS`].
static TOOL_FOLDERS: Patterns = Patterns::new(&["build dist target conformance"]).and_in_any_case(&[
    "ci scripts release dev hack doc docs site guides website xtask buildSrc build-logic spec specs contrib",
    "deps extern external externals perf performance t ut toys sandbox harness tutorial tutorials",
]);

const MANIFESTS: &str = "CMakeLists.txt Gemfile composer.json go.mod package.json Cargo.toml pom.xml \
    build.gradle build.gradle.kts pyproject.toml setup.py pubspec.yaml mix.exs Package.swift";

/// Under Maven's `src/main`, names are the library's own: its package may be `org.acme.test`.
static MAIN_SOURCES: Patterns = Patterns::new(&["**/src/main/**"]);

/// The names of each language's test files. Where they say nothing, [`TEST_STEMS`] decides.
static TEST_FILES: LazyLock<Patterns> =
    LazyLock::new(|| Patterns::new(TABLE.iter().map(|row| row.test_files).collect::<Vec<_>>().leak()));

/// Tests and benchmarks in any language. Like all stems, these are matched without the file's extension.
static TEST_STEMS: Patterns = Patterns::new(&[
    "*[-_.]test *_{tests,unittest,perftest,fuzzer} *.{spec,test-d,tst,e2e-spec} *[-_.]bench *[-_]benchmark",
    "*_mocks *[a-z]Demo /test /config/test",
]);

/// Files that help tests, and scripts that build the project.
static TOOL_STEMS: Patterns = Patterns::new(&[]).and_in_any_case(&[
    "test{util,utils,helpers} test[-_]{util,utils,helpers} noxfile gulpfile gruntfile versioneer extconf",
    "runtests magefile herebyfile jakefile dangerfile",
]);

static GENERATED_STEMS: Patterns =
    Patterns::new(&["*.{Designer,g,min,bundle,d,pb,gen,generated} *_pb2 *_pb2_grpc"]);

/// Scripts that maintain the project. Their folders may also hold programs that it ships.
static SCRIPTS: Patterns = Patterns::new(&[
    "/{setup,release,publish,bump_version,bump-version}.* !/*.*.* !/*.go",
    "/{tools,tool,tooling,misc,meson,cmake}/**/*.{py,rb,php,js,mjs,cjs,ts,mts,exs,kts}",
    "**/tool/**/*.dart !**/lib/**/*.dart",
    "{build,settings}.gradle.kts mix.exs Package.swift Package@*.swift *.rake /{build,cake}.cs",
    "{example,sample,demo,test}.{c,cc,cpp} *_{example,demo}.{c,cc,cpp}",
    "install-sh config.{guess,sub} **/{git-hooks,githooks}/*",
]);

/// Most shell scripts build, test or publish their project. A script with one of these words in its name does.
const CHORES: &str = "autogen bench benchmark bootstrap build bump changelog check ci clean compile configure coverage \
    debug depcomp deploy dev dist doc docs fmt format fuzz gen generate gradle gradlew lint ltmain make makefile missing \
    mvnw package prepare publish qa regen regenerate release sbt mill tag test tests update upload";

const CHORE_FOLDERS: &str = "tools tool tooling misc script build-aux maint debian packaging";

/// What a generator writes into the comments at the top of a file, in lower case and without spaces.
const GENERATED_MARKS: [&str; 11] = [
    "@generated",
    "codegeneratedby",
    "autogeneratedby",
    "autogeneratedfile",
    "automaticallygeneratedby",
    "generatedautomatically",
    "filewasgenerated",
    "fileisgenerated",
    "filewasautogenerated",
    "fileisautogenerated",
    "fileisautomaticallygenerated",
];

/// How lines start that only compilers and bundlers of JavaScript write.
const BUILT_LINES: [&str; 8] = [
    "//# sourceMappingURL=",
    "/******/ (",
    "(function e(t,n,r){",
    "(function(){function r(e,n,t){",
    "var __commonJS = ",
    "var __toESM = ",
    "var __awaiter = (this && ",
    "function _classCallCheck(",
];

/// After one of these, a mark says that people write the file, or some of it.
const QUALIFIERS: [&str; 7] = ["not", "originally", "initially", "partly", "partially", "partis", "partsare"];

/// Patterns as in a `.gitignore` file, with spaces between them. The last one that fits a path decides.
struct Patterns {
    exact: &'static [&'static str],
    any_case: &'static [&'static str],
    compiled: OnceLock<Gitignore>,
}

impl Patterns {
    const fn new(exact: &'static [&'static str]) -> Self {
        Self { exact, any_case: &[], compiled: OnceLock::new() }
    }

    const fn and_in_any_case(mut self, any_case: &'static [&'static str]) -> Self {
        self.any_case = any_case;
        self
    }

    fn compile(&self) -> Result<Gitignore, ignore::Error> {
        let mut builder = GitignoreBuilder::new(".");
        for (lines, ignores_case) in [(self.exact, false), (self.any_case, true)] {
            builder.case_insensitive(ignores_case)?;
            for pattern in lines.iter().flat_map(|line| line.split(' ')) {
                builder.add_line(None, pattern)?;
            }
        }
        builder.build()
    }

    /// Nothing if no pattern fits `path`, and false if the last that does starts with `!`.
    fn verdict(&self, path: &str) -> Option<bool> {
        match self
            .compiled
            .get_or_init(|| self.compile().expect("the patterns are valid"))
            .matched(path, false)
        {
            Match::None => None,
            found => Some(found.is_ignore()),
        }
    }

    fn has(&self, path: &str) -> bool {
        self.verdict(path) == Some(true)
    }
}

/// `has_sibling` tells whether there is a file of some name beside the folder.
pub fn is_skipped_folder(path: &str, has_sibling: &dyn Fn(&str) -> bool) -> bool {
    let name = path.rsplit('/').next().unwrap_or(path);
    let is_unshipped = UNSHIPPED_FOLDERS.has(path)
        // As in `Pool.Tests.Unit`.
        || super::names::words(name).any(|word| word.eq_ignore_ascii_case("tests"))
        || UNSHIPPED_SOURCE_SETS.has(path) && has_sibling("main");
    // In Go every folder is a package, and `com/example` is one in Java.
    let is_package = matches!(name, "doc" | "release" | "spec") && has_sibling("go.mod")
        || ["com/example", "org/example"].iter().any(|package| path.ends_with(package));
    FOREIGN_FOLDERS.has(path)
        || name == "project" && has_sibling("build.sbt")
        || super::translation::is_beside_english(path, has_sibling)
        || !is_package && (is_tool_folder(path, has_sibling) || is_unshipped && !MAIN_SOURCES.has(path))
}

pub fn is_tool_folder(path: &str, has_sibling: &dyn Fn(&str) -> bool) -> bool {
    TOOL_FOLDERS.has(path)
        && (!path.contains('/') && path != "build" || MANIFESTS.split(' ').any(has_sibling))
}

/// Whether a folder is hidden, or holds code that is not the library's own.
pub fn is_foreign_folder(path: &str) -> bool {
    path.rsplit('/').next().unwrap_or(path).starts_with('.') || FOREIGN_FOLDERS.has(path)
}

pub fn is_skipped_file(path: &str, has_sibling: &dyn Fn(&str) -> bool) -> bool {
    let stem = path.rsplit_once('.').filter(|(_, end)| !end.contains('/')).map_or(path, |(stem, _)| stem);
    TEST_FILES.verdict(path).unwrap_or_else(|| TEST_STEMS.has(stem))
        || TOOL_STEMS.has(stem) && !MAIN_SOURCES.has(path)
        || GENERATED_STEMS.has(stem)
        || is_upkeep_script(path)
        || super::translation::is_translated_code(path, has_sibling)
}

/// Whether `path` is a script that builds, tests or publishes the project. What is in `lib/` or `libexec/` is a part
/// of its program.
pub fn is_upkeep_script(path: &str) -> bool {
    let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
    let is_in = |names: &str| folder.split('/').any(|folder| names.split(' ').any(|name| name == folder));
    let is_chore = |word: &str| is_among(word.trim_start_matches("mk"), CHORES);
    let is_shell = |(_, extension)| Row::named("Shell").has_extension(extension);
    // A command's later words say what it does for its user, as in `bin/pool-update` and `git-release`.
    let is_command = folder.rsplit('/').next() == Some("bin") || name.starts_with("git-");
    let words = super::names::words(name).filter(|word| *word != "run");
    let mut words = words.take(if is_command { 1 } else { usize::MAX });
    SCRIPTS.has(path)
        || name.rsplit_once('.').is_none_or(is_shell)
            && (is_in(CHORE_FOLDERS) || !is_in("libexec lib") && words.any(is_chore))
}

/// Whether a file that its name does not rule out is skipped for what is in it.
pub fn is_skipped_text(path: &str, text: &str) -> bool {
    is_made_of_tests(path, text) || is_generated(path, text) || is_minified(path, text)
}

/// Whether most of the file is code in very long lines. A long string, such as an embedded image, is not code.
pub fn is_minified(path: &str, text: &str) -> bool {
    let outside_strings = |line: &str| {
        let (mut rest, mut length) = (line, 0);
        while let Some(start) = rest.find(['"', '\'', '`']) {
            length += start;
            rest =
                &rest[start + super::comments::string_length(&rest[start..]).unwrap_or(rest.len() - start)..];
        }
        length + rest.len()
    };
    // A table of data has few statements, and a string of several lines has no quotes in most of them.
    let is_packed =
        |line: &str| outside_strings(line) > 500 && line.matches([';', '(']).count() > line.len() / 200;
    let long_lines = || text.lines().filter(|line| line.len() > 1000);
    // One packed line is enough: in a line that starts inside a template, code and strings are taken for each other.
    !path.ends_with(".json")
        && text.len() > 2000
        && long_lines().map(str::len).sum::<usize>() > text.len() / 2
        && long_lines().any(is_packed)
}

pub fn is_made_of_tests(path: &str, text: &str) -> bool {
    let row = Row::of_path(path);
    let mut signs = row.test_lines.iter().filter(|sign| sign.path_ends.iter().any(|end| path.ends_with(end)));
    signs.any(|sign| {
        text.lines()
            .any(|line| line.starts_with(sign.start) && sign.texts.iter().any(|text| line.contains(text)))
    })
}

pub fn is_generated(path: &str, text: &str) -> bool {
    is_marked_as_generated(path, text) || is_built(path, text)
}

/// Whether the file is a bundle, or what a compiler made of another file.
fn is_built(path: &str, text: &str) -> bool {
    // A bundler's own source has such lines too, in templates.
    let outside_templates = text.split('`').step_by(2).flat_map(str::lines);
    [".js", ".mjs", ".cjs"].iter().any(|extension| path.ends_with(extension))
        && outside_templates
            .map(str::trim_start)
            .any(|line| BUILT_LINES.iter().any(|start| line.starts_with(start)))
}

/// Whether the comments above the code say that a tool wrote it.
fn is_marked_as_generated(path: &str, text: &str) -> bool {
    let row = Row::of_path(path);
    let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    let header = lines.take_while(|line| row.starts_comment(line) || line.starts_with(['#', '"', '\'']));
    // The documentation of a module may well speak of the code that it generates.
    let header = header.enumerate().filter(|(index, line)| *index == 0 || !line.starts_with("//!"));
    let header = header.flat_map(|(_, line)| line.chars()).filter(|c| c.is_alphabetic() || *c == '@');
    let header = header.collect::<String>().to_lowercase();
    let mut marks = GENERATED_MARKS.iter().flat_map(|mark| header.match_indices(mark));
    marks.any(|(at, _)| !QUALIFIERS.iter().any(|qualifier| header[..at].ends_with(qualifier)))
        || header.contains("generated") && header.contains("donotedit")
}
