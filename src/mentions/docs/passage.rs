//! Takes from a section the few lines that explain each error that it is about.

use foldhash::HashSet;

use super::place::{Place, TROUBLE_STEMS, is_fence, is_topic, opens};
use super::quotes::{Quote, Quotes, SURE_WORDS};
use super::sections::{Block, CELL_BREAK, Section, Shape};
use crate::mentions::has_stem;
use crate::text;

const MAX_LENGTH: usize = 900;
const MAX_BLOCKS: usize = 5;
const MAX_FENCE_LINES: usize = 16;
/// With fewer words beside the message, a passage explains nothing.
const MIN_NEW_WORDS: usize = 4;
/// These explain nothing: "You might see errors such as".
const ANNOUNCING_WORDS: &str = "you may might will see get errors message such as like";
/// A block that names more errors is a list of them.
const MAX_ERRORS: usize = 2;
/// How the paragraph after an error's output goes on about it.
const SEQUEL_STEMS: &str = "this that these fix solve resolve avoid workaround instead reason because then";

pub struct Passage {
    pub error: usize,
    pub standing: Standing,
    pub excerpt: String,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    Passing,
    /// The error is in the heading, or starts the row or paragraph.
    Topic,
}

/// At most one for each error. `is_in_guide` says that the whole file is about problems.
pub fn all_in(section: &Section, is_in_guide: bool, quotes: &Quotes) -> Vec<Passage> {
    let (title, blocks) = (section.title.as_deref().unwrap_or_default(), &section.blocks[..]);
    let found: Vec<Vec<Quote>> = blocks.iter().map(|block| quotes.find(&block.text)).collect();
    // An explanation ends where that of another error starts.
    let end_for = |error: usize, from: usize| {
        let starts_other = |&index: &usize| {
            found[index].iter().all(|quote| quote.error != error)
                && found[index]
                    .iter()
                    .any(|quote| is_fence(&blocks[index]) || opens(&blocks[index].text, quote))
        };
        (from..blocks.len()).take(MAX_BLOCKS).find(starts_other).unwrap_or(blocks.len())
    };
    let mut passages = Vec::new();
    let mut add = |quote: &Quote, quoted: &str, standing, blocks: &[Block]| {
        let prose: Vec<&str> =
            blocks.iter().filter(|block| !is_fence(block)).map(|block| &*block.text).collect();
        let excerpt = excerpt(blocks, &quoted[quote.span.clone()]);
        if text::new_words(&prose.join(" "), &[&quoted[quote.span.clone()], ANNOUNCING_WORDS])
            >= MIN_NEW_WORDS
            && !excerpt.is_empty()
        {
            passages.push(Passage { error: quote.error, standing, excerpt });
        }
    };
    for quote in quotes.find(title) {
        let is_whole = text::words(title).count() == text::words(&title[quote.span.clone()]).count();
        let start = || blocks.iter().take(2).map(|block| &*block.text).chain([title]);
        let is_error = quote.is_own_code
            || quote.word_count >= SURE_WORDS
            || start().any(|it| has_stem(it, TROUBLE_STEMS));
        if is_error && (quote.word_count > 0 || quote.is_own_code || is_whole) {
            add(&quote, title, Standing::Topic, &blocks[..end_for(quote.error, 0)]);
        }
    }
    for (index, block) in blocks.iter().enumerate() {
        let places: HashSet<_> = found[index].iter().map(|quote| quote.span.start).collect();
        let before = index
            .checked_sub(1)
            .filter(|&before| !is_fence(&blocks[before]) && blocks[before].shape != Shape::Row);
        let place = Place { block, title, before: before.map(|before| &*blocks[before].text), is_in_guide };
        for quote in found[index].iter().filter(|quote| places.len() <= MAX_ERRORS && place.is_about(quote)) {
            let is_topic = is_topic(block, quote);
            let is_only_quote = is_fence(block)
                || text::new_words(&block.text, &[&block.text[quote.span.clone()]]) < MIN_NEW_WORDS;
            let rest = &blocks[index + 1..end_for(quote.error, index + 1)];
            let is_question = block.text.ends_with('?');
            let goes_on = |next: &Block| {
                is_in_guide || has_stem(&next.text, SEQUEL_STEMS) || has_stem(&next.text, TROUBLE_STEMS)
            };
            let (start, following) = match block.shape {
                Shape::Row => (index, 0),
                Shape::Item if rest.first().is_some_and(|next| next.shape == Shape::Item) => (index, 0),
                // A section of a troubleshooting guide that starts with an error goes on about it.
                _ if is_in_guide && index <= 1 && section.id.is_some() => (0, rest.len()),
                _ if is_only_quote => (
                    before.filter(|_| !is_topic || blocks[index - 1].text.ends_with(':')).unwrap_or(index),
                    with_announced(rest, if is_topic || rest.first().is_some_and(goes_on) { 2 } else { 0 }),
                ),
                _ if is_question && rest.is_empty() => continue,
                _ if is_question => (index, with_announced(rest, 1)),
                _ => (index, with_announced(&blocks[index..=index + rest.len()], 1) - 1),
            };
            let standing = if is_topic { Standing::Topic } else { Standing::Passing };
            add(quote, &block.text, standing, &blocks[start..=index + following]);
        }
    }
    let mut seen = HashSet::default();
    passages.retain(|passage| seen.insert(passage.error));
    passages
}

/// How many of `blocks` to take so as to have `count`, and the fence or the list that the last of them announces.
fn with_announced(blocks: &[Block], count: usize) -> usize {
    let count =
        blocks.iter().take(count).take_while(|block| !is_fence(block) && block.shape != Shape::Row).count();
    let is_announced = count > 0 && blocks[count - 1].text.ends_with(':');
    let items = blocks[count..].iter().take_while(|block| block.shape == Shape::Item).count();
    if is_announced { count + items.max(1).min(blocks.len() - count) } else { count }
}

/// The first of `blocks` that fit, without an announcement of one that does not. `quoted` is what was found in them.
fn excerpt(blocks: &[Block], quoted: &str) -> String {
    let mut parts: Vec<String> = Vec::new();
    for block in blocks.iter().take(MAX_BLOCKS) {
        let part = match block.shape {
            Shape::Output | Shape::Code => shortened_code(&block.text, quoted).map(|code| {
                let fence = text::delimiter(&code, '`', 3);
                format!("{fence}\n{code}\n{fence}")
            }),
            Shape::Row => {
                let adds = |cell: &&str| !cell.contains(quoted) || text::new_words(cell, &[quoted]) > 0;
                let cells = block.text.split(CELL_BREAK).filter(adds);
                Some(cells.map(|cell| text::shorten(cell, MAX_LENGTH)).collect::<Vec<_>>().join("\n\n"))
            }
            Shape::Item if blocks.len() > 1 => Some(format!("- {}", text::shorten(&block.text, MAX_LENGTH))),
            _ => Some(text::shorten(&block.text, MAX_LENGTH)),
        };
        let length: usize = parts.iter().map(String::len).sum();
        let Some(part) =
            part.filter(|part| parts.is_empty() && !is_fence(block) || length + part.len() <= MAX_LENGTH)
        else {
            break;
        };
        parts.push(part);
    }
    // A word by itself, such as "Solution", is a heading in all but its markup.
    while parts.len() > 1
        && parts.last().is_some_and(|last| last.ends_with(':') || last.chars().all(char::is_alphabetic))
    {
        parts.pop();
    }
    let excerpt = parts.join("\n\n");
    excerpt.strip_suffix(':').map(|start| format!("{start}…")).unwrap_or(excerpt)
}

/// Of a long fence only the lines with the message, and nothing if it does not have that.
fn shortened_code(code: &str, quoted: &str) -> Option<String> {
    if code.lines().count() <= MAX_FENCE_LINES {
        return Some(code.to_owned());
    }
    let start = code.find(quoted).filter(|_| quoted.contains(' '))?;
    let lines = code[code[..start].rfind('\n').map_or(0, |end| end + 1)..].lines();
    Some(lines.take(quoted.lines().count()).map(str::trim).collect::<Vec<_>>().join("\n"))
}
