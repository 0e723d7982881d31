//! The order of the heaps, for automata that read them.
//!
//! A formula is about ascending heaps, and what its automaton gives for others means nothing.

use std::{cmp::Ordering, hash::Hash};

use moore_rules::Order;

use super::{automaton::Automaton, context::Context};
use crate::{ProofError, automata::State};

/// `values` where the heaps ascend, or are labelled, and `otherwise` elsewhere.
pub(super) fn only_ascending<V: Clone + Eq + Hash>(
    values: &Automaton<V>,
    otherwise: &V,
    context: &Context<'_>,
) -> Result<Automaton<V>, ProofError> {
    if context.order == Order::Labelled {
        return values.map(V::clone, context);
    }
    // Bit `i` of `ties` says that heap `i` equals the next so far. Then that one's digit matters.
    let step = |state: Option<(u64, bool)>, heap: usize, digit: bool| {
        let (mut ties, next_digit) = state?;
        if ties >> heap & 1 == 1 && digit != next_digit {
            ties ^= 1 << heap;
            if digit {
                return None;
            }
        }
        Some((ties, digit && heap > 0 && ties >> (heap - 1) & 1 == 1))
    };
    let all_tied = (1 << (context.heaps - 1)) - 1;
    let ascend =
        Automaton::in_columns(Some((all_tied, false)), step, |state| state.is_some(), context)?;
    values.zip(&ascend, |value, &ascend| if ascend { value } else { otherwise }.clone(), context)
}

/// Whether `values` is so large that [`only_ascending`] will most likely make it smaller.
pub(super) fn is_worth_narrowing<V>(values: &Automaton<V>, heaps: usize) -> bool {
    (values.states().len() / (2 * heaps)).checked_ilog2().is_some_and(|bits| bits as usize >= heaps)
}

/// For heaps in any order, what `values` gives once they are sorted. `spare` is any value.
pub(super) fn for_any_order<V: Clone + Eq + Hash>(
    values: Automaton<V>,
    spare: &V,
    context: &Context<'_>,
) -> Result<Automaton<V>, ProofError> {
    if is_symmetric(&values, context)? {
        return Ok(values);
    }
    // The steps of an insertion sort, from the last to the first.
    let mut steps = (1..context.heaps).rev().flat_map(|inserted| 0..inserted);
    let ascending = only_ascending(&values, spare, context)?;
    steps.try_fold(ascending, |values, heap| after_ordering(&values, heap, context))
}

fn is_symmetric<V: Clone + Eq + Hash>(
    values: &Automaton<V>,
    context: &Context<'_>,
) -> Result<bool, ProofError> {
    for heap in 0..context.heaps - 1 {
        let ordered = after_ordering(values, heap, context)?;
        if values.first_word_where(&ordered, V::ne, context)?.is_some() {
            return Ok(false);
        }
    }
    Ok(true)
}

/// `values` after `lower` and the next heap have been put in order.
fn after_ordering<V: Clone + Eq + Hash>(
    values: &Automaton<V>,
    lower: usize,
    context: &Context<'_>,
) -> Result<Automaton<V>, ProofError> {
    // The digit of the upper heap comes first, and waits.
    let step = |(state, order, upper_digit): (State, Ordering, bool), heap, digit: bool| {
        if heap == lower + 1 {
            return (state, order, digit);
        }
        if heap != lower {
            return (values.after(state, digit), order, false);
        }
        let order = order.then(digit.cmp(&upper_digit));
        let digits = if order.is_gt() { [digit, upper_digit] } else { [upper_digit, digit] };
        (digits.into_iter().fold(state, |state, digit| values.after(state, digit)), order, false)
    };
    let value = |(state, ..): (State, Ordering, bool)| values.output(state).clone();
    Automaton::in_columns((0, Ordering::Equal, false), step, value, context)
}
