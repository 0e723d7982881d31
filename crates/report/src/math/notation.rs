//! Spells the model in symbols. Wherever readers could differ on precedence, there are brackets.

use super::{
    line::{Line, Piece, Symbol},
    model::{Condition, Congruence, Fold, Last, Operator, Range, Relation, Sequence, Sign, Term},
};

/// How tightly a term holds together, from the loosest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Tightness {
    /// `a mod b`, `a ⊕ b` and large operators, which have no agreed precedence.
    Loose,
    Sum,
    Product,
    Power,
    Atom,
}

fn tightness(term: &Term) -> Tightness {
    match term {
        Term::Binary(Operator::Remainder, ..) | Term::Listed(Fold::NimSum, _) | Term::Over(..) => {
            Tightness::Loose
        }
        Term::Sum(_) | Term::Listed(Fold::Sum, _) => Tightness::Sum,
        Term::Binary(Operator::Times, ..) => Tightness::Product,
        Term::Binary(Operator::Power, ..) => Tightness::Power,
        _ => Tightness::Atom,
    }
}

impl Line {
    pub(super) fn of_term(term: &Term) -> Self {
        let mut line = Self::default();
        line.term(term);
        line
    }

    pub(super) fn of_condition(condition: &Condition) -> Self {
        let mut line = Self::default();
        line.condition(condition);
        line
    }

    pub(super) fn term(&mut self, term: &Term) -> &mut Self {
        match term {
            Term::Number(number) => self.push(Piece::Digits(number.to_string())),
            Term::Letter(name) => self.name(name),
            Term::Entry(sequence, index) => self
                .name(if *sequence == Sequence::Heaps { "x" } else { "g" })
                .push(Piece::Subscript(Self::of_term(index))),
            Term::Sum(parts) => self.sum(parts),
            Term::Binary(operator, left, right) => self.binary(*operator, left, right),
            Term::Absolute(operand) => {
                self.symbol(Symbol::OPEN_BAR).term(operand).symbol(Symbol::CLOSE_BAR)
            }
            Term::Listed(Fold::Sum, terms) => self.joined(terms, Symbol::PLUS, Tightness::Product),
            Term::Listed(Fold::NimSum, terms) => {
                self.joined(terms, Symbol::NIM_PLUS, Tightness::Power)
            }
            Term::Listed(fold, terms) => self
                .symbol(large_operator(*fold))
                .symbol(Symbol::OPEN)
                .joined(terms, Symbol::COMMA, Tightness::Loose)
                .symbol(Symbol::CLOSE),
            Term::Over(fold, range, body) => self.over(*fold, range, body),
            Term::Indicator(condition) => self
                .symbol(Symbol::OPEN_INDICATOR)
                .condition(condition)
                .symbol(Symbol::CLOSE_INDICATOR),
            Term::Choice(condition, if_true, if_false) => {
                self.symbol(Symbol::OPEN).term(if_true).words(" if ").condition(condition);
                self.words(", otherwise ").term(if_false).symbol(Symbol::CLOSE)
            }
        }
    }

    fn name(&mut self, name: &str) -> &mut Self {
        self.push(Piece::Name(name.to_owned()))
    }

    /// In brackets, unless it holds together at least so tightly.
    fn operand(&mut self, term: &Term, least: Tightness) -> &mut Self {
        if tightness(term) >= least {
            return self.term(term);
        }
        self.symbol(Symbol::OPEN).term(term).symbol(Symbol::CLOSE)
    }

    fn joined(&mut self, terms: &[Term], between: Symbol, least: Tightness) -> &mut Self {
        for (at, term) in terms.iter().enumerate() {
            if at > 0 {
                self.symbol(between);
            }
            self.operand(term, least);
        }
        self
    }

    fn sum(&mut self, parts: &[(Sign, Term)]) -> &mut Self {
        for (at, (sign, part)) in parts.iter().enumerate() {
            match (at, sign) {
                (0, Sign::Plus) => self.operand(part, Tightness::Sum),
                (0, Sign::Minus) => self.symbol(Symbol::NEGATIVE).operand(part, Tightness::Product),
                (_, Sign::Plus) => self.symbol(Symbol::PLUS).operand(part, Tightness::Product),
                (_, Sign::Minus) => self.symbol(Symbol::MINUS).operand(part, Tightness::Product),
            };
        }
        self
    }

    fn binary(&mut self, operator: Operator, left: &Term, right: &Term) -> &mut Self {
        match operator {
            Operator::Times => {
                self.operand(left, Tightness::Product);
                let is_coefficient = matches!(
                    (left, right),
                    (Term::Number(_), Term::Letter(_) | Term::Entry(..) | Term::Sum(_))
                );
                if !is_coefficient {
                    self.symbol(Symbol::TIMES);
                }
                self.operand(right, Tightness::Power)
            }
            Operator::Quotient => {
                self.symbol(Symbol::OPEN_FLOOR).operand(left, Tightness::Product);
                self.symbol(Symbol::OVER).operand(right, Tightness::Power);
                self.symbol(Symbol::CLOSE_FLOOR)
            }
            Operator::Remainder => {
                self.operand(left, Tightness::Power).symbol(Symbol::MOD);
                self.operand(right, Tightness::Power)
            }
            Operator::Power => {
                self.operand(left, Tightness::Atom).push(Piece::Superscript(Self::of_term(right)))
            }
        }
    }

    fn over(&mut self, fold: Fold, range: &Range, body: &Term) -> &mut Self {
        let last = if let Last::At(last) = &range.last { last } else { &Term::last_index() };
        let mut below = Self::default();
        let above = if matches!(fold, Fold::Min | Fold::Max) {
            below.between(range, last);
            Self::default()
        } else {
            below.name(&range.index).symbol(Symbol::EQUAL).term(&range.first);
            Self::of_term(last)
        };
        self.push(Piece::Limits(large_operator(fold), below, above));
        let is_nested = matches!(body, Term::Over(..));
        self.operand(body, if is_nested { Tightness::Loose } else { Tightness::Product })
    }

    /// `a ≤ i ≤ b`
    fn between(&mut self, range: &Range, last: &Term) -> &mut Self {
        self.term(&range.first).symbol(Symbol::AT_MOST).name(&range.index);
        self.symbol(Symbol::AT_MOST).term(last)
    }

    pub(super) fn condition(&mut self, condition: &Condition) -> &mut Self {
        match condition {
            Condition::Chain(first, links) => {
                self.term(first);
                links
                    .iter()
                    .fold(self, |line, (link, term)| line.symbol(relation(*link)).term(term))
            }
            Condition::Congruence(congruence) => self.congruence(congruence),
            Condition::All(parts) if parts.is_empty() => self.words("true"),
            Condition::Any(parts) if parts.is_empty() => self.words("false"),
            Condition::All(parts) => self.clauses(parts, " and "),
            Condition::Any(parts) => self.clauses(parts, " or "),
            Condition::ForEvery(range, body) => self.clause(body).words(" for every ").range(range),
            Condition::ForSome(range, body) => self.clause(body).words(" for some ").range(range),
        }
    }

    /// In brackets, unless it is one relation.
    pub(super) fn clause(&mut self, condition: &Condition) -> &mut Self {
        if matches!(condition, Condition::Chain(..) | Condition::Congruence(_)) {
            return self.condition(condition);
        }
        self.symbol(Symbol::OPEN).condition(condition).symbol(Symbol::CLOSE)
    }

    fn clauses(&mut self, parts: &[Condition], between: &str) -> &mut Self {
        for (at, part) in parts.iter().enumerate() {
            self.words(if at == 0 { "" } else { between }).clause(part);
        }
        self
    }

    fn congruence(&mut self, congruence: &Congruence) -> &mut Self {
        let Congruence { terms, holds, residues, modulus } = congruence;
        for term in terms {
            let is_remainder = matches!(term, Term::Binary(Operator::Remainder, ..));
            self.operand(term, if is_remainder { Tightness::Sum } else { Tightness::Loose });
            self.symbol(if *holds { Symbol::CONGRUENT } else { Symbol::NOT_CONGRUENT });
        }
        self.joined(residues, Symbol::OR_ELSE, Tightness::Sum);
        self.push(Piece::Modulus(Self::of_term(modulus)))
    }

    fn range(&mut self, range: &Range) -> &mut Self {
        self.words(if range.last == Last::Endless { "integer " } else { "" }).name(&range.index);
        let joint = match (&range.last, &range.first) {
            (Last::At(last), _) => {
                self.words(" with ").between(range, last);
                " such that "
            }
            (Last::Heap, Term::Number(0)) => " with ",
            _ => {
                self.symbol(Symbol::AT_LEAST).term(&range.first);
                " with "
            }
        };
        if range.filter == Condition::TRUE { self } else { self.words(joint).clause(&range.filter) }
    }
}

fn large_operator(fold: Fold) -> Symbol {
    match fold {
        Fold::Sum => Symbol::SUM,
        Fold::NimSum => Symbol::NIM_SUM,
        Fold::Min => Symbol::MIN,
        Fold::Max => Symbol::MAX,
    }
}

fn relation(relation: Relation) -> Symbol {
    match relation {
        Relation::Equal => Symbol::EQUAL,
        Relation::NotEqual => Symbol::NOT_EQUAL,
        Relation::Less => Symbol::LESS,
        Relation::AtMost => Symbol::AT_MOST,
        Relation::Greater => Symbol::GREATER,
        Relation::AtLeast => Symbol::AT_LEAST,
    }
}
