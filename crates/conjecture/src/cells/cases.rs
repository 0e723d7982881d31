//! Writes the losses of a fit as few cases.
//!
//! Each case grows around a loss that meets none yet, by the literal that best keeps the other
//! losses and sheds wins. Cells outside the diagram's region may fall on either side.

use moore_rules::{Limits, Observer, Stop};
use rayon::prelude::*;

use super::{
    draft::{Draft, prune},
    literal::{Literal, Relation, Vocabulary, literals},
    model::Fit,
    samples::Samples,
};

/// A rule with more cases than this is no rule that a person would read.
const MAX_CASES: usize = 150;

/// The most sets of samples that are kept beside those of the literals and the cases.
const WORKING_SETS: usize = 10;

/// A first draft of the rule, if there is one with few enough cases.
pub(super) fn draft(fit: &Fit, limits: &Limits<'_>) -> Result<Option<Draft>, Stop> {
    let mut drafts = Vec::new();
    for vocabulary in [Vocabulary::Gaps, Vocabulary::Sums] {
        drafts.extend(cases(fit, vocabulary, limits)?);
    }
    Draft::easiest(drafts, limits)
}

/// Cases that every loss meets one of, and no win does; or `None` if there are not few enough.
fn cases(fit: &Fit, vocabulary: Vocabulary, limits: &Limits<'_>) -> Result<Option<Draft>, Stop> {
    let (literals, limits) = literals(&fit.model, vocabulary, limits)?;
    let sets = literals.len() + MAX_CASES + WORKING_SETS;
    let limits = limits.holding(sets as u64 * Samples::bytes(fit.is_loss.len()))?;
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
    let all = losses.count();
    let mut shared: Vec<usize> = (0..literals.len())
        .filter(|&at| {
            literals[at].relation == Relation::Equal && holds[at].count_in(&losses) == all
        })
        .collect();
    let wins_left = meeting(&wins, &shared);
    let count = wins_left.count();
    prune(&mut shared, |fewer| meeting(&wins, fewer).count() == count);

    let mut cases = Vec::new();
    let mut unmet = losses.clone();
    while let Some(seed) = unmet.first() {
        if cases.len() == MAX_CASES {
            return Ok(None);
        }
        limits.check()?;
        limits.progress((all - unmet.count()).into(), all.into());
        let true_at_seed: Vec<usize> =
            (0..holds.len()).filter(|&at| holds[at].contains(seed)).collect();
        let grow = |candidates: &[usize], losses| {
            grow(&holds, candidates, losses, wins_left.clone(), &limits)
        };
        let Some(first_try) = grow(&true_at_seed, unmet.clone())? else { return Ok(None) };
        // Once it is known which losses meet the case, fewer literals may say the same.
        let met = meeting(&unmet, &first_try);
        let count = met.count();
        let true_at_all_met: Vec<usize> =
            true_at_seed.into_iter().filter(|&at| holds[at].count_in(&met) == count).collect();
        let Some(second_try) = grow(&true_at_all_met, met)? else { return Ok(None) };
        let mut tries = [first_try, second_try];
        for case in &mut tries {
            prune(case, |fewer| meeting(&wins_left, fewer).is_empty());
        }
        let length =
            |case: &Vec<usize>| -> usize { case.iter().map(|&at| literals[at].length()).sum() };
        let case = tries.into_iter().min_by_key(length).expect("there are two");
        let met = meeting(&losses, &case);
        unmet = unmet.without(&met);
        cases.push((met, case));
    }
    prune(&mut cases, |fewer| {
        fewer.iter().fold(losses.clone(), |left, (met, _)| left.without(met)).is_empty()
    });
    let written = |case: &[usize]| case.iter().map(|&at| literals[at].clone()).collect();
    let cases = cases.iter().map(|(_, case)| written(case)).collect();
    Ok(Some(Draft { shared: written(&shared), cases, vocabulary }))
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
    while !wins.is_empty() {
        limits.check()?;
        let information =
            |losses: u32, wins: u32| (f64::from(losses) / f64::from(losses + wins)).ln();
        let all_losses = losses.count();
        let all_wins = wins.count();
        let gains = candidates.par_iter().filter_map(|&at| {
            let kept = holds[at].count_in(&losses);
            let left = holds[at].count_in(&wins);
            let gain = || information(kept, left) - information(all_losses, all_wins);
            (left < all_wins).then(|| (f64::from(kept) * gain(), at))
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
