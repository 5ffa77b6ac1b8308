//! Tells keywords, types and calls from other names.
//!
//! A grammar lists its reserved words and leaves names unmatched. syntect allocates several times
//! for each match, so looking the words up instead saves a third of the time that a line takes.

use std::ops::Range;

use super::class::Class;

/// Words that follow a value, so that a soft keyword before one of them is a variable.
const OPERATORS: &[&str] = &["and", "as", "else", "for", "if", "in", "instanceof", "is", "not", "of", "or"];

#[derive(Default)]
pub struct Vocabulary(foldhash::HashMap<Box<str>, Reserved>);

#[derive(Clone, Copy)]
enum Reserved {
    Always(Class),
    /// A keyword that is also a legal name, such as Python's `match`.
    Soft,
}

impl Vocabulary {
    /// Adds a grammar's word lists, which `list` gives by name.
    pub fn add<'a, Words: Iterator<Item = &'a str>>(&mut self, list: impl Fn(&str) -> Words) {
        for (name, reserved) in [
            ("keywords", Reserved::Always(Class::Keyword)),
            ("soft_keywords", Reserved::Soft),
            ("types", Reserved::Always(Class::BuiltInType)),
            ("constants", Reserved::Always(Class::Constant)),
        ] {
            self.0.extend(list(name).map(|word| (word.into(), reserved)));
        }
    }

    pub fn is_keyword(&self, word: &str) -> bool {
        matches!(self.0.get(word), Some(Reserved::Always(Class::Keyword)))
    }

    /// Gives `push` each word in `range` of `line`, and what lies between them.
    pub fn split(&self, line: &str, range: Range<usize>, push: &mut impl FnMut(Class, Range<usize>)) {
        let Some(code) = line.get(..range.end).filter(|_| !self.0.is_empty()) else {
            return push(Class::Plain, range);
        };
        let mut done = range.start;
        let mut keyword = "";
        while let Some(gap) = code.as_bytes()[done..].iter().position(is_word_byte) {
            let start = done + gap;
            let Some(word) = code.get(start..).map(first_word) else { break };
            let end = start + word.len();
            let follows_keyword = gap == 1 && code.as_bytes()[done] == b' ';
            let previous = if follows_keyword { keyword } else { "" };
            let class = self.classify(previous, &line[..start], word, &line[end..]);
            keyword = if class == Class::Keyword { word } else { "" };
            push(Class::Plain, done..start);
            push(class, start..end);
            done = end;
        }
        push(Class::Plain, done..range.end);
    }

    /// The class of `word`, given the keyword just before it and the rest of its line on either side.
    fn classify(&self, keyword: &str, before: &str, word: &str, after: &str) -> Class {
        if !matches!(before.as_bytes(), [.., b'.']) || before.ends_with("..") {
            match self.0.get(word) {
                Some(Reserved::Always(class)) => return *class,
                Some(Reserved::Soft) if starts_with_operand(after) => return Class::Keyword,
                _ => {}
            }
        }
        let is_capitalised = word.starts_with(|first: char| first.is_ascii_uppercase())
            && word.bytes().any(|byte| byte.is_ascii_lowercase());
        match (keyword, after.as_bytes()) {
            // The prefix of a string: `f"…"`, `b'…'`, `r#"…"#`.
            (_, [b'"', ..] | [b'#', b'"' | b'#', ..]) if word.len() <= 3 => Class::String,
            (_, [b'\'', ..])
                if word.len() <= 2 && word.bytes().all(|byte| b"bfrtuBFRTUL8".contains(&byte)) =>
            {
                Class::String
            }
            ("def" | "defp" | "fun" | "func" | "function", _) => Class::Function,
            ("class" | "enum" | "interface" | "struct" | "trait" | "type", _) => Class::Type,
            _ if is_capitalised => Class::Type,
            ("fn", [b'<', ..]) | (_, [b'(', ..] | [b'!', b'(' | b'[', ..]) => Class::Function,
            _ => Class::Plain,
        }
    }
}

pub fn first_word(text: &str) -> &str {
    &text[..text.bytes().take_while(is_word_byte).count()]
}

/// Everything outside ASCII counts as a letter, so a word never ends inside a character.
fn is_word_byte(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || *byte == b'_' || !byte.is_ascii()
}

fn starts_with_operand(text: &str) -> bool {
    text.strip_prefix(' ').is_some_and(|next| match first_word(next) {
        "" => next.starts_with(['"', '\'', '{', '[', '(']),
        word => !OPERATORS.contains(&word),
    })
}
