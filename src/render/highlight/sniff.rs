//! Recognises example code that is plainly shell, JSON or YAML, whatever its library's language.

use crate::model::Language;

/// Programs that a fix commonly runs.
const COMMANDS: &[&str] = &[
    "apt",
    "apt-get",
    "aws",
    "az",
    "bash",
    "brew",
    "bun",
    "bundle",
    "cargo",
    "cat",
    "cd",
    "chmod",
    "chown",
    "cmake",
    "composer",
    "conda",
    "cp",
    "curl",
    "dart",
    "deno",
    "dnf",
    "docker",
    "dotnet",
    "echo",
    "flutter",
    "gcloud",
    "gem",
    "gh",
    "git",
    "go",
    "gradle",
    "grep",
    "helm",
    "java",
    "kill",
    "kubectl",
    "ln",
    "ls",
    "make",
    "mix",
    "mkdir",
    "mv",
    "mvn",
    "node",
    "npm",
    "npx",
    "openssl",
    "php",
    "pip",
    "pip3",
    "pipx",
    "pnpm",
    "pod",
    "poetry",
    "psql",
    "python",
    "python3",
    "rails",
    "rake",
    "rm",
    "ruby",
    "rustup",
    "sbt",
    "sh",
    "source",
    "ssh",
    "sudo",
    "swift",
    "systemctl",
    "tar",
    "terraform",
    "ulimit",
    "unset",
    "uv",
    "wget",
    "yarn",
    "yum",
];

/// Words that stand before a colon in code.
const CLAUSES: &[&str] = &["default", "else", "except", "finally", "private", "protected", "public", "try"];

pub fn language(lines: &[&str]) -> Option<Language> {
    let is_comment =
        |line: &str| line.starts_with("//") || (line.starts_with('#') && !line.starts_with("#!"));
    let statements =
        || lines.iter().map(|line| line.trim()).filter(|line| !line.is_empty() && !is_comment(line));
    let first = statements().next()?;

    let name = if is_command(first) && !statements().any(|line| line.ends_with(");")) {
        "shell"
    } else if statements().all(is_json) && statements().any(|line| line.contains("\":")) {
        "json"
    } else if (first == "---" || is_yaml_entry(first))
        && statements().take_while(|line| !line.ends_with(": |")).all(is_yaml)
    {
        "yaml"
    } else {
        return None;
    };
    Language::from_name(name)
}

fn is_command(line: &str) -> bool {
    if line.starts_with("$ ") || line.starts_with("./") || (line.starts_with("#!") && line.ends_with("sh")) {
        return true;
    }
    let Some((program, arguments)) = line.split_once(' ') else { return false };
    let argument = arguments.split(' ').next().unwrap_or_default();
    // `node = next`, `go func() {` and `echo $total;` are code.
    let is_argument = argument.contains(|letter: char| letter.is_alphanumeric() || letter == '.')
        && !argument.contains('(')
        && !line.ends_with([';', '{', ':']);
    // A Gemfile has `gem "rails"`.
    is_argument
        && (program == "echo" || !argument.starts_with(['"', '\'']))
        && (COMMANDS.contains(&program)
            || (program == "export" && sets_variable(argument))
            || (sets_variable(program) && !line.contains('(') && !program.ends_with(',')))
}

fn sets_variable(word: &str) -> bool {
    let is_name = |name: &str| name.bytes().all(|byte| matches!(byte, b'A'..=b'Z' | b'0'..=b'9' | b'_'));
    word.split_once('=').is_some_and(|(name, _)| !name.is_empty() && is_name(name))
}

/// Whether the line has nothing outside its strings but JSON's punctuation, numbers and literals.
fn is_json(line: &str) -> bool {
    let is_value =
        |word: &str| matches!(word, "" | "true" | "false" | "null" | "...") || word.parse::<f64>().is_ok();
    if !line.starts_with(['{', '}', '[', ']', '"']) {
        return is_value(line.trim_end_matches(','));
    }
    let unescaped = line.replace("\\\\", "").replace("\\\"", "");
    let outside = unescaped.split('"').step_by(2).collect::<Vec<_>>().join(" ");
    outside
        .split("//")
        .next()
        .unwrap_or_default()
        .split(['{', '}', '[', ']', ':', ',', ' ', '\t'])
        .all(is_value)
}

fn is_yaml(line: &str) -> bool {
    let is_code = line.ends_with([';', ',', '{', '(']) || line.contains(" = ");
    !is_code && (line == "---" || line.starts_with("- ") || is_yaml_entry(line))
}

fn is_yaml_entry(line: &str) -> bool {
    let line = line.strip_prefix("- ").unwrap_or(line);
    let key = line.split_once(": ").map(|(key, _)| key).or_else(|| line.strip_suffix(':'));
    let is_key_letter = |letter: char| letter.is_alphanumeric() || "_-./".contains(letter);
    key.is_some_and(|key| !key.is_empty() && key.chars().all(is_key_letter) && !CLAUSES.contains(&key))
}
