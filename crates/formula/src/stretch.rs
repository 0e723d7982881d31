//! What intervals show of a circuit on consecutive positions, without evaluating it at any.

use moore_rules::Heap;

use crate::{Bounds, Circuit, Node, Op};

/// Whether the circuit gives 0, and no fault, at every position from `first` to `last` in rank order.
/// It may be so and not be seen.
pub(crate) fn is_zero_between(circuit: &Circuit, first: &[Heap], last: &[Heap]) -> bool {
    // Rank order compares the largest heaps first. Below the first that differs, any sizes may occur.
    let climbing = first.iter().zip(last).rposition(|(first, last)| first != last).unwrap_or(0);
    let heap = |index: usize| {
        if index < climbing {
            Bounds::between(0, last[climbing].into())
        } else {
            Bounds::between(first[index].into(), last[index].into())
        }
    };
    let mut bounds: Vec<Bounds> = Vec::with_capacity(circuit.nodes.len());
    for &node in &circuit.nodes {
        bounds.push(match node {
            Node::Constant(number) => Bounds::between(number, number),
            Node::Heap(index) | Node::Gap(index @ 0) => heap(index),
            Node::Gap(index) => Bounds::of(Op::Subtract, heap(index), heap(index - 1)),
            Node::Binary(op, a, b) => Bounds::sharp(op, bounds[a], bounds[b]),
            Node::Select(condition, a, _) if bounds[condition].is_within(1, 1) => bounds[a],
            Node::Select(condition, _, b) if bounds[condition].is_within(0, 0) => bounds[b],
            Node::Select(_, a, b) => bounds[a].hull(bounds[b]),
        });
    }
    circuit.outputs.iter().chain([&circuit.fault]).all(|&node| bounds[node].is_within(0, 0))
}
