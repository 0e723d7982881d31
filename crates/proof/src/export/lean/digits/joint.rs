//! Runs automata side by side, and lays out their rows as a `Joint` of `Joint.lean`.

use moore_rules::Meter;

use super::{
    automaton::{Automaton, later},
    boolean::Boolean,
    network::Network,
};
use crate::{
    automata::{ListNumbering, State, Table, narrow},
    export::lean::{
        error::{LeanError, Result},
        text::list,
    },
};

/// The most rows at one point of a column. The kernel's memory is in proportion.
const MAX_LAYER: usize = 1 << 18;

/// The most rows in a whole proof. Its files and Lean's time are in proportion.
pub(super) const MAX_ROWS: usize = 8_000_000;

/// So many rows of one place are checked in one theorem. The kernel keeps its working until the end.
const ROWS_PER_PIECE: usize = 24_000;

/// A combination of the inputs of a joint. They are numbered from 1, and 0 is [`LOWERED`].
pub(super) type Combination = Boolean<usize>;

/// The first input, at the position with one counter less in the joint's heap.
pub(super) const LOWERED: Combination = Boolean::Atom(0);

/// The places in a row. The inputs follow.
const RESULT: usize = 0;
const LESS_ONE: usize = 1;
const FIRST_INPUT: usize = 2;

/// Every tuple of states that a word leads to.
pub(super) struct Joint {
    heaps: usize,
    places: usize,
    /// The heap that each row reads.
    reads: Vec<u8>,
    /// The rows, end to end.
    states: Vec<u32>,
    table: Table,
}

impl Joint {
    /// It may have `most` rows. If the `result` is not yet known, give an automaton that is dead.
    pub(super) fn explore(
        result: &Automaton,
        inputs: &[&Automaton],
        lowered: Option<usize>,
        most: usize,
        meter: &Meter<'_>,
    ) -> Result<Self> {
        let heaps = result.heaps();
        let automata = [&[result, inputs[0]], inputs].concat();
        let places = automata.len();
        let mut first: Vec<u32> = automata.iter().map(|automaton| automaton.start).collect();
        first[LESS_ONE] = 0;
        first.push(narrow(heaps - 1));
        let mut rows = ListNumbering::new(most, meter);
        let table = rows.number(&first).and_then(|_| {
            rows.explore(2, |row, digit, next| {
                let heap = row[places] as usize;
                next.extend(automata.iter().zip(row).map(|(own, &at)| own.after(heap, at, digit)));
                if lowered == Some(heap) {
                    let origin = if digit == 0 { LESS_ONE } else { FIRST_INPUT };
                    next[LESS_ONE] = inputs[0].after(heap, row[origin], 1 - digit);
                }
                next.push(narrow(later(heap, heaps)));
                Ok(())
            })
        });
        let too_many = LeanError::TooLarge { what: "tuples of states", most: MAX_ROWS };
        let table = table.map_err(|excess| excess.or(too_many))?;
        meter.room_for(table.bytes() + 2 * table.len() * (places + 1) * size_of::<u32>())?;
        let heap = |row: &[u32]| u8::try_from(row[places]).expect("the heaps are few");
        let reads = rows.lists().map(heap).collect();
        let states = rows.lists().flat_map(|row| &row[..places]).copied().collect();
        Ok(Self { heaps, places, reads, states, table })
    }

    pub(super) fn rows(&self) -> usize {
        self.table.len()
    }

    fn state(&self, row: State, place: usize) -> u32 {
        self.states[row * self.places + place]
    }

    /// Makes the smallest automaton for a combination, and puts it in the place of the result.
    pub(super) fn combine(
        &mut self,
        inputs: &[&Automaton],
        combination: &Combination,
        meter: &Meter<'_>,
    ) -> Result<Automaton> {
        let accepts = |row| {
            combination.holds(&|&atom: &usize| {
                inputs[atom.saturating_sub(1)].accepting[self.state(row, LESS_ONE + atom) as usize]
            })
        };
        let result = Automaton::smallest(self.heaps, &self.table, accepts, meter)?;
        let states = result.beside(&self.table, |row| self.reads[row].into());
        for (row, state) in self.states.chunks_exact_mut(self.places).zip(states) {
            row[RESULT] = state;
        }
        Ok(result)
    }

    /// Its layers and its first row as terms, and where each piece of its check ends.
    pub(super) fn layout(&self, meter: &Meter<'_>) -> Result<(String, Vec<usize>)> {
        let mut layers = vec![Vec::new(); self.heaps];
        for (row, &heap) in self.reads.iter().enumerate() {
            layers[usize::from(heap)].push(row);
        }
        if layers.iter().any(|layer| layer.len() > MAX_LAYER) {
            return Err(LeanError::TooLarge { what: "tuples at one digit", most: MAX_LAYER });
        }
        let mut numbers = vec![0; self.rows()];
        for layer in &mut layers {
            // The network of the place by which the rows are sorted needs few stages.
            layer.sort_by_key(|&row| self.state(row, RESULT));
            (0..).zip(&*layer).for_each(|(number, &row)| numbers[row] = number);
        }
        let ends = self.pieces(&layers);
        // Lean's first layer lies between columns, and reads the last heap.
        layers.rotate_right(1);
        let mut texts = Vec::new();
        for layer in &layers {
            meter.spend(layer.len() * (self.places + 2) * Self::STEPS_PER_LANE)?;
            let of_rows = |entry: &dyn Fn(State) -> u32| -> Vec<u32> {
                layer.iter().map(|&row| entry(row)).collect()
            };
            let states = |place| Network::of_states(&of_rows(&|row| self.state(row, place))).text();
            let after =
                |digit| Network::new(&of_rows(&|row| numbers[self.table.after(row, digit)])).text();
            let (states, successors) = (list((0..self.places).map(states)), [0, 1].map(after));
            texts.push(format!("\n  ⟨nat_lit {}, {states}, {}⟩", layer.len(), list(successors)));
        }
        Ok((format!("{}, nat_lit {}", list(texts), numbers[0]), ends))
    }

    /// What it costs to set the switches for one lane.
    const STEPS_PER_LANE: usize = 32;

    /// There is a check for each heap and each place.
    fn pieces(&self, layers: &[Vec<State>]) -> Vec<usize> {
        let mut ends = Vec::new();
        let mut rows = 0;
        for check in 0..self.heaps * self.places {
            let more = layers[check / self.places].len();
            if rows > 0 && rows + more > ROWS_PER_PIECE {
                ends.push(check);
                rows = 0;
            }
            rows += more;
        }
        ends.push(self.heaps * self.places);
        ends
    }
}
