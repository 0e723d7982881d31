//! Runs a grid of tasks, each after the one above it and the one to its left.

use std::{
    ops::ControlFlow,
    sync::atomic::{AtomicU8, Ordering::AcqRel},
};

use rayon::Scope;

/// Calls `task(row, column)` on all threads. No thread waits for a task: whichever finishes the last
/// thing that it needs starts it. After a `Break`, what depends on that task is left out.
pub(super) fn run(
    rows: usize,
    columns: usize,
    task: impl Fn(usize, usize) -> ControlFlow<()> + Sync,
) {
    let needs = |cell| u8::from(cell >= columns) + u8::from(cell % columns > 0);
    let unmet = (0..rows * columns).map(|cell| needs(cell).into()).collect();
    let grid = Grid { rows, columns, unmet, task };
    rayon::scope(|scope| grid.start(scope, 0, 0));
}

struct Grid<F> {
    rows: usize,
    columns: usize,
    /// For each task, how many of the two before it have yet to finish.
    unmet: Vec<AtomicU8>,
    task: F,
}

impl<F: Fn(usize, usize) -> ControlFlow<()> + Sync> Grid<F> {
    fn start<'a>(&'a self, scope: &Scope<'a>, row: usize, column: usize) {
        if (self.task)(row, column).is_break() {
            return;
        }
        // A thread takes the task that it spawned last, so it tends to stay in its row.
        for (row, column) in [(row + 1, column), (row, column + 1)] {
            if row < self.rows
                && column < self.columns
                && self.unmet[row * self.columns + column].fetch_sub(1, AcqRel) == 1
            {
                scope.spawn(move |scope| self.start(scope, row, column));
            }
        }
    }
}
