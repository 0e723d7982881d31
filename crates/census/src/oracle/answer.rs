//! Answers for a stream of positions, in order and in bounded memory.

use std::sync::Arc;

use anyhow::{Context as _, Result};
use moore_proof::Claim;
use moore_rules::{Board, Game, Limits, Measure, Observer, Outcome, Position};
use moore_solve::{Engine, SavedTable, Search};

use super::{
    Line, Oracle, Positions,
    plan::{Need, Plan, Subject},
    sharing::Searches,
};

/// Where a formula answers, no more winning moves than this are listed.
const MAX_MOVES: usize = 10_000;

/// Up to this many positions, remoteness is searched for so that the line is as long as it must be.
const MAX_POSITIONS_FOR_REMOTENESS: u64 = 20_000_000;

/// The positions that are grouped together take up to this share of the memory, and so do the
/// winning moves of one of them, and the blocks of a saved table.
const SHARE: u64 = 8;

/// What is asked of each position.
pub(crate) struct Question {
    pub game: Game,
    pub measure: Measure,
    pub source: Source,
    pub with_line: bool,
}

/// Where the values come from.
pub(crate) enum Source {
    /// A formula if there is one, and else the sweep.
    Best,
    Search(Engine),
    /// A claim that has been proved.
    Rule(Claim),
    Table(SavedTable),
}

pub(crate) struct Answer {
    pub position: Position,
    pub outcome: Outcome,
    pub value: Option<(Measure, u128)>,
    /// The losing options, smallest first.
    pub moves: Arc<Positions>,
    pub moves_complete: bool,
    pub method: &'static str,
    pub reason: String,
    pub line: Option<Line>,
}

impl Question {
    /// The answer for one position.
    pub(crate) fn answer(&self, position: &Position, limits: Limits<'_>) -> Result<Answer> {
        let mut only = None;
        self.answer_each([Ok(position.clone())].into_iter(), 1, limits, &mut |answer| {
            only = Some(answer);
            Ok(())
        })?;
        only.context("a position has an answer")
    }

    /// Gives `take` the answer for each of `count` positions, as soon as it and all before it are
    /// known. As many positions as fit in memory share their searches.
    pub(crate) fn answer_each(
        &self,
        mut positions: impl Iterator<Item = Result<Position>>,
        count: u64,
        mut limits: Limits<'_>,
        take: &mut dyn FnMut(Answer) -> Result<()>,
    ) -> Result<()> {
        if let Source::Table(table) = &self.source {
            let search = Search::new(self.game.clone(), table.board().clone());
            search.with_measure(self.measure).with_table(table.clone()).memory_needed()?;
            limits = limits.holding(table.limit_cache(limits.memory() / SHARE))?;
        }
        let mut done = 0;
        loop {
            let mut batch = Vec::new();
            let mut bytes = 0;
            for position in positions.by_ref() {
                let position = position?;
                // The position, its places in the lists, and two groups of which it may be the root.
                bytes += 640 + 24 * position.heaps().len() as u64;
                batch.push(position);
                if bytes >= limits.memory() / SHARE {
                    break;
                }
            }
            if batch.is_empty() {
                return Ok(());
            }
            self.answer_batch(&batch, limits.holding(bytes)?, &mut |answer| {
                done += 1;
                limits.progress(done, count);
                take(answer)
            })?;
        }
    }

    fn answer_batch(
        &self,
        positions: &[Position],
        limits: Limits<'_>,
        take: &mut dyn FnMut(Answer) -> Result<()>,
    ) -> Result<()> {
        // The answer in hand has its own part of the memory, and the searches have the rest.
        let for_answer = self.room_for_an_answer(positions, limits.memory());
        let for_searches = limits.holding(for_answer)?;
        let for_answer = limits.holding(for_searches.memory())?;

        let own = self.subject(self.measure);
        let remoteness = self.subject(Measure::Remoteness);
        let mut for_values = Vec::new();
        let mut for_lines = Vec::new();
        for (at, position) in positions.iter().enumerate() {
            limits.check()?;
            let has_own_line = self.with_line && !self.searches_remoteness(position, for_searches);
            if self.with_line && !has_own_line {
                for_lines.push((at, Need::Table));
            }
            if self.without_search(position)?.is_none() {
                let need =
                    if has_own_line { Need::Table } else { Need::of_moves(&self.game, position) };
                for_values.push((at, need));
            }
        }
        let mut searches = Searches::new(positions, for_searches);
        let value_groups = searches.group(own, for_values)?;
        let line_groups = searches.group(remoteness, for_lines)?;

        for (at, position) in positions.iter().enumerate() {
            limits.check()?;
            let ready = self.without_search(position)?;
            let oracle = match value_groups[at] {
                Some(group) => searches.oracle(group)?,
                None => ready.as_ref().context("a position with no search has a formula")?,
            };
            let with_line = self.with_line && line_groups[at].is_none();
            let mut answer = self.ask(oracle, position, with_line, &for_answer)?;
            value_groups[at].inspect(|&group| searches.release(group, at));
            if let Some(group) = line_groups[at] {
                let left = for_answer.holding(answer.moves.bytes())?;
                answer.line = Some(Line::by_remoteness(searches.oracle(group)?, position, &left)?);
                searches.release(group, at);
            }
            take(answer)?;
        }
        Ok(())
    }

    fn room_for_an_answer(&self, positions: &[Position], memory: u64) -> u64 {
        let line = positions.iter().filter(|_| self.with_line).map(Line::most_bytes).max();
        let is_searched = |position| matches!(self.without_search(position), Ok(None));
        if !self.with_line && !positions.iter().any(is_searched) {
            return memory;
        }
        // A search leaves few winning moves, and should be refused only if it is itself too large.
        (memory / SHARE).min(4 << 20) + line.unwrap_or(0).min(memory / 2)
    }

    fn subject(&self, measure: Measure) -> Subject<'_> {
        let engine = if let Source::Search(engine) = self.source { engine } else { Engine::Sweep };
        Subject { game: &self.game, measure, engine }
    }

    /// Whether a line from `position` gets a search for remoteness of its own.
    fn searches_remoteness(&self, position: &Position, limits: Limits<'_>) -> bool {
        let is_small = |board: Board| board.positions() <= MAX_POSITIONS_FOR_REMOTENESS;
        self.measure != Measure::Remoteness
            && limits.holding(Board::bytes_below(position)).is_ok()
            && Board::below(position).is_ok_and(is_small)
            && Plan::new(self.subject(Measure::Remoteness), position, Need::Table, limits).is_ok()
    }

    /// The oracle for `position`, unless it needs a search.
    fn without_search(&self, position: &Position) -> Result<Option<Oracle>> {
        Ok(match &self.source {
            Source::Best => Oracle::formula(&self.game, self.measure, position),
            Source::Search(_) => None,
            Source::Table(table) => Some(Oracle::Saved(self.game.clone(), table.clone())),
            Source::Rule(claim) => {
                Some(Oracle::rule(claim, &self.game, self.measure, position).with_context(|| {
                    format!(
                        "the certificate gives the {} of up to {} heaps, and not the {} of {position}",
                        claim.measure(),
                        claim.heaps(),
                        self.measure
                    )
                })?)
            }
        })
    }

    fn ask(
        &self,
        oracle: &Oracle,
        position: &Position,
        with_line: bool,
        limits: &Limits<'_>,
    ) -> Result<Answer> {
        let ask = || {
            let (moves, moves_complete) = oracle.winning_moves(position, MAX_MOVES, limits)?;
            let moves: Positions = moves.iter().collect();
            let left = limits.holding(moves.bytes())?;
            let play = if self.measure == Measure::Remoteness {
                Line::by_remoteness
            } else {
                Line::by_outcomes
            };
            let value = (self.measure != Measure::Outcome).then(|| oracle.value(position, limits));
            anyhow::Ok(Answer {
                position: position.clone(),
                outcome: oracle.outcome(position, limits)?,
                value: value.transpose()?.map(|value| (self.measure, value)),
                moves: moves.into(),
                moves_complete,
                method: oracle.method(),
                reason: oracle.reason(),
                line: with_line.then(|| play(oracle, position, &left)).transpose()?,
            })
        };
        match &self.source {
            Source::Table(table) => ask().with_context(|| {
                format!(
                    "with the table of {} heaps up to {}",
                    table.board().heaps(),
                    table.board().max()
                )
            }),
            _ => ask(),
        }
    }
}
