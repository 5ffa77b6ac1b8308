//! Reads `draft`, `published` and `unlisted` in an article or a page, in the spellings that a record takes.

use super::findings::{FieldPath, Findings, Part};
use super::keys;
use super::values::FLAG;
use crate::diagnostic::Diagnostic;
use crate::formats::tree::Members;
use crate::model::Visibility;
use crate::records::read::problem::InputProblem;

/// A `draft` that is neither true nor false counts as true, with a warning. The other two may be another tool's:
/// `published` is often a date.
pub fn read(members: &Members, findings: &mut Findings) -> Visibility {
    let mut visibility = Visibility::default();
    for (index, (key, node)) in members.iter().enumerate().filter(|(_, (_, node))| !node.is_blank()) {
        let Some(name) = keys::find(key, &["draft", "published", "unlisted"]) else { continue };
        match (name, (FLAG.read)(&mut node.clone())) {
            ("draft", Some(true)) | ("published", Some(false)) => visibility.is_draft = true,
            ("unlisted", Some(true)) => visibility.is_unlisted = true,
            ("draft", None) => {
                visibility.is_draft = true;
                let (field, expected) = (key.to_string(), FLAG.expected);
                let warning =
                    Diagnostic::warning(InputProblem::BadValue { field, expected, found: node.describe() });
                let place = FieldPath::Member { of: &FieldPath::Top, index, key };
                findings.add(warning.help("until then, it counts as a draft"), &place, Part::Value);
            }
            _ => {}
        }
    }
    visibility
}
