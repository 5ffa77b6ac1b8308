//! Which error codes are distinctive: seen in a log, they name the error and are not there by chance.

use foldhash::HashMap;

use crate::search::codes::hex_value;
use crate::search::constants::RUNTIME_CLASSES;
use crate::search::format::CodeKind;
use crate::search::text::Text;
use crate::search::{Document, anchor, terms};

/// A code that more errors of one library have is the name of a kind of error.
const MAX_SHARING: usize = 3;

/// Any log may hold these, alone or joined as in `NOT_FOUND` and `IllegalStateException`.
const EVERYDAY: &str = "argument bad empty error errors exceeded exception exists exit expired external failed \
    failure fatal found http illegal implemented internal io key not null pointer request runtime server state syntax type \
    unknown value";

/// For each document, what its code says of a log, and the anchors by which a log may show it.
pub fn classify(documents: &[Document]) -> Vec<(CodeKind, Vec<u32>)> {
    let mut messages = HashMap::<(&str, &str), Vec<&str>>::default();
    for document in documents {
        let Some(code) = document.code else { continue };
        let known = messages.entry((document.repo, code)).or_default();
        if known.len() <= MAX_SHARING && !known.contains(&document.message) {
            known.push(document.message);
        }
    }
    let classify = |document: &Document| {
        let code = document.code?;
        let (text, is_shared) = (Text::new(code), messages[&(document.repo, code)].len() > MAX_SHARING);
        if let Some(value) = hex_value(code) {
            return Some((
                if is_shared { CodeKind::Shared } else { CodeKind::Distinctive },
                vec![anchor::of_hex(value)],
            ));
        }
        if is_distinctive(code) {
            let kind = if is_shared { CodeKind::Shared } else { CodeKind::Distinctive };
            return Some((kind, text.all_words().map(|word| anchor::of_word(&text, &word)).collect()));
        }
        let word = text.all_words().next().filter(|word| word.start <= 1 && word.end == text.len())?;
        let is_number = code.contains(|c: char| c.is_ascii_digit()) && !is_shared;
        is_number.then(|| (CodeKind::Number, vec![anchor::of_number(&text, &word)]))
    };
    documents.iter().map(|document| classify(document).unwrap_or((CodeKind::Shared, Vec::new()))).collect()
}

fn is_distinctive(code: &str) -> bool {
    let text = Text::new(code);
    let mut parts = Vec::new();
    for word in text.all_words() {
        let count = parts.len();
        parts.extend(terms::parts(&text, &word));
        if parts.len() == count {
            parts.push(word);
        }
    }
    let parts: Vec<String> = parts.into_iter().map(|part| text.folded(part)).collect();
    let is_generic =
        parts.len() <= 2 || parts.last().is_some_and(|last| last == "error" || last == "exception");
    let is_everyday = is_generic && parts.iter().all(|part| EVERYDAY.split(' ').any(|word| word == part));
    let has_digit = code.contains(|c: char| c.is_ascii_digit());
    let is_errno = code.starts_with('E') && code.bytes().all(|byte| byte.is_ascii_uppercase());
    let is_name = code.contains(char::is_alphabetic) && !code.contains(' ');
    let is_runtime_class = RUNTIME_CLASSES.contains(&&*code.to_lowercase());
    text.len() >= 4
        && is_name
        && !is_runtime_class
        && !is_everyday
        && (has_digit || is_errno || parts.len() > 1)
}

#[cfg(test)]
mod tests {
    use super::is_distinctive;

    #[test]
    fn only_a_code_that_no_log_holds_by_chance_is_distinctive() {
        for code in "E0382 ENOENT ERR_INVALID_ARG ORA-00942 auth/user-not-found KEY_NOT_FOUND NoSuchKey 42P01"
            .split(' ')
        {
            assert!(is_distinctive(code), "{code}");
        }
        for code in
            ["404", "23505", "ERROR", "TIMEOUT", "E1", "NOT_FOUND", "IllegalStateException", "HTTP 404"]
        {
            assert!(!is_distinctive(code), "{code}");
        }
    }
}
