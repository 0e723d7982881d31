//! The part of a pattern's move that lowers one heap.

use moore_rules::{Board, Entry, Heap};

use super::reached::Reached;
use crate::index;

/// Joins each word of `other` into its fellow in `words`, as far as both go.
#[inline]
pub(super) fn join_into<R: Reached>(words: &mut [R::Word], other: &[R::Word]) {
    words.iter_mut().zip(other).for_each(|(word, &other)| *word = R::join(*word, other));
}

pub(super) struct Stage<W> {
    heap: usize,
    entry: Entry,
    /// For the last few sizes of the heap, a *slab* with all sizes of the earlier heaps. It has what
    /// the earlier stages reach from there. Under an open entry that is joined with every slab below.
    slabs: Vec<W>,
    slab_words: usize,
    /// Where in its slab the row in hand begins.
    row_start: usize,
    /// What taking at least one counter here reaches from the row in hand.
    lowered: Vec<W>,
}

impl<W: Copy + Default> Stage<W> {
    /// The number of slabs that it keeps.
    pub(super) fn depth(entry: &Entry) -> Heap {
        if *entry.end() == Heap::MAX { 1.max(*entry.start()) } else { *entry.end() }
    }

    /// A position takes so many `words`.
    pub(super) fn new(heap: usize, entry: &Entry, board: &Board, words: usize) -> Self {
        let slab_words = index(board.offset(heap, 1)) * words;
        Self {
            heap,
            entry: entry.clone(),
            slabs: vec![W::default(); slab_words * index(Self::depth(entry))],
            slab_words,
            row_start: 0,
            lowered: vec![W::default(); index(board.offset(0, Heap::MAX)) * words],
        }
    }

    /// Whether the pattern may leave this heap as it is.
    pub(super) fn may_pass(&self) -> bool {
        *self.entry.start() == 0
    }

    fn is_open(&self) -> bool {
        *self.entry.end() == Heap::MAX
    }

    /// The amounts whose slabs it reads.
    fn amounts(&self) -> Entry {
        1.max(*self.entry.start())..=Self::depth(&self.entry)
    }

    /// About how many rows it joins for each row.
    pub(super) fn joins(&self) -> usize {
        index(self.amounts().end() - self.amounts().start()) + 3
    }

    /// Where the row in hand begins in the slab of this size of the heap.
    #[inline]
    fn row_at(&self, size: Heap) -> usize {
        let depth = Self::depth(&self.entry);
        let slab = if depth == 1 { 0 } else { index(size % depth) };
        slab * self.slab_words + self.row_start
    }

    /// What taking at least one counter here reaches from the row that begins at `heaps`.
    #[inline]
    pub(super) fn look_below<R: Reached<Word = W>>(&mut self, heaps: &[Heap]) -> &[W] {
        let size = heaps[self.heap];
        self.lowered.fill(W::default());
        for amount in self.amounts().take_while(|&amount| amount <= size) {
            let row = self.row_at(size - amount);
            join_into::<R>(&mut self.lowered, &self.slabs[row..]);
        }
        &self.lowered
    }

    /// Keeps what the earlier stages have `made` of the row in hand, makes its own part of the move
    /// in that, and goes on to the next row.
    #[inline]
    pub(super) fn pass_on<R: Reached<Word = W>>(&mut self, heaps: &[Heap], made: &mut [W]) {
        let (size, len) = (heaps[self.heap], made.len());
        let row = self.row_at(size);
        if self.is_open() && size > 0 {
            let below = self.row_at(size - 1);
            if below != row {
                self.slabs.copy_within(below..below + len, row);
            }
            join_into::<R>(&mut self.slabs[row..], made);
        } else {
            self.slabs[row..row + len].copy_from_slice(made);
        }
        if self.may_pass() {
            join_into::<R>(made, &self.lowered);
        } else {
            made.copy_from_slice(&self.lowered);
        }
        self.row_start += len;
        if self.row_start == self.slab_words {
            self.row_start = 0;
        }
    }
}
