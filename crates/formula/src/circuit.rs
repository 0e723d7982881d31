//! A formula for a fixed number of heaps, as straight-line arithmetic.

use moore_rules::Measure;

use crate::{Bounds, Op};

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

/// A call of `loss`, `grundy` or `remoteness`, in a formula that was
/// [compiled for a lemma](crate::Formula::compile_as_lemma).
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
    pub fn fault(&self) -> NodeId {
        self.fault
    }
}
