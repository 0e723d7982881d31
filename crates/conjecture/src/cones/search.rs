//! What the searches for a portrait and for a rule share.

use fastrand::Rng;
use moore_rules::Meter;

use super::{
    atom::{Atom, Case, NEAR},
    compare::differences,
    cosets::{Cosets, Site},
    halt::Halt,
    lattice::{Solutions, Vector, dot, unit},
    losses::{LENGTHS, Losses},
    pool::Pool,
    spelling::{Names, Spellings},
    vocabulary::Vocabulary,
    walls::Walls,
};

/// A form that is this far from 0 keeps its sign at every probe.
pub(super) const FAR: i64 = 1 << 14;

/// The widest margin that a bound may have.
pub(super) const WIDEST: i8 = NEAR - 2;

/// How many words of each length and outcome the pool begins with, at least and at most.
const FIRST_WORDS: [usize; 2] = [150, 600];

/// How many words of each length it learns from a comparison that fails.
const WORDS_LEARNT: usize = 300;
const WORDS_OF_A_CASE: usize = 20;

/// The terms in which a rule is written.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Style {
    /// The gaps alone. Such a rule may extend to a family.
    Plain,
    /// The heaps and their total too, and names for that and for the walls.
    Named,
}

pub(super) struct Search<'a> {
    pub losses: &'a Losses,
    /// The names that its style allows.
    pub names: Names,
    pub pool: Pool,
    /// The points of the pool that lie deep in their flats, and how many forms are near 0 at each.
    /// Those with the fewest are first.
    pub seeds: Vec<(usize, usize)>,
    pub rng: Rng,
    pub meter: &'a Meter<'a>,
    cosets: Cosets,
}

impl<'a> Search<'a> {
    pub(super) fn new(
        losses: &'a Losses,
        walls: &Walls,
        style: Style,
        meter: &'a Meter<'a>,
    ) -> Result<Self, Halt> {
        let mut rng = Rng::with_seed(0);
        let (size, active) = (losses.heaps, &losses.active);
        let with_heaps = style == Style::Named;
        let cosets = Cosets::new(Spellings::new(size, active, &walls.forms, with_heaps, meter)?);
        let pool = Pool::new(Vocabulary::new(size, active, &walls.forms));
        let count = losses.graph.states().clamp(FIRST_WORDS[0], FIRST_WORDS[1]);
        let drawn = losses.draw(count, &mut rng, meter)?;
        let names = if style == Style::Named { pool.vocabulary.all_names() } else { 0 };
        let mut search = Self { losses, names, pool, seeds: Vec::new(), rng, meter, cosets };
        search.learn(drawn)?;
        Ok(search)
    }

    /// Whether `cases` give exactly the losses where all of `within` holds. If they do not, the pool
    /// learns of places where they fail.
    pub(super) fn is_exact(&mut self, within: &[Atom], cases: &[&Case]) -> Result<bool, Halt> {
        let Some(failures) = self.differences(within, cases, WORDS_LEARNT)? else {
            return Ok(true);
        };
        self.learn(failures)?;
        Ok(false)
    }

    /// Those of `cases` that meet no win at any size. The pool learns of some that the others meet.
    pub(super) fn sound_among(&mut self, cases: Vec<&Case>) -> Result<Vec<Case>, Halt> {
        let (mut sound, mut wins) = (Vec::new(), vec![Vec::new(); LENGTHS.len()]);
        for case in cases {
            match self.differences(case, &[&Case::new()], WORDS_OF_A_CASE)? {
                None => sound.push(case.clone()),
                Some(drawn) => wins.iter_mut().zip(drawn).for_each(|(all, more)| all.extend(more)),
            }
        }
        self.learn(wins)?;
        Ok(sound)
    }

    /// If `cases` differ from the losses `within` those atoms, up to `count` such points of each length.
    fn differences(
        &mut self,
        within: &[Atom],
        cases: &[&Case],
        count: usize,
    ) -> Result<Option<Vec<Vec<Vector>>>, Halt> {
        let _held = self.meter.lease(self.pool.working_bytes())?;
        let graph =
            differences(&self.losses.graph, within, cases, &self.pool.vocabulary, self.meter)?;
        let _graph = self.meter.lease(graph.bytes())?;
        let edges = graph.edges(true);
        if edges.is_empty() {
            return Ok(None);
        }
        Ok(Some(graph.draw(&edges, &LENGTHS, count, &mut self.rng, self.meter)?))
    }

    /// Adds the points of each of [`LENGTHS`] to the pool, and a neighbour of each.
    fn learn(&mut self, drawn: Vec<Vec<Vector>>) -> Result<(), Halt> {
        let mut neighbours: Vec<Vector> = drawn.concat();
        for point in &mut neighbours {
            let radius = self.rng.i64(1..=3);
            for &gap in &self.losses.active {
                let step = if self.rng.bool() { self.rng.i64(-radius..=radius) } else { 0 };
                point[gap] = (point[gap] + step).abs();
            }
        }
        let long = drawn[LENGTHS.len() - 1].clone();
        self.pool.add(drawn.into_iter().flatten().chain(neighbours), self.losses, self.meter)?;
        for point in long {
            let near = self.near_forms(&point);
            if near.iter().all(|form| dot(form, &point).abs() < WIDEST.into()) {
                self.seeds.push((near.len(), self.pool.index_of(&point)));
            }
        }
        self.seeds.sort_unstable();
        self.seeds.dedup();
        Ok(())
    }

    /// The gaps and walls that are not far from 0 at `point`.
    pub(super) fn near_forms(&self, point: &[i64]) -> Vec<Vector> {
        let vocabulary = &self.pool.vocabulary;
        let forms = vocabulary.forms().map(|subject| &vocabulary.subject(subject).form);
        forms.filter(|form| dot(form, point).abs() < FAR).cloned().collect()
    }

    pub(super) fn site(&self, point: &[i64]) -> Result<Site, Halt> {
        let mut fixed = self.near_forms(point);
        fixed.extend(self.losses.idle_gaps().into_iter().map(|gap| unit(point.len(), gap)));
        let flat = Solutions::of(point.len(), &fixed).basis()?;
        let may_have_rare_wins = flat.len() >= 7 && self.losses.graph.states() > 1000;
        Ok(Site { point: point.to_vec(), flat, may_have_rare_wins })
    }

    /// See [`Cosets::through`].
    pub(super) fn coset(&mut self, site: &Site) -> Result<Option<Case>, Halt> {
        self.cosets.through(site, self.losses, &mut self.pool.vocabulary, &mut self.rng, self.meter)
    }
}
