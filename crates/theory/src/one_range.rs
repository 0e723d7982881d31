//! One heap, from which a move takes any amount of one range.

use std::ops::Range;

use moore_rules::{Game, Heap};

/// The amounts `a` to `b`. In normal play a heap `h` then has the Grundy value `h % (a+b) // a`.
/// A cap is the range from 1, and no cap is a range that no heap outgrows.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct OneRange {
    least: Heap,
    most: Heap,
}

impl OneRange {
    /// The amounts of `game`, if those that fit a heap of `largest` are one range.
    pub fn of(game: &Game, largest: Heap) -> Option<Self> {
        let [run] = &game.runs_from(largest.max(game.least_amount()))[..] else { return None };
        Some(Self { least: *run.start(), most: *run.end() })
    }

    /// The Grundy value of a heap in normal play.
    pub fn value(self, heap: Heap) -> u64 {
        self.least.checked_add(self.most).map_or(heap, |period| heap % period) / self.least
    }

    /// The least amount.
    pub fn least(self) -> Heap {
        self.least
    }

    /// The largest amount.
    pub fn most(self) -> Heap {
        self.most
    }

    /// The sizes of Grundy value `value` that one move makes of `heap`, ascending.
    pub(crate) fn options_of_value(self, heap: Heap, value: u64) -> impl Iterator<Item = Heap> {
        let [heap, least, most] = [heap, self.least, self.most].map(i128::from);
        let period = least + most;
        let offset = i128::from(value).saturating_mul(least).min(period);
        let within = move |period_start: i128| -> Range<i128> {
            let block = period_start + offset..period_start + period.min(offset + least);
            block.start.max(heap - most).max(0)..block.end.min(heap - least + 1)
        };
        // A move is shorter than a period, so it ends in the heap's own or in the one before.
        let own = heap - heap % period;
        let sizes = [own - period, own].into_iter().flat_map(within);
        sizes.map(|size| Heap::try_from(size).expect("it is from 0 to the heap"))
    }

    /// How many of the heaps up to `max` have each value, as layers that add up.
    pub(crate) fn layers(self, max: Heap) -> Vec<Layer> {
        let least = u128::from(self.least);
        let period = least + u128::from(self.most);
        let sizes = u128::from(max) + 1;
        let of_first = |count: u128, times: u128| {
            let (whole, rest) = (count / least, count % least);
            [
                Layer { end: whole, weight: times * (least - rest) },
                Layer { end: whole + 1, weight: times * rest },
            ]
        };
        let mut layers = [of_first(period, sizes / period), of_first(sizes % period, 1)].concat();
        layers.retain(|layer| layer.end > 0 && layer.weight > 0);
        layers
    }
}

/// So many heaps have each value below `end`.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Layer {
    pub end: u128,
    pub weight: u128,
}
