//! Counts positions once for every order of their heaps.

use moore_rules::Heap;

use crate::{index, isa::Isa, run::Run};

/// The factorials of up to so many fit a word, whose arithmetic is far quicker.
const FEW: usize = 20;

/// The distinct orders of ascending heaps. No step exceeds the result times the number of heaps.
#[inline]
pub(crate) fn arrangements(heaps: &[Heap]) -> u128 {
    arrangements_among(heaps, heaps.len())
}

/// The distinct orders of `count` heaps: these ascending ones, and others that equal none.
#[inline]
fn arrangements_among(heaps: &[Heap], count: usize) -> u128 {
    let runs = heaps.windows(2).scan(1, |repeats: &mut u64, pair| {
        *repeats = if pair[0] == pair[1] { *repeats + 1 } else { 1 };
        Some(*repeats)
    });
    if count <= FEW {
        let all: u64 = (2..count as u64 + 1).product();
        let alike: u64 = runs.product();
        return if alike == 1 { all } else { all / alike }.into();
    }
    let placed = (2..=count as u128).zip(runs.chain(std::iter::repeat(1)));
    placed.fold(1, |orders, (placed, repeats)| orders * placed / u128::from(repeats))
}

/// The arrangements of all the positions of `run` whose bits are set in `losses`.
///
/// A *triangle* is the positions that differ only in their two smallest heaps. Most have one number of
/// arrangements. The others end a row, where those two heaps are equal, or lie in the last row, where
/// the second equals the third. So it is enough to count the bits of four kinds in each triangle.
pub(crate) fn losing_tuples(run: &Run<'_>, losses: &[u64]) -> u128 {
    let cursor = run.cursor();
    let (ceiling, mut heaps) = (cursor.ceiling(), cursor.heaps().to_vec());
    Isa::detect().run(
        #[inline(always)]
        || {
            if heaps.len() == 1 {
                return ones(losses, 0, run.positions()).into();
            }
            let (mut tuples, mut at) = (0, 0);
            while at < run.positions() {
                let third = heaps.get(2).copied().unwrap_or(Heap::MAX);
                let last_row = third.min(ceiling[1]);
                let mut rows = Rows { losses, len: run.positions(), at, most: ceiling[0] };
                let below = rows.count(heaps[0], heaps[1]..third.min(last_row + 1));
                let start = if heaps[1] == third { heaps[0] } else { 0 };
                let level = rows.count(start, third..last_row + 1);
                at = rows.at;
                // The two smallest heaps are only read through the counts.
                for (counts, second) in [(below, None), (level, Some(third))] {
                    tuples += weighed(counts, second, &mut heaps);
                }
                next_triangle(&mut heaps, ceiling);
            }
            tuples
        },
    )
}

/// The arrangements of so many positions whose two smallest heaps differ, and so many where they are
/// equal. The second heap is `second`, or else below the third.
#[inline(always)]
fn weighed([unequal, equal]: [u64; 2], second: Option<Heap>, heaps: &mut [Heap]) -> u128 {
    if unequal + equal == 0 {
        return 0;
    }
    let (shared, tied) = match second {
        None => (2, 1),
        Some(second) => {
            heaps[1] = second;
            (1, heaps[1..].iter().take_while(|&&heap| heap == second).count() as u64)
        }
    };
    let orders = arrangements_among(&heaps[shared..], heaps.len());
    let orders_if_equal = match u64::try_from(orders) {
        Ok(orders) => (orders / (tied + 1)).into(),
        Err(_) => orders / u128::from(tied + 1),
    };
    u128::from(unequal) * orders + u128::from(equal) * orders_if_equal
}

/// Moves to the first position of the next triangle below `ceiling`, if there is one.
#[inline(always)]
fn next_triangle(heaps: &mut [Heap], ceiling: &[Heap]) {
    let limit = |at: usize| heaps.get(at + 1).map_or(ceiling[at], |&next| next.min(ceiling[at]));
    if let Some(raised) = (2..heaps.len()).find(|&at| heaps[at] < limit(at)) {
        heaps[raised] += 1;
        heaps[..raised].fill(0);
    }
}

/// Reads `len` bits a row at a time.
struct Rows<'a> {
    losses: &'a [u64],
    len: usize,
    at: usize,
    /// The ceiling of the smallest heap.
    most: Heap,
}

impl Rows<'_> {
    /// The set bits in the rows of these second heaps, of which the first begins at a smallest heap of
    /// `start`: those where the two heaps differ, and those where they are equal.
    #[inline(always)]
    fn count(&mut self, start: Heap, seconds: std::ops::Range<Heap>) -> [u64; 2] {
        if seconds.is_empty() {
            return [0; 2];
        }
        let (mut end, mut equal) = ((self.at as u64).wrapping_sub(start), 0_u64);
        for second in seconds {
            end = end.wrapping_add(second.min(self.most)).wrapping_add(1);
            if end > self.len as u64 {
                break;
            }
            let last = index(end - 1);
            let is_equal = u64::from(second <= self.most);
            equal = equal.wrapping_add(self.losses[last / 64] >> (last % 64) & is_equal);
        }
        let end = index(end.min(self.len as u64));
        let all = ones(self.losses, std::mem::replace(&mut self.at, end), end);
        [all - equal, equal]
    }
}

/// The set bits from `start` up to `end`.
#[inline(always)]
fn ones(words: &[u64], start: usize, end: usize) -> u64 {
    let below = |at: usize| words.get(at / 64).map_or(0, |word| word & ((1 << (at % 64)) - 1));
    let whole = words[start / 64..end / 64].iter();
    let whole = whole.fold(0, |sum: u64, word| sum.wrapping_add(word.count_ones().into()));
    whole + u64::from(below(end).count_ones()) - u64::from(below(start).count_ones())
}

#[cfg(test)]
mod tests {
    use moore_rules::{Board, Measure, Play, Position};
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;
    use crate::run::{Piece, Values};

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(26), failure_persistence: None, ..ProptestConfig::with_cases(600)
        })]

        #[test]
        fn triangles_count_what_single_positions_do(
            ceiling in prop_oneof![
                prop::collection::vec(0..14_u64, 1..7),
                prop::collection::vec(0..200_u64, 1..4),
                prop::collection::vec(0..4_u64, 21..26),
            ],
            mut words in prop::collection::vec(any::<u64>(), 1..12),
            spare in 0..64_u64,
            percent in 0..=100_u64,
        ) {
            let board = Board::below(&Position::sorting(ceiling)).unwrap();
            let len = index(board.positions().min(64 * words.len() as u64 - spare));
            words.truncate(len.div_ceil(64));
            *words.last_mut().unwrap() &= !0 >> (len.wrapping_neg() % 64);
            let first_rank = (board.positions() - len as u64) * percent / 100;
            let piece = Piece { first_rank, len, values: Values::Losses(&words) };
            let run = Run { board: &board, measure: Measure::Outcome, play: Play::Normal, piece };
            let mut plain = 0;
            run.for_each_loss(|heaps, _| plain += arrangements(heaps));
            prop_assert_eq!(losing_tuples(&run, &words), plain);
        }
    }
}
