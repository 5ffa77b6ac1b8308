//! What calamine does not tell of a worksheet: which rows and columns are hidden, and which formulas have no value.

use std::io::{self, Cursor};
use std::ops::RangeInclusive;

use foldhash::{HashMap, HashSet};
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use zip::ZipArchive;

/// Rows and columns count from 1.
#[derive(Default)]
pub struct Layout {
    pub hidden_rows: HashSet<u32>,
    pub hidden_columns: Vec<RangeInclusive<u32>>,
    /// A filter hides rows too.
    pub has_filter: bool,
    /// Cells such as `A2`. A script writes a formula without its value, which only a spreadsheet program works out.
    pub without_value: Vec<String>,
}

pub struct Package<'a> {
    archive: ZipArchive<Cursor<&'a [u8]>>,
    /// The part of the archive that holds each sheet, by the sheet's name.
    parts: HashMap<String, String>,
}

impl<'a> Package<'a> {
    pub fn open(bytes: &'a [u8]) -> io::Result<Self> {
        let mut package = Self { archive: ZipArchive::new(Cursor::new(bytes))?, parts: HashMap::default() };
        let mut documents = package.pairs("_rels/.rels", "Relationship", "Type", "Target")?.into_iter();
        let main = documents.find(|(kind, _)| kind.ends_with("/officeDocument")).unwrap_or_default().1;
        let main = main.trim_start_matches('/');
        let (folder, file) = main.split_at(main.rfind('/').map_or(0, |slash| slash + 1));
        let targets = package.pairs(&format!("{folder}_rels/{file}.rels"), "Relationship", "Id", "Target")?;
        let targets: HashMap<String, String> = targets.into_iter().collect();
        for (name, id) in package.pairs(main, "sheet", "name", "id")? {
            let Some(target) = targets.get(&id) else { continue };
            let part = target.strip_prefix('/').map_or_else(|| format!("{folder}{target}"), str::to_owned);
            package.parts.insert(name, part);
        }
        Ok(package)
    }

    pub fn layout(&mut self, sheet: &str) -> io::Result<Layout> {
        let (mut layout, mut row, mut cell, mut is_value) = (Layout::default(), 0_u32, None, false);
        let mut has_formula = false;
        self.visit(&self.parts.get(sheet).cloned().unwrap_or_default(), |event| match event {
            Event::Start(tag) => {
                let number = |name| attribute(tag, name).and_then(|value| value.parse::<u32>().ok());
                let is =
                    |name, values: &[&str]| attribute(tag, name).is_some_and(|it| values.contains(&&*it));
                let is_hidden = |size| is("hidden", &["1", "true"]) || is(size, &["0"]);
                is_value = tag.local_name().as_ref() == "v";
                match tag.local_name().as_ref() {
                    "col" if is_hidden("width") => layout
                        .hidden_columns
                        .extend(number("min").map(|min| min..=number("max").unwrap_or(min))),
                    "row" => {
                        row = number("r").unwrap_or(row.saturating_add(1));
                        layout.hidden_rows.extend(is_hidden("ht").then_some(row));
                    }
                    "filterColumn" => layout.has_filter = true,
                    // The value of a formula that gives text may be empty.
                    "c" => (cell, has_formula) = (attribute(tag, "r").filter(|_| !is("t", &["str"])), false),
                    "f" => has_formula = true,
                    _ => {}
                }
            }
            Event::Text(_) if is_value => cell = None,
            Event::End(tag) => {
                is_value = false;
                if tag.local_name().as_ref() == "c" && has_formula && !layout.hidden_rows.contains(&row) {
                    layout.without_value.extend(cell.take());
                }
            }
            _ => {}
        })?;
        Ok(layout)
    }

    /// Two attributes of each element `name` in `part`.
    fn pairs(&mut self, part: &str, name: &str, one: &str, other: &str) -> io::Result<Vec<(String, String)>> {
        let mut pairs = Vec::new();
        self.visit(part, |event| match event {
            Event::Start(tag) if tag.local_name().as_ref() == name => {
                pairs.extend(attribute(tag, one).zip(attribute(tag, other)))
            }
            _ => {}
        })?;
        Ok(pairs)
    }

    fn visit(&mut self, part: &str, mut visit: impl FnMut(&Event)) -> io::Result<()> {
        let text = io::read_to_string(self.archive.by_name(part)?)?;
        let mut reader = Reader::from_str(&text);
        reader.config_mut().expand_empty_elements = true;
        loop {
            match reader.read_event().map_err(io::Error::other)? {
                Event::Eof => return Ok(()),
                event => visit(&event),
            }
        }
    }
}

fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    let found = tag.attributes().flatten().find(|attribute| attribute.key.local_name().as_ref() == name)?;
    Some(found.normalized_value(XmlVersion::Implicit1_0).ok()?.into_owned())
}
