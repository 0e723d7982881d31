//! The value of any expression, and arithmetic.

use super::{
    lowering::{Lowering, Style},
    value::{Lowered, Unsupported, Value},
};
use crate::{
    Op, datum,
    sequence::Kind,
    span::Span,
    syntax::{Expr, Form, Unary},
    typed::term::{Condition, Term},
};

impl Lowering<'_> {
    pub(super) fn term(&mut self, expr: &Expr) -> Lowered<Term> {
        let value = self.value(expr)?;
        self.number(value)
    }

    pub(super) fn value(&mut self, expr: &Expr) -> Lowered<Value> {
        self.spend(1)?;
        Ok(match &expr.form {
            Form::Number(number) => Value::Number(Term::Number(*number)),
            Form::Truth(truth) => Value::Truth(Condition::Constant(*truth)),
            Form::Name(mention) => self.read(self.names.slot(*mention))?,
            Form::Assign(mention, value) => {
                let value = self.value(value)?;
                self.assign(self.names.slot(*mention), value)?
            }
            Form::Unary(Unary::Not, operand) => Value::Truth(self.condition(operand)?.negated()),
            Form::Unary(Unary::Plus, operand) => Value::Number(self.term(operand)?),
            Form::Unary(Unary::Minus, operand) => Value::Number(self.negative(operand)?),
            Form::Unary(Unary::Invert, operand) => {
                let negative = self.negative(operand)?;
                Value::Number(self.arithmetic(negative, [(Op::Subtract, Term::Number(1))]))
            }
            Form::Arithmetic(first, rest) => self.operations(first, rest)?,
            Form::Comparisons(first, links) => Value::Truth(self.chain(first, links)?),
            Form::ShortCircuit { stops_at, operands } => self.deciding(*stops_at, operands)?,
            Form::Conditional { condition, if_true, if_false } => {
                self.conditional(condition, [if_true, if_false], Self::value)?
            }
            Form::Display(kind, members) => self.display(*kind, members)?,
            Form::ListComprehension(loops) => Value::List(Kind::List, self.comprehension(loops)?),
            Form::Generator(_) => {
                return Err(Unsupported("it has a generator that is not reduced"));
            }
            Form::Index(list, index) => self.index(list, index)?,
            Form::Slice(list, bounds) => self.slice(list, bounds)?,
            Form::Call(call) => self.call(call)?,
            Form::Foreign(_) => return Err(Unsupported("it is a function, and has no text")),
        })
    }

    /// Its value, if it is a constant and constants are folded.
    pub(super) fn foldable(&self, term: &Term) -> Option<i128> {
        match (term, self.style) {
            (Term::Number(number), Style::Unrolled) => Some(*number),
            _ => None,
        }
    }

    fn negative(&mut self, operand: &Expr) -> Lowered<Term> {
        let operand = self.term(operand)?;
        Ok(match self.foldable(&operand).and_then(i128::checked_neg) {
            Some(negative) => Term::Number(negative),
            None => Term::Negative(operand.into()),
        })
    }

    fn operations(&mut self, first: &Expr, rest: &[(Op, Expr)]) -> Lowered<Value> {
        let first = self.value(first)?;
        if let Some(kind) = first.kind() {
            return self.joined(kind, first, rest);
        }
        let first = self.number(first)?;
        let mut operations = Vec::new();
        for (op, right) in rest {
            operations.push(match (*op, self.term(right)?) {
                (Op::And, Term::Number(mask @ 0..))
                    if mask < i128::MAX && mask & (mask + 1) == 0 =>
                {
                    (Op::Modulo, Term::Number(mask + 1))
                }
                operation => operation,
            });
        }
        Ok(Value::Number(self.arithmetic(first, operations)))
    }

    /// Operations from left to right. One on constants that raises an error stays as it is.
    pub(super) fn arithmetic(
        &self,
        mut first: Term,
        operations: impl IntoIterator<Item = (Op, Term)>,
    ) -> Term {
        let mut rest = Vec::new();
        for (op, right) in operations {
            if rest.is_empty()
                && let (Some(a), Some(b)) = (self.foldable(&first), self.foldable(&right))
                && let Ok(result) = datum::arithmetic(op, a, b, Span::NOWHERE)
            {
                first = Term::Number(result);
            } else {
                rest.push((op, right));
            }
        }
        if rest.is_empty() { first } else { Term::Arithmetic(first.into(), rest) }
    }
}
