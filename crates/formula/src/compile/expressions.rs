//! Unrolls each form of expression.

use super::{
    Compiler, Halt, Step,
    builder::{FALSE, TRUE},
    symbolic::{Item, Symbolic, certain},
};
use crate::{
    NodeId, Op, faults,
    sequence::Kind,
    span::Span,
    syntax::{Comparison, Expr, Form, Slot, Unary},
};

impl Compiler<'_> {
    pub(super) fn unmetered(&mut self, expr: &Expr) -> Step<Symbolic> {
        let span = expr.span;
        match &expr.form {
            &Form::Number(number) => Ok(Symbolic::Number(self.builder.constant(number))),
            &Form::Truth(truth) => Ok(Symbolic::Truth(if truth { TRUE } else { FALSE })),
            &Form::Name(mention) => self.read(mention, span),
            Form::Assign(mention, operand) => {
                let value = self.value(operand)?;
                self.assign(self.names.slot(*mention), value.clone(), operand.span)?;
                Ok(value)
            }
            Form::Unary(unary, operand) => self.unary(*unary, operand),
            Form::Arithmetic(first, rest) => {
                rest.iter().try_fold(self.value(first)?, |left, (op, right)| {
                    let value = self.value(right)?;
                    self.apply(*op, &left, &value, first.span.to(right.span))
                })
            }
            Form::Comparisons(first, rest) => self.comparisons(first, rest).map(Symbolic::Truth),
            Form::ShortCircuit { stops_at, operands } => {
                self.short_circuit(*stops_at, operands, span)
            }
            Form::Conditional { condition, if_true, if_false } => {
                let holds = self.condition(condition)?;
                let fails = self.builder.not(holds);
                let if_true = self.only_if(holds, |this| this.value(if_true))?;
                match (if_true, self.only_if(fails, |this| this.value(if_false))?) {
                    (Some(a), Some(b)) => self.select(holds, &a, &b, span),
                    (a, b) => Ok(a.or(b).expect("a condition and its opposite are not both false")),
                }
            }
            Form::Display(kind, items) => Symbolic::sequence(*kind, self.values(items)?, span),
            Form::ListComprehension(comprehension) => {
                let generator = self.start(comprehension)?;
                Symbolic::sequence(Kind::List, self.collect(generator)?, span)
            }
            Form::Generator(_) => Err(faults::stray_generator(span).into()),
            Form::Index(list, index) => {
                let list = self.value(list)?.into_sequence(list.span)?;
                let index = self.node(index)?;
                self.index(&list, index, span)
            }
            Form::Slice(list, parts) => {
                let list = self.value(list)?.into_sequence(list.span)?;
                self.builder.work += certain(&list.items)?.len() / 64;
                let mut numbers = [None; 3];
                for (number, part) in numbers.iter_mut().zip(&**parts) {
                    *number = part.as_ref().map(|part| self.constant(part)).transpose()?;
                }
                Symbolic::sequence(list.kind, list.sliced(numbers, &self.meter, span)?, span)
            }
            Form::Call(call) => self.call(call, span),
            Form::Foreign(_) => Err(super::Halt::Unsupported("it is a function, and has no text")),
        }
    }

    fn read(&mut self, mention: usize, span: Span) -> Step<Symbolic> {
        let variable = self.variables[self.names.slot(mention)].clone();
        let variable = variable.ok_or_else(|| faults::unbound(span))?;
        if variable.present != TRUE && variable.present != self.reached() {
            let unbound = self.builder.not(variable.present);
            self.fail_if(unbound);
        }
        Ok(variable.value)
    }

    /// Gives a variable a value at the positions that get here. At the others it keeps its own.
    pub(super) fn assign(&mut self, slot: Slot, value: Symbolic, span: Span) -> Step<()> {
        let reached = self.reached();
        self.variables[slot] = Some(match self.variables[slot].take() {
            Some(old) => Item {
                value: self.select(reached, &value, &old.value, span)?,
                present: self.builder.or(old.present, reached),
            },
            None => Item { value, present: reached },
        });
        Ok(())
    }

    fn unary(&mut self, unary: Unary, operand: &Expr) -> Step<Symbolic> {
        if unary == Unary::Not {
            let holds = self.condition(operand)?;
            return Ok(Symbolic::Truth(self.builder.not(holds)));
        }
        let node = self.node(operand)?;
        let minus_one = self.builder.constant(-1);
        Ok(Symbolic::Number(match unary {
            Unary::Minus => self.builder.binary(Op::Subtract, FALSE, node),
            Unary::Invert => self.builder.binary(Op::Subtract, minus_one, node),
            _ => node,
        }))
    }

    fn short_circuit(&mut self, stops_at: bool, operands: &[Expr], span: Span) -> Step<Symbolic> {
        let mut value = self.value(&operands[0])?;
        for operand in &operands[1..] {
            let holds = self.is_true(&value)?;
            let goes_on = if stops_at { self.builder.not(holds) } else { holds };
            let Some(next) = self.only_if(goes_on, |this| this.value(operand))? else { break };
            value = if stops_at {
                self.select(holds, &value, &next, span)?
            } else {
                self.select(holds, &next, &value, span)?
            };
        }
        Ok(value)
    }

    fn comparisons(&mut self, first: &Expr, rest: &[(Comparison, Expr)]) -> Step<NodeId> {
        let mut left = (self.value(first)?, first.span);
        let mut all = TRUE;
        for (at, (comparison, operand)) in rest.iter().enumerate() {
            let is_last = at + 1 == rest.len();
            let link =
                self.only_if(all, |this| this.compare(&mut left, *comparison, operand, is_last))?;
            all = self.builder.and(all, link.unwrap_or(FALSE));
        }
        Ok(all)
    }

    /// One link of a chain. The operand becomes the left side of the next.
    fn compare(
        &mut self,
        left: &mut (Symbolic, Span),
        comparison: Comparison,
        operand: &Expr,
        is_last: bool,
    ) -> Step<NodeId> {
        use Comparison::*;
        let span = left.1.to(operand.span);
        let holds = if let In | NotIn = comparison {
            if !is_last {
                return Err(Halt::Unsupported("it chains another comparison after `in`"));
            }
            self.any(operand, &|this, item| this.equal(&left.0, item, span))?
        } else {
            let right = self.value(operand)?;
            self.extra_steps += right.extent().size;
            let holds = match comparison {
                Less | GreaterOrEqual => self.less(&left.0, &right, span)?,
                Greater | LessOrEqual => self.less(&right, &left.0, span)?,
                _ => self.equal(&left.0, &right, span)?,
            };
            *left = (right, operand.span);
            holds
        };
        let is_negated = matches!(comparison, NotIn | NotEqual | GreaterOrEqual | LessOrEqual);
        Ok(if is_negated { self.builder.not(holds) } else { holds })
    }
}
