//! Lists as runs: displays, comprehensions, ranges, indices and slices.
//!
//! Each member and each filter is checked as its list is made, so that it may be dropped later. That
//! goes for a generator too, even where Python would have stopped before the member.

use super::{
    lowering::{Lowering, Style, TOO_LARGE},
    value::{Lowered, Unsupported, Value},
};
use crate::{
    Op,
    sequence::{self, Kind},
    span::Span,
    syntax::{Clause, Comprehension, Expr, Form, Target},
    typed::{
        survey::Survey,
        term::{Condition, Fold, Range, Relation, Run, Sequence, Step, Term},
    },
};

const BAD_STEP: Unsupported = Unsupported("it has a step that may not be positive");

impl Lowering<'_> {
    /// An expression where a generator may stand.
    pub(super) fn iterable(&mut self, expr: &Expr) -> Lowered<Value> {
        match &expr.form {
            Form::Generator(loops) => Ok(Value::List(Kind::List, self.comprehension(loops)?)),
            _ => self.value(expr),
        }
    }

    pub(super) fn runs(&mut self, list: Value) -> Lowered<Vec<Run<Value>>> {
        match list {
            Value::List(_, runs) => Ok(runs),
            Value::Tail(sequence, first) => {
                self.progression(Some(sequence), Term::Number(first), None, Term::Number(1))
            }
            Value::Number(_) | Value::Truth(_) => Err(Unsupported("it uses a number as a list")),
        }
    }

    /// The members of a list whose length is the same everywhere.
    pub(super) fn members(&mut self, list: Value) -> Lowered<Vec<Value>> {
        let runs = self.runs(list)?;
        if runs.iter().any(|run| !run.steps.is_empty()) {
            return Err(Unsupported("it has a list of unknown length that is not reduced at once"));
        }
        Ok(runs.into_iter().map(|run| run.member).collect())
    }

    pub(super) fn display(&mut self, kind: Kind, exprs: &[Expr]) -> Lowered<Value> {
        let members = exprs.iter().map(|expr| self.member(expr));
        Ok(Value::list(kind, members.collect::<Lowered<Vec<_>>>()?))
    }

    fn member(&mut self, expr: &Expr) -> Lowered<Value> {
        let member = self.value(expr)?;
        self.check_value(&member)?;
        Ok(member)
    }

    /// An index, or a bound of a range or a slice.
    pub(super) fn bound(&mut self, expr: &Expr) -> Lowered<Term> {
        let bound = self.member(expr)?;
        self.number(bound)
    }

    /// `first + …`, for lists.
    pub(super) fn joined(
        &mut self,
        kind: Kind,
        first: Value,
        rest: &[(Op, Expr)],
    ) -> Lowered<Value> {
        let mut runs = self.runs(first)?;
        for (op, list) in rest {
            let list = self.value(list)?;
            if *op != Op::Add || kind == Kind::Range || list.kind() != Some(kind) {
                return Err(Unsupported("it does arithmetic on a list, other than to join two"));
            }
            runs.extend(self.runs(list)?);
        }
        Ok(Value::List(kind, runs))
    }

    pub(super) fn comprehension(&mut self, loops: &Comprehension) -> Lowered<Vec<Run<Value>>> {
        self.turns(&loops.target, &loops.iterable, &loops.clauses, &loops.element)
    }

    /// What the later clauses give, for each run of a list in turn.
    fn turns(
        &mut self,
        target: &Target,
        list: &Expr,
        later: &[Clause],
        element: &Expr,
    ) -> Lowered<Vec<Run<Value>>> {
        let list = self.iterable(list)?;
        let mut runs = Vec::new();
        for Run { steps, member } in self.runs(list)? {
            runs.extend(self.behind(&steps, |this| {
                this.unpack(target, member)?;
                this.clauses(later, element)
            })?);
        }
        Ok(runs)
    }

    fn clauses(&mut self, clauses: &[Clause], element: &Expr) -> Lowered<Vec<Run<Value>>> {
        match clauses {
            [] => Ok(vec![Run::single(self.member(element)?)]),
            [Clause::For(target, list), later @ ..] => self.turns(target, list, later, element),
            [Clause::If(filter), later @ ..] => match self.condition(filter)? {
                Condition::Constant(false) => Ok(Vec::new()),
                Condition::Constant(true) => self.clauses(later, element),
                filter => {
                    self.check(&filter.clone().into())?;
                    self.behind(&[Step::only_if(filter)], |this| this.clauses(later, element))
                }
            },
        }
    }

    /// The runs that `inner` gives, each with these steps before its own.
    fn behind(
        &mut self,
        steps: &[Step],
        inner: impl FnOnce(&mut Self) -> Lowered<Vec<Run<Value>>>,
    ) -> Lowered<Vec<Run<Value>>> {
        self.spend(1)?;
        let mut runs = self.within(steps, inner)?;
        if !steps.is_empty() {
            for run in &mut runs {
                run.steps.splice(..0, steps.iter().cloned());
                *run = self.copy(run, |survey, run| survey.run(run, Value::survey))?;
            }
        }
        Ok(runs)
    }

    fn unpack(&mut self, target: &Target, value: Value) -> Lowered<()> {
        match target {
            Target::Name(slot) => self.bind(*slot, value),
            Target::Unpack(targets, _) => {
                let members = self.members(value)?;
                if members.len() != targets.len() {
                    return Err(Unsupported("it unpacks a list of another length"));
                }
                for (target, member) in targets.iter().zip(members) {
                    self.unpack(target, member)?;
                }
            }
        }
        Ok(())
    }

    /// The numbers of a range, or the entries of `sequence` at them.
    pub(super) fn progression(
        &mut self,
        sequence: Option<Sequence>,
        first: Term,
        stop: Option<Term>,
        step: Term,
    ) -> Lowered<Vec<Run<Value>>> {
        let member = |index: Term| match sequence {
            Some(sequence) => Value::Number(Term::Entry(sequence, index.into())),
            None => Value::Number(index),
        };
        let range = Range { index: self.new_index(), first, stop, step };
        if self.style == Style::Unrolled
            && let Some(length) = self.facts.constant(&range.end().minus(&range.first))
            && let Some(step) = self.facts.constant(&range.step).filter(|&step| step != 0)
        {
            let offsets = sequence::range(&[0, length, step], Span::NOWHERE).or(Err(TOO_LARGE))?;
            let mut runs = Vec::new();
            for offset in offsets {
                let first = self.copy(&range.first, Survey::term)?;
                let index = self.arithmetic(first, [(Op::Add, Term::Number(offset))]);
                runs.push(Run::single(member(index)));
            }
            return Ok(runs);
        }
        if !self.facts.is_positive(&range.step) {
            return Err(BAD_STEP);
        }
        let member = member(Term::Index(range.index));
        Ok(vec![Run { steps: vec![Step::For(range.into())], member }])
    }

    pub(super) fn index(&mut self, list: &Expr, index: &Expr) -> Lowered<Value> {
        let list = self.value(list)?;
        if let Value::Tail(sequence, first) = list {
            let index = self.term(index)?;
            return Ok(Value::Number(Term::Entry(sequence, self.place(first, index)?.into())));
        }
        let members = self.members(list)?;
        let index = self.bound(index)?;
        let Some(index) = self.facts.constant(&index) else {
            return self.looked_up(members, &index);
        };
        let place = if index < 0 { index + members.len() as i128 } else { index };
        let member = usize::try_from(place).ok().and_then(|place| members.into_iter().nth(place));
        Ok(member.unwrap_or(Value::Number(Term::Undefined)))
    }

    /// The member at an index that varies, as a sum in which all others are left out.
    fn looked_up(&mut self, members: Vec<Value>, index: &Term) -> Lowered<Value> {
        let length = members.len() as i128;
        let run = |this: &mut Self, tests: [(Relation, i128); 2], member| {
            let mut either = Vec::new();
            for (relation, number) in tests {
                let index = this.copy(index, Survey::term)?;
                either.push(this.compare(relation, index, Term::Number(number)));
            }
            Ok(Run { steps: vec![Step::only_if(Condition::Or(either))], member })
        };
        let outside = [(Relation::Less, -length), (Relation::AtLeast, length)];
        let mut runs = vec![run(self, outside, Term::Undefined)?];
        for (at, member) in (0..).zip(members) {
            let member = self.number(member)?;
            runs.push(run(self, [(Relation::Equal, at), (Relation::Equal, at - length)], member)?);
        }
        Ok(Value::Number(Term::Fold(Fold::Sum, runs)))
    }

    /// The place in `x` or `g` of an index into its tail from `first` on. A negative index counts
    /// from the end.
    fn place(&mut self, first: i128, index: Term) -> Lowered<Term> {
        let zero = Term::Number(0);
        match (first, self.facts.is_ordered(&zero, &index)) {
            (0, true) => return Ok(index),
            (_, true) => return Ok(self.arithmetic(Term::Number(first), [(Op::Add, index)])),
            (0, false) => {}
            (_, false) => return Err(Unsupported("it counts from the end of a slice")),
        }
        let operations = match self.copy(&index, Survey::term)? {
            Term::Negative(back) => vec![(Op::Subtract, *back)],
            Term::Arithmetic(first, rest)
                if rest.iter().all(|(op, _)| matches!(op, Op::Add | Op::Subtract)) =>
            {
                [(Op::Add, *first)].into_iter().chain(rest).collect()
            }
            other => vec![(Op::Add, other)],
        };
        let from_end = self.arithmetic(self.letter(Term::HeapCount)?, operations);
        if self.facts.is_positive(&zero.minus(&index)) {
            return Ok(from_end);
        }
        let is_negative = self.compare(Relation::Less, index.clone(), zero);
        Ok(Term::Choice(is_negative.into(), Box::new([from_end, self.copy(&index, Survey::term)?])))
    }

    pub(super) fn slice(&mut self, list: &Expr, exprs: &[Option<Expr>; 3]) -> Lowered<Value> {
        let list = self.value(list)?;
        let mut bounds = [None, None, None];
        for (bound, expr) in bounds.iter_mut().zip(exprs) {
            *bound = expr.as_ref().map(|expr| self.bound(expr)).transpose()?;
        }
        if let Value::Tail(sequence, first) = list
            && (self.style == Style::AsWritten || self.facts.games.or_more)
        {
            return self.slice_of_tail(sequence, first, bounds);
        }
        let mut numbers = [None; 3];
        for (number, bound) in numbers.iter_mut().zip(&bounds) {
            let varies = Unsupported("it slices a list at a place that varies");
            *number = bound.as_ref().map(|at| self.facts.constant(at).ok_or(varies)).transpose()?;
        }
        let kind = list.kind().unwrap_or(Kind::List);
        let members = self.members(list)?;
        let places = sequence::places(members.len(), numbers, Span::NOWHERE).or(Err(BAD_STEP))?;
        let places = places.map(|place| usize::try_from(place).expect("it is in the list"));
        Ok(Value::list(kind, places.map(|place| members[place].clone())))
    }

    fn slice_of_tail(
        &mut self,
        sequence: Sequence,
        first: i128,
        [start, stop, step]: [Option<Term>; 3],
    ) -> Lowered<Value> {
        let step = step.unwrap_or(Term::Number(1));
        if !self.facts.is_positive(&step) {
            return Err(BAD_STEP);
        }
        let clamped = |fold, a, b| Term::Fold(fold, vec![Run::single(a), Run::single(b)]);
        let start = match self.place(first, start.unwrap_or(Term::Number(0)))? {
            start if self.facts.is_ordered(&Term::Number(0), &start) => start,
            start => clamped(Fold::Max, start, Term::Number(0)),
        };
        let stop = match stop.map(|stop| self.place(first, stop)).transpose()? {
            None => None,
            Some(stop) if self.facts.is_ordered(&Term::HeapCount, &stop) => None,
            Some(stop) if self.facts.is_ordered(&stop, &Term::HeapCount) => Some(stop),
            Some(stop) => Some(clamped(Fold::Min, stop, Term::HeapCount)),
        };
        if let (Term::Number(first), None, Term::Number(1)) = (&start, &stop, &step) {
            return Ok(Value::Tail(sequence, *first));
        }
        Ok(Value::List(Kind::List, self.progression(Some(sequence), start, stop, step)?))
    }
}
