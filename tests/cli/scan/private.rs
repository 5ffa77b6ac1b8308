//! What must not reach the site: credentials, closed code, and links to a stranger's repository.

use serde_json::json;

use crate::harness::{Project, record};

fn holds(project: &Project, folder: &str, text: &str) -> bool {
    project.files(folder).values().any(|bytes| String::from_utf8_lossy(bytes).contains(text))
}

/// Each line's `§` stands for the value beside it. Tokens are put together here, so that no file holds one.
fn credentials() -> Vec<(&'static str, String)> {
    let random = "aB3dE6gH9jK2mN5pQ8sT1vW4yZ7bC0eF3hJ6";
    let plain = [
        ("API_KEY = \"§\"", "Zq7Up41xVb92Lm"),
        ("connect(user=\"admin\", password='§')", "swordfish"),
        ("const DB_PASSWORD: &str = \"§\";", "tr0ub4dor"),
        ("var clientSecret string = \"§\"", "orange-whale"),
        ("{\"accessToken\": \"§\"}", "abcdefgh"),
        ("config['smtp.password'] = \"§\"", "correct horse battery"),
        ("#define AUTH_TOKEN \"§\"", "letmein"),
        ("source.setPassword(\"§\");", "hunter2"),
        ("if given_password == \"§\":", "opensesame"),
        ("url = \"postgres://admin:§@db.internal/app\"", "p@ss-w0rd"),
        ("dsn = \"Server=db;Password=§;Timeout=5\"", "marmalade"),
        ("export PGPASSWORD=§", "gooseberry"),
        ("token = \"§\"", "9f86d081884c7d659a2feaa0"),
    ];
    let shaped = [
        ("run(\"§\")", format!("ghp_{random}")),
        ("# was §", format!("{}IOSFODNN7QWERTY2", "AKIA")),
        ("headers = [\"Authorization: Bearer §\"]", random.to_lowercase()),
        ("jar.add(\"§\")", format!("eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.{random}")),
        ("pem = \"-----BEGIN RSA PRIVATE KEY-----\\n§\\n\"", format!("MIIEow{random}+/")),
        ("§\n-----END PRIVATE KEY-----", format!("QWERty{random}==")),
    ];
    plain.map(|(line, value)| (line, value.to_owned())).into_iter().chain(shaped).collect()
}

fn quoting(number: usize, code: &str) -> serde_json::Value {
    record(&format!("failure {number}"), json!({"id": format!("{number:016}"), "sourceCode": code}))
}

fn published_code(project: &Project, number: usize) -> serde_json::Value {
    project.json(&format!("site/api/errors/{number:016}/index.json"))["record"]["sourceCode"].clone()
}

#[test]
fn a_build_masks_the_credentials_that_stored_records_quote() {
    let lines = credentials();
    let project = Project::with(
        lines.iter().enumerate().map(|(n, (line, value))| quoting(n, &line.replace('§', value))),
    );
    project.run(&["build", "--strict"]).exits(0).reports("masked 1 value that could be a credential");
    for (number, (line, value)) in lines.iter().enumerate() {
        assert_eq!(published_code(&project, number), line.replace('§', "********"));
        assert!(!holds(&project, "site", value), "{value}");
    }
}

#[test]
fn ordinary_values_stay() {
    let lines = [
        "MODEL_PRIVATE_KEY = \"__model_private__\"",
        "token_kind = \"bearer\"",
        "token = \"identifier\"",
        "key = \"sha256WithRSAEncryption\"",
        "PASSWORD = \"password\"",
        "API_KEY = \"X-Api-Key\"",
        "CLIENT_SECRET = \"oauth.client.secret\"",
        "password: \"Enter your password\"",
        "InvalidPassword = \"28P01\"",
        "connect(password=password, secret=given2)",
        "password = os.environ[\"DB_PASSWORD\"]",
        "password = \"${DB_PASSWORD}\"",
        "password = \"\"",
        "fail(\"wrong password:\" +name+ \".\")",
        "fields = [\"password\", \"username\"]",
        "url = \"postgres://user:password@host\", f\"redis://{user}:{word}@host\"",
        "text.replace(\"-----BEGIN PRIVATE KEY-----\", \"\").decodeWithTheUsualAlphabet()",
        "npm_config_registry_address = None",
    ];
    let project = Project::with(lines.iter().enumerate().map(|(number, line)| quoting(number, line)));
    assert!(!project.run(&["build"]).exits(0).stderr.contains("EB119"));
    for (number, line) in lines.into_iter().enumerate() {
        assert_eq!(published_code(&project, number), line);
    }
}

const GATE: &str = "def enter(word, password=\"swordfish\"):
    \"\"\"Opens the gate.\"\"\"
    if word.password != \"swordfish\":
        raise ValueError(\"the gate stays shut\")
";

#[test]
fn scan_stores_no_credential_of_any_release_and_says_where_it_stands() {
    let old = "API_KEY = \"Zq7Up41xVb92Lm\"\ndef call():\n    raise OSError(\"the old gateway is down\")\n";
    let project = Project::with_library(&[("gate.py", GATE), ("old.py", old)]);
    project.git(&["tag", "v1.0.0"]);
    project.git(&["rm", "--quiet", "old.py"]);
    project.commit(&[]);
    project.git(&["tag", "v1.1.0"]);
    project.run(&["scan", "lib", "--history"]).exits(0).reports("gate.py:3").reports("old.py:1");
    assert!(holds(&project, "records", "the old gateway is down"));
    assert!(!holds(&project, "records", "swordfish") && !holds(&project, "records", "Zq7Up"));
    let before = project.files("records");
    project.sync();
    assert!(project.files("records") == before);
}

#[test]
fn a_site_without_source_keeps_the_place_and_none_of_the_code() {
    let project = Project::with_library(&[("gate.py", GATE)]);
    project.scan();
    project.build();
    let code = ["def enter", "word.password", "Opens the gate"];
    assert!(code.iter().all(|text| holds(&project, "site", text)));
    project.write("errbook.toml", "[outputs]\nsource = false\n").build();
    assert!(!code.iter().any(|text| holds(&project, "site", text)));
    assert!(project.page("acme/lib/the-gate-stays-shut/").text("#source").contains("gate.py:4"));
}

#[test]
fn links_keep_the_host_of_the_remote() {
    let docs = "# Errors\n\n## E101\n\nThe shelf is bent.\n\n## E102\n\nThe rack is full.\n";
    for (host, blob) in [("gitlab.com", "-/blob"), ("github.company.example", "blob")] {
        let project = Project::with_library(&[("gate.py", GATE), ("errors.md", docs)]);
        project.git(&["remote", "set-url", "origin", &format!("git@{host}:acme/lib.git")]);
        let start = format!("https://{host}/acme/lib/{blob}/{}", project.git(&["rev-parse", "HEAD"]));
        project.run(&["build", "--catalog", "lib/errors.md"]).exits(0);
        let links = project.page("acme/lib/e102/").attributes("a", "href");
        assert!(links.contains(&format!("{start}/errors.md?plain=1#L7")), "{links:?}");
        assert!(!holds(&project, "site", "github.com/acme"));
        project.scan();
        project.build();
        assert!(holds(&project, "site", &format!("{start}/gate.py#L1")));
        assert!(!holds(&project, "site", "github.com/acme"));
    }
}

#[test]
fn a_push_changes_no_page_of_a_catalogue_in_a_shallow_clone() {
    let project =
        Project::with_library(&[("errors.json", r#"{"E1": "The shelf is bent", "E2": "It is full"}"#)]);
    let sites = ["one", "two"].map(|name| {
        project.commit(&[("other.txt", name)]);
        project.git(&["clone", "--quiet", "--depth=1", "--no-local", ".", &format!("../{name}")]);
        project.run(&["--catalog", &format!("{name}/errors.json"), "--repo", "acme/lib"]).exits(0);
        project.read("site/acme/lib/e1/index.html")
    });
    assert!(sites[0].contains("/blob/HEAD/errors.json#L1") && sites[0] == sites[1]);
}

#[test]
fn output_grows_with_the_input_where_many_links_share_a_long_address() {
    let sections: String = (0..500).map(|number| format!("## Part {number}\n\n[here][shared]\n\n")).collect();
    let address = format!("https://a.example/{}", "a".repeat(20_000));
    let project = Project::new();
    project.write(
        "records/a.md",
        format!("+++\nrepo = \"a/b\"\nerrorMessage = \"boom\"\n+++\n{sections}[shared]: {address}\n"),
    );
    project.run(&[]).exits(0).reports("EB120");
    assert!(project.read("site/a/b/boom/index.html").len() < 500_000);
}
