//! Python's operators and functions, on values that are already translated.

use moore_formula::{Builtin, Comparison, Op as Operator};

use super::{
    expr::Op,
    formula::{Condition, Loop, Relation, Term},
    value::{Value, unreadable},
};
use crate::lean::error::Result;

/// The longest `range`.
const MAX_RANGE: usize = 2000;

pub fn arithmetic(operator: Operator, a: Value, b: Value) -> Result<Value> {
    let (a, b) = match (operator, a, b) {
        (Operator::Add, Value::List(mut first), Value::List(second)) => {
            first.extend(second);
            return Ok(Value::List(first));
        }
        (_, a, b) => (a.term()?, b.term()?),
    };
    let term = match (operator, &a, &b) {
        (Operator::FloorDivide | Operator::Modulo, _, Term::Number(..=0)) => {
            unreadable("a divisor that is not positive")
        }
        (Operator::Power | Operator::ShiftLeft | Operator::ShiftRight, _, Term::Number(..0)) => {
            unreadable("a negative exponent or shift")
        }
        (_, Term::Number(a), Term::Number(b)) => {
            Term::number(operator.apply(*a, *b).unwrap_or(i128::MAX))
        }
        (Operator::Add, ..) => Term::binary(Op::Add, a, b),
        (Operator::Subtract, ..) => a.minus(b),
        (Operator::Multiply, ..) => Term::binary(Op::Mul, a, b),
        // With a positive divisor, Lean's `/` and `%` round as Python's do.
        (Operator::FloorDivide, _, Term::Number(_)) => Term::binary(Op::Div, a, b),
        (Operator::Modulo, _, Term::Number(_)) => Term::binary(Op::Mod, a, b),
        (Operator::FloorDivide | Operator::Modulo, ..) => unreadable("a divisor that varies"),
        (Operator::ShiftLeft, _, &Term::Number(bits @ ..62)) => {
            Term::binary(Op::Mul, a, Term::Number(1 << bits))
        }
        (Operator::ShiftRight, _, &Term::Number(bits @ ..62)) => {
            Term::binary(Op::Div, a, Term::Number(1 << bits))
        }
        (Operator::And, _, &Term::Number(mask @ 0..)) if mask & (mask + 1) == 0 => {
            Term::binary(Op::Mod, a, Term::number(mask + 1)?)
        }
        (Operator::Xor, ..) => nim_sum(a, b),
        _ => unreadable("this power or bitwise operation"),
    };
    term.map(Value::Number)
}

fn nim_sum(a: Term, b: Term) -> Result<Term> {
    if !(a.is_natural() && b.is_natural()) {
        return unreadable("the nim-sum of numbers that may be negative");
    }
    Term::binary(Op::NimSum, a, b)
}

pub fn compare(comparison: Comparison, a: Value, b: Value) -> Result<Condition> {
    let relation = match comparison {
        Comparison::Equal => Relation::Eq,
        Comparison::NotEqual => Relation::Ne,
        Comparison::Less => Relation::Lt,
        Comparison::LessOrEqual => Relation::Le,
        Comparison::Greater => Relation::Gt,
        Comparison::GreaterOrEqual => Relation::Ge,
        Comparison::In => {
            let equal = |member| compare(Comparison::Equal, a.clone(), member);
            return b
                .members()?
                .into_iter()
                .map(equal)
                .collect::<Result<Vec<_>>>()
                .map(Condition::or);
        }
        Comparison::NotIn => return compare(Comparison::In, a, b).map(Condition::negated),
        _ => return unreadable("this comparison"),
    };
    match (relation, a, b) {
        (Relation::Eq, a @ Value::List(_), b @ Value::List(_)) => {
            let (a, b) = (a.members()?, b.members()?);
            if a.len() != b.len() {
                return Ok(Condition::Constant(false));
            }
            let pairs = a.into_iter().zip(b).map(|(a, b)| compare(comparison, a, b));
            pairs.collect::<Result<Vec<_>>>().map(Condition::and)
        }
        (Relation::Ne, a @ Value::List(_), b @ Value::List(_)) => {
            compare(Comparison::Equal, a, b).map(Condition::negated)
        }
        (_, a, b) => Ok(Condition::compare(relation, a.term()?, b.term()?)),
    }
}

pub fn call(function: Builtin, mut arguments: Vec<Value>) -> Result<Value> {
    match function {
        Builtin::Range => return range(arguments),
        Builtin::Min | Builtin::Max if arguments.len() > 1 => {
            arguments = vec![Value::list(arguments)]
        }
        _ => {}
    }
    let mut arguments = arguments.into_iter();
    let first = arguments.next().unwrap_or(Value::List(Vec::new()));
    let reduce = |list: Value, join: &dyn Fn(Term, Term) -> Result<Term>| {
        let terms = list.members()?.into_iter().map(Value::term);
        terms.reduce(|a, b| join(a?, b?)).transpose()
    };
    let term = match function {
        Builtin::List | Builtin::Tuple => return Ok(first),
        Builtin::All | Builtin::Any => {
            return quantify(function == Builtin::Any, first).map(Value::Truth);
        }
        Builtin::Abs => {
            let term = first.term()?;
            Term::binary(Op::Max, term.clone(), term.negated())?
        }
        Builtin::Len => match first {
            Value::Tail(_, 0) => Term::Count,
            list => sum(list, |_| Ok(Term::Number(1)))?,
        },
        Builtin::Sum => match arguments.next() {
            Some(start) => Term::binary(Op::Add, start.term()?, sum(first, Value::term)?)?,
            None => sum(first, Value::term)?,
        },
        Builtin::Min | Builtin::Max => {
            let op = if function == Builtin::Min { Op::Min } else { Op::Max };
            let extreme = reduce(first, &|a, b| Term::binary(op, a, b))?;
            extreme.map_or(unreadable("`min` or `max` of nothing"), Ok)?
        }
        Builtin::Xor => reduce(first, &nim_sum)?.unwrap_or(Term::Number(0)),
        _ => return unreadable("`sorted` or `columns`"),
    };
    Ok(Value::Number(term))
}

/// A tail as the comprehension of its own items.
fn spelled_out(list: Value) -> Value {
    let Value::Tail(items, first) = list else { return list };
    let over = Loop { items, first };
    Value::Mapped(over, Condition::Constant(true), Box::new(Value::Number(Term::Item)))
}

/// `any`, or else `all`.
fn quantify(is_any: bool, list: Value) -> Result<Condition> {
    let counts = |when: Condition, member: Value| {
        let truth = member.truth()?;
        Ok(if is_any {
            Condition::and([when, truth])
        } else {
            Condition::or([when.negated(), truth])
        })
    };
    match spelled_out(list) {
        Value::List(members) => {
            let parts: Result<Vec<_>> =
                members.into_iter().map(|(when, member)| counts(when, member)).collect();
            Ok(Condition::joined(is_any, parts?))
        }
        Value::Mapped(over, when, member) => {
            let body = Box::new(counts(when, *member)?);
            Ok(if is_any { Condition::Any(over, body) } else { Condition::All(over, body) })
        }
        _ => unreadable("`all` or `any` of this"),
    }
}

fn sum(list: Value, weigh: fn(Value) -> Result<Term>) -> Result<Term> {
    let share = |when, member| Ok(Term::choice(when, weigh(member)?, Term::Number(0)));
    match spelled_out(list) {
        Value::List(members) => {
            let shares = members.into_iter().map(|(when, member)| share(when, member));
            shares.reduce(|a, b| Term::binary(Op::Add, a?, b?)).unwrap_or(Ok(Term::Number(0)))
        }
        Value::Mapped(over, when, member) => Ok(Term::Sum(over, Box::new(share(when, *member)?))),
        _ => unreadable("`sum` or `len` of this"),
    }
}

fn range(mut arguments: Vec<Value>) -> Result<Value> {
    if arguments.len() == 1 {
        arguments.insert(0, Value::Number(Term::Number(0)));
    }
    if let [Value::Number(Term::Number(first)), Value::Number(Term::Count)] = arguments[..]
        && let Ok(first @ ..MAX_RANGE) = usize::try_from(first)
    {
        return Ok(Value::Indices(first));
    }
    let bounds = arguments.into_iter().map(Value::constant).collect::<Result<Vec<_>>>()?;
    let numbers = stepping(bounds[0], bounds[1], bounds.get(2).copied().unwrap_or(1))?;
    Ok(Value::list(numbers.into_iter().map(|number| Value::Number(Term::Number(number)))))
}

/// Python's `range(start, stop, step)`.
pub fn stepping(start: i128, stop: i128, step: i128) -> Result<Vec<i128>> {
    let all = std::iter::successors(Some(start), |number| Some(number + step));
    let within = all.take_while(|&number| if step < 0 { number > stop } else { number < stop });
    let numbers: Vec<i128> = within.take(MAX_RANGE + 1).collect();
    if step == 0 || numbers.len() > MAX_RANGE {
        return unreadable("a range this long");
    }
    Ok(numbers)
}
