//! The plain evaluator. It walks the tree as Python would, and so defines what a formula means.

mod calls;
mod lookup;
mod loops;

use moore_rules::{Heap, Meter, Order};

use crate::{
    FormulaError, MAX_SIZE, Op,
    datum::{Datum, arithmetic},
    error::Result,
    faults, foreign,
    lookup::Lookup,
    meter::{Buffer, Buffers},
    parameters::Parameters,
    sequence::Kind,
    span::Span,
    syntax::{Comparison, Expr, Form, Names, Unary},
};

/// The most steps at one position. It is well above the limit on unrolling.
pub(crate) const MAX_STEPS: usize = 10 * MAX_SIZE;

/// The value at `heaps`, or an error if that takes more than `max_steps`.
pub(crate) fn evaluate(
    tree: &Expr,
    names: &Names,
    parameters: Parameters,
    lookup: Option<&dyn Lookup>,
    heaps: &[Heap],
    max_steps: usize,
    meter: &Meter<'_>,
) -> Result<Datum> {
    meter.spend(heaps.len() + names.variables)?;
    // The sorted heaps, their gaps and the variables.
    let _lease =
        meter.lease(2 * size_of_val(heaps) + names.variables * size_of::<Option<Datum>>())?;
    let list = |numbers: &[Heap]| {
        let items = numbers.iter().map(|&heap| Datum::Number(heap.into()));
        Datum::sequence(Kind::List, meter.collect(numbers.len(), items)?, tree.span)
    };
    let position = parameters.order.position(heaps);
    let gaps =
        (parameters.order == Order::Ascending).then(|| list(&position.gaps())).transpose()?;
    let mut variables = Vec::with_capacity(names.variables);
    variables.extend([Some(list(position.heaps())?), gaps]);
    variables.extend(parameters.numbers().map(|number| number.map(Datum::Number)));
    variables.resize(names.variables, None);
    Interpreter {
        heaps: position.heaps(),
        order: parameters.order,
        names,
        lookup,
        variables,
        steps_left: max_steps,
        meter,
    }
    .value(tree)
}

struct Interpreter<'a, 'l> {
    heaps: &'a [Heap],
    order: Order,
    names: &'a Names,
    lookup: Option<&'a dyn Lookup>,
    variables: Vec<Option<Datum>>,
    steps_left: usize,
    meter: &'a Meter<'l>,
}

impl Interpreter<'_, '_> {
    fn spend(&mut self, steps: usize, span: Span) -> Result<()> {
        self.steps_left =
            self.steps_left.checked_sub(steps).ok_or_else(|| FormulaError::too_large(span))?;
        Ok(self.meter.spend(steps)?)
    }

    fn values(&mut self, exprs: &[Expr]) -> Result<Buffer<Datum>> {
        let mut values = self.meter.buffer(exprs.len())?;
        for expr in exprs {
            let value = self.value(expr)?;
            self.meter.push(&mut values, value)?;
        }
        Ok(values)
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
            &Form::Name(mention) => self.variables[self.names.slot(mention)]
                .clone()
                .ok_or_else(|| faults::unbound(span)),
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
                    let value = self.value(right)?;
                    left.apply(*op, &value, self.meter, first.span.to(right.span))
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
            Form::Display(kind, items) => Datum::sequence(*kind, self.values(items)?, span),
            Form::ListComprehension(comprehension) => {
                let generator = self.start(comprehension)?;
                Datum::sequence(Kind::List, self.collect(generator)?, span)
            }
            Form::Generator(_) => Err(faults::stray_generator(span)),
            Form::Index(list, index) => {
                self.value(list)?.into_sequence(list.span)?.item(self.number(index)?, span)
            }
            Form::Slice(list, parts) => {
                let list = self.value(list)?.into_sequence(list.span)?;
                let mut numbers = [None; 3];
                for (number, part) in numbers.iter_mut().zip(&**parts) {
                    *number = part.as_ref().map(|part| self.number(part)).transpose()?;
                }
                Datum::sequence(list.kind, list.sliced(numbers, self.meter, span)?, span)
            }
            Form::Call(call) => self.call(call, span),
            Form::Foreign(function) => foreign::evaluate(&**function, self.heaps, self.meter, span),
        }
    }

    fn comparisons(&mut self, first: &Expr, rest: &[(Comparison, Expr)]) -> Result<bool> {
        let mut left = self.value(first)?;
        let mut left_span = first.span;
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
                    let found = items.iter().try_fold(false, |found, item| -> Result<bool> {
                        Ok(found || left.equals(item, span)?)
                    })?;
                    found == (*comparison == Comparison::In)
                }
            };
            if !holds {
                return Ok(false);
            }
            left = right;
            left_span = operand.span;
        }
        Ok(true)
    }
}
