//! What is found in each cell of a slice.

use anyhow::{Context as _, Result};
use moore_formula::Compiled;
use moore_rules::{Board, Game, Limits, Measure};
use moore_solve::Search;
use rayon::prelude::*;

use super::Slice;
use crate::{cli::SearchFlags, context::Searches};

/// A cell's rank, place, claim, mark and colour. The search counts its value.
const BYTES_PER_CELL: u64 = 60;

/// The search that should be quickest for a slice, if one fits beside the slice's own cells.
pub(crate) fn plan<'a>(
    limits: Limits<'a>,
    game: &Game,
    flags: &SearchFlags,
    slice: &Slice,
) -> Result<Search<'a>> {
    let below = Board::below(slice.ceiling())?;
    let search = beside(slice, limits)?.search_for(game.clone(), below.clone(), flags);
    // Only a full board can use the vector kernel, whose lead is greatest under a small cap.
    let allowance = if game.cap().is_some_and(|cap| cap <= 4) { 8 } else { 2 };
    let full = (Board::new(below.heaps(), below.max()).ok())
        .filter(|full| full.positions() / allowance <= below.positions())
        .map(|full| search.clone().with_board(full))
        .filter(|full| matches!(full.batches_per_wave(), Ok(Some(_))));
    let search = full.unwrap_or(search);
    search.memory_needed().with_context(|| {
        format!("the slice reaches heaps of {}; a smaller --size needs less", below.max())
    })?;
    Ok(search)
}

/// The limits that are left beside the cells of a slice.
pub(crate) fn beside<'a>(slice: &Slice, limits: Limits<'a>) -> Result<Limits<'a>> {
    let left = limits.holding(slice.cells() as u64 * BYTES_PER_CELL);
    left.with_context(|| format!("a slice of {} is too large", slice.size))
}

/// What a cell shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mark {
    /// The heaps are not ascending.
    Blank,
    Loss,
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
    fn new(measure: Measure, value: u64, is_right: bool) -> Self {
        match (measure, value, is_right) {
            (Measure::Outcome, 0, true) => Self::Loss,
            (Measure::Outcome, _, true) => Self::Win,
            (Measure::Outcome, 0, false) => Self::FalseWin,
            (Measure::Outcome, _, false) => Self::FalseLoss,
            (_, _, true) => Self::Number(value),
            (_, _, false) => Self::Wrong,
        }
    }

    pub(crate) fn is_error(self) -> bool {
        matches!(self, Self::FalseLoss | Self::FalseWin | Self::Wrong)
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Blank => "not ascending",
            Self::Loss => "loss",
            Self::Win => "win",
            Self::Number(_) => "value",
            Self::FalseLoss => "false loss",
            Self::FalseWin => "false win",
            Self::Wrong => "rule wrong",
        }
    }
}

/// The value that a rule gives each cell, in the terms of a search. A blank cell has none.
pub(crate) struct Claims(Vec<Option<u64>>);

impl Claims {
    pub(crate) fn of(
        rule: &Compiled,
        measure: Measure,
        slice: &Slice,
        limits: Limits<'_>,
    ) -> Result<Self> {
        let limits = limits.shared_among(rayon::current_num_threads());
        let width = slice.size.width;
        let mut claims = vec![None; slice.cells()];
        let fill = |(row, claims): (usize, &mut [Option<u64>])| -> Result<()> {
            let mut heaps = Vec::new();
            for (cell, claim) in (row * width..).zip(claims) {
                let Some(heaps) = slice.position(cell, &mut heaps) else { continue };
                limits.check()?;
                let number = rule.number_within(heaps, &limits)?;
                *claim = Some(match measure {
                    Measure::Outcome => (number == 0).into(),
                    // No search gives this value, so a number out of range counts as wrong.
                    _ => number.try_into().unwrap_or(u64::MAX),
                });
            }
            Ok(())
        };
        // The first error in order, so that the message does not depend on the threads.
        let error = claims.par_chunks_mut(width).enumerate().find_map_first(|row| fill(row).err());
        error.map_or(Ok(Self(claims)), Err)
    }
}

/// A slice with a mark in each cell.
pub(crate) struct Grid {
    pub(super) slice: Slice,
    pub(super) measure: Measure,
    pub(super) marks: Vec<Mark>,
    is_compared: bool,
}

impl Grid {
    /// Streams a board that holds the slice, keeps only the cells' values, and marks those that
    /// differ from `claims`.
    pub(crate) fn search(
        slice: Slice,
        search: &Search<'_>,
        claims: Option<&Claims>,
    ) -> Result<Self> {
        let (mut ranked, mut heaps) = (Vec::with_capacity(slice.cells()), Vec::new());
        for cell in 0..slice.cells() {
            let Some(heaps) = slice.position(cell, &mut heaps) else { continue };
            let rank = search.board().rank(heaps).with_context(|| {
                format!("the slice reaches {}, which is not on the board", slice.ceiling())
            })?;
            ranked.push((rank, cell));
        }
        ranked.sort_unstable();
        let ranks: Vec<u64> = ranked.iter().map(|&(rank, _)| rank).collect();
        let measure = search.measure();
        let mut marks = vec![Mark::Blank; slice.cells()];
        for ((_, cell), value) in ranked.into_iter().zip(search.values_at(&ranks)?) {
            let value = u64::from(value);
            let is_right = claims.is_none_or(|claims| claims.0[cell] == Some(value));
            marks[cell] = Mark::new(measure, value, is_right);
        }
        Ok(Self { slice, measure, marks, is_compared: claims.is_some() })
    }

    /// The outcomes that a proved rule gives, with no search.
    pub(super) fn of_theorem(slice: Slice, rule: &Compiled, limits: Limits<'_>) -> Result<Self> {
        let measure = Measure::Outcome;
        let mark = |claim: &Option<u64>| claim.map_or(Mark::Blank, |v| Mark::new(measure, v, true));
        let marks = Claims::of(rule, measure, &slice, beside(&slice, limits)?)?
            .0
            .iter()
            .map(mark)
            .collect();
        Ok(Self { slice, measure, marks, is_compared: false })
    }

    pub(crate) fn count(&self, counts: impl Fn(Mark) -> bool) -> usize {
        self.marks.iter().filter(|&&mark| counts(mark)).count()
    }

    /// The rows as they are drawn, the top one first.
    pub(super) fn rows(&self) -> impl Iterator<Item = &[Mark]> {
        self.marks.rchunks(self.slice.size.width)
    }

    /// The largest number shown, or 0.
    pub(super) fn largest(&self) -> u64 {
        let number = |mark: &Mark| if let Mark::Number(number) = mark { *number } else { 0 };
        self.marks.iter().map(number).max().unwrap_or(0)
    }

    /// The marks other than numbers that a legend explains, with their labels.
    pub(super) fn legend(&self) -> Vec<(Mark, String)> {
        let (plain, errors): (&[Mark], &[Mark]) = match self.measure {
            Measure::Outcome => (&[Mark::Loss, Mark::Win], &[Mark::FalseLoss, Mark::FalseWin]),
            _ => (&[], &[Mark::Wrong]),
        };
        let blank = self.marks.contains(&Mark::Blank).then_some(&Mark::Blank);
        let label = |&mark: &Mark| match mark.is_error() {
            true => (mark, format!("{} ({})", mark.name(), self.count(|other| other == mark))),
            false => (mark, mark.name().to_owned()),
        };
        let errors = errors.iter().filter(|_| self.is_compared);
        plain.iter().chain(errors).chain(blank).map(label).collect()
    }
}
