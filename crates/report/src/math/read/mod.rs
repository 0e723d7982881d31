//! From a formula's typed core to the model. Whatever might have no value is refused.

mod conditions;
mod reader;
mod size;
mod terms;

use moore_formula::{
    Formula,
    typed::{self, Style},
};
use moore_nim::Games;

use self::reader::Reader;
use super::model::{Condition, Defined, Term};

/// Nobody would read a longer formula as mathematics.
const LONGEST_FORMULA: usize = 4_000;

/// Where the formula is true.
pub(super) fn condition(formula: &Formula, games: &Games) -> Option<Defined<Condition>> {
    let games = parameters(games);
    let typed = short(formula)?.to_condition(games, Style::AsWritten).ok()?;
    Reader::read(&typed, games, Reader::condition)
}

/// The number that the formula gives.
pub(super) fn term(formula: &Formula, games: &Games) -> Option<Defined<Term>> {
    let games = parameters(games);
    let typed = short(formula)?.to_term(games, Style::AsWritten).ok()?;
    Reader::read(&typed, games, Reader::term)
}

fn short(formula: &Formula) -> Option<&Formula> {
    (formula.one_line().len() <= LONGEST_FORMULA).then_some(formula)
}

fn parameters(games: &Games) -> typed::Games {
    match games {
        Games::One { game, heaps } => typed::Games::one(game, *heaps),
        Games::Family(family) => typed::Games::family(family),
    }
}
