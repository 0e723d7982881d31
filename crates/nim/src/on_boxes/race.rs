//! Solves the positions below a ceiling, on the whole game or on a region: whichever ends first.
//!
//! Most games that have an automaton have a small one, which a region would only make larger. In the
//! others a few small heaps may still keep the boxes few.

use moore_boxes::{Problem, digits};
use moore_rules::{Heap, Limits, Region};

use super::{
    run::{Run, is_multiplying},
    values::BoxValues,
};
use crate::error::{ErrorKind, Result};

/// The steps of a first turn. Later ones are a share of all so far.
const FIRST_TURN: u64 = 100_000;
const TURN_SHARE: u64 = 4;

/// A bound on a heap with more digits than this seldom saves work.
const DIGITS_OF_A_SMALL_HEAP: u32 = 12;

/// The races of one game on some number of heaps. Between them it keeps no boxes.
pub(crate) struct Race {
    whole_game: Problem,
    /// Whether the boxes of the whole game have outgrown all hope.
    is_whole_game_out: bool,
    steps: u64,
}

impl Race {
    pub(super) fn new(whole_game: Problem) -> Self {
        Self { whole_game, is_whole_game_out: false, steps: 0 }
    }

    /// The steps that all its races have taken.
    pub(crate) fn steps(&self) -> u64 {
        self.steps
    }

    /// Values for all positions that are nowhere above `ceiling`. Given an `allowance` of steps, it gives
    /// up when those are spent or there is no hope. With none it goes on until the limits end it.
    pub(crate) fn solve(
        &mut self,
        ceiling: &[Heap],
        allowance: Option<u64>,
        limits: Limits<'_>,
    ) -> Result<Option<BoxValues>> {
        let columns = ceiling.iter().copied().max().map_or(0, digits);
        let region = self.region_of_small_heaps(ceiling, columns);
        let mut runs = self.entrants(region, allowance.is_none())?;
        let last_step = allowance.map_or(u64::MAX, |steps| self.steps.saturating_add(steps));
        // The whole game would serve every later ceiling, so it may take what the earlier ones took.
        let head_start = self.steps;
        while self.steps < last_step {
            let all_bytes: u64 = runs.iter().map(Run::bytes).sum();
            let has_rival = runs.len() > 1;
            let lead = |run: &&mut Run| run.steps() + u64::from(run.is_bounded) * head_start;
            let Some(run) = runs.iter_mut().min_by_key(lead) else { break };
            let before = run.steps();
            let steps = FIRST_TURN.max(before / TURN_SHARE).min(last_step - self.steps);
            let solved = run.advance(columns, steps, limits.holding(all_bytes - run.bytes())?);
            self.steps += (run.steps() - before).max(1);
            let may_give_up = allowance.is_some() || (has_rival && !run.is_bounded);
            let is_whole_game_out = match solved {
                Ok(Some(values)) => {
                    values.announce(&limits);
                    return Ok(Some(values));
                }
                Ok(None) if run.has_hope() || !may_give_up => continue,
                Ok(None) => !run.is_bounded,
                Err(error) if is_multiplying(&error) && (may_give_up || has_rival) => {
                    !run.is_bounded
                }
                // Whichever of the two found the memory full, it is the whole game that gives way.
                Err(error) if has_rival && error.kind() == ErrorKind::Limit => true,
                Err(error) => return Err(error),
            };
            self.is_whole_game_out |= is_whole_game_out;
            runs.retain(|run| run.is_bounded == is_whole_game_out);
        }
        Ok(None)
    }

    fn region_of_small_heaps(&self, ceiling: &[Heap], columns: u32) -> Region {
        if self.whole_game.game.is_labelled() {
            return Region::all();
        }
        let is_small = |&&heap: &&Heap| digits(heap) < columns.min(DIGITS_OF_A_SMALL_HEAP + 1);
        // With no cap the heaps are unsorted, and each exact bound would double the kinds of box.
        let is_capped = self.whole_game.game.reach().is_some();
        let bound = |&heap: &Heap| if is_capped { heap } else { (1 << digits(heap)) - 1 };
        let bounds = ceiling.iter().take_while(is_small).map(bound).enumerate();
        bounds.fold(Region::all(), |region, (index, max)| region.with_bound(index, max))
    }

    /// The whole game comes first.
    fn entrants(&self, region: Region, is_asked_for: bool) -> Result<Vec<Run>> {
        let has_rival = !region.is_all() && !self.is_whole_game_out;
        let mut bounded = self.whole_game.clone();
        bounded.region = region;
        let problems = has_rival.then(|| self.whole_game.clone()).into_iter().chain([bounded]);
        problems.map(|problem| Run::new(problem, is_asked_for)).collect()
    }
}
