//! Some nodes of a circuit, ready to run. Each step is one loop over a register of lanes, which the
//! compiler vectorises.

use moore_rules::{Meter, Stop};

use super::{
    allocation::{Allocation, Step},
    lane::Lane,
};
use crate::{Circuit, Node, NodeId, Op};

/// The slowest operation takes about a microsecond for this many lanes.
const LANES_PER_STEP: usize = 32;

/// The nodes that run between two reports to the meter.
const NODES_PER_REPORT: usize = 256;

pub(super) struct Program<'a, T> {
    circuit: &'a Circuit,
    allocation: Allocation,
    registers: Vec<Vec<T>>,
}

impl<'a, T: Lane> Program<'a, T> {
    /// The program for `roots`, with no lanes yet. It loads heaps, gaps, and the nodes that `is_loaded`.
    pub(super) fn new(
        circuit: &'a Circuit,
        roots: &[NodeId],
        is_loaded: impl Fn(NodeId) -> bool,
    ) -> Self {
        Self {
            circuit,
            allocation: Allocation::new(circuit, roots, &is_loaded),
            registers: Vec::new(),
        }
    }

    pub(super) fn registers(&self) -> usize {
        self.allocation.registers
    }

    pub(super) fn lane_bytes(&self) -> usize {
        self.registers() * size_of::<T>()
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
                _ => load(node, out),
            }
            self.registers[place] = register;
        }
        Ok(())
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
