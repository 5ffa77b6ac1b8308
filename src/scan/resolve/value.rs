//! One text that an expression can give, and how templates are filled.

use super::symbols::{FileId, FunctionId};
use crate::model::CodeFacts;
use crate::model::message::{self, Part};
use crate::scan::message_text::{self, PLACEHOLDER};
use crate::scan::outline::{Literal, Place, Variant};

/// More placeholders in a row are written as one.
const MAX_RUN: usize = 3;

#[derive(Clone, PartialEq)]
pub enum Piece {
    /// It may have placeholders of its own.
    Text(String),
    /// A value that is not known, as the placeholder that shows it.
    Unknown(String),
    /// The same, where the value is what a function was given.
    Parameter(ParameterId, String),
}

#[derive(Clone, Copy, PartialEq)]
pub struct ParameterId {
    pub function: FunctionId,
    pub index: u8,
}

/// A literal of the project.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Origin {
    pub file: FileId,
    pub at: u32,
    pub line: u32,
}

/// A place in a file of the project.
#[derive(Clone, Copy)]
pub struct Spot<'a> {
    pub file: FileId,
    pub line: u32,
    pub last_line: u32,
    pub facts: Option<&'a CodeFacts>,
    pub variants: Option<&'a [Variant]>,
}

impl<'a> Spot<'a> {
    pub fn of(file: FileId, place: &'a Place) -> Self {
        let (facts, variants) = (place.facts.as_deref(), place.variants.as_deref());
        Self { file, line: place.line, last_line: place.last_line, facts, variants }
    }

    pub fn line(file: FileId, line: u32) -> Self {
        Self { file, line, last_line: line, facts: None, variants: None }
    }
}

#[derive(Clone, Default)]
pub struct Evaluated<'a> {
    pub pieces: Vec<Piece>,
    pub code: Option<String>,
    pub http_status: Option<u16>,
    /// The literals with letters that it is made of.
    pub origins: Vec<Origin>,
    /// Where it is declared, if it came from a constant, a bundle or another function.
    pub declared: Option<(FileId, u32)>,
    /// Its own place, where it is one arm of a `match` or one row of a table.
    pub spot: Option<Spot<'a>>,
    /// It is the text of an object that has more to it, such as an enum's constant.
    pub is_entry: bool,
    /// It is an argument of a function that is only assumed to give it back.
    pub is_assumed: bool,
    /// Its placeholders have been given their values.
    pub is_filled: bool,
}

/// What a template is filled with. Where an argument can be several texts, it has several values.
pub struct Filling<'a> {
    pub keyword: Option<&'a str>,
    pub values: Vec<Evaluated<'a>>,
}

impl<'a> Evaluated<'a> {
    pub fn literal(file: FileId, literal: &Literal) -> Self {
        let has_letters = literal.text.contains(char::is_alphabetic);
        let origins =
            Vec::from_iter(has_letters.then_some(Origin { file, at: literal.at, line: literal.line }));
        Self { origins, ..Self::of(Piece::Text(literal.text.to_string())) }
    }

    pub fn of(piece: Piece) -> Self {
        Self { pieces: vec![piece], ..Self::default() }
    }

    pub fn unknown(label: Option<&str>) -> Self {
        Self::of(Piece::Unknown(placeholder(label)))
    }

    /// The message. Unnamed values in a row are one placeholder.
    pub fn text(&self) -> String {
        let mut text = String::new();
        let mut pieces = self
            .pieces
            .iter()
            .filter(|piece| !matches!(piece, Piece::Text(text) if text.is_empty()))
            .peekable();
        while let Some(piece) = pieces.next() {
            let shown = match piece {
                Piece::Text(literal) => {
                    text.push_str(literal);
                    continue;
                }
                Piece::Unknown(shown) | Piece::Parameter(_, shown) => shown.as_str(),
            };
            let run =
                pieces.clone().take(MAX_RUN).take_while(|piece| matches!(piece, Piece::Unknown(_))).count();
            let is_merged = |piece: &&Piece| matches!(piece, Piece::Unknown(next) if run == MAX_RUN || shown == PLACEHOLDER && next == PLACEHOLDER);
            while pieces.next_if(is_merged).is_some() {}
            let shown = if run == MAX_RUN { PLACEHOLDER } else { shown };
            // A brace beside a placeholder is doubled, as in a template.
            let is_braced = shown.starts_with('{') && text.ends_with('{') && !text.ends_with("{{");
            let is_closed =
                is_braced && matches!(pieces.peek(), Some(Piece::Text(next)) if next.starts_with('}'));
            text.extend([if is_braced { "{" } else { "" }, shown, if is_closed { "}" } else { "" }]);
        }
        text
    }

    /// Whether it has letters of its own, outside placeholders.
    pub fn has_text(&self) -> bool {
        self.pieces
            .iter()
            .any(|piece| matches!(piece, Piece::Text(text) if message_text::has_literal_text(text)))
    }

    /// Its text, if all of that is known.
    pub fn as_literal(&self) -> Option<&str> {
        if let [Piece::Text(text)] = &self.pieces[..] { Some(text) } else { None }
    }

    pub fn parameters(&self) -> impl Iterator<Item = ParameterId> {
        self.pieces
            .iter()
            .filter_map(|piece| if let Piece::Parameter(id, _) = piece { Some(*id) } else { None })
    }

    /// If it is no more than one unknown value, that is shown as `shown`.
    pub fn shown_as(mut self, shown: &str) -> Self {
        if let [Piece::Unknown(own) | Piece::Parameter(_, own)] = &mut self.pieces[..] {
            shown.clone_into(own);
        }
        self
    }

    /// A placeholder in its stead, which keeps its code.
    pub fn hidden(&self, shown: &str) -> Self {
        Self { code: self.code.clone(), ..Self::of(Piece::Unknown(shown.to_owned())) }
    }

    pub fn push(&mut self, other: &Self) {
        if !self.has_text() && other.has_text() {
            (self.declared, self.spot, self.is_entry) = (other.declared, other.spot, other.is_entry);
            (self.is_assumed, self.is_filled) = (other.is_assumed, other.is_filled);
        } else if other.has_text() {
            self.is_entry = false;
            self.declared =
                self.declared.or(other.declared.filter(|_| message_text::is_sentence(&other.text())));
        }
        other.pieces.iter().for_each(|piece| self.push_piece(piece.clone()));
        self.origins.extend(&other.origins);
        self.code = self.code.take().or_else(|| other.code.clone());
        self.http_status = self.http_status.or(other.http_status);
    }

    fn push_piece(&mut self, piece: Piece) {
        match (self.pieces.last_mut(), piece) {
            (Some(Piece::Text(text)), Piece::Text(more)) => text.push_str(&more),
            (_, piece) => self.pieces.push(piece),
        }
    }

    /// This template with the arguments that are known in place of their placeholders.
    /// One that has no words of its own, such as `{}: {}`, gives a message for each text of an argument.
    pub fn filled(&self, arguments: &[Filling<'a>]) -> Vec<Self> {
        // All the places of a code have one record, whatever values they give it.
        if arguments.is_empty() || self.is_filled || self.is_entry && self.code.is_some() {
            return vec![self.clone()];
        }
        let choice =
            arguments.iter().position(|argument| argument.values.len() > 1).filter(|_| !self.has_text());
        let count = choice.map_or(1, |choice| arguments[choice].values.len());
        let pick = |chosen: usize| {
            self.filled_with(arguments, |index| match &arguments[index].values[..] {
                [only] => Some(only),
                values => values.get(chosen).filter(|_| choice == Some(index)),
            })
        };
        (0..count).map(pick).collect()
    }

    fn filled_with<'v>(&self, arguments: &[Filling<'a>], value_of: impl Fn(usize) -> Option<&'v Self>) -> Self
    where
        'a: 'v,
    {
        let has_text = self.has_text();
        let mut filled = Self { pieces: Vec::new(), ..self.clone() };
        let mut positions = 0..;
        for piece in &self.pieces {
            let Piece::Text(text) = piece else {
                filled.push_piece(piece.clone());
                continue;
            };
            for part in message::parts(text) {
                let written = match part {
                    Part::Literal(text) => {
                        filled.push_piece(Piece::Text(text.to_owned()));
                        continue;
                    }
                    Part::Placeholder(written) => written,
                };
                let index = match Slot::of(written) {
                    Slot::Next => positions.next(),
                    Slot::At(index) => Some(index),
                    Slot::Named(name) => arguments.iter().position(|argument| argument.keyword == Some(name)),
                    Slot::Formatted(taken) => {
                        positions.start += taken;
                        None
                    }
                };
                let value = index.filter(|&index| index < arguments.len()).and_then(&value_of);
                match value.map(|value| (value, value.without_empty_ends())) {
                    Some((_, [Piece::Unknown(shown)])) if written == PLACEHOLDER => {
                        filled.push_piece(Piece::Unknown(shown.clone()))
                    }
                    Some((_, [Piece::Parameter(id, shown)])) => {
                        let shown = if written == PLACEHOLDER { shown } else { written };
                        filled.push_piece(Piece::Parameter(*id, shown.to_owned()));
                    }
                    Some((value, _))
                        if value.can_fill(has_text) && !(written == "%d" && value.has_text()) =>
                    {
                        filled.push(&Self {
                            code: value.code.clone().filter(|_| value.is_entry),
                            ..value.clone()
                        })
                    }
                    _ => filled.push_piece(Piece::Text(written.to_owned())),
                }
            }
        }
        Self { is_filled: true, ..filled }
    }

    /// Its pieces. A string that holds only a value, such as `"$1"`, has an empty text on each side.
    fn without_empty_ends(&self) -> &[Piece] {
        match &self.pieces[..] {
            [Piece::Text(before), inner @ .., Piece::Text(after)]
                if before.is_empty() && after.is_empty() =>
            {
                inner
            }
            all => all,
        }
    }

    /// Whether this is surely what a template prints for it.
    fn can_fill(&self, template_has_text: bool) -> bool {
        let is_plain = self
            .as_literal()
            .is_some_and(|text| !text.is_empty() && message_text::placeholders(text).next().is_none());
        match template_has_text {
            true => is_plain && !self.is_entry && !self.is_assumed,
            false => is_plain || self.has_text() || self.parameters().next().is_some(),
        }
    }
}

pub fn placeholder(label: Option<&str>) -> String {
    let named =
        label.map(|label| format!("{{{}}}", label.trim_start_matches("this.").trim_start_matches('$')));
    named
        .filter(|named| message_text::placeholders(named).next() == Some(named))
        .unwrap_or_else(|| PLACEHOLDER.to_owned())
}

/// Which argument a placeholder stands for.
enum Slot<'a> {
    Next,
    At(usize),
    Named(&'a str),
    /// It prints its argument in some other way than as it is, and takes so many of the next ones.
    Formatted(usize),
}

impl<'a> Slot<'a> {
    fn of(written: &'a str) -> Self {
        let position = |digits: &str| digits.parse::<usize>().ok();
        if let Some(field) = written.strip_prefix('{').and_then(|rest| rest.strip_suffix('}')) {
            return match field {
                "" => Self::Next,
                _ if field.starts_with([':', '!']) => Self::Formatted(1),
                _ => position(field).map_or(Self::Named(field), Self::At),
            };
        }
        // The sign in `slot #{}` is text, though `#{…}` is how other languages write a value.
        if matches!(written.strip_prefix(['#', '$']), Some(rest) if rest == PLACEHOLDER || rest.starts_with("{:"))
        {
            return Self::Formatted(1);
        }
        let Some(directive) = written.strip_prefix('%') else { return Self::Formatted(0) };
        let named = directive.strip_prefix('(').and_then(|rest| rest.strip_suffix(")s"));
        let numbered =
            directive.strip_suffix("$s").and_then(position).and_then(|number| number.checked_sub(1));
        match directive {
            "s" | "d" | "v" => Self::Next,
            _ if directive == "n" || directive.contains(['$', '(', '[', '<', '{']) => {
                named.map(Self::Named).or(numbered.map(Self::At)).unwrap_or(Self::Formatted(0))
            }
            _ => Self::Formatted(1 + directive.matches('*').count()),
        }
    }
}
