//! Unrolls the built-in functions.

use super::{
    Compiler, Halt, Step,
    builder::{FALSE, TRUE},
    symbolic::{Item, Symbolic, VARYING_LENGTH, certain},
};
use crate::{
    NodeId, Op,
    sequence::{self, Kind},
    syntax::{Builtin, Expr, Span},
};

impl Compiler<'_> {
    pub(super) fn call(
        &mut self,
        function: Builtin,
        arguments: &[Expr],
        keyword: Option<&Expr>,
        span: Span,
    ) -> Step<Symbolic> {
        let kind = if function == Builtin::Tuple { Kind::Tuple } else { Kind::List };
        let [first, rest @ ..] = arguments else {
            return Symbolic::sequence(kind, Vec::new(), span);
        };
        Ok(match function {
            Builtin::Abs => {
                let node = self.node(first)?;
                let negated = self.builder.binary(Op::Subtract, FALSE, node);
                Symbolic::Number(self.builder.binary(Op::Max, node, negated))
            }
            Builtin::Any => Symbolic::Truth(self.any(first, &|this, item| Ok(this.is_true(item)))?),
            Builtin::All => {
                let some_fails = self.any(first, &|this, item| {
                    let holds = this.is_true(item);
                    Ok(this.builder.not(holds))
                })?;
                Symbolic::Truth(self.builder.not(some_fails))
            }
            Builtin::Len => {
                let items = self.value(first)?.into_sequence(first.span)?.items;
                Symbolic::Number(self.fold(Op::Add, items.iter().map(|item| item.present)))
            }
            Builtin::List | Builtin::Tuple => Symbolic::sequence(kind, self.items(first)?, span)?,
            Builtin::Xor => {
                let numbers = self.numbers_or_zeros(first)?;
                Symbolic::Number(self.fold(Op::Xor, numbers))
            }
            Builtin::Columns => {
                let (numbers, modulus) = (self.numbers_or_zeros(first)?, self.node(&rest[0])?);
                Symbolic::Truth(self.columns(&numbers, modulus, span)?)
            }
            Builtin::Range => {
                let numbers: Vec<i128> = arguments
                    .iter()
                    .map(|argument| self.constant(argument))
                    .collect::<Step<_>>()?;
                let numbers = sequence::range(&numbers, span)?.into_iter();
                let items = numbers
                    .map(|number| Item::certain(Symbolic::Number(self.builder.constant(number))));
                Symbolic::sequence(Kind::Range, items.collect(), span)?
            }
            Builtin::Sum => {
                let items = self.items(first)?;
                let start =
                    rest.first().map_or(Ok(Symbolic::Number(FALSE)), |start| self.value(start))?;
                items.iter().try_fold(start, |sum, item| {
                    let addend =
                        self.select(item.present, &item.value, &Symbolic::Number(FALSE), span)?;
                    self.apply(Op::Add, &sum, &addend, span)
                })?
            }
            Builtin::Min | Builtin::Max => {
                let items = match rest {
                    [] => self.items(first)?,
                    _ => arguments
                        .iter()
                        .map(|argument| self.value(argument).map(Item::certain))
                        .collect::<Step<_>>()?,
                };
                let default = keyword.map(|default| self.value(default)).transpose()?;
                self.extreme(function == Builtin::Max, &items, default, span)?
            }
            Builtin::Sorted => {
                let mut items = certain(&self.items(first)?)?.to_vec();
                let reverse = keyword.map_or(Ok(FALSE), |reverse| self.condition(reverse))?;
                // An insertion sort, as a network.
                for at in (1..items.len()).flat_map(|end| (1..=end).rev()) {
                    [items[at - 1].value, items[at].value] =
                        self.in_order(&items[at - 1].value, &items[at].value, span)?;
                }
                let reversed =
                    Symbolic::sequence(Kind::List, items.iter().rev().cloned().collect(), span)?;
                self.select(
                    reverse,
                    &reversed,
                    &Symbolic::sequence(Kind::List, items, span)?,
                    span,
                )?
            }
        })
    }

    fn fold(&mut self, op: Op, nodes: impl IntoIterator<Item = NodeId>) -> NodeId {
        nodes.into_iter().fold(FALSE, |sum, node| self.builder.binary(op, sum, node))
    }

    /// The numbers of a list, with 0 for an item that is absent.
    fn numbers_or_zeros(&mut self, iterable: &Expr) -> Step<Vec<NodeId>> {
        let items = self.items(iterable)?;
        items
            .iter()
            .map(|item| {
                Ok(self.builder.select(item.present, item.value.node(iterable.span)?, FALSE))
            })
            .collect()
    }

    fn columns(&mut self, numbers: &[NodeId], modulus: NodeId, span: Span) -> Step<NodeId> {
        let mut largest = 0;
        for &number in numbers {
            let high = self.builder.bounds(number).high;
            largest = largest.max(high.ok_or(Halt::Unsupported(
                "it takes `columns` of numbers that grow with the heaps",
            ))?);
            let is_negative = self.builder.binary(Op::Less, number, FALSE);
            self.fail_if(is_negative);
        }
        let is_too_small = self.builder.binary(Op::Less, modulus, TRUE);
        self.fail_if(is_too_small);
        (0..i128::BITS - largest.leading_zeros()).try_fold(TRUE, |all, column| {
            self.check_size(span)?;
            let mut sum = FALSE;
            for &number in numbers {
                let shifted = self.builder.with_constant(Op::FloorDivide, number, 1 << column);
                let bit = self.builder.with_constant(Op::Modulo, shifted, 2);
                sum = self.builder.binary(Op::Add, sum, bit);
            }
            let remainder = self.builder.binary(Op::Modulo, sum, modulus);
            let is_balanced = self.builder.not(remainder);
            Ok(self.builder.and(all, is_balanced))
        })
    }

    fn extreme(
        &mut self,
        is_max: bool,
        items: &[Item],
        default: Option<Symbolic>,
        span: Span,
    ) -> Step<Symbolic> {
        let Some((first, others)) = items.split_first() else {
            return default.ok_or(VARYING_LENGTH);
        };
        let mut best = first.clone();
        for item in others {
            let [smaller, larger] = self.in_order(&best.value, &item.value, span)?;
            let with_item = self.select(
                best.present,
                if is_max { &larger } else { &smaller },
                &item.value,
                span,
            )?;
            best.value = self.select(item.present, &with_item, &best.value, span)?;
            best.present = self.builder.or(best.present, item.present);
        }
        if let Some(default) = default {
            return self.select(best.present, &best.value, &default, span);
        }
        let is_empty = self.builder.not(best.present);
        self.fail_if(is_empty);
        Ok(best.value)
    }
}
