//! The search that answers for the positions below a root, and what is kept of it.

use std::time::Duration;

use moore_rules::{Board, Game, Limits, Measure, Position};
use moore_solve::Search;

use super::searched::{Held, Searched};
use crate::{
    engine::Engine,
    error::{Doing, Result},
    solver::options::for_each_option,
};

/// A board of so few positions is not measured against so much memory, which would take longer than its
/// search. The search still refuses what does not fit.
const TINY_BOARD: u64 = 1000;
const AMPLE_MEMORY: u64 = 64 << 20;

/// A rank and a value.
const BYTES_PER_PICK: u64 = 12;

/// What must be known afterwards.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::solver) enum Need {
    /// The values of up to this many positions, which can be named beforehand.
    Picks(u64),
    Table,
}

impl Need {
    /// That of a position and its options.
    pub(in crate::solver) fn of_moves(game: &Game, position: &Position) -> Self {
        Self::Picks(game.most_options(position.heaps()).saturating_add(1))
    }

    pub(super) fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::Picks(some), Self::Picks(more)) => Self::Picks(some.saturating_add(more)),
            _ => Self::Table,
        }
    }
}

/// What is asked of a search, whatever its board.
#[derive(Clone, Copy)]
pub(in crate::solver) struct Subject<'a> {
    pub game: &'a Game,
    pub measure: Measure,
    pub engine: Engine,
}

impl<'a> Subject<'a> {
    /// With the user's `engine` if that searches, and else with the sweep.
    pub(in crate::solver) fn new(game: &'a Game, measure: Measure, engine: Engine) -> Self {
        Self { game, measure, engine: if engine.searches() { engine } else { Engine::Sweep } }
    }
}

/// A search that fits its limits.
pub(in crate::solver) struct Plan<'a> {
    pub search: Search<'a>,
    pub need: Need,
}

impl<'a> Plan<'a> {
    /// The search of the positions below `root`, if it fits.
    pub(in crate::solver) fn new(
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
        let search =
            Search::new(subject.game.clone(), subject.game.board_below(root)?).with_limits(limits);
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

    /// About how long the search takes on one thread.
    pub(in crate::solver) fn time(&self) -> Result<Duration> {
        Ok(self.search.plan()?.time_on_one_thread)
    }

    /// The most memory that the oracle will take.
    pub(in crate::solver) fn kept_bytes(&self) -> u64 {
        let values = match self.need {
            Need::Picks(picks) => picks * BYTES_PER_PICK,
            Need::Table => self.search.table_bytes(),
        };
        values + Board::bytes_below(self.search.board().ceiling())
    }

    /// Searches, and keeps the value of every position.
    pub(in crate::solver) fn table(self, limits: Limits<'a>) -> Result<Searched> {
        Self { need: Need::Table, ..self }.run(std::iter::empty(), limits)
    }

    /// Searches, for the sake of `positions` and their options.
    pub(in crate::solver) fn run<'p>(
        self,
        positions: impl Iterator<Item = &'p Position>,
        limits: Limits<'a>,
    ) -> Result<Searched> {
        let bytes = self.kept_bytes();
        let search = self.search.with_limits(limits);
        let Need::Picks(picks) = self.need else {
            return Ok(Searched::new(&search, Held::Table(search.table()?), bytes));
        };
        let mut ranks = Vec::with_capacity(usize::try_from(picks).unwrap_or(0));
        for position in positions {
            let position = &position.padded(search.board().heaps());
            ranks.extend(search.board().rank(position.heaps()));
            for_each_option(search.game(), position, &limits, |option| {
                ranks.extend(search.board().rank(option.heaps()));
                Ok(())
            })?;
        }
        ranks.sort_unstable();
        ranks.dedup();
        let beside_ranks = limits.holding(picks * size_of::<u64>() as u64)?;
        let values = search.clone().with_limits(beside_ranks).values_at(&ranks)?;
        let picks = Held::Picks { board: search.board().clone(), ranks, values };
        Ok(Searched::new(&search, picks, bytes))
    }
}
