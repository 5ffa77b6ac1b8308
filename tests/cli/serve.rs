//! `errbook serve`, asked over a plain TCP connection. Each wait is for an outcome, never for a time.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Lines, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use serde_json::json;

use crate::harness::{Project, record};

const PATIENCE: Duration = Duration::from_secs(60);
const ID: &str = "00000000000000aa";
const PAGE: &str = "/acme/lib/disk-is-full/";

fn project() -> Project {
    Project::with([record("disk is full", json!({"id": ID, "documentation": "The first text."}))])
}

fn explained(text: &str) -> String {
    record("disk is full", json!({"id": ID, "documentation": text})).to_string()
}

struct Server {
    child: Child,
    address: String,
    path: String,
}

struct Reply {
    status: u16,
    head: String,
    body: String,
}

impl Reply {
    fn header(&self, name: &str) -> Option<&str> {
        self.head.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
    }
}

impl Server {
    fn start(project: &Project, args: &[&str]) -> Self {
        Self::spawn(project, project.command(&["serve", "--port", "0"]).args(args))
    }

    /// What it reports goes to the project's `serve.log`.
    fn spawn(project: &Project, command: &mut Command) -> Self {
        let log = File::create(project.path("serve.log")).unwrap();
        let child = command.stdout(Stdio::piped()).stderr(log).spawn().unwrap();
        let mut server = Self { child, address: String::new(), path: String::new() };
        let mut line = String::new();
        BufReader::new(server.child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        let url = line.split(' ').find_map(|word| word.strip_prefix("http://"));
        let url = url.unwrap_or_else(|| panic!("{}", project.read("serve.log")));
        let (address, path) = url.split_at(url.find('/').unwrap());
        (server.address, server.path) = (address.to_owned(), path.to_owned());
        server
    }

    fn send(&self, request: &str, host: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream
            .write_all(format!("{request} HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n\r\n").as_bytes())
            .unwrap();
        stream
    }

    fn ask(&self, request: &str, host: &str) -> Reply {
        let mut reply = String::new();
        self.send(request, host).read_to_string(&mut reply).unwrap();
        let (head, body) = reply.split_once("\r\n\r\n").unwrap();
        Reply { status: head[9..12].parse().unwrap(), head: head.to_owned(), body: body.to_owned() }
    }

    fn get(&self, path: &str) -> Reply {
        self.ask(&format!("GET {path}"), &self.address)
    }

    #[track_caller]
    fn until(&self, path: &str, holds: impl Fn(&Reply) -> bool) -> Reply {
        let start = Instant::now();
        loop {
            let reply = self.get(path);
            if holds(&reply) {
                return reply;
            }
            assert!(start.elapsed() < PATIENCE, "{path} stays:\n{}\n\n{}", reply.head, reply.body);
            sleep(Duration::from_millis(20));
        }
    }

    /// Waits until `path` is served with `text` in it and with no diagnostics over it.
    #[track_caller]
    fn shows(&self, path: &str, text: &str) {
        self.until(path, |r| r.status == 200 && r.body.contains(text) && !r.body.contains("has-errors"));
    }

    fn events(&self) -> Lines<BufReader<TcpStream>> {
        BufReader::new(self.send("GET /.preview/events", &self.address)).lines()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// The next version that is announced, unless the connection's time runs out first.
fn next_version(events: &mut Lines<BufReader<TcpStream>>) -> Option<String> {
    events.map_while(Result::ok).find_map(|line| line.strip_prefix("data: ").map(str::to_owned))
}

#[test]
fn it_serves_what_a_build_writes_and_writes_nothing() {
    let project = project();
    project.write("errbook.toml", "base_url = 'https://acme.example/docs/'");
    let server = Server::start(&project, &[]);
    assert_eq!(server.path, "/docs/");
    assert_eq!(server.get("/docs/").status, 200);
    assert!(!project.has("site"));

    let files = project.build().files("site");
    for (name, built) in files.iter().filter(|(name, _)| !name.starts_with(".errbook")) {
        let (reply, built) = (server.get(&format!("/docs/{name}")), String::from_utf8_lossy(built));
        let served = match reply.body.split_once("<script src=\"/.preview/") {
            Some((before, rest)) => format!("{before}{}", rest.split_once("</script>").unwrap().1),
            None => reply.body,
        };
        assert_eq!((reply.status, served.as_str()), (200, &*built), "{name}");
    }
}

#[test]
fn addresses_resolve_as_on_pages() {
    let project = project();
    let server = Server::start(&project, &["--base-url", "https://acme.example/my docs"]);
    let base = "/my%20docs";
    let html = Some("text/html; charset=utf-8");
    let json = Some("application/json; charset=utf-8");
    for (path, kind) in [(PAGE, html), (&format!("/e/{ID}"), html), (&format!("/api/errors/{ID}/"), json)] {
        let reply = server.get(&format!("{base}{path}"));
        assert_eq!((reply.status, reply.header("content-type")), (200, kind), "{path}");
    }
    for (path, target) in [
        ("/", format!("{base}/")),
        (base, format!("{base}/")),
        (&format!("{base}/acme/lib?q=a%20b"), format!("{base}/acme/lib/?q=a%20b")),
        (&format!("{base}/api/errors/{ID}"), format!("{base}/api/errors/{ID}/")),
    ] {
        let reply = server.get(path);
        assert_eq!((reply.status, reply.header("location")), (301, Some(&*target)), "{path}");
    }
    let not_found = server.get(&format!("{base}/404.html")).body;
    let inside = ["/ACME/lib/", "/acme/lib/nothing/", "/acme/", &format!("/e/{ID}/"), "/acme%2Flib/", "/%ff"];
    for path in
        inside.map(|path| format!("{base}{path}")).iter().map(String::as_str).chain([PAGE, "/My%20docs/"])
    {
        let reply = server.get(path);
        assert_eq!((reply.status, &reply.body), (404, &not_found), "{path}");
    }
}

#[test]
fn nothing_outside_the_site_is_served() {
    let project = project();
    project.write("errbook.toml", "static_dir = 'public'").write("public/a b.txt", "for all");
    project.write("private.txt", "not for all").write("site/stale.txt", "not for all");
    let server = Server::start(&project, &[]);
    assert_eq!(server.get("/a%20b.txt").body, "for all");
    let absolute = format!("/{}", project.path("private.txt").display());
    for path in [
        "/private.txt",
        "/stale.txt",
        "/errbook.toml",
        "/records/all.json",
        "/../private.txt",
        "/%2e%2e/private.txt",
        "/..%2fprivate.txt",
        "/..%5cprivate.txt",
        "/a%20b.txt%00",
        "//acme/lib",
        &absolute,
    ] {
        assert_eq!(server.get(path).status, 404, "{path}");
    }
}

#[test]
fn only_local_names_and_reading_methods_are_answered() {
    let project = project();
    let server = Server::start(&project, &[]);
    assert!(server.address.starts_with("127.0.0.1:"));
    for (host, status) in
        [("localhost:9", 200), ("[::1]", 200), ("other.example", 403), ("localhost.example", 403)]
    {
        assert_eq!(server.ask("GET /", host).status, status, "{host}");
    }
    assert_eq!(server.ask("GET /.preview/events", "other.example").status, 403);
    assert_eq!(server.ask("POST /", "localhost").status, 405);
    let head = server.ask("HEAD /", "localhost");
    assert_eq!((head.status, head.header("cache-control"), &*head.body), (200, Some("no-store"), ""));
}

#[test]
fn a_second_preview_takes_another_port_unless_one_was_asked_for() {
    let project = project();
    let [first, second] = [(); 2].map(|()| Server::spawn(&project, &mut project.command(&["serve"])));
    assert_ne!(first.address, second.address);
    assert_eq!(second.get("/").status, 200);

    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    project.run(&["serve", "--port", &port]).exits(2).reports("EB810").reports(&port);
}

#[cfg(target_os = "linux")]
#[test]
fn it_goes_on_where_no_browser_can_be_opened() {
    let project = project();
    let mut command = project.command(&["serve", "--port", "0", "--open"]);
    let server = Server::spawn(&project, command.env("PATH", "").env_remove("BROWSER"));
    assert_eq!(server.get("/").status, 200);
    assert!(project.read("serve.log").contains("warning[EB812]"));
}

#[test]
fn wrong_usage_ends_it() {
    project().run(&["serve", "--port", "0", "--config", "missing.toml"]).exits(2).reports("missing.toml");
}

#[test]
fn it_tells_of_pinned_links_that_are_broken() {
    let project = project();
    project.write("links.tsv", "0123456789abcd99\t/acme/lib/zebra/\tacme/lib\t\tzebra escaped\n");
    let _server = Server::start(&project, &[]);
    assert!(project.read("serve.log").contains("1 pinned link is no longer documented"));
}

#[test]
fn drafts_show_only_when_asked_for() {
    let project = project();
    project.write("records/draft.json", record("not yet", json!({"draft": true})).to_string());
    assert_eq!(Server::start(&project, &[]).get("/acme/lib/not-yet/").status, 404);
    assert_eq!(Server::start(&project, &["--drafts"]).get("/acme/lib/not-yet/").status, 200);
}

#[test]
fn it_follows_records_that_are_written_renamed_added_and_removed() {
    let project = project();
    let server = Server::start(&project, &[]);
    project.write("records/all.json", explained("Written in place."));
    server.shows(PAGE, "Written in place.");
    for text in ["Renamed once.", "Renamed twice."] {
        project.write("records/.all.json.swp", explained(text));
        fs::rename(project.path("records/.all.json.swp"), project.path("records/all.json")).unwrap();
        server.shows(PAGE, text);
    }
    project.write("records/new/deep/one.json", record("added", json!({})).to_string());
    server.shows("/acme/lib/added/", "added");
    fs::remove_dir_all(project.path("records/new")).unwrap();
    server.until("/acme/lib/added/", |reply| reply.status == 404);
}

#[test]
fn it_follows_a_records_folder_that_is_replaced() {
    let project = project();
    let server = Server::start(&project, &[]);
    project.write("next/all.json", explained("From the new folder."));
    fs::rename(project.path("records"), project.path("old")).unwrap();
    fs::rename(project.path("next"), project.path("records")).unwrap();
    server.shows(PAGE, "From the new folder.");
    project.write("records/all.json", explained("Edited there."));
    server.shows(PAGE, "Edited there.");
}

#[cfg(unix)]
#[test]
fn it_follows_inputs_behind_symbolic_links() {
    let project = Project::new();
    project.write("far/away/all.json", explained("One.")).write("far/config/e.toml", "title = 'First'");
    std::os::unix::fs::symlink("far/away", project.path("records")).unwrap();
    std::os::unix::fs::symlink("far/config/e.toml", project.path("errbook.toml")).unwrap();
    let server = Server::start(&project, &[]);
    project.write("far/away/all.json", explained("Behind the link."));
    server.shows(PAGE, "Behind the link.");
    project.write("far/config/e.toml", "title = 'Second title'");
    server.shows("/", "Second title");
}

#[test]
fn it_follows_a_new_config_and_the_files_that_it_names() {
    let project = project();
    let server = Server::start(&project, &[]);
    project.write("errbook.toml", "static_dir = 'public'\nbase_url = 'https://acme.example/moved/'");
    server.until("/", |reply| reply.body.contains("has-errors") && reply.body.contains("static_dir"));
    project.write("public/one.txt", "first");
    server.shows("/moved/one.txt", "first");

    let mut events = server.events();
    let before = next_version(&mut events).unwrap();
    project.write("public/one.txt", "second");
    assert_ne!(next_version(&mut events).unwrap(), before);
    server.shows("/moved/one.txt", "second");
}

#[test]
fn errors_are_shown_as_text_over_the_last_good_page() {
    let project = project();
    let server = Server::start(&project, &[]);
    project.write("records/bad.json", record("x", json!({"lineNumber": "<b>soon</b>"})).to_string());
    let reply = server.until(PAGE, |reply| reply.body.contains("soon"));
    assert!(!reply.body.contains("<b>"));
    assert!(reply.status == 200 && reply.body.contains("The first text.") && reply.body.contains("bad.json"));
    assert!(project.read("serve.log").contains("bad.json"));
    fs::remove_file(project.path("records/bad.json")).unwrap();
    server.shows(PAGE, "The first text.");
}

#[test]
fn it_starts_with_broken_or_missing_input_and_recovers() {
    for (file, broken) in
        [("records/all.json", "{\"repo\": "), ("errbook.toml", "titel = 1"), ("unrelated", "")]
    {
        let project = Project::new();
        let server = Server::start(project.write(file, broken), &[]);
        let reply = server.get("/");
        assert!(reply.status == 500 && reply.body.contains("error[EB"), "{}", reply.body);
        project.write("errbook.toml", "").write("records/all.json", explained("Mended."));
        server.shows(PAGE, "Mended.");
    }
}

#[test]
fn requests_builds_and_an_editors_swap_file_cause_no_reload() {
    let project = Project::new();
    project.write("records/all.json", explained("One.")).write("errbook.toml", "output_dir = 'records/out'");
    let server = Server::start(&project, &[]);
    let stream = server.send("GET /.preview/events", "localhost");
    let mut events = BufReader::new(stream.try_clone().unwrap()).lines();
    let version = next_version(&mut events).unwrap();

    assert!(server.get(PAGE).body.contains(&version));
    project.build().write("records/.all.json.swp", "typing");
    // A slow machine can only make this pass.
    stream.set_read_timeout(Some(Duration::from_millis(500))).unwrap();
    assert_eq!(next_version(&mut events), None);
}

#[test]
fn after_each_edit_the_preview_has_what_a_fresh_build_writes() {
    let project = Project::new();
    let error = |message: &str, text: &str, class: &str| {
        record(message, json!({"documentation": text, "filePath": class, "tags": ["io"]})).to_string()
    };
    project.write("errbook.toml", "base_url = 'https://acme.example/'");
    project.write("records/a.json", error("disk is full", "Start.", "a"));
    project.write("records/twin.json", error("disk is full", "Twin.", "b"));
    let server = Server::start(&project, &[]);
    let edits = [
        ("a.json", error("disk is full", "Only the prose.", "a"), "Only the prose."),
        ("a.json", error("disk is gone", "The message.", "a"), "The message."),
        ("new/b.json", error("disk is new", "A new file.", "c"), "A new file."),
        ("new/b.json", error("disk is new", "Its prose.", "c"), "Its prose."),
    ];
    for (file, content, text) in edits {
        project.write(&format!("records/{file}"), content);
        server.shows("/data/repos/acme/lib.json", text);
        for (path, built) in project.build().files("site") {
            let built = String::from_utf8(built).unwrap();
            let start = built.split("</body>").next().unwrap();
            assert!(
                path.starts_with('.') || server.get(&format!("/{path}")).body.starts_with(start),
                "{text} {path}"
            );
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_that_has_not_changed_is_not_read_again() {
    let project = project();
    // On Linux, a write through a hard link outside the watched folder changes the file without an event.
    project.write("elsewhere/b.json", record("quiet", json!({"documentation": "As read."})).to_string());
    fs::hard_link(project.path("elsewhere/b.json"), project.path("records/b.json")).unwrap();
    let server = Server::start(&project, &[]);
    project.write("elsewhere/b.json", "not JSON");
    project.write("records/c.json", record("added", json!({})).to_string());
    server.shows("/acme/lib/added/", "added");
    server.shows("/acme/lib/quiet/", "As read.");
}

#[test]
fn it_recovers_when_a_missing_file_appears_in_a_subfolder() {
    let project = project();
    project
        .write("errbook.toml", "logo = 'brand/img/logo.svg'\nextra_css = 'css/a.css'")
        .write("css/other.txt", "");
    let server = Server::start(&project, &[]);
    project.write("brand/img/logo.svg", "<svg/>");
    server.until(PAGE, |reply| !reply.body.contains("`logo`"));
    project.write("css/a.css", "");
    server.shows(PAGE, "assets/extra.");
}

#[test]
fn it_follows_pages_and_their_images() {
    let project = project();
    let svg = |width: u32| format!("<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='9'/>");
    project.write("errbook.toml", "pages_dir = 'pages'").write("pages/help.md", "First.");
    let server = Server::start(&project, &[]);
    project.write("pages/help.md", "![Plan](../art/plan.svg)");
    server.shows("/help/", "has-warnings");
    for width in [31, 32] {
        project.write("art/plan.svg", svg(width));
        server.shows("/help/", &format!("width=\"{width}\""));
    }
}

#[test]
fn it_prints_a_changed_base_address() {
    let project = project();
    let mut server = Server::start(&project, &[]);
    project.write("errbook.toml", "base_url = 'https://acme.example/errors/'");
    server.shows(&format!("/errors{PAGE}"), "The first text.");
    let line = BufReader::new(server.child.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
    assert!(line.starts_with(&format!("Serving http://{}/errors/ ", server.address)), "{line}");
}
