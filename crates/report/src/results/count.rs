//! Counts, and saved boards.

use std::borrow::Cow;

use moore_nim::{
    BigUint, Count, Counted, Error, Hint, Measure, Result, Saved, Scope, Setting, message,
};
use serde::Serialize;
use serde_json::value::RawValue;

use super::parts::{Computed, Parameters};
use crate::{cells::Numeral, format::Format, report::Report};

/// The most terms that a b-file gets for the values that no position has, between two that some have.
const MAX_GAP: i128 = 100_000;

#[derive(Serialize)]
struct Row<'a> {
    #[serde(flatten)]
    parameters: Parameters<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    by: Option<Computed<'a>>,
    positions: Exact,
    losses: Exact,
    #[serde(skip_serializing_if = "Option::is_none")]
    losing_tuples: Option<Exact>,
    #[serde(flatten)]
    values: Option<Values>,
    #[serde(rename = "where", skip_serializing_if = "Option::is_none")]
    condition: Option<Cow<'a, str>>,
}

#[derive(Serialize)]
struct Values {
    value_max: Option<usize>,
    value_sum: Exact,
    histogram: Vec<Exact>,
}

/// A whole number of any size, which every format writes in full and as a number.
#[derive(Serialize)]
#[serde(untagged)]
enum Exact {
    Small(u64),
    Json(Box<RawValue>),
    Plain(Numeral<String>),
}

impl Exact {
    fn new(number: &BigUint, format: Format) -> Self {
        match u64::try_from(number) {
            Ok(small) => Self::Small(small),
            Err(_) if format == Format::Json => {
                Self::Json(RawValue::from_string(number.to_string()).expect("digits are JSON"))
            }
            Err(_) => Self::Plain(Numeral(number.to_string())),
        }
    }
}

impl Report<'_> {
    /// Runs a count, and writes its rows as they come. A b-file ends before the first term that
    /// the board may cut short.
    pub fn counts(&mut self, count: Count<'_>) -> Result<()> {
        let limits = self.limits;
        self.expect_counts(&count)?;
        let scope = count.scope();
        let is_sequence = self.format == Format::Bfile;
        for counted in if is_sequence { count.complete_rows(limits) } else { count.rows(limits) }? {
            self.counted(&counted?, scope)?;
            self.flush()?;
        }
        Ok(())
    }

    /// Fails if the rows of `count` cannot be written: a b-file holds one sequence, with no gap.
    fn expect_counts(&self, count: &Count<'_>) -> Result<()> {
        let scope = count.scope();
        let fault = if self.format != Format::Bfile {
            return Ok(());
        } else if count.by.is_some() && scope.rows() > 1 {
            message!(
                "a b-file holds one sequence, so with {} no {} may be a list or a range",
                Setting::By,
                Hint::WordForSetting
            )
        } else if scope.rows() != scope.maxes.len() && scope.rows() != scope.heaps.len() {
            message!(
                "a b-file holds one sequence, so only {} or only {} may be a range",
                Setting::Max,
                Setting::Heaps
            )
        } else if scope.measure != Measure::Outcome {
            message!("a b-file counts losses, so it takes no {}", Setting::Value)
        } else if !scope.maxes.is_sorted_by(|a, b| a.checked_add(1) == Some(*b)) {
            message!("a b-file needs a plain range of {}, such as 0..20", Setting::Max)
        } else if !scope.heaps.is_sorted_by(|a, b| a.checked_add(1) == Some(*b)) {
            message!("a b-file needs a plain range of {}, such as 1..8", Setting::Heaps)
        } else {
            return Ok(());
        };
        Err(Error::input(fault))
    }

    /// Writes a line of a b-file, after a 0 for each index that was skipped.
    fn term(&mut self, Counted { place, by, counts, .. }: &Counted, scope: &Scope) -> Result<()> {
        let index = match by {
            Some(value) => value.as_number().ok_or_else(|| {
                Error::input(message!(
                    "a b-file is indexed by numbers, and {} gives {}",
                    Setting::By,
                    value.to_string()
                ))
            })?,
            None if scope.heaps.len() > 1 => place.heaps as i128,
            None => place.max.into(),
        };
        if let Some(last) = self.last_term.replace(index) {
            if index.saturating_sub(last) > MAX_GAP {
                return Err(Error::input(message!(
                    "a b-file has a line for every index, and {} skips from {} to {}",
                    Setting::By,
                    last.to_string(),
                    index.to_string()
                )));
            }
            (last..index).skip(1).try_for_each(|skipped| writeln!(self.out, "{skipped} 0"))?;
        }
        let term = counts.losing_tuples.as_ref().unwrap_or(&counts.losses);
        Ok(writeln!(self.out, "{index} {term}")?)
    }

    /// Writes one row of a count over `scope`. Those of a b-file come from [`Count::complete_rows`].
    pub fn counted(&mut self, counted: &Counted, scope: &Scope) -> Result<()> {
        let Counted { place, by, counts, .. } = counted;
        if self.format == Format::Bfile {
            return self.term(counted, scope);
        }
        let format = self.format;
        let exact = |number: &BigUint| Exact::new(number, format);
        let values = || Values {
            value_max: counts.histogram.len().checked_sub(1),
            value_sum: exact(
                &counts.histogram.iter().enumerate().map(|(value, count)| count * value).sum(),
            ),
            histogram: counts.histogram.iter().map(exact).collect(),
        };
        self.row(&Row {
            parameters: Parameters::of(place),
            by: by.as_ref().map(|value| Computed(value, format)),
            positions: exact(&counts.positions),
            losses: exact(&counts.losses),
            losing_tuples: counts.losing_tuples.as_ref().map(exact),
            values: (scope.measure != Measure::Outcome).then(values),
            condition: scope.condition.as_ref().map(|condition| self.format.formula(condition)),
        })
    }

    /// Writes what a saved board holds.
    pub fn saved(&mut self, saved: &Saved) -> Result<()> {
        self.row(&Row {
            parameters: Parameters::of(&saved.place),
            by: None,
            positions: Exact::Small(saved.tally.positions),
            losses: Exact::Small(saved.tally.losses),
            losing_tuples: None,
            values: None,
            condition: None,
        })
    }
}
