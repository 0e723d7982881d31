//! Warnings, each with its line, in numbers that a person can read.

use std::fmt::Display;

/// Of the notes that any number of rows may earn, so many are given in full.
const SHOWN: u64 = 5;

pub(super) struct Notes<'a> {
    tell: &'a mut dyn FnMut(&str),
    on_rows: u64,
    last_line: u64,
}

impl<'a> Notes<'a> {
    pub(super) fn new(tell: &'a mut dyn FnMut(&str)) -> Self {
        Self { tell, on_rows: 0, last_line: 0 }
    }

    pub(super) fn add(&mut self, line: u64, message: impl Display) {
        (self.tell)(&format!("line {line}: {message}"));
    }

    /// Gives the first few notes that any row may earn, and counts the rest.
    pub(super) fn add_on_row(&mut self, line: u64, message: impl Display) {
        self.on_rows += 1;
        self.last_line = line;
        if self.on_rows <= SHOWN {
            self.add(line, message);
        }
    }

    /// Says how many were not given.
    pub(super) fn finish(mut self) {
        if let more @ 1.. = self.on_rows.saturating_sub(SHOWN) {
            self.add(self.last_line, format_args!("such notes end here, with {more} not shown"));
        }
    }
}
