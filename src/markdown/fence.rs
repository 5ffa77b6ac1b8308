//! A block of code, and what its info string says. Each docs tool has its own spelling:
//!
//! ```text
//! js title="a.js" {1,3-5}     js:title=a.js     js [a.js]     py hl_lines="2 4"     compile_fail,E0382
//! ```

use std::ops::RangeInclusive;

#[derive(Default)]
pub struct Fence {
    pub code: String,
    /// As it is written. `None` where the fence names none.
    pub language: Option<String>,
    pub title: Option<String>,
    pub outcome: Option<Outcome>,
    /// Line numbers, from 1.
    marked: Vec<RangeInclusive<usize>>,
}

/// What rustdoc says of an example that does not work.
#[derive(Clone, Copy)]
pub enum Outcome {
    FailsToCompile,
    Panics,
}

impl Fence {
    pub fn new(info: &str, mut code: String) -> Self {
        code.truncate(code.trim_end_matches(['\n', '\r']).len());
        let mut fence = Self { code, ..Self::default() };
        let mut rest = info;
        while let Some((word, after)) = next_word(rest) {
            let is_first = rest.len() == info.len();
            rest = after;
            if let Some(after) = rest.strip_prefix('=') {
                let (value, after) = split_value(after);
                rest = after;
                fence.set(word, value);
            } else if let Some(title) = word.strip_prefix('[') {
                fence.set("title", title.trim_end_matches(']'));
            } else if word.starts_with(|c: char| c.is_ascii_digit()) && !is_first
                || info.starts_with('{') && is_lines(word)
            {
                fence.set("highlight", word);
            } else if is_rustdoc_attribute(word)
                && fence.language.as_deref().is_none_or(|name| name == "rust")
            {
                fence.language = Some("rust".into());
                let outcomes = [("compile_fail", Outcome::FailsToCompile), ("should_panic", Outcome::Panics)];
                fence.outcome =
                    outcomes.iter().find(|(name, _)| *name == word).map(|known| known.1).or(fence.outcome);
            } else if is_first {
                fence.language = Some(word.trim_start_matches('.').to_owned());
                // `js:a.js`
                if let Some(path) = rest
                    .strip_prefix(':')
                    .map(split_value)
                    .filter(|(path, _)| !path.contains('=') && path.contains('.'))
                {
                    fence.set("title", path.0);
                    rest = path.1;
                }
            }
        }
        fence
    }

    pub fn is_marked(&self, line: usize) -> bool {
        self.marked.iter().any(|lines| lines.contains(&line))
    }

    pub fn is_in(&self, language: &str) -> bool {
        self.language.as_deref().is_some_and(|own| own.eq_ignore_ascii_case(language))
    }

    pub fn has_marks(&self) -> bool {
        !self.marked.is_empty()
    }

    fn set(&mut self, key: &str, value: &str) {
        match key {
            "title" | "filename" | "file" | "label" => {
                self.title = Some(value.to_owned()).filter(|title| !title.is_empty())
            }
            "highlight" | "hl_lines" | "mark" | "lines" => {
                let range = |lines: &str| {
                    let (first, last) = lines.split_once('-').unwrap_or((lines, lines));
                    Some(first.parse().ok()?..=last.parse().ok()?)
                };
                let room = 64 - self.marked.len();
                self.marked.extend(value.split([',', ' ', '"']).filter_map(range).take(room));
            }
            _ => {}
        }
    }
}

fn is_lines(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-')
}

fn is_rustdoc_attribute(word: &str) -> bool {
    ["compile_fail", "should_panic", "no_run", "ignore", "test_harness", "standalone_crate"].contains(&word)
        || word.starts_with("ignore-")
        || ["edition", "E"]
            .iter()
            .any(|start| word.strip_prefix(start).is_some_and(|rest| rest.len() == 4 && is_lines(rest)))
}

/// A word, or a title in brackets. A remark in parentheses, as in `ignore (needs 2 crates)`, is one word too.
fn next_word(info: &str) -> Option<(&str, &str)> {
    const BETWEEN: [char; 7] = [' ', '\t', ',', '{', '}', ':', '='];
    let info = info.trim_start_matches(BETWEEN);
    let end = match info.chars().next()? {
        '[' => info.find(']').map(|end| end + 1),
        '(' => info.find(')').map(|end| end + 1),
        _ => info.find(BETWEEN),
    };
    Some(info.split_at(end.unwrap_or(info.len())))
}

fn split_value(text: &str) -> (&str, &str) {
    let pairs = [('"', '"'), ('\'', '\''), ('{', '}'), ('[', ']')];
    let enclosed = pairs.into_iter().find_map(|(start, end)| text.strip_prefix(start)?.split_once(end));
    enclosed.unwrap_or_else(|| text.split_at(text.find([' ', '{', '}']).unwrap_or(text.len())))
}
