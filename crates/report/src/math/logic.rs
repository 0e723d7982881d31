//! Joining and negating conditions.

use super::model::{Condition, Congruence, Relation, Sign, Term};

impl Condition {
    pub(super) const TRUE: Self = Self::All(Vec::new());
    pub(super) const FALSE: Self = Self::Any(Vec::new());

    pub(super) fn relation(left: Term, relation: Relation, right: Term) -> Self {
        Self::Chain(left, vec![(relation, right)])
    }

    /// That `term` is congruent to one of `residues`. A difference that is 0 has its two sides set apart.
    pub(super) fn congruence(term: Term, residues: Vec<Term>, modulus: Term) -> Self {
        let (term, residues) = match (&term, &residues[..]) {
            (Term::Sum(parts), [Term::Number(0)]) => match &parts[..] {
                [(Sign::Plus, left), (Sign::Minus, right)] => (left.clone(), vec![right.clone()]),
                _ => (term, residues),
            },
            _ => (term, residues),
        };
        Self::Congruence(Congruence { terms: vec![term], holds: true, residues, modulus })
    }

    pub(super) fn all(parts: impl IntoIterator<Item = Self>) -> Self {
        let parts = distinct(parts.into_iter().flat_map(Self::conjuncts));
        if parts.contains(&Self::FALSE) {
            return Self::FALSE;
        }
        <[Self; 1]>::try_from(parts).map_or_else(Self::All, |[only]| only)
    }

    pub(super) fn any(parts: impl IntoIterator<Item = Self>) -> Self {
        let parts = distinct(parts.into_iter().flat_map(|part| match part {
            Self::Any(parts) => parts,
            other => vec![other],
        }));
        if parts.contains(&Self::TRUE) {
            return Self::TRUE;
        }
        <[Self; 1]>::try_from(parts).map_or_else(Self::Any, |[only]| only)
    }

    pub(super) fn conjuncts(self) -> Vec<Self> {
        match self {
            Self::All(parts) => parts,
            other => vec![other],
        }
    }

    /// The opposite, with the negation carried down to the relations.
    pub(super) fn negated(&self) -> Self {
        match self {
            Self::Chain(first, links) => {
                let lefts = [first].into_iter().chain(links.iter().map(|(_, term)| term));
                Self::any(lefts.zip(links).map(|(left, (relation, right))| {
                    Self::relation(left.clone(), opposite(*relation), right.clone())
                }))
            }
            Self::Congruence(congruence) => Self::any(
                congruence.terms.iter().map(|term| Self::Congruence(congruence.opposite(term))),
            ),
            Self::All(parts) => Self::any(parts.iter().map(Self::negated)),
            Self::Any(parts) => Self::all(parts.iter().map(Self::negated)),
            Self::ForEvery(range, body) => Self::ForSome(range.clone(), body.negated().into()),
            Self::ForSome(range, body) => Self::ForEvery(range.clone(), body.negated().into()),
        }
    }

    /// The same, with congruences to one residue written as one: `a ≡ b ≡ 0`.
    pub(super) fn merged(self) -> Self {
        match self {
            Self::All(parts) => {
                let mut merged: Vec<Self> = Vec::new();
                for part in parts.into_iter().map(Self::merged) {
                    if !merged.iter_mut().any(|earlier| earlier.absorb(&part)) {
                        merged.push(part);
                    }
                }
                Self::all(merged)
            }
            Self::Any(parts) => Self::Any(parts.into_iter().map(Self::merged).collect()),
            Self::ForEvery(range, body) => Self::ForEvery(range, body.merged().into()),
            Self::ForSome(range, body) => Self::ForSome(range, body.merged().into()),
            other => other,
        }
    }

    /// Takes in `other` if one congruence can say both, and says whether it did.
    fn absorb(&mut self, other: &Self) -> bool {
        let (Self::Congruence(this), Self::Congruence(other)) = (self, other) else { return false };
        if (this.holds, &this.modulus) != (other.holds, &other.modulus) {
            return false;
        }
        if this.holds && this.residues.len() == 1 && this.residues == other.residues {
            this.terms.extend_from_slice(&other.terms);
            this.terms.sort_by_key(place_in_a_chain);
        } else if !this.holds && this.terms == other.terms {
            this.residues.extend_from_slice(&other.residues);
        } else {
            return false;
        }
        true
    }
}

/// Heaps and gaps go by their indices, and other terms after them.
fn place_in_a_chain(term: &Term) -> i128 {
    match term {
        Term::Entry(_, index) if let Term::Number(index) = **index => index,
        _ => i128::MAX,
    }
}

impl Congruence {
    /// The opposite for one of its terms. What is not even is odd.
    fn opposite(&self, term: &Term) -> Self {
        let (holds, residues) = match (&self.modulus, &self.residues[..]) {
            (Term::Number(2), [Term::Number(parity @ 0..=1)]) => {
                (self.holds, vec![Term::Number(1 - parity)])
            }
            _ => (!self.holds, self.residues.clone()),
        };
        Self { terms: vec![term.clone()], holds, residues, modulus: self.modulus.clone() }
    }
}

fn opposite(relation: Relation) -> Relation {
    match relation {
        Relation::Equal => Relation::NotEqual,
        Relation::NotEqual => Relation::Equal,
        Relation::Less => Relation::AtLeast,
        Relation::AtLeast => Relation::Less,
        Relation::Greater => Relation::AtMost,
        Relation::AtMost => Relation::Greater,
    }
}

/// The first of each, in order.
pub(super) fn distinct<T: PartialEq>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut kept = Vec::new();
    for item in items {
        if !kept.contains(&item) {
            kept.push(item);
        }
    }
    kept
}
