//! Python's operations on values whose numbers are nodes.

use super::{
    Compiler,
    builder::{FALSE, TRUE},
    halt::{Halt, Step, VARYING_LENGTH},
    symbolic::{Item, Symbolic, certain},
};
use crate::{
    NodeId, Op, faults,
    meter::Buffers,
    sequence::{self, Kind, Sequence},
    span::Span,
};

impl Compiler<'_> {
    pub(super) fn is_true(&mut self, value: &Symbolic) -> Step<NodeId> {
        match value {
            Symbolic::Sequence(list) => {
                self.fold(Op::Or, list.items.iter().map(|item| item.present))
            }
            &Symbolic::Number(node) | &Symbolic::Truth(node) => Ok(self.builder.is_nonzero(node)),
        }
    }

    /// Joins `nodes` with an operation for which 0 is neutral.
    pub(super) fn fold(&mut self, op: Op, nodes: impl IntoIterator<Item = NodeId>) -> Step<NodeId> {
        nodes.into_iter().try_fold(FALSE, |sum, node| {
            self.heed_limits(0)?;
            Ok(self.builder.binary(op, sum, node))
        })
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
                let mut items = self.meter.buffer(a.items.len())?;
                for (a, b) in a.items.iter().zip(b.items.iter()) {
                    let present = self.builder.select(condition, a.present, b.present);
                    let value = self.select(condition, &a.value, &b.value, span)?;
                    self.meter.push(&mut items, Item { value, present })?;
                }
                Symbolic::sequence(a.kind, items, span)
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
        if !sequence::can_be_equal(a.kind, b.kind, span).map_err(Halt::Refused)?
            || certain(&a.items)?.len() != certain(&b.items)?.len()
        {
            return Ok(FALSE);
        }
        a.items.iter().zip(b.items.iter()).try_fold(TRUE, |all, (a, b)| {
            let equal = self.equal(&a.value, &b.value, span)?;
            Ok(self.builder.and(all, equal))
        })
    }

    pub(super) fn less(&mut self, left: &Symbolic, right: &Symbolic, span: Span) -> Step<NodeId> {
        let (Symbolic::Sequence(a), Symbolic::Sequence(b)) = (left, right) else {
            let (a, b) =
                left.as_node().zip(right.as_node()).ok_or_else(|| faults::unordered(span))?;
            return Ok(self.builder.binary(Op::Less, a, b));
        };
        sequence::can_be_equal(a.kind, b.kind, span).map_err(Halt::Refused)?;
        sequence::check_ordered(a.kind, b.kind, span)?;
        let a = certain(&a.items)?;
        let b = certain(&b.items)?;
        let if_all_equal = if a.len() < b.len() { TRUE } else { FALSE };
        a.iter().zip(b).rev().try_fold(if_all_equal, |later, (a, b)| {
            let equal = self.equal(&a.value, &b.value, span)?;
            // Python orders only the first items that differ.
            let less = self.less(&a.value, &b.value, span).map_err(Halt::if_reached)?;
            Ok(self.builder.select(equal, later, less))
        })
    }

    /// The smaller and the larger. Equal ones keep their order, which tells `True` from 1.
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
                Symbolic::sequence(a.kind, a.joined(b, &self.meter)?, span)
            }
            (Op::Multiply, Symbolic::Sequence(list), times)
            | (Op::Multiply, times, Symbolic::Sequence(list))
                if list.kind != Kind::Range =>
            {
                let times = self.builder.value_of(times.node(span)?).ok_or(VARYING_LENGTH)?;
                Symbolic::sequence(list.kind, list.repeated(times, &self.meter, span)?, span)
            }
            (Op::And | Op::Or | Op::Xor, &Symbolic::Truth(a), &Symbolic::Truth(b)) => {
                Ok(Symbolic::Truth(self.builder.binary(op, a, b)))
            }
            _ => {
                let (a, b) = left
                    .as_node()
                    .zip(right.as_node())
                    .ok_or_else(|| faults::bad_operands(op, span))?;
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
        let mut chosen =
            items.first().ok_or(Halt::Unsupported("it indexes an empty list"))?.value.clone();
        let mut in_range = FALSE;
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
