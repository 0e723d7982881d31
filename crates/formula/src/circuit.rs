//! A formula for a fixed number of heaps, as straight-line arithmetic.

use crate::Bounds;

/// The place of a node in [`Circuit::nodes`].
pub type NodeId = usize;

/// An operation on two integers, with Python's meaning. A comparison gives 0 or 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Op {
    /// `+`
    Add,
    /// `-`
    Subtract,
    /// `*`
    Multiply,
    /// `//`
    FloorDivide,
    /// `%`
    Modulo,
    /// `**`
    Power,
    /// `&`
    And,
    /// `|`
    Or,
    /// `^`
    Xor,
    /// `<<`
    ShiftLeft,
    /// `>>`
    ShiftRight,
    /// `min`
    Min,
    /// `max`
    Max,
    /// `<`
    Less,
    /// `==`
    Equal,
}

impl Op {
    /// The result, or `None` if it overflows. Where Python would raise an error, for a zero divisor
    /// or a negative exponent or shift, it is 0, and [`Circuit::fault`] tells.
    #[inline]
    pub fn apply(self, a: i128, b: i128) -> Option<i128> {
        let power = |base: i128| match base {
            // These never overflow, however large the exponent.
            -1..=1 if b > 0 => Some(if b % 2 == 0 { base * base } else { base }),
            _ => base.checked_pow(b.try_into().ok()?),
        };
        match self {
            Self::FloorDivide | Self::Modulo if b == 0 => Some(0),
            Self::Power | Self::ShiftLeft | Self::ShiftRight if b < 0 => Some(0),
            Self::Add => a.checked_add(b),
            Self::Subtract => a.checked_sub(b),
            Self::Multiply => a.checked_mul(b),
            Self::FloorDivide => {
                Some(a.checked_div(b)? - i128::from(a % b != 0 && (a < 0) != (b < 0)))
            }
            Self::Modulo => {
                let remainder = a.wrapping_rem(b);
                Some(if remainder != 0 && (remainder < 0) != (b < 0) {
                    remainder + b
                } else {
                    remainder
                })
            }
            Self::Power => power(a),
            Self::And => Some(a & b),
            Self::Or => Some(a | b),
            Self::Xor => Some(a ^ b),
            Self::ShiftLeft if a == 0 => Some(0),
            Self::ShiftLeft => a.checked_mul(power(2)?),
            Self::ShiftRight => Some(a >> b.min(127)),
            Self::Min => Some(a.min(b)),
            Self::Max => Some(a.max(b)),
            Self::Less => Some((a < b).into()),
            Self::Equal => Some((a == b).into()),
        }
    }
}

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
}

impl Node {
    /// The nodes that this one reads.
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
}

impl Circuit {
    pub(crate) fn bytes(&self) -> usize {
        self.nodes.capacity() * size_of::<Node>()
            + self.bounds.capacity() * size_of::<Bounds>()
            + self.outputs.capacity() * size_of::<NodeId>()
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
