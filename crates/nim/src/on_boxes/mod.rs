//! Boxes in place of the search of a board.

mod race;
mod run;
mod values;

use moore_boxes::{BoxesError, Problem, Solver};
use moore_formula::Formula;
use moore_rules::{Game, Heap, Limits, Measure, Region};

pub(crate) use self::race::Race;
pub use self::values::{BoxValues, Extent};
use crate::{
    error::{Error, ErrorKind, Result},
    message,
    message::{Message, Setting},
};

/// What is asked of boxes, for the boards of one game.
pub(crate) struct OnBoxes {
    /// That of the whole game.
    problem: Problem,
    /// The bounds of the condition.
    pub region: Region,
    /// Whether the condition, if there is one, says no more than its bounds.
    pub is_only_bounds: bool,
}

impl OnBoxes {
    /// Fails, with no work, if boxes cannot answer.
    pub(crate) fn new(
        game: &Game,
        heaps: usize,
        measure: Measure,
        condition: Option<&Formula>,
    ) -> Result<Self> {
        let mut problem = Problem::new(game.clone(), heaps);
        problem.measure = measure;
        Solver::new(problem.clone()).map_err(|fault| refusal(fault, game))?;
        let Some(condition) = condition else {
            return Ok(Self { problem, region: Region::all(), is_only_bounds: true });
        };
        let bounds = condition.region(game, heaps)?;
        Ok(Self { problem, region: bounds.region, is_only_bounds: bounds.is_exact })
    }

    /// The work, for a caller that sets its own allowance.
    pub(crate) fn race(&self) -> Race {
        Race::new(self.problem.clone())
    }

    /// Values for the positions of the region that are nowhere above `ceiling`.
    pub(crate) fn solve(&self, ceiling: &[Heap], limits: Limits<'_>) -> Result<BoxValues> {
        let bounded = |(index, &max): (usize, &Heap)| {
            self.region.bound(index).map_or(max, |bound| bound.min(max))
        };
        let ceiling: Vec<Heap> = ceiling.iter().enumerate().map(bounded).collect();
        let solved = self.race().solve(&ceiling, None, limits);
        let advice =
            message!("bounds on more heaps in {} may make the boxes fewer", Setting::Where);
        solved
            .map_err(|error| with_help_at_limit(error, advice))?
            .ok_or_else(|| Error::internal("boxes gave up unasked"))
    }
}

fn with_help_at_limit(error: Error, help: Message) -> Error {
    if error.kind() == ErrorKind::Limit { error.with_help(help) } else { error }
}

/// Says what boxes cannot do, and which engine can.
fn refusal(fault: BoxesError, game: &Game) -> Error {
    let sweep = Setting::Engine.to("sweep");
    let help = match fault {
        BoxesError::Remoteness => message!("{} gives it", sweep),
        BoxesError::UnboundedValues => message!("{} gives them", sweep),
        BoxesError::TooManyHeaps(_) | BoxesError::HaloTooLarge if game.reach().is_some() => {
            message!("{} and {} need no halo", Setting::Engine.to("diagram"), sweep)
        }
        BoxesError::TooManyHeaps(_) | BoxesError::HaloTooLarge => {
            message!("{} needs no halo", sweep)
        }
        BoxesError::OwnRuleset => message!("{} can", Setting::Engine.to("memo")),
        _ => return fault.into(),
    };
    Error::from(fault).with_help(help)
}
