//! Runs boxes and a diagram in turns of growing length, since neither can tell whether it will end.

use std::time::Duration;

use moore_diagram::DiagramError;
use moore_proof::Theorem;
use moore_rules::{Game, Limits, Measure, Region};

use super::discovered::{NoTheorem, unless_limited};
use crate::{automaton_proof::AutomatonSearch, diagram_proof::prove_diagram, error::Result};

/// The steps of the boxes in the first turn, and how many times longer each next turn is.
const FIRST_TURN: u64 = 500_000;
const GROWTH: u64 = 4;

/// A step of a diagram takes about a quarter of the time of one of the boxes. But a diagram begins
/// anew in each turn, and ends sooner where it ends at all.
const DIAGRAM_STEPS_PER_STEP: u64 = 2;

/// What came of one engine: a theorem, or why none. It is `None` if the other's success ended it.
pub(super) type Ending = Option<Result<Theorem, NoTheorem>>;

pub(super) struct Turns {
    pub automaton: Ending,
    /// How many more distinct boxes each further digit took.
    pub growth: Vec<u64>,
    pub diagram: Ending,
}

/// Ends after the first turn in which either has a theorem. A diagram has no more steps than its budget.
pub(super) fn take_turns(
    boxes: moore_boxes::Problem,
    diagram: Option<&moore_diagram::Problem>,
    patience: Duration,
    limits: Limits<'_>,
) -> Result<Turns> {
    let mut turns = Turns { automaton: None, growth: Vec::new(), diagram: None };
    let mut search = match AutomatonSearch::new(boxes) {
        Ok(search) => Some(search.with_patience(patience)),
        Err(error) => {
            turns.automaton = Some(Err(NoTheorem::Boxes(error)));
            None
        }
    };
    let mut steps = FIRST_TURN;
    loop {
        if let Some(boxes) = &mut search {
            turns.automaton = unless_limited(boxes.advance(steps, limits))?.transpose();
            turns.growth = boxes.solver().growth().to_vec();
        }
        search = search.filter(|_| turns.automaton.is_none());
        if let Some(problem) = diagram.filter(|_| turns.diagram.is_none()) {
            let (held, steps) = match (&mut search, &turns.automaton) {
                (Some(boxes), _) => (boxes.solver().bytes(), steps),
                // It has had the earlier turns, and could now give only a simpler form.
                (_, Some(Ok(theorem))) => (theorem.bytes(), FIRST_TURN),
                _ => (0, u64::MAX),
            };
            let steps = steps.saturating_mul(DIAGRAM_STEPS_PER_STEP);
            turns.diagram = match unless_limited(limits.holding(held).map_err(Into::into))? {
                Ok(left) => diagram_within(problem, steps, left)?,
                Err(reason) => Some(Err(reason)),
            };
        }
        if search.is_none() || matches!(turns.diagram, Some(Ok(_))) {
            return Ok(turns);
        }
        steps = steps.saturating_mul(GROWTH);
    }
}

/// Whether either engine proves a theorem about the region in a short turn.
pub(super) fn is_solved_in_one_turn(
    game: &Game,
    heaps: usize,
    measure: Measure,
    region: &Region,
    limits: Limits<'_>,
) -> Result<bool> {
    let (boxes, diagram) = problems(game, heaps, measure, region);
    if let Some(diagram) = diagram
        && let Some(Ok(_)) = diagram_within(&diagram, FIRST_TURN, limits)?
    {
        return Ok(true);
    }
    let Ok(mut search) = AutomatonSearch::new(boxes) else { return Ok(false) };
    Ok(matches!(unless_limited(search.advance(FIRST_TURN, limits))?, Ok(Some(_))))
}

/// The problem as each engine takes it. A diagram needs a cap.
pub(super) fn problems(
    game: &Game,
    heaps: usize,
    measure: Measure,
    region: &Region,
) -> (moore_boxes::Problem, Option<moore_diagram::Problem>) {
    let mut boxes = moore_boxes::Problem::new(game.clone(), heaps);
    (boxes.measure, boxes.region) = (measure, region.clone());
    let mut diagram = moore_diagram::Problem::new(game.clone(), heaps);
    (diagram.measure, diagram.region) = (measure, region.clone());
    (boxes, game.reach().map(|_| diagram))
}

/// `None` if the steps are spent, and the problem's budget allows more.
fn diagram_within(
    problem: &moore_diagram::Problem,
    steps: u64,
    limits: Limits<'_>,
) -> Result<Ending> {
    let mut turn = problem.clone();
    turn.budget = steps.min(problem.budget);
    // The engine's lists may be copied as they grow, and the checker needs more than it anyway.
    match turn.solve(limits.shared_among(2)) {
        Ok(diagram) => unless_limited(prove_diagram(&diagram, limits)).map(Some),
        Err(DiagramError::NoPeriod) => {
            Ok((steps >= problem.budget).then_some(Err(NoTheorem::NoPeriod)))
        }
        Err(error) => unless_limited(Err(error.into())).map(Some),
    }
}
