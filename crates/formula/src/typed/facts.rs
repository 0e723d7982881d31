//! What is certain of a term, whatever the position.

use std::{collections::BTreeMap, rc::Rc};

use moore_rules::{Family, Game, Heap, HeapsTouched};

use super::term::{Fold, Range, Run, Step, Term};
use crate::Op;

/// What `n`, `k` and `m` may be.
#[derive(Debug, Clone, Copy)]
pub struct Games {
    /// The number of heaps, or the least number.
    pub heaps: usize,
    /// Whether there may be more heaps.
    pub or_more: bool,
    /// `k`, if it has a value.
    pub heaps_per_move: Option<HeapsTouched>,
    /// `m`, if it has a value.
    pub cap: Option<Heap>,
}

impl Games {
    /// One game on so many heaps.
    pub fn one(game: &Game, heaps: usize) -> Self {
        let heaps_per_move = game.heaps_per_move().map(HeapsTouched::Fixed);
        Self { heaps, or_more: false, heaps_per_move, cap: game.cap() }
    }

    /// Every game of a family.
    pub fn family(family: &Family) -> Self {
        Self {
            heaps: family.least_heaps(),
            or_more: true,
            heaps_per_move: Some(family.heaps_per_move()),
            cap: Some(family.cap()),
        }
    }

    /// The value of `n`, `k` or `m`, in which only an `n` that varies is left.
    pub(super) fn value_of(self, letter: &Term) -> Option<Term> {
        Some(match (letter, self.heaps_per_move) {
            (Term::HeapCount, _) if self.or_more => Term::HeapCount,
            (Term::HeapCount, _) => Term::Number(self.heaps as i128),
            (Term::Cap, _) => Term::Number(self.cap?.into()),
            (Term::HeapsPerMove, Some(HeapsTouched::Fixed(count))) => Term::Number(count.into()),
            (Term::HeapsPerMove, Some(HeapsTouched::AllBut(spared))) => {
                self.value_of(&Term::HeapCount)?.minus(&Term::Number(spared.into()))
            }
            _ => return None,
        })
    }
}

/// The games, and the loops around the term in hand. Each test says "no" where it cannot be sure.
#[derive(Debug, Clone)]
pub struct Facts {
    /// The games.
    pub games: Games,
    /// From the outermost.
    pub ranges: Vec<Rc<Range>>,
}

impl Facts {
    /// Outside every loop.
    pub fn new(games: Games) -> Self {
        Self { games, ranges: Vec::new() }
    }

    /// Its value, if it has the same one everywhere.
    pub fn constant(&self, term: &Term) -> Option<i128> {
        self.linear(term)?.as_constant()
    }

    /// Whether `low <= high`.
    pub(super) fn is_ordered(&self, low: &Term, high: &Term) -> bool {
        self.least(&high.minus(low)).is_some_and(|least| least >= 0)
    }

    /// Whether it is above 0.
    pub fn is_positive(&self, term: &Term) -> bool {
        self.least(term).is_some_and(|least| least > 0)
    }

    /// Whether `0 <= term < bound`.
    pub fn is_below(&self, term: &Term, bound: &Term) -> bool {
        self.is_ordered(&Term::Number(0), term) && self.is_positive(&bound.minus(term))
    }

    /// Whether it is never negative.
    pub fn is_natural(&self, term: &Term) -> bool {
        let by_its_shape = match term {
            Term::Entry(..) | Term::Absolute(_) | Term::Indicator(_) => true,
            Term::Name(definition) => definition.is_natural,
            Term::Arithmetic(first, rest) => {
                rest.iter().fold(self.is_natural(first), |is_natural, (op, right)| match op {
                    Op::Subtract => false,
                    Op::Modulo => self.is_natural(right),
                    Op::Power | Op::ShiftLeft | Op::ShiftRight => is_natural,
                    _ => is_natural && self.is_natural(right),
                })
            }
            Term::Choice(_, branches) => branches.iter().all(|branch| self.is_natural(branch)),
            Term::Fold(Fold::Max, runs) if runs.iter().all(|run| run.steps.is_empty()) => {
                runs.iter().any(|run| self.is_natural(&run.member))
            }
            Term::Fold(_, runs) => runs.iter().all(|run| self.has_natural_members(run)),
            _ => false,
        };
        by_its_shape || self.is_ordered(&Term::Number(0), term)
    }

    /// Whether no member of the run is ever negative.
    pub fn has_natural_members(&self, run: &Run<Term>) -> bool {
        let mut inner = self.clone();
        run.steps.iter().for_each(|step| inner.enter(step));
        inner.is_natural(&run.member)
    }

    /// Takes note of a step that is passed.
    pub fn enter(&mut self, step: &Step) {
        if let Step::For(range) = step {
            self.ranges.push(Rc::clone(range));
        }
    }

    /// A lower bound. Each index goes to the end of its range that lowers the term, innermost first.
    fn least(&self, term: &Term) -> Option<i128> {
        let mut linear = self.linear(term)?;
        for range in self.ranges.iter().rev() {
            let Some(multiple) = linear.multiples.remove(&Unknown::Index(range.index)) else {
                continue;
            };
            let end =
                if multiple > 0 { &range.first } else { &range.end().minus(&Term::Number(1)) };
            linear = linear.plus(multiple, &self.linear(end)?)?;
        }
        match linear.multiples.remove(&Unknown::HeapCount) {
            Some(..0) => return None,
            Some(by) => linear = linear.plus(by, &Linear::constant(self.games.heaps as i128))?,
            None => {}
        }
        linear.as_constant()
    }

    fn linear(&self, term: &Term) -> Option<Linear> {
        match term {
            Term::Number(number) => Some(Linear::constant(*number)),
            Term::Index(index) => Some(Linear::unknown(Unknown::Index(*index))),
            Term::HeapCount if self.games.or_more => Some(Linear::unknown(Unknown::HeapCount)),
            Term::HeapCount | Term::HeapsPerMove | Term::Cap => {
                self.linear(&self.games.value_of(term)?)
            }
            Term::Negative(inner) => self.linear(inner)?.times(-1),
            Term::Arithmetic(first, rest) => {
                rest.iter().try_fold(self.linear(first)?, |left, (op, right)| {
                    let right = self.linear(right)?;
                    match (op, left.as_constant()) {
                        (Op::Add, _) => left.plus(1, &right),
                        (Op::Subtract, _) => left.plus(-1, &right),
                        (Op::Multiply, Some(factor)) => right.times(factor),
                        (Op::Multiply, None) => left.times(right.as_constant()?),
                        _ => None,
                    }
                })
            }
            _ => None,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Unknown {
    HeapCount,
    Index(usize),
}

/// A constant plus multiples of unknowns, none of them 0.
struct Linear {
    constant: i128,
    multiples: BTreeMap<Unknown, i128>,
}

impl Linear {
    fn constant(constant: i128) -> Self {
        Self { constant, multiples: BTreeMap::new() }
    }

    fn unknown(unknown: Unknown) -> Self {
        Self { constant: 0, multiples: [(unknown, 1)].into() }
    }

    /// `self + factor * other`, unless that overflows.
    fn plus(mut self, factor: i128, other: &Self) -> Option<Self> {
        self.constant = self.constant.checked_add(factor.checked_mul(other.constant)?)?;
        for (&unknown, multiple) in &other.multiples {
            let sum = self.multiples.entry(unknown).or_default();
            *sum = sum.checked_add(factor.checked_mul(*multiple)?)?;
        }
        self.multiples.retain(|_, multiple| *multiple != 0);
        Some(self)
    }

    fn times(&self, factor: i128) -> Option<Self> {
        Self::constant(0).plus(factor, self)
    }

    fn as_constant(&self) -> Option<i128> {
        self.multiples.is_empty().then_some(self.constant)
    }
}
