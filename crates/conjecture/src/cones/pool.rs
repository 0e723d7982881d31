//! Sample points, and the set of those at which each atom holds. They only guide the search.

use std::rc::Rc;

use foldhash::{HashMap, HashMapExt};
use moore_rules::{Meter, Stop};

use super::{atom::Atom, bits::Bits, lattice::Vector, losses::Losses, vocabulary::Vocabulary};

/// The most memory that the sets of atoms take, before all are forgotten.
const BYTES_OF_SETS: usize = 8 << 20;

pub(super) struct Pool {
    pub vocabulary: Vocabulary,
    pub points: Vec<Rc<[i64]>>,
    indices: HashMap<Rc<[i64]>, usize>,
    is_loss: Vec<bool>,
    pub all: Bits,
    pub losses: Bits,
    pub wins: Bits,
    /// For the subjects that have been asked about, the values at the first points.
    values: HashMap<usize, Vec<i8>>,
    sets: HashMap<Atom, Rc<Bits>>,
}

impl Pool {
    pub(super) fn new(vocabulary: Vocabulary) -> Self {
        let none = Bits::of::<()>(&[], |_| false);
        Self {
            vocabulary,
            points: Vec::new(),
            indices: HashMap::new(),
            is_loss: Vec::new(),
            all: none.clone(),
            losses: none.clone(),
            wins: none,
            values: HashMap::new(),
            sets: HashMap::new(),
        }
    }

    /// Adds the points that are new. Every set that was made before is then too short.
    pub(super) fn add(
        &mut self,
        points: impl IntoIterator<Item = Vector>,
        losses: &Losses,
        meter: &Meter<'_>,
    ) -> Result<(), Stop> {
        for point in points {
            meter.spend(4)?;
            let point: Rc<[i64]> = point.into();
            if *self.indices.entry(Rc::clone(&point)).or_insert(self.points.len())
                == self.points.len()
            {
                meter.keep(size_of_val(&*point) + 128)?;
                self.is_loss.push(losses.is_loss(&point));
                self.points.push(point);
            }
        }
        self.all = Bits::of(&self.is_loss, |_| true);
        self.losses = Bits::of(&self.is_loss, |&is_loss| is_loss);
        self.wins = Bits::of(&self.is_loss, |&is_loss| !is_loss);
        self.sets.clear();
        self.values.retain(|subject, _| self.vocabulary.forms().contains(subject));
        Ok(())
    }

    /// The number of a point that has been added.
    pub(super) fn index_of(&self, point: &[i64]) -> usize {
        self.indices[point]
    }

    /// The memory of what it has worked out, and can forget.
    pub(super) fn working_bytes(&self) -> usize {
        self.values.len() * self.points.len() + self.sets.len() * (self.points.len() / 8 + 128)
    }

    /// The value of `subject` at each point.
    pub(super) fn values(&mut self, subject: usize) -> &[i8] {
        let values = self.values.entry(subject).or_default();
        let subject = self.vocabulary.subject(subject);
        values.reserve_exact(self.points.len() - values.len());
        values.extend(self.points[values.len()..].iter().map(|point| subject.at(point)));
        values
    }

    /// The points at which `atom` holds.
    pub(super) fn set(&mut self, atom: Atom) -> Rc<Bits> {
        if let Some(set) = self.sets.get(&atom) {
            return Rc::clone(set);
        }
        if self.sets.len() * self.points.len() / 8 > BYTES_OF_SETS {
            self.sets.clear();
        }
        let set = Rc::new(Bits::of(self.values(atom.subject), |&value| atom.test.passes(value)));
        self.sets.insert(atom, Rc::clone(&set));
        set
    }

    /// The points at which all of `atoms` hold.
    pub(super) fn meeting<'a>(&mut self, atoms: impl IntoIterator<Item = &'a Atom>) -> Bits {
        let mut points = self.all.clone();
        atoms.into_iter().for_each(|&atom| points.keep(&self.set(atom)));
        points
    }
}
