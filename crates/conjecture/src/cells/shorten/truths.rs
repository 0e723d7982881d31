//! Where each literal is true, and the cases that can be made of them.

use std::{cell::Cell, collections::BTreeSet};

use foldhash::HashMap;
use moore_rules::{Limits, Stop};
use rayon::prelude::*;

use super::super::{
    draft::{Draft, prune},
    literal::{Literal, literals},
    model::Fit,
    samples::Samples,
};

/// How many unfinished cases go on to get another literal.
const BEAM: usize = 8;

/// How many cases are offered in place of those taken out.
const OFFERS: usize = 5;

/// The work of an operation on a set of samples, apart from its words.
const WORK_PER_SET: usize = 8;

/// Places in the list of literals, ascending.
pub(super) type Case = Vec<usize>;

/// The literals that differ on the samples at which a draft's shared literals hold.
pub(super) struct Truths {
    entries: Vec<Entry>,
    losses: Samples,
    wins: Samples,
    work: Cell<u64>,
}

struct Entry {
    literal: Literal,
    length: usize,
    holds: Samples,
}

impl Truths {
    /// The truths, the draft's cases in their terms, and the limits that are left beside them.
    pub(super) fn new<'a>(
        draft: &Draft,
        fit: &Fit,
        limits: &Limits<'a>,
    ) -> Result<(Self, Vec<Case>, Limits<'a>), Stop> {
        let (mut literals, limits) = literals(&fit.model, draft.vocabulary, limits)?;
        literals.extend(draft.cases.iter().flatten().cloned());
        let limits =
            limits.holding(2 * (fit.is_loss.len() * size_of::<(&[i64], bool)>()) as u64)?;
        let mut samples: Vec<(&[i64], bool)> =
            fit.samples().zip(fit.is_loss.iter().copied()).collect();
        samples.retain(|(gaps, _)| draft.shared.iter().all(|literal| literal.holds(gaps)));
        let limits = limits.holding(3 * literals.len() as u64 * Samples::bytes(samples.len()))?;

        let holds = |literal: &Literal| {
            limits
                .check()
                .map(|()| Samples::of(samples.iter().map(|(gaps, _)| literal.holds(gaps))))
        };
        let sets: Vec<Samples> = literals.par_iter().map(holds).collect::<Result<_, _>>()?;
        // Of literals that say the same, the first is the shortest.
        let mut places = HashMap::default();
        let mut entries = Vec::new();
        for (literal, holds) in literals.into_iter().zip(sets) {
            places.entry(holds.clone()).or_insert_with(|| {
                entries.push(Entry { length: literal.length(), literal, holds });
                entries.len() - 1
            });
        }
        let mut cases = Vec::new();
        for case in &draft.cases {
            let case = case.iter().map(|literal| Ok(places[&holds(literal)?]));
            cases.push(Vec::from_iter(case.collect::<Result<BTreeSet<usize>, Stop>>()?));
        }
        cases.sort();
        let losses = Samples::of(samples.iter().map(|&(_, is_loss)| is_loss));
        let wins = Samples::of(samples.iter().map(|&(_, is_loss)| !is_loss));
        Ok((Self { entries, losses, wins, work: Cell::new(0) }, cases, limits))
    }

    pub(super) fn literals_of(&self, case: &[usize]) -> Vec<Literal> {
        case.iter().map(|&at| self.entries[at].literal.clone()).collect()
    }

    pub(super) fn work(&self) -> u64 {
        self.work.get()
    }

    pub(super) fn spend(&self, work: u64) {
        self.work.set(self.work.get() + work);
    }

    fn spend_on_sets(&self, sets: usize) {
        self.spend((sets * (self.wins.words() + WORK_PER_SET)) as u64);
    }

    /// Some rules that hold at every loss and no win, each of `kept` and at most one more case.
    /// That one is grown from nothing, or from most of a case that was `removed`.
    pub(super) fn completions(&self, kept: &[Case], removed: &[Case]) -> Vec<Vec<Case>> {
        let unmet = self.unmet_by(kept.iter());
        if unmet.is_empty() {
            return vec![kept.to_vec()];
        }
        self.spend_on_sets(self.entries.len());
        let candidates: Vec<usize> = (0..self.entries.len())
            .filter(|&at| unmet.is_within(&self.entries[at].holds))
            .collect();
        if !self.meeting(&self.wins, &candidates).is_empty() {
            return Vec::new();
        }
        let mut seeds = BTreeSet::from([Vec::new()]);
        for case in removed {
            let usable: Case = case.iter().copied().filter(|at| candidates.contains(at)).collect();
            let but = |left_out| usable.iter().copied().filter(|&at| at != left_out).collect();
            seeds.extend(usable.iter().copied().map(but));
            seeds.insert(usable);
        }
        // A literal that another case has may be factored out, and then costs little.
        let in_use: BTreeSet<usize> = kept.iter().flatten().copied().collect();
        let length =
            |&at: &usize| self.entries[at].length / if in_use.contains(&at) { 2 } else { 1 };
        let mut offers = Vec::from_iter(self.grown(seeds, &candidates));
        offers.sort_by_cached_key(|case| case.iter().map(length).sum::<usize>());
        let rule = |case: Case| {
            let mut rule = [kept, &[case]].concat();
            rule.sort();
            rule
        };
        offers.into_iter().take(OFFERS).map(rule).collect()
    }

    /// The rule with the shortest literal that can take the place of `old` in all its cases at once.
    /// One case at a time that would not pay, since `old` is factored out.
    pub(super) fn substitution(&self, rule: &[Case], old: usize) -> Option<Vec<Case>> {
        let unmet = self.unmet_by(rule.iter().filter(|case| !case.contains(&old)));
        let without = |case: &Case| case.iter().copied().filter(|&at| at != old).collect::<Case>();
        let users = rule.iter().filter(|case| case.contains(&old));
        let shut_out = users.map(|case| self.meeting(&self.wins, &without(case)));
        let shut_out = shut_out.reduce(|all, wins| all.or(&wins))?;
        self.spend_on_sets(old);
        let new = self.entries[..old].iter().position(|Entry { holds, .. }| {
            unmet.is_within(holds) && holds.count_in(&shut_out) == 0
        })?;
        let changed = |case: &Case| {
            let literals = case.iter().map(|&at| if at == old { new } else { at });
            Vec::from_iter(literals.collect::<BTreeSet<usize>>())
        };
        Some(Vec::from_iter(rule.iter().map(changed).collect::<BTreeSet<Case>>()))
    }

    /// The losses that meet none of `cases`.
    fn unmet_by<'a>(&self, cases: impl Iterator<Item = &'a Case>) -> Samples {
        cases
            .fold(self.losses.clone(), |left, case| left.without(&self.meeting(&self.losses, case)))
    }

    /// Cases that hold at no win and have no needless literal, made by adding `candidates` to seeds.
    fn grown(&self, mut open: BTreeSet<Case>, candidates: &[usize]) -> BTreeSet<Case> {
        let mut finished = BTreeSet::new();
        let mut finish = |mut case: Case| {
            prune(&mut case, |fewer| self.meeting(&self.wins, fewer).is_empty());
            finished.insert(case);
        };
        let with = |case: &Case, at: usize| {
            let mut longer = case.clone();
            longer.insert(case.partition_point(|&other| other < at), at);
            longer
        };
        while !open.is_empty() {
            let mut unfinished = Vec::new();
            for case in &open {
                let wins = self.meeting(&self.wins, case);
                let count = wins.count();
                if count == 0 {
                    finish(case.clone());
                    continue;
                }
                self.spend_on_sets(candidates.len());
                let mut offers = 0;
                for &at in candidates {
                    let left = self.entries[at].holds.count_in(&wins);
                    if left == 0 && offers < OFFERS {
                        offers += 1;
                        finish(with(case, at));
                    } else if 0 < left && left < count {
                        unfinished.push((left, at, case));
                    }
                }
            }
            if unfinished.len() > BEAM {
                unfinished.select_nth_unstable(BEAM);
            }
            open = unfinished.iter().take(BEAM).map(|&(_, at, case)| with(case, at)).collect();
        }
        finished
    }

    /// Those of `samples` at which all literals of `case` hold.
    fn meeting(&self, samples: &Samples, case: &[usize]) -> Samples {
        self.spend_on_sets(case.len() + 1);
        case.iter().fold(samples.clone(), |set, &at| set.and(&self.entries[at].holds))
    }
}
