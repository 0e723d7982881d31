//! The work of boxes on one problem, a turn at a time.

use std::time::Duration;

use moore_boxes::{BoxesError, Problem};
use moore_rules::{Limits, Stop};

use super::values::BoxValues;
use crate::{
    automaton_proof::AutomatonSearch,
    error::{Error, ErrorKind, Result},
};

/// A board with no more digits than this takes no longer than an automaton and its proof.
const SMALL_BOARD: u32 = 16;

/// With no cap and more heaps than this, a proof may take far longer than even the largest board.
const UNCAPPED_HEAPS_TO_PROVE: usize = 6;

/// Boxes that multiply too fast for an automaton may still reach a board with so many more digits.
const NEAR: usize = 4;

/// After so many steps there is no hope, if the last digit multiplied the boxes by so much.
const STEPS_ON_TRUST: u64 = 5_000_000;
const RUNAWAY_GROWTH: u64 = 3;

pub(super) struct Run {
    search: AutomatonSearch,
    /// Whether an automaton is still looked for.
    may_prove: bool,
    /// Whether it is for a region, and not the whole game.
    pub is_bounded: bool,
}

impl Run {
    /// One that `is_asked_for` has all the memory in which to level off.
    pub(super) fn new(problem: Problem, is_asked_for: bool) -> Result<Self> {
        let is_bounded = !problem.region.is_all();
        let may_prove = problem.game.reach().is_some() || problem.heaps <= UNCAPPED_HEAPS_TO_PROVE;
        let search = AutomatonSearch::new(problem)?;
        let search = if is_asked_for { search } else { search.with_patience(Duration::ZERO) };
        Ok(Self { search, may_prove, is_bounded })
    }

    /// Works for some `steps` towards the values of heaps with so many `columns`. A proved automaton
    /// gives them soonest. The board is right whether or not there is one.
    pub(super) fn advance(
        &mut self,
        columns: u32,
        steps: u64,
        limits: Limits<'_>,
    ) -> Result<Option<BoxValues>> {
        let solved = self.search.solver().growth().len();
        if self.may_prove && columns > SMALL_BOARD && solved < columns as usize {
            match self.search.advance(steps, limits) {
                Ok(None) => return Ok(None),
                Ok(Some(theorem)) => {
                    let automaton = theorem.claim().as_automaton();
                    let automaton =
                        automaton.ok_or_else(|| Error::internal("an automaton was lost"))?;
                    return BoxValues::of_proved(automaton, false).map(Some);
                }
                Err(error) if is_multiplying(&error) && solved + NEAR < columns as usize => {
                    return Err(error);
                }
                Err(error) if error.kind() == ErrorKind::Limit => self.may_prove = false,
                Err(error) => return Err(error),
            }
        }
        match self.search.solver().board(columns, steps, limits) {
            Err(BoxesError::Stopped(Stop::Steps)) => Ok(None),
            board => Ok(Some(BoxValues::of_board(board?, columns))),
        }
    }

    /// Whether the boxes may yet level off.
    pub(super) fn has_hope(&self) -> bool {
        let growth = self.search.progress().growth();
        self.steps() < STEPS_ON_TRUST
            || matches!(*growth, [.., before, last] if last < before * RUNAWAY_GROWTH)
    }

    pub(super) fn steps(&self) -> u64 {
        self.search.progress().steps()
    }

    pub(super) fn bytes(&self) -> u64 {
        self.search.progress().bytes()
    }
}

pub(super) fn is_multiplying(error: &Error) -> bool {
    error.downcast_ref() == Some(&BoxesError::Multiplying)
}
