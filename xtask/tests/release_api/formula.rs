//! The public items of `moore-formula` 0.1.0.

use std::{
    error::Error,
    fmt::{Debug, Display},
    hash::Hash,
    ops::Range,
    panic::{RefUnwindSafe, UnwindSafe},
};

use moore_formula::{
    Bounds, Circuit, Compiled, ErrorKind, Evaluator, Formula, FormulaError, MAX_LENGTH,
    MAX_NESTING, MAX_SIZE, Node, NodeId, Op, Value,
};
use moore_rules::{Cursor, Game, Heap, Position};

use crate::is;

fn bounds_type(value: Bounds) {
    implements!(Bounds: Debug + Clone + Copy + PartialEq + Eq);
    implements!(Bounds: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    is::<Option<i128>>(&value.low);
    is::<Option<i128>>(&value.high);
    let _: fn(Bounds) -> Option<(i128, i128)> = Bounds::finite;
}

fn circuit_type() {
    implements!(Circuit: Debug + Clone);
    implements!(Circuit: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    let _: fn(&Circuit) -> &[Node] = Circuit::nodes;
    let _: fn(&Circuit) -> &[Bounds] = Circuit::bounds;
    let _: fn(&Circuit) -> &[NodeId] = Circuit::outputs;
    let _: fn(&Circuit) -> NodeId = Circuit::fault;
}

fn compiled_type() {
    implements!(Compiled: Debug);
    implements!(Compiled: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    let _: fn(&Compiled) -> &Formula = Compiled::formula;
    let _: fn(&Compiled, &[Heap]) -> Result<Value, FormulaError> = Compiled::evaluate;
    let _: fn(&Compiled, &[Heap]) -> Result<i128, FormulaError> = Compiled::number;
    let _: fn(&Compiled) -> Evaluator<'_> = Compiled::evaluator;
    let _: fn(&Compiled) -> Result<&Circuit, &'static str> = Compiled::circuit;
    let _: fn(&Compiled) -> Result<(), FormulaError> = Compiled::expect_number;
    let _: fn(&Compiled) -> bool = Compiled::can_give_a_number;
    let _: fn(&Compiled, &[Heap]) -> bool = Compiled::covers;
}

fn error_kind_type(value: ErrorKind) {
    implements!(ErrorKind: Debug + Clone + Copy + PartialEq + Eq);
    implements!(ErrorKind: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    match value {
        ErrorKind::Syntax => {}
        ErrorKind::Name => {}
        ErrorKind::Type => {}
        ErrorKind::Value => {}
        ErrorKind::Limit => {}
        _ => {}
    }
}

fn evaluator_type<'a>() {
    implements!(Evaluator<'a>: Debug);
    implements!(Evaluator<'a>: Send + Unpin);
    let _: fn(
        &mut Evaluator<'a>,
        &Cursor<'_>,
        &[bool],
        &mut Vec<i128>,
    ) -> Result<(), FormulaError> = Evaluator::numbers;
}

fn evaluator_keys<'a>(
    this: &mut Evaluator<'a>,
    start: &Cursor<'_>,
    wanted: &[bool],
    visit: impl FnMut(usize, &[i128]),
) -> Result<(), FormulaError> {
    Evaluator::keys(this, start, wanted, visit)
}

fn formula_type() {
    implements!(Formula: Debug + Clone);
    implements!(Formula: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    let _: fn(&str) -> Result<Formula, FormulaError> = Formula::parse;
    let _: fn(&Formula) -> &str = Formula::text;
    let _: fn(&Formula, &Game, usize, Option<Heap>) -> Result<Compiled, FormulaError> =
        Formula::compile;
}

fn formula_error_type() {
    implements!(FormulaError: Debug + Clone + PartialEq + Eq + Display + Error);
    implements!(FormulaError: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    let _: fn(&FormulaError) -> ErrorKind = FormulaError::kind;
    let _: fn(&FormulaError) -> Range<usize> = FormulaError::span;
    let _: fn(&FormulaError) -> Option<&Position> = FormulaError::position;
}

fn node_type(value: Node) {
    implements!(Node: Debug + Clone + Copy + PartialEq + Eq + Hash);
    implements!(Node: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    match value {
        Node::Constant(field) => is::<i128>(&field),
        Node::Heap(field) => is::<usize>(&field),
        Node::Gap(field) => is::<usize>(&field),
        Node::Binary(field_0, field_1, field_2) => {
            is::<Op>(&field_0);
            is::<NodeId>(&field_1);
            is::<NodeId>(&field_2);
        }
        Node::Select(field_0, field_1, field_2) => {
            is::<NodeId>(&field_0);
            is::<NodeId>(&field_1);
            is::<NodeId>(&field_2);
        }
        _ => {}
    }
}

fn node_operands(this: Node) -> impl Iterator<Item = NodeId> {
    Node::operands(this)
}

fn node_id(alias: *mut NodeId) -> *mut usize {
    alias
}

fn op_type(value: Op) {
    implements!(Op: Debug + Clone + Copy + PartialEq + Eq + Hash);
    implements!(Op: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    match value {
        Op::Add => {}
        Op::Subtract => {}
        Op::Multiply => {}
        Op::FloorDivide => {}
        Op::Modulo => {}
        Op::Power => {}
        Op::And => {}
        Op::Or => {}
        Op::Xor => {}
        Op::ShiftLeft => {}
        Op::ShiftRight => {}
        Op::Min => {}
        Op::Max => {}
        Op::Less => {}
        Op::Equal => {}
        _ => {}
    }
    let _: fn(Op, i128, i128) -> Option<i128> = Op::apply;
}

fn value_type() {
    implements!(Value: Debug + Clone + PartialEq + Eq + Display);
    implements!(Value: Unpin + UnwindSafe + RefUnwindSafe);
    let _: fn(&Value) -> Option<i128> = Value::as_number;
    let _: fn(&Value) -> Option<bool> = Value::as_truth;
    let _: fn(&Value) -> Option<Vec<Value>> = Value::items;
}

fn free_items() {
    const _: usize = MAX_LENGTH;
    const _: usize = MAX_NESTING;
    const _: usize = MAX_SIZE;
}
