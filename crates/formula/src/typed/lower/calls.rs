//! The built-in functions.

use super::{
    lowering::{Lowering, Style},
    value::{Lowered, Unsupported, Value},
};
use crate::{
    Op,
    sequence::Kind,
    syntax::{Builtin, Call, Expr},
    typed::{
        survey::Survey,
        term::{Condition, Fold, Run, Sequence, Term},
    },
};

impl Lowering<'_> {
    pub(super) fn call(&mut self, call: &Call) -> Lowered<Value> {
        let kind = if call.function == Builtin::Tuple { Kind::Tuple } else { Kind::List };
        let [first, rest @ ..] = &call.arguments[..] else { return Ok(Value::list(kind, [])) };
        Ok(match call.function {
            Builtin::List | Builtin::Tuple => match self.iterable(first)? {
                list if list.kind() == Some(kind) => list,
                other => Value::List(kind, self.runs(other)?),
            },
            Builtin::Range => self.range(first, rest)?,
            Builtin::All | Builtin::Any => {
                let list = self.iterable(first)?;
                let runs = self.runs(list)?;
                Value::Truth(self.quantified(call.function == Builtin::Any, runs)?)
            }
            Builtin::Columns => {
                let runs = self.numbers(first)?;
                Value::Truth(Condition::Columns(runs, self.term(&rest[0])?.into()))
            }
            Builtin::Abs => {
                let operand = self.term(first)?;
                Value::Number(match self.foldable(&operand).and_then(i128::checked_abs) {
                    Some(absolute) => Term::Number(absolute),
                    None => Term::Absolute(operand.into()),
                })
            }
            Builtin::Len => Value::Number(self.length(first)?),
            Builtin::Sum | Builtin::Xor => {
                let fold = if call.function == Builtin::Sum { Fold::Sum } else { Fold::NimSum };
                let runs = self.numbers(first)?;
                let total = self.fold(fold, runs);
                let start = rest.first().map(|start| self.term(start)).transpose()?;
                Value::Number(match start {
                    Some(start) => self.arithmetic(start, [(Op::Add, total)]),
                    None => total,
                })
            }
            Builtin::Min => self.extreme(Fold::Min, call)?,
            Builtin::Max => self.extreme(Fold::Max, call)?,
            Builtin::Sorted => return Err(Unsupported("it calls `sorted`")),
            Builtin::Loss | Builtin::Grundy | Builtin::Remoteness => {
                return Err(Unsupported("it looks up the true value of a position"));
            }
        })
    }

    fn range(&mut self, first: &Expr, rest: &[Expr]) -> Lowered<Value> {
        let first = self.bound(first)?;
        let (start, stop) = match rest.first() {
            Some(stop) => (first, self.bound(stop)?),
            None => (Term::Number(0), first),
        };
        let step = rest.get(1).map_or(Ok(Term::Number(1)), |step| self.bound(step))?;
        Ok(Value::List(Kind::Range, self.progression(None, start, Some(stop), step)?))
    }

    /// The runs of a list or a generator of numbers.
    fn numbers(&mut self, list: &Expr) -> Lowered<Vec<Run<Term>>> {
        let list = self.iterable(list)?;
        self.numbers_of(list)
    }

    fn numbers_of(&mut self, list: Value) -> Lowered<Vec<Run<Term>>> {
        let runs = self.runs(list)?.into_iter();
        runs.map(|Run { steps, member }| Ok(Run { steps, member: self.number(member)? })).collect()
    }

    fn fold(&self, fold: Fold, runs: Vec<Run<Term>>) -> Term {
        let constants: Option<Vec<i128>> =
            runs.iter().map(|run| self.foldable(run.as_single()?)).collect();
        let total = match (constants.as_deref(), fold) {
            (Some([]), Fold::Sum | Fold::NimSum) => Some(0),
            (Some([first, rest @ ..]), _) => {
                rest.iter().try_fold(*first, |total, &member| fold.op().apply(total, member))
            }
            _ => None,
        };
        total.map_or(Term::Fold(fold, runs), Term::Number)
    }

    fn length(&mut self, list: &Expr) -> Lowered<Term> {
        let list = self.value(list)?;
        if let Value::Tail(_, 0) = list {
            return self.letter(Term::HeapCount);
        }
        let runs = self.runs(list)?.into_iter();
        let ones = runs.map(|run| Run { steps: run.steps, member: Term::Number(1) });
        Ok(self.fold(Fold::Sum, ones.collect()))
    }

    fn extreme(&mut self, fold: Fold, call: &Call) -> Lowered<Value> {
        let list = match &call.arguments[..] {
            [list] => self.iterable(list)?,
            several => {
                let members = several.iter().map(|member| self.value(member));
                Value::list(Kind::List, members.collect::<Lowered<Vec<_>>>()?)
            }
        };
        let default = call.keyword.as_ref().map(|default| self.bound(default)).transpose()?;
        // The heaps ascend, so a family needs no loop for the least or the greatest.
        if let Value::Tail(Sequence::Heaps, 0) = list
            && self.style == Style::Unrolled
            && self.facts.games.or_more
        {
            let last = Term::HeapCount.minus(&Term::Number(1));
            let index = if fold == Fold::Min { Term::Number(0) } else { last };
            return Ok(Value::Number(Term::Entry(Sequence::Heaps, index.into())));
        }
        let runs = self.numbers_of(list)?;
        let Some(default) = default else { return Ok(Value::Number(self.fold(fold, runs))) };
        let is_there = |run: &Run<Term>| Run {
            steps: run.steps.clone(),
            member: Value::Truth(Condition::Constant(true)),
        };
        let has_member = self.quantified(true, runs.iter().map(is_there).collect())?;
        let has_member = self.copy(&has_member, Survey::condition)?;
        self.choice(has_member, [self.fold(fold, runs), default].map(Value::Number))
    }
}
