//! Turns a circuit into an automaton, one node at a time.
//!
//! Each node is linear in pieces, and its automaton gives the linear function that it equals at a
//! position. An operation pairs the pieces of its operands, and then splits a pair by a sign or a
//! remainder where the result depends on one.

use std::rc::Rc;

use moore_formula::{Circuit, Node, NodeId, Op};

use moore_rules::Order;

use super::{
    automaton::Automaton,
    context::{Context, Reading},
    linear::{Linear, Piece, Question, TOO_LARGE},
    lookups, order,
};
use crate::ProofError;

const NOT_LINEAR: &str = "it is not linear in the heaps";
const UNORDERED: &str = "the heaps do not ascend";

/// A circuit's two results.
pub(super) struct Results {
    pub fault: Rc<Automaton<Piece>>,
    pub output: Rc<Automaton<Piece>>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Progress {
    Done(Piece),
    /// The result for these operands depends on the answer.
    Asking(Question, Linear, Linear),
}

pub(super) fn evaluate(circuit: &Circuit, context: &Context<'_>) -> Result<Results, ProofError> {
    let nodes = circuit.nodes();
    let results = [circuit.fault(), circuit.outputs()[0]];
    let mut last_use = vec![0; nodes.len()];
    for id in 0..nodes.len() {
        circuit.operands(id).for_each(|operand| last_use[operand] = id);
    }
    let mut values: Vec<Option<Rc<Automaton<Piece>>>> = Vec::with_capacity(nodes.len());
    // Ascending heaps have every remainder that others have, so their order would only add states.
    let mut is_periodic = true;
    for (id, &node) in nodes.iter().enumerate() {
        context.meter.progress(id as u64, nodes.len() as u64);
        let of = |id: usize| values[id].as_deref().expect("it is kept until its last use");
        let linear = |is_term: &dyn Fn(usize) -> bool, constant| {
            let slopes: Vec<i128> = (0..context.heaps).map(|gap| is_term(gap).into()).collect();
            Automaton::constant(&Linear::new(&slopes, constant, 1).ok_or(TOO_LARGE), context)
        };
        let gates = context.gates.len();
        let value = match node {
            Node::Constant(number) => linear(&|_| false, number)?,
            Node::Heap(heap) => linear(&|gap| gap <= heap, 0)?,
            Node::Gap(only) => linear(&|gap| gap == only, 0)?,
            Node::Binary(op, a, b) => binary(op, of(a), of(b), context)?,
            Node::Select(condition, a, b) => select(of(condition), of(a), of(b), context)?,
            Node::Lookup(call) => {
                let heaps: Vec<&Automaton<Piece>> = circuit.operands(id).map(of).collect();
                lookups::true_values(circuit.lookups()[call].measure, &heaps, context)?
            }
            _ => Automaton::constant(&Err("it has an unknown operation"), context)?,
        };
        context.meter.keep((context.gates.len() - gates) * 4 * context.bytes_per_output())?;
        is_periodic &= keeps_periods(circuit, id);
        values.push(Some(Rc::new(if is_periodic { value } else { narrowed(value, context)? })));
        let is_spent = |operand: &usize| last_use[*operand] == id && !results.contains(operand);
        circuit.operands(id).filter(is_spent).for_each(|operand| values[operand] = None);
    }
    let [fault, output] = results.map(|id| values[id].clone().expect("results are kept"));
    Ok(Results { fault, output })
}

/// Whether a node asks no more of the heaps than some remainders.
fn keeps_periods(circuit: &Circuit, id: NodeId) -> bool {
    match circuit.nodes()[id] {
        Node::Binary(Op::Add | Op::Subtract | Op::Multiply | Op::FloorDivide | Op::Modulo, ..) => {
            true
        }
        Node::Lookup(_) => false,
        node => node.operands().all(|operand| circuit.bounds()[operand].finite().is_some()),
    }
}

/// Spares a large automaton the states that only heaps in another order reach.
fn narrowed(
    value: Automaton<Piece>,
    context: &Context<'_>,
) -> Result<Automaton<Piece>, ProofError> {
    if context.reading == Reading::Heaps
        && context.order == Order::Ascending
        && order::is_worth_narrowing(&value, context.heaps)
        && !value.outputs().contains(&Err(UNORDERED))
    {
        return order::only_ascending(&value, &Err(UNORDERED), context);
    }
    Ok(value)
}

/// Where `value` is 0.
pub(super) fn zeros(
    value: &Automaton<Piece>,
    context: &Context<'_>,
) -> Result<Automaton<Result<bool, &'static str>>, ProofError> {
    let zero = Linear::new(&vec![0; context.heaps], 0, 1).ok_or(TOO_LARGE);
    let truth = binary(Op::Equal, value, &Automaton::constant(&zero, context)?, context)?;
    truth.map(|truth| truth.clone().map(|truth| truth.as_number() == Some(1)), context)
}

fn select(
    condition: &Automaton<Piece>,
    a: &Automaton<Piece>,
    b: &Automaton<Piece>,
    context: &Context<'_>,
) -> Result<Automaton<Piece>, ProofError> {
    let unless_zero = |is_zero: &Result<bool, _>, a: &Piece| match *is_zero {
        Ok(true) => None,
        Ok(false) => Some(a.clone()),
        Err(obstacle) => Some(Err(obstacle)),
    };
    let chosen = zeros(condition, context)?.zip(a, unless_zero, context)?;
    chosen.zip(b, |chosen, b| chosen.as_ref().unwrap_or(b).clone(), context)
}

fn binary(
    op: Op,
    a: &Automaton<Piece>,
    b: &Automaton<Piece>,
    context: &Context<'_>,
) -> Result<Automaton<Piece>, ProofError> {
    let pair = |a: &Piece, b: &Piece| match (a, b) {
        (Ok(a), Ok(b)) => begin(op, a, b, context).unwrap_or(Progress::Done(Err(TOO_LARGE))),
        (&Err(obstacle), _) | (_, &Err(obstacle)) => Progress::Done(Err(obstacle)),
    };
    let mut result = a.zip(b, pair, context)?;
    while let Some(question) = result.outputs().iter().find_map(Progress::question).cloned() {
        let hear = |progress: &Progress, &answer: &i128| match progress {
            Progress::Asking(asked, a, b) if *asked == question => {
                Progress::Done(finish(op, a, b, answer).ok_or(TOO_LARGE))
            }
            _ => progress.clone(),
        };
        result = result.zip(&question.answers(context)?, hear, context)?;
    }
    let piece = |progress: &Progress| match progress {
        Progress::Done(piece) => piece.clone(),
        Progress::Asking(..) => unreachable!("every question has been answered"),
    };
    result.map(piece, context)
}

impl Progress {
    fn question(&self) -> Option<&Question> {
        match self {
            Self::Done(_) => None,
            Self::Asking(question, ..) => Some(question),
        }
    }
}

/// `None`, here and below, means that a number is too large.
fn begin(op: Op, a: &Linear, b: &Linear, context: &Context<'_>) -> Option<Progress> {
    let asking = |question| Some(Progress::Asking(question, a.clone(), b.clone()));
    let result = match (op, a.as_number(), b.as_number()) {
        (_, Some(first), Some(second)) => a.with_value(op.apply(first, second)?),
        (Op::Add | Op::Subtract, ..) => a.combine(op, b),
        (Op::Multiply, Some(number), _) => b.scale(number, 1),
        (Op::Multiply, _, Some(number)) => a.scale(number, 1),
        // The circuit's fault tells of this.
        (Op::FloorDivide | Op::Modulo, _, Some(0)) => a.with_value(0),
        (Op::FloorDivide | Op::Modulo, _, Some(divisor)) => {
            return asking(a.remainder_question(divisor)?);
        }
        (Op::And | Op::Or | Op::Xor, ..) if context.reading == Reading::Heaps => {
            context.gates.apply(op, a, b)
        }
        (Op::Less | Op::Min | Op::Max, ..)
            if a.combine(Op::Subtract, b)?.is_natural(context.order) =>
        {
            finish(op, a, b, 1)
        }
        (Op::Min | Op::Max, ..) if b.combine(Op::Subtract, a)?.is_natural(context.order) => {
            finish(op, a, b, -1)
        }
        (Op::Less | Op::Equal | Op::Min | Op::Max, ..) => {
            return asking(Question::Sign(a.combine(Op::Subtract, b)?));
        }
        _ => return Some(Progress::Done(Err(NOT_LINEAR))),
    };
    Some(Progress::Done(Ok(result?)))
}

/// The result, given the answer to the question that [`begin`] asked.
fn finish(op: Op, a: &Linear, b: &Linear, answer: i128) -> Option<Linear> {
    match op {
        Op::Less | Op::Equal => a.with_value(op.apply(answer, 0)?),
        Op::Min | Op::Max => Some(if (answer < 0) == (op == Op::Min) { a } else { b }.clone()),
        _ => {
            let divisor = b.as_number()?;
            let remainder = a.with_value(a.remainder(divisor, answer)?)?;
            if op == Op::Modulo {
                Some(remainder)
            } else {
                a.combine(Op::Subtract, &remainder)?.scale(1, divisor)
            }
        }
    }
}
