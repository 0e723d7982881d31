//! Rules as Lean states them, and their expressions.

use moore_formula::typed::{Relation, Sequence};

use super::{
    expr::{Expr, Items, Op},
    linear::Linear,
};
use crate::export::lean::code;

/// More than any gap, heap or number of heaps that the search for an automaton substitutes.
const LARGEST_VARIABLE: u128 = 1 << 18;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Term {
    Number(i128),
    Count,
    Heap(usize),
    Gap(usize),
    /// The heap that so many others follow.
    Last(usize),
    /// The item of the innermost loop.
    Item,
    Neg(Box<Term>),
    Sub(Box<[Term; 2]>),
    /// Never a comparison.
    Binary(Op, Box<[Term; 2]>),
    Choice(Box<Condition>, Box<[Term; 2]>),
    Sum(Loop, Box<Term>),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Condition {
    Constant(bool),
    Compare(Relation, Box<[Term; 2]>),
    Not(Box<Condition>),
    /// Two or more.
    And(Vec<Condition>),
    /// Two or more.
    Or(Vec<Condition>),
    Choice(Box<[Condition; 3]>),
    All(Loop, Box<Condition>),
    Any(Loop, Box<Condition>),
    /// The ones in each binary column of the heaps number a multiple of this.
    Balanced(u32),
}

/// A loop over the heaps or the gaps, from some index on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Loop {
    pub items: Items,
    pub first: usize,
}

/// That the losses of a region are the positions at which a rule holds.
#[derive(Debug, Clone)]
pub struct Statement {
    /// The number of heaps, or the least number.
    pub heap_count: usize,
    pub or_more: bool,
    pub region: Condition,
    pub rule: Condition,
}

impl Statement {
    /// The code of a position.
    pub fn expr(&self) -> Expr {
        let count = Term::Number(self.heap_count as i128);
        let covered = if self.or_more {
            Condition::Compare(Relation::AtMost, Box::new([count, Term::Count]))
        } else {
            Condition::Compare(Relation::Equal, Box::new([Term::Count, count]))
        };
        let [loss, win, outside, unread] = [code::LOSS, code::WIN, code::OUTSIDE, code::UNREAD]
            .map(|code| Expr::Const(code.into()));
        let outcome = Expr::select(self.rule.compile(), loss, win);
        Expr::select(
            covered.compile(),
            Expr::select(self.region.compile(), outcome, outside),
            unread,
        )
    }
}

impl Term {
    fn compile(&self) -> Expr {
        let negative = |term: &Self| Expr::binary(Op::Mul, Expr::Const(-1), term.compile());
        match self {
            Self::Number(value) => Expr::Const(*value),
            Self::Count => Expr::count(),
            Self::Heap(index) => {
                Expr::Linear(Linear { gaps: vec![1; index + 1], ..Linear::default() })
            }
            Self::Gap(index) => Expr::gap(*index),
            Self::Last(later) => {
                let items = Items { sequence: Sequence::Gaps, short: *later };
                Loop { items, first: 0 }.fold(Op::Add, 0, Self::Item.compile())
            }
            Self::Item => Expr::Linear(Linear { item: 1, ..Linear::default() }),
            Self::Neg(term) => negative(term),
            Self::Sub(terms) => Expr::binary(Op::Add, terms[0].compile(), negative(&terms[1])),
            Self::Binary(op, terms) => Expr::binary(*op, terms[0].compile(), terms[1].compile()),
            Self::Choice(condition, terms) => {
                Expr::select(condition.compile(), terms[0].compile(), terms[1].compile())
            }
            Self::Sum(over, body) => over.fold(Op::Add, 0, body.compile()),
        }
    }
}

impl Condition {
    pub fn and(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::joined(false, parts)
    }

    pub fn or(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::joined(true, parts)
    }

    /// An `or`, or else an `and`, which takes in the parts of its own kind.
    fn joined(is_or: bool, parts: impl IntoIterator<Item = Self>) -> Self {
        let mut kept = Vec::new();
        for part in parts {
            match part {
                Self::Or(inner) if is_or => kept.extend(inner),
                Self::And(inner) if !is_or => kept.extend(inner),
                _ => kept.push(part),
            }
        }
        match kept.len() {
            0 | 1 => kept.pop().unwrap_or(Self::Constant(!is_or)),
            _ if is_or => Self::Or(kept),
            _ => Self::And(kept),
        }
    }

    /// An expression that is 1 where the condition holds, and 0 elsewhere.
    fn compile(&self) -> Expr {
        let not = |expr| Expr::select(expr, Expr::Const(0), Expr::Const(1));
        let nest = |parts: &[Self], join: fn(Expr, Expr) -> Expr| {
            let nested =
                parts.iter().rev().map(Self::compile).reduce(|rest, first| join(first, rest));
            nested.expect("there are two parts or more")
        };
        match self {
            Self::Constant(truth) => Expr::Const((*truth).into()),
            Self::Compare(relation, terms) => {
                let [a, b] = terms.each_ref().map(Term::compile);
                match relation {
                    Relation::Equal => Expr::binary(Op::Equal, a, b),
                    Relation::NotEqual => not(Expr::binary(Op::Equal, a, b)),
                    Relation::Less => Expr::binary(Op::Less, a, b),
                    Relation::AtMost => not(Expr::binary(Op::Less, b, a)),
                    Relation::Greater => Expr::binary(Op::Less, b, a),
                    Relation::AtLeast => not(Expr::binary(Op::Less, a, b)),
                }
            }
            Self::Not(condition) => not(condition.compile()),
            Self::And(parts) => nest(parts, |a, b| Expr::select(a, b, Expr::Const(0))),
            Self::Or(parts) => nest(parts, |a, b| Expr::select(a, Expr::Const(1), b)),
            Self::Choice(parts) => Expr::Select(Box::new(parts.each_ref().map(Self::compile))),
            Self::All(over, body) => over.fold(Op::Mul, 1, body.compile()),
            Self::Any(over, body) => not(over.fold(Op::Mul, 1, not(body.compile()))),
            Self::Balanced(_) => unreachable!("it is not in the vocabulary of gaps"),
        }
    }
}

impl Loop {
    fn fold(self, op: Op, start: i128, body: Expr) -> Expr {
        match self.first.checked_sub(1) {
            Some(after) => Expr::fold(op, self.items, after, Expr::Const(start), body),
            None => Expr::fold_all(op, self.items, Expr::Const(start), body),
        }
    }
}

impl Expr {
    /// A bound on every number that arises as the expression is read and simplified.
    pub fn magnitude(&self) -> u128 {
        let parts = self.parts().iter().map(Self::magnitude);
        match self {
            Self::Const(value) => value.unsigned_abs().max(1),
            Self::Linear(form) => LARGEST_VARIABLE * (1 + form.gaps.len() as u128),
            Self::Binary(Op::Mul | Op::Div | Op::Mod, _) => parts.fold(1, u128::saturating_mul),
            Self::Fold { .. } => {
                parts.fold(0, u128::saturating_add).saturating_mul(LARGEST_VARIABLE)
            }
            _ => parts.fold(0, u128::saturating_add),
        }
    }
}
