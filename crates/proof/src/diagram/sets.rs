//! Sets of ascending lists of heaps, of which most are infinite.
//!
//! A set is read one gap at a time. Its *child* for a gap `c` is the set of the ways to go on after a
//! first heap of `c`, with the later heaps measured from that one. Every set here has children that
//! are a prefix and then a cycle, and after finitely many gaps it is [`NONE`] or [`ALL`].

use std::hash::BuildHasher;

use foldhash::HashMap;
use moore_rules::{Heap, Limits, Meter, Stop};
use num_integer::lcm;

use super::claim::Span;

/// The name of a set among [`Sets`]. Equal sets have one name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Set(u32);

/// The empty set, and the set of all lists. Each is its own child for every gap.
pub(super) const NONE: Set = Set(0);
pub(super) const ALL: Set = Set(1);

/// A table that grows is held at its old size and at twice that, for a moment.
const GROWTH: u64 = 3;

/// Whatever the limits allow, no more is used. It keeps the children, and so every name and every
/// period, within 32 bits.
const MAX_BYTES: u64 = GROWTH * size_of::<Set>() as u64 * u32::MAX as u64;

/// An entry in each of the hash tables, with the room that they keep free.
const BYTES_PER_NAME: u64 = 20;
const BYTES_PER_RESULT: u64 = 38;
const BYTES_PER_COMBINED: u64 = 15;

/// The places of two tables in [`Sets::combined`].
const UNION: usize = 0;
const DIFFERENCE: usize = 1;

/// An operation and its operands, under which a result is remembered. One [`Sets`] serves one game.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Operation {
    Raised(Set, Heap),
    AtMost { index: u16, max: Heap },
    WithExtraHeap { set: Set, within: Set, index: u16, max: Heap },
    ByLowering { set: Set, within: Set, index: u16 },
}

/// That the children for the gaps `c` and `c + period` are equal whenever `c >= prefix`.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub prefix: u64,
    pub period: u64,
}

impl Shape {
    /// A shape that whatever has either of the two has too.
    #[inline]
    pub(super) fn common(self, other: Self) -> Self {
        // `Sets::build` keeps each period within 32 bits.
        let period = match (self.period, other.period) {
            (1, period) | (period, 1) => period,
            (one, other) if one == other => one,
            (one, other) => lcm(one, other),
        };
        Self { prefix: self.prefix.max(other.prefix), period }
    }
}

/// The sets that have been made, and the results of operations on them.
pub(super) struct Sets<'a> {
    spans: Vec<Span>,
    children: Vec<Set>,
    /// Each set under its hash, or under the next free number.
    names: HashMap<u64, Set>,
    results: HashMap<Operation, Set>,
    combined: [HashMap<(Set, Set), Set>; 2],
    /// The children of the sets that are being made, innermost last.
    pending: Vec<Set>,
    /// The length that `pending` may reach before those sets are done, and the most that it has been.
    promised: u64,
    most_promised: u64,
    limits: Limits<'a>,
    meter: Meter<'a>,
}

impl<'a> Sets<'a> {
    pub(super) fn new(limits: Limits<'a>) -> Self {
        let limits =
            if limits.memory() > MAX_BYTES { limits.with_memory(MAX_BYTES) } else { limits };
        Self {
            spans: vec![Span { children: 0..1, prefix: 0 }, Span { children: 1..2, prefix: 0 }],
            children: vec![NONE, ALL],
            names: HashMap::default(),
            results: HashMap::default(),
            combined: Default::default(),
            pending: Vec::new(),
            promised: 0,
            most_promised: 0,
            limits,
            meter: Meter::new(limits),
        }
    }

    #[inline]
    pub(super) fn child(&self, set: Set, gap: Heap) -> Set {
        self.children[self.spans[set.0 as usize].place(gap)]
    }

    pub(super) fn shape(&self, set: Set) -> Shape {
        let span = &self.spans[set.0 as usize];
        Shape { prefix: span.prefix as u64, period: span.period() as u64 }
    }

    #[inline(always)]
    pub(super) fn union(&mut self, a: Set, b: Set) -> Result<Set, Stop> {
        match (a.min(b), a.max(b)) {
            (NONE, other) => Ok(other),
            (ALL, _) => Ok(ALL),
            (a, b) if a == b => Ok(a),
            (a, b) => self.child_by_child::<UNION>(a, b),
        }
    }

    /// The members of `a` that are not in `b`.
    #[inline(always)]
    pub(super) fn difference(&mut self, a: Set, b: Set) -> Result<Set, Stop> {
        if a == NONE || b == ALL || a == b {
            return Ok(NONE);
        }
        if b == NONE {
            return Ok(a);
        }
        self.child_by_child::<DIFFERENCE>(a, b)
    }

    /// The set whose children are the unions, or the differences, of those of `a` and `b`. Most of a
    /// proof's time is spent here, so these results have tables of their own, with short keys.
    #[inline(always)]
    fn child_by_child<const TABLE: usize>(&mut self, a: Set, b: Set) -> Result<Set, Stop> {
        match self.combined[TABLE].get(&(a, b)) {
            Some(&result) => Ok(result),
            None => self.combine::<TABLE>(a, b),
        }
    }

    #[inline(never)]
    fn combine<const TABLE: usize>(&mut self, a: Set, b: Set) -> Result<Set, Stop> {
        let [mut of_a, mut of_b] = [a, b].map(|set| places(&self.spans[set.0 as usize]));
        let shape = self.shape(a).common(self.shape(b));
        // The result is often an operand, which has its name already.
        let (mut is_a, mut is_b) = (true, true);
        let start = self.push_children(shape, |sets, _| {
            let (a, b) = (sets.children[of_a()], sets.children[of_b()]);
            let child = if TABLE == UNION { sets.union(a, b) } else { sets.difference(a, b) }?;
            is_a &= child == a;
            is_b &= child == b;
            Ok(child)
        })?;
        let result = self.pop_set(start, shape, is_a.then_some(a).or(is_b.then_some(b)));
        self.combined[TABLE].insert((a, b), result);
        Ok(result)
    }

    /// The first member with so many heaps, in the order of a dictionary.
    pub(super) fn first_member(&self, mut set: Set, heaps: usize) -> Option<Vec<Heap>> {
        let mut member = Vec::new();
        for _ in 0..heaps {
            let shape = self.shape(set);
            let gap = (0..shape.prefix + shape.period).find(|&gap| self.child(set, gap) != NONE)?;
            member.push(member.last().unwrap_or(&0) + gap);
            set = self.child(set, gap);
        }
        Some(member)
    }

    /// The result of `operation`, which `work` finds the first time.
    pub(super) fn remembered(
        &mut self,
        operation: Operation,
        work: impl FnOnce(&mut Self) -> Result<Set, Stop>,
    ) -> Result<Set, Stop> {
        self.meter.spend(1)?;
        if let Some(&result) = self.results.get(&operation) {
            return Ok(result);
        }
        let result = work(self)?;
        self.results.insert(operation, result);
        Ok(result)
    }

    /// Counts steps of a loop that may make no set.
    pub(super) fn count_steps(&self, steps: Heap) -> Result<(), Stop> {
        self.meter.spend(steps.try_into().unwrap_or(usize::MAX))
    }

    /// The set whose children `child_for` gives. The caller must know that they have this shape.
    pub(super) fn build(
        &mut self,
        shape: Shape,
        child_for: impl FnMut(&mut Self, Heap) -> Result<Set, Stop>,
    ) -> Result<Set, Stop> {
        let start = self.push_children(shape, child_for)?;
        Ok(self.pop_set(start, shape, None))
    }

    /// Makes a set's children pending, and says where they start.
    #[inline(always)]
    fn push_children(
        &mut self,
        shape: Shape,
        mut child_for: impl FnMut(&mut Self, Heap) -> Result<Set, Stop>,
    ) -> Result<usize, Stop> {
        let length = shape.prefix.saturating_add(shape.period);
        self.promise(length)?;
        let start = self.pending.len();
        for gap in 0..length {
            self.meter.spend(1)?;
            let child = child_for(self, gap)?;
            self.pending.push(child);
        }
        Ok(start)
    }

    /// The set of the children that are pending from `start` on, whose name may be `known`.
    #[inline]
    fn pop_set(&mut self, start: usize, shape: Shape, known: Option<Set>) -> Set {
        let prefix = usize::try_from(shape.prefix).expect("within 32 bits");
        let set = known.unwrap_or_else(|| self.name(start, prefix));
        self.pending.truncate(start);
        self.promised -= shape.prefix + shape.period;
        set
    }

    /// Fails unless there is room for one more set, with so many children.
    fn promise(&mut self, length: u64) -> Result<(), Stop> {
        self.promised = self.promised.saturating_add(length);
        self.most_promised = self.most_promised.max(self.promised);
        let children =
            self.most_promised.saturating_mul(2).saturating_add(self.children.len() as u64);
        let tables = self.spans.len() as u64 * (size_of::<Span>() as u64 + BYTES_PER_NAME)
            + self.results.len() as u64 * BYTES_PER_RESULT
            + (self.combined[UNION].len() + self.combined[DIFFERENCE].len()) as u64
                * BYTES_PER_COMBINED;
        let bytes = children.saturating_mul(size_of::<Set>() as u64).saturating_add(tables);
        self.limits.holding(bytes.saturating_mul(GROWTH))?;
        Ok(())
    }

    /// The name of the set whose children are pending from `start` on.
    fn name(&mut self, start: usize, prefix: usize) -> Set {
        let (prefix, children) = shortest_form(prefix, &self.pending[start..]);
        if let [constant @ (NONE | ALL)] = children {
            return *constant;
        }
        let mut key = self.names.hasher().hash_one((prefix, children));
        while let Some(&set) = self.names.get(&key) {
            let span = &self.spans[set.0 as usize];
            if span.prefix == prefix && self.children[span.children.clone()] == *children {
                return set;
            }
            key = key.wrapping_add(1);
        }
        let set = Set(u32::try_from(self.spans.len()).expect("no more sets than children"));
        let first = self.children.len();
        self.children.extend_from_slice(children);
        self.spans.push(Span { children: first..self.children.len(), prefix });
        self.names.insert(key, set);
        set
    }
}

/// The same endless list of children, with the shortest cycle and then the shortest prefix.
fn shortest_form(mut prefix: usize, children: &[Set]) -> (usize, &[Set]) {
    let cycle = &children[prefix..];
    let repeats_after = |period: &usize| {
        cycle[*period] == cycle[0]
            && cycle.len().is_multiple_of(*period)
            && cycle[*period..] == cycle[..cycle.len() - period]
    };
    let period = (1..=cycle.len() / 2).find(repeats_after).unwrap_or(cycle.len());
    while prefix > 0 && children[prefix - 1] == children[prefix - 1 + period] {
        prefix -= 1;
    }
    (prefix, &children[..prefix + period])
}

/// Gives the place of each child of a set in turn, for ever.
fn places(span: &Span) -> impl FnMut() -> usize + use<> {
    let (cycle, end) = (span.children.start + span.prefix, span.children.end);
    let mut next = span.children.start;
    move || {
        let place = next;
        next = if place + 1 == end { cycle } else { place + 1 };
        place
    }
}
