//! The options that a diagram calls losses, without listing the others.
//!
//! A move among 50 heaps can have 10^23 options. So an option is built from its smallest heap up while
//! the diagram reads it, and each state from which no loss can be reached is remembered.

use std::collections::HashSet;

use moore_rules::{Game, Heap, Limits, Meter};

use super::touched::Touched;
use crate::error::Result;

/// What a diagram makes of the gaps of a position.
pub(super) trait Paths {
    /// The child of a node of some level. The first level has the one node 0.
    fn child(&self, level: usize, node: u32, gap: Heap) -> u32;

    /// Whether a path that ends at this child of the last level is a loss.
    fn is_loss(&self, end: u32) -> bool;
}

/// Up to `most` losing options of `heaps`, in dictionary order, and whether those are all.
pub(super) fn losing_options(
    paths: &impl Paths,
    game: &Game,
    heaps: &[Heap],
    most: usize,
    limits: &Limits<'_>,
) -> Result<(Vec<Vec<Heap>>, bool)> {
    let mut walk = Walk {
        paths,
        heaps,
        cap: game.cap().unwrap_or(Heap::MAX),
        counts: game.counts_from(heaps),
        wanted: most.saturating_add(1),
        option: Vec::new(),
        found: Vec::new(),
        dead_ends: HashSet::new(),
        limits: *limits,
        meter: Meter::new(*limits),
    };
    walk.extend(0, Touched::default())?;
    let is_complete = walk.found.len() <= most;
    walk.found.truncate(most);
    Ok((walk.found, is_complete))
}

struct Walk<'a, P> {
    paths: &'a P,
    heaps: &'a [Heap],
    cap: Heap,
    /// The numbers of heaps that a move may touch, ascending.
    counts: Vec<usize>,
    wanted: usize,
    /// The heaps chosen so far.
    option: Vec<Heap>,
    found: Vec<Vec<Heap>>,
    /// Each by its level and its node.
    dead_ends: HashSet<(usize, u32, Touched)>,
    /// What is left beside `found` and `dead_ends`.
    limits: Limits<'a>,
    meter: Meter<'a>,
}

impl<P: Paths> Walk<'_, P> {
    /// A table that doubles as it grows takes up to this many times what it holds.
    const SLACK: u64 = 4;

    fn extend(&mut self, node: u32, mut touched: Touched) -> Result<()> {
        self.meter.spend(1)?;
        let level = self.option.len();
        let Some(&heap) = self.heaps.get(level) else { return self.finish(node, touched) };
        if !self.allows(touched.fewest, touched.most + self.heaps.len() - level) {
            return Ok(());
        }
        touched.most = touched.most.min(self.enough());
        let state = (level, node, touched);
        if self.dead_ends.contains(&state) {
            return Ok(());
        }
        let found_before = self.found.len();
        let floor = state.2.floor();
        for size in floor.max(heap.saturating_sub(self.cap))..=heap {
            let mut next = state.2.clone();
            next.read(self.heaps, self.cap, level, size);
            self.option.push(size);
            self.extend(self.paths.child(level, node, size - floor), next)?;
            self.option.pop();
            if self.found.len() == self.wanted {
                break;
            }
        }
        if self.found.len() == found_before {
            self.limits = self.limits.holding(Self::SLACK * state.2.bytes())?;
            self.dead_ends.insert(state);
        }
        Ok(())
    }

    fn finish(&mut self, end: u32, mut touched: Touched) -> Result<()> {
        if !self.paths.is_loss(end) {
            return Ok(());
        }
        touched.finish(self.heaps, self.cap);
        if self.allows(touched.fewest, touched.most) {
            self.limits = self.limits.holding(Self::SLACK * size_of_val(self.heaps) as u64)?;
            self.found.push(self.option.clone());
        }
        Ok(())
    }

    /// Past this it does not matter how many heaps could be touched, so more states are alike.
    fn enough(&self) -> usize {
        let largest = self.counts.last().copied().unwrap_or(0);
        if largest == self.counts.len() { 1 } else { largest }
    }

    /// Whether a move may touch some number of heaps from `fewest` to `most`.
    fn allows(&self, fewest: usize, most: usize) -> bool {
        let least_allowed = self.counts.get(self.counts.partition_point(|&count| count < fewest));
        least_allowed.is_some_and(|&count| count <= most.max(fewest))
    }
}

#[cfg(test)]
mod tests {
    use moore_rules::{Position, Ruleset};

    use super::*;
    use crate::solver::approaches::diagram::subtraction_walk;

    /// Calls a position a loss if this number divides its sum of gaps, each times its level.
    struct Weighted(u32);

    impl Paths for Weighted {
        fn child(&self, level: usize, node: u32, gap: Heap) -> u32 {
            let sum = u64::from(node) + (level as u64 + 1) * (gap % u64::from(self.0));
            u32::try_from(sum % u64::from(self.0)).unwrap()
        }

        fn is_loss(&self, end: u32) -> bool {
            end == 0
        }
    }

    #[test]
    fn the_walk_finds_what_listing_every_option_finds() {
        let mut random = fastrand::Rng::with_seed(12);
        for _ in 0..6000 {
            let count = random.u64(1..=8);
            let cap = Some(random.u64(1..=4));
            let take = (count <= 6 && random.bool()).then(|| [(); 3].map(|()| random.u64(1..=5)));
            let cap = cap.filter(|_| take.is_none());
            let game = match random.u8(..5) {
                0 | 1 => Game::new(random.u64(1..=count), cap),
                2 => Game::touching_or_all([random.u64(1..=count)], cap),
                _ => Game::touching([random.u64(1..=count), random.u64(1..=count)], cap),
            };
            let game = take.into_iter().try_fold(game.unwrap(), Game::with_take).unwrap();
            let base = [0, 0, Heap::MAX - 9][random.usize(..3)];
            let spread = random.u64(1..=9);
            let heaps: Vec<Heap> = (0..count).map(|_| base + random.u64(..=spread)).collect();
            let position = Position::sorting(heaps);
            let paths = Weighted(random.u32(1..=7));

            let mut expected = Vec::new();
            game.for_each_option(position.heaps(), &mut |option| {
                let gaps = Position::sorting(option).gaps().into_iter().enumerate();
                if gaps.fold(0, |node, (level, gap)| paths.child(level, node, gap)) == 0 {
                    expected.push(option.to_vec());
                }
            });
            expected.sort();
            expected.dedup();
            let most = [1, 5, usize::MAX][random.usize(..3)];
            let is_complete = expected.len() <= most;
            expected.truncate(most);
            let (heaps, limits) = (position.heaps(), &Limits::default());
            let found = match game.take() {
                Some(amounts) => {
                    subtraction_walk::losing_options(&paths, &game, amounts, heaps, most, limits)
                }
                None => losing_options(&paths, &game, heaps, most, limits),
            };
            assert_eq!(found.unwrap(), (expected, is_complete), "{game}: {position}");
        }
    }
}
