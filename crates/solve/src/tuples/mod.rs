//! The sweep of a board of labelled heaps. It lists no moves.
//!
//! A pattern's move is made one heap at a time. For each heap that the pattern can lower, a *stage*
//! keeps what can be reached from the positions just below by the part of the move on the earlier
//! heaps. Positions are taken a *row* at a time, in which only the first heap changes, so that a stage
//! joins whole rows. Only the moves of the first heap alone must be made position by position.

mod reached;
mod stage;

use std::ops::ControlFlow;

use moore_rules::{Board, Entry, Heap, Measure, Meter, Patterns, Play, Stop};

use self::{
    reached::{BestReply, Reached, ValueSet},
    stage::{Stage, join_into},
};
use crate::index;

/// Takes the values of a row, and says whether it wants more.
pub(crate) type Rows<'a> = &'a mut dyn FnMut(&[u32]) -> ControlFlow<()>;

/// A step of a meter stands for the joining of so many words.
const WORDS_PER_STEP: usize = 256;

/// What a stage takes for each row, and for each word that it joins.
const NANOSECONDS_PER_ROW: f64 = 12.0;
const NANOSECONDS_PER_BYTE: f64 = 0.1;

/// What the last, plain pass over a position takes.
const NANOSECONDS_PER_POSITION: f64 = 6.0;

/// The sweep of one board.
pub(crate) struct Tuples {
    board: Board,
    /// The patterns that fit the board. An entry that reaches the ceiling is open.
    patterns: Vec<Vec<Entry>>,
    play: Play,
    measure: Measure,
    value_bound: u64,
}

impl Tuples {
    pub(crate) fn new(
        patterns: &Patterns,
        play: Play,
        board: &Board,
        measure: Measure,
        value_bound: u64,
    ) -> Self {
        let fitted = |pattern: Vec<Entry>| {
            let entries = pattern.iter().zip(board.ceiling().heaps()).map(|(entry, &ceiling)| {
                let most = if (1..=*entry.end()).contains(&ceiling) {
                    Heap::MAX
                } else {
                    ceiling.min(*entry.end())
                };
                (*entry.start() <= ceiling).then_some(*entry.start()..=most)
            });
            entries.collect()
        };
        let patterns = patterns.on(board.heaps()).into_iter().filter_map(fitted).collect();
        Self { board: board.clone(), patterns, play, measure, value_bound }
    }

    /// The peak bytes of working memory.
    pub(crate) fn memory(&self) -> u64 {
        let row = self.board.offset(0, Heap::MAX);
        let stages = self.stages().map(|(heap, entry)| {
            Stage::<u8>::depth(entry).saturating_mul(self.board.offset(heap, 1)).saturating_add(row)
        });
        let cells = stages.fold(6 * row, u64::saturating_add);
        let lists = 256 * (self.patterns.len() * self.board.heaps()) as u64;
        cells.saturating_mul(self.bytes_per_position()).saturating_add(4 * row + lists)
    }

    /// About how long it takes.
    pub(crate) fn nanoseconds(&self) -> f64 {
        let joins = |entry: &Entry| {
            2.0 + if *entry.end() == Heap::MAX { 1.0 } else { (entry.end() - entry.start()) as f64 }
        };
        let entries = self.patterns.iter().flatten().filter(|entry| *entry.end() > 0);
        let per_join = NANOSECONDS_PER_ROW / self.board.offset(0, Heap::MAX) as f64
            + NANOSECONDS_PER_BYTE * self.bytes_per_position() as f64;
        (entries.map(joins).sum::<f64>() * per_join + NANOSECONDS_PER_POSITION)
            * self.board.positions() as f64
    }

    /// Hands out the rows in rank order.
    pub(crate) fn run(&self, meter: &Meter<'_>, rows: Rows<'_>) -> Result<(), Stop> {
        match self.measure {
            Measure::Remoteness => self.sweep(&BestReply(self.play), meter, rows),
            measure => {
                self.sweep(&ValueSet::new(measure, self.play, self.value_bound), meter, rows)
            }
        }
    }

    fn bytes_per_position(&self) -> u64 {
        match self.measure {
            Measure::Remoteness => size_of::<u32>() as u64,
            measure => ValueSet::new(measure, self.play, self.value_bound).words() as u64,
        }
    }

    /// The heaps after the first that some pattern lowers, each with its entry.
    fn stages(&self) -> impl Iterator<Item = (usize, &Entry)> {
        self.patterns.iter().flat_map(|pattern| stages_of(pattern))
    }

    fn sweep<R: Reached>(
        &self,
        reached: &R,
        meter: &Meter<'_>,
        rows: Rows<'_>,
    ) -> Result<(), Stop> {
        let (words, sizes) = (reached.words(), index(self.board.offset(0, Heap::MAX)));
        let new_row = || vec![R::Word::default(); sizes * words];
        let stage = |(heap, entry)| Stage::new(heap, entry, &self.board, words);
        let mut chains: Vec<Vec<Stage<R::Word>>> =
            self.patterns.iter().map(|pattern| stages_of(pattern).map(stage).collect()).collect();
        let alone = self
            .patterns
            .iter()
            .filter(|pattern| pattern[1..].iter().all(|entry| entry.contains(&0)));
        let alone: Vec<Entry> =
            alone.map(|pattern| 1.max(*pattern[0].start())..=*pattern[0].end()).collect();
        let (mut options, mut own, mut so_far, mut made) =
            (new_row(), new_row(), new_row(), new_row());
        let mut values = vec![0; sizes];
        let mut cursor = self.board.cursor(0).expect("no board is empty");
        loop {
            options.fill(R::Word::default());
            for chain in &mut chains {
                // A move whose last lowered heap is this one must be allowed to leave the later ones.
                let mut may_end = true;
                for stage in chain.iter_mut().rev() {
                    meter.spend(1 + stage.joins() * options.len() / WORDS_PER_STEP)?;
                    let lowered = stage.look_below::<R>(cursor.heaps());
                    if may_end {
                        join_into::<R>(&mut options, lowered);
                    }
                    may_end &= stage.may_pass();
                }
            }
            for (size, value) in values.iter_mut().enumerate() {
                let cell = size * words..(size + 1) * words;
                for entry in &alone {
                    let joined = take_from_first::<R>(
                        entry,
                        size,
                        [&own, &so_far],
                        &mut options[cell.clone()],
                    );
                    meter.spend(joined * words / WORDS_PER_STEP)?;
                }
                *value = reached.value(&options[cell.clone()]);
                reached.write(*value, &mut own[cell.clone()]);
                let (before, here) = so_far.split_at_mut(cell.start);
                here[..words].copy_from_slice(&own[cell]);
                join_into::<R>(&mut here[..words], &before[before.len().saturating_sub(words)..]);
            }
            meter.spend(1 + own.len() / WORDS_PER_STEP)?;
            if rows(&values).is_break() {
                return Ok(());
            }
            for (pattern, chain) in
                self.patterns.iter().zip(&mut chains).filter(|(_, chain)| !chain.is_empty())
            {
                shift_row::<R>(&pattern[0], words, [&own, &so_far], &mut made, meter)?;
                chain.iter_mut().for_each(|stage| stage.pass_on::<R>(cursor.heaps(), &mut made));
            }
            if !cursor.advance(sizes as u64) {
                return Ok(());
            }
        }
    }
}

fn stages_of(pattern: &[Entry]) -> impl Iterator<Item = (usize, &Entry)> {
    pattern.iter().enumerate().skip(1).filter(|(_, entry)| *entry.end() > 0)
}

/// Joins into `cell` the positions of a row that `entry` reaches from `size`, and says how many joins
/// that took. `so_far` has, for each position of `own`, the join of it and all before it.
#[inline]
fn take_from_first<R: Reached>(
    entry: &Entry,
    size: usize,
    [own, so_far]: [&[R::Word]; 2],
    cell: &mut [R::Word],
) -> usize {
    let words = cell.len();
    let Some(highest) = (size as Heap).checked_sub(*entry.start()).map(index) else { return 0 };
    if *entry.end() >= size as Heap {
        join_into::<R>(cell, &so_far[highest * words..]);
        return 1;
    }
    let lower = size - index(*entry.end())..highest + 1;
    lower.clone().for_each(|lower| join_into::<R>(cell, &own[lower * words..]));
    lower.len()
}

/// The same for a whole row that is solved, into `made`.
fn shift_row<R: Reached>(
    entry: &Entry,
    words: usize,
    [own, so_far]: [&[R::Word]; 2],
    made: &mut [R::Word],
    meter: &Meter<'_>,
) -> Result<(), Stop> {
    made.fill(R::Word::default());
    let (source, most) =
        if *entry.end() == Heap::MAX { (so_far, *entry.start()) } else { (own, *entry.end()) };
    for amount in *entry.start()..=most {
        meter.spend(made.len() / WORDS_PER_STEP)?;
        join_into::<R>(&mut made[index(amount) * words..], source);
    }
    Ok(())
}
