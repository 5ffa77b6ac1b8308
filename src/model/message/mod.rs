//! An error message as a template: literal text with placeholders such as `%s`, `{name}` and `${x}`.
//!
//! The parts of a message, joined, are always the message again, and splitting takes linear time.

mod pattern;
mod placeholder;
mod printf;
mod style;

use std::borrow::Cow;
use std::ops::Range;

pub use style::Style;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part<'a> {
    Literal(&'a str),
    Placeholder(&'a str),
}

/// Splits `message` at the placeholders of every style. Where its language is known, [`Style::of`] is more exact.
pub fn parts(message: &str) -> Vec<Part<'_>> {
    template(message, None)
}

pub fn literals(message: &str) -> impl DoubleEndedIterator<Item = &str> {
    parts(message).into_iter().filter_map(|part| match part {
        Part::Literal(text) => Some(text),
        Part::Placeholder(_) => None,
    })
}

/// `message` as readers are shown it. Code that chooses a text names nothing, so `{"" if n == 1 else "s"}` is `{…}`.
pub fn readable(message: &str) -> Cow<'_, str> {
    let is_choice = |code: &str| {
        let has_both = |first, second| code.split_once(first).is_some_and(|(_, rest)| rest.contains(second));
        code.contains(" else ") && (has_both(" if ", " else ") || has_both("{if ", " else "))
            || code.contains('?') && has_both(" ? ", " : ")
    };
    let shown = |part| match part {
        Part::Placeholder(code) if is_choice(code) => "{…}",
        Part::Placeholder(text) | Part::Literal(text) => text,
    };
    if is_choice(message) { parts(message).into_iter().map(shown).collect() } else { message.into() }
}

/// Like [`Style::template`], for a message of no known language.
pub fn template<'a>(message: &'a str, pattern: Option<&str>) -> Vec<Part<'a>> {
    Style::ANY.template(message, pattern)
}

/// Like [`Style::pattern`], for a message of no known language.
pub fn pattern(message: &str) -> String {
    Style::ANY.pattern(message)
}

impl Style {
    /// Splits `message` at its placeholders. A word that the record's `messagePattern` leaves open, such as a
    /// sample value, is one too.
    pub fn template<'a>(self, message: &'a str, pattern: Option<&str>) -> Vec<Part<'a>> {
        let mut spans = placeholder::spans(message, self);
        if let Some(pattern) = pattern {
            let is_new = |gap: &Range<usize>| {
                let next = spans.partition_point(|span| span.end <= gap.start);
                spans.get(next).is_none_or(|span| gap.end <= span.start)
            };
            let further: Vec<_> = pattern::gaps(message, pattern).into_iter().filter(is_new).collect();
            spans.extend(further);
            spans.sort_by_key(|span| span.start);
        }

        let mut parts = Vec::with_capacity(spans.len() * 2 + 1);
        let mut at = 0;
        for span in spans {
            if at < span.start {
                parts.push(Part::Literal(&message[at..span.start]));
            }
            at = span.end;
            parts.push(Part::Placeholder(&message[span]));
        }
        if at < message.len() {
            parts.push(Part::Literal(&message[at..]));
        }
        parts
    }

    /// The default `messagePattern`: the literals as they are printed, with `(.+?)` for each placeholder.
    /// `%%`, `{{` and `}}` print one sign, but the `}}` that ends `{"a":{"b":1}}` closes two braces.
    pub fn pattern(self, message: &str) -> String {
        let mut pattern = String::with_capacity(message.len());
        let mut open_braces = 0;
        for part in self.template(message, None) {
            let Part::Literal(text) = part else {
                pattern.push_str("(.+?)");
                continue;
            };
            let mut characters = text.chars().peekable();
            while let Some(character) = characters.next() {
                match character {
                    '}' if open_braces > 0 => open_braces -= 1,
                    '%' | '{' | '}' if characters.next_if_eq(&character).is_some() => {}
                    '{' => open_braces += 1,
                    _ => {}
                }
                if r".*+?^${}()|[]\".contains(character) {
                    pattern.push('\\');
                }
                pattern.push(character);
            }
        }
        pattern
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn placeholders<'a>(message: &'a str, pattern: Option<&str>) -> Vec<&'a str> {
        let placeholder = |part| if let Part::Placeholder(text) = part { Some(text) } else { None };
        template(message, pattern).into_iter().filter_map(placeholder).collect()
    }

    #[test]
    fn every_language_s_placeholders_are_found() {
        let forms = [
            "%s %d %q %w %v %+v %#v %T %x %02X %.2f %-10s %lu %lld %zu %,d %.*s %1$s %2$5.1f %[1]q %@ %r",
            "%(n)s %(count)05d %{name} %<name>s",
            "{} {0} {name:?} {:#?} {:>8.2} {x!r} {self.items[0]} {len(x)} {0,number} {x:{width}} {$this->id}",
            r"${x} ${a?b:c} ${f({a:1})} #{x} #{@name} \(name) {größe}",
        ];
        for form in forms.iter().flat_map(|line| line.split(' ')).chain(["{', '.join(x)}", "{n + 1}"]) {
            assert_eq!(placeholders(&format!("bad [{form}] here"), None), [form]);
        }
        assert_eq!(placeholders("%dx%d after %dms, %d%% of {{{n}}}", None), ["%d", "%d", "%d", "%d", "{n}"]);
    }

    #[test]
    fn rarer_forms_count_in_their_own_language_and_where_there_is_none() {
        let forms = [
            ("go", "rust", &["% x", "% #x"][..]),
            ("c", "js", &["%'d", "%'.2f", "% 5d", "%1"]),
            ("java", "go", &["%tF", "%1$tY", "%<s", "%<tH", "%(,.2f"]),
            ("python", "java", &["{a or b}", "{not a}", "{a or 'b, c'}", "{'s' if n > 1 else ''}"]),
            ("c#", "go", &["{a ?? b}"]),
            ("rust", "python", &["{.0}", "{.name:?}"]),
            ("kotlin", "java", &["$name"]),
            ("php", "kotlin", &["$this->name", "$row[0]"]),
        ];
        let usual = [
            "%[2]*d",
            "%[3]*.[2]*[1]f",
            "%*2$d",
            "{0,8:F2}",
            "{name,-10}",
            "{0, number}",
            "{0,choice,0#none|1#one}",
            "{n, plural, one {# file} other {# files}}",
            "{x: >10}",
            "{x: .2f}",
            "<objectName>",
        ];
        let is_read = |form: &str, language: &str| {
            let style = Style::of(crate::model::Language::from_name(language));
            style.template(&format!("bad [{form}] here"), None).get(1) == Some(&Part::Placeholder(form))
        };
        for (own, other, forms) in forms {
            for form in forms {
                assert!(is_read(form, own) && is_read(form, "") && !is_read(form, other), "{form}");
            }
            for form in usual {
                assert!(is_read(form, own) && is_read(form, "json"), "{form}");
            }
        }
        assert!(is_read("{{name}}", "js") && !is_read("<Suspense>", "js") && is_read("$MAX", "kotlin"));
    }

    #[test]
    fn the_default_pattern_has_doubled_signs_as_they_are_printed() {
        assert_eq!(pattern("100%% of {{{n}}} and {{x}}"), r"100% of \{(.+?)\} and \{x\}");
        assert_eq!(pattern(r#"send {"a":{"b":%d}}"#), r#"send \{"a":\{"b":(.+?)\}\}"#);
    }

    #[test]
    fn text_that_only_looks_like_a_placeholder_is_literal() {
        let texts = [
            "100% sure",
            "50%off",
            "use %%s",
            "use {{name}}",
            r#"expected {"a": 1} or {"b":{"c":2}}"#,
            "pass { recursive: true } or {force: true}",
            "one of {a, b}, {0, 1}, {on|off} or {...}",
            "expected '{' or '}'",
            "unclosed { and ${",
            "set %TEMP% or %PATH%",
            "see a%20file%2Fname",
            r"no match for \(a\)",
            "a % b, 5% d, '%' is no name",
            "costs $5 or $ 6; set $HOME for Outer$Inner",
            "Vec<u8>, <T>, a < b > c, <b>bold</b>",
            "use {a: 1}",
        ];
        for text in texts {
            assert_eq!(parts(text), [Part::Literal(text)]);
        }
    }

    #[test]
    fn a_pattern_adds_the_words_that_it_leaves_open() {
        assert_eq!(placeholders("no <table name> in %q", Some("no (.+?) in %q")), ["<table name>", "%q"]);
        assert_eq!(placeholders("gave up after 30s.", Some(r"^gave up after \d+s\.$")), ["30"]);
        assert_eq!(placeholders("unknown type $type", Some("unknown type (.+?)")), ["$type"]);
        assert_eq!(placeholders("'{{name}}' is unused", Some("'([^']+)' is unused")), ["{{name}}"]);
    }

    #[test]
    fn a_pattern_that_does_not_fit_adds_nothing() {
        for pattern in ["(a+)+$", ".*", "other (.+?)", "disk.*now", "disk (.+?)|x", "disk ((("] {
            assert_eq!(placeholders("disk is full now", Some(pattern)), [""; 0], "{pattern}");
        }
        assert_eq!(placeholders(r#"send {"a":1}"#, Some("send (.+?)")), [""; 0]);
    }

    proptest! {
        #[test]
        fn the_parts_joined_are_the_message(
            message in r#"[%{}$#()\\<>\[\]sdt1.,*:'" é]{0,24}"#,
            pattern in r"[()\[\]\\.+*?{}sd é]{0,12}",
        ) {
            let text = |(Part::Literal(text) | Part::Placeholder(text))| text;
            let joined: String = template(&message, Some(&pattern)).into_iter().map(text).collect();
            prop_assert_eq!(joined, message);
        }
    }
}
