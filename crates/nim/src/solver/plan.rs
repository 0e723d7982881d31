//! The search that answers for the positions below a root, and what is kept of it.

use moore_rules::{Board, Game, Heap, Limits, Measure, Position};
use moore_solve::Search;

use super::{
    options::for_each_option,
    oracle::{Oracle, Picked},
};
use crate::{
    engine::Engine,
    error::{Doing, Result},
};

/// Up to this cap the search for outcomes is at its quickest.
const SMALL_CAP: Heap = 4;

/// A board of so few positions is not measured against so much memory, which would take longer than its
/// search. The search still refuses what does not fit.
const TINY_BOARD: u64 = 1000;
const AMPLE_MEMORY: u64 = 64 << 20;

/// A rank and a value.
const BYTES_PER_PICK: u64 = 12;

/// What must be known afterwards.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Need {
    /// The values of up to this many positions, which can be named beforehand.
    Picks(u64),
    Table,
}

impl Need {
    /// That of a position and its options.
    pub(super) fn of_moves(game: &Game, position: &Position) -> Self {
        Self::Picks(most_options(game, position).saturating_add(1))
    }

    pub(super) fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::Picks(some), Self::Picks(more)) => Self::Picks(some.saturating_add(more)),
            _ => Self::Table,
        }
    }
}

/// A bound on the number of options: the ways to choose heaps and amounts.
pub(super) fn most_options(game: &Game, position: &Position) -> u64 {
    // ways[a] counts the ways to touch exactly `a` of the heaps seen so far.
    let mut ways = vec![0_u64; position.heaps().len() + 1];
    ways[0] = 1;
    for &heap in position.heaps() {
        let amounts = game.amounts_from(heap);
        for count in (1..ways.len()).rev() {
            ways[count] = ways[count].saturating_add(ways[count - 1].saturating_mul(amounts));
        }
    }
    let allowed = game.counts_from(position.heaps()).into_iter();
    allowed.fold(0, |sum, count| ways[count].saturating_add(sum))
}

/// What is asked of a search, whatever its board.
#[derive(Clone, Copy)]
pub(super) struct Subject<'a> {
    pub game: &'a Game,
    pub measure: Measure,
    pub engine: Engine,
}

impl Subject<'_> {
    /// Whether the wavefront would search a wide board.
    pub(super) fn suits_vectors(&self) -> bool {
        self.measure == Measure::Outcome
            && self.engine == Engine::Sweep
            && self.game.is_plain()
            && self.game.cap().is_some_and(|cap| cap <= SMALL_CAP)
    }
}

/// A search that fits its limits.
pub(super) struct Plan<'a> {
    pub search: Search<'a>,
    pub need: Need,
}

impl<'a> Plan<'a> {
    /// The search of the positions below `root`, if it fits.
    pub(super) fn new(
        subject: Subject<'_>,
        root: &Position,
        need: Need,
        limits: Limits<'a>,
    ) -> Result<Self> {
        let plan = || {
            let plan = Self::unchecked(subject, root, need, limits)?;
            plan.admit(limits).map(|()| plan)
        };
        plan().doing(|| format!("cannot search {root}"))
    }

    /// [`Plan::new`] for what it has accepted before.
    pub(super) fn unchecked(
        subject: Subject<'_>,
        root: &Position,
        need: Need,
        limits: Limits<'a>,
    ) -> Result<Self> {
        Board::check_heap_count(root.heaps().len())?;
        limits.holding(Board::bytes_below(root))?;
        let search = Search::new(subject.game.clone(), Board::below(root)?).with_limits(limits);
        let search = search.with_measure(subject.measure).with_engine(subject.engine.of_search()?);
        let need = match need {
            Need::Picks(picks) if picks < search.table_bytes() / BYTES_PER_PICK => need,
            _ => Need::Table,
        };
        Ok(Self { search, need })
    }

    /// Fails unless the search also fits `limits`.
    pub(super) fn admit(&self, limits: Limits<'a>) -> Result<()> {
        if self.search.board().positions() <= TINY_BOARD && limits.memory() >= AMPLE_MEMORY {
            return Ok(());
        }
        match self.need {
            Need::Picks(_) => self
                .search
                .clone()
                .with_limits(limits.holding(self.kept_bytes())?)
                .memory_needed()?,
            Need::Table => self.search.clone().with_limits(limits).table_memory_needed()?,
        };
        Ok(())
    }

    /// The most memory that the oracle will take.
    pub(super) fn kept_bytes(&self) -> u64 {
        let values = match self.need {
            Need::Picks(picks) => picks * BYTES_PER_PICK,
            Need::Table => self.search.table_bytes(),
        };
        values + Board::bytes_below(self.search.board().ceiling())
    }

    /// Searches, for the sake of `positions` and their options.
    pub(super) fn run<'p>(
        self,
        positions: impl Iterator<Item = &'p Position>,
        limits: Limits<'a>,
    ) -> Result<Oracle> {
        let search = self.search.with_limits(limits);
        let Need::Picks(picks) = self.need else {
            return Ok(Oracle::Searched(search.table()?, search.engine().into()));
        };
        let mut ranks = Vec::with_capacity(usize::try_from(picks).unwrap_or(0));
        for position in positions {
            ranks.extend(search.board().rank(position.heaps()));
            for_each_option(search.game(), position, &limits, |option| {
                ranks.extend(search.board().rank(option.heaps()));
                Ok(())
            })?;
        }
        ranks.sort_unstable();
        ranks.dedup();
        let beside_ranks = limits.holding(picks * size_of::<u64>() as u64)?;
        Ok(Oracle::Picked(Picked {
            values: search.clone().with_limits(beside_ranks).values_at(&ranks)?,
            game: search.game().clone(),
            board: search.board().clone(),
            measure: search.measure(),
            engine: search.engine().into(),
            ranks,
        }))
    }
}
