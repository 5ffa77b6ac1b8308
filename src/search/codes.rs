//! Finds an error's code or its id in a log.

use std::ops::Range;

use super::constants::{CODE_CUES, HEX_CODE_DIGITS, MAX_IDS, STATUS_CUES};
use super::format::CodeKind;
use super::query::Query;
use super::text::{Gap, Kind, Text};

const ID_LENGTH: usize = 16;

/// The ids in the text: the whole of it, `ERR-<id>` and the address `/e/<id>`.
pub fn ids(query: &Query) -> Vec<String> {
    let text = &query.text;
    let is_id = |word: &&Range<usize>| {
        word.len() == ID_LENGTH
            && (word.start..word.end).all(|at| text.is_one_of(at, "0123456789abcdef"))
            && (query.words.len() == 1
                || text.has_before(word.start, "err-")
                || text.has_before(word.start, "/e/"))
    };
    query.words.iter().filter(is_id).take(MAX_IDS).map(|word| text.folded(word.clone())).collect()
}

/// Where the log has `code` as it is spelled, and not as a part of a longer one. Hexadecimal has no case.
pub fn find(query: &Query, code: &str, kind: CodeKind) -> Option<Range<usize>> {
    if let Some(value) = hex_value(code) {
        return query.words.iter().rfind(|word| hex_codes_at(query, word).contains(&value)).cloned();
    }
    let (log, needle) = (&query.text, Text::new(code));
    let sign = usize::from(code.starts_with('-'));
    log.occurrences(&needle).map(|start| start..start + needle.len()).find(|place| {
        let is_alone = log.is_boundary(place.start)
            && log.is_boundary(place.end)
            && !joins(log, place.end, "-")
            && (place.start == 0 || !joins(log, place.start - 1, "-"));
        let is_spelled = needle.has_at(0, "0x") || log.written(place.clone()) == code;
        is_alone
            && is_spelled
            && (kind != CodeKind::Number || is_cued(query, &(place.start + sign..place.end)))
    })
}

/// The value of a code such as `0x1F` or `80004005`, which logs print in several ways.
pub fn hex_value(code: &str) -> Option<u32> {
    let digits = code
        .strip_prefix("0x")
        .or(code.strip_prefix("0X"))
        .or((code.len() == HEX_CODE_DIGITS).then_some(code))?;
    let is_hex = digits.len() <= HEX_CODE_DIGITS && digits.bytes().all(|byte| byte.is_ascii_hexdigit());
    u32::from_str_radix(digits, 16).ok().filter(|_| is_hex && code.contains(|c: char| c.is_ascii_digit()))
}

/// `word`, which has a digit, read as a hexadecimal code and as a decimal one with its sign.
pub fn readings(log: &Text, word: &Range<usize>) -> [Option<u32>; 2] {
    let value = |from: usize, radix: u32, most: usize| {
        let digits = &log.chars[from..word.end];
        (1..=most).contains(&digits.len()).then_some(())?;
        digits.iter().try_fold(0_u32, |sum, &unit| {
            sum.checked_mul(radix)?.checked_add(char::from_u32(unit.into())?.to_digit(radix)?)
        })
    };
    if word.len() >= 2 && log.has_at(word.start, "0x") {
        return [value(word.start + 2, 16, HEX_CODE_DIGITS), None];
    }
    let is_negative = log.gap(word.start) == Gap::None && log.is_one_of(word.start - 1, "-");
    let decimal =
        value(word.start, 10, 10).map(|value| if is_negative { value.wrapping_neg() } else { value });
    [value(word.start, 16, HEX_CODE_DIGITS).filter(|_| word.len() == HEX_CODE_DIGITS), decimal]
}

/// The hexadecimal codes that `word` may stand for. Digits alone must follow a cue, or be many and in a failure's line.
pub fn hex_codes_at(query: &Query, word: &Range<usize>) -> Vec<u32> {
    let log = &query.text;
    let is_digit = |at: usize| log.is_one_of(at, "0123456789");
    let [hex, decimal] = if word.clone().any(is_digit) { readings(log, word) } else { [None; 2] };
    if hex.or(decimal).is_none()
        || joins(log, word.end, "-")
        || word.start > 0 && joins(log, word.start - 1, "-")
    {
        return Vec::new();
    }
    let is_long = word.len() >= HEX_CODE_DIGITS;
    let is_code = is_long && query.line_at(word.start).reports_failure || is_cued(query, word);
    let hex = hex.filter(|_| is_code || !word.clone().all(is_digit));
    hex.into_iter().chain(decimal.filter(|_| is_code || is_long && query.words.len() == 1)).collect()
}

/// Whether the character at `at` is one of `signs`, with a word right on each side.
fn joins(log: &Text, at: usize, signs: &str) -> bool {
    log.gap(at) == Gap::None
        && log.gap(at + 1) == Gap::None
        && log.is_one_of(at, signs)
        && log.kind(at - 1) != Kind::Symbol
        && log.kind(at + 1) != Kind::Symbol
}

/// Whether what stands around `number` says that it is a code, and not a count, a time or a process.
pub fn is_cued(query: &Query, number: &Range<usize>) -> bool {
    let log = &query.text;
    let is_sign = |at: usize| log.gap(at + 1) != Gap::Line && log.is_one_of(at, "#:=[('\"-");
    let cue_end = number.start - (0..number.start).rev().take(4).take_while(|&at| is_sign(at)).count();
    let signs = log.folded(cue_end..number.start);
    let is_on_line = log.gap(cue_end) != Gap::Line;
    if joins(log, number.end, "-.:/,") && log.kind(number.end + 1) == Kind::Digit {
        return false;
    }
    if let Some(cue) = CODE_CUES.iter().find(|cue| is_on_line && log.has_before(cue_end, cue)) {
        let start = cue_end - cue.len();
        let end = start - usize::from(log.has_before(start, "_"));
        return !STATUS_CUES.iter().any(|status| log.has_before(end, status));
    }
    let is_counted = log.gap(number.end) == Gap::Space
        && (log.kind(number.end) == Kind::Lower || log.has_at(number.end, "---"));
    if is_on_line
        && log.has_before(cue_end, "error")
        && (signs.contains('#') || number.len() >= 3 && !is_counted)
    {
        return true;
    }
    // PostgreSQL's own form is `FATAL: 53300: too many connections`. Nothing is counted with a leading zero.
    let is_labelled = signs == ":" && log.gap(number.start) != Gap::None && log.is_one_of(number.end, ":");
    let is_padded = log.is_one_of(number.start, "0")
        && (log.gap(number.start) != Gap::None || log.is_one_of(number.start - 1, "[('\"="));
    number.len() >= 5 && (is_labelled || is_padded) && query.line_at(number.start).reports_failure
}
