//! The methods of solving. To add one, write its [`Approach`] and list it in [`best`].

mod boxes;
mod closed_form;
mod diagram;
mod family;
pub(super) mod search;
mod sum;
mod table;
mod theorem;
mod top_up;

use moore_rules::{Measure, Position};

pub(super) use self::{
    boxes::{BoxReading, ByBoxes},
    closed_form::ByClosedForm,
    diagram::ByDiagram,
    search::BySearch,
    table::ByTable,
    theorem::ByCertificate,
};
use self::{sum::BySum, theorem::ByShippedTheorem, top_up::ByTopUp};
use super::{approach::Approach, question::Question};
use crate::{
    engine::Engine,
    message,
    message::{Message, Setting},
    stand_in,
};

/// Every method that needs nothing from the user, for a batch of positions. Of those that are quick, the first is used.
pub(super) fn best<'a>(
    question: Question<'a>,
    positions: &[Position],
) -> Vec<Box<dyn Approach + 'a>> {
    if !question.game.is_by_counts() {
        let search = BySearch { question, engine: Engine::Sweep };
        return vec![Box::new(search), Box::new(ByBoxes::if_regular(question))];
    }
    vec![
        Box::new(ByClosedForm(question)),
        Box::new(BySum::new(question, positions)),
        Box::new(ByShippedTheorem(question)),
        Box::new(BySearch { question, engine: Engine::Sweep }),
        Box::new(ByTopUp(question)),
        Box::new(ByDiagram::if_periodic(question)),
        Box::new(ByBoxes::if_regular(question)),
    ]
}

/// What else might answer, where a search for `position` is refused.
pub(super) fn advice(
    question: Question<'_>,
    position: &Position,
    is_engine_given: bool,
) -> Option<Message> {
    let has_formula = |measure| {
        let question = Question { measure, winning_value: 0, ..question };
        ByClosedForm(question).find(position).is_some()
            || ByShippedTheorem(question).find(position).is_some()
    };
    let may_have_diagram = question.game.reach().is_some();
    let others = stand_in::that_apply(question.game, position.heaps().len(), question.measure);
    Some(match question.measure {
        measure if is_engine_given && has_formula(measure) => {
            message!("without {}, a formula answers", Setting::Engine)
        }
        Measure::Grundy | Measure::Remoteness if has_formula(Measure::Outcome) => {
            message!(
                "a formula gives the outcome of the position alone, with no {} or {}",
                Setting::Value,
                Setting::Plus
            )
        }
        Measure::Remoteness if may_have_diagram => {
            "boxes or a diagram may give the outcome or the Grundy value, but not remoteness".into()
        }
        _ if is_engine_given && others.is_some() => message!("{} may answer", others?),
        // They have been tried, and the error says what came of it.
        _ if may_have_diagram || others.is_some() || !question.game.is_by_counts() => return None,
        _ => {
            message!(
                "we know no formula for this game; with {} or {}, a diagram may answer for heaps this large",
                Setting::Cap,
                Setting::Take
            )
        }
    })
}
