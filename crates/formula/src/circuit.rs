//! A formula for a fixed number of heaps, as straight-line arithmetic.

use moore_rules::{Heap, Measure};

use crate::{Bounds, Op};

/// The most values that [`Circuit::slots`] numbers.
const MAX_SLOTS: usize = 1 << 14;

/// In place of a true value that a machine does not have at hand.
pub(crate) const UNKNOWN: i128 = -1;

/// The place of a node in [`Circuit::nodes`].
pub type NodeId = usize;

/// One step of a circuit. Its operands come before it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Node {
    /// A number.
    Constant(i128),
    /// `x[i]`.
    Heap(usize),
    /// `g[i]`.
    Gap(usize),
    /// An operation on two nodes.
    Binary(Op, NodeId, NodeId),
    /// The second node where the first, which is 0 or 1, is 1, and otherwise the third.
    Select(NodeId, NodeId, NodeId),
    /// The value that this one of [`Circuit::lookups`] asks for. An outcome is 0 for a loss.
    Lookup(usize),
}

/// A call of `loss`, `grundy` or `remoteness`, in a formula that was compiled
/// [for a lemma](crate::Formula::compile_as_lemma) or [for a board](crate::Formula::compile_with).
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct LookupCall {
    /// What is asked for.
    pub measure: Measure,
    /// The heaps, which come before the call's own node. With a cap or a subtraction set they ascend.
    /// An item that a list lacks at some position is 0 there, since an empty heap changes no value.
    pub heaps: Vec<NodeId>,
}

impl Node {
    /// The nodes that this one reads, apart from the heaps of a lookup.
    pub fn operands(self) -> impl Iterator<Item = NodeId> {
        let (operands, count) = match self {
            Self::Binary(_, a, b) => ([a, b, b], 2),
            Self::Select(condition, a, b) => ([condition, a, b], 3),
            _ => ([0; 3], 0),
        };
        operands.into_iter().take(count)
    }
}

/// A formula with its loops unrolled and its constants folded. Every node is used.
#[derive(Debug, Clone)]
pub struct Circuit {
    pub(crate) nodes: Vec<Node>,
    pub(crate) bounds: Vec<Bounds>,
    pub(crate) outputs: Vec<NodeId>,
    pub(crate) fault: NodeId,
    pub(crate) lookups: Vec<LookupCall>,
}

impl Circuit {
    pub(crate) fn bytes(&self) -> usize {
        self.nodes.capacity() * size_of::<Node>()
            + self.bounds.capacity() * size_of::<Bounds>()
            + self.outputs.capacity() * size_of::<NodeId>()
            + self
                .lookups
                .iter()
                .map(|call| size_of_val(call) + size_of_val(&call.heaps[..]))
                .sum::<usize>()
    }

    /// The true values that it asks for.
    pub fn lookups(&self) -> &[LookupCall] {
        &self.lookups
    }

    /// The nodes that one reads, with the heaps of a lookup.
    pub fn operands(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        let node = self.nodes[node];
        let heaps = if let Node::Lookup(call) = node { &self.lookups[call].heaps[..] } else { &[] };
        node.operands().chain(heaps.iter().copied())
    }

    /// Whether its bounds rule out any fault.
    pub(crate) fn is_faultless(&self) -> bool {
        self.bounds[self.fault].is_within(0, 0)
    }

    /// The outputs and the fault.
    pub(crate) fn roots(&self) -> Vec<NodeId> {
        [&self.outputs[..], &[self.fault]].concat()
    }

    /// How many values the outputs' bounds allow together, if those are few.
    pub(crate) fn slots(&self) -> Option<usize> {
        self.outputs.iter().try_fold(1_usize, |slots, &output| {
            let (_, values) = self.bounds[output].least_and_count()?;
            slots.checked_mul(values).filter(|&slots| slots <= MAX_SLOTS)
        })
    }

    /// Whether interval arithmetic shows that the first output is 0, with no fault, at every position
    /// from `first` to `last` in rank order.
    pub(crate) fn is_false_between(&self, first: &[Heap], last: &[Heap]) -> bool {
        // Rank order compares the largest heaps first, so those above this one stand still.
        let moving = first.iter().zip(last).rposition(|(first, last)| first != last).unwrap_or(0);
        let heap = |at: usize| {
            let low = if at < moving { 0 } else { first[at] };
            Bounds::between(low.into(), last[at.max(moving)].into())
        };
        let mut bounds: Vec<Bounds> = Vec::with_capacity(self.nodes.len());
        for &node in &self.nodes {
            bounds.push(match node {
                Node::Constant(number) => Bounds::between(number, number),
                Node::Heap(at) | Node::Gap(at @ 0) => heap(at),
                Node::Gap(at) => {
                    let difference = Bounds::of(Op::Subtract, heap(at), heap(at - 1));
                    Bounds::of(Op::Max, difference, Bounds::between(0, 0))
                }
                Node::Binary(op, a, b) => Bounds::sharp(op, bounds[a], bounds[b]),
                Node::Select(condition, a, _) if bounds[condition].is_within(1, 1) => bounds[a],
                Node::Select(condition, _, b) if bounds[condition].is_within(0, 0) => bounds[b],
                Node::Select(_, a, b) => bounds[a].hull(bounds[b]),
                Node::Lookup(_) => return false,
            });
        }
        [self.outputs[0], self.fault].iter().all(|&root| bounds[root].is_within(0, 0))
    }

    /// The steps, in order.
    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// What is known of each node's value, at any position that the formula was compiled for.
    pub fn bounds(&self) -> &[Bounds] {
        &self.bounds
    }

    /// The numbers in the formula's value: one, unless it is a list.
    pub fn outputs(&self) -> &[NodeId] {
        &self.outputs
    }

    /// A node that is 1 where Python would raise an error, and the outputs mean nothing, and else 0.
    /// On a board it is 1 also where a true value that is needed is not [at hand](crate::Lookup::fill_known).
    pub fn fault(&self) -> NodeId {
        self.fault
    }
}
