//! Answers requests from the latest snapshot. Each page gets a script that reloads it once there is a
//! newer one, and the diagnostics laid over it.

use std::convert::Infallible;
use std::io;
use std::sync::Arc;
use std::time::Duration;

use askama::Template;
use axum::Router;
use axum::extract::{Request, State};
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE, HOST, LOCATION};
use axum::http::uri::Authority;
use axum::http::{HeaderValue, StatusCode, Uri};
use axum::middleware::{self, Next};
use axum::response::sse::{Event, Sse};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use mime_guess::mime;
use tokio::sync::watch;

use super::loader::Snapshot;
use super::pages_rules::{self, Answer};
use crate::route::Route;

type Snapshots = watch::Receiver<Arc<Snapshot>>;

const SCRIPT: &[u8] = include_bytes!("../../static/preview.js");
const STYLE: &[u8] = include_bytes!("../../static/preview.css");
/// Stands in for a page where the site has none to give.
const BLANK_PAGE: &[u8] = include_bytes!("../../templates/serve/blank.html");

#[derive(Template)]
#[template(path = "serve/overlay.html")]
struct Overlay<'a> {
    snapshot: &'a Snapshot,
}

pub fn serve(listener: std::net::TcpListener, snapshots: Snapshots) -> io::Result<()> {
    let router = Router::new()
        .route("/.preview/events", get(versions))
        .route("/.preview/preview.js", get(async || file("preview.js", SCRIPT.to_vec())))
        .route("/.preview/preview.css", get(async || file("preview.css", STYLE.to_vec())))
        .fallback(get(site_file))
        .layer(middleware::from_fn(guard))
        .with_state(snapshots);
    listener.set_nonblocking(true)?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(async { axum::serve(tokio::net::TcpListener::from_std(listener)?, router).await })
}

/// Any web site can point a name of its own at 127.0.0.1, and would then be allowed to read the drafts.
async fn guard(request: Request, next: Next) -> Response {
    let is_local = |host: &HeaderValue| {
        Authority::try_from(host.as_bytes()).is_ok_and(|authority| {
            let name = authority.host().to_ascii_lowercase();
            matches!(&*name, "127.0.0.1" | "[::1]" | "localhost") || name.ends_with(".localhost")
        })
    };
    if !request.headers().get_all(HOST).iter().all(is_local) {
        return (StatusCode::FORBIDDEN, "The preview answers only as 127.0.0.1 or localhost.\n")
            .into_response();
    }
    // Also keeps the browser from remembering a redirect for the next project on this port.
    ([(CACHE_CONTROL, "no-store")], next.run(request).await).into_response()
}

/// A stream of the current version and of every later one. A page gives its own version and path as the query,
/// as in `?17,/acme/lib/oops/`; if it has moved since, its new path follows the version.
async fn versions(State(mut snapshots): State<Snapshots>, uri: Uri) -> impl IntoResponse {
    snapshots.mark_changed();
    Sse::new(futures_util::stream::unfold((snapshots, uri), async |(mut snapshots, uri)| {
        snapshots.changed().await.ok()?;
        let snapshot = Arc::clone(&snapshots.borrow_and_update());
        let moved = uri.query().and_then(|query| query.split_once(',')).and_then(|(version, path)| {
            Some(snapshot.follow(path, version.parse().ok()?)).filter(|now| now != path)
        });
        let data =
            format!("{}{}", snapshot.version, moved.map(|path| format!(" {path}")).unwrap_or_default());
        let event = Event::default().retry(Duration::from_millis(500)).data(data);
        Some((Ok::<_, Infallible>(event), (snapshots, uri)))
    }))
}

async fn site_file(State(snapshots): State<Snapshots>, uri: Uri) -> Response {
    let snapshot = Arc::clone(&snapshots.borrow());
    let rendered = tokio::task::spawn_blocking(move || respond(&snapshot, &uri)).await;
    rendered.unwrap_or_else(|panic| Err(panic.into())).unwrap_or_else(|cause| {
        (StatusCode::INTERNAL_SERVER_ERROR, format!("This file cannot be rendered: {cause}\n"))
            .into_response()
    })
}

fn respond(snapshot: &Snapshot, uri: &Uri) -> io::Result<Response> {
    let Some(site) = &snapshot.site else {
        return Ok(page(StatusCode::INTERNAL_SERVER_ERROR, BLANK_PAGE.to_vec(), snapshot));
    };
    Ok(match pages_rules::answer(uri.path(), &snapshot.base_path, |name| site.render_path(name))? {
        Answer::File { name, content } if name.ends_with(".html") => page(StatusCode::OK, content, snapshot),
        Answer::File { name, content } => file(&name, content),
        Answer::Redirect(path) => {
            let location = uri.query().map_or_else(|| path.clone(), |query| format!("{path}?{query}"));
            (StatusCode::MOVED_PERMANENTLY, [(LOCATION, location)]).into_response()
        }
        Answer::Missing => {
            let content = site.render_path(Route::not_found().as_str())?;
            page(StatusCode::NOT_FOUND, content.unwrap_or_else(|| BLANK_PAGE.to_vec()), snapshot)
        }
    })
}

fn page(status: StatusCode, mut html: Vec<u8>, snapshot: &Snapshot) -> Response {
    let end = memchr::memmem::rfind(&html, b"</body>").unwrap_or(html.len());
    html.splice(end..end, Overlay { snapshot }.to_string().into_bytes());
    (status, file("page.html", html)).into_response()
}

fn file(name: &str, content: Vec<u8>) -> Response {
    let kind = mime_guess::from_path(name).first_or_octet_stream();
    let is_text = kind.type_() == mime::TEXT || kind.subtype() == mime::JSON;
    let charset = if is_text { "; charset=utf-8" } else { "" };
    ([(CONTENT_TYPE, format!("{kind}{charset}"))], content).into_response()
}
