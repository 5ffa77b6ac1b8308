//! What holds for addresses and pins, whatever the records and their history.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use serde_json::{Value, json};

use crate::harness::{Project, record};
use crate::links::landing;

/// Up to eight errors that compete for a few slugs and codes. Each has an id and a file of its own.
fn errors() -> impl Strategy<Value = Vec<Value>> {
    let message = select(&["disk full", "Disk full!", "page", "磁盘已满", "con", "../up"][..]);
    let slug = select(&[None, None, None, Some("disk-full"), Some("e1")][..]);
    let code = select(&[None, None, Some("E1"), Some("e1"), Some("a/b")][..]);
    let repo = select(&["acme/lib", "acme/lib", "Acme/Lib", "search/lib"][..]);
    proptest::collection::vec((message, slug, code, repo), 2..=8).prop_map(|rows| {
        let error = |(number, (message, slug, code, repo)): (usize, (&str, _, _, _))| {
            let (id, file) = (format!("{:x<16}", number + 1).replace('x', "a"), format!("src/f{number}.rs"));
            record(
                message,
                json!({"id": id, "repo": repo, "slug": slug, "errorCode": code, "filePath": file}),
            )
        };
        rows.into_iter().enumerate().map(error).collect()
    })
}

/// The errors of several releases, each some of the same ones.
fn history() -> impl Strategy<Value = Vec<Vec<Value>>> {
    errors().prop_flat_map(|all| proptest::collection::vec(subsequence(all.clone(), 1..=all.len()), 2..=3))
}

/// Releases of errors whose messages all differ, but which share a code and the names of their files. An error may
/// move to another folder, and its message may gain a capital and a full stop.
fn changing_errors() -> impl Strategy<Value = Vec<Vec<Value>>> {
    const MESSAGES: [&str; 5] =
        ["disk is full", "disk is not full", "port must be a number", "host must be a number", "磁盘已满"];
    let release = proptest::collection::vec(proptest::option::of((0..2, any::<bool>())), MESSAGES.len());
    let releases = proptest::collection::vec(
        release.prop_filter("some error", |it| it.iter().any(Option::is_some)),
        2..=4,
    );
    (proptest::collection::vec(any::<[bool; 2]>(), MESSAGES.len()), releases).prop_map(
        |(traits, releases)| {
            let error = |(number, state): (usize, Option<(i32, bool)>)| {
                let ((folder, is_loud), [has_code, is_elsewhere]) = (state?, traits[number]);
                let message = if is_loud {
                    format!("{}.", MESSAGES[number].to_uppercase().replace(" A ", " "))
                } else {
                    MESSAGES[number].to_owned()
                };
                let fields = json!({
                    "repo": if is_elsewhere { "other/lib" } else { "acme/lib" },
                    "errorCode": has_code.then_some("EINVAL"),
                    "filePath": format!("v{folder}/m{number}/mod.rs"),
                });
                Some(record(&message, fields))
            };
            releases
                .into_iter()
                .map(|release| release.into_iter().enumerate().filter_map(error).collect())
                .collect()
        },
    )
}

/// The page of each error, by its id.
fn addresses(project: &Project) -> BTreeMap<String, String> {
    let index = project.json("site/data/index.json");
    let text = |row: &Value, key: &str| row[key].as_str().unwrap().to_owned();
    let address = |row: &Value| (text(row, "id"), format!("{}/{}/", text(row, "repo"), text(row, "slug")));
    index["errors"].as_array().unwrap().iter().map(address).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn each_error_has_a_page_of_its_own_whatever_the_order(errors in errors()) {
        let (project, reversed) = (Project::with(errors.clone()), Project::with(errors.iter().rev().cloned()));
        let pages = addresses(project.build());
        prop_assert_eq!(&pages, &addresses(reversed.build()));
        let distinct: BTreeSet<String> = pages.values().map(|page| page.to_lowercase()).collect();
        prop_assert_eq!(distinct.len(), errors.len());
        for error in &errors {
            let page = project.page(&pages[error["id"].as_str().unwrap()]);
            prop_assert_eq!(page.text("#message"), error["errorMessage"].as_str().unwrap());
        }
    }

    #[test]
    fn a_pinned_link_never_dies_and_an_error_that_stays_keeps_its_page(history in history()) {
        let project = Project::new();
        let (mut pinned, mut previous) = (Vec::new(), BTreeMap::<String, String>::new());
        for errors in history {
            let pages = addresses(project.set_records(errors.clone()).build());
            for (id, page) in &pinned {
                let files = [format!("site/{page}index.html"), format!("site/e/{id}.html")];
                prop_assert!(files.iter().all(|file| project.has(file)), "{:?}", files);
            }
            // An error that states its slug takes it as soon as it is free.
            let states_slug = |id: &str| errors.iter().any(|error| error["id"] == id && error["slug"].is_string());
            for (id, page) in previous.iter().filter(|(id, _)| !states_slug(id)) {
                prop_assert!(pages.get(id).is_none_or(|now| now == page), "{} left {}", id, page);
            }
            project.run(&["pin"]).exits(0);
            project.run(&["pin", "--check"]).exits(0);
            prop_assert_eq!(&addresses(project.build()), &pages, "pinning moved a page");
            pinned.extend(pages.clone());
            previous = pages;
        }
    }

    #[test]
    fn a_pinned_link_never_opens_a_different_error(history in changing_errors()) {
        let project = Project::new();
        let plain = |message: &str| message.to_lowercase().replace(" a ", " ").replace('.', "");
        let mut published: Vec<(String, String)> = Vec::new();
        for errors in history {
            project.set_records(errors).build();
            for (url, message) in &published {
                prop_assert_eq!(&plain(&landing(&project, url).text("#message")), message, "at {}", url);
            }
            project.run(&["pin"]).exits(0);
            for (id, page) in addresses(&project) {
                let message = plain(&project.page(&page).text("#message"));
                published.extend([(format!("e/{id}.html"), message.clone()), (page, message)]);
            }
        }
    }
}
