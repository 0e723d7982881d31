//! What comes of a claim, once proof and search have both been tried.

use std::fmt;

use moore_proof::{Claim, Reason, Theorem};
use moore_rules::{Position, Stop};

use crate::Counterexample;

/// What became of a claim.
#[derive(Debug, Clone)]
pub enum Verdict {
    /// It holds for every heap size, in all of its statement.
    Proved(Theorem),
    /// Search found it wrong.
    Refuted {
        /// The claim.
        claim: Claim,
        /// Where it is wrong.
        counterexample: Counterexample,
    },
    /// It contradicts itself at a position that was not searched.
    Inconsistent {
        /// The claim.
        claim: Claim,
        /// It is wrong here, or one move below.
        position: Position,
    },
    /// Neither could be shown.
    Undecided {
        /// The claim.
        claim: Claim,
        /// Why not.
        reasons: Reasons,
    },
}

impl Verdict {
    /// The claim.
    pub fn claim(&self) -> &Claim {
        match self {
            Self::Proved(theorem) => theorem.claim(),
            Self::Refuted { claim, .. }
            | Self::Inconsistent { claim, .. }
            | Self::Undecided { claim, .. } => claim,
        }
    }

    /// The theorem, if the claim was proved.
    pub fn theorem(&self) -> Option<&Theorem> {
        if let Self::Proved(theorem) = self { Some(theorem) } else { None }
    }

    /// Whether the claim is true, or `None` if it is undecided.
    pub fn holds(&self) -> Option<bool> {
        match self {
            Self::Proved(_) => Some(true),
            Self::Refuted { .. } | Self::Inconsistent { .. } => Some(false),
            Self::Undecided { .. } => None,
        }
    }
}

/// Why each method that was tried left a claim undecided. It prints as one sentence.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Reasons {
    reasons: Vec<Reason>,
    proved_for: Vec<usize>,
}

impl Reasons {
    /// Keeps the first of equal reasons, and the first of several lacks of memory.
    pub(crate) fn distinct(reasons: Vec<Reason>) -> Self {
        let lacks_memory = |reason: &Reason| matches!(reason, Reason::Stopped(Stop::Memory { .. }));
        let mut kept = Vec::new();
        for reason in reasons {
            let says_it = |other| other == &reason || lacks_memory(other) && lacks_memory(&reason);
            if !kept.iter().any(says_it) {
                kept.push(reason);
            }
        }
        Self { reasons: kept, proved_for: Vec::new() }
    }

    pub(crate) fn of_family(reason: Reason, proved_for: Vec<usize>) -> Self {
        Self { reasons: vec![reason], proved_for }
    }

    /// The reasons, of which the first is the built-in method's.
    pub fn as_slice(&self) -> &[Reason] {
        &self.reasons
    }

    /// The numbers of heaps for which a family's rule was proved, one game at a time.
    pub fn proved_for(&self) -> &[usize] {
        &self.proved_for
    }

    /// A position of the claim's region and an option outside it, if that is the reason.
    pub fn leaving_move(&self) -> Option<[&Position; 2]> {
        match self.as_slice() {
            [Reason::LeavesRegion { from, to, .. }] => Some([from, to]),
            _ => None,
        }
    }
}

impl fmt::Display for Reasons {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words: Vec<String> = self.reasons.iter().map(Reason::to_string).collect();
        f.write_str(&words.join("; and "))?;
        if self.proved_for.is_empty() {
            return Ok(());
        }
        let heaps: Vec<String> = self.proved_for.iter().map(usize::to_string).collect();
        write!(f, "; one game at a time, it is proved for n = {}", heaps.join(", "))
    }
}
