//! Rank order from a kernel that finishes positions out of order.
//!
//! Ever larger boards are solved, and from each the *stretch* of ranks that is new is gathered.
//! Stretches double up to a limit, which starts the output at once and until then at most doubles
//! the work.

use std::ops::Range;

use moore_rules::{Board, Heap, Limits, Observer};

use super::{
    Search,
    planning::{Admitted, Method},
};
use crate::{
    SolveError,
    checkpoint::Checkpointer,
    index,
    plan::Plan,
    run::{Deliver, Piece},
    sweep::Choice,
};

/// The positions of the first stretch.
const FIRST_STRETCH: u64 = 1 << 24;

impl Search<'_> {
    /// Admits a stream in rank order that gathers up to `stretch_bits` at a time. `kept` is as for
    /// [`Search::admit`].
    pub(super) fn admit_in_order(
        &self,
        stretch_bits: u64,
        kept: impl Fn(&Board) -> u64,
    ) -> Result<Admitted<'_>, SolveError> {
        self.admit(|board| {
            let kept = kept(board);
            if self.plan_on(board, kept).method.keeps_rank_order() {
                return kept;
            }
            // A stretch is whole slabs, so at least one.
            let bits = self.value_bits_on(board);
            let largest_slab = board.positions() - board.offset(board.heaps() - 1, board.max());
            let positions = (stretch_bits / bits).max(largest_slab).min(board.positions());
            kept + positions * bits / 8
        })
    }

    pub(super) fn stream_stretches(
        &self,
        choice: Choice,
        plan: &Plan,
        stretch_bits: u64,
        checkpointer: &mut Checkpointer<'_>,
        deliver: Deliver<'_>,
    ) -> Result<(), SolveError> {
        let board = self.board();
        let longest = stretch_bits / self.value_bits_on(board);
        let positions_below = |max: Heap| board.offset(board.heaps() - 1, max);
        let mut start = checkpointer.restore(None)?;
        let mut end_max = 0;
        while start < board.positions() {
            let most = start + longest.min(start.max(FIRST_STRETCH));
            while positions_below(end_max) <= start
                || end_max <= board.max() && positions_below(end_max + 1) <= most
            {
                end_max += 1;
            }
            let ranks = start..positions_below(end_max);
            let observer = StretchObserver {
                limits: self.limits,
                ranks: ranks.clone(),
                total: board.positions(),
            };
            let smaller =
                self.clone().with_board(board.up_to(end_max - 1)).with_observer(&observer);
            let method = Method::Sweep(choice.or_general(&smaller.problem(smaller.board())));
            let store =
                match smaller.gather(&Admitted { method, plan: plan.clone() }, ranks.clone()) {
                    Err(stop @ (SolveError::Cancelled | SolveError::Time)) => {
                        checkpointer.save(start, None)?;
                        return Err(stop);
                    }
                    store => store?,
                };
            let len = index(ranks.end - start);
            if deliver(Piece { first_rank: start, len, values: store.values() }).is_break() {
                break;
            }
            start = ranks.end;
            self.pause(checkpointer, start, None)?;
        }
        Ok(())
    }
}

/// Reports the search for one stretch as progress through that stretch of the whole board.
/// It passes on no plan, since that of the whole search has been told.
struct StretchObserver<'a> {
    limits: Limits<'a>,
    ranks: Range<u64>,
    total: u64,
}

impl Observer for StretchObserver<'_> {
    fn progress(&self, done: u64, total: u64) {
        let Range { start, end } = self.ranks;
        // The end is reported once the stretch has been handed out.
        let through = u128::from(end - start - 1) * u128::from(done) / u128::from(total);
        self.limits.progress(start + u64::try_from(through).unwrap_or(0), self.total);
    }

    fn cancelled(&self) -> bool {
        self.limits.cancelled()
    }
}
