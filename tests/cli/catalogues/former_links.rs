//! Links that were pinned while each part of an error had a page of its own, or its code was not recognised.

use super::listed;
use crate::harness::Project;

/// As the release 054c884 pinned them.
const LINKS: &str = "# errbook links 1
00d627a876467ca7\t/acme/lib/e100-message/\tacme/lib\tE100.message\tBad jar
4d76a085e705b175\t/acme/lib/no-lid-message/\tacme/lib\t\tNo lid on {0}
54b542fbcfcd6b6e\t/acme/lib/e100-cause/\tacme/lib\tE100.cause\tIt broke
7926912c9c403b70\t/acme/lib/jar-full/\tacme/lib\tjar.full\tThe jar is full
7cd4f9eca1ff0a19\t/acme/lib/no-lid-title/\tacme/lib\t\tLid is off
826f4178d4fa331d\t/acme/lib/wet-message/\tacme/lib\t\tCannot fill {0}
d421519e0ee9caac\t/acme/lib/jar-fullhint/\tacme/lib\tjar.fullHint\tHint: Take a bigger one
eef6030c618967f4\t/acme/lib/wet-title/\tacme/lib\t\tJar is wet
";

#[test]
fn the_address_of_each_part_leads_to_the_error_that_it_went_into() {
    let project = Project::new();
    project
        .write("errbook.toml", "repo = 'acme/lib'\n[[catalogs]]\npath = 'errors.properties'\n[[catalogs]]\npath = 'errors.json'\n")
        .write("errors.properties", "NoLidTitle=Lid is off\nNoLidMessage=No lid on {0}\nWetTitle=Jar is wet\nWetMessage=Cannot fill {0}\n")
        .write("errors.json", r#"{"jar.full": "The jar is full", "jar.fullHint": "Hint: Take a bigger one", "E100.message": "Bad jar", "E100.cause": "It broke"}"#)
        .write("records/wet.md", "+++\nid = '826f4178d4fa331d'\nerrorMessage = 'Cannot fill {0}'\n+++\nDry it first.\n")
        .write("links.tsv", LINKS);
    project.run(&["build", "--strict"]).exits(0);
    assert!(listed(&project, &["title", "documentation"]).contains(&"Jar is wet | Dry it first.".to_owned()));
    for (former, now) in [
        ("no-lid-title", "no-lid"),
        ("no-lid-message", "no-lid"),
        ("wet-title", "wet"),
        ("wet-message", "wet"),
        ("e100-message", "e100"),
        ("e100-cause", "e100"),
        ("jar-fullhint", "jar-full"),
    ] {
        let refresh =
            project.page(&format!("acme/lib/{former}/")).attributes("meta[http-equiv=refresh]", "content");
        assert!(refresh.concat().contains(&format!("=../{now}/")), "{former}: {refresh:?}");
    }
}

#[test]
fn the_address_of_a_whole_heading_leads_to_the_code_in_it() {
    for (heading, id, slug) in [
        ("(E101) The disk is full", "71548c81e9e9cb04", "e101-the-disk-is-full"),
        ("Fault 101: The disk is full", "8e4cd51fe894af20", "fault-101-the-disk-is-full"),
        ("The disk is full (error 101)", "ca7ff128d8c3e4b7", "the-disk-is-full-error-101"),
    ] {
        let project = Project::new();
        project
            .write("errbook.toml", "repo = 'a/b'\n[[catalogs]]\npath = 'errors.md'\nprefix = 'X'\n")
            .write("errors.md", format!("# Errors\n\n## {heading}\n\nA.\n\n## E102: No lid\n\nB.\n"))
            .write("links.tsv", format!("# errbook links 1\n{id}\t/a/b/{slug}/\ta/b\t\t{heading}\n"));
        project.run(&["build"]).exits(0);
        let refresh = project.page(&format!("a/b/{slug}/")).attributes("meta[http-equiv=refresh]", "content");
        assert!(refresh.concat().contains("101/"), "{heading}: {refresh:?}");
    }
}
