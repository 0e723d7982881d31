//! From a formula to the model. Whatever would not keep Python's meaning is refused.

mod conditions;
mod facts;
mod lists;
mod reader;
mod size;
mod terms;

use moore_formula::{Formula, Tree};

use self::reader::Reader;
use super::{
    games::Games,
    model::{Condition, Defined, Term},
};

/// Nobody would read a longer formula as mathematics.
const LONGEST_FORMULA: usize = 4_000;

/// Where the formula is true.
pub(super) fn condition(formula: &Formula, games: &Games) -> Option<Defined<Condition>> {
    let tree = tree(formula)?;
    let mut reader = Reader::new(formula, games);
    let body = reader.condition(&tree)?;
    Some(Defined { body, definitions: reader.facts.definitions })
}

/// The number that the formula gives.
pub(super) fn term(formula: &Formula, games: &Games) -> Option<Defined<Term>> {
    let tree = tree(formula)?;
    let mut reader = Reader::new(formula, games);
    let body = reader.term(&tree)?;
    Some(Defined { body, definitions: reader.facts.definitions })
}

fn tree(formula: &Formula) -> Option<Tree> {
    (formula.one_line().len() <= LONGEST_FORMULA).then(|| formula.tree())?
}
