//! A phrase of a `match` rule: whole words, in any letter case and with any punctuation between them.
//!
//! `(a|b c)` is a choice, `...` stands for a few words or values, and `pars*` for any word that starts so.

use crate::model::message::Part;

/// How many words or values `...` may stand for.
const MAX_GAP: usize = 4;

/// Choices multiply, so a phrase is cut off at this many.
const MAX_VARIANTS: usize = 1000;

/// The words of a message, in lower case. A placeholder is an empty word: its name is no part of the wording.
pub struct Words(Vec<String>);

impl Words {
    pub fn of(message: &[Part]) -> Self {
        let words = message.iter().flat_map(|part| match part {
            Part::Literal(text) => split(text, |_| false),
            Part::Placeholder(_) => vec![String::new()],
        });
        Self(words.collect())
    }

    /// Each word's place, with the keys under which a phrase that starts there is filed.
    pub fn keys(&self) -> impl Iterator<Item = (usize, [char; 2])> {
        self.0.iter().enumerate().flat_map(|(place, word)| {
            let [first, second] = key_of(word);
            let short = (second != ' ').then_some([first, ' ']);
            [Some([first, second]), short].into_iter().flatten().map(move |key| (place, key))
        })
    }
}

pub struct Phrase(Vec<Step>);

struct Step {
    word: String,
    is_prefix: bool,
    follows_gap: bool,
}

impl Phrase {
    /// One phrase for each way to make the choices in `written`.
    pub fn all_of(written: &str) -> impl Iterator<Item = Self> {
        variants(written).into_iter().filter_map(|variant| {
            let runs = variant.replace('…', "...");
            let steps = runs.split("...").flat_map(|run| {
                split(run, |c| c == '*').into_iter().enumerate().map(|(place, word)| Step {
                    is_prefix: word.ends_with('*'),
                    word: word.replace('*', ""),
                    follows_gap: place == 0,
                })
            });
            let steps: Vec<_> = steps.filter(|step| !step.word.is_empty()).collect();
            (!steps.is_empty()).then_some(Self(steps))
        })
    }

    pub fn key(&self) -> [char; 2] {
        key_of(&self.0[0].word)
    }

    /// In bytes, so that a character of Chinese or Japanese counts as three letters.
    pub fn length(&self) -> usize {
        self.0.iter().map(|step| step.word.len()).sum()
    }

    pub fn is_at(&self, Words(words): &Words, start: usize) -> bool {
        if !self.0[0].fits(&words[start]) {
            return false;
        }
        // The places at which the steps so far can end.
        let mut ends = vec![start];
        for step in &self.0[1..] {
            let reach = 1 + if step.follows_gap { MAX_GAP } else { 0 };
            ends = ends.iter().flat_map(|end| end + 1..=end + reach).collect();
            ends.retain(|&place| words.get(place).is_some_and(|word| step.fits(word)));
            ends.sort_unstable();
            ends.dedup();
        }
        !ends.is_empty()
    }
}

impl Step {
    fn fits(&self, word: &str) -> bool {
        if self.is_prefix { word.starts_with(&self.word) } else { word == self.word }
    }
}

fn key_of(word: &str) -> [char; 2] {
    let mut letters = word.chars();
    [letters.next().unwrap_or(' '), letters.next().unwrap_or(' ')]
}

/// A name such as `read_timeout` is one word. In scripts that leave no spaces, each character is one.
fn split(text: &str, is_also_in_word: fn(char) -> bool) -> Vec<String> {
    let is_unspaced = |c: char| matches!(c, '\u{e00}'..='\u{eff}' | '\u{3040}'..='\u{9fff}');
    let text = text.to_lowercase();
    let runs = text.split(|c: char| !c.is_alphanumeric() && c != '_' && !is_also_in_word(c));
    let words = runs.flat_map(|run| run.split_inclusive(is_unspaced)).flat_map(|piece| {
        let (spaced, last) = piece.split_at(piece.trim_end_matches(is_unspaced).len());
        [spaced, last]
    });
    words.filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

fn variants(written: &str) -> Vec<String> {
    let (mut variants, mut rest) = (vec![String::new()], written);
    while let Some((before, after)) = rest.split_once('(')
        && let Some((choices, after)) = after.split_once(')')
    {
        let extended = variants
            .iter()
            .flat_map(|start| choices.split('|').map(move |choice| format!("{start}{before} {choice} ")));
        (variants, rest) = (extended.take(MAX_VARIANTS).collect(), after);
    }
    variants.into_iter().map(|start| start + rest).collect()
}
