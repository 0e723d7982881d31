//! What a page shows of a solved game beside its theorem.

use moore_conjecture::{ConjectureError, Portrait, Wall};
use moore_formula::Formula;
use moore_proof::{Argument, GameRule, Theorem};
use moore_rules::Limits;

use super::{literature, subject::Subject};
use crate::error::{Error, ErrorKind, Result};

/// What making an automaton of a formula, for its walls, may take.
const BYTES_FOR_A_FORMULA: u64 = 32 << 20;

/// What a reader can take in of a game's outcomes, as far as it was found.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Shape {
    /// The planes at which the pattern of the losses changes.
    pub walls: Vec<Wall>,
    /// The proved portrait. It is sought only where the theorem is an automaton, which nobody can read.
    pub portrait: Option<Portrait>,
    /// A rule from the literature, which is proved to agree with the automaton at every position.
    pub published_rule: Option<Formula>,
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
        let published_rule = unless_too_large(published_rule(theorem, limits))?;
        Ok(Self { walls, portrait: portrait.filter(|_| is_automaton), published_rule })
    }
}

/// The published rule of the game, if we have one and it gives the values of the theorem's automaton.
fn published_rule(
    theorem: &Theorem,
    limits: Limits<'_>,
) -> Result<Option<Formula>, ConjectureError> {
    let Some(automaton) = theorem.claim().as_automaton() else { return Ok(None) };
    let (game, heaps, measure) = (automaton.game().clone(), automaton.heaps(), automaton.measure());
    let subject = Subject { game, heaps, measure };
    let Some(rule) = literature::circular_rule(&subject) else { return Ok(None) };
    let rule = Formula::parse(&rule)?;
    let of_rule =
        GameRule::new(subject.game, heaps, measure, &rule, &limits)?.automaton(&limits)?;
    Ok(automaton.smallest_difference(&of_rule, None, &limits)?.is_none().then_some(rule))
}

/// The theorem stands without what is past a limit of size.
fn unless_too_large<T: Default>(found: Result<T, ConjectureError>) -> Result<T> {
    match found.map_err(Error::from) {
        Err(error) if error.kind() == ErrorKind::Limit => Ok(T::default()),
        found => found,
    }
}
