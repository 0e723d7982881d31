//! Unrolls a formula into a circuit, by running it once on heaps that are nodes.
//!
//! Both sides of a condition are built, so the compiler tracks at which positions Python would be
//! evaluating the part in hand. An error or an assignment takes effect only there.

mod builder;
mod calls;
mod columns;
mod expressions;
mod halt;
mod loops;
mod operators;
mod symbolic;

use builder::{Builder, FALSE, TRUE};
pub(crate) use halt::Halt;
use halt::{Step, VARYING_LENGTH};
use moore_rules::{Heap, Limits, Meter, Order};
use symbolic::{Item, Symbolic};

use crate::{
    Bounds, Circuit, FormulaError, MAX_SIZE, Node, NodeId,
    interpret::MAX_STEPS,
    meter::{Buffer, Buffers},
    parameters::Parameters,
    sequence::Kind,
    span::Span,
    syntax::{Expr, Form, Names},
};

#[derive(Debug)]
pub(crate) struct Unrolled {
    pub circuit: Circuit,
    /// Whether every value is known to fit 127 bits, so that a machine can run the circuit.
    pub is_bounded: bool,
    /// See [`crate::Compiled::may_overflow`].
    pub may_overflow: bool,
    pub is_truth: bool,
    pub is_list: bool,
}

/// What becomes of `loss`, `grundy` and `remoteness`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Lookups {
    /// They leave the formula to the interpreter.
    Interpreted,
    /// Each is a node, with its heaps as they are listed.
    InAnyOrder,
    /// Each is a node, with its heaps sorted.
    Ascending,
    /// The same, for a machine. The node is [`UNKNOWN`](crate::circuit::UNKNOWN) where the value is not
    /// at hand, and that is a fault, which sends the position to the interpreter.
    AtHand,
}

pub(crate) fn unroll(
    tree: &Expr,
    names: &Names,
    parameters: Parameters,
    max: Option<Heap>,
    lookups: Lookups,
    limits: Limits<'_>,
) -> Step<Unrolled> {
    let meter = Meter::new(limits);
    let mut compiler = Compiler {
        builder: Builder::new(),
        names,
        lookups,
        variables: meter.collect(names.variables, std::iter::repeat(None))?,
        meter,
        paced_work: 0,
        extra_steps: 0,
        branch: TRUE,
        running: TRUE,
        fault: FALSE,
    };
    compiler.define_given(parameters, max, tree.span)?;
    let value = compiler.value(tree)?;
    // An output takes less room than a node.
    compiler.heed_limits(value.extent().size)?;
    let mut outputs = Vec::new();
    value.flatten(&mut outputs)?;
    let Compiler { builder, extra_steps, fault, .. } = compiler;
    Ok(Unrolled {
        is_bounded: builder.is_bounded(),
        may_overflow: builder.work + extra_steps > MAX_STEPS
            || builder.may_overflow(max.unwrap_or(Heap::MAX)),
        circuit: builder.finish(&outputs, fault),
        is_truth: matches!(value, Symbolic::Truth(_)),
        is_list: matches!(value, Symbolic::Sequence(_)),
    })
}

struct Compiler<'a> {
    builder: Builder,
    meter: Meter<'a>,
    names: &'a Names,
    lookups: Lookups,
    /// An item is present where its variable has been given a value.
    variables: Buffer<Option<Item>>,
    /// The part of the builder's work that the meter has been told of.
    paced_work: usize,
    /// With the builder's work, this bounds the interpreter's steps at any position.
    extra_steps: usize,
    /// Where the conditions around the part in hand hold.
    branch: NodeId,
    /// Where no `any`, `all` or `in` around it has stopped its loop.
    running: NodeId,
    fault: NodeId,
}

impl Compiler<'_> {
    /// Gives `x`, `g`, `n`, `k` and `m` their values.
    fn define_given(&mut self, parameters: Parameters, max: Option<Heap>, span: Span) -> Step<()> {
        self.heed_limits(2 * parameters.heaps)?;
        let bounds = Bounds { low: Some(0), high: max.map(i128::from) };
        let mut given = Vec::new();
        for leaf in [Node::Heap, Node::Gap] {
            if parameters.order == Order::Labelled && !given.is_empty() {
                given.push(None);
                break;
            }
            let nodes = (0..parameters.heaps).map(|i| self.builder.add(leaf(i), bounds));
            let items = nodes.map(|node| Item::certain(Symbolic::Number(node)));
            given.push(Some(Symbolic::sequence(
                Kind::List,
                self.meter.collect(parameters.heaps, items)?,
                span,
            )?));
        }
        given.extend(
            parameters
                .numbers()
                .map(|number| Some(Symbolic::Number(self.builder.constant(number?)))),
        );
        for (variable, value) in self.variables.iter_mut().zip(given) {
            *variable = value.map(Item::certain);
        }
        Ok(())
    }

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

    /// Fails if the time is up, or if there is no room for the nodes so far and `coming` more.
    fn heed_limits(&mut self, coming: usize) -> Step<()> {
        self.meter.spend(1 + self.builder.work - self.paced_work)?;
        self.paced_work = self.builder.work;
        self.meter.release(self.meter.kept());
        Ok(self.meter.keep(self.builder.bytes_with(coming))?)
    }

    /// Counts one operation against the limits.
    fn check_size(&mut self, span: Span) -> Step<()> {
        self.builder.work += 1;
        if self.builder.work > MAX_SIZE {
            return Err(Halt::Refused(FormulaError::too_large(span)));
        }
        self.heed_limits(0)
    }

    /// Runs `part` for the positions at which `condition` holds, if there can be any. After an
    /// error, `branch` stays as it was where the error arose.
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
        let value = self
            .unmetered(expr)
            .map_err(|halt| if self.reached() == TRUE { halt } else { halt.if_reached() })?;
        self.builder.work +=
            if matches!(expr.form, Form::Name(_)) { 0 } else { value.extent().size };
        Ok(value)
    }

    fn values(&mut self, exprs: &[Expr]) -> Step<Buffer<Item>> {
        let mut items = self.meter.buffer(exprs.len())?;
        for expr in exprs {
            let value = self.value(expr)?;
            self.meter.push(&mut items, Item::certain(value))?;
        }
        Ok(items)
    }

    fn node(&mut self, expr: &Expr) -> Step<NodeId> {
        self.value(expr)?.node(expr.span)
    }

    fn condition(&mut self, expr: &Expr) -> Step<NodeId> {
        let value = self.value(expr)?;
        self.is_true(&value)
    }

    /// A number that decides the length of a list.
    fn constant(&mut self, expr: &Expr) -> Step<i128> {
        let node = self.node(expr)?;
        self.builder.value_of(node).ok_or(VARYING_LENGTH)
    }
}
