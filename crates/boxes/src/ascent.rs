//! Follows the digits of heaps that are to ascend, each up to a bound.

/// What the digits so far leave open. They come as a [`State`](crate::State) reads them.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Ascent {
    /// A bit for each heap whose digits so far are those of the next.
    ties: u32,
    /// A bit for each heap whose digits so far are those of its bound.
    at_bound: u32,
    /// A bit for each heap whose digits so far are those of its floor.
    at_floor: u32,
    /// Whether the heap to be read is tied with the one just read, whose digit was 1.
    is_below_a_one: bool,
}

impl Ascent {
    /// Before any digit of so many heaps, of which those at the indices `bounded` have a bound.
    pub(crate) fn new(heaps: usize, bounded: impl Iterator<Item = usize>) -> Self {
        let at_bound = bounded.fold(0, |bits, heap| bits | 1 << heap);
        Self { ties: (1 << (heaps - 1)) - 1, at_bound, at_floor: 0, is_below_a_one: false }
    }

    /// The same for labelled heaps, which need not ascend. Each has a bound.
    pub(crate) fn of_labelled(heaps: usize) -> Self {
        Self { ties: 0, ..Self::new(heaps, 0..heaps) }
    }

    /// Each heap that has a bound has a floor too.
    pub(crate) fn with_floors(self) -> Self {
        Self { at_floor: self.at_bound, ..self }
    }

    /// After a `digit` of one `heap`, unless that puts it below its floor.
    pub(crate) fn above_floor(
        mut self,
        heap: usize,
        digit: bool,
        digit_of_floor: bool,
    ) -> Option<Self> {
        if digit != digit_of_floor && self.at_floor >> heap & 1 == 1 {
            self.at_floor ^= 1 << heap;
            return digit.then_some(self);
        }
        Some(self)
    }

    /// After a `digit` of one `heap`, unless that puts it above the next heap or above its bound.
    pub(crate) fn read(mut self, heap: usize, digit: bool, digit_of_bound: bool) -> Option<Self> {
        let own = 1 << heap;
        for (equals, other) in
            [(&mut self.ties, self.is_below_a_one), (&mut self.at_bound, digit_of_bound)]
        {
            match (digit, other) {
                (true, false) if *equals & own != 0 => return None,
                (false, true) => *equals &= !own,
                _ => {}
            }
        }
        self.is_below_a_one = digit && self.ties & own >> 1 != 0;
        Some(self)
    }

    /// After the last digit: the number of distinct orders of the heaps. 32! fits.
    pub(crate) fn arrangements(self, heaps: usize) -> u128 {
        let mut equal = 1;
        (1..heaps).fold(1, |orders, heap| {
            equal = if self.ties >> (heap - 1) & 1 == 1 { equal + 1 } else { 1 };
            orders * (heap as u128 + 1) / equal
        })
    }
}
