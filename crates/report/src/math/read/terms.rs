//! Reads what gives a number.

use moore_formula::{Builtin, Op, Tree, Unary, Variable};

use super::reader::{Binding, Reader, sequence};
use crate::math::model::{Condition, Fold, Last, Operator, Sign, Term};

/// The most operators in a row, other than those of a sum. Each nests the term more deeply.
const LONGEST_PRODUCT: usize = 6;

impl<'a> Reader<'a> {
    pub(super) fn term(&mut self, tree: &'a Tree) -> Option<Term> {
        let term = match tree {
            Tree::Number(number) => Term::Number(*number),
            Tree::HeapCount => Term::letter("n"),
            Tree::HeapsPerMove => Term::letter("k"),
            Tree::Cap => Term::letter("m"),
            Tree::Variable(variable) => match self.bindings.get(&variable.id)? {
                Binding::Term(term) => term.clone(),
                Binding::List(_) => return None,
            },
            Tree::Assign(variable, value) => self.define(variable, value)?,
            Tree::Unary(Unary::Plus, operand) => self.term(operand)?,
            Tree::Unary(Unary::Minus, operand) => {
                Term::Sum(vec![(Sign::Minus, self.term(operand)?)])
            }
            Tree::Arithmetic(first, rest) => self.arithmetic(first, rest)?,
            Tree::Conditional { condition, if_true, if_false } => {
                let condition = self.condition(condition)?.merged().into();
                match (self.term(if_true)?, self.term(if_false)?) {
                    (Term::Number(1), Term::Number(0)) => Term::Indicator(condition),
                    (if_true, if_false) => Term::Choice(condition, if_true.into(), if_false.into()),
                }
            }
            Tree::Index(list, index) => self.entry(list, index)?,
            _ if gives_a_truth(tree) => Term::Indicator(self.condition(tree)?.merged().into()),
            Tree::Call { function, arguments, keyword: None } => self.call(*function, arguments)?,
            _ => return None,
        };
        self.spend(term.size())?;
        Some(term)
    }

    /// A name has one value only if it is assigned in one place, outside every loop.
    fn define(&mut self, variable: &Variable, value: &'a Tree) -> Option<Term> {
        let value = self.term(value)?;
        let name = Term::letter(&variable.name);
        self.may_define(&variable.name).then_some(())?;
        self.assign(variable, Binding::Term(name.clone()))?;
        if self.facts.is_natural(&value) {
            self.facts.natural_names.push(variable.name.clone());
        }
        self.facts.definitions.push((variable.name.clone(), value));
        Some(name)
    }

    pub(super) fn assign(&mut self, variable: &Variable, binding: Binding<'a>) -> Option<()> {
        (self.loops == 0 && self.bindings.insert(variable.id, binding).is_none()).then_some(())
    }

    fn arithmetic(&mut self, first: &'a Tree, rest: &'a [(Op, Tree)]) -> Option<Term> {
        let first = self.term(first)?;
        let rest = rest.iter().map(|(op, operand)| Some((*op, self.term(operand)?)));
        let rest: Vec<(Op, Term)> = rest.collect::<Option<_>>()?;
        if rest.iter().all(|(op, _)| matches!(op, Op::Add | Op::Subtract)) {
            let sign = |op| if op == Op::Add { Sign::Plus } else { Sign::Minus };
            let rest = rest.into_iter().map(|(op, term)| (sign(op), term));
            return Some(Term::Sum([(Sign::Plus, first)].into_iter().chain(rest).collect()));
        }
        if rest.iter().all(|(op, _)| *op == Op::Xor) {
            let terms = [first].into_iter().chain(rest.into_iter().map(|(_, term)| term));
            return self.listed(Fold::NimSum, terms.collect());
        }
        (rest.len() <= LONGEST_PRODUCT).then_some(())?;
        rest.into_iter().try_fold(first, |left, (op, right)| self.operation(left, op, right))
    }

    fn operation(&self, left: Term, op: Op, right: Term) -> Option<Term> {
        let facts = &self.facts;
        let power_of_two = |exponent| Term::binary(Operator::Power, Term::Number(2), exponent);
        let (operator, right) = match (op, right) {
            (Op::Multiply, right) => (Operator::Times, right),
            (Op::FloorDivide, right) if facts.is_positive(&right) => (Operator::Quotient, right),
            (Op::Modulo, right) if facts.is_positive(&right) => (Operator::Remainder, right),
            (Op::Power, right) if facts.is_natural(&right) => (Operator::Power, right),
            (Op::ShiftLeft, by) if facts.is_natural(&by) => (Operator::Times, power_of_two(by)),
            (Op::ShiftRight, by) if facts.is_natural(&by) => (Operator::Quotient, power_of_two(by)),
            (Op::And, Term::Number(mask)) if mask.count_ones() == mask.trailing_ones() => {
                (Operator::Remainder, Term::Number(mask.checked_add(1)?))
            }
            _ => return None,
        };
        Some(Term::binary(operator, left, right))
    }

    fn entry(&mut self, list: &'a Tree, index: &'a Tree) -> Option<Term> {
        let sequence = sequence(list)?;
        let index = self.term(index)?;
        let index = self.counted_from_start(index)?;
        let is_in_range = self.facts.is_below(&index, &Term::letter("n"));
        is_in_range.then(|| Term::Entry(sequence, index.into()))
    }

    /// An index or a bound of a slice, which Python counts from the end if it is negative.
    pub(super) fn counted_from_start(&self, index: Term) -> Option<Term> {
        if self.facts.is_ordered(&Term::Number(0), &index) {
            return Some(index);
        }
        self.facts.is_positive(&Term::Number(0).minus(index.clone())).then_some(())?;
        let parts = match index {
            Term::Sum(parts) => parts,
            other => vec![(Sign::Plus, other)],
        };
        Some(Term::Sum([(Sign::Plus, Term::letter("n"))].into_iter().chain(parts).collect()))
    }

    fn call(&mut self, function: Builtin, arguments: &'a [Tree]) -> Option<Term> {
        let fold = match (function, arguments) {
            (Builtin::Abs, [operand]) => return Some(Term::Absolute(self.term(operand)?.into())),
            (Builtin::Len, [Tree::Heaps | Tree::Gaps]) => return Some(Term::letter("n")),
            (Builtin::Sum, [_]) => Fold::Sum,
            (Builtin::Xor, _) => Fold::NimSum,
            (Builtin::Min, _) => Fold::Min,
            (Builtin::Max, _) => Fold::Max,
            _ => return None,
        };
        if let [list] = arguments {
            return self.fold(fold, list, |member| member);
        }
        let terms = arguments.iter().map(|argument| self.term(argument)).collect::<Option<_>>()?;
        self.listed(fold, terms)
    }

    fn listed(&self, fold: Fold, mut terms: Vec<Term>) -> Option<Term> {
        let is_signed = |term: &Term| !self.facts.is_natural(term);
        match (fold, terms.len()) {
            (Fold::NimSum, _) if terms.iter().any(is_signed) => None,
            (Fold::Sum | Fold::NimSum, 0) => Some(Term::Number(0)),
            (_, 0 | 1) => terms.pop(),
            _ => Some(Term::Listed(fold, terms)),
        }
    }

    /// The fold of what `image` makes of each member.
    pub(super) fn fold(
        &mut self,
        fold: Fold,
        list: &'a Tree,
        image: impl Fn(Term) -> Term,
    ) -> Option<Term> {
        let is_extreme = matches!(fold, Fold::Min | Fold::Max);
        let mut terms = Vec::new();
        for run in self.list(list)? {
            let outer = self.facts.ranges.len();
            let mut term = image(run.member);
            self.facts.ranges.extend(run.ranges);
            (fold != Fold::NimSum || self.facts.is_natural(&term)).then_some(())?;
            let mut filters = vec![run.filter];
            filters.extend(self.facts.ranges[outer..].iter().map(|range| range.filter.clone()));
            let filter = Condition::all(filters).merged();
            if filter != Condition::TRUE {
                (!is_extreme).then_some(())?;
                term = match (term, Term::Indicator(filter.into())) {
                    (Term::Number(1), indicator) => indicator,
                    (term, indicator) => Term::binary(Operator::Times, indicator, term),
                };
            }
            while self.facts.ranges.len() > outer {
                let mut range = self.facts.ranges.pop()?;
                range.filter = Condition::TRUE;
                let last =
                    if let Last::At(last) = &range.last { last } else { &Term::last_index() };
                (!is_extreme || self.facts.is_ordered(&range.first, last)).then_some(())?;
                term = Term::Over(fold, range.into(), term.into());
            }
            terms.push(term);
        }
        self.listed(fold, terms)
    }
}

/// Whether its value is `True` or `False`. That of `and` and `or` is one of their operands.
fn gives_a_truth(tree: &Tree) -> bool {
    match tree {
        Tree::Truth(_) | Tree::Comparisons(..) | Tree::Unary(Unary::Not, _) => true,
        Tree::Call { function, .. } => {
            matches!(function, Builtin::All | Builtin::Any | Builtin::Columns)
        }
        Tree::And(operands) | Tree::Or(operands) => operands.iter().all(gives_a_truth),
        _ => false,
    }
}
