//! What is found in each cell of a slice.

use std::sync::Arc;

use moore_formula::Formula;
use moore_rules::{Game, Measure};

use super::{cells::Slice, coordinates::Size};

/// What a cell shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mark {
    /// No position is there.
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
    /// The true number, where the rule gives another.
    Wrong(u64),
}

impl Mark {
    pub(super) fn new(measure: Measure, value: u64, is_right: bool) -> Self {
        match (measure, value, is_right) {
            (Measure::Outcome, 0, true) => Self::Loss,
            (Measure::Outcome, _, true) => Self::Win,
            (Measure::Outcome, 0, false) => Self::FalseWin,
            (Measure::Outcome, _, false) => Self::FalseLoss,
            (_, _, true) => Self::Number(value),
            (_, _, false) => Self::Wrong(value),
        }
    }

    /// Whether the rule is wrong there.
    pub fn is_error(self) -> bool {
        matches!(self, Self::FalseLoss | Self::FalseWin | Self::Wrong(_))
    }

    /// The true value, whatever the rule says. An outcome is 0 for a loss and 1 for a win.
    pub fn value(self) -> Option<u64> {
        match self {
            Self::Blank => None,
            Self::Loss | Self::FalseWin => Some(0),
            Self::Win | Self::FalseLoss => Some(1),
            Self::Number(number) | Self::Wrong(number) => Some(number),
        }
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
    /// Shared among clones.
    pub(super) marks: Arc<Vec<Mark>>,
}

impl Grid {
    /// How many marks pass a test.
    pub fn count(&self, counts: impl Fn(Mark) -> bool) -> usize {
        self.marks.iter().filter(|&&mark| counts(mark)).count()
    }

    /// The mark of each cell, in the order of the [`Slice`].
    pub fn marks(&self) -> &[Mark] {
        &self.marks
    }

    /// The rows of a panel as they are drawn, the top one first.
    ///
    /// # Panics
    ///
    /// If there is no such panel.
    pub fn rows(&self, panel: usize) -> impl Iterator<Item = &[Mark]> {
        let Size { width, height } = self.slice.size();
        self.marks[panel * width * height..][..width * height].rchunks(width)
    }

    /// The largest value, or 0.
    pub fn largest(&self) -> u64 {
        self.marks.iter().filter_map(|mark| mark.value()).max().unwrap_or(0)
    }

    /// The memory that the grid takes.
    pub fn bytes(&self) -> u64 {
        (size_of::<Self>() + size_of_val(&self.marks[..])) as u64
    }
}
