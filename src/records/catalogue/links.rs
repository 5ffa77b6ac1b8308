//! Links in Markdown within a message, which a page shows as plain text.

use pulldown_cmark::{Event, LinkType, Parser, Tag};

/// Makes `the rules (https://example.com/)` of `[the rules](https://example.com/)`. `a[0](x)` is no link to the web.
pub fn spell_out(message: &mut String) {
    if !message.contains("](http") {
        return;
    }
    let (mut plain, mut done) = (String::new(), 0);
    for (event, span) in Parser::new(message).into_offset_iter() {
        if let Event::Start(Tag::Link { link_type: LinkType::Inline, dest_url, .. }) = event
            && dest_url.starts_with("http")
            && span.start >= done
            && let Some((text, _)) = message[span.start + 1..span.end].rsplit_once("](")
        {
            plain.extend([&message[done..span.start], text]);
            if text != &*dest_url {
                plain.extend([" (", &dest_url, ")"]);
            }
            done = span.end;
        }
    }
    *message = plain + &message[done..];
}
