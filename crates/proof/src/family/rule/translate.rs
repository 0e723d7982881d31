//! Gives each part of a formula's typed core its value as a function of a marked word.

use std::collections::BTreeMap;

use moore_formula::typed::{Condition, Fold, Relation, Run, Step, Term, Typed};

use super::{
    items::{self, Item},
    machine::{ALPHABET, END_MARK, FIRST_LOOP_MARK, Machine},
    number::Number,
    operators, places,
    setting::{Context, Found, unsupported},
    tally::Count,
};
use crate::family::word::Letter;

/// The machine that gives 1 where `rule` is true and 0 where it is false, on words with no marks.
pub(super) fn truth_of(rule: &Typed<Condition>, context: &Context<'_>) -> Found<Machine> {
    if rule.may_read_unset {
        return unsupported("it reads a variable that may have no value");
    }
    let translator = Translator { context, indices: BTreeMap::new() };
    let mut truth = translator.truth(&rule.body)?;
    for check in &rule.checks {
        let errors = items::errors(&translator.item(check)?, context)?;
        truth = truth.join(&errors, |truth, _| Ok(truth), context)?;
    }
    if context.setting.last_heaps == 0 {
        return Ok(truth);
    }
    let end = Number::count(Count::HeapsBefore(END_MARK), context)?
        .shifted(context.setting.last_heaps as i128, context)?;
    let heaps = Number::count(Count::Heaps, context)?;
    let is_there = operators::compare(Relation::Equal, &end, &heaps, context)?;
    items::any(&Item { marks: vec![END_MARK], is_there, value: truth.into() }, context)
}

struct Translator<'a> {
    context: &'a Context<'a>,
    /// The mark and the value of each index that may be read here.
    indices: BTreeMap<usize, (Letter, Number)>,
}

impl Translator<'_> {
    fn number(&self, term: &Term) -> Found<Number> {
        let context = self.context;
        let negative = |number| Number::constant(0, context)?.plus(-1, number, context);
        match term {
            Term::Number(number) => Number::constant(*number, context),
            Term::HeapCount => Number::count(Count::Heaps, context),
            Term::HeapsPerMove | Term::Cap | Term::Name(_) => unreachable!("it was unrolled"),
            Term::Index(index) => Ok(self.indices[index].1.clone()),
            Term::Entry(sequence, index) => places::entry(*sequence, &self.number(index)?, context),
            Term::Negative(operand) => negative(&self.number(operand)?),
            Term::Absolute(operand) => {
                let number = self.number(operand)?;
                let is_negative = number.is_below(&Number::constant(0, context)?, context)?;
                Number::choice(&is_negative, &negative(&number)?, &number, context)
            }
            Term::Arithmetic(first, rest) => {
                rest.iter().try_fold(self.number(first)?, |left, (op, right)| {
                    operators::binary(*op, &left, &self.number(right)?, context)
                })
            }
            Term::Indicator(condition) => self.truth(condition).map(Number::from),
            Term::Choice(condition, branches) => {
                let [a, b] = &**branches;
                Number::choice(&self.truth(condition)?, &self.number(a)?, &self.number(b)?, context)
            }
            Term::Fold(fold, runs) => self.fold(*fold, runs),
            Term::Undefined => Machine::by_case(|_| None, context).map(Number::from),
        }
    }

    fn truth(&self, condition: &Condition) -> Found<Machine> {
        let context = self.context;
        let constant = |truth: bool| Machine::by_case(|_| Some(truth.into()), context);
        match condition {
            Condition::Constant(truth) => constant(*truth),
            Condition::Compare(relation, sides) => {
                let [a, b] = &**sides;
                operators::compare(*relation, &self.number(a)?, &self.number(b)?, context)
            }
            Condition::Not(inner) => operators::not(&self.truth(inner)?, context),
            Condition::And(parts) | Condition::Chain(parts) => {
                parts.iter().try_fold(constant(true)?, |all, part| {
                    all.select(&self.truth(part)?, &all, context)
                })
            }
            Condition::Or(parts) | Condition::Among(parts) => {
                parts.iter().try_fold(constant(false)?, |any, part| {
                    any.select(&any, &self.truth(part)?, context)
                })
            }
            Condition::Choice(parts) => {
                let [condition, a, b] = &**parts;
                self.truth(condition)?.select(&self.truth(a)?, &self.truth(b)?, context)
            }
            Condition::ForSome(run) => self.for_some(&run.steps, run.member.clone()),
            Condition::ForEvery(run) => {
                let fails = Condition::Not(run.member.clone().into());
                operators::not(&self.for_some(&run.steps, fails)?, context)
            }
            Condition::Columns(..) => unsupported("it calls `columns`"),
        }
    }

    fn for_some(&self, steps: &[Step], test: Condition) -> Found<Machine> {
        let item = self.item(&Run { steps: steps.to_vec(), member: test.into() })?;
        items::any(&item, self.context)
    }

    fn fold(&self, fold: Fold, runs: &[Run<Term>]) -> Found<Number> {
        let context = self.context;
        let items = runs.iter().map(|run| self.item(run)).collect::<Found<Vec<_>>>()?;
        match (fold, &items[..]) {
            (Fold::Sum, _) => items::sum(&items, context),
            (Fold::NimSum, _) => items::nim_sum(&items, context),
            // Numbers that are written out can be compared though they have no bound.
            (_, [first, rest @ ..]) if runs.iter().all(|run| run.steps.is_empty()) => {
                rest.iter().try_fold(first.value.clone(), |best, item| {
                    operators::binary(fold.op(), &best, &item.value, context)
                })
            }
            _ => items::extreme(&items, fold.op(), context),
        }
    }

    /// Each loop of the run takes a mark other than those of the indices that it reads.
    fn item(&self, run: &Run<Term>) -> Found<Item> {
        let context = self.context;
        let read =
            run.free_indices().into_iter().map(|index| (index, self.indices[&index].clone()));
        let mut inner = Translator { context, indices: read.collect() };
        let mut marks = Vec::new();
        let mut is_there = Machine::by_case(|_| Some(1), context)?;
        for step in &run.steps {
            let passes = match step {
                Step::If(filter) => inner.truth(filter)?,
                Step::For(range) => {
                    let mark = inner.free_mark()?;
                    let [first, end, step] =
                        [&range.first, range.end(), &range.step].map(|bound| inner.number(bound));
                    let (has_turn, index) = places::turn(mark, [first?, end?, step?], context)?;
                    marks.push(mark);
                    inner.indices.insert(range.index, (mark, index));
                    has_turn
                }
            };
            is_there = is_there.select(&passes, &is_there, context)?;
        }
        Ok(Item { marks, is_there, value: inner.number(&run.member)? })
    }

    fn free_mark(&self) -> Found<Letter> {
        let is_free = |mark: &Letter| self.indices.values().all(|(taken, _)| taken != mark);
        match (FIRST_LOOP_MARK..ALPHABET).find(is_free) {
            Some(mark) => Ok(mark),
            None => unsupported("it nests more than three loops over the heaps"),
        }
    }
}
