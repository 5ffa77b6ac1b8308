//! A file that is one error, named by its code or its slug.

use foldhash::HashSet;

use super::body::{Quote, after_code, set_body};
use super::document::Document;
use super::evidence;
use super::headings::line_text;
use crate::config::catalogue::{CatalogueConfig, CatalogueField};
use crate::diagnostic::{Diagnostic, Location};
use crate::markdown::{split_stated_id, without_comments};
use crate::records::catalogue::row::Row;
use crate::records::catalogue::{names, object};
use crate::records::read::field_of_heading;

pub struct Page<'a> {
    /// The name of its file or folder.
    pub key: String,
    pub document: &'a Document,
    heading: Option<String>,
    body: &'a str,
}

impl<'a> Page<'a> {
    pub fn new(key: String, document: &'a Document) -> Self {
        let text = &document.text;
        let title = document.headings.first().filter(|heading| {
            heading.level == 1 && without_comments(&text[..heading.span.start]).trim().is_empty()
        });
        let heading = title.map(|title| {
            let typed = text[title.start..].lines().next().unwrap_or("");
            line_text(split_stated_id(typed.trim_start_matches("# ")).0).trim().to_owned()
        });
        Self { key, document, heading, body: &text[title.map_or(0, |title| title.span.end)..] }
    }

    /// `E001` of `E001.md` and of `E001-disk-full.md`. A number before words, as in `010-intro`, only orders files.
    pub fn code(&self) -> Option<&str> {
        let first = self.key.split(['-', '_', ' ']).next().unwrap_or(&self.key);
        let has_words = first.starts_with(char::is_alphabetic) && names::has_digit(first);
        [Some(&*self.key), has_words.then_some(first)]
            .into_iter()
            .flatten()
            .find(|word| evidence::is_code(word))
    }

    pub fn has_quote(&self) -> bool {
        Quote::opening(self.body).is_some()
    }

    /// Whether its name or its text gives a sign that it is about one error.
    pub fn is_evident(&self) -> bool {
        let mut parts = self.document.headings.iter().filter_map(|heading| field_of_heading(&heading.text));
        self.code().is_some_and(evidence::is_error_code)
            || evidence::tells_of_failure(&self.key)
            || self.heading.as_deref().is_some_and(evidence::tells_of_failure)
            || evidence::explains_an_error(self.body)
            // Below a heading, these words tell of an event as often.
            || self.body.trim_start().starts_with("Emitted when")
            || parts.any(|field| field == "solutions")
    }

    /// The headings below its title, in lower case.
    pub fn sections(&self) -> HashSet<String> {
        let below = self.document.headings.iter().skip(usize::from(self.heading.is_some()));
        below.map(|heading| heading.text.to_lowercase()).collect()
    }

    pub fn read(
        &self,
        config: &CatalogueConfig,
        key_is_code: bool,
        quote_is_message: bool,
    ) -> Result<Row, Diagnostic> {
        let Self { key, document, .. } = self;
        let mut row = Row { location: Location::start(&document.path), ..Row::at(config, 1) };
        if let Some((members, spans)) = document.members()? {
            object::read_fields(config, &mut row, &members, &spans, &document.front_matter, true);
            // Beside a text, a docs site's `description` is for previews. Its `slug` is a path of that site.
            let preview = row.explanation.take_if(|_| !self.body.trim().is_empty());
            row.others.extend(preview.map(|text| ("description".into(), text.into())));
            row.fields.retain(|(name, _)| name != "slug");
        }
        let stated_title =
            row.fields.iter().position(|(name, _)| name == "title").map(|index| row.fields.remove(index).1);
        let title = match stated_title.as_ref().and_then(|title| title.as_text()) {
            // The title for a browser's tab may end in the site's name, as `no-lid | Jars` does.
            Some(stated) => {
                let own = stated.rsplit_once(" | ").map(|(own, _)| own.trim());
                let own = own.filter(|own| own == key || Some(*own) == self.heading.as_deref());
                own.unwrap_or(stated.trim()).to_owned()
            }
            None => self.heading.clone().unwrap_or_default(),
        };
        // `` `NoLid` Error`` says no more than the page's name.
        let is_bare = title
            .replace('`', "")
            .strip_prefix(key)
            .is_some_and(|rest| [" Error", " Warning"].contains(&rest));
        let title = if is_bare { key.clone() } else { title };
        let quote = Quote::opening(self.body).filter(|_| quote_is_message && row.message.is_none());
        let body = quote.map_or_else(|| self.body.to_owned(), |quote| quote.take(&mut row));

        // A page may open with its whole code, of which its name is only the end.
        let (first, rest) = body.trim_start().split_once('\n').unwrap_or((body.trim(), ""));
        let stated = first.trim().strip_prefix('`').and_then(|code| code.strip_suffix('`'));
        let stated = stated.filter(|code| code.ends_with(&format!(".{key}")) && evidence::is_name(code));
        let (key, body) = stated.map_or((key.as_str(), body.as_str()), |code| (code, rest));

        if row.code.is_none() && key_is_code {
            let key = self.code().unwrap_or(key);
            // `cs0103.md` may be titled `Compiler Error CS0103`, which is how logs spell the code, also with a prefix.
            let spelled = title.split(|c: char| c.is_whitespace() || ":`*()[]".contains(c)).find(|word| {
                word.eq_ignore_ascii_case(key)
                    || word.split_once(['_', '-']).is_some_and(|(_, end)| end.eq_ignore_ascii_case(key))
            });
            row.code = Some(spelled.unwrap_or(key).to_owned());
        }
        match row.code.clone() {
            Some(code) => row.set(CatalogueField::Title, vec![after_code(&title, &code).to_owned()]),
            // A log shows the title, or else the slug, as a rule's name or in a link to the docs.
            None => {
                let is_code = config.keys_are_codes.is_none() && !key.contains(char::is_whitespace);
                *(if is_code { &mut row.code } else { &mut row.name }) = Some(key.to_owned());
                row.message = row.message.take().or_else(|| (!title.is_empty()).then(|| title.clone()));
                row.set(CatalogueField::Title, vec![title]);
            }
        }
        set_body(&mut row, &with_opening_remark_quoted(body));
        Ok(row)
    }
}

/// A page may open with a sentence that is set as a small heading, only to stand out. It starts no section.
fn with_opening_remark_quoted(markdown: &str) -> String {
    let (first, rest) = markdown.trim_start().split_once('\n').unwrap_or((markdown.trim(), ""));
    let remark = first.strip_prefix("###").map(|text| text.trim_start_matches('#').trim());
    match remark.filter(|text| text.split(' ').count() > 5 && field_of_heading(text).is_none()) {
        Some(remark) => format!("> {remark}\n\n{rest}"),
        None => markdown.to_owned(),
    }
}
