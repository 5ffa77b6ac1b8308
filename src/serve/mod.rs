//! The preview: a server on loopback that renders each file from memory when it is asked for.
//!
//! One thread waits for changes and loads the site anew; the server only ever reads the latest
//! [`Snapshot`]. Nothing is written to the project.

mod changes;
mod http;
mod loader;
mod moves;
mod pages_rules;
mod preview_site;
mod problem;
mod watcher;

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;

use loader::Loader;
use problem::ServeProblem;
use tokio::sync::watch;

use crate::config::Flags;
use crate::console::Console;
use crate::diagnostic::{Diagnostic, Failure};

pub const DEFAULT_PORT: u16 = 8404;

/// Serves until the process is ended. Without a `port`, the first free one from the default is taken.
pub fn run(flags: Flags, port: Option<u16>, open: bool, console: Console) -> Result<(), Failure> {
    let stopped = |cause| Failure::environment(Diagnostic::error(ServeProblem::Stopped { cause }));
    let listener = listen(port)?;
    let (mut loader, first) = Loader::start(flags, console)?;
    let address = listener.local_addr().map_err(stopped)?;
    let announce =
        move |path: &str| console.result(format_args!("Serving http://{address}{path} (Ctrl-C stops it)"));
    announce(&first.base_path)?;
    let url = format!("http://{address}{}", first.base_path);
    if open && let Err(cause) = open::that_detached(&url) {
        console.report(&[Diagnostic::warning(ServeProblem::NoBrowser { cause })]);
    }

    let (sender, snapshots) = watch::channel(Arc::new(first));
    std::thread::spawn(move || {
        loop {
            let next = Arc::new(loader.next());
            if sender.send_replace(Arc::clone(&next)).base_path != next.base_path {
                // The preview is still of use where nobody reads its output.
                let _ = announce(&next.base_path);
            }
        }
    });
    http::serve(listener, snapshots).map_err(stopped)
}

fn listen(wanted: Option<u16>) -> Result<TcpListener, Failure> {
    let mut port = wanted.unwrap_or(DEFAULT_PORT);
    loop {
        match TcpListener::bind((Ipv4Addr::LOCALHOST, port)) {
            Ok(listener) => return Ok(listener),
            Err(cause) if cause.kind() == io::ErrorKind::AddrInUse && wanted.is_none() && port < u16::MAX => {
                port += 1;
            }
            Err(cause) => {
                let diagnostic = Diagnostic::error(ServeProblem::CannotListen { port, cause });
                return Err(Failure::environment(
                    diagnostic.help("without --port, errbook finds a free one"),
                ));
            }
        }
    }
}
