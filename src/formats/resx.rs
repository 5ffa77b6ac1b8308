//! The strings of a .NET resource file.

use quick_xml::errors::IllFormedError;
use quick_xml::events::Event;
use quick_xml::{Reader, XmlVersion, escape};

use super::{Fault, Resource};

pub fn parse(text: &str) -> Result<Vec<Resource>, Fault> {
    let mut reader = Reader::from_str(text);
    resources(text, &mut reader).map_err(|error| {
        let at = reader.buffer_position().saturating_sub(1) as usize;
        Fault::new(error.to_string(), at..at + 1)
    })
}

fn resources(source: &str, reader: &mut Reader<&[u8]>) -> quick_xml::Result<Vec<Resource>> {
    let (mut resources, mut open, mut content) = (Vec::new(), None::<Resource>, String::new());
    let mut content_at = 0;
    loop {
        let start = reader.buffer_position() as usize;
        let as_typed =
            |reader: &Reader<_>| source.get(start..reader.buffer_position() as usize).unwrap_or_default();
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
                    open = Some(Resource { key, key_at: start, ..Resource::default() });
                }
            }
            Event::Start(tag) if matches!(tag.name().0, "value" | "comment") => {
                (content, content_at) = (String::new(), reader.buffer_position() as usize)
            }
            // Markup within a text is a part of it, as it is where it is escaped.
            Event::Start(_) | Event::Empty(_) => content += as_typed(reader),
            Event::Text(text) => content += &text.xml10_content(),
            Event::CData(text) => content += &text.xml10_content(),
            Event::GeneralRef(name) => content += &escape::unescape(&format!("&{};", name.xml10_content()))?,
            Event::End(tag) => match (tag.name().0, &mut open) {
                ("value", Some(resource)) => {
                    (resource.text, resource.text_at) = (std::mem::take(&mut content), content_at)
                }
                ("comment", Some(resource)) => resource.comment = Some(std::mem::take(&mut content)),
                ("data", _) => resources.extend(open.take()),
                _ => content += as_typed(reader),
            },
            Event::Eof if open.is_some() => return Err(IllFormedError::MissingEndTag("data".into()).into()),
            Event::Eof => return Ok(resources),
            _ => {}
        }
    }
}
