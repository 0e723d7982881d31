//! The syntax of a table for a reader, a row at a time, so that a table of any length can stream.

use std::io::{self, Write};

use crate::{cells::Shape, escape::escaped, format::Format};

/// Text is aligned up to this width. A longer cell pushes its row out of line, and no other.
const WIDEST_COLUMN: usize = 200;

/// The most columns of LaTeX that are set at their natural width.
const LATEX_NATURAL_WIDTH: usize = 90;

/// About the characters in a line of an article. A wider table is set small.
const LATEX_LINE: usize = 80;

#[derive(Debug, Clone)]
pub(crate) struct Column {
    pub name: String,
    pub is_number: bool,
    /// The widest cell, in characters, or 0 if that is not known.
    width: usize,
}

impl Column {
    /// A column whose cells are not known beforehand.
    pub(crate) fn streamed(name: &str) -> Self {
        Self { name: name.to_owned(), is_number: false, width: 0 }
    }

    /// A column that is yet to be [fitted](Column::fit) to its cells.
    pub(super) fn aligned(name: &str) -> Self {
        Self { width: name.chars().count().clamp(1, WIDEST_COLUMN), ..Self::streamed(name) }
    }

    pub(super) fn fit(&mut self, cell: Shape) {
        self.width = self.width.max(cell.width.min(WIDEST_COLUMN));
        self.is_number |= cell.is_number();
    }
}

/// What stands before, between and after the cells of a row.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Syntax {
    pub start: &'static str,
    pub between: &'static str,
    pub end: &'static str,
}

impl Syntax {
    pub(crate) fn of(format: Format) -> Self {
        match format {
            Format::Csv => Self { start: "", between: ",", end: "\n" },
            Format::Markdown => Self { start: "| ", between: " | ", end: " |\n" },
            Format::Latex => Self { start: "", between: " & ", end: " \\\\\n" },
            _ => Self { start: "", between: "  ", end: "\n" },
        }
    }
}

/// A table in text, Markdown or LaTeX.
pub(crate) struct Rows {
    format: Format,
    columns: Vec<Column>,
}

impl Rows {
    pub(crate) fn new(format: Format, columns: Vec<Column>) -> Self {
        Self { format, columns }
    }

    /// Writes all that comes before the first row.
    pub(crate) fn open(&self, out: &mut dyn Write) -> io::Result<()> {
        let names = self.columns.iter().map(|column| escaped(&column.name, self.format));
        match self.format {
            Format::Markdown => {
                self.write(names, out)?;
                let rules = self
                    .columns
                    .iter()
                    .map(|column| if column.is_number { "|--:" } else { "|---" });
                writeln!(out, "{}|", rules.collect::<String>())
            }
            Format::Latex => {
                if self.is_wide() {
                    writeln!(out, r"{{\scriptsize\setlength{{\tabcolsep}}{{2pt}}\noindent")?;
                }
                writeln!(out, "\\begin{{tabular}}{{{}}}\n\\toprule", self.latex_columns())?;
                self.write(names, out)?;
                writeln!(out, r"\midrule")
            }
            // Streamed text has no widths to align a header by, and is easier to pipe without one.
            _ if self.columns.iter().all(|column| column.width == 0) => Ok(()),
            _ => self.write(names, out),
        }
    }

    /// Writes a row of cells that are in the format already.
    pub(super) fn write(
        &self,
        cells: impl Iterator<Item = String>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let syntax = Syntax::of(self.format);
        // Spaces are owed until something follows them, so that no line of text ends with one.
        let mut spaces = 0;
        for (at, (cell, column)) in cells.zip(&self.columns).enumerate() {
            let lead = if at == 0 { syntax.start } else { syntax.between };
            if self.format != Format::Text {
                write!(out, "{lead}{cell}")?;
                continue;
            }
            let padding = column.width.saturating_sub(cell.chars().count());
            let before = if column.is_number { padding } else { 0 };
            let shown = cell.trim_end_matches(' ');
            spaces += lead.len() + before;
            if !shown.is_empty() {
                write!(out, "{}{shown}", " ".repeat(std::mem::take(&mut spaces)))?;
            }
            spaces += cell.len() - shown.len() + padding - before;
        }
        out.write_all(syntax.end.as_bytes())
    }

    /// Writes all that comes after the last row.
    pub(crate) fn close(&self, out: &mut dyn Write) -> io::Result<()> {
        if self.format != Format::Latex {
            return Ok(());
        }
        writeln!(out, "\\bottomrule\n\\end{{tabular}}{}", if self.is_wide() { "}" } else { "" })
    }

    /// The columns of a table that is too wide share the line, and wrap.
    fn latex_columns(&self) -> String {
        let total: usize = self.columns.iter().map(|column| column.width).sum();
        let share = |column: &Column| (column.width as f64).sqrt();
        let shares: f64 = self.columns.iter().map(share).sum();
        let specification = |column: &Column| match (column.is_number, total <= LATEX_NATURAL_WIDTH)
        {
            (true, _) => "r".to_owned(),
            (false, true) => "l".to_owned(),
            (false, false) => format!("p{{{:.2}\\linewidth}}", 0.85 * share(column) / shares),
        };
        self.columns.iter().map(specification).collect()
    }

    fn is_wide(&self) -> bool {
        self.columns.iter().map(|column| column.width + 2).sum::<usize>() > LATEX_LINE
    }
}
