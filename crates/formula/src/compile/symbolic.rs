//! Values whose numbers are nodes.

use super::{
    builder::TRUE,
    halt::{Step, VARYING_LENGTH},
};
use crate::{
    NodeId, faults,
    meter::Buffer,
    sequence::{Extent, Kind, Sequence},
    span::Span,
};

#[derive(Debug, Clone)]
pub(super) enum Symbolic {
    /// A number, which at some positions may be `True` or `False`.
    Number(NodeId),
    /// Known to be `True` or `False`, and not merely 0 or 1.
    Truth(NodeId),
    Sequence(Sequence<Item>),
}

/// An item of a list. A comprehension with an `if` leaves items that only some positions have.
#[derive(Debug, Clone)]
pub(super) struct Item {
    pub value: Symbolic,
    pub present: NodeId,
}

impl Item {
    pub(super) fn certain(value: Symbolic) -> Self {
        Self { value, present: TRUE }
    }
}

impl Symbolic {
    pub(super) fn sequence(kind: Kind, items: Buffer<Item>, span: Span) -> Step<Self> {
        Ok(Self::Sequence(Sequence::new(kind, items, |item| item.value.extent(), span)?))
    }

    pub(super) fn extent(&self) -> Extent {
        match self {
            Self::Sequence(sequence) => sequence.extent,
            _ => Extent::default(),
        }
    }

    pub(super) fn as_node(&self) -> Option<NodeId> {
        match *self {
            Self::Number(node) | Self::Truth(node) => Some(node),
            Self::Sequence(_) => None,
        }
    }

    pub(super) fn node(&self, span: Span) -> Step<NodeId> {
        Ok(self.as_node().ok_or_else(|| faults::not_a_number(span))?)
    }

    pub(super) fn into_sequence(self, span: Span) -> Step<Sequence<Item>> {
        match self {
            Self::Sequence(sequence) => Ok(sequence),
            _ => Err(faults::not_a_list(span).into()),
        }
    }

    pub(super) fn flatten(&self, nodes: &mut Vec<NodeId>) -> Step<()> {
        match self {
            Self::Sequence(list) => {
                certain(&list.items)?.iter().try_for_each(|item| item.value.flatten(nodes))?
            }
            _ => nodes.extend(self.as_node()),
        }
        Ok(())
    }
}

/// The items, if every position has them all.
pub(super) fn certain(items: &[Item]) -> Step<&[Item]> {
    if items.iter().all(|item| item.present == TRUE) { Ok(items) } else { Err(VARYING_LENGTH) }
}
