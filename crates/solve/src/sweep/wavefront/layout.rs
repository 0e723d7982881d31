//! What is fixed for a whole sweep: the sizes of blocks, their bands and planes, and the crossings.

use std::{collections::BTreeMap, ops::Range, sync::Arc};

use super::lanes::LANES;
use crate::{
    index,
    isa::Isa,
    sweep::{Problem, low, split::Split},
};

pub(super) struct Layout {
    pub split: Split,
    /// The largest of `amounts`.
    pub cap: usize,
    pub amounts: Arc<[usize]>,
    pub touches_all: bool,
    pub isa: Isa,
    /// The most high heaps that a move touches.
    pub high_touches: usize,
    /// For each high heap, where the planes of [`Layout::stored_touches`] start.
    /// Plane 0 holds the losses.
    pub first_plane: Vec<usize>,
    pub planes: usize,
    /// For each number of low heaps touched, the numbers of high heaps that complete a move. A move of
    /// all heaps has an entry of its own, at the end.
    pub completions: Vec<Vec<usize>>,
    /// The vectors of a block that one band holds.
    pub band_width: usize,
    pub vectors_per_bundle: usize,
    /// Indexed by [`Layout::crossings`].
    crossings: Vec<Vec<Crossing>>,
}

/// Bits that are ORed from a band of one block into a band of another, which is never an earlier band.
pub(super) struct Crossing {
    pub target_band: usize,
    pub source_band: usize,
    pub runs: Vec<BitRun>,
}

/// Consecutive bits, counted from the start of their bands.
#[derive(Debug, Clone, Copy)]
pub(super) struct BitRun {
    pub target: usize,
    pub source: usize,
    pub len: usize,
}

/// For how many numbers of heaps touched a block stores what it reaches by high heap `heap` and
/// larger ones. Only a move that has touched a smaller high heap asks.
pub(super) fn stored_touches(high_touches: usize, high_heaps: usize, heap: usize) -> usize {
    if heap == 0 { 0 } else { (high_touches - 1).min(high_heaps - heap) }
}

impl Layout {
    pub(super) fn new(problem: &Problem, low_heaps: usize) -> Self {
        let band_width = problem.tuning.vectors_per_band;
        let split = Split::new(problem, low_heaps);
        let high_heaps = split.high_heaps;
        let cap = index(problem.reach());
        let high_touches = problem.most_touched_of(high_heaps);
        let mut first_plane = Vec::new();
        let mut planes = 1;
        for heap in 0..high_heaps {
            first_plane.push(planes);
            planes += stored_touches(high_touches, high_heaps, heap);
        }
        let completions = (0..low::planes(problem, low_heaps))
            .map(|low| (1..=high_touches).filter(|high| problem.allows(low + high)).collect())
            .chain(problem.touches_all.then(|| vec![high_heaps]))
            .collect();
        let crossings = (0..=split.low_limit())
            .flat_map(|risen| (1..cap).map(move |depth| (risen, depth)))
            .map(|(risen, depth)| crossings(&split, band_width * LANES, risen, depth))
            .collect();
        Self {
            isa: problem.isa,
            split,
            cap,
            amounts: problem.amounts(),
            touches_all: problem.touches_all,
            high_touches,
            first_plane,
            planes,
            completions,
            band_width,
            vectors_per_bundle: problem.tuning.vectors_per_bundle,
            crossings,
        }
    }

    /// The bands that a block reaches.
    pub(super) fn bands(&self, floor: usize) -> usize {
        self.split.positions(floor).div_ceil(self.band_width * LANES)
    }

    /// The low ranks that a block has in a band.
    #[inline(always)]
    pub(super) fn ranks(&self, band: usize, floor: usize) -> Range<usize> {
        let first = band * self.band_width * LANES;
        let width = self.band_width * LANES;
        first..self.split.positions(floor).clamp(first, first + width)
    }

    /// The vectors that a block has in a plane of a band.
    #[inline(always)]
    pub(super) fn vectors(&self, band: usize, floor: usize) -> usize {
        self.ranks(band, floor).len().div_ceil(LANES)
    }

    #[inline(always)]
    pub(super) fn stored_touches(&self, heap: usize) -> usize {
        stored_touches(self.high_touches, self.split.high_heaps, heap)
    }

    /// Where bits go when a high heap drops to `sunk`, below a largest low heap of `risen`, and the
    /// two change sides.
    #[inline(always)]
    pub(super) fn crossings(&self, risen: usize, sunk: usize) -> &[Crossing] {
        &self.crossings[risen * (self.cap - 1) + (risen - sunk - 1)]
    }
}

/// `width` is that of a band, in bits.
fn crossings(split: &Split, width: usize, risen: usize, depth: usize) -> Vec<Crossing> {
    let Some(sunk) = risen.checked_sub(depth) else { return Vec::new() };
    let mut by_bands = BTreeMap::<_, Vec<_>>::new();
    split.for_each_crossing(risen, sunk, |target, source, whole| {
        let mut done = 0;
        while done < whole {
            let target = target + done;
            let source = source + done;
            let len = (whole - done).min(width - (target % width).max(source % width));
            let run = BitRun { target: target % width, source: source % width, len };
            by_bands.entry((target / width, source / width)).or_default().push(run);
            done += len;
        }
    });
    let crossing = |((target_band, source_band), runs)| Crossing { target_band, source_band, runs };
    by_bands.into_iter().map(crossing).collect()
}
