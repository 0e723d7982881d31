//! Lets an automaton read the digits of some functions of the heaps, from the top.
//!
//! Those digits depend on the carries out of the lower columns, which have not been read. So a state
//! of the result lists, for each state in which the [`Adders`] might arrive from below, the state that
//! the listener would then have reached.

use std::hash::Hash;

use super::{
    adders::Adders,
    automaton::Automaton,
    context::{Context, undecided},
    linear::Linear,
};
use crate::{
    ProofError,
    automata::{State, narrow},
};

/// In place of a listener's state, where it cannot read the numbers.
const UNREADABLE: u32 = u32::MAX;

/// What a state of the adders takes, with its place in each list here.
const BYTES_PER_CARRY: usize = 96;

/// An automaton that reads columns from the top, and in each the numbers from the last to the first.
pub(super) trait Listener {
    /// Its state after the high columns, in which a negative number has ones, and any other zeros.
    fn start(&self, has_negative: bool) -> Option<u32>;

    fn after(&self, state: u32, digit: bool) -> u32;
}

/// `value` of the state that `listener` reaches on `functions`. That is `None` if it has no start for
/// them, or if one is no whole number. They are at most 64, and have odd denominators.
pub(super) fn composed<V: Eq + Hash>(
    functions: &[Linear],
    listener: &impl Listener,
    value: impl Fn(Option<u32>) -> V,
    context: &Context<'_>,
) -> Result<Automaton<V>, ProofError> {
    let adders = Adders::new(functions, context)?;
    let _lease = context.meter.lease(adders.states().len() * BYTES_PER_CARRY)?;
    // A list has an entry for each state that reads one heap, after the index of that heap.
    let mut readers_of = vec![Vec::new(); context.heaps];
    let mut entry_of = Vec::new();
    for state in adders.states() {
        let readers = &mut readers_of[adders.heap_at(state)];
        readers.push(state);
        entry_of.push(readers.len());
    }
    let hear = |heard: u32, state, digit| match heard {
        UNREADABLE => UNREADABLE,
        _ => adders.written(state, digit).fold(heard, |heard, digit| listener.after(heard, digit)),
    };

    let on_zeros = on_high_columns(&adders, listener, hear, context.heaps);
    let start = [0].into_iter().chain(readers_of[0].iter().map(|&state| on_zeros[state]));
    let mut lists = context.list_numbering();
    lists.number(&start.collect::<Vec<u32>>()).map_err(undecided)?;
    let table = lists.explore(2, |list, digit, next| {
        context.meter.spend(list.len() / 8)?;
        let heap = (list[0] as usize + context.heaps - 1) % context.heaps;
        next.push(narrow(heap));
        let entry = |&state: &State| hear(list[entry_of[adders.after(state, digit)]], state, digit);
        next.extend(readers_of[heap].iter().map(entry));
        Ok(())
    });
    let table = table.map_err(undecided)?;
    // Nothing is carried into the lowest column, so the adders are at their start.
    let reached: Vec<u32> = lists.lists().map(|list| list[1]).collect();
    drop(lists);
    let value = |state: State| value(Some(reached[state]).filter(|&heard| heard != UNREADABLE));
    Automaton::of_columns(&table, value, context)
}

/// For each state of the adders, what the listener makes of all that they write from there on zeros.
fn on_high_columns(
    adders: &Adders,
    listener: &impl Listener,
    hear: impl Fn(u32, State, usize) -> u32,
    heaps: usize,
) -> Vec<u32> {
    let mut heard: Vec<Option<u32>> = vec![None; adders.states().len()];
    let column = |state| std::iter::successors(Some(state), |&state| Some(adders.after(state, 0)));
    for state in adders.states().filter(|&state| adders.heap_at(state) == 0) {
        if column(state).nth(heaps) == Some(state) {
            let has_a_one = |state| adders.written(state, 0).any(|digit| digit);
            let has_negative = column(state).take(heaps).any(has_a_one);
            heard[state] = Some(listener.start(has_negative).unwrap_or(UNREADABLE));
        }
    }
    // The carries settle, unless a division leaves a remainder. Then they go round a longer cycle.
    let mut path = Vec::new();
    for mut state in adders.states() {
        while heard[state].is_none() {
            heard[state] = Some(UNREADABLE);
            path.push(state);
            state = adders.after(state, 0);
        }
        for earlier in path.drain(..).rev() {
            heard[earlier] = heard[adders.after(earlier, 0)].map(|later| hear(later, earlier, 0));
        }
    }
    heard.into_iter().flatten().collect()
}
