//! The plain evaluator. It walks the tree as Python would, and so defines what a formula means.

use std::{cmp::Ordering, ops::ControlFlow};

use moore_rules::{Heap, Position};

use crate::{
    ErrorKind, FormulaError, MAX_SIZE, Op,
    error::Result,
    formula::Parameters,
    meter::Meter,
    sequence::{self, Kind},
    syntax::{Builtin, Clause, Comparison, Comprehension, Expr, Form, Names, Span, Target, Unary},
    value::{Datum, arithmetic},
};

/// The most steps at one position. It is well above the limit on unrolling, so that whatever
/// compiles can also be interpreted.
const MAX_STEPS: usize = 10 * MAX_SIZE;

pub(crate) fn evaluate(
    tree: &Expr,
    names: &Names,
    parameters: Parameters,
    heaps: &[Heap],
    meter: &mut Meter<'_>,
) -> Result<Datum> {
    let list = |numbers: &[Heap]| {
        Datum::sequence(
            Kind::List,
            numbers.iter().map(|&heap| Datum::Number(heap.into())).collect(),
            tree.span,
        )
    };
    let position = Position::sorting(heaps);
    let mut variables = vec![Some(list(position.heaps())?), Some(list(&position.gaps())?)];
    variables.extend(parameters.numbers().map(|number| number.map(Datum::Number)));
    variables.resize(names.variables, None);
    let mut interpreter = Interpreter { names, variables, steps: 0, meter: meter.fork() };
    let value = interpreter.value(tree);
    meter.advance(interpreter.steps)?;
    value
}

struct Interpreter<'a> {
    names: &'a Names,
    variables: Vec<Option<Datum>>,
    steps: usize,
    meter: Meter<'a>,
}

type Flow = Result<ControlFlow<()>>;
type Consumer<'c, 'a> = &'c mut dyn FnMut(&mut Interpreter<'a>, Datum) -> Flow;

const GO_ON: Flow = Ok(ControlFlow::Continue(()));

impl<'a> Interpreter<'a> {
    fn spend(&mut self, steps: usize, span: Span) -> Result<()> {
        self.steps += steps;
        self.meter.advance(steps)?;
        if steps > 1 {
            self.meter.make_room(steps * size_of::<Datum>())?;
        }
        if self.steps > MAX_STEPS { Err(FormulaError::too_large(span)) } else { Ok(()) }
    }

    fn value(&mut self, expr: &Expr) -> Result<Datum> {
        let value = self.unmetered(expr)?;
        // Making a list takes a step for each item, but naming one does not.
        let made = if matches!(expr.form, Form::Name(_)) { 0 } else { value.extent().size };
        self.spend(1 + made, expr.span)?;
        Ok(value)
    }

    fn number(&mut self, expr: &Expr) -> Result<i128> {
        self.value(expr)?.number(expr.span)
    }

    fn unmetered(&mut self, expr: &Expr) -> Result<Datum> {
        let span = expr.span;
        match &expr.form {
            &Form::Number(number) => Ok(Datum::Number(number)),
            &Form::Truth(truth) => Ok(Datum::Truth(truth)),
            &Form::Name(mention) => {
                self.variables[self.names.slot(mention)].clone().ok_or_else(|| {
                    FormulaError::new(ErrorKind::Name, span, "this name has no value yet")
                })
            }
            Form::Assign(mention, value) => {
                let value = self.value(value)?;
                Ok(self.variables[self.names.slot(*mention)].insert(value).clone())
            }
            Form::Unary(Unary::Not, operand) => Ok(Datum::Truth(!self.value(operand)?.is_true())),
            Form::Unary(Unary::Plus, operand) => Ok(Datum::Number(self.number(operand)?)),
            Form::Unary(Unary::Invert, operand) => Ok(Datum::Number(!self.number(operand)?)),
            Form::Unary(Unary::Minus, operand) => {
                arithmetic(Op::Subtract, 0, self.number(operand)?, span).map(Datum::Number)
            }
            Form::Arithmetic(first, rest) => {
                rest.iter().try_fold(self.value(first)?, |left, (op, right)| {
                    self.spend(left.extent().size, span)?;
                    left.apply(*op, &self.value(right)?, first.span.to(right.span))
                })
            }
            Form::Comparisons(first, rest) => self.comparisons(first, rest).map(Datum::Truth),
            Form::ShortCircuit { stops_at, operands } => {
                let mut value = self.value(&operands[0])?;
                for operand in &operands[1..] {
                    if value.is_true() == *stops_at {
                        break;
                    }
                    value = self.value(operand)?;
                }
                Ok(value)
            }
            Form::Conditional { condition, if_true, if_false } => {
                let chosen = if self.value(condition)?.is_true() { if_true } else { if_false };
                self.value(chosen)
            }
            Form::Display(kind, items) => Datum::sequence(
                *kind,
                items.iter().map(|item| self.value(item)).collect::<Result<_>>()?,
                span,
            ),
            Form::ListComprehension(comprehension) => {
                let mut items = Vec::new();
                let _ = self.comprehend(comprehension, &mut |_, item| {
                    items.push(item);
                    GO_ON
                })?;
                Datum::sequence(Kind::List, items, span)
            }
            Form::Generator(_) => Err(sequence::stray_generator(span)),
            Form::Index(list, index) => {
                self.value(list)?.into_sequence(list.span)?.item(self.number(index)?, span)
            }
            Form::Slice(list, parts) => {
                let list = self.value(list)?.into_sequence(list.span)?;
                let mut numbers = [None; 3];
                for (number, part) in numbers.iter_mut().zip(&**parts) {
                    *number = part.as_ref().map(|part| self.number(part)).transpose()?;
                }
                Datum::sequence(list.kind, list.sliced(numbers, span)?, span)
            }
            Form::Call { function, arguments, keyword } => {
                self.call(*function, arguments, keyword.as_deref(), span)
            }
        }
    }

    fn comparisons(&mut self, first: &Expr, rest: &[(Comparison, Expr)]) -> Result<bool> {
        let (mut left, mut left_span) = (self.value(first)?, first.span);
        for (at, (comparison, operand)) in rest.iter().enumerate() {
            let span = left_span.to(operand.span);
            if let (Comparison::In | Comparison::NotIn, true) = (comparison, at + 1 == rest.len()) {
                let found = self.any(operand, |item| left.equals(item, span))?;
                return Ok(found == (*comparison == Comparison::In));
            }
            let right = self.value(operand)?;
            self.spend(right.extent().size, span)?;
            let holds = match comparison {
                Comparison::Equal => left.equals(&right, span)?,
                Comparison::NotEqual => !left.equals(&right, span)?,
                Comparison::Less => left.order(&right, span)?.is_lt(),
                Comparison::LessOrEqual => left.order(&right, span)?.is_le(),
                Comparison::Greater => left.order(&right, span)?.is_gt(),
                Comparison::GreaterOrEqual => left.order(&right, span)?.is_ge(),
                Comparison::In | Comparison::NotIn => {
                    let items = right.clone().into_sequence(operand.span)?.items;
                    let found = items
                        .iter()
                        .try_fold(false, |found, item| Ok(found || left.equals(item, span)?))?;
                    found == (*comparison == Comparison::In)
                }
            };
            if !holds {
                return Ok(false);
            }
            (left, left_span) = (right, operand.span);
        }
        Ok(true)
    }

    /// Feeds the items of a list or a generator to `consumer`. A generator runs no further than asked.
    fn iterate(&mut self, iterable: &Expr, consumer: Consumer<'_, 'a>) -> Flow {
        if let Form::Generator(comprehension) = &iterable.form {
            return self.comprehend(comprehension, consumer);
        }
        for item in &*self.value(iterable)?.into_sequence(iterable.span)?.items {
            self.spend(1 + item.extent().size, iterable.span)?;
            if consumer(self, item.clone())?.is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
        GO_ON
    }

    fn comprehend(&mut self, comprehension: &Comprehension, consumer: Consumer<'_, 'a>) -> Flow {
        comprehension.locals.iter().for_each(|&slot| self.variables[slot] = None);
        self.clauses(&comprehension.clauses, &comprehension.element, consumer)
    }

    fn clauses(&mut self, clauses: &[Clause], element: &Expr, consumer: Consumer<'_, 'a>) -> Flow {
        match clauses {
            [] => {
                let item = self.value(element)?;
                self.spend(item.extent().size, element.span)?;
                consumer(self, item)
            }
            [Clause::If(condition), rest @ ..] => {
                if self.value(condition)?.is_true() {
                    self.clauses(rest, element, consumer)
                } else {
                    GO_ON
                }
            }
            [Clause::For(target, iterable), rest @ ..] => {
                self.iterate(iterable, &mut |this, item| {
                    this.bind(target, item)?;
                    this.clauses(rest, element, consumer)
                })
            }
        }
    }

    fn bind(&mut self, target: &Target, value: Datum) -> Result<()> {
        match target {
            Target::Name(slot) => self.variables[*slot] = Some(value),
            Target::Unpack(targets, span) => {
                let items = value.into_sequence(*span)?.items;
                if items.len() != targets.len() {
                    return Err(sequence::wrong_length(targets.len(), items.len(), *span));
                }
                targets
                    .iter()
                    .zip(&*items)
                    .try_for_each(|(target, item)| self.bind(target, item.clone()))?;
            }
        }
        Ok(())
    }

    fn any(&mut self, iterable: &Expr, test: impl Fn(&Datum) -> Result<bool>) -> Result<bool> {
        let stop_if_found =
            &mut |_: &mut Self, item| if test(&item)? { Ok(ControlFlow::Break(())) } else { GO_ON };
        Ok(self.iterate(iterable, stop_if_found)?.is_break())
    }

    fn items(&mut self, iterable: &Expr) -> Result<Vec<Datum>> {
        let mut items = Vec::new();
        let _ = self.iterate(iterable, &mut |_, item| {
            items.push(item);
            GO_ON
        })?;
        Ok(items)
    }

    fn numbers(&mut self, iterable: &Expr) -> Result<Vec<i128>> {
        self.items(iterable)?.iter().map(|item| item.number(iterable.span)).collect()
    }

    fn call(
        &mut self,
        function: Builtin,
        arguments: &[Expr],
        keyword: Option<&Expr>,
        span: Span,
    ) -> Result<Datum> {
        let kind = if function == Builtin::Tuple { Kind::Tuple } else { Kind::List };
        let [first, rest @ ..] = arguments else { return Datum::sequence(kind, Vec::new(), span) };
        Ok(match function {
            Builtin::Abs => {
                let number = self.number(first)?;
                Datum::Number(number.max(arithmetic(Op::Subtract, 0, number, span)?))
            }
            Builtin::All => Datum::Truth(!self.any(first, |item| Ok(!item.is_true()))?),
            Builtin::Any => Datum::Truth(self.any(first, |item| Ok(item.is_true()))?),
            Builtin::Len => {
                Datum::Number(self.value(first)?.into_sequence(first.span)?.items.len() as i128)
            }
            Builtin::List | Builtin::Tuple => Datum::sequence(kind, self.items(first)?, span)?,
            Builtin::Xor => {
                Datum::Number(self.numbers(first)?.into_iter().fold(0, |sum, number| sum ^ number))
            }
            Builtin::Columns => {
                let (numbers, modulus) = (self.numbers(first)?, self.number(&rest[0])?);
                if modulus < 1 || numbers.iter().any(|&number| number < 0) {
                    let message =
                        "`columns` needs numbers that are not negative, and a positive modulus";
                    return Err(sequence::value_error(span, message));
                }
                Datum::Truth(moore_theory::columns(
                    numbers.iter().map(|n| n.unsigned_abs()),
                    modulus.unsigned_abs(),
                ))
            }
            Builtin::Range => {
                let numbers: Vec<i128> = arguments
                    .iter()
                    .map(|argument| self.number(argument))
                    .collect::<Result<_>>()?;
                let items = sequence::range(&numbers, span)?.into_iter().map(Datum::Number);
                Datum::sequence(Kind::Range, items.collect(), span)?
            }
            Builtin::Sum => {
                let items = self.items(first)?;
                let start = rest.first().map_or(Ok(Datum::Number(0)), |start| self.value(start))?;
                items.iter().try_fold(start, |sum, item| {
                    self.spend(sum.extent().size, span)?;
                    sum.apply(Op::Add, item, span)
                })?
            }
            Builtin::Min | Builtin::Max => {
                let items = match rest {
                    [] => self.items(first)?,
                    _ => arguments
                        .iter()
                        .map(|argument| self.value(argument))
                        .collect::<Result<_>>()?,
                };
                let default = keyword.map(|default| self.value(default)).transpose()?;
                let better =
                    if function == Builtin::Min { Ordering::Less } else { Ordering::Greater };
                let Some((best, others)) = items.split_first() else {
                    return default.ok_or_else(|| {
                        sequence::value_error(span, "an empty list has no least or greatest item")
                    });
                };
                let keep_better = |best, item| {
                    Ok(if Datum::order(item, best, span)? == better { item } else { best })
                };
                others.iter().try_fold(best, keep_better)?.clone()
            }
            Builtin::Sorted => {
                let items = self.items(first)?;
                let reverse = keyword
                    .map(|reverse| self.value(reverse))
                    .transpose()?
                    .is_some_and(|r| r.is_true());
                let out_of_order = if reverse { Ordering::Less } else { Ordering::Greater };
                Datum::sequence(Kind::List, merge_sort(&items, out_of_order, span)?, span)?
            }
        })
    }
}

/// A stable sort. The standard one cannot be told that two items have no order.
fn merge_sort(items: &[Datum], out_of_order: Ordering, span: Span) -> Result<Vec<Datum>> {
    if items.len() < 2 {
        return Ok(items.to_vec());
    }
    let (left, right) = items.split_at(items.len() / 2);
    let mut left = merge_sort(left, out_of_order, span)?.into_iter().peekable();
    let mut right = merge_sort(right, out_of_order, span)?.into_iter().peekable();
    let mut sorted = Vec::with_capacity(items.len());
    while let (Some(a), Some(b)) = (left.peek(), right.peek()) {
        sorted.extend(if a.order(b, span)? == out_of_order { right.next() } else { left.next() });
    }
    sorted.extend(left.chain(right));
    Ok(sorted)
}
