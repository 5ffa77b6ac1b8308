//! `errbook init`.

use std::path::PathBuf;

use url::Url;

use super::Context;
use crate::diagnostic::Failure;
use crate::init;

#[derive(clap::Args)]
pub struct Args {
    /// The project's folder, which may be inside a library's repository
    #[arg(default_value = ".", value_hint = clap::ValueHint::DirPath)]
    dir: PathBuf,
    /// The git repository from which the workflows install errbook
    #[arg(long, value_name = "GIT_URL", value_parser = git_url)]
    install_from: Option<Url>,
    /// Also add a workflow that answers new issues with the error's page
    #[arg(long)]
    triage: bool,
}

pub fn run(args: Args, context: &Context) -> Result<(), Failure> {
    if context.config.is_some() {
        context.console.note("--config has no effect on init, whose workflows read errbook.toml");
    }
    context.console.summary(init::create(&args.dir, args.install_from, args.triage)?)
}

/// A URL that `cargo install --git` takes, and that is fit to commit.
fn git_url(text: &str) -> Result<Url, &'static str> {
    let url = Url::parse(text)
        .ok()
        .filter(|url| matches!(url.scheme(), "https" | "http" | "ssh" | "git" | "file"))
        .ok_or("cargo needs a whole URL, such as https://github.com/OWNER/errbook")?;
    if url.password().is_some() {
        return Err("the workflow is committed, so the URL must not hold a password");
    }
    Ok(url)
}
