//! Terms, conditions, and the runs that they fold.

use std::rc::Rc;

use crate::Op;

/// An integer. Where a part that it needs has no value, it has none.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Term {
    /// A constant.
    Number(i128),
    /// `n`
    HeapCount,
    /// `k`
    HeapsPerMove,
    /// `m`
    Cap,
    /// The [`Range::index`] of a loop around it.
    Index(usize),
    /// A term that has a name.
    Name(Rc<Definition>),
    /// A heap or a gap. It has a value only for an index from 0 to `n - 1`.
    Entry(Sequence, Box<Term>),
    /// `-a`
    Negative(Box<Term>),
    /// `abs(a)`
    Absolute(Box<Term>),
    /// Operations that are done from left to right, such as `a - b + c`.
    Arithmetic(Box<Term>, Vec<(Op, Term)>),
    /// 1 where it holds, and 0 elsewhere.
    Indicator(Box<Condition>),
    /// The first term where the condition holds, and the second elsewhere.
    Choice(Box<Condition>, Box<[Term; 2]>),
    /// All members of the runs, combined.
    Fold(Fold, Vec<Run<Term>>),
    /// It never has a value.
    Undefined,
}

/// A truth value. A part is needed only if those before it leave the answer open.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Condition {
    /// `True` or `False`.
    Constant(bool),
    /// That the first term stands in the relation to the second.
    Compare(Relation, Box<[Term; 2]>),
    /// The opposite.
    Not(Box<Condition>),
    /// That all of two or more hold.
    And(Vec<Condition>),
    /// That one of two or more holds.
    Or(Vec<Condition>),
    /// An `And` of comparisons, each of which begins with the term that ends the one before.
    Chain(Vec<Condition>),
    /// An `Or` of equations that begin with the same term.
    Among(Vec<Condition>),
    /// The second where the first holds, and the third elsewhere.
    Choice(Box<[Condition; 3]>),
    /// That every member holds.
    ForEvery(Box<Run<Condition>>),
    /// That some member holds.
    ForSome(Box<Run<Condition>>),
    /// That each binary column of the members sums to a multiple of the term.
    Columns(Vec<Run<Term>>, Box<Term>),
}

/// What a `:=` has named. It reads no index.
#[derive(Debug, PartialEq, Eq)]
pub struct Definition {
    /// The name, as typed.
    pub name: String,
    /// What it stands for.
    pub value: Term,
    pub(super) is_natural: bool,
}

/// One of the two lists of a position.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Sequence {
    /// `x`
    Heaps,
    /// `g`
    Gaps,
}

/// How two integers may compare.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Relation {
    /// `==`
    Equal,
    /// `!=`
    NotEqual,
    /// `<`
    Less,
    /// `<=`
    AtMost,
    /// `>`
    Greater,
    /// `>=`
    AtLeast,
}

/// A way to combine any number of integers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fold {
    /// The sum.
    Sum,
    /// The exclusive or.
    NimSum,
    /// The least, which needs a member.
    Min,
    /// The greatest, which needs a member.
    Max,
}

/// A stretch of a list: one member for each way to pass its steps, and so just one if it has none.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Run<T> {
    /// From the outermost.
    pub steps: Vec<Step>,
    /// It may read the indices of the steps.
    pub member: T,
}

/// A loop or a filter.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Step {
    /// Goes on for each value of an index.
    For(Rc<Range>),
    /// Goes on only where this holds.
    If(Rc<Condition>),
}

/// The values that an index takes, ascending.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Range {
    /// Tells it apart from the index of each loop around it.
    pub index: usize,
    /// The first value.
    pub first: Term,
    /// The values are below this, or with `None` below `n`, to the end of a [`Sequence`].
    pub stop: Option<Term>,
    /// Always positive.
    pub step: Term,
}

impl Term {
    /// `self - other`
    pub fn minus(&self, other: &Self) -> Self {
        Self::Arithmetic(self.clone().into(), vec![(Op::Subtract, other.clone())])
    }
}

impl From<Condition> for Term {
    fn from(condition: Condition) -> Self {
        Self::Indicator(condition.into())
    }
}

impl Condition {
    pub(super) fn negated(self) -> Self {
        match self {
            Self::Constant(truth) => Self::Constant(!truth),
            other => Self::Not(other.into()),
        }
    }
}

impl Relation {
    /// Whether it holds between `a` and `b`.
    pub fn holds(self, a: i128, b: i128) -> bool {
        match self {
            Self::Equal => a == b,
            Self::NotEqual => a != b,
            Self::Less => a < b,
            Self::AtMost => a <= b,
            Self::Greater => a > b,
            Self::AtLeast => a >= b,
        }
    }
}

impl Fold {
    /// What it does to two members.
    pub fn op(self) -> Op {
        match self {
            Self::Sum => Op::Add,
            Self::NimSum => Op::Xor,
            Self::Min => Op::Min,
            Self::Max => Op::Max,
        }
    }
}

impl<T> Run<T> {
    pub(super) fn single(member: T) -> Self {
        Self { steps: Vec::new(), member }
    }

    /// Its member, if it has no steps.
    pub fn as_single(&self) -> Option<&T> {
        self.steps.is_empty().then_some(&self.member)
    }
}

impl Step {
    pub(super) fn only_if(condition: Condition) -> Self {
        Self::If(condition.into())
    }
}

impl Range {
    /// What its values are below.
    pub fn end(&self) -> &Term {
        self.stop.as_ref().unwrap_or(&Term::HeapCount)
    }
}
