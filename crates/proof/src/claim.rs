//! A statement about every heap size.
//!
//! A rule is *consistent* at a position if it gives there what the definition makes of the rule's own
//! values at the options. Every move lowers the total, so by induction a rule that is consistent
//! everywhere is right everywhere. All proofs here show that.

use std::sync::Arc;

use moore_formula::{Circuit, Compiled, Formula, FormulaError};
use moore_rules::{Game, Heap, Measure, Position, Ruleset};

use crate::{Argument, Limits, Theorem, Verdict, checker, smt, tabulate, z3};

/// The most moves from one position that are listed to confirm a contradiction.
const MAX_MOVES_LISTED: f64 = 1e7;

/// That a formula gives the losses, or the Grundy values, of a game on some number of heaps.
#[derive(Debug, Clone)]
pub struct Claim {
    game: Game,
    heaps: usize,
    measure: Measure,
    rule: Arc<Compiled>,
}

/// What a method finds. The third possibility, an error with a reason, is that it cannot tell.
pub(crate) enum Finding {
    Consistent(Argument),
    InconsistentAt(Position),
}

impl Claim {
    /// For outcomes, the claim is that `rule` is true exactly at the losses.
    pub fn new(
        game: Game,
        heaps: usize,
        measure: Measure,
        rule: &Formula,
    ) -> Result<Self, FormulaError> {
        let rule = rule.compile(&game, heaps, None)?;
        rule.expect_number()?;
        Ok(Self { game, heaps, measure, rule: Arc::new(rule) })
    }

    /// The game.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The number of heaps.
    pub fn heaps(&self) -> usize {
        self.heaps
    }

    /// What the rule gives.
    pub fn measure(&self) -> Measure {
        self.measure
    }

    /// The rule.
    pub fn rule(&self) -> &Compiled {
        &self.rule
    }

    /// The value that the rule claims for these heaps. An outcome is 0 for a loss and 1 for a win.
    pub fn value(&self, heaps: &[Heap]) -> Result<i128, FormulaError> {
        let number = self.rule.number(heaps)?;
        Ok(if self.measure == Measure::Outcome { (number == 0).into() } else { number })
    }

    /// Decides the claim by the built-in methods. The error is one that the rule raises somewhere.
    pub fn decide(&self, limits: &Limits<'_>) -> Result<Verdict, FormulaError> {
        self.verdict(self.circuit_and_cap().and_then(|(circuit, cap)| {
            let table = tabulate::tabulate(self, circuit, cap, limits)?;
            checker::check(self, &table, cap, limits)
        }))
    }

    /// Decides the claim by running `z3` from the `PATH`.
    pub fn decide_with_z3(&self, limits: &Limits<'_>) -> Result<Verdict, FormulaError> {
        self.verdict(self.smt().and_then(|problem| z3::solve(&problem, self.heaps, limits)))
    }

    /// An SMT-LIB problem that is unsatisfiable exactly if the claim holds, or why there is none.
    pub fn smt(&self) -> Result<String, String> {
        let (circuit, cap) = self.circuit_and_cap()?;
        smt::problem(self, circuit, cap)
    }

    fn circuit_and_cap(&self) -> Result<(&Circuit, Heap), String> {
        let cap =
            self.game.cap().ok_or("the methods of proof need a cap, and this game has none")?;
        if self.heaps == 0 || !matches!(self.measure, Measure::Outcome | Measure::Grundy) {
            return Err(
                "only rules for the outcomes or Grundy values of one heap or more can be proved"
                    .to_owned(),
            );
        }
        let circuit = self
            .rule
            .circuit()
            .map_err(|reason| format!("the rule cannot be unrolled: {reason}"))?;
        Ok((circuit, cap))
    }

    fn verdict(&self, finding: Result<Finding, String>) -> Result<Verdict, FormulaError> {
        Ok(match finding {
            Ok(Finding::Consistent(argument)) => {
                Verdict::Proved(Box::new(Theorem { claim: self.clone(), argument }))
            }
            // No method is taken at its word for a contradiction that can be looked at.
            Ok(Finding::InconsistentAt(position))
                if self.can_list(&position) && self.is_consistent_at(&position)? =>
            {
                Verdict::Undecided(format!(
                    "the check failed at {position}, where the rule is consistent"
                ))
            }
            Ok(Finding::InconsistentAt(position)) => Verdict::Inconsistent(position),
            Err(reason) => Verdict::Undecided(reason),
        })
    }

    fn can_list(&self, position: &Position) -> bool {
        let cap = self.game.cap().unwrap_or(Heap::MAX);
        position.heaps().iter().map(|&heap| heap.min(cap) as f64 + 1.0).product::<f64>()
            <= MAX_MOVES_LISTED
    }

    /// Whether the rule's value at `position` follows from its values at the options. This lists
    /// every move.
    pub fn is_consistent_at(&self, position: &Position) -> Result<bool, FormulaError> {
        let mut values = Ok(std::collections::BTreeSet::new());
        self.game.for_each_option(position.heaps(), &mut |option| match (
            &mut values,
            self.value(option),
        ) {
            (Ok(values), Ok(value)) => drop(values.insert(value)),
            (Ok(_), Err(error)) => values = Err(error),
            (Err(_), _) => {}
        });
        let (claimed, values) = (self.value(position.heaps())?, values?);
        let least_missing = (0..).take_while(|value| values.contains(value)).count() as i128;
        Ok(claimed
            == match self.measure {
                _ if values.is_empty() => self.measure.terminal_value(self.game.play()).into(),
                Measure::Outcome => least_missing.min(1),
                _ => least_missing,
            })
    }
}
