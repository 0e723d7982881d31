//! Prose, tables and pictures for a reader.

mod html;

use std::io::{self, Write};

use moore_nim::Grid;

use crate::{
    escape::escaped, format::Format, picture::Chart, provenance::Provenance, table::Table,
};

const TEXT_WIDTH: usize = 100;

/// The most rows of one `tabular` in a report.
const LATEX_ROWS: usize = 40;

enum Block<'a> {
    Heading(String),
    Paragraph(String),
    /// A formula, or other text whose line breaks matter.
    Code(String),
    Table(Table),
    /// Pictures side by side. Only HTML shows them, and draws each as it is written.
    Charts(Vec<Chart>),
    Slices(&'a [Grid]),
}

pub(crate) struct Document<'a> {
    title: String,
    blocks: Vec<Block<'a>>,
}

impl<'a> Document<'a> {
    pub(crate) fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), blocks: Vec::new() }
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

    pub(crate) fn charts(&mut self, charts: Vec<Chart>) {
        self.blocks.push(Block::Charts(charts));
    }

    pub(crate) fn slices(&mut self, slices: &'a [Grid]) {
        self.blocks.push(Block::Slices(slices));
    }

    pub(crate) fn write(
        &self,
        format: Format,
        provenance: &Provenance,
        out: &mut dyn Write,
    ) -> io::Result<()> {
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
                Block::Table(table) => table.write(format, out)?,
                Block::Charts(_) | Block::Slices(_) => {}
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
        part.write(Format::Latex, out)?;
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
