//! How many parts a piece of the model has. Reading copies some, so it can outgrow its formula.

use crate::math::model::{Condition, Congruence, Last, Range, Term};

impl Term {
    pub(super) fn size(&self) -> usize {
        1 + match self {
            Self::Number(_) | Self::Letter(_) => 0,
            Self::Entry(_, inner) | Self::Absolute(inner) => inner.size(),
            Self::Sum(parts) => parts.iter().map(|(_, part)| part.size()).sum(),
            Self::Binary(_, left, right) => left.size() + right.size(),
            Self::Listed(_, terms) => terms.iter().map(Self::size).sum(),
            Self::Over(_, range, body) => range.size() + body.size(),
            Self::Indicator(condition) => condition.size(),
            Self::Choice(condition, if_true, if_false) => {
                condition.size() + if_true.size() + if_false.size()
            }
        }
    }
}

impl Condition {
    pub(super) fn size(&self) -> usize {
        1 + match self {
            Self::Chain(first, links) => {
                first.size() + links.iter().map(|(_, term)| term.size()).sum::<usize>()
            }
            Self::Congruence(Congruence { terms, residues, modulus, .. }) => {
                terms.iter().chain(residues).chain([modulus]).map(Term::size).sum()
            }
            Self::All(parts) | Self::Any(parts) => parts.iter().map(Self::size).sum(),
            Self::ForEvery(range, body) | Self::ForSome(range, body) => range.size() + body.size(),
        }
    }
}

impl Range {
    pub(super) fn size(&self) -> usize {
        let last = if let Last::At(last) = &self.last { last.size() } else { 0 };
        self.first.size() + last + self.filter.size()
    }
}
