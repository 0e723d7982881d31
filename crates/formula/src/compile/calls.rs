//! Unrolls the built-in functions. As in Python, all arguments are evaluated before a generator runs.

use moore_rules::Measure;

use super::{
    Compiler, Halt, Lookups, Step,
    builder::FALSE,
    halt::VARYING_LENGTH,
    symbolic::{Item, Symbolic, certain},
};
use crate::{
    Bounds, LookupCall, NodeId, Op,
    circuit::UNKNOWN,
    meter::{Buffer, Buffers},
    sequence::{self, Kind},
    span::Span,
    syntax::{Builtin, Call, Expr, Shadow},
};

impl Compiler<'_> {
    pub(super) fn call(&mut self, call: &Call, span: Span) -> Step<Symbolic> {
        let may_be_hidden = match self.names.shadow(call.mention) {
            Shadow::Never => false,
            Shadow::Always => true,
            Shadow::OnceAssigned(slot) => self.variables[slot].is_some(),
        };
        if may_be_hidden {
            return Err(Halt::Unsupported("it calls a function whose name it gives to a variable"));
        }
        let kind = if call.function == Builtin::Tuple { Kind::Tuple } else { Kind::List };
        let [first, rest @ ..] = &call.arguments[..] else {
            return Symbolic::sequence(kind, self.meter.buffer(0)?, span);
        };
        Ok(match call.function {
            Builtin::Abs => {
                let node = self.node(first)?;
                let negated = self.builder.binary(Op::Subtract, FALSE, node);
                Symbolic::Number(self.builder.binary(Op::Max, node, negated))
            }
            Builtin::Any => Symbolic::Truth(self.any(first, &|this, item| this.is_true(item))?),
            Builtin::All => {
                let some_fails = self.any(first, &|this, item| {
                    let holds = this.is_true(item)?;
                    Ok(this.builder.not(holds))
                })?;
                Symbolic::Truth(self.builder.not(some_fails))
            }
            Builtin::Len => {
                let items = self.value(first)?.into_sequence(first.span)?.items;
                Symbolic::Number(self.fold(Op::Add, items.iter().map(|item| item.present))?)
            }
            Builtin::List | Builtin::Tuple => {
                let source = self.source(first)?;
                Symbolic::sequence(kind, self.collect(source)?, span)?
            }
            Builtin::Xor => {
                let source = self.source(first)?;
                let items = self.collect(source)?;
                let numbers = self.numbers_or_zeros(&items, first.span)?;
                Symbolic::Number(self.fold(Op::Xor, numbers.iter().copied())?)
            }
            Builtin::Columns => {
                let source = self.source(first)?;
                let modulus = self.node(&rest[0])?;
                let items = self.collect(source)?;
                let numbers = self.numbers_or_zeros(&items, first.span)?;
                Symbolic::Truth(self.columns(&numbers, modulus, span)?)
            }
            Builtin::Loss => {
                let outcome = self.look_up(Measure::Outcome, first, span)?;
                Symbolic::Truth(self.builder.not(outcome))
            }
            Builtin::Grundy => Symbolic::Number(self.look_up(Measure::Grundy, first, span)?),
            Builtin::Remoteness => {
                Symbolic::Number(self.look_up(Measure::Remoteness, first, span)?)
            }
            Builtin::Range => self.range(&call.arguments, span)?,
            Builtin::Sum => self.sum(first, rest.first(), span)?,
            Builtin::Min | Builtin::Max if rest.is_empty() => {
                let source = self.source(first)?;
                let default =
                    call.keyword.as_ref().map(|default| self.value(default)).transpose()?;
                let items = self.collect(source)?;
                self.extreme(call.function, &items, default, span).map_err(unless_absent(&items))?
            }
            Builtin::Min | Builtin::Max => {
                let items = self.values(&call.arguments)?;
                self.extreme(call.function, &items, None, span)?
            }
            Builtin::Sorted => self.sorted(first, call.keyword.as_ref(), span)?,
        })
    }

    fn look_up(&mut self, measure: Measure, iterable: &Expr, span: Span) -> Step<NodeId> {
        if self.lookups == Lookups::Interpreted {
            return Err(Halt::Unsupported("it asks for the true value of a position"));
        }
        let source = self.source(iterable)?;
        let items = self.collect(source)?;
        let mut heaps = self.numbers_or_zeros(&items, iterable.span)?.to_vec();
        for &heap in &heaps {
            self.check_size(span)?;
            let is_negative = self.builder.binary(Op::Less, heap, FALSE);
            self.fail_if(is_negative);
        }
        if self.lookups != Lookups::InAnyOrder {
            for at in insertion_sort(heaps.len()) {
                self.check_size(span)?;
                let [a, b] = [heaps[at - 1], heaps[at]];
                [heaps[at - 1], heaps[at]] =
                    [Op::Min, Op::Max].map(|op| self.builder.binary(op, a, b));
            }
        }
        if self.lookups != Lookups::AtHand {
            return Ok(self.builder.look_up(LookupCall { measure, heaps }, Bounds::LOOKED_UP));
        }
        // With no heaps the game is over, as it is with an empty one.
        heaps.resize(heaps.len().max(1), FALSE);
        let largest = if measure == Measure::Outcome { 1 } else { u64::MAX.into() };
        let bounds = Bounds::between(UNKNOWN, largest);
        let value = self.builder.look_up(LookupCall { measure, heaps }, bounds);
        let is_unknown = self.builder.with_constant(Op::Equal, value, UNKNOWN);
        self.fail_if(is_unknown);
        Ok(self.builder.binary(Op::Max, value, FALSE))
    }

    fn range(&mut self, arguments: &[Expr], span: Span) -> Step<Symbolic> {
        let numbers: Vec<i128> =
            arguments.iter().map(|argument| self.constant(argument)).collect::<Step<_>>()?;
        let numbers = sequence::range(&numbers, span)?;
        let mut items = self.meter.buffer(numbers.len())?;
        for number in numbers {
            self.heed_limits(0)?;
            let value = Symbolic::Number(self.builder.constant(number));
            self.meter.push(&mut items, Item::certain(value))?;
        }
        Symbolic::sequence(Kind::Range, items, span)
    }

    fn sum(&mut self, iterable: &Expr, start: Option<&Expr>, span: Span) -> Step<Symbolic> {
        const ZERO: Symbolic = Symbolic::Number(FALSE);
        let source = self.source(iterable)?;
        let start = start.map_or(Ok(ZERO), |start| self.value(start))?;
        let items = self.collect(source)?;
        let sum = items.iter().try_fold(start, |sum, item| {
            let addend = self.select(item.present, &item.value, &ZERO, span)?;
            self.apply(Op::Add, &sum, &addend, span)
        });
        sum.map_err(unless_absent(&items))
    }

    fn sorted(&mut self, iterable: &Expr, reverse: Option<&Expr>, span: Span) -> Step<Symbolic> {
        let source = self.source(iterable)?;
        let reverse = reverse.map_or(Ok(FALSE), |reverse| self.condition(reverse))?;
        let items = self.collect(source)?;
        let items = certain(&items)?;
        if let Some(reverse) = self.builder.value_of(reverse) {
            return self.sorting_network(items, reverse != 0, span);
        }
        let descending = self.sorting_network(items, true, span)?;
        let ascending = self.sorting_network(items, false, span)?;
        self.select(reverse, &descending, &ascending, span)
    }

    /// An insertion sort. Equal items keep their order in either direction.
    fn sorting_network(&mut self, items: &[Item], is_reversed: bool, span: Span) -> Step<Symbolic> {
        let mut items = self.meter.collect(items.len(), items.iter().cloned())?;
        if is_reversed {
            items.reverse();
        }
        for at in insertion_sort(items.len()) {
            let [smaller, larger] = self.in_order(&items[at - 1].value, &items[at].value, span)?;
            items[at - 1].value = smaller;
            items[at].value = larger;
        }
        if is_reversed {
            items.reverse();
        }
        Symbolic::sequence(Kind::List, items, span)
    }

    /// The numbers of a list, with 0 for an item that is absent.
    fn numbers_or_zeros(&mut self, items: &[Item], span: Span) -> Step<Buffer<NodeId>> {
        let mut numbers = self.meter.buffer(items.len())?;
        for item in items {
            self.heed_limits(0)?;
            let node = item.value.node(span).map_err(unless_absent(items))?;
            self.meter.push(&mut numbers, self.builder.select(item.present, node, FALSE))?;
        }
        Ok(numbers)
    }

    fn extreme(
        &mut self,
        function: Builtin,
        items: &[Item],
        default: Option<Symbolic>,
        span: Span,
    ) -> Step<Symbolic> {
        let Some((first, others)) = items.split_first() else {
            return default.ok_or(VARYING_LENGTH);
        };
        let mut best = first.clone();
        for item in others {
            // Of two equal items, both functions give the earlier.
            let better = if function == Builtin::Max {
                let [_, larger] = self.in_order(&item.value, &best.value, span)?;
                larger
            } else {
                let [smaller, _] = self.in_order(&best.value, &item.value, span)?;
                smaller
            };
            let with_item = self.select(best.present, &better, &item.value, span)?;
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

/// The places of a list whose items are put in order with the one before, in turn.
fn insertion_sort(len: usize) -> impl Iterator<Item = usize> {
    (1..len).flat_map(|end| (1..=end).rev())
}

/// An error in working on `items` is certain only if every position has them all.
fn unless_absent(items: &[Item]) -> impl Fn(Halt) -> Halt {
    move |halt| if certain(items).is_ok() { halt } else { halt.if_reached() }
}
