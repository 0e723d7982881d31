//! Finds cones, and the periodic rule of each.
//!
//! The walls cut the positions into *cells*. Deep in a cell the losses are a few cosets. A cone begins
//! as a cell, and its bounds are dropped or loosened for as long as the cell's rule stays right.

use foldhash::{HashMap, HashMapExt};

use super::{
    atom::Case,
    bits::Bits,
    compare::MAX_CASES,
    cover::Draft,
    halt::Halt,
    lattice::{Vector, dot},
    search::{FAR, Search},
    shorten::{Effort, Rule, Task},
    widen::Aim,
};

/// How many random directions are tried in the search for cells. Many walls leave thin cells, so
/// the number doubles for each two forms past the first few.
const DIRECTIONS: usize = 10_000;
const FEW_FORMS: usize = 12;

/// How many points around a cell's own go into the pool.
const POINTS_IN_A_CELL: usize = 500;
const MANY_POINTS_IN_A_CELL: usize = 12_000;

/// A cone whose rule still fails after so many comparisons is given up.
const MAX_COMPARISONS: usize = 30;

/// How many cones are grown from a cell, of which the widest is kept.
const TRIES: usize = 12;

/// The most steps by which the rule of one cone is shortened.
const MOST_SHORTENING: usize = 2500;

/// Bounds, and cosets that are exactly the losses within them.
pub(super) struct Region {
    pub bounds: Case,
    pub cosets: Vec<Case>,
}

impl Search<'_> {
    /// Cones that hold every cell that was found. Those with the same rule are neighbours.
    pub(super) fn regions(&mut self) -> Result<Vec<Region>, Halt> {
        let cells = self.cells()?;
        let mut regions: Vec<Region> = Vec::new();
        let mut open: Vec<&Vector> = cells.iter().collect();
        while !open.is_empty() {
            let region = self.region(&open, &regions)?;
            open.retain(|cell| !self.pool.vocabulary.holds(&region.bounds, cell));
            let twin = regions.iter().rposition(|other| other.cosets == region.cosets);
            regions.insert(twin.map_or(regions.len(), |at| at + 1), region);
        }
        for at in (0..regions.len()).rev() {
            let region = regions.remove(at);
            let is_held = |cell: &Vector| {
                regions.iter().any(|other| self.pool.vocabulary.holds(&other.bounds, cell))
            };
            if !cells.iter().all(is_held) {
                regions.insert(at, region);
            }
        }
        Ok(regions)
    }

    /// A deep point of each cell that is met, the largest cells first.
    fn cells(&mut self) -> Result<Vec<Vector>, Halt> {
        let directions =
            DIRECTIONS << (self.pool.vocabulary.forms().len().saturating_sub(FEW_FORMS) / 2);
        let mut cells: HashMap<Vec<bool>, (usize, Vector)> = HashMap::new();
        for drawn in 0..self.seeds.len() + directions {
            self.meter.spend(1)?;
            let point = match self.seeds.get(drawn) {
                Some(&(_, seed)) => self.pool.points[seed].to_vec(),
                None => self.random_direction(),
            };
            if let Some(signs) = self.signs(&point, 2 * FAR) {
                cells.entry(signs).or_insert((0, point)).0 += 1;
            }
        }
        let mut cells: Vec<(usize, Vector)> = cells.into_values().collect();
        cells.sort_unstable();
        Ok(cells.into_iter().rev().map(|(_, point)| point).collect())
    }

    fn random_direction(&mut self) -> Vector {
        let mut point = vec![0; self.losses.heaps];
        for &gap in &self.losses.active {
            point[gap] = self.rng.i64(0..FAR << 8) << self.rng.u32(..5);
        }
        point
    }

    /// Which forms are positive at `point`, if all are at least so `far` from 0.
    fn signs(&self, point: &[i64], far: i64) -> Option<Vec<bool>> {
        let vocabulary = &self.pool.vocabulary;
        let values =
            vocabulary.forms().map(|subject| dot(&vocabulary.subject(subject).form, point));
        values.map(|value| (value.abs() >= far).then_some(value > 0)).collect()
    }

    /// A cone that holds the first of the `open` cells, and many of the others.
    fn region(&mut self, open: &[&Vector], earlier: &[Region]) -> Result<Region, Halt> {
        let site = self.site(open[0])?;
        let count = if site.may_have_rare_wins { MANY_POINTS_IN_A_CELL } else { POINTS_IN_A_CELL };
        let near: Vec<Vector> = (0..count).map(|_| site.near(60, &mut self.rng)).collect();
        self.pool.add(near, self.losses, self.meter)?;
        let own = self.signs(open[0], FAR);
        let mut rules: Vec<Vec<Case>> =
            earlier.iter().map(|region| region.cosets.clone()).collect();
        for _ in 0..MAX_COMPARISONS {
            self.meter.spend(self.pool.points.len())?;
            let cell = Bits::of(&self.pool.points, |point| self.signs(point, FAR) == own);
            rules.retain(|cosets| !self.failures(cosets).meets(&cell));
            let cosets = match rules.first() {
                Some(cosets) => cosets.clone(),
                None => self.periodic_rule(&cell)?,
            };
            let (barred, wanted) = (self.failures(&cosets), self.pool.all.clone());
            let aim = Aim { barred: &barred, wanted: &wanted, favoured: &[] };
            let tries: Vec<Case> =
                (0..TRIES).filter_map(|_| self.around(open[0], &[], &aim)).collect();
            let merit = |bounds: &Case| {
                let cells = open.iter().filter(|cell| self.pool.vocabulary.holds(bounds, cell));
                (cells.count(), std::cmp::Reverse(bounds.len()), self.pool.meeting(bounds).count())
            };
            let bounds = tries.into_iter().max_by_key(merit).ok_or(Halt::Shapeless)?;
            if self.is_exact(&bounds, &cosets.iter().collect::<Vec<_>>())? {
                return Ok(Region { bounds, cosets });
            }
            rules.push(cosets);
        }
        Err(Halt::Shapeless)
    }

    /// The points of the pool at which these cases are wrong.
    fn failures(&mut self, cases: &[Case]) -> Bits {
        let mut unmet = self.pool.all.clone();
        cases.iter().for_each(|case| unmet.remove(&self.pool.meeting(case)));
        let (mut wrong, mut right) = (self.pool.all.clone(), self.pool.losses.clone());
        right.remove(&unmet);
        wrong.remove(&right);
        wrong.remove(&unmet.and(&self.pool.wins));
        wrong
    }

    /// Cosets that are the losses among these deep points of one cell.
    fn periodic_rule(&mut self, cell: &Bits) -> Result<Vec<Case>, Halt> {
        let (wanted, barred) = (cell.and(&self.pool.losses), cell.and(&self.pool.wins));
        let (mut draft, mut known) = (Draft::default(), Vec::new());
        let mut unmet = wanted.clone();
        loop {
            let Some(index) = unmet.iter().next() else { break };
            let site = self.site(&self.pool.points[index])?;
            let mut cosets = Vec::new();
            for _ in 0..4 {
                cosets.extend(
                    self.coset(&site)?.filter(|coset| !self.pool.meeting(coset).meets(&barred)),
                );
            }
            let best =
                cosets.iter().max_by_key(|coset| self.pool.meeting(*coset).and(&unmet).count());
            let best = best.filter(|_| draft.cases.len() < MAX_CASES).ok_or(Halt::Shapeless)?;
            let met = self.pool.meeting(best);
            unmet.remove(&met);
            draft.cases.push((best.clone(), met.into()));
            known.extend(cosets);
        }
        let task = Task { wanted: &wanted, barred: &barred, cosets: &known, has_bounds: false };
        let effort = Effort {
            steps: (300 * draft.cases.len()).min(MOST_SHORTENING),
            slack: 10,
            optional: 0,
        };
        let rule = self.shortened(Rule { draft, names: self.names }, &task, effort)?;
        Ok(rule.draft.into_cases())
    }
}
