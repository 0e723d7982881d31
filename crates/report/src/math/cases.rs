//! A rule of several cases, arranged for a table.

use super::{
    logic::distinct,
    model::{Condition, Defined, Operator, Term},
    possible::Reasoner,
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
    pub(super) fn of(rule: &Defined<Condition>) -> Self {
        let reasoner = &mut Reasoner::new(&rule.definitions);
        Self::in_rows(&rule.body, reasoner).unwrap_or_else(|| Self::in_line(rule.body.clone()))
    }

    /// With no table.
    pub(super) fn in_line(condition: Condition) -> Self {
        Self { common: condition.merged().conjuncts(), rows: Vec::new() }
    }

    fn in_rows(condition: &Condition, reasoner: &mut Reasoner<'_>) -> Option<Self> {
        let rows = without_narrower(with_regions_apart(multiplied_out(condition)?));
        let mut rows = without_idle(rows, reasoner);
        let is_common = |part: &&Condition| rows.iter().all(|row| row.contains(part));
        let mut common: Conjunction = rows.first()?.iter().filter(is_common).cloned().collect();
        rows.iter_mut().for_each(|row| row.retain(|part| !common.contains(part)));
        reasoner.trim(&mut common, &[]);
        rows.iter_mut().for_each(|row| reasoner.trim(row, &common));
        if rows.iter().any(Vec::is_empty) {
            return Some(Self::in_line(Condition::all(common)));
        }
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
fn without_narrower(rows: Vec<Conjunction>) -> Vec<Conjunction> {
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

/// Drops each row that no position meets, and each that the others cover, the longest first.
fn without_idle(mut rows: Vec<Conjunction>, reasoner: &mut Reasoner<'_>) -> Vec<Conjunction> {
    rows.retain(|row| reasoner.is_possible(row));
    let mut by_length = rows.clone();
    by_length.sort_by_key(Vec::len);
    for row in by_length.iter().rev() {
        let others = rows.iter().filter(|other| *other != row).cloned().map(Condition::all);
        if reasoner.implies(row, &Condition::any(others)) {
            rows.retain(|other| other != row);
        }
    }
    rows
}

/// The values that a term takes, each with where it does. No two of those regions overlap.
pub(super) fn values(term: &Defined<Term>) -> Vec<(Condition, Term)> {
    let reasoner = &mut Reasoner::new(&term.definitions);
    let trimmed = |(region, value): (Condition, Term)| {
        let mut parts = region.conjuncts();
        reasoner.is_possible(&parts).then(|| {
            reasoner.trim(&mut parts, &[]);
            (Condition::all(parts), value)
        })
    };
    branches(&term.body).into_iter().filter_map(trimmed).collect()
}

/// The branches of a term, each with where it is taken.
fn branches(term: &Term) -> Vec<(Condition, Term)> {
    let Term::Choice(condition, if_true, if_false) = term else {
        return vec![(Condition::TRUE, term.clone())];
    };
    let sides = [((**condition).clone(), if_true), (condition.negated(), if_false)];
    let within = |(outer, branch): (Condition, &Term)| {
        let narrowed = move |(inner, value)| (Condition::all([outer.clone(), inner]), value);
        branches(branch).into_iter().map(narrowed)
    };
    sides.into_iter().flat_map(|(outer, branch)| within((outer, branch))).collect()
}
