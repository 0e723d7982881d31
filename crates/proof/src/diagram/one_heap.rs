//! The check of a diagram of one heap, size by size. Sets would take a step for each size and each
//! number up to the largest amount.

use std::collections::BTreeSet;

use moore_rules::{Heap, Limits, Measure, Meter, Period, Position, Stop};

use super::claim::GapDiagram;

/// A count, and a place in a tree.
const BYTES_PER_VALUE: u64 = 32;

/// The least heap at which the claim is not consistent. A move must be able to touch the one heap.
///
/// A heap that is a longest move past the start of the period has the value, and the values of options,
/// that the heap one period above it has. So only one period of such heaps need be looked at.
pub(super) fn inconsistency(
    claim: &GapDiagram,
    period: Period,
    limits: Limits<'_>,
) -> Result<Option<Position>, Stop> {
    let game = claim.game();
    let value = |heap: Heap| claim.levels()[0].child(0, heap);
    let sizes = period.start + period.length;
    // The least missing value is at most the number of values that there are.
    let largest =
        (0..sizes).map(value).max().unwrap_or(0).min(u32::try_from(sizes).unwrap_or(u32::MAX));
    limits.holding(BYTES_PER_VALUE * u64::from(largest))?;
    let mut options = OptionValues::up_to(largest);
    let runs = game.runs_from(Heap::MAX);
    let meter = Meter::new(limits);
    for heap in 0..=(sizes - 1).saturating_add(game.reach().expect("a claim has a cap")) {
        meter.spend(runs.len())?;
        for run in &runs {
            if let Some(entering) = heap.checked_sub(*run.start()) {
                options.add(value(entering));
            }
            if heap > *run.end() {
                options.remove(value(heap - run.end() - 1));
            }
        }
        let due = match claim.measure() {
            measure if heap < game.least_amount() => measure.terminal_value(game.play()),
            Measure::Outcome => options.least_missing().min(1),
            _ => options.least_missing(),
        };
        if u64::from(value(heap)) != due {
            return Ok(Some(Position::sorting([heap])));
        }
    }
    Ok(None)
}

/// The values of a heap's options, as far as they are at most some bound.
struct OptionValues {
    counts: Vec<u64>,
    missing: BTreeSet<u32>,
}

impl OptionValues {
    fn up_to(largest: u32) -> Self {
        Self { counts: vec![0; largest as usize + 1], missing: (0..=largest).collect() }
    }

    fn add(&mut self, value: u32) {
        let Some(count) = self.counts.get_mut(value as usize) else { return };
        if *count == 0 {
            self.missing.remove(&value);
        }
        *count += 1;
    }

    fn remove(&mut self, value: u32) {
        let Some(count) = self.counts.get_mut(value as usize) else { return };
        *count -= 1;
        if *count == 0 {
            self.missing.insert(value);
        }
    }

    fn least_missing(&self) -> u64 {
        self.missing.first().map_or(self.counts.len() as u64, |&value| value.into())
    }
}
