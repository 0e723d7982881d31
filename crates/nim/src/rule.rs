//! Formulas as the jobs use them.

use std::fmt;

use moore_formula::Compiled;
use moore_proof::Claim;
use moore_rules::Measure;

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

    /// The warning, if a claim's rule deserves it: for a family, in the first game.
    pub fn find_in(claim: &Claim) -> Option<Self> {
        if let Some(rule) = claim.as_rule() {
            return Self::find(rule.rule(), rule.measure());
        }
        let rule = claim.as_family()?;
        let heaps = rule.family().least_heaps();
        let first = rule.rule().interpreted(&rule.family().game(heaps)?, heaps).ok()?;
        Self::find(&first, Measure::Outcome)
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
