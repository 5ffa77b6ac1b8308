//! New records for throw sites: everything but the prose.
//! Each states an id and a slug that no other record answers to, so no address changes when it is added.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::existing::Existing;
use crate::diagnostic::Failure;
use crate::model::{ErrorId, Slug};
use crate::records::write::{self, Field, Value};
use crate::scan::Checkout;
use crate::scan::source::Source;
use crate::scan::throw_site::ThrowSite;

pub struct NewRecords<'a> {
    checkout: &'a Checkout,
    records: Vec<NewRecord<'a>>,
}

struct NewRecord<'a> {
    source: &'a Source,
    site: &'a ThrowSite,
    id: ErrorId,
    slug: Slug,
}

impl<'a> NewRecords<'a> {
    pub fn new(checkout: &'a Checkout, existing: &Existing, sites: &[(&'a Source, &'a ThrowSite)]) -> Self {
        let mut taken = existing.names();
        let mut records = Vec::new();
        let mut default_slugs: HashMap<Slug, usize> = HashMap::new();
        for &(source, site) in sites {
            let id = free_id(checkout, &source.path, &site.message, &mut taken);
            let slug = Slug::derive(&site.message, id);
            *default_slugs.entry(slug.clone()).or_default() += 1;
            records.push(NewRecord { source, site, id, slug });
        }
        for NewRecord { id, slug, .. } in &mut records {
            let is_own_id = slug.as_str() == id.to_string();
            if !is_own_id && (default_slugs[slug] > 1 || !taken.insert(slug.to_string())) {
                let mut longer = (Slug::ID_DIGITS..=16).map(|digits| slug.with_id(*id, digits));
                *slug = longer.find(|slug| taken.insert(slug.to_string())).unwrap_or(slug.with_id(*id, 16));
            }
        }
        Self { checkout, records }
    }

    /// Writes each record to a new file under `records`, and returns the files.
    pub fn write(&self, records: &Path) -> Result<Vec<PathBuf>, Failure> {
        let write = |record: &NewRecord| {
            write::create(records, &self.checkout.repo, &record.slug, &self.fields(record))
                .map_err(Failure::Environment)
        };
        self.records.par_iter().map(write).collect()
    }

    fn fields(&self, record: &NewRecord) -> Vec<Field> {
        let NewRecord { source, site, id, slug } = record;
        let commit = self.checkout.commit.as_ref();
        let mut fields = vec![
            ("id", Value::text(id)),
            ("repo", Value::text(&self.checkout.repo)),
            ("slug", Value::text(slug)),
            ("errorMessage", Value::text(&site.message)),
            ("errorClass", site.class.as_ref().map_or(Value::Absent, Value::text)),
            ("errorType", site.error_type.as_ref().map_or(Value::Absent, Value::text)),
            ("filePath", Value::text(&source.path)),
            ("lineNumber", Value::Number(site.line)),
        ];
        fields.extend(excerpt_fields(source, site.line));
        fields.push(("analyzedSha", commit.map_or(Value::Absent, |commit| Value::text(&commit.sha))));
        fields.push(("analyzedAt", commit.and_then(|commit| commit.date).map_or(Value::Absent, Value::text)));
        fields
    }
}

pub fn excerpt_fields(source: &Source, line: u32) -> [Field; 3] {
    let [code, start, end] = match source.excerpt(line) {
        Some(excerpt) => {
            [Value::Text(excerpt.code), Value::Number(excerpt.start), Value::Number(excerpt.end)]
        }
        None => [Value::Absent, Value::Absent, Value::Absent],
    };
    [("sourceCode", code), ("sourceCodeStart", start), ("sourceCodeEnd", end)]
}

/// The default id, unless a record that has since moved or been reworded still holds it.
fn free_id(checkout: &Checkout, path: &str, message: &str, taken: &mut HashSet<String>) -> ErrorId {
    let mut id = ErrorId::derive(&checkout.repo, message, Some(path));
    while !taken.insert(id.to_string()) {
        id = ErrorId::derive(&checkout.repo, &id.to_string(), Some(path));
    }
    id
}
