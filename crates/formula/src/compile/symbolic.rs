//! Values whose numbers are nodes, and Python's operations on them.

use super::{
    Compiler, Halt, Step,
    builder::{FALSE, TRUE},
};
use crate::{
    NodeId, Op,
    sequence::{self, Extent, Kind, Sequence},
    syntax::Span,
};

#[derive(Debug, Clone)]
pub(super) enum Symbolic {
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

pub(super) const VARYING_LENGTH: Halt =
    Halt::Unsupported("it uses a list whose length depends on the position");

impl Symbolic {
    pub(super) fn sequence(kind: Kind, items: Vec<Item>, span: Span) -> Step<Self> {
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
        Ok(self.as_node().ok_or_else(|| sequence::not_a_number(span))?)
    }

    pub(super) fn into_sequence(self, span: Span) -> Step<Sequence<Item>> {
        match self {
            Self::Sequence(sequence) => Ok(sequence),
            _ => Err(sequence::not_a_list(span).into()),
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

impl Compiler<'_> {
    pub(super) fn is_true(&mut self, value: &Symbolic) -> NodeId {
        match value {
            Symbolic::Sequence(list) => {
                list.items.iter().fold(FALSE, |any, item| self.builder.or(any, item.present))
            }
            &Symbolic::Number(node) | &Symbolic::Truth(node) => self.builder.is_nonzero(node),
        }
    }

    pub(super) fn select(
        &mut self,
        condition: NodeId,
        if_true: &Symbolic,
        if_false: &Symbolic,
        span: Span,
    ) -> Step<Symbolic> {
        self.check_size(span)?;
        match (if_true, if_false) {
            _ if condition == TRUE => Ok(if_true.clone()),
            _ if condition == FALSE => Ok(if_false.clone()),
            (&Symbolic::Truth(a), &Symbolic::Truth(b)) => {
                Ok(Symbolic::Truth(self.builder.select(condition, a, b)))
            }
            (Symbolic::Sequence(a), Symbolic::Sequence(b))
                if a.kind == b.kind && a.items.len() == b.items.len() =>
            {
                let items = a.items.iter().zip(&*b.items).map(|(a, b)| {
                    let present = self.builder.select(condition, a.present, b.present);
                    Ok(Item { value: self.select(condition, &a.value, &b.value, span)?, present })
                });
                Symbolic::sequence(a.kind, items.collect::<Step<_>>()?, span)
            }
            _ => {
                let (a, b) = if_true.as_node().zip(if_false.as_node()).ok_or(VARYING_LENGTH)?;
                Ok(Symbolic::Number(self.builder.select(condition, a, b)))
            }
        }
    }

    pub(super) fn equal(&mut self, left: &Symbolic, right: &Symbolic, span: Span) -> Step<NodeId> {
        self.check_size(span)?;
        let (Symbolic::Sequence(a), Symbolic::Sequence(b)) = (left, right) else {
            let nodes = left.as_node().zip(right.as_node());
            return Ok(nodes.map_or(FALSE, |(a, b)| self.builder.binary(Op::Equal, a, b)));
        };
        if !sequence::can_be_equal(a.kind, b.kind, span)?
            || certain(&a.items)?.len() != certain(&b.items)?.len()
        {
            return Ok(FALSE);
        }
        a.items.iter().zip(&*b.items).try_fold(TRUE, |all, (a, b)| {
            let equal = self.equal(&a.value, &b.value, span)?;
            Ok(self.builder.and(all, equal))
        })
    }

    pub(super) fn less(&mut self, left: &Symbolic, right: &Symbolic, span: Span) -> Step<NodeId> {
        let (Symbolic::Sequence(a), Symbolic::Sequence(b)) = (left, right) else {
            let (a, b) =
                left.as_node().zip(right.as_node()).ok_or_else(|| sequence::unordered(span))?;
            return Ok(self.builder.binary(Op::Less, a, b));
        };
        sequence::check_ordered(a.kind, b.kind, span)?;
        let (a, b) = (certain(&a.items)?, certain(&b.items)?);
        let if_all_equal = if a.len() < b.len() { TRUE } else { FALSE };
        a.iter().zip(b).rev().try_fold(if_all_equal, |later, (a, b)| {
            let (equal, less) =
                (self.equal(&a.value, &b.value, span)?, self.less(&a.value, &b.value, span)?);
            Ok(self.builder.select(equal, later, less))
        })
    }

    /// The smaller and the larger.
    pub(super) fn in_order(
        &mut self,
        a: &Symbolic,
        b: &Symbolic,
        span: Span,
    ) -> Step<[Symbolic; 2]> {
        self.check_size(span)?;
        if let (&Symbolic::Number(a), &Symbolic::Number(b)) = (a, b) {
            return Ok([Op::Min, Op::Max].map(|op| Symbolic::Number(self.builder.binary(op, a, b))));
        }
        let swap = self.less(b, a, span)?;
        Ok([self.select(swap, b, a, span)?, self.select(swap, a, b, span)?])
    }

    pub(super) fn apply(
        &mut self,
        op: Op,
        left: &Symbolic,
        right: &Symbolic,
        span: Span,
    ) -> Step<Symbolic> {
        self.builder.work += left.extent().size + right.extent().size;
        self.check_size(span)?;
        match (op, left, right) {
            (Op::Add, Symbolic::Sequence(a), Symbolic::Sequence(b))
                if a.kind == b.kind && a.kind != Kind::Range =>
            {
                Symbolic::sequence(a.kind, [&a.items[..], &b.items[..]].concat(), span)
            }
            (Op::Multiply, Symbolic::Sequence(list), times)
            | (Op::Multiply, times, Symbolic::Sequence(list))
                if list.kind != Kind::Range =>
            {
                let times = self.builder.value_of(times.node(span)?).ok_or(VARYING_LENGTH)?;
                Symbolic::sequence(list.kind, list.repeated(times, span)?, span)
            }
            (Op::And | Op::Or | Op::Xor, &Symbolic::Truth(a), &Symbolic::Truth(b)) => {
                Ok(Symbolic::Truth(self.builder.binary(op, a, b)))
            }
            _ => {
                let (a, b) = left
                    .as_node()
                    .zip(right.as_node())
                    .ok_or_else(|| sequence::bad_operands(op, span))?;
                let fault = match op {
                    Op::FloorDivide | Op::Modulo => self.builder.not(b),
                    Op::Power | Op::ShiftLeft | Op::ShiftRight => {
                        self.builder.binary(Op::Less, b, FALSE)
                    }
                    _ => FALSE,
                };
                self.fail_if(fault);
                Ok(Symbolic::Number(self.builder.binary(op, a, b)))
            }
        }
    }

    pub(super) fn index(
        &mut self,
        list: &Sequence<Item>,
        index: NodeId,
        span: Span,
    ) -> Step<Symbolic> {
        self.builder.work += list.items.len() / 64;
        let items = certain(&list.items)?;
        if let Some(index) = self.builder.value_of(index) {
            return Ok(list.item(index, span)?.value);
        }
        let (mut chosen, mut in_range) = (list.item(0, span)?.value, FALSE);
        let len = items.len() as i128;
        for (place, item) in (-len..len).zip(items.iter().cycle()) {
            let is_here = self.builder.with_constant(Op::Equal, index, place);
            in_range = self.builder.or(in_range, is_here);
            chosen = self.select(is_here, &item.value, &chosen, span)?;
        }
        if !self.builder.bounds(index).is_within(-len, len - 1) {
            let out_of_range = self.builder.not(in_range);
            self.fail_if(out_of_range);
        }
        Ok(chosen)
    }
}
