//! Prose, tables and pictures for a reader.

mod blocks;
mod citations;
mod html;

use std::io::{self, Write};

use self::blocks::Block;
pub(crate) use self::blocks::Document;
use crate::{
    escape::{escaped, latex_code},
    format::Format,
    math::{Passage, Plain, latex},
    picture::Captions,
    provenance::Provenance,
    table::Table,
};

const TEXT_WIDTH: usize = 100;

/// The most rows of one `tabular` in a report.
const LATEX_ROWS: usize = 40;

impl Document<'_> {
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
        captions: Captions,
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
        } else if format == Format::Latex
            && self.blocks.iter().any(|block| matches!(block, Block::Table(_) | Block::Tables(_)))
        {
            writeln!(out, "% Needs \\usepackage{{booktabs}}")?;
        }
        let is_bare = format == Format::Latex && captions == Captions::Bare;
        if is_bare {
            write!(out, "{}", provenance.signature(format))?;
        } else {
            write_heading(&self.title, true, format, out)?;
            // The command stays on one line, so that it can be copied.
            let signature = provenance.to_string();
            let signature =
                if is_typeset { latex_code(&signature) } else { escaped(&signature, format) };
            writeln!(out, "\n{signature}")?;
        }
        for block in &self.blocks {
            if matches!(block, Block::States(_)) && format != Format::Latex {
                continue;
            }
            writeln!(out)?;
            match block {
                Block::Heading { text, anchor } => {
                    if let (Some(anchor), Format::Markdown) = (anchor, format) {
                        writeln!(out, "<a id=\"{anchor}\"></a>\n")?;
                    }
                    write_heading(text, false, format, out)?;
                }
                Block::Cited(text) if format == Format::Markdown => {
                    let link = |text: &str, to: &str| format!("[{text}]({to})");
                    writeln!(out, "{}", citations::linked(&escaped(text, format), link))?;
                }
                Block::Paragraph(text) | Block::Cited(text) => write_paragraph(text, format, out)?,
                Block::Theorem(statement) if format == Format::Latex => {
                    // The theorem comes first, and then its formulas as they were checked.
                    let count = if is_bare { 1 } else { usize::MAX };
                    for passage in statement.in_mathematics().iter().take(count) {
                        latex::write(passage, out)?;
                    }
                }
                Block::Theorem(statement) => write_passage(&statement.in_python(), format, out)?,
                Block::Rule(rule) if format == Format::Latex => {
                    latex::write(&rule.in_mathematics(), out)?
                }
                Block::Rule(rule) => write_code(&rule.formula.one_line(), format, out)?,
                Block::Passage(passage) => write_passage(passage, format, out)?,
                Block::Code(text) => write_code(text, format, out)?,
                Block::States(drawing) => writeln!(out, "{}", drawing.latex())?,
                Block::Table(table) => write_table(table, format, out)?,
                Block::Tables(tables) => {
                    for (at, (caption, table)) in tables.iter().enumerate() {
                        if at > 0 {
                            writeln!(out)?;
                        }
                        write_paragraph(&format!("{caption}:"), format, out)?;
                        writeln!(out)?;
                        write_table(table, format, out)?;
                    }
                }
                Block::Charts(_) | Block::Slices(_) | Block::Beside(_) | Block::Gallery(_) => {}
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

fn write_table(table: &Table, format: Format, out: &mut dyn Write) -> io::Result<()> {
    if format == Format::Latex { write_latex_table(table, out) } else { table.write(format, out) }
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
