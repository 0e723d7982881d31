//! A function of the gaps, as a finite automaton that reads their binary digits.
//!
//! A *word* is the lowest digit of each gap in turn, then the next digit of each, and so on. Every
//! word stands for the gaps whose further digits are all 0, and the output of the state that it
//! reaches is the function's value there. So the outputs are exactly the values that the function takes.

use std::hash::Hash;

use foldhash::HashMap;
use moore_rules::{Heap, Lease, Position};

use super::{budget::Budget, minimise};
use crate::{ProofError, cell::position_with_gaps};

/// The budget is looked at once in this many states.
const STATES_PER_LOOK: usize = 1 << 8;

pub(super) type State = u32;

/// State 0 is the start, and each other state follows an earlier one.
pub(super) struct Automaton<V> {
    /// For each state, the one after a 0 and the one after a 1.
    next: Vec<[State; 2]>,
    /// For each state, the place of its output.
    labels: Vec<u32>,
    outputs: Vec<V>,
    _lease: Lease,
}

/// Numbers things in the order in which they come.
struct Numbering<T> {
    numbers: HashMap<T, u32>,
    things: Vec<T>,
}

impl<T: Clone + Eq + Hash> Numbering<T> {
    fn new() -> Self {
        Self { numbers: HashMap::default(), things: Vec::new() }
    }

    fn number(&mut self, thing: T) -> u32 {
        *self.numbers.entry(thing).or_insert_with_key(|thing| {
            self.things.push(thing.clone());
            u32::try_from(self.things.len() - 1).expect("the budget allows far fewer")
        })
    }
}

impl<V: Clone + Eq + Hash> Automaton<V> {
    /// The smallest automaton that behaves like the one whose states `step` reaches from `start`.
    /// A state's output is `output(key(state))`, which is worked out once for each key.
    pub(super) fn explore<S: Copy + Eq + Hash, K: Copy + Eq + Hash>(
        start: S,
        step: impl Fn(S, bool) -> S,
        key: impl Fn(S) -> K,
        output: impl Fn(K) -> V,
        budget: &Budget<'_>,
    ) -> Result<Self, ProofError> {
        let mut states = Numbering::new();
        let mut outputs = Numbering::new();
        let mut label_of = HashMap::default();
        let mut next = Vec::new();
        let mut labels = Vec::new();
        states.number(start);
        while let Some(&state) = states.things.get(next.len()) {
            if next.len() % STATES_PER_LOOK == 0 {
                budget.allow::<(S, K)>(states.things.len(), outputs.things.len())?;
            }
            next.push([false, true].map(|digit| states.number(step(state, digit))));
            let label = label_of.entry(key(state));
            labels.push(*label.or_insert_with_key(|&key| outputs.number(output(key))));
        }
        drop(states);
        let found = next.len();
        let (next, labels) = minimise::merged(&next, &labels, &budget.meter)?;
        let outputs = outputs.things;
        let bytes = size_of_val(&next[..]) + size_of_val(&labels[..]);
        let lease = budget.lease(found, bytes, outputs.len())?;
        Ok(Self { next, labels, outputs, _lease: lease })
    }

    pub(super) fn constant(value: &V, budget: &Budget<'_>) -> Result<Self, ProofError> {
        Self::explore((), |(), _| (), |()| (), |()| value.clone(), budget)
    }
}

impl<V> Automaton<V> {
    /// The function `change(self)`.
    pub(super) fn map<W: Clone + Eq + Hash>(
        &self,
        change: impl Fn(&V) -> W,
        budget: &Budget<'_>,
    ) -> Result<Automaton<W>, ProofError> {
        let step = |state, digit| self.after(state, digit);
        let output = |label: u32| change(&self.outputs[label as usize]);
        Automaton::explore(0, step, |state| self.labels[state as usize], output, budget)
    }

    /// The function `join(self, other)`.
    pub(super) fn zip<U, W: Clone + Eq + Hash>(
        &self,
        other: &Automaton<U>,
        join: impl Fn(&V, &U) -> W,
        budget: &Budget<'_>,
    ) -> Result<Automaton<W>, ProofError> {
        Automaton::explore(
            (0, 0),
            |(a, b), digit| (self.after(a, digit), other.after(b, digit)),
            |(a, b)| (self.labels[a as usize], other.labels[b as usize]),
            |(a, b)| join(&self.outputs[a as usize], &other.outputs[b as usize]),
            budget,
        )
    }

    #[inline]
    pub(super) fn after(&self, state: State, digit: bool) -> State {
        self.next[state as usize][usize::from(digit)]
    }

    pub(super) fn output(&self, state: State) -> &V {
        &self.outputs[self.labels[state as usize] as usize]
    }

    /// Every value that the function takes.
    pub(super) fn outputs(&self) -> &[V] {
        &self.outputs
    }

    pub(super) fn states(&self) -> std::ops::Range<State> {
        0..State::try_from(self.next.len()).expect("the budget allows far fewer")
    }

    pub(super) fn at(&self, position: &Position) -> &V {
        let gaps = position.gaps();
        let word = (0..Heap::BITS).flat_map(|place| gaps.iter().map(move |gap| gap >> place & 1));
        self.output(word.fold(0, |state, digit| self.after(state, digit == 1)))
    }

    /// For each of `states`, the position of a shortest word that reaches it, if that fits 64 bits.
    pub(super) fn reaching(&self, states: &[State], heaps: usize) -> Vec<Option<Position>> {
        let mut before = vec![None; self.next.len()];
        for state in self.states() {
            for digit in [false, true] {
                before[self.after(state, digit) as usize].get_or_insert((state, digit));
            }
        }
        let position = |&(mut state): &State| {
            let mut backwards = Vec::new();
            while state != 0 {
                let (earlier, digit) = before[state as usize]?;
                backwards.push(digit);
                state = earlier;
            }
            let mut gaps = vec![0; heaps];
            for (at, _) in backwards.iter().rev().enumerate().filter(|&(_, &digit)| digit) {
                let place = u32::try_from(at / heaps).ok()?;
                gaps[at % heaps] += i128::from(Heap::checked_shl(1, place)?);
            }
            position_with_gaps(&gaps)
        };
        states.iter().map(position).collect()
    }
}
