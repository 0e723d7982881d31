//! Prose, tables and pictures for a reader.

mod html;

use std::io::{self, Write};

use moore_nim::Grid;

use crate::{
    escape::{escaped, latex_code},
    format::Format,
    math::{Passage, Plain, Rule, Statement, latex},
    picture::Chart,
    provenance::Provenance,
    table::Table,
};

const TEXT_WIDTH: usize = 100;

/// The most rows of one `tabular` in a report.
const LATEX_ROWS: usize = 40;

enum Block<'a> {
    /// With the name by which a cell may link to it.
    Heading {
        text: String,
        anchor: Option<String>,
    },
    Paragraph(String),
    /// A formula, or other text whose line breaks matter.
    Code(String),
    Table(Table),
    /// LaTeX and HTML set it in mathematics.
    Theorem(Statement),
    Rule(Rule),
    Passage(Passage),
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
        self.blocks.push(Block::Heading { text: text.into(), anchor: None });
    }

    /// A heading that a cell may link to. `anchor` has only letters, digits, `-` and `_`.
    pub(crate) fn section(&mut self, text: String, anchor: String) {
        self.blocks.push(Block::Heading { text, anchor: Some(anchor) });
    }

    /// A paragraph in the project's own words, with its mathematics between backticks.
    pub(crate) fn remark(&mut self, text: &str) {
        self.blocks.push(Block::Passage(Passage::remark(text)));
    }

    pub(crate) fn rule(&mut self, rule: Rule) {
        self.blocks.push(Block::Rule(rule));
    }

    pub(crate) fn paragraph(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Paragraph(text.into()));
    }

    pub(crate) fn code(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Code(text.into()));
    }

    pub(crate) fn theorem(&mut self, statement: Statement) {
        self.blocks.push(Block::Theorem(statement));
    }

    /// The outline of a proof, in the project's own words, with its mathematics between backticks.
    pub(crate) fn proof(&mut self, text: impl AsRef<str>) {
        self.blocks.push(Block::Passage(Passage::proof(text.as_ref())));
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

    pub(crate) fn write_element(
        &self,
        provenance: &Provenance,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        html::write_element(self, provenance, out)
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
        let is_mathematics = |block: &Block<'_>| {
            matches!(block, Block::Theorem(_) | Block::Rule(_) | Block::Passage(_))
        };
        let is_typeset = format == Format::Latex && self.blocks.iter().any(is_mathematics);
        if is_typeset {
            writeln!(out, "{}", latex::PREAMBLE)?;
        }
        write_heading(&self.title, true, format, out)?;
        // The command stays on one line, so that it can be copied.
        let signature = provenance.to_string();
        let signature =
            if is_typeset { latex_code(&signature) } else { escaped(&signature, format) };
        writeln!(out, "\n{signature}")?;
        for block in &self.blocks {
            writeln!(out)?;
            match block {
                Block::Heading { text, anchor } => {
                    if let (Some(anchor), Format::Markdown) = (anchor, format) {
                        writeln!(out, "<a id=\"{anchor}\"></a>\n")?;
                    }
                    write_heading(text, false, format, out)?;
                }
                Block::Paragraph(text) => write_paragraph(text, format, out)?,
                Block::Theorem(statement) if format == Format::Latex => {
                    for passage in statement.in_mathematics() {
                        latex::write(&passage, out)?;
                    }
                }
                Block::Theorem(statement) => write_passage(&statement.in_python(), format, out)?,
                Block::Rule(rule) if format == Format::Latex => {
                    latex::write(&rule.in_mathematics(), out)?
                }
                Block::Rule(rule) => write_code(&rule.formula.one_line(), format, out)?,
                Block::Passage(passage) => write_passage(passage, format, out)?,
                Block::Code(text) => write_code(text, format, out)?,
                Block::Table(table) if format == Format::Latex => write_latex_table(table, out)?,
                Block::Table(table) => table.write(format, out)?,
                Block::Charts(_) | Block::Slices(_) => {}
            }
        }
        Ok(())
    }
}

fn write_paragraph(text: &str, format: Format, out: &mut dyn Write) -> io::Result<()> {
    let text =
        if format == Format::Text { wrapped(text, TEXT_WIDTH) } else { escaped(text, format) };
    writeln!(out, "{text}")
}

fn write_passage(passage: &Passage, format: Format, out: &mut dyn Write) -> io::Result<()> {
    if format == Format::Latex {
        return latex::write(passage, out);
    }
    for (at, part) in passage.plain().iter().enumerate() {
        if at > 0 {
            writeln!(out)?;
        }
        match part {
            Plain::Paragraph(text) => write_paragraph(text, format, out)?,
            Plain::Code(text) => write_code(text, format, out)?,
        }
    }
    Ok(())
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
        return writeln!(out, "{}", latex_code(text));
    }
    // Text keeps a formula on its line, so that it can be copied. A page would cut it off.
    let text = if format == Format::Markdown && !text.contains('#') {
        wrapped(text, TEXT_WIDTH - 4)
    } else {
        text.to_owned()
    };
    text.lines().try_for_each(|line| writeln!(out, "    {}", escaped(line, Format::Text)))
}
