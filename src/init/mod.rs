//! Lays out a new project. A file that exists is never opened for writing, so a second run only adds
//! what is missing.

mod config_file;
mod docs_site;
mod library;
mod report;
mod repository;
mod workflow;

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use url::Url;

use crate::config::{self, Flags, Settings};
use crate::diagnostic::{Diagnostic, Failure, Problem, printable, shown_path};
use crate::records::links;
use docs_site::DocsSite;
use library::Library;
pub use report::Report;
use repository::Repository;
use workflow::Setup;

const EXAMPLE: &str = include_str!("../../templates/init/example.md");

/// Writes what `folder` and its repository lack. Without `install_from`, a URL that one of the
/// repository's workflows already has is used.
pub fn create(folder: &Path, install_from: Option<Url>, triage: bool) -> Result<Report, Failure> {
    let project = fs::create_dir_all(folder).and_then(|()| folder.canonicalize());
    let project = project.map_err(|cause| unwritable(folder, cause))?;
    let repository = Repository::around(&project);
    let workflows = repository.workflows();
    let known_source = workflows.iter().find_map(workflow::installs_from);
    let install_from = install_from.or(known_source);
    let inside = project.strip_prefix(&repository.root).unwrap_or(&project);
    let setup = Setup::new(inside, &repository.default_branches(), install_from.as_ref());

    let config_file = project.join(config::FILE_NAME);
    let is_new = config_file.symlink_metadata().is_err();
    let mut report = Report::new(&project, &repository, Library::find(&repository, inside), is_new);
    write_new(&config_file, &config_file::text(&report.library), &mut report)?;
    let settings = Settings::resolve(&Flags { config: Some(config_file), ..Flags::default() }).ok();
    report.has_checkout = settings.as_ref().is_some_and(|settings| settings.config.scan.checkout.is_some());
    report.has_name = settings.is_some_and(|settings| settings.default_repo.is_some());
    let records = project.join("records");
    if fs::read_dir(&records).is_ok_and(|mut entries| entries.next().is_some()) {
        report.kept(&records);
    } else if is_new && repository.files.is_empty() {
        write_new(&records.join("example.md"), EXAMPLE, &mut report)?;
    }
    write_new(&project.join(config::LINKS_FILE_NAME), &format!("{}\n", links::HEADER), &mut report)?;
    let gitignore = project.join(".gitignore");
    write_new(&gitignore, "/site/\n", &mut report)?;
    report.site_is_ignored = fs::read_to_string(&gitignore)
        .is_ok_and(|text| text.lines().any(|line| line.trim().trim_matches('/') == "site"));

    let (own, other): (Vec<_>, Vec<_>) =
        workflows.iter().filter(|w| w.deploys_to_pages()).partition(|w| setup.is_built_by(w));
    let in_workflows = |name: &str| repository.workflows_folder().join(name);
    let other = other.first().map(|other| (report.shown(&other.path), other.text.as_str()));
    let other = other.or_else(|| Some((printable(&repository.pages_publisher()?).to_string(), "")));
    let site_folder = match (own.first(), other) {
        (Some(own), _) => {
            report.kept(&own.path);
            workflow::site_folder(own)
        }
        (None, Some((name, text))) => {
            let site = DocsSite::find(&repository, inside, text);
            report.shared_site_advice = Some(setup.shared_site_advice(&site, &name));
            Some(site.folder)
        }
        (None, None) => {
            write_new(&in_workflows("errbook-pages.yml"), &setup.pages(report.has_checkout), &mut report)?;
            None
        }
    };
    if report.has_checkout {
        let file = in_workflows("errbook-update.yml");
        report.updates_another = workflows.iter().any(|it| it.path == file && !setup.is_run_by(it));
        write_new(&file, &setup.update(), &mut report)?;
    }
    if triage {
        write_new(&in_workflows("errbook-triage.yml"), &setup.triage(site_folder), &mut report)?;
    }
    let unfinished = repository.workflows().into_iter().filter(workflow::lacks_source);
    report.lacking_source = unfinished.map(|workflow| report.shown(&workflow.path)).collect();
    Ok(report)
}

fn write_new(path: &Path, content: &str, report: &mut Report) -> Result<(), Failure> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder).map_err(|cause| unwritable(folder, cause))?;
    }
    match File::create_new(path) {
        Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists => report.kept(path),
        Err(cause) => return Err(unwritable(path, cause)),
        Ok(mut file) => {
            if let Err(cause) = file.write_all(content.as_bytes()) {
                // The next run would keep half a file.
                let _ = fs::remove_file(path);
                return Err(unwritable(path, cause));
            }
            report.created(path);
        }
    }
    Ok(())
}

fn unwritable(path: &Path, cause: io::Error) -> Failure {
    Failure::environment(Diagnostic::error(InitProblem::Unwritable { path: path.to_owned(), cause }))
}

#[derive(Debug, thiserror::Error)]
enum InitProblem {
    #[error("cannot create {} for the new project: {cause}", shown_path(path))]
    Unwritable { path: PathBuf, cause: io::Error },
}

impl Problem for InitProblem {
    fn code(&self) -> &'static str {
        "EB801"
    }
}
