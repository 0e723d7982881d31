//! Reads terms.

use moore_formula::{
    Op,
    typed::{self, Run},
};

use super::reader::{LONGEST_LIST, Reader};
use crate::math::model::{Condition, Fold, Operator, Sign, Term};

/// The most operators in a row, other than those of a sum. Each nests the term more deeply.
const LONGEST_PRODUCT: usize = 6;

impl Reader {
    pub(super) fn term(&mut self, whole: &typed::Term) -> Option<Term> {
        use typed::Term as Typed;
        let term = match whole {
            Typed::Number(number) => Term::Number(*number),
            Typed::HeapCount => Term::letter("n"),
            Typed::HeapsPerMove => Term::letter("k"),
            Typed::Cap => Term::letter("m"),
            Typed::Index(index) => self.letter_of(*index)?,
            Typed::Name(definition) => Term::letter(&definition.name),
            Typed::Entry(sequence, index) => {
                self.facts.is_below(index, &Typed::HeapCount).then_some(())?;
                Term::Entry(*sequence, self.term(index)?.into())
            }
            Typed::Negative(operand) => Term::Sum(vec![(Sign::Minus, self.term(operand)?)]),
            Typed::Absolute(operand) => Term::Absolute(self.term(operand)?.into()),
            Typed::Arithmetic(first, rest) => self.arithmetic(first, rest)?,
            Typed::Indicator(condition) => {
                Term::Indicator(self.condition(condition)?.merged().into())
            }
            Typed::Choice(condition, branches) => Term::Choice(
                self.condition(condition)?.merged().into(),
                self.term(&branches[0])?.into(),
                self.term(&branches[1])?.into(),
            ),
            Typed::Fold(fold, runs) => self.fold(*fold, runs, |member| member)?,
            Typed::Undefined => return None,
        };
        self.spend(term.size())?;
        Some(term)
    }

    fn arithmetic(&mut self, first: &typed::Term, rest: &[(Op, typed::Term)]) -> Option<Term> {
        if rest.iter().all(|(op, _)| matches!(op, Op::Add | Op::Subtract)) {
            let mut parts = vec![(Sign::Plus, self.term(first)?)];
            for (op, term) in rest {
                parts.push((
                    if *op == Op::Add { Sign::Plus } else { Sign::Minus },
                    self.term(term)?,
                ));
            }
            return Some(Term::Sum(parts));
        }
        if rest.iter().all(|(op, _)| *op == Op::Xor) {
            let mut terms = Vec::new();
            for term in [first].into_iter().chain(rest.iter().map(|(_, term)| term)) {
                self.facts.is_natural(term).then_some(())?;
                terms.push(self.term(term)?);
            }
            return Some(Term::Listed(Fold::NimSum, terms));
        }
        (rest.len() <= LONGEST_PRODUCT).then_some(())?;
        rest.iter()
            .try_fold(self.term(first)?, |left, (op, right)| self.operation(left, *op, right))
    }

    fn operation(&mut self, left: Term, op: Op, right: &typed::Term) -> Option<Term> {
        let (is_positive, is_natural) =
            (self.facts.is_positive(right), self.facts.is_natural(right));
        let right = self.term(right)?;
        let power_of_two = |exponent| Term::binary(Operator::Power, Term::Number(2), exponent);
        let (operator, right) = match op {
            Op::Multiply => (Operator::Times, right),
            Op::FloorDivide if is_positive => (Operator::Quotient, right),
            Op::Modulo if is_positive => (Operator::Remainder, right),
            Op::Power if is_natural => (Operator::Power, right),
            Op::ShiftLeft if is_natural => (Operator::Times, power_of_two(right)),
            Op::ShiftRight if is_natural => (Operator::Quotient, power_of_two(right)),
            _ => return None,
        };
        Some(Term::binary(operator, left, right))
    }

    /// The fold of what `image` makes of each member.
    pub(super) fn fold(
        &mut self,
        fold: Fold,
        runs: &[Run<typed::Term>],
        image: impl Fn(Term) -> Term,
    ) -> Option<Term> {
        (runs.len() <= LONGEST_LIST).then_some(())?;
        let is_extreme = matches!(fold, Fold::Min | Fold::Max);
        let mut terms = Vec::new();
        for run in runs {
            (fold != Fold::NimSum || self.facts.has_natural_members(run)).then_some(())?;
            let (mut steps, member) = self.run(run, Self::term)?;
            let mut filters = vec![steps.filter];
            for range in &mut steps.ranges {
                filters.push(std::mem::replace(&mut range.filter, Condition::TRUE));
            }
            let filter = Condition::all(filters).merged();
            let is_filtered = filter != Condition::TRUE;
            if is_extreme && (is_filtered || !steps.has_turns) {
                return None;
            }
            let mut term = match (image(member), Term::Indicator(filter.into())) {
                (term, _) if !is_filtered => term,
                (Term::Number(1), indicator) => indicator,
                (term, indicator) => Term::binary(Operator::Times, indicator, term),
            };
            for range in steps.ranges.into_iter().rev() {
                term = Term::Over(fold, range.into(), term.into());
            }
            terms.push(term);
        }
        match terms.len() {
            0 if !is_extreme => Some(Term::Number(0)),
            0 | 1 => terms.pop(),
            _ => Some(Term::Listed(fold, terms)),
        }
    }
}
