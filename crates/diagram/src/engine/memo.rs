//! A flat hash table from a pair of numbers to an id.

use moore_rules::Meter;

use super::{halt::Work, id::Id};

/// The first number of a key is never 0, so a slot of zeros is free.
type Slot = [u32; 3];

const FIRST_SLOTS: usize = 16;

/// Slots between two looks at the clock, while a table is moved.
const SLOTS_PER_CHECK: usize = 1 << 20;

#[derive(Default)]
pub(super) struct Memo {
    slots: Vec<Slot>,
    len: usize,
}

impl Memo {
    #[inline]
    pub(super) fn get(&self, key: [u32; 2]) -> Option<Id> {
        let mut place = home(key, self.slots.len());
        loop {
            let &[first, second, id] = self.slots.get(place)?;
            if [first, second] == key {
                return Some(id);
            }
            if first == 0 {
                return None;
            }
            place = after(place, self.slots.len());
        }
    }

    /// Adds a key that is not there.
    pub(super) fn insert(&mut self, key: [u32; 2], id: Id, meter: &Meter<'_>) -> Work<()> {
        if self.len >= self.slots.len() / 4 * 3 {
            self.grow(meter)?;
        }
        put(&mut self.slots, [key[0], key[1], id]);
        self.len += 1;
        Ok(())
    }

    pub(super) fn clear(&mut self, meter: &Meter<'_>) {
        meter.release(size_of_val(&self.slots[..]));
        *self = Self::default();
    }

    #[cold]
    fn grow(&mut self, meter: &Meter<'_>) -> Work<()> {
        let count = FIRST_SLOTS.max(2 * self.slots.len());
        meter.keep(count * size_of::<Slot>())?;
        let mut slots = vec![[0; 3]; count];
        for part in self.slots.chunks(SLOTS_PER_CHECK) {
            part.iter().filter(|slot| slot[0] != 0).for_each(|&slot| put(&mut slots, slot));
            if part.len() == SLOTS_PER_CHECK {
                meter.check()?;
            }
        }
        meter.release(size_of_val(&self.slots[..]));
        self.slots = slots;
        Ok(())
    }
}

#[inline]
fn put(slots: &mut [Slot], slot: Slot) {
    let mut place = home([slot[0], slot[1]], slots.len());
    while slots[place][0] != 0 {
        place = after(place, slots.len());
    }
    slots[place] = slot;
}

/// The high bits of the hash choose the slot, so that a table is moved in the order of its slots.
#[inline]
fn home(key: [u32; 2], slots: usize) -> usize {
    scale(mix(u64::from(key[0]) << 32 | u64::from(key[1])), slots)
}

/// Spreads every bit of `word` over the high bits.
#[inline]
pub(super) fn mix(word: u64) -> u64 {
    const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;
    let product = word.wrapping_mul(GOLDEN_RATIO);
    (product ^ product >> 32).wrapping_mul(GOLDEN_RATIO)
}

/// A hash as one of so many slots.
#[inline]
#[expect(clippy::cast_possible_truncation, reason = "it is below `slots`")]
pub(super) fn scale(hash: u64, slots: usize) -> usize {
    ((u128::from(hash) * slots as u128) >> 64) as usize
}

#[inline]
pub(super) fn after(place: usize, slots: usize) -> usize {
    if place + 1 == slots { 0 } else { place + 1 }
}
