//! Making nodes, and the operations that treat each position alone.

use num_integer::Integer;

use super::{
    counts::Counts,
    halt::{Halt, Work},
    id::{Id, MEMBER, NOTHING},
    shelf::{MAX_EDGES, Operation},
    state::Engine,
};
use crate::diagram::Span;

/// A function of two leaves, for which [`NOTHING`] is neutral.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Zip {
    /// The union of two sets, or of two ways.
    Unite,
    /// The first leaf, unless it is [`NOTHING`].
    Overlay,
}

/// A function of one leaf.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Map {
    /// Of a set.
    Complement,
    /// Gives the members of a set this leaf.
    Label(Id),
    /// The ways, with one more heap touched.
    OneMore,
    /// The set where one more touched heap makes some way a move.
    Finish,
}

impl Engine<'_> {
    #[inline]
    pub(super) fn span(&self, heaps: usize, node: Id) -> Span {
        self.shelves[heaps].span(node)
    }

    #[inline]
    pub(super) fn edge(&self, heaps: usize, edge: usize) -> Id {
        self.shelves[heaps].nodes.edges[edge]
    }

    /// The node with this child for each gap, if those from `prefix` on repeat with `period`.
    #[inline]
    pub(super) fn build(
        &mut self,
        heaps: usize,
        prefix: u64,
        period: u64,
        child: impl FnMut(&mut Self, u32) -> Work<Id>,
    ) -> Work<Id> {
        let base = self.push_children(prefix, period, child)?;
        self.pop_node(heaps, base, usize::try_from(prefix).map_err(|_| Halt)?)
    }

    /// Puts the children of such a node on the stack, and says where they start.
    #[inline(always)]
    fn push_children(
        &mut self,
        prefix: u64,
        period: u64,
        mut child: impl FnMut(&mut Self, u32) -> Work<Id>,
    ) -> Work<usize> {
        let length = prefix.saturating_add(period);
        self.meter.afford(length)?;
        let length = u32::try_from(length)
            .ok()
            .filter(|&length| length as usize <= MAX_EDGES)
            .ok_or(Halt)?;
        let base = self.stack.len();
        for gap in 0..length {
            self.meter.spend(1)?;
            let child = child(self, gap)?;
            self.meter.reserve(&mut self.stack, 1)?;
            self.stack.push(child);
        }
        Ok(base)
    }

    /// Takes the children from `base` on off the stack, and gives their node.
    pub(super) fn pop_node(&mut self, heaps: usize, base: usize, prefix: usize) -> Work<Id> {
        let node = self.shelves[heaps].node(&self.stack[base..], prefix, &self.meter);
        self.stack.truncate(base);
        node
    }

    /// The result for `key`, which is worked out only once.
    #[inline]
    pub(super) fn remembered(
        &mut self,
        heaps: usize,
        key: [u32; 2],
        work: impl FnOnce(&mut Self) -> Work<Id>,
    ) -> Work<Id> {
        if let Some(result) = self.shelves[heaps].results.get(key) {
            return Ok(result);
        }
        let result = work(self)?;
        self.shelves[heaps].results.insert(key, result, &self.meter)?;
        Ok(result)
    }

    #[inline]
    pub(super) fn unite(&mut self, heaps: usize, one: Id, other: Id) -> Work<Id> {
        self.zip(Zip::Unite, heaps, one, other)
    }

    #[inline(always)]
    pub(super) fn zip(&mut self, zip: Zip, heaps: usize, one: Id, other: Id) -> Work<Id> {
        if one == NOTHING {
            return Ok(other);
        }
        if other == NOTHING || one == other {
            return Ok(one);
        }
        let shelf = &self.shelves[heaps];
        let pair = if zip == Zip::Unite { [one.min(other), one.max(other)] } else { [one, other] };
        let known = match zip {
            Zip::Overlay if heaps == 0 => Some(one),
            Zip::Overlay => shelf.overlays.get(pair),
            Zip::Unite
                if matches!(self.counts, Counts::Least { .. })
                    && (heaps == 0 || pair[0] == MEMBER) =>
            {
                Some(pair[0])
            }
            Zip::Unite => shelf.unions.get(pair),
        };
        known.map_or_else(|| self.zip_afresh(zip, heaps, pair), Ok)
    }

    #[inline(never)]
    fn zip_afresh(&mut self, zip: Zip, heaps: usize, pair: [Id; 2]) -> Work<Id> {
        let result = if heaps == 0 {
            self.counts.unite(pair[0], pair[1], &self.meter)?
        } else {
            let [one, other] = pair.map(|node| self.span(heaps, node));
            let prefix = one.prefix.max(other.prefix).into();
            let period = common_period(one.period, other.period);
            let mut ones = one.edges();
            let mut others = other.edges();
            // The result is often an operand, which need not be looked up.
            let (mut is_one, mut is_other) = (true, true);
            let base = self.push_children(prefix, period, |engine, _| {
                let (one, other) = (engine.edge(heaps, ones()), engine.edge(heaps, others()));
                let child = engine.zip(zip, heaps - 1, one, other)?;
                is_one &= child == one;
                is_other &= child == other;
                Ok(child)
            })?;
            if is_one || is_other {
                self.stack.truncate(base);
                pair[usize::from(!is_one)]
            } else {
                self.pop_node(heaps, base, usize::try_from(prefix).map_err(|_| Halt)?)?
            }
        };
        let shelf = &mut self.shelves[heaps];
        let memo = if zip == Zip::Unite { &mut shelf.unions } else { &mut shelf.overlays };
        memo.insert(pair, result, &self.meter)?;
        Ok(result)
    }

    #[inline(always)]
    pub(super) fn map(&mut self, map: Map, heaps: usize, node: Id) -> Work<Id> {
        if node == NOTHING {
            return Ok(if map == Map::Complement { MEMBER } else { NOTHING });
        }
        if heaps == 0 && matches!(self.counts, Counts::Least { .. }) {
            return self.map_leaf(map, node);
        }
        let key = match map {
            Map::Complement => Operation::Complement.key(node, 0),
            Map::Label(leaf) => Operation::Label.key(node, leaf),
            Map::OneMore => Operation::OneMore.key(node, 0),
            Map::Finish => Operation::Finish.key(node, 0),
        };
        self.remembered(heaps, key, |engine| engine.map_afresh(map, heaps, node))
    }

    #[inline(never)]
    fn map_afresh(&mut self, map: Map, heaps: usize, node: Id) -> Work<Id> {
        if heaps == 0 {
            return self.map_leaf(map, node);
        }
        let span = self.span(heaps, node);
        self.build(heaps, span.prefix.into(), span.period.into(), |engine, gap| {
            engine.map(map, heaps - 1, engine.edge(heaps, span.edge(gap)))
        })
    }

    /// For a leaf that is not [`NOTHING`].
    #[inline]
    fn map_leaf(&mut self, map: Map, leaf: Id) -> Work<Id> {
        match map {
            Map::Complement => Ok(NOTHING),
            Map::Label(label) => Ok(label),
            Map::OneMore => self.counts.one_more(leaf, &self.meter),
            Map::Finish => Ok(if self.counts.finishes(leaf) { MEMBER } else { NOTHING }),
        }
    }
}

fn common_period(one: u32, other: u32) -> u64 {
    // Nearly always so, and much quicker to see.
    if one == other || one == 1 || other == 1 {
        return one.max(other).into();
    }
    u64::from(one).lcm(&other.into())
}
