//! The move generator of the games with a cap or a set of counts.
//!
//! It lists moves in which the first of equal heaps are the ones touched, and the new sizes ascend
//! with the old. Two such moves reach one option only if one of them is a *chain*, which lowers a
//! heap onto the old size of another that it lowers: 5 to 4 and 4 to 3 leave what 5 to 3 leaves.
//! So only chains need to be remembered.

use std::ops::ControlFlow;

use foldhash::HashSet;

use crate::{Heap, ruleset::Visit};

/// The numbers of heaps that a move may touch.
#[derive(Clone, Copy)]
pub(crate) enum Counts<'a> {
    /// From 1 to this many.
    UpTo(u64),
    /// These, which ascend, and perhaps one more.
    Among(&'a [u64], Option<u64>),
}

impl Counts<'_> {
    /// How many more heaps a move must touch, if it has touched so many.
    #[inline]
    fn owed_after(self, touched: usize) -> Option<usize> {
        let touched = touched as u64;
        let next = match self {
            Self::UpTo(most) => return (touched <= most).then_some(0),
            Self::Among(counts, extra) => {
                let listed = counts.get(counts.partition_point(|&count| count < touched));
                listed.copied().into_iter().chain(extra.filter(|&count| count >= touched)).min()
            }
        };
        usize::try_from(next? - touched).ok()
    }
}

/// Visits, once each, the options that take 1 to `cap` from each of an allowed number of heaps.
pub(crate) fn try_for_each_option(
    heaps: &[Heap],
    cap: Heap,
    counts: Counts<'_>,
    visit: Visit<'_>,
) -> ControlFlow<()> {
    let Some(owed) = counts.owed_after(1) else { return ControlFlow::Continue(()) };
    // An allocation costs as much as an option, so most positions get by without one.
    let (mut short, mut long) = ([0; 24], Vec::new());
    let lists = short.get_mut(..3 * heaps.len()).unwrap_or_else(|| {
        long.resize(3 * heaps.len(), 0);
        &mut long
    });
    let (option, sizes) = lists.split_at_mut(heaps.len());
    let (old_sizes, new_sizes) = sizes.split_at_mut(heaps.len());
    option.copy_from_slice(heaps);
    let mut walk = Walk { cap, counts, option, old_sizes, new_sizes, chained_options: None, visit };
    walk.lower_one_more(0, 0, owed, false)
}

struct Walk<'a> {
    cap: Heap,
    counts: Counts<'a>,
    /// Always ascending. A lowered heap passes only those before it, so the rest keep their places.
    option: &'a mut [Heap],
    /// Of the heaps that have been touched.
    old_sizes: &'a mut [Heap],
    new_sizes: &'a mut [Heap],
    chained_options: Option<HashSet<Vec<Heap>>>,
    visit: Visit<'a>,
}

impl Walk<'_> {
    /// Adds a heap from `first` on to the `touched` ones. The move then needs `owed` more.
    fn lower_one_more(
        &mut self,
        first: usize,
        touched: usize,
        owed: usize,
        is_chain: bool,
    ) -> ControlFlow<()> {
        let owed_next = self.counts.owed_after(touched + 2);
        let least_size = touched.checked_sub(1).map_or(0, |last| self.new_sizes[last]);
        for index in first..self.option.len().saturating_sub(owed) {
            let old = self.option[index];
            if index > first && self.option[index - 1] == old {
                continue;
            }
            self.old_sizes[touched] = old;
            let mut place = index;
            for new in least_size.max(old.saturating_sub(self.cap))..old {
                let link = self.old_sizes[..touched].iter().rposition(|&size| size == new);
                // Where one heap fewer will always do, a link that one heap can span adds nothing.
                if matches!(self.counts, Counts::UpTo(_))
                    && link.is_some_and(|link| old - self.new_sizes[link] <= self.cap)
                {
                    continue;
                }
                let is_chain = is_chain || link.is_some();
                self.new_sizes[touched] = new;
                place = resize(self.option, place, new);
                if owed == 0 && (!is_chain || self.is_first_chain(touched + 1)) {
                    (self.visit)(self.option)?;
                }
                if let Some(owed) = owed_next.filter(|_| index + 1 < self.option.len()) {
                    self.lower_one_more(index + 1, touched + 1, owed, is_chain)?;
                }
            }
            resize(self.option, place, old);
        }
        ControlFlow::Continue(())
    }

    /// Whether only chains reach the option, and none has so far.
    fn is_first_chain(&mut self, touched: usize) -> bool {
        !self.shortcut_is_legal(touched)
            && self.chained_options.get_or_insert_default().insert(self.option.to_vec())
    }

    /// Whether the move is still legal with the sizes that it both removes and makes struck out.
    fn shortcut_is_legal(&self, touched: usize) -> bool {
        let (old_sizes, new_sizes) = (&self.old_sizes[..touched], &self.new_sizes[..touched]);
        let mut takes = without(old_sizes, new_sizes).zip(without(new_sizes, old_sizes));
        let count =
            takes.try_fold(0, |count, (old, new)| (old - new <= self.cap).then_some(count + 1));
        count.is_some_and(|count| self.counts.owed_after(count) == Some(0))
    }
}

/// Gives the heap at `place` a new size, keeps the heaps ascending, and says where it is now.
#[inline]
fn resize(heaps: &mut [Heap], mut place: usize, size: Heap) -> usize {
    while place > 0 && heaps[place - 1] > size {
        heaps[place] = heaps[place - 1];
        place -= 1;
    }
    while heaps.get(place + 1).is_some_and(|&next| next < size) {
        heaps[place] = heaps[place + 1];
        place += 1;
    }
    heaps[place] = size;
    place
}

/// The `sizes` that are left when each of `others` strikes out one that equals it. Both ascend.
fn without(sizes: &[Heap], others: &[Heap]) -> impl Iterator<Item = Heap> {
    let mut others = others.iter().peekable();
    sizes.iter().copied().filter(move |size| {
        while others.next_if(|&other| other < size).is_some() {}
        others.next_if_eq(&size).is_none()
    })
}
