//! The items of a run, and the functions that reduce them to one number.
//!
//! An error in any item counts, even where Python would have stopped before it. So the automaton
//! may see an error that is never raised, and the claim is then undecided.

use moore_formula::Op;

use super::{
    gather::Gathering,
    machine::Machine,
    number::Number,
    setting::{Context, Found, checked, unsupported},
};
use crate::family::word::{Lasso, Letter};

/// One item for each placing of some marks.
#[derive(Debug, Clone)]
pub(super) struct Item {
    pub marks: Vec<Letter>,
    /// 1 where the list has this item, and else 0.
    pub is_there: Machine,
    pub value: Number,
}

/// Whether the item, which is 0 or 1, is 1 for some placing.
pub(super) fn any(item: &Item, context: &Context<'_>) -> Found<Machine> {
    combined(std::slice::from_ref(item), Op::Or, 0, finite, context)
}

/// 0, with the errors of the item at every placing.
pub(super) fn errors(item: &Item, context: &Context<'_>) -> Found<Machine> {
    combined(std::slice::from_ref(item), Op::Or, 0, |value| value.errors(context), context)
}

pub(super) fn nim_sum(items: &[Item], context: &Context<'_>) -> Found<Number> {
    combined(items, Op::Xor, 0, finite, context).map(Number::from)
}

/// The least or the greatest, which is an error where there is no item.
pub(super) fn extreme(items: &[Item], op: Op, context: &Context<'_>) -> Found<Number> {
    let neutral = if op == Op::Min { i128::MAX } else { -i128::MAX };
    let extreme = combined(items, op, neutral, finite, context)?;
    let has_item = combined(items, Op::Or, 0, |_| Machine::by_case(|_| Some(1), context), context)?;
    has_item.select(&extreme, &Machine::by_case(|_| None, context)?, context).map(Number::from)
}

pub(super) fn sum(items: &[Item], context: &Context<'_>) -> Found<Number> {
    let zero = Number::constant(0, context)?;
    items.iter().try_fold(zero.clone(), |total, item| {
        let term = Number::choice(&item.is_there, &item.value, &zero, context)?;
        let term =
            item.marks.iter().rev().try_fold(term, |sum, &mark| sum.summed(mark, context))?;
        total.plus(1, &term, context)
    })
}

fn finite(value: &Number) -> Found<Machine> {
    match value.as_finite() {
        Some(machine) => Ok(machine.clone()),
        None => unsupported("it takes `xor`, `min` or `max` of many numbers that have no bound"),
    }
}

/// Combines what `read` makes of the items. Under `op`, a third copy of a value has the effect of a
/// single one.
fn combined(
    items: &[Item],
    op: Op,
    neutral: i128,
    read: impl Fn(&Number) -> Found<Machine>,
    context: &Context<'_>,
) -> Found<Machine> {
    let absent = Machine::by_case(|_| Some(neutral), context)?;
    let combine = |a, b| checked(op.apply(a, b));
    let copies = Lasso { threshold: 1, period: if op == Op::Xor { 2 } else { 1 } };
    let gathering = Gathering { combine: &combine, neutral, copies };
    items.iter().try_fold(absent.clone(), |total, item| {
        let mut result = item.is_there.select(&read(&item.value)?, &absent, context)?;
        for &mark in item.marks.iter().rev() {
            result = gathering.over(&result, mark, context)?;
        }
        total.join(&result, combine, context)
    })
}
