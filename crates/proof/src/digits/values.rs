//! A rule's value at every position.

use moore_formula::Circuit;
use moore_rules::{Limits, Measure, Meter, Position, Ruleset};

use super::{
    automaton::{Automaton, position_of},
    context::{Context, Reading},
    linear::Piece,
    order,
    pieces::{self, Results},
};
use crate::{
    GameRule, ProofError, Reason,
    automata::State,
    profiles::table::{INVALID, OUTSIDE},
};

/// An entry of a table, or what is in the way of finding it.
pub(super) type Entry = Result<u16, &'static str>;

/// A claim's value at every position, in the numbers of a [`crate::profiles::table::Table`].
pub(crate) struct Values<'a> {
    pub(super) claim: &'a GameRule,
    pub(super) automaton: Automaton<u16>,
    pub(super) context: Context<'a>,
}

impl<'a> Values<'a> {
    /// The values of `rule` in the claim's region. Without a rule they are 0 there. Heaps that
    /// do not ascend are outside if the game has a cap, and otherwise count as sorted.
    pub(crate) fn new(
        claim: &'a GameRule,
        rule: Option<&Circuit>,
        reading: Reading,
        meter: Meter<'a>,
    ) -> Result<Self, ProofError> {
        let context = Context::new(claim.game().order(), claim.heaps(), reading, meter);
        let mut entries = match rule {
            Some(rule) => entries_of(rule, claim.measure(), &context)?,
            None => Automaton::constant(&Ok(0), &context)?,
        };
        if let Some(region) = claim.region_circuit()? {
            entries = within(region, &entries, &context)?;
        }
        entries = match (reading, claim.game().reach()) {
            (Reading::Gaps, _) => entries,
            _ if claim.game().is_labelled() => entries,
            (Reading::Heaps, Some(_)) => order::only_ascending(&entries, &Ok(OUTSIDE), &context)?,
            (Reading::Heaps, None) => order::for_any_order(entries, &Ok(OUTSIDE), &context)?,
        };
        let automaton = settled(&entries, &context)?;
        Ok(Self { claim, automaton, context })
    }

    pub(crate) fn at(&self, position: &Position) -> u16 {
        let mut heaps = position.heaps().to_vec();
        // Where any order is read, the cross-check is to see more than one.
        if self.claim.game().reach().is_none() && !self.claim.game().is_labelled() {
            fastrand::Rng::with_seed(heaps[heaps.len() - 1]).shuffle(&mut heaps);
        }
        *self.automaton.at(&heaps, self.context.reading)
    }

    pub(crate) fn states(&self) -> u64 {
        self.automaton.states().len() as u64
    }

    /// The limits that are left beside it.
    pub(crate) fn left(&self) -> Result<Limits<'a>, ProofError> {
        Ok(self.context.meter.left()?)
    }

    /// The positions that reach up to `count` states, half of them with the value 0.
    pub(crate) fn samples(&self, count: usize) -> Result<Vec<Position>, ProofError> {
        self.context.meter.room_for(4 * self.automaton.states().len() * size_of::<State>())?;
        let (zeros, others): (Vec<State>, Vec<State>) =
            self.automaton.states().partition(|&state| *self.automaton.output(state) == 0);
        let spread = |states: Vec<State>| {
            let stride = (2 * states.len()).div_ceil(count).max(1);
            states.into_iter().step_by(stride)
        };
        let states: Vec<State> = spread(zeros).chain(spread(others)).collect();
        let words = self.automaton.words_to(&states);
        Ok(words.iter().filter_map(|word| position_of(word, &self.context)).collect())
    }
}

/// `entries` where `condition` is true, and [`OUTSIDE`] where it is false.
pub(super) fn within(
    condition: &Circuit,
    entries: &Automaton<Entry>,
    context: &Context<'_>,
) -> Result<Automaton<Entry>, ProofError> {
    // Read as a rule for outcomes, a condition has the entry 0 where it is true.
    let entry = |condition: &Entry, entry: &Entry| match (*condition)? {
        0 => *entry,
        INVALID => Ok(INVALID),
        _ => Ok(OUTSIDE),
    };
    entries_of(condition, Measure::Outcome, context)?.zip(entries, entry, context)
}

/// The entries as numbers, unless something is in the way of one.
pub(super) fn settled(
    entries: &Automaton<Entry>,
    context: &Context<'_>,
) -> Result<Automaton<u16>, ProofError> {
    if let Some(obstacle) = entries.outputs().iter().find_map(|entry| entry.err()) {
        return Err(Reason::NoDigitAutomaton(obstacle).into());
    }
    entries.map(|entry| entry.unwrap_or(INVALID), context)
}

pub(super) fn entries_of(
    circuit: &Circuit,
    measure: Measure,
    context: &Context<'_>,
) -> Result<Automaton<Entry>, ProofError> {
    let Results { fault, output } = pieces::evaluate(circuit, context)?;
    let entries = match measure {
        Measure::Outcome => {
            pieces::zeros(&output, context)?.map(|zero| zero.map(u16::from), context)?
        }
        _ => output.map(grundy_entry, context)?,
    };
    let if_sound = |is_sound: &Result<bool, _>, entry: &Entry| {
        if (*is_sound)? { *entry } else { Ok(INVALID) }
    };
    pieces::zeros(&fault, context)?.zip(&entries, if_sound, context)
}

fn grundy_entry(piece: &Piece) -> Entry {
    match piece.clone()?.as_number() {
        None => Err("its value is not constant in pieces"),
        Some(..0) => Ok(INVALID),
        Some(number) => u16::try_from(number)
            .ok()
            .filter(|&value| value < OUTSIDE)
            .ok_or("its value reaches 65,534"),
    }
}
