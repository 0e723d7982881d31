//! The positions of one cell, and whether there are any.
//!
//! A proof trusts only the answer `Empty`. It is given when adding positive multiples of the cell's
//! inequalities, and rounding as integers allow, yields `0 >= 1` (Fourier-Motzkin elimination).

use std::collections::BTreeMap;

use moore_rules::{Heap, Limits, Meter, Position, Stop};
use num_integer::Integer;

use crate::Guard;

const MAX_INEQUALITIES: usize = 2_000;

/// In the search for a point: the values tried for one unknown, and the steps in all.
const VALUES_TRIED: i128 = 24;
const MAX_STEPS: u32 = 5_000;

/// The gaps `start + steps * t` for all `t >= 0`, at which each guard lies in its range.
pub(crate) struct Cell<'a> {
    pub start: Vec<i128>,
    /// 0 for a gap that is fixed.
    pub steps: Vec<i128>,
    pub guards: &'a [Guard],
    /// Both ends are included.
    pub ranges: Vec<(Option<i128>, Option<i128>)>,
}

pub(crate) enum Content {
    Empty,
    /// The gaps of one position.
    Holds(Vec<i128>),
    Unknown,
}

/// For each list of coefficients `c`, the least `k` known to give `c * t + k >= 0`.
type System = BTreeMap<Vec<i128>, i128>;

impl Cell<'_> {
    /// A guard as a function of `t`: its value at 0, and its slopes.
    pub(crate) fn along(&self, guard: &Guard) -> (i128, Vec<i128>) {
        let times = |numbers: &[i128]| {
            guard.coefficients.iter().zip(numbers).map(|(a, b)| a * b).collect::<Vec<_>>()
        };
        (times(&self.start).iter().sum(), times(&self.steps))
    }

    /// A quick test that finds most empty cells: some guard's range holds no value with the
    /// remainder that the guard has here.
    pub(crate) fn misses_a_remainder(&self) -> bool {
        self.guards.iter().zip(&self.ranges).any(|(guard, &range)| {
            let (value, slopes) = self.along(guard);
            match (range, slopes.iter().fold(0, |divisor, slope| slope.gcd(&divisor))) {
                ((low, high), 0) => {
                    low.is_some_and(|low| value < low) || high.is_some_and(|high| value > high)
                }
                ((Some(low), Some(high)), divisor) => {
                    low + (value - low).rem_euclid(divisor) > high
                }
                _ => false,
            }
        })
    }

    pub(crate) fn content(&self, limits: &Limits<'_>) -> Result<Content, Stop> {
        if self.guards.is_empty() {
            return Ok(Content::Holds(self.start.clone()));
        }
        if self.misses_a_remainder() {
            return Ok(Content::Empty);
        }
        let mut system = System::new();
        for unknown in 0..self.steps.len() {
            add(
                &mut system,
                (0..self.steps.len()).map(|other| (other == unknown).into()).collect(),
                0,
            );
        }
        for (guard, &(low, high)) in self.guards.iter().zip(&self.ranges) {
            let (value, slopes) = self.along(guard);
            if let Some(high) = high {
                add(&mut system, slopes.iter().map(|slope| -slope).collect(), high - value);
            }
            if let Some(low) = low {
                add(&mut system, slopes, value - low);
            }
        }
        // Entry `i` bounds the unknowns from `i` on.
        let mut limits = limits.holding(bytes(&system))?;
        let mut systems = vec![system];
        for unknown in 0..self.steps.len() {
            let Some(smaller) = eliminate(&systems[unknown], unknown, &limits)? else {
                return Ok(Content::Unknown);
            };
            limits = limits.holding(bytes(&smaller))?;
            systems.push(smaller);
        }
        if systems[self.steps.len()].values().any(|&constant| constant < 0) {
            return Ok(Content::Empty);
        }
        let mut t = vec![0; self.steps.len()];
        let gaps =
            find_point(&systems, self.steps.len(), &mut t, &mut { MAX_STEPS }).and_then(|()| {
                let gap = |((start, step), t): ((&i128, &i128), i128)| {
                    t.checked_mul(*step)?.checked_add(*start)
                };
                self.start.iter().zip(&self.steps).zip(t).map(gap).collect()
            });
        Ok(gaps.map_or(Content::Unknown, Content::Holds))
    }
}

/// The position with these gaps, if its heaps fit 64 bits.
pub(crate) fn position_with_gaps(gaps: &[i128]) -> Option<Position> {
    let mut heaps = Vec::with_capacity(gaps.len());
    let mut heap: Heap = 0;
    for &gap in gaps {
        heap = heap.checked_add(gap.try_into().ok()?)?;
        heaps.push(heap);
    }
    Some(Position::sorting(heaps))
}

/// The memory of a system, with its tree half full and its coefficients in lists that grew.
fn bytes(system: &System) -> u64 {
    let unknowns = system.keys().next().map_or(0, Vec::len);
    (system.len() * 2 * (size_of::<(Vec<i128>, i128)>() + (unknowns + 2) * size_of::<i128>()))
        as u64
}

fn add(system: &mut System, mut coefficients: Vec<i128>, constant: i128) {
    let divisor = coefficients.iter().fold(0, |divisor, c| c.gcd(&divisor)).max(1);
    coefficients.iter_mut().for_each(|c| *c /= divisor);
    let constant = constant.div_euclid(divisor);
    system
        .entry(coefficients)
        .and_modify(|known| *known = constant.min(*known))
        .or_insert(constant);
}

/// What `system` implies without `unknown`, or `None` if that is too much to hold.
fn eliminate(system: &System, unknown: usize, limits: &Limits<'_>) -> Result<Option<System>, Stop> {
    let meter = Meter::new(*limits);
    let with_sign = |sign: i128| system.iter().filter(move |(c, _)| c[unknown].signum() == sign);
    let mut smaller: System = with_sign(0).map(|(c, &k)| (c.clone(), k)).collect();
    for ((lower, &k), (upper, &l)) in
        with_sign(1).flat_map(|lower| with_sign(-1).map(move |upper| (lower, upper)))
    {
        let mix = |a: i128, b: i128| {
            let sum =
                a.checked_mul(-upper[unknown])?.checked_add(b.checked_mul(lower[unknown])?)?;
            (sum != i128::MIN).then_some(sum)
        };
        let coefficients = lower.iter().zip(upper).map(|(&a, &b)| mix(a, b)).collect();
        let (Some(coefficients), Some(constant)) = (coefficients, mix(k, l)) else {
            return Ok(None);
        };
        add(&mut smaller, coefficients, constant);
        if smaller.len() > MAX_INEQUALITIES {
            return Ok(None);
        }
        limits.holding(bytes(&smaller))?;
        meter.spend(1)?;
    }
    Ok(Some(smaller))
}

/// Chooses the first `unknowns` entries of `t`, last first and each as small as will do.
fn find_point(
    systems: &[System],
    unknowns: usize,
    t: &mut [i128],
    steps_left: &mut u32,
) -> Option<()> {
    let Some(unknown) = unknowns.checked_sub(1) else { return Some(()) };
    *steps_left = steps_left.checked_sub(1)?;
    let mut low = 0;
    let mut high = i128::MAX;
    for (coefficients, &constant) in &systems[unknown] {
        let mut chosen = coefficients.iter().zip(&*t).skip(unknowns);
        let rest = chosen.try_fold(constant, |sum, (c, t)| sum.checked_add(c.checked_mul(*t)?))?;
        match coefficients[unknown] {
            0 => {}
            c @ 1.. => low = low.max(rest.div_euclid(c).checked_neg()?),
            c => high = high.min(rest.div_euclid(-c)),
        }
    }
    (low..=high.min(low.saturating_add(VALUES_TRIED))).find_map(|value| {
        t[unknown] = value;
        find_point(systems, unknown, t, steps_left)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Pattern;

    #[test]
    fn a_cell_with_a_position_is_never_called_empty_and_a_point_found_is_inside() {
        let guards = [vec![1, -1, 0], vec![1, -1, -2], vec![0, 3, 1]];
        let guards =
            guards.map(|coefficients| Guard { coefficients, cuts: vec![-2, -1, 0, 1, 4] }).to_vec();
        let pattern = Pattern { thresholds: vec![1, 0, 2], periods: vec![4, 2, 3], guards };
        let cell_of = |gaps: &[usize]| -> Vec<usize> {
            let value = |guard: &Guard| {
                guard.coefficients.iter().zip(gaps).map(|(a, &g)| a * g as i128).sum()
            };
            let classes = pattern.guards.iter().map(|guard| guard.class_of(value(guard)));
            (0..3).map(|gap| pattern.fold(gap, gaps[gap])).chain(classes).collect()
        };
        let occupied: std::collections::HashSet<Vec<usize>> =
            (0..64_000).map(|i| cell_of(&[i % 40, i / 40 % 40, i / 1600])).collect();
        let mut unknown = 0;
        for coordinates in (0..pattern.cell_count()).map(|cell| pattern.coordinates(cell)) {
            match pattern.cell(&coordinates).content(&Limits::default()).unwrap() {
                Content::Empty => assert!(!occupied.contains(&coordinates)),
                Content::Holds(gaps) => {
                    let gaps: Vec<usize> =
                        gaps.into_iter().map(|gap| gap.try_into().unwrap()).collect();
                    assert_eq!(cell_of(&gaps), coordinates);
                }
                Content::Unknown => unknown += 1,
            }
        }
        assert!(unknown * 100 < pattern.cell_count(), "{unknown} cells were left open");
    }
}
