//! Checks a tabulated rule on every profile.
//!
//! A move lowers each sorted heap by 0 to `m`, so it changes a gap by at most `m` and a guard by at
//! most its margin. Hence all positions of a profile have the same moves, and each move takes them
//! all to one cell of the rule. So it is enough to check one member of each profile. That member
//! need not be a position: the guards are treated as further coordinates, which moves shift. A
//! profile that fails is excused only if it is shown to hold no position.
//!
//! The moves are made one heap at a time, as in the sweep, though no code is shared with it.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use moore_rules::{Game, Heap, Measure, Observer, Position};
use rayon::prelude::*;

use crate::{
    Argument, Claim, Limits, Pattern,
    claim::Finding,
    limits::STOPPED,
    region::Content,
    tabulate::{INVALID, Table},
};

/// Profiles are handled this many at a time.
const BLOCK: usize = 1 << 12;

/// The limits are looked at after about this many lowerings.
const LOWERINGS_PER_LOOK: Heap = 1 << 16;

/// Bit `j` says that lowering exactly `j` heaps reaches the value in hand. Each gap has at least
/// two coordinates, so the limit on profiles keeps the number of heaps below 32.
type Counts = u32;

pub(crate) fn check(
    claim: &Claim,
    table: &Table,
    cap: Heap,
    limits: &Limits<'_>,
) -> Result<Finding, String> {
    let (game, profiles) = (claim.game(), &table.profiles);
    let mut values = vec![0; profiles.cells()];
    fill(profiles, &mut values, |_, coordinates| {
        table.values[cell_of(&table.pattern, profiles, coordinates)]
    });

    let allowed: Counts = game.counts(claim.heaps()).iter().map(|count| 1 << count).sum();
    let at_the_end = claim.measure().terminal_value(game.play());
    let largest = match claim.measure() {
        Measure::Outcome => 0,
        _ => values.iter().copied().filter(|&value| value != INVALID).max().unwrap_or(0),
    };
    let (mut doubt, mut fails) = (None, vec![false; values.len()]);
    for target in 0..=largest {
        let reached = reach(profiles, &values, target, cap, limits)?;
        // A position has no option of its own value, and one of each smaller value.
        fill(profiles, &mut fails, |profile, coordinates| match values[profile] {
            INVALID => true,
            value if is_terminal(game, &coordinates[..claim.heaps()]) => {
                u64::from(value) != at_the_end
            }
            value => value >= target && (value > target) != (reached[profile] & allowed != 0),
        });
        for (block, fails) in
            fails.chunks(BLOCK).enumerate().filter(|(_, fails)| fails.contains(&true))
        {
            crate::limits::go_on(limits)?;
            let failing = (0..fails.len()).into_par_iter().filter(|&at| fails[at]);
            let witnesses: Vec<_> =
                failing.filter_map(|at| witness(profiles, block * BLOCK + at)).collect();
            if let Some(smallest) = witnesses.iter().flatten().min() {
                return Ok(Finding::InconsistentAt(smallest.clone()));
            }
            doubt = doubt.or(witnesses.into_iter().find_map(Result::err));
        }
    }
    let argument =
        Argument::Finite { pattern: table.pattern.clone(), profiles: values.len() as u64 };
    doubt.map_or(Ok(Finding::Consistent(argument)), |reason| Err(reason.to_owned()))
}

/// Sets each entry of `out` to `entry(profile, its coordinates)`.
fn fill<T: Send>(profiles: &Pattern, out: &mut [T], entry: impl Fn(usize, &[usize]) -> T + Sync) {
    let axes: Vec<usize> = profiles.axes().collect();
    out.par_chunks_mut(BLOCK).enumerate().for_each(|(block, out)| {
        let mut coordinates = profiles.coordinates(block * BLOCK);
        for (profile, slot) in (block * BLOCK..).zip(out) {
            *slot = entry(profile, &coordinates);
            for (coordinate, &size) in coordinates.iter_mut().zip(&axes) {
                *coordinate = if *coordinate + 1 == size { 0 } else { *coordinate + 1 };
                if *coordinate != 0 {
                    break;
                }
            }
        }
    });
}

/// The cell of `pattern` in which a profile lies.
fn cell_of(pattern: &Pattern, profiles: &Pattern, coordinates: &[usize]) -> usize {
    let (gaps, classes) = coordinates.split_at(pattern.periods.len());
    let gaps = gaps.iter().enumerate().map(|(gap, &size)| pattern.fold(gap, size));
    let guards = pattern.guards.iter().zip(&profiles.guards).zip(classes);
    let classes = guards.map(|((guard, wide), &class)| guard.class_of(wide.member_of(class)));
    let digits = gaps.chain(classes).zip(pattern.axes());
    digits.fold((0, 1), |(cell, stride), (digit, size)| (cell + digit * stride, stride * size)).0
}

fn is_terminal(game: &Game, gaps: &[usize]) -> bool {
    let non_empty = gaps.len() - gaps.iter().take_while(|&&gap| gap == 0).count();
    !(1..=non_empty).any(|count| game.allows(count))
}

/// For each profile, the numbers of heaps that can be lowered to reach the value `target`.
fn reach(
    profiles: &Pattern,
    values: &[u16],
    target: u16,
    cap: Heap,
    limits: &Limits<'_>,
) -> Result<Vec<Counts>, String> {
    let heaps = profiles.periods.len();
    let strides: Vec<usize> = profiles
        .axes()
        .scan(1, |stride, size| Some(std::mem::replace(stride, *stride * size)))
        .collect();
    let mut by_larger: Vec<Counts> = values.iter().map(|&value| (value == target).into()).collect();
    let mut by_these = vec![0; values.len()];
    // With a large cap, a single pass can take hours.
    let between_looks = (LOWERINGS_PER_LOOK / cap).next_power_of_two() - 1;
    let stopped = AtomicBool::new(false);
    for heap in (0..heaps).rev() {
        limits.progress((heaps - heap) as u64, heaps as u64);
        fill(profiles, &mut by_these, |profile, coordinates| {
            if profile as u64 & between_looks == 0 && !stopped.load(Relaxed) && limits.cancelled() {
                stopped.store(true, Relaxed);
            }
            if stopped.load(Relaxed) {
                return 0;
            }
            let mut counts = by_larger[profile];
            for_each_lowering(profiles, &strides, profile, coordinates, heap, cap, |lowered| {
                counts |= by_larger[lowered] << 1;
            });
            counts
        });
        if stopped.load(Relaxed) {
            return Err(STOPPED.to_owned());
        }
        std::mem::swap(&mut by_larger, &mut by_these);
    }
    Ok(by_larger)
}

/// Visits the profile reached by taking each amount from one heap of a profile's smallest member.
#[inline]
fn for_each_lowering(
    profiles: &Pattern,
    strides: &[usize],
    profile: usize,
    coordinates: &[usize],
    heap: usize,
    cap: Heap,
    mut visit: impl FnMut(usize),
) {
    let heaps = profiles.periods.len();
    let (mut gaps, mut taken) = ([0; Counts::BITS as usize], [0; Counts::BITS as usize]);
    gaps[..heaps].copy_from_slice(&coordinates[..heaps]);
    let mut lowest = heap;
    for _ in 0..cap {
        // To keep the heaps sorted, a counter comes off the first of equal heaps.
        let Some(first) = (0..=lowest).rfind(|&gap| gaps[gap] > 0) else { return };
        lowest = first;
        gaps[lowest] -= 1;
        gaps[lowest + 1] += 1;
        taken[lowest] += 1u32;
        let mut lowered = profile;
        let mut set = |axis: usize, coordinate: usize| {
            lowered = lowered + coordinate * strides[axis] - coordinates[axis] * strides[axis];
        };
        (lowest..heaps.min(heap + 2)).for_each(|gap| set(gap, profiles.fold(gap, gaps[gap])));
        for (axis, guard) in (heaps..).zip(&profiles.guards) {
            let fall: i128 =
                (lowest..=heap).map(|at| guard.heap_coefficient(at) * i128::from(taken[at])).sum();
            set(axis, guard.class_of(guard.member_of(coordinates[axis]) - fall));
        }
        visit(lowered);
    }
}

/// A position in a profile, or why none can be named; `None` if there is provably none.
fn witness(profiles: &Pattern, profile: usize) -> Option<Result<Position, &'static str>> {
    match profiles.region(&profiles.coordinates(profile)).content() {
        Content::Empty => None,
        Content::Unknown => {
            Some(Err("the check fails on a profile that may or may not hold a position"))
        }
        Content::Holds(gaps) => {
            let mut heap: Heap = 0;
            let next_heap =
                |gap: i128| heap.checked_add(gap.try_into().ok()?).inspect(|&next| heap = next);
            let heaps: Option<Vec<Heap>> = gaps.into_iter().map(next_heap).collect();
            Some(
                heaps
                    .map(Position::sorting)
                    .ok_or("the rule fails, but only on heaps past 64 bits, which cannot be named"),
            )
        }
    }
}

#[cfg(test)]
mod tests {
    use moore_rules::{Board, Ruleset};

    use super::*;
    use crate::Guard;

    /// On real positions, well outside the box, the profiles reach what the move generator reaches.
    #[test]
    fn the_heap_by_heap_form_matches_the_move_generator() {
        let guard = Guard { coefficients: vec![1, 0, -1, -2], cuts: vec![-1, 3] };
        for (guards, cap) in [(vec![], 3), (vec![guard.clone()], 1), (vec![guard], 2)] {
            let pattern =
                Pattern { thresholds: vec![2, 0, 1, 0], periods: vec![3, 1, 2, 4], guards };
            let profiles = pattern.widened(cap, usize::MAX).unwrap();
            let index = |pattern: &Pattern, position: &Position| {
                let gaps: Vec<usize> =
                    position.gaps().into_iter().map(|gap| gap.try_into().unwrap()).collect();
                let value = |guard: &Guard| {
                    guard.coefficients.iter().zip(&gaps).map(|(a, &g)| a * g as i128).sum()
                };
                let classes = pattern.guards.iter().map(|guard| guard.class_of(value(guard)));
                let digits: Vec<usize> =
                    (0..4).map(|gap| pattern.fold(gap, gaps[gap])).chain(classes).collect();
                digits
                    .iter()
                    .zip(pattern.axes().collect::<Vec<_>>())
                    .rev()
                    .fold(0, |cell, (digit, size)| cell * size + digit)
            };
            // A sparse, patternless set of cells, so that each move matters.
            let is_target = |cell: usize| (cell * cell * 7 + cell).is_multiple_of(53);
            let mut values = vec![0; profiles.cells()];
            fill(&profiles, &mut values, |_, at| {
                u16::from(!is_target(cell_of(&pattern, &profiles, at)))
            });
            let reached = reach(&profiles, &values, 0, cap, &Limits::default()).unwrap();
            for count in 1..=4 {
                let game = Game::touching([count], Some(cap)).unwrap();
                for position in Board::new(4, 17).unwrap().iter() {
                    let expected = game
                        .options(&position)
                        .iter()
                        .any(|option| is_target(index(&pattern, option)));
                    assert_eq!(
                        reached[index(&profiles, &position)] >> count & 1 == 1,
                        expected,
                        "{game}: {position}"
                    );
                }
            }
        }
    }
}
