//! What is found in each cell of a slice.

use moore_formula::Formula;
use moore_rules::{Game, Measure};

use super::cells::Slice;

/// What a cell shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mark {
    /// The heaps are not ascending.
    Blank,
    /// A loss.
    Loss,
    /// A win.
    Win,
    /// A Grundy value or a remoteness.
    Number(u64),
    /// A win that the rule calls a loss.
    FalseLoss,
    /// A loss that the rule calls a win.
    FalseWin,
    /// A number that the rule gets wrong.
    Wrong,
}

impl Mark {
    pub(super) fn new(measure: Measure, value: u64, is_right: bool) -> Self {
        match (measure, value, is_right) {
            (Measure::Outcome, 0, true) => Self::Loss,
            (Measure::Outcome, _, true) => Self::Win,
            (Measure::Outcome, 0, false) => Self::FalseWin,
            (Measure::Outcome, _, false) => Self::FalseLoss,
            (_, _, true) => Self::Number(value),
            (_, _, false) => Self::Wrong,
        }
    }

    /// Whether the rule is wrong there.
    pub fn is_error(self) -> bool {
        matches!(self, Self::FalseLoss | Self::FalseWin | Self::Wrong)
    }
}

/// Where the values of a grid come from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Basis {
    /// A search, or a saved table.
    Search,
    /// A proved rule.
    Theorem,
}

/// A slice with a mark in each cell.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Grid {
    /// The game.
    pub game: Game,
    /// The cells.
    pub slice: Slice,
    /// What the values are.
    pub measure: Measure,
    /// Where they come from.
    pub basis: Basis,
    /// The rule that they were compared with, if any.
    pub rule: Option<Formula>,
    /// Row by row, from the origin.
    pub(super) marks: Vec<Mark>,
}

impl Grid {
    /// How many marks pass a test.
    pub fn count(&self, counts: impl Fn(Mark) -> bool) -> usize {
        self.marks.iter().filter(|&&mark| counts(mark)).count()
    }

    /// The rows as they are drawn, the top one first.
    pub fn rows(&self) -> impl Iterator<Item = &[Mark]> {
        self.marks.rchunks(self.slice.size().width)
    }

    /// The largest number shown, or 0.
    pub fn largest(&self) -> u64 {
        let number = |mark: &Mark| if let Mark::Number(number) = mark { *number } else { 0 };
        self.marks.iter().map(number).max().unwrap_or(0)
    }

    /// The memory that the grid takes.
    pub fn bytes(&self) -> u64 {
        (size_of::<Self>() + size_of_val(&self.marks[..])) as u64
    }
}
