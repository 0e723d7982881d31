//! How much of each wave falls to a rank, counted without listing its blocks.

use super::{Problem, share::Share};
use crate::index;

/// Counting may take this many steps, which is about a second.
const MOST_STEPS: usize = 1 << 31;

/// It may keep this many sums. A thin board can have billions of waves.
const MOST_SUMS: usize = 1 << 20;

/// The most that a rank has of any one wave.
#[derive(Debug, Clone, Copy)]
pub(super) struct Peaks {
    pub own: f64,
    pub halo: f64,
    /// What it sends to other ranks.
    pub lent: f64,
}

impl Peaks {
    /// A block counts as `weight(floor)`. `whole` is at least the weight of any whole wave, and stands
    /// in where counting would be slow.
    pub(super) fn of(
        problem: &Problem,
        share: &Share,
        low_heaps: usize,
        weight: impl Fn(usize) -> f64,
        whole: f64,
    ) -> Self {
        let roles: [&dyn Fn(usize) -> bool; 3] =
            [&|size| share.owns(size), &|size| share.borrows(size), &|size| share.lends(size)];
        let [own, halo, lent] = match by_wave(problem, low_heaps, weight, &roles) {
            Some(loads) => [0, 1, 2].map(|role| loads[role].iter().copied().fold(0.0, f64::max)),
            None => [whole; 3],
        };
        Self { own, halo, lent }
    }
}

/// For each of `classes` of largest heaps, the weight of its blocks in each wave; unless that is slow to count.
pub(super) fn by_wave(
    problem: &Problem,
    low_heaps: usize,
    weight: impl Fn(usize) -> f64,
    classes: &[impl Fn(usize) -> bool],
) -> Option<Vec<Vec<f64>>> {
    let ceiling: Vec<usize> =
        problem.board.ceiling().heaps()[low_heaps..].iter().copied().map(index).collect();
    let (&max, smaller) = ceiling.split_last().expect("there are high heaps");
    let waves = ceiling.iter().sum::<usize>() + 1;
    let steps = (waves - max).saturating_mul(max).saturating_mul(smaller.len());
    if steps > MOST_STEPS || waves.saturating_mul(classes.len()) > MOST_SUMS {
        return None;
    }
    let add = |sums: &mut [f64], terms: &[f64]| {
        sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += term);
    };
    // Entry `h` has the weight, by their total, of the choices of high heaps `0..=h` up to the size in hand.
    let mut so_far = vec![Vec::new(); smaller.len()];
    let mut loads = vec![vec![0.0; waves]; classes.len()];
    for size in 0..=max {
        if size <= smaller[0] {
            so_far[0].push(weight(size));
        }
        for heap in (1..smaller.len()).filter(|&heap| size <= smaller[heap]) {
            let [before, own] = so_far.get_disjoint_mut([heap - 1, heap]).expect("they differ");
            own.resize(size + before.len(), 0.0);
            add(&mut own[size..], before);
        }
        for (load, _) in loads.iter_mut().zip(classes).filter(|(_, holds)| holds(size)) {
            add(&mut load[size..], &so_far[smaller.len() - 1]);
        }
    }
    Some(loads)
}

/// The positions in a block with this floor.
pub(super) fn positions(problem: &Problem, low_heaps: usize, floor: usize) -> f64 {
    problem.board.offset(low_heaps - 1, floor as u64 + 1) as f64
}

/// For each rank, its positions in each wave; unless that is slow to count.
pub(crate) fn positions_by_wave(
    problem: &Problem,
    share: &Share,
    low_heaps: usize,
) -> Option<Vec<Vec<f64>>> {
    let classes: Vec<_> =
        (0..share.ranks).map(|rank| move |size| share.owner(size) == rank).collect();
    by_wave(problem, low_heaps, |floor| positions(problem, low_heaps, floor), &classes)
}
