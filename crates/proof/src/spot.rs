//! Tests the checker's verdict at single positions, with the move generator of the rules.

use std::ops::ControlFlow;

use foldhash::HashSet;
use moore_rules::{Heap, Limits, Measure, Position, Ruleset, Stop};

use super::claim::GapDiagram;
use crate::{ProofError, error::Difference};

/// The most small positions that are looked at.
const POSITIONS: usize = 2_000;

/// The most heaps of all the options that are listed for one verdict.
const HEAPS_LISTED: u64 = 1_000_000;

/// Fails if the diagram is not consistent at one of the smallest positions of its region.
pub(super) fn check_small_positions(
    claim: &GapDiagram,
    limits: Limits<'_>,
) -> Result<(), ProofError> {
    let mut allowance = HEAPS_LISTED;
    let mut heaps = vec![0; claim.heaps()];
    for _ in 0..POSITIONS {
        if claim.region().contains(&heaps) {
            match is_consistent_at(claim, &heaps, &mut allowance, limits)? {
                Some(true) => {}
                Some(false) => return Err(Difference::Diagram.at(Position::sorting(heaps))),
                None => break,
            }
        }
        advance(&mut heaps);
    }
    Ok(())
}

/// Fails if the diagram is consistent at `position`, where the checker finds that it is not.
pub(super) fn confirm(
    claim: &GapDiagram,
    position: &Position,
    limits: Limits<'_>,
) -> Result<(), ProofError> {
    let mut allowance = HEAPS_LISTED;
    match is_consistent_at(claim, position.heaps(), &mut allowance, limits)? {
        Some(true) => Err(Difference::Diagram.at(position.clone())),
        _ => Ok(()),
    }
}

/// Steps to the next ascending list, in the order that compares the largest heaps first.
fn advance(heaps: &mut [Heap]) {
    let last = heaps.len() - 1;
    let index = (0..last).find(|&index| heaps[index] < heaps[index + 1]).unwrap_or(last);
    heaps[index] += 1;
    heaps[..index].fill(0);
}

/// Whether the value at `heaps` follows from those of the options, unless listing them passes the
/// `allowance`.
fn is_consistent_at(
    claim: &GapDiagram,
    heaps: &[Heap],
    allowance: &mut u64,
    limits: Limits<'_>,
) -> Result<Option<bool>, Stop> {
    limits.check()?;
    let mut values = HashSet::default();
    let listed = claim.game().try_for_each_option(heaps, &mut |option| {
        values.insert(claim.value(option));
        *allowance = allowance.saturating_sub(heaps.len() as u64);
        if *allowance == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    if listed.is_break() {
        return Ok(None);
    }
    let least_missing = (0..).take_while(|&value| values.contains(&Some(value))).count() as u64;
    let due = match claim.measure() {
        measure if values.is_empty() => measure.terminal_value(claim.game().play()),
        Measure::Outcome => least_missing.min(1),
        _ => least_missing,
    };
    Ok(Some(!values.contains(&None) && claim.value(heaps).map(u64::from) == Some(due)))
}
