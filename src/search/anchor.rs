//! Anchors: hashes of short pieces of a message that any log with that message must also hold.
//!
//! A piece starts at a word. It is a run of [`ANCHOR_RUN_LENGTH`] characters or, where a message has none, one word.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::constants::{ANCHOR_RUN_LENGTH, FILTER_PROBES, FILTER_ZERO};
use super::text::{Kind, Text};

/// The anchor of the run that starts with `word`. Runs have no digits, or every time stamp would be a new one.
pub fn of_run(text: &Text, word: &Range<usize>) -> Option<u32> {
    let run = word.start..word.start + ANCHOR_RUN_LENGTH;
    let chars = text.chars.get(run.clone())?;
    run.into_iter().all(|at| text.kind(at) != Kind::Digit).then(|| hash(chars))
}

pub fn of_word(text: &Text, word: &Range<usize>) -> u32 {
    hash(&text.chars[word.clone()])
}

/// The anchor of a number that counts as a code only after a cue, as in `error #418`.
pub fn of_number(text: &Text, word: &Range<usize>) -> u32 {
    !of_word(text, word)
}

/// The anchor of a hexadecimal code, however it is written.
pub fn of_hex(value: u32) -> u32 {
    hash(&[0, (value >> 16) as u16, value as u16])
}

/// FNV-1a, with a last step that spreads the high bits.
pub fn hash(chars: &[u16]) -> u32 {
    let hash =
        chars.iter().fold(0x811c_9dc5_u32, |hash, &unit| (hash ^ u32::from(unit)).wrapping_mul(0x0100_0193));
    (hash ^ (hash >> 15)).wrapping_mul(0x85eb_ca6b)
}

/// A Bloom filter of the site's anchors, six bits to a character. It tells which pieces of a log are worth a
/// fetch, and is wrong for about one in a hundred.
#[derive(Serialize, Deserialize)]
pub struct Filter(String);

impl Filter {
    const BITS_PER_ANCHOR: usize = 10;

    pub fn new(anchors: &[u32]) -> Self {
        let mut digits = vec![0_u8; (anchors.len() * Self::BITS_PER_ANCHOR).div_ceil(6).max(64)];
        for &anchor in anchors {
            for (at, mask) in Self::probes(anchor, digits.len()) {
                digits[at] |= mask;
            }
        }
        Self(digits.into_iter().map(|digit| char::from(FILTER_ZERO + digit)).collect())
    }

    pub fn may_hold(&self, anchor: u32) -> bool {
        let digits = self.0.as_bytes();
        let is_set = |(at, mask): (usize, u8)| digits[at].wrapping_sub(FILTER_ZERO) & mask != 0;
        !digits.is_empty() && Self::probes(anchor, digits.len()).all(is_set)
    }

    fn probes(anchor: u32, digits: usize) -> impl Iterator<Item = (usize, u8)> {
        (1..=FILTER_PROBES).map(move |probe| {
            let bit = anchor.wrapping_add(probe.wrapping_mul(anchor.rotate_left(16))) as usize % (digits * 6);
            (bit / 6, 1 << (bit % 6))
        })
    }
}
