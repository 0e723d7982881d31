//! The items of a list or a generator, and the functions that reduce them to one number.
//!
//! An error in any item counts, even where Python would have stopped before it. So the automaton
//! may see an error that is never raised, and the claim is then undecided.

use moore_formula::Op;

use super::{
    gather::Gathering,
    machine::Machine,
    number::Number,
    setting::{Context, Found, checked, unsupported},
    value::Value,
};
use crate::family::word::{Lasso, Letter};

/// One item for each placing of some marks.
#[derive(Debug, Clone)]
pub(super) struct Item {
    pub marks: Vec<Letter>,
    /// 1 where the list has this item, and else 0.
    pub is_there: Machine,
    pub value: Value,
}

impl Item {
    /// What `read` makes of its value where it is there, and else `neutral`.
    fn or(
        &self,
        neutral: i128,
        read: impl Fn(&Value) -> Found<Machine>,
        context: &Context<'_>,
    ) -> Found<Machine> {
        let neutral = Machine::by_case(|_| Some(neutral), context)?;
        self.is_there.select(&read(&self.value)?, &neutral, context)
    }
}

/// Whether `test`, which gives 0 or 1, holds of some item.
pub(super) fn any(
    items: &[Item],
    test: impl Fn(&Value) -> Found<Machine>,
    context: &Context<'_>,
) -> Found<Machine> {
    combined(items, Op::Or, 0, test, context)
}

/// The nim-sum, the least or the greatest of items that have finitely many values. With no item, the
/// last two are `default`, or an error.
pub(super) fn reduced(
    items: &[Item],
    op: Op,
    default: Option<&Number>,
    context: &Context<'_>,
) -> Found<Number> {
    let finite = |value: &Value| match value.clone().into_number()?.as_finite() {
        Some(machine) => Ok(machine.clone()),
        None => unsupported("it takes `xor`, `min` or `max` of many numbers that have no bound"),
    };
    let neutral = match op {
        Op::Min => i128::MAX,
        Op::Max => -i128::MAX,
        _ => return combined(items, op, 0, finite, context).map(Number::from),
    };
    let extreme = combined(items, op, neutral, finite, context)?;
    let has_item = any(items, |_| Machine::by_case(|_| Some(1), context), context)?;
    let default = match default {
        Some(default) => default.clone(),
        None => Machine::by_case(|_| None, context)?.into(),
    };
    let extreme = has_item.select(&extreme, &Machine::by_case(|_| Some(0), context)?, context)?;
    Number::choice(&has_item, &extreme.into(), &default, context)
}

/// The sum of what `read` makes of the items.
pub(super) fn sum(
    items: &[Item],
    read: impl Fn(&Value) -> Found<Number>,
    context: &Context<'_>,
) -> Found<Number> {
    let zero = Number::constant(0, context)?;
    items.iter().try_fold(zero.clone(), |total, item| {
        let term = Number::choice(&item.is_there, &read(&item.value)?, &zero, context)?;
        let term =
            item.marks.iter().rev().try_fold(term, |sum, &mark| sum.summed(mark, context))?;
        total.plus(1, &term, context)
    })
}

/// `op` is one under which a third copy of a value has the effect of a single one.
fn combined(
    items: &[Item],
    op: Op,
    neutral: i128,
    read: impl Fn(&Value) -> Found<Machine>,
    context: &Context<'_>,
) -> Found<Machine> {
    let combine = |a, b| checked(op.apply(a, b));
    let copies = Lasso { threshold: 1, period: if op == Op::Xor { 2 } else { 1 } };
    let gathering = Gathering { combine: &combine, neutral, copies };
    items.iter().try_fold(Machine::by_case(|_| Some(neutral), context)?, |total, item| {
        let mut result = item.or(neutral, &read, context)?;
        for &mark in item.marks.iter().rev() {
            result = gathering.over(&result, mark, context)?;
        }
        total.join(&result, combine, context)
    })
}
