//! The join over the last `m` sizes of one heap, at a cost that does not grow with `m`.
//!
//! Fix the larger heaps. A *line* is a choice of the smaller ones, and along it one heap grows by a
//! counter at a time. A window holds, for all lines side by side, the cells of the sizes that the
//! heap can drop to.

use std::{
    io::{self, Read, Write},
    ops::Range,
    sync::Arc,
};

use bytemuck::Zeroable;

use super::{
    carry::Carry,
    slab::{Slab, Valued},
};
use crate::{
    index,
    sweep::{Problem, planes::Plane, shape::Shape, take::Take},
};

/// How far a heap can drop, and so how a window is kept.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Span {
    /// A few sizes. Size `s` has row `s % m`, and every row is read. Under a subtraction set it
    /// may be of any length, and only the rows of its amounts are read.
    Short(usize),
    /// Sizes are grouped by `s / m`. A window is the end of one group and the start of the next,
    /// so a finished group's rows hold joins up to its end, and one more row joins the open group.
    Long(usize),
    /// Where a move may touch one heap, the Grundy values within a cap on one line all differ. So a
    /// window of bare values keeps them in a ring, and one row has their sets.
    Distinct(usize),
    /// To any size: one row joins them all.
    Unbounded,
}

impl Span {
    pub(super) const LONGEST_SHORT: usize = 4;

    /// The span of a heap of at most `limit` counters.
    pub(super) fn new(problem: &Problem, limit: u64) -> Self {
        if problem.take.is_some() {
            return Self::Short(index(problem.reach().min(limit).max(1)));
        }
        match problem.cap.filter(|&cap| cap < limit).and_then(|cap| usize::try_from(cap).ok()) {
            Some(cap @ ..=Self::LONGEST_SHORT) => Self::Short(cap),
            Some(cap) => Self::Long(cap),
            None => Self::Unbounded,
        }
    }

    /// This span, for one plane. Sets of one word are quicker to join than to take apart.
    pub(super) fn of_plane(self, problem: &Problem, plane: Plane, has_wide_sets: bool) -> Self {
        match self {
            Self::Long(cap) if has_wide_sets && plane.is_last_touch() && problem.allows(1) => {
                Self::Distinct(cap)
            }
            _ => self,
        }
    }

    #[inline(always)]
    pub(super) fn cap(self) -> Option<usize> {
        match self {
            Self::Short(cap) | Self::Long(cap) | Self::Distinct(cap) => Some(cap),
            Self::Unbounded => None,
        }
    }

    /// The rows of cells, and those of values.
    pub(super) fn rows(self) -> (usize, usize) {
        match self {
            Self::Short(cap) => (cap, 0),
            Self::Long(cap) => (cap + 1, 0),
            Self::Distinct(cap) => (1, cap),
            Self::Unbounded => (1, 0),
        }
    }
}

pub(super) struct Window<C: Carry> {
    pub span: Span,
    take: Option<Arc<[usize]>>,
    /// The joining row, if the span has one, is the last.
    rows: Vec<Vec<C::Word>>,
    /// For [`Span::Distinct`]. Size `s` has row `s % m`.
    recent: Vec<Vec<C::Value>>,
}

impl<C: Carry> Window<C> {
    pub(super) fn new(problem: &Problem, carry: C, span: Span, lines: usize) -> Self {
        let (of_cells, of_values) = span.rows();
        Self {
            span,
            take: problem.take.as_ref().map(Take::listed),
            rows: (0..of_cells).map(|_| vec![C::Word::zeroed(); lines * carry.width()]).collect(),
            recent: (0..of_values).map(|_| vec![C::Value::zeroed(); lines]).collect(),
        }
    }

    pub(super) fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        self.rows.iter().try_for_each(|row| out.write_all(bytemuck::cast_slice(row)))?;
        self.recent.iter().try_for_each(|row| out.write_all(bytemuck::cast_slice(row)))
    }

    pub(super) fn fill_from(&mut self, input: &mut dyn Read) -> io::Result<()> {
        self.rows.iter_mut().try_for_each(|row| input.read_exact(bytemuck::cast_slice_mut(row)))?;
        self.recent.iter_mut().try_for_each(|row| input.read_exact(bytemuck::cast_slice_mut(row)))
    }

    /// Sets `target` to `start`, joined in its first `untied` words with the cells that a heap of `size`
    /// can drop to.
    #[inline(always)]
    pub(super) fn read(
        &self,
        size: usize,
        target: &mut [C::Word],
        untied: usize,
        start: Option<&[C::Word]>,
    ) {
        if let Some(amounts) = &self.take {
            C::start_from(target, start);
            for amount in amounts.iter().take_while(|&&amount| amount <= size) {
                C::join_all(&mut target[..untied], &self.rows[(size - amount) % self.rows.len()]);
            }
            return;
        }
        let (rows, last): (&[_], _) = match self.span {
            Span::Short(cap) => (&self.rows[..cap.min(size)], None),
            Span::Long(cap) => (
                &self.rows[cap..cap + usize::from(!size.is_multiple_of(cap))],
                (size >= cap).then(|| &self.rows[size % cap]),
            ),
            Span::Distinct(_) | Span::Unbounded => (&self.rows[..size.min(1)], None),
        };
        let (target, tied) = target.split_at_mut(untied);
        C::start_from(tied, start.map(|start| &start[untied..]));
        let mut sources = start
            .into_iter()
            .chain(rows.iter().chain(last).map(Vec::as_slice))
            .map(|source| &source[..untied]);
        // The first three sources take one pass.
        let Some(a) = sources.next() else { return target.fill(C::NOTHING) };
        let b = sources.next().unwrap_or(a);
        let c = sources.next().unwrap_or(b);
        C::join_three(target, [a, b, c]);
        for source in sources {
            C::join_all(target, source);
        }
    }

    /// Opens the lines at `words`, on which the next smaller heap has just reached `size`, before the
    /// cells of `size` are pushed. On these lines heap `heap` has always been the smaller of the two,
    /// so their past lies in the current slab.
    #[inline(never)]
    pub(super) fn open(
        &mut self,
        shape: &Shape,
        width: usize,
        heap: usize,
        size: usize,
        words: Range<usize>,
        slab: &impl Slab<C>,
    ) {
        let (Span::Short(cap) | Span::Long(cap)) = self.span else {
            let target = &mut self.rows[0][words];
            target.fill(C::NOTHING);
            return shape.for_each_removal(heap, size, (0, 0), &mut |line, ranks, is_one_line| {
                if is_one_line {
                    slab.join_all_into(&mut target[line * width..][..width], ranks);
                } else {
                    slab.join_into(&mut target[line * width..], ranks);
                }
            });
        };
        for past in (size + 1).saturating_sub(cap)..size {
            let target = &mut self.rows[past % cap][words.clone()];
            target.fill(C::NOTHING);
            shape.for_each_insertion(heap - 1, size, past, &mut |line, rank, len| {
                if len * width == 1 {
                    target[line] = slab.word(rank);
                } else {
                    slab.join_into(&mut target[line * width..], rank..rank + len);
                }
            });
        }
        if let Span::Long(_) = self.span {
            let open_rows = size % cap;
            self.rows[cap][words.clone()].fill(C::NOTHING);
            for row in 0..open_rows {
                self.join_rows(cap, row, words.clone());
            }
            if size >= cap {
                self.close_group(open_rows + 1..cap, words);
            }
        }
    }

    /// [`Window::open`] for a slab of bare values.
    #[inline(always)]
    pub(super) fn open_values(
        &mut self,
        (carry, shape): (C, &Shape),
        heap: usize,
        size: usize,
        lines: Range<usize>,
        values: &[C::Value],
    ) {
        let words = lines.start * carry.width()..lines.end * carry.width();
        match self.span {
            Span::Distinct(cap) if !C::IS_ONE_WORD => {
                let sets = &mut self.rows[0][words];
                sets.fill(C::NOTHING);
                // The oldest is the one that the next push takes out.
                let oldest = size.saturating_sub(cap);
                for (past, row) in (oldest..size).zip((oldest % cap..cap).chain(0..cap)) {
                    let recent = &mut self.recent[row][lines.clone()];
                    if heap == 1 {
                        recent[0] = values[past];
                        carry.mark(sets, values[past]);
                        continue;
                    }
                    shape.for_each_insertion(heap - 1, size, past, &mut |line, rank, len| {
                        recent[line..line + len].copy_from_slice(&values[rank..rank + len]);
                    });
                    carry.mark_all(sets, recent);
                }
            }
            Span::Unbounded if heap == 1 => {
                let cell = &mut self.rows[0][words];
                cell.fill(C::NOTHING);
                Valued(carry, values).join_all_into(cell, 0..values.len());
            }
            _ => self.open(shape, carry.width(), heap, size, words, &Valued(carry, values)),
        }
    }

    /// [`Window::open`] for the single new line of heap 1, whose past is the slab of `cells` itself.
    #[inline(always)]
    pub(super) fn open_one_line(&mut self, size: usize, width: usize, cells: &[C::Word]) {
        for part in 0..width {
            let word = size * width + part;
            let of = |past: usize| cells[past * width + part];
            let (Span::Short(cap) | Span::Long(cap)) = self.span else {
                self.rows[0][word] = (0..size).map(of).fold(C::NOTHING, C::join);
                continue;
            };
            let is_grouped = matches!(self.span, Span::Long(_));
            let open_rows = size % cap;
            let mut joined = C::NOTHING;
            for (row, past) in self.rows[..open_rows].iter_mut().zip(size - open_rows..) {
                row[word] = of(past);
                joined = C::join(joined, of(past));
            }
            if is_grouped {
                self.rows[cap][word] = std::mem::replace(&mut joined, C::NOTHING);
            }
            let closed_rows = self.rows[open_rows + 1..cap].iter_mut().rev();
            for (row, past) in closed_rows.zip((0..size - open_rows).rev()) {
                joined = if is_grouped { C::join(joined, of(past)) } else { of(past) };
                row[word] = joined;
            }
        }
    }

    /// In place of opening `lines` and pushing their cells of `size`, copies them from the window of a
    /// [`forerunner`](crate::sweep::planes::forerunner), which has the same span.
    #[inline(never)]
    pub(super) fn inherit(&mut self, from: &Self, size: usize, lines: Range<usize>, width: usize) {
        let joining = self.rows.len() - 1;
        for row in (0..joining.min(size + 1)).chain([joining]) {
            self.rows[row][lines.start * width..lines.end * width]
                .copy_from_slice(&from.rows[row][..lines.len() * width]);
        }
        for (row, from) in self.recent.iter_mut().zip(&from.recent).take(size + 1) {
            row[lines.clone()].copy_from_slice(&from[..lines.len()]);
        }
    }

    /// Records the cells of `size`, which are the first `words` of `cells`. To save a copy, `cells`
    /// may be swapped for a row, so it must be as long as one.
    #[inline(always)]
    pub(super) fn push(&mut self, size: usize, cells: &mut Vec<C::Word>, words: usize) {
        match self.span {
            Span::Short(cap) | Span::Long(cap) => {
                std::mem::swap(&mut self.rows[size % cap], cells);
                self.group_newest(size, words);
            }
            Span::Unbounded if size == 0 => std::mem::swap(&mut self.rows[0], cells),
            Span::Unbounded => C::join_all(&mut self.rows[0][..words], cells),
            Span::Distinct(_) => unreachable!("it is given bare values"),
        }
    }

    /// Records, for every line, the cell of the single position that it has at `size`.
    #[inline(always)]
    pub(super) fn push_values(&mut self, carry: C, size: usize, values: &[C::Value]) {
        if let Span::Short(cap) | Span::Long(cap) = self.span {
            carry.start_and_mark(&mut self.rows[size % cap], None, values);
            return self.group_newest(size, values.len() * carry.width());
        }
        let cells = &mut self.rows[0];
        if size == 0 {
            cells[..values.len() * carry.width()].fill(C::NOTHING);
        }
        let (Span::Distinct(cap), false) = (self.span, C::IS_ONE_WORD) else {
            return carry.mark_all(cells, values);
        };
        let lines = cells.chunks_exact_mut(carry.width()).zip(&mut self.recent[size % cap]);
        for ((cell, recent), &value) in lines.zip(values) {
            let oldest = std::mem::replace(recent, value);
            if size >= cap {
                carry.unmark(cell, oldest);
            }
            carry.mark(cell, value);
        }
    }

    /// Joins `cells` with those that were last recorded, in a window that is [`Span::Unbounded`].
    #[inline(always)]
    pub(super) fn add_to_newest(&mut self, cells: &[C::Word]) {
        C::join_all(&mut self.rows[0], cells);
    }

    /// Adds the row of `size` to its group, in a window that has groups.
    #[inline(always)]
    fn group_newest(&mut self, size: usize, words: usize) {
        let Span::Long(cap) = self.span else { return };
        let row = size % cap;
        if row == 0 {
            self.rows[cap][..words].fill(C::NOTHING);
        }
        self.join_rows(cap, row, 0..words);
        if row == cap - 1 {
            self.close_group(0..cap, 0..words);
        }
    }

    /// Makes each of `rows` the join of itself and the later ones.
    #[inline(always)]
    fn close_group(&mut self, rows: Range<usize>, words: Range<usize>) {
        for row in (rows.start + 1..rows.end).rev() {
            self.join_rows(row - 1, row, words.clone());
        }
    }

    #[inline(always)]
    fn join_rows(&mut self, target: usize, source: usize, words: Range<usize>) {
        let [target, source] = self.rows.get_disjoint_mut([target, source]).expect("two rows");
        C::join_all(&mut target[words.clone()], &source[words]);
    }
}
