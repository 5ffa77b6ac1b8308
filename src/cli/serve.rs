//! `errbook serve`.

use super::context::{Context, InputArgs};
use crate::config::Flags;
use crate::diagnostic::Failure;
use crate::serve;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,
    /// Where the site will be published; the preview is served under the same path
    #[arg(long, value_name = "URL")]
    base_url: Option<String>,
    /// Also show the records that are marked as drafts
    #[arg(long)]
    drafts: bool,
    #[arg(long, value_name = "N", help = format!(
        "The port on 127.0.0.1; 0 is any free one [default: {}, or the next that is free]", serve::DEFAULT_PORT
    ))]
    port: Option<u16>,
    /// Open the preview in the browser
    #[arg(long)]
    open: bool,
}

pub fn run(args: Args, context: &Context) -> Result<(), Failure> {
    let flags = Flags { base_url: args.base_url, drafts: args.drafts, ..args.input.flags(context) };
    serve::run(flags, args.port, args.open, context.console)
}
