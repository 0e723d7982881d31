//! The diagrams that answer for a list of positions, and when one is worth trying.

use std::sync::Arc;

use moore_diagram::{Diagram, DiagramError, Problem};
use moore_rules::{Board, Heap, Limits, Measure, Position, Stop};

use super::plan::{Need, Plan, Subject};
use crate::{
    error::{Doing, Error, ErrorKind, Result},
    on_diagram::{OnDiagram, announce},
};

/// A board of up to this many positions is searched without trying a diagram.
const QUICK_BOARD: u64 = 20_000_000;

/// Only `memo` searches a game with a move of all heaps.
const MEMO_SLOWNESS: u64 = 100;

/// A diagram may take a step for every so many positions of the search that it would save. One that
/// finds no period then adds a fraction to the time. The choice depends on no clock.
const POSITIONS_PER_STEP: u64 = 8;
const VECTOR_POSITIONS_PER_STEP: u64 = 128;

/// The vector kernels pay only up to about this many heaps.
const FEW_HEAPS: usize = 8;

/// They are at their best if the smallest heap is at least one part in so many of the largest.
const WIDE_BOARD: Heap = 4;

/// The most steps that a diagram takes unasked.
const MAX_STEPS: u64 = 1_000_000_000;

/// With no heap up to this size there is little hope in bounding one, so the steps are only those that
/// a periodic game needs.
const BOUNDABLE_HEAP: Heap = 1_000;
const STEPS_FOR_A_WHOLE_GAME: u64 = 50_000_000;

/// The diagrams made so far. Each serves every later position of its region.
pub(super) struct Diagrams<'a> {
    subject: Subject<'a>,
    /// What is left beside the diagrams.
    pub limits: Limits<'a>,
    made: Vec<Arc<Diagram>>,
    /// The steps spent to save searches. The positions of a file may share one search, so they share
    /// one allowance.
    spent: u64,
}

impl<'a> Diagrams<'a> {
    pub(super) fn new(subject: Subject<'a>, limits: Limits<'a>) -> Self {
        Self { subject, limits, made: Vec::new(), spent: 0 }
    }

    /// The memory that the diagrams take.
    pub(super) fn bytes(&self) -> u64 {
        self.made.iter().map(|diagram| diagram.bytes()).sum()
    }

    /// A diagram for `position`, or an error that says why there is none.
    pub(super) fn insist(&mut self, position: &Position) -> Result<Arc<Diagram>> {
        let Subject { game, measure, .. } = self.subject;
        OnDiagram::new(game, position.heaps().len(), measure, None)?;
        let diagram = self.obtain(position, Problem::DEFAULT_BUDGET).map_err(|error| match error {
            DiagramError::NoPeriod => Error::limit(format!("{error}; --engine sweep needs none")),
            _ => error.into(),
        });
        diagram.doing(|| format!("no diagram for {position}"))
    }

    /// A diagram for `position` if a search would be slow, and one is found first. It is an error if
    /// neither can answer.
    pub(super) fn in_place_of_search(
        &mut self,
        position: &Position,
    ) -> Result<Option<Arc<Diagram>>> {
        let Subject { game, measure, .. } = self.subject;
        let is_quick = is_surely_quick(position, self.quick_board());
        if game.reach().is_none() || measure == Measure::Remoteness || is_quick {
            return Ok(None);
        }
        match Plan::new(self.subject, position, Need::of_moves(game, position), self.limits) {
            Ok(plan) => self.race(position, plan.search.board()),
            Err(refusal) if refusal.kind() == ErrorKind::Limit => {
                self.rescue(position, refusal).map(Some)
            }
            Err(error) => Err(error),
        }
    }

    /// About how many times as long as usual the search takes for a position.
    fn slowness(&self) -> u64 {
        if self.subject.game.may_touch_all() { MEMO_SLOWNESS } else { 1 }
    }

    fn quick_board(&self) -> u64 {
        QUICK_BOARD / self.slowness()
    }

    /// Tries a diagram for a fraction of what the search of `board` would cost.
    fn race(&mut self, position: &Position, board: &Board) -> Result<Option<Arc<Diagram>>> {
        if board.positions() <= self.quick_board() {
            return Ok(None);
        }
        let is_vector = self.subject.suits_vectors()
            && board.heaps() <= FEW_HEAPS
            && board.ceiling().heaps()[0] >= board.max() / WIDE_BOARD;
        let per_step = if is_vector { VECTOR_POSITIONS_PER_STEP } else { POSITIONS_PER_STEP };
        let allowance = (board.positions() * self.slowness() / per_step).min(most_steps(position));
        let known = self.made.len();
        match self.obtain(position, allowance.saturating_sub(self.spent)) {
            Ok(diagram) => {
                self.spent += if self.made.len() > known { diagram.steps() } else { 0 };
                Ok(Some(diagram))
            }
            Err(DiagramError::NoPeriod | DiagramError::Stopped(Stop::Memory { .. })) => {
                self.spent = self.spent.max(allowance);
                Ok(None)
            }
            Err(error) => Err(error.into()),
        }
    }

    /// Tries a diagram where the search is refused.
    fn rescue(&mut self, position: &Position, refusal: Error) -> Result<Arc<Diagram>> {
        self.obtain(position, most_steps(position)).map_err(|error| match error {
            DiagramError::NoPeriod => refusal
                .with_help("a diagram found no period either; --engine diagram looks for longer"),
            DiagramError::Stopped(Stop::Memory { .. }) => {
                refusal.with_help("a diagram ran out of memory too")
            }
            _ => error.into(),
        })
    }

    fn obtain(&mut self, position: &Position, budget: u64) -> Result<Arc<Diagram>, DiagramError> {
        let heaps = position.heaps();
        let covers = |diagram: &&Arc<Diagram>| {
            diagram.heaps() == heaps.len() && diagram.region().contains(heaps)
        };
        if let Some(diagram) = self.made.iter().rev().find(covers) {
            return Ok(diagram.clone());
        }
        if budget == 0 {
            return Err(DiagramError::NoPeriod);
        }
        let mut problem = Problem::new(self.subject.game.clone(), heaps.len());
        problem.measure = self.subject.measure;
        problem.budget = budget;
        let diagram = Arc::new(problem.solve_below(heaps, self.limits)?);
        announce(&diagram, &self.limits);
        self.limits = self.limits.holding(diagram.bytes())?;
        self.made.push(diagram.clone());
        Ok(diagram)
    }
}

fn most_steps(position: &Position) -> u64 {
    let smallest = position.heaps().iter().find(|&&heap| heap > 0);
    let is_boundable = smallest.is_some_and(|&heap| heap <= BOUNDABLE_HEAP);
    if is_boundable { MAX_STEPS } else { STEPS_FOR_A_WHOLE_GAME }
}

/// Whether even the full board that holds `position` is quick. This is far cheaper than a plan.
fn is_surely_quick(position: &Position, quick_board: u64) -> bool {
    let heaps = position.heaps();
    let max = heaps.last().map_or(0.0, |&heap| heap as f64);
    let full: f64 = (1..=heaps.len()).map(|count| max / count as f64 + 1.0).product();
    heaps.len() <= Board::MAX_HEAPS && full <= quick_board as f64
}
