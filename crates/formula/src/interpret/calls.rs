//! Runs the built-in functions. As in Python, all arguments are evaluated before a generator runs.

use std::cmp::Ordering;

use moore_rules::Measure;

use super::Interpreter;
use crate::{
    Op,
    datum::{Datum, arithmetic},
    error::Result,
    faults,
    meter::Buffers,
    sequence::{self, Kind},
    span::Span,
    syntax::{Builtin, Call, Expr, Shadow},
};

impl Interpreter<'_, '_> {
    pub(super) fn call(&mut self, call: &Call, span: Span) -> Result<Datum> {
        let is_hidden = match self.names.shadow(call.mention) {
            Shadow::Never => false,
            Shadow::Always => true,
            Shadow::OnceAssigned(slot) => self.variables[slot].is_some(),
        };
        if is_hidden {
            return Err(faults::hidden_function(span));
        }
        let kind = if call.function == Builtin::Tuple { Kind::Tuple } else { Kind::List };
        let [first, rest @ ..] = &call.arguments[..] else {
            return Datum::sequence(kind, self.meter.buffer(0)?, span);
        };
        Ok(match call.function {
            Builtin::Abs => {
                let number = self.number(first)?;
                Datum::Number(number.max(arithmetic(Op::Subtract, 0, number, span)?))
            }
            Builtin::All => Datum::Truth(!self.any(first, |item| Ok(!item.is_true()))?),
            Builtin::Any => Datum::Truth(self.any(first, |item| Ok(item.is_true()))?),
            Builtin::Len => {
                Datum::Number(self.value(first)?.into_sequence(first.span)?.items.len() as i128)
            }
            Builtin::List | Builtin::Tuple => {
                let source = self.source(first)?;
                Datum::sequence(kind, self.collect(source)?, span)?
            }
            Builtin::Xor => Datum::Number(self.xor(first)?),
            Builtin::Columns => Datum::Truth(self.columns(first, &rest[0], span)?),
            Builtin::Loss => Datum::Truth(self.look_up(Measure::Outcome, first, span)? == 0),
            Builtin::Grundy => Datum::Number(self.look_up(Measure::Grundy, first, span)?),
            Builtin::Remoteness => Datum::Number(self.look_up(Measure::Remoteness, first, span)?),
            Builtin::Range => self.range(&call.arguments, span)?,
            Builtin::Sum => self.sum(first, rest.first(), span)?,
            Builtin::Min => self.extreme(Ordering::Less, call, span)?,
            Builtin::Max => self.extreme(Ordering::Greater, call, span)?,
            Builtin::Sorted => self.sorted(first, call.keyword.as_ref(), span)?,
        })
    }

    fn optional(&mut self, argument: Option<&Expr>) -> Result<Option<Datum>> {
        argument.map(|argument| self.value(argument)).transpose()
    }

    fn xor(&mut self, iterable: &Expr) -> Result<i128> {
        let source = self.source(iterable)?;
        let mut sum = 0;
        self.for_each(source, |_, item| item.number(iterable.span).map(|number| sum ^= number))?;
        Ok(sum)
    }

    fn columns(&mut self, iterable: &Expr, modulus: &Expr, span: Span) -> Result<bool> {
        let source = self.source(iterable)?;
        let modulus = self.number(modulus)?;
        let items = self.collect(source)?;
        let numbers =
            self.meter.try_collect(items.iter().map(|item| item.number(iterable.span)))?;
        if modulus < 1 || numbers.iter().any(|&number| number < 0) {
            let message = "`columns` needs numbers that are not negative, and a positive modulus";
            return Err(faults::value_error(span, message));
        }
        let naturals = numbers.iter().map(|number| number.unsigned_abs());
        Ok(moore_theory::columns(naturals, modulus.unsigned_abs()))
    }

    fn range(&mut self, arguments: &[Expr], span: Span) -> Result<Datum> {
        let numbers: Vec<i128> =
            arguments.iter().map(|argument| self.number(argument)).collect::<Result<_>>()?;
        let items = sequence::range(&numbers, span)?.map(Datum::Number);
        Datum::sequence(Kind::Range, self.meter.collect(items.len(), items)?, span)
    }

    fn sum(&mut self, iterable: &Expr, start: Option<&Expr>, span: Span) -> Result<Datum> {
        let source = self.source(iterable)?;
        let mut sum = self.optional(start)?.unwrap_or(Datum::Number(0));
        self.for_each(source, |this, item| {
            this.spend(sum.extent().size, span)?;
            sum = sum.apply(Op::Add, &item, this.meter, span)?;
            Ok(())
        })?;
        Ok(sum)
    }

    /// The first item than which no other is `better`.
    fn extreme(&mut self, better: Ordering, call: &Call, span: Span) -> Result<Datum> {
        let mut best: Option<Datum> = None;
        let mut consider = |item: Datum| {
            best = match best.take() {
                Some(best) if item.order(&best, span)? != better => Some(best),
                _ => Some(item),
            };
            Ok(())
        };
        let mut default = None;
        if let [iterable] = &call.arguments[..] {
            let source = self.source(iterable)?;
            default = self.optional(call.keyword.as_ref())?;
            self.for_each(source, |_, item| consider(item))?;
        } else {
            for item in self.values(&call.arguments)?.iter() {
                self.meter.spend(item.extent().size)?;
                consider(item.clone())?;
            }
        }
        best.or(default)
            .ok_or_else(|| faults::value_error(span, "an empty list has no least or greatest item"))
    }

    fn sorted(&mut self, iterable: &Expr, reverse: Option<&Expr>, span: Span) -> Result<Datum> {
        let source = self.source(iterable)?;
        let is_reversed = self.optional(reverse)?.is_some_and(|reverse| reverse.is_true());
        let mut items = self.collect(source)?;
        let mut spare = self.meter.collect(items.len() / 2, items.iter().cloned())?;
        let out_of_order = if is_reversed { Ordering::Less } else { Ordering::Greater };
        merge_sort(&mut items, &mut spare, &mut |a, b| {
            self.meter.spend(1 + a.extent().size)?;
            Ok(a.order(b, span)? == out_of_order)
        })?;
        Datum::sequence(Kind::List, items, span)
    }
}

/// A stable sort, with `spare` room for half of the items. The standard one cannot be stopped, nor
/// told that two items have no order.
fn merge_sort(
    items: &mut [Datum],
    spare: &mut [Datum],
    must_swap: &mut impl FnMut(&Datum, &Datum) -> Result<bool>,
) -> Result<()> {
    let middle = items.len() / 2;
    if middle == 0 {
        return Ok(());
    }
    merge_sort(&mut items[..middle], spare, must_swap)?;
    merge_sort(&mut items[middle..], spare, must_swap)?;
    spare[..middle].swap_with_slice(&mut items[..middle]);
    let mut right = middle;
    let mut place = 0;
    for left in &mut spare[..middle] {
        while right < items.len() && must_swap(left, &items[right])? {
            items.swap(place, right);
            place += 1;
            right += 1;
        }
        std::mem::swap(&mut items[place], left);
        place += 1;
    }
    Ok(())
}
