//! Whether a library's users can call the function that raises an error.

use super::language::Visibility;
use super::{CodeFacts, Language};

const PUBLIC_MODIFIERS: [&str; 4] = ["public", "pub", "export", "open"];
const PRIVATE_MODIFIERS: [&str; 5] = ["private", "protected", "internal", "fileprivate", "defp"];

impl CodeFacts {
    /// Whether the library's users can call the function: by a modifier in its signature, or else by its
    /// language's default or naming convention.
    pub fn is_public(&self, language: Option<Language>) -> bool {
        let Some(function) = self.function.as_deref() else { return false };
        let name = function.rsplit(['.', ':']).next().unwrap_or(function);
        // `pub(crate)` is one word, and so no modifier.
        let words = self.signature.as_deref().unwrap_or_default().split_whitespace();
        let modifiers: Vec<&str> = words.take_while(|word| !word.contains('(')).collect();
        let has_one_of = |known: &[&str]| modifiers.iter().any(|word| known.contains(word));
        let is_hidden =
            |part: &str| part.starts_with(['_', '#']) && !part.ends_with("__") && part != "__construct";
        if has_one_of(&PRIVATE_MODIFIERS) || function.split(['.', ':']).any(is_hidden) {
            return false;
        }
        has_one_of(&PUBLIC_MODIFIERS)
            || match Language::row(language).visibility {
                Visibility::Never => false,
                Visibility::Capitalized => name.starts_with(char::is_uppercase),
                Visibility::Without(words) => !has_one_of(words),
            }
    }
}
