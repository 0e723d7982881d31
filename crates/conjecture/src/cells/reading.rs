//! From a diagram to its cells, a formula and a proof.

use moore_formula::Formula;
use moore_proof::{Claim, DiagramLevel, GameRule, GapDiagram, ProofError, Reason, Theorem};
use moore_rules::{Limits, Measure, Stop};
use num_integer::lcm;

use super::{
    axis::Axis,
    cases,
    model::{Fit, MAX_CELLS, Model},
    shorten::shortened,
};
use crate::ConjectureError;

/// What parsing takes for each character of a rule, at most.
const BYTES_PER_CHARACTER: u64 = 128;

/// How far the search for a formula goes.
struct Effort {
    cells: usize,
    profiles: u64,
    characters: usize,
}

/// For the losses of a whole game: as far as the prover can go.
const FULL: Effort = Effort { cells: MAX_CELLS, profiles: 400_000_000, characters: usize::MAX };

/// Elsewhere most diagrams have no short formula, so little time is spent on looking.
const LIGHT: Effort = Effort { cells: 20_000, profiles: 5_000_000, characters: 500 };

/// A draft that is this many times too long is not worth shortening.
const MOST_SHORTENING: usize = 2;

/// What [`read_rule`] made of a diagram, or [`exact_rule`](crate::exact_rule) of an automaton.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum Reading {
    /// A formula that says the same, with its own proof.
    Proved(Theorem),
    /// The thresholds and periods make too many cells to look for a formula, or to prove one.
    TooManyCells,
    /// No short formula was found.
    NotShort,
    /// A formula was found, and the prover cannot decide it, for this reason.
    Unproved(Reason),
}

impl Reading {
    /// A formula that has been read is true, so anything but a proof or a doubt is an error.
    pub(crate) fn of_proof(proof: Result<Theorem, ProofError>) -> Result<Self, ConjectureError> {
        match proof {
            Ok(theorem) => Ok(Self::Proved(theorem)),
            Err(ProofError::Undecided(reason)) if !matches!(reason, Reason::Stopped(_)) => {
                Ok(Self::Unproved(reason))
            }
            Err(error) => Err(error.into()),
        }
    }
}

/// Looks for a short formula with the values of a theorem's diagram of the gaps, and proves it. If
/// the diagram is of a region, `region` is the condition by which the formula's theorem is to name
/// that. Nothing is found in a theorem of another form.
pub fn read_rule(
    theorem: &Theorem,
    region: Option<&Formula>,
    limits: &Limits<'_>,
) -> Result<Reading, ConjectureError> {
    let Some(diagram) = theorem.claim().as_diagram().filter(|diagram| !diagram.is_sum()) else {
        return Ok(Reading::NotShort);
    };
    let is_plain = diagram.measure() == Measure::Outcome && diagram.region().is_all();
    let effort = if is_plain { FULL } else { LIGHT };
    let Some(cells) = Cells::of(diagram, &effort, limits)? else {
        return Ok(Reading::TooManyCells);
    };
    let rule = cells.rule(diagram.measure(), &effort, &limits.holding(cells.bytes())?)?;
    drop(cells);
    let Some(rule) = rule else { return Ok(Reading::NotShort) };

    let limits = limits.holding(rule.len() as u64 * BYTES_PER_CHARACTER)?;
    let rule = Formula::parse(&rule)?;
    let game = diagram.game().clone();
    let mut rule = GameRule::new(game, diagram.heaps(), diagram.measure(), &rule, &limits)?;
    if let Some(region) = region {
        rule = rule.with_region(region, &limits)?;
    }
    Reading::of_proof(Claim::from(rule).prove(&limits))
}

/// The first position of each cell in the region, and its value, which is that of the whole cell.
struct Cells {
    model: Model,
    /// In the order of a board's ranks, so that cases grow from small positions first.
    cells: Vec<(Vec<u64>, u32)>,
}

impl Cells {
    fn of(
        diagram: &GapDiagram,
        effort: &Effort,
        limits: &Limits<'_>,
    ) -> Result<Option<Self>, Stop> {
        let axes = diagram.levels().iter().map(|level| axis(level, effort));
        let Some(axes) = axes.collect::<Option<Vec<Axis>>>() else { return Ok(None) };
        let cap = diagram.game().reach().unwrap_or_default();
        let widths = axes.iter().map(|axis| axis.size().cast_unsigned().saturating_add(cap));
        if widths.fold(1, u64::saturating_mul) > effort.profiles {
            return Ok(None);
        }

        let mut positions = vec![Vec::new()];
        for (index, axis) in axes.iter().enumerate() {
            let bound = diagram.region().bound(index).unwrap_or(u64::MAX);
            let next_heaps = |heaps: &[u64]| {
                let below = heaps.last().copied().unwrap_or(0);
                below..=bound.min(below + axis.size().cast_unsigned() - 1)
            };
            let count = positions.iter().map(|heaps| next_heaps(heaps).count()).sum();
            if count > effort.cells {
                return Ok(None);
            }
            limits.holding(2 * bytes_for(count, index + 1))?.check()?;
            let mut longer = Vec::with_capacity(count);
            for heaps in &positions {
                longer.extend(next_heaps(heaps).map(|heap| [&heaps[..], &[heap]].concat()));
            }
            positions = longer;
        }
        positions.sort_unstable_by(|a, b| a.iter().rev().cmp(b.iter().rev()));
        let valued = positions.into_iter().map(|heaps| {
            let value = diagram.value(&heaps).expect("it is within every bound");
            (heaps, value)
        });
        Ok(Some(Self { model: Model { axes }, cells: valued.collect() }))
    }

    fn bytes(&self) -> u64 {
        bytes_for(self.cells.len(), self.model.axes.len())
    }

    /// The losses, or a chain `0 if ... else 1 if ... else 2` of Grundy values.
    fn rule(
        &self,
        measure: Measure,
        effort: &Effort,
        limits: &Limits<'_>,
    ) -> Result<Option<String>, Stop> {
        let is_short = |rule: &String| rule.len() <= effort.characters;
        if measure == Measure::Outcome {
            return Ok(self.condition_for(0, effort, limits)?.filter(is_short));
        }
        let mut values: Vec<u32> = self.cells.iter().map(|&(_, value)| value).collect();
        values.sort_unstable();
        values.dedup();
        let largest = values.pop().expect("a region has a position");
        let mut rule = String::new();
        for value in values {
            let Some(condition) = self.condition_for(value, effort, limits)? else {
                return Ok(None);
            };
            rule += &format!("{value} if {condition} else ");
            if !is_short(&rule) {
                return Ok(None);
            }
        }
        Ok(Some(format!("{rule}{largest}")))
    }

    /// A formula that is true at `value`, and false at every larger value.
    fn condition_for(
        &self,
        value: u32,
        effort: &Effort,
        limits: &Limits<'_>,
    ) -> Result<Option<String>, Stop> {
        let cells = self.cells.iter().filter(|&&(_, other)| other >= value);
        let samples = cells.map(|(heaps, other)| (&heaps[..], *other == value));
        let Some(fit) = Fit::of_samples(self.model.clone(), samples, limits)? else {
            return Ok(None);
        };
        let limits = limits.holding(fit.bytes())?;
        let Some(draft) = cases::draft(&fit, &limits)? else { return Ok(None) };
        if draft.text(&limits)?.len() / MOST_SHORTENING > effort.characters {
            return Ok(None);
        }
        shortened(&draft, &fit, &limits)?.text(&limits).map(Some)
    }
}

/// The threshold and the period that serve every node of a level, unless the period is too long.
fn axis(level: &DiagramLevel, effort: &Effort) -> Option<Axis> {
    let period = level.nodes().try_fold(1, |period: u64, (_, cycle)| {
        Some(lcm(period, cycle.len() as u64)).filter(|&period| period <= effort.cells as u64)
    })?;
    Some(Axis { threshold: level.longest_prefix().try_into().ok()?, period: period.cast_signed() })
}

fn bytes_for(cells: usize, heaps: usize) -> u64 {
    (cells * (size_of::<(Vec<u64>, u32)>() + heaps * size_of::<u64>())) as u64
}
