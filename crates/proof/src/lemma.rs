//! Statements about a game's true values, which its automata decide.

use std::sync::Arc;

use moore_formula::{Circuit, Compiled, ErrorKind, Formula, FormulaError, Lookup, Unsolved};
use moore_rules::{Game, Heap, Limits, Measure, Position};

use crate::{
    HeapAutomaton, ProofError, Reason, Theorem,
    digits::{Case, Truth},
    error::Difference,
    samples,
};

/// That a formula is true at every position of a game on some number of heaps. It may call `loss` and
/// `grundy`, of any heaps in any order and number. As on a board, a negative heap is an error.
#[derive(Debug, Clone)]
pub struct Lemma {
    game: Game,
    heaps: usize,
    formula: Arc<Compiled>,
    condition: Option<Arc<Compiled>>,
}

impl Lemma {
    /// With a `condition`, the formula is claimed only where that is true. Moves may leave such
    /// positions.
    pub fn new(
        game: Game,
        heaps: usize,
        formula: &Formula,
        condition: Option<&Formula>,
        limits: &Limits<'_>,
    ) -> Result<Self, FormulaError> {
        let compile = |formula: &Formula| {
            let compiled = formula.compile_as_lemma(&game, heaps, limits)?;
            compiled.expect_number().map(|()| Arc::new(compiled))
        };
        let (formula, condition) = (compile(formula)?, condition.map(compile).transpose()?);
        Ok(Self { game, heaps, formula, condition })
    }

    /// The game.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The number of heaps of `x`.
    pub fn heaps(&self) -> usize {
        self.heaps
    }

    /// What is claimed.
    pub fn formula(&self) -> &Formula {
        self.formula.formula()
    }

    /// Where it is claimed, unless that is everywhere.
    pub fn condition(&self) -> Option<&Formula> {
        self.condition.as_deref().map(Compiled::formula)
    }

    /// The automata that it needs: for each measure that it asks for, the most heaps.
    pub fn needs(&self) -> Result<Vec<(Measure, usize)>, Reason> {
        if !self.game.is_by_counts() {
            return Err(Reason::NoDigitAutomaton(
                "lemmas are decided only for games by `k` or `touch`",
            ));
        }
        let circuits = self.circuits()?;
        let most = |measure| {
            let calls = circuits.iter().flat_map(|circuit| circuit.lookups());
            let lengths = calls.filter(|call| call.measure == measure).map(|call| call.heaps.len());
            Some((measure, lengths.max()?.max(1)))
        };
        if most(Measure::Remoteness).is_some() {
            return Err(Reason::NoDigitAutomaton("it asks for remoteness, which has no bound"));
        }
        if most(Measure::Grundy).is_some() && self.game.reach().is_none() {
            return Err(Reason::UnboundedValues);
        }
        Ok([Measure::Outcome, Measure::Grundy].into_iter().filter_map(most).collect())
    }

    /// The smallest position at which it is false, or `None` if it is true for heaps of every size.
    ///
    /// Of the `theorems` it uses the automata of its own game with no region. It is undecided unless
    /// they give all that it [needs](Lemma::needs).
    pub fn smallest_counterexample(
        &self,
        theorems: &[Theorem],
        limits: &Limits<'_>,
    ) -> Result<Option<Position>, ProofError> {
        self.needs()?;
        if self.heaps == 0 {
            return Err(Reason::OtherKindOfClaim.into());
        }
        let automata = theorems.iter().filter_map(|theorem| theorem.claim().as_automaton());
        let whole = automata.filter(|it| it.game() == &self.game && it.region().is_all());
        let games = Arc::new(Automata(whole.cloned().collect()));
        let circuits = self.circuits()?;
        let bytes = self.parts().map(Compiled::bytes).chain(theorems.iter().map(Theorem::bytes));
        let limits = limits.holding(bytes.sum())?;
        let truth = Truth::of_formula(self.heaps, circuits[0], &circuits[1..], &games.0, limits)?;
        if truth.excludes_all() {
            return Err(Reason::EmptyRegion.into());
        }
        let exception = truth.smallest_exception()?;
        self.crosscheck(&truth, exception.as_ref(), &games)?;
        Ok(exception)
    }

    /// The formula, and then any condition.
    fn parts(&self) -> impl Iterator<Item = &Compiled> {
        [&*self.formula].into_iter().chain(self.condition.as_deref())
    }

    fn circuits(&self) -> Result<Vec<&Circuit>, Reason> {
        self.parts().map(|part| part.circuit().map_err(Reason::NoDigitAutomaton)).collect()
    }

    /// Fails unless the interpreter, with the values of `games`, agrees with `truth` at the `exception`
    /// and at some other positions. At the exception, an error of the lemma's own is raised.
    fn crosscheck(
        &self,
        truth: &Truth<'_>,
        exception: Option<&Position>,
        games: &Arc<Automata>,
    ) -> Result<(), ProofError> {
        let count = samples::count_for(self.circuits()?[0]);
        let limits = truth.left()?.holding(samples::bytes(self.heaps, count))?;
        let interpreted = |formula: &Formula| {
            formula.compile_with(games.clone(), &self.game, self.heaps, None, &limits)
        };
        let (formula, condition) =
            (interpreted(self.formula())?, self.condition().map(interpreted).transpose()?);
        let case_at = |heaps: &[Heap]| -> Result<Case, FormulaError> {
            Ok(match &condition {
                Some(condition) if condition.number(heaps, &limits)? == 0 => Case::Excluded,
                _ if formula.number(heaps, &limits)? == 0 => Case::False,
                _ => Case::True,
            })
        };
        exception.map(|position| case_at(position.heaps())).transpose()?;
        // A lemma is about all integers, and the interpreter has 127 bits, and 64 for a heap.
        let may_overflow = self.parts().any(Compiled::may_overflow);
        let others = samples::near(self.heaps, count)
            .into_iter()
            .chain(samples::anywhere(self.heaps, 2 * count));
        for position in exception.cloned().into_iter().chain(others) {
            let by_interpreter = match case_at(position.heaps()) {
                Err(error) if error.stop().is_some() => return Err(error.into()),
                Err(error) if may_overflow || error.kind() == ErrorKind::Limit => continue,
                case => case.unwrap_or(Case::Faulty),
            };
            if by_interpreter != truth.at(&position) {
                return Err(Difference::Lemma.at(position));
            }
        }
        Ok(())
    }
}

/// Proved automata of one whole game.
#[derive(Debug)]
struct Automata(Vec<HeapAutomaton>);

impl Lookup for Automata {
    fn value(
        &self,
        measure: Measure,
        position: &Position,
        _: &Limits<'_>,
    ) -> Result<u64, Unsolved> {
        let of_measure = self.0.iter().filter(|game| game.measure() == measure);
        let mut values =
            of_measure.filter_map(|game| game.value(&position.padded_to(game.heaps())));
        values
            .next()
            .map(u64::from)
            .ok_or_else(|| Unsolved::Refused("no automaton has this value".to_owned()))
    }
}
