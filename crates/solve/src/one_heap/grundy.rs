//! The Grundy values of one heap.
//!
//! The options by a run of amounts are a window that slides with the heap, so a run costs two steps
//! a size however long it is. An amount that stands alone costs one.

use std::ops::{Range, RangeInclusive};

use moore_rules::{Heap, Play};

use crate::index;

#[derive(Debug, Clone)]
pub(super) struct Grundy {
    values: Vec<u32>,
    lone_amounts: Vec<Heap>,
    runs: Vec<RangeInclusive<Heap>>,
    least_amount: Heap,
    /// No value is above the number of amounts, or 1.
    amounts: u64,
    terminal_value: u32,
    /// For each value, how many sizes in the windows have it.
    in_windows: Vec<usize>,
    /// Every value below this is in a window.
    windows_hold: usize,
    /// For each value, the last size from which a lone amount reached it.
    reached_from: Vec<usize>,
}

impl Grundy {
    pub(super) fn new(runs: &[RangeInclusive<Heap>], play: Play) -> Self {
        let is_lone = |run: &&RangeInclusive<Heap>| run.start() == run.end();
        Self {
            values: Vec::new(),
            lone_amounts: runs.iter().filter(is_lone).map(|run| *run.start()).collect(),
            runs: runs.iter().filter(|run| !is_lone(run)).cloned().collect(),
            least_amount: runs.first().map_or(Heap::MAX, |run| *run.start()),
            amounts: runs.iter().map(|run| run.end() - run.start() + 1).sum(),
            terminal_value: (play == Play::Misere).into(),
            in_windows: Vec::new(),
            windows_hold: 0,
            reached_from: Vec::new(),
        }
    }

    /// No memory will do if a value might not fit its 32 bits.
    pub(super) fn bytes_for(&self, sizes: u64) -> u64 {
        let Ok(values) = u32::try_from(self.most_values(sizes)) else { return u64::MAX };
        let lists = size_of_val(&self.lone_amounts[..]) + size_of_val(&self.runs[..]);
        let by_value = u64::from(values) * 2 * size_of::<usize>() as u64;
        sizes.saturating_mul(size_of::<u32>() as u64).saturating_add(by_value + lists as u64)
    }

    #[inline]
    pub(super) fn value(&self, size: usize) -> u32 {
        self.values[size]
    }

    /// Solves the next `sizes`, in room for `room` of them. Returns the steps spent on amounts and values.
    pub(super) fn solve(&mut self, sizes: Range<usize>, room: usize) -> u64 {
        self.values.reserve_exact(room - self.values.len());
        let values = index(self.most_values(room as u64));
        self.in_windows.resize(values, 0);
        self.reached_from.resize(values, 0);
        let mut steps = sizes.len() * (self.lone_amounts.len() + 2 * self.runs.len());
        for size in sizes {
            if (size as Heap) < self.least_amount {
                self.values.push(self.terminal_value);
                continue;
            }
            self.slide_to(size);
            let fitting = self.lone_amounts.partition_point(|&amount| amount <= size as Heap);
            for &amount in &self.lone_amounts[..fitting] {
                self.reached_from[self.values[size - index(amount)] as usize] = size;
            }
            let first_tried = self.windows_hold;
            while self.in_windows[self.windows_hold] > 0 {
                self.windows_hold += 1;
            }
            let mut value = self.windows_hold;
            while self.in_windows[value] > 0 || self.reached_from[value] == size {
                value += 1;
            }
            steps += value - first_tried;
            self.values
                .push(u32::try_from(value).expect("larger values are refused for their memory"));
        }
        steps as u64
    }

    fn slide_to(&mut self, size: usize) {
        // What enters is counted first, so that no value is missed for a moment.
        for run in self.runs.iter().take_while(|run| *run.start() <= size as Heap) {
            self.in_windows[self.values[size - index(*run.start())] as usize] += 1;
        }
        for run in self.runs.iter().take_while(|run| *run.end() < size as Heap) {
            let value = self.values[size - index(*run.end()) - 1] as usize;
            self.in_windows[value] -= 1;
            if self.in_windows[value] == 0 {
                self.windows_hold = self.windows_hold.min(value);
            }
        }
    }

    /// A bound on the values of so many sizes. No value is above the longest play, or that and 1.
    fn most_values(&self, sizes: u64) -> u64 {
        self.amounts.min(sizes / self.least_amount).saturating_add(2)
    }
}
