//! Warnings, each with its line, in numbers that a person can read.

use std::{collections::BTreeMap, fmt::Display};

/// The notes of one kind that are given in full.
const SHOWN: u64 = 5;

/// What any number of rows may give cause for.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    Comment,
    Label,
    Numbering,
    LongCell,
}

pub(super) struct Notes<'a> {
    tell: &'a mut dyn FnMut(&str),
    repeats: BTreeMap<Kind, Repeats>,
}

#[derive(Default)]
struct Repeats {
    count: u64,
    last_shown: u64,
    last: u64,
}

impl<'a> Notes<'a> {
    pub(super) fn new(tell: &'a mut dyn FnMut(&str)) -> Self {
        Self { tell, repeats: BTreeMap::new() }
    }

    pub(super) fn add(&mut self, line: u64, message: impl Display) {
        (self.tell)(&format!("line {line}: {message}"));
    }

    /// Gives the first few notes of a kind, and counts the rest.
    pub(super) fn add_of(&mut self, kind: Kind, line: u64, message: impl Display) {
        let repeats = self.repeats.entry(kind).or_default();
        repeats.count += 1;
        repeats.last = line;
        if repeats.count <= SHOWN {
            repeats.last_shown = line;
            self.add(line, message);
        }
    }

    /// Says how many were not given.
    pub(super) fn finish(mut self) {
        for Repeats { count, last_shown, last } in std::mem::take(&mut self.repeats).into_values() {
            if count > SHOWN {
                let more = count - SHOWN;
                self.add(
                    last_shown,
                    format_args!("the same holds for {more} more, up to line {last}"),
                );
            }
        }
    }
}
