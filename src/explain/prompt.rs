//! The prompt: a template with the evidence in it.

use std::path::Path;

use super::ExplainProblem;
use crate::diagnostic::{Diagnostic, Failure};
use crate::fs::{encoding, limited};
use crate::model::{Language, Record};
use crate::text;

const EVIDENCE: &str = "{{evidence}}";
const MAX_TEMPLATE_BYTES: u64 = 1 << 20;
const MAX_QUOTED_REPLY_BYTES: usize = 8_000;

pub struct Template(String);

impl Default for Template {
    fn default() -> Self {
        Self(include_str!("../../templates/explain/prompt.md").to_owned())
    }
}

impl Template {
    pub fn read(file: &Path) -> Result<Self, Failure> {
        let bytes =
            limited::read(file, MAX_TEMPLATE_BYTES).map_err(|cause| ExplainProblem::file(file, cause))?;
        let text = encoding::decode_unicode(file, &bytes).map_err(Failure::Environment)?;
        match text.contains(EVIDENCE) {
            true => Ok(Self(text)),
            false => {
                Err(Failure::environment(Diagnostic::error(ExplainProblem::NoEvidence { path: file.into() })))
            }
        }
    }

    /// The evidence goes in last, so nothing in it is taken for a placeholder.
    pub(super) fn fill(&self, record: &Record, evidence: &str) -> String {
        let language = record.file_path.as_deref().and_then(Language::from_path);
        let language = language.map_or("the library's language", Language::name);
        self.0
            .replace("{{library}}", record.repo.as_str())
            .replace("{{language}}", language)
            .replace(EVIDENCE, evidence.trim_end())
    }
}

/// A command remembers nothing, so the second prompt has the whole first one.
pub(super) fn again(prompt: &str, reply: &str, findings: &[String]) -> String {
    let reply = &reply[..reply.floor_char_boundary(MAX_QUOTED_REPLY_BYTES)];
    let (fence, findings) = (text::delimiter(reply, '`', 4), findings.join("\n- "));
    format!(
        "{prompt}\n\n# Your first answer\n\n{fence}\n{reply}\n{fence}\n\nIt failed these checks:\n\n- {findings}\n\n\
         Write the whole answer again. Correct or leave out what failed.\n"
    )
}
