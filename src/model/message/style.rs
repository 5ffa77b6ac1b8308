//! Which forms of placeholder a language has.
//!
//! The usual forms (`%s`, `{}`, `{name}`, `${x}`, `#{x}`, `<name>`) count in every language, since libraries bring
//! formatters of their own and `scan` writes `{}` for any joined value. The flags here are for forms that are
//! plain text elsewhere: `$name` is a value in Kotlin, and the name of a variable in a message from Java.

use crate::model::Language;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Style(u16);

impl Style {
    /// printf's rarer flags and conversions: `% x`, `%'d`, `%F`.
    pub const PRINTF: Self = Self(1);
    /// Java's `Formatter`: `%tF`, `%<s`, `%(d`.
    pub const JAVA: Self = Self(1 << 1);
    /// Qt's, Boost's and Windows's `%1`.
    pub const NUMBERED: Self = Self(1 << 2);
    /// Whole expressions in bare braces: `{a or b}`, `{a ?? b}`.
    pub const EXPRESSIONS: Self = Self(1 << 3);
    /// thiserror's `{.0}`.
    pub const DOTTED: Self = Self(1 << 4);
    /// `$name`.
    pub const DOLLAR: Self = Self(1 << 5);
    /// PHP's `$this->name` and `$row[0]`.
    pub const PHP: Self = Self(1 << 6);
    /// `{{name}}`, where doubled braces are no escape. `<Name>` is then a component, and plain text.
    pub const JAVASCRIPT: Self = Self(1 << 7);

    /// For a message of no known language. `{{name}}` is left out, since it is far more often an escape.
    pub const ANY: Self = Self(Self::JAVASCRIPT.0 - 1);

    pub fn of(language: Option<Language>) -> Self {
        let forms = Language::row(language).placeholders;
        Self(forms.iter().fold(0, |all, form| all | form.0))
    }

    pub(super) fn has(self, form: Self) -> bool {
        self.0 & form.0 != 0
    }
}
