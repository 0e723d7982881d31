//! One table of any length, in bounded memory.

use std::io::{self, BufRead, BufReader, BufWriter, Seek, Write};

use moore_files::Named;
use moore_nim::{Error, Limits, Result};
use moore_rules::Meter;
use serde::Serialize;
use tempfile::SpooledTempFile;

use super::{
    csv::{csv_header, csv_row},
    rows::{Column, Rows},
};
use crate::{
    cells::{Fields, Shape, for_each_field},
    format::Format,
};

/// Past this many bytes, rows wait in a temporary file.
const WAITING_IN_MEMORY: usize = 32 << 10;

/// A reader does not need to see these parameters if no row uses them.
const OPTIONAL: [&str; 4] = ["max", "k", "touch", "misere"];

/// JSON and CSV go out as they come. The other formats wait until their columns are known.
#[derive(Default)]
pub(crate) struct Printer {
    /// The most heaps in a row, if the first row may have fewer.
    pub most_heaps: usize,
    has_header: bool,
    waiting: Option<Waiting>,
}

impl Printer {
    /// Adds a row. But for JSON, all rows have the same fields.
    pub(crate) fn push(
        &mut self,
        row: &impl Serialize,
        format: Format,
        out: &mut dyn Write,
    ) -> Result<()> {
        match format {
            Format::Json => {
                serde_json::to_writer(&mut *out, row).map_err(io::Error::from)?;
                out.write_all(b"\n")?;
            }
            Format::Csv => {
                if !std::mem::replace(&mut self.has_header, true) {
                    csv_header(row, self.most_heaps, out)?;
                }
                csv_row(row, self.most_heaps, out)?;
            }
            Format::Text | Format::Markdown | Format::Latex => {
                let pushed = self.waiting.get_or_insert_with(|| Waiting::new(format)).push(row);
                pushed.map_err(|error| {
                    Error::from(error).while_doing("cannot keep the rows in a temporary file")
                })?;
            }
            Format::Html | Format::Bfile => {
                return Err(Error::input("this result has no form in that format"));
            }
        }
        Ok(())
    }

    /// Writes the rows that wait, and says whether there were any.
    pub(crate) fn finish(self, limits: Limits<'_>, out: &mut dyn Write) -> Result<bool> {
        self.waiting.map_or(Ok(false), |waiting| waiting.write(limits, out).map(|()| true))
    }
}

/// Rows that wait to be aligned: each cell in its format, on a line of its own.
struct Waiting {
    format: Format,
    /// Each with whether some row has more in it than nothing or "no".
    columns: Vec<(Column, bool)>,
    /// The column of the next cell.
    next: usize,
    rows: u64,
    longest_cell: u64,
    cells: BufWriter<Named<SpooledTempFile>>,
}

impl Waiting {
    fn new(format: Format) -> Self {
        let name = format!("a temporary file in {}", std::env::temp_dir().display());
        let cells = BufWriter::new(Named::new(name, SpooledTempFile::new(WAITING_IN_MEMORY)));
        Self { format, columns: Vec::new(), next: 0, rows: 0, longest_cell: 0, cells }
    }

    fn push(&mut self, row: &impl Serialize) -> io::Result<()> {
        self.next = 0;
        for_each_field(row, self)?;
        self.rows += 1;
        Ok(())
    }

    fn write(self, limits: Limits<'_>, out: &mut dyn Write) -> Result<()> {
        // A cell is held as it is read back, in a string that doubles as it grows.
        let meter = Meter::new(limits.holding(3 * self.longest_cell)?);
        let is_shown =
            |(column, is_used): &(Column, bool)| *is_used || !OPTIONAL.contains(&&*column.name);
        let shown =
            self.columns.iter().filter(|column| is_shown(column)).map(|(column, _)| column.clone());
        let rows = Rows::new(self.format, shown.collect());
        let mut file = self.cells.into_inner().map_err(io::IntoInnerError::into_error)?;
        file.rewind()?;
        let mut lines = BufReader::new(file).lines();
        rows.open(out)?;
        for _ in 0..self.rows {
            meter.spend(self.columns.len())?;
            let cells = self.columns.iter().zip(&mut lines).filter(|(column, _)| is_shown(column));
            let cells: Vec<String> = cells.map(|(_, cell)| cell).collect::<io::Result<_>>()?;
            rows.write(cells.into_iter(), out)?;
        }
        Ok(rows.close(out)?)
    }
}

impl Fields for Waiting {
    fn field<T: Serialize + ?Sized>(&mut self, name: &str, value: &T) -> io::Result<()> {
        if self.rows == 0 {
            self.columns.push((Column::aligned(name), false));
        }
        let differs = || io::Error::other("the rows of one table have different fields");
        let (column, is_used) = self
            .columns
            .get_mut(self.next)
            .filter(|(column, _)| column.name == name)
            .ok_or_else(differs)?;
        let shape = Shape::of(value)?;
        column.fit(shape);
        *is_used |= !shape.is_blank();
        self.next += 1;
        self.longest_cell = self.longest_cell.max(shape.width as u64);
        shape.write(value, self.format, &mut self.cells)?;
        self.cells.write_all(b"\n")
    }
}
