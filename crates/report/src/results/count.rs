//! Counts, and saved boards.

use std::borrow::Cow;

use moore_nim::{BigUint, Counted, Error, Measure, Result, Saved, Scope};
use serde::Serialize;
use serde_json::value::RawValue;

use super::parts::Parameters;
use crate::{cells::Numeral, format::Format, report::Report};

#[derive(Serialize)]
struct Row<'a> {
    #[serde(flatten)]
    parameters: Parameters<'a>,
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
        let Counted { place, counts, .. } = counted;
        if self.format == Format::Bfile {
            let term = counts.losing_tuples.as_ref().unwrap_or(&counts.losses);
            return Ok(writeln!(self.out, "{} {term}", place.max)?);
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
            positions: Exact::Small(saved.tally.positions),
            losses: Exact::Small(saved.tally.losses),
            losing_tuples: None,
            values: None,
            condition: None,
        })
    }
}
