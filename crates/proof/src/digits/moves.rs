//! The positions that have a move into a set.
//!
//! A move is made one heap at a time, from the smallest up, and one counter at a time. To keep the
//! heaps sorted, a counter comes off the first of equal heaps. A lowered heap passes only heaps
//! before it, so each heap has one turn, at its own index.

use std::rc::Rc;

use moore_rules::{Game, Heap};

use super::{
    automaton::Automaton,
    context::Context,
    linear::{Linear, Question},
};
use crate::{ProofError, Reason, automata::State};

/// Bit `j` says that lowering exactly `j` heaps reaches the set.
type Counts = u128;

/// Where some move leads to a position at which `values` is `target`.
pub(super) fn into(
    values: &Automaton<u16>,
    target: u16,
    game: &Game,
    cap: Heap,
    context: &Context<'_>,
) -> Result<Automaton<bool>, ProofError> {
    expect_counts(game)?;
    let allowed: Counts = game.counts(context.heaps).iter().map(|count| 1 << count).sum();
    let mut by_larger = values.map(|&value| Counts::from(value == target), context)?;
    for heap in (0..context.heaps).rev() {
        // Counts that the smaller heaps cannot make up to an allowed one would only add states.
        let useful = (0..=heap).fold(0, |useful, smaller| useful | allowed >> smaller);
        let lowered = by_larger.map(|counts| counts << 1 & useful, context)?;
        let by_this = after_taking(&lowered, heap, game, cap, context)?;
        by_larger = by_larger.zip(&by_this, |left, taken| left & useful | taken, context)?;
    }
    by_larger.map(|counts| counts & allowed != 0, context)
}

fn expect_counts(game: &Game) -> Result<(), Reason> {
    if game.may_touch_all() {
        return Err(Reason::NoDigitAutomaton("its moves may touch all heaps"));
    }
    Ok(())
}

/// Where no move is left: fewer heaps are large enough to lower than any move lowers.
pub(super) fn terminal(game: &Game, context: &Context<'_>) -> Result<Automaton<bool>, ProofError> {
    expect_counts(game)?;
    let Some(fewest) = (1..=context.heaps).find(|&count| game.allows(count)) else {
        return Automaton::constant(&true, context);
    };
    let slopes: Vec<i128> =
        (0..context.heaps).map(|gap| (gap <= context.heaps - fewest).into()).collect();
    let excess = Linear::new(&slopes, 1 - i128::from(game.least_amount()), 1)
        .ok_or(Reason::CoefficientsTooLarge)?;
    Question::Sign(excess).answers(context)?.map(|&sign| sign <= 0, context)
}

/// The union of `counts` over the positions left by taking an amount of up to `cap` from `heap`.
fn after_taking(
    counts: &Automaton<Counts>,
    heap: usize,
    game: &Game,
    cap: Heap,
    context: &Context<'_>,
) -> Result<Rc<Automaton<Counts>>, ProofError> {
    let nothing = Rc::new(Automaton::constant(&0, context)?);
    // Entry `i` is for the heap at index `i`, and each round goes back by one counter.
    let mut by_index = vec![Rc::clone(&nothing); heap + 1];
    for amount in (1..=cap).rev() {
        let stopping = if game.may_take(amount) { counts } else { &*nothing };
        let mut by_previous = Rc::clone(&nothing);
        for (index, by_this) in by_index.iter_mut().enumerate() {
            let then = stopping.zip(by_this, |stop, go_on| stop | go_on, context)?;
            // A heap that equals the previous one is lowered as that would be.
            let or_previous = |own: &Option<Counts>, previous: &Counts| own.unwrap_or(*previous);
            *by_this = Rc::new(one_less(&then, index, context)?.zip(
                &by_previous,
                or_previous,
                context,
            )?);
            by_previous = Rc::clone(by_this);
        }
    }
    Ok(by_index.swap_remove(heap))
}

/// A word that is being changed, as it is read, into that of the position with one counter less.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Lowering {
    /// Where the changed word has led.
    state: State,
    /// Whose digit comes next.
    gap: usize,
    /// Whether 1 is still to be taken from the heap's own gap, and added to the next.
    borrows: bool,
    carries: bool,
}

/// `counts` after a counter is taken from `heap`, or `None` where the gap below that heap is 0.
fn one_less(
    counts: &Automaton<Counts>,
    heap: usize,
    context: &Context<'_>,
) -> Result<Automaton<Option<Counts>>, ProofError> {
    let step = |mut at: Lowering, digit: bool| {
        let mut changed = digit;
        if at.gap == heap {
            changed ^= at.borrows;
            at.borrows &= !digit;
        } else if at.gap == heap + 1 {
            changed ^= at.carries;
            at.carries &= digit;
        }
        Lowering { state: counts.after(at.state, changed), gap: (at.gap + 1) % context.heaps, ..at }
    };
    let at_the_end = |mut at: Lowering| {
        while at.carries {
            at = step(at, false);
        }
        (!at.borrows).then(|| *counts.output(at.state))
    };
    let start = Lowering { state: 0, gap: 0, borrows: true, carries: heap + 1 < context.heaps };
    Automaton::explore(start, step, at_the_end, context)
}
