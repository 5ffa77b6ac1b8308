//! Other spellings of a typed word: its forms (`leaked`, `leaks`), and what it may be a typo for.

use super::constants::{MAX_CORRECTIONS, SHORTEST_SPELLING, TWO_TYPOS_LENGTH, WORD_ENDINGS};

/// Only words of plain letters have forms and typos.
pub fn is_word(term: &str) -> bool {
    term.len() >= SHORTEST_SPELLING && term.bytes().all(|byte| byte.is_ascii_lowercase())
}

/// What all forms of `word` start with: `leak` for `leaked`, `drop` for `dropping`.
pub fn stem(word: &str) -> &str {
    let stem =
        WORD_ENDINGS.iter().find_map(|ending| word.strip_suffix(ending).filter(|stem| stem.len() >= 3));
    match stem.map(str::as_bytes) {
        Some([_, _, .., a, b]) if a == b => &word[..stem.map_or(0, str::len) - 1],
        _ => stem.unwrap_or(word),
    }
}

/// Whether `word` is `stem` with an ending, before which its last letter may be doubled.
pub fn is_form(word: &str, stem: &str) -> bool {
    let is_ending = |rest: &str| rest.is_empty() || WORD_ENDINGS.contains(&rest);
    let last = &stem[stem.len() - 1..];
    word.strip_prefix(stem)
        .is_some_and(|rest| is_ending(rest) || rest.strip_prefix(last).is_some_and(is_ending))
}

/// The words of `lists` that are nearest to `typed`. Each list has its commonest words first.
pub fn corrections(typed: &str, lists: &[Vec<String>]) -> Vec<String> {
    let allowed = if typed.len() >= TWO_TYPOS_LENGTH { 2 } else { 1 };
    let words = lists.iter().flat_map(|list| list.iter().enumerate());
    let mut near: Vec<_> = words
        .map(|(rank, word)| (strsim::osa_distance(typed, word), rank, word))
        .filter(|(distance, ..)| (1..=allowed).contains(distance))
        .collect();
    near.sort_unstable();
    let nearest = near.iter().take_while(|(distance, ..)| *distance == near[0].0);
    nearest.take(MAX_CORRECTIONS).map(|(_, _, word)| word.to_string()).collect()
}
