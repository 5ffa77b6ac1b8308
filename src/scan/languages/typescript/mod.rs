//! TypeScript: JavaScript with types, in two grammars.

use super::Language;
use super::javascript::JAVASCRIPT;
use crate::model::language::Row;

pub const TYPESCRIPT: Language = Language {
    row: Row::named("TypeScript"),
    grammar: || tree_sitter_typescript::LANGUAGE_TYPESCRIPT.into(),
    query: concat!(include_str!("../javascript/query.scm"), include_str!("query.scm")),
    prepare: without_import_types,
    ..JAVASCRIPT
};

pub const TSX: Language =
    Language { dialect: Some("tsx"), grammar: || tree_sitter_typescript::LANGUAGE_TSX.into(), ..TYPESCRIPT };

/// The grammar cannot read `import("x").Data<T>`, so the import becomes a name of the same length.
fn without_import_types(text: &str) -> Option<String> {
    let mut prepared = None;
    for (start, _) in text.match_indices("import(") {
        let is_in_path = |c: char| c.is_ascii_alphanumeric() || "./@-_~#:$".contains(c);
        let path = text[start + "import(".len()..].strip_prefix(['"', '\'']);
        let rest = path.and_then(|path| path.trim_start_matches(is_in_path).strip_prefix(['"', '\'']));
        let member = rest.and_then(|rest| rest.strip_prefix(")."));
        let is_generic = |member: &&str| member.trim_start_matches(is_in_path).starts_with(['<', '[']);
        if let Some(member) = member.filter(is_generic) {
            let end = text.len() - member.len() - 1;
            prepared
                .get_or_insert_with(|| text.to_owned())
                .replace_range(start..end, &"_".repeat(end - start));
        }
    }
    prepared
}
