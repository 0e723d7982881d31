//! Runs a circuit on many positions at once, in the narrowest integers that its bounds allow.
//!
//! | File | Job |
//! |---|---|
//! | `program` | some nodes of a circuit, as loops over registers of lanes |
//! | `runs` | the heaps of a batch, on any board |
//! | `split` | on a large board, leaves out of those loops the nodes that read only low or only high heaps |
//! | `kinds` | what a split remembers, so that blocks which are alike are evaluated once |

mod allocation;
mod kinds;
mod lane;
mod program;
mod runs;
mod split;

use moore_rules::{Cursor, Heap, Meter, Order, Stop};

use self::{
    kinds::Results,
    lane::Lane,
    program::Program,
    runs::Runs,
    split::{Split, Splits},
};
use crate::{Circuit, Flags, Lookup, NodeId};

/// The most positions in a batch, and the most numbers in all registers together.
const MAX_LANES: usize = 1024;
const MAX_CELLS: usize = 1 << 21;

/// What a program takes for each node, whatever its lanes: tables, and the header of a register.
const BYTES_PER_NODE: usize = 80;

/// A list to which a machine appends something of each position.
pub(crate) enum Sink<'a> {
    /// Whether the first output is other than 0.
    Truths(&'a mut Flags),
    /// The outputs as the digits of one number, if [`Circuit::slots`] is some.
    Slots(&'a mut Vec<u16>),
}

pub(crate) trait Machine: Send {
    /// The most positions that `run` takes.
    fn lanes(&self) -> usize;

    /// Makes the position of `cursor` the next to be evaluated.
    fn start(&mut self, cursor: &Cursor<'_>, meter: &Meter<'_>) -> Result<(), Stop>;

    /// Evaluates the next `len` positions. `cursor` is a copy of the start, for the machine to move.
    fn run(&mut self, cursor: &mut Cursor<'_>, len: usize, meter: &Meter<'_>) -> Result<(), Stop>;

    /// In place of running them, appends the next `len` positions to `sink`, if it remembers
    /// such results. Then none has a fault.
    fn recall(
        &mut self,
        ceiling: &[Heap],
        len: usize,
        sink: Sink<'_>,
        meter: &Meter<'_>,
    ) -> Result<bool, Stop>;

    /// Those of the first lanes that have a fault, if there are any.
    fn faults(&self, len: usize) -> Option<Flags>;

    /// Gives a lane these outputs.
    fn overwrite(&mut self, lane: usize, outputs: &[i128]);

    /// Fills `numbers` with the first output of the first lanes.
    fn copy_numbers(&self, numbers: &mut [i128]);

    /// Appends the first lanes to `sink`.
    fn append(&self, len: usize, sink: Sink<'_>);

    /// Appends all outputs of one lane.
    fn extend_key(&self, lane: usize, key: &mut Vec<i128>);
}

/// A machine for a circuit whose bounds are all finite, if one fits in `memory` bytes.
pub(crate) fn machine<'a>(
    circuit: &'a Circuit,
    lookup: Option<&'a dyn Lookup>,
    heaps: usize,
    memory: u64,
) -> Option<Box<dyn Machine + 'a>> {
    let memory = usize::try_from(memory).unwrap_or(usize::MAX);
    let fits = |most: i128| circuit.bounds.iter().all(|bounds| bounds.is_within(-most, most));
    Some(if fits(i16::MAX.into()) {
        Box::new(Registers::<i16>::new(circuit, lookup, heaps, memory)?)
    } else if fits(i32::MAX.into()) {
        Box::new(Registers::<i32>::new(circuit, lookup, heaps, memory)?)
    } else if fits(i64::MAX.into()) {
        Box::new(Registers::<i64>::new(circuit, lookup, heaps, memory)?)
    } else {
        Box::new(Registers::<i128>::new(circuit, lookup, heaps, memory)?)
    })
}

struct Registers<'a, T> {
    circuit: &'a Circuit,
    whole: Program<'a, T>,
    runs: Runs<T>,
    splits: Splits<'a>,
    /// Once there is one, it takes the place of `whole` and `runs`.
    split: Option<Split<'a, T>>,
}

impl<'a, T: Lane> Registers<'a, T> {
    fn new(
        circuit: &'a Circuit,
        lookup: Option<&'a dyn Lookup>,
        heaps: usize,
        memory: usize,
    ) -> Option<Self> {
        let key_bytes = circuit.outputs.len() * size_of::<i128>();
        let memory = memory.checked_sub(circuit.nodes.len() * BYTES_PER_NODE + key_bytes)?;
        let mut whole = Program::new(circuit, lookup, &circuit.roots(), |_| false);
        let lane_bytes = whole.lane_bytes() + Runs::<T>::bytes_per_lane(heaps);
        let lanes = (MAX_CELLS / whole.registers()).clamp(1, MAX_LANES).min(memory / lane_bytes);
        if lanes == 0 {
            return None;
        }
        whole.set_lanes(lanes);
        // A split has three programs, none of them longer than the whole.
        let for_split =
            (memory - lanes * lane_bytes).saturating_sub(3 * BYTES_PER_NODE * circuit.nodes.len());
        let splits = Splits::new(circuit, lookup, lanes, for_split);
        Some(Self { circuit, whole, runs: Runs::new(lanes, heaps), splits, split: None })
    }

    /// The program that holds the circuit's outputs.
    fn results(&self) -> &Program<'a, T> {
        self.split.as_ref().map_or(&self.whole, Split::results)
    }

    fn lanes_of(&self, root: NodeId) -> &[T] {
        self.results().lanes_of(root)
    }
}

impl<T: Lane> Machine for Registers<'_, T> {
    fn lanes(&self) -> usize {
        self.splits.lanes
    }

    fn start(&mut self, cursor: &Cursor<'_>, meter: &Meter<'_>) -> Result<(), Stop> {
        match cursor.order() {
            Order::Ascending => self.splits.update(&mut self.split, cursor.ceiling(), meter)?,
            Order::Labelled => self.split = None,
        }
        self.split.iter_mut().for_each(|split| split.start(cursor.heaps()));
        Ok(())
    }

    fn run(&mut self, cursor: &mut Cursor<'_>, len: usize, meter: &Meter<'_>) -> Result<(), Stop> {
        self.splits.count(len);
        if let Some(split) = &mut self.split {
            return split.run(cursor.ceiling(), len, meter);
        }
        self.runs.read(cursor, len);
        self.whole.run(len, meter, &|node, out| self.runs.load(self.circuit.nodes[node], out))
    }

    fn recall(
        &mut self,
        ceiling: &[Heap],
        len: usize,
        sink: Sink<'_>,
        meter: &Meter<'_>,
    ) -> Result<bool, Stop> {
        let Self { split: Some(split), splits, .. } = self else { return Ok(false) };
        match (sink, &mut splits.truths, &mut splits.slots) {
            (Sink::Truths(truths), Some(kinds), _) => {
                split.recall(kinds, ceiling, len, truths, meter)?
            }
            (Sink::Slots(slots), _, Some(kinds)) => {
                split.recall(kinds, ceiling, len, slots, meter)?
            }
            _ => return Ok(false),
        }
        splits.count(len);
        Ok(true)
    }

    fn faults(&self, len: usize) -> Option<Flags> {
        let lanes = &self.lanes_of(self.circuit.fault)[..len];
        let is_sound = || lanes.iter().fold(T::zero(), |any, &fault| any | fault).is_zero();
        if self.circuit.is_faultless() || is_sound() {
            return None;
        }
        let mut faults = Flags::default();
        faults.extend_by(lanes, |fault| !fault.is_zero());
        Some(faults)
    }

    fn overwrite(&mut self, lane: usize, outputs: &[i128]) {
        let results = self.split.as_mut().map_or(&mut self.whole, Split::results_mut);
        for (&output, &number) in self.circuit.outputs.iter().zip(outputs) {
            results.overwrite(output, lane, number);
        }
    }

    fn copy_numbers(&self, numbers: &mut [i128]) {
        let lanes = self.lanes_of(self.circuit.outputs[0]);
        numbers.iter_mut().zip(lanes).for_each(|(to, &from)| *to = from.into());
    }

    fn append(&self, len: usize, sink: Sink<'_>) {
        match sink {
            Sink::Truths(truths) => truths.append_lanes(self.results(), len),
            Sink::Slots(slots) => slots.append_lanes(self.results(), len),
        }
    }

    fn extend_key(&self, lane: usize, key: &mut Vec<i128>) {
        key.extend(self.circuit.outputs.iter().map(|&output| self.lanes_of(output)[lane].into()));
    }
}
