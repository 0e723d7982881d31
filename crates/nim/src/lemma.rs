//! Lemmas about a game's true values: finding the automata that one needs, and deciding it on them.

use moore_boxes::{BoxesError, Problem};
use moore_formula::Formula;
use moore_proof::{Lemma, ProofError, Theorem};
use moore_rules::{Board, Game, Limits, Measure, Position};

use crate::{
    automaton_proof::AutomatonSearch,
    error::{Error, ErrorKind, Result},
    message,
    message::{Message, Setting},
    theorems::Budget,
};

/// The attempt to prove that a formula, which may call `loss` and `grundy`, is true at every position.
///
/// ```
/// use moore_nim::{Formula, Game, Limits, ProveLemma};
///
/// let pair_cancels = Formula::parse("loss(x) == loss(x + [x[0], x[0]])")?;
/// let verdict = ProveLemma::new(Game::new(1, None)?, 3, pair_cancels).run(Limits::default())?;
/// assert_eq!(verdict.holds(), Some(true));
/// # Ok::<(), moore_nim::Error>(())
/// ```
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct ProveLemma {
    /// The game.
    pub game: Game,
    /// The number of heaps of `x`.
    pub heaps: usize,
    /// What is claimed.
    pub formula: Formula,
    /// Narrows the claim to the positions at which this is true.
    pub condition: Option<Formula>,
}

/// What became of a lemma.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct LemmaVerdict {
    /// The lemma.
    pub lemma: Lemma,
    /// Whether it holds.
    pub finding: LemmaFinding,
    /// The automata of the game that were proved for it.
    pub theorems: Vec<Theorem>,
}

/// Whether a lemma holds.
#[derive(Debug, Clone)]
pub enum LemmaFinding {
    /// It does, for heaps of every size.
    Proved,
    /// It is false at this position, and at no smaller one.
    Refuted(Position),
    /// Neither could be shown; holds why, and how to test it on a board.
    Undecided(Message),
}

impl LemmaVerdict {
    /// Whether the lemma is true, or `None` if it is undecided.
    pub fn holds(&self) -> Option<bool> {
        match self.finding {
            LemmaFinding::Proved => Some(true),
            LemmaFinding::Refuted(_) => Some(false),
            LemmaFinding::Undecided(_) => None,
        }
    }
}

impl ProveLemma {
    /// The attempt to prove `formula` at all positions of `game` on so many `heaps`.
    pub fn new(game: Game, heaps: usize, formula: Formula) -> Self {
        Self { game, heaps, formula, condition: None }
    }

    /// Proves the automata that the lemma needs, and decides it. When the time or the memory runs out
    /// it is undecided, which is no error.
    pub fn run(&self, limits: Limits<'_>) -> Result<LemmaVerdict> {
        // The smallest board checks the number of heaps.
        Board::new(self.heaps, 0)?;
        let condition = self.condition.as_ref();
        let lemma = Lemma::new(self.game.clone(), self.heaps, &self.formula, condition, &limits)?;
        let mut theorems = Vec::new();
        let finding = self.decide(&lemma, &mut theorems, limits)?;
        Ok(LemmaVerdict { lemma, finding, theorems })
    }

    fn decide(
        &self,
        lemma: &Lemma,
        theorems: &mut Vec<Theorem>,
        limits: Limits<'_>,
    ) -> Result<LemmaFinding> {
        let needs = match lemma.needs() {
            Ok(needs) => needs,
            Err(reason) => return Ok(self.undecided(reason.to_string())),
        };
        for (measure, heaps) in needs {
            let held = theorems.iter().map(Theorem::bytes).sum();
            match self.automaton(measure, heaps, held, limits) {
                Ok(theorem) => theorems.push(theorem),
                Err(error)
                    if matches!(error.kind(), ErrorKind::Cancelled | ErrorKind::Internal) =>
                {
                    return Err(error);
                }
                Err(error) => {
                    let values =
                        if measure == Measure::Outcome { "outcomes" } else { "Grundy values" };
                    let lack = format!("no automaton was found for the {values} with n = {heaps}");
                    return Ok(self.undecided(message!("{}: {}", lack, error.message())));
                }
            }
        }
        match lemma.smallest_counterexample(theorems, &limits) {
            Ok(found) => Ok(found.map_or(LemmaFinding::Proved, LemmaFinding::Refuted)),
            Err(ProofError::Undecided(reason)) => Ok(self.undecided(reason.to_string())),
            Err(error) => Err(error.into()),
        }
    }

    fn automaton(
        &self,
        measure: Measure,
        heaps: usize,
        held: u64,
        limits: Limits<'_>,
    ) -> Result<Theorem> {
        let mut problem = Problem::new(self.game.clone(), heaps);
        problem.measure = measure;
        let patience = limits.time_left().unwrap_or(Budget::DEFAULT.time);
        let mut search = AutomatonSearch::new(problem)?.with_patience(patience);
        search
            .advance(u64::MAX, limits.holding(held)?)?
            .ok_or_else(|| Error::from(BoxesError::NoGuess))
    }

    fn undecided(&self, reason: impl Into<Message>) -> LemmaFinding {
        let negation = format!("not ({})", self.formula.one_line());
        let exceptions = match &self.condition {
            Some(condition) => format!("'({}) and {negation}'", condition.one_line()),
            None => format!("'{negation}'"),
        };
        LemmaFinding::Undecided(message!(
            "{}; to test the lemma on a board, `list` its counterexamples with {} and {}",
            reason.into(),
            Setting::Max.to(20),
            Setting::Where.to(exceptions)
        ))
    }
}
