//! The built-in functions.

use moore_formula::{Builtin, Op, Tree, Unary};

use super::Translator;
use crate::family::rule::{
    items,
    number::Number,
    operators,
    setting::{Found, unsupported},
    slices,
    tally::Count,
    value::{Source, Value},
};

impl Translator<'_> {
    pub(super) fn call(
        &mut self,
        function: Builtin,
        arguments: &[Tree],
        keyword: Option<&Tree>,
    ) -> Found<Value> {
        let context = self.context;
        let truth = |value: &Value| value.clone().into_number()?.truth(context);
        let number = match (function, arguments) {
            (Builtin::Range, _) => return self.range(arguments),
            (Builtin::Abs, [number]) => {
                let number = self.number(number)?;
                let negative = operators::unary(Unary::Minus, &number, context)?;
                let is_negative = number.is_below(&Number::constant(0, context)?, context)?;
                Number::choice(&is_negative, &negative, &number, context)
            }
            (Builtin::Any, [list]) => {
                items::any(&self.items(list)?, truth, context).map(Number::from)
            }
            (Builtin::All, [list]) => {
                let is_false = |value: &Value| operators::not(&truth(value)?, context);
                let has_false = items::any(&self.items(list)?, is_false, context)?;
                operators::not(&has_false, context).map(Number::from)
            }
            (Builtin::Len, [Tree::Heaps | Tree::Gaps]) => Number::count(Count::Heaps, context),
            (Builtin::Len, [list]) if !matches!(list, Tree::Generator(..)) => {
                items::sum(&self.items(list)?, |_| Number::constant(1, context), context)
            }
            (Builtin::Sum, [list, start @ ..]) => {
                let sum =
                    items::sum(&self.items(list)?, |item| item.clone().into_number(), context)?;
                start.iter().try_fold(sum, |sum, start| sum.plus(1, &self.number(start)?, context))
            }
            (Builtin::Xor, [list]) => items::reduced(&self.items(list)?, Op::Xor, None, context),
            (Builtin::Min, _) => self.extreme(Op::Min, arguments, keyword),
            (Builtin::Max, _) => self.extreme(Op::Max, arguments, keyword),
            _ => unsupported(
                "it calls `sorted`, `columns`, `list` or `tuple`, or `len` of a generator",
            ),
        };
        number.map(Value::Number)
    }

    fn range(&mut self, arguments: &[Tree]) -> Found<Value> {
        let mut bounds = [None, None, None];
        // A single argument is the stop.
        let given = bounds.iter_mut().skip(usize::from(arguments.len() == 1));
        for (bound, argument) in given.zip(arguments) {
            *bound = Some(self.number(argument)?);
        }
        slices::range(bounds, self.context)
    }

    fn extreme(&mut self, op: Op, arguments: &[Tree], default: Option<&Tree>) -> Found<Number> {
        let context = self.context;
        match (arguments, default) {
            ([Tree::Heaps], None) => {
                let end = Number::constant(if op == Op::Min { 0 } else { -1 }, context)?;
                Source::Heaps.at(&end, context)
            }
            ([list], _) => {
                let items = self.items(list)?;
                let default = default.map(|default| self.number(default)).transpose()?;
                let extreme = items::reduced(&items, op, default.as_ref(), context)?;
                // The default is evaluated even where it is not needed.
                default.iter().try_fold(extreme, |extreme, default| {
                    extreme.plus(1, &default.errors(context)?.into(), context)
                })
            }
            ([first, rest @ ..], None) => {
                rest.iter().try_fold(self.number(first)?, |best, other| {
                    operators::binary(op, &best, &self.number(other)?, context)
                })
            }
            _ => unsupported("it gives `min` or `max` a default beside several numbers"),
        }
    }
}
