//! Formulas as the jobs use them.

use std::fmt;

use moore_formula::{Compiled, Formula};
use moore_proof::FamilyClaim;
use moore_rules::Measure;
use moore_solve::Search;

use crate::error::Result;

/// The most memory that a byte of a formula takes, in its tokens and its tree.
pub(crate) const PARSED_BYTES: u64 = 160;

/// A warning: a rule for outcomes gives a number, where its author probably meant a truth value.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct NumericRule;

impl NumericRule {
    /// The warning, if `rule` deserves it as a rule for `measure`.
    pub fn find(rule: &Compiled, measure: Measure) -> Option<Self> {
        (measure == Measure::Outcome && rule.can_give_a_number()).then_some(Self)
    }

    /// The warning, if the rule deserves it in the family's first game.
    pub fn find_in_family(claim: &FamilyClaim) -> Option<Self> {
        let heaps = claim.family().least_heaps();
        let rule = claim.rule().interpreted(&claim.family().game(heaps)?, heaps).ok()?;
        Self::find(&rule, Measure::Outcome)
    }
}

impl fmt::Display for NumericRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(
            "the rule is a number and not a truth value, so anything but 0 is read as a loss; \
             if 0 should mean a loss, add `== 0`",
        )
    }
}

/// Compiles a formula for the game and the board of a search.
pub(crate) fn compile(formula: &Formula, search: &Search<'_>) -> Result<Compiled> {
    let board = search.board();
    Ok(formula.compile_within(search.game(), board.heaps(), Some(board.max()), &search.limits())?)
}

/// [`compile`], for a formula that must give a number or a truth value.
pub(crate) fn compile_number(formula: &Formula, search: &Search<'_>) -> Result<Compiled> {
    let compiled = compile(formula, search)?;
    compiled.expect_number()?;
    Ok(compiled)
}

/// The search, with the memory that is left beside `bytes`.
pub(crate) fn beside<'a>(search: Search<'a>, bytes: u64) -> Result<Search<'a>> {
    let limits = search.limits().holding(bytes)?;
    Ok(search.with_limits(limits))
}
