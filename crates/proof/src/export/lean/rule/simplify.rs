//! Simplifying an expression, so that a periodic rule has finitely many remainders.

use super::{
    expr::{Expr, Op},
    linear::{GapBox, Linear},
};

impl Expr {
    /// What is left after the letter `rise`.
    pub fn on_rise(&self) -> Self {
        self.widened(0, 1, 0).simplified(&GapBox::default())
    }

    /// What is left after the letter `heap`.
    pub fn on_heap(&self) -> Self {
        self.after_heap().simplified(&GapBox::default())
    }

    /// An expression with the same value throughout the box.
    pub(super) fn simplified(&self, within: &GapBox) -> Self {
        match self.map_parts(|part| part.simplified(within)) {
            Self::Linear(form) => Self::of_linear(form),
            Self::Binary(op, parts) => combine(within, op, *parts),
            Self::Select(parts) => choose(*parts),
            other => other,
        }
    }

    fn of_linear(form: Linear) -> Self {
        if form.is_constant() { Self::Const(form.constant) } else { Self::Linear(form) }
    }

    pub(super) fn as_linear(&self) -> Option<Linear> {
        match self {
            Self::Const(value) => Some(Linear { constant: *value, ..Linear::default() }),
            Self::Linear(form) => Some(form.clone()),
            _ => None,
        }
    }

    /// An expression that is congruent to this one, with its constants reduced.
    fn reduced(&self, modulus: i128) -> Self {
        let reduce = |part: &Self| part.reduced(modulus);
        match self {
            Self::Const(value) => Self::Const(Op::Mod.apply(*value, modulus)),
            Self::Linear(form) => Self::Linear(Linear {
                constant: Op::Mod.apply(form.constant, modulus),
                ..form.clone()
            }),
            Self::Binary(Op::Add, _) | Self::Fold { op: Op::Add, .. } => self.map_parts(reduce),
            Self::Binary(op, parts) => match (op, &**parts) {
                (Op::Mul, [a, b @ Self::Const(_)]) => Self::binary(*op, reduce(a), b.clone()),
                (Op::Mul, [a @ Self::Const(_), b]) => Self::binary(*op, a.clone(), reduce(b)),
                (Op::Div, [a, b @ Self::Const(divisor)]) => {
                    Self::binary(*op, a.reduced(modulus * divisor), b.clone())
                }
                _ => self.clone(),
            },
            Self::Select(parts) => {
                Self::select(parts[0].clone(), reduce(&parts[1]), reduce(&parts[2]))
            }
            Self::Fold { .. } => self.clone(),
        }
    }
}

fn combine(within: &GapBox, op: Op, operands: [Expr; 2]) -> Expr {
    match (op, operands) {
        (_, [Expr::Const(a), Expr::Const(b)]) => Expr::Const(op.apply(a, b)),
        (Op::Mod, [a, b @ Expr::Const(modulus)]) => Expr::binary(op, a.reduced(modulus), b),
        (_, [a, b]) => match a.as_linear().zip(b.as_linear()) {
            Some((a, b)) => combine_linear(within, op, a, b),
            None => Expr::binary(op, a, b),
        },
    }
}

fn combine_linear(within: &GapBox, op: Op, a: Linear, b: Linear) -> Expr {
    let exceeds_by = |bound| a.minus(&b).is_at_least(within, bound);
    let lacks = |bound| b.minus(&a).is_at_least(within, bound);
    match op {
        Op::Add => Expr::of_linear(a.plus(&b)),
        Op::Mul if a.is_constant() => Expr::of_linear(b.times(a.constant)),
        Op::Mul if b.is_constant() => Expr::of_linear(a.times(b.constant)),
        Op::Less if exceeds_by(0) => Expr::Const(0),
        Op::Less if lacks(1) => Expr::Const(1),
        Op::Equal if exceeds_by(1) || lacks(1) => Expr::Const(0),
        Op::Less | Op::Equal => Expr::binary(op, Expr::of_linear(a.minus(&b)), Expr::Const(0)),
        Op::Min | Op::Max if exceeds_by(0) => Expr::of_linear(if op == Op::Min { b } else { a }),
        Op::Min | Op::Max if lacks(0) => Expr::of_linear(if op == Op::Min { a } else { b }),
        _ => Expr::binary(op, Expr::of_linear(a), Expr::of_linear(b)),
    }
}

fn choose(parts: [Expr; 3]) -> Expr {
    match parts {
        [Expr::Const(0), _, chosen] | [Expr::Const(_), chosen, _] => chosen,
        [_, Expr::Const(a), Expr::Const(b)] if a == b => Expr::Const(a),
        parts => Expr::Select(Box::new(parts)),
    }
}
