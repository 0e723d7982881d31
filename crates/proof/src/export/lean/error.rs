//! Why there is no Lean project.

use moore_formula::typed::Unsupported;
use moore_rules::Stop;

/// Why a claim cannot be exported to Lean. None of these says that the claim is false.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LeanError {
    /// The time or the memory ran out, or the work was cancelled.
    #[error(transparent)]
    Stopped(#[from] Stop),
    /// The claim is a diagram that is not of outcomes, or a rule for neither those nor Grundy values.
    #[error("for a claim of this form the Lean library covers wins and losses, and no other value")]
    NotOutcomes,
    /// The game has no cap, and the claim is a diagram or is of Grundy values.
    #[error("for such a claim the Lean library needs a cap, and this game has none")]
    NoCap,
    /// The claim is a diagram, and the game has a subtraction set or a move of all heaps.
    #[error("the Lean library reads no diagram of a subtraction set, or of a move of all heaps")]
    NotPlain,
    /// A rule with no cap has no automaton on the digits of the heaps; holds the reason.
    #[error("with no cap the Lean library needs an automaton for the rule: {0}")]
    NoTable(String),
    /// A family whose moves leave more and more heaps alone.
    #[error("the Lean library covers a family only if `k` is `n` less a fixed number")]
    FixedHeapsPerMove,
    /// The rule or the region has a part that Lean's rules lack; holds that part.
    #[error("the Lean library cannot read {0}")]
    Unreadable(&'static str),
    /// The rule or the region has no typed core.
    #[error("the Lean library cannot read the formula: {0}")]
    Unsupported(#[from] Unsupported),
    /// The rule's remainders never repeat, or are too many.
    #[error(
        "no automaton of up to {0} states was found for the rule: it may count heaps, or have \
         guards that do more than compare two gaps"
    )]
    NoAutomaton(usize),
    /// The tables are too large for Lean to check in reasonable time.
    #[error("the proof would need more than {most} {what}")]
    #[non_exhaustive]
    TooLarge {
        /// What there is too much of.
        what: &'static str,
        /// The most that is allowed.
        most: usize,
    },
}

pub(super) type Result<T> = std::result::Result<T, LeanError>;
