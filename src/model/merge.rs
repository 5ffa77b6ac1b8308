//! Joins two records of one error, so that no text of either is lost.

use super::{ProseFormat, Record};

impl Record {
    /// Makes this record, which holds someone's prose, the whole of the error that a catalogue has as `entry`.
    /// The entry gives the identity and the message. Its prose comes first, and it fills what is missing here.
    pub fn lay_over(&mut self, entry: Self) {
        let own = std::mem::replace(self, entry);
        macro_rules! prefer_own {
            ($($($field:ident).+),*) => { $(self.$($field).+ = own.$($field).+.clone().or(self.$($field).+.take());)* };
        }
        prefer_own!(
            slug,
            error_type,
            error_class,
            http_status,
            handling_strategy,
            background_tag,
            language,
            analyzed_at,
            content_changed_at,
            details.title
        );
        if own.file_path.is_some() || own.source_code.is_some() {
            prefer_own!(
                file_path,
                line_number,
                source_code,
                source_code_start,
                source_code_end,
                analyzed_sha
            );
            self.github_url.clone_from(&own.github_url);
        }
        // `error` is also what a record has that states no severity.
        if own.severity != "error" {
            self.severity.clone_from(&own.severity);
        }
        self.details = super::Details { title: self.details.title.take(), ..own.details.clone() };
        self.draft = own.draft;
        self.aliases.extend(own.aliases.iter().cloned());
        self.add_prose_of(own);
    }

    /// Appends the prose, the tags and the unknown fields of `other`.
    pub fn add_prose_of(&mut self, mut other: Self) {
        if self.prose_format != other.prose_format {
            [&mut *self, &mut other]
                .into_iter()
                .filter(|record| record.prose_format.is_text())
                .for_each(Self::escape_as_markdown);
        }
        for (text, more) in self.texts().into_iter().zip(other.texts()) {
            append(text, more.take());
        }
        append(&mut self.example_fix, other.example_fix);
        append(&mut self.validation_code, other.validation_code);
        append(&mut self.type_guard, other.type_guard);
        append(&mut self.try_catch_pattern, other.try_catch_pattern);
        add_new(&mut self.solutions, other.solutions);
        add_new(&mut self.prevention_tips, other.prevention_tips);
        add_new(&mut self.sections, other.sections);
        add_new(&mut self.tags, other.tags);
        self.ai_assisted |= other.ai_assisted;
        self.unknown.extend(other.unknown);
    }

    fn texts(&mut self) -> [&mut Option<String>; 3] {
        [&mut self.documentation, &mut self.trigger_scenarios, &mut self.common_situations]
    }

    /// Makes plain text Markdown that shows the same.
    fn escape_as_markdown(&mut self) {
        self.texts().into_iter().flatten().for_each(escape);
        let sections = self.sections.iter_mut().map(|section| &mut section.body);
        self.solutions.iter_mut().chain(&mut self.prevention_tips).chain(sections).for_each(escape);
        self.prose_format = ProseFormat::Markdown;
    }
}

fn append(text: &mut Option<String>, more: Option<String>) {
    match (text.as_mut(), more) {
        (Some(text), Some(more)) if *text != more => text.extend(["\n\n", &more]),
        (None, more) => *text = more,
        _ => {}
    }
}

fn add_new<T: PartialEq>(items: &mut Vec<T>, mut more: Vec<T>) {
    more.retain(|item| !items.contains(item));
    items.append(&mut more);
}

/// Code between backticks means the same in both formats.
fn escape(text: &mut String) {
    let escaped = |words: &str| -> String {
        let escape = |c: char| "\\*_[]<>#~|&".contains(c).then_some('\\').into_iter().chain([c]);
        words.chars().flat_map(escape).collect::<String>().replace('\n', "  \n")
    };
    let parts = text
        .split('`')
        .enumerate()
        .map(|(index, part)| if index % 2 == 0 { escaped(part) } else { part.to_owned() });
    *text = parts.collect::<Vec<_>>().join("`");
}
