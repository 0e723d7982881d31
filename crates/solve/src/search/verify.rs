//! Checks a saved table against a new search.

use std::ops::ControlFlow;

use moore_rules::Position;

use super::Search;
use crate::{SolveError, saved::SavedTable};

impl SavedTable {
    /// Checks every checksum, and that the values are those that the game's recurrence gives.
    /// `configure` sets the engine and the limits of the search that works them out again. Returns
    /// the first position that is wrong, if one is.
    pub fn first_error<'a>(
        &self,
        configure: impl FnOnce(Search<'a>) -> Search<'a>,
    ) -> Result<Option<Position>, SolveError> {
        let search = configure(
            Search::new(self.game().clone(), self.board().clone()).with_measure(self.measure()),
        );
        // Damage is quick to find, so it is looked for first.
        search.clone().with_table(self.clone()).in_rank_order(|_| ControlFlow::Continue(()))?;
        let limits = search.limits().holding(Self::STREAMING_BYTES);
        let limits = limits.map_err(|_| search.too_large(Self::STREAMING_BYTES, None))?;
        let search = search.with_limits(limits);
        let mut block = (0, self.block(0)?);
        let mut wrong_rank = Ok(None);
        search.in_rank_order(|run| {
            wrong_rank = self.first_difference(run, &mut block);
            if let Ok(None) = wrong_rank {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        })?;
        Ok(wrong_rank?
            .and_then(|rank| self.board().cursor(rank))
            .map(|cursor| cursor.order().position(cursor.heaps())))
    }
}
