//! A search, and the formulas that go with it.

use std::sync::{Arc, atomic::Ordering::Relaxed};

use moore_formula::{Compiled, Formula};
use moore_solve::Search;

use crate::{error::Result, lookups::Lookups};

/// The tables of `loss` and its like get one part in so many of the memory.
const PARTS_FOR_LOOKUPS: u64 = 2;

/// The search of one board, with room beside it for whatever its formulas look up.
#[derive(Debug)]
pub(crate) struct Setup<'a> {
    pub search: Search<'a>,
    lookups: Option<Arc<Lookups>>,
}

impl<'a> Setup<'a> {
    /// `formulas` are all that will be compiled.
    pub(crate) fn new<'f>(
        search: Search<'a>,
        formulas: impl IntoIterator<Item = &'f Formula>,
    ) -> Result<Self> {
        if !formulas.into_iter().any(Formula::looks_up) {
            return Ok(Self { search, lookups: None });
        }
        let room = search.limits().memory() / PARTS_FOR_LOOKUPS;
        let lookups = Some(Arc::new(Lookups::new(&search, room)));
        Self { search, lookups }.beside(room)
    }

    /// The same, with the memory that is left beside `bytes`.
    pub(crate) fn beside(self, bytes: u64) -> Result<Self> {
        let limits = self.search.limits().holding(bytes)?;
        Ok(Self { search: self.search.with_limits(limits), ..self })
    }

    /// Whether, since this was last asked, a table has given way to one that lacks some of its values.
    pub(crate) fn has_forgotten_values(&self) -> bool {
        self.lookups.as_ref().is_some_and(|lookups| lookups.has_forgotten.swap(false, Relaxed))
    }

    /// Compiles a formula for the game and the board.
    pub(crate) fn compile(&self, formula: &Formula) -> Result<Compiled> {
        let game = self.search.game();
        let heaps = self.search.board().heaps();
        let max = Some(self.search.board().max());
        let limits = &self.search.limits();
        Ok(match &self.lookups {
            Some(lookups) => formula.compile_with(lookups.clone(), game, heaps, max, limits),
            None => formula.compile_within(game, heaps, max, limits),
        }?)
    }

    /// [`Setup::compile`], for a formula that must give a number or a truth value.
    pub(crate) fn compile_number(&self, formula: &Formula) -> Result<Compiled> {
        let compiled = self.compile(formula)?;
        compiled.expect_number()?;
        Ok(compiled)
    }
}
