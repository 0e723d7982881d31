//! The cosets of lattices on which all is lost, and the congruences that say so.

use std::cmp::Reverse;

use fastrand::Rng;
use foldhash::{HashMap, HashMapExt};
use moore_rules::Meter;
use num_integer::gcd;

use super::{
    atom::{Atom, Case, MAX_MODULUS, Test, tidied},
    halt::Halt,
    lattice::{Lattice, Solutions, Vector, add_multiple, dot, least_remainder, unit, weight},
    losses::Losses,
    spelling::{Names, Spellings, in_list},
    vocabulary::Vocabulary,
};

/// A lattice is taken to be as coarse as can be once so many steps in a row could not join it.
const PATIENCE: usize = 400;

/// A step joins a lattice if so many points of the coarser coset are losses, or so many more where
/// [wins may be rare](Site::may_have_rare_wins).
const PROBES: usize = 60;
const MANY_PROBES: usize = 600;

/// The longest period that is looked for along one vector.
const LONGEST_PERIOD: i64 = 2 * MAX_MODULUS;

/// So many of a lattice's cheapest congruences are offered for rules, beside those that define it.
const SPARE_CONGRUENCES: usize = 12;

/// A point, and a basis of the steps that keep its distance from the walls and faces near it.
/// The others are so far off that no probe passes them.
pub(super) struct Site {
    pub point: Vector,
    pub flat: Vec<Vector>,
    /// Whether one pattern of parities is less than a hundredth of the flat, and the automaton is
    /// large enough to single such out.
    pub may_have_rare_wins: bool,
}

impl Site {
    /// A random point of the flat, within some `radius` steps of the site.
    pub(super) fn near(&self, radius: i64, rng: &mut Rng) -> Vector {
        moved(self.point.clone(), &self.flat, radius, rng)
    }
}

fn moved(mut point: Vector, steps: &[Vector], radius: i64, rng: &mut Rng) -> Vector {
    steps.iter().for_each(|step| add_multiple(&mut point, rng.i64(-radius..=radius), step));
    point
}

pub(super) struct Cosets {
    spellings: Spellings,
    /// The subjects that define each lattice within its flat, if any do.
    subjects: HashMap<Lattice, Option<Vec<usize>>>,
}

/// A congruence that all of a lattice obeys.
struct Candidate {
    form: Vector,
    modulus: i64,
    text: Option<(String, Names)>,
    price: usize,
}

impl Cosets {
    pub(super) fn new(spellings: Spellings) -> Self {
        Self { spellings, subjects: HashMap::new() }
    }

    /// Congruences that hold at the `site`, which is a loss, and near it in its flat only at losses.
    /// There may be several such cosets, and large ones are likelier.
    pub(super) fn through(
        &mut self,
        site: &Site,
        losses: &Losses,
        vocabulary: &mut Vocabulary,
        rng: &mut Rng,
        meter: &Meter<'_>,
    ) -> Result<Option<Case>, Halt> {
        let lattice = coarsest(site, losses, rng, meter)?;
        if lattice.rows().len() < site.flat.len() + losses.idle_gaps().len() {
            return Ok(None);
        }
        if !self.subjects.contains_key(&lattice) {
            meter.spend(self.spellings.sums.len() / 16 + 1000)?;
            meter.keep(
                (lattice.rows().len() + 2 * SPARE_CONGRUENCES)
                    * (losses.heaps + 16)
                    * size_of::<i64>(),
            )?;
            let subjects = self.defining(&lattice, &site.flat, vocabulary)?;
            self.subjects.insert(lattice.clone(), subjects);
        }
        let atom = |&subject: &usize| Atom {
            subject,
            test: Test::Among(1 << vocabulary.subject(subject).at(&site.point)),
        };
        Ok(self.subjects[&lattice]
            .as_ref()
            .map(|subjects| tidied(subjects.iter().map(atom).collect())))
    }

    /// Few and short congruences that cut `lattice` out of its `flat`.
    fn defining(
        &self,
        lattice: &Lattice,
        flat: &[Vector],
        vocabulary: &mut Vocabulary,
    ) -> Result<Option<Vec<usize>>, Halt> {
        let Some(first) = flat.first() else { return Ok(Some(Vec::new())) };
        let size = first.len();
        let mut candidates = self.short_congruences(lattice, flat);
        let duals = dual_congruences(lattice, size)?;
        let mut is_whole = true;
        for (form, modulus) in duals {
            is_whole &= modulus <= MAX_MODULUS;
            let price = in_list('g', &form).len() * 3;
            candidates.extend((modulus <= MAX_MODULUS).then_some(Candidate {
                form,
                modulus,
                text: None,
                price,
            }));
        }
        let mut subject = |candidate: &Candidate| {
            let modulus = candidate.modulus.try_into().expect("moduli are small");
            vocabulary.remainder(&candidate.form, modulus, candidate.text.clone())
        };

        let mut rest = Solutions::of(size, &Solutions::of(size, flat).basis()?);
        let mut chosen = Vec::new();
        loop {
            let basis = rest.basis()?;
            // How many bits it tells, for its price.
            let merit = |candidate: &Candidate| {
                let values = basis.iter().map(|step| dot(&candidate.form, step));
                let order = candidate.modulus / values.fold(candidate.modulus, gcd);
                order.pow(8).ilog2() as usize * 1000 / (candidate.price + 28)
            };
            let best = candidates.iter().rev().max_by_key(|candidate| merit(candidate));
            let Some(best) = best.filter(|best| merit(best) > 0) else {
                is_whole |= basis.iter().all(|step| lattice.contains(step));
                break;
            };
            rest.keep_multiples(&best.form, best.modulus);
            chosen.push(subject(best));
        }
        for candidate in candidates.iter().take(SPARE_CONGRUENCES) {
            subject(candidate);
        }
        Ok(is_whole.then_some(chosen))
    }

    /// Those with a short spelling, cheapest first. Of those that say the same in the flat, one.
    fn short_congruences(&self, lattice: &Lattice, flat: &[Vector]) -> Vec<Candidate> {
        let mut found = Vec::new();
        let mut seen = HashMap::new();
        for sum in &self.spellings.sums {
            let mut common = 0;
            for row in lattice.rows() {
                common = gcd(common, dot(&sum.form, row));
                if common == 1 {
                    break;
                }
            }
            for modulus in (2..=common.min(MAX_MODULUS)).filter(|modulus| common % modulus == 0) {
                let values: Vector =
                    flat.iter().map(|step| dot(&sum.form, step).rem_euclid(modulus)).collect();
                if values.iter().copied().fold(modulus, gcd) > 1 {
                    continue;
                }
                // A name may not be worth defining, so the cheapest spelling with none counts too.
                let has_name =
                    sum.terms.iter().any(|&(_, symbol)| self.spellings.symbols[symbol].name != 0);
                let key = (modulus, lightest_multiple(&values, modulus));
                if seen.get(&key).is_none_or(|&had_name| had_name && !has_name) {
                    seen.insert(key, has_name);
                    let text = Some(self.spellings.written(sum));
                    found.push(Candidate {
                        form: sum.form.clone(),
                        modulus,
                        text,
                        price: sum.price,
                    });
                }
            }
        }
        found
    }
}

/// Of the forms that tell the same as `form` modulo `modulus`, the one with the smallest coefficients.
fn lightest_multiple(form: &[i64], modulus: i64) -> Vector {
    let units = (1..modulus.min(MAX_MODULUS)).filter(|&factor| gcd(factor, modulus) == 1);
    let multiple =
        |factor| form.iter().map(|entry| least_remainder(factor * entry, modulus)).collect();
    let rank = |form: &Vector| (weight(form), Reverse(form.clone()));
    units.map(multiple).min_by_key(rank).expect("1 is a unit")
}

/// Congruences that together define `lattice` within its flat: one for each prime power that divides
/// the order of a vector of its dual basis.
fn dual_congruences(lattice: &Lattice, size: usize) -> Result<Vec<(Vector, i64)>, Halt> {
    let mut found = Vec::new();
    for row in lattice.rows() {
        let normals =
            Solutions::of(size, lattice.rows().iter().filter(|&other| other != row)).basis()?;
        let form = normals.iter().find(|form| dot(form, row) != 0).expect("rows are independent");
        let mut order = dot(form, row).abs();
        for prime in 2..=MAX_MODULUS {
            let mut power = 1;
            while order % prime == 0 {
                (order, power) = (order / prime, power * prime);
            }
            found.extend((power > 1).then(|| (lightest_multiple(form, power), power)));
        }
        found.extend((order > 1).then(|| (form.clone(), order)));
    }
    Ok(found)
}

/// A lattice of the flat, and of the idle gaps, that no further step can join with the site's coset
/// still all losses.
fn coarsest(
    site: &Site,
    losses: &Losses,
    rng: &mut Rng,
    meter: &Meter<'_>,
) -> Result<Lattice, Halt> {
    let mut idle = losses.idle_gaps().into_iter().map(|gap| unit(losses.heaps, gap));
    let mut growth = Growth {
        lattice: idle.try_fold(Lattice::default(), |lattice, step| lattice.with(&step))?,
        steps: Vec::new(),
        site,
        losses,
        meter,
    };
    if site.flat.is_empty() {
        return Ok(growth.lattice);
    }
    if rng.bool() {
        growth.try_random_steps(rng)?;
    }
    let mut basis = site.flat.clone();
    rng.shuffle(&mut basis);
    for times in 1..=LONGEST_PERIOD {
        for at in (0..basis.len()).rev() {
            let step: Vector = basis[at].iter().map(|entry| times * entry).collect();
            if growth.lattice.contains(&step) || growth.try_step(step, rng)? {
                basis.remove(at);
            }
        }
    }
    growth.try_random_steps(rng)?;
    Ok(growth.lattice)
}

struct Growth<'a> {
    lattice: Lattice,
    /// Short vectors that span it, apart from the idle gaps.
    steps: Vec<Vector>,
    site: &'a Site,
    losses: &'a Losses,
    meter: &'a Meter<'a>,
}

impl Growth<'_> {
    fn try_random_steps(&mut self, rng: &mut Rng) -> Result<(), Halt> {
        let patience = PATIENCE.min(10 << self.site.flat.len());
        let mut failures = 0;
        while failures < patience {
            let radius = rng.i64(1..=4);
            let step = moved(vec![0; self.site.point.len()], &self.site.flat, radius, rng);
            failures = if self.try_step(step, rng)? { 0 } else { failures + 1 };
        }
        Ok(())
    }

    /// Whether `step` is new, and joins the lattice.
    fn try_step(&mut self, step: Vector, rng: &mut Rng) -> Result<bool, Halt> {
        if self.lattice.contains(&step) {
            return Ok(false);
        }
        for probe in 0..if self.site.may_have_rare_wins { MANY_PROBES } else { PROBES } {
            self.meter.spend(1)?;
            let mut point = moved(self.site.point.clone(), &self.steps, 6, rng);
            add_multiple(&mut point, if probe < 2 { 1 } else { rng.i64(-9..=9) }, &step);
            if !self.losses.is_loss(&point) {
                return Ok(false);
            }
        }
        self.lattice = self.lattice.with(&step)?;
        self.steps.push(step);
        Ok(true)
    }
}
