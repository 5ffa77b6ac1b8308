//! The project's own pages: the Markdown files in the config's `pages_dir`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use askama::Template;
use walkdir::WalkDir;

use super::layout::Layout;
use crate::collection::Collection;
use crate::config::{ConfigProblem, Settings};
use crate::diagnostic::{Diagnostic, Failure, Location};
use crate::markdown;
use crate::model::ProseFormat;
use crate::records::read::{Page, is_junk};
use crate::render::custom::read_text;
use crate::render::html::Html;
use crate::render::prose::{self, Prose};
use crate::render::{Artifact, Role, Site};
use crate::route::Route;
use crate::text;

pub struct OwnPage {
    pub file: PathBuf,
    pub route: Route,
    pub content: Page,
}

#[derive(Template)]
#[template(path = "page.html")]
struct View<'a> {
    layout: Layout<'a>,
    heading: Html,
    anchors: Html,
    body: Html,
}

/// The good pages, by address. The diagnostics tell of the rest.
pub fn load(settings: &Settings, collection: &Collection, diagnostics: &mut Vec<Diagnostic>) -> Vec<OwnPage> {
    let Some(folder) = &settings.config.custom.pages_dir else { return Vec::new() };
    let errors = collection.libraries.iter().map(|library| &library.route);
    let routes = errors.chain(collection.redirects.iter().map(|redirect| &redirect.route));
    let owners: BTreeMap<String, &Route> =
        routes.rev().map(|route| (route.first_name().to_lowercase(), route)).collect();
    let mut pages: BTreeMap<String, OwnPage> = BTreeMap::new();
    for file in markdown_files(folder, settings, diagnostics) {
        let page = match read(folder, file, diagnostics) {
            Ok(page) if page.content.visibility.is_draft && !settings.drafts => continue,
            Ok(page) => page,
            Err(problems) => {
                diagnostics.extend(problems);
                continue;
            }
        };
        // On macOS and Windows, addresses that differ only in case are one file.
        let key = page.route.as_str().to_lowercase();
        let holder = match (owners.get(&page.route.first_name().to_lowercase()), pages.get(&key)) {
            _ if page.route.is_built_in() => "the site itself".to_owned(),
            (Some(route), _) => format!("the libraries of its owner, as in /{route}"),
            (_, Some(other)) => other.file.display().to_string(),
            (None, None) => {
                pages.insert(key, page);
                continue;
            }
        };
        let help = if page.route == Route::home() {
            "put the text in the config's `home_text`"
        } else {
            "rename the file"
        };
        let problem = ConfigProblem::PageAddressTaken { route: page.route, holder };
        diagnostics.push(Diagnostic::error(problem).at(Location::whole(&page.file)).help(help));
    }
    pages.into_values().collect()
}

/// Names that start with `.` or `_` are left out, and so are the records and the site where they lie inside `folder`.
fn markdown_files(folder: &Path, settings: &Settings, diagnostics: &mut Vec<Diagnostic>) -> Vec<PathBuf> {
    let others: Vec<PathBuf> = [&settings.records, &settings.output_dir]
        .into_iter()
        .filter_map(|path| path.canonicalize().ok())
        .collect();
    let is_wanted = |entry: &walkdir::DirEntry| {
        let is_other = || entry.path().canonicalize().is_ok_and(|path| others.contains(&path));
        let is_hidden = matches!(entry.file_name().as_encoded_bytes(), [b'.' | b'_', ..]);
        !(is_hidden || is_junk(entry.path()) || entry.file_type().is_dir() && is_other())
    };
    let is_markdown = |file: &Path| {
        file.extension()
            .is_some_and(|it| it.eq_ignore_ascii_case("md") || it.eq_ignore_ascii_case("markdown"))
    };
    let project = Path::new(".").join(settings.config_file.parent().unwrap_or(Path::new("")));
    let roots: Vec<PathBuf> =
        [folder, &project].into_iter().filter_map(|path| path.canonicalize().ok()).collect();
    // A link could publish any file of the machine that builds the site, or the token in `.git/config`.
    let is_public = |file: &Path| {
        let is_in_sight = |inner: &Path| !inner.iter().any(|name| name.as_encoded_bytes().starts_with(b"."));
        file.canonicalize()
            .is_ok_and(|real| roots.iter().any(|root| real.strip_prefix(root).is_ok_and(is_in_sight)))
    };
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter().filter_entry(is_wanted) {
        match entry {
            Ok(entry)
                if entry.path_is_symlink()
                    && (is_markdown(entry.path()) || entry.path().is_dir())
                    && !is_public(entry.path()) =>
            {
                let warning =
                    Diagnostic::warning(ConfigProblem::PageSkipped).at(Location::whole(entry.path()));
                diagnostics.push(warning.help("replace the link with a copy of the file"));
            }
            Ok(entry) if is_markdown(entry.path()) && entry.path().is_file() => files.push(entry.into_path()),
            Ok(_) => {}
            Err(error) => {
                let location = Location::whole(error.path().unwrap_or(folder));
                diagnostics.push(
                    Diagnostic::error(ConfigProblem::UnreadableAsset { cause: error.into() }).at(location),
                );
            }
        }
    }
    files
}

fn read(folder: &Path, file: PathBuf, warnings: &mut Vec<Diagnostic>) -> Result<OwnPage, Vec<Diagnostic>> {
    let text = read_text(&file).map_err(|failure| match failure {
        Failure::Input(problems) => problems,
        Failure::Environment(problem) => vec![*problem],
    })?;
    let content = Page::parse(&file, &text, warnings).map_err(|problem| vec![problem])?;
    let path = file.strip_prefix(folder).unwrap_or(&file).with_extension("");
    let names: Vec<_> = path.iter().map(|name| name.to_string_lossy()).collect();
    let route = Route::own_page(&names.iter().map(AsRef::as_ref).collect::<Vec<_>>());
    Ok(OwnPage { file, route, content })
}

pub fn artifacts(site: &Site, index: usize) -> Vec<Artifact<'_>> {
    let page = &site.own_pages[index];
    let artifact = Artifact::page(page.route.clone(), || view(site, page));
    vec![if page.content.visibility.is_unlisted { artifact.with_role(Role::UnlistedPage) } else { artifact }]
}

fn view<'a>(site: &'a Site, OwnPage { file, route, content }: &'a OwnPage) -> View<'a> {
    let file_name = || match file.file_stem().filter(|stem| *stem != "index") {
        Some(stem) => stem.to_string_lossy().into_owned(),
        None => route.last_name().to_owned(),
    };
    let plain_heading = || Some(markdown::plain(&markdown::parse_heading(content.heading.as_deref()?).0));
    let title = content.title.clone().or_else(plain_heading).unwrap_or_else(file_name);
    let summary =
        content.description.clone().unwrap_or_else(|| prose::plain(ProseFormat::Markdown, &content.body));
    let description = text::shorten(if summary.is_empty() { &title } else { &summary }, 150);
    let mut layout = Layout::titled(site, route, 1, &title, description);
    layout.is_indexed = !content.visibility.is_unlisted;
    layout.edit_href = site.edit_href(&Location::start(file));

    let prose = Prose::of_file(site, file, route, &layout.links);
    let (heading, anchors) = match content.heading.as_deref().map(|heading| prose.heading(heading)) {
        Some(heading) => (heading.title, heading.anchors),
        None => (Html::text(&title), Html::default()),
    };
    let body = prose.document(&content.body);
    drop(prose);
    View { layout, heading, anchors, body }
}
