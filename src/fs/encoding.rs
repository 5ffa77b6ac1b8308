//! Turns bytes into text. encoding_rs decodes, and chardetng guesses where nothing states the encoding.

use std::borrow::Cow;
use std::io::Read;
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::diagnostic::{Diagnostic, Location, Problem};

pub struct Decoded<'a> {
    pub text: Cow<'a, str>,
    pub encoding: &'static Encoding,
    /// Some bytes are not valid in the encoding, and have become U+FFFD.
    pub is_damaged: bool,
    is_guessed: bool,
    bytes: &'a [u8],
}

/// A byte order mark counts for more than `stated`, and is not part of the text.
pub fn decode<'a>(bytes: &'a [u8], stated: Option<&'static Encoding>) -> Decoded<'a> {
    // The detector would say the same of valid UTF-8, at a small part of the speed.
    let known = stated.or_else(|| str::from_utf8(bytes).is_ok().then_some(UTF_8));
    let (text, encoding, is_damaged) = known.unwrap_or_else(|| guess(bytes)).decode(bytes);
    let is_guessed = known.is_none() && Encoding::for_bom(bytes).is_none();
    Decoded { text, encoding, is_damaged, is_guessed, bytes }
}

fn guess(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // A Western domain settles close calls for Windows-1252. Without it, a short sheet's `£5` is read as `Ł5`.
    detector.guess(Some(b"fr"), Utf8Detection::Allow)
}

/// The text of a file whose format prescribes Unicode, such as the config.
pub fn decode_unicode(file: &Path, bytes: &[u8]) -> Result<String, Box<Diagnostic>> {
    Ok(decode(bytes, Some(UTF_8)).checked(&Location::start(file))?.text.into_owned())
}

/// For input that is too large to hold: drops a byte order mark, and makes UTF-8 of the UTF-16 that has one.
/// Its lines or records can then be cut apart, and given to [`decode`].
pub fn without_mark(input: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input)
}

/// The error for a file that starts with half a character of zeros, as UTF-16 without its mark does.
pub fn missing_mark(file: &Path, head: &[u8]) -> Option<Diagnostic> {
    let error = || Diagnostic::error(EncodingProblem::MissingMark).at(Location::whole(file));
    matches!(head, [0, 1..=255, ..] | [1..=255, 0, ..]).then(|| error().help("save the file as UTF-8"))
}

impl Decoded<'_> {
    /// Fails where the text cannot be right. It is the part of a file from `start` on.
    pub fn checked(self, start: &Location) -> Result<Self, Diagnostic> {
        // A line in another encoding, pasted among lines of UTF-8: any guess would garble one or the other.
        let is_utf8 = |line: &[u8]| !line.is_ascii() && str::from_utf8(line).is_ok();
        if self.is_guessed && self.bytes.split(|&byte| byte == b'\n').any(is_utf8) {
            return decode(self.bytes, Some(UTF_8)).checked(start);
        }
        if self.is_damaged {
            let at = self.text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
            let problem = EncodingProblem::Invalid { encoding: self.encoding.name() };
            return Err(Diagnostic::error(problem)
                .in_part(start, &self.text, at..at + 1)
                .help("save the file as UTF-8"));
        }
        missing_mark(&start.file, self.text.as_bytes()).map_or(Ok(self), Err)
    }

    /// Names the encoding, if that was guessed.
    pub fn note(&self, file: &Path) -> Option<Diagnostic> {
        let problem = EncodingProblem::Guessed { encoding: self.encoding.name() };
        self.is_guessed.then(|| Diagnostic::note(problem).at(Location::whole(file)))
    }
}

#[derive(Debug, thiserror::Error)]
enum EncodingProblem {
    #[error("the text is not valid {encoding}")]
    Invalid { encoding: &'static str },
    #[error("the text is not UTF-8, and is read as {encoding}, which is a guess")]
    Guessed { encoding: &'static str },
    #[error("this file is not text, or is UTF-16 without a byte order mark")]
    MissingMark,
}

impl Problem for EncodingProblem {
    fn code(&self) -> &'static str {
        match self {
            Self::Invalid { .. } => "EB103",
            Self::Guessed { .. } => "EB122",
            Self::MissingMark => "EB123",
        }
    }
}
