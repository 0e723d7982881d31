//! Which of 64 columns have a member within the cap, as the rows of a block go by.
//!
//! The rows are taken in *rounds* as long as the cap. A member is in reach for the rest of its own
//! round, and then for a first part of the next.

/// What changes at one row.
#[derive(Clone, Copy, Default)]
pub(super) struct Change {
    /// The columns with a member that is last in reach here. Once its round begins, those with a
    /// member from the round before that is still in reach.
    lasting: u64,
    /// The columns whose crossing member goes out of reach here.
    closing: u64,
}

pub(super) struct Window<'a, const IS_CAPPED: bool> {
    cap: usize,
    /// For each row, and one more for all later ones.
    changes: &'a mut [Change],
    /// The members of this round.
    recent: u64,
    /// A column is a line that begins as the row of the same number. These have a member in that row.
    crossing: u64,
    round_end: usize,
}

impl<'a, const IS_CAPPED: bool> Window<'a, IS_CAPPED> {
    /// It must be started before it is used.
    #[inline(always)]
    pub(super) fn new(cap: usize, changes: &'a mut [Change]) -> Self {
        Self { cap, changes, recent: 0, crossing: 0, round_end: 0 }
    }

    /// Makes it empty, with `row` as its first.
    #[inline(always)]
    pub(super) fn start(&mut self, row: usize) {
        self.recent = 0;
        if IS_CAPPED {
            self.changes[row..].fill(Change::default());
            self.crossing = 0;
            self.round_end = row + self.cap;
        }
    }

    /// The columns with a member in reach of `row`. Each row is read once, and then pushed.
    #[inline(always)]
    pub(super) fn read(&mut self, row: usize) -> u64 {
        if !IS_CAPPED {
            return self.recent;
        }
        if row == self.round_end {
            self.begin_round(row);
        }
        let Change { lasting, closing } = self.changes[row];
        self.crossing &= !closing;
        self.recent | lasting | self.crossing
    }

    #[inline(always)]
    fn begin_round(&mut self, row: usize) {
        self.recent = 0;
        self.round_end = row + self.cap;
        let end = self.round_end.min(self.changes.len());
        let mut later = 0;
        for change in self.changes[row..end].iter_mut().rev() {
            later |= change.lasting;
            change.lasting = later;
        }
    }

    #[inline(always)]
    pub(super) fn push(&mut self, row: usize, members: u64) {
        self.recent |= members;
        if IS_CAPPED {
            self.change(row + self.cap).lasting |= members;
        }
    }

    /// Begins the `column` of `row`, whose last member is just before `end`, if that is not 0.
    #[inline(always)]
    pub(super) fn open(&mut self, row: usize, column: u64, end: usize) {
        if IS_CAPPED {
            let column = if end > 0 && end + self.cap > row + 1 { column } else { 0 };
            self.crossing |= column;
            self.change(end + self.cap).closing |= column;
        } else {
            self.recent |= if end > 0 { column } else { 0 };
        }
    }

    #[inline(always)]
    fn change(&mut self, row: usize) -> &mut Change {
        &mut self.changes[row.min(self.changes.len() - 1)]
    }
}
