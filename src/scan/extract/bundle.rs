//! Reads the files that hold messages under keys: `.properties`, `.resx`, JSON, YAML and gettext's catalogues.
//! Of a set of translations, only the English file or the one without a language is read.

use std::collections::{BTreeMap, BTreeSet};

use quick_xml::events::Event;
use serde_json::value::RawValue;
use yaml_rust2::parser::Event as Yaml;

use crate::scan::escape::Escapes;
use crate::scan::names::{self, Meaning, Sense};
use crate::scan::outline::{BundleEntry, Literal};
use crate::scan::{message_text, text_kind, translation};

const MAX_JSON_DEPTH: usize = 8;

pub fn is_bundle(path: &str) -> bool {
    let Some((stem, extension)) = path.rsplit_once('.') else { return false };
    let is_for_messages = || {
        let name = stem.rsplit('/').next().unwrap_or(stem);
        Meaning::of(name).has(Sense::Error)
            || names::words(name).any(|word| word.eq_ignore_ascii_case("messages"))
            || translation::is_among_locales(stem)
    };
    match extension {
        "properties" | "prop" | "resx" | "pot" => !translation::is_translation(path),
        "po" => stem.split(['/', '_', '-']).any(|part| part == "en"),
        // YAML is mostly configuration, so only Rails's and Symfony's names for a language count.
        "yml" | "yaml" => stem.rsplit(['/', '.']).next() == Some("en") && is_for_messages(),
        "json" => is_for_messages() && !translation::is_translation(path),
        _ => false,
    }
}

pub fn entries(path: &str, text: &str) -> Vec<BundleEntry> {
    let mut bundle = Bundle {
        text,
        line_starts: memchr::memchr_iter(b'\n', text.as_bytes()).collect(),
        entries: Vec::new(),
    };
    match path.rsplit('.').next().filter(|_| is_bundle(path)) {
        Some("properties" | "prop") => bundle.read_properties(),
        Some("resx") => bundle.read_resx(),
        Some("yml" | "yaml") => bundle.read_yaml(),
        Some("json") => serde_json::from_str(text).into_iter().for_each(|root| bundle.read_json("", root, 0)),
        Some(_) => bundle.read_gettext(),
        None => {}
    }
    bundle.entries
}

struct Bundle<'a> {
    text: &'a str,
    line_starts: Vec<usize>,
    entries: Vec<BundleEntry>,
}

impl Bundle<'_> {
    /// `written` is a part of the file's text, which gives the line.
    fn add(&mut self, key: &str, message: String, code: Option<String>, written: &str) {
        if message_text::is_sentence(&message) {
            let at = written.as_ptr().addr() - self.text.as_ptr().addr();
            let line = self.line_starts.partition_point(|&start| start < at) as u32 + 1;
            let code = code.or_else(|| {
                (text_kind::is_evident_code(key) || key.len() > 3 && key.parse::<u32>().is_ok())
                    .then(|| key.to_owned())
            });
            let text = Literal { text: message.into(), at: at as u32, line };
            self.entries.push(BundleEntry { key: key.into(), text, code: code.map(Into::into) });
        }
    }

    fn read_properties(&mut self) {
        let escapes = Escapes { letters: "f", continuation_trims: true, ..Escapes::USUAL };
        let mut rest = self.text.trim_start();
        while !rest.is_empty() {
            let is_comment = rest.starts_with(['#', '!']);
            let is_continued =
                |end: usize| rest[..end].bytes().rev().take_while(|&byte| byte == b'\\').count() % 2 == 1;
            let end =
                rest.match_indices('\n').map(|(at, _)| at).find(|&end| is_comment || !is_continued(end));
            let (entry, after) = rest.split_at(end.unwrap_or(rest.len()));
            rest = after.trim_start();
            let Some(split) = entry.find(['=', ':', ' ', '\t']).filter(|_| !is_comment) else { continue };
            let value = entry[split..].trim_start();
            let message = escapes.decode(value.strip_prefix(['=', ':']).unwrap_or(value).trim_start());
            // Only a message with arguments is sure to go through `MessageFormat`.
            let message = if message.contains("{0") { message.replace("''", "'") } else { message };
            self.add(&entry[..split], message.trim_start().to_owned(), None, entry);
        }
    }

    fn read_resx(&mut self) {
        let (mut reader, mut key) = (quick_xml::Reader::from_str(self.text), None);
        while let Some(event) = reader.read_event().ok().filter(|event| *event != Event::Eof) {
            let Event::Start(element) = event else { continue };
            let attribute = |name| Some(element.try_get_attribute(name).ok()??.value.into_owned());
            match element.name().into_inner() {
                // A resource with a type is no string.
                "data" => key = attribute("name").filter(|_| attribute("type").is_none()),
                "value" => {
                    let Ok(span) = reader.read_to_end(element.name()) else { break };
                    let written = self.text.get(span.start as usize..span.end as usize);
                    if let Some((key, written)) = key.take().zip(written) {
                        let raw = written.strip_prefix("<![CDATA[").and_then(|rest| rest.strip_suffix("]]>"));
                        let text = raw.map(Into::into).or_else(|| quick_xml::escape::unescape(written).ok());
                        self.add(&key, text.unwrap_or_default().into_owned(), None, written);
                    }
                }
                _ => {}
            }
        }
    }

    /// An object with a `message` is one entry, whose text may be a list of lines. Any other holds entries.
    fn read_json(&mut self, key: &str, value: &RawValue, depth: usize) {
        let text_of = |value: &RawValue| {
            let lines = || serde_json::from_str::<Vec<String>>(value.get()).map(|lines| lines.join("\n"));
            serde_json::from_str::<String>(value.get()).or_else(|_| lines()).ok()
        };
        if value.get().starts_with('"') {
            return self.add(key, text_of(value).unwrap_or_default(), None, value.get());
        }
        let fields: BTreeMap<String, &RawValue> = match serde_json::from_str::<Vec<&RawValue>>(value.get()) {
            Ok(items) => {
                items.into_iter().enumerate().map(|(index, item)| (index.to_string(), item)).collect()
            }
            Err(_) => serde_json::from_str(value.get()).unwrap_or_default(),
        };
        let message = fields.get("message").and_then(|message| Some((text_of(message)?, message.get())));
        let is_entry = message.is_some();
        if let Some((text, written)) = message {
            let stated = fields.get("code").map(|code| code.get().trim_matches('"').to_owned());
            let code = stated.or_else(|| names::is_upper_case(key).then(|| key.to_owned()));
            self.add(
                code.as_deref().filter(|_| key.parse::<u32>().is_ok()).unwrap_or(key),
                text,
                code.clone(),
                written,
            );
        }
        for (name, field) in fields.iter().filter(|_| depth < MAX_JSON_DEPTH) {
            if !is_entry {
                self.read_json(format!("{key}.{name}").trim_start_matches('.'), field, depth + 1);
            } else if field.get().starts_with('{') {
                self.read_json(key, field, depth + 1);
            }
        }
    }

    /// As in JSON, a mapping with a `message` is one entry.
    fn read_yaml(&mut self) {
        let mut parser = yaml_rust2::parser::Parser::new_from_str(self.text);
        // The keys that lead to the next value. The last is nothing where a key is due.
        let (mut keys, mut lists, mut texts) = (Vec::<Option<String>>::new(), 0, Vec::new());
        while let Some((event, mark)) =
            parser.next_token().ok().filter(|(event, _)| *event != Yaml::StreamEnd)
        {
            match event {
                Yaml::SequenceStart(..) => lists += 1,
                Yaml::SequenceEnd if lists > 1 => lists -= 1,
                Yaml::SequenceEnd | Yaml::Alias(_) if lists == 0 || event == Yaml::SequenceEnd => {
                    lists = 0;
                    keys.last_mut().map(Option::take);
                }
                _ if lists > 0 => {}
                Yaml::MappingStart(..) => keys.push(None),
                Yaml::MappingEnd => {
                    keys.pop();
                    keys.last_mut().map(Option::take);
                }
                Yaml::Scalar(text, ..) => match keys.last_mut().map(|key| (key.take(), key)) {
                    Some((None, key)) => *key = Some(text),
                    Some((Some(name), _)) => {
                        let outer: Vec<_> = keys.iter().flatten().map(String::as_str).collect();
                        texts.push((outer.join("."), name, text, mark.line()));
                    }
                    None => {}
                },
                _ => {}
            }
        }
        let entries: BTreeSet<_> =
            texts.iter().filter(|text| text.1 == "message").map(|text| text.0.clone()).collect();
        for (outer, name, text, line) in texts {
            let key = match entries.contains(&outer) {
                true if name == "message" => outer,
                true => continue,
                false => format!("{outer}.{name}"),
            };
            let start =
                line.checked_sub(2).and_then(|before| self.line_starts.get(before)).map_or(0, |end| end + 1);
            let key = key.trim_start_matches("en.").trim_start_matches('.');
            self.add(key, text.trim_end().to_owned(), None, &self.text[start..]);
        }
    }

    /// Where `msgid` is the text, the code has it too. Here it is a key, and `msgstr` is the text.
    fn read_gettext(&mut self) {
        let unquoted = |lines: &str| {
            let lines = lines.lines().map(str::trim).take_while(|line| line.starts_with('"'));
            lines
                .map(|line| Escapes::USUAL.decode(line.get(1..line.len() - 1).unwrap_or("")))
                .collect::<String>()
        };
        for entry in self.text.split("\nmsgid ").skip(1) {
            let key = unquoted(entry);
            if let Some((_, text)) =
                entry.split_once("\nmsgstr ").filter(|_| !key.is_empty() && !key.contains(' '))
            {
                self.add(&key, unquoted(text), None, text);
            }
        }
    }
}
