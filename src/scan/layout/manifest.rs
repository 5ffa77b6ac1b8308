//! What a package's manifest says of its files.

use serde_json::Value;

use crate::text::is_among;

/// The language family of each manifest, by how its name ends.
const FAMILIES: [(&str, &str); 16] = [
    ("package.json", "javascript"),
    ("composer.json", "php"),
    ("Cargo.toml", "rust"),
    ("pyproject.toml", "python"),
    ("setup.py", "python"),
    ("setup.cfg", "python"),
    (".gemspec", "ruby"),
    ("pubspec.yaml", "dart"),
    ("mix.exs", "elixir"),
    ("Package.swift", "swift"),
    (".csproj", "dotnet"),
    ("go.mod", "go"),
    ("pom.xml", "jvm"),
    ("build.gradle", "jvm"),
    ("build.gradle.kts", "jvm"),
    ("build.sbt", "jvm"),
];

/// Lines that keep a package from its registry, without their spaces and quotes.
const PRIVATE_LINES: [&str; 7] = [
    "publish=false",
    "publish=[]",
    "publish_to:none",
    "<IsPackable>false<",
    "<maven.deploy.skip>true<",
    "<maven.install.skip>true<",
    "<skipPublishing>true<",
];

/// Only a project that is packed for NuGet states these.
const NUGET_TAGS: [&str; 5] =
    ["<IsPackable>true<", "<PackAsTool", "<PackageId>", "<PackageDescription>", "<PackageTags>"];

const DOTNET_PROGRAM_SIGNS: [&str; 3] =
    [">Exe</OutputType>", ">WinExe</OutputType>", "Microsoft.NET.Sdk.Web"];

const NPM_KEYS: &str = "files main module browser bin exports imports source";
const PYTHON_BUILDERS: &str = "setuptools poetry hatch flit pdm maturin scikit-build";

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Publishing {
    Private,
    /// As with Maven, where a parent may decide, or with a crate that lacks what its registry demands.
    Unstated,
    Public,
}

pub struct Manifest {
    pub family: &'static str,
    pub publishing: Publishing,
    /// Whether the package is built from its source folders, and not from whatever lies beside the manifest.
    pub has_source_folders: bool,
    /// The package's name, where that need not be its folder's.
    pub name: Option<String>,
    /// Whether it builds a program for .NET, and no library.
    pub is_program: bool,
    /// For a crate, without the lists that name others which it does not need.
    pub text: String,
    /// The part of the text that may name shipped files. Scripts and the settings of linters name others too.
    pub contents: String,
}

pub fn family_of(path: &str) -> Option<&'static str> {
    let fits = |end: &str| {
        path.strip_suffix(end)
            .is_some_and(|rest| end.starts_with('.') || rest.is_empty() || rest.ends_with('/'))
    };
    FAMILIES.iter().find(|(end, _)| fits(end)).map(|(_, family)| *family)
}

impl Manifest {
    /// Nothing for a file that only holds the settings of tools. One that is not valid says nothing of its files.
    pub fn read(path: &str, text: String) -> Option<Self> {
        let family = family_of(path)?;
        let is_private = text.lines().any(|line| {
            let line = line.replace([' ', '\t', '"', '\''], "");
            PRIVATE_LINES.iter().any(|private| line.starts_with(private))
        });
        let mut manifest = Self {
            family,
            publishing: match family {
                _ if is_private => Publishing::Private,
                "jvm" if text.lines().any(applies_publishing) => Publishing::Public,
                "dotnet" if NUGET_TAGS.iter().any(|tag| text.contains(tag)) => Publishing::Public,
                "jvm" | "dotnet" | "go" => Publishing::Unstated,
                _ => Publishing::Public,
            },
            // Every folder is a package in Go, and a module of Gradle needs no manifest of its own.
            has_source_folders: !matches!(family, "go" | "jvm" | "dotnet"),
            name: None,
            is_program: family == "dotnet" && DOTNET_PROGRAM_SIGNS.iter().any(|sign| text.contains(sign)),
            contents: text.clone(),
            text,
        };
        if path.ends_with(".json") {
            manifest.read_json();
        } else if path.ends_with(".toml") {
            manifest.read_toml()?;
        } else if path.ends_with(".cfg") && !manifest.text.contains("[options") {
            return None;
        }
        Some(manifest)
    }

    fn read_json(&mut self) {
        let json: Value = serde_json::from_str(&self.text).unwrap_or_default();
        let keys = if self.family == "php" { "autoload bin" } else { NPM_KEYS };
        self.contents = keys.split(' ').filter_map(|key| json.get(key)).map(Value::to_string).collect();
        self.name = json["name"].as_str().map(str::to_owned);
        if json["private"] == true {
            self.publishing = Publishing::Private;
        }
        self.has_source_folders = match json["files"].as_array() {
            Some(files) => !files.iter().filter_map(Value::as_str).any(|glob| glob.starts_with('*')),
            // npm publishes all files then, and any of them may be loaded, unless the package is compiled.
            None if self.family == "javascript" => {
                self.publishing == Publishing::Private || json["scripts"].get("build").is_some()
            }
            None => json.get("autoload").is_some(),
        };
    }

    fn read_toml(&mut self) -> Option<()> {
        let mut table: toml::Table = self.text.parse().unwrap_or_default();
        let name = table.get("package").and_then(|package| package.get("name")?.as_str());
        self.name = name.map(str::to_owned);
        if let Some(toml::Value::Table(tools)) = table.get_mut("tool") {
            tools.retain(|tool, _| is_among(tool, PYTHON_BUILDERS));
        }
        let is_built = table.contains_key("build-system");
        self.has_source_folders = is_built || self.family == "rust" && !table.is_empty();
        if self.family == "rust" {
            self.read_crate(&mut table);
        }
        self.contents = table.to_string();
        (self.has_source_folders || table.contains_key("project")).then_some(())
    }

    fn read_crate(&mut self, table: &mut toml::Table) {
        let package = table.get("package");
        if package.is_some_and(|package| package.get("description").is_none()) {
            self.publishing = self.publishing.min(Publishing::Unstated);
        }
        // A workspace lists its tools too. Its default members are what it is built for.
        table.retain(|key, _| !is_among(key, "dev-dependencies patch profile"));
        if let Some(toml::Value::Table(workspace)) = table.get_mut("workspace") {
            workspace.retain(|key, _| key == "default-members" || key == "dependencies");
        }
        self.text = table.to_string();
    }

    /// Whether this is a crate whose build script looks for a native library, and so fails for users.
    pub fn links_library(&self) -> bool {
        self.text.contains("\nlinks = ") || self.name.as_ref().is_some_and(|name| name.ends_with("sys"))
    }
}

/// Whether a line of Gradle is such as `id("maven-publish")` or `alias(libs.plugins.publish)`.
fn applies_publishing(line: &str) -> bool {
    let mut words = crate::text::words(line);
    words.next().is_some_and(|first| matches!(first, "id" | "alias" | "apply" | "maven"))
        && words.any(|word| word.to_lowercase().ends_with("publish"))
        && !line.contains("false")
}

/// Whether `text` has `name` as a whole: `"lib/*.js"` has `lib`, and `"library"` has not.
pub fn mentions(text: &str, name: &str) -> bool {
    let is_in_name = |c: char| c.is_alphanumeric() || c == '_' || c == '-';
    text.match_indices(name)
        .any(|(at, _)| !text[..at].ends_with(is_in_name) && !text[at + name.len()..].starts_with(is_in_name))
}
