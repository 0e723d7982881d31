//! The bare values of many positions, read from one oracle as far as that goes.

use std::{sync::Arc, time::Duration};

use moore_rules::{Game, Heap, Limits, Measure, Meter, Outcome, Position, Ruleset};

use super::{
    approach::Solved,
    approaches::{
        ByClosedForm,
        search::{Need, Plan},
    },
    batches::in_play,
    oracle::Oracle,
    request::{Solver, Source},
};
use crate::{
    engine::Engine,
    error::{Error, Result, require},
};

/// About what [`Solver::run_each`] spends on a position, besides any search.
const TIME_OF_AN_ANSWER: Duration = Duration::from_micros(4);

/// The steps of work that reading one value counts as.
const STEPS_PER_VALUE: usize = 32;

impl Solver {
    /// The value of each position of `rows`, which holds `heaps` heaps for each, in any order. An
    /// outcome is 0 for a loss and 1 for a win. This is far quicker than [`Solver::run_each`].
    ///
    /// ```
    /// use moore_nim::{Game, Limits, Solver};
    ///
    /// let solver = Solver::new(Game::new(1, None)?);
    /// assert_eq!(solver.values(&[5, 5, 7, 2], 2, Limits::default())?, [0, 1]);
    /// # Ok::<(), moore_nim::Error>(())
    /// ```
    pub fn values(&self, rows: &[Heap], heaps: usize, limits: Limits<'_>) -> Result<Vec<u64>> {
        require!(heaps > 0, "a position needs a heap");
        require!(rows.len().is_multiple_of(heaps), "the last position lacks some of its heaps");
        let measure = self.measure_needed()?;
        let game = self.games.one_on(heaps)?;
        let row_at = |at: usize| &rows[at * heaps..][..heaps];
        let rows = || rows.chunks_exact(heaps);
        // A value for each, and the place of each that is left over.
        let limits = limits.holding((rows().len() * 2 * size_of::<u64>()) as u64)?;
        let mut values = vec![0; rows().len()];
        let mut left_over = Vec::new();
        let oracle = self.widest_oracle(&game, measure, rows(), limits)?;
        let meter = Meter::new(limits);
        for (at, row) in rows().enumerate() {
            meter.spend(STEPS_PER_VALUE)?;
            let position = game.order().position(row);
            let Some(oracle) = oracle.as_ref().filter(|oracle| oracle.covers(&position)) else {
                left_over.push(at);
                continue;
            };
            values[at] = if measure == Measure::Outcome {
                (oracle.outcome(&position, &limits)? == Outcome::Win).into()
            } else {
                let sum = oracle.value(&position, &limits)? ^ u128::from(self.plus.unwrap_or(0));
                if self.measure == Measure::Outcome {
                    (sum != 0).into()
                } else {
                    narrowed(sum, &position)?
                }
            };
        }
        drop(oracle);

        let mut places = left_over.iter();
        let positions = left_over.iter().map(|&at| Ok(row_at(at).to_vec()));
        let solver = Self { with_moves: false, with_line: false, ..self.clone() };
        solver.run_each(positions, limits, &mut |answer| {
            let is_win = answer.outcome == Outcome::Win;
            let value = answer.value.map_or(is_win.into(), |(_, value)| value);
            let at = places.next().ok_or_else(|| Error::internal("an answer has no position"))?;
            values[*at] = narrowed(value, &answer.position)?;
            Ok(())
        })?;
        Ok(values)
    }

    /// One for all the positions if that is cheap, and else that of the largest, unless it is a search.
    fn widest_oracle<'r>(
        &self,
        game: &Game,
        measure: Measure,
        mut rows: impl ExactSizeIterator<Item = &'r [Heap]>,
        limits: Limits<'_>,
    ) -> Result<Option<Arc<dyn Oracle>>> {
        let saving = TIME_OF_AN_ANSWER.mul_f64(rows.len() as f64);
        let Some(first) = rows.next() else { return Ok(None) };
        let mut largest = game.position(first)?;
        let mut ceiling = largest.heaps().to_vec();
        let meter = Meter::new(limits);
        for row in rows {
            meter.spend(STEPS_PER_VALUE)?;
            let position = game.order().position(row);
            ceiling.iter_mut().zip(position.heaps()).for_each(|(top, &heap)| *top = heap.max(*top));
            largest = largest.max(position);
        }
        let ceiling = game.order().position(ceiling);

        let mut answering = self.answering(game, measure);
        // No move is wanted, so a method need not be able to find one.
        answering.question.winning_value = 0;
        let is_free = matches!(self.source, Source::Best | Source::Search(Engine::Best));
        if is_free || answering.engine.searches() {
            let plan = Plan::new(answering.subject(measure), &ceiling, Need::Table, limits).ok();
            if let Some(plan) = plan.filter(|plan| plan.time().is_ok_and(|time| time <= saving)) {
                return Ok(Some(Arc::new(plan.table(limits)?)));
            }
        }
        if is_free
            && game.is_by_counts()
            && let Some(oracle) = ByClosedForm(answering.question).oracle(&ceiling)
        {
            return Ok(Some(oracle));
        }
        let largest = [in_play(game, &largest)];
        let mut choice = self.choice(answering.question, &largest);
        Ok(match answering.choose(&largest, &mut choice, limits)?.pop() {
            Some(Solved::By(oracle)) => Some(oracle),
            _ => None,
        })
    }
}

fn narrowed(value: u128, position: &Position) -> Result<u64> {
    let too_large = |_| Error::limit(format!("the value of {position} does not fit in 64 bits"));
    value.try_into().map_err(too_large)
}
