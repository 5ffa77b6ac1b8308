//! Git on Windows checks text out with CRLF. The site must be the one that others build.

use std::fs;

use crate::harness::Project;

const CONFIG: &str = "pages_dir = 'pages'\n\n[[catalogs]]\npath = 'codes.csv'\nrepo = 'acme/sheet'\n\n\
    [[catalogs]]\npath = 'codes.md'\nrepo = 'acme/prose'\n";
const RECORD: &str = "+++\nrepo = 'acme/lib'\nerrorMessage = '''two\nlines'''\n+++\nOne\nparagraph.\n\n\
    ::: warning Mind\nInside.\n:::\n\n## Solutions\n1. Wait\n   a while.\n\n## Source\n```js\nif (a)\n  throw b;\n```\n";

#[test]
fn a_crlf_checkout_builds_the_same_site() {
    let project = Project::new();
    project
        .write("errbook.toml", CONFIG)
        .write("records/a.md", RECORD)
        .write("pages/help.md", "# Help\n\nTwo\nlines.\n")
        .write("codes.csv", "code,message\nE1,\"two\nlines\"\n")
        .write("codes.md", "## E1: full\n\nTwo\nlines.\n\n## E2: closed\n\nOne.\n");
    project.run(&["pin"]).exits(0);
    let with_lf = project.build().files("site");

    // A site that is committed gets CRLF too.
    for (name, bytes) in project.files(".") {
        let Ok(text) = String::from_utf8(bytes) else { continue };
        fs::write(project.path(&name), text.replace('\n', "\r\n")).unwrap();
    }
    project.run(&["pin", "--check"]).exits(0);
    let mut with_crlf = project.build().files("site");
    // The list is only written when it changes, and either line end is read.
    with_crlf.entry(".errbook-files".into()).and_modify(|list| list.retain(|&byte| byte != b'\r'));
    assert!(with_crlf == with_lf);
}
