//! The move generator of the games with a cap or a set of counts.
//!
//! It lists moves in which the first of equal heaps are the ones touched, and the new sizes ascend
//! with the old. Two such moves reach one option only if one of them is a *chain*, which lowers a
//! heap onto the old size of another that it lowers: 5 to 4 and 4 to 3 leave what 5 to 3 leaves.
//! So only chains need to be remembered.

use std::{collections::HashSet, ops::ControlFlow};

use crate::{Heap, ruleset::Visit};

/// Visits, once each, the options that take 1 to `cap` from each of an allowed number of heaps.
pub(crate) fn try_for_each_option(
    heaps: &[Heap],
    cap: Heap,
    allows: impl Fn(usize) -> bool,
    visit: Visit<'_>,
) -> ControlFlow<()> {
    let allowed: Vec<bool> = (0..=heaps.len()).map(|count| count > 0 && allows(count)).collect();
    let mut walk = Walk {
        heaps,
        cap,
        allowed: &allowed,
        lowered: heaps.to_vec(),
        old_sizes: Vec::new(),
        new_sizes: Vec::new(),
        sorted: Vec::new(),
        chained_options: HashSet::new(),
        visit,
    };
    walk.lower_one_more(0, false)
}

struct Walk<'a> {
    heaps: &'a [Heap],
    cap: Heap,
    /// Indexed by the number of heaps touched.
    allowed: &'a [bool],
    lowered: Vec<Heap>,
    old_sizes: Vec<Heap>,
    new_sizes: Vec<Heap>,
    sorted: Vec<Heap>,
    chained_options: HashSet<Vec<Heap>>,
    visit: Visit<'a>,
}

impl Walk<'_> {
    fn lower_one_more(&mut self, first: usize, is_chain: bool) -> ControlFlow<()> {
        let touched = self.old_sizes.len();
        let Some(spare) = self.allowed[touched + 1..].iter().position(|&allowed| allowed) else {
            return ControlFlow::Continue(());
        };
        let least_size = self.new_sizes.last().copied().unwrap_or(0);
        for index in first..self.heaps.len() - spare {
            let old = self.heaps[index];
            if index > first && self.heaps[index - 1] == old {
                continue;
            }
            self.old_sizes.push(old);
            for new in least_size.max(old.saturating_sub(self.cap))..old {
                let is_chain = is_chain || self.old_sizes.contains(&new);
                self.lowered[index] = new;
                self.new_sizes.push(new);
                if spare == 0 {
                    self.emit(is_chain)?;
                }
                self.lower_one_more(index + 1, is_chain)?;
                self.new_sizes.pop();
            }
            self.old_sizes.pop();
            self.lowered[index] = old;
        }
        ControlFlow::Continue(())
    }

    fn emit(&mut self, is_chain: bool) -> ControlFlow<()> {
        if is_chain && self.shortcut_is_legal() {
            return ControlFlow::Continue(());
        }
        self.sorted.clone_from(&self.lowered);
        self.sorted.sort_unstable();
        if !is_chain || self.chained_options.insert(self.sorted.clone()) {
            (self.visit)(&self.sorted)?;
        }
        ControlFlow::Continue(())
    }

    /// Whether the move is still legal with the sizes that it both removes and makes struck out.
    fn shortcut_is_legal(&self) -> bool {
        let mut old_sizes = self.old_sizes.clone();
        let mut new_sizes = self.new_sizes.clone();
        new_sizes.retain(|new| {
            let twin = old_sizes.iter().position(|old| old == new);
            twin.map(|twin| old_sizes.remove(twin)).is_none()
        });
        self.allowed[old_sizes.len()]
            && old_sizes.iter().zip(&new_sizes).all(|(old, new)| old - new <= self.cap)
    }
}
