//! Tells whether two messages have nearly the same words.

use crate::model::message;

/// Bounds the comparison, whose work is the product of the two lengths.
const MAX_COMPARED_WORDS: usize = 64;
const ARTICLES: [&str; 3] = ["a", "an", "the"];
/// `t` is what remains of "can't".
const NEGATIONS: [&str; 6] = ["not", "no", "never", "cannot", "t", "without"];

/// The words of a message in lower case and with a space between them, without its articles, punctuation and placeholders.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct MessageWords(Box<str>);

impl MessageWords {
    /// `None` for a message that has no words.
    pub fn of(message: &str) -> Option<Self> {
        let words = message::literals(message).flat_map(|text| text.split(|c: char| !c.is_alphanumeric()));
        // A capital "A" within a sentence is a name, as in "input A is empty".
        let is_article = |position: usize, word: &str| {
            ARTICLES.contains(&word) || position == 0 && ARTICLES.contains(&&*word.to_lowercase())
        };
        let words =
            words.filter(|word| !word.is_empty()).enumerate().filter(|(at, word)| !is_article(*at, word));
        let words: Vec<String> = words.map(|(_, word)| word.to_lowercase()).collect();
        (!words.is_empty()).then(|| Self(words.join(" ").into()))
    }

    fn words(&self) -> impl Iterator<Item = &str> {
        self.0.split(' ')
    }

    /// They may differ by typos, or by one word added to four, but not in a negation. One word for another may
    /// make another error, however long the message: a "read lock" is no "write lock".
    pub fn is_nearly(&self, other: &Self) -> bool {
        let negations = |wording: &Self| wording.words().filter(|word| NEGATIONS.contains(word)).count();
        self.words().count().max(other.words().count()) <= MAX_COMPARED_WORDS
            && negations(self) == negations(other)
            && self.percent_shared(other) >= 88
            && self.count_shared(other) == self.words().count().min(other.words().count())
    }

    /// The share of their words that the two have in the same order.
    pub fn percent_shared(&self, other: &Self) -> usize {
        let count = |wording: &Self| wording.words().take(MAX_COMPARED_WORDS).count();
        200 * self.count_shared(other) / (count(self) + count(other))
    }

    fn count_shared(&self, other: &Self) -> usize {
        let [ours, theirs]: [Vec<&str>; 2] =
            [self, other].map(|it| it.words().take(MAX_COMPARED_WORDS).collect());
        // One row of the table of longest common subsequences.
        let mut lengths = vec![0; theirs.len() + 1];
        for word in &ours {
            let mut diagonal = 0;
            for (at, other) in theirs.iter().enumerate() {
                let length =
                    if is_same_word(word, other) { diagonal + 1 } else { lengths[at].max(lengths[at + 1]) };
                diagonal = std::mem::replace(&mut lengths[at + 1], length);
            }
        }
        lengths[theirs.len()]
    }
}

/// One slip within a long word counts as a typo. In "mount" and "count", or "shard1" and "shard2", it does not.
fn is_same_word(a: &str, b: &str) -> bool {
    let is_long_word =
        |word: &str| (6..40).contains(&word.len()) && word.bytes().all(|byte| byte.is_ascii_alphabetic());
    a == b || is_long_word(a) && is_long_word(b) && a[..1] == b[..1] && strsim::osa_distance(a, b) == 1
}
