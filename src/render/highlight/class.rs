//! The classes of tokens, and the class that each of a grammar's scopes stands for.

use std::sync::LazyLock;

use syntect::parsing::Scope;

use crate::render::html::Html;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Plain,
    /// Code that no rule of the grammar matched, whose words the grammar's vocabulary classifies.
    Words,
    Comment,
    String,
    Regex,
    Symbol,
    Keyword,
    BuiltInType,
    Constant,
    Number,
    Function,
    Type,
    Annotation,
    Variable,
    Key,
    Preprocessor,
    Inserted,
    Deleted,
}

/// The first prefix that fits a scope decides, so the commonest and the narrowest come first.
const SCOPES: &[(&str, Class)] = &[
    ("source", Class::Words),
    ("comment", Class::Comment),
    ("string.regexp", Class::Regex),
    ("string", Class::String),
    ("constant.numeric", Class::Number),
    ("constant.language", Class::Constant),
    ("constant.other.symbol", Class::Symbol),
    ("meta.interpolation", Class::Words),
    ("meta.embedded", Class::Words),
    ("text", Class::Plain),
    ("meta.annotation", Class::Annotation),
    ("meta.preprocessor", Class::Preprocessor),
    ("entity.name.function", Class::Function),
    ("entity.name.tag", Class::Key),
    ("entity.name", Class::Type),
    ("entity.other.inherited-class", Class::Type),
    ("entity.other.attribute-name", Class::Variable),
    ("keyword.operator.word", Class::Keyword),
    ("keyword.operator", Class::Plain),
    ("keyword", Class::Keyword),
    ("storage.type.primitive", Class::BuiltInType),
    ("storage", Class::Keyword),
    ("support.function", Class::Function),
    ("support.class", Class::Type),
    ("support.type.property-name", Class::Key),
    ("support.type", Class::BuiltInType),
    ("variable.function", Class::Function),
    ("variable.language", Class::Keyword),
    ("variable.other.readwrite", Class::Variable),
    ("markup.heading", Class::Keyword),
    ("markup.inserted", Class::Inserted),
    ("markup.deleted", Class::Deleted),
];

static PREFIXES: LazyLock<Vec<(Scope, Class)>> = LazyLock::new(|| {
    SCOPES.iter().filter_map(|&(name, class)| Some((Scope::new(name).ok()?, class))).collect()
});

impl Class {
    /// The class of the innermost scope that has one, but comments and strings hide the scopes
    /// within them, other than interpolated code.
    pub fn of(scopes: &[Scope]) -> Self {
        let prefixes = &*PREFIXES;
        let entry = |scope: &Scope| prefixes.iter().find(|(prefix, _)| prefix.is_prefix_of(*scope));
        let mut innermost = None;
        for &(_, class) in scopes.iter().rev().filter_map(entry) {
            match class {
                Self::Words => return innermost.unwrap_or(class),
                _ if class.is_code() => innermost = innermost.or(Some(class)),
                _ => return class,
            }
        }
        innermost.unwrap_or(Self::Plain)
    }

    pub fn is_code(self) -> bool {
        !matches!(self, Self::Comment | Self::String | Self::Regex)
    }

    pub fn push_token(self, html: &mut Html, text: &str) {
        match self.start_tag() {
            Some(tag) if !text.trim_ascii_start().is_empty() => {
                html.push_markup(tag);
                html.push_text(text);
                html.push_markup("</span>");
            }
            _ => html.push_text(text),
        }
    }

    /// The names are Pygments' own, so that its stylesheets fit.
    fn start_tag(self) -> Option<&'static str> {
        Some(match self {
            Self::Plain | Self::Words => return None,
            Self::Comment => r#"<span class="c">"#,
            Self::String => r#"<span class="s">"#,
            Self::Regex => r#"<span class="sr">"#,
            Self::Symbol => r#"<span class="ss">"#,
            Self::Keyword => r#"<span class="k">"#,
            Self::BuiltInType => r#"<span class="kt">"#,
            Self::Constant => r#"<span class="kc">"#,
            Self::Number => r#"<span class="m">"#,
            Self::Function => r#"<span class="nf">"#,
            Self::Type => r#"<span class="nc">"#,
            Self::Annotation => r#"<span class="nd">"#,
            Self::Variable => r#"<span class="nv">"#,
            Self::Key => r#"<span class="nt">"#,
            Self::Preprocessor => r#"<span class="cp">"#,
            Self::Inserted => r#"<span class="gi">"#,
            Self::Deleted => r#"<span class="gd">"#,
        })
    }
}
