//! Derives from a rule's structure a pattern on whose cells it is constant, and its value on each.
//!
//! It starts from a single cell, and whenever the rule cannot be evaluated on some cell as a whole,
//! makes the pattern read what was in the way. No position is ever sampled.

mod refine;

use std::ops::RangeInclusive;

use moore_formula::Circuit;
use moore_rules::{Heap, Measure};
use rayon::prelude::*;

use crate::{
    Claim, Limits, Pattern,
    region::{Content, Region},
    symbolic::{self, Affine, Found, Obstacle},
};

/// The value of a cell where the rule raises an error, or gives a number that no position has.
pub(crate) const INVALID: u16 = u16::MAX;

/// The most profiles that are checked, and what each takes in memory.
const MAX_PROFILES: u64 = 400_000_000;
const BYTES_PER_PROFILE: u64 = 14;

const MAX_REFINEMENTS: usize = 400;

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

pub(crate) fn tabulate(
    claim: &Claim,
    circuit: &Circuit,
    cap: Heap,
    limits: &Limits<'_>,
) -> Result<Table, String> {
    let most = MAX_PROFILES.min(limits.memory() / BYTES_PER_PROFILE);
    let mut pattern = Pattern::blind(claim.heaps());
    // A Grundy value is at most the number of options, and each heap has `m + 1` choices.
    let choices =
        (0..claim.heaps()).fold(1, |count: i128, _| count.saturating_mul(i128::from(cap) + 1));
    let possible = 0..=choices;
    'refining: for _ in 0..MAX_REFINEMENTS {
        let profiles = (pattern.widened(cap, usize::try_from(most).unwrap_or(usize::MAX)))
            .ok_or_else(|| {
                format!("the proof would need more than the {most} profiles that the limits allow")
            })?;
        let mut values = vec![0; pattern.cells()];
        // Cells with the most free gaps come first: they show a comparison with all of its terms.
        for (round, values) in values.chunks_mut(CELLS_PER_ROUND).enumerate().rev() {
            crate::limits::go_on(limits)?;
            let evaluate = |nodes: &mut Vec<_>, (at, value): (usize, &mut u16)| {
                let coordinates = pattern.coordinates(round * CELLS_PER_ROUND + at);
                match value_on(
                    claim.measure(),
                    &possible,
                    circuit,
                    &pattern.region(&coordinates),
                    nodes,
                ) {
                    Ok(found) => *value = found,
                    Err(obstacle) => return Some((coordinates, obstacle)),
                }
                None
            };
            let obstacles = values.par_iter_mut().enumerate().map_init(Vec::new, evaluate);
            if let Some(Some((coordinates, obstacle))) = obstacles.find_last(Option::is_some) {
                pattern = refine::refined(&pattern, &coordinates, &obstacle, cap)?;
                continue 'refining;
            }
        }
        return Ok(Table { pattern, values, profiles });
    }
    Err(format!("the rule makes more than {MAX_REFINEMENTS} different comparisons"))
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
    let value =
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
        });
    value.or_else(
        |obstacle| if let Content::Empty = region.content() { Ok(0) } else { Err(obstacle) },
    )
}
