//! What else might answer, where a position is refused.

use moore_rules::{Game, Measure, Position};

use super::oracle::Oracle;

/// Advice for a search of `measure` at `position` that is past a limit.
pub(super) fn instead(
    game: &Game,
    measure: Measure,
    position: &Position,
    is_engine_given: bool,
) -> Option<&'static str> {
    let has_formula = |measure| Oracle::formula(game, measure, position).is_some();
    let may_have_diagram = game.reach().is_some();
    Some(match measure {
        _ if is_engine_given && has_formula(measure) => "without --engine, a formula answers",
        Measure::Grundy | Measure::Remoteness if has_formula(Measure::Outcome) => {
            "a formula gives the outcome of the position alone, with no --value or --plus"
        }
        Measure::Remoteness if may_have_diagram => {
            "a diagram may give the outcome or the Grundy value, but not remoteness"
        }
        _ if may_have_diagram && is_engine_given => "--engine diagram may answer",
        // A diagram has been tried, and the error says what came of it.
        _ if may_have_diagram => return None,
        _ => {
            "we know no formula for this game; with -m or --take, a diagram may answer for heaps this large"
        }
    })
}
