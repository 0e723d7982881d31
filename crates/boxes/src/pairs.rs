//! A table from pairs of numbers to numbers.

use hashbrown::HashTable;
use moore_rules::{Meter, Stop};

/// Makes room for one more entry in `table`, and counts what it grows by.
#[inline]
pub(crate) fn make_room<T>(
    table: &mut HashTable<T>,
    hash: impl Fn(&T) -> u64,
    meter: &Meter<'_>,
) -> Result<(), Stop> {
    if table.len() == table.capacity() {
        let before = table.allocation_size();
        meter.room_for(2 * before)?;
        table.reserve(1, hash);
        meter.keep(table.allocation_size() - before)?;
    }
    Ok(())
}

/// A count of things that are numbered in 32 bits. More of them would take more memory than is allowed.
#[inline]
pub(crate) fn next_number(count: usize, meter: &Meter<'_>) -> Result<u32, Stop> {
    match u32::try_from(count) {
        Ok(number) if number < u32::MAX => Ok(number),
        _ => Err(meter.room_for(usize::MAX).err().unwrap_or(Stop::Steps)),
    }
}

#[derive(Default)]
pub(crate) struct Pairs(HashTable<([u32; 2], u32)>);

impl Pairs {
    #[inline]
    fn hash([first, second]: [u32; 2]) -> u64 {
        let product =
            u128::from(u64::from(first) << 32 | u64::from(second)) * 0x9E37_79B9_7F4A_7C15;
        let [high, low] = [product >> 64, product & u128::from(u64::MAX)];
        u64::try_from(high ^ low).expect("two halves")
    }

    #[inline]
    pub(crate) fn get(&self, pair: [u32; 2]) -> Option<u32> {
        self.0.find(Self::hash(pair), |(other, _)| *other == pair).map(|&(_, number)| number)
    }

    /// Adds a pair that it lacks.
    #[inline]
    pub(crate) fn add(
        &mut self,
        pair: [u32; 2],
        number: u32,
        meter: &Meter<'_>,
    ) -> Result<(), Stop> {
        let hash = |&(pair, _): &([u32; 2], u32)| Self::hash(pair);
        make_room(&mut self.0, hash, meter)?;
        self.0.insert_unique(Self::hash(pair), (pair, number), hash);
        Ok(())
    }
}
