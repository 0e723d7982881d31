//! Reads what is taken for its truth.

use moore_formula::{Builtin, Comparison, Tree, Unary};

use super::{
    lists::Run,
    reader::{LONGEST_LIST, Reader},
};
use crate::math::model::{Condition, Fold, Last, Operator, Range, Relation, Term};

impl<'a> Reader<'a> {
    pub(super) fn condition(&mut self, tree: &'a Tree) -> Option<Condition> {
        let condition = match tree {
            Tree::Truth(true) => Condition::TRUE,
            Tree::Truth(false) => Condition::FALSE,
            Tree::Unary(Unary::Not, operand) => self.condition(operand)?.negated(),
            Tree::And(operands) => Condition::all(self.conditions(operands)?),
            Tree::Or(operands) => Condition::any(self.conditions(operands)?),
            Tree::Conditional { condition, if_true, if_false } => {
                let condition = self.condition(condition)?;
                let opposite = condition.negated();
                Condition::any([
                    Condition::all([condition, self.condition(if_true)?]),
                    Condition::all([opposite, self.condition(if_false)?]),
                ])
            }
            Tree::Comparisons(first, links) => self.comparisons(first, links)?,
            Tree::Call { function: Builtin::Any, arguments, .. } => {
                let runs = self.list(arguments.first()?)?;
                self.for_some(runs, Self::is_not_zero)
            }
            Tree::Call { function: Builtin::All, arguments, .. } => {
                let runs = self.list(arguments.first()?)?;
                self.for_some(runs, |this, member| this.is_not_zero(member).negated()).negated()
            }
            Tree::Call { function: Builtin::Columns, arguments, .. } => {
                self.columns(arguments.first()?, arguments.get(1)?)?
            }
            _ => {
                let term = self.term(tree)?;
                self.is_not_zero(term)
            }
        };
        self.spend(condition.size())?;
        Some(condition)
    }

    fn conditions(&mut self, trees: &'a [Tree]) -> Option<Vec<Condition>> {
        trees.iter().map(|tree| self.condition(tree)).collect()
    }

    fn is_not_zero(&self, term: Term) -> Condition {
        match term {
            Term::Indicator(condition) => *condition,
            _ => self.equation(term, Term::Number(0)).negated(),
        }
    }

    /// That some member of a list passes the test.
    fn for_some(&mut self, runs: Vec<Run>, test: impl Fn(&Self, Term) -> Condition) -> Condition {
        Condition::any(runs.into_iter().map(|Run { mut ranges, filter, member, .. }| {
            let Some(innermost) = ranges.last_mut() else {
                return Condition::all([filter, test(self, member)]);
            };
            innermost.filter = Condition::all([innermost.filter.clone(), filter]);
            let outer = self.facts.ranges.len();
            self.facts.ranges.extend(ranges);
            let body = test(self, member);
            let ranges = self.facts.ranges.drain(outer..).rev();
            ranges.fold(body, |body, range| Condition::ForSome(range.into(), body.into()))
        }))
    }

    /// That in each binary place, the digits sum to a multiple of the modulus.
    fn columns(&mut self, list: &'a Tree, modulus: &'a Tree) -> Option<Condition> {
        let modulus = self.term(modulus).filter(|modulus| self.facts.is_positive(modulus))?;
        let index = self.fresh_index()?;
        let weight = Term::binary(Operator::Power, Term::Number(2), Term::letter(&index));
        let places =
            Range { index, first: Term::Number(0), last: Last::Endless, filter: Condition::TRUE };
        self.facts.ranges.push(places);
        let digits = self.fold(Fold::Sum, list, |member| {
            let shifted = Term::binary(Operator::Quotient, member, weight.clone());
            Term::binary(Operator::Remainder, shifted, Term::Number(2))
        })?;
        let is_multiple = Condition::congruence(digits, vec![Term::Number(0)], modulus);
        Some(Condition::ForEvery(self.facts.ranges.pop()?.into(), is_multiple.into()))
    }

    fn comparisons(
        &mut self,
        first: &'a Tree,
        links: &'a [(Comparison, Tree)],
    ) -> Option<Condition> {
        (links.len() <= LONGEST_LIST).then_some(())?;
        let first = self.term(first)?;
        if let [(comparison @ (Comparison::In | Comparison::NotIn), list)] = links {
            let runs = self.list(list)?;
            let is_in = self.membership(first, runs);
            return Some(if *comparison == Comparison::In { is_in } else { is_in.negated() });
        }
        let links = links.iter().map(|(link, tree)| Some((relation(*link)?, self.term(tree)?)));
        let links: Vec<(Relation, Term)> = links.collect::<Option<_>>()?;
        Some(self.chain(first, links))
    }

    fn chain(&self, first: Term, links: Vec<(Relation, Term)>) -> Condition {
        let terms = || [&first].into_iter().chain(links.iter().map(|(_, term)| term));
        let has_only = |allowed: &[Relation]| links.iter().all(|(link, _)| allowed.contains(link));
        let ascends = has_only(&[Relation::Less, Relation::AtMost]);
        if links.len() > 1 && (ascends || has_only(&[Relation::Greater, Relation::AtLeast])) {
            return Condition::Chain(first, links);
        }
        if let (true, Some((_, last))) = (has_only(&[Relation::Equal]), links.last()) {
            let others = terms().take(links.len());
            return Condition::all(others.map(|term| self.equation(term.clone(), last.clone())));
        }
        Condition::all(terms().zip(&links).map(|(left, (relation, right))| {
            match (left.clone(), relation, right.clone()) {
                (left, Relation::Equal, right) => self.equation(left, right),
                (left, Relation::NotEqual, right) => self.equation(left, right).negated(),
                // `(t := …) >= 0 and` is the way to name a value and say nothing.
                (name @ Term::Letter(_), Relation::AtLeast, Term::Number(0))
                    if self.facts.is_natural(&name) =>
                {
                    Condition::TRUE
                }
                (left, _, right) => Condition::relation(left, *relation, right),
            }
        }))
    }

    /// A congruence where that says the same.
    fn equation(&self, left: Term, right: Term) -> Condition {
        self.congruence(&left, &[&right])
            .or_else(|| self.congruence(&right, &[&left]))
            .unwrap_or_else(|| Condition::relation(left, Relation::Equal, right))
    }

    fn membership(&mut self, term: Term, runs: Vec<Run>) -> Condition {
        let is_plain = |run: &Run| run.ranges.is_empty() && run.filter == Condition::TRUE;
        let members: Vec<&Term> = runs.iter().map(|run| &run.member).collect();
        let is_written_out = !runs.is_empty() && runs.iter().all(is_plain);
        match self.congruence(&term, &members).filter(|_| is_written_out) {
            Some(congruence) => congruence,
            None => self.for_some(runs, |this, member| this.equation(term.clone(), member)),
        }
    }

    /// That a remainder is among `values`, if each of those is a remainder of the same division too.
    fn congruence(&self, remainder: &Term, values: &[&Term]) -> Option<Condition> {
        let Term::Binary(Operator::Remainder, term, modulus) = remainder else { return None };
        let residues = values.iter().map(|&value| match value {
            Term::Binary(Operator::Remainder, other, by) if by == modulus => {
                Some((**other).clone())
            }
            _ => self.facts.is_below(value, modulus).then(|| value.clone()),
        });
        let residues = residues.collect::<Option<_>>()?;
        Some(Condition::congruence((**term).clone(), residues, (**modulus).clone()))
    }
}

fn relation(comparison: Comparison) -> Option<Relation> {
    Some(match comparison {
        Comparison::Equal => Relation::Equal,
        Comparison::NotEqual => Relation::NotEqual,
        Comparison::Less => Relation::Less,
        Comparison::LessOrEqual => Relation::AtMost,
        Comparison::Greater => Relation::Greater,
        Comparison::GreaterOrEqual => Relation::AtLeast,
        _ => return None,
    })
}
