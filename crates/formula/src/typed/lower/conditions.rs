//! Truth values, short circuits, conditionals and chains of comparisons.

use super::{
    lowering::{Lowering, MAX_DEPTH, Style, TOO_LARGE},
    value::{Lowered, Unsupported, Value},
};
use crate::{
    syntax::{Comparison, Expr, Form},
    typed::term::{Condition, Relation, Run, Step, Term},
};

impl Lowering<'_> {
    /// An expression of which only the truth matters.
    pub(super) fn condition(&mut self, expr: &Expr) -> Lowered<Condition> {
        let as_truth = |this: &mut Self, expr: &Expr| this.condition(expr).map(Value::Truth);
        let value = match &expr.form {
            Form::ShortCircuit { stops_at, operands } => {
                let operand = |this: &mut Self, at: usize| as_truth(this, &operands[at]);
                let reached = self.reached(*stops_at, operands.len(), operand)?;
                return self.junction(*stops_at, reached);
            }
            Form::Conditional { condition, if_true, if_false } => {
                self.conditional(condition, [if_true, if_false], as_truth)?
            }
            _ => self.value(expr)?,
        };
        self.truth(value)
    }

    /// The value where a truth value is wanted. A number is true unless it is 0.
    pub(super) fn truth(&self, value: Value) -> Lowered<Condition> {
        Ok(match value {
            Value::Truth(condition) => condition,
            Value::Number(Term::Indicator(condition)) => *condition,
            other => self.compare(Relation::NotEqual, self.number(other)?, Term::Number(0)),
        })
    }

    pub(super) fn compare(&self, relation: Relation, a: Term, b: Term) -> Condition {
        match (self.foldable(&a), self.foldable(&b)) {
            (Some(a), Some(b)) => Condition::Constant(relation.holds(a, b)),
            _ => Condition::Compare(relation, Box::new([a, b])),
        }
    }

    /// The operands that Python may reach, if it stops at the first whose truth is `stops_at`.
    fn reached(
        &mut self,
        stops_at: bool,
        count: usize,
        mut operand: impl FnMut(&mut Self, usize) -> Lowered<Value>,
    ) -> Lowered<Vec<Value>> {
        let mut operands = vec![operand(self, 0)?];
        self.within(&[], |this| {
            for at in 1..count {
                let truth = this.truth(operands[at - 1].clone())?;
                match if stops_at { truth.negated() } else { truth } {
                    Condition::Constant(false) => break,
                    Condition::Constant(true) => {}
                    goes_on => this.enter(Step::only_if(goes_on)),
                }
                operands.push(operand(this, at)?);
            }
            Ok(operands)
        })
    }

    /// An `or` if it stops at an operand that is true, and else an `and`.
    fn junction(&mut self, stops_at: bool, operands: Vec<Value>) -> Lowered<Condition> {
        let joined = |mut parts: Vec<Condition>| match parts.len() {
            0 | 1 => parts.pop().unwrap_or(Condition::Constant(!stops_at)),
            _ if stops_at => Condition::Or(parts),
            _ => Condition::And(parts),
        };
        let mut parts = Vec::new();
        for operand in operands {
            match self.truth(operand)? {
                Condition::Constant(truth) if truth == stops_at => {
                    self.check(&joined(parts).into())?;
                    return Ok(Condition::Constant(truth));
                }
                Condition::Constant(_) => {}
                part => parts.push(part),
            }
        }
        Ok(joined(parts))
    }

    /// `and` or `or` where its value matters, which is that of the first operand to decide it.
    pub(super) fn deciding(&mut self, stops_at: bool, operands: &[Expr]) -> Lowered<Value> {
        let operand = |this: &mut Self, at: usize| this.value(&operands[at]);
        let mut reached = self.reached(stops_at, operands.len(), operand)?;
        if reached.iter().all(|operand| matches!(operand, Value::Truth(_))) {
            return self.junction(stops_at, reached).map(Value::Truth);
        }
        if reached.len() > MAX_DEPTH {
            return Err(TOO_LARGE);
        }
        let mut later = reached.pop().expect("the first operand is always reached");
        for operand in reached.into_iter().rev() {
            let truth = self.truth(operand.clone())?;
            later =
                self.choice(truth, if stops_at { [operand, later] } else { [later, operand] })?;
        }
        // The copy pays for the operands that now stand twice, and refuses a chain that is too deep.
        self.copy(&later, Value::survey)
    }

    /// `if_true if condition else if_false`
    pub(super) fn conditional(
        &mut self,
        condition: &Expr,
        [if_true, if_false]: [&Expr; 2],
        lower: impl Fn(&mut Self, &Expr) -> Lowered<Value>,
    ) -> Lowered<Value> {
        let condition = self.condition(condition)?;
        if let Condition::Constant(truth) = condition {
            return lower(self, if truth { if_true } else { if_false });
        }
        let mut branch = |when, expr| self.within(&[Step::only_if(when)], |this| lower(this, expr));
        let if_true = branch(condition.clone(), if_true)?;
        let if_false = branch(condition.clone().negated(), if_false)?;
        self.choice(condition, [if_true, if_false])
    }

    pub(super) fn choice(&self, condition: Condition, branches: [Value; 2]) -> Lowered<Value> {
        Ok(match (condition, branches) {
            (Condition::Constant(true), [chosen, _]) => chosen,
            (Condition::Constant(false), [_, chosen]) => chosen,
            (condition, [Value::Truth(a), Value::Truth(b)]) => {
                Value::Truth(Condition::Choice(Box::new([condition, a, b])))
            }
            (condition, [a, b]) => Value::Number(match [self.number(a)?, self.number(b)?] {
                [Term::Number(1), Term::Number(0)] => condition.into(),
                terms => Term::Choice(condition.into(), terms.into()),
            }),
        })
    }

    /// `any` of the members, or else `all`.
    pub(super) fn quantified(&mut self, is_any: bool, runs: Vec<Run<Value>>) -> Lowered<Condition> {
        let quantifier = if is_any { Condition::ForSome } else { Condition::ForEvery };
        let mut operands = Vec::new();
        for Run { steps, member } in runs {
            operands.push(if steps.is_empty() {
                member
            } else {
                Value::Truth(quantifier(Run { steps, member: self.truth(member)? }.into()))
            });
        }
        self.junction(is_any, operands)
    }

    /// A chain such as `a < b == c`, which stops at the first link that fails.
    pub(super) fn chain(
        &mut self,
        first: &Expr,
        links: &[(Comparison, Expr)],
    ) -> Lowered<Condition> {
        let mut left = self.value(first)?;
        let mut is_plain = self.style == Style::AsWritten && links.len() > 1;
        let reached = self.reached(false, links.len(), |this, at| {
            let (comparison, right) = &links[at];
            let is_last = at + 1 == links.len();
            let right = if is_last && comparison.relation().is_none() {
                this.iterable(right)?
            } else {
                this.value(right)?
            };
            is_plain &= left.kind().is_none() && right.kind().is_none();
            let left = if is_last {
                left.clone()
            } else {
                std::mem::replace(&mut left, this.copy(&right, Value::survey)?)
            };
            this.link(*comparison, left, right).map(Value::Truth)
        })?;
        Ok(match self.junction(false, reached)? {
            Condition::And(links) if is_plain => Condition::Chain(links),
            other => other,
        })
    }

    fn link(&mut self, comparison: Comparison, left: Value, right: Value) -> Lowered<Condition> {
        match comparison.relation() {
            None if comparison == Comparison::In => self.membership(&left, right),
            None => self.membership(&left, right).map(Condition::negated),
            Some(Relation::Equal) => self.equality(left, right),
            Some(Relation::NotEqual) if left.kind().is_some() => {
                self.equality(left, right).map(Condition::negated)
            }
            Some(relation) => Ok(self.compare(relation, self.number(left)?, self.number(right)?)),
        }
    }

    fn equality(&mut self, left: Value, right: Value) -> Lowered<Condition> {
        if left.kind().is_none() {
            return Ok(self.compare(Relation::Equal, self.number(left)?, self.number(right)?));
        }
        if left.kind() != right.kind() {
            return Err(Unsupported("it compares a list with something of another kind"));
        }
        let (left, right) = (self.members(left)?, self.members(right)?);
        if left.len() != right.len() {
            return Ok(Condition::Constant(false));
        }
        let mut equations = Vec::new();
        for (a, b) in left.into_iter().zip(right) {
            equations.push(Value::Truth(self.equality(a, b)?));
        }
        self.junction(false, equations)
    }

    fn membership(&mut self, sought: &Value, list: Value) -> Lowered<Condition> {
        self.check_value(sought)?;
        let mut equations = Vec::new();
        for Run { steps, member } in self.runs(list)? {
            let sought = self.copy(sought, Value::survey)?;
            let equation = self.within(&steps, |this| this.equality(sought, member))?;
            equations.push(Run { steps, member: Value::Truth(equation) });
        }
        let is_plain = self.style == Style::AsWritten
            && sought.kind().is_none()
            && equations.iter().all(|run| run.steps.is_empty());
        Ok(match self.quantified(true, equations)? {
            Condition::Or(equations) if is_plain => Condition::Among(equations),
            other => other,
        })
    }
}

impl Comparison {
    /// There is none for `in` and `not in`.
    fn relation(self) -> Option<Relation> {
        match self {
            Self::Equal => Some(Relation::Equal),
            Self::NotEqual => Some(Relation::NotEqual),
            Self::Less => Some(Relation::Less),
            Self::LessOrEqual => Some(Relation::AtMost),
            Self::Greater => Some(Relation::Greater),
            Self::GreaterOrEqual => Some(Relation::AtLeast),
            Self::In | Self::NotIn => None,
        }
    }
}
