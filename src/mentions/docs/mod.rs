//! Passages of the project's docs that quote an error's message or name its code.
//!
//! 1. `files` chooses the documents, and one pass over each tells whether it has any error's words at all.
//! 2. `sections` cuts such a document into its headings and blocks.
//! 3. `quotes` finds the errors that a block quotes, and `place` those that it is about.
//! 4. `passage` takes the lines around it that explain them.

mod files;
mod passage;
mod place;
mod quotes;
mod sections;

use std::cmp::Reverse;

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use self::passage::{Passage, Standing};
use self::quotes::Quotes;
use super::{Source, Subject, mention};
use crate::config::Settings;
use crate::matching::{CodeErrors, ErrorKey};
use crate::model::Mention;
use crate::scan::Scan;

const MAX_MENTIONS: usize = 3;
/// An error that more passages name in passing is one that any call may give, and none of them is about it.
const MAX_PASSING: usize = 4;

pub struct Docs {
    by_error: HashMap<ErrorKey, Vec<Mention>>,
}

impl Docs {
    pub fn read(scan: &Scan, settings: &Settings, errors: &CodeErrors) -> Self {
        let is_wanted = |path: &&String| files::is_for_users(path) && !scan.config.exclude.set.is_match(path);
        let paths: Vec<&String> = scan.docs.iter().filter(is_wanted).collect();
        let quotes = Quotes::new(if paths.is_empty() { &[] } else { errors.all() });
        let in_file = |path: &String| {
            // Few documents quote an error, and only those need their credentials masked.
            scan.checkout.read_unmasked(path).filter(|text| quotes.may_be_in(text))?;
            let file = scan.checkout.read(path).ok()?;
            let sections = sections::of(path, &file.text);
            let passages = sections.iter().flat_map(|section| {
                let url = section.id.as_ref().map_or_else(|| path.clone(), |id| format!("{path}#{id}"));
                passage::all_in(section, files::is_about_trouble(path), &quotes).into_iter().map(
                    move |Passage { error, standing, excerpt }| {
                        (
                            error,
                            standing,
                            mention(Mention::DOCS, section.title.clone(), Some(url.clone()), Some(excerpt)),
                        )
                    },
                )
            });
            // A catalogue's prose is on the page already.
            let is_new = |found: &Mention| !settings.catalogues.iter().any(|it| found.lies_in(&it.path));
            Some(passages.filter(|(_, _, found)| is_new(found)).collect::<Vec<_>>())
        };
        let mut found: Vec<_> = paths.into_par_iter().filter_map(in_file).flatten().collect();
        found.sort_by_key(|(error, standing, found)| {
            (*error, Reverse((*standing, found.path().is_some_and(files::is_about_trouble))))
        });
        let best = |all: &[(usize, Standing, Mention)]| {
            let mut seen = HashSet::default();
            // Docs are kept in copies, for each version or package.
            let is_new = |it: &&(_, _, Mention)| {
                seen.insert(it.2.excerpt.clone()) & seen.insert(it.2.title.clone().or(it.2.url.clone()))
            };
            let mut distinct: Vec<_> = all.iter().filter(is_new).collect();
            if distinct.len() > MAX_PASSING {
                distinct.retain(|it| it.1 == Standing::Topic);
            }
            let best = distinct.into_iter().take(MAX_MENTIONS).map(|it| it.2.clone());
            (errors.all()[all[0].0].key.clone(), best.collect())
        };
        Self { by_error: found.chunk_by(|a, b| a.0 == b.0).map(best).collect() }
    }
}

impl Source for Docs {
    fn mentions(&self, subject: Subject) -> Vec<Mention> {
        self.by_error.get(&ErrorKey::of(subject.site)).cloned().unwrap_or_default()
    }
}
