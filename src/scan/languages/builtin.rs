//! The functions whose code a scan cannot see, and so cannot learn from.

#[derive(Clone, Copy)]
pub enum Role {
    Raises(Raises),
    /// Gives its first argument that can be a template, filled with the rest: `String.format`, `gettext`.
    Formats,
    /// The same, by the rules of Java's `MessageFormat`.
    FormatsQuoted,
    /// Gives its receiver, filled with its arguments: `"…".format(…)`, `.trim()`, `.to_string()`.
    FormatsReceiver,
    /// Adds formatted text to the variable that is its first argument: `snprintf`.
    FormatsInto,
    /// Gives its first or its second argument: `ngettext`.
    Plural,
    /// Gives its arguments one after another: `concat!`, `new StringBuilder(…)`.
    Concatenates,
    /// Adds its argument to its receiver: `.append(…)`, `<<`.
    Appends,
    /// Joins a list with a separator, whichever of them is the receiver.
    Joins,
    /// Gives the last name in its argument as text: `nameof`.
    Spells,
    /// In a describing method, writes the error's text: `write!`.
    Writes,
    /// Calls a constructor of the base class, or another of its own.
    Delegates,
    /// Takes no message, whatever its name suggests.
    Ignores,
}

#[derive(Clone, Copy)]
pub struct Raises {
    /// How many arguments come before the message.
    pub after: usize,
    pub class: Option<&'static str>,
    /// The record's `errorType`.
    pub kind: &'static str,
    /// Whether a single word can be the message. It is often just the name of a parameter.
    pub takes_word: bool,
    /// What it prints if it is given no message. `{}` stands for the source text of the first argument.
    pub by_default: Option<&'static str>,
    /// It ends the program or the function.
    pub exits: bool,
}

impl Raises {
    pub const ERROR: Self =
        Self { after: 0, class: None, kind: "exception", takes_word: true, by_default: None, exits: false };
    pub const SENTENCE: Self = Self { takes_word: false, ..Self::ERROR };
    pub const PANIC: Self = Self { kind: "panic", exits: true, ..Self::ERROR };
    pub const EXIT: Self = Self { exits: true, ..Self::SENTENCE };
    /// A condition, and then the message.
    pub const CHECK: Self = Self { after: 1, kind: "validation", ..Self::SENTENCE };

    /// A check that throws `class`.
    pub const fn check(class: &'static str) -> Role {
        Role::Raises(Self { class: Some(class), ..Self::CHECK })
    }
}
