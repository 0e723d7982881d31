//! Checks a tabulated rule on every profile.
//!
//! A move lowers each sorted heap by 0 to `m`, so it changes a gap by at most `m` and a guard by at
//! most its margin. Hence all positions of a profile have the same moves, and each move takes them
//! all to one cell of the rule. So it is enough to check one member of each profile. That member
//! need not be a position: the guards are treated as further coordinates, which moves shift. A
//! profile that fails is excused only if it is shown to hold no position.
//!
//! The moves are made one heap at a time, as in the sweep, though no code is shared with it.

mod passes;
mod witness;

use moore_rules::{Game, Heap, Limits, Measure, Position, Stop};

use self::{
    passes::Passes,
    witness::{Witness, first_witness},
};
use crate::{
    GameRule, Pattern, ProofError,
    profiles::table::{INVALID, OUTSIDE, Table},
};

/// What the check keeps of each profile: its value, whether it fails, and two sets of counts.
pub(crate) const BYTES_PER_PROFILE: u64 =
    (size_of::<u16>() + size_of::<bool>() + 2 * size_of::<Counts>()) as u64;

/// Bit `j` says that lowering exactly `j` heaps reaches the value in hand. Each gap has at least
/// two coordinates, so the limit on profiles keeps the number of heaps below 32.
type Counts = u32;

/// A position at which the table is inconsistent, or `None` if there is provably none. No move may
/// leave the table's region.
pub(crate) fn check(
    claim: &GameRule,
    table: &Table,
    cap: Heap,
    limits: &Limits<'_>,
) -> Result<Option<Position>, ProofError> {
    let game = claim.game();
    let profiles = &table.profiles;
    let limits = limits.holding(profiles.cell_count() as u64 * BYTES_PER_PROFILE)?;
    let largest = match claim.measure() {
        Measure::Outcome => 0,
        _ => table.values.iter().copied().filter(|&value| value < OUTSIDE).max().unwrap_or(0),
    };
    // One pass for the values; and for each target, one for each heap and one for the failures.
    let pass_count = 1 + (u64::from(largest) + 1) * (claim.heaps() as u64 + 1);
    let passes = Passes::new(profiles, pass_count, cap, limits);
    let values = profile_values(&passes, table)?;
    let allowed = Allowed::new(claim);
    let at_the_end = claim.measure().terminal_value(game.play());
    let mut found = Witness::None;
    let mut fails = vec![false; values.len()];
    for target in 0..=largest {
        let reached = reach(&passes, &values, target, game)?;
        // A position has no option of its own value, and one of each smaller value.
        passes.fill(&mut fails, |profile, at| match (values[profile], allowed.at(at)) {
            (INVALID, _) => true,
            (OUTSIDE, _) => false,
            (value, 0) => u64::from(value) != at_the_end,
            (value, counts) => {
                value >= target && (value > target) != (reached[profile] & counts != 0)
            }
        })?;
        found = found.or_better(first_witness(profiles, &fails, &limits)?);
        if matches!(found, Witness::At(_)) {
            break;
        }
    }
    found.into_position()
}

/// A position of the table's region from which a move leaves it, or at which the region's formula
/// fails, or `None` if there is provably none.
pub(crate) fn leak(
    claim: &GameRule,
    table: &Table,
    cap: Heap,
    limits: &Limits<'_>,
) -> Result<Option<Position>, ProofError> {
    let profiles = &table.profiles;
    let limits = limits.holding(profiles.cell_count() as u64 * BYTES_PER_PROFILE)?;
    let passes = Passes::new(profiles, claim.heaps() as u64 + 2, cap, limits);
    let values = profile_values(&passes, table)?;
    let allowed = Allowed::new(claim);
    let reached = reach(&passes, &values, OUTSIDE, claim.game())?;
    let mut fails = vec![false; values.len()];
    passes.fill(&mut fails, |profile, at| match values[profile] {
        INVALID => true,
        OUTSIDE => false,
        _ => reached[profile] & allowed.at(at) != 0,
    })?;
    first_witness(profiles, &fails, &limits)?.into_position()
}

fn profile_values(passes: &Passes<'_>, table: &Table) -> Result<Vec<u16>, Stop> {
    let mut values = vec![0; table.profiles.cell_count()];
    passes.fill(&mut values, |_, coordinates| {
        table.values[cell_of(&table.pattern, &table.profiles, coordinates)]
    })?;
    Ok(values)
}

/// How many heaps a move may lower.
struct Allowed {
    heaps: usize,
    counts: Counts,
    may_touch_all: bool,
    least_amount: Heap,
}

impl Allowed {
    fn new(claim: &GameRule) -> Self {
        let game = claim.game();
        Self {
            heaps: claim.heaps(),
            counts: game.counts(claim.heaps()).iter().map(|count| 1 << count).sum(),
            may_touch_all: game.may_touch_all(),
            least_amount: game.least_amount(),
        }
    }

    /// The counts of the moves that a profile has. Its gaps are exact up to the largest amount.
    #[inline]
    fn at(&self, coordinates: &[usize]) -> Counts {
        let at_least = |size: Heap| {
            let heaps = coordinates[..self.heaps].iter().scan(0, |heap, &gap| {
                *heap += gap as Heap;
                Some(*heap)
            });
            self.heaps - heaps.take_while(|&heap| heap < size).count()
        };
        let of_all = if self.may_touch_all { 1 << at_least(1) } else { 0 };
        let possible = ((1 << at_least(self.least_amount)) - 1) << 1;
        (self.counts | of_all) & possible
    }
}

/// The cell of `pattern` in which a profile lies.
fn cell_of(pattern: &Pattern, profiles: &Pattern, coordinates: &[usize]) -> usize {
    let (gaps, classes) = coordinates.split_at(pattern.periods.len());
    let gaps = gaps.iter().enumerate().map(|(gap, &size)| pattern.fold(gap, size));
    let guards = pattern.guards.iter().zip(&profiles.guards).zip(classes);
    let classes = guards.map(|((guard, wide), &class)| guard.class_of(wide.member_of(class)));
    pattern.cell_number(gaps.chain(classes))
}

/// For each profile, the numbers of heaps that can be lowered to reach the value `target`.
fn reach(
    passes: &Passes<'_>,
    values: &[u16],
    target: u16,
    game: &Game,
) -> Result<Vec<Counts>, Stop> {
    let profiles = passes.profiles;
    let heaps = profiles.periods.len();
    let strides: Vec<usize> = profiles
        .axes()
        .scan(1, |stride, size| Some(std::mem::replace(stride, *stride * size)))
        .collect();
    let mut by_larger: Vec<Counts> = values.iter().map(|&value| (value == target).into()).collect();
    let mut by_these = vec![0; values.len()];
    for heap in (0..heaps).rev() {
        passes.fill(&mut by_these, |profile, coordinates| {
            let mut counts = by_larger[profile];
            for_each_lowering(profiles, &strides, profile, coordinates, heap, game, |lowered| {
                counts |= by_larger[lowered] << 1;
            });
            counts
        })?;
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
    game: &Game,
    mut visit: impl FnMut(usize),
) {
    let heaps = profiles.periods.len();
    // What the heap in each place has lost.
    let mut taken = [0_u32; Counts::BITS as usize];
    let gap_at = |gap: usize, taken: &[u32]| {
        let from_below = gap.checked_sub(1).map_or(0, |below| taken[below]);
        coordinates[gap] + from_below as usize - taken[gap] as usize
    };
    let mut lowest = heap;
    for amount in 1..=game.reach().unwrap_or(0) {
        // To keep the heaps sorted, a counter comes off the first of equal heaps.
        let Some(first) = (0..=lowest).rfind(|&gap| gap_at(gap, &taken) > 0) else { return };
        lowest = first;
        taken[lowest] += 1;
        if !game.may_take(amount) {
            continue;
        }
        let mut lowered = profile;
        let mut set = |axis: usize, coordinate: usize| {
            lowered = lowered + coordinate * strides[axis] - coordinates[axis] * strides[axis];
        };
        (lowest..heaps.min(heap + 2))
            .for_each(|gap| set(gap, profiles.fold(gap, gap_at(gap, &taken))));
        for (axis, guard) in (heaps..).zip(&profiles.guards) {
            let fall: i128 =
                (lowest..=heap).map(|at| guard.heap_coefficient(at) * i128::from(taken[at])).sum();
            set(axis, guard.class_of(guard.member_of(coordinates[axis]) - fall));
        }
        visit(lowered);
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
            let profiles = pattern.widened(cap).unwrap();
            let passes = Passes::new(&profiles, 5, cap, Limits::default());
            // A sparse, patternless set of cells, so that each move matters.
            let is_target = |cell: usize| (cell * cell * 7 + cell).is_multiple_of(53);
            let mut values = vec![0; profiles.cell_count()];
            passes
                .fill(&mut values, |_, at| u16::from(!is_target(cell_of(&pattern, &profiles, at))))
                .unwrap();
            let reached = reach(&passes, &values, 0, &Game::new(1, Some(cap)).unwrap()).unwrap();
            for count in 1..=4 {
                let game = Game::touching([count], Some(cap)).unwrap();
                for position in Board::new(4, 17).unwrap().iter() {
                    let expected = game
                        .options(&position)
                        .iter()
                        .any(|option| is_target(pattern.cell_of(option)));
                    assert_eq!(
                        reached[profiles.cell_of(&position)] >> count & 1 == 1,
                        expected,
                        "{game}: {position}"
                    );
                }
            }
        }
    }
}
