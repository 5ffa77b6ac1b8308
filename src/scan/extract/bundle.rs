//! Reads the files that hold messages under keys: `.properties`, `.resx`, JSON, YAML and gettext's catalogues.
//! Of a set of translations, only the English file or the one without a language is read.

use foldhash::{HashMap, HashSet};

use crate::formats::tree::{Node, Spans};
use crate::formats::yaml::{self, Loss};
use crate::formats::{Fault, Lines, Resource, gettext, json, message_format, properties, resx};
use crate::scan::names::{self, Meaning, Sense};
use crate::scan::outline::{BundleEntry, Literal, Outline};
use crate::scan::{message_text, text_kind, translation};

pub fn is_bundle(path: &str) -> bool {
    let Some((stem, extension)) = path.rsplit_once('.') else { return false };
    let is_for_messages = || {
        let name = stem.rsplit('/').next().unwrap_or(stem);
        Meaning::of(name).has(Sense::Error)
            || names::words(name).any(|word| word.eq_ignore_ascii_case("messages"))
            || translation::is_among_locales(stem)
    };
    match &*extension.to_ascii_lowercase() {
        "properties" | "prop" | "resx" | "pot" => !translation::is_translation(path),
        "po" => stem.split(['/', '_', '-']).any(|part| part == "en"),
        // YAML is mostly configuration, so only Rails's and Symfony's names for a language count.
        "yml" | "yaml" => stem.rsplit(['/', '.']).next() == Some("en") && is_for_messages(),
        "json" => is_for_messages() && !translation::is_translation(path),
        _ => false,
    }
}

pub fn outline(path: &str, text: &str) -> Outline {
    let mut bundle = Bundle { text, lines: Lines::of(text), entries: Vec::new() };
    let fault = path
        .rsplit('.')
        .next()
        .filter(|_| is_bundle(path))
        .and_then(|extension| bundle.read(&extension.to_ascii_lowercase()).err());
    let unreadable_line = fault.map(|fault| bundle.lines.line(fault.span.start));
    Outline { entries: bundle.entries, unreadable_line, ..Outline::default() }
}

struct Bundle<'a> {
    text: &'a str,
    lines: Lines,
    entries: Vec<BundleEntry>,
}

impl Bundle<'_> {
    fn read(&mut self, extension: &str) -> Result<(), Fault> {
        let text = self.text;
        match extension {
            "properties" | "prop" => self.add_resources(properties::parse(text)),
            "resx" => self.add_resources(resx::parse(text)?),
            "json" => json::parse(text).map(|(node, spans)| self.add_tree("", &node, &spans))?,
            "yml" | "yaml" => yaml::parse(text, 0..text.len(), Loss::Allow)
                .map(|(node, spans)| self.add_documents(&node, &spans))?,
            _ => self.add_translations(&gettext::parse(text)?),
        }
        // As in a catalogue, `'{' expected` stays unless the file doubles its apostrophes.
        if matches!(extension, "json" | "yml" | "yaml")
            && self.entries.iter().any(|entry| message_format::doubles_apostrophes(&entry.text.text))
        {
            for BundleEntry { text, .. } in &mut self.entries {
                text.text = message_format::unquote(&text.text).into();
            }
        }
        Ok(())
    }

    fn add(&mut self, key: &str, message: &str, code: Option<&str>, at: usize) {
        if message_text::is_sentence(message) {
            let is_code = text_kind::is_evident_code(key) || key.len() > 3 && key.parse::<u32>().is_ok();
            let code = code.or(is_code.then_some(key)).map(Into::into);
            let text = Literal { text: message.into(), at: at as u32, line: self.lines.line(at) };
            self.entries.push(BundleEntry { key: key.into(), text, code });
        }
    }

    /// Where `msgid` is the text, the code has it too. Here it is a key, and `msgstr` is the text.
    fn add_translations(&mut self, messages: &[gettext::Message]) {
        let mut texts_of_key: HashMap<_, HashSet<_>> = HashMap::default();
        for message in messages {
            texts_of_key.entry(&message.id).or_default().insert(&message.translations);
        }
        for message in messages {
            // gettext does not show a fuzzy text.
            let is_fuzzy = message.comments.iter().any(|it| it.starts_with(',') && it.contains("fuzzy"));
            if is_fuzzy || message.id.contains(' ') {
                continue;
            }
            let context = message.context.as_ref().filter(|_| texts_of_key[&message.id].len() > 1);
            let keys = [&message.id].into_iter().chain(&message.plural_id);
            for (index, (key, text)) in keys.zip(&message.translations).enumerate() {
                let key = context.map_or(key.clone(), |context| BundleEntry::key_in(context, key));
                // Literals are told apart by their offsets.
                self.add(&key, text, None, message.translation_at + index);
            }
        }
    }

    fn add_resources(&mut self, resources: Vec<Resource>) {
        resources.iter().for_each(|resource| self.add(&resource.key, &resource.text, None, resource.text_at));
    }

    fn add_documents(&mut self, node: &Node, spans: &Spans) {
        match node {
            Node::List(all) => {
                all.iter().zip(&spans.children).for_each(|(one, spans)| self.add_documents(one, spans))
            }
            // Rails puts everything under the language, which is no part of a key.
            Node::Object(members) if members.len() == 1 && members[0].0 == "en" => {
                self.add_tree("", &members[0].1, spans.descend(&[0]))
            }
            _ => self.add_tree("", node, spans),
        }
    }

    /// An object with a `message` is one entry, whose text may be a list of lines. Any other holds entries.
    fn add_tree(&mut self, key: &str, node: &Node, spans: &Spans) {
        let below = |name: &str| format!("{key}.{name}").trim_start_matches('.').to_owned();
        match node {
            Node::List(items) => {
                for (index, (item, spans)) in items.iter().zip(&spans.children).enumerate() {
                    self.add_tree(&below(&index.to_string()), item, spans);
                }
            }
            Node::Object(members) => {
                let members = || members.iter().zip(&spans.children);
                let field = |name: &str| {
                    let ((_, node), spans) = members().find(|((key, _), _)| key == name)?;
                    Some((self.text_of(node, spans)?, spans.value.start))
                };
                let (message, code) = (field("message"), field("code"));
                if let Some((text, at)) = &message {
                    let stated = code.as_ref().map(|(code, _)| code.as_str());
                    let code = stated.or(names::is_upper_case(key).then_some(key));
                    self.add(code.filter(|_| key.parse::<u32>().is_ok()).unwrap_or(key), text, code, *at);
                }
                for ((name, member), spans) in members() {
                    match (&message, member) {
                        (None, _) => self.add_tree(&below(name), member, spans),
                        // The `B` in `{"A": {"subClass": {"B": …}}}` has the code `A.B`.
                        (_, Node::Object(_)) if !key.contains(char::is_lowercase) => {
                            self.add_tree(key, member, spans)
                        }
                        (_, Node::Object(_)) => self.add_tree(&below(name), member, spans),
                        _ => {}
                    }
                }
            }
            _ => self.add(key, &self.text_of(node, spans).unwrap_or_default(), None, spans.value.start),
        }
    }

    fn text_of(&self, node: &Node, spans: &Spans) -> Option<String> {
        match node {
            Node::List(lines) => {
                Some(lines.iter().map(Node::as_text).collect::<Option<Vec<_>>>()?.join("\n"))
            }
            Node::Number(_) => Some(self.text[spans.value.clone()].to_owned()),
            // YAML's `|` and `>` end every text with a line break.
            _ => Some(node.as_text()?.trim_end_matches('\n').to_owned()),
        }
    }
}
