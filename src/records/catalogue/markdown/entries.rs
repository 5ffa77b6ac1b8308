//! Tells which headings of a file are errors, and what each says of its error.

use foldhash::{HashMap, HashSet};

use super::body::{Quote, after_code};
use super::document::Document;
use super::evidence;
use super::headings::Heading;
use crate::config::catalogue::{CatalogueConfig, CatalogueField};
use crate::records::catalogue::row::Row;
use crate::records::catalogue::{names, wording};
use crate::records::read::field_of_heading;

/// In a file about errors, this many codes make a list however many chapters stand around them.
const MANY_CODES: usize = 5;
const HISTORY: &[&str] = &["changelog", "change log", "release notes"];

/// A heading that may be an error.
pub struct Entry<'a> {
    /// Among the file's headings.
    pub index: usize,
    heading: &'a Heading,
    code: Option<Code<'a>>,
    /// Whether it, or the text below it, gives a sign of being one.
    is_evident: bool,
}

#[derive(Clone, Copy)]
enum Code<'a> {
    /// `E12: Disk full`
    Leading(&'a str),
    /// `Disk full [E12]`, with the words before it.
    Trailing(&'a str, &'a str),
    /// The label `error_e12` above the heading, or an anchor that the text below quotes as code.
    Label(&'a str),
}

#[derive(Default)]
pub struct Entries<'a> {
    pub taken: Vec<Entry<'a>>,
    /// The indices of other headings that give a sign of being errors.
    pub doubtful: HashSet<usize>,
    pub have_codes: bool,
}

/// None are taken without evidence that the file lists errors.
pub fn of<'a>(config: &CatalogueConfig, document: &'a Document) -> Entries<'a> {
    // Whoever says what the keys are has also said that there are entries.
    let is_vouched = config.keys_are_codes.is_some();
    let is_about_errors = is_vouched || document.is_about_errors();
    let whole = select(candidates(document, is_about_errors), is_about_errors, is_vouched);
    if whole.have_codes || is_about_errors && !whole.taken.is_empty() {
        return whole;
    }
    // A README or the page of an API may have one chapter of errors.
    let mut listed = candidates(document, true);
    listed.retain(|entry| document.chapters(entry.heading.parent).any(|it| evidence::heads_a_list(&it.text)));
    let chapter = select(listed, true, false);
    let is_plain = |entry: &Entry| {
        entry.code.is_some() || evidence::is_name(entry.text()) && evidence::tells_of_failure(entry.text())
    };
    if chapter.taken.len() > 2 && names::most(&chapter.taken, is_plain) { chapter } else { whole }
}

fn select(all: Vec<Entry<'_>>, is_about_errors: bool, is_vouched: bool) -> Entries<'_> {
    let at = |level: usize| all.iter().filter(move |entry| entry.heading.level == level);
    let evident_at = |level: usize| at(level).filter(|entry| entry.is_evident).count();
    let level = (1..=6).rev().max_by_key(|&level| (evident_at(level), at(level).count())).unwrap_or(2);

    let is_coded = |entry: &Entry| matches!(entry.code, Some(Code::Leading(_) | Code::Trailing(..)));
    let codes = all.iter().filter(|entry| is_coded(entry) && entry.is_evident).count();
    let peers = at(level).count();
    let have_codes = (codes > 1 || codes == 1 && (is_about_errors || all.len() == 1))
        && (2 * codes > peers
            || is_about_errors
                && (2 * codes == peers || codes >= MANY_CODES && 2 * codes > evident_at(level)));
    let has_key = |entry: &Entry| {
        // `internal` is a key among others, and `Usage` a chapter.
        let is_word = entry.text().bytes().all(|byte| byte.is_ascii_lowercase());
        entry.code.is_some() || entry.heading.stated_id.is_some() || entry.is_name() || is_word
    };
    let have_keys = names::most(at(level), has_key);
    let is_list = is_vouched || peers > 1 && 2 * evident_at(level) > peers;
    // Between the first error and the last, a weaker sign will do.
    let evident = || at(level).filter(|entry| entry.is_evident).map(|entry| entry.index);
    let among_errors = evident().min().unwrap_or(0)..evident().max().unwrap_or(0);
    let is_taken = |entry: &Entry| match entry.code {
        // Among codes that are names, `NotFound` is one more.
        None if have_codes => entry.heading.level == level && entry.is_name() && entry.is_evident,
        Some(_) if have_codes => true,
        Some(Code::Label(_)) => is_list,
        _ => {
            let is_among_errors = !have_keys
                && (is_vouched
                    || among_errors.contains(&entry.index) && wording::speaks_of_failure(entry.text()));
            is_list && entry.heading.level == level && (entry.is_evident || has_key(entry) || is_among_errors)
        }
    };
    let (mut taken, others): (Vec<_>, Vec<_>) = all.into_iter().partition(is_taken);
    let is_doubtful = |entry: &&Entry| {
        entry.is_evident || !have_codes && entry.heading.level == level && among_errors.contains(&entry.index)
    };
    let doubtful: HashSet<usize> = others.iter().filter(is_doubtful).map(|entry| entry.index).collect();
    // A guide words its headings as trouble at several levels, and only their words tell which are errors.
    let groups: HashSet<usize> = taken.iter().filter_map(|entry| entry.heading.parent).collect();
    let is_stray =
        |entry: &&Entry| entry.is_evident && entry.heading.level <= level && !groups.contains(&entry.index);
    if !is_vouched && !have_codes && !have_keys && 4 * others.iter().filter(is_stray).count() > taken.len() {
        taken.clear();
    }
    Entries { taken, doubtful, have_codes }
}

fn candidates(document: &Document, is_about_errors: bool) -> Vec<Entry<'_>> {
    let (headings, title) = (&document.headings, document.title().map(|title| title.start));
    let mut uses: HashMap<&str, usize> = HashMap::default();
    headings.iter().for_each(|heading| *uses.entry(&heading.text).or_default() += 1);
    let many = |test: fn(&Heading) -> bool| {
        2 * headings.iter().filter(|heading| test(heading)).count() >= headings.len()
    };
    // One `[beta]` is a remark, and one `error-handling` the label of a chapter.
    let have_brackets = many(|heading| heading.text.ends_with(']'));
    let have_labels = many(|heading| label(heading).is_some());
    let have_leading = many(|heading| leading_code(&heading.text).is_some());

    let mut entries = Vec::new();
    for (index, heading) in headings.iter().enumerate() {
        let (text, is_title) = (&*heading.text, Some(heading.start) == title);
        let below = document.below(index);
        let trailing = trailing_code(text).filter(|(_, code)| match evidence::is_code(code) {
            // Among `E_FULL (1)` and `E_SHUT (3)`, the number of `Unused (2)` is no code.
            true => !have_leading || code.contains(char::is_alphabetic),
            false => have_brackets && text.ends_with(']'),
        });
        let code = (leading_code(text).map(Code::Leading))
            .or(trailing.map(|(words, code)| Code::Trailing(words, code)))
            .or(label(heading).filter(|_| have_labels && !is_title).map(Code::Label))
            .or(quoted_anchor(heading, below).filter(|_| is_about_errors && !is_title).map(Code::Label));
        // A heading that recurs, such as `Wrong`, is a part of each error.
        let is_option =
            document.chapters(heading.parent).any(|above| above.text.eq_ignore_ascii_case("options"));
        let is_part =
            uses[text] > 1 || field_of_heading(text).is_some() || evidence::is_chapter(text) || is_option;
        let is_release =
            document.chapters(heading.parent).any(|above| HISTORY.contains(&&*above.text.to_lowercase()));
        // `2000 Network` or `2000 - 2999` may only head the codes of that range.
        let is_range = matches!(code, Some(Code::Leading(first)) if first.ends_with("00")
            && (below.trim().is_empty() || after_code(text, first).starts_with(char::is_numeric))
            && headings.get(index + 1).is_some_and(|next| next.parent == Some(index) && leading_code(&next.text).is_some()));
        if text.is_empty() || is_release || is_range || code.is_none() && (is_part || is_title) {
            continue;
        }
        let mut entry = Entry { index, heading, code, is_evident: false };
        let mut parts =
            headings[index + 1..].iter().take_while(|next| field_of_heading(&next.text).is_some());
        entry.is_evident = match code {
            Some(Code::Leading(code) | Code::Trailing(_, code)) if evidence::is_error_code(code) => true,
            Some(Code::Label(_)) => true,
            Some(_) if is_about_errors => true,
            _ => {
                evidence::tells_of_failure(entry.text())
                    || evidence::explains_an_error(below)
                    || parts.any(|part| field_of_heading(&part.text) == Some("solutions"))
                    || is_about_errors && (entry.is_name() || Quote::opening(below).is_some())
            }
        };
        entries.push(entry);
    }
    entries
}

impl Entry<'_> {
    fn text(&self) -> &str {
        self.class().unwrap_or(&self.heading.text)
    }

    fn is_name(&self) -> bool {
        evidence::is_name(self.text()) || evidence::is_constant(self.text())
    }

    fn class(&self) -> Option<&str> {
        self.heading.text.strip_prefix("Class: ").filter(|class| !class.contains(' '))
    }

    /// A heading is a code, perhaps with its message, or one word that names the error, or words. In the last case a
    /// stated id is the code, since it is what a log's link to the docs ends in. Returns whether the words only stand
    /// in for a message.
    pub fn fill(&self, config: &CatalogueConfig, row: &mut Row) -> bool {
        row.set(CatalogueField::Class, Vec::from_iter(self.class().map(str::to_owned)));
        let (text, stated_id) = (self.text(), self.heading.stated_id.as_deref());
        let is_key = !text.contains(' ') && (stated_id.is_none() || evidence::is_name(text));
        let (key, message, title) = match self.code {
            Some(Code::Leading(code)) => match after_code(&text[text.find(code).unwrap_or(0)..], code) {
                // `E3 (deprecated)` has a remark, which no log shows.
                rest if rest.starts_with('(') && rest.find(')') == Some(rest.len() - 1) => {
                    (Some(code), "", text)
                }
                // `E3 DISK_FULL` has a name, and says nothing of what is printed.
                rest if evidence::is_name(rest) || evidence::is_constant(rest) => (Some(code), "", rest),
                rest => (Some(code), rest, ""),
            },
            Some(Code::Trailing(words, code)) => (Some(code), words, words),
            Some(Code::Label(code)) => (Some(code), text, text),
            None if is_key => (Some(text), "", ""),
            None => (stated_id, text, if stated_id.is_some() { text } else { "" }),
        };
        row.set(CatalogueField::Message, vec![message.to_owned()]);
        row.set(CatalogueField::Title, vec![title.to_owned()]);
        *(if config.keys_are_codes == Some(false) { &mut row.name } else { &mut row.code }) =
            key.map(str::to_owned);
        message == title
    }
}

/// The code with which a heading starts, also after a word such as `Error`. `2` in `2 Basics` numbers a chapter.
pub fn leading_code(heading: &str) -> Option<&str> {
    let is_label = |word: &&str| {
        ["error", "warning", "exit", "code"].iter().any(|label| word.eq_ignore_ascii_case(label))
    };
    let mut words = heading.split_whitespace().map(|word| word.trim_matches([':', '[', ']', '#', ',']));
    let word = words.find(|word| !is_label(word))?;
    let is_chapter =
        word.len() <= 2 && word.parse::<u8>().is_ok() && heading.starts_with(&format!("{word} "));
    (evidence::is_code(word) && !is_chapter).then_some(word.trim_end_matches('.'))
}

/// The words of a heading, and the one in brackets at its end.
fn trailing_code(heading: &str) -> Option<(&str, &str)> {
    let (words, code) = heading.strip_suffix([']', ')'])?.rsplit_once(['[', '('])?;
    (words.ends_with(' ') && !code.is_empty() && !code.contains(' ')).then(|| (words.trim_end(), code))
}

fn label(heading: &Heading) -> Option<&str> {
    let (_, labels) = heading.ids.split_last()?;
    let mut labels = labels.iter().filter(|id| Some(*id) != heading.stated_id.as_ref());
    labels.find_map(|id| {
        let (prefix, code) = id.split_once(['_', '-'])?;
        (["error", "err", "code"].contains(&prefix) && !code.is_empty()).then_some(code)
    })
}

/// `no-lid` of `## <a id="no-lid"></a>The lid is off`, where the text `below` has `` `no-lid` ``.
fn quoted_anchor<'a>(heading: &'a Heading, below: &str) -> Option<&'a str> {
    let (_, anchors) = heading.ids.split_last().filter(|_| heading.text.contains(' '))?;
    let mut anchors = anchors.iter().filter(|id| Some(*id) != heading.stated_id.as_ref());
    anchors.find(|id| below.contains(&format!("`{id}`"))).map(String::as_str)
}
