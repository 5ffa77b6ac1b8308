//! The preview: a server on loopback that renders each file from memory when it is asked for.
//!
//! One thread waits for changes and loads the site anew; the server only ever reads the latest
//! [`Snapshot`]. Nothing is written to the project.

mod http;
mod loader;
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
    let url = format!("http://{}{}", listener.local_addr().map_err(stopped)?, first.base_path);
    console.result(format_args!("Serving {url} (Ctrl-C stops it)"))?;
    if open && let Err(cause) = open::that_detached(&url) {
        console.report(&[Diagnostic::warning(ServeProblem::NoBrowser { cause })]);
    }

    let (sender, snapshots) = watch::channel(Arc::new(first));
    std::thread::spawn(move || {
        loop {
            sender.send_replace(Arc::new(loader.next()));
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
