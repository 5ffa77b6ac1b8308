//! Vets an SVG image. In an `<img>` it can do nothing, but a reader may open its address, and then it is a page of
//! the site. So one that could run a script or load a file is refused.

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion, escape};

use super::images::Refusal;

const ACTIVE_ELEMENTS: &[&str] =
    &["script", "handler", "iframe", "frame", "embed", "object", "meta", "link", "base", "form"];
const ADDRESS_ATTRIBUTES: &[&str] = &["href", "src", "srcset", "poster", "background", "ping"];

/// Its name and its attributes in lower case, without prefixes.
struct Element {
    name: String,
    attributes: Vec<(String, String)>,
}

/// Its width and height, if it states them.
pub fn size_if_inert(bytes: &[u8]) -> Result<Option<(u32, u32)>, Refusal> {
    let mut reader = Reader::from_str(str::from_utf8(bytes).or(Err(Refusal::NotAnImage))?);
    let (mut root, mut style, mut open_styles) = (None, String::new(), 0_usize);
    loop {
        let event = reader.read_event().or(Err(Refusal::NotAnImage))?;
        match &event {
            Event::Start(tag) | Event::Empty(tag) => {
                let element = Element::of(tag).or(Err(Refusal::NotAnImage))?;
                if element.is_active() {
                    return Err(Refusal::ActiveSvg);
                }
                open_styles += usize::from(element.name == "style" && matches!(event, Event::Start(_)));
                root.get_or_insert(element);
            }
            Event::End(tag) if local_name(tag.name().0) == "style" => {
                open_styles = open_styles.saturating_sub(1)
            }
            Event::Text(text) if open_styles > 0 => style += &text.xml10_content(),
            Event::CData(text) if open_styles > 0 => style += &text.xml10_content(),
            Event::GeneralRef(name) if open_styles > 0 => {
                style +=
                    &escape::unescape(&format!("&{};", name.xml10_content())).or(Err(Refusal::NotAnImage))?;
            }
            // Declarations in brackets can add elements and attributes that the reader does not report.
            Event::DocType(text) if text.contains('[') => return Err(Refusal::ActiveSvg),
            Event::PI(instruction) if instruction.starts_with("xml-stylesheet") => {
                return Err(Refusal::ActiveSvg);
            }
            Event::Eof if loads_file(&squeezed(&style)) => return Err(Refusal::ActiveSvg),
            Event::Eof => {
                return root
                    .filter(|root| root.name == "svg")
                    .map(|root| root.size())
                    .ok_or(Refusal::NotAnImage);
            }
            _ => {}
        }
    }
}

fn local_name(name: &str) -> String {
    name.rsplit(':').next().unwrap_or(name).to_ascii_lowercase()
}

impl Element {
    fn of(tag: &BytesStart) -> quick_xml::Result<Self> {
        let mut attributes = Vec::new();
        for attribute in tag.attributes() {
            let attribute = attribute?;
            attributes.push((
                local_name(attribute.key.0),
                attribute.normalized_value(XmlVersion::Implicit1_0)?.into_owned(),
            ));
        }
        Ok(Self { name: local_name(tag.name().0), attributes })
    }

    fn is_active(&self) -> bool {
        let is_active = |(name, value): &(String, String)| {
            let value = squeezed(value);
            let is_inside = value.starts_with('#') || value.starts_with("data:image/") && name != "srcset";
            let is_plain_link = self.name == "a" && name == "href" && value.starts_with("http");
            name.starts_with("on")
                || ADDRESS_ATTRIBUTES.contains(&name.as_str()) && !is_inside && !is_plain_link
                // An animation can set any attribute.
                || name == "attributename" && (value.starts_with("on") || ADDRESS_ATTRIBUTES.contains(&&*local_name(&value)))
                // draw.io keeps its whole diagram in `content`, which nothing reads.
                || name != "content" && loads_file(&value)
        };
        ACTIVE_ELEMENTS.contains(&self.name.as_str()) || self.attributes.iter().any(is_active)
    }

    fn size(&self) -> Option<(u32, u32)> {
        let attribute = |name: &str| Some(self.attributes.iter().find(|(key, _)| key == name)?.1.as_str());
        let pixels = |text: &str| {
            let (number, scale) = text
                .strip_suffix("pt")
                .map_or((text.trim_end_matches("px"), 1.0), |number| (number, 4.0 / 3.0));
            Some((number.parse::<f64>().ok()? * scale).round() as u32)
        };
        let stated = || pixels(attribute("width")?).zip(pixels(attribute("height")?));
        stated().or_else(|| {
            let mut numbers =
                attribute("viewbox")?.split([' ', ',']).filter(|number| !number.is_empty()).skip(2);
            pixels(numbers.next()?).zip(pixels(numbers.next()?))
        })
    }
}

/// Whether the CSS names a file. An escape could spell `url`, so it counts as well.
fn loads_file(css: &str) -> bool {
    let is_inside =
        |url: &str| ["#", "data:"].iter().any(|start| url.trim_start_matches(['"', '\'']).starts_with(start));
    css.contains("@import")
        || css.contains("image-set(")
        || css.contains('\\') && css.contains(['(', '@'])
        || !css.split("url(").skip(1).all(is_inside)
}

fn squeezed(text: &str) -> String {
    text.chars().filter(|c| !c.is_whitespace()).map(|c| c.to_ascii_lowercase()).collect()
}
