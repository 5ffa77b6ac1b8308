//! Markup that is already escaped. Templates print [`Html`] as it is and escape everything else.

use std::fmt;

use crate::markdown::MathMl;

/// A fragment of a page. Users' text enters only through [`Html::push_text`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Html(String);

impl Html {
    pub fn with_capacity(bytes: usize) -> Self {
        Self(String::with_capacity(bytes))
    }

    pub fn text(text: &str) -> Self {
        let mut html = Self::with_capacity(text.len());
        html.push_text(text);
        html
    }

    /// `text`, which may break after each run of `signs` where it is too long for a line.
    pub fn breakable(text: &str, signs: &[char]) -> Self {
        let mut html = Self::with_capacity(text.len());
        for (index, part) in text.split_inclusive(signs).enumerate() {
            html.push_markup(if index > 0 && !part.starts_with(signs) { "<wbr>" } else { "" });
            html.push_text(part);
        }
        html
    }

    /// `json` as the content of a `<script>`, which no text in it can end.
    pub fn script_data(json: &str) -> Self {
        Self(json.replace('<', "\\u003c"))
    }

    /// `code` as the content of a `<script>`, which no string or comment in it can end.
    pub fn script(code: &str) -> Self {
        Self(code.replace("</", "<\\/").replace("<!--", "<\\!--"))
    }

    /// `css` as the content of a `<style>`, which no text in it can end.
    pub fn style_sheet(css: &str) -> Self {
        Self(css.replace("</", "<\\/"))
    }

    /// Appends tags. They are `'static` so that they cannot come from a record.
    pub fn push_markup(&mut self, markup: &'static str) {
        self.0.push_str(markup);
    }

    /// Appends the content of an element.
    pub fn push_text(&mut self, text: &str) {
        escape(&mut self.0, text);
    }

    /// Appends the value of an attribute that is in double quotes.
    pub fn push_attribute(&mut self, text: &str) {
        for (index, piece) in text.split('"').enumerate() {
            self.0.push_str(if index == 0 { "" } else { "&quot;" });
            self.push_text(piece);
        }
    }

    /// Appends ` name="value"`.
    pub fn push_named_attribute(&mut self, name: &'static str, value: &str) {
        self.0.extend([" ", name, "=\""]);
        self.push_attribute(value);
        self.0.push('"');
    }

    pub fn push_math(&mut self, math: &MathMl) {
        self.0.push_str(math.as_str());
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn push_number(&mut self, number: u64) {
        self.0.push_str(itoa::Buffer::new().format(number));
    }

    pub fn push(&mut self, other: &Html) {
        self.0.push_str(&other.0);
    }
}

impl fmt::Display for Html {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl askama::filters::HtmlSafe for Html {}

fn escape(out: &mut String, text: &str) {
    // Most texts are single tokens of code, for which a vectorised search costs more to start than to run.
    if text.len() < 16 && !text.bytes().any(|byte| matches!(byte, b'&' | b'<' | b'>')) {
        return out.push_str(text);
    }
    let mut written = 0;
    for at in memchr::memchr3_iter(b'&', b'<', b'>', text.as_bytes()) {
        out.push_str(&text[written..at]);
        out.push_str(match text.as_bytes()[at] {
            b'&' => "&amp;",
            b'<' => "&lt;",
            _ => "&gt;",
        });
        written = at + 1;
    }
    out.push_str(&text[written..]);
}

/// XML cannot hold control characters and HTML drops some, so in a finished document they become
/// their pictures: ␛, ␀. A CRLF becomes a line end.
pub fn show_controls(document: String) -> String {
    // 0xbf is in the UTF-8 of U+FFFE and U+FFFF. A fold, unlike `any`, looks at many bytes at once.
    let is_suspect =
        |byte: u8| (byte < 0x20) & (byte != b'\n') & (byte != b'\t') | (byte == 0x7f) | (byte == 0xbf);
    if !document.bytes().fold(false, |found, byte| found | is_suspect(byte)) {
        return document;
    }
    let picture = |character: char| match character {
        '\n' | '\t' => character,
        '\0'..' ' => char::from_u32(0x2400 + u32::from(character)).unwrap_or(character),
        '\u{7f}' => '\u{2421}',
        '\u{fffe}' | '\u{ffff}' => char::REPLACEMENT_CHARACTER,
        _ => character,
    };
    document.replace("\r\n", "\n").chars().map(picture).collect()
}
