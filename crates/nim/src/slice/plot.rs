//! Fills the cells of a slice.

use moore_formula::{Compiled, Formula};
use moore_rules::{Board, Game, Limits, Measure};
use moore_solve::{SavedTable, Search};
use rayon::prelude::*;

use super::{
    cells::Slice,
    grid::{Basis, Grid, Mark},
};
use crate::{
    engine::Engine,
    error::{Doing, Error, Result},
    message,
    message::Setting,
    rule::NumericRule,
    setup::Setup,
    stand_in::StandIn,
};

/// A cell's rank, place, claim and mark. The search counts its value.
const BYTES_PER_CELL: u64 = 60;

/// A slice of a game, and what to show in it.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Plot {
    game: Game,
    slice: Slice,
    /// What is computed.
    pub measure: Measure,
    /// How it is computed, unless there is a table.
    pub engine: Engine,
    /// A saved table to read the values from.
    pub table: Option<SavedTable>,
    /// A rule whose errors are to be marked.
    pub rule: Option<Formula>,
}

impl Plot {
    /// A plot of outcomes, by the sweep.
    pub fn new(game: Game, slice: Slice) -> Self {
        Self {
            game,
            slice,
            measure: Measure::Outcome,
            engine: Engine::Sweep,
            table: None,
            rule: None,
        }
    }

    /// The cells.
    pub fn slice(&self) -> &Slice {
        &self.slice
    }

    /// Fails, with no search, if the rule is faulty or the work would be refused. Gives what the
    /// user should know of the rule.
    pub fn vet(&self, limits: Limits<'_>) -> Result<Option<NumericRule>> {
        let setup = Setup::new(self.search(limits)?, &self.rule)?;
        let rule = self.rule.as_ref().map(|rule| setup.compile_number(rule)).transpose()?;
        Ok(rule.and_then(|rule| NumericRule::find(&rule, self.measure)))
    }

    /// Streams a board that holds the slice, and keeps only the cells' values.
    pub fn run(self, limits: Limits<'_>) -> Result<Grid> {
        let setup = Setup::new(self.search(limits)?, &self.rule)?;
        let search = &setup.search;
        // The rule goes first, so that its errors do not wait for the search.
        let claims =
            |rule| claims(&setup.compile_number(rule)?, self.measure, &self.slice, search.limits());
        let claims = self.rule.as_ref().map(claims).transpose()?;
        let mut marks = vec![Mark::Blank; self.slice.cells()];
        let cells = self.ranked_cells(search.board())?;
        let values = if let Some(stand_in) = self.stand_in()? {
            let solved = stand_in.solve(self.slice.ceiling().heaps(), search.limits())?;
            let mut heaps = Vec::new();
            let values = cells
                .iter()
                .map(|&(_, cell)| (solved.value)(self.slice.position(cell, &mut heaps)?));
            values
                .collect::<Option<_>>()
                .ok_or_else(|| Error::internal("a slice leaves what was solved"))?
        } else {
            let ranks: Vec<u64> = cells.iter().map(|&(rank, _)| rank).collect();
            search.values_at(&ranks)?
        };
        for ((_, cell), value) in cells.into_iter().zip(values) {
            let is_right = claims.as_ref().is_none_or(|claims| claims[cell] == Some(value.into()));
            marks[cell] = Mark::new(self.measure, value.into(), is_right);
        }
        let Self { game, slice, measure, rule, .. } = self;
        Ok(Grid { game, slice, measure, basis: Basis::Search, rule, marks: marks.into() })
    }

    fn stand_in(&self) -> Result<Option<StandIn>> {
        if self.table.is_some() {
            return Ok(None);
        }
        StandIn::new(self.engine, &self.game, self.slice.heaps(), self.measure, None)
    }

    /// The search for the slice, if one fits beside the slice's own cells.
    fn search<'a>(&self, limits: Limits<'a>) -> Result<Search<'a>> {
        let ceiling = self.slice.ceiling();
        let largest = ceiling.heaps().iter().copied().max().unwrap_or(0);
        let limits = beside(&self.slice, limits)?;
        let on = |board| {
            Search::new(self.game.clone(), board).with_limits(limits).with_measure(self.measure)
        };
        if let Some(table) = &self.table {
            return Ok(on(self.game.board(self.slice.heaps(), largest)?).with_table(table.clone()));
        }
        if self.stand_in()?.is_some() {
            return Ok(on(self.game.board_below(ceiling)?));
        }
        let search = on(self.game.board_below(ceiling)?).with_engine(self.engine.of_search()?);
        let admitted = search.memory_needed();
        admitted.doing(|| {
            message!(
                "the slice reaches heaps of {}; a smaller {} needs less",
                largest.to_string(),
                Setting::Size
            )
        })?;
        Ok(search)
    }

    /// The rank and the number of each cell that is a position, by rank.
    fn ranked_cells(&self, board: &Board) -> Result<Vec<(u64, usize)>> {
        let mut cells = Vec::with_capacity(self.slice.cells());
        let mut heaps = Vec::new();
        for cell in 0..self.slice.cells() {
            let Some(heaps) = self.slice.position(cell, &mut heaps) else { continue };
            let rank =
                board.rank(heaps).ok_or_else(|| Error::internal("a slice leaves its board"))?;
            cells.push((rank, cell));
        }
        cells.sort_unstable();
        Ok(cells)
    }
}

/// The limits that are left beside the cells of a slice.
fn beside<'a>(slice: &Slice, limits: Limits<'a>) -> Result<Limits<'a>> {
    let left = limits.holding(slice.cells() as u64 * BYTES_PER_CELL);
    left.doing(|| format!("a slice of {} is too large", slice.size()))
}

/// The value that a rule gives each cell, in the terms of a search. A blank cell has none.
fn claims(
    rule: &Compiled,
    measure: Measure,
    slice: &Slice,
    limits: Limits<'_>,
) -> Result<Vec<Option<u64>>> {
    let limits = limits.holding(rule.bytes())?.shared_among(rayon::current_num_threads());
    let width = slice.size().width;
    let mut claims = vec![None; slice.cells()];
    let fill = |(row, claims): (usize, &mut [Option<u64>])| -> Result<()> {
        let mut heaps = Vec::new();
        for (cell, claim) in (row * width..).zip(claims) {
            let Some(heaps) = slice.position(cell, &mut heaps) else { continue };
            limits.check()?;
            let number = rule.number(heaps, &limits)?;
            *claim = Some(match measure {
                Measure::Outcome => (number == 0).into(),
                // No search gives this value, so a number out of range counts as wrong.
                _ => number.try_into().unwrap_or(u64::MAX),
            });
        }
        Ok(())
    };
    // The first error in order, so that the message does not depend on the threads.
    let error = claims.par_chunks_mut(width).enumerate().find_map_first(|row| fill(row).err());
    error.map_or(Ok(claims), Err)
}
