//! Whether something is true at each position.

use moore_formula::Circuit;
use moore_rules::{Limits, Measure, Meter, Order, Position, Ruleset};

use super::{
    automaton::Automaton,
    context::{Context, Reading},
    on_heaps::smallest_where,
    order,
    values::{Entry, entries_of, settled, within},
};
use crate::{
    HeapAutomaton, ProofError,
    profiles::table::{INVALID, OUTSIDE},
};

/// What is so at a position.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Case {
    True,
    False,
    /// One of the conditions is false.
    Excluded,
    /// A formula raises an error.
    Faulty,
}

/// The [`Case`] at each position, as an automaton on the digits of the heaps.
pub(crate) struct Truth<'a> {
    /// As a rule for outcomes has them, so 0 is for true.
    entries: Automaton<u16>,
    context: Context<'a>,
}

impl<'a> Truth<'a> {
    /// That of `formula`, whose lookups, and those of the `conditions`, read `games`.
    pub(crate) fn of_formula(
        heaps: usize,
        formula: &Circuit,
        conditions: &[&Circuit],
        games: &'a [HeapAutomaton],
        limits: Limits<'a>,
    ) -> Result<Self, ProofError> {
        let context = Context::new(Order::Ascending, heaps, Reading::Heaps, Meter::new(limits))
            .knowing(games);
        Self::new(entries_of(formula, Measure::Outcome, &context)?, conditions, context)
    }

    /// That two automata on as many heaps give the same value, or `None` if that has no exception.
    pub(crate) fn of_agreement(
        automata: [&HeapAutomaton; 2],
        conditions: &[&Circuit],
        limits: Limits<'a>,
    ) -> Result<Option<Self>, ProofError> {
        let (order, heaps) = (automata[0].game().order(), automata[0].heaps());
        let context = Context::new(order, heaps, Reading::Heaps, Meter::new(limits));
        let [one, other] = automata.map(|automaton| {
            let states = automaton.states();
            let step = |state: u32, _, digit| states[state as usize].next[usize::from(digit)];
            Automaton::in_columns(0, step, |state| states[state as usize].value, &context)
        });
        // Where the two differ outside the conditions their product can be huge, so those come first.
        let anywhere = Automaton::constant(&Ok(0), &context)?;
        let Self { entries: scope, context } = Self::new(anywhere, conditions, context)?;
        let asked = |&entry: &u16, &value: &u32| if entry == 0 { Ok(value) } else { Err(entry) };
        let compared = |asked: &Result<u32, u16>, value: &u32| match asked {
            Ok(other) => u16::from(other != value),
            Err(entry) => *entry,
        };
        let (asked, one) = (scope.zip(&other?, asked, &context)?, one?);
        let fails = |asked: &_, value: &_| is_exception(&compared(asked, value));
        // To look for an exception costs far less than the smallest automaton of them all.
        if asked.first_word_where(&one, fails, &context)?.is_none() {
            return Ok(None);
        }
        Ok(Some(Self { entries: asked.zip(&one, compared, &context)?, context }))
    }

    fn new(
        mut entries: Automaton<Entry>,
        conditions: &[&Circuit],
        context: Context<'a>,
    ) -> Result<Self, ProofError> {
        for condition in conditions {
            entries = within(condition, &entries, &context)?;
        }
        let entries = settled(&order::only_ascending(&entries, &Ok(OUTSIDE), &context)?, &context)?;
        Ok(Self { entries, context })
    }

    pub(crate) fn at(&self, position: &Position) -> Case {
        case(*self.entries.at(position.heaps(), Reading::Heaps))
    }

    pub(crate) fn excludes_all(&self) -> bool {
        self.entries.outputs() == [OUTSIDE]
    }

    /// The smallest position at which it is false or faulty.
    pub(crate) fn smallest_exception(&self) -> Result<Option<Position>, ProofError> {
        smallest_where(&self.entries, is_exception, &self.context)
    }

    /// The limits that are left beside it.
    pub(crate) fn left(&self) -> Result<Limits<'a>, ProofError> {
        Ok(self.context.meter.left()?)
    }
}

fn is_exception(&entry: &u16) -> bool {
    matches!(case(entry), Case::False | Case::Faulty)
}

fn case(entry: u16) -> Case {
    match entry {
        0 => Case::True,
        OUTSIDE => Case::Excluded,
        INVALID => Case::Faulty,
        _ => Case::False,
    }
}
