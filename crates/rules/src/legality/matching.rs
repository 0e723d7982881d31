//! Pairs old sizes with new ones under a subtraction set, where no order of pairing always works.

use std::collections::HashSet;

use super::Take;
use crate::{Amounts, Heap};

/// How to get from `before` to `after` by taking one of `amounts` from each of exactly `count`
/// heaps, largest heap first. Both lists ascend.
pub(super) fn takes(
    before: &[Heap],
    after: &[Heap],
    amounts: &Amounts,
    count: usize,
) -> Option<Vec<Take>> {
    let mut matching =
        Matching { amounts, unclaimed: after.to_vec(), takes: Vec::new(), failed: HashSet::new() };
    matching.pair(before, count).then_some(matching.takes)
}

struct Matching<'a> {
    amounts: &'a Amounts,
    /// The new sizes that no old heap has become yet, ascending.
    unclaimed: Vec<Heap>,
    takes: Vec<Take>,
    /// The unclaimed sizes and the touches owed, wherever those led nowhere.
    failed: HashSet<(Vec<Heap>, usize)>,
}

impl Matching<'_> {
    /// Whether the `old` heaps can become the unclaimed sizes, with `owed` of them touched.
    fn pair(&mut self, old: &[Heap], owed: usize) -> bool {
        if owed == 0 {
            return old == self.unclaimed;
        }
        if !self.may_suffice(old, owed) || self.failed.contains(&(self.unclaimed.clone(), owed)) {
            return false;
        }
        let from = old[0];
        // The sizes are few, where the amounts may be a long range. The least amount is tried first.
        for index in (0..self.unclaimed.partition_point(|&size| size <= from)).rev() {
            let amount = from - self.unclaimed[index];
            let is_repeat = self.unclaimed.get(index + 1) == Some(&self.unclaimed[index]);
            if is_repeat || amount > 0 && !self.amounts.contains(amount) {
                continue;
            }
            let size = self.unclaimed.remove(index);
            if self.pair(&old[1..], owed - usize::from(amount > 0)) {
                self.takes.extend((amount > 0).then_some(Take { from, amount, heap: None }));
                return true;
            }
            self.unclaimed.insert(index, size);
        }
        self.failed.insert((self.unclaimed.clone(), owed));
        false
    }

    /// Whether each sorted heap, and the total, falls by what `owed` touches could take.
    fn may_suffice(&self, old: &[Heap], owed: usize) -> bool {
        let reach = self.amounts.largest();
        let fall = |(old, new): (&Heap, &Heap)| {
            old.checked_sub(*new).filter(|&fall| fall <= reach).map(u128::from)
        };
        let total: Option<u128> = old.iter().zip(&self.unclaimed).map(fall).sum();
        let possible =
            owed as u128 * u128::from(self.amounts.least())..=owed as u128 * u128::from(reach);
        owed <= old.len() && total.is_some_and(|total| possible.contains(&total))
    }
}
