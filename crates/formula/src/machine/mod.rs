//! Runs a circuit on many positions at once, in the narrowest integers that its bounds allow.
//! Each step is one loop over a register of lanes, which the compiler vectorises.

mod allocation;
mod lane;
mod runs;

use lane::Lane;
use moore_rules::{Cursor, Meter, Stop};
use runs::Runs;

use crate::{Circuit, Node, NodeId, Op};

/// The most positions in a batch, and the most numbers in all registers together.
const MAX_LANES: usize = 512;
const MAX_CELLS: usize = 1 << 21;

/// What a machine takes for each node, whatever its lanes: tables, and the header of a register.
const BYTES_PER_NODE: usize = 64;

/// The slowest operation takes about a microsecond for this many lanes.
const LANES_PER_STEP: usize = 32;

/// The nodes that run between two reports to the meter.
const NODES_PER_REPORT: usize = 256;

pub(crate) trait Machine: Send {
    /// The most positions that `run` takes.
    fn lanes(&self) -> usize;

    /// Evaluates `len` positions, and leaves the cursor after them.
    fn run(&mut self, cursor: &mut Cursor<'_>, len: usize, meter: &Meter<'_>) -> Result<(), Stop>;

    /// Whether any of the first `len` lanes has a fault.
    fn has_fault(&self, len: usize) -> bool;

    fn is_fault(&self, lane: usize) -> bool;

    /// Fills `numbers` with the first output of the first lanes.
    fn copy_numbers(&self, numbers: &mut [i128]);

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
    register_of: Vec<usize>,
    registers: Vec<Vec<T>>,
    runs: Runs<T>,
}

impl<'a, T: Lane> Registers<'a, T> {
    fn new(circuit: &'a Circuit, heaps: usize, memory: usize) -> Option<Self> {
        let key_bytes = circuit.outputs.len() * size_of::<i128>();
        let memory = memory.checked_sub(circuit.nodes.len() * BYTES_PER_NODE + key_bytes)?;
        let (register_of, count) = allocation::allocate(circuit);
        let lane_bytes = count * size_of::<T>() + Runs::<T>::bytes_per_lane(heaps);
        let lanes = (MAX_CELLS / count).clamp(1, MAX_LANES).min(memory / lane_bytes);
        if lanes == 0 {
            return None;
        }
        let mut registers = vec![vec![T::zero(); lanes]; count];
        for (node, &register) in circuit.nodes.iter().zip(&register_of) {
            if let Node::Constant(number) = *node {
                registers[register].fill(T::narrow(number));
            }
        }
        Some(Self { circuit, register_of, registers, runs: Runs::new(lanes, heaps) })
    }

    fn lanes_of(&self, node: NodeId) -> &[T] {
        &self.registers[self.register_of[node]]
    }

    fn binary(&self, op: Op, a: NodeId, b: NodeId, out: &mut [T]) {
        #[inline(always)]
        fn each<T: Copy>(out: &mut [T], a: &[T], b: &[T], f: impl Fn(T, T) -> T) {
            out.iter_mut().zip(a.iter().zip(b)).for_each(|(out, (&a, &b))| *out = f(a, b));
        }
        let bit = |truth: bool| if truth { T::one() } else { T::zero() };
        let divisor = match self.circuit.nodes[b] {
            Node::Constant(divisor @ 1..) => Some(T::narrow(divisor)),
            _ => None,
        };
        let is_natural = self.circuit.bounds[a].is_at_least(0);
        let a = self.lanes_of(a);
        let b = self.lanes_of(b);
        match (op, divisor) {
            (Op::Add, _) => each(out, a, b, |a, b| a + b),
            (Op::Subtract, _) => each(out, a, b, |a, b| a - b),
            (Op::Multiply, _) => each(out, a, b, |a, b| a * b),
            (Op::And, _) => each(out, a, b, |a, b| a & b),
            (Op::Or, _) => each(out, a, b, |a, b| a | b),
            (Op::Xor, _) => each(out, a, b, |a, b| a ^ b),
            (Op::Min, _) => each(out, a, b, T::min),
            (Op::Max, _) => each(out, a, b, T::max),
            (Op::Less, _) => each(out, a, b, |a, b| bit(a < b)),
            (Op::Equal, _) => each(out, a, b, |a, b| bit(a == b)),
            (Op::FloorDivide, Some(power)) if power.count_ones() == 1 => {
                each(out, a, b, |a, _| a >> power.trailing_zeros() as usize);
            }
            (Op::Modulo, Some(power)) if power.count_ones() == 1 => {
                each(out, a, b, |a, _| a & (power - T::one()))
            }
            (Op::FloorDivide, Some(divisor)) if is_natural => {
                let divide = T::divider(divisor);
                each(out, a, b, |a, _| divide(a));
            }
            (Op::Modulo, Some(divisor)) if is_natural => {
                let divide = T::divider(divisor);
                each(out, a, b, |a, _| a - divide(a) * divisor);
            }
            _ => each(out, a, b, |a, b| {
                T::narrow(op.apply(a.into(), b.into()).expect("the bounds are finite"))
            }),
        }
    }
}

impl<T: Lane> Machine for Registers<'_, T> {
    fn lanes(&self) -> usize {
        self.registers[0].len()
    }

    fn run(&mut self, cursor: &mut Cursor<'_>, len: usize, meter: &Meter<'_>) -> Result<(), Stop> {
        self.runs.read(cursor, len);
        for (id, &node) in self.circuit.nodes.iter().enumerate() {
            if id % NODES_PER_REPORT == 0 {
                meter.spend(NODES_PER_REPORT * len.div_ceil(LANES_PER_STEP))?;
            }
            let mut register = std::mem::take(&mut self.registers[self.register_of[id]]);
            let out = &mut register[..len];
            match node {
                Node::Constant(_) => {}
                Node::Lookup(_) => {
                    unreachable!("a lemma has no bound on its heaps, and so no machine")
                }
                Node::Heap(heap) => self.runs.load(heap, None, out),
                Node::Gap(gap) => self.runs.load(gap, gap.checked_sub(1), out),
                Node::Binary(op, a, b) => self.binary(op, a, b, out),
                Node::Select(condition, a, b) => {
                    let operands = self.lanes_of(a).iter().zip(self.lanes_of(b));
                    for ((out, condition), (&a, &b)) in
                        out.iter_mut().zip(self.lanes_of(condition)).zip(operands)
                    {
                        *out = if condition.is_zero() { b } else { a };
                    }
                }
            }
            self.registers[self.register_of[id]] = register;
        }
        Ok(())
    }

    fn has_fault(&self, len: usize) -> bool {
        !self.lanes_of(self.circuit.fault)[..len]
            .iter()
            .fold(T::zero(), |any, &fault| any | fault)
            .is_zero()
    }

    fn is_fault(&self, lane: usize) -> bool {
        !self.lanes_of(self.circuit.fault)[lane].is_zero()
    }

    fn copy_numbers(&self, numbers: &mut [i128]) {
        numbers
            .iter_mut()
            .zip(self.lanes_of(self.circuit.outputs[0]))
            .for_each(|(to, &from)| *to = from.into());
    }

    fn extend_key(&self, lane: usize, key: &mut Vec<i128>) {
        key.extend(self.circuit.outputs.iter().map(|&output| self.lanes_of(output)[lane].into()));
    }
}
