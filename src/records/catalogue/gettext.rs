//! gettext's `.po` and `.pot` files. An error's message is what the program prints with that file: the translation,
//! or else the `msgid`.

use super::row::Row;
use super::{Lines, Outcome, Reading, invalid, limits, names};
use crate::config::catalogue::{CatalogueConfig, CatalogueField};
use crate::formats::gettext::{self, Message};
use crate::formats::message_format;

/// By convention, these are translated with the translators' names.
const CREDITS: &[&str] = &["translator-credits", "translator_credits", "Your names", "Your emails"];

pub fn read(config: &CatalogueConfig, text: &str) -> Outcome {
    let messages = gettext::parse(text).map_err(|fault| invalid(&config.path, "gettext", text, fault))?;
    limits::check_entries(&config.path, messages.len())?;
    let (credits, messages): (Vec<_>, Vec<_>) =
        messages.into_iter().partition(|it| CREDITS.contains(&&*it.id));
    let ids_are_keys = names::most(&messages, |it| !it.id.contains(' ') && translations(it).next().is_some());
    let keys_are_codes =
        config.keys_are_codes.unwrap_or_else(|| names::most(&messages, |it| names::is_code(&it.id)));

    let (lines, mut rows) = (Lines::of(text), Vec::new());
    for message in &messages {
        let mut row = Row::at(config, lines.line(message.id_at));
        let mut forms: Vec<&String> = translations(message).collect();
        match (ids_are_keys, keys_are_codes) {
            (true, true) => row.code = Some(message.id.clone()),
            (true, false) => row.name = Some(message.id.clone()),
            (false, _) if forms.is_empty() => {
                forms.extend([&message.id].into_iter().chain(&message.plural_id))
            }
            (false, _) => row.listed_as = Some(message.id.clone()),
        }
        match &message.context {
            Some(code) if row.code.is_none() && names::is_code(code) => row.code = Some(code.clone()),
            Some(context) => row.keep("msgctxt", context.clone().into()),
            None => {}
        }
        let notes: Vec<&str> =
            message.comments.iter().filter_map(|it| Some(it.strip_prefix('.')?.trim())).collect();
        row.keep("comment", notes.join("\n").into());

        // A log shows one form or another, so each is an error of its own.
        forms.dedup();
        rows.extend(forms.is_empty().then(|| row.clone()));
        for form in forms {
            let mut row = row.clone();
            let text =
                if has_flag(message, "java-format") { message_format::unquote(form) } else { form.clone() };
            row.set(CatalogueField::Message, vec![text]);
            rows.push(row);
        }
    }
    let left_out = credits.into_iter().map(|message| message.id).collect();
    Ok(Reading { shape: "a gettext catalogue".into(), rows, left_out, are_texts: true, ..Reading::default() })
}

/// A program does not use a translation that is marked as fuzzy.
fn translations(message: &Message) -> impl Iterator<Item = &String> {
    let is_fuzzy = has_flag(message, "fuzzy");
    message.translations.iter().filter(move |text| !is_fuzzy && !text.is_empty())
}

fn has_flag(message: &Message, flag: &str) -> bool {
    let flags = message.comments.iter().filter_map(|comment| comment.strip_prefix(','));
    flags.flat_map(|flags| flags.split(',')).any(|other| other.trim() == flag)
}
