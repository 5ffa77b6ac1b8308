//! Most texts are one line whose only markup is code spans. The Markdown parser would cost more to start on
//! one than all the rest of its rendering.

use std::ops::Range;

use pulldown_cmark::{Event, Tag, TagEnd};

/// What the parser would give for `masked`, if it is such a line. Only the ranges of the events hold their text.
pub fn events(masked: &str) -> Option<Vec<(Event<'_>, Range<usize>)>> {
    let has_markup = masked.bytes().fold(false, |found, byte| found | matches!(byte, ..b' ' | b'*' | b'['));
    if has_markup
        || masked.is_empty()
        || masked.starts_with(' ')
        || masked.ends_with(' ')
        || masked.contains("``")
    {
        return None;
    }
    let mut events = Vec::with_capacity(8);
    events.push((Event::Start(Tag::Paragraph), 0..masked.len()));
    let (mut backticks, mut done) = (memchr::memchr_iter(b'`', masked.as_bytes()), 0);
    let text = |range: Range<usize>| (!range.is_empty()).then(|| (Event::Text("".into()), range));
    while let Some(start) = backticks.next() {
        let end = backticks.next()? + 1;
        events.extend(text(done..start));
        events.push((Event::Code("".into()), start..end));
        done = end;
    }
    events.extend(text(done..masked.len()));
    events.push((Event::End(TagEnd::Paragraph), 0..masked.len()));
    Some(events)
}

#[cfg(test)]
mod tests {
    use std::mem::discriminant;

    use proptest::prelude::*;

    proptest! {
        #[test]
        fn it_agrees_with_the_parser(text in "([a-z]{1,3}| |`|`|é|[ -~]|1\\. |- ){1,9}") {
            let masked = super::super::mask::mask(&text);
            if let Some(events) = super::events(&masked) {
                let own: Vec<_> = events.into_iter().map(|(event, range)| (discriminant(&event), range)).collect();
                let parsed = pulldown_cmark::Parser::new(&masked).into_offset_iter();
                prop_assert_eq!(own, parsed.map(|(event, range)| (discriminant(&event), range)).collect::<Vec<_>>());
            }
        }
    }
}
