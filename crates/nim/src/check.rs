//! Scores a rule on a board.

use moore_conjecture::{Counterexample, Score};
use moore_formula::Formula;
use moore_rules::{Limits, Measure, Position};

use crate::{
    engine::Engine,
    error::{ErrorKind, Result},
    place::Place,
    rule::NumericRule,
    scope::Scope,
    solver::{Solver, Source},
};

/// A rule, ready to be scored on each board of a scope. For outcomes a true rule means a loss, and
/// for any other measure the rule gives the value.
///
/// Alone among the jobs it takes its limits in `new`, which compiles the rule to give [`Check::warning`].
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Check<'a> {
    scope: &'a Scope,
    rule: &'a Formula,
    limits: Limits<'a>,
    /// What the user should know of the rule before it is scored.
    pub warning: Option<NumericRule>,
    /// How many of the smallest counterexamples to keep; at first 1.
    pub examples: usize,
    /// For how many of those to look for a winning move, by a search each; at first 1.
    pub explained: usize,
}

/// How a rule did on one board.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Checked {
    /// The board and the game.
    pub place: Place,
    /// What the rule gives.
    pub measure: Measure,
    /// The figures, and the smallest counterexamples.
    pub score: Score,
    /// For the first counterexamples, the smallest losing option of each that is a false loss,
    /// unless the positions below it are too many to search.
    pub winning_moves: Vec<Option<Position>>,
}

impl Checked {
    /// Whether the rule is right on the whole board. That proves nothing of larger heaps.
    pub fn holds(&self) -> bool {
        self.score.agree == self.score.positions
    }
}

impl<'a> Check<'a> {
    /// The most examples that a user may ask for.
    pub const MAX_EXAMPLES: u16 = 10_000;

    /// Fails, with no search, if the rule is faulty or any row would be refused.
    pub fn new(scope: &'a Scope, rule: &'a Formula, limits: Limits<'a>) -> Result<Self> {
        let mut warning = None;
        for place in scope.places() {
            let setup = scope.setup(&place, [rule], limits)?;
            let compiled = setup.compile_number(rule)?;
            warning = warning.or_else(|| NumericRule::find(&compiled, scope.measure));
            scope.vet_condition(&setup)?;
            scope.admit(&setup.search)?;
        }
        Ok(Self { scope, rule, limits, warning, examples: 1, explained: 1 })
    }

    /// The boards.
    pub fn scope(&self) -> &'a Scope {
        self.scope
    }

    /// The rule.
    pub fn rule(&self) -> &'a Formula {
        self.rule
    }

    /// Each row, scored as it is asked for.
    pub fn rows(self) -> impl Iterator<Item = Result<Checked>> + 'a {
        self.scope.places().map(move |place| self.row(place))
    }

    fn row(&self, place: Place) -> Result<Checked> {
        let setup = self.scope.setup(&place, [self.rule], self.limits)?;
        let rule = setup.compile(self.rule)?.into();
        let score = self.scope.survey(&setup, |survey| Ok(survey.check(&rule, self.examples)?))?;
        drop((rule, setup));
        // A counterexample and its winning move, each with its heaps.
        let example_bytes = 2 * (size_of::<Counterexample>() + size_of::<u64>() * place.heaps);
        let limits = self.limits.holding((example_bytes * score.counterexamples.len()) as u64)?;
        let solver =
            Solver { source: Source::Search(Engine::Sweep), ..Solver::new(place.game.clone()) };
        let winning_move = |example: &Counterexample| {
            if self.scope.measure != Measure::Outcome || example.value == 0 {
                return Ok(None);
            }
            match solver.run(example.position.heaps(), limits) {
                Ok(answer) => Ok(answer.moves.iter().next()),
                Err(error) if error.kind() == ErrorKind::Limit => Ok(None),
                Err(error) => Err(error),
            }
        };
        let explained = score.counterexamples.iter().take(self.explained);
        let winning_moves = explained.map(winning_move).collect::<Result<_>>()?;
        Ok(Checked { place, measure: self.scope.measure, score, winning_moves })
    }
}
