//! What may be asked of positions, and where the values may come from.

use moore_proof::Theorem;
use moore_rules::{Game, Heap, Limits, Measure, Observer, Position};
use moore_solve::SavedTable;

use super::{
    answer::Answer,
    answering::{Answering, SHARE},
    approaches::{self, ByBoxes, ByCertificate, ByDiagram, BySearch, ByTable},
    batches::Batches,
    choice::Choice,
    kept::Kept,
    question::Question,
};
use crate::{
    engine::Engine,
    error::{Error, Result, require},
    message,
    message::Setting,
    settings::games::GameSettings,
};

/// Who wins these heaps, given in any order, by the best method and within the default [`Limits`].
pub fn solve(game: &Game, heaps: impl Into<Vec<Heap>>) -> Result<Answer> {
    Solver::new(game.clone()).run(heaps, Limits::default())
}

/// What is asked of each position of a game.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Solver {
    /// The game, which may depend on the number of heaps of each position.
    pub games: GameSettings,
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
    /// Where [`Solver::run`] keeps its work for later runs, and looks for that of earlier ones.
    pub kept: Option<Kept>,
}

/// Where the values come from.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum Source {
    /// The method that should cost least. A position that would take over ten minutes is refused,
    /// unless the limit of time allows more.
    Best,
    /// This engine.
    Search(Engine),
    /// This theorem. A position that it does not cover is an error.
    Theorem(Theorem),
    /// This table. A position that is not on its board is an error.
    Table(SavedTable),
}

impl Solver {
    /// A solver that gives outcomes and winning moves, by the best method.
    pub fn new(game: impl Into<GameSettings>) -> Self {
        Self {
            games: game.into(),
            measure: Measure::Outcome,
            source: Source::Best,
            with_moves: true,
            with_line: false,
            plus: None,
            kept: None,
        }
    }

    /// The answer for one position, whose heaps may come in any order.
    pub fn run(&self, heaps: impl Into<Vec<Heap>>, limits: Limits<'_>) -> Result<Answer> {
        let mut only = None;
        self.run_each([Ok(heaps.into())].into_iter(), limits, &mut |answer| {
            only = Some(answer);
            Ok(())
        })?;
        only.ok_or_else(|| Error::internal("a position got no answer"))
    }

    /// Gives `take` the answer for each position, as soon as it and all before it are known. As many
    /// positions as fit in memory share their searches.
    pub fn run_each(
        &self,
        positions: impl ExactSizeIterator<Item = Result<Vec<Heap>>>,
        mut limits: Limits<'_>,
        take: &mut dyn FnMut(Answer) -> Result<()>,
    ) -> Result<()> {
        let count = positions.len() as u64;
        let measure = self.measure_needed()?;
        if let Source::Theorem(theorem) = &self.source {
            limits = limits.holding(theorem.bytes())?;
        }
        if let Source::Table(table) = &self.source {
            limits = limits.holding(table.limit_cache(limits.memory() / SHARE))?;
        }
        let mut batches = Batches::new(positions, &self.games, limits.memory() / SHARE);
        let mut done = 0;
        while let Some(batch) = batches.next_batch()? {
            let mut take = |mut answer: Answer| {
                done += 1;
                limits.progress(done, count);
                if self.measure == Measure::Outcome {
                    answer.value = None;
                }
                take(answer)
            };
            let answering = self.answering(&batch.game, measure);
            let choice = self.choice(answering.question, &batch.positions);
            answering.answer_batch(&batch, choice, limits.holding(batch.bytes)?, &mut take)?;
        }
        Ok(())
    }

    /// What must be known of each position. Beside a Nim heap that is its Grundy value.
    pub(super) fn measure_needed(&self) -> Result<Measure> {
        let Some(heap) = self.plus else { return Ok(self.measure) };
        require!(
            !self.games.misere,
            message!(
                "{} needs normal play: in misère play, Grundy values do not decide a sum",
                Setting::Plus
            )
        );
        require!(
            self.measure != Measure::Remoteness && !self.with_line,
            message!(
                "{} gives outcomes, Grundy values and moves, but no remoteness and no {}",
                Setting::Plus,
                Setting::Line
            )
        );
        Ok(if heap == 0 { self.measure } else { Measure::Grundy })
    }

    pub(super) fn answering<'a>(&'a self, game: &'a Game, measure: Measure) -> Answering<'a> {
        let winning_value = self.plus.unwrap_or(0);
        let question = Question { game, measure, winning_value, with_line: self.with_line };
        let (engine, kept) = match self.source {
            Source::Best => (Engine::Best, self.kept.as_ref()),
            Source::Search(engine) => (engine, self.kept.as_ref()),
            Source::Theorem(_) | Source::Table(_) => (Engine::Best, None),
        };
        Answering { question, engine, kept, with_moves: self.with_moves, plus: self.plus }
    }

    pub(super) fn choice<'a>(
        &'a self,
        question: Question<'a>,
        positions: &[Position],
    ) -> Choice<'a> {
        match &self.source {
            Source::Best | Source::Search(Engine::Best) => {
                Choice::among(approaches::best(question, positions))
            }
            Source::Search(Engine::Diagram) => Choice::only(ByDiagram::asked_for(question)),
            Source::Search(Engine::Boxes) => Choice::only(ByBoxes::asked_for(question)),
            &Source::Search(engine) => Choice::only(BySearch { question, engine }),
            Source::Theorem(proved) => Choice::only(ByCertificate::new(question, proved)),
            Source::Table(table) => Choice::only(ByTable(question, table)),
        }
    }
}
