//! Counts, and saved boards.

use std::borrow::Cow;

use moore_nim::{Counted, Error, Measure, Result, Saved, Scope};
use serde::Serialize;

use super::parts::Parameters;
use crate::{format::Format, report::Report};

#[derive(Serialize)]
struct Row<'a> {
    #[serde(flatten)]
    parameters: Parameters<'a>,
    positions: u64,
    losses: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    losing_tuples: Option<u128>,
    #[serde(flatten)]
    values: Option<Values<'a>>,
    #[serde(rename = "where", skip_serializing_if = "Option::is_none")]
    condition: Option<Cow<'a, str>>,
}

#[derive(Serialize)]
struct Values<'a> {
    value_max: Option<u64>,
    value_sum: u128,
    histogram: &'a [u64],
}

impl Report<'_> {
    /// Fails if the counts of `scope` cannot be written: a b-file holds one sequence, with no gap.
    pub fn expect_counts(&self, scope: &Scope) -> Result<()> {
        let fault = if self.format != Format::Bfile {
            return Ok(());
        } else if scope.rows() != scope.maxes.len() {
            "a b-file holds one sequence, so only --max may be a range"
        } else if scope.measure != Measure::Outcome {
            "a b-file counts losses, so it takes no --value"
        } else if !scope.maxes.is_sorted_by(|a, b| a.checked_add(1) == Some(*b)) {
            "a b-file needs a plain range of --max, such as 0..20"
        } else {
            return Ok(());
        };
        Err(Error::input(fault))
    }

    /// Writes the count of one board of `scope`.
    pub fn counted(&mut self, counted: &Counted, scope: &Scope) -> Result<()> {
        let Counted { place, tally, .. } = counted;
        if self.format == Format::Bfile {
            let term = tally.losing_tuples.unwrap_or(tally.losses.into());
            return Ok(writeln!(self.out, "{} {term}", place.max)?);
        }
        let values = || Values {
            value_max: tally.value_max(),
            value_sum: tally.value_sum(),
            histogram: &tally.histogram,
        };
        self.row(&Row {
            parameters: Parameters::of(place),
            positions: tally.positions,
            losses: tally.losses,
            losing_tuples: tally.losing_tuples,
            values: (scope.measure != Measure::Outcome).then(values),
            condition: scope.condition.as_ref().map(|condition| self.format.formula(condition)),
        })
    }

    /// Writes what a saved board holds.
    pub fn saved(&mut self, saved: &Saved) -> Result<()> {
        self.row(&Row {
            parameters: Parameters::of(&saved.place),
            positions: saved.tally.positions,
            losses: saved.tally.losses,
            losing_tuples: None,
            values: None,
            condition: None,
        })
    }
}
