//! gettext's `.po` and `.pot` files. The polib crate gives no lines, which every find and page links to.

use super::escape::Escapes;
use super::{Fault, span_of};

#[derive(Debug, Default, PartialEq)]
pub struct Message {
    pub context: Option<String>,
    pub id: String,
    pub plural_id: Option<String>,
    /// `msgstr`, or each `msgstr[N]`. They are empty where nothing is translated.
    pub translations: Vec<String>,
    /// Each without its `#`, so the first character tells the kind: `.` is from the code, `:` a place, `,` flags.
    pub comments: Vec<String>,
    pub id_at: usize,
    #[cfg_attr(not(feature = "scan-core"), allow(dead_code, reason = "only scan asks for it"))]
    pub translation_at: usize,
}

/// Without the header, and without the obsolete messages behind `#~`.
pub fn parse(text: &str) -> Result<Vec<Message>, Fault> {
    let (mut messages, mut open) = (Vec::new(), Message::default());
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty()).peekable();
    while let Some(line) = lines.next() {
        if !open.translations.is_empty() && !line.starts_with("msgstr") {
            messages.push(std::mem::take(&mut open));
        }
        if let Some(comment) = line.strip_prefix('#') {
            if comment.starts_with('~') {
                open.comments.clear()
            } else {
                open.comments.push(comment.to_owned())
            }
            continue;
        }
        let (keyword, first) = line.split_at(line.find('"').unwrap_or(0));
        let more = std::iter::from_fn(|| lines.next_if(|line| line.starts_with('"')));
        let unquoted = |string: &str| match string.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
            Some(inside) => Ok(Escapes::USUAL.decode(inside)),
            None => Err(Fault::new("expected a string in double quotes", span_of(text, string))),
        };
        let value = [first].into_iter().chain(more).map(unquoted).collect::<Result<String, _>>()?;
        let span = span_of(text, line);
        match keyword.split('[').next().unwrap_or(keyword).trim_end() {
            "msgctxt" => open.context = Some(value),
            "msgid" => (open.id, open.id_at) = (value, span.start),
            "msgid_plural" => open.plural_id = Some(value),
            "msgstr" if open.translations.is_empty() => {
                (open.translations, open.translation_at) = (vec![value], span.start)
            }
            "msgstr" => open.translations.push(value),
            _ => return Err(Fault::new("expected `msgctxt`, `msgid`, `msgid_plural` or `msgstr`", span)),
        }
    }
    messages.push(open);
    messages.retain(|message| !message.id.is_empty());
    Ok(messages)
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_message_has_its_comments_context_and_plurals() {
        let text = "msgid \"\"\nmsgstr \"Language: en\"\n\n# Old\n#~ msgid \"gone\"\n#. Disks\nmsgctxt \"io\"\n\
            msgid \"\"\n\"one \\\"disk\\\"\"\nmsgid_plural \"%d disks\"\nmsgstr[0] \"a\"\nmsgstr[1] \"b\"\n";
        let expected = super::Message {
            context: Some("io".into()),
            id: "one \"disk\"".into(),
            plural_id: Some("%d disks".into()),
            translations: vec!["a".into(), "b".into()],
            comments: vec![". Disks".into()],
            id_at: text.rfind("msgid \"\"").unwrap(),
            translation_at: text.find("msgstr[0]").unwrap(),
        };
        assert_eq!(super::parse(text).unwrap(), [expected]);
    }
}
