//! The sizes to which heaps can be lowered to reach one value, as a graph of their digits.

use foldhash::HashMap;
use moore_rules::{Entry, Heap, Meter, Stop};

use crate::{
    ascent::Ascent,
    pairs::next_number,
    values::{Values, digit, most_digits},
};

/// What a visit to a state takes, in a table that grows.
const BYTES_PER_VISIT: usize = 128;

/// The node at which all digits have been read. Every path gets there.
const END: u32 = 0;

/// The choice of one digit of a lowered heap.
struct Node {
    /// The least that the digits from here on add to each heap: by their total, then in dictionary order.
    least: Vec<Heap>,
    /// Where the digit leads that gives it.
    next: u32,
    detour: Option<Detour>,
}

/// The other digit of a node, if that leads anywhere.
struct Detour {
    least: Vec<Heap>,
    /// By how much its total is larger.
    surplus: u128,
    next: u32,
}

/// The options that begin with some digits.
pub(super) struct Branch {
    /// The smallest, with its heaps in their old places.
    pub smallest: Vec<Heap>,
    node: u32,
}

/// The options of one position that have one value. On each path the lowered heaps ascend among
/// themselves. That loses no option, as with no cap the order of the heaps changes no value, and it
/// makes the order of those heaps that of the options.
pub(super) struct Graph<'a> {
    values: &'a Values,
    heaps: &'a [Heap],
    value: u32,
    nodes: Vec<Node>,
    meter: &'a Meter<'a>,
}

/// One digit of an option.
#[derive(Clone, Copy)]
enum Digit {
    Kept(bool),
    /// Of the heap at `index`, which has this `rank` among those that are lowered.
    Free {
        index: usize,
        rank: usize,
        column: u32,
        /// The digits there of the least and the most that may be left of it.
        ends: [bool; 2],
    },
}

/// The node for each number of digits read, and what they led to. `None` is a dead end.
type Visits = HashMap<(usize, u32, Ascent), Option<u32>>;

impl<'a> Graph<'a> {
    pub(super) fn new(
        values: &'a Values,
        heaps: &'a [Heap],
        value: u32,
        meter: &'a Meter<'a>,
    ) -> Self {
        let end = Node { least: vec![0; heaps.len()], next: END, detour: None };
        Self { values, heaps, value, nodes: vec![end], meter }
    }

    /// Adds the options that are lower just at the ascending indices `lowered`, if there are any.
    pub(super) fn add(&mut self, lowered: &[usize]) -> Result<Option<Branch>, Stop> {
        let ends: Vec<[Heap; 2]> =
            lowered.iter().map(|&index| [0, self.heaps[index] - 1]).collect();
        self.add_between(lowered, &ends, Ascent::new(lowered.len(), 0..lowered.len()))
    }

    /// Adds what a pattern leaves of labelled heaps, if anything. That may be the position itself.
    pub(super) fn add_pattern(&mut self, pattern: &[Entry]) -> Result<Option<Branch>, Stop> {
        let lowered: Vec<usize> =
            (0..pattern.len()).filter(|&index| *pattern[index].end() > 0).collect();
        let ends = lowered.iter().map(|&index| {
            let (heap, entry) = (self.heaps[index], &pattern[index]);
            Some([heap.saturating_sub(*entry.end()), heap.checked_sub(*entry.start())?])
        });
        let Some(ends) = ends.collect::<Option<Vec<_>>>() else { return Ok(None) };
        self.add_between(&lowered, &ends, Ascent::of_labelled(lowered.len()).with_floors())
    }

    /// Each of the `lowered` heaps is left between its `ends`.
    fn add_between(
        &mut self,
        lowered: &[usize],
        ends: &[[Heap; 2]],
        ascent: Ascent,
    ) -> Result<Option<Branch>, Stop> {
        let heaps = self.heaps;
        let columns = self.values.columns().unwrap_or(most_digits(heaps));
        let at = |index, column| match lowered.binary_search(&index) {
            Ok(rank) => {
                Digit::Free { index, rank, column, ends: ends[rank].map(|end| digit(end, column)) }
            }
            Err(_) => Digit::Kept(digit(heaps[index], column)),
        };
        let column = |column| (0..heaps.len()).rev().map(move |index| at(index, column));
        let script: Vec<Digit> = (0..columns).rev().flat_map(column).collect();
        Ok(self.visit(&script, 0, ascent, &mut Visits::default())?.map(|node| {
            let mut smallest = heaps.to_vec();
            for &index in lowered {
                smallest[index] = self.nodes[node as usize].least[index];
            }
            Branch { smallest, node }
        }))
    }

    /// Splits a branch, without its smallest option, into branches. It leaves out those in which every
    /// total is larger than that option's by more than `most_surplus`.
    pub(super) fn split(
        &self,
        branch: &Branch,
        most_surplus: u128,
    ) -> impl Iterator<Item = Branch> {
        let onward = |node: &&Node| (node.next != END).then(|| &self.nodes[node.next as usize]);
        let path = std::iter::successors(Some(&self.nodes[branch.node as usize]), onward);
        path.filter_map(move |node| {
            let detour = node.detour.as_ref().filter(|detour| detour.surplus <= most_surplus)?;
            let changes = branch.smallest.iter().zip(&node.least).zip(&detour.least);
            let smallest = changes.map(|((heap, old), new)| heap - old + new).collect();
            Some(Branch { smallest, node: detour.next })
        })
    }

    /// The node for the digits of `script`, which are the last.
    fn visit(
        &mut self,
        mut script: &[Digit],
        mut state: u32,
        ascent: Ascent,
        visits: &mut Visits,
    ) -> Result<Option<u32>, Stop> {
        let (index, rank, column, [digit_of_floor, digit_of_bound]) = loop {
            match script.split_off_first() {
                None => return Ok((self.values.value_at(state) == self.value).then_some(END)),
                Some(&Digit::Kept(digit)) => state = self.values.next(state, digit),
                Some(&Digit::Free { index, rank, column, ends }) => {
                    break (index, rank, column, ends);
                }
            }
        };
        if let Some(&known) = visits.get(&(script.len(), state, ascent)) {
            return Ok(known);
        }
        self.meter.spend(1)?;
        self.meter.room_for(visits.len() * BYTES_PER_VISIT)?;
        let mut ways = [None, None];
        for (way, digit) in ways.iter_mut().zip([false, true]) {
            if let Some(ascent) = ascent.read(rank, digit, digit_of_bound)
                && let Some(ascent) = ascent.above_floor(rank, digit, digit_of_floor)
                && let Some(next) =
                    self.visit(script, self.values.next(state, digit), ascent, visits)?
            {
                let mut least = self.nodes[next as usize].least.clone();
                least[index] |= Heap::from(digit) << column;
                *way = Some((least.iter().copied().map(u128::from).sum(), least, next));
            }
        }
        let node = self.node_of(ways)?;
        visits.insert((script.len(), state, ascent), node);
        Ok(node)
    }

    /// Each way has its least total, the heaps that give it, and the node to which it leads.
    fn node_of(
        &mut self,
        mut ways: [Option<(u128, Vec<Heap>, u32)>; 2],
    ) -> Result<Option<u32>, Stop> {
        ways.sort_unstable();
        let mut ways = ways.into_iter().flatten();
        let Some((total, least, next)) = ways.next() else { return Ok(None) };
        let detour = ways.next().map(|(larger, least, next)| Detour {
            least,
            surplus: larger - total,
            next,
        });
        let number = next_number(self.nodes.len(), self.meter)?;
        self.meter.keep(2 * size_of_val(self.heaps) + 32)?;
        self.meter.reserve(&mut self.nodes, 1)?;
        self.nodes.push(Node { least, next, detour });
        Ok(Some(number))
    }
}
