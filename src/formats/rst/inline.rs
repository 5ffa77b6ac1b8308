//! Markup within a line: literals, emphasis, roles, links and substitutions. All other text is escaped.

use foldhash::HashMap;

use super::blocks::title;
use super::{Line, indented, joined, paragraph};
use crate::text::{delimiter, single_spaced};

/// How far the end of a markup is looked for, and how long a text may be that stands in for a name. So the time and
/// the result grow only with the source.
const MAX_MARKUP: usize = 1000;
/// Roles that Sphinx shows as words. Those of a language, such as `class`, and unknown ones are shown as code.
const WORD_ROLES: &[&str] = &[
    "term",
    "doc",
    "ref",
    "numref",
    "abbr",
    "dfn",
    "guilabel",
    "menuselection",
    "download",
    "sub",
    "sup",
    "emphasis",
    "strong",
];

/// What the names of a document stand for.
#[derive(Default)]
pub struct Targets {
    /// The address of each link target, label and title.
    addresses: HashMap<String, String>,
    /// The title below each label.
    titles: HashMap<String, String>,
    substitutions: HashMap<String, String>,
}

impl Targets {
    pub fn of(lines: &[Line]) -> Self {
        let (mut targets, mut labels) = (Self::default(), Vec::new());
        for (index, line) in lines.iter().enumerate().filter(|(_, line)| !line.is_blank()) {
            let substitution = line.text.strip_prefix(".. |").and_then(|rest| rest.split_once("| replace::"));
            if let Some((name, mut address)) = target(&lines[index..]) {
                if address.is_empty() {
                    address = format!("#{}", id_of(name));
                    labels.push(key(name));
                }
                targets.addresses.insert(key(name), address);
            } else if let Some((name, text)) = substitution {
                let text = format!("{text} {}", joined(paragraph(indented(&lines[index + 1..]))));
                targets.substitutions.insert(key(name), text.trim().to_owned());
            } else {
                let title = title(&lines[index..]).map(|(title, _)| title.text.trim());
                targets.titles.extend(labels.drain(..).filter_map(|label| Some((label, title?.to_owned()))));
            }
        }
        targets.addresses.extend(anonymous_links(lines));
        for texts in [&mut targets.addresses, &mut targets.titles, &mut targets.substitutions] {
            texts.retain(|_, text| text.len() <= MAX_MARKUP);
        }
        targets
    }

    /// Whether `line` is only a `:ref:` to another document, which would show neither a title nor a link.
    pub fn is_foreign_label(&self, line: &str) -> bool {
        let label = line.trim().strip_prefix(":ref:`").and_then(|rest| rest.strip_suffix('`'));
        label.is_some_and(|label| !label.contains(['`', '<']) && !self.addresses.contains_key(&key(label)))
    }

    pub fn inline(&self, text: &str) -> String {
        let (mut markdown, mut rest, mut previous) = (String::new(), text, ' ');
        while let Some(first) = rest.chars().next() {
            let may_start =
                previous.is_whitespace() || !previous.is_ascii() || "-:/'\"<([{".contains(previous);
            let (length, shown) = may_start.then(|| self.markup(rest)).flatten().unwrap_or_else(|| {
                let next = rest[first.len_utf8()..].chars().next();
                match (first, next) {
                    ('\\', Some(' ')) => (2, String::new()),
                    ('\\', Some(next)) => (1 + next.len_utf8(), escaped(next)),
                    ('_', Some(next)) if previous.is_alphanumeric() && next.is_alphanumeric() => {
                        (1, "_".into())
                    }
                    // These would open a block.
                    ('#' | '>' | '-' | '+' | '=' | '!' | ':', _) if markdown.is_empty() => {
                        (1, format!("\\{first}"))
                    }
                    _ => (first.len_utf8(), escaped(first)),
                }
            });
            markdown += &shown;
            previous = rest[..length].chars().next_back().unwrap_or(first);
            rest = &rest[length..];
        }
        markdown
    }

    /// The length of the markup with which `text` starts, and its Markdown.
    fn markup(&self, text: &str) -> Option<(usize, String)> {
        let text = &text[..text.floor_char_boundary(MAX_MARKUP)];
        if let Some(code) = enclosed(text, "``") {
            return Some((code.len() + 4, code_span(code)));
        }
        for mark in ["**", "*"] {
            if let Some(words) = enclosed(text, mark) {
                return Some((words.len() + 2 * mark.len(), format!("{mark}{}{mark}", plain(words))));
            }
        }
        // A target within the text shows as its words.
        if let Some(words) = text.strip_prefix('_').and_then(|rest| enclosed(rest, "`")) {
            return Some((words.len() + 3, plain(words)));
        }
        if let Some(content) = enclosed(text, "`") {
            let after = &text[content.len() + 2..];
            let underscores = after.len() - after.trim_start_matches('_').len();
            // Most projects make a text without a role a reference to a name in their code.
            let is_reference =
                content.starts_with(['!', '~']) && content[1..].starts_with(char::is_alphabetic);
            let shown = match underscores {
                0 if is_reference => self.role("obj", content),
                0 => code_span(content),
                _ => self.link(content),
            };
            return Some((content.len() + 2 + underscores, shown));
        }
        if let Some(name) = enclosed(text, "|") {
            // What a substitution gives is not looked up again, as it may name itself.
            let shown = match self.substitutions.get(&key(name)) {
                Some(text) => Self::default().inline(text),
                // The project's config defines it, so only its name is known.
                None if name.len() > 2 && name.chars().all(|c| c.is_alphanumeric() || "_-".contains(c)) => {
                    code_span(name)
                }
                None => return None,
            };
            let after = &text[name.len() + 2..];
            let underscores = after.len() - after.trim_start_matches('_').len();
            let address = self.addresses.get(&key(name)).filter(|_| underscores > 0);
            let link = address.map(|address| format!("[{shown}](<{address}>)"));
            return Some((name.len() + 2 + underscores, link.unwrap_or(shown)));
        }
        // The mark of a footnote: `[1]_`, `[#why]_`.
        let label = text.strip_prefix('[').and_then(|rest| Some(rest.split_once("]_")?.0));
        if let Some(label) = label.filter(|it| !it.contains([' ', ']'])) {
            return Some((label.len() + "[]_".len(), footnote_mark(label)));
        }
        let word =
            text.split([' ', '<', '>', '"']).next()?.trim_end_matches(['.', ',', ';', ':', ')', '!', '?']);
        if let Some((role, _)) = word.strip_prefix(':').and_then(|rest| rest.split_once(":`")) {
            let content = enclosed(&text[role.len() + 2..], "`")?;
            return Some((role.len() + content.len() + 4, self.role(role.rsplit(':').next()?, content)));
        }
        if word.starts_with("https://") || word.starts_with("http://") {
            return Some((word.len(), format!("<{word}>")));
        }
        let name = word.strip_suffix('_').filter(|name| self.addresses.contains_key(&key(name)))?;
        Some((word.len(), self.link(name)))
    }

    /// `content` is `words <address>`, `words <name_>` or a name.
    fn link(&self, content: &str) -> String {
        let (words, stated) = split_target(content);
        let named = |name: &str| self.addresses.get(&key(name)).cloned();
        let address = stated.map_or_else(|| named(words), |address| Some(address.replace(' ', "")));
        // An address that ends in `_` is the name of another.
        let address = address.and_then(|address| match address.strip_suffix('_') {
            Some(name) if !name.contains('/') => named(name.trim_matches('`')),
            _ => Some(address),
        });
        address.map_or_else(|| plain(words), |address| format!("[{}](<{address}>)", plain(words)))
    }

    fn role(&self, role: &str, content: &str) -> String {
        let (words, stated) = split_target(content);
        let words = &*unescaped(words);
        let name = key(stated.unwrap_or(words));
        match (role, self.addresses.get(&name)) {
            ("ref", Some(address)) => {
                let title = self.titles.get(&name).filter(|_| stated.is_none());
                format!("[{}](<{address}>)", Self::default().inline(title.map_or(words, String::as_str)))
            }
            ("pep" | "rfc", _) if stated.is_some() => plain(words),
            ("pep" | "rfc", _) => format!("{} {}", role.to_uppercase(), plain(words)),
            // The title of another document is not known here, so its name is shown as a name.
            ("ref" | "doc", _) if stated.is_none() => code_span(words),
            _ if WORD_ROLES.contains(&role) => plain(words),
            ("code" | "math", _) => code_span(content),
            ("literal" | "samp" | "file" | "command", _) => code_span(&unescaped(content)),
            _ => {
                // `~a.b.C` shows as `C`. A leading `.` or `!` only says how to look the name up.
                let name = words.strip_prefix('~').and_then(|path| path.rsplit('.').next()).unwrap_or(words);
                // A private module, as in `_engine.Connection`, is not how users name the thing.
                let name = name
                    .strip_prefix('_')
                    .and_then(|path| path.split_once('.'))
                    .map_or(name, |(_, rest)| rest);
                let is_call = ["func", "meth"].contains(&role) && stated.is_none() && !name.ends_with(')');
                code_span(&format!(
                    "{}{}",
                    name.trim_start_matches(['.', '!']),
                    if is_call { "()" } else { "" }
                ))
            }
        }
    }
}

/// The name and the address of the `.. _name: address` with which `lines` start. A label has no address.
pub fn target(lines: &[Line]) -> Option<(&str, String)> {
    let text = lines[0].text.trim_start().strip_prefix(".. _")?;
    let (name, address) = text.split_once(": ").or_else(|| Some((text.strip_suffix(':')?, "")))?;
    let below = lines[1..].iter().take_while(|line| line.indent() > lines[0].indent());
    Some((
        name.trim_matches('`'),
        below.fold(address.trim().to_owned(), |address, line| address + line.text.trim()),
    ))
}

/// The address of a line `__ address`.
pub fn anonymous_target(line: &str) -> Option<&str> {
    line.strip_prefix("__ ").or(line.strip_prefix(".. __: ")).map(str::trim)
}

/// Links that end in `__` take the addresses without a name, in order. None does, unless their numbers agree.
fn anonymous_links(lines: &[Line]) -> Vec<(String, String)> {
    let addresses: Vec<&str> =
        lines.iter().filter_map(|line| anonymous_target(line.text.trim_start())).collect();
    let text = if addresses.is_empty() { String::new() } else { joined(lines) };
    let name = |(at, _): (usize, &str)| {
        let mark = text[..at].chars().next_back().filter(|mark| "`|".contains(*mark))?;
        let is_end = !text[at + 2..].starts_with(char::is_alphanumeric);
        text[..at - 1].rsplit(mark).next().filter(|name| is_end && !name.ends_with('>'))
    };
    let names: Vec<&str> = text.match_indices("__").filter_map(name).collect();
    let pairs = names.iter().zip(&addresses).filter(|_| names.len() == addresses.len());
    pairs.map(|(name, address)| (key(name), (*address).to_owned())).collect()
}

/// Sphinx numbers a footnote whose label starts with `#`. Here it keeps its name.
pub fn footnote_mark(label: &str) -> String {
    let name = Some(label.trim_start_matches('#')).filter(|name| !name.is_empty());
    plain(&format!("[{}]", name.unwrap_or("*")))
}

pub fn id_of(label: &str) -> String {
    label.replace(|c: char| !c.is_alphanumeric() && !"_.".contains(c), "-")
}

pub fn code_span(code: &str) -> String {
    let (ticks, space) = (delimiter(code, '`', 1), if code.contains('`') { " " } else { "" });
    format!("{ticks}{space}{code}{space}{ticks}")
}

fn key(name: &str) -> String {
    single_spaced(name).to_lowercase()
}

/// What stands between the `mark` with which `text` starts and the one that ends it. In `2 * 3 * 4` there is none.
fn enclosed<'a>(text: &'a str, mark: &str) -> Option<&'a str> {
    let rest = text.strip_prefix(mark).filter(|rest| !rest.starts_with(' '))?;
    let is_end = |&at: &usize| {
        let Some(after) = rest[at..].strip_prefix(mark) else { return false };
        at > 0
            && !rest[..at].ends_with(' ')
            && !after.starts_with(|c: char| c.is_ascii_alphanumeric() || mark.starts_with(c))
    };
    let content = &rest[..rest.char_indices().map(|(at, _)| at).find(is_end)?];
    // `'*'` and `(*)` only show the sign.
    let is_sign = content.starts_with([')', '*'])
        || content.strip_prefix(['\'', '"']).is_some_and(|rest| !rest.starts_with(char::is_alphanumeric));
    (mark.len() > 1 || !is_sign).then_some(content)
}

/// The two parts of `words <target>`.
fn split_target(content: &str) -> (&str, Option<&str>) {
    let rest = content.strip_suffix('>').filter(|rest| !rest.ends_with('\\')).unwrap_or_default();
    let start = rest.rmatch_indices('<').find(|(at, _)| !rest[..*at].ends_with('\\'));
    match start.map(|(at, _)| (&rest[..at], &rest[at + 1..])) {
        Some(("", target)) => (target, Some(target)),
        Some((words, target)) => (words.trim_end(), Some(target)),
        None => (content, None),
    }
}

/// Within a role too, a backslash only keeps the sign after it from being markup.
fn unescaped(text: &str) -> String {
    let mut characters = text.chars().peekable();
    let next = || match characters.next()? {
        '\\' => characters.next_if(char::is_ascii_punctuation).or(Some('\\')),
        other => Some(other),
    };
    std::iter::from_fn(next).collect()
}

fn plain(words: &str) -> String {
    words.chars().map(escaped).collect()
}

fn escaped(character: char) -> String {
    if "\\`*_[]<&~".contains(character) { format!("\\{character}") } else { character.into() }
}
