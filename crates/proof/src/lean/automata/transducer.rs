//! The transducer from a position to its options, as in `Transducer.lean`.

use moore_rules::Meter;

use crate::{
    automata::{Excess, LETTERS, Letter, Numbering, Sparing},
    lean::error::LeanError,
};

const MAX_STATIONS: usize = 5000;

/// An allowance for a station's lists, and for its line of text.
const BYTES_PER_STATION: usize = 256;

/// A move sets one of the numbers `spares` of heaps aside, and takes `least` to `cap` from each other.
#[derive(Debug, Clone)]
pub struct Manner {
    pub least: usize,
    pub cap: usize,
    pub spares: Vec<usize>,
}

/// A state of the transducer, and its steps.
pub struct Station {
    pub control: Sparing,
    /// For each letter, what may be written and the number of the next station.
    pub steps: [Vec<(Vec<Letter>, usize)>; 2],
    /// The word of the heaps that wait.
    pub last_word: Vec<Letter>,
}

impl Manner {
    /// Every station that a move can reach. The first are those at which one begins, one for each spare.
    pub fn stations(&self, meter: &Meter<'_>) -> Result<Vec<Station>, LeanError> {
        let too_many = LeanError::TooLarge { what: "states for the moves", most: MAX_STATIONS };
        self.explore(meter).map_err(|excess| excess.or(too_many))
    }

    fn explore(&self, meter: &Meter<'_>) -> Result<Vec<Station>, Excess> {
        let bytes_behind = |control: &Sparing| size_of_val(&control.waiting[..]);
        let mut controls = Numbering::new(MAX_STATIONS, meter).counting(bytes_behind);
        for &spare in &self.spares {
            controls.number(Sparing::new(spare))?;
        }
        let mut stations = Vec::new();
        while let Some(control) = controls.items().get(stations.len()).cloned() {
            let mut steps = [Vec::new(), Vec::new()];
            for letter in LETTERS {
                for (next, word) in control.steps(letter, self.least..=self.cap) {
                    meter.spend(word.len() + next.waiting.len())?;
                    meter.keep(size_of::<(Vec<Letter>, usize)>() + size_of_val(&word[..]))?;
                    steps[letter].push((word, controls.number(next)?));
                }
            }
            let last_word = control.last_word();
            meter.keep(BYTES_PER_STATION + bytes_behind(&control) + size_of_val(&last_word[..]))?;
            stations.push(Station { control, steps, last_word });
        }
        Ok(stations)
    }
}
