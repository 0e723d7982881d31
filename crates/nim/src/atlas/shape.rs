//! What a page shows of a solved game beside its theorem.

use moore_conjecture::{ConjectureError, Portrait, Wall};
use moore_proof::{Argument, Theorem};
use moore_rules::Limits;

use crate::error::{Error, ErrorKind, Result};

/// What making an automaton of a formula, for its walls, may take.
const BYTES_FOR_A_FORMULA: u64 = 32 << 20;

/// The walls and the portrait of a capped game's outcomes, as far as they were found.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Shape {
    /// The planes at which the pattern of the losses changes.
    pub walls: Vec<Wall>,
    /// The proved portrait. It is sought only where the theorem is an automaton, which nobody can read.
    pub portrait: Option<Portrait>,
}

impl Shape {
    /// Seeks the portrait of an automaton, and else only the walls.
    pub(super) fn of(theorem: &Theorem, limits: Limits<'_>) -> Result<Self> {
        let portrait = match theorem.claim().as_automaton() {
            Some(_) => unless_too_large(moore_conjecture::portrait(theorem, &limits))?,
            None => None,
        };
        Self::with(portrait, theorem, limits)
    }

    /// The same, when the search for a portrait has been made.
    pub(super) fn with(
        portrait: Option<Portrait>,
        theorem: &Theorem,
        limits: Limits<'_>,
    ) -> Result<Self> {
        let walls = |limits| unless_too_large(moore_conjecture::walls(theorem, &limits));
        let is_automaton = theorem.claim().as_automaton().is_some();
        let walls = match (&portrait, theorem.argument()) {
            (Some(portrait), _) => portrait.walls().to_vec(),
            // The rule is periodic throughout.
            (None, Argument::Finite { pattern, .. }) if pattern.guards.is_empty() => Vec::new(),
            _ if is_automaton => walls(limits)?,
            _ => walls(limits.with_memory(limits.memory().min(BYTES_FOR_A_FORMULA)))?,
        };
        Ok(Self { walls, portrait: portrait.filter(|_| is_automaton) })
    }
}

/// The theorem stands without what is past a limit of size.
fn unless_too_large<T: Default>(found: Result<T, ConjectureError>) -> Result<T> {
    match found.map_err(Error::from) {
        Err(error) if error.kind() == ErrorKind::Limit => Ok(T::default()),
        found => found,
    }
}
