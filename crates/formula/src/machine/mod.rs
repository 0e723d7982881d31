//! Runs a circuit on many positions at once, in the narrowest integers that its bounds allow.
//!
//! | File | Job |
//! |---|---|
//! | `program` | some nodes of a circuit, as loops over registers of lanes |
//! | `runs` | the heaps of a batch, on any board |
//! | `split` | on a large board, leaves out of those loops the nodes that read only low or only high heaps |

mod allocation;
mod lane;
mod program;
mod runs;
mod split;

use moore_rules::{Cursor, Meter, Order, Stop};

use self::{
    lane::Lane,
    program::Program,
    runs::Runs,
    split::{Split, Splits},
};
use crate::{Circuit, NodeId};

/// The most positions in a batch, and the most numbers in all registers together.
const MAX_LANES: usize = 1024;
const MAX_CELLS: usize = 1 << 21;

/// What a program takes for each node, whatever its lanes: tables, and the header of a register.
const BYTES_PER_NODE: usize = 80;

pub(crate) trait Machine: Send {
    /// The most positions that `run` takes.
    fn lanes(&self) -> usize;

    /// Makes the position of `cursor` the next to be evaluated.
    fn start(&mut self, cursor: &Cursor<'_>, meter: &Meter<'_>) -> Result<(), Stop>;

    /// Evaluates the next `len` positions. `cursor` is a copy of the start, for the machine to move.
    fn run(&mut self, cursor: &mut Cursor<'_>, len: usize, meter: &Meter<'_>) -> Result<(), Stop>;

    /// The first lane that is wanted and has a fault.
    fn first_fault(&self, wanted: &[bool]) -> Option<usize>;

    /// Fills `numbers` with the first output of the first lanes.
    fn copy_numbers(&self, numbers: &mut [i128]);

    /// Clears the flags of the lanes whose first output is 0.
    fn keep_true(&self, flags: &mut [bool]);

    /// Fills `slots` with the outputs as the digits of one number, if [`Circuit::slots`] is some.
    fn copy_slots(&self, slots: &mut [u16]);

    /// Appends all outputs of one lane.
    fn extend_key(&self, lane: usize, key: &mut Vec<i128>);
}

/// A machine for a circuit whose bounds are all finite, if one fits in `memory` bytes.
pub(crate) fn machine(
    circuit: &Circuit,
    heaps: usize,
    memory: u64,
) -> Option<Box<dyn Machine + '_>> {
    let memory = usize::try_from(memory).unwrap_or(usize::MAX);
    let fits = |most: i128| circuit.bounds.iter().all(|bounds| bounds.is_within(-most, most));
    Some(if fits(i16::MAX.into()) {
        Box::new(Registers::<i16>::new(circuit, heaps, memory)?)
    } else if fits(i32::MAX.into()) {
        Box::new(Registers::<i32>::new(circuit, heaps, memory)?)
    } else if fits(i64::MAX.into()) {
        Box::new(Registers::<i64>::new(circuit, heaps, memory)?)
    } else {
        Box::new(Registers::<i128>::new(circuit, heaps, memory)?)
    })
}

struct Registers<'a, T> {
    circuit: &'a Circuit,
    whole: Program<'a, T>,
    runs: Runs<T>,
    splits: Splits,
    /// Once there is one, it takes the place of `whole` and `runs`.
    split: Option<Split<'a, T>>,
}

impl<'a, T: Lane> Registers<'a, T> {
    fn new(circuit: &'a Circuit, heaps: usize, memory: usize) -> Option<Self> {
        let key_bytes = circuit.outputs.len() * size_of::<i128>();
        let memory = memory.checked_sub(circuit.nodes.len() * BYTES_PER_NODE + key_bytes)?;
        let mut whole = Program::new(circuit, &circuit.roots(), |_| false);
        let lane_bytes = whole.lane_bytes() + Runs::<T>::bytes_per_lane(heaps);
        let lanes = (MAX_CELLS / whole.registers()).clamp(1, MAX_LANES).min(memory / lane_bytes);
        if lanes == 0 {
            return None;
        }
        whole.set_lanes(lanes);
        // A split has three programs, none of them longer than the whole.
        let for_split =
            (memory - lanes * lane_bytes).saturating_sub(3 * BYTES_PER_NODE * circuit.nodes.len());
        let splits = Splits::new(lanes, for_split);
        Some(Self { circuit, whole, runs: Runs::new(lanes, heaps), splits, split: None })
    }

    fn lanes_of(&self, root: NodeId) -> &[T] {
        self.split.as_ref().map_or(&self.whole, Split::results).lanes_of(root)
    }
}

impl<T: Lane> Machine for Registers<'_, T> {
    fn lanes(&self) -> usize {
        self.splits.lanes
    }

    fn start(&mut self, cursor: &Cursor<'_>, meter: &Meter<'_>) -> Result<(), Stop> {
        match cursor.order() {
            Order::Ascending => {
                self.splits.update(&mut self.split, self.circuit, cursor.ceiling(), meter)?
            }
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

    fn first_fault(&self, wanted: &[bool]) -> Option<usize> {
        if self.circuit.bounds[self.circuit.fault].is_within(0, 0) {
            return None;
        }
        let faults = &self.lanes_of(self.circuit.fault)[..wanted.len()];
        if faults.iter().fold(T::zero(), |any, &fault| any | fault).is_zero() {
            return None;
        }
        faults.iter().zip(wanted).position(|(fault, &wanted)| wanted && !fault.is_zero())
    }

    fn copy_numbers(&self, numbers: &mut [i128]) {
        let lanes = self.lanes_of(self.circuit.outputs[0]);
        numbers.iter_mut().zip(lanes).for_each(|(to, &from)| *to = from.into());
    }

    fn keep_true(&self, flags: &mut [bool]) {
        let lanes = self.lanes_of(self.circuit.outputs[0]);
        flags.iter_mut().zip(lanes).for_each(|(flag, number)| *flag &= !number.is_zero());
    }

    fn copy_slots(&self, slots: &mut [u16]) {
        slots.fill(0);
        for &output in &self.circuit.outputs {
            let (low, high) = self.circuit.bounds[output].finite().expect("the bounds are finite");
            let (low, radix) = (T::narrow(low), T::narrow(high - low + 1).low_bits());
            for (slot, number) in slots.iter_mut().zip(self.lanes_of(output)) {
                *slot = slot.wrapping_mul(radix).wrapping_add(number.wrapping_sub(&low).low_bits());
            }
        }
    }

    fn extend_key(&self, lane: usize, key: &mut Vec<i128>) {
        key.extend(self.circuit.outputs.iter().map(|&output| self.lanes_of(output)[lane].into()));
    }
}
