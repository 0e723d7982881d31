//! Decides a linear rule on automata that read the binary digits of the gaps.
//!
//! A pattern must read all that any step of a rule reads, at once, so nested `min`, `max` and `//`
//! soon need too many profiles. An automaton is minimised after each step, and so keeps only what the
//! step's value depends on, however it was written. Every set of positions is found exactly.

mod automaton;
mod context;
mod linear;
mod moves;
mod pieces;

use moore_formula::Circuit;
use moore_rules::{Heap, Limits, Measure, Position};

use self::{
    automaton::{Automaton, position_of},
    context::Context,
    pieces::{Piece, Results},
};
use crate::{
    GameRule, ProofError, Reason,
    automata::State,
    profiles::table::{INVALID, OUTSIDE},
};

/// An entry of a table, or what is in the way of finding it.
type Entry = Result<u16, &'static str>;

/// A claim's value at every position, in the numbers of a [`crate::profiles::table::Table`].
pub(crate) struct Values<'a> {
    claim: &'a GameRule,
    automaton: Automaton<u16>,
    context: Context<'a>,
}

impl<'a> Values<'a> {
    /// The values of `rule` in the claim's region. Without a rule they are 0 there.
    pub(crate) fn new(
        claim: &'a GameRule,
        rule: Option<&Circuit>,
        limits: Limits<'a>,
    ) -> Result<Self, ProofError> {
        let context = Context::new(claim.heaps(), limits);
        let mut entries = match rule {
            Some(rule) => entries_of(rule, claim.measure(), &context)?,
            None => Automaton::constant(&Ok(0), &context)?,
        };
        if let Some(region) = claim.region_circuit()? {
            // Read as a rule for outcomes, a region has the entry 0 where it is true.
            let within = |region: &Entry, rule: &Entry| match (*region)? {
                0 => *rule,
                INVALID => Ok(INVALID),
                _ => Ok(OUTSIDE),
            };
            entries =
                entries_of(region, Measure::Outcome, &context)?.zip(&entries, within, &context)?;
        }
        if let Some(obstacle) = entries.outputs().iter().find_map(|entry| entry.err()) {
            return Err(Reason::NoDigitAutomaton(obstacle).into());
        }
        let automaton = entries.map(|entry| entry.unwrap_or(INVALID), &context)?;
        Ok(Self { claim, automaton, context })
    }

    pub(crate) fn at(&self, position: &Position) -> u16 {
        *self.automaton.at(position)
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
        Ok(words.iter().filter_map(|word| position_of(word, self.context.heaps)).collect())
    }

    /// A position of the region from which a move leaves it, or at which a formula fails.
    pub(crate) fn leak(&self, cap: Heap) -> Result<Option<Position>, ProofError> {
        let leaves = moves::into(&self.automaton, OUTSIDE, self.claim.game(), cap, &self.context)?;
        self.first_where(&leaves, |value, leaves| value == INVALID || value != OUTSIDE && leaves)
    }

    /// A position at which the values are inconsistent. No move may leave the region.
    pub(crate) fn inconsistency(&self, cap: Heap) -> Result<Option<Position>, ProofError> {
        let game = self.claim.game();
        let at_the_end = self.claim.measure().terminal_value(game.play());
        let terminal = moves::terminal(game, &self.context)?;
        let mut found = self.first_where(&terminal, |value, is_terminal| match value {
            INVALID => true,
            OUTSIDE => false,
            _ => is_terminal && u64::from(value) != at_the_end,
        })?;
        let values = self.automaton.outputs().iter().copied().filter(|&value| value < OUTSIDE);
        let largest = match self.claim.measure() {
            Measure::Outcome => 0,
            _ => values.max().unwrap_or(0),
        };
        for target in 0..=largest {
            if found.is_some() {
                break;
            }
            let reaches = moves::into(&self.automaton, target, game, cap, &self.context)?;
            let if_playable =
                |&reaches: &bool, &is_terminal: &bool| (!is_terminal).then_some(reaches);
            let reaches = reaches.zip(&terminal, if_playable, &self.context)?;
            // A position has no option of its own value, and one of each smaller value.
            found = self.first_where(&reaches, |value, reaches| {
                (target..OUTSIDE).contains(&value) && reaches == Some(value == target)
            })?;
        }
        Ok(found)
    }

    /// A position at which `fails` holds of the value and of `other`, or `None` if there is none.
    fn first_where<T: Copy>(
        &self,
        other: &Automaton<T>,
        fails: impl Fn(u16, T) -> bool,
    ) -> Result<Option<Position>, ProofError> {
        let fails = |&value: &u16, &other: &T| fails(value, other);
        let Some(word) = self.automaton.first_word_where(other, fails, &self.context)? else {
            return Ok(None);
        };
        Ok(Some(position_of(&word, self.context.heaps).ok_or(Reason::FailsPast64Bits)?))
    }
}

fn entries_of(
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
