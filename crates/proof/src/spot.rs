//! Tests a checker's verdict at single positions, with the move generator of the rules.

use std::ops::ControlFlow;

use foldhash::HashSet;
use moore_rules::{Game, Heap, Limits, Measure, Order, Position, Region, Ruleset, Stop};

use crate::{ProofError, error::Difference};

/// The most small positions that are looked at.
const POSITIONS: usize = 2_000;

/// The largest of the labelled heaps in those, but for the last.
const MOST_LABELLED: Heap = 3;

/// The most heaps of all the options that are listed for one verdict.
const HEAPS_LISTED: u64 = 1_000_000;

/// The values that a diagram or an automaton claims.
pub(crate) struct Valued<'a> {
    pub game: &'a Game,
    pub heaps: usize,
    pub measure: Measure,
    pub region: &'a Region,
    /// The value of some ascending heaps, if it has one.
    pub value: &'a dyn Fn(&[Heap]) -> Option<u32>,
}

impl Valued<'_> {
    /// Fails if it is not consistent at one of the smallest positions of its region.
    pub(crate) fn check_small_positions(&self, limits: Limits<'_>) -> Result<(), ProofError> {
        let mut allowance = HEAPS_LISTED;
        let mut heaps = vec![0; self.heaps];
        for _ in 0..POSITIONS {
            if self.region.contains(&heaps) {
                match self.is_consistent_at(&heaps, &mut allowance, limits)? {
                    Some(true) => {}
                    Some(false) => {
                        return Err(Difference::Checker.at(self.game.order().position(heaps)));
                    }
                    None => break,
                }
            }
            advance(&mut heaps, self.game.order());
        }
        Ok(())
    }

    /// Fails if it is consistent at `position`, where the checker finds that it is not.
    pub(crate) fn confirm(
        &self,
        position: &Position,
        limits: Limits<'_>,
    ) -> Result<(), ProofError> {
        let mut allowance = HEAPS_LISTED;
        match self.is_consistent_at(position.heaps(), &mut allowance, limits)? {
            Some(true) => Err(Difference::Checker.at(position.clone())),
            _ => Ok(()),
        }
    }

    /// Whether the value at `heaps` follows from those of the options, unless listing them passes the
    /// `allowance`.
    fn is_consistent_at(
        &self,
        heaps: &[Heap],
        allowance: &mut u64,
        limits: Limits<'_>,
    ) -> Result<Option<bool>, Stop> {
        limits.check()?;
        let mut values = HashSet::default();
        let listed = self.game.try_for_each_option(heaps, &mut |option| {
            values.insert((self.value)(option));
            *allowance = allowance.saturating_sub(heaps.len() as u64);
            if *allowance == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        if listed.is_break() {
            return Ok(None);
        }
        let least_missing = (0..).take_while(|&value| values.contains(&Some(value))).count() as u64;
        let due = match self.measure {
            measure if values.is_empty() => measure.terminal_value(self.game.play()),
            Measure::Outcome => least_missing.min(1),
            _ => least_missing,
        };
        Ok(Some(!values.contains(&None) && (self.value)(heaps).map(u64::from) == Some(due)))
    }
}

/// Steps to the next list of small heaps, in the order that compares the last heaps first.
fn advance(heaps: &mut [Heap], order: Order) {
    let last = heaps.len() - 1;
    let limit =
        |index: usize| if order == Order::Ascending { heaps[index + 1] } else { MOST_LABELLED };
    let index = (0..last).find(|&index| heaps[index] < limit(index)).unwrap_or(last);
    heaps[index] += 1;
    heaps[..index].fill(0);
}
