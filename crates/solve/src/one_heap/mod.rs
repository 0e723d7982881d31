//! The values of a single heap, size after size, until they are seen to repeat.

mod grundy;
mod outcomes;
mod period;

use std::{ops::RangeInclusive, time::Duration};

use moore_rules::{Game, Heap, Limits, Measure, Observer, Period, Stop};

use self::{grundy::Grundy, outcomes::Outcomes};
use crate::index;

/// The sizes that are solved before the first look for a period.
const FIRST_STRETCH: u64 = 256;

/// The steps of a size, besides one for each run of amounts. A step takes about a nanosecond.
const STEPS_PER_SIZE: u64 = 10;

/// The steps between two looks at the limits.
const STEPS_PER_CHECK: u64 = 1 << 20;

/// The outcomes or the Grundy values of one heap, from which a move takes one of a game's amounts.
///
/// ```
/// use std::time::Duration;
///
/// use moore_rules::{Game, Limits, Measure};
/// use moore_solve::OneHeap;
///
/// let game = Game::new(1, None)?.with_take([1, 3, 4])?;
/// let mut heap = OneHeap::new(&game, Measure::Grundy, u64::MAX).unwrap();
/// heap.search(Duration::MAX, Limits::default())?;
/// assert_eq!(heap.period().unwrap().length, 7);
/// assert_eq!(heap.value(7_000_000_000_000_000_005), Some(3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone)]
pub struct OneHeap {
    values: Values,
    /// The sizes below this are solved.
    solved: u64,
    /// The sizes for which there is memory.
    room: u64,
    /// When so many are solved, a period is looked for.
    next_look: u64,
    period: Option<Period>,
    largest: Heap,
    /// The most that a move takes from a heap of up to `largest`.
    reach: Heap,
    runs: u64,
}

#[derive(Debug, Clone)]
enum Values {
    Outcomes(Outcomes),
    Grundy(Grundy),
}

impl OneHeap {
    /// The heaps of up to `largest` counters, with nothing solved yet. There is none for remoteness,
    /// which has no period. The game's counts of heaps are not read.
    pub fn new(game: &Game, measure: Measure, largest: Heap) -> Option<Self> {
        if !game.is_by_counts() {
            return None;
        }
        let within = |run: RangeInclusive<Heap>| *run.start()..=largest.min(*run.end());
        let runs: Vec<_> = game.runs_from(largest).into_iter().map(within).collect();
        let values = match measure {
            Measure::Outcome => Values::Outcomes(Outcomes::new(&runs, game.play())),
            Measure::Grundy => Values::Grundy(Grundy::new(&runs, game.play())),
            _ => return None,
        };
        let reach = runs.last().map_or(1, |run| *run.end());
        let next_look = FIRST_STRETCH.max(reach.saturating_mul(2));
        let runs = runs.len() as u64;
        Some(Self { values, solved: 0, room: 0, next_look, period: None, largest, reach, runs })
    }

    /// Solves on until every value is known, or for about `effort`, and says whether they all are.
    /// Effort is counted in steps, so where the search stops depends on no clock.
    pub fn search(&mut self, effort: Duration, limits: Limits<'_>) -> Result<bool, Stop> {
        let mut steps_left = u64::try_from(effort.as_nanos()).unwrap_or(u64::MAX);
        while !self.is_complete() && steps_left > 0 {
            limits.check()?;
            let end = self.next_look.min(self.sizes());
            limits.holding(self.bytes_to_reach(end))?;
            self.room = end;
            let sizes = self.solved..end.min(self.solved + self.sizes_per_check());
            let sizes = index(sizes.start)..index(sizes.end);
            let steps = match &mut self.values {
                Values::Outcomes(outcomes) => outcomes.solve(sizes.clone(), index(end)),
                Values::Grundy(grundy) => grundy.solve(sizes.clone(), index(end)),
            };
            steps_left = steps_left.saturating_sub(steps + STEPS_PER_SIZE * sizes.len() as u64);
            self.solved = sizes.end as u64;
            limits.progress(self.solved, self.sizes());
            if self.solved == self.next_look {
                let value = |size| self.values.get(size);
                self.period = period::find(value, sizes.end, index(self.reach), limits)?;
                self.next_look = self.next_look.saturating_mul(2);
            }
        }
        Ok(self.is_complete())
    }

    /// The most time that the rest of the search takes, which is if it finds no period.
    pub fn most_time(&self) -> Duration {
        let sizes = if self.is_complete() { 0 } else { self.sizes() - self.solved };
        Duration::from_nanos(sizes.saturating_mul(STEPS_PER_SIZE + self.runs))
    }

    /// The most memory that the search takes, which is if it finds no period.
    pub fn most_bytes(&self) -> u64 {
        self.bytes_to_reach(self.sizes())
    }

    /// The memory that it keeps.
    pub fn bytes(&self) -> u64 {
        if self.room == 0 { 0 } else { self.bytes_for(self.room) }
    }

    /// The number of sizes that have been searched.
    pub fn solved(&self) -> u64 {
        self.solved
    }

    /// The period of the values, if one has been proved. It holds for the heaps that were asked about.
    pub fn period(&self) -> Option<Period> {
        self.period
    }

    /// The value of a heap, if it was asked about and is known. An outcome is 0 for a loss and 1 for a win.
    #[inline]
    pub fn value(&self, heap: Heap) -> Option<u32> {
        let size = self.period.map_or(heap, |period| period.first_like(heap));
        (heap <= self.largest && size < self.solved).then(|| self.values.get(index(size)))
    }

    fn is_complete(&self) -> bool {
        self.period.is_some() || self.solved == self.sizes()
    }

    fn sizes(&self) -> u64 {
        self.largest.saturating_add(1)
    }

    fn sizes_per_check(&self) -> u64 {
        (STEPS_PER_CHECK / (STEPS_PER_SIZE + self.runs)).max(1)
    }

    fn bytes_for(&self, sizes: u64) -> u64 {
        match &self.values {
            Values::Outcomes(outcomes) => outcomes.bytes_for(sizes),
            Values::Grundy(grundy) => grundy.bytes_for(sizes),
        }
    }

    /// The peak on the way to so many sizes: the list may be copied as it doubles, and is then read for a period.
    fn bytes_to_reach(&self, sizes: u64) -> u64 {
        let values = self.bytes_for(sizes);
        let has_look = sizes >= self.next_look;
        let for_look = if has_look { period::bytes(self.reach) } else { 0 };
        values.saturating_add(for_look.max(values / 2))
    }
}

impl Values {
    #[inline]
    fn get(&self, size: usize) -> u32 {
        match self {
            Self::Outcomes(outcomes) => outcomes.is_win(size).into(),
            Self::Grundy(grundy) => grundy.value(size),
        }
    }
}
