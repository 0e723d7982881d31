//! One thread's walk over stretches of a board.

use moore_formula::Flags;
use moore_rules::{Cursor, Limits, Measure};
use moore_solve::{GivenValues, Run};

use super::{
    progress::Progress,
    sieve::{Next, Sieve},
};
use crate::{
    ConjectureError, Function,
    chunk::{self, Chunk, Values, for_each_wanted},
    function::Reader,
};

/// The outcomes in a word. A chunk has whole words, and that of the slowest formulas has one.
pub(super) const WORD: usize = 64;

/// Progress is reported once in about this many operations of a circuit.
const OPERATIONS_PER_REPORT: usize = 1 << 22;

/// Consecutive positions, and where their values are to be had.
pub(super) enum Stretch<'a> {
    Solved(&'a Run<'a>),
    /// Only the values that are needed are asked for.
    Given {
        start: Cursor<'a>,
        first_rank: u64,
        len: usize,
        values: &'a GivenValues,
    },
}

/// Cuts stretches into chunks, applies the survey's condition, and reports progress.
pub(super) struct Walker<'a> {
    condition: Option<Reader<'a>>,
    sieve: Sieve,
    progress: &'a Progress<'a>,
    positions_per_report: usize,
    unreported: usize,
    longest_chunk: usize,
    /// A set flag for each position of the last chunk.
    all: Flags,
    values: Vec<u64>,
}

impl<'a> Walker<'a> {
    /// `function` is what the caller will evaluate on each chunk.
    pub(super) fn new(
        condition: Option<&'a Function<'a>>,
        function: Option<&Function<'_>>,
        progress: &'a Progress<'a>,
        limits: Limits<'a>,
    ) -> Self {
        let cost = |function: Option<&Function<'_>>| function.map_or(1, Function::operations);
        let operations = cost(condition).saturating_add(cost(function));
        let positions_per_report = (OPERATIONS_PER_REPORT / operations / WORD).max(1) * WORD;
        Self {
            condition: condition.map(|condition| condition.reader(limits)),
            sieve: Sieve::new(),
            progress,
            positions_per_report,
            unreported: 0,
            longest_chunk: positions_per_report.min(chunk::longest(&limits)),
            all: Flags::default(),
            values: Vec::new(),
        }
    }

    /// Calls `visit` for each chunk of the `positions` from `cursor` on, with its place among them,
    /// its start, and which of its positions meet the condition. It may leave out chunks that have none.
    #[inline]
    pub(super) fn walk(
        &mut self,
        mut cursor: Cursor<'_>,
        positions: usize,
        mut visit: impl FnMut(usize, &Cursor<'_>, &Flags) -> Result<(), ConjectureError>,
    ) -> Result<(), ConjectureError> {
        let mut first = 0;
        while first < positions {
            let left = positions - first;
            let next = match self.condition.as_mut().and_then(Reader::evaluator) {
                Some(condition) => self.sieve.next(condition, &cursor, left),
                None => Next::EvaluateUpTo(left),
            };
            let len = match next {
                Next::Skip(len) => len,
                Next::EvaluateUpTo(most) => {
                    self.all.reset(most.min(self.longest_chunk), true);
                    let mut included = &self.all;
                    if let Some(condition) = &mut self.condition {
                        included = condition.truths(&cursor, included)?;
                    }
                    visit(first, &cursor, included)?;
                    self.sieve.count_evaluated(included.len());
                    included.len()
                }
            };
            first += len;
            if first < positions {
                cursor.advance(len as u64);
            }
            self.unreported += len;
            if self.unreported >= self.positions_per_report {
                self.progress.advance(std::mem::take(&mut self.unreported) as u64)?;
            }
        }
        Ok(())
    }

    /// Visits each chunk of `stretch` in which some position meets the condition.
    pub(super) fn for_each_chunk(
        &mut self,
        stretch: &Stretch<'_>,
        measure: Measure,
        mut visit: impl FnMut(&Chunk<'_>) -> Result<(), ConjectureError>,
    ) -> Result<(), ConjectureError> {
        let (cursor, first_rank, positions) = match stretch {
            Stretch::Solved(run) => (run.cursor(), run.first_rank(), run.positions()),
            Stretch::Given { start, first_rank, len, .. } => (start.clone(), *first_rank, *len),
        };
        let mut words = std::mem::take(&mut self.values);
        let walked = self.walk(cursor, positions, |first, start, included| {
            if !included.any() {
                return Ok(());
            }
            let values = stretch.values(measure, first, start, included, &mut words);
            visit(&Chunk { start, first_rank: first_rank + first as u64, values, included })
        });
        self.values = words;
        walked
    }
}

impl Stretch<'_> {
    /// The values of the chunk that is `first` places in, which it keeps in `words`.
    fn values<'w>(
        &self,
        measure: Measure,
        first: usize,
        start: &Cursor<'_>,
        included: &Flags,
        words: &'w mut Vec<u64>,
    ) -> Values<'w> {
        let are_bits = measure == Measure::Outcome;
        words.clear();
        words.resize(if are_bits { included.len().div_ceil(WORD) } else { included.len() }, 0);
        match self {
            Self::Solved(run) if are_bits => run.copy_losses(first, words),
            Self::Solved(run) => run.copy_values(first, words),
            Self::Given { values, .. } => for_each_wanted(start, included, |at, heaps| {
                if are_bits {
                    words[at / WORD] |= u64::from(values(heaps) == 0) << (at % WORD);
                } else {
                    words[at] = values(heaps).into();
                }
            }),
        }
        if are_bits { Values::Losses(words) } else { Values::Numbers(words) }
    }
}
