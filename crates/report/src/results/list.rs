//! The positions of a board.
//!
//! A listing can have billions of rows, so all but JSON are put together here, byte by byte.

use std::io::{self, Write};

use moore_nim::{Heap, Listed, Listing, Measure, Outcome, Result, Value};
use serde::{Serialize, Serializer};

use super::parts::{Computed, Parameters, word};
use crate::{
    cells,
    format::Format,
    report::Report,
    table::{Column, Rows, Syntax, csv_header, csv_row},
};

/// Rows are written once they fill this many bytes.
const BUFFER: usize = 1 << 15;

#[derive(Serialize)]
struct Row<'a> {
    heaps: &'a [Heap],
    outcome: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<u64>,
    #[serde(flatten)]
    columns: Columns<'a>,
    #[serde(flatten)]
    parameters: &'a Parameters<'a>,
}

/// Each column under its own name. In a header there are no values.
struct Columns<'a> {
    names: &'a [String],
    values: &'a [Value],
}

impl Serialize for Columns<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let value = |at: usize| self.values.get(at).map(|value| Computed(value, Format::Json));
        serializer.collect_map(self.names.iter().enumerate().map(|(at, name)| (name, value(at))))
    }
}

impl Report<'_> {
    /// Runs a listing, and writes its rows as they come.
    pub fn listing(&mut self, listing: &Listing<'_>) -> Result<()> {
        if self.format == Format::Bfile {
            return self.sequence(listing);
        }
        listing.rehearse()?;
        let format = self.format;
        let place = listing.place();
        let parameters = &Parameters::of(&place);
        let has_value = listing.measure() != Measure::Outcome;
        let names = &column_names(listing, format, has_value);
        let own_names = ["heaps", "outcome"].into_iter().chain(has_value.then_some("value"));
        let table = Rows::new(
            format,
            own_names.chain(names.iter().map(|name| &**name)).map(Column::streamed).collect(),
        );

        let mut bytes = Vec::new();
        let mut layout = Layout { format, syntax: Syntax::of(format), has_value, end: Vec::new() };
        match format {
            Format::Json => {}
            Format::Csv => {
                let columns = Columns { names, values: &[] };
                let header = Row {
                    heaps: &[],
                    outcome: word(Outcome::Loss),
                    value: has_value.then_some(0),
                    columns,
                    parameters,
                };
                csv_header(&header, place.heaps, &mut bytes)?;
                layout.end.push(b',');
                csv_row(parameters, 0, &mut layout.end)?;
            }
            _ => {
                table.open(&mut bytes)?;
                layout.end.extend(layout.syntax.end.bytes());
            }
        }
        listing.for_each(|listed| {
            if format == Format::Json {
                let value = has_value.then_some(listed.value);
                let columns = Columns { names, values: listed.columns };
                let row = Row {
                    heaps: listed.heaps,
                    outcome: word(listed.outcome),
                    value,
                    columns,
                    parameters,
                };
                serde_json::to_writer(&mut bytes, &row).map_err(io::Error::from)?;
                bytes.push(b'\n');
            } else {
                layout.write(&listed, &mut bytes)?;
            }
            if bytes.len() >= BUFFER {
                self.out.write_all(&bytes)?;
                bytes.clear();
            }
            Ok(())
        })?;
        table.close(&mut bytes)?;
        bytes.write_all(self.provenance.signature(format).as_bytes())?;
        Ok(self.out.write_all(&bytes)?)
    }
}

/// The labels, kept apart from the other fields and from one another by brackets.
pub(super) fn column_names(listing: &Listing<'_>, format: Format, has_value: bool) -> Vec<String> {
    let mut names: Vec<String> = Vec::new();
    for (label, formula) in listing.columns() {
        let mut name = if label == formula.text() {
            format.formula(formula).into_owned()
        } else {
            label.to_owned()
        };
        let is_taken = |name: &str| {
            Parameters::NAMES.contains(&name)
                || name == "outcome"
                || has_value && name == "value"
                || names.iter().any(|other| other == name)
        };
        while is_taken(&name) {
            name = format!("({name})");
        }
        names.push(name);
    }
    names
}

/// How a row is written in any format but JSON.
struct Layout {
    format: Format,
    syntax: Syntax,
    has_value: bool,
    /// What ends every row.
    end: Vec<u8>,
}

impl Layout {
    #[inline]
    fn write(&self, listed: &Listed<'_>, out: &mut Vec<u8>) -> io::Result<()> {
        let between = self.syntax.between.as_bytes();
        let between_heaps = if self.format == Format::Csv { b',' } else { b' ' };
        out.extend_from_slice(self.syntax.start.as_bytes());
        for (at, &heap) in listed.heaps.iter().enumerate() {
            if at > 0 {
                out.push(between_heaps);
            }
            push_number(heap, out);
        }
        out.extend_from_slice(between);
        out.extend_from_slice(word(listed.outcome).as_bytes());
        if self.has_value {
            out.extend_from_slice(between);
            push_number(listed.value, out);
        }
        for value in listed.columns {
            out.extend_from_slice(between);
            cells::write(&Computed(value, self.format), self.format, out)?;
        }
        out.extend_from_slice(&self.end);
        Ok(())
    }
}

/// Numbers here have few digits, and a call to copy them would cost more than this loop.
#[inline]
fn push_number(number: u64, out: &mut Vec<u8>) {
    for &digit in itoa::Buffer::new().format(number).as_bytes() {
        out.push(digit);
    }
}
