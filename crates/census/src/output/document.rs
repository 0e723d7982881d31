//! Reports: prose and tables for a reader, and the same figures as plain rows for a program.

use std::io::{self, Write};

use super::{Format, Printer, Provenance, Record, Table, cell::escaped, html};
use crate::context::Context;

const TEXT_WIDTH: usize = 100;

/// The most rows of one `tabular` in a report.
const LATEX_ROWS: usize = 40;

#[derive(Debug, Clone)]
pub(super) enum Block {
    Heading(String),
    Paragraph(String),
    /// A formula, or other text whose line breaks matter.
    Code(String),
    Table(Table),
    /// Pictures side by side. Only HTML shows them.
    Figures(Vec<Figure>),
}

#[derive(Debug, Clone)]
pub(crate) struct Figure {
    /// An `svg` element, whose text is escaped already.
    pub svg: String,
    pub caption: String,
}

#[derive(Debug, Clone)]
pub(crate) struct Document {
    pub(super) title: String,
    pub(super) blocks: Vec<Block>,
    /// JSON gives the rows of all of these, with the name under `table`. CSV gives the first.
    data: Vec<(&'static str, Table)>,
}

impl Document {
    pub(crate) fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), blocks: Vec::new(), data: Vec::new() }
    }

    pub(crate) fn heading(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Heading(text.into()));
    }

    pub(crate) fn paragraph(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Paragraph(text.into()));
    }

    pub(crate) fn code(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Code(text.into()));
    }

    pub(crate) fn table(&mut self, table: Table) {
        self.blocks.push(Block::Table(table));
    }

    pub(crate) fn figures(&mut self, figures: Vec<Figure>) {
        self.blocks.push(Block::Figures(figures));
    }

    pub(crate) fn data(&mut self, name: &'static str, table: Table) {
        self.data.push((name, table));
    }

    pub(crate) fn write(
        &self,
        format: Format,
        provenance: &Provenance,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        if format.is_data() {
            let tables = if format == Format::Csv { 1 } else { self.data.len() };
            return self.data.iter().take(tables).try_for_each(|(name, table)| {
                let origin = vec![
                    ("table", (*name).into()),
                    ("version", provenance.version.into()),
                    ("command", provenance.command[..].into()),
                ];
                table.write(format, &origin, out)
            });
        }
        if format == Format::Html {
            return html::write(self, provenance, out);
        }
        write_heading(&self.title, true, format, out)?;
        // The command stays on one line, so that it can be copied.
        writeln!(out, "\n{}", escaped(&provenance.to_string(), format))?;
        for block in &self.blocks {
            writeln!(out)?;
            match block {
                Block::Heading(text) => write_heading(text, false, format, out)?,
                Block::Paragraph(text) if format == Format::Text => {
                    writeln!(out, "{}", wrapped(text, TEXT_WIDTH))?;
                }
                Block::Paragraph(text) => writeln!(out, "{}", escaped(text, format))?,
                Block::Code(text) => write_code(text, format, out)?,
                Block::Table(table) if format == Format::Latex => write_latex_table(table, out)?,
                Block::Table(table) => table.write(format, &Vec::new(), out)?,
                Block::Figures(_) => {}
            }
        }
        Ok(())
    }
}

/// A `tabular` cannot break across pages, so a long table is set in parts.
fn write_latex_table(table: &Table, out: &mut dyn Write) -> io::Result<()> {
    let parts = table.rows.len().div_ceil(LATEX_ROWS).max(1);
    for rows in table.rows.chunks(table.rows.len().div_ceil(parts).max(1)) {
        writeln!(out, "\\begin{{center}}\\footnotesize")?;
        let part = Table { names: table.names.clone(), rows: rows.to_vec() };
        part.write(Format::Latex, &Vec::new(), out)?;
        writeln!(out, "\\end{{center}}")?;
    }
    Ok(())
}

/// Breaks lines at spaces only: a hyphen may be a minus or part of a flag.
fn wrapped(text: &str, width: usize) -> String {
    let options =
        textwrap::Options::new(width).word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(text, options.break_words(false))
}

fn write_heading(
    text: &str,
    is_title: bool,
    format: Format,
    out: &mut dyn Write,
) -> io::Result<()> {
    let text = escaped(text, format);
    match (format, is_title) {
        (Format::Markdown, true) => writeln!(out, "# {text}"),
        (Format::Markdown, false) => writeln!(out, "## {text}"),
        (Format::Latex, true) => writeln!(out, "\\section*{{{text}}}"),
        (Format::Latex, false) => writeln!(out, "\\subsection*{{{text}}}"),
        _ => writeln!(
            out,
            "{text}\n{}",
            if is_title { "=" } else { "-" }.repeat(text.chars().count())
        ),
    }
}

fn write_code(text: &str, format: Format, out: &mut dyn Write) -> io::Result<()> {
    if format == Format::Latex {
        let lines: Vec<String> =
            text.lines().map(|line| format!("\\mbox{{}}{}", escaped(line, format))).collect();
        return writeln!(
            out,
            "\\begin{{flushleft}}\\ttfamily\\small\n{}\n\\end{{flushleft}}",
            lines.join("\\\\\n")
        );
    }
    // Text keeps a formula on its line, so that it can be copied. A page would cut it off.
    let text = if format == Format::Markdown && !text.contains('#') {
        wrapped(text, TEXT_WIDTH - 4)
    } else {
        text.to_owned()
    };
    text.lines().try_for_each(|line| writeln!(out, "    {}", escaped(line, Format::Text)))
}

impl Context<'_> {
    pub(crate) fn print(&mut self, document: &Document) -> io::Result<()> {
        document.write(self.format, &self.provenance, self.out)
    }

    /// Prints one result: `document` for a reader, or `record` for a program.
    pub(crate) fn report(&mut self, document: &Document, record: Record) -> anyhow::Result<()> {
        if self.format.is_data() {
            return Printer::print(self, |context, printer| printer.push(context, record));
        }
        Ok(self.print(document)?)
    }
}
