//! A passage in plain HTML, which needs no script and no font of its own.

use std::io::{self, Write};

use super::{
    line::{self, Line, Piece, UNBROKEN_WIDTH},
    passage::{Part, Passage, Role},
};
use crate::escape;

pub(crate) fn write(passage: &Passage, out: &mut dyn Write) -> io::Result<()> {
    let (class, mut label) = match passage.role {
        Role::Theorem => ("theorem", "<b>Theorem.</b> "),
        Role::Proof => ("proof", "<i>Outline of proof.</i> "),
        Role::Remark => ("remark", ""),
    };
    writeln!(out, "<div class=\"{class}\">")?;
    for part in &passage.parts {
        match part {
            Part::Prose(text) => {
                writeln!(
                    out,
                    "<p>{}{}</p>",
                    std::mem::take(&mut label),
                    set(&Line::of_prose(text))
                )?;
            }
            Part::Display(lines) => {
                let lines: Vec<String> = lines.iter().map(set).collect();
                writeln!(out, "<p class=\"display\">{}</p>", lines.join("<br>\n"))?;
            }
            Part::Table { names, rows } => write_table(names, rows, out)?,
            Part::Python(text) => writeln!(out, "<pre>{}</pre>", escape::html(text))?,
        }
    }
    writeln!(out, "</div>")
}

fn write_table(names: &[&str], rows: &[Vec<Line>], out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "<div class=\"table\"><table class=\"cases\">")?;
    writeln!(out, "<tr><th>{}</th></tr>", names.join("</th><th>"))?;
    for row in rows {
        let cells: Vec<String> = row.iter().map(set).collect();
        writeln!(out, "<tr><td>{}</td></tr>", cells.join("</td><td>"))?;
    }
    writeln!(out, "</table></div>")
}

pub(super) fn set(line: &Line) -> String {
    let stretch = |pieces: &[Piece]| match pieces {
        [Piece::Words(words)] => escape::html(words),
        _ => {
            let class = if line::width(pieces) <= UNBROKEN_WIDTH { "math" } else { "math long" };
            format!("<span class=\"{class}\">{}</span>", mathematics(pieces, false))
        }
    };
    line.stretches().map(stretch).collect()
}

/// In a script, operators have no space around them.
fn mathematics(pieces: &[Piece], is_script: bool) -> String {
    let script = |line: &Line| mathematics(&line.0, true);
    let piece = |piece: &Piece| match piece {
        Piece::Words(text) | Piece::Digits(text) => escape::html(text),
        Piece::Name(name) => format!("<var>{}</var>", escape::html(name)),
        Piece::Symbol(symbol) if is_script && !symbol.unicode.contains(char::is_alphabetic) => {
            escape::html(symbol.unicode.trim())
        }
        Piece::Symbol(symbol) => escape::html(symbol.unicode),
        Piece::Subscript(line) => format!("<sub>{}</sub>", script(line)),
        Piece::Superscript(line) => format!("<sup>{}</sup>", script(line)),
        Piece::Limits(symbol, below, above) if above.0.is_empty() => {
            format!("{}<sub>{}</sub>&nbsp;", symbol.unicode, script(below))
        }
        Piece::Limits(symbol, below, above) => format!(
            "{}<span class=\"limits\"><sub>{}</sub><sup>{}</sup></span>&nbsp;",
            symbol.unicode,
            script(below),
            script(above)
        ),
        Piece::Modulus(line) => format!("&nbsp;(mod&nbsp;{})", mathematics(&line.0, is_script)),
    };
    pieces.iter().map(piece).collect()
}
