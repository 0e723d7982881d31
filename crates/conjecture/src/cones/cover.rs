//! Adds cases to a rule, until it meets the seeds of the pool.
//!
//! A case grows from a loss that no case meets yet, in a flat of the highest dimension that has one.

use std::rc::Rc;

use super::{
    atom::{Atom, Case, Test},
    bits::Bits,
    compare::MAX_CASES,
    halt::Halt,
    lattice::Vector,
    search::Search,
    widen::Aim,
};

/// How many cosets are grown through a seed, and how many points of its flat test the known ones.
const FRESH_COSETS: usize = 2;
const POINTS_NEAR: usize = 150;

/// Cases, and the losses of the pool that each meets.
#[derive(Clone, Default)]
pub(super) struct Draft {
    pub cases: Vec<(Case, Rc<Bits>)>,
}

impl Draft {
    pub(super) fn cases(&self) -> Vec<&Case> {
        self.cases.iter().map(|(case, _)| case).collect()
    }

    pub(super) fn into_cases(self) -> Vec<Case> {
        self.cases.into_iter().map(|(case, _)| case).collect()
    }

    /// Those of `points` that no case meets.
    pub(super) fn unmet(&self, points: &Bits) -> Bits {
        let mut unmet = points.clone();
        self.cases.iter().for_each(|(_, met)| unmet.remove(met));
        unmet
    }

    /// Drops each case that meets none of `points` alone, the oldest first.
    pub(super) fn prune(&mut self, points: &Bits) {
        let mut without_later = vec![points.clone()];
        for (_, met) in self.cases.iter().skip(1).rev() {
            let mut unmet = without_later[without_later.len() - 1].clone();
            unmet.remove(met);
            without_later.push(unmet);
        }
        let mut without_earlier = points.clone();
        self.cases.retain(|(_, met)| {
            let is_needed = without_later.pop().is_some_and(|unmet| unmet.meets(&without_earlier));
            if is_needed {
                without_earlier.remove(met);
            }
            is_needed
        });
    }

    /// Its bounds and their opposites, each as often as it occurs.
    pub(super) fn bounds(&self) -> Vec<Atom> {
        let atoms = self.cases.iter().flat_map(|(case, _)| case).flat_map(|atom| atom.as_bounds());
        let both = |atom: Atom| {
            let (sign, least) = atom.test.as_bound()?;
            Some([atom, Atom { test: Test::bound(-sign, 1 - least), ..atom }])
        };
        atoms.filter_map(both).flatten().collect()
    }
}

/// The congruences of a case.
pub(super) fn coset_of(case: &[Atom]) -> Case {
    case.iter().copied().filter(|atom| matches!(atom.test, Test::Among(_))).collect()
}

impl Search<'_> {
    /// Those of `cases` that meet no win of the pool, and more that meet its other seeds.
    pub(super) fn covering(
        &mut self,
        cases: Vec<Case>,
        known: &mut Vec<Case>,
    ) -> Result<Draft, Halt> {
        let mut draft = Draft::default();
        for case in cases {
            let met = self.pool.meeting(&case);
            if met.meets(&self.pool.wins) {
                known.push(coset_of(&case));
            } else {
                draft.cases.push((case, met.into()));
            }
        }
        known.sort_unstable();
        known.dedup();
        let mut unmet = draft.unmet(&self.pool.losses);
        let mut seeds = self.seeds.clone();
        seeds.retain(|&(_, seed)| unmet.contains(seed));
        // A flat's cases may serve the flats in it too. So those of two dimensions fewer wait.
        let fewest = seeds.first().map_or(0, |&(near, _)| near);
        for (_, seed) in seeds.into_iter().take_while(|&(near, _)| near <= fewest + 1) {
            if unmet.contains(seed)
                && let Some((case, met)) = self.grown(seed, &unmet, &draft, known)?
            {
                unmet.remove(&met);
                draft.cases.push((case, met.into()));
                if draft.cases.len() > MAX_CASES {
                    return Err(Halt::Shapeless);
                }
            }
        }
        draft.prune(&self.pool.losses);
        Ok(draft)
    }

    /// The case through a seed that meets the most `wanted` points for its length, and all that it meets.
    fn grown(
        &mut self,
        seed: usize,
        wanted: &Bits,
        draft: &Draft,
        known: &mut Vec<Case>,
    ) -> Result<Option<(Case, Bits)>, Halt> {
        let _held = self
            .meter
            .lease(self.pool.working_bytes() + 3 * draft.cases.len() * wanted.words() * 8)?;
        let site = self.site(&self.pool.points[seed])?;
        for _ in 0..FRESH_COSETS {
            known.extend(self.coset(&site)?.filter(|coset| !known.contains(coset)));
        }
        let near = (0..POINTS_NEAR).map(|_| site.near(30, &mut self.rng));
        let wins: Vec<Vector> = near.filter(|point| !self.losses.is_loss(point)).collect();
        let vocabulary = &self.pool.vocabulary;
        let fits = |coset: &&Case| {
            vocabulary.holds(coset, &site.point)
                && !wins.iter().any(|win| vocabulary.holds(coset, win))
        };
        let mut cosets: Vec<&Case> = known.iter().filter(fits).collect();
        self.rng.shuffle(&mut cosets);

        let (barred, favoured) = (self.pool.wins.clone(), draft.bounds());
        let aim = Aim { barred: &barred, wanted, favoured: &favoured };
        let mut best = None;
        for coset in cosets.iter().cycle().take((2 * cosets.len()).min(16)) {
            self.meter.spend(wanted.words() / 4 + 20)?;
            let Some(case) = self.around(&site.point, coset, &aim) else { continue };
            let met = self.pool.meeting(&case);
            let merit = met.and(wanted).count() * 1000 / (case.len() + 4);
            if met.contains(seed) && best.as_ref().is_none_or(|&(most, _, _)| merit > most) {
                best = Some((merit, case, met));
            }
        }
        Ok(best.map(|(_, case, met)| (case, met)))
    }
}
