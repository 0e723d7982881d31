//! A listing as a NumPy array: version 1.0 of the `.npy` format.
//!
//! The number of rows is known only at the end, which the libraries for this format allow only in
//! an array of one dimension.

use std::io::{Seek, Write};

use moore_nim::{Error, Listing, Measure, Message, Outcome, Position, Result, Setting, message};

/// The magic string and the version.
const START: &[u8] = b"\x93NUMPY\x01\x00";

/// The length of the header's text. It holds any shape, and ends on a multiple of 64 bytes.
const TEXT: u16 = 118;

/// The type of an array's entries. Each is signed, so that a difference of two does not wrap.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Dtype {
    /// `int8`
    Int8 = 1,
    /// `int16`
    Int16 = 2,
    /// `int32`
    Int32 = 4,
    /// `int64`. NumPy's arithmetic on a narrower type wraps without a word.
    #[default]
    Int64 = 8,
}

/// Writes a row of `int64` for each position: its heaps, its value and its columns. An outcome is
/// 0 for a loss.
pub fn write_npy(listing: &Listing<'_>, out: impl Write + Seek) -> Result<()> {
    write_npy_as(Dtype::default(), listing, out)
}

/// [`write_npy`], with entries of any type. One that does not fit is an error.
pub fn write_npy_as(dtype: Dtype, listing: &Listing<'_>, out: impl Write + Seek) -> Result<()> {
    listing.expect_numbers().map_err(|error| error.while_doing(numbers_only()))?;
    let is_outcome = listing.measure() == Measure::Outcome;
    let mut array = Npy::new(out, listing.place().heaps + 1 + listing.columns().len(), dtype)?;
    let mut row = Vec::new();
    listing.for_each(|listed| {
        row.clear();
        row.extend(listed.heaps.iter().map(|&heap| i128::from(heap)));
        row.push(if is_outcome {
            (listed.outcome == Outcome::Win).into()
        } else {
            listed.value.into()
        });
        for column in listed.columns {
            row.push(column.as_number().ok_or_else(|| Error::input(numbers_only()))?);
        }
        array
            .push(&row)
            .map_err(|error| error.while_doing(format!("at {}", Position::labelled(listed.heaps))))
    })?;
    array.finish()
}

fn numbers_only() -> Message {
    message!(
        "a column of a .npy file is one number; give each item its own {}, as in `g[0]`",
        Setting::Column
    )
}

/// An array that is written a row at a time.
struct Npy<W> {
    out: W,
    /// The bytes in an entry.
    width: usize,
    columns: usize,
    rows: u64,
}

impl<W: Write + Seek> Npy<W> {
    fn new(mut out: W, columns: usize, dtype: Dtype) -> Result<Self> {
        out.rewind().map_err(|error| {
            Error::from(error)
                .while_doing("an array needs a regular file, as its shape is written last")
        })?;
        let mut array = Self { out, width: dtype as usize, columns, rows: 0 };
        array.write_header()?;
        Ok(array)
    }

    /// Appends a row, which has an entry for each column.
    fn push(&mut self, row: &[i128]) -> Result<()> {
        debug_assert_eq!(row.len(), self.columns);
        let bits = 8 * self.width;
        for entry in row {
            if !matches!(entry >> (bits - 1), 0 | -1) {
                return Err(Error::input(format!("{entry} does not fit in int{bits}")));
            }
            self.out.write_all(&entry.to_le_bytes()[..self.width])?;
        }
        self.rows += 1;
        Ok(())
    }

    /// Puts the number of rows in the header.
    fn finish(mut self) -> Result<()> {
        self.out.rewind()?;
        self.write_header()
    }

    fn write_header(&mut self) -> Result<()> {
        let Self { width, columns, rows, .. } = *self;
        let order = if width == 1 { '|' } else { '<' };
        let text = format!(
            "{{'descr': '{order}i{width}', 'fortran_order': False, 'shape': ({rows}, {columns}), }}"
        );
        self.out.write_all(START)?;
        self.out.write_all(&TEXT.to_le_bytes())?;
        Ok(writeln!(self.out, "{text:0$}", usize::from(TEXT) - 1)?)
    }
}
