//! Operations and comparisons on numbers.

use moore_formula::{Op, typed::Relation};

use super::{
    machine::{Machine, Output},
    number::Number,
    setting::{Context, Found, checked, unsupported},
    view::View,
};

pub(super) fn not(truth: &Machine, context: &Context<'_>) -> Found<Machine> {
    truth.map(|truth| 1 - truth, context)
}

pub(super) fn binary(op: Op, a: &Number, b: &Number, context: &Context<'_>) -> Found<Number> {
    if let (Some(a), Some(b)) = (a.as_finite(), b.as_finite()) {
        let apply = |[a, b]: [Output; 2]| match (op, a.zip(b)) {
            (_, None)
            | (Op::FloorDivide | Op::Modulo, Some((_, 0)))
            | (Op::Power | Op::ShiftLeft | Op::ShiftRight, Some((_, ..0))) => Ok(None),
            (_, Some((a, b))) => checked(op.apply(a, b)).map(Some),
        };
        return Machine::product([a, b], apply, context).map(Number::from);
    }
    let multiple = |factor, number| Number::constant(0, context)?.plus(factor, number, context);
    let remainder = |modulus| a.seen(View::Modulo(modulus), context).map(Number::from);
    match (op, a.as_constant(), b.as_constant()) {
        (Op::Add, ..) => a.plus(1, b, context),
        (Op::Subtract, ..) => a.plus(-1, b, context),
        (Op::Multiply, Some(factor), _) => multiple(factor, b),
        (Op::Multiply, _, Some(factor)) => multiple(factor, a),
        (Op::Modulo, _, Some(modulus @ 1..)) => remainder(modulus),
        (Op::FloorDivide, _, Some(divisor @ 1..)) => a.quotient(divisor, context),
        (Op::ShiftRight, _, Some(bits @ 0..64)) => a.quotient(1 << bits, context),
        (Op::And, _, Some(mask @ 0..1024)) => {
            let low_bits =
                a.seen(View::Modulo(1 << (i128::BITS - mask.leading_zeros())), context)?;
            low_bits.map(|bits| bits & mask, context).map(Number::from)
        }
        (Op::Min | Op::Max, ..) => extreme(op, a, b, context),
        (Op::Modulo | Op::FloorDivide, ..) => unsupported(
            "it divides a number with no bound by something else than a positive constant",
        ),
        _ => unsupported("it is not linear in the heaps"),
    }
}

fn extreme(op: Op, a: &Number, b: &Number, context: &Context<'_>) -> Found<Number> {
    let is_below = a.is_below(b, context)?;
    let (if_below, otherwise) = if op == Op::Min { (a, b) } else { (b, a) };
    Number::choice(&is_below, if_below, otherwise, context)
}

/// 1 where the relation holds, and else 0.
pub(super) fn compare(
    relation: Relation,
    a: &Number,
    b: &Number,
    context: &Context<'_>,
) -> Found<Machine> {
    let differs = || a.plus(-1, b, context)?.truth(context);
    match relation {
        Relation::Equal => not(&differs()?, context),
        Relation::NotEqual => differs(),
        Relation::Less => a.is_below(b, context),
        Relation::Greater => b.is_below(a, context),
        Relation::AtMost => not(&b.is_below(a, context)?, context),
        Relation::AtLeast => not(&a.is_below(b, context)?, context),
    }
}
