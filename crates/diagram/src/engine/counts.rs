//! The leaves of ways: how many heaps a move may have touched, besides the one that becomes the smallest.
//!
//! [`NOTHING`] says that there is no way, and [`MEMBER`] that the only way touches no heap. A count is
//! forgotten once one more heap would take it past every allowed count.

use bitvec::prelude::*;
use fxhash::FxHashMap;
use moore_rules::Meter;

use super::{
    halt::{Halt, Work},
    id::{Id, MEMBER, NOTHING},
};

/// What a set takes besides its bits, in the list and in the index.
const BYTES_PER_SET: usize = 160;

pub(super) enum Counts {
    /// Any count from 1 to `most` is allowed, so only the least matters. A leaf is that count plus 1.
    Least { most: Id },
    /// A leaf names a set of counts.
    Sets(Sets),
}

pub(super) struct Sets {
    /// Ascending.
    allowed: Vec<usize>,
    sets: Vec<BitVec>,
    leaves: FxHashMap<BitVec, Id>,
}

impl Counts {
    /// For a game whose moves touch one of the `allowed` numbers of heaps, which ascend.
    pub(super) fn new(allowed: Vec<usize>) -> Self {
        let most = allowed.last().copied().unwrap_or(1);
        if let Some(most) = Id::try_from(most).ok().filter(|_| most == allowed.len()) {
            return Self::Least { most };
        }
        let sets = vec![bitvec![0; most], (0..most).map(|count| count == 0).collect()];
        let leaves = sets.iter().cloned().zip([NOTHING, MEMBER]).collect();
        Self::Sets(Sets { allowed, sets, leaves })
    }

    /// The ways of either of two leaves, of which neither is [`NOTHING`].
    pub(super) fn unite(&mut self, one: Id, other: Id, meter: &Meter<'_>) -> Work<Id> {
        match self {
            Self::Least { .. } => Ok(one.min(other)),
            Self::Sets(known) => {
                known.leaf(known.sets[one as usize].clone() | &known.sets[other as usize], meter)
            }
        }
    }

    /// The same ways, with one more heap touched.
    pub(super) fn one_more(&mut self, leaf: Id, meter: &Meter<'_>) -> Work<Id> {
        match self {
            Self::Least { most } => Ok(if (1..*most).contains(&leaf) { leaf + 1 } else { NOTHING }),
            Self::Sets(known) => {
                let mut set = known.sets[leaf as usize].clone();
                set.insert(0, false);
                set.pop();
                known.leaf(set, meter)
            }
        }
    }

    /// Whether touching one more heap makes one of the ways a move.
    pub(super) fn finishes(&self, leaf: Id) -> bool {
        match self {
            Self::Least { .. } => leaf != NOTHING,
            Self::Sets(known) => {
                known.allowed.iter().any(|&count| known.sets[leaf as usize][count - 1])
            }
        }
    }
}

impl Sets {
    fn leaf(&mut self, set: BitVec, meter: &Meter<'_>) -> Work<Id> {
        if let Some(&leaf) = self.leaves.get(&set) {
            return Ok(leaf);
        }
        meter.keep(BYTES_PER_SET + set.len() / 2)?;
        let leaf = Id::try_from(self.sets.len()).map_err(|_| Halt)?;
        self.leaves.insert(set.clone(), leaf);
        self.sets.push(set);
        Ok(leaf)
    }
}
