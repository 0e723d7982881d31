//! The positions at which an automaton is compared with the interpreter. They are the same on every run.

use fastrand::Rng;
use moore_rules::{Family, Heap, Limits, MAX_HEAPS, Position, Stop};

use super::rule::Automaton;
use crate::profiles::cell::{Cell, Content, position_with_gaps};

const SEED: u64 = 1910;

/// So many of the first games are sampled, and so many on each side of the last that differs.
const NEIGHBOURS: usize = 8;
const MANY_HEAPS: [usize; 10] = [31, 32, 64, 65, 100, 255, 256, 500, MAX_HEAPS - 1, MAX_HEAPS];

/// The samples of one game have about this many heaps in all.
const HEAPS_PER_GAME: usize = 2_000;

/// How far out a sample lies: its gaps sum to at most about this.
const REACHES: [Heap; 5] = [0, 1 << 8, 1 << 20, 1 << 40, 1 << 62];

/// How often a gap is drawn again because no loss could follow it.
const REDRAWS: usize = 40;

/// The numbers of heaps that are sampled, ascending.
pub(super) fn heap_counts(family: &Family, rule: &Automaton) -> Vec<usize> {
    let least = family.least_heaps();
    let settled = least + rule.setting.more_heaps.threshold;
    let mut counts: Vec<usize> = (least..least + NEIGHBOURS)
        .chain(settled.saturating_sub(NEIGHBOURS)..settled + NEIGHBOURS)
        .chain(MANY_HEAPS)
        .filter(|heaps| (least..=MAX_HEAPS).contains(heaps))
        .collect();
    counts.sort_unstable();
    counts.dedup();
    counts
}

/// Positions with so many heaps, at all distances. Losses are rare, so most are steered towards one,
/// and some of those are then changed in one gap.
pub(super) fn positions(
    heaps: usize,
    rule: &Automaton,
    limits: &Limits<'_>,
) -> Result<Vec<Position>, Stop> {
    let mut sampler = Sampler { rule, rng: Rng::with_seed(SEED + heaps as u64), most_gap: 0 };
    let mut positions = Vec::new();
    for empty in [0, heaps / 2, heaps] {
        let corner: Vec<Heap> =
            (0..heaps).map(|at| if at < empty { 0 } else { Heap::MAX }).collect();
        positions.push(Position::sorting(corner));
    }
    let count = (HEAPS_PER_GAME / heaps).max(REACHES.len());
    for reach in REACHES.into_iter().cycle().take(count) {
        limits.check()?;
        sampler.most_gap = reach / heaps as Heap;
        let mut gaps = sampler.towards_a_loss(heaps, limits)?;
        if sampler.rng.bool() {
            let changed = sampler.rng.usize(..heaps);
            gaps[changed] = sampler.gap();
        }
        positions.extend(position_with_gaps(&gaps.into_iter().map(i128::from).collect::<Vec<_>>()));
    }
    Ok(positions)
}

struct Sampler<'a> {
    rule: &'a Automaton,
    rng: Rng,
    most_gap: Heap,
}

impl Sampler<'_> {
    /// Some gaps are small, since rules tell those apart.
    fn gap(&mut self) -> Heap {
        let small = self.rng.u64(..=self.rule.gaps.len() as Heap);
        small + if self.rng.u8(..3) == 0 { 0 } else { self.rng.u64(..=self.most_gap) }
    }

    fn towards_a_loss(&mut self, heaps: usize, limits: &Limits<'_>) -> Result<Vec<Heap>, Stop> {
        let rule = self.rule;
        let mut gaps = Vec::new();
        let mut state = 0;
        for _ in 0..REDRAWS {
            gaps = self.guarded_gaps(limits)?;
            let start = rule.start(heaps, &rule.guard_values(&gaps));
            state = gaps.iter().fold(start, |state, &gap| rule.after_gap(state, gap));
            if rule.may_lose(state) {
                break;
            }
        }
        while gaps.len() < heaps {
            limits.check()?;
            let redraws = if rule.may_lose(state) { REDRAWS } else { 0 };
            let hopeful = std::iter::repeat_with(|| self.gap())
                .take(redraws)
                .find(|&gap| rule.may_lose(rule.after_gap(state, gap)));
            let gap = hopeful.unwrap_or_else(|| self.gap());
            state = rule.after_gap(state, gap);
            gaps.push(gap);
        }
        Ok(gaps)
    }

    /// The gaps that the guards read, often with one guard next to one of its cuts.
    fn guarded_gaps(&mut self, limits: &Limits<'_>) -> Result<Vec<Heap>, Stop> {
        let setting = &self.rule.setting;
        let gaps: Vec<Heap> = (0..setting.guarded_gaps()).map(|_| self.gap()).collect();
        let Some(guard) = self.rng.choice(&setting.guards).filter(|_| self.rng.bool()) else {
            return Ok(gaps);
        };
        let value = guard.cuts[self.rng.usize(..guard.cuts.len())] + self.rng.i128(-3..3);
        let cell = Cell {
            start: gaps.iter().map(|&gap| gap.into()).collect(),
            steps: vec![1; gaps.len()],
            guards: std::slice::from_ref(guard),
            ranges: vec![(Some(value), Some(value))],
        };
        let Content::Holds(on_cut) = cell.content(limits)? else { return Ok(gaps) };
        Ok(on_cut.into_iter().map(Heap::try_from).collect::<Result<_, _>>().unwrap_or(gaps))
    }
}
