//! Writes cases as a formula, with common literals factored out.

use moore_rules::{Limits, Stop};

use super::literal::{Literal, Relation};

/// Factoring stops at this depth, well inside what a formula may nest.
const MAX_DEPTH: usize = 12;

/// The formula that is true where all literals of some case are.
pub(super) fn disjunction(cases: Vec<Vec<Literal>>, limits: &Limits<'_>) -> Result<String, Stop> {
    Ok(if cases.is_empty() {
        "False".to_owned()
    } else {
        alternatives(cases, 0, limits)?.join(" or ")
    })
}

fn alternatives(
    mut cases: Vec<Vec<Literal>>,
    depth: usize,
    limits: &Limits<'_>,
) -> Result<Vec<String>, Stop> {
    let mut parts = Vec::new();
    while !cases.is_empty() {
        limits.check()?;
        let saving = |literal: &&Literal| {
            let uses = cases.iter().filter(|case| case.contains(literal)).count();
            ((uses - 1) * literal.to_string().len(), std::cmp::Reverse((*literal).clone()))
        };
        let factor =
            cases.iter().flatten().max_by_key(saving).filter(|_| depth < MAX_DEPTH).cloned();
        let mut group: Vec<Vec<Literal>> = match &factor {
            Some(factor) => cases.extract_if(.., |case| case.contains(factor)).collect(),
            None => vec![cases.remove(0)],
        };
        let common: Vec<Literal> = group[0]
            .iter()
            .filter(|literal| group.iter().all(|case| case.contains(literal)))
            .cloned()
            .collect();
        group.iter_mut().for_each(|case| case.retain(|literal| !common.contains(literal)));
        let mut terms = conjunction(common);
        if group.iter().all(|case| !case.is_empty()) {
            terms.push(bracketed(group, depth + 1, limits)?);
        }
        parts.push(if terms.is_empty() { "True".to_owned() } else { terms.join(" and ") });
    }
    Ok(parts)
}

/// The cases as one term of a conjunction. Values of one subject become a single `in`.
fn bracketed(
    mut cases: Vec<Vec<Literal>>,
    depth: usize,
    limits: &Limits<'_>,
) -> Result<String, Stop> {
    let subject = cases[0][0].subject();
    let is_one_value = |case: &Vec<Literal>| matches!(&case[..], [only] if only.relation == Relation::Equal && only.subject() == subject);
    if cases.iter().all(is_one_value) {
        cases.sort();
        let numbers: Vec<String> = cases.iter().map(|case| case[0].number.to_string()).collect();
        return Ok(format!("{subject} in [{}]", numbers.join(", ")));
    }
    Ok(format!("({})", alternatives(cases, depth, limits)?.join(" or ")))
}

/// The literals in the order of their gaps. Equalities with one number become a chain.
fn conjunction(literals: Vec<Literal>) -> Vec<String> {
    let mut literals = with_congruences_combined(literals);
    literals.sort_by(|a, b| b.form.cmp(&a.form).then(a.cmp(b)));
    let mut terms = Vec::new();
    while !literals.is_empty() {
        let first = literals.remove(0);
        let joins = |other: &mut Literal| {
            (first.relation, other.relation) == (Relation::Equal, Relation::Equal)
                && (other.number, other.modulus) == (first.number, first.modulus)
        };
        let others: String = literals
            .extract_if(.., joins)
            .map(|other| format!(" == {}", other.subject()))
            .collect();
        terms.push(if others.is_empty() {
            first.to_string()
        } else {
            format!("{}{others} == {}", first.subject(), first.number)
        });
    }
    terms
}

/// `g[0] % 3 == 0` and `g[0] % 7 == 0` become `g[0] % 21 == 0`.
fn with_congruences_combined(literals: Vec<Literal>) -> Vec<Literal> {
    let mut kept: Vec<Literal> = Vec::new();
    for literal in literals {
        match kept.iter_mut().find_map(|earlier| Some((earlier.combined_with(&literal)?, earlier)))
        {
            Some((both, earlier)) => *earlier = both,
            None => kept.push(literal),
        }
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::{super::form::Form, *};

    fn congruence(modulus: i64, number: i64) -> Literal {
        Literal { form: Form(vec![1]), modulus: Some(modulus), relation: Relation::Equal, number }
    }

    #[test]
    fn congruences_of_one_form_become_one_that_says_the_same() {
        let all = || (2..10).flat_map(|modulus| (0..modulus).map(move |n| congruence(modulus, n)));
        for (first, second) in all().flat_map(|first| all().map(move |b| (first.clone(), b))) {
            let both = |gap: i64| first.holds(&[gap]) && second.holds(&[gap]);
            match first.combined_with(&second) {
                Some(one) => assert!((0..200).all(|gap| one.holds(&[gap]) == both(gap)), "{one}"),
                None => assert!(!(0..200).any(both), "{first} and {second}"),
            }
        }
        let three = vec![congruence(3, 1), congruence(7, 0), congruence(2, 0)];
        assert_eq!(conjunction(three), ["g[0] % 42 == 28"]);
    }
}
