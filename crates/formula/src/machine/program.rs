//! Some nodes of a circuit, ready to run. Each step is one loop over a register of lanes, which the
//! compiler vectorises.

use moore_rules::{Heap, Measure, Meter, Stop};

use super::{
    allocation::{Allocation, Step},
    lane::Lane,
};
use crate::{Circuit, Lookup, LookupCall, Node, NodeId, Op, circuit::UNKNOWN};

/// The slowest operation takes about a microsecond for this many lanes.
const LANES_PER_STEP: usize = 32;

/// The nodes that run between two reports to the meter.
const NODES_PER_REPORT: usize = 256;

pub(super) struct Program<'a, T> {
    pub circuit: &'a Circuit,
    lookup: Option<&'a dyn Lookup>,
    allocation: Allocation,
    registers: Vec<Vec<T>>,
}

impl<'a, T: Lane> Program<'a, T> {
    /// The program for `roots`, with no lanes yet. It loads heaps, gaps, and the nodes that `is_loaded`.
    pub(super) fn new(
        circuit: &'a Circuit,
        lookup: Option<&'a dyn Lookup>,
        roots: &[NodeId],
        is_loaded: impl Fn(NodeId) -> bool,
    ) -> Self {
        Self {
            circuit,
            lookup,
            allocation: Allocation::new(circuit, roots, &is_loaded),
            registers: Vec::new(),
        }
    }

    pub(super) fn registers(&self) -> usize {
        self.allocation.registers
    }

    pub(super) fn lane_bytes(&self) -> usize {
        let asking =
            |call: &LookupCall| call.heaps.len() * size_of::<Heap>() + size_of::<Option<u64>>();
        let lookups = self.circuit.lookups.iter().filter(|_| self.lookup.is_some());
        self.registers() * size_of::<T>() + lookups.map(asking).max().unwrap_or(0)
    }

    /// The nodes that it loads, ascending.
    pub(super) fn loaded(&self) -> impl Iterator<Item = NodeId> {
        self.allocation.steps.iter().filter(|step| step.is_loaded).map(|step| step.node)
    }

    pub(super) fn set_lanes(&mut self, lanes: usize) {
        self.registers = vec![vec![T::zero(); lanes]; self.registers()];
        for &(number, register) in &self.allocation.constants {
            self.registers[register].fill(T::narrow(number));
        }
    }

    /// After a run, the values of a root.
    pub(super) fn lanes_of(&self, node: NodeId) -> &[T] {
        &self.registers[self.allocation.register_of[node]]
    }

    /// After a run, gives one lane of a root another value within its bounds.
    pub(super) fn overwrite(&mut self, node: NodeId, lane: usize, number: i128) {
        self.registers[self.allocation.register_of[node]][lane] = T::narrow(number);
    }

    /// Works out `len` lanes. `load` gives those of a loaded node.
    pub(super) fn run(
        &mut self,
        len: usize,
        meter: &Meter<'_>,
        load: &dyn Fn(NodeId, &mut [T]),
    ) -> Result<(), Stop> {
        for at in 0..self.allocation.steps.len() {
            if at % NODES_PER_REPORT == 0 {
                meter.spend(NODES_PER_REPORT * len.div_ceil(LANES_PER_STEP))?;
            }
            let Step { node, is_loaded } = self.allocation.steps[at];
            let place = self.allocation.register_of[node];
            let mut register = std::mem::take(&mut self.registers[place]);
            let out = &mut register[..len];
            match self.circuit.nodes[node] {
                Node::Binary(op, a, b) if !is_loaded => self.binary(op, a, b, out),
                Node::Select(condition, a, b) if !is_loaded => {
                    let operands = self.lanes_of(a).iter().zip(self.lanes_of(b));
                    for ((out, condition), (&a, &b)) in
                        out.iter_mut().zip(self.lanes_of(condition)).zip(operands)
                    {
                        *out = if condition.is_zero() { b } else { a };
                    }
                }
                Node::Lookup(call) => self.look_up(&self.circuit.lookups[call], out),
                _ => load(node, out),
            }
            self.registers[place] = register;
        }
        Ok(())
    }

    fn look_up(&self, call: &LookupCall, out: &mut [T]) {
        let heaps = call.heaps.len();
        let mut lists = vec![0; heaps * out.len()];
        for (at, &heap) in call.heaps.iter().enumerate() {
            for (list, size) in lists.chunks_exact_mut(heaps).zip(self.lanes_of(heap)) {
                list[at] = size.to_u64().unwrap_or(0);
            }
        }
        let mut values = vec![None; out.len()];
        self.lookup.inspect(|lookup| lookup.fill_known(call.measure, &lists, &mut values));
        // A negative heap is a fault anyway. The interpreter is to refuse one that is too large.
        let largest = self.lanes_of(call.heaps[heaps - 1]);
        let most = if call.measure == Measure::Outcome { 1 } else { u64::MAX };
        for ((out, value), largest) in out.iter_mut().zip(values).zip(largest) {
            let value = value.filter(|_| largest.to_u64().is_some());
            *out = T::narrow(value.map_or(UNKNOWN, |value| value.min(most).into()));
        }
    }

    /// The bounds rule out any overflow, and a check for one would keep a loop from being vectorised.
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
            (Op::Add, _) => each(out, a, b, |a, b| a.wrapping_add(&b)),
            (Op::Subtract, _) => each(out, a, b, |a, b| a.wrapping_sub(&b)),
            (Op::Multiply, _) => each(out, a, b, |a, b| a.wrapping_mul(&b)),
            (Op::And, _) => each(out, a, b, |a, b| a & b),
            (Op::Or, _) => each(out, a, b, |a, b| a | b),
            (Op::Xor, _) => each(out, a, b, |a, b| a ^ b),
            (Op::Min, _) => each(out, a, b, T::min),
            (Op::Max, _) => each(out, a, b, T::max),
            (Op::Less, _) => each(out, a, b, |a, b| bit(a < b)),
            (Op::Equal, _) => each(out, a, b, |a, b| bit(a == b)),
            (Op::FloorDivide, Some(power)) if power.count_ones() == 1 => {
                let bits = power.trailing_zeros();
                each(out, a, b, |a, _| a.wrapping_shr(bits));
            }
            (Op::Modulo, Some(power)) if power.count_ones() == 1 => {
                let mask = power - T::one();
                each(out, a, b, |a, _| a & mask);
            }
            (Op::FloorDivide, Some(divisor)) if is_natural => {
                let divide = T::divider(divisor);
                each(out, a, b, |a, _| divide(a));
            }
            (Op::Modulo, Some(divisor)) if is_natural => {
                let divide = T::divider(divisor);
                each(out, a, b, |a, _| a.wrapping_sub(&divide(a).wrapping_mul(&divisor)));
            }
            _ => each(out, a, b, |a, b| {
                T::narrow(op.apply(a.into(), b.into()).expect("the bounds are finite"))
            }),
        }
    }
}
