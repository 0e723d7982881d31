//! From a condition to a Boolean combination of linear ones, step for step as in `Cases.lean`.

use moore_formula::typed::Relation;

use super::rule::{Atom, Form, Rule};
use crate::export::lean::{
    error::{LeanError, Result},
    rule::{Condition, Op, Term},
    text::{self, BY_KERNEL},
};

/// The most cases of one comparison.
const MAX_CASES: usize = 512;

const TOO_MANY: LeanError = LeanError::TooLarge { what: "cases in a comparison", most: MAX_CASES };

/// Where each case applies, and its result.
type Cases<T> = Vec<(Rule, T)>;

/// The rule for a condition, and the proof that it `Means` that condition.
pub(super) fn meaning(condition: &Condition, heaps: usize) -> Result<(Rule, String)> {
    let joined = |parts: &[Condition], join: fn(Rule, Rule) -> Rule, name: &str| {
        let parts = parts.iter().map(|part| meaning(part, heaps)).collect::<Result<Vec<_>>>()?;
        let nest = |(rest, others), (first, proof)| {
            (join(first, rest), format!("(Means.{name} {proof} {others})"))
        };
        Ok(parts.into_iter().rev().reduce(nest).expect("there are two parts or more"))
    };
    match (rule_of(condition), condition) {
        (Ok(rule), _) => {
            let syntax = text::condition(condition);
            let proof =
                format!("(Means.condition (n := {heaps}) {syntax}\n    {rule} {BY_KERNEL})");
            Ok((rule, proof))
        }
        (_, Condition::Balanced(modulus)) => Ok((
            Rule::Atom(Atom::Balanced(*modulus)),
            format!("(Means.balanced (n := {heaps}) {modulus})"),
        )),
        (_, Condition::Not(inner)) => {
            let (rule, proof) = meaning(inner, heaps)?;
            Ok((rule.not(), format!("(Means.not {proof})")))
        }
        (_, Condition::And(parts)) => joined(parts, Rule::and, "and"),
        (_, Condition::Or(parts)) => joined(parts, Rule::or, "or"),
        (_, Condition::Choice(parts)) => {
            let [when, a, b] = parts.each_ref().map(|part| meaning(part, heaps));
            let (when, a, b) = (when?, a?, b?);
            Ok((choice(when.0, a.0, b.0), format!("(Means.choice {} {} {})", when.1, a.1, b.1)))
        }
        (Err(error), _) => Err(error),
    }
}

fn choice(when: Rule, a: Rule, b: Rule) -> Rule {
    when.clone().and(a).or(when.not().and(b))
}

fn rule_of(condition: &Condition) -> Result<Rule> {
    let joined = |parts: &[Condition], join: fn(Rule, Rule) -> Rule| {
        let parts = parts.iter().map(rule_of).collect::<Result<Vec<_>>>()?;
        let nested = parts.into_iter().rev().reduce(|rest, first| join(first, rest));
        Ok(nested.expect("there are two parts or more"))
    };
    match condition {
        Condition::Constant(truth) => Ok(Rule::Const(*truth)),
        Condition::Compare(relation, sides) => {
            let [a, b] = &**sides;
            let equals = |a: &Form, b: &Form| a.at_most(b).both(b.at_most(a));
            let less = |a: &Form, b: &Form| a.plus(1, &Form::number(1)).at_most(b);
            match relation {
                Relation::Equal => compare(equals, a, b),
                Relation::NotEqual => compare(equals, a, b).map(Rule::not),
                Relation::Less => compare(less, a, b),
                Relation::AtMost => compare(Form::at_most, a, b),
                Relation::Greater => compare(less, b, a),
                Relation::AtLeast => compare(Form::at_most, b, a),
            }
        }
        Condition::Not(inner) => rule_of(inner).map(Rule::not),
        Condition::And(parts) => joined(parts, Rule::and),
        Condition::Or(parts) => joined(parts, Rule::or),
        Condition::Choice(parts) => {
            let [when, a, b] = parts.each_ref().map(rule_of);
            Ok(choice(when?, a?, b?))
        }
        Condition::Balanced(_) => Err(LeanError::Unreadable("binary columns inside a number")),
        Condition::All(..) | Condition::Any(..) => Err(LeanError::Unreadable("this loop")),
    }
}

fn compare(test: impl Fn(&Form, &Form) -> Rule, a: &Term, b: &Term) -> Result<Rule> {
    let cases = pairs(a, b, |a, b| Ok(only(test(a, b))))?.into_iter().rev();
    Ok(cases.fold(Rule::Const(false), |rest, (guard, rule)| guard.both(rule).either(rest)))
}

fn only<T>(result: T) -> Cases<T> {
    vec![(Rule::Const(true), result)]
}

fn linear(form: Form) -> Result<Cases<Form>> {
    form.small().map(only)
}

fn and_then<T, U>(cases: &[(Rule, T)], inner: impl Fn(&T) -> Result<Cases<U>>) -> Result<Cases<U>> {
    let mut all = Vec::new();
    for (guard, result) in cases {
        all.extend(inner(result)?.into_iter().map(|(own, next)| (guard.clone().both(own), next)));
        if all.len() > MAX_CASES {
            return Err(TOO_MANY);
        }
    }
    Ok(all)
}

fn pairs<T>(
    a: &Term,
    b: &Term,
    join: impl Fn(&Form, &Form) -> Result<Cases<T>>,
) -> Result<Cases<T>> {
    let (first, second) = (cases_of(a)?, cases_of(b)?);
    and_then(&first, |a| and_then(&second, |b| join(a, b)))
}

fn split<T>(test: Rule, [yes, no]: [T; 2]) -> Cases<T> {
    vec![(test.clone(), yes), (test.not(), no)]
}

fn cases_of(term: &Term) -> Result<Cases<Form>> {
    match term {
        Term::Number(value) => linear(Form::number(*value)),
        Term::Heap(index) | Term::Gap(index @ 0) => linear(Form::heap(*index)),
        Term::Gap(index) => linear(Form::heap(*index).plus(-1, &Form::heap(index - 1))),
        Term::Neg(inner) => and_then(&cases_of(inner)?, |form| linear(form.times(-1))),
        Term::Sub(terms) => pairs(&terms[0], &terms[1], |a, b| linear(a.plus(-1, b))),
        Term::Binary(op, terms) => pairs(&terms[0], &terms[1], |a, b| operation(*op, a, b)),
        Term::Choice(when, terms) => {
            and_then(&split(rule_of(when)?, terms.each_ref()), |branch| cases_of(branch))
        }
        Term::Count | Term::Last(_) | Term::Item | Term::Sum(..) => {
            Err(LeanError::Unreadable("this loop"))
        }
    }
}

fn operation(op: Op, a: &Form, b: &Form) -> Result<Cases<Form>> {
    match (op, a.as_constant(), b.as_constant()) {
        (_, Some(a), Some(b)) => linear(Form::number(op.apply(a, b))),
        (Op::Add, ..) => linear(a.plus(1, b)),
        (Op::Mul, Some(factor), _) => linear(b.times(factor)),
        (Op::Mul, _, Some(factor)) => linear(a.times(factor)),
        (Op::Mod, _, Some(modulus @ 1..)) if modulus <= MAX_CASES as i128 => {
            let small = u32::try_from(modulus).expect("the cases are few");
            let case =
                |residue: Form| (Rule::Atom(Atom::Multiple(small, a.plus(-1, &residue))), residue);
            Ok((0..modulus).map(Form::number).map(case).collect())
        }
        (Op::Mod, _, Some(1..)) => Err(TOO_MANY),
        (Op::Min, ..) => Ok(split(a.at_most(b), [a.clone(), b.clone()])),
        (Op::Max, ..) => Ok(split(a.at_most(b), [b.clone(), a.clone()])),
        _ => Err(LeanError::Unreadable("this product, quotient or nim-sum of heaps")),
    }
}
