//! The parts of a record that are copied from its library's code.

use std::borrow::Cow;

use super::credentials::{TextKind, count_masks, mask};
use super::{CodeFacts, OtherLocation, Record};

impl Record {
    /// Masks the credentials in what it quotes, and returns their number. The author's prose stays as it is.
    pub fn mask_credentials(&mut self) -> usize {
        let facts = &mut self.facts;
        let quoted =
            [&mut self.source_code, &mut facts.signature, &mut facts.condition, &mut facts.function_doc];
        let conditions = facts.locations.iter_mut().map(|place| &mut place.condition);
        let mut texts: Vec<&mut String> = quoted.into_iter().chain(conditions).flatten().collect();
        texts.extend(self.mentions.iter_mut().flat_map(|it| [&mut it.title, &mut it.excerpt]).flatten());
        if self.file_path.is_some() {
            texts.push(&mut self.error_message);
            texts.extend(&mut self.message_pattern);
            texts.extend(self.history.former_messages.iter_mut().map(|former| &mut former.error_message));
        }
        let mask_in = |text: &mut String| {
            let Cow::Owned(masked) = mask(text, TextKind::Code) else { return 0 };
            let count = count_masks(&masked).saturating_sub(count_masks(text));
            *text = masked;
            count
        };
        texts.into_iter().map(mask_in).sum()
    }

    /// Forgets its places in the files that `is_excluded` names, and returns false if it had no other.
    pub fn drop_places(&mut self, is_excluded: impl Fn(&str) -> bool) -> bool {
        self.facts.locations.retain(|place| !is_excluded(&place.file_path));
        self.mentions.retain(|mention| !mention.path().is_some_and(&is_excluded));
        if !self.file_path.as_deref().is_some_and(is_excluded) {
            return true;
        }
        let mut others = std::mem::take(&mut self.facts).locations.into_iter();
        let Some(OtherLocation { file_path, line_number, function, condition }) = others.next() else {
            return false;
        };
        self.drop_code();
        (self.file_path, self.line_number, self.github_url) = (Some(file_path), line_number, None);
        self.facts = CodeFacts { function, condition, locations: others.collect(), ..CodeFacts::default() };
        true
    }

    /// Leaves where the error is thrown, and nothing of what stands there.
    pub fn drop_code(&mut self) {
        (self.source_code, self.source_code_start, self.source_code_end) = (None, None, None);
        let facts = &mut self.facts;
        (facts.signature, facts.condition, facts.function_doc, facts.provoked_by) = (None, None, None, None);
        facts.locations.iter_mut().for_each(|place| place.condition = None);
        self.mentions.retain(|mention| !mention.is_from_code());
        // A value of another shape is kept as an unknown field.
        self.unknown.retain(|key, _| {
            !["signature", "condition", "functionDoc", "provokedBy", "locations", "mentions"]
                .contains(&&**key)
        });
    }
}
