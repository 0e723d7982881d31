//! The transducer from a position to its options, as in `Transducer.lean`.

use std::rc::Rc;

use moore_rules::Meter;

use super::numbering::Numbering;
use crate::lean::error::{LeanError, Result};

const MAX_STATIONS: usize = 5000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Letter {
    /// Go up one level.
    Rise,
    /// A heap ends at this level.
    Heap,
}

/// A move sets one of the numbers `spares` of heaps aside, and takes `least` to `cap` from each other.
#[derive(Debug, Clone)]
pub struct Manner {
    pub least: usize,
    pub cap: usize,
    pub spares: Vec<usize>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Control {
    /// The heaps that are set aside and not yet written, from the option's level. They descend.
    pub waiting: Vec<usize>,
    /// How far the option's level is below the position's.
    pub lag: usize,
    /// How many more heaps must be set aside.
    pub spare: usize,
    /// Whether a counter has been taken.
    pub moved: bool,
}

/// A state of the transducer, and its steps.
pub struct Station {
    pub control: Rc<Control>,
    /// For each letter, what may be written and the number of the next station.
    pub steps: [Vec<(Vec<Letter>, usize)>; 2],
    /// The word of the heaps that wait.
    pub last_word: Vec<Letter>,
}

impl Station {
    /// Whether a move may end here.
    pub fn is_final(&self) -> bool {
        self.control.spare == 0 && self.control.moved
    }
}

impl Control {
    /// Takes the option up a level, and writes that down.
    fn rise(&mut self, word: &mut Vec<Letter>) {
        while self.waiting.pop_if(|height| *height == 0).is_some() {
            word.push(Letter::Heap);
        }
        word.push(Letter::Rise);
        self.waiting.iter_mut().for_each(|height| *height -= 1);
    }

    fn last_word(mut self) -> Vec<Letter> {
        let mut word = Vec::new();
        while !self.waiting.is_empty() {
            self.rise(&mut word);
        }
        word.pop();
        word
    }
}

impl Manner {
    /// Every station that a move can reach. The first are those at which one begins, one for each spare.
    pub fn stations(&self, meter: &Meter<'_>) -> Result<Vec<Station>> {
        let too_many = LeanError::TooLarge { what: "states for the moves", most: MAX_STATIONS };
        let mut controls = Numbering::new(MAX_STATIONS, too_many);
        for &spare in &self.spares {
            controls.number(
                Control { waiting: Vec::new(), lag: 0, spare, moved: false },
                0,
                meter,
            )?;
        }
        let mut stations = Vec::new();
        while let Some(control) = controls.get(stations.len()) {
            let mut steps = [Vec::new(), Vec::new()];
            for (numbered, found) in
                steps.iter_mut().zip([self.on_rise(&control), self.on_heap(&control)])
            {
                for (word, next) in found {
                    meter.keep(size_of::<(Vec<Letter>, usize)>() + word.len())?;
                    let bytes = size_of_val(&next.waiting[..]);
                    numbered.push((word, controls.number(next, bytes, meter)?));
                }
            }
            stations.push(Station { last_word: (*control).clone().last_word(), control, steps });
        }
        Ok(stations)
    }

    fn on_rise(&self, control: &Control) -> Vec<(Vec<Letter>, Control)> {
        let mut word = Vec::new();
        let mut next = control.clone();
        if next.lag < self.cap {
            next.lag += 1;
        } else {
            next.rise(&mut word);
        }
        vec![(word, next)]
    }

    fn on_heap(&self, control: &Control) -> Vec<(Vec<Letter>, Control)> {
        let mut steps = Vec::new();
        if control.spare > 0 {
            let mut aside = Control { spare: control.spare - 1, ..control.clone() };
            aside.waiting.insert(0, control.lag);
            steps.push((Vec::new(), aside));
        }
        let mut word = Vec::new();
        let mut risen = control.clone();
        for lag in (self.least..=control.lag).rev() {
            let lowered = Control { lag, moved: control.moved || lag > 0, ..risen.clone() };
            steps.push(([&word[..], &[Letter::Heap]].concat(), lowered));
            risen.rise(&mut word);
        }
        steps
    }
}
