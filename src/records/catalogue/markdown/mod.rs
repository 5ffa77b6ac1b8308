//! A folder of Markdown or MDX with one file per error, named by its code or its slug.
//! A file in it that lists several errors is left to `list`.

mod list;
mod mdx;
mod tables;

use std::path::{Path, PathBuf};

use pulldown_cmark::{Event, Parser};
use walkdir::WalkDir;

use super::row::Row;
use super::{CatalogueProblem, Outcome, Reading, decode, names, problem_in, read_bytes, structured};
use crate::config::catalogue::{CatalogueConfig, CatalogueField};
use crate::diagnostic::{Diagnostic, Location};
use crate::markdown::split_stated_id;
use crate::records::read::field_of_heading;
use crate::records::read::items::Format;
use crate::records::read::markdown::layout::{FrontMatter, Layout};
use crate::records::read::markdown::{body, headings, parse_front_matter};

/// Files that a folder of docs has beside its pages.
const NOT_ERRORS: &[&str] =
    &["readme", "index", "summary", "template", "contributing", "changelog", "license"];
/// What rustdoc takes in place of a fence's language. There, a fence without one is Rust.
const RUSTDOC_ATTRIBUTES: &[&str] = &["```compile_fail", "```should_panic", "```no_run"];

struct File {
    key: String,
    path: PathBuf,
    text: String,
}

/// What the files of a folder are, by what most of them are.
struct Folder {
    has_codes: bool,
    keys_are_codes: bool,
    /// Where most files are one error each, `## max_size` in one is its section, and a README only repeats them.
    has_lists: bool,
}

pub fn read_file(config: &CatalogueConfig, text: &str) -> Outcome {
    list::read(config, text)
}

pub fn read_rst(config: &CatalogueConfig, _text: &str) -> Outcome {
    Err(super::format::unsupported(&config.path, "reStructuredText"))
}

pub fn read_folder(config: &CatalogueConfig) -> Outcome {
    let mut reading = Reading::default();
    let files = lists(config, &mut reading.problems)?;
    let folder = Folder::of(config, &files);
    for file in &files {
        if let Err(problem) = folder.read(config, file, &mut reading) {
            reading.problems.push(problem);
        }
    }
    let is_rustdoc = |file: &File| RUSTDOC_ATTRIBUTES.iter().any(|fence| file.text.contains(fence));
    if config.language.is_none() && files.iter().any(is_rustdoc) {
        let unstated =
            reading.rows.iter_mut().filter(|row| row.fields.iter().all(|(name, _)| name != "language"));
        unstated.for_each(|row| row.keep("language", "rust".to_owned().into()));
    }
    Ok(Reading { shape: folder.shape(), ..reading })
}

/// A file that cannot be read goes to `problems`.
fn lists(config: &CatalogueConfig, problems: &mut Vec<Diagnostic>) -> Result<Vec<File>, Diagnostic> {
    let root = &config.path;
    let is_shown = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with(['.', '_'])
    };
    let mut files = Vec::new();
    for entry in WalkDir::new(root).sort_by_file_name().into_iter().filter_entry(is_shown) {
        let entry = entry
            .map_err(|cause| problem_in(root, CatalogueProblem::Unreadable { cause: cause.to_string() }))?;
        let path = entry.path();
        let is_markdown = path
            .extension()
            .is_some_and(|end| ["md", "mdx", "markdown"].iter().any(|known| end.eq_ignore_ascii_case(known)));
        if is_markdown && !entry.file_type().is_dir() {
            match read_bytes(path).and_then(|bytes| decode(config, path, &bytes, problems)) {
                Ok(text) => files.push(File { key: key_of(root, path), path: path.to_owned(), text }),
                Err(problem) => problems.push(problem),
            }
        }
    }
    Ok(files)
}

impl Folder {
    fn of(config: &CatalogueConfig, files: &[File]) -> Self {
        let pages = || files.iter().filter(|file| !is_about_folder(&file.key));
        let has_codes = names::most(pages(), |file| is_code(&file.key));
        Self {
            has_codes,
            keys_are_codes: config.keys_are_codes.unwrap_or(has_codes),
            has_lists: !has_codes && names::most(pages(), |file| list::is_list(&file.text)),
        }
    }

    fn read(&self, config: &CatalogueConfig, file: &File, reading: &mut Reading) -> Result<(), Diagnostic> {
        let File { key, path, text } = file;
        if self.has_lists && list::is_list(text) {
            let list = list::read(&CatalogueConfig { path: path.clone(), ..config.clone() }, text)?;
            reading.rows.extend(list.rows);
            reading.problems.extend(list.problems);
            reading.left_out.extend(list.left_out);
        } else if is_about_folder(key) || self.has_codes && config.keys_are_codes.is_none() && !is_code(key) {
            reading.left_out.extend(path.file_name().map(|name| name.to_string_lossy().into_owned()));
        } else {
            reading.rows.push(page(config, file, self.keys_are_codes, &mut reading.problems)?);
        }
        Ok(())
    }

    fn shape(&self) -> String {
        let files_are = match self.keys_are_codes {
            _ if self.has_lists => "with a heading for each error",
            true => "named by code",
            false => "named by slug",
        };
        format!("a folder of Markdown files {files_are}")
    }
}

fn is_code(key: &str) -> bool {
    names::is_code(without_words(key))
}

fn is_about_folder(key: &str) -> bool {
    NOT_ERRORS.contains(&&*key.to_lowercase())
}

/// A file's name without its extension. `E1/index.md` goes by its folder.
fn key_of(root: &Path, file: &Path) -> String {
    let stem = file.file_stem().unwrap_or_default();
    let is_index = ["index", "readme"].iter().any(|name| stem.eq_ignore_ascii_case(name));
    let folder = file.parent().filter(|folder| *folder != root && is_index && has_one_page(folder));
    folder.and_then(Path::file_name).unwrap_or(stem).to_string_lossy().into_owned()
}

/// `E001` of `E001-disk-full`. A number alone, as in `010-intro`, only orders the files.
fn without_words(key: &str) -> &str {
    let first = key.split(['-', '_', ' ']).next().unwrap_or(key);
    let is_code = names::is_code(first) && first.starts_with(char::is_alphabetic) && names::has_digit(first);
    if is_code && !names::is_code(key) { first } else { key }
}

fn has_one_page(folder: &Path) -> bool {
    let entries = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    entries
        .filter(|path| path.is_dir() || path.extension().is_some_and(|end| end == "md" || end == "mdx"))
        .count()
        == 1
}

fn page(
    config: &CatalogueConfig,
    File { key, path, text }: &File,
    key_is_code: bool,
    problems: &mut Vec<Diagnostic>,
) -> Result<Row, Diagnostic> {
    let mut row = Row { location: Location::start(path), ..Row::at(config, 1) };
    let mut start = 0;
    if let Some(front_matter) = FrontMatter::of(text) {
        let (members, spans) = parse_front_matter(text, &front_matter, &row.location)?;
        structured::read_fields(config, &mut row, &members, &spans, text, true);
        // A docs site's `description` is for previews, and its `slug` a path of that site.
        row.others.extend(row.explanation.take().map(|text| ("description".into(), text.into())));
        row.fields.retain(|(name, _)| name != "slug");
        start = front_matter.end;
    }
    let markdown = mdx::as_markdown(path, text, start, problems);
    let (heading, markdown) = match markdown.trim_start().strip_prefix("# ") {
        Some(rest) => rest.split_once('\n').map_or((Some(rest), ""), |(heading, rest)| (Some(heading), rest)),
        None => (None, &*markdown),
    };
    let stated_title =
        row.fields.iter().position(|(name, _)| name == "title").map(|index| row.fields.remove(index).1);
    let title = match stated_title.as_ref().and_then(|title| title.as_text()) {
        Some(stated) => stated.trim().to_owned(),
        None => heading.map(heading_text).unwrap_or_default(),
    };

    if row.code.is_none() && key_is_code {
        let key = without_words(key);
        // `cs0103.md` may be titled `Compiler Error CS0103`, which is how logs spell the code.
        let spelled = title
            .split(|c: char| c.is_whitespace() || ":`*()[]".contains(c))
            .find(|word| word.eq_ignore_ascii_case(key));
        row.code = Some(spelled.unwrap_or(key).to_owned());
    }
    match row.code.clone() {
        Some(code) => row.set(CatalogueField::Title, vec![after_code(&title, &code).to_owned()]),
        // A log shows the title, or else the slug, as a rule's name or in a link to the docs.
        None => {
            let is_code = config.keys_are_codes.is_none() && !key.contains(char::is_whitespace);
            *(if is_code { &mut row.code } else { &mut row.name }) = Some(key.to_owned());
            row.message = row.message.take().or_else(|| (!title.is_empty()).then(|| title.clone()));
            row.set(CatalogueField::Title, vec![title]);
        }
    }
    set_body(&mut row, &with_opening_remark_quoted(markdown));
    Ok(row)
}

/// The words of a heading, without escapes or emphasis. Code keeps its backticks, as messages often have them.
fn heading_text(heading: &str) -> String {
    let words = |event| match event {
        Event::Text(text) | Event::InlineHtml(text) => Some(text.into_string()),
        Event::Code(code) => Some(format!("`{code}`")),
        _ => None,
    };
    Parser::new(&format!("# {}", split_stated_id(heading).0)).filter_map(words).collect()
}

/// A page may open with a sentence that is set as a small heading, only to stand out. It starts no section.
fn with_opening_remark_quoted(markdown: &str) -> String {
    let (first, rest) = markdown.trim_start().split_once('\n').unwrap_or((markdown.trim(), ""));
    let remark = first.strip_prefix("###").map(|text| text.trim_start_matches('#').trim());
    match remark.filter(|text| text.split(' ').count() > 5 && field_of_heading(text).is_none()) {
        Some(remark) => format!("> {remark}\n\n{rest}"),
        None => markdown.to_owned(),
    }
}

/// `Disk full` of ``E12: Disk full`` or `` `E12` - Disk full``. A title that does not start with the code stays whole.
pub fn after_code<'a>(title: &'a str, code: &str) -> &'a str {
    let rest = title
        .trim_start_matches(['`', '*', '['])
        .strip_prefix(code)
        .filter(|rest| !rest.starts_with(char::is_alphanumeric));
    rest.map_or(title, |rest| {
        rest.trim_start_matches(['`', '*', ']']).trim_start_matches([' ', ':', '-', '–', '—', '.'])
    })
}

/// Splits `markdown` into fields by its headings, as the body of a record is.
pub fn set_body(row: &mut Row, markdown: &str) {
    row.format = Format::Markdown;
    // A rule at the very start would be taken for front matter.
    let markdown = markdown.trim_start_matches('\n').trim_start_matches("---\n");
    let (members, _) = body::record(markdown, &Layout::of(markdown, headings::RECORD), &Vec::new());
    let stated = std::mem::replace(&mut row.fields, members);
    for (name, value) in stated {
        let is_in_body = row.fields.iter().any(|(other, _)| *other == name);
        if is_in_body { &mut row.others } else { &mut row.fields }.push((name, value));
    }
}
