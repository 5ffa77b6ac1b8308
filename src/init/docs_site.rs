//! The docs site that a repository has already, and a place in it for the reference.

use std::path::Path;

use super::library::{extension, stem};
use super::repository::Repository;
use crate::formats::tree::Node;
use crate::formats::yaml::{self, Loss};
use crate::text::is_among;

const FOLDER_NAMES: [&str; 3] = ["errors", "error-reference", "error-index"];
const PAGE_EXTENSIONS: &str = "md markdown mdx rst adoc html ipynb";

pub struct DocsSite {
    /// The folder of the site that the reference gets.
    pub folder: &'static str,
    pub generator: Option<Generator>,
}

pub struct Generator {
    pub name: &'static str,
    /// The folder, from the repository's root, whose files it copies into its site. Empty, or ends with `/`.
    pub copied_folder: String,
    /// What its config needs for that.
    pub setting: Option<String>,
}

impl DocsSite {
    /// `project` leads from the repository's root to the project, and `deploy` is the text of the workflows that may build the site.
    pub fn find(repository: &Repository, project: &Path, deploy: &str) -> Self {
        let generator = Generator::find(repository, deploy);
        // Jekyll copies all of the repository, and so the project's own folder.
        let is_copied = |name: &str| deploy.to_lowercase().contains("jekyll") && project.starts_with(name);
        let is_taken = |name: &str| {
            let is_copied_in =
                |path: &str| generator.as_ref().is_some_and(|it| path.starts_with(&it.copied_folder));
            let is_page = |path: &&String| is_among(extension(path), PAGE_EXTENSIONS) || is_copied_in(path);
            let is_own = |path: &&String| Path::new(path).starts_with(project.join("records"));
            let mut pages = repository.files.iter().filter(is_page).filter(|path| !is_own(path));
            pages.any(|path| path.split('/').any(|part| stem(part).eq_ignore_ascii_case(name)))
        };
        let folder = FOLDER_NAMES.into_iter().find(|name| !is_taken(name) && !is_copied(name));
        Self { folder: folder.unwrap_or("errbook"), generator }
    }
}

impl Generator {
    /// Of several, the one that the workflow names, and then the one nearest to the root.
    fn find(repository: &Repository, deploy: &str) -> Option<Self> {
        let workflow = deploy.to_lowercase();
        let found =
            repository.files.iter().filter_map(|path| Some((path, Self::of_config(repository, path)?)));
        let rank = |(path, it): &(&String, Self)| {
            (!workflow.contains(&it.name.to_lowercase()), path.matches('/').count())
        };
        found.min_by_key(rank).map(|(_, generator)| generator)
    }

    fn of_config(repository: &Repository, path: &str) -> Option<Self> {
        let (folder, name) = path.split_at(path.rfind('/').map_or(0, |slash| slash + 1));
        let text = || std::fs::read_to_string(repository.root.join(path)).unwrap_or_default();
        let (name, copied, setting) = match name {
            "mkdocs.yml" | "mkdocs.yaml" => {
                // The whole file may hold tags that only Python reads.
                let stated = text().lines().find(|line| line.starts_with("docs_dir:")).and_then(|line| {
                    match yaml::parse(line, 0..line.len(), Loss::Refuse).ok()? {
                        (Node::Object(members), _) => members.first()?.1.as_text().map(str::to_owned),
                        _ => None,
                    }
                });
                ("MkDocs", stated.unwrap_or_else(|| "docs".to_owned()), None)
            }
            "conf.py" if ["sphinx", "html_theme", "extensions"].iter().any(|sign| text().contains(sign)) => (
                "Sphinx",
                "_extra".to_owned(),
                Some(format!("In {path}, add \"_extra\" to html_extra_path.")),
            ),
            _ if name.starts_with("docusaurus.config.") => ("Docusaurus", "static".to_owned(), None),
            _ => return None,
        };
        let copied = copied.trim_start_matches("./").trim_end_matches('/');
        Some(Self { name, copied_folder: format!("{folder}{copied}/"), setting })
    }
}
