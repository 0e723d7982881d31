//! Boards, and the rank that numbers their positions.
//!
//! Rank order compares the largest heap first, then the next, and so on. On a full board the rank
//! is `sum(C(x[i] + i, i + 1))`. Every option has a smaller rank than its position, and a full
//! board is a prefix of every larger one. A board of labelled heaps has every tuple, and its rank compares
//! the last heap first. It is no such prefix.

use std::{fmt, sync::Arc};

use crate::{Heap, Order, Position, RulesError, position::check_heap_count, size};

/// Every position that is nowhere larger than a *ceiling*. No move leaves a board.
#[derive(Clone, PartialEq, Eq)]
pub struct Board {
    order: Order,
    ceiling: Position,
    /// `offsets[i - 1][t]` is [`Board::offset`]`(i, t)`, up to where it starts to grow linearly.
    offsets: Arc<[Vec<u64>]>,
    positions: u64,
}

impl Board {
    /// The most heaps that a board may have, and so a search or a formula.
    pub const MAX_HEAPS: usize = size::MAX_HEAPS_OF_A_BOARD;

    /// The most positions that a board may have.
    pub const MAX_POSITIONS: u64 = 1_000_000_000_000_000;

    /// The limit on every heap of a board but the largest.
    pub const MAX_SECOND_HEAP: Heap = size::MAX_SECOND_HEAP;

    /// The full board: `heaps` heaps, none above `max`.
    pub fn new(heaps: usize, max: Heap) -> Result<Self, RulesError> {
        Self::in_order(Order::Ascending, heaps, max)
    }

    /// The full board of heaps in this order.
    pub fn in_order(order: Order, heaps: usize, max: Heap) -> Result<Self, RulesError> {
        Self::check_heap_count(heaps)?;
        Self::below_in_order(order, &order.position(vec![max; heaps]))
    }

    /// The positions that are nowhere larger than `ceiling`, which is the last of them.
    pub fn below(ceiling: &Position) -> Result<Self, RulesError> {
        Self::below_in_order(Order::Ascending, ceiling)
    }

    /// [`Board::below`] for heaps in this order.
    pub fn below_in_order(order: Order, ceiling: &Position) -> Result<Self, RulesError> {
        Self::check_heap_count(ceiling.heaps().len())?;
        if !order.admits(ceiling.heaps()) {
            return Err(RulesError::OtherOrder);
        }
        Self::within_limits(order, ceiling).ok_or_else(|| too_large(order, ceiling.heaps()))
    }

    /// Fails unless a board may have this many heaps: 1 to [`Board::MAX_HEAPS`].
    pub fn check_heap_count(heaps: usize) -> Result<(), RulesError> {
        if heaps > Self::MAX_HEAPS {
            return Err(RulesError::TooManyHeaps(heaps));
        }
        check_heap_count(heaps)
    }

    fn within_limits(order: Order, ceiling: &Position) -> Option<Self> {
        let heaps = ceiling.heaps();
        let (&top, lower) = heaps.split_last()?;
        if top >= Self::MAX_POSITIONS || lower.iter().any(|&heap| heap > Self::MAX_SECOND_HEAP) {
            return None;
        }
        let mut offsets: Vec<Vec<u64>> = Vec::new();
        for (below, &limit) in lower.iter().enumerate() {
            if order == Order::Labelled {
                let stride = offset_in(&offsets, below, limit + 1);
                stride
                    .checked_mul(heaps[below + 1] + 1)
                    .filter(|&all| all <= Self::MAX_POSITIONS)?;
                offsets.push(vec![0, stride]);
                continue;
            }
            let mut table = Vec::with_capacity(usize::try_from(limit).ok()? + 2);
            table.push(0);
            let mut sum = 0;
            for size in 0..=limit {
                sum += offset_in(&offsets, below, size + 1);
                if sum > Self::MAX_POSITIONS {
                    return None;
                }
                table.push(sum);
            }
            // The rest of this level grows linearly, and must be within the limit as well.
            let slope = sum - table[table.len() - 2];
            let whole = slope.checked_mul(heaps[below + 1] - limit)?.checked_add(sum)?;
            if whole > Self::MAX_POSITIONS {
                return None;
            }
            offsets.push(table);
        }
        let positions = offset_in(&offsets, lower.len(), top + 1);
        Some(Self { order, ceiling: ceiling.clone(), offsets: offsets.into(), positions })
    }

    /// The number of heaps, `n`.
    pub fn heaps(&self) -> usize {
        self.ceiling.heaps().len()
    }

    /// The largest heap on the board.
    pub fn max(&self) -> Heap {
        match self.order {
            Order::Ascending => self.ceiling.heaps()[self.heaps() - 1],
            Order::Labelled => self.ceiling.heaps().iter().copied().max().unwrap_or(0),
        }
    }

    /// How the heaps of its positions are listed.
    pub fn order(&self) -> Order {
        self.order
    }

    /// The largest position on the board.
    pub fn ceiling(&self) -> &Position {
        &self.ceiling
    }

    /// Whether every heap may reach [`Board::max`].
    pub fn is_full(&self) -> bool {
        let max = self.max();
        self.ceiling.heaps().iter().all(|&heap| heap == max)
    }

    /// The number of positions.
    pub fn positions(&self) -> u64 {
        self.positions
    }

    /// The memory that the board below `ceiling` takes, which its clones share.
    pub fn bytes_below(ceiling: &Position) -> u64 {
        let lower = ceiling.heaps().iter().rev().skip(1);
        lower.map(|&heap| 8 * heap.min(Self::MAX_SECOND_HEAP) + 64).sum()
    }

    /// The positions with no heap above `max`. Unless the heaps are labelled, they are a prefix of this
    /// board, with the same ranks.
    #[must_use]
    pub fn up_to(&self, max: Heap) -> Self {
        let heaps: Vec<Heap> = self.ceiling.heaps().iter().map(|&heap| heap.min(max)).collect();
        Self::within_limits(self.order, &self.order.position(heaps))
            .expect("a part of a board is within limits")
    }

    /// What heap `index` adds to a rank when its size is `size`: the number of ways to choose heaps
    /// `0..=index` with all of them below `size`, or if they are labelled with that one below it. A size past the ceiling counts as just past it.
    ///
    /// # Panics
    ///
    /// If the board has no heap `index`.
    #[inline]
    pub fn offset(&self, index: usize, size: Heap) -> u64 {
        offset_in(&self.offsets, index, size.min(self.ceiling.heaps()[index] + 1))
    }

    /// The rank of these heaps, or `None` unless they are in order and on the board.
    #[inline]
    pub fn rank(&self, heaps: &[Heap]) -> Option<u64> {
        let ceiling = self.ceiling.heaps();
        let inside = heaps.len() == ceiling.len()
            && self.order.admits(heaps)
            && heaps.iter().zip(ceiling).all(|(heap, limit)| heap <= limit);
        inside.then(|| {
            heaps.iter().enumerate().map(|(i, &heap)| offset_in(&self.offsets, i, heap)).sum()
        })
    }

    /// A cursor on the position of this rank, or `None` past the end of the board.
    pub fn cursor(&self, rank: u64) -> Option<Cursor<'_>> {
        if rank >= self.positions {
            return None;
        }
        let ceiling = self.ceiling.heaps();
        let mut cursor = Cursor { board: self, ceiling, heaps: vec![0; ceiling.len()] };
        cursor.seek(rank);
        Some(cursor)
    }

    /// Every position, in rank order.
    pub fn iter(&self) -> impl Iterator<Item = Position> + '_ {
        let mut cursor = self.cursor(0);
        std::iter::from_fn(move || {
            let position = self.order.position(cursor.as_ref()?.heaps());
            cursor.take_if(|cursor| !cursor.advance(1));
            Some(position)
        })
    }
}

#[inline]
fn offset_in(offsets: &[Vec<u64>], index: usize, size: Heap) -> u64 {
    let Some(table) = index.checked_sub(1).map(|level| &offsets[level]) else {
        return size;
    };
    if let Some(&offset) = usize::try_from(size).ok().and_then(|size| table.get(size)) {
        return offset;
    }
    // Past the ceiling of the heap below, each size adds as many positions as the one before.
    let last = table.len() - 1;
    table[last] + (size - last as u64) * (table[last] - table[last - 1])
}

/// The largest number in `0..=limit` that passes a test which 0 passes and which fails upwards.
fn last_true(limit: u64, passes: impl Fn(u64) -> bool) -> u64 {
    let mut low = 0;
    let mut high = limit;
    while low < high {
        let middle = high - (high - low) / 2;
        if passes(middle) { low = middle } else { high = middle - 1 }
    }
    low
}

fn too_large(order: Order, ceiling: &[Heap]) -> RulesError {
    let heaps = ceiling.len();
    // Of ascending heaps, the first `i` stand for up to `i!` tuples.
    let shared_by = |i: u8| if order == Order::Ascending { i } else { 1 };
    let full_board_fits = |max: Heap| {
        let limit = u128::from(Board::MAX_POSITIONS);
        let binomial =
            (1..).take(heaps).map(shared_by).map(u128::from).try_fold(1, |product, i| {
                Some(product * (u128::from(max) + i) / i).filter(|&product| product <= limit)
            });
        binomial.is_some() && (heaps == 1 || max <= Board::MAX_SECOND_HEAP)
    };
    // Exact for a full board, and never too high for any other.
    let digits: f64 = (1..)
        .zip(ceiling)
        .map(|(i, &heap)| (heap as f64 / f64::from(shared_by(i)) + 1.0).log10())
        .sum();
    RulesError::BoardTooLarge {
        heaps,
        positions: format!("10^{digits:.1}"),
        largest_max: last_true(Board::MAX_POSITIONS, full_board_fits),
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board({})", self.ceiling)
    }
}

/// Finding a position from its rank costs about as much as stepping over this many rows.
const ROWS_WORTH_A_SEEK: u64 = 32;

/// Walks over a board in rank order without allocating.
#[derive(Debug, Clone)]
pub struct Cursor<'a> {
    board: &'a Board,
    ceiling: &'a [Heap],
    heaps: Vec<Heap>,
}

impl Cursor<'_> {
    /// The heaps of the current position.
    #[inline]
    pub fn heaps(&self) -> &[Heap] {
        &self.heaps
    }

    /// How the heaps are listed.
    #[inline]
    pub fn order(&self) -> Order {
        self.board.order
    }

    /// The heaps of the board's largest position.
    pub fn ceiling(&self) -> &[Heap] {
        self.ceiling
    }

    /// How many positions, this one included, are left before a heap other than `x[0]` changes.
    #[inline]
    pub fn rest_of_row(&self) -> u64 {
        self.limit(0) - self.heaps[0] + 1
    }

    /// Moves on by `ranks`. Returns `false` if that passes the end, and stays on the last position.
    #[inline]
    pub fn advance(&mut self, mut ranks: u64) -> bool {
        if ranks / ROWS_WORTH_A_SEEK > self.ceiling[0] {
            return self.jump(ranks);
        }
        while ranks >= self.rest_of_row() {
            ranks -= self.rest_of_row();
            let Some(raised) = (1..self.heaps.len()).find(|&i| self.heaps[i] < self.limit(i))
            else {
                self.heaps[0] = self.limit(0);
                return false;
            };
            self.heaps[raised] += 1;
            self.heaps[0] = 0;
            if raised > 1 {
                self.heaps[1..raised].fill(0);
            }
        }
        self.heaps[0] += ranks;
        true
    }

    /// [`Cursor::advance`] without going through the rows between.
    fn jump(&mut self, ranks: u64) -> bool {
        let rank =
            self.board.rank(&self.heaps).expect("a cursor is on its board").saturating_add(ranks);
        self.seek(rank.min(self.board.positions - 1));
        rank < self.board.positions
    }

    fn seek(&mut self, mut rank: u64) {
        for (index, heap) in self.heaps.iter_mut().enumerate().rev() {
            *heap = last_true(self.ceiling[index], |size| self.board.offset(index, size) <= rank);
            rank -= self.board.offset(index, *heap);
        }
    }

    #[inline]
    fn limit(&self, index: usize) -> Heap {
        let next = self.heaps.get(index + 1).filter(|_| self.board.order == Order::Ascending);
        next.map_or(self.ceiling[index], |&next| next.min(self.ceiling[index]))
    }
}
