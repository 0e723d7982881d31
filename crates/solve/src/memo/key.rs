//! Packs the positions below a root into `u64` keys. An option's key is smaller than its position's.

use moore_rules::{Board, Heap, Order, Position};

use crate::{SolveError, index};

/// A root with more counters is not worth a table of ranks.
const MOST_COUNTERS_IN_A_TABLE: u128 = 1 << 12;

#[derive(Debug, Clone)]
pub(super) enum Packing {
    /// The rank below the root, as what each size of each heap adds to it. Ranks leave no gaps, which
    /// keeps the map small.
    Table(Vec<Vec<u64>>),
    /// Heap `i` is a digit with the radix `root[i] + 1`, and these are the digits' weights. This suits
    /// a few large heaps.
    Digits(Vec<u64>, Order),
    /// The rank below the root, where the digits would overflow.
    Rank(Board),
}

impl Packing {
    pub(super) fn new(root: &Position, order: Order) -> Result<Self, SolveError> {
        if order == Order::Ascending
            && root.total() <= MOST_COUNTERS_IN_A_TABLE
            && let Ok(board) = Board::below(root)
        {
            let parts = |(heap, &limit)| (0..=limit).map(|size| board.offset(heap, size)).collect();
            return Ok(Self::Table(root.heaps().iter().enumerate().map(parts).collect()));
        }
        let mut weights = Vec::new();
        let radix_product = root.heaps().iter().try_fold(1u64, |weight, &heap| {
            weights.push(weight);
            weight.checked_mul(heap.checked_add(1)?)
        });
        match radix_product {
            Some(_) => Ok(Self::Digits(weights, order)),
            None => (Board::below_in_order(order, root).map(Self::Rank))
                .map_err(|_| SolveError::KeyOverflow(root.clone())),
        }
    }

    /// The key of `heaps`, if they are in order and are nowhere above `ceiling`, which is below the root.
    #[inline(always)]
    pub(super) fn pack(&self, heaps: &[Heap], ceiling: &[Heap]) -> Option<u64> {
        if heaps.len() != ceiling.len() {
            return None;
        }
        match self {
            Self::Table(parts) => {
                let (mut key, mut floor) = (0, 0);
                for ((&heap, &limit), parts) in heaps.iter().zip(ceiling).zip(parts) {
                    if heap < floor || heap > limit {
                        return None;
                    }
                    key += parts[index(heap)];
                    floor = heap;
                }
                Some(key)
            }
            Self::Digits(weights, order) => {
                let (mut key, mut floor) = (0, 0);
                for ((&heap, &limit), &weight) in heaps.iter().zip(ceiling).zip(weights) {
                    if heap < floor || heap > limit {
                        return None;
                    }
                    key += heap * weight;
                    floor = if *order == Order::Ascending { heap } else { 0 };
                }
                Some(key)
            }
            Self::Rank(board) => rank_below(board, heaps, ceiling),
        }
    }

    pub(super) fn unpack(&self, mut key: u64, heaps: &mut [Heap]) {
        match self {
            Self::Table(parts) => {
                for (heap, parts) in heaps.iter_mut().zip(parts).rev() {
                    let size = parts.partition_point(|&part| part <= key) - 1;
                    (*heap, key) = (size as Heap, key - parts[size]);
                }
            }
            Self::Digits(weights, _) => {
                for (heap, weight) in heaps.iter_mut().zip(weights).rev() {
                    (*heap, key) = (key / weight, key % weight);
                }
            }
            Self::Rank(board) => {
                heaps.copy_from_slice(board.cursor(key).expect("keys come from `pack`").heaps());
            }
        }
    }
}

/// Apart, so that the usual packings stay short enough to inline.
#[inline(never)]
fn rank_below(board: &Board, heaps: &[Heap], ceiling: &[Heap]) -> Option<u64> {
    board.rank(heaps).filter(|_| heaps.iter().zip(ceiling).all(|(heap, limit)| heap <= limit))
}
