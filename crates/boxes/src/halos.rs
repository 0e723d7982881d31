//! The halos of one level that have been solved. They are always compared in full.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use hashbrown::HashTable;
use moore_rules::{Meter, Stop};

use crate::{
    boxes::Id,
    pairs::{make_room, next_number},
};

/// 32 bits of a halo's hash. The table keeps them, so that it can grow without reading any halo.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Tag(u32);

impl Tag {
    #[inline]
    pub(crate) fn of(halo: &[Id]) -> Self {
        Self((FixedState::default().hash_one(halo) >> 32) as u32)
    }

    /// The table reads both ends of a hash.
    #[inline]
    fn hash(self) -> u64 {
        u64::from(self.0) << 32 | u64::from(self.0)
    }
}

#[derive(Default)]
pub(crate) struct Halos {
    /// Each halo, and then its box. All have one length.
    rows: Vec<Id>,
    index: HashTable<(Tag, u32)>,
}

impl Halos {
    /// The box that has this halo, if it is known.
    #[inline]
    pub(crate) fn get(&self, tag: Tag, halo: &[Id]) -> Option<Id> {
        let row = |number: u32| &self.rows[number as usize * (halo.len() + 1)..][..=halo.len()];
        let is_it = |&(other, number): &(Tag, u32)| other == tag && row(number).starts_with(halo);
        self.index.find(tag.hash(), is_it).map(|&(_, number)| row(number)[halo.len()])
    }

    pub(crate) fn add(
        &mut self,
        tag: Tag,
        halo: &[Id],
        id: Id,
        meter: &Meter<'_>,
    ) -> Result<(), Stop> {
        let hash = |&(tag, _): &(Tag, u32)| tag.hash();
        let number = next_number(self.index.len(), meter)?;
        meter.reserve(&mut self.rows, halo.len() + 1)?;
        make_room(&mut self.index, hash, meter)?;
        self.index.insert_unique(tag.hash(), (tag, number), hash);
        self.rows.extend_from_slice(halo);
        self.rows.push(id);
        Ok(())
    }

    pub(crate) fn bytes(&self) -> usize {
        self.rows.capacity() * size_of::<Id>() + self.index.allocation_size()
    }
}
