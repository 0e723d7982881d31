//! Tables that are small enough to hold, and so can be aligned.

use std::io::{self, Write};

use super::{Cell, Format, Record, Rows, rows::Column};

/// Text is aligned up to this width. A longer cell pushes its row out of line, and no other.
pub(super) const WIDEST_COLUMN: usize = 200;

#[derive(Debug, Clone, Default)]
pub(crate) struct Table {
    pub names: Vec<String>,
    pub rows: Vec<Vec<Cell<'static>>>,
}

impl Table {
    pub(crate) fn new(names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { names: names.into_iter().map(Into::into).collect(), rows: Vec::new() }
    }

    /// Adds a row. All records of a table have the same names.
    pub(crate) fn push(&mut self, record: Record) {
        if self.names.is_empty() {
            self.names = record.iter().map(|&(name, _)| name.to_owned()).collect();
        }
        self.rows.push(record.into_iter().map(|(_, cell)| cell).collect());
    }

    pub(super) fn columns(&self) -> Vec<Column> {
        let column = |(at, name): (usize, &String)| {
            let cells = || self.rows.iter().map(|row| &row[at]);
            let widths = cells().map(|cell| cell.render(Format::Text).chars().count());
            let heaps =
                cells().map(|cell| if let Cell::Heaps(heaps) = cell { heaps.len() } else { 0 });
            Column {
                name: name.clone(),
                is_number: cells().any(Cell::is_number),
                width: widths
                    .chain([name.chars().count(), 1])
                    .max()
                    .unwrap_or(1)
                    .min(WIDEST_COLUMN),
                heaps: heaps.max().unwrap_or(0),
            }
        };
        self.names.iter().enumerate().map(column).collect()
    }

    /// Writes the table. Data formats add `constants` to each row.
    pub(crate) fn write(
        &self,
        format: Format,
        constants: &Record,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        if self.names.is_empty() {
            return Ok(());
        }
        let rows = Rows::new(format, self.columns(), constants);
        let mut bytes = rows.opening();
        for row in &self.rows {
            rows.write(row, &mut bytes);
            out.write_all(&bytes)?;
            bytes.clear();
        }
        out.write_all(&bytes)?;
        out.write_all(rows.closing())
    }
}
