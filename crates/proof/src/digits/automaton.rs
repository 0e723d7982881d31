//! A function of the position, as a finite automaton that reads binary digits.
//!
//! A *word* has the digits in the order of a [`Reading`]. Every word stands for a position: its
//! further digits are all 0, which for the heaps means those that end its last column. The output of
//! the state that it reaches is the function's value there. So the outputs are exactly the values that
//! the function takes.

use std::{hash::Hash, ops::Range, rc::Rc};

use moore_rules::{Heap, Lease, Position};

use super::context::{Context, Reading, undecided};
use crate::automata::{Excess, Letter, State, Table, narrow, numbered, product};
use crate::{
    ProofError,
    heap_automaton::{spelled_by, word_of},
    profiles::cell::position_with_gaps,
};

/// A letter is a binary digit.
const DIGITS: usize = 2;

/// It has as few states as can be. State 0 is the start, and each other follows an earlier one.
pub(super) struct Automaton<V> {
    shape: Rc<Shape>,
    outputs: Vec<V>,
    _lease: Lease,
}

/// All of an automaton but its outputs.
struct Shape {
    table: Table,
    /// For each state, the place of its output. Places are numbered as they first occur.
    labels: Vec<u32>,
    _lease: Lease,
}

impl Shape {
    fn minimal(table: &Table, labels: &[u32], context: &Context<'_>) -> Result<Rc<Self>, Excess> {
        context.count_states(table.len());
        context.meter.check()?;
        let _given = context.meter.lease(table.bytes() + size_of_val(labels))?;
        let (table, classes) = table.minimised(labels, &context.meter)?;
        let labels: Vec<u32> = classes.firsts().map(|state| labels[state]).collect();
        let lease = context.meter.lease(table.bytes() + size_of_val(&labels[..]))?;
        Ok(Rc::new(Self { table, labels, _lease: lease }))
    }

    /// The table of both side by side as far as the first goal, and the labels of its states.
    fn beside(
        &self,
        other: &Self,
        is_goal: &dyn Fn([u32; 2]) -> bool,
        context: &Context<'_>,
    ) -> Result<(Table, Vec<[u32; 2]>), Excess> {
        let labels = |&[a, b]: &[u32; 2]| [self.labels[a as usize], other.labels[b as usize]];
        let mut pairs = context.numbering();
        pairs.number([0, 0])?;
        let table = product([&self.table, &other.table], &mut pairs, &|at| is_goal(labels(at)))?;
        let mut pairs = pairs.into_items();
        pairs.iter_mut().for_each(|pair| *pair = labels(pair));
        Ok((table, pairs))
    }

    /// The table of both side by side, its labels, and the two labels for which each stands.
    fn paired(&self, other: &Self, context: &Context<'_>) -> Result<Paired, Excess> {
        let (table, pairs) = self.beside(other, &|_| false, context)?;
        let _lease = context.meter.lease(table.bytes() + size_of_val(&pairs[..]))?;
        let (labels, pairs) = numbered(pairs.into_iter(), context.numbering())?;
        Ok(Paired { table, labels, pairs })
    }
}

struct Paired {
    table: Table,
    labels: Vec<u32>,
    pairs: Vec<[u32; 2]>,
}

impl<V: Eq + Hash> Automaton<V> {
    /// The smallest automaton that behaves like the one whose states `step` reaches from `start`.
    pub(super) fn explore<S: Copy + Eq + Hash>(
        start: S,
        step: impl Fn(S, bool) -> S,
        output: impl Fn(S) -> V,
        context: &Context<'_>,
    ) -> Result<Self, ProofError> {
        let mut states = context.numbering();
        states.number(start).map_err(undecided)?;
        let table = states.explore(DIGITS, |&state, digit| Ok(step(state, digit == 1)));
        let table = table.map_err(undecided)?;
        let (labels, outputs) =
            Self::distinct(table.len(), &|state| output(states.items()[state]), context)?;
        drop(states);
        Self::new(Shape::minimal(&table, &labels, context).map_err(undecided)?, outputs, context)
    }

    /// [`Automaton::explore`] on the digits of the heaps. `step` is told whose digit it reads, and
    /// `output` is asked only between columns.
    pub(super) fn in_columns<S: Copy + Eq + Hash>(
        start: S,
        step: impl Fn(S, usize, bool) -> S,
        output: impl Fn(S) -> V,
        context: &Context<'_>,
    ) -> Result<Self, ProofError> {
        let last = context.heaps - 1;
        let step = |(heap, state): (usize, S), digit| {
            (heap.checked_sub(1).unwrap_or(last), step(state, heap, digit))
        };
        let at_the_end = |mut at: (usize, S)| {
            while at.0 != last {
                at = step(at, false);
            }
            output(at.1)
        };
        Self::explore((last, start), step, at_the_end, context)
    }

    /// [`Automaton::in_columns`], for states that have a table already.
    pub(super) fn of_columns(
        table: &Table,
        output: impl Fn(State) -> V,
        context: &Context<'_>,
    ) -> Result<Self, ProofError> {
        Self::in_columns(0, |state, _, digit| table.after(state, digit.into()), output, context)
    }

    fn new(shape: Rc<Shape>, outputs: Vec<V>, context: &Context<'_>) -> Result<Self, ProofError> {
        let lease = context.meter.lease(outputs.len() * context.bytes_per_output())?;
        Ok(Self { shape, outputs, _lease: lease })
    }

    /// The distinct values among `count` outputs, after the place of each among those.
    fn distinct(
        count: usize,
        output: &dyn Fn(usize) -> V,
        context: &Context<'_>,
    ) -> Result<(Vec<u32>, Vec<V>), ProofError> {
        let mut outputs = context.numbering();
        let _lease = context.meter.lease(count * size_of::<u32>())?;
        let mut places = Vec::with_capacity(count);
        for at in 0..count {
            context.meter.room_for(outputs.items().len() * context.bytes_per_output())?;
            places.push(narrow(outputs.number(output(at)).map_err(undecided)?));
        }
        Ok((places, outputs.into_items()))
    }

    /// `shape`, with this output for each of its `count` labels.
    fn relabelled(
        shape: &Rc<Shape>,
        count: usize,
        output: &dyn Fn(usize) -> V,
        context: &Context<'_>,
    ) -> Result<Self, ProofError> {
        let (places, outputs) = Self::distinct(count, output, context)?;
        // States can merge only if labels have.
        if outputs.len() == count {
            return Self::new(Rc::clone(shape), outputs, context);
        }
        let labels: Vec<u32> = shape.labels.iter().map(|&label| places[label as usize]).collect();
        let shape = Shape::minimal(&shape.table, &labels, context).map_err(undecided)?;
        Self::new(shape, outputs, context)
    }

    /// Two shapes side by side, with this output for each pair of their labels.
    fn joined(
        one: &Shape,
        other: &Shape,
        output: &dyn Fn([u32; 2]) -> V,
        context: &Context<'_>,
    ) -> Result<Self, ProofError> {
        let Paired { table, mut labels, pairs } = one.paired(other, context).map_err(undecided)?;
        let (places, outputs) = Self::distinct(pairs.len(), &|at| output(pairs[at]), context)?;
        labels.iter_mut().for_each(|label| *label = places[*label as usize]);
        Self::new(Shape::minimal(&table, &labels, context).map_err(undecided)?, outputs, context)
    }
}

impl<V: Clone + Eq + Hash> Automaton<V> {
    pub(super) fn constant(value: &V, context: &Context<'_>) -> Result<Self, ProofError> {
        Self::explore((), |(), _| (), |()| value.clone(), context)
    }
}

impl<V> Automaton<V> {
    /// The function `change(self)`.
    pub(super) fn map<W: Eq + Hash>(
        &self,
        change: impl Fn(&V) -> W,
        context: &Context<'_>,
    ) -> Result<Automaton<W>, ProofError> {
        let output = |label: usize| change(&self.outputs[label]);
        Automaton::relabelled(&self.shape, self.outputs.len(), &output, context)
    }

    /// The function `join(self, other)`.
    pub(super) fn zip<U, W: Eq + Hash>(
        &self,
        other: &Automaton<U>,
        join: impl Fn(&V, &U) -> W,
        context: &Context<'_>,
    ) -> Result<Automaton<W>, ProofError> {
        match (&self.outputs[..], &other.outputs[..]) {
            (_, [constant]) => self.map(|own| join(own, constant), context),
            ([constant], _) => other.map(|others| join(constant, others), context),
            (own, others) => {
                let output = |[a, b]: [u32; 2]| join(&own[a as usize], &others[b as usize]);
                Automaton::joined(&self.shape, &other.shape, &output, context)
            }
        }
    }

    /// The first of the shortest words at which `holds` of the values of both, if there is any.
    pub(super) fn first_word_where<U>(
        &self,
        other: &Automaton<U>,
        holds: impl Fn(&V, &U) -> bool,
        context: &Context<'_>,
    ) -> Result<Option<Vec<Letter>>, ProofError> {
        let is_goal =
            |[a, b]: [u32; 2]| holds(&self.outputs[a as usize], &other.outputs[b as usize]);
        let (table, found) =
            self.shape.beside(&other.shape, &is_goal, context).map_err(undecided)?;
        context.count_states(found.len());
        if table.len() == found.len() {
            return Ok(None);
        }
        Ok(table.shortest_words(&[table.len()]).pop())
    }

    #[inline]
    pub(super) fn after(&self, state: State, digit: bool) -> State {
        self.shape.table.after(state, digit.into())
    }

    pub(super) fn output(&self, state: State) -> &V {
        &self.outputs[self.shape.labels[state] as usize]
    }

    /// Every value that the function takes.
    pub(super) fn outputs(&self) -> &[V] {
        &self.outputs
    }

    pub(super) fn states(&self) -> Range<State> {
        0..self.shape.labels.len()
    }

    /// The value at these heaps, which ascend if the gaps are read.
    pub(super) fn at(&self, heaps: &[Heap], reading: Reading) -> &V {
        let step = |state, digit| self.after(state, digit == 1);
        self.output(match reading {
            Reading::Heaps => word_of(heaps).fold(0, step),
            Reading::Gaps => {
                let gaps = Position::sorting(heaps).gaps();
                let column = |place| gaps.iter().map(move |gap| (gap >> place & 1) as Letter);
                (0..Heap::BITS).flat_map(column).fold(0, step)
            }
        })
    }

    /// For each of `states`, a shortest word that reaches it.
    pub(super) fn words_to(&self, states: &[State]) -> Vec<Vec<Letter>> {
        self.shape.table.shortest_words(states)
    }
}

/// The position for which `word` stands, if that fits 64 bits.
pub(super) fn position_of(word: &[Letter], context: &Context<'_>) -> Option<Position> {
    let heaps = context.heaps;
    if context.reading == Reading::Heaps {
        return spelled_by(word, heaps).map(|heaps| context.order.position(heaps));
    }
    let mut gaps = vec![0; heaps];
    for at in (0..word.len()).filter(|&at| word[at] == 1) {
        let place = u32::try_from(at / heaps).ok()?;
        gaps[at % heaps] += i128::from(Heap::checked_shl(1, place)?);
    }
    position_with_gaps(&gaps)
}
