//! Lays a formula out on the page, as displayed lines and a table.

use moore_formula::Formula;
use moore_nim::Games;

use super::{
    cases::{self, Cases, Row},
    line::{Line, Piece, Symbol},
    model::{Condition, Term},
    passage::Part,
    read,
};

/// The widest subscript, exponent, limit or number. LaTeX cannot break one.
const WIDEST_PIECE: usize = 24;

/// The widest cell of a table, which must stay on one page.
const WIDEST_CELL: usize = 400;

/// Finishes a sentence that ends in "if and only if", or gives `None` if the formula cannot be set.
pub(super) fn condition(lead: &str, formula: &Formula, games: &Games) -> Option<Vec<Part>> {
    let read = read::condition(formula, games)?;
    let laid_out = |cases| finished(cases_parts(lead, cases), &read.definitions);
    laid_out(Cases::of(&read)).or_else(|| laid_out(Cases::in_line(read.body.clone())))
}

/// The same for a condition on sizes, which needs no table.
pub(super) fn region(lead: &str, formula: &Formula, games: &Games) -> Option<Vec<Part>> {
    let read = read::condition(formula, games)?;
    finished(cases_parts(lead, Cases::in_line(read.body)), &read.definitions)
}

/// Finishes a sentence that ends in "the Grundy value is".
pub(super) fn grundy_value(lead: &str, formula: &Formula, games: &Games) -> Option<Vec<Part>> {
    let read = read::term(formula, games)?;
    let in_line = || {
        let mut line = Line::of_prose("`G(x) =`");
        line.term(&read.body);
        finished(vec![Part::prose(lead), Part::Display(vec![line])], &read.definitions)
    };
    let values = cases::values(&read);
    if values.len() == 1 {
        return in_line();
    }
    let cells = |(region, value): &(Condition, Term)| {
        vec![cell(&region.clone().merged(), "everywhere"), Line::of_term(value)]
    };
    let table =
        Part::Table { names: vec!["Region", "Value"], rows: values.iter().map(cells).collect() };
    let lead = Part::prose(format!("{lead} the value of the row in whose region `x` lies:"));
    finished(vec![lead, table], &read.definitions).or_else(in_line)
}

fn cases_parts(lead: &str, Cases { common, rows }: Cases) -> Vec<Part> {
    const IN_A_ROW: &str = "the conditions of at least one row hold:";
    if rows.is_empty() {
        return vec![Part::prose(lead), conjunction(&common)];
    }
    if common.is_empty() {
        return vec![Part::prose(format!("{lead} {IN_A_ROW}")), table(&rows)];
    }
    vec![
        Part::prose(lead),
        conjunction(&common),
        Part::prose(format!("and {IN_A_ROW}")),
        table(&rows),
    ]
}

/// A line for each condition.
fn conjunction(parts: &[Condition]) -> Part {
    if parts.len() <= 1 {
        return Part::Display(vec![Line::of_condition(&Condition::all(parts.to_vec()))]);
    }
    let line = |(at, part): (usize, &Condition)| {
        let mut line = Line::default();
        if matches!(part, Condition::Any(_)) {
            line.clause(part)
        } else {
            line.condition(part)
        };
        line.words(if at + 1 < parts.len() { ", and" } else { "" });
        line
    };
    Part::Display(parts.iter().enumerate().map(line).collect())
}

fn table(rows: &[Row]) -> Part {
    let regions = rows.iter().map(|row| cell(&row.region, "everywhere"));
    let residues = rows.iter().map(|row| cell(&row.residues, "all"));
    let (names, rows) = if rows.iter().all(|row| row.region == Condition::TRUE) {
        (vec!["Losing residues"], residues.map(|cell| vec![cell]).collect())
    } else if rows.iter().all(|row| row.residues == Condition::TRUE) {
        (vec!["Region"], regions.map(|cell| vec![cell]).collect())
    } else {
        let cells = regions.zip(residues).map(|(region, residues)| vec![region, residues]);
        (vec!["Region", "Losing residues"], cells.collect())
    };
    Part::Table { names, rows }
}

pub(super) fn cell(condition: &Condition, if_empty: &str) -> Line {
    if *condition == Condition::TRUE {
        Line::of_prose(if_empty)
    } else {
        Line::of_condition(condition)
    }
}

/// Adds the definitions and the full stop, if it all fits on a page.
fn finished(mut parts: Vec<Part>, definitions: &[(String, Term)]) -> Option<Vec<Part>> {
    if !definitions.is_empty() {
        let line = |(at, (name, value)): (usize, &(String, Term))| {
            let mut line = Line::of_term(&Term::letter(name));
            line.symbol(Symbol::EQUAL).term(value);
            line.words(if at + 1 < definitions.len() { "," } else { "" });
            line
        };
        let lines = definitions.iter().enumerate().map(line).collect();
        parts.extend([Part::prose("where"), Part::Display(lines)]);
    }
    if let Some(Part::Display(lines)) = parts.last_mut() {
        lines.last_mut()?.words(".");
    }
    parts.iter().all(fits).then_some(parts)
}

pub(super) fn fits(part: &Part) -> bool {
    let is_narrow = |piece: &Piece| piece.width() <= WIDEST_PIECE;
    let is_table = matches!(part, Part::Table { .. });
    let fits =
        |line: &&Line| line.0.iter().all(is_narrow) && (!is_table || line.width() <= WIDEST_CELL);
    part.lines().iter().all(fits)
}

/// A sentence on each notation in `parts` that a reader might not know.
pub(super) fn glossary(parts: &[Part]) -> Option<Part> {
    let has = |symbol| parts.iter().any(|part| part.has(symbol));
    let notes = [
        (has(Symbol::MOD), "The operator mod gives the remainder that is not negative."),
        (has(Symbol::NIM_PLUS) || has(Symbol::NIM_SUM), "A circled plus is the nim-sum."),
        (
            has(Symbol::OPEN_INDICATOR),
            "A condition in square brackets is 1 if it holds, and 0 otherwise.",
        ),
        (
            has(Symbol::OR_ELSE),
            "To be congruent to a list is to be congruent to one of its members.",
        ),
    ];
    let notes: Vec<&str> =
        notes.iter().filter(|(is_used, _)| *is_used).map(|note| note.1).collect();
    (!notes.is_empty()).then(|| Part::prose(notes.join(" ")))
}
