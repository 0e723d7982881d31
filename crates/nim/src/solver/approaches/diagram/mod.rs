//! Answers by a diagram of the engine's, and how long one is looked for.

mod reading;
mod subtraction_walk;
mod touched;
mod walk;

use std::{sync::Arc, time::Duration};

use moore_diagram::{Diagram, DiagramError, Problem};
use moore_rules::{Heap, Limits, Measure, Position, Stop};

pub(super) use self::reading::Reading;
use crate::{
    error::{Doing, Error, Result},
    message,
    message::Setting,
    on_diagram::{OnDiagram, announce},
    solver::{
        approach::{Approach, Attempt, Bid, Effort},
        oracle::Oracle,
        question::Question,
    },
};

/// About the time of one of the engine's steps.
const STEP: Duration = Duration::from_nanos(20);

/// The steps of a look that has no particular reason to hope.
const FIRST_LOOK: u64 = 120_000_000;

/// With no heap up to this size there is little hope in bounding one, so the steps are only those that
/// a periodic game needs.
const BOUNDABLE_HEAP: Heap = 1_000;
const STEPS_FOR_A_WHOLE_GAME: u64 = 50_000_000;

/// The most steps that a diagram takes unasked.
const MAX_STEPS: u64 = 1_000_000_000;

/// The steps grow with about the cube of a bound. So there is reason to hope if, with bounds so many
/// times smaller, these steps are enough.
const TRIAL_SHRINKAGE: Heap = 4;
const TRIAL_STEPS: u64 = MAX_STEPS / 40;

/// Below this a heap is too small for a trial to say anything.
const LEAST_SHRUNK_HEAP: Heap = 32;

pub(in crate::solver) struct ByDiagram<'a> {
    question: Question<'a>,
    is_asked_for: bool,
    /// Each serves every later position of its region.
    made: Vec<Arc<Diagram>>,
    /// The steps spent to save searches. The positions of a batch may share one search, so they share
    /// one allowance.
    spent: u64,
}

impl<'a> ByDiagram<'a> {
    /// As one method among others.
    pub(super) fn if_periodic(question: Question<'a>) -> Self {
        Self { question, is_asked_for: false, made: Vec::new(), spent: 0 }
    }

    /// As the user's engine.
    pub(in crate::solver) fn asked_for(question: Question<'a>) -> Self {
        Self { is_asked_for: true, ..Self::if_periodic(question) }
    }

    fn make(
        &mut self,
        position: &Position,
        effort: Effort,
        limits: Limits<'_>,
    ) -> Result<Diagram, DiagramError> {
        let heaps = position.heaps();
        match effort {
            Effort::Full => self.solve_below(heaps, Problem::DEFAULT_BUDGET, limits),
            Effort::LastHope => self.look(heaps, MAX_STEPS, limits),
            Effort::AtMost(time) => {
                let steps = u64::try_from(time.as_nanos() / STEP.as_nanos()).unwrap_or(u64::MAX);
                let allowance = steps.min(MAX_STEPS);
                let made = self.look(heaps, allowance.saturating_sub(self.spent), limits);
                self.spent = match &made {
                    Ok(diagram) => self.spent + diagram.steps(),
                    Err(_) => self.spent.max(allowance),
                };
                made
            }
        }
    }

    /// Takes up to `steps`, but more than those of a first look only with reason to hope.
    fn look(
        &self,
        heaps: &[Heap],
        steps: u64,
        limits: Limits<'_>,
    ) -> Result<Diagram, DiagramError> {
        if heaps[0] > BOUNDABLE_HEAP {
            return self.solve_below(heaps, steps.min(STEPS_FOR_A_WHOLE_GAME), limits);
        }
        let has_hope = steps > FIRST_LOOK && self.passes_trial(heaps, limits);
        self.solve_below(heaps, if has_hope { steps } else { steps.min(FIRST_LOOK) }, limits)
    }

    fn passes_trial(&self, heaps: &[Heap], limits: Limits<'_>) -> bool {
        let is_shrunk = |heap: &Heap| (LEAST_SHRUNK_HEAP..=BOUNDABLE_HEAP).contains(heap);
        let shrunk = |heap: &Heap| if is_shrunk(heap) { heap / TRIAL_SHRINKAGE } else { *heap };
        let smaller = Position::sorting(heaps.iter().map(shrunk).collect::<Vec<_>>());
        heaps.iter().any(is_shrunk)
            && self.solve_below(smaller.heaps(), TRIAL_STEPS, limits).is_ok()
    }

    fn solve_below(
        &self,
        heaps: &[Heap],
        steps: u64,
        limits: Limits<'_>,
    ) -> Result<Diagram, DiagramError> {
        if steps == 0 {
            return Err(DiagramError::NoPeriod);
        }
        let mut problem = Problem::new(self.question.game.clone(), heaps.len());
        problem.measure = self.question.measure;
        problem.budget = steps;
        problem.solve_below(heaps, limits)
    }
}

impl Approach for ByDiagram<'_> {
    fn bid(&self, position: &Position, _: Limits<'_>) -> Result<Bid> {
        let Question { game, measure, .. } = self.question;
        let heaps = position.heaps().len();
        if self.is_asked_for {
            OnDiagram::new(game, heaps, measure, None)?;
            return Ok(Bid::at_once_if(true));
        }
        // A sum has a diagram only if one heap has a period, and that has been looked for.
        let applies =
            game.reach().is_some() && measure != Measure::Remoteness && !game.is_sum(heaps);
        Ok(if applies { Bid::IfPeriodic { at_worst: None } } else { Bid::Pass })
    }

    fn attempt(
        &mut self,
        position: &Position,
        effort: Effort,
        limits: Limits<'_>,
    ) -> Result<Attempt> {
        let mut made = self.made.iter().rev().map(|diagram| Reading::Made(diagram.clone()));
        if let Some(reading) = made.find(|reading| reading.covers(position)) {
            return Attempt::by(reading);
        }

        match self.make(position, effort, limits) {
            Ok(diagram) => {
                announce(&diagram, &limits);
                let diagram = Arc::new(diagram);
                self.made.push(diagram.clone());
                Attempt::by(Reading::Made(diagram))
            }
            Err(error) if self.is_asked_for => {
                let error = match error {
                    DiagramError::NoPeriod => Error::limit(message!(
                        "{}; {} needs none",
                        error.to_string(),
                        Setting::Engine.to("sweep")
                    )),
                    _ => error.into(),
                };
                Err(error).doing(|| format!("no diagram for {position}"))
            }
            Err(DiagramError::NoPeriod) => Ok(Attempt::GaveUp(message!(
                "a diagram found no period either; {} looks for longer",
                Setting::Engine.to("diagram")
            ))),
            Err(DiagramError::Stopped(Stop::Memory { .. })) => {
                Ok(Attempt::GaveUp("a diagram ran out of memory too".into()))
            }
            Err(error) => Err(error.into()),
        }
    }

    fn bytes(&self) -> u64 {
        self.made.iter().map(|diagram| diagram.bytes()).sum()
    }
}
