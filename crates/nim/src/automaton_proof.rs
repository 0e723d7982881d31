//! The way from boxes to a theorem: guess an automaton, prove it, and else guess again.

use std::time::Duration;

use moore_boxes::{BoxesError, Guess, Problem, Solver};
use moore_proof::{Claim, DigitState, HeapAutomaton, ProofError, Reason, Theorem};
use moore_rules::{Limits, Stop};

use crate::error::{Error, Result};

/// A solver that keeps more than this gives it back before a proof. Then the guess is seldom wrong.
const BYTES_BESIDE_A_PROOF: u64 = 32 << 20;

/// What the boxes may take for each second of patience, and at least. They fill it in a fifth of that.
const BYTES_PER_SECOND: u64 = 32 << 20;
const LEAST_BYTES: u64 = 1 << 30;

/// The search for an automaton that is proved to give a problem's values. The proof shares no code
/// with the boxes.
///
/// ```
/// use moore_nim::{AutomatonSearch, Game, Limits};
///
/// let problem = moore_boxes::Problem::new(Game::touching([2], None)?, 5);
/// let theorem = AutomatonSearch::new(problem)?.advance(u64::MAX, Limits::default())?.unwrap();
/// assert_eq!(theorem.claim().as_automaton().unwrap().states_between_columns(), 8);
/// # Ok::<(), moore_nim::Error>(())
/// ```
pub struct AutomatonSearch {
    problem: Problem,
    solver: Solver,
    most_bytes: u64,
}

impl AutomatonSearch {
    /// Fails at once if boxes cannot solve such a problem.
    pub fn new(problem: Problem) -> Result<Self, BoxesError> {
        Ok(Self { solver: Solver::new(problem.clone())?, problem, most_bytes: u64::MAX })
    }

    /// Gives up sooner than the limits would make it: where the boxes are not likely to level off
    /// within a fraction of this `time`. That depends on their size, and not on any clock.
    #[must_use]
    pub fn with_patience(self, time: Duration) -> Self {
        let most_bytes = time.as_secs().saturating_mul(BYTES_PER_SECOND).max(LEAST_BYTES);
        Self { most_bytes, ..self }
    }

    /// Goes on for some `steps` of the [`Solver`], and gives `None` if they did not suffice. A proof
    /// takes no steps. The search's own memory counts against `limits`.
    pub fn advance(&mut self, steps: u64, limits: Limits<'_>) -> Result<Option<Theorem>> {
        let last_step = self.solver.steps().saturating_add(steps);
        let spared = limits.memory().saturating_sub(self.most_bytes);
        loop {
            let steps = last_step.saturating_sub(self.solver.steps());
            let guess = match self.solver.guess(steps, limits.holding(spared)?) {
                Err(BoxesError::Stopped(Stop::Steps)) => return Ok(None),
                Err(BoxesError::Stopped(Stop::Memory { .. })) if spared > 0 => {
                    return Err(BoxesError::Multiplying.into());
                }
                guess => guess?,
            };
            if self.solver.bytes() > BYTES_BESIDE_A_PROOF {
                self.solver.shrink();
            }
            match self.claim(guess)?.prove(&limits.holding(self.solver.bytes())?) {
                Ok(theorem) => return Ok(Some(theorem)),
                Err(ProofError::Inconsistent(_)) => {}
                Err(ProofError::Undecided(Reason::FailsPast64Bits)) => {}
                Err(error) => return Err(error.into()),
            }
        }
    }

    /// The boxes so far, which can give exact boards too.
    pub fn solver(&mut self) -> &mut Solver {
        &mut self.solver
    }

    /// The same boxes, for their size and their growth.
    pub(crate) fn progress(&self) -> &Solver {
        &self.solver
    }

    fn claim(&self, guess: Guess) -> Result<Claim> {
        let Problem { game, heaps, measure, region, .. } = self.problem.clone();
        let states = guess.states().iter();
        let states = states.map(|state| DigitState { next: state.next, value: state.value });
        match HeapAutomaton::new(game, heaps, measure, region, states.collect()) {
            Ok(automaton) => Ok(automaton.into()),
            Err(fault) => Err(Error::internal(&format!("the boxes gave no automaton ({fault})"))),
        }
    }
}
