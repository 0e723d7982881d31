//! Prints a command's result as one table of any length, in bounded memory.

use std::io::{self, BufRead, BufReader, BufWriter, Seek, Write};

use anyhow::{Context as _, Result};
use moore_rules::Limits;
use tempfile::SpooledTempFile;

use super::{Cell, Format, Record, Rows, rows::Column, table::WIDEST_COLUMN};
use crate::context::Context;

/// Past this many bytes, rows wait in a temporary file.
const WAITING_IN_MEMORY: usize = 32 << 10;

/// A reader does not need to see these parameters if no row uses them.
const OPTIONAL: [&str; 4] = ["max", "k", "touch", "misere"];

/// JSON and CSV go out as they come. The other formats wait until their columns are known.
#[derive(Default)]
pub(crate) struct Printer {
    /// The most heaps in a row, if the first row may have fewer.
    pub most_heaps: usize,
    /// Whether rows come so fast that they are better written in bulk.
    pub is_buffered: bool,
    csv: Option<Rows>,
    waiting: Option<Waiting>,
}

impl Printer {
    /// Prints the records that `produce` pushes, even if it then fails.
    pub(crate) fn print<'a, T>(
        context: &mut Context<'a>,
        produce: impl FnOnce(&mut Context<'a>, &mut Self) -> Result<T>,
    ) -> Result<T> {
        let mut printer = Self::default();
        let result = produce(context, &mut printer);
        if let Some(waiting) = printer.waiting {
            // What was finished in time is still printed, but no signal waits for it.
            let limits =
                Limits::default().with_memory(context.limits.memory()).with_observer(context.watch);
            waiting.write(context.format, &limits, context.out)?;
            context.out.write_all(context.provenance.signature(context.format).as_bytes())?;
        }
        result
    }

    /// Adds a row. But for JSON, all rows have the same names.
    pub(crate) fn push(&mut self, context: &mut Context<'_>, record: Record) -> Result<()> {
        let format = context.format;
        let (names, cells): (Vec<_>, Vec<_>) = record.into_iter().unzip();
        let columns = || names.iter().map(|&name| Column::new(name)).collect::<Vec<_>>();
        if !format.is_data() {
            let waiting = self.waiting.get_or_insert_with(|| Waiting::new(columns()));
            return waiting
                .push(format, &cells)
                .context("cannot keep the rows in a temporary file");
        }
        if format == Format::Json {
            Rows::new(format, columns(), &Vec::new()).stream(&cells, context.out)?;
        } else if let Some(rows) = &self.csv {
            rows.stream(&cells, context.out)?;
        } else {
            let mut columns = columns();
            for (column, cell) in columns.iter_mut().zip(&cells) {
                if let Cell::Heaps(heaps) = cell {
                    column.heaps = self.most_heaps.max(heaps.len());
                }
            }
            let rows = self.csv.insert(Rows::new(format, columns, &Vec::new()));
            context.out.write_all(&rows.opening())?;
            rows.stream(&cells, context.out)?;
        }
        if !self.is_buffered {
            context.out.flush()?;
        }
        Ok(())
    }
}

/// Rows that wait to be aligned: each cell in its format, on a line of its own.
struct Waiting {
    columns: Vec<Column>,
    /// For each column, whether some row has more in it than nothing or "no".
    is_used: Vec<bool>,
    rows: u64,
    longest_row: u64,
    cells: BufWriter<SpooledTempFile>,
}

impl Waiting {
    fn new(mut columns: Vec<Column>) -> Self {
        for column in &mut columns {
            column.width = column.name.chars().count().clamp(1, WIDEST_COLUMN);
        }
        let cells = BufWriter::new(SpooledTempFile::new(WAITING_IN_MEMORY));
        Self { is_used: vec![false; columns.len()], columns, rows: 0, longest_row: 0, cells }
    }

    fn push(&mut self, format: Format, cells: &[Cell<'_>]) -> io::Result<()> {
        let mut row = 0;
        for ((cell, column), is_used) in cells.iter().zip(&mut self.columns).zip(&mut self.is_used)
        {
            let mut width = Characters(0);
            cell.stream(Format::Text, &mut width)?;
            row += width.0 as u64;
            column.width = column.width.max(width.0.min(WIDEST_COLUMN));
            column.is_number |= cell.is_number();
            *is_used |= !matches!(cell, Cell::Null | Cell::Bool(false));
            cell.stream(format, &mut self.cells)?;
            self.cells.write_all(b"\n")?;
        }
        self.rows += 1;
        self.longest_row = self.longest_row.max(row);
        Ok(())
    }

    fn write(self, format: Format, limits: &Limits<'_>, out: &mut dyn Write) -> Result<()> {
        // A row is held as it is read, which may double its room, and as it is written.
        let mut pace = limits.holding(3 * self.longest_row)?.pace();
        let is_shown =
            |(column, &is_used): (&Column, &bool)| is_used || !OPTIONAL.contains(&&*column.name);
        let is_shown: Vec<bool> = self.columns.iter().zip(&self.is_used).map(is_shown).collect();
        let columns = self.columns.into_iter().zip(&is_shown).filter(|(_, is_shown)| **is_shown);
        let rows = Rows::new(format, columns.map(|(column, _)| column).collect(), &Vec::new());
        let mut file = self.cells.into_inner().map_err(io::IntoInnerError::into_error)?;
        file.rewind()?;
        let mut lines = BufReader::new(file).lines();
        out.write_all(&rows.opening())?;
        for _ in 0..self.rows {
            pace.advance(is_shown.len() as u64)?;
            let shown = is_shown.iter().zip(&mut lines).filter(|(is_shown, _)| **is_shown);
            let cells = shown.map(|(_, line)| Ok(Cell::Written(line?.into())));
            let mut bytes = Vec::with_capacity(usize::try_from(self.longest_row)? + 256);
            rows.write(&cells.collect::<io::Result<Vec<_>>>()?, &mut bytes);
            out.write_all(&bytes)?;
        }
        Ok(out.write_all(rows.closing())?)
    }
}

/// Counts the characters of the UTF-8 that is written to it.
struct Characters(usize);

impl Write for Characters {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0 += String::from_utf8_lossy(bytes).chars().count();
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
