//! Derives from a rule's structure a pattern on whose cells it is constant, and its value on each.
//!
//! It starts from a single cell, and whenever the rule cannot be evaluated on some cell as a whole,
//! makes the pattern read what was in the way. No position is ever sampled.

mod refine;

use std::{ops::RangeInclusive, sync::Arc};

use moore_formula::Circuit;
use moore_rules::{Heap, Limits, Measure, Observer, Stop};
use rayon::prelude::*;

use crate::{
    GameRule, Pattern, ProofError, Reason,
    error::MAX_REFINEMENTS,
    profiles::{
        cell::{Cell, Content},
        checker,
        symbolic::{self, Affine, Found, Obstacle},
        table::{INVALID, OUTSIDE, Table},
    },
};

/// The most profiles that are checked.
const MAX_PROFILES: u64 = 400_000_000;

/// So many profiles take about a second, which any caller can wait.
const FEW_PROFILES: u64 = 4_000_000;

/// Cells are evaluated this many at a time, so that an obstacle stops the work soon.
const CELLS_PER_ROUND: usize = 1 << 12;

/// Why a pattern's cells were not all evaluated.
enum Halt {
    /// This is in the way on the cell with these coordinates.
    Obstacle(Vec<usize>, Arc<Obstacle>),
    Stopped(Stop),
}

/// What is tabulated. The rule is read only inside the region, and without one the value there is 0.
#[derive(Clone, Copy)]
pub(crate) struct Subject<'a> {
    pub region: Option<&'a Circuit>,
    pub rule: Option<&'a Circuit>,
}

pub(crate) fn tabulate(
    claim: &GameRule,
    subject: Subject<'_>,
    cap: Heap,
    limits: &Limits<'_>,
) -> Result<Table, ProofError> {
    tabulate_on_cells(claim, subject, cap, u64::MAX, limits)
}

/// [`tabulate`], giving up at a pattern of more than `most_cells`. Each guard multiplies the profiles
/// far more than the cells, so with guards those count too.
pub(crate) fn tabulate_on_cells(
    claim: &GameRule,
    subject: Subject<'_>,
    cap: Heap,
    most_cells: u64,
    limits: &Limits<'_>,
) -> Result<Table, ProofError> {
    let too_many = || Reason::TooManyProfiles(MAX_PROFILES);
    let mut pattern = Pattern::blind(claim.heaps());
    let mut fallback = refine::reading_bounded_heaps(claim);
    // A Grundy value is at most the number of options, and each heap has `m + 1` choices.
    let choices =
        (0..claim.heaps()).fold(1, |count: i128, _| count.saturating_mul(i128::from(cap) + 1));
    for _ in 0..MAX_REFINEMENTS {
        let profiles = pattern.profile_count(cap).map(|count| count as u64);
        let profiles = profiles.filter(|&count| count <= MAX_PROFILES).ok_or_else(too_many)?;
        let left = limits.holding((pattern.cell_count() * size_of::<u16>()) as u64)?;
        // A pattern only grows, so there is no use in going on with one that cannot be checked.
        left.holding(pattern.widened_bytes(cap) + profiles * checker::BYTES_PER_PROFILE)?;
        let has_many_profiles = profiles > most_cells.max(FEW_PROFILES);
        if pattern.cell_count() as u64 > most_cells
            || has_many_profiles && !pattern.guards.is_empty()
        {
            return Err(Reason::TooManyCells(most_cells).into());
        }
        match cell_values(claim.measure(), &(0..=choices), subject, &pattern, &left) {
            Ok(values) => {
                let profiles = pattern.widened(cap).ok_or_else(too_many)?;
                return Ok(Table { pattern, values, profiles });
            }
            Err(Halt::Obstacle(coordinates, obstacle)) => {
                let refined = refine::refined(&pattern, &coordinates, &obstacle, cap);
                pattern = refined.or_else(|reason| fallback.take().ok_or(reason))?;
            }
            Err(Halt::Stopped(stop)) => return Err(stop.into()),
        }
    }
    Err(Reason::TooManyComparisons.into())
}

/// The rule's value on each cell of `pattern`, or what halts it on the last cell where anything does.
fn cell_values(
    measure: Measure,
    possible: &RangeInclusive<i128>,
    subject: Subject<'_>,
    pattern: &Pattern,
    limits: &Limits<'_>,
) -> Result<Vec<u16>, Halt> {
    let circuits = subject.region.into_iter().chain(subject.rule);
    let node_bytes: u64 =
        circuits.map(|circuit| symbolic::bytes(circuit, pattern.periods.len())).sum();
    let threads = rayon::current_num_threads();
    // A long rule is evaluated on one thread, if there is no room for it on each.
    let workers = if 2 * node_bytes <= limits.shared_among(threads).memory() { threads } else { 1 };
    let share = limits.shared_among(workers).holding(node_bytes).map_err(Halt::Stopped)?;
    let evaluate = |nodes: &mut Vec<_>, number: usize| {
        share.check().map_err(Halt::Stopped)?;
        let coordinates = pattern.coordinates(number);
        let cell = pattern.cell(&coordinates);
        value_on(measure, possible, subject, &cell, nodes).or_else(|obstacle| {
            match cell.content(&share).map_err(Halt::Stopped)? {
                Content::Empty => Ok(0),
                _ => Err(Halt::Obstacle(coordinates, obstacle)),
            }
        })
    };
    let cells = pattern.cell_count();
    let mut values = vec![0; cells];
    // Cells with the most free gaps come first: they show a comparison with all of its terms.
    for (round, values) in values.chunks_mut(CELLS_PER_ROUND).enumerate().rev() {
        let first = round * CELLS_PER_ROUND;
        limits.progress((cells - first - values.len()) as u64, cells as u64);
        let least_part = if workers == 1 { CELLS_PER_ROUND } else { 1 };
        let slots = values.par_iter_mut().enumerate().with_min_len(least_part);
        let results = slots.map_init(Vec::new, |nodes, (at, slot)| {
            evaluate(nodes, first + at).map(|value| *slot = value)
        });
        results.find_last(Result::is_err).transpose()?;
    }
    Ok(values)
}

fn value_on(
    measure: Measure,
    possible: &RangeInclusive<i128>,
    subject: Subject<'_>,
    cell: &Cell<'_>,
    nodes: &mut Vec<Found<Affine>>,
) -> Found<u16> {
    if cell.misses_a_remainder() {
        return Ok(0);
    }
    if let Some(region) = subject.region {
        symbolic::evaluate(region, cell, nodes);
        if !symbolic::is_zero(&nodes[region.fault()], cell)? {
            return Ok(INVALID);
        }
        if symbolic::is_zero(&nodes[region.outputs()[0]], cell)? {
            return Ok(OUTSIDE);
        }
    }
    let Some(circuit) = subject.rule else { return Ok(0) };
    symbolic::evaluate(circuit, cell, nodes);
    let output = &nodes[circuit.outputs()[0]];
    symbolic::is_zero(&nodes[circuit.fault()], cell).and_then(|is_sound| match measure {
        _ if !is_sound => Ok(INVALID),
        Measure::Outcome => symbolic::is_zero(output, cell).map(u16::from),
        _ => match output.clone()?.as_number() {
            Some(number) if !possible.contains(&number) => Ok(INVALID),
            // A value too large to store may still be the right one.
            Some(number) => (u16::try_from(number).ok().filter(|&value| value < OUTSIDE))
                .ok_or_else(|| Obstacle::ValueTooLarge.into()),
            None => Err(Obstacle::Unsupported("its value grows with the heaps").into()),
        },
    })
}
