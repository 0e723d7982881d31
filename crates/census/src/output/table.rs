//! Tables that are small enough to hold, and so can be aligned.

use std::io::{self, Write};

use super::{Cell, Format, Record, Rows, rows::Column};
use crate::context::Context;

/// Text is aligned up to this width. A longer cell pushes its row out of line, and no other.
const WIDEST_COLUMN: usize = 200;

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

    /// Drops the parameters that no row uses, which a reader does not need to see.
    fn drop_idle_parameters(&mut self) {
        for name in ["max", "k", "touch", "misere"] {
            let Some(at) = self.names.iter().position(|known| known == name) else { continue };
            if self.rows.iter().all(|row| matches!(row[at], Cell::Null | Cell::Bool(false))) {
                self.names.remove(at);
                self.rows.iter_mut().for_each(|row| drop(row.remove(at)));
            }
        }
    }
}

/// Prints a command's result as one table. JSON lines go out as they come.
#[derive(Default)]
pub(crate) struct Printer(Table);

impl Printer {
    /// Prints the records that `produce` pushes, even if it then fails.
    pub(crate) fn print<T>(
        context: &mut Context<'_>,
        produce: impl FnOnce(&mut Context<'_>, &mut Self) -> anyhow::Result<T>,
    ) -> anyhow::Result<T> {
        let mut printer = Self::default();
        let result = produce(context, &mut printer);
        printer.finish(context)?;
        result
    }

    pub(crate) fn push(&mut self, context: &mut Context<'_>, record: Record) -> io::Result<()> {
        self.0.push(record);
        if context.format == Format::Json {
            std::mem::take(&mut self.0).write(Format::Json, &Vec::new(), context.out())?;
            context.out().flush()?;
        }
        Ok(())
    }

    fn finish(mut self, context: &mut Context<'_>) -> io::Result<()> {
        let format = context.format;
        if self.0.rows.is_empty() {
            return Ok(());
        }
        if !format.is_data() {
            self.0.drop_idle_parameters();
        }
        self.0.write(format, &Vec::new(), context.out())?;
        context.sign()
    }
}

impl Context<'_> {
    /// Ends a table that is meant for a document with a comment on how it was made.
    pub(crate) fn sign(&mut self) -> io::Result<()> {
        let signature = self.provenance.signature(self.format);
        self.out().write_all(signature.as_bytes())
    }
}
