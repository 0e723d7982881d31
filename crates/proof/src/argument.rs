//! How a claim was proved.

use std::sync::Arc;

use crate::{Evidence, FamilyProof, Pattern};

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
        /// The table that was checked.
        evidence: Arc<Evidence>,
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
    /// Finite automata read the rule and its options, whatever the number of heaps.
    Automata(FamilyProof),
    /// The positions at which the diagram is inconsistent form the empty diagram.
    Diagram,
    /// The values of one heap are consistent, and Sprague and Grundy's theorem does the rest.
    Sum,
    /// An automaton on the binary digits of the heaps gives the values. Another reads the positions
    /// at which it is inconsistent, and accepts nothing.
    #[non_exhaustive]
    Automaton {
        /// The states between columns of the smallest automaton that gives the same values.
        states: u64,
        /// The states of all the automata that the check built.
        checked: u64,
    },
}

impl Argument {
    /// A short name: `periodic`, `guards`, `digits`, `z3`, `automata`, `diagram`, `sum` or
    /// `automaton`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Finite { pattern, .. } if pattern.guards.is_empty() => "periodic",
            Self::Finite { .. } => "guards",
            Self::Digits { .. } => "digits",
            Self::Z3 => "z3",
            Self::Automata(_) => "automata",
            Self::Diagram => "diagram",
            Self::Sum => "sum",
            Self::Automaton { .. } => "automaton",
        }
    }

    /// The memory that it keeps.
    pub(crate) fn bytes(&self) -> u64 {
        match self {
            Self::Finite { pattern, evidence, .. } => pattern.bytes() + evidence.bytes(),
            Self::Automata(proof) => proof.strategy().bytes(),
            Self::Digits { .. } | Self::Z3 | Self::Diagram | Self::Sum | Self::Automaton { .. } => {
                0
            }
        }
    }
}
