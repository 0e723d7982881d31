//! Hands a rule's automaton on the digits of the heaps to the checker of such automata.

use moore_rules::{Position, Region};

use super::{automaton::Automaton, context::Context, values::Values};
use crate::{
    DigitState, ProofError,
    automata::{Excess, State, narrow},
    heap_automaton::{Findings, Reader, Subject, Test, WIN, Walk, Wanted, option_with_value},
    profiles::table::{INVALID, OUTSIDE},
};

impl Values<'_> {
    /// Whether the region holds no position.
    pub(crate) fn is_empty(&self) -> bool {
        self.automaton.outputs() == [OUTSIDE]
    }

    /// The smallest position of the region from which a move leaves it, or at which its formula fails.
    pub(crate) fn smallest_leak(&self) -> Result<Option<Position>, ProofError> {
        let (_, findings) = self.examine(Test::Closure)?;
        Ok(findings.failure.map(|failure| failure.position))
    }

    /// An option of `position` that is outside the region, however many options there are. The game
    /// has no cap.
    pub(crate) fn option_outside(
        &self,
        position: &Position,
    ) -> Result<Option<Position>, ProofError> {
        let reader = reader_of(&self.automaton, u32::from, &self.context)?;
        let (game, meter) = (self.claim.game(), &self.context.meter);
        Ok(option_with_value(&reader, game, position, OUTSIDE.into(), meter)?)
    }

    /// The states between columns, and the smallest position at which the values are inconsistent. No
    /// move may leave the region.
    pub(crate) fn smallest_inconsistency(&self) -> Result<(u64, Findings), ProofError> {
        self.examine(Test::Consistency)
    }

    fn examine(&self, test: Test) -> Result<(u64, Findings), ProofError> {
        // With no region, only heaps that do not ascend are outside, and nothing is asked of those.
        let outside = self.claim.region().map(|_| u32::from(OUTSIDE));
        let value =
            |value: u16| if value == OUTSIDE { outside.unwrap_or(WIN) } else { value.into() };
        let reader = reader_of(&self.automaton, value, &self.context)?;
        let _lease = self.context.meter.lease(reader.bytes())?;
        let subject = Subject {
            game: self.claim.game(),
            measure: self.claim.measure(),
            bounds: &Region::all(),
            outside,
            reader: &reader,
        };
        let findings = subject.examine(test, Wanted::Smallest, &self.context.meter)?;
        Ok((reader.states_between_columns() as u64, findings))
    }

    /// Whether a formula fails anywhere, or gives a negative Grundy value.
    pub(crate) fn has_invalid(&self) -> bool {
        self.automaton.outputs().contains(&INVALID)
    }

    /// The smallest position at which a formula fails, or gives a negative Grundy value.
    pub(crate) fn smallest_invalid(&self) -> Result<Option<Position>, ProofError> {
        smallest_where(&self.automaton, |&value| value == INVALID, &self.context)
    }

    /// The states of the smallest automaton with these values, and with a win outside the region.
    pub(crate) fn digit_states(&self) -> Result<Vec<DigitState>, ProofError> {
        let value = |value: u16| if value == OUTSIDE { WIN } else { value.into() };
        Ok(reader_of(&self.automaton, value, &self.context)?.states().to_vec())
    }
}

/// The same function in the checker's form, with `value` of each output.
fn reader_of(
    automaton: &Automaton<u16>,
    value: impl Fn(u16) -> u32,
    context: &Context<'_>,
) -> Result<Reader, Excess> {
    let mut states = context.numbering();
    states.number((0, 0))?;
    let table = states.explore(2, |&(digits, state): &(usize, State), digit| {
        Ok::<_, Excess>(((digits + 1) % context.heaps, automaton.after(state, digit == 1)))
    })?;
    let value = |state: State| value(*automaton.output(states.items()[state].1));
    Reader::smallest(context.heaps, &table, value, &context.meter)
}

/// The smallest position with a word whose output is `wanted`.
pub(super) fn smallest_where<V>(
    automaton: &Automaton<V>,
    is_wanted: impl Fn(&V) -> bool,
    context: &Context<'_>,
) -> Result<Option<Position>, ProofError> {
    if !automaton.outputs().iter().any(&is_wanted) {
        return Ok(None);
    }
    let step = |list: &[u32], digit, next: &mut Vec<u32>| {
        next.push(narrow((list[0] as usize + 1) % context.heaps));
        next.push(narrow(automaton.after(list[1] as usize, digit == 1)));
    };
    let fault =
        |list: &[u32]| (list[0] == 0 && is_wanted(automaton.output(list[1] as usize))).then_some(0);
    let walk = Walk { order: context.order, heaps: context.heaps, start: &[0, 0], step, fault };
    Ok(walk.search(Wanted::Smallest, &context.meter)?.failure.map(|failure| failure.position))
}
