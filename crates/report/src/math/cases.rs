//! A rule of several cases, arranged for a table.

use super::{
    logic::distinct,
    model::{Condition, Operator, Term},
};

/// Past this many rows, multiplying a rule out makes it harder to read.
const MOST_ROWS: usize = 32;

/// Conditions that all hold.
type Conjunction = Vec<Condition>;

/// It holds where all of `common` holds and, if there are rows, so does one of them.
#[derive(Debug)]
pub(super) struct Cases {
    pub common: Vec<Condition>,
    /// Those for every position come first, and those of one region are neighbours.
    pub rows: Vec<Row>,
}

#[derive(Debug, Clone)]
pub(super) struct Row {
    /// The conditions on sizes.
    pub region: Condition,
    pub residues: Condition,
}

impl Cases {
    pub(super) fn of(condition: Condition) -> Self {
        Self::in_rows(&condition).unwrap_or_else(|| Self::in_line(condition))
    }

    /// With no table.
    pub(super) fn in_line(condition: Condition) -> Self {
        Self { common: condition.merged().conjuncts(), rows: Vec::new() }
    }

    fn in_rows(condition: &Condition) -> Option<Self> {
        let mut rows = without_redundant(with_regions_apart(multiplied_out(condition)?));
        let is_common = |part: &&Condition| rows.iter().all(|row| row.contains(part));
        let common: Conjunction = rows.first()?.iter().filter(is_common).cloned().collect();
        if rows.len() == 1 {
            return Some(Self::in_line(Condition::all(common)));
        }
        rows.iter_mut().for_each(|row| row.retain(|part| !common.contains(part)));
        let mut rows: Vec<Row> = rows.into_iter().map(Row::of).collect();
        rows.sort_by_key(|row| row.region != Condition::TRUE);
        let regions = distinct(rows.iter().map(|row| row.region.clone()));
        rows.sort_by_key(|row| regions.iter().position(|region| *region == row.region));
        Some(Self { rows, ..Self::in_line(Condition::all(common)) })
    }
}

impl Row {
    fn of(parts: Conjunction) -> Self {
        let (residues, region): (Vec<_>, Vec<_>) = parts.into_iter().partition(reads_residues);
        Self { region: Condition::all(region), residues: Condition::all(residues).merged() }
    }
}

fn reads_residues(condition: &Condition) -> bool {
    let is_remainder = |term: &Term| matches!(term, Term::Binary(Operator::Remainder, ..));
    match condition {
        Condition::Congruence(_) => true,
        Condition::Chain(first, links) => {
            is_remainder(first) || links.iter().any(|(_, term)| is_remainder(term))
        }
        Condition::All(parts) | Condition::Any(parts) => parts.iter().any(reads_residues),
        Condition::ForEvery(_, body) | Condition::ForSome(_, body) => reads_residues(body),
    }
}

/// Alternatives of which one holds, unless they are too many.
fn multiplied_out(condition: &Condition) -> Option<Vec<Conjunction>> {
    let few = |rows: Vec<Conjunction>| (rows.len() <= MOST_ROWS).then_some(rows);
    match condition {
        Condition::Any(parts) => parts
            .iter()
            .try_fold(Vec::new(), |rows, part| few([rows, multiplied_out(part)?].concat())),
        Condition::All(parts) => parts.iter().try_fold(vec![Vec::new()], |rows, part| {
            let endings = multiplied_out(part)?;
            let joined = rows.iter().flat_map(|row| {
                endings.iter().map(move |ending| distinct(row.iter().chain(ending).cloned()))
            });
            few(joined.filter(|row| !contradicts_itself(row)).collect())
        }),
        _ => Some(vec![vec![condition.clone()]]),
    }
}

fn contradicts_itself(row: &Conjunction) -> bool {
    row.iter().any(|part| row.contains(&part.negated()))
}

/// If the only regions are a guard and its opposite, a row for every position goes into both.
fn with_regions_apart(rows: Vec<Conjunction>) -> Vec<Conjunction> {
    let guards = distinct(rows.iter().flatten().filter(|part| !reads_residues(part)).cloned());
    if !matches!(&guards[..], [guard, other] if guard.negated() == *other) {
        return rows;
    }
    let in_each_region = |row: Conjunction| {
        if guards.iter().any(|guard| row.contains(guard)) {
            return vec![row];
        }
        guards.iter().map(|guard| [row.clone(), vec![guard.clone()]].concat()).collect()
    };
    rows.into_iter().flat_map(in_each_region).collect()
}

/// Drops each row that asks for all that another does.
fn without_redundant(rows: Vec<Conjunction>) -> Vec<Conjunction> {
    let implies =
        |row: &Conjunction, other: &Conjunction| other.iter().all(|part| row.contains(part));
    let mut kept: Vec<Conjunction> = Vec::new();
    for row in rows {
        if !kept.iter().any(|other| implies(&row, other)) {
            kept.retain(|other| !implies(other, &row));
            kept.push(row);
        }
    }
    kept
}

/// The values of a term, each with where it has it. No two of those regions overlap.
pub(super) fn values(term: &Term) -> Vec<(Condition, Term)> {
    let Term::Choice(condition, if_true, if_false) = term else {
        return vec![(Condition::TRUE, term.clone())];
    };
    let branches = [((**condition).clone(), if_true), (condition.negated(), if_false)];
    let within = |(outer, branch): (Condition, &Term)| {
        let narrowed = move |(inner, value)| (Condition::all([outer.clone(), inner]), value);
        values(branch).into_iter().map(narrowed)
    };
    branches.into_iter().flat_map(|(outer, branch)| within((outer, branch))).collect()
}
