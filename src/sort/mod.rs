//! Sorting by a closure, with one copy of the algorithm for the whole program.
//!
//! `slice::sort_by` is compiled anew for each closure, and those copies would be a tenth of errbook's machine code and
//! of its compile time. Here only positions are sorted, and the items are then moved into place.

use std::cmp::Ordering;

/// Both sorts are stable.
pub trait Sort<T> {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    /// Calls `key` once for each item.
    fn order_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K);
}

impl<T> Sort<T> for [T] {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        let sources = sorted_positions(self.len(), &|a, b| compare(&self[a], &self[b]));
        rearrange(sources, &mut |a, b| self.swap(a, b));
    }

    fn order_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        let mut keys = Vec::with_capacity(self.len());
        for item in &*self {
            keys.push(key(item));
        }
        let sources = sorted_positions(self.len(), &|a, b| keys[a].cmp(&keys[b]));
        rearrange(sources, &mut |a, b| self.swap(a, b));
    }
}

fn sorted_positions(length: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut positions: Vec<usize> = (0..length).collect();
    positions.sort_by(|&a, &b| compare(a, b));
    positions
}

/// Moves the item at `sources[n]` to position `n`, one cycle of the permutation at a time.
fn rearrange(mut sources: Vec<usize>, swap: &mut dyn FnMut(usize, usize)) {
    for start in 0..sources.len() {
        let mut at = start;
        loop {
            // A position that is its own source is done.
            let source = std::mem::replace(&mut sources[at], at);
            if source == start {
                break;
            }
            swap(at, source);
            at = source;
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn the_order_is_that_of_the_standard_stable_sort(items: Vec<(u8, u8)>) {
            let key = |item: &(u8, u8)| item.0 % 8;
            let [mut expected, mut by_key, mut by_comparison] = [items.clone(), items.clone(), items];
            expected.sort_by_key(key);
            by_key.order_by_key(key);
            by_comparison.order_by(|a, b| key(a).cmp(&key(b)));
            prop_assert_eq!(&by_key, &expected);
            prop_assert_eq!(&by_comparison, &expected);
        }
    }
}
