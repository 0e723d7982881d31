//! The positions of a board, with an array for each column.

use bytesize::ByteSize;
use moore_nim::{Error, ErrorKind, Heap, Listing, Measure, Outcome, Result, Value};

use super::{
    list::column_names,
    parts::{Computed, Parameters},
};
use crate::{format::Format, report::Report};

/// JSON takes about so many times its bytes, once it is read into objects.
const GROWTH_OF_JSON: usize = 10;

/// A listing in memory.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Arrays {
    /// For each heap, its size at each position.
    pub heaps: Vec<Vec<Heap>>,
    /// 0 at each loss, and 1 at each win.
    pub wins: Vec<u8>,
    /// Any value, and then the listing's columns, each after its key in JSON.
    pub columns: Vec<(String, Cells)>,
}

/// One column, in the first of these forms that holds all its values.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Cells {
    /// 0 for `False` and 1 for `True`.
    Truths(Vec<u8>),
    /// Numbers.
    Numbers(Vec<i64>),
    /// A line of JSON for each.
    Lines(String),
}

impl Report<'_> {
    /// Runs a listing into arrays of at most `room` bytes, and writes one row, of its game and its board.
    pub fn arrays(&mut self, listing: &Listing<'_>, room: u64) -> Result<Arrays> {
        let place = listing.place();
        let has_value = listing.measure() != Measure::Outcome;
        let names = column_names(listing, Format::Json, has_value);
        let mut columns: Vec<_> = names.into_iter().map(|name| (name, Cells::default())).collect();
        let mut heaps = vec![Vec::new(); place.heaps];
        let mut wins = Vec::new();
        let mut values = Vec::new();
        let bytes_per_row = 1 + size_of::<Heap>() * (place.heaps + usize::from(has_value));
        listing.for_each(|listed| {
            heaps.iter_mut().zip(listed.heaps).for_each(|(sizes, &size)| sizes.push(size));
            wins.push((listed.outcome == Outcome::Win).into());
            values.extend(has_value.then_some(listed.value.cast_signed()));
            let mut bytes = wins.len() * bytes_per_row;
            for ((_, cells), value) in columns.iter_mut().zip(listed.columns) {
                cells.push(value);
                bytes += cells.bytes();
            }
            if bytes as u64 <= room { Ok(()) } else { Err(past_its_room(room)) }
        })?;
        if has_value {
            columns.insert(0, ("value".to_owned(), Cells::Numbers(values)));
        }
        self.row(&Parameters::of(&place))?;
        Ok(Arrays { heaps, wins, columns })
    }
}

/// The refusal of a result that is to stay in memory, and needs more than `room` bytes.
pub fn past_its_room(room: u64) -> Error {
    let message = format!(
        "the result passes {}, its part of the memory limit; ask for less, or write it to a file",
        ByteSize(room)
    );
    Error::new(ErrorKind::Limit, message)
}

impl Default for Cells {
    fn default() -> Self {
        Self::Truths(Vec::new())
    }
}

impl Cells {
    fn push(&mut self, value: &Value) {
        let truth = value.as_truth();
        let number = value.as_number().filter(|_| truth.is_none());
        match (&mut *self, truth, number.and_then(|number| i64::try_from(number).ok())) {
            (Self::Truths(truths), Some(truth), _) => truths.push(truth.into()),
            (Self::Truths(truths), _, Some(number)) if truths.is_empty() => {
                *self = Self::Numbers(vec![number]);
            }
            (Self::Numbers(numbers), _, Some(number)) => numbers.push(number),
            (Self::Lines(lines), ..) => {
                let json = serde_json::to_string(&Computed(value, Format::Json));
                *lines += &json.expect("a value has a form in JSON");
                lines.push('\n');
            }
            (Self::Truths(truths), ..) => {
                *self = Self::lines(truths.iter().map(|&truth| truth != 0));
                self.push(value);
            }
            (Self::Numbers(numbers), ..) => {
                *self = Self::lines(numbers.iter());
                self.push(value);
            }
        }
    }

    fn lines(cells: impl Iterator<Item = impl ToString>) -> Self {
        Self::Lines(cells.map(|cell| cell.to_string() + "\n").collect())
    }

    fn bytes(&self) -> usize {
        match self {
            Self::Truths(truths) => truths.len(),
            Self::Numbers(numbers) => size_of_val(&numbers[..]),
            Self::Lines(lines) => lines.len() * GROWTH_OF_JSON,
        }
    }
}
