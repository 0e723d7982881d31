//! What comes of a claim, once proof and search have both been tried.

use std::fmt;

use moore_proof::{Reason, Theorem};
use moore_rules::{Position, Stop};

use crate::Counterexample;

/// What became of a claim.
#[derive(Debug, Clone)]
pub enum Judgement {
    /// It holds for every heap size, in its region if it has one.
    Proved(Box<Theorem>),
    /// Search found the rule wrong here.
    Refuted(Counterexample),
    /// The rule contradicts itself at a position too far out to search, so it is wrong there or one
    /// move below.
    Inconsistent(Position),
    /// Neither could be shown, for these reasons.
    Undecided(Reasons),
}

/// Why each method that was tried left a claim undecided. It prints as one sentence.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Reasons(Vec<Reason>);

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
        Self(kept)
    }

    /// The reasons, of which the first is the built-in method's.
    pub fn as_slice(&self) -> &[Reason] {
        &self.0
    }
}

impl fmt::Display for Reasons {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words: Vec<String> = self.0.iter().map(Reason::to_string).collect();
        f.write_str(&words.join("; and "))
    }
}
