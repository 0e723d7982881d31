//! Derives from a rule's structure a pattern on whose cells it is constant, and its value on each.
//!
//! It starts from a single cell, and whenever the rule cannot be evaluated on some cell as a whole,
//! makes the pattern read what was in the way. No position is ever sampled.

mod refine;

use std::{ops::RangeInclusive, sync::Arc};

use moore_formula::Circuit;
use moore_rules::{Heap, Limits, Measure, Observer, Position, Stop};
use rayon::prelude::*;

use crate::{
    Claim, Pattern, ProofError, Reason, checker,
    region::{Content, Region},
    symbolic::{self, Affine, Found, Obstacle},
};

/// The value of a cell where the rule raises an error, or gives a number that no position has.
pub(crate) const INVALID: u16 = u16::MAX;

/// The most profiles that are checked.
const MAX_PROFILES: u64 = 400_000_000;

pub(crate) const MAX_REFINEMENTS: usize = 400;

/// Cells are evaluated this many at a time, so that an obstacle stops the work soon.
const CELLS_PER_ROUND: usize = 1 << 12;

/// A rule as a finite table. An outcome is 0 for a loss and 1 for a win.
pub(crate) struct Table {
    pub pattern: Pattern,
    /// For each cell of `pattern`. A cell that holds no position has any value.
    pub values: Vec<u16>,
    /// [`Pattern::widened`].
    pub profiles: Pattern,
}

impl Table {
    /// The memory that it takes.
    pub(crate) fn bytes(&self) -> u64 {
        let cuts = self.profiles.guards.iter().map(|guard| size_of_val(&guard.cuts[..]));
        (size_of_val(&self.values[..]) + cuts.sum::<usize>()) as u64
    }

    /// The value of a position's cell, unless that is [`INVALID`].
    pub(crate) fn value_at(&self, position: &Position) -> Option<i128> {
        let value = self.values[self.pattern.cell_of(position)];
        (value != INVALID).then_some(value.into())
    }
}

/// Why a pattern's cells were not all evaluated.
enum Halt {
    /// This is in the way on the cell with these coordinates.
    Obstacle(Vec<usize>, Arc<Obstacle>),
    Stopped(Stop),
}

pub(crate) fn tabulate(
    claim: &Claim,
    circuit: &Circuit,
    cap: Heap,
    limits: &Limits<'_>,
) -> Result<Table, ProofError> {
    let too_many = || Reason::TooManyProfiles(MAX_PROFILES);
    let mut pattern = Pattern::blind(claim.heaps());
    // A Grundy value is at most the number of options, and each heap has `m + 1` choices.
    let choices =
        (0..claim.heaps()).fold(1, |count: i128, _| count.saturating_mul(i128::from(cap) + 1));
    for _ in 0..MAX_REFINEMENTS {
        let profiles = pattern.profile_count(cap).map(|count| count as u64);
        let profiles = profiles.filter(|&count| count <= MAX_PROFILES).ok_or_else(too_many)?;
        let left = limits.holding((pattern.cells() * size_of::<u16>()) as u64)?;
        // A pattern only grows, so there is no use in going on with one that cannot be checked.
        left.holding(pattern.widened_bytes(cap) + profiles * checker::BYTES_PER_PROFILE)?;
        match cell_values(claim.measure(), &(0..=choices), circuit, &pattern, &left) {
            Ok(values) => {
                let profiles = pattern.widened(cap).ok_or_else(too_many)?;
                return Ok(Table { pattern, values, profiles });
            }
            Err(Halt::Obstacle(coordinates, obstacle)) => {
                pattern = refine::refined(&pattern, &coordinates, &obstacle, cap)?;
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
    circuit: &Circuit,
    pattern: &Pattern,
    limits: &Limits<'_>,
) -> Result<Vec<u16>, Halt> {
    let node_bytes = symbolic::bytes(circuit, pattern.periods.len());
    let threads = rayon::current_num_threads();
    // A long rule is evaluated on one thread, if there is no room for it on each.
    let workers = if 2 * node_bytes <= limits.shared_among(threads).memory() { threads } else { 1 };
    let share = limits.shared_among(workers).holding(node_bytes).map_err(Halt::Stopped)?;
    let evaluate = |nodes: &mut Vec<_>, cell: usize| {
        share.check().map_err(Halt::Stopped)?;
        let coordinates = pattern.coordinates(cell);
        let region = pattern.region(&coordinates);
        value_on(measure, possible, circuit, &region, nodes).or_else(|obstacle| {
            match region.content(&share).map_err(Halt::Stopped)? {
                Content::Empty => Ok(0),
                _ => Err(Halt::Obstacle(coordinates, obstacle)),
            }
        })
    };
    let cells = pattern.cells();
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
    circuit: &Circuit,
    region: &Region<'_>,
    nodes: &mut Vec<Found<Affine>>,
) -> Found<u16> {
    if region.misses_a_remainder() {
        return Ok(0);
    }
    symbolic::evaluate(circuit, region, nodes);
    let output = &nodes[circuit.outputs()[0]];
    symbolic::is_zero(&nodes[circuit.fault()], region).and_then(|is_sound| match measure {
        _ if !is_sound => Ok(INVALID),
        Measure::Outcome => symbolic::is_zero(output, region).map(u16::from),
        _ => match output.clone()?.as_number() {
            Some(number) if !possible.contains(&number) => Ok(INVALID),
            // A value too large to store may still be the right one.
            Some(number) => (u16::try_from(number).ok().filter(|&value| value != INVALID))
                .ok_or_else(|| Obstacle::Unsupported("its value reaches 65,535").into()),
            None => Err(Obstacle::Unsupported("its value grows with the heaps").into()),
        },
    })
}
