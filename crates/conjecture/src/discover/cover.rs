//! Writes the losses of a fit as few conjunctions of literals.
//!
//! Each conjunction grows around a loss not yet covered, by the literal that best keeps the other
//! losses and sheds wins. Cells that the board never reached may fall on either side; the prover
//! has the last word on those.

use moore_rules::{Limits, Observer, Stop};
use rayon::prelude::*;

use super::{
    literal::{Literal, Relation, literals},
    model::Fit,
    render,
};

/// A rule with more cases than this is no rule that a person would read.
const MAX_CONJUNCTIONS: usize = 150;

/// The most sets of samples that are kept beside those of the literals and the cases.
const WORKING_SETS: usize = 10;

/// What a set of samples takes apart from its bits, with its place in the lists of candidates.
const BYTES_PER_SET: usize = 128;

/// A set of the fit's samples.
#[derive(Clone)]
struct Samples(Vec<u64>);

impl Samples {
    fn of(flags: impl ExactSizeIterator<Item = bool>) -> Self {
        let mut words = vec![0; flags.len().div_ceil(64)];
        flags.enumerate().for_each(|(at, flag)| words[at / 64] |= u64::from(flag) << (at % 64));
        Self(words)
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
pub(super) fn shortest_rule(fit: &Fit, limits: &Limits<'_>) -> Result<Option<String>, Stop> {
    let mut rules = Vec::new();
    for (sums, weight) in [(false, 3), (true, 4)] {
        let (literals, limits) = literals(&fit.model, sums, limits)?;
        if let Some(cases) = conjunctions(fit, &literals, &limits)? {
            let rule = render::disjunction(cases, &limits)?;
            rules.push((rule.len() * weight, rule));
        }
    }
    Ok(rules.into_iter().min().map(|(_, rule)| rule))
}

fn conjunctions(
    fit: &Fit,
    literals: &[Literal],
    limits: &Limits<'_>,
) -> Result<Option<Vec<Vec<Literal>>>, Stop> {
    let sets = literals.len() + MAX_CONJUNCTIONS + WORKING_SETS;
    let limits = limits.holding(sets as u64 * (fit.is_loss.len() / 8 + BYTES_PER_SET) as u64)?;
    let holds = |literal: &Literal| {
        limits.check().map(|()| Samples::of(fit.samples().map(|gaps| literal.holds(gaps))))
    };
    let holds: Vec<Samples> = literals.par_iter().map(holds).collect::<Result<_, _>>()?;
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

    let mut cases = Vec::new();
    let mut uncovered = losses.clone();
    while let Some(seed) = uncovered.first() {
        if cases.len() == MAX_CONJUNCTIONS {
            return Ok(None);
        }
        limits.check()?;
        limits.progress((all - uncovered.common(&uncovered)).into(), all.into());
        let everything: Vec<usize> =
            (0..holds.len()).filter(|&at| holds[at].contains(seed)).collect();
        let grow = |candidates: &[usize], losses| {
            grow(&holds, candidates, losses, wins_left.clone(), &limits)
        };
        let Some(first_try) = grow(&everything, uncovered.clone())? else { return Ok(None) };
        // Once it is known which losses the case covers, fewer literals may say the same.
        let covered = meeting(&uncovered, &first_try);
        let count = covered.common(&covered);
        let loyal: Vec<usize> =
            everything.into_iter().filter(|&at| holds[at].common(&covered) == count).collect();
        let Some(second_try) = grow(&loyal, covered)? else { return Ok(None) };
        let mut tries = [first_try, second_try];
        for case in &mut tries {
            prune(case, |fewer| meeting(&wins_left, fewer).first().is_none());
        }
        let case = tries
            .into_iter()
            .min_by_key(|case| {
                case.iter().map(|&at| literals[at].to_string().len() + 5).sum::<usize>()
            })
            .expect("there are two");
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
    Ok(Some(
        cases
            .iter()
            .map(|(_, case)| shared.iter().chain(case).map(|&at| literals[at].clone()).collect())
            .collect(),
    ))
}

/// Some of `candidates` that together hold at none of `wins`, and at many of `losses`.
fn grow(
    holds: &[Samples],
    candidates: &[usize],
    mut losses: Samples,
    mut wins: Samples,
    limits: &Limits<'_>,
) -> Result<Option<Vec<usize>>, Stop> {
    let mut chosen = Vec::new();
    while wins.first().is_some() {
        limits.check()?;
        let information =
            |losses: u32, wins: u32| (f64::from(losses) / f64::from(losses + wins)).ln();
        let all_losses = losses.common(&losses);
        let all_wins = wins.common(&wins);
        let gains = candidates.par_iter().filter_map(|&at| {
            let kept = holds[at].common(&losses);
            let left = holds[at].common(&wins);
            (left < all_wins).then(|| {
                (
                    f64::from(kept) * (information(kept, left) - information(all_losses, all_wins)),
                    at,
                )
            })
        });
        let Some((_, best)) = gains.max_by(|a, b| a.0.total_cmp(&b.0).then(b.1.cmp(&a.1))) else {
            return Ok(None);
        };
        losses = losses.and(&holds[best]);
        wins = wins.and(&holds[best]);
        chosen.push(best);
    }
    chosen.sort_unstable();
    Ok(Some(chosen))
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
