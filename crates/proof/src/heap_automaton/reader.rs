//! Automata that read the binary digits of some heaps.
//!
//! A *word* has the columns from the top, and in each column the heaps from the last to the first.

use moore_rules::{Heap, Meter};

use crate::{
    AutomatonFault,
    automata::{Excess, Letter, Numbering, State, Table, narrow},
};

/// The value of a loss. A reader also stands for the set of the positions with this value.
pub(crate) const LOSS: u32 = 0;

/// The value of a win, and of a state inside a column.
pub(crate) const WIN: u32 = 1;

/// A state of a [`HeapAutomaton`](crate::HeapAutomaton).
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct DigitState {
    /// The states that follow the digits 0 and 1.
    pub next: [u32; 2],
    /// The value of the position that has been read. It means nothing inside a column.
    pub value: u32,
}

/// An automaton in which each state has one place in the column. State 0 is the start.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Reader {
    heaps: usize,
    states: Vec<DigitState>,
    /// For each state, the heap whose digit it reads next.
    reads: Vec<u8>,
}

impl Reader {
    /// Fails unless every state can be reached, at one place in the column only, and leading zeros
    /// change nothing.
    pub(super) fn new(heaps: usize, mut states: Vec<DigitState>) -> Result<Self, AutomatonFault> {
        let last = u8::try_from(heaps - 1).map_err(|_| AutomatonFault::HeapCount(heaps))?;
        let mut reads = vec![None; states.len()];
        *reads.first_mut().ok_or(AutomatonFault::NoStates)? = Some(last);
        let mut open = vec![(0, last)];
        while let Some((state, heap)) = open.pop() {
            let next_heap = heap.checked_sub(1).unwrap_or(last);
            for next in states[state].next.map(|next| next as usize) {
                match reads.get_mut(next).ok_or(AutomatonFault::NoSuchState(state))? {
                    Some(known) if *known == next_heap => {}
                    Some(_) => return Err(AutomatonFault::TwoPlaces(next)),
                    unknown => {
                        *unknown = Some(next_heap);
                        open.push((next, next_heap));
                    }
                }
            }
        }
        if let Some(state) = reads.iter().position(Option::is_none) {
            return Err(AutomatonFault::Unreachable(state));
        }
        if (0..heaps).fold(0, |state, _| states[state as usize].next[0]) != 0 {
            return Err(AutomatonFault::LeadingZeros);
        }
        let reads: Vec<u8> = reads.into_iter().flatten().collect();
        for (state, _) in states.iter_mut().zip(&reads).filter(|(_, heap)| **heap != last) {
            state.value = WIN;
        }
        Ok(Self { heaps, states, reads })
    }

    /// The smallest reader that does as `table` does, whose states are numbered as a search finds
    /// them. `value` is asked only between columns.
    pub(crate) fn smallest(
        heaps: usize,
        table: &Table,
        value: impl Fn(State) -> u32,
        meter: &Meter<'_>,
    ) -> Result<Self, Excess> {
        meter.room_for(table.len() * (size_of::<DigitState>() + 2 * size_of::<u32>()))?;
        let mut reads = vec![heaps - 1; table.len()];
        let mut kinds = Numbering::new(usize::MAX, meter);
        let mut labels = Vec::with_capacity(table.len());
        for state in 0..table.len() {
            let heap = reads[state];
            for digit in 0..2 {
                reads[table.after(state, digit)] = heap.checked_sub(1).unwrap_or(heaps - 1);
            }
            let value = if heap == heaps - 1 { value(state) } else { WIN };
            labels.push(narrow(kinds.number((heap, value))?));
        }
        let (merged, classes) = table.minimised(&labels, meter)?;
        let state = |(class, first): (State, State)| DigitState {
            next: [0, 1].map(|digit| narrow(merged.after(class, digit))),
            value: kinds.items()[labels[first] as usize].1,
        };
        let states = classes.firsts().enumerate().map(state).collect();
        Ok(Self::new(heaps, states).expect("a reader is made from readers"))
    }

    /// The reader of no position, on as many heaps.
    pub(super) fn emptied(&self) -> Self {
        let heaps = self.heaps;
        let state = |at: usize| DigitState { next: [narrow((at + 1) % heaps); 2], value: WIN };
        Self::new(heaps, (0..heaps).map(state).collect()).expect("a cycle of one column")
    }

    pub(crate) fn states(&self) -> &[DigitState] {
        &self.states
    }

    pub(crate) fn bytes(&self) -> usize {
        self.states.len() * (size_of::<DigitState>() + size_of::<u8>())
    }

    /// The heap whose digit `state` reads next.
    #[inline]
    pub(crate) fn heap_at(&self, state: u32) -> usize {
        self.reads[state as usize].into()
    }

    #[inline]
    pub(crate) fn is_between_columns(&self, state: u32) -> bool {
        self.heap_at(state) == self.heaps - 1
    }

    pub(crate) fn states_between_columns(&self) -> usize {
        (0..narrow(self.states.len())).filter(|&state| self.is_between_columns(state)).count()
    }

    #[inline]
    pub(crate) fn after(&self, state: u32, digit: Letter) -> u32 {
        self.states[state as usize].next[digit]
    }

    #[inline]
    pub(crate) fn value_at(&self, state: u32) -> u32 {
        self.states[state as usize].value
    }

    /// The value of these heaps, in this order.
    pub(super) fn value(&self, heaps: &[Heap]) -> u32 {
        self.value_at(word_of(heaps).fold(0, |state, digit| self.after(state, digit)))
    }

    /// The smallest reader that gives `change` of its values.
    pub(super) fn mapped(
        &self,
        change: impl Fn(u32) -> u32,
        meter: &Meter<'_>,
    ) -> Result<Self, Excess> {
        self.combined(&self.emptied(), |value, _| change(value), meter)
    }

    /// The reader that gives `combine` of the values of the two.
    pub(super) fn combined(
        &self,
        other: &Self,
        combine: impl Fn(u32, u32) -> u32,
        meter: &Meter<'_>,
    ) -> Result<Self, Excess> {
        let mut pairs = Numbering::new(usize::MAX, meter);
        pairs.number([0, 0])?;
        let table = pairs.explore(2, |&[own, others], digit| {
            Ok::<_, Excess>([self.after(own, digit), other.after(others, digit)])
        })?;
        let value = |state: State| {
            let [own, others] = pairs.items()[state];
            combine(self.value_at(own), other.value_at(others))
        };
        Self::smallest(self.heaps, &table, value, meter)
    }

    /// The positions of either.
    pub(crate) fn union(&self, other: &Self, meter: &Meter<'_>) -> Result<Self, Excess> {
        self.combined(other, u32::min, meter)
    }

    /// Its positions in which `heap` is empty.
    pub(super) fn where_empty(&self, heap: usize, meter: &Meter<'_>) -> Result<Self, Excess> {
        let mut pairs = Numbering::new(usize::MAX, meter);
        pairs.number((0, true))?;
        let table = pairs.explore(2, |&(state, is_empty), digit| {
            let stays_empty = digit == 0 || self.heap_at(state) != heap;
            Ok::<_, Excess>((self.after(state, digit), is_empty && stays_empty))
        })?;
        let value = |state: State| match pairs.items()[state] {
            (own, true) => self.value_at(own),
            (_, false) => WIN,
        };
        Self::smallest(self.heaps, &table, value, meter)
    }

    pub(super) fn heaps(&self) -> usize {
        self.heaps
    }
}

/// The shortest word that spells these heaps.
pub(crate) fn word_of(heaps: &[Heap]) -> impl Iterator<Item = Letter> {
    let columns = Heap::BITS - heaps.iter().fold(0, |all, heap| all | heap).leading_zeros();
    let column = |column| heaps.iter().rev().map(move |heap| (heap >> column & 1) as Letter);
    (0..columns).rev().flat_map(column)
}

/// The `count` heaps that a word spells, unless one passes 64 bits. Zeros end its last column.
pub(crate) fn spelled_by(word: &[Letter], count: usize) -> Option<Vec<Heap>> {
    let mut heaps: Vec<Heap> = vec![0; count];
    for column in word.chunks(count) {
        for (at, heap) in heaps.iter_mut().rev().enumerate() {
            *heap = heap.checked_mul(2)? + column.get(at).map_or(0, |&digit| digit as Heap);
        }
    }
    Some(heaps)
}
