//! The move generator of the games with a subtraction set.
//!
//! Lowered heaps may have to pass one another here, so two moves can reach one option in many ways.
//! Only those that merely exchange equal heaps are left out.

use std::ops::ControlFlow;

use crate::{Amounts, Heap, ruleset::Visit};

/// Visits, at least once each, the options that take one of `amounts` from each of one of `counts`
/// heaps. The counts ascend.
pub(crate) fn try_for_each_option(
    heaps: &[Heap],
    amounts: &Amounts,
    counts: &[usize],
    visit: Visit<'_>,
) -> ControlFlow<()> {
    let mut walk =
        Walk { heaps, amounts, counts, lowered: heaps.to_vec(), sorted: Vec::new(), visit };
    walk.lower_one_more(0, 0)
}

struct Walk<'a> {
    heaps: &'a [Heap],
    amounts: &'a Amounts,
    counts: &'a [usize],
    lowered: Vec<Heap>,
    sorted: Vec<Heap>,
    visit: Visit<'a>,
}

impl Walk<'_> {
    fn lower_one_more(&mut self, first: usize, touched: usize) -> ControlFlow<()> {
        let Some(&count) = self.counts.iter().find(|&&count| count > touched) else {
            return ControlFlow::Continue(());
        };
        let still_owed = count - touched - 1;
        for index in first..self.heaps.len() - still_owed {
            let old = self.heaps[index];
            // Of equal heaps, the earlier lose at least as much.
            let has_twin = index > 0 && self.heaps[index - 1] == old;
            let most = if has_twin { old - self.lowered[index - 1] } else { old };
            for amount in self.amounts.up_to(most) {
                self.lowered[index] = old - amount;
                if still_owed == 0 {
                    self.sorted.clone_from(&self.lowered);
                    self.sorted.sort_unstable();
                    (self.visit)(&self.sorted)?;
                }
                self.lower_one_more(index + 1, touched + 1)?;
            }
            self.lowered[index] = old;
        }
        ControlFlow::Continue(())
    }
}
