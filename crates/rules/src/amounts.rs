//! A subtraction set, kept as its runs, so that a long range costs no more than one amount.

use std::{fmt, ops::RangeInclusive, sync::Arc};

use crate::{Heap, RulesError};

/// The amounts that a move may take from a heap. There is at least one, and none is 0.
///
/// ```
/// use moore_rules::Amounts;
///
/// let amounts = Amounts::new([1_000..=1_000_000_000, 4..=4, 3..=3])?;
/// assert_eq!(amounts.to_string(), "3,4,1000..1000000000");
/// assert_eq!(amounts.count_up_to(1_001), 4);
/// # Ok::<(), moore_rules::RulesError>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Amounts(Arc<[Run]>);

/// Consecutive amounts. Runs ascend, and no two touch.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Run {
    first: Heap,
    last: Heap,
    /// The number of amounts in earlier runs.
    before: u64,
}

impl Run {
    /// In text, a run of at least this many amounts is written by its ends.
    const LONG: u64 = 10;

    fn count(self) -> u64 {
        self.last - self.first + 1
    }
}

impl Amounts {
    /// The amounts of these ranges, which may come in any order and overlap.
    pub fn new(ranges: impl IntoIterator<Item = RangeInclusive<Heap>>) -> Result<Self, RulesError> {
        let ranges = ranges.into_iter().filter(|range| !range.is_empty());
        let mut ends: Vec<(Heap, Heap)> = ranges.map(RangeInclusive::into_inner).collect();
        ends.sort_unstable();
        let mut runs: Vec<Run> = Vec::new();
        for (first, last) in ends {
            match runs.last_mut() {
                _ if first == 0 => return Err(RulesError::ZeroAmount),
                Some(run) if first - 1 <= run.last => run.last = run.last.max(last),
                earlier => {
                    let before = earlier.map_or(0, |run| run.before + run.count());
                    runs.push(Run { first, last, before });
                }
            }
        }
        if runs.is_empty() { Err(RulesError::NoAmounts) } else { Ok(Self(runs.into())) }
    }

    /// The longest ranges of consecutive amounts, ascending.
    pub fn runs(&self) -> impl ExactSizeIterator<Item = RangeInclusive<Heap>> + '_ {
        self.0.iter().map(|run| run.first..=run.last)
    }

    /// Every amount, ascending.
    pub fn iter(&self) -> impl Iterator<Item = Heap> + '_ {
        self.runs().flatten()
    }

    /// The amounts that a heap of this size can lose, ascending.
    pub fn up_to(&self, heap: Heap) -> impl Iterator<Item = Heap> + '_ {
        self.iter().take_while(move |&amount| amount <= heap)
    }

    /// The least amount.
    pub fn least(&self) -> Heap {
        self.0[0].first
    }

    /// The largest amount.
    pub fn largest(&self) -> Heap {
        self.0[self.0.len() - 1].last
    }

    /// The number of amounts.
    pub fn count(&self) -> u64 {
        self.count_up_to(Heap::MAX)
    }

    /// The number of amounts that a heap of this size can lose.
    pub fn count_up_to(&self, heap: Heap) -> u64 {
        self.last_run_from(heap).map_or(0, |run| run.before + (run.last.min(heap) - run.first) + 1)
    }

    /// Whether `amount` is one of them.
    #[inline]
    pub fn contains(&self, amount: Heap) -> bool {
        self.last_run_from(amount).is_some_and(|run| amount <= run.last)
    }

    /// Whether some run is so long that text gives it by its ends.
    pub fn has_long_run(&self) -> bool {
        self.0.iter().any(|run| run.count() >= Run::LONG)
    }

    /// Each amount as text, or for a long run its ends with `to` between them.
    pub fn words(&self, to: &str) -> Vec<String> {
        let mut words = Vec::new();
        for run in self.0.iter() {
            if run.count() >= Run::LONG {
                words.push(format!("{}{to}{}", run.first, run.last));
            } else {
                words.extend((run.first..=run.last).map(|amount| amount.to_string()));
            }
        }
        words
    }

    /// The last run that starts at or below `amount`.
    #[inline]
    fn last_run_from(&self, amount: Heap) -> Option<&Run> {
        self.0[..self.0.partition_point(|run| run.first <= amount)].last()
    }
}

/// Reads as `1,3,4` or `2,1000..2000`.
impl fmt::Display for Amounts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.words("..").join(","))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn any_three_ranges_act_as_the_set_of_their_members() {
        let ranges: Vec<_> = (1..=7).flat_map(|a| (a..=7).map(move |b| a..=b)).collect();
        for a in &ranges {
            for b in &ranges {
                for c in &ranges {
                    let three = [a.clone(), b.clone(), c.clone()];
                    let set: BTreeSet<Heap> = three.clone().into_iter().flatten().collect();
                    let amounts = Amounts::new(three).unwrap();
                    assert!(amounts.iter().eq(set.iter().copied()));
                    assert_eq!(amounts, Amounts::new(set.iter().map(|&one| one..=one)).unwrap());
                    for heap in 0..=8 {
                        assert_eq!(amounts.contains(heap), set.contains(&heap));
                        assert_eq!(amounts.count_up_to(heap), set.range(..=heap).count() as u64);
                    }
                }
            }
        }
    }

    #[test]
    fn the_longest_range_is_counted_exactly() {
        let all = Amounts::new([1..=Heap::MAX, 5..=Heap::MAX]).unwrap();
        assert_eq!((all.count(), all.to_string()), (Heap::MAX, format!("1..{}", Heap::MAX)));
    }
}
