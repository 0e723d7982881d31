//! Hands out, in pieces, values that are found one by one in rank order.

use std::ops::ControlFlow;

use super::Search;
use crate::{
    SolveError,
    run::{Deliver, Piece},
    store::Store,
};

const PIECE: usize = 1 << 10;

pub(super) struct Batches<'a> {
    search: &'a Search<'a>,
    deliver: Deliver<'a>,
    first_rank: u64,
    len: usize,
    store: Store,
    ending: Result<(), SolveError>,
}

impl<'a> Batches<'a> {
    pub(super) fn new(search: &'a Search<'a>, deliver: Deliver<'a>) -> Self {
        let store = Store::with_capacity(search.measure, PIECE);
        Self { search, deliver, first_rank: 0, len: 0, store, ending: Ok(()) }
    }

    /// Takes the next value. It says `Break` after the last of the board, or if no more are wanted.
    #[inline]
    pub(super) fn push(&mut self, value: u64) -> ControlFlow<()> {
        self.store.push(value);
        self.len += 1;
        let is_last = self.first_rank + self.len as u64 == self.search.board.positions();
        if self.len < PIECE && !is_last {
            return ControlFlow::Continue(());
        }
        self.hand_out()?;
        if is_last { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    fn hand_out(&mut self) -> ControlFlow<()> {
        let (first_rank, len) = (self.first_rank, std::mem::take(&mut self.len));
        (self.deliver)(Piece { first_rank, len, values: self.store.values() })?;
        self.store = Store::with_capacity(self.search.measure, PIECE);
        self.first_rank += len as u64;
        self.ending = self.search.report(self.first_rank);
        if self.ending.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }

    /// Fails if the limits ended the work.
    pub(super) fn finish(self) -> Result<(), SolveError> {
        self.ending
    }
}
