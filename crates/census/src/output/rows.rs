//! The syntax of a table in each format, a row at a time, so that a table of any length can stream.

use std::io::{self, Write};

use super::{Cell, Format, Record, cell::escaped};

/// The most columns of LaTeX that are set at their natural width.
const LATEX_NATURAL_WIDTH: usize = 90;

/// About the characters in a line of an article. A wider table is set small.
const LATEX_LINE: usize = 80;

#[derive(Debug, Clone)]
pub(crate) struct Column {
    pub name: String,
    pub is_number: bool,
    /// The widest cell, in characters, or 0 if that is not known.
    pub width: usize,
    /// If the column holds [`Cell::Heaps`], the most heaps in a row.
    pub heaps: usize,
}

impl Column {
    pub(crate) fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), is_number: false, width: 0, heaps: 0 }
    }
}

pub(crate) struct Rows {
    format: Format,
    columns: Vec<Column>,
    /// What stands before each cell.
    leads: Vec<Vec<u8>>,
    /// What ends a row, with the cells that are the same in all.
    ending: Vec<u8>,
    constant_names: Vec<&'static str>,
}

impl Rows {
    /// Rows of a position with `heaps` heaps and then `others`. Data formats add `constants` to each.
    pub(crate) fn of_positions(
        format: Format,
        heaps: usize,
        others: &[String],
        constants: &Record,
    ) -> Self {
        let position = Column { heaps, ..Column::new("heaps") };
        let columns = [position].into_iter().chain(others.iter().map(Column::new)).collect();
        Self::new(format, columns, constants)
    }

    pub(super) fn new(format: Format, columns: Vec<Column>, constants: &Record) -> Self {
        let lead = |first: bool, name: &str| match (format, first) {
            (Format::Json, true) => format!("{{{}:", escaped(name, format)),
            (Format::Json, false) => format!(",{}:", escaped(name, format)),
            (Format::Markdown, true) => "| ".to_owned(),
            (Format::Markdown, false) => " | ".to_owned(),
            (_, true) => String::new(),
            (Format::Csv, _) => ",".to_owned(),
            (Format::Latex, _) => " & ".to_owned(),
            _ => "  ".to_owned(),
        };
        let constants = if format.is_data() { &constants[..] } else { &[] };
        let mut ending: String =
            constants.iter().map(|(name, cell)| lead(false, name) + &cell.render(format)).collect();
        ending += match format {
            Format::Json => "}\n",
            Format::Markdown => " |\n",
            Format::Latex => " \\\\\n",
            _ => "\n",
        };
        let leads =
            columns.iter().enumerate().map(|(at, column)| lead(at == 0, &column.name).into());
        let constant_names = constants.iter().map(|&(name, _)| name).collect();
        Self { format, leads: leads.collect(), columns, ending: ending.into(), constant_names }
    }

    /// All that comes before the first row.
    pub(crate) fn opening(&self) -> Vec<u8> {
        let mut out = Vec::new();
        let names: Vec<Cell<'_>> =
            self.columns.iter().map(|column| column.name[..].into()).collect();
        match self.format {
            Format::Json => {}
            Format::Csv => {
                let names = self.columns.iter().flat_map(|column| match column.heaps {
                    0 => vec![escaped(&column.name, Format::Csv)],
                    heaps => (0..heaps).map(|heap| format!("x{heap}")).collect(),
                });
                let constants = self.constant_names.iter().map(|&name| name.to_owned());
                out.extend((names.chain(constants).collect::<Vec<_>>().join(",") + "\n").bytes());
            }
            Format::Markdown => {
                self.write(&names, &mut out);
                let rules = self.columns.iter().map(|c| if c.is_number { "|--:" } else { "|---" });
                out.extend((rules.collect::<String>() + "|\n").bytes());
            }
            Format::Latex => {
                if self.is_wide() {
                    out.extend(b"{\\scriptsize\\setlength{\\tabcolsep}{2pt}\\noindent\n");
                }
                out.extend(
                    format!("\\begin{{tabular}}{{{}}}\n\\hline\n", self.latex_columns()).bytes(),
                );
                self.write(&names, &mut out);
                out.extend(b"\\hline\n");
            }
            // Streamed text has no widths to align a header by, and is easier to pipe without one.
            _ if self.columns[0].width == 0 => {}
            _ => self.write(&names, &mut out),
        }
        out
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

    /// Appends a row.
    #[inline]
    pub(crate) fn write(&self, cells: &[Cell<'_>], out: &mut Vec<u8>) {
        for ((cell, column), lead) in cells.iter().zip(&self.columns).zip(&self.leads) {
            out.extend_from_slice(lead);
            if self.format == Format::Text && column.width > 0 {
                let start = out.len();
                cell.write(Format::Text, out);
                let width = String::from_utf8_lossy(&out[start..]).chars().count();
                let at = if column.is_number { start } else { out.len() };
                out.splice(at..at, std::iter::repeat_n(b' ', column.width.saturating_sub(width)));
            } else {
                cell.write(self.format, out);
            }
            if let (Format::Csv, Cell::Heaps(heaps)) = (self.format, cell) {
                out.extend(std::iter::repeat_n(b',', column.heaps - heaps.len()));
            }
        }
        if self.format == Format::Text {
            while out.pop_if(|byte| *byte == b' ').is_some() {}
        }
        out.extend_from_slice(&self.ending);
    }

    /// Writes a row of JSON or CSV without holding all of it.
    pub(super) fn stream(&self, cells: &[Cell<'_>], out: &mut dyn Write) -> io::Result<()> {
        for ((cell, column), lead) in cells.iter().zip(&self.columns).zip(&self.leads) {
            out.write_all(lead)?;
            cell.stream(self.format, out)?;
            if let (Format::Csv, Cell::Heaps(heaps)) = (self.format, cell) {
                out.write_all(",".repeat(column.heaps - heaps.len()).as_bytes())?;
            }
        }
        out.write_all(&self.ending)
    }

    /// All that comes after the last row.
    pub(crate) fn closing(&self) -> &'static [u8] {
        match (self.format, self.is_wide()) {
            (Format::Latex, true) => b"\\hline\n\\end{tabular}}\n",
            (Format::Latex, false) => b"\\hline\n\\end{tabular}\n",
            _ => b"",
        }
    }

    fn is_wide(&self) -> bool {
        self.columns.iter().map(|column| column.width + 2).sum::<usize>() > LATEX_LINE
    }
}
