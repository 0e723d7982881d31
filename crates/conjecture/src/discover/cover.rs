//! Writes the losses of a fit as few conjunctions of literals.
//!
//! Each conjunction grows around a loss not yet covered, by the literal that best keeps the other
//! losses and sheds wins. Cells that the board never reached may fall on either side; the prover
//! has the last word on those.

use moore_proof::Limits;
use moore_rules::Observer;
use rayon::prelude::*;

use super::{
    literal::{Literal, Relation, literals},
    model::Fit,
    render,
};

/// A rule with more cases than this is no rule that a person would read.
const MAX_CONJUNCTIONS: usize = 150;

/// A set of the fit's samples.
#[derive(Clone)]
struct Samples(Vec<u64>);

impl Samples {
    fn of(flags: impl Iterator<Item = bool>) -> Self {
        let flags: Vec<bool> = flags.collect();
        Self(
            flags
                .chunks(64)
                .map(|flags| flags.iter().rev().fold(0, |word, &flag| word << 1 | u64::from(flag)))
                .collect(),
        )
    }

    fn first(&self) -> Option<usize> {
        self.0
            .iter()
            .position(|&word| word != 0)
            .map(|at| 64 * at + self.0[at].trailing_zeros() as usize)
    }

    fn contains(&self, sample: usize) -> bool {
        self.0[sample / 64] >> (sample % 64) & 1 == 1
    }

    fn common(&self, other: &Self) -> u32 {
        self.0.iter().zip(&other.0).map(|(a, b)| (a & b).count_ones()).sum()
    }

    fn and(mut self, other: &Self) -> Self {
        self.0.iter_mut().zip(&other.0).for_each(|(a, b)| *a &= b);
        self
    }

    fn without(mut self, other: &Self) -> Self {
        self.0.iter_mut().zip(&other.0).for_each(|(a, b)| *a &= !b);
        self
    }
}

/// The rule in single gaps, unless sums of gaps make it much shorter: they are harder to read.
pub(super) fn shortest_rule(fit: &Fit, limits: &Limits<'_>) -> Option<String> {
    let rule = |(sums, weight)| {
        let rule = render::disjunction(conjunctions(fit, &literals(&fit.model, sums), limits)?);
        Some((rule.len() * weight, rule))
    };
    [(false, 3), (true, 4)].into_iter().filter_map(rule).min().map(|(_, rule)| rule)
}

fn conjunctions(fit: &Fit, literals: &[Literal], limits: &Limits<'_>) -> Option<Vec<Vec<Literal>>> {
    if literals.len() as u64 * fit.is_loss.len() as u64 / 8 > limits.memory() / 4 {
        return None;
    }
    let holds = |literal: &Literal| Samples::of(fit.samples().map(|gaps| literal.holds(gaps)));
    let holds: Vec<Samples> = literals.par_iter().map(holds).collect();
    let meeting = |start: &Samples, chosen: &[usize]| {
        chosen.iter().fold(start.clone(), |set, &at| set.and(&holds[at]))
    };
    let losses = Samples::of(fit.is_loss.iter().copied());
    let wins = Samples::of(fit.is_loss.iter().map(|is_loss| !is_loss));

    // What all losses share is said once, in front.
    let all = losses.common(&losses);
    let mut shared: Vec<usize> = (0..literals.len())
        .filter(|&at| literals[at].relation == Relation::Equal && holds[at].common(&losses) == all)
        .collect();
    let wins_left = meeting(&wins, &shared);
    let count = wins_left.common(&wins);
    prune(&mut shared, |fewer| meeting(&wins, fewer).common(&wins) == count);

    let (mut cases, mut uncovered) = (Vec::new(), losses.clone());
    while let Some(seed) = uncovered.first() {
        if cases.len() == MAX_CONJUNCTIONS || limits.cancelled() {
            return None;
        }
        let everything: Vec<usize> =
            (0..holds.len()).filter(|&at| holds[at].contains(seed)).collect();
        let first_try = grow(&holds, &everything, uncovered.clone(), wins_left.clone())?;
        // Once it is known which losses the case covers, fewer literals may say the same.
        let covered = meeting(&uncovered, &first_try);
        let count = covered.common(&covered);
        let loyal: Vec<usize> =
            everything.into_iter().filter(|&at| holds[at].common(&covered) == count).collect();
        let mut tries = [first_try, grow(&holds, &loyal, covered, wins_left.clone())?];
        for case in &mut tries {
            prune(case, |fewer| meeting(&wins_left, fewer).first().is_none());
        }
        let case = tries.into_iter().min_by_key(|case| {
            case.iter().map(|&at| literals[at].to_string().len() + 5).sum::<usize>()
        })?;
        uncovered = uncovered.without(&meeting(&losses, &case));
        cases.push((meeting(&losses, &case), case));
    }
    prune(&mut cases, |fewer| {
        fewer
            .iter()
            .fold(losses.clone(), |left, (covered, _)| left.without(covered))
            .first()
            .is_none()
    });
    Some(
        cases
            .iter()
            .map(|(_, case)| shared.iter().chain(case).map(|&at| literals[at].clone()).collect())
            .collect(),
    )
}

/// Some of `candidates` that together hold at none of `wins`, and at many of `losses`.
fn grow(
    holds: &[Samples],
    candidates: &[usize],
    mut losses: Samples,
    mut wins: Samples,
) -> Option<Vec<usize>> {
    let mut chosen = Vec::new();
    while wins.first().is_some() {
        let information =
            |losses: u32, wins: u32| (f64::from(losses) / f64::from(losses + wins)).ln();
        let (all_losses, all_wins) = (losses.common(&losses), wins.common(&wins));
        let gains = candidates.par_iter().filter_map(|&at| {
            let (kept, left) = (holds[at].common(&losses), holds[at].common(&wins));
            (left < all_wins).then(|| {
                (
                    f64::from(kept) * (information(kept, left) - information(all_losses, all_wins)),
                    at,
                )
            })
        });
        let (_, best) = gains.max_by(|a, b| a.0.total_cmp(&b.0).then(b.1.cmp(&a.1)))?;
        (losses, wins) = (losses.and(&holds[best]), wins.and(&holds[best]));
        chosen.push(best);
    }
    chosen.sort_unstable();
    Some(chosen)
}

/// Drops each item, last first, if the others still `suffice`.
fn prune<T>(items: &mut Vec<T>, suffice: impl Fn(&[T]) -> bool) {
    for at in (0..items.len()).rev() {
        let item = items.remove(at);
        if !suffice(items) {
            items.insert(at, item);
        }
    }
}
