//! Why a claim was not proved.

mod automaton;
mod diagram;

use std::{fmt, process::ExitStatus};

use moore_formula::FormulaError;
use moore_rules::{Heap, MAX_HEAPS, Position, Stop};

pub use self::{automaton::AutomatonFault, diagram::DiagramFault};
pub(crate) use self::{automaton::MAX_HEAPS_READ, diagram::MAX_LEVELS};

/// The most times that the built-in method makes its pattern read more.
pub(crate) const MAX_REFINEMENTS: usize = 400;

/// The largest cap of an SMT problem, whose text has a term for each amount that a move can take.
pub(crate) const MAX_SMT_CAP: Heap = 1_000;

/// Why an attempt at a proof gave no theorem.
#[derive(Debug, Clone, thiserror::Error)]
#[non_exhaustive]
pub enum ProofError {
    /// The claim contradicts itself at this position, so it is wrong there or one move below.
    #[error("the rule contradicts itself at {0}")]
    Inconsistent(Position),
    /// The rule is wrong at this position, and right at every smaller one.
    #[error("the rule is wrong at {position}")]
    #[non_exhaustive]
    Wrong {
        /// The position.
        position: Position,
        /// Its true value. An outcome is 0 for a loss and 1 for a win.
        value: u64,
        /// Its value, by the rule.
        claimed: i128,
    },
    /// The claim was neither proved nor refuted.
    #[error(transparent)]
    Undecided(#[from] Reason),
    /// The rule raises this error.
    #[error(transparent)]
    Formula(FormulaError),
    /// The diagram does not fit its region.
    #[error(transparent)]
    Malformed(#[from] DiagramFault),
    /// A value was asked for at this position, which the claim does not cover.
    #[error("the claim gives no value for {0}")]
    NoValue(Position),
    /// The observer cancelled the work.
    #[error("{}", Stop::Cancelled)]
    Cancelled,
    /// A proof and the interpreter disagree, which is a fault in this program.
    #[error(transparent)]
    Internal(Box<Disagreement>),
}

/// Why a claim is undecided. Cancellation is no such reason: it is [`ProofError::Cancelled`].
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Reason {
    /// The time or the memory ran out.
    #[error(transparent)]
    Stopped(Stop),
    /// The game has no cap, and the method is one of those that need it.
    #[error("this method of proof needs a cap, and the game has none")]
    NoCap,
    /// The Grundy values of a game with no cap are asked for.
    #[error("with no cap the Grundy values have no bound, so no automaton gives them")]
    UnboundedValues,
    /// The claim is about remoteness, or about no heaps.
    #[error("only rules for the outcomes or Grundy values of one heap or more can be proved")]
    OtherKindOfClaim,
    /// The claim is no rule on one number of heaps, and the method takes nothing else.
    #[error("this takes only a rule on one number of heaps")]
    OtherForm,
    /// The rule has no form as straight-line arithmetic; holds what is in the way.
    #[error("the rule cannot be unrolled: {0}")]
    NotUnrolled(&'static str),
    /// The rule is consistent over the integers, but evaluating it might overflow.
    #[error("the rule's numbers may pass 127 bits on heaps of 64 bits")]
    MayOverflow,
    /// The built-in method would need more profiles than this, whatever the memory.
    #[error("the proof would need more than the {0} profiles that the limits allow")]
    TooManyProfiles(u64),
    /// The rule's pattern has more cells than this, which is what the caller allowed.
    #[error("the rule cuts the positions into more than {0} cells")]
    TooManyCells(u64),
    /// The built-in method found no end to the rule's comparisons.
    #[error("the rule makes more than {MAX_REFINEMENTS} different comparisons")]
    TooManyComparisons,
    /// The built-in method cannot tabulate the rule; holds what is in the way.
    #[error("the rule is not periodic between planes: {0}")]
    NotPeriodic(&'static str),
    /// The rule gives a Grundy value that the built-in method cannot store.
    #[error("the rule is not periodic between planes: its value reaches 65,534")]
    ValueTooLarge,
    /// The built-in method cannot tabulate a rule with such numbers.
    #[error("the rule's coefficients or moduli are too large")]
    CoefficientsTooLarge,
    /// The built-in method cannot tell whether a failure is at any position.
    #[error("the check fails on a profile that may or may not hold a position")]
    DoubtfulProfile,
    /// The built-in method finds a failure only on heaps that are too large to name.
    #[error("the rule fails, but only on heaps past 64 bits, which cannot be named")]
    FailsPast64Bits,
    /// A move leaves the claim's region, so the values inside depend on some outside.
    #[error("the move from {from} to {to} leaves the region")]
    #[non_exhaustive]
    LeavesRegion {
        /// A position in the region.
        from: Position,
        /// An option of it that is not.
        to: Position,
    },
    /// The claim's region holds no position.
    #[error("the region holds no position")]
    EmptyRegion,
    /// The method cannot work with the claim's region; holds what is in the way.
    #[error("the region cannot be checked: {0}")]
    UnreadableRegion(&'static str),
    /// No automaton is known that reads the rule for every number of heaps; holds what is in the way.
    #[error("the rule cannot be turned into an automaton: {0}")]
    NoAutomaton(&'static str),
    /// The automata would be too large, whatever the memory.
    #[error("the automata would be too large")]
    AutomatonTooLarge,
    /// A rule for every number of heaps first fails on this many, which a position cannot have.
    #[error("the rule fails on {0} heaps, and only a position of at most {MAX_HEAPS} can be named")]
    FailsPastMostHeaps(usize),
    /// The formula has no automaton on binary digits; holds what is in the way.
    #[error("the formula has no automaton on binary digits: {0}")]
    NoDigitAutomaton(&'static str),
    /// Those automata would need too many states, whatever the memory.
    #[error("automata on binary digits would need too many states")]
    TooManyDigitStates,
    /// The options of a position lie below it in more ways than this, which a proof reads at once.
    #[error("a move can lower the heaps in more than {0} ways, too many for an automaton")]
    TooManyOffsets(usize),
    /// The game is given by a user's ruleset.
    #[error("no proof can see the moves of a ruleset of your own")]
    OwnRuleset,
    /// The claim cannot be written for z3.
    #[error(transparent)]
    NoSmtProblem(#[from] SmtObstacle),
    /// z3 decided nothing.
    #[error(transparent)]
    Z3(#[from] Z3Failure),
}

/// Why a claim has no SMT problem.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SmtObstacle {
    /// The game's cap is too large.
    #[error("an SMT problem is written only for a cap of at most {MAX_SMT_CAP}")]
    CapTooLarge,
    /// The game has a move of all heaps.
    #[error("no SMT problem is written for a game whose moves may touch all heaps")]
    TouchesAll,
    /// The rule is not linear.
    #[error("the rule is not linear in the heaps")]
    NotLinear,
    /// A coefficient overflows.
    #[error("the rule's numbers pass 127 bits")]
    Overflow,
    /// The problem is too large, whatever the memory.
    #[error("the SMT problem would be too large")]
    TooLarge,
}

/// Why a run of z3 decided nothing.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Z3Failure {
    /// It is not installed.
    #[error("z3 is not on the PATH")]
    Missing,
    /// The system could not run it; holds the system's message.
    #[error("z3 could not be run: {0}")]
    NotRun(String),
    /// The time ran out.
    #[error("z3 gave no answer within the limit of time")]
    Time,
    /// The memory ran out.
    #[error("z3 gave no answer within the limit of memory")]
    Memory,
    /// It failed, or complained.
    #[error("z3 failed ({status}): {message:.400}")]
    #[non_exhaustive]
    Failed {
        /// How it ended.
        status: ExitStatus,
        /// What it wrote, its standard error first.
        message: String,
    },
    /// It gave this answer, which is no verdict.
    #[error("z3 answered `{0:.200}`")]
    Answered(String),
    /// It found the rule inconsistent, but not at a position that can be named.
    #[error("z3 finds the rule inconsistent, but names no position within 64 bits")]
    NoPosition,
}

/// A position at which a proof and the interpreter differ.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error(
    "internal error: at the position {position}, {difference}. \
     This is a fault in this program, so there is no verdict on the rule; please report it"
)]
pub struct Disagreement {
    position: Position,
    difference: Difference,
}

impl Disagreement {
    /// Where they differ.
    pub fn position(&self) -> &Position {
        &self.position
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Difference {
    /// Each side's value as [`crate::Claim::value`] gives it, or `None` for an error.
    Values { by_proof: Option<i128>, by_interpreter: Option<i128> },
    /// The method with this name finds a contradiction, and the interpreter none.
    Consistency(&'static str),
    /// The method with this name finds a move out of the region, and the interpreter none.
    Closure(&'static str),
    /// The interpreter finds the position in the region or not, and the proof the opposite.
    Region { is_inside: bool },
    /// A checker and the move generator differ on whether a diagram or an automaton is consistent.
    Checker,
    /// An automaton and the interpreter differ on whether a lemma holds.
    Lemma,
}

impl Difference {
    pub(crate) fn at(self, position: Position) -> ProofError {
        ProofError::Internal(Box::new(Disagreement { position, difference: self }))
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown = |value: Option<i128>| {
            value.map_or("an error".to_owned(), |value| format!("the value {value}"))
        };
        match *self {
            Self::Values { by_proof, by_interpreter } => write!(
                f,
                "the proof takes the rule to give {}, and the interpreter finds {}",
                shown(by_proof),
                shown(by_interpreter)
            ),
            Self::Consistency(method) => {
                write!(f, "{method} finds a contradiction, and the interpreter finds none")
            }
            Self::Closure(method) => {
                write!(f, "{method} finds a move out of the region, and the interpreter finds none")
            }
            Self::Region { is_inside } => {
                let side = if is_inside { "inside" } else { "outside" };
                write!(f, "the interpreter finds it {side} the region, and the proof does not")
            }
            Self::Lemma => f.write_str("the automaton and the interpreter disagree on the lemma"),
            Self::Checker => f.write_str("the checker and the move generator disagree"),
        }
    }
}

impl From<Stop> for ProofError {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::Cancelled => Self::Cancelled,
            // Only automata have an allowance of steps.
            Stop::Steps => Self::Undecided(Reason::AutomatonTooLarge),
            _ => Self::Undecided(Reason::Stopped(stop)),
        }
    }
}

impl From<FormulaError> for ProofError {
    fn from(error: FormulaError) -> Self {
        error.stop().map_or(Self::Formula(error), Self::from)
    }
}

impl From<SmtObstacle> for ProofError {
    fn from(obstacle: SmtObstacle) -> Self {
        Self::Undecided(obstacle.into())
    }
}

impl From<Z3Failure> for ProofError {
    fn from(failure: Z3Failure) -> Self {
        Self::Undecided(failure.into())
    }
}
