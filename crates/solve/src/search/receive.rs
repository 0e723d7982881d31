//! The ways to receive the values of a board: streamed, as a table, or at chosen ranks.

use std::{
    ops::ControlFlow,
    sync::{
        Mutex, PoisonError,
        atomic::{AtomicU32, Ordering::Relaxed},
    },
};

use moore_rules::Board;

use super::Search;
use crate::{
    SolveError, checkpoint::Checkpointer, index, lock, run::Run, store::Store, table::Table,
};

/// The most bits of values that wait in memory to be handed out in rank order.
const REORDERED_BITS: u64 = 1 << 31;

impl Search<'_> {
    /// Streams the board to `visit` on all threads, in no fixed order, without keeping it.
    ///
    /// Each call is lent an accumulator that no other thread holds, and all are returned at the end
    /// for the caller to merge. After a `Break` the search ends soon, with what it has.
    pub fn fold<A: Send>(
        &self,
        new_accumulator: impl Fn() -> A + Sync,
        visit: impl Fn(&mut A, &Run<'_>) -> ControlFlow<()> + Sync,
    ) -> Result<Vec<A>, SolveError> {
        let idle = Mutex::new(Vec::new());
        self.stream(&self.admit(|_| 0)?, &mut Checkpointer::unsaved(), &|pieces| {
            let reused = lock(&idle).pop();
            let mut accumulator = reused.unwrap_or_else(&new_accumulator);
            let flow =
                pieces.iter().try_for_each(|&piece| visit(&mut accumulator, &self.run(piece)));
            lock(&idle).push(accumulator);
            flow
        })?;
        Ok(idle.into_inner().unwrap_or_else(PoisonError::into_inner))
    }

    /// Streams the board to `visit` in rank order, on the calling thread, until it says `Break`.
    pub fn in_rank_order(
        &self,
        mut visit: impl FnMut(&Run<'_>) -> ControlFlow<()>,
    ) -> Result<(), SolveError> {
        let stretch_bits = REORDERED_BITS.min(self.memory_limit());
        self.stream_in_order(
            &self.admit_in_order(stretch_bits, |_| 0)?,
            stretch_bits,
            &mut Checkpointer::unsaved(),
            &mut |piece| piece.chunks().try_for_each(|chunk| visit(&self.run(chunk))),
        )
    }

    /// The bytes that [`Search::table`] needs, or the error that would refuse it. Solves nothing.
    pub fn table_memory_needed(&self) -> Result<u64, SolveError> {
        Ok(self.admit(|board| self.table_bytes_on(board))?.plan.memory)
    }

    /// The most bytes that the [`Table`] itself takes.
    pub fn table_bytes(&self) -> u64 {
        self.table_bytes_on(&self.board)
    }

    fn table_bytes_on(&self, board: &Board) -> u64 {
        Store::bytes(self.measure, board.positions(), self.value_bound_on(board))
    }

    /// Solves the board and keeps it.
    pub fn table(&self) -> Result<Table, SolveError> {
        let admitted = self.admit(|board| self.table_bytes_on(board))?;
        let store = self.gather(&admitted, 0..self.board.positions())?;
        Ok(Table {
            game: self.game.clone(),
            board: self.board.clone(),
            measure: self.measure,
            store,
        })
    }

    /// The values at `ranks`, which ascend. The board is streamed, and nothing else of it is kept.
    ///
    /// # Panics
    ///
    /// If the ranks do not ascend, or pass the end of the board.
    pub fn values_at(&self, ranks: &[u64]) -> Result<Vec<u32>, SolveError> {
        assert!(ranks.is_sorted() && ranks.last() < Some(&self.board.positions()), "bad ranks");
        let admitted = self.admit(|_| size_of::<u32>() as u64 * ranks.len() as u64)?;
        let values: Vec<AtomicU32> = ranks.iter().map(|_| AtomicU32::new(0)).collect();
        self.stream(&admitted, &mut Checkpointer::unsaved(), &|pieces| {
            for piece in pieces {
                let first = ranks.partition_point(|&rank| rank < piece.first_rank);
                let places = ranks[first..].iter().map(|rank| rank - piece.first_rank);
                let inside = places.take_while(|&at| at < piece.len as u64);
                for (at, slot) in inside.zip(&values[first..]) {
                    let value = u32::try_from(piece.values.get(index(at)));
                    slot.store(value.expect("values are stored in 32 bits at most"), Relaxed);
                }
            }
            ControlFlow::Continue(())
        })?;
        Ok(values.into_iter().map(AtomicU32::into_inner).collect())
    }
}
