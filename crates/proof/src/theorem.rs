//! A claim that has been proved.

use std::sync::Arc;

use crate::{Claim, Evidence, Pattern, Statement};

/// A claim that has been proved. Only a proof can make one.
#[derive(Debug, Clone)]
pub struct Theorem {
    pub(crate) claim: Claim,
    pub(crate) argument: Argument,
    pub(crate) evidence: Option<Arc<Evidence>>,
}

impl Theorem {
    /// What was proved.
    pub fn claim(&self) -> &Claim {
        &self.claim
    }

    /// How it was proved.
    pub fn argument(&self) -> &Argument {
        &self.argument
    }

    /// What it is about.
    pub fn statement(&self) -> &Statement {
        self.claim.statement()
    }

    /// The table that was checked, which clones of the theorem share. Only a proof on profiles leaves one.
    pub fn evidence(&self) -> Option<&Evidence> {
        self.evidence.as_deref()
    }

    /// The memory that it keeps: its evidence, and [`Claim::bytes`].
    pub fn bytes(&self) -> u64 {
        let argument = match &self.argument {
            Argument::Finite { pattern, .. } => pattern.bytes(),
            Argument::Digits { .. } | Argument::Z3 => 0,
        };
        let evidence = self.evidence().map_or(0, Evidence::bytes);
        size_of::<Self>() as u64 + self.claim.bytes() + argument + evidence
    }
}

/// The way in which a claim was proved.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum Argument {
    /// The rule reads no more of a position than `pattern` does, and is consistent on each of the
    /// finitely many profiles that decide a position's options too.
    #[non_exhaustive]
    Finite {
        /// What the rule reads.
        pattern: Pattern,
        /// How many profiles were checked.
        profiles: u64,
    },
    /// The rule is a finite automaton on the binary digits of the gaps. So is the set of positions at
    /// which it is inconsistent, and that accepts nothing.
    #[non_exhaustive]
    Digits {
        /// The states of the rule's automaton.
        states: u64,
    },
    /// z3 found that no position is inconsistent.
    Z3,
}

impl Argument {
    /// A short name: `periodic`, `guards`, `digits` or `z3`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Finite { pattern, .. } if pattern.guards.is_empty() => "periodic",
            Self::Finite { .. } => "guards",
            Self::Digits { .. } => "digits",
            Self::Z3 => "z3",
        }
    }
}
