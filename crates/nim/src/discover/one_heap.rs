//! The theorem about one heap, or about heaps that are separate games: the period of one heap's values.

use std::time::Duration;

use moore_conjecture::Reading;
use moore_formula::Formula;
use moore_proof::{Claim, DiagramLevel, GameRule, GapDiagram, Theorem};
use moore_rules::{Board, Game, Heap, Limits, Measure, Period, Play, Region};
use moore_solve::OneHeap;
use moore_theory::OneRange;

use crate::{
    diagram_proof::prove_engines_claim,
    error::{Error, Result},
    one_heap,
};

/// A formula lists at most so many values.
const MOST_LISTED: Heap = 100;

/// Up to so many values of a single heap are put into cases, as those of any diagram are.
const MOST_READ: Heap = 300;

/// The prover is given a formula only if it has at most so many profiles of gaps to go through.
const MOST_PROFILES: f64 = 2e7;

/// Searches one heap until its values repeat, and has that checked.
pub(crate) fn diagram(
    game: &Game,
    heaps: usize,
    measure: Measure,
    limits: Limits<'_>,
) -> Result<Theorem> {
    let no_period = || Error::internal("one heap has no period");
    let mut heap = OneHeap::new(game, one_heap::measure_for(measure, heaps), Heap::MAX)
        .ok_or_else(no_period)?;
    heap.search(Duration::MAX, limits)?;
    let Period { start, length } = heap.period().ok_or_else(no_period)?;
    limits.holding(heap.bytes() + 2 * (start + length) * size_of::<u32>() as u64)?;
    let values = |sizes: std::ops::Range<Heap>| -> Vec<u32> {
        sizes.filter_map(|size| heap.value(size)).collect()
    };
    let mut level = DiagramLevel::default();
    level.push(&values(0..start), &values(start..start + length));
    drop(heap);
    let claim = match heaps {
        1 => GapDiagram::new(game.clone(), 1, measure, Region::all(), vec![level]),
        _ => GapDiagram::of_sum(game.clone(), heaps, measure, vec![level]),
    };
    prove_engines_claim(claim, limits)
}

/// A short formula with the values of such a diagram, with its own proof, if the prover soon gives one.
pub(crate) fn rule(theorem: &Theorem, limits: Limits<'_>) -> Result<Option<Theorem>> {
    let Some(diagram) = theorem.claim().as_diagram() else { return Ok(None) };
    let (game, heaps) = (diagram.game(), diagram.heaps());
    let Some(period) = diagram.period() else { return Ok(None) };
    let sizes = period.start + period.length;
    if heaps == 1 && sizes <= MOST_READ {
        return Ok(match moore_conjecture::read_rule(theorem, None, &limits)? {
            Reading::Proved(theorem) => Some(theorem),
            _ => None,
        });
    }
    let width = sizes as f64 + game.reach().unwrap_or(0) as f64;
    if heaps > Board::MAX_HEAPS
        || std::iter::repeat_n(width, heaps).product::<f64>() > MOST_PROFILES
    {
        return Ok(None);
    }
    let heap = if heaps == 1 { "g[0]" } else { "h" };
    let Some(value) = of_range(game, heap).or_else(|| listed(diagram, period, heap)) else {
        return Ok(None);
    };
    let sum = if heaps == 1 { value } else { format!("xor({value} for h in x)") };
    let rule = if diagram.measure() == Measure::Outcome { format!("{sum} == 0") } else { sum };
    let rule =
        GameRule::new(game.clone(), heaps, diagram.measure(), &Formula::parse(&rule)?, &limits)?;
    Ok(Some(Claim::from(rule).prove(&limits)?))
}

fn of_range(game: &Game, heap: &str) -> Option<String> {
    let range = OneRange::of(game, Heap::MAX).filter(|_| game.play() == Play::Normal)?;
    let residue = format!("{heap} % {}", range.least().checked_add(range.most())?);
    Some(if range.least() == 1 { residue } else { format!("{residue} // {}", range.least()) })
}

fn listed(diagram: &GapDiagram, Period { start, length }: Period, heap: &str) -> Option<String> {
    if start + length > MOST_LISTED {
        return None;
    }
    let list = |sizes: Vec<Heap>| {
        let values: Vec<u32> =
            sizes.into_iter().map(|size| diagram.levels()[0].child(0, size)).collect();
        format!("{values:?}")
    };
    // Each residue has the value of any size that leaves it and is past the start.
    let first_multiple = start.next_multiple_of(length);
    let cycle =
        format!("{}[{heap} % {length}]", list((first_multiple..first_multiple + length).collect()));
    Some(match start {
        0 => cycle,
        _ => format!("({}[{heap}] if {heap} < {start} else {cycle})", list((0..start).collect())),
    })
}
