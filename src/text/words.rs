//! The words of prose and of names in code, and whether one text says more than others.

/// Words that say nothing by themselves about an error.
const FILLERS: &str = "a an the this that it its of to in on for from by with and or if when is are was be been has have \
    we not no error err exception thrown throw throws raised raise raises returned return returns indicates indicate \
    signals occurs occurred given specified";

/// Two words that share so many letters at their start are forms of one: `validate`, `validation`.
const STEM_LENGTH: usize = 5;

/// Whether `word`, in any letter case, is one of the words of `list`.
pub fn is_among(word: &str, list: &str) -> bool {
    list.split_ascii_whitespace().any(|listed| listed.eq_ignore_ascii_case(word))
}

/// `maxRetries` and `max_retries` are two words each, and `can't` is one.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '\'').flat_map(|name| {
        let mut rest = name.trim_matches('\'');
        std::iter::from_fn(move || {
            let hump = rest
                .as_bytes()
                .windows(2)
                .position(|pair| pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase());
            let word;
            (word, rest) = rest.split_at(hump.map_or(rest.len(), |at| at + 1));
            Some(word).filter(|word| !word.is_empty())
        })
    })
}

/// The words of an identifier, which are ASCII letters only: `HTTPError2` has `HTTP` and `Error`.
pub fn name_words(name: &str) -> impl Iterator<Item = &str> {
    let mut rest = name;
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(|c: char| !c.is_ascii_alphabetic());
        let capitals = rest.bytes().take_while(u8::is_ascii_uppercase).count();
        let small = rest[capitals..].bytes().take_while(u8::is_ascii_lowercase).count();
        let (word, after) =
            rest.split_at(if capitals > 1 && small > 0 { capitals - 1 } else { capitals + small });
        rest = after;
        Some(word).filter(|word| !word.is_empty())
    })
}

/// How many different words of `text` are also in one of `others`.
#[cfg(feature = "scan-core")]
pub fn shared_words(text: &str, others: &[&str]) -> usize {
    new_words(text, &[]) - new_words(text, others)
}

/// How many different words of `text` are in none of `known`.
pub fn new_words(text: &str, known: &[&str]) -> usize {
    let stem =
        |word: &str| word.to_lowercase().trim_end_matches('s').chars().take(STEM_LENGTH).collect::<String>();
    let mut seen: std::collections::BTreeSet<String> =
        known.iter().flat_map(|text| words(text)).map(stem).collect();
    words(text).filter(|word| !is_among(word, FILLERS) && seen.insert(stem(word))).count()
}
