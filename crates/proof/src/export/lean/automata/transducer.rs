//! The transducer from a position to its options, as in `Transducer.lean`.

use moore_rules::Meter;

use crate::{
    automata::{Excess, LETTERS, Letter, Numbering, Sparing},
    export::lean::error::LeanError,
};

const MAX_CONTROL_STATES: usize = 5000;

/// An allowance for a control state's lists, and for its line of text.
const BYTES_PER_CONTROL_STATE: usize = 256;

/// A move sets one of the numbers `spares` of heaps aside, and takes `least` to `cap` from each other.
#[derive(Debug, Clone)]
pub struct MoveRule {
    pub least: usize,
    pub cap: usize,
    pub spares: Vec<usize>,
}

/// A state of the transducer, and its steps.
pub struct ControlState {
    pub control: Sparing,
    /// For each letter, what may be written and the number of the next control state.
    pub steps: [Vec<(Vec<Letter>, usize)>; 2],
    /// The word of the heaps that wait.
    pub last_word: Vec<Letter>,
}

impl MoveRule {
    /// Every control state that a move can reach. The first are those at which one begins, one for each spare.
    pub fn control_states(&self, meter: &Meter<'_>) -> Result<Vec<ControlState>, LeanError> {
        let too_many =
            LeanError::TooLarge { what: "states for the moves", most: MAX_CONTROL_STATES };
        self.explore(meter).map_err(|excess| excess.or(too_many))
    }

    fn explore(&self, meter: &Meter<'_>) -> Result<Vec<ControlState>, Excess> {
        let bytes_behind = |control: &Sparing| size_of_val(&control.waiting[..]);
        let mut controls = Numbering::new(MAX_CONTROL_STATES, meter).counting(bytes_behind);
        for &spare in &self.spares {
            controls.number(Sparing::new(spare))?;
        }
        let mut control_states = Vec::new();
        while let Some(control) = controls.items().get(control_states.len()).cloned() {
            let mut steps = [Vec::new(), Vec::new()];
            for letter in LETTERS {
                for (next, word) in control.steps(letter, self.least..=self.cap) {
                    meter.spend(word.len() + next.waiting.len())?;
                    meter.keep(size_of::<(Vec<Letter>, usize)>() + size_of_val(&word[..]))?;
                    steps[letter].push((word, controls.number(next)?));
                }
            }
            let last_word = control.last_word();
            meter.keep(
                BYTES_PER_CONTROL_STATE + bytes_behind(&control) + size_of_val(&last_word[..]),
            )?;
            control_states.push(ControlState { control, steps, last_word });
        }
        Ok(control_states)
    }
}
