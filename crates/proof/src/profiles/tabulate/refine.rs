//! Makes a pattern read more. A poor choice here costs time or a verdict, never soundness.

use moore_rules::Heap;
use num_integer::Integer;

use crate::{
    GameRule, Guard, Pattern, Reason,
    profiles::{
        cell::Cell,
        symbolic::{Affine, Obstacle},
    },
};

/// These keep all arithmetic on guards far from overflow.
const MAX_COEFFICIENT: i128 = 1 << 16;
const MAX_CUT: i128 = 1 << 100;

/// Thresholds leave no profile whose emptiness is in doubt, which is worth this many times the
/// profiles of a guard.
const THRESHOLD_PREFERENCE: usize = 3;

/// `pattern`, changed so that `obstacle` no longer stands in the cell at `coordinates`.
pub(super) fn refined(
    pattern: &Pattern,
    coordinates: &[usize],
    obstacle: &Obstacle,
    cap: Heap,
) -> Result<Pattern, Reason> {
    let cell = pattern.cell(coordinates);
    let refined = match obstacle {
        Obstacle::Unsupported(what) => return Err(Reason::NotPeriodic(what)),
        Obstacle::ValueTooLarge => return Err(Reason::ValueTooLarge),
        Obstacle::Remainder(value, modulus) => with_periods(pattern, value, *modulus),
        Obstacle::Sign(value) => {
            let profiles = |pattern: &Pattern| pattern.profile_count(cap).unwrap_or(usize::MAX);
            match (with_thresholds(pattern, &cell, value), with_cut(pattern, &cell, value)) {
                (Some(plain), Some(guarded))
                    if profiles(&plain) / THRESHOLD_PREFERENCE > profiles(&guarded) =>
                {
                    Some(guarded)
                }
                (plain, guarded) => plain.or(guarded),
            }
        }
    };
    refined.filter(|refined| refined != pattern).ok_or(Reason::CoefficientsTooLarge)
}

/// The pattern that reads exactly each heap that the claim's region bounds, if it bounds any. On its
/// cells those heaps are constants, so the rule need not be linear in them.
pub(super) fn reading_bounded_heaps(claim: &GameRule) -> Option<Pattern> {
    let region = claim.region()?.formula().region(claim.game(), claim.heaps()).ok()?.region;
    let mut pattern = Pattern::blind(claim.heaps());
    for (gap, threshold) in pattern.thresholds.iter_mut().enumerate() {
        let Some(max) = region.bound(gap) else { break };
        *threshold = u32::try_from(max.checked_add(1)?).ok()? as usize;
    }
    (!region.is_all()).then_some(pattern)
}

fn with_periods(pattern: &Pattern, value: &Affine, modulus: i128) -> Option<Pattern> {
    let modulus = modulus.checked_abs()?;
    let mut refined = pattern.clone();
    for (period, slope) in refined.periods.iter_mut().zip(&value.slopes) {
        *period = period.checked_mul((modulus / modulus.gcd(slope)).try_into().ok()?)?;
    }
    Some(refined)
}

/// If `value` only rises or only falls, its sign is settled once any one gap is large enough.
fn with_thresholds(pattern: &Pattern, cell: &Cell<'_>, value: &Affine) -> Option<Pattern> {
    let rises = value.constant < 0;
    let distance =
        if rises { value.constant.checked_neg()? } else { value.constant.checked_add(1)? };
    let mut refined = pattern.clone();
    for (gap, &slope) in value.slopes.iter().enumerate().filter(|&(_, &slope)| slope != 0) {
        let counters = Integer::div_ceil(&distance.checked_mul(cell.steps[gap])?, &slope.abs());
        let threshold = u32::try_from(counters.checked_add(cell.start[gap])?).ok();
        refined.thresholds[gap] = threshold.filter(|_| rises == (slope > 0))? as usize;
    }
    Some(refined)
}

/// Adds the cut at which `value` changes sign, to a guard that is parallel to it or to a new one.
fn with_cut(pattern: &Pattern, cell: &Cell<'_>, value: &Affine) -> Option<Pattern> {
    let mut refined = pattern.clone();
    let is_parallel = |guard: &Guard| value.ratio_to(&cell.along(guard).1).is_some();
    if !refined.guards.iter().any(is_parallel) {
        refined.guards.push(Guard { coefficients: direction(cell, value)?, cuts: Vec::new() });
    }
    let guard = refined.guards.iter_mut().find(|guard| is_parallel(guard))?;
    let (at_start, slopes) = cell.along(guard);
    let (top, bottom) = value.ratio_to(&slopes)?;
    // `value` is 0 where the guard is `at_start + shift / top`.
    let shift = value
        .constant
        .checked_mul(-bottom)
        .filter(|shift| shift.unsigned_abs() < MAX_CUT.unsigned_abs())?;
    let cut = at_start
        + if top > 0 {
            Integer::div_ceil(&shift, &top)
        } else {
            Integer::div_floor(&shift, &top) + 1
        };
    if let Err(place) = guard.cuts.binary_search(&cut) {
        guard.cuts.insert(place, cut);
    }
    Some(refined)
}

/// The smallest whole coefficients over the gaps that are parallel to `value`, the first positive.
fn direction(cell: &Cell<'_>, value: &Affine) -> Option<Vec<i128>> {
    let common = cell.steps.iter().fold(1, |common, &step| step.max(1).lcm(&common));
    let scaled = value
        .slopes
        .iter()
        .zip(&cell.steps)
        .map(|(slope, &step)| slope.checked_mul(common / step.max(1)));
    let scaled: Vec<i128> = scaled.map(|c| c.filter(|&c| c != i128::MIN)).collect::<Option<_>>()?;
    let divisor = scaled.iter().fold(0, |divisor, c| c.gcd(&divisor))
        * scaled.iter().find(|&&c| c != 0)?.signum();
    scaled.iter().map(|c| Some(c / divisor).filter(|c| c.abs() <= MAX_COEFFICIENT)).collect()
}
