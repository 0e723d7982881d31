//! Answers by boxes, and how long they are tried.

use std::{collections::BTreeMap, time::Duration};

use moore_rules::{Game, Heap, Limits, Measure, Position};

use crate::{
    error::{Doing, ErrorKind, Result},
    message,
    message::Setting,
    on_boxes::{BoxValues, OnBoxes, Race},
    solver::{
        approach::{Approach, Attempt, Bid, Effort},
        method::Method,
        options::Options,
        oracle::{Oracle, SHORT_LINE, out_of_reach, whole_line_if_it_fits},
        question::Question,
    },
};

/// About the time of one of the engine's steps.
const STEP: Duration = Duration::from_nanos(200);

/// Where another method would answer, boxes take one part in so many of the time for a look.
const PARTS_OF_A_LOOK: u128 = 2;

/// The most steps that boxes take unasked for one position.
const MAX_STEPS: u64 = 100_000_000;

pub(in crate::solver) struct ByBoxes<'a> {
    question: Question<'a>,
    is_asked_for: bool,
    /// Each serves every later position that it covers.
    made: Vec<BoxValues>,
    /// One for each number of heaps.
    races: BTreeMap<usize, Race>,
}

impl<'a> ByBoxes<'a> {
    /// As one method among others.
    pub(super) fn if_regular(question: Question<'a>) -> Self {
        Self { question, is_asked_for: false, made: Vec::new(), races: BTreeMap::new() }
    }

    /// As the user's engine.
    pub(in crate::solver) fn asked_for(question: Question<'a>) -> Self {
        Self { is_asked_for: true, ..Self::if_regular(question) }
    }

    fn covering(&self, position: &Position) -> Option<&BoxValues> {
        let covers = |made: &&BoxValues| made.values().covers(&position.padded_to(made.heaps()));
        self.made.iter().rev().find(covers)
    }

    fn make(
        &mut self,
        position: &Position,
        effort: Effort,
        limits: Limits<'_>,
    ) -> Result<Option<BoxValues>> {
        let heaps = position.heaps();
        let mut race = match self.races.remove(&heaps.len()) {
            Some(race) => race,
            None => on_boxes(self.question, position)?.race(),
        };
        let allowance = match effort {
            Effort::Full => None,
            Effort::LastHope => Some(MAX_STEPS),
            // The positions of a batch may share one search, so they share one allowance.
            Effort::AtMost(time) => {
                let steps = time.as_nanos() / STEP.as_nanos() / PARTS_OF_A_LOOK;
                let steps = u64::try_from(steps).unwrap_or(u64::MAX).min(MAX_STEPS);
                Some(steps.saturating_sub(race.steps()))
            }
        };
        let made = race.solve(heaps, allowance, limits);
        self.races.insert(heaps.len(), race);
        made
    }
}

/// Fails if boxes cannot answer the question.
fn on_boxes(question: Question<'_>, position: &Position) -> Result<OnBoxes> {
    OnBoxes::new(question.game, position.heaps().len(), question.measure, None)
}

impl Approach for ByBoxes<'_> {
    fn bid(&self, position: &Position, _: Limits<'_>) -> Result<Bid> {
        if self.covering(position).is_some() {
            return Ok(Bid::at_once_if(true));
        }
        let applies = on_boxes(self.question, position);
        if self.is_asked_for {
            return applies.map(|_| Bid::at_once_if(true));
        }
        // In a sum the values of one heap decide, and their period has been looked for.
        let applies = applies.is_ok() && !self.question.game.is_sum(position.heaps().len());
        Ok(if applies { Bid::IfPeriodic { at_worst: None } } else { Bid::Pass })
    }

    fn attempt(
        &mut self,
        position: &Position,
        effort: Effort,
        limits: Limits<'_>,
    ) -> Result<Attempt> {
        let game = self.question.game;
        if let Some(values) = self.covering(position) {
            return Attempt::by(BoxReading::new(game, values));
        }
        match self.make(position, effort, limits) {
            Ok(Some(values)) => {
                let reading = BoxReading::new(game, &values);
                self.made.push(values);
                Attempt::by(reading)
            }
            Ok(None) => Ok(Attempt::GaveUp(message!(
                "boxes did not settle; {} goes on for longer",
                Setting::Engine.to("boxes")
            ))),
            Err(error) if self.is_asked_for => {
                Err(error).doing(|| format!("boxes did not reach {position}"))
            }
            Err(error) if error.kind() == ErrorKind::Limit => {
                Ok(Attempt::GaveUp("boxes ran out of memory too".into()))
            }
            Err(error) => Err(error),
        }
    }

    fn bytes(&self) -> u64 {
        self.made.iter().map(|made| made.values().bytes()).sum()
    }
}

/// Values that cover some position, and so its options, with the game as it was asked about.
pub(in crate::solver) struct BoxReading {
    game: Game,
    solved: BoxValues,
}

impl BoxReading {
    pub(in crate::solver) fn new(game: &Game, solved: &BoxValues) -> Self {
        Self { game: game.clone(), solved: solved.clone() }
    }
}

impl Oracle for BoxReading {
    fn game(&self) -> &Game {
        &self.game
    }

    fn method(&self) -> Method {
        Method::Boxes(self.solved.clone())
    }

    fn measure(&self) -> Measure {
        self.solved.values().problem().measure
    }

    fn value(&self, position: &Position, _: &Limits<'_>) -> Result<u128> {
        let value = self.solved.values().value(&position.padded_to(self.solved.heaps()));
        value.map(u128::from).ok_or_else(|| out_of_reach(position))
    }

    fn covers(&self, position: &Position) -> bool {
        self.solved.values().covers(&position.padded_to(self.solved.heaps()))
    }

    fn bytes(&self) -> u64 {
        self.solved.values().bytes()
    }

    fn options_of_value(
        &self,
        position: &Position,
        value: Heap,
        most: usize,
        limits: &Limits<'_>,
    ) -> Result<Options> {
        let Ok(value) = u32::try_from(value) else { return Ok(Options::all(Vec::new())) };
        let heaps = position.padded_to(self.solved.heaps());
        let options = self.solved.values().options_of_value(&heaps, value, most + 1, *limits)?;
        let options = options.ok_or_else(|| out_of_reach(position))?;
        let is_complete = options.len() <= most;
        Ok(Options::of(position, options.into_iter().take(most), is_complete))
    }

    fn longest_line(&self, start: &Position) -> usize {
        // With no cap each move takes a graph of its own.
        if self.game.reach().is_some() { whole_line_if_it_fits(start) } else { SHORT_LINE }
    }
}
