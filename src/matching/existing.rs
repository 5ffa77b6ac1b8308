//! The records that one library has already, with the files that hold them and the slugs they answer to.

use std::collections::HashSet;
use std::sync::Mutex;

use foldhash::HashMap;

use crate::collection;
use crate::config::Settings;
use crate::diagnostic::{Diagnostic, Failure, Location};
use crate::model::{Article, ErrorId, Record, Repo, Slug};
use crate::records::links::PinFile;
use crate::records::read::{self, Item};

pub struct StoredRecord {
    pub record: Box<Record>,
    pub id_is_stated: bool,
    pub location: Location,
}

pub struct Existing {
    /// In the order of their files.
    pub records: Vec<StoredRecord>,
    /// Those of all libraries, since a family is not one library's.
    pub articles: Vec<Article>,
    /// The slug that a build gives each record.
    slugs: HashMap<ErrorId, Slug>,
}

impl Existing {
    pub fn read(settings: &Settings, repo: &Repo) -> Result<Self, Failure> {
        let (mut records, articles) = Self::read_with_articles(settings, repo)?;
        let pins = PinFile::read(&settings.links_file)?.pins;
        let all = records.iter().map(|stored| (&*stored.record, stored.id_is_stated, &stored.location));
        let slugs = collection::assigned_slugs(settings, &pins, all)?;
        // A record with only a code, such as one that adds to a catalogue, has no text to find in the code.
        records.retain(|stored| stored.record.has_message() || stored.record.file_path.is_some());
        Ok(Self { records, articles, slugs })
    }

    /// Fails on a record that cannot be read, since its error would seem to have none.
    /// Warnings are left to `errbook check`.
    pub fn read_all(settings: &Settings, repo: &Repo) -> Result<Vec<StoredRecord>, Failure> {
        Ok(Self::read_with_articles(settings, repo)?.0)
    }

    fn read_with_articles(
        settings: &Settings,
        repo: &Repo,
    ) -> Result<(Vec<StoredRecord>, Vec<Article>), Failure> {
        let (found, key) = (Mutex::new((Vec::new(), Vec::new())), repo.key());
        let keep = |item, location| match (item, found.lock()) {
            (Item::Record { record, id_is_stated, .. }, Ok(mut found)) if record.repo.key() == key => {
                found.0.push(StoredRecord { record, id_is_stated, location });
            }
            (Item::Article(article), Ok(mut found)) => found.1.push(*article),
            _ => {}
        };
        if settings.records.exists() {
            let mut errors = read::read(settings, None, &keep);
            errors.retain(Diagnostic::is_error);
            if !errors.is_empty() {
                return Err(Failure::Input(errors));
            }
        }
        let (mut records, articles) = found.into_inner().unwrap_or_default();
        records.sort_by(|one, other| one.location.cmp(&other.location));
        Ok((records, articles))
    }

    /// The slug in the address of the record's page.
    pub fn slug_of(&self, record: &Record) -> Slug {
        self.slugs.get(&record.id).cloned().unwrap_or_else(|| record.wanted_slug())
    }

    /// Every slug, id and alias that leads to one of the records.
    pub fn names(&self) -> HashSet<String> {
        let mut names = HashSet::new();
        for StoredRecord { record, .. } in &self.records {
            names.extend([
                record.id.to_string(),
                record.wanted_slug().to_string(),
                self.slug_of(record).to_string(),
            ]);
            names.extend(record.aliases.iter().map(Slug::to_string));
        }
        names
    }
}
