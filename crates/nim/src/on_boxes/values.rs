//! What boxes come to.

use std::sync::Arc;

use moore_boxes::{Problem, State, Tally, Values};
use moore_diagram::Counts;
use moore_proof::{HeapAutomaton, Theorem};
use moore_rules::{Heap, Limits, Measure, Observer, Region};

use crate::error::{Error, Result};

/// The values on a board that was solved on boxes, or those of an automaton that has been proved.
/// Clones share them.
#[derive(Debug, Clone)]
pub struct BoxValues {
    values: Arc<Values>,
    extent: Extent,
}

/// How far [`BoxValues`] go.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    /// To heaps with so many binary digits.
    Board {
        /// The digits.
        columns: u32,
    },
    /// To heaps of every size.
    Automaton {
        /// The number of its states between columns.
        states: usize,
        /// Whether it came from a certificate, and not from the engine.
        is_certified: bool,
    },
}

impl BoxValues {
    pub(super) fn of_board(values: Values, columns: u32) -> Self {
        Self { values: Arc::new(values), extent: Extent::Board { columns } }
    }

    /// Those of a theorem. It fails unless that is an automaton.
    pub fn of_theorem(theorem: &Theorem) -> Result<Self> {
        let automaton = theorem.claim().as_automaton();
        Self::of_proved(automaton.ok_or_else(|| Error::input("the theorem is no automaton"))?, true)
    }

    /// The automaton must be that of a theorem.
    pub(crate) fn of_proved(automaton: &HeapAutomaton, is_certified: bool) -> Result<Self> {
        let mut problem = Problem::new(automaton.game().clone(), automaton.heaps());
        problem.measure = automaton.measure();
        problem.region = automaton.region().clone();
        let states = automaton.states().iter();
        let states = states.map(|state| State { next: state.next, value: state.value }).collect();
        Ok(Self {
            values: Arc::new(Values::of_automaton(problem, states)?),
            extent: Extent::Automaton { states: automaton.states_between_columns(), is_certified },
        })
    }

    /// The number of heaps of its positions.
    pub fn heaps(&self) -> usize {
        self.values.problem().heaps
    }

    /// Those of them that it holds.
    pub fn region(&self) -> &Region {
        &self.values.problem().region
    }

    /// The sizes of heap that it holds.
    pub fn extent(&self) -> Extent {
        self.extent
    }

    pub(crate) fn values(&self) -> &Values {
        &self.values
    }

    /// Tells the observer that these will answer.
    pub(super) fn announce(&self, limits: &Limits<'_>) {
        let source = match self.extent {
            Extent::Board { columns } => format!("a board of heaps below 2^{columns}"),
            Extent::Automaton { states, .. } => format!("a proved automaton of {states} states"),
        };
        limits.planned(&format_args!("boxes: {source}, where {}", self.region()));
    }

    /// For each of `maxes`, the counts of the positions of `region` that have no heap above it. It
    /// fails unless it holds them all.
    pub fn count(
        &self,
        region: &Region,
        maxes: &[Heap],
        tuples: bool,
        limits: Limits<'_>,
    ) -> Result<Vec<Counts>> {
        let tallies = self.values.count(region, maxes, limits.holding(self.values.bytes())?)?;
        let counts = |Tally { by_value, losing_tuples, .. }| {
            let mut counts = Counts::default();
            counts.positions = by_value.iter().sum();
            counts.losses = by_value.first().cloned().unwrap_or_default();
            counts.losing_tuples = tuples.then_some(losing_tuples);
            if self.values.problem().measure != Measure::Outcome {
                counts.histogram = by_value;
            }
            counts
        };
        let tallies = tallies.ok_or_else(|| Error::input("the count goes past what was solved"))?;
        Ok(tallies.into_iter().map(counts).collect())
    }
}
