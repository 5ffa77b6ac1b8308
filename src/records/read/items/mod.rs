//! Turns a parsed object into a record, an article or a library, whichever format it came in.

mod fields;
mod findings;
pub mod keys;
pub mod kind;
mod record;
mod values;
pub mod visibility;

use fields::Fields;
pub use findings::Findings;
use findings::{FieldPath, Part};
use kind::Kind;
use values::{COUNT, FLAG, MATCH_RULES, NAME, REPO, TAG, TEXT};

use super::Item;
use super::problem::InputProblem;
use crate::diagnostic::Diagnostic;
use crate::formats::tree::{Members, Node};
use crate::model::{Article, Cause, LibraryInfo, ProseFormat, Record, Repo, Visibility};

/// Decides the defaults of `proseFormat` and `aiAssisted`.
#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Json,
    Markdown,
}

/// The item that `members` make, if they are meant as one. It is sound unless `findings` has an error.
pub fn read(
    mut members: Members,
    kind: Kind,
    format: Format,
    default_repo: Option<&Repo>,
    findings: &mut Findings,
) -> Option<Item> {
    let top = &FieldPath::Top;
    let mut read_record = |members, place: &FieldPath, version| {
        Some(record::read(Fields::new(members, Record::KEYS, place, findings), format, default_repo, version))
    };
    match kind {
        Kind::Record => read_record(members, top, None),
        Kind::Envelope(index) => {
            let version = kind::position(&members, &["datasetVersion"], |node| !node.is_blank());
            let version = version.and_then(|index| (NAME.read)(&mut members[index].1));
            let (key, Node::Object(members)) = members.swap_remove(index) else { return None };
            read_record(members, &FieldPath::Member { of: top, index, key: &key }, version)
        }
        Kind::Article => {
            let visibility = visibility::read(&members, findings);
            let article = article(Fields::new(members, keys::ARTICLE, top, findings), format, visibility);
            Some(article.map_or(Item::Broken(None), |article| Item::Article(Box::new(article))))
        }
        Kind::Library => {
            let library = library(Fields::new(members, keys::LIBRARY, top, findings));
            Some(library.map_or(Item::Broken(None), |library| Item::Library(Box::new(library))))
        }
        Kind::EmptyList => None,
        Kind::Other => {
            let diagnostic = Diagnostic::warning(InputProblem::NotARecord { what: "this value".into() });
            findings.add(diagnostic.help("a record has `repo` and `errorMessage`"), top, Part::Start);
            None
        }
    }
}

fn article(mut fields: Fields, format: Format, visibility: Visibility) -> Option<Article> {
    let (slug, title) = (fields.required("slug", TAG), fields.required("title", NAME));
    Some(Article {
        summary: fields.optional("summary", TEXT),
        background: fields.optional("background", TEXT),
        common_causes: fields.list_with("commonCauses", cause),
        fixes: fields.list("fixes", TEXT),
        prose_format: prose_format(&mut fields, format),
        ai_assisted: fields.optional("aiAssisted", FLAG).unwrap_or(false),
        rules: fields.or_unknown("match", |fields| fields.optional("match", MATCH_RULES)),
        visibility,
        unknown: fields.finish(),
        // Last, so that the other fields are checked where one of these is missing.
        slug: slug?,
        title: title?,
    })
}

fn cause(node: Node, place: &FieldPath, findings: &mut Findings) -> Option<Cause> {
    let Node::Object(members) = node else {
        return fields::read(node, &TEXT, place, findings).map(|cause| Cause { cause, detail: None });
    };
    let mut fields = Fields::new(members, keys::CAUSE, place, findings);
    let (cause, detail) = (fields.required("cause", TEXT), fields.optional("detail", TEXT));
    fields.finish_closed();
    Some(Cause { cause: cause?, detail })
}

fn library(mut fields: Fields) -> Option<LibraryInfo> {
    let repo = fields.required("repo", REPO);
    let (description, language) = (fields.optional("description", TEXT), fields.optional("language", NAME));
    let (stars, default_branch) = (fields.optional("stars", COUNT), fields.optional("defaultBranch", NAME));
    let unknown = fields.finish();
    Some(LibraryInfo { repo: repo?, description, language, stars, default_branch, unknown })
}

fn prose_format(fields: &mut Fields, format: Format) -> ProseFormat {
    match (fields.choice("proseFormat", &["text", "markdown"]).as_deref(), format) {
        (Some("text"), _) => ProseFormat::Text,
        (Some("markdown"), _) | (_, Format::Markdown) => ProseFormat::Markdown,
        (_, Format::Json) => ProseFormat::Text,
    }
}
