//! The strings of a .NET resource file.

use std::path::Path;

use quick_xml::events::Event;
use quick_xml::{Reader, XmlVersion, escape};

use super::bundle::Pair;
use super::{CatalogueProblem, Lines};
use crate::diagnostic::Diagnostic;

pub fn read(path: &Path, text: &str) -> Result<Vec<Pair>, Box<Diagnostic>> {
    let mut reader = Reader::from_str(text);
    pairs(&mut reader, &Lines::of(text)).map_err(|error| {
        let at = reader.buffer_position().saturating_sub(1) as usize;
        let problem = CatalogueProblem::Invalid { format: "XML", reason: error.to_string() };
        Diagnostic::error(problem).in_text(path, text, at..at + 1).into()
    })
}

fn pairs(reader: &mut Reader<&[u8]>, lines: &Lines) -> quick_xml::Result<Vec<Pair>> {
    let (mut pairs, mut open, mut content) = (Vec::new(), None::<Pair>, String::new());
    loop {
        let start = reader.buffer_position() as usize;
        match reader.read_event()? {
            Event::Start(tag) if tag.name().0 == "data" => {
                // An image or another object has a type, and is no message.
                let is_text = |name| {
                    Ok::<_, quick_xml::Error>(
                        tag.try_get_attribute(name)?
                            .is_none_or(|kind| kind.value.starts_with("System.String")),
                    )
                };
                if let Some(name) = tag.try_get_attribute("name")?
                    && is_text("type")?
                    && is_text("mimetype")?
                {
                    let key = name.normalized_value(XmlVersion::Implicit1_0)?.into_owned();
                    open = Some(Pair { key, text: String::new(), comment: None, line: lines.line(start) });
                }
            }
            Event::Start(_) => content.clear(),
            Event::Text(text) => content += &text.xml10_content(),
            Event::CData(text) => content += &text.xml10_content(),
            Event::GeneralRef(name) => content += &escape::unescape(&format!("&{};", name.xml10_content()))?,
            Event::End(tag) => match (tag.name().0, &mut open) {
                ("value", Some(pair)) => pair.text = std::mem::take(&mut content),
                ("comment", Some(pair)) => pair.comment = Some(std::mem::take(&mut content)),
                ("data", _) => pairs.extend(open.take()),
                _ => {}
            },
            Event::Eof => return Ok(pairs),
            _ => {}
        }
    }
}
