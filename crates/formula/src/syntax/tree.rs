//! The syntax tree, which the interpreter, the compiler and the lowering all walk.

use std::sync::Arc;

use crate::{Op, foreign::Foreign, sequence::Kind, span::Span};

/// The number of a variable.
pub(crate) type Slot = usize;

#[derive(Debug)]
pub(crate) struct Expr {
    pub span: Span,
    pub form: Form,
}

/// Chains of operators are lists, so that a long sum does not make a deep tree.
#[derive(Debug)]
pub(crate) enum Form {
    Number(i128),
    Truth(bool),
    /// Holds an index for [`Names::slot`](super::Names::slot).
    Name(usize),
    Assign(usize, Box<Expr>),
    Unary(Unary, Box<Expr>),
    Arithmetic(Box<Expr>, Vec<(Op, Expr)>),
    Comparisons(Box<Expr>, Vec<(Comparison, Expr)>),
    /// `and` stops at an operand that is false, and `or` at one that is true.
    ShortCircuit {
        stops_at: bool,
        operands: Vec<Expr>,
    },
    Conditional {
        condition: Box<Expr>,
        if_true: Box<Expr>,
        if_false: Box<Expr>,
    },
    Display(Kind, Vec<Expr>),
    ListComprehension(Box<Comprehension>),
    Generator(Box<Comprehension>),
    Index(Box<Expr>, Box<Expr>),
    /// The start, the stop and the step.
    Slice(Box<Expr>, Box<[Option<Expr>; 3]>),
    Call(Box<Call>),
    /// The whole of a formula that was never text.
    Foreign(Arc<dyn Foreign>),
}

impl Expr {
    /// The expressions directly inside it, in the order of the text.
    pub(crate) fn operands(&self) -> Vec<&Self> {
        let mut operands: Vec<&Self> = Vec::new();
        match &self.form {
            Form::Number(_) | Form::Truth(_) | Form::Name(_) | Form::Foreign(_) => {}
            Form::Assign(_, operand) | Form::Unary(_, operand) => operands.push(operand),
            Form::Arithmetic(first, rest) => {
                operands.push(first);
                operands.extend(rest.iter().map(|(_, operand)| operand));
            }
            Form::Comparisons(first, rest) => {
                operands.push(first);
                operands.extend(rest.iter().map(|(_, operand)| operand));
            }
            Form::ShortCircuit { operands: all, .. } | Form::Display(_, all) => {
                operands.extend(all)
            }
            Form::Conditional { condition, if_true, if_false } => {
                operands.extend([&**if_true, condition, if_false]);
            }
            Form::ListComprehension(loops) | Form::Generator(loops) => {
                operands.extend([&loops.element, &loops.iterable]);
                for Clause::For(_, operand) | Clause::If(operand) in &loops.clauses {
                    operands.push(operand);
                }
            }
            Form::Index(list, index) => operands.extend([&**list, index]),
            Form::Slice(list, bounds) => {
                operands.push(list);
                operands.extend(bounds.iter().flatten());
            }
            Form::Call(call) => operands.extend(call.arguments.iter().chain(&call.keyword)),
        }
        operands
    }
}

/// An operator with one operand.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Unary {
    Plus,
    Minus,
    Invert,
    Not,
}

/// A link in a chain of comparisons.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Comparison {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    In,
    NotIn,
}

#[derive(Debug)]
pub(crate) struct Call {
    pub function: Builtin,
    /// The function's name, for [`Names::shadow`](super::Names::shadow).
    pub mention: usize,
    pub arguments: Vec<Expr>,
    /// `reverse` for `sorted`, and `default` for `min` and `max`.
    pub keyword: Option<Expr>,
}

#[derive(Debug)]
pub(crate) struct Comprehension {
    pub element: Expr,
    /// The first `for`. Python evaluates its list at once, and outside the comprehension's scope.
    pub target: Target,
    pub iterable: Expr,
    /// The clauses after the first.
    pub clauses: Vec<Clause>,
    /// The variables of all its `for` clauses.
    pub locals: Vec<Slot>,
}

#[derive(Debug)]
pub(crate) enum Clause {
    For(Target, Expr),
    If(Expr),
}

/// What stands between `for` and `in`.
#[derive(Debug)]
pub(crate) enum Target {
    Name(Slot),
    Unpack(Vec<Target>, Span),
}

/// A function that formulas may call.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Builtin {
    Abs,
    All,
    Any,
    Columns,
    Len,
    List,
    Max,
    Min,
    Range,
    Sorted,
    Sum,
    Tuple,
    Xor,
    Loss,
    Grundy,
    Remoteness,
}

impl Builtin {
    /// Whether it gives the true value of a position.
    pub(super) fn is_lookup(self) -> bool {
        matches!(self, Self::Loss | Self::Grundy | Self::Remoteness)
    }
}

/// Each function, with the least and the most arguments that it takes.
pub(super) const BUILTINS: [(&str, Builtin, usize, usize); 16] = [
    ("abs", Builtin::Abs, 1, 1),
    ("all", Builtin::All, 1, 1),
    ("any", Builtin::Any, 1, 1),
    ("columns", Builtin::Columns, 2, 2),
    ("grundy", Builtin::Grundy, 1, 1),
    ("len", Builtin::Len, 1, 1),
    ("list", Builtin::List, 0, 1),
    ("loss", Builtin::Loss, 1, 1),
    ("max", Builtin::Max, 1, usize::MAX),
    ("min", Builtin::Min, 1, usize::MAX),
    ("range", Builtin::Range, 1, 3),
    ("remoteness", Builtin::Remoteness, 1, 1),
    ("sorted", Builtin::Sorted, 1, 1),
    ("sum", Builtin::Sum, 1, 2),
    ("tuple", Builtin::Tuple, 0, 1),
    ("xor", Builtin::Xor, 1, 1),
];
