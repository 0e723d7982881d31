//! The results of blocks that are alike.
//!
//! Two blocks are of one *kind* if the formula reads the same numbers off their high heaps, such as the
//! same remainders. Then it has one value at each low rank in both.

use std::ops::Range;

use super::{lane::Lane, program::Program};
use crate::{Bounds, Flags};

/// The most memory, if every kind occurred at its full length. Each is read in order, and little of it
/// for a position, so it need not fit a cache.
const MAX_BYTES: usize = 64 << 20;

/// With more kinds, few would occur twice.
const MAX_KINDS: usize = 1 << 12;

/// What is kept of a formula's values at consecutive positions: truth values, or slots.
pub(super) trait Results: Clone + Default {
    const BITS: usize;

    fn len(&self) -> usize;

    /// Makes room for `len` in all, and no more.
    fn make_room(&mut self, len: usize);

    /// Appends those of the first lanes of a program that has just run.
    fn append_lanes<T: Lane>(&mut self, program: &Program<'_, T>, len: usize);

    fn append_part(&mut self, other: &Self, part: Range<usize>);
}

/// Whether the first output is other than 0.
impl Results for Flags {
    const BITS: usize = 1;

    fn len(&self) -> usize {
        self.len()
    }

    fn make_room(&mut self, len: usize) {
        self.reserve(len);
    }

    fn append_lanes<T: Lane>(&mut self, program: &Program<'_, T>, len: usize) {
        let numbers = &program.lanes_of(program.circuit.outputs[0])[..len];
        self.extend_by(numbers, |number| !number.is_zero());
    }

    fn append_part(&mut self, other: &Self, part: Range<usize>) {
        self.extend_from(other, part);
    }
}

/// The outputs as the digits of one number, if [`Circuit::slots`](crate::Circuit::slots) is some.
impl Results for Vec<u16> {
    const BITS: usize = u16::BITS as usize;

    fn len(&self) -> usize {
        self.len()
    }

    fn make_room(&mut self, len: usize) {
        self.reserve_exact(len - self.len());
    }

    fn append_lanes<T: Lane>(&mut self, program: &Program<'_, T>, len: usize) {
        let (circuit, first) = (program.circuit, self.len());
        self.resize(first + len, 0);
        for &output in &circuit.outputs {
            let (low, high) = circuit.bounds[output].finite().expect("the bounds are finite");
            let (low, radix) = (T::narrow(low), T::narrow(high - low + 1).low_bits());
            for (slot, number) in self[first..].iter_mut().zip(program.lanes_of(output)) {
                *slot = slot.wrapping_mul(radix).wrapping_add(number.wrapping_sub(&low).low_bits());
            }
        }
    }

    fn append_part(&mut self, other: &Self, part: Range<usize>) {
        self.extend_from_slice(&other[part]);
    }
}

pub(super) struct Kinds<R> {
    /// For each number that tells blocks apart, the least that it can be and how many values it has.
    digits: Vec<(i128, usize)>,
    /// For each kind, the results at as many low ranks as have been needed.
    results: Vec<R>,
    ranks: usize,
}

impl<R: Results> Kinds<R> {
    /// For blocks of up to so many `ranks`, told apart by numbers with these `bounds`, if all fit.
    pub(super) fn new(bounds: &[Bounds], ranks: usize, memory: usize) -> Option<Self> {
        let bytes_per_kind = (ranks * R::BITS).div_ceil(8) + 2 * size_of::<R>();
        let most = MAX_KINDS.min(memory.min(MAX_BYTES) / bytes_per_kind);
        let digits: Vec<_> = bounds.iter().map(|it| it.least_and_count()).collect::<Option<_>>()?;
        let kinds = digits.iter().try_fold(1, |kinds, &(_, values)| values.checked_mul(kinds))?;
        (kinds <= most).then(|| Self { digits, results: vec![R::default(); kinds], ranks })
    }

    /// What is remembered of the blocks with these numbers.
    pub(super) fn of(&mut self, numbers: impl Iterator<Item = i128>) -> &mut R {
        let kind = numbers.zip(&self.digits).fold(0, |kind, (number, &(least, values))| {
            kind * values + usize::try_from(number - least).expect("it is within its bounds")
        });
        self.results[kind].make_room(self.ranks);
        &mut self.results[kind]
    }
}
