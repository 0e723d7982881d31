//! The nodes of one number of heaps. Each function is stored once.

use moore_rules::Meter;

use super::{
    halt::{Halt, Work},
    id::{Id, MEMBER, NOTHING},
    memo::{Memo, after, mix, scale},
};
use crate::diagram::{Level, Span};

const FIRST_SLOTS: usize = 8;

/// A shelf's edges are numbered in 32 bits, with room to add a cap to any of them.
pub(super) const MAX_EDGES: usize = 0xF000_0000;

#[derive(Default)]
pub(super) struct Shelf {
    pub nodes: Level,
    /// A flat hash table of the nodes: 32 bits of a node's hash, which are never 0, and its id.
    index: Vec<[u32; 2]>,
    /// The results of [`Zip::Unite`](super::algebra::Zip).
    pub unions: Memo,
    /// The results of [`Zip::Overlay`](super::algebra::Zip).
    pub overlays: Memo,
    /// The results of the operations on one node, by that node and an [`Operation`].
    pub results: Memo,
}

/// The number of parameters that a key has room for.
pub(super) const PARAMETERS: u32 = 1 << 28;

/// An operation on one node. With its parameter it is the second half of a key.
#[derive(Clone, Copy)]
pub(super) enum Operation {
    Complement,
    Label,
    OneMore,
    Finish,
    Raised,
    WithHeap,
    Reach,
    FromAbove,
    MoveFromAbove,
    ReachByAll,
    AllFromAbove,
    Losses,
}

impl Operation {
    /// The key for a node and a parameter below [`PARAMETERS`].
    #[inline]
    pub(super) fn key(self, node: Id, parameter: u32) -> [u32; 2] {
        [node + 1, parameter << 4 | self as u32]
    }
}

impl Shelf {
    pub(super) fn new(meter: &Meter<'_>) -> Work<Self> {
        meter.keep(2 * size_of::<Self>())?;
        let mut shelf = Self::default();
        for constant in [NOTHING, MEMBER] {
            shelf.node(&[constant], 0, meter)?;
        }
        Ok(shelf)
    }

    /// Gives up what is remembered. Whatever is wanted again is worked out again.
    pub(super) fn forget(&mut self, meter: &Meter<'_>) {
        for memo in [&mut self.unions, &mut self.overlays, &mut self.results] {
            memo.clear(meter);
        }
    }

    #[inline]
    pub(super) fn span(&self, node: Id) -> Span {
        self.nodes.spans[node as usize]
    }

    /// The node whose children are `children`, of which those after `prefix` repeat for ever.
    pub(super) fn node(&mut self, children: &[Id], prefix: usize, meter: &Meter<'_>) -> Work<Id> {
        let (children, prefix) = shortest(children, prefix);
        if self.nodes.len() >= self.index.len() / 4 * 3 {
            self.grow(meter)?;
        }
        let tag = tag(children, prefix);
        let mut place = home(tag, self.index.len());
        while self.index[place][0] != 0 {
            let [found, id] = self.index[place];
            if found == tag {
                let node = self.nodes.node(id);
                if node.prefix() == prefix && node.children() == children {
                    return Ok(id);
                }
            }
            place = after(place, self.index.len());
        }
        let id = push(&mut self.nodes, children, prefix, meter)?;
        self.index[place] = [tag, id];
        Ok(id)
    }

    #[cold]
    fn grow(&mut self, meter: &Meter<'_>) -> Work<()> {
        let slots = FIRST_SLOTS.max(2 * self.index.len());
        meter.keep(slots * size_of::<[u32; 2]>())?;
        let mut index = vec![[0; 2]; slots];
        for &entry in self.index.iter().filter(|entry| entry[0] != 0) {
            let mut place = home(entry[0], slots);
            while index[place][0] != 0 {
                place = after(place, slots);
            }
            index[place] = entry;
        }
        meter.release(size_of_val(&self.index[..]));
        self.index = index;
        Ok(())
    }
}

/// Adds a node to a level, and gives its index.
#[expect(clippy::cast_possible_truncation, reason = "all are at most MAX_EDGES")]
pub(super) fn push(
    level: &mut Level,
    children: &[Id],
    prefix: usize,
    meter: &Meter<'_>,
) -> Work<Id> {
    let start = level.edges.len();
    if start + children.len() > MAX_EDGES {
        return Err(Halt);
    }
    meter.reserve(&mut level.edges, children.len())?;
    meter.reserve(&mut level.spans, 1)?;
    level.edges.extend_from_slice(children);
    level.spans.push(Span {
        start: start as u32,
        prefix: prefix as u32,
        period: (children.len() - prefix) as u32,
    });
    Ok((level.spans.len() - 1) as Id)
}

/// The same sequence with its shortest cycle, and then its shortest prefix.
fn shortest(children: &[Id], mut prefix: usize) -> (&[Id], usize) {
    let cycle = &children[prefix..];
    let mut period = cycle.len();
    // The shortest period divides every other, so it is reached by taking out one prime at a time.
    let mut unfactored = period;
    let mut prime = 2;
    while unfactored > 1 {
        if prime * prime > unfactored {
            prime = unfactored;
        }
        if !unfactored.is_multiple_of(prime) {
            prime += 1;
            continue;
        }
        unfactored /= prime;
        let shorter = period / prime;
        if cycle[shorter..period].iter().zip(cycle).all(|(later, earlier)| later == earlier) {
            period = shorter;
        }
    }
    while prefix > 0 && children[prefix - 1] == children[prefix - 1 + period] {
        prefix -= 1;
    }
    (&children[..prefix + period], prefix)
}

fn tag(children: &[Id], prefix: usize) -> u32 {
    const MULTIPLIER: u64 = 0xF135_7AEA_2E62_A9C5;
    let (pairs, last) = children.as_chunks::<2>();
    let words = pairs.iter().map(|&[low, high]| u64::from(high) << 32 | u64::from(low));
    let start = mix((prefix as u64) << 32 ^ children.len() as u64)
        ^ last.first().map_or(0, |&id| u64::from(id));
    let hash = words.fold(start, |hash, word| hash.wrapping_mul(MULTIPLIER).rotate_left(26) ^ word);
    (mix(hash) >> 32) as u32 | 1
}

fn home(tag: u32, slots: usize) -> usize {
    scale(u64::from(tag) << 32, slots)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sequence_has_one_shortest_form() {
        assert_eq!(shortest(&[7, 2, 1, 2, 1, 2, 1, 2], 2), (&[7, 2, 1][..], 1));
        assert_eq!(shortest(&[3; 13], 1), (&[3][..], 0));
        assert_eq!(shortest(&[1, 1, 2, 1, 1, 2, 1, 1, 2, 1, 1, 2], 0), (&[1, 1, 2][..], 0));
        assert_eq!(shortest(&[1, 2, 1], 0), (&[1, 2, 1][..], 0));
    }
}
