//! Works out the binary digits of some functions from those of the heaps, as on paper.
//!
//! This reads a word backwards: the lowest column first, and in each the first heap first. A negative
//! number has the digit 1 in all its high columns.

use std::{collections::BTreeMap, ops::Range};

use moore_formula::Op;

use super::{
    context::{Context, undecided},
    linear::Linear,
};
use crate::{
    ProofError,
    automata::{Excess, Letter, State, Table},
};

/// What a place in a list of inputs takes, in a list that grows.
const BYTES_PER_INPUT: usize = 64;

/// A finite automaton that writes digits as it reads. State 0 is the start.
pub(super) struct Adders {
    table: Table,
    /// For each state, the heap whose digit it reads.
    reads: Vec<usize>,
    /// For each state and digit, what it writes: bit `j` is the digit of function `j`.
    written: Vec<u64>,
    /// For each heap, the functions whose digits are written when its digit is read.
    turns: Vec<Range<usize>>,
}

impl Adders {
    /// The `functions` are at most 64, and have odd denominators. Their digits are written in order.
    pub(super) fn new(functions: &[Linear], context: &Context<'_>) -> Result<Self, ProofError> {
        let network = Network::new(functions, context)?;
        let mut states = context
            .numbering()
            .counting(|(_, totals): &(usize, Vec<i128>)| size_of_val(&totals[..]) + 32);
        let start = network.units.iter().map(|unit| unit.constant).collect();
        states.number((0, start)).map_err(undecided)?;
        let mut written = Vec::new();
        let table = states.explore(2, |(heap, totals), digit| {
            context.meter.spend(totals.len() / 8)?;
            let mut totals = totals.clone();
            written.push(network.read(*heap, digit, &mut totals));
            Ok::<_, Excess>(((heap + 1) % context.heaps, totals))
        });
        let table = table.map_err(undecided)?;
        context.count_states(table.len());
        let reads = states.items().iter().map(|(heap, _)| *heap).collect();
        let first = |heap| network.outputs.partition_point(|&unit| network.units[unit].turn < heap);
        let turns = (0..context.heaps).map(|heap| first(heap)..first(heap + 1)).collect();
        Ok(Self { table, reads, written, turns })
    }

    pub(super) fn states(&self) -> Range<State> {
        0..self.reads.len()
    }

    pub(super) fn heap_at(&self, state: State) -> usize {
        self.reads[state]
    }

    #[inline]
    pub(super) fn after(&self, state: State, digit: Letter) -> State {
        self.table.after(state, digit)
    }

    /// The digits that this step writes, the last first.
    #[inline]
    pub(super) fn written(&self, state: State, digit: Letter) -> impl Iterator<Item = bool> {
        let written = self.written[2 * state + digit];
        self.turns[self.reads[state]].clone().rev().map(move |at| written >> at & 1 == 1)
    }
}

#[derive(Clone, Copy)]
enum Kind {
    /// A sum, divided by this odd number. Its total is the carry, and the inputs of the column.
    Sum(i128),
    /// Its total counts the ones among its two inputs.
    Bitwise(Op),
}

/// A unit gathers a *total*, and gives one digit in each column.
struct Unit {
    kind: Kind,
    constant: i128,
    /// It gives its digit just after this heap's is read. The sooner, the fewer are the states.
    turn: usize,
    /// The later units that read it, each with a weight.
    readers: Vec<(usize, i128)>,
}

struct Network {
    units: Vec<Unit>,
    /// For each heap, the units that read it, each with a weight.
    heap_readers: Vec<Vec<(usize, i128)>>,
    /// For each heap, the units whose turn it is.
    due: Vec<Vec<usize>>,
    /// The unit of each function, ascending.
    outputs: Vec<usize>,
}

impl Network {
    fn new(functions: &[Linear], context: &Context<'_>) -> Result<Self, ProofError> {
        let mut gates = BTreeMap::new();
        let mut open: Vec<Linear> = functions.to_vec();
        while let Some(function) = open.pop() {
            context.meter.spend(1 + function.bitwise().len())?;
            for &(number, _) in function.bitwise() {
                gates.entry(number).or_insert_with(|| {
                    let gate = context.gates.get(number);
                    open.extend(gate.operands.iter().cloned());
                    gate
                });
            }
        }
        context.meter.room_for((3 * gates.len() + 1) * (context.heaps + 4) * BYTES_PER_INPUT)?;
        let mut network = Self {
            units: Vec::new(),
            heap_readers: vec![Vec::new(); context.heaps],
            due: vec![Vec::new(); context.heaps],
            outputs: Vec::new(),
        };
        let mut unit_of_gate = BTreeMap::new();
        for (number, gate) in gates {
            let sum = |operand| (network.add_sum(operand, 0, &unit_of_gate), 1);
            let inputs: Vec<(usize, i128)> = gate.operands.iter().map(sum).collect();
            unit_of_gate.insert(number, network.add(Kind::Bitwise(gate.op), 0, 0, &inputs));
        }
        for function in functions {
            let earliest = network.outputs.last().map_or(0, |&unit| network.units[unit].turn);
            let unit = network.add_sum(function, earliest, &unit_of_gate);
            network.outputs.push(unit);
        }
        Ok(network)
    }

    fn add_sum(
        &mut self,
        function: &Linear,
        mut earliest: usize,
        unit_of_gate: &BTreeMap<usize, usize>,
    ) -> usize {
        for (heap, readers) in self.heap_readers.iter_mut().enumerate() {
            let slope = function.slope_of_heap(heap);
            if slope != 0 {
                readers.push((self.units.len(), slope));
                earliest = earliest.max(heap);
            }
        }
        let inputs = function.bitwise().iter().map(|(gate, weight)| (unit_of_gate[gate], *weight));
        let inputs: Vec<(usize, i128)> = inputs.collect();
        self.add(Kind::Sum(function.denominator()), function.constant(), earliest, &inputs)
    }

    fn add(
        &mut self,
        kind: Kind,
        constant: i128,
        earliest: usize,
        inputs: &[(usize, i128)],
    ) -> usize {
        let unit = self.units.len();
        let mut turn = earliest;
        for &(input, weight) in inputs {
            self.units[input].readers.push((unit, weight));
            turn = turn.max(self.units[input].turn);
        }
        self.units.push(Unit { kind, constant, turn, readers: Vec::new() });
        self.due[turn].push(unit);
        unit
    }

    /// Reads a digit of `heap`, and gives the digits of the functions whose turn it is.
    fn read(&self, heap: usize, digit: Letter, totals: &mut [i128]) -> u64 {
        let send_a_one = |readers: &[(usize, i128)], totals: &mut [i128]| {
            readers.iter().for_each(|&(reader, weight)| totals[reader] += weight);
        };
        if digit == 1 {
            send_a_one(&self.heap_readers[heap], totals);
        }
        let mut written = 0;
        for &unit in &self.due[heap] {
            let total = totals[unit];
            let (is_one, rest) = match self.units[unit].kind {
                Kind::Sum(divisor) => (total & 1 == 1, (total - (total & 1) * divisor) >> 1),
                Kind::Bitwise(op) => (op.apply((total > 0).into(), total / 2) == Some(1), 0),
            };
            totals[unit] = rest;
            if is_one {
                send_a_one(&self.units[unit].readers, totals);
                written |= self.outputs.binary_search(&unit).map_or(0, |function| 1 << function);
            }
        }
        written
    }
}
