//! Reads conditions, and finds the congruences among them.

use moore_formula::{
    Op,
    typed::{self, Run},
};

use super::reader::{LONGEST_LIST, Reader};
use crate::math::model::{Condition, Fold, Last, Operator, Range, Relation, Term};

/// A side of a comparison, in the core and in the model.
type Side<'a> = (&'a typed::Term, Term);

impl Reader {
    pub(super) fn condition(&mut self, whole: &typed::Condition) -> Option<Condition> {
        use typed::Condition as Typed;
        let condition = match whole {
            Typed::Constant(true) => Condition::TRUE,
            Typed::Constant(false) => Condition::FALSE,
            Typed::Compare(..) => self.chain(std::slice::from_ref(whole))?,
            Typed::Chain(links) => self.chain(links)?,
            Typed::Among(equations) => self.among(equations)?,
            Typed::Not(inner) => self.condition(inner)?.negated(),
            Typed::And(parts) => Condition::all(self.conditions(parts)?),
            Typed::Or(parts) => Condition::any(self.conditions(parts)?),
            Typed::Choice(parts) => {
                let condition = self.condition(&parts[0])?;
                let opposite = condition.negated();
                Condition::any([
                    Condition::all([condition, self.condition(&parts[1])?]),
                    Condition::all([opposite, self.condition(&parts[2])?]),
                ])
            }
            Typed::ForSome(run) => self.for_some(run, |member| member)?,
            Typed::ForEvery(run) => self.for_some(run, |member| member.negated())?.negated(),
            Typed::Columns(runs, modulus) => self.columns(runs, modulus)?,
        };
        self.spend(condition.size())?;
        Some(condition)
    }

    fn conditions(&mut self, parts: &[typed::Condition]) -> Option<Vec<Condition>> {
        parts.iter().map(|part| self.condition(part)).collect()
    }

    /// That some member of a run passes the test.
    fn for_some(
        &mut self,
        run: &Run<typed::Condition>,
        test: fn(Condition) -> Condition,
    ) -> Option<Condition> {
        let (mut steps, member) = self.run(run, Self::condition)?;
        let body = test(member.merged());
        let Some(innermost) = steps.ranges.last_mut() else {
            return Some(Condition::all([steps.filter, body]));
        };
        innermost.filter = Condition::all([innermost.filter.clone(), steps.filter]);
        let ranges = steps.ranges.into_iter().rev();
        Some(ranges.fold(body, |body, range| Condition::ForSome(range.into(), body.into())))
    }

    /// That in each binary place, the digits sum to a multiple of the modulus.
    fn columns(&mut self, runs: &[Run<typed::Term>], modulus: &typed::Term) -> Option<Condition> {
        self.facts.is_positive(modulus).then_some(())?;
        let modulus = self.term(modulus)?;
        let index = self.open_index(None)?;
        let weight = Term::binary(Operator::Power, Term::Number(2), Term::letter(&index));
        let digits = self.fold(Fold::Sum, runs, |member| {
            let shifted = Term::binary(Operator::Quotient, member, weight.clone());
            Term::binary(Operator::Remainder, shifted, Term::Number(2))
        })?;
        self.open.pop();
        let places =
            Range { index, first: Term::Number(0), last: Last::Endless, filter: Condition::TRUE };
        let is_multiple = Condition::congruence(digits, vec![Term::Number(0)], modulus);
        Some(Condition::ForEvery(places.into(), is_multiple.into()))
    }

    /// The first side of the first comparison, and the relation and the second side of each.
    fn sides<'a>(
        &mut self,
        comparisons: &'a [typed::Condition],
    ) -> Option<(Vec<Side<'a>>, Vec<Relation>)> {
        (comparisons.len() <= LONGEST_LIST).then_some(())?;
        let (mut sides, mut relations) = (Vec::new(), Vec::new());
        for comparison in comparisons {
            let typed::Condition::Compare(relation, terms) = comparison else { return None };
            if sides.is_empty() {
                sides.push((&terms[0], self.term(&terms[0])?));
            }
            sides.push((&terms[1], self.term(&terms[1])?));
            relations.push(*relation);
        }
        Some((sides, relations))
    }

    fn chain(&mut self, links: &[typed::Condition]) -> Option<Condition> {
        let (sides, relations) = self.sides(links)?;
        let has_only = |allowed: &[Relation]| relations.iter().all(|link| allowed.contains(link));
        let ascends = has_only(&[Relation::Less, Relation::AtMost]);
        if links.len() > 1 && (ascends || has_only(&[Relation::Greater, Relation::AtLeast])) {
            let mut terms = sides.into_iter().map(|(_, term)| term);
            return Some(Condition::Chain(
                terms.next()?,
                relations.into_iter().zip(terms).collect(),
            ));
        }
        if has_only(&[Relation::Equal]) {
            let (last, others) = sides.split_last()?;
            return Some(Condition::all(others.iter().map(|side| self.equation(side, last))));
        }
        let links = sides.windows(2).zip(relations);
        Some(Condition::all(links.map(|(pair, relation)| self.link(&pair[0], relation, &pair[1]))))
    }

    fn link(&self, left: &Side<'_>, relation: Relation, right: &Side<'_>) -> Condition {
        match (&left.1, relation, &right.1) {
            (_, Relation::Equal, _) => self.equation(left, right),
            (_, Relation::NotEqual, _) => self.equation(left, right).negated(),
            // `(t := …) >= 0 and` is the way to name a value and say nothing.
            (Term::Letter(_), Relation::AtLeast, Term::Number(0))
                if self.facts.is_natural(left.0) =>
            {
                Condition::TRUE
            }
            (left, _, right) => Condition::relation(left.clone(), relation, right.clone()),
        }
    }

    fn among(&mut self, equations: &[typed::Condition]) -> Option<Condition> {
        let (sides, _) = self.sides(equations)?;
        let (sought, values) = sides.split_first()?;
        let one_by_one = || Condition::any(values.iter().map(|value| self.equation(sought, value)));
        Some(self.congruence(sought, values).unwrap_or_else(one_by_one))
    }

    /// A congruence where that says the same.
    fn equation(&self, left: &Side<'_>, right: &Side<'_>) -> Condition {
        self.congruence(left, std::slice::from_ref(right))
            .or_else(|| self.congruence(right, std::slice::from_ref(left)))
            .unwrap_or_else(|| {
                Condition::relation(left.1.clone(), Relation::Equal, right.1.clone())
            })
    }

    /// That a remainder is among `values`, if each of those is a remainder of the same division too.
    fn congruence(&self, remainder: &Side<'_>, values: &[Side<'_>]) -> Option<Condition> {
        let (
            typed::Term::Arithmetic(_, operations),
            Term::Binary(Operator::Remainder, term, modulus),
        ) = remainder
        else {
            return None;
        };
        let (Op::Modulo, divisor) = operations.last()? else { return None };
        let residues = values.iter().map(|(typed, value)| match value {
            Term::Binary(Operator::Remainder, other, by) if by == modulus => {
                Some((**other).clone())
            }
            _ => self.facts.is_below(typed, divisor).then(|| value.clone()),
        });
        let residues = residues.collect::<Option<_>>()?;
        Some(Condition::congruence((**term).clone(), residues, (**modulus).clone()))
    }
}
