//! A document as one HTML page, which loads nothing and runs nothing.

use std::{
    io::{self, Write},
    iter::once,
};

use moore_nim::{Grid, slice::Basis};

use super::{Block, Document, citations};
use crate::{
    escape,
    format::Format,
    math,
    picture::{self, Chart},
    provenance::Provenance,
    table::Table,
};

const STYLE: &str = include_str!("page.css");

/// An element brings its own paper, as the page around it may be dark.
const ELEMENT_STYLE: &str = "padding: 0.5rem 1rem; color: #222; background: #fff;";

/// With fewer headings than this, a page needs no list of them.
const HEADINGS_FOR_CONTENTS: usize = 4;

pub(super) fn write(
    document: &Document<'_>,
    provenance: &Provenance,
    out: &mut dyn Write,
) -> io::Result<()> {
    let title = escape::html(&document.title);
    let signature = escape::html(&provenance.to_string());
    writeln!(
        out,
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}</title>\n<style>\n{STYLE}</style>\n</head>\n<body>\n<h1>{title}</h1>\n\
         <p class=\"signature\">{signature}</p>"
    )?;
    write_contents(document, out)?;
    write_blocks(document, out)?;
    writeln!(out, "</body>\n</html>")
}

/// A document as one element of another page. Its style is nested, and so stays inside it.
pub(super) fn write_element(
    document: &Document<'_>,
    provenance: &Provenance,
    out: &mut dyn Write,
) -> io::Result<()> {
    let title = escape::html(&document.title);
    let signature = escape::html(&provenance.to_string());
    writeln!(
        out,
        "<div class=\"moore-nim\">\n<style>\n.moore-nim {{\n{ELEMENT_STYLE}\n{STYLE}}}\n</style>\n\
         <h3>{title}</h3>\n<p class=\"signature\">{signature}</p>"
    )?;
    write_blocks(document, out)?;
    writeln!(out, "</div>")
}

fn write_blocks(document: &Document<'_>, out: &mut dyn Write) -> io::Result<()> {
    let mut sections = 0;
    for block in &document.blocks {
        match block {
            Block::Heading { text, anchor } => {
                sections += 1;
                writeln!(
                    out,
                    "<h2 id=\"{}\">{}</h2>",
                    id(anchor.as_deref(), sections),
                    escape::html(text)
                )?;
            }
            Block::Paragraph(text) => writeln!(out, "<p>{}</p>", escape::html(text))?,
            Block::Cited(text) => {
                let link = |text: &str, to: &str| format!("<a href=\"{to}\">{text}</a>");
                writeln!(out, "<p>{}</p>", citations::linked(&escape::html(text), link))?;
            }
            Block::Code(text) => {
                let lines: Vec<String> = text.lines().map(escape::html).collect();
                writeln!(out, "<pre>{}</pre>", lines.join("\n"))?;
            }
            Block::Theorem(statement) => {
                for passage in statement.in_mathematics() {
                    math::html::write(&passage, out)?;
                }
            }
            Block::Rule(rule) => math::html::write(&rule.in_mathematics(), out)?,
            Block::Passage(passage) => math::html::write(passage, out)?,
            Block::Table(table) => write_table(table, out)?,
            Block::States(drawing) => {
                write_figures("figures", once((drawing.svg(), drawing.caption.clone())), out)?
            }
            Block::Tables(tables) => {
                writeln!(out, "<div class=\"grids\">")?;
                for (caption, table) in tables {
                    writeln!(out, "<figure><figcaption>{}</figcaption>", escape::html(caption))?;
                    write_table(table, out)?;
                    writeln!(out, "</figure>")?;
                }
                writeln!(out, "</div>")?;
            }
            Block::Beside(slice) => write_figures("beside", once(slice_figure(slice)), out)?,
            Block::Gallery(slices) => {
                let linked = |(slice, anchor): &(&Grid, String)| {
                    let (svg, caption) = slice_figure(slice);
                    (format!("<a href=\"#{}\">{svg}</a>", escape::html(anchor)), caption)
                };
                write_figures("gallery", slices.iter().map(linked), out)?
            }
            Block::Charts(charts) => write_figures(
                "figures",
                Chart::figures(charts).map(|svg| (svg, String::new())),
                out,
            )?,
            Block::Slices(slices) => {
                write_figures("figures", slices.iter().map(slice_figure), out)?
            }
        }
    }
    Ok(())
}

/// A heading with no name of its own goes by its number.
fn id(anchor: Option<&str>, section: usize) -> String {
    anchor.map_or_else(|| format!("section-{section}"), escape::html)
}

fn write_contents(document: &Document<'_>, out: &mut dyn Write) -> io::Result<()> {
    let headings = document.blocks.iter().filter_map(|block| match block {
        Block::Heading { text, anchor } => Some((escape::html(text), anchor.as_deref())),
        _ => None,
    });
    if headings.clone().count() < HEADINGS_FOR_CONTENTS {
        return Ok(());
    }
    writeln!(out, "<details><summary>Contents</summary><ul>")?;
    for (section, (text, anchor)) in (1..).zip(headings) {
        writeln!(out, "<li><a href=\"#{}\">{text}</a></li>", id(anchor, section))?;
    }
    writeln!(out, "</ul></details>")
}

fn write_table(table: &Table, out: &mut dyn Write) -> io::Result<()> {
    let columns = table.columns();
    let class = |at: usize| if columns[at].is_number { " class=\"number\"" } else { "" };
    write!(out, "<div class=\"table\"><table>\n<tr>")?;
    for (at, name) in table.names.iter().enumerate() {
        write!(out, "<th{}>{}</th>", class(at), escape::html(name))?;
    }
    for row in &table.rows {
        write!(out, "</tr>\n<tr>")?;
        for (at, cell) in row.iter().enumerate() {
            let class = cell.tone.map_or(class(at).into(), |tone| format!(" class=\"{tone}\""));
            write!(out, "<td{class}>{}</td>", cell.written(Format::Html))?;
        }
    }
    writeln!(out, "</tr>\n</table></div>")
}

fn slice_figure(grid: &Grid) -> (String, String) {
    let source = if grid.basis == Basis::Theorem { "From the theorem" } else { "From search" };
    let fixed =
        grid.slice.fixed().iter().map(|gap| format!(", {} = {}", gap.coordinate, gap.first));
    (picture::thumbnail(grid), format!("{source}{}.", fixed.collect::<String>()))
}

/// Each figure is an `svg` element and a caption.
fn write_figures(
    class: &str,
    figures: impl Iterator<Item = (String, String)>,
    out: &mut dyn Write,
) -> io::Result<()> {
    writeln!(out, "<div class=\"{class}\">")?;
    for (svg, caption) in figures {
        write!(out, "<figure>{svg}")?;
        if !caption.is_empty() {
            write!(out, "<figcaption>{}</figcaption>", escape::html(&caption))?;
        }
        writeln!(out, "</figure>")?;
    }
    writeln!(out, "</div>")
}
