//! Rows as CSV. The position that a row is about has a column for each heap.

use std::io::{self, Write};

use serde::Serialize;

use crate::{
    cells::{self, Fields, for_each_field},
    escape::escaped,
    format::Format,
};

/// The field that holds the position.
const HEAPS: &str = "heaps";

/// Writes the names of the fields of `row`, with `heaps` columns for its position.
pub(crate) fn csv_header(
    row: &impl Serialize,
    heaps: usize,
    out: &mut dyn Write,
) -> io::Result<()> {
    Line { out, heaps, is_header: true, separator: "" }.write(row)
}

/// Writes a row, with `heaps` columns for its position. A shorter one leaves the last of them empty.
pub(crate) fn csv_row(row: &impl Serialize, heaps: usize, out: &mut dyn Write) -> io::Result<()> {
    Line { out, heaps, is_header: false, separator: "" }.write(row)
}

struct Line<'a> {
    out: &'a mut dyn Write,
    heaps: usize,
    is_header: bool,
    /// What goes before the next cell.
    separator: &'static str,
}

impl Line<'_> {
    fn write(mut self, row: &impl Serialize) -> io::Result<()> {
        for_each_field(row, &mut self)?;
        self.out.write_all(b"\n")
    }

    fn cell(&mut self, text: &str) -> io::Result<()> {
        self.out.write_all(std::mem::replace(&mut self.separator, ",").as_bytes())?;
        self.out.write_all(text.as_bytes())
    }
}

impl Fields for Line<'_> {
    fn field<T: Serialize + ?Sized>(&mut self, name: &str, value: &T) -> io::Result<()> {
        if name == HEAPS {
            let text = cells::text_of(value)?;
            let mut heaps = text.split(' ');
            for at in 0..self.heaps.max(heaps.clone().count()) {
                let heap = heaps.next().unwrap_or_default();
                if self.is_header { self.cell(&format!("x{at}")) } else { self.cell(heap) }?;
            }
            Ok(())
        } else if self.is_header {
            self.cell(&escaped(name, Format::Csv))
        } else {
            self.cell("")?;
            cells::write(value, Format::Csv, self.out)
        }
    }
}
