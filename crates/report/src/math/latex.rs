//! A passage in LaTeX.
//!
//! Formulas are set as text, ragged on the right, so that TeX can break a long one where it must.

use std::io::{self, Write};

use super::{
    line::{self, Line, Piece, UNBROKEN_WIDTH},
    passage::{Part, Passage, Role},
};
use crate::{
    escape::{escaped, latex_code},
    format::Format,
};

/// What must come before the first passage.
pub(crate) const PREAMBLE: &str = "% Needs \\usepackage{amsmath,amsthm,booktabs}\n\
    \\ifdefined\\theorem\\else\\newtheorem{theorem}{Theorem}\\fi";

/// The widest table, in characters, whose columns are left at their natural width.
const NATURAL_WIDTH: usize = 66;

/// The most lines of one `tabular`, which cannot break across pages.
const LINES_OF_A_TABLE: usize = 24;

/// A long formula may break after every so many characters, even with no operator there.
const BETWEEN_BREAKS: usize = 12;

pub(crate) fn write(passage: &Passage, out: &mut dyn Write) -> io::Result<()> {
    let (opening, closing) = match passage.role {
        Role::Theorem => ("\\begin{theorem}\\sloppy\n", "\\end{theorem}\n"),
        Role::Proof => ("\\begin{proof}[Outline of proof]\\sloppy\n", "\\end{proof}\n"),
        Role::Remark => ("", ""),
    };
    write!(out, "{opening}")?;
    for (at, part) in passage.parts.iter().enumerate() {
        match part {
            Part::Prose(text) => {
                let indent =
                    if at == 0 && passage.role == Role::Remark { "\\noindent\n" } else { "" };
                writeln!(out, "{indent}{}", set(&Line::of_prose(text)))?;
            }
            Part::Display(lines) => {
                let lines: Vec<String> = lines.iter().map(set).collect();
                let lines = lines.join("\\\\[2pt]\n");
                writeln!(out, "\\begin{{center}}\\upshape\n{lines}\n\\end{{center}}")?;
            }
            Part::Table { names, rows } => write_table(names, rows, out)?,
            Part::Python(text) => writeln!(out, "{}", latex_code(text))?,
        }
    }
    write!(out, "{closing}")
}

fn write_table(names: &[&str], rows: &[Vec<Line>], out: &mut dyn Write) -> io::Result<()> {
    let widest = |column: usize| rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..names.len()).map(|at| widest(at).max(names[at].len())).collect();
    let is_natural = widths.iter().sum::<usize>() <= NATURAL_WIDTH;
    let shares = &shares(&widths);
    let column = |share: &usize| {
        if is_natural {
            "l".to_owned()
        } else {
            format!("p{{{:.2}\\linewidth}}", *share as f64 / 100.0)
        }
    };
    let columns: String = shares.iter().map(column).collect();
    let ragged = if is_natural { "" } else { "\\raggedright " };
    let height = |row: &Vec<Line>| {
        let lines =
            |(cell, share): (&Line, &usize)| (100 * cell.width()).div_ceil(share * NATURAL_WIDTH);
        row.iter().zip(shares).map(lines).max().unwrap_or(1).max(1)
    };
    let tallest = if is_natural { 1 } else { rows.iter().map(height).max().unwrap_or(1) };
    for rows in rows.chunks((LINES_OF_A_TABLE / tallest).max(1)) {
        writeln!(out, "\\begin{{center}}\\upshape\n\\begin{{tabular}}{{@{{}}{columns}@{{}}}}")?;
        writeln!(out, "\\toprule\n{} \\\\\n\\midrule", names.join(" & "))?;
        for (at, row) in rows.iter().enumerate() {
            if at > 0 && (!is_natural || row.len() > 1 && row[0] != rows[at - 1][0]) {
                writeln!(out, "\\addlinespace")?;
            }
            let cells: Vec<String> =
                row.iter().map(|cell| format!("{ragged}{}", set(cell))).collect();
            let end = if is_natural { "\\\\" } else { "\\tabularnewline" };
            writeln!(out, "{} {end}", cells.join(" & "))?;
        }
        writeln!(out, "\\bottomrule\n\\end{{tabular}}\n\\end{{center}}")?;
    }
    Ok(())
}

/// The percentage of the line for each of one or two columns. A narrow one gets just what it needs.
fn shares(widths: &[usize]) -> Vec<usize> {
    const BOTH: usize = 96;
    let needed = |width: usize| (100 * width).div_ceil(NATURAL_WIDTH);
    match *widths {
        [first, _] if needed(first) < BOTH / 2 => vec![needed(first), BOTH - needed(first)],
        [_, second] if needed(second) < BOTH / 2 => vec![BOTH - needed(second), needed(second)],
        [_, _] => vec![BOTH / 2; 2],
        _ => vec![100],
    }
}

pub(super) fn set(line: &Line) -> String {
    let stretch = |pieces: &[Piece]| match pieces {
        [Piece::Words(words)] => escaped(words, Format::Latex),
        [_] | [_, Piece::Subscript(_)] => format!("${}$", mathematics(pieces)),
        _ if line::width(pieces) <= UNBROKEN_WIDTH => format!("${{{}}}$", mathematics(pieces)),
        _ => format!("${}$", breakable(pieces)),
    };
    line.stretches().map(stretch).collect()
}

/// TeX breaks a formula only after an operator or a relation, and a long list has neither.
fn breakable(pieces: &[Piece]) -> String {
    let mut latex = String::new();
    let mut unbroken = 0;
    for piece in pieces {
        let is_script = matches!(piece, Piece::Subscript(_) | Piece::Superscript(_));
        let is_symbol = matches!(piece, Piece::Symbol(_));
        if unbroken >= BETWEEN_BREAKS && !is_script && (!is_symbol || unbroken >= UNBROKEN_WIDTH) {
            latex += r"\allowbreak ";
            unbroken = 0;
        }
        append(&mut latex, piece);
        let is_operator = matches!(piece, Piece::Symbol(symbol) if symbol.latex.starts_with(' ') && symbol.latex.ends_with(' '));
        unbroken = if is_operator { 0 } else { unbroken + piece.width() };
    }
    latex
}

fn mathematics(pieces: &[Piece]) -> String {
    let mut latex = String::new();
    pieces.iter().for_each(|piece| append(&mut latex, piece));
    latex
}

fn append(latex: &mut String, piece: &Piece) {
    let script = |mark: char, line: &Line| match mathematics(&line.0) {
        text if text.is_empty() => text,
        text if text.len() == 1 => format!("{mark}{text}"),
        text => format!("{mark}{{{text}}}"),
    };
    *latex += &match piece {
        Piece::Words(words) => format!("\\text{{{}}}", escaped(words, Format::Latex)),
        Piece::Name(name) if name.len() == 1 => name.clone(),
        Piece::Name(name) => format!("\\mathit{{{}}}", escaped(name, Format::Latex)),
        Piece::Digits(digits) => digits.clone(),
        Piece::Symbol(symbol) => symbol.latex.to_owned(),
        Piece::Subscript(line) => script('_', line),
        Piece::Superscript(line) => script('^', line),
        Piece::Limits(symbol, below, above) => {
            format!("{}{}{} ", symbol.latex, script('_', below), script('^', above))
        }
        Piece::Modulus(line) => format!(" \\pmod{{{}}}", mathematics(&line.0)),
    };
}
