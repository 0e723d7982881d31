//! Answers a batch of positions: chooses a method for each, shares the searches, and asks the oracles.

use std::{cmp::Reverse, time::Duration};

use moore_rules::{Heap, Limits, MAX_HEAPS, Measure, Outcome, Position, Ruleset};

use super::{
    answer::{Answer, Plus},
    approach::Solved,
    approaches::{
        self,
        search::{Need, Plan, Searches, Subject},
    },
    batches::Batch,
    choice::Choice,
    kept::Kept,
    line::Line,
    options::Options,
    oracle::Oracle,
    positions::Positions,
    question::Question,
};
use crate::{
    engine::Engine,
    error::{Error, ErrorKind, Result},
};

/// A method that does not go through every option lists no more winning moves than this.
const MAX_MOVES: usize = 10_000;

/// Nor more than hold this many heaps between them. That leaves a move for each heap.
const MAX_HEAPS_IN_MOVES: usize = MAX_HEAPS * MAX_HEAPS;

/// Up to this many positions, remoteness is searched for so that the line is as long as it must be.
const MAX_POSITIONS_FOR_REMOTENESS: u64 = 20_000_000;

/// But not if that should take longer than this, as it may under `memo` or a long subtraction set.
const LONGEST_SEARCH_FOR_A_LINE: Duration = Duration::from_secs(60);

/// The positions that are grouped together take up to this share of the memory, and so do the
/// winning moves of one of them, and the blocks of a saved table.
pub(super) const SHARE: u64 = 8;

/// The most memory that is set aside for the winning moves that a search finds.
const ROOM_FOR_MOVES: u64 = 4 << 20;

pub(super) struct Answering<'a> {
    pub question: Question<'a>,
    /// The user's.
    pub engine: Engine,
    pub kept: Option<&'a Kept>,
    pub with_moves: bool,
    pub plus: Option<Heap>,
}

impl Answering<'_> {
    /// Fails before it gives any answer if some position has no method.
    pub(super) fn answer_batch(
        &self,
        batch: &Batch,
        mut choice: Choice<'_>,
        limits: Limits<'_>,
        take: &mut dyn FnMut(Answer) -> Result<()>,
    ) -> Result<()> {
        let positions = &batch.positions[..];
        // The answer in hand has its own part of the memory, and the methods have the rest.
        let room = self.room_for_an_answer(positions, limits.memory());
        let solved = self.choose(positions, &mut choice, limits.holding(room)?)?;
        let limits = limits.holding(choice.bytes())?;
        let for_searches = limits.holding(room)?;

        let mut for_values = Vec::new();
        let mut for_lines = Vec::new();
        for (at, position) in positions.iter().enumerate() {
            limits.check()?;
            let mut need = None;
            if self.question.with_line && self.searches_remoteness(position, for_searches) {
                for_lines.push((at, Need::Table));
            } else if self.question.with_line {
                need = Some(Need::Table);
            }
            if matches!(solved[at], Solved::BySearch) {
                for_values.push((
                    at,
                    need.unwrap_or_else(|| Need::of_moves(self.question.game, position)),
                ));
            }
        }
        let is_searched = !for_values.is_empty() || !for_lines.is_empty();
        let for_answer = if is_searched { limits.holding(for_searches.memory())? } else { limits };
        let mut searches = Searches::new(positions, for_searches);
        let value_groups = searches.group(self.subject(self.question.measure), for_values)?;
        let line_groups = searches.group(self.subject(Measure::Remoteness), for_lines)?;

        for (at, position) in positions.iter().enumerate() {
            limits.check()?;
            let oracle: &dyn Oracle = match (&solved[at], value_groups[at]) {
                (Solved::By(oracle), _) => &**oracle,
                (Solved::BySearch, Some(group)) => searches.oracle(group)?,
                (Solved::BySearch, None) => {
                    return Err(Error::internal("a position has no search"));
                }
            };
            let mut answer = self.ask(oracle, position, &batch.typed[at], &for_answer)?;
            let for_line = for_answer.holding(answer.moves.bytes())?;
            let mut line = match line_groups[at] {
                None if self.question.with_line => Some(self.line(oracle, position, &for_line)?),
                _ => None,
            };
            if let Some(group) = value_groups[at] {
                searches.release(group, at);
            }
            if let Some(group) = line_groups[at] {
                line = Some(Line::by_remoteness(searches.oracle(group)?, position, &for_line)?);
                searches.release(group, at);
            }
            let empty_heaps = answer.typed.len() - position.heaps().len();
            answer.line = line.map(|line| Line {
                positions: line.positions.with_empty_heaps(empty_heaps),
                ..line
            });
            take(answer)?;
        }
        Ok(())
    }

    /// The method of each position. Those of a batch share their work without keeping it.
    pub(super) fn choose(
        &self,
        positions: &[Position],
        choice: &mut Choice<'_>,
        limits: Limits<'_>,
    ) -> Result<Vec<Solved>> {
        // What is worked out for a large position serves many smaller ones.
        let mut largest_first: Vec<usize> = (0..positions.len()).collect();
        largest_first.sort_unstable_by_key(|&at| Reverse(&positions[at]));
        let mut solved = vec![Solved::BySearch; positions.len()];
        for at in largest_first {
            limits.check()?;
            let position = &positions[at];
            let mut choose = || {
                choice
                    .solve(position, limits)
                    .map_err(|error| self.advised(error, position, choice))
            };
            solved[at] = match self.kept.filter(|_| positions.len() == 1) {
                Some(kept) => kept.solve(self.question, self.engine, position, limits, choose)?,
                None => choose()?,
            };
        }
        Ok(solved)
    }

    /// Adds what else might answer to the refusal of a search.
    fn advised(&self, error: Error, position: &Position, choice: &Choice<'_>) -> Error {
        let is_of_search = self.engine.searches() || !choice.is_asked_for();
        if error.kind() != ErrorKind::Limit || !is_of_search {
            return error;
        }
        match approaches::advice(self.question, position, self.engine.searches()) {
            Some(advice) => error.with_help(advice),
            None => error,
        }
    }

    /// A search leaves few winning moves, and should be refused only if it is itself too large.
    fn room_for_an_answer(&self, positions: &[Position], memory: u64) -> u64 {
        let line = positions.iter().filter(|_| self.question.with_line).map(Line::most_bytes).max();
        (memory / SHARE).min(ROOM_FOR_MOVES) + line.unwrap_or(0).min(memory / 2)
    }

    pub(super) fn subject(&self, measure: Measure) -> Subject<'_> {
        Subject::new(self.question.game, measure, self.engine)
    }

    /// Whether a line from `position` gets a search for remoteness of its own.
    fn searches_remoteness(&self, position: &Position, limits: Limits<'_>) -> bool {
        let is_small = |plan: Plan<'_>| {
            plan.search.board().positions() <= MAX_POSITIONS_FOR_REMOTENESS
                && plan.time().is_ok_and(|time| time <= LONGEST_SEARCH_FOR_A_LINE)
        };
        self.question.measure != Measure::Remoteness
            && Plan::new(self.subject(Measure::Remoteness), position, Need::Table, limits)
                .is_ok_and(is_small)
    }

    fn line(&self, oracle: &dyn Oracle, start: &Position, limits: &Limits<'_>) -> Result<Line> {
        match self.question.measure {
            Measure::Remoteness => Line::by_remoteness(oracle, start, limits),
            _ => Line::by_outcomes(oracle, start, limits),
        }
    }

    /// The answer, but for its line. `position` is `typed` without its empty heaps.
    fn ask(
        &self,
        oracle: &dyn Oracle,
        position: &Position,
        typed: &[Heap],
        limits: &Limits<'_>,
    ) -> Result<Answer> {
        let Question { measure, winning_value, .. } = self.question;
        let most = MAX_MOVES.min(MAX_HEAPS_IN_MOVES / typed.len());
        let moves = match winning_value {
            _ if !self.with_moves => Options { positions: Vec::new(), is_complete: false },
            0 => oracle.winning_moves(position, most, limits)?,
            value => oracle.options_of_value(position, value, most, limits)?,
        };
        let answer = Answer {
            game: self.question.game.clone(),
            position: self.question.game.order().position(typed),
            typed: typed.to_vec(),
            plus: None,
            outcome: oracle.outcome(position, limits)?,
            value: match measure {
                Measure::Outcome => None,
                _ => Some((measure, oracle.value(position, limits)?)),
            },
            moves: Positions::of(&moves.positions)
                .with_empty_heaps(typed.len() - position.heaps().len()),
            moves_complete: moves.is_complete,
            method: oracle.method(),
            line: None,
        };
        Ok(match self.plus {
            Some(heap) => beside_nim_heap(answer, heap),
            None => answer,
        })
    }
}

/// The answer for the sum. That for the position has its Grundy value, unless the heap is empty.
fn beside_nim_heap(answer: Answer, heap: Heap) -> Answer {
    let Some((measure, value)) = answer.value else {
        return Answer { plus: Some(Plus { heap, winning_move: None }), ..answer };
    };
    let sum = value ^ u128::from(heap);
    let winning_move = Heap::try_from(value).ok().filter(|&size| size < heap);
    Answer {
        plus: Some(Plus { heap, winning_move }),
        outcome: if sum == 0 { Outcome::Loss } else { Outcome::Win },
        value: Some((measure, sum)),
        ..answer
    }
}
