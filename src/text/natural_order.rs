//! The order in which people expect codes and releases: `TS2` before `TS10`, and `0.9` before `0.10`.

use std::cmp::Ordering;

/// Compares runs of digits as numbers, and letters without regard to case. Only equal texts are equal.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct NaturalOrder<'a>(pub &'a str);

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Piece<'a> {
    /// Without its leading zeros, so that the longer number is the greater, however long it is.
    Number {
        length: usize,
        digits: &'a [u8],
    },
    Other(u8),
}

impl<'a> NaturalOrder<'a> {
    fn pieces(self) -> impl Iterator<Item = Piece<'a>> {
        self.0.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit()).map(|run| {
            if run[0].is_ascii_digit() {
                let digits = &run[run.iter().take_while(|&&digit| digit == b'0').count()..];
                Piece::Number { length: digits.len(), digits }
            } else {
                Piece::Other(run[0].to_ascii_uppercase())
            }
        })
    }
}

impl Ord for NaturalOrder<'_> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.pieces().cmp(other.pieces()).then_with(|| self.0.cmp(other.0))
    }
}

impl PartialOrd for NaturalOrder<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
