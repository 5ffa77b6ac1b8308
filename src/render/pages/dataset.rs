//! `/data/`: all records, in the layout that ErrLookup's MCP client reads (see `docs/json.md`).
//!
//! The client makes addresses out of `repo` and `slug`, so the index and the list of libraries
//! spell both as addresses do. The records themselves keep their own names.

use std::borrow::Cow;
use std::io::{self, Write};

use serde::Serialize;
use serde_json::{Value, json};

use crate::collection::{Entry, Family, Library};
use crate::config::OptionalOutput;
use crate::fs::digest;
use crate::model::{ErrorId, Tag};
use crate::render::{Artifact, Content, Site};
use crate::route::{self, Route};

const SCHEMA_VERSION: u32 = 2;

#[derive(Serialize)]
struct IndexRow<'a> {
    id: ErrorId,
    repo: &'a str,
    slug: &'a str,
    code: Option<&'a str>,
    msg: &'a str,
    pattern: Cow<'a, str>,
    #[serde(rename = "type")]
    kind: Option<&'a str>,
    cls: Option<&'a str>,
    tags: &'a [Tag],
    sev: &'a str,
}

pub fn index_artifacts(site: &Site) -> Vec<Artifact<'_>> {
    let json = |value: Value| Content::from(format!("{value}\n"));
    let lists = [
        Artifact::file(Route::data_manifest(), |_| Ok(format!("{:#}\n", manifest(site)?).into())),
        Artifact::file(Route::data_index(), |_| Ok(index(site, version(site)?))),
        Artifact::file(Route::data_libraries(), move |_| libraries(site).map(json)),
    ];
    let articles = families_with_articles(site).map(|family| {
        Artifact::file(Route::data_article(&family.tag), move |_| article(site, family).map(json))
    });
    lists.into_iter().chain(articles).map(|artifact| artifact.in_output(OptionalOutput::Dataset)).collect()
}

pub fn library_artifacts(site: &Site, index: usize) -> Vec<Artifact<'_>> {
    let library = &site.collection.libraries[index];
    let artifact = Artifact::file(Route::data_library(&library.address_repo), |_| Ok(records(site, library)));
    vec![artifact.in_output(OptionalOutput::Dataset)]
}

fn families_with_articles(site: &Site) -> impl Iterator<Item = &Family> {
    site.collection.families.iter().filter(|family| family.article.is_some())
}

fn libraries(site: &Site) -> io::Result<Value> {
    site.collection.libraries.iter().map(library_summary).collect()
}

/// A hash of everything in the dataset.
fn version(site: &Site) -> io::Result<String> {
    let mut content = digest::Stream::default();
    write!(content, "{}", libraries(site)?)?;
    for family in families_with_articles(site) {
        write!(content, "{}", article(site, family)?)?;
    }
    site.collection.entries.iter().try_for_each(|entry| content.write_all(entry.content_hash()))?;
    Ok(content.hex(16))
}

fn index(site: &Site, version: String) -> Content<'_> {
    Content::stream(move |out| write_index(site, &version, out))
}

fn manifest(site: &Site) -> io::Result<Value> {
    let (collection, version) = (&site.collection, version(site)?);
    let mut written = digest::Stream::default();
    index(site, version.clone()).write_to(&mut written)?;
    let index_file = json!({"path": format!("/{}", Route::data_index()), "bytes": written.bytes, "sha256": written.hex(64)});
    Ok(json!({
        "schemaVersion": SCHEMA_VERSION,
        "datasetVersion": version,
        "counts": {"repos": collection.libraries.len(), "errors": collection.entries.len()},
        "files": {"index": index_file},
    }))
}

fn write_index(site: &Site, version: &str, out: &mut dyn Write) -> io::Result<()> {
    write!(out, "{{\"schemaVersion\":{SCHEMA_VERSION},\"datasetVersion\":\"{version}\",\"errors\":")?;
    write_array(&site.collection.entries, out, |entry| {
        Ok(serde_json::to_vec(&IndexRow {
            id: entry.id,
            repo: site.collection.libraries[entry.library].route.as_str().trim_end_matches('/'),
            slug: entry.route.last_name(),
            code: entry.code.as_deref(),
            msg: &entry.message,
            pattern: entry
                .pattern
                .as_deref()
                .map_or_else(|| entry.placeholder_style().pattern(&entry.message).into(), Cow::from),
            kind: entry.kind.as_deref(),
            cls: entry.class.as_deref(),
            tags: &entry.tags,
            sev: &entry.severity,
        })?)
    })?;
    out.write_all(b"}\n")
}

fn records<'a>(site: &'a Site, library: &'a Library) -> Content<'a> {
    let collection = &site.collection;
    let record = |entry: &Entry| {
        let json = collection.json(entry)?;
        if entry.commit.is_some() && entry.analyzed_at.is_some() {
            return Ok(json);
        }
        // The MCP client truncates these two fields, and would crash on null.
        let mut record: Value = serde_json::from_slice(&json)?;
        for key in ["analyzedSha", "analyzedAt"] {
            record[key] = record[key].as_str().unwrap_or("").into();
        }
        Ok(serde_json::to_vec(&record)?)
    };
    Content::stream(move |out| {
        write_array(collection.errors_of(library), out, record)?;
        out.write_all(b"\n")
    })
}

/// One item per line, so that a changed record is a changed line.
fn write_array(
    entries: &[Entry],
    out: &mut dyn Write,
    item: impl Fn(&Entry) -> io::Result<Vec<u8>>,
) -> io::Result<()> {
    out.write_all(b"[")?;
    for (position, entry) in entries.iter().enumerate() {
        out.write_all(if position == 0 { b"\n" } else { b",\n" })?;
        out.write_all(&item(entry)?)?;
    }
    out.write_all(b"\n]")
}

fn library_summary(library: &Library) -> io::Result<Value> {
    let mut summary = serde_json::to_value(&library.info)?;
    summary["repo"] = route::spelled_repo(&library.address_repo).into();
    summary["description"] = library.description().into();
    summary["errorCount"] = library.errors.len().into();
    // A field that is null says no more than one that is absent, and reads back as the same.
    if let Value::Object(fields) = &mut summary {
        fields.retain(|key, value| !value.is_null() || key == "description");
    }
    Ok(summary)
}

/// An export's article counts the errors of that export; ours counts those of this site.
fn article(site: &Site, family: &Family) -> io::Result<Value> {
    let mut article = serde_json::to_value(&family.article)?;
    article["errorIds"] =
        family.errors.iter().map(|&index| site.collection.entries[index].id.to_string()).collect();
    article["errorCount"] = family.errors.len().into();
    article["repoCount"] = family.libraries.len().into();
    Ok(article)
}
