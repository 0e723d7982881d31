//! Tables: those of a document, which are held, and those of any length, which stream.

mod csv;
mod printer;
mod rows;

use std::io::{self, Write};

pub(crate) use printer::Printer;
pub(crate) use rows::{Column, Rows, Syntax};
use serde::Serialize;

pub(crate) use self::csv::{csv_header, csv_row};
use crate::{
    cells::{self, Fields, Shape, for_each_field},
    escape::escaped,
    format::Format,
};

/// One value of a [`Table`].
#[derive(Debug, Clone)]
pub(crate) struct Cell {
    text: String,
    shape: Shape,
    /// The section of the same document that it links to.
    anchor: Option<String>,
    /// The class by which a page colours it.
    pub tone: Option<&'static str>,
}

impl Cell {
    pub(crate) fn of<T: Serialize + ?Sized>(value: &T) -> Self {
        const PLAIN: &str = "a cell holds numbers, text and lists of them";
        Self {
            text: cells::text_of(value).expect(PLAIN),
            shape: Shape::of(value).expect(PLAIN),
            anchor: None,
            tone: None,
        }
    }

    pub(crate) fn linked_to(self, anchor: String) -> Self {
        Self { anchor: Some(anchor), ..self }
    }

    pub(crate) fn written(&self, format: Format) -> String {
        let is_plain = self.shape.is_number() || self.shape.is_blank();
        let text = if is_plain { self.text.clone() } else { escaped(&self.text, format) };
        match (&self.anchor, format) {
            (Some(anchor), Format::Markdown) => format!("[{text}](#{anchor})"),
            (Some(anchor), Format::Html) => format!("<a href=\"#{anchor}\">{text}</a>"),
            _ => text,
        }
    }
}

/// A table of a document, for a reader.
#[derive(Debug, Clone, Default)]
pub(crate) struct Table {
    pub names: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
}

impl Table {
    pub(crate) fn new(names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { names: names.into_iter().map(Into::into).collect(), rows: Vec::new() }
    }

    /// The table of some rows, with their fields as its columns.
    pub(crate) fn of(rows: impl IntoIterator<Item = impl Serialize>) -> Self {
        let mut table = Self::default();
        for row in rows {
            table.rows.push(Vec::new());
            for_each_field(&row, &mut table).expect("a row is a struct");
        }
        table
    }

    pub(crate) fn columns(&self) -> Vec<Column> {
        let mut columns: Vec<Column> =
            self.names.iter().map(|name| Column::aligned(name)).collect();
        for row in &self.rows {
            columns.iter_mut().zip(row).for_each(|(column, cell)| column.fit(cell.shape));
        }
        columns
    }

    pub(crate) fn write(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        let rows = Rows::new(format, self.columns());
        rows.open(out)?;
        for row in &self.rows {
            rows.write(row.iter().map(|cell| cell.written(format)), out)?;
        }
        rows.close(out)
    }
}

/// Adds to the last row.
impl Fields for Table {
    fn field<T: Serialize + ?Sized>(&mut self, name: &str, value: &T) -> io::Result<()> {
        if self.rows.len() == 1 {
            self.names.push(name.to_owned());
        }
        if let Some(row) = self.rows.last_mut() {
            row.push(Cell::of(value));
        }
        Ok(())
    }
}
