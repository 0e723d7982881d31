//! A slice that crosses the walls of a game.
//!
//! Walls meet at the empty position, so a slice whose other gaps are 0 lies in most of them, or to
//! one side. This one holds the other gaps away from 0.

use std::{cmp::Reverse, collections::BTreeMap};

use moore_rules::Heap;

use super::{
    axis::Axes,
    cells::Slice,
    coordinates::{Coordinate, Fixed, Size},
};
use crate::error::Result;

/// A candidate is judged at so many cells each way.
const SAMPLES: usize = 12;

/// A wall is crossed if this many samples lie on each side.
const CLEAR_SIDE: usize = SAMPLES * SAMPLES / 10;

/// Two gaps as axes, and a value for each other.
#[derive(Clone)]
struct Candidate {
    across: usize,
    up: usize,
    gaps: Vec<Heap>,
}

/// More is better: the walls crossed, then how evenly they divide the slice, then small heaps.
type Merit = (usize, usize, Reverse<Heap>);

impl Slice {
    /// A slice by two gaps that crosses as many `walls` as it can, or with none the one by `g0` and
    /// `g1`. A wall has a weight for each gap, and is where their weighted sum is 0.
    ///
    /// ```
    /// use moore_nim::slice::{Size, Slice};
    ///
    /// // The walls g0 = g2 and g1 = g3.
    /// let walls = [[1, 0, -1, 0], [0, 1, 0, -1]];
    /// let slice = Slice::crossing(4, &walls, Size { width: 20, height: 20 })?;
    /// assert!(slice.fixed().len() == 2 && slice.fixed().iter().all(|gap| gap.first == 10));
    /// # Ok::<(), moore_nim::Error>(())
    /// ```
    pub fn crossing(heaps: usize, walls: &[impl AsRef<[i64]>], size: Size) -> Result<Self> {
        let plain = Self::new(heaps, Axes::default(), size, &[])?;
        let walls: Vec<&[i64]> = walls.iter().map(AsRef::as_ref).collect();
        let is_in_a_wall = |&gap: &usize| {
            walls.iter().any(|wall| wall.get(gap).is_some_and(|&weight| weight != 0))
        };
        let involved: Vec<usize> = (0..heaps).filter(is_in_a_wall).collect();
        let pairs =
            involved.iter().flat_map(|&across| involved.iter().map(move |&up| (across, up)));
        let best = pairs
            .filter(|(across, up)| across != up)
            .map(|(across, up)| Candidate { across, up, gaps: vec![0; heaps] })
            .map(|candidate| candidate.improved(&involved, &walls, size))
            .min_by_key(|&(_, merit)| Reverse(merit));
        let Some((Candidate { across, up, gaps }, (1.., ..))) = best else { return Ok(plain) };
        let held = gaps.iter().enumerate().filter(|(_, value)| **value > 0);
        let fixed: Vec<Fixed> =
            held.map(|(gap, &value)| Fixed::at(Coordinate::Gap(gap), value)).collect();
        Self::new(heaps, Axes::gaps(across, up), size, &fixed)
    }
}

impl Candidate {
    /// Gives each other gap of the walls its best value in turn, twice over.
    fn improved(mut self, involved: &[usize], walls: &[&[i64]], size: Size) -> (Self, Merit) {
        // Even, since many games have no loss where some gap is odd.
        let quarters = |side: usize| (1..=4).map(move |part| (side * part / 8 * 2).max(2) as Heap);
        let values: Vec<Heap> = quarters(size.height).chain(quarters(size.width)).collect();
        let others: Vec<usize> =
            involved.iter().copied().filter(|gap| ![self.across, self.up].contains(gap)).collect();
        others.iter().for_each(|&gap| self.gaps[gap] = values[1]);
        let mut best = self.merit(walls, size);
        for &gap in others.iter().chain(&others) {
            for &value in &values {
                let mut changed = self.clone();
                changed.gaps[gap] = value;
                let merit = changed.merit(walls, size);
                if merit > best {
                    (self, best) = (changed, merit);
                }
            }
        }
        (self, best)
    }

    fn merit(&self, walls: &[&[i64]], size: Size) -> Merit {
        let middle = |part: usize, side: usize| ((2 * part + 1) * side / (2 * SAMPLES)) as Heap;
        let mut gaps = self.gaps.clone();
        let mut sides = vec![[0; 2]; walls.len()];
        let mut pieces: BTreeMap<u128, usize> = BTreeMap::new();
        for sample in 0..SAMPLES * SAMPLES {
            gaps[self.across] = middle(sample % SAMPLES, size.width);
            gaps[self.up] = middle(sample / SAMPLES, size.height);
            let mut piece = 0_u128;
            for (wall, sides) in walls.iter().zip(&mut sides) {
                let term = |(&weight, &gap): (&i64, &Heap)| i128::from(weight) * i128::from(gap);
                let is_above = wall.iter().zip(&gaps).map(term).sum::<i128>() >= 0;
                sides[usize::from(is_above)] += 1;
                piece = piece.rotate_left(1) ^ u128::from(is_above);
            }
            *pieces.entry(piece).or_default() += 1;
        }
        let crossed = sides.iter().filter(|sides| sides.iter().all(|&side| side >= CLEAR_SIDE));
        // A sum of roots is largest for many pieces of one size.
        let evenness = pieces.values().map(|samples| (samples << 16).isqrt()).sum();
        (crossed.count(), evenness, Reverse(self.gaps.iter().sum()))
    }
}
