//! Walks a formula's tree, and gives each part its value as a function of a marked word.

mod calls;
mod loops;

use std::collections::{BTreeMap, BTreeSet};

use moore_formula::{Comparison, Op, Tree};
use moore_rules::HeapsTouched;

use super::{
    items,
    machine::{END_MARK, FIRST_LOOP_MARK, Machine},
    number::Number,
    operators,
    setting::{Context, Found, unsupported},
    slices,
    tally::Count,
    value::{Kind, Run, Source, Value},
};
use crate::family::word::Letter;

/// The machine that gives 1 where `rule` is true and 0 where it is false, on words with no marks.
pub(super) fn truth_of(rule: &Tree, context: &Context<'_>) -> Found<Machine> {
    let mut translator = Translator {
        context,
        variables: BTreeMap::new(),
        assigned: BTreeSet::new(),
        next_mark: FIRST_LOOP_MARK,
    };
    let truth = translator.truth(rule)?;
    if context.setting.last_heaps == 0 {
        return Ok(truth);
    }
    let end = Number::count(Count::HeapsBefore(END_MARK), context)?
        .shifted(context.setting.last_heaps as i128, context)?;
    let heaps = Number::count(Count::Heaps, context)?;
    let is_there = operators::compare(Comparison::Equal, &end, &heaps, context)?;
    let item = items::Item { marks: vec![END_MARK], is_there, value: Value::Number(truth.into()) };
    items::any(&[item], |truth| truth.clone().into_number()?.truth(context), context)
}

struct Translator<'a> {
    context: &'a Context<'a>,
    /// The variables that are sure to have a value here.
    variables: BTreeMap<usize, Value>,
    /// Those that a `:=` has assigned, wherever it was.
    assigned: BTreeSet<usize>,
    /// The mark for a loop that begins here.
    next_mark: Letter,
}

impl Translator<'_> {
    fn number(&mut self, tree: &Tree) -> Found<Number> {
        self.value(tree)?.into_number()
    }

    fn truth(&mut self, tree: &Tree) -> Found<Machine> {
        self.number(tree)?.truth(self.context)
    }

    /// Translates a part that may be skipped, so that what it assigns cannot be read after it.
    fn optional<T>(&mut self, part: impl FnOnce(&mut Self) -> Found<T>) -> Found<T> {
        self.context.meter.spend(self.variables.len())?;
        let variables = self.variables.clone();
        let next_mark = self.next_mark;
        let result = part(self);
        self.variables = variables;
        self.next_mark = next_mark;
        result
    }

    fn value(&mut self, tree: &Tree) -> Found<Value> {
        let context = self.context;
        let heaps = || Number::count(Count::Heaps, context);
        let number = match tree {
            &Tree::Number(number) => Number::constant(number, context),
            &Tree::Truth(truth) => Number::constant(truth.into(), context),
            Tree::Heaps => return Ok(Value::Run(Run::whole(Source::Heaps))),
            Tree::Gaps => return Ok(Value::Run(Run::whole(Source::Gaps))),
            Tree::HeapCount => heaps(),
            Tree::HeapsPerMove => match context.family.heaps_per_move() {
                HeapsTouched::Fixed(count) => Number::constant(count.into(), context),
                HeapsTouched::AllBut(spared) => heaps()?.shifted(-i128::from(spared), context),
                _ => unsupported("its `k` is of a kind that this method does not know"),
            },
            Tree::Cap => Number::constant(context.family.cap().into(), context),
            Tree::Variable(variable) => {
                let unset = || unsupported("it reads a variable that may have no value");
                return self.variables.get(&variable.id).cloned().map_or_else(unset, Ok);
            }
            Tree::Assign(variable, value) => return self.assign(variable.id, value),
            Tree::Unary(operator, operand) => {
                operators::unary(*operator, &self.number(operand)?, context)
            }
            Tree::Arithmetic(first, rest) => self.arithmetic(first, rest),
            Tree::Comparisons(first, rest) => self.comparisons(first, rest).map(Number::from),
            Tree::And(operands) => self.short_circuit(false, operands),
            Tree::Or(operands) => self.short_circuit(true, operands),
            Tree::Conditional { condition, if_true, if_false } => {
                let condition = self.truth(condition)?;
                let if_true = self.optional(|this| this.number(if_true))?;
                let if_false = self.optional(|this| this.number(if_false))?;
                Number::choice(&condition, &if_true, &if_false, context)
            }
            Tree::List(members) => return self.list(Kind::List, members),
            Tree::Tuple(members) => return self.list(Kind::Tuple, members),
            Tree::ListComprehension(..) => return self.known_list(tree),
            Tree::Index(list, index) => self.index(list, index),
            Tree::Slice(list, bounds) => return self.slice(list, bounds),
            Tree::Call { function, arguments, keyword } => {
                return self.call(*function, arguments, keyword.as_deref());
            }
            _ => unsupported("it has a generator that is not reduced, or an unknown construct"),
        };
        number.map(Value::Number)
    }

    fn assign(&mut self, variable: usize, value: &Tree) -> Found<Value> {
        let value = self.value(value)?;
        // A second assignment could carry a value from one turn of a loop to the next.
        if !self.assigned.insert(variable) {
            return unsupported("it assigns to a variable more than once");
        }
        self.variables.insert(variable, value.clone());
        Ok(value)
    }

    fn arithmetic(&mut self, first: &Tree, rest: &[(Op, Tree)]) -> Found<Number> {
        rest.iter().try_fold(self.number(first)?, |left, (op, right)| {
            operators::binary(*op, &left, &self.number(right)?, self.context)
        })
    }

    /// The first operand whose truth is `stops_at`, or else the last.
    fn short_circuit(&mut self, stops_at: bool, operands: &[Tree]) -> Found<Number> {
        let context = self.context;
        let first = self.number(&operands[0])?;
        self.optional(|this| {
            operands[1..].iter().try_fold(first, |earlier, operand| {
                let later = this.number(operand)?;
                let (if_true, if_false) =
                    if stops_at { (&earlier, &later) } else { (&later, &earlier) };
                Number::choice(&earlier.truth(context)?, if_true, if_false, context)
            })
        })
    }

    fn comparisons(&mut self, first: &Tree, rest: &[(Comparison, Tree)]) -> Found<Machine> {
        let context = self.context;
        let mut left = self.value(first)?;
        let holds = self.comparison(&mut left, &rest[0], rest.len() == 1)?;
        self.optional(|this| {
            (1..rest.len()).try_fold(holds, |holds, at| {
                let next = this.comparison(&mut left, &rest[at], at + 1 == rest.len())?;
                holds.select(&next, &holds, context)
            })
        })
    }

    /// One link of a chain. Its right side becomes `left`, for the next.
    fn comparison(
        &mut self,
        left: &mut Value,
        (comparison, right): &(Comparison, Tree),
        is_last: bool,
    ) -> Found<Machine> {
        let context = self.context;
        let negated_if = |is_negated: bool, truth: Machine| {
            if is_negated { operators::not(&truth, context) } else { Ok(truth) }
        };
        if is_last && matches!(comparison, Comparison::In | Comparison::NotIn) {
            let found =
                items::any(&self.items(right)?, |item| left.equals(item, context), context)?;
            let found = found.join(&left.errors(context)?, |found, _| Ok(found), context)?;
            return negated_if(*comparison == Comparison::NotIn, found);
        }
        let right = self.value(right)?;
        let left = std::mem::replace(left, right.clone());
        if matches!(comparison, Comparison::Equal | Comparison::NotEqual) {
            return negated_if(*comparison == Comparison::NotEqual, left.equals(&right, context)?);
        }
        operators::compare(*comparison, &left.into_number()?, &right.into_number()?, context)
    }

    fn list(&mut self, kind: Kind, members: &[Tree]) -> Found<Value> {
        let members = members.iter().map(|member| self.value(member));
        Ok(Value::List(kind, members.collect::<Found<_>>()?))
    }

    fn index(&mut self, list: &Tree, index: &Tree) -> Found<Number> {
        let context = self.context;
        let list = self.value(list)?;
        let index = self.number(index)?;
        let members = match &list {
            Value::Run(run) => return run.as_whole()?.at(&index, context),
            Value::List(_, members) => members,
            Value::Number(_) => return unsupported("it indexes a number"),
        };
        let mut chosen = Number::from(Machine::by_case(|_| None, context)?);
        for (at, member) in (0..).zip(members) {
            let is_at = |at| Value::Number(index.clone()).equals(&Value::Number(at), context);
            let from_start = is_at(Number::constant(at, context)?)?;
            let from_end = is_at(Number::constant(at - members.len() as i128, context)?)?;
            let is_chosen = from_start.join(&from_end, |a, b| Ok(a | b), context)?;
            chosen = Number::choice(&is_chosen, &member.clone().into_number()?, &chosen, context)?;
        }
        chosen.plus(1, &list.errors(context)?.into(), context)
    }

    fn slice(&mut self, list: &Tree, bounds: &[Option<Tree>; 3]) -> Found<Value> {
        let Value::Run(run) = self.value(list)? else {
            return unsupported("it slices a list other than `x` and `g`");
        };
        let mut numbers = [None, None, None];
        for (number, bound) in numbers.iter_mut().zip(bounds) {
            *number = bound.as_ref().map(|bound| self.number(bound)).transpose()?;
        }
        slices::slice(run, numbers, self.context)
    }
}
