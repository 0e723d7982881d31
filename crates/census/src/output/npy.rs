//! A table of integers as a NumPy array: version 1.0 of the `.npy` format.

use std::io::{Seek, Write};

use anyhow::{Context as _, Result, ensure};

/// The magic string and the version.
const START: &[u8] = b"\x93NUMPY\x01\x00";

/// The length of the header's text. It holds any shape, and ends on a multiple of 64 bytes.
const TEXT: u16 = 118;

/// An array that is written a row at a time. Its type is signed, so that a difference of two
/// entries does not wrap.
pub(crate) struct Npy<W> {
    out: W,
    /// The bytes in an entry.
    width: usize,
    columns: usize,
    rows: u64,
}

impl<W: Write + Seek> Npy<W> {
    /// Starts an array of the narrowest type that holds `largest`, or else of 64 bits.
    pub(crate) fn new(mut out: W, columns: usize, largest: u128) -> Result<Self> {
        out.rewind().context("an array needs a regular file, as its shape is written last")?;
        let width = [1, 2, 4].into_iter().find(|width| largest < 1 << (8 * width - 1));
        let mut array = Self { out, width: width.unwrap_or(8), columns, rows: 0 };
        array.write_header()?;
        Ok(array)
    }

    /// Appends a row, which has an entry for each column.
    pub(crate) fn push(&mut self, row: &[i128]) -> Result<()> {
        debug_assert_eq!(row.len(), self.columns);
        let bits = 8 * self.width;
        for entry in row {
            ensure!(matches!(entry >> (bits - 1), 0 | -1), "{entry} does not fit in int{bits}");
            self.out.write_all(&entry.to_le_bytes()[..self.width])?;
        }
        self.rows += 1;
        Ok(())
    }

    /// Puts the number of rows in the header.
    pub(crate) fn finish(mut self) -> Result<()> {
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
