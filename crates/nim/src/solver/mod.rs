//! Answers for single positions by the best method, in order and in bounded memory.

mod advice;
mod answer;
mod batches;
mod diagrams;
mod family;
mod line;
mod options;
mod oracle;
mod plan;
mod player;
mod positions;
mod reading;
mod sharing;
mod subtraction_walk;
mod touched;
mod walk;

use moore_rules::{
    Board, Game, Heap, Limits, MAX_HEAPS, Measure, Observer, Outcome, Play, Position,
};
use moore_solve::{SavedTable, Search};

pub(crate) use self::player::Player;
pub use self::{
    answer::{Answer, Method, Plus},
    line::Line,
    positions::Positions,
};
use self::{
    batches::{Batch, Batches},
    diagrams::Diagrams,
    oracle::Oracle,
    plan::{Need, Plan, Subject},
    reading::Reading,
    sharing::Searches,
};
use crate::{
    engine::Engine,
    error::{Doing, Error, ErrorKind, Result, require, under},
    proved::Proved,
};

/// Where a closed form, a family or a diagram answers, no more winning moves than this are listed.
const MAX_MOVES: usize = 10_000;

/// Nor more than hold this many heaps between them. That leaves a move for each heap.
const MAX_HEAPS_IN_MOVES: usize = MAX_HEAPS * MAX_HEAPS;

/// Up to this many positions, remoteness is searched for so that the line is as long as it must be.
const MAX_POSITIONS_FOR_REMOTENESS: u64 = 20_000_000;

/// The positions that are grouped together take up to this share of the memory, and so do the
/// winning moves of one of them, and the blocks of a saved table.
const SHARE: u64 = 8;

/// The most memory that is set aside for the winning moves that a search finds.
const ROOM_FOR_MOVES: u64 = 4 << 20;

/// Who wins these heaps, given in any order, by the best method and within the default [`Limits`].
pub fn solve(game: &Game, heaps: impl Into<Vec<Heap>>) -> Result<Answer> {
    Solver::new(game.clone()).solve(&Position::new(heaps)?, Limits::default())
}

/// What is asked of each position of a game.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Solver {
    /// The game.
    pub game: Game,
    /// The value to give besides the outcome.
    pub measure: Measure,
    /// Where the values come from.
    pub source: Source,
    /// Whether to look for the winning moves. Without them [`Answer::moves`] is empty and incomplete.
    pub with_moves: bool,
    /// Whether to give a game of best play.
    pub with_line: bool,
    /// A Nim heap to play beside each position, in normal play. A move is in one or the other.
    pub plus: Option<Heap>,
}

/// Where the values come from.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum Source {
    /// A closed form or a proved rule if there is one, and else the sweep; or a diagram, where the
    /// sweep would be slow or would not fit.
    Best,
    /// This engine.
    Search(Engine),
    /// This theorem. A position that it does not cover is an error.
    Theorem(Proved),
    /// This table. A position that is not on its board is an error.
    Table(SavedTable),
}

impl Solver {
    /// A solver that gives outcomes and winning moves, by the best method.
    pub fn new(game: Game) -> Self {
        Self {
            game,
            measure: Measure::Outcome,
            source: Source::Best,
            with_moves: true,
            with_line: false,
            plus: None,
        }
    }

    /// The answer for one position.
    pub fn solve(&self, position: &Position, limits: Limits<'_>) -> Result<Answer> {
        let mut only = None;
        self.solve_each([Ok(position.clone())].into_iter(), limits, &mut |answer| {
            only = Some(answer);
            Ok(())
        })?;
        only.ok_or_else(|| Error::internal("a position got no answer"))
    }

    /// Gives `take` the answer for each position, as soon as it and all before it are known. As many
    /// positions as fit in memory share their searches.
    pub fn solve_each(
        &self,
        positions: impl ExactSizeIterator<Item = Result<Position>>,
        limits: Limits<'_>,
        take: &mut dyn FnMut(Answer) -> Result<()>,
    ) -> Result<()> {
        let game_on = |_| Ok(self.game.clone());
        let positions = positions.map(|position| Ok(position?.heaps().to_vec()));
        self.solve_each_in(&game_on, positions, limits, &mut |answer, _| take(answer))
    }

    /// [`Solver::solve_each`] where the game depends on the number of heaps, as with `k = n - 2`.
    /// `game_on` gives it in place of the solver's own, and `take` is told it with each answer.
    /// A position's heaps may come in any order, which its answer keeps in [`Answer::typed`].
    pub fn solve_each_in(
        &self,
        game_on: &dyn Fn(usize) -> Result<Game>,
        positions: impl ExactSizeIterator<Item = Result<Vec<Heap>>>,
        mut limits: Limits<'_>,
        take: &mut dyn FnMut(Answer, &Game) -> Result<()>,
    ) -> Result<()> {
        let count = positions.len() as u64;
        let measure = self.measure_needed()?;
        if let Source::Theorem(theorem) = &self.source {
            limits = limits.holding(theorem.bytes())?;
        }
        if let Source::Table(table) = &self.source {
            let search = Search::new(self.game.clone(), table.board().clone());
            search.with_measure(measure).with_table(table.clone()).memory_needed()?;
            limits = limits.holding(table.limit_cache(limits.memory() / SHARE))?;
        }
        let mut batches = Batches::new(positions, game_on, limits.memory() / SHARE);
        let mut done = 0;
        while let Some(Batch { game, positions, typed, bytes }) = batches.next_batch()? {
            let solver = Self { game, measure, ..self.clone() };
            let mut typed = typed.into_iter();
            let mut take = |mut answer: Answer| {
                done += 1;
                limits.progress(done, count);
                answer.typed = typed.next().unwrap_or_default();
                answer.value.take_if(|_| self.measure == Measure::Outcome);
                take(answer, &solver.game)
            };
            let left = limits.holding(bytes)?;
            under(&limits, || solver.answer_batch(&positions, left, &mut take))
                .map_err(|error| solver.with_advice(error, &positions, left))?;
        }
        Ok(())
    }

    /// What must be known of each position. Beside a Nim heap that is its Grundy value.
    fn measure_needed(&self) -> Result<Measure> {
        let Some(heap) = self.plus else { return Ok(self.measure) };
        require!(
            self.game.play() == Play::Normal,
            "--plus needs normal play: in misère play, Grundy values do not decide a sum"
        );
        require!(
            self.measure != Measure::Remoteness && !self.with_line,
            "--plus gives outcomes, Grundy values and moves, but no remoteness and no --line"
        );
        Ok(if heap == 0 { self.measure } else { Measure::Grundy })
    }

    /// If a search for one of `positions` is past a limit, adds what else might answer.
    fn with_advice(&self, error: Error, positions: &[Position], limits: Limits<'_>) -> Error {
        let is_engine_given = match self.source {
            _ if error.kind() != ErrorKind::Limit => return error,
            Source::Best => false,
            Source::Search(engine) if engine != Engine::Diagram => true,
            _ => return error,
        };
        let is_refused = |position: &&Position| {
            let need = Need::of_moves(&self.game, position);
            matches!(self.without_search(position), Ok(None))
                && Plan::new(self.subject(self.measure), position, need, limits).is_err()
        };
        let refused = positions.iter().take_while(|_| limits.check().is_ok()).find(is_refused);
        let advice = refused.and_then(|refused| {
            advice::instead(&self.game, self.measure, refused, is_engine_given)
        });
        advice.into_iter().fold(error, Error::with_help)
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
        let mut diagrams = Diagrams::new(own, for_searches);
        let readings = self.readings(positions, &mut diagrams)?;
        let for_searches = diagrams.limits;
        let mut for_values = Vec::new();
        let mut for_lines = Vec::new();
        for (at, position) in positions.iter().enumerate() {
            limits.check()?;
            let has_own_line = self.with_line && !self.searches_remoteness(position, for_searches);
            if self.with_line && !has_own_line {
                for_lines.push((at, Need::Table));
            }
            if readings[at].is_none() && self.without_search(position)?.is_none() {
                let need =
                    if has_own_line { Need::Table } else { Need::of_moves(&self.game, position) };
                for_values.push((at, need));
            }
        }
        // With nothing to search, an answer may have all that the diagrams leave.
        let is_searched = !for_values.is_empty() || !for_lines.is_empty();
        let for_answer = if is_searched { for_answer } else { limits.holding(diagrams.bytes())? };
        let mut searches = Searches::new(positions, for_searches);
        let value_groups = searches.group(own, for_values)?;
        let line_groups = searches.group(remoteness, for_lines)?;

        for (at, (position, reading)) in positions.iter().zip(readings).enumerate() {
            limits.check()?;
            let ready = match reading {
                Some(reading) => Some(Oracle::Diagram(reading)),
                None => self.without_search(position)?,
            };
            let oracle = match value_groups[at] {
                Some(group) => searches.oracle(group)?,
                None => {
                    ready.as_ref().ok_or_else(|| Error::internal("a position has no method"))?
                }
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

    /// The diagram of each position that is to have one from the engine.
    fn readings(
        &self,
        positions: &[Position],
        diagrams: &mut Diagrams<'_>,
    ) -> Result<Vec<Option<Reading>>> {
        // The region of a large position holds many smaller ones.
        let mut largest_first: Vec<usize> = (0..positions.len()).collect();
        largest_first.sort_unstable_by_key(|&at| std::cmp::Reverse(&positions[at]));
        let mut readings = vec![None; positions.len()];
        for at in largest_first {
            diagrams.limits.check()?;
            let position = &positions[at];
            let diagram = match self.source {
                Source::Search(Engine::Diagram) => Some(diagrams.insist(position)?),
                Source::Best if self.without_search(position)?.is_none() => {
                    diagrams.in_place_of_search(position)?
                }
                _ => None,
            };
            readings[at] = diagram.map(Reading::Made);
        }
        Ok(readings)
    }

    fn room_for_an_answer(&self, positions: &[Position], memory: u64) -> u64 {
        let line = positions.iter().filter(|_| self.with_line).map(Line::most_bytes).max();
        let is_searched = |position| matches!(self.without_search(position), Ok(None));
        if !self.with_line && !positions.iter().any(is_searched) {
            return memory;
        }
        // A search leaves few winning moves, and should be refused only if it is itself too large.
        (memory / SHARE).min(ROOM_FOR_MOVES) + line.unwrap_or(0).min(memory / 2)
    }

    fn subject(&self, measure: Measure) -> Subject<'_> {
        let engine = match self.source {
            // Beside a diagram, only the remoteness for a line is searched for.
            Source::Search(engine) if engine != Engine::Diagram => engine,
            _ => Engine::Sweep,
        };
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
            Source::Best => Oracle::formula(&self.game, self.measure, position).filter(|oracle| {
                self.plus.is_none_or(|heap| oracle.finds_options_of_value(position, heap))
            }),
            Source::Search(_) => None,
            Source::Table(table) => Some(Oracle::Saved(self.game.clone(), table.clone())),
            Source::Theorem(proved) => {
                Some(Oracle::proved(proved, &self.game, self.measure, position)?)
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
        let ask = || -> Result<Answer> {
            let most = MAX_MOVES.min(MAX_HEAPS_IN_MOVES / position.heaps().len().max(1));
            let (moves, moves_complete) = match self.plus {
                _ if !self.with_moves => Ok((Vec::new(), false)),
                None | Some(0) => oracle.winning_moves(position, most, limits),
                Some(heap) => oracle.options_of_value(position, heap, most, limits),
            }?;
            let moves = Positions::of(&moves);
            let left = limits.holding(moves.bytes())?;
            let play = if self.measure == Measure::Remoteness {
                Line::by_remoteness
            } else {
                Line::by_outcomes
            };
            let value = (self.measure != Measure::Outcome).then(|| oracle.value(position, limits));
            let answer = Answer {
                position: position.clone(),
                typed: Vec::new(),
                plus: None,
                outcome: oracle.outcome(position, limits)?,
                value: value.transpose()?.map(|value| (self.measure, value)),
                moves,
                moves_complete,
                method: oracle.method(),
                line: with_line.then(|| play(oracle, position, &left)).transpose()?,
            };
            Ok(self.plus.into_iter().fold(answer, beside_nim_heap))
        };
        match &self.source {
            Source::Table(table) => ask().doing(|| {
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
