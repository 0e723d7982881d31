//! The automaton of a game with no cap, as a table that a person can run.
//!
//! Such an automaton treats all heaps alike, so a permutation of the heaps turns a state into
//! another. The table has one state for all of those. Each divides the heaps into *groups* that it
//! cannot tell apart, and so needs to know of a column only how many ones each group has.

mod columns;
mod steps;
mod symmetry;

use moore_proof::HeapAutomaton;

pub use self::steps::Step;
use self::{columns::Columns, symmetry::Orbits};

/// The most states, groups of one state, and steps in all, that a reader is shown.
const MOST_STATES: usize = 16;
const MOST_GROUPS: usize = 5;
const MOST_STEPS: usize = 48;

/// The outcomes of a game, by the numbers of ones in the binary columns of its heaps.
///
/// Start in the first state, with all heaps in one group, and read the columns from the top. A
/// column that no step takes makes the position a win. Otherwise the last state says what it is.
///
/// ```
/// use moore_nim::{Discover, Game, Limits, StateTable};
///
/// let found = Discover::new(Game::touching([2], None)?, 5).run(Limits::default())?;
/// let theorem = found.theorem.unwrap();
/// let table = StateTable::of(theorem.claim().as_automaton().unwrap()).unwrap();
/// assert_eq!(table.states.len(), 3);
/// assert_eq!(table.states[0].steps[0].ones, [[0, 4]]);
/// # Ok::<(), moore_nim::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct StateTable {
    /// The start comes first.
    pub states: Vec<TableState>,
}

/// A state of a [`StateTable`].
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct TableState {
    /// The number of heaps in each group, ascending.
    pub groups: Vec<usize>,
    /// Whether a position whose columns end here is a loss.
    pub is_loss: bool,
    /// No two take the same column.
    pub steps: Vec<Step>,
}

/// Why an automaton has no [`StateTable`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NoStateTable {
    /// It reads ascending or labelled heaps, holds in a region, or has states that no permutation matches.
    #[error("the automaton does not treat all heaps alike")]
    Asymmetric,
    /// The table, or the list of all columns that it is made from, is past a limit.
    #[error("a table of its states would be too long")]
    Long,
}

impl StateTable {
    /// The table that gives the automaton's values. Its work is bounded, and takes milliseconds.
    pub fn of(automaton: &HeapAutomaton) -> Result<Self, NoStateTable> {
        let game = automaton.game();
        if game.is_labelled() || game.reach().is_some() || !automaton.region().is_all() {
            return Err(NoStateTable::Asymmetric);
        }
        let columns = Columns::of(automaton).ok_or(NoStateTable::Long)?;
        let orbits = Orbits::of(&columns).ok_or(NoStateTable::Asymmetric)?;
        let is_large = |&first: &usize| orbits.group_sizes(first).len() > MOST_GROUPS;
        if orbits.firsts.len() > MOST_STATES || orbits.firsts.iter().any(is_large) {
            return Err(NoStateTable::Long);
        }
        let state = |&first: &usize| TableState {
            groups: orbits.group_sizes(first),
            is_loss: columns.is_loss[first],
            steps: steps::from(first, &columns, &orbits),
        };
        let table = Self { states: orbits.firsts.iter().map(state).collect() };
        let steps: usize = table.states.iter().map(|state| state.steps.len()).sum();
        if steps > MOST_STEPS { Err(NoStateTable::Long) } else { Ok(table) }
    }
}
