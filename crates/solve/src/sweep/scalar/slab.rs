//! A solved slab, as a source of cells. The largest heap keeps only values, and the others keep cells.

use std::ops::Range;

use super::carry::Carry;

pub(super) trait Slab<C: Carry> {
    /// Joins the cells of `ranks` into the first cells of `target`.
    fn join_into(&self, target: &mut [C::Word], ranks: Range<usize>);

    /// The cell of one rank, where a cell is one word.
    fn word(&self, rank: usize) -> C::Word;

    /// Joins the cells of all `ranks` into one.
    #[inline(always)]
    fn join_all_into(&self, cell: &mut [C::Word], ranks: Range<usize>) {
        match cell {
            [word] => *word = ranks.fold(*word, |joined, rank| C::join(joined, self.word(rank))),
            _ => ranks.for_each(|rank| self.join_into(cell, rank..rank + 1)),
        }
    }
}

pub(super) struct Cells<'a, C: Carry>(pub C, pub &'a [C::Word]);

impl<C: Carry> Slab<C> for Cells<'_, C> {
    #[inline(always)]
    fn join_into(&self, target: &mut [C::Word], ranks: Range<usize>) {
        C::join_all(target, &self.1[ranks.start * self.0.width()..ranks.end * self.0.width()]);
    }

    #[inline(always)]
    fn word(&self, rank: usize) -> C::Word {
        self.1[rank]
    }
}

pub(super) struct Valued<'a, C: Carry>(pub C, pub &'a [C::Value]);

impl<C: Carry> Slab<C> for Valued<'_, C> {
    #[inline(always)]
    fn join_into(&self, target: &mut [C::Word], ranks: Range<usize>) {
        self.0.mark_all(target, &self.1[ranks]);
    }

    #[inline(always)]
    fn word(&self, rank: usize) -> C::Word {
        let mut cell = [C::NOTHING];
        self.0.mark(&mut cell, self.1[rank]);
        cell[0]
    }
}
