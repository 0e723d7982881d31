//! The sizes of boards, worked out before any is made: a board with few heaps keeps long tables.

use moore_rules::{Board, Game, Heap, Limits, Position};

use crate::ConjectureError;

/// The positions of the full board, or `u64::MAX` if they are more.
pub(crate) fn positions(heaps: usize, max: Heap) -> u64 {
    let binomial = (1..=heaps as u128).try_fold(1, |product: u64, i| {
        u64::try_from(u128::from(product).checked_mul(u128::from(max) + i)? / i).ok()
    });
    binomial.unwrap_or(u64::MAX)
}

/// The largest heap of the largest full board with at most `most` positions.
pub(crate) fn largest_max(heaps: usize, most: u64) -> Heap {
    let most = most.clamp(1, Board::MAX_POSITIONS);
    let fits =
        |max: Heap| positions(heaps, max) <= most && (heaps == 1 || max <= Board::MAX_SECOND_HEAP);
    // It is found bit by bit, from the top.
    let bits = (0..=most.ilog2()).rev().map(|bit| 1 << bit);
    bits.fold(0, |max, bit| if fits(max | bit) { max | bit } else { max })
}

/// The same for labelled heaps.
pub(crate) fn largest_max_of_tuples(heaps: usize, most: u64) -> Heap {
    let fits = |&max: &Heap| {
        (0..heaps)
            .try_fold(1, |all: u64, _| all.checked_mul(max + 1))
            .is_some_and(|all| all <= most)
    };
    (1..).take_while(fits).last().unwrap_or(0)
}

/// The board below `ceiling`, and the limits that are left beside it.
pub(crate) fn below<'a>(
    game: &Game,
    ceiling: &Position,
    limits: &Limits<'a>,
) -> Result<(Board, Limits<'a>), ConjectureError> {
    // Each heap but the largest has a table of 8-byte entries, in a list that grows.
    let entries = ceiling.heaps().iter().rev().skip(1).map(|heap| heap.saturating_add(2));
    let left = limits.holding(entries.fold(0, u64::saturating_add).saturating_mul(3 * 8))?;
    Ok((game.board_below(ceiling)?, left))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_largest_board_fits_and_the_next_does_not() {
        for heaps in [1, 2, 3, 8, 64] {
            for most in [1, 2, 65, 20_000, 10_000_000] {
                let max = largest_max(heaps, most);
                let size = |max| Board::new(heaps, max).unwrap().positions();
                assert!(size(max) <= most && most < size(max + 1));
                assert_eq!(positions(heaps, max), size(max));
            }
        }
    }
}
