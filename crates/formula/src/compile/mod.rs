//! Unrolls a formula into a circuit, by running it once on heaps that are nodes.
//!
//! Both sides of a condition are built, so the compiler tracks at which positions Python would be
//! evaluating the part in hand. An error or an assignment takes effect only there.

mod builder;
mod calls;
mod loops;
mod symbolic;

use builder::{Builder, FALSE, TRUE};
use moore_rules::{Heap, Limits};
use symbolic::{Item, Symbolic, VARYING_LENGTH, certain};

use crate::{
    Bounds, Circuit, ErrorKind, FormulaError, MAX_SIZE, Node, NodeId, Op,
    formula::Parameters,
    meter::Meter,
    sequence::{self, Kind},
    syntax::{Comparison, Expr, Form, Names, Span, Unary},
};

/// Why there is no circuit.
#[derive(Debug)]
pub(crate) enum Halt {
    Error(FormulaError),
    /// The formula is valid, but has to be interpreted.
    Unsupported(&'static str),
}

impl From<FormulaError> for Halt {
    fn from(error: FormulaError) -> Self {
        Self::Error(error)
    }
}

type Step<T> = Result<T, Halt>;

#[derive(Debug)]
pub(crate) struct Unrolled {
    pub circuit: Circuit,
    pub is_bounded: bool,
    pub may_overflow: bool,
    pub is_truth: bool,
    pub is_list: bool,
}

pub(crate) fn unroll(
    tree: &Expr,
    names: &Names,
    parameters: Parameters,
    max: Option<Heap>,
    limits: Limits<'_>,
) -> Step<Unrolled> {
    let mut builder = Builder::new();
    let bounds = Bounds { low: Some(0), high: max.map(i128::from) };
    let mut given = Vec::new();
    for leaf in [Node::Heap, Node::Gap] {
        let items = (0..parameters.heaps)
            .map(|i| Item::certain(Symbolic::Number(builder.add(leaf(i), bounds))));
        given.push(Some(Symbolic::sequence(Kind::List, items.collect(), tree.span)?));
    }
    given.extend(
        parameters.numbers().map(|number| Some(Symbolic::Number(builder.constant(number?)))),
    );
    let mut variables: Vec<Option<Item>> =
        given.into_iter().map(|value| value.map(Item::certain)).collect();
    variables.resize(names.variables, None);

    let mut compiler = Compiler {
        meter: Meter::new(limits, limits.pace()),
        builder,
        names,
        variables,
        branch: TRUE,
        running: TRUE,
        fault: FALSE,
    };
    let value = compiler.value(tree)?;
    let mut outputs = Vec::new();
    value.flatten(&mut outputs)?;
    Ok(Unrolled {
        is_bounded: compiler.builder.is_bounded(),
        may_overflow: compiler.builder.may_overflow(max.unwrap_or(Heap::MAX)),
        circuit: compiler.builder.finish(&outputs, compiler.fault),
        is_truth: matches!(value, Symbolic::Truth(_)),
        is_list: matches!(value, Symbolic::Sequence(_)),
    })
}

struct Compiler<'a> {
    builder: Builder,
    meter: Meter<'a>,
    names: &'a Names,
    /// An item is present where its variable has been given a value.
    variables: Vec<Option<Item>>,
    /// Where the conditions around the part in hand hold.
    branch: NodeId,
    /// Where no `any`, `all` or `in` around it has stopped its loop.
    running: NodeId,
    fault: NodeId,
}

impl Compiler<'_> {
    /// Where Python would evaluate the part in hand.
    fn reached(&mut self) -> NodeId {
        self.builder.and(self.branch, self.running)
    }

    fn fail_if(&mut self, condition: NodeId) {
        if condition != FALSE {
            let reached = self.reached();
            let here = self.builder.and(reached, condition);
            self.fault = self.builder.or(self.fault, here);
        }
    }

    fn check_size(&mut self, span: Span) -> Step<()> {
        self.builder.work += 1;
        self.meter.advance(1)?;
        self.meter.keep(self.builder.bytes())?;
        if self.builder.work > MAX_SIZE {
            Err(FormulaError::too_large(span).into())
        } else {
            Ok(())
        }
    }

    /// Runs `part` for the positions at which `condition` holds, if there can be any.
    fn only_if<T>(
        &mut self,
        condition: NodeId,
        part: impl FnOnce(&mut Self) -> Step<T>,
    ) -> Step<Option<T>> {
        if condition == FALSE {
            return Ok(None);
        }
        let outer = self.branch;
        self.branch = self.builder.and(outer, condition);
        let result = part(self)?;
        self.branch = outer;
        Ok(Some(result))
    }

    fn value(&mut self, expr: &Expr) -> Step<Symbolic> {
        self.check_size(expr.span)?;
        let value = self.unmetered(expr).map_err(|halt| match halt {
            // Only the interpreter can say whether a position gets this far.
            Halt::Error(error)
                if matches!(error.kind(), ErrorKind::Value | ErrorKind::Name)
                    && self.reached() != TRUE =>
            {
                Halt::Unsupported("a part of it fails wherever it is evaluated")
            }
            halt => halt,
        })?;
        self.builder.work +=
            if matches!(expr.form, Form::Name(_)) { 0 } else { value.extent().size };
        Ok(value)
    }

    fn node(&mut self, expr: &Expr) -> Step<NodeId> {
        self.value(expr)?.node(expr.span)
    }

    fn condition(&mut self, expr: &Expr) -> Step<NodeId> {
        let value = self.value(expr)?;
        Ok(self.is_true(&value))
    }

    /// A number that decides the length of a list.
    fn constant(&mut self, expr: &Expr) -> Step<i128> {
        let node = self.node(expr)?;
        self.builder.value_of(node).ok_or(VARYING_LENGTH)
    }

    fn unmetered(&mut self, expr: &Expr) -> Step<Symbolic> {
        let span = expr.span;
        match &expr.form {
            &Form::Number(number) => Ok(Symbolic::Number(self.builder.constant(number))),
            &Form::Truth(truth) => Ok(Symbolic::Truth(if truth { TRUE } else { FALSE })),
            &Form::Name(mention) => self.read(mention, span),
            Form::Assign(mention, value) => self.assign(*mention, value),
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
            Form::Display(kind, items) => {
                let items = items.iter().map(|item| self.value(item).map(Item::certain));
                Symbolic::sequence(*kind, items.collect::<Step<_>>()?, span)
            }
            Form::ListComprehension(comprehension) => {
                Symbolic::sequence(Kind::List, self.collect(comprehension)?, span)
            }
            Form::Generator(_) => Err(sequence::stray_generator(span).into()),
            Form::Index(list, index) => {
                let (list, index) =
                    (self.value(list)?.into_sequence(list.span)?, self.node(index)?);
                self.index(&list, index, span)
            }
            Form::Slice(list, parts) => {
                let list = self.value(list)?.into_sequence(list.span)?;
                self.builder.work += certain(&list.items)?.len() / 64;
                let [start, stop, step] = parts
                    .each_ref()
                    .map(|part| part.as_ref().map(|part| self.constant(part)).transpose());
                Symbolic::sequence(list.kind, list.sliced([start?, stop?, step?], span)?, span)
            }
            Form::Call { function, arguments, keyword } => {
                self.call(*function, arguments, keyword.as_deref(), span)
            }
        }
    }

    fn read(&mut self, mention: usize, span: Span) -> Step<Symbolic> {
        let variable = self.variables[self.names.slot(mention)].clone();
        let variable = variable.ok_or_else(|| {
            FormulaError::new(ErrorKind::Name, span, "this name has no value yet")
        })?;
        if variable.present != TRUE && variable.present != self.reached() {
            let unbound = self.builder.not(variable.present);
            self.fail_if(unbound);
        }
        Ok(variable.value)
    }

    fn assign(&mut self, mention: usize, expr: &Expr) -> Step<Symbolic> {
        let (value, reached, slot) = (self.value(expr)?, self.reached(), self.names.slot(mention));
        self.variables[slot] = Some(match self.variables[slot].take() {
            Some(old) => Item {
                value: self.select(reached, &value, &old.value, expr.span)?,
                present: self.builder.or(old.present, reached),
            },
            None => Item { value: value.clone(), present: reached },
        });
        Ok(value)
    }

    fn unary(&mut self, unary: Unary, operand: &Expr) -> Step<Symbolic> {
        if unary == Unary::Not {
            let holds = self.condition(operand)?;
            return Ok(Symbolic::Truth(self.builder.not(holds)));
        }
        let (node, minus_one) = (self.node(operand)?, self.builder.constant(-1));
        Ok(Symbolic::Number(match unary {
            Unary::Minus => self.builder.binary(Op::Subtract, FALSE, node),
            Unary::Invert => self.builder.binary(Op::Subtract, minus_one, node),
            _ => node,
        }))
    }

    fn short_circuit(&mut self, stops_at: bool, operands: &[Expr], span: Span) -> Step<Symbolic> {
        let mut value = self.value(&operands[0])?;
        for operand in &operands[1..] {
            let holds = self.is_true(&value);
            let goes_on = if stops_at { self.builder.not(holds) } else { holds };
            let Some(next) = self.only_if(goes_on, |this| this.value(operand))? else { break };
            let (if_true, if_false) = if stops_at { (&value, &next) } else { (&next, &value) };
            value = self.select(holds, if_true, if_false, span)?;
        }
        Ok(value)
    }

    fn comparisons(&mut self, first: &Expr, rest: &[(Comparison, Expr)]) -> Step<NodeId> {
        let (mut left, mut all) = ((self.value(first)?, first.span), TRUE);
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
