//! Translates a formula's typed core into a condition that Lean can state.

use moore_formula::{
    Formula, Op as Operator,
    typed::{self, Facts, Fold, Games, Range, Relation, Run, Sequence, Step, Style},
};

use super::{
    expr::{Items, Op},
    formula::{Condition, Loop, Term},
};
use crate::export::lean::error::{LeanError, Result};

/// The most parts of a translation. It bounds the nesting.
const MAX_PARTS: usize = 10_000;

/// No constant may be larger, so that folding two cannot overflow.
const LARGEST_CONSTANT: u128 = 1 << 62;

/// The most items that a loop may leave out at its start, and at its end.
const MOST_FIRST: usize = 2_000;
const MOST_LAST: usize = 32;

/// What the automata of a proof read, and so what its rule may say.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Vocabulary {
    Gaps,
    /// The rule may speak of binary columns.
    Digits,
}

/// The condition that holds where the formula is true, given that the formula raises no error.
pub fn translate(formula: &Formula, games: Games, words: Vocabulary) -> Result<Condition> {
    Translator::new(games, words).condition(&formula.to_condition(games, Style::Unrolled)?.body)
}

/// The number that the formula gives, given that it raises no error.
pub fn translate_number(formula: &Formula, games: Games) -> Result<Term> {
    Translator::new(games, Vocabulary::Digits).term(&formula.to_term(games, Style::Unrolled)?.body)
}

struct Translator {
    facts: Facts,
    words: Vocabulary,
    /// What the innermost loop runs over, once it has read an item.
    sequence: Option<Sequence>,
    parts: usize,
}

/// How a fold of `T` deals with the steps of a run.
struct Closing<T> {
    filter: fn(Condition, T) -> T,
    over: fn(Loop, Box<T>) -> T,
}

const SUM: Closing<Term> = Closing {
    filter: |when, term| Term::Choice(when.into(), Box::new([term, Term::Number(0)])),
    over: Term::Sum,
};
const ALL: Closing<Condition> = Closing {
    filter: |when, body| Condition::or([Condition::Not(when.into()), body]),
    over: Condition::All,
};
const ANY: Closing<Condition> =
    Closing { filter: |when, body| Condition::and([when, body]), over: Condition::Any };

impl Translator {
    fn new(games: Games, words: Vocabulary) -> Self {
        Self { facts: Facts::new(games), words, sequence: None, parts: 0 }
    }

    fn count_part(&mut self) -> Result<()> {
        self.parts += 1;
        if self.parts > MAX_PARTS {
            return Err(LeanError::TooLarge { what: "steps to unroll the rule", most: MAX_PARTS });
        }
        Ok(())
    }

    fn condition(&mut self, condition: &typed::Condition) -> Result<Condition> {
        use typed::Condition as Typed;
        self.count_part()?;
        Ok(match condition {
            Typed::Constant(truth) => Condition::Constant(*truth),
            Typed::Compare(relation, sides) => match (relation, self.is_nim_sum_and_zero(sides)) {
                (Relation::Equal, true) => Condition::Balanced(2),
                (Relation::NotEqual, true) => Condition::Not(Condition::Balanced(2).into()),
                _ => Condition::Compare(*relation, self.pair(sides)?),
            },
            Typed::Not(inner) => Condition::Not(self.condition(inner)?.into()),
            Typed::And(parts) | Typed::Chain(parts) => Condition::and(self.conditions(parts)?),
            Typed::Or(parts) | Typed::Among(parts) => Condition::or(self.conditions(parts)?),
            Typed::Choice(parts) => {
                let [when, a, b] = parts.each_ref().map(|part| self.condition(part));
                Condition::Choice(Box::new([when?, a?, b?]))
            }
            Typed::ForEvery(run) => {
                self.run(&run.steps, &ALL, &|this| this.condition(&run.member))?
            }
            Typed::ForSome(run) => {
                self.run(&run.steps, &ANY, &|this| this.condition(&run.member))?
            }
            Typed::Columns(runs, modulus) => match self.below(modulus, u32::MAX as usize) {
                Some(modulus @ 1..) if self.are_the_digits(runs) => {
                    Condition::Balanced(u32::try_from(modulus).expect("it is below that"))
                }
                _ => return unreadable("this use of `columns`"),
            },
        })
    }

    fn is_nim_sum_and_zero(&self, sides: &[typed::Term; 2]) -> bool {
        use typed::Term::{Fold as Folded, Number};
        matches!(sides, [Folded(Fold::NimSum, runs), Number(0)] if self.are_the_digits(runs))
    }

    /// Whether these are all the heaps, in a proof that reads their digits.
    fn are_the_digits(&self, runs: &[Run<typed::Term>]) -> bool {
        let heap = |index| typed::Term::Entry(Sequence::Heaps, typed::Term::Number(index).into());
        let is_heap =
            |(run, index): (&Run<_>, i128)| run.steps.is_empty() && run.member == heap(index);
        self.words == Vocabulary::Digits
            && runs.len() == self.facts.games.heaps
            && runs.iter().zip(0..).all(is_heap)
    }

    fn conditions(&mut self, parts: &[typed::Condition]) -> Result<Vec<Condition>> {
        parts.iter().map(|part| self.condition(part)).collect()
    }

    fn pair(&mut self, [a, b]: &[typed::Term; 2]) -> Result<Box<[Term; 2]>> {
        Ok(Box::new([self.term(a)?, self.term(b)?]))
    }

    fn term(&mut self, term: &typed::Term) -> Result<Term> {
        use typed::Term as Typed;
        self.count_part()?;
        Ok(match term {
            Typed::Number(value) => number(*value)?,
            Typed::HeapCount => Term::Count,
            Typed::HeapsPerMove | Typed::Cap | Typed::Name(_) => unreachable!("it was unrolled"),
            Typed::Index(_) => {
                return unreadable("an index that runs to `n`, other than in `g[i]` or `x[i]`");
            }
            Typed::Entry(sequence, index) => self.entry(*sequence, index)?,
            Typed::Negative(operand) => Term::Neg(self.term(operand)?.into()),
            Typed::Absolute(operand) => {
                let negative = Term::Neg(self.term(operand)?.into());
                binary(Op::Max, self.term(operand)?, negative)?
            }
            Typed::Arithmetic(first, rest) => {
                if rest.iter().any(|(operator, _)| *operator == Operator::Xor) {
                    self.expect_natural(term)?;
                }
                rest.iter().try_fold(self.term(first)?, |left, (operator, right)| {
                    operation(*operator, left, self.term(right)?)
                })?
            }
            Typed::Indicator(when) => (SUM.filter)(self.condition(when)?, Term::Number(1)),
            Typed::Choice(when, terms) => {
                Term::Choice(self.condition(when)?.into(), self.pair(terms)?)
            }
            Typed::Fold(fold, runs) => {
                if *fold == Fold::NimSum {
                    self.expect_natural(term)?;
                }
                self.fold(*fold, runs)?
            }
            Typed::Undefined => return unreadable("an index that may be out of range"),
        })
    }

    /// A nim-sum is known to be natural only if each of its operands is.
    fn expect_natural(&self, nim_sum: &typed::Term) -> Result<()> {
        if !self.facts.is_natural(nim_sum) {
            return unreadable("the nim-sum of numbers that may be negative");
        }
        Ok(())
    }

    fn entry(&mut self, sequence: Sequence, index: &typed::Term) -> Result<Term> {
        if self.facts.ranges.last().is_some_and(|range| *index == typed::Term::Index(range.index)) {
            if self.sequence.replace(sequence).is_some_and(|other| other != sequence) {
                return unreadable("a loop over both heaps and gaps");
            }
            return Ok(Term::Item);
        }
        let heaps = self.facts.games.heaps;
        let later = typed::Term::HeapCount.minus(index).minus(&typed::Term::Number(1));
        match (sequence, self.below(index, heaps), self.below(&later, heaps.min(MOST_LAST))) {
            (Sequence::Heaps, Some(index), _) => Ok(Term::Heap(index)),
            (Sequence::Gaps, Some(index), _) => Ok(Term::Gap(index)),
            (Sequence::Heaps, _, Some(later)) => Ok(Term::Last(later)),
            (Sequence::Gaps, _, Some(later)) if later + 1 < heaps => {
                Ok(Term::Sub(Box::new([Term::Last(later), Term::Last(later + 1)])))
            }
            _ => unreadable(
                "an index other than that of the innermost loop or of a heap that every game has",
            ),
        }
    }

    /// Its value, if it is a constant from 0 to `bound - 1`.
    fn below(&self, term: &typed::Term, bound: usize) -> Option<usize> {
        usize::try_from(self.facts.constant(term)?).ok().filter(|&value| value < bound)
    }

    fn fold(&mut self, fold: Fold, runs: &[Run<typed::Term>]) -> Result<Term> {
        let op = match fold {
            Fold::Sum => Op::Add,
            Fold::NimSum => Op::NimSum,
            Fold::Min => Op::Min,
            Fold::Max => Op::Max,
        };
        let mut total = None;
        for run in runs {
            if fold != Fold::Sum && !run.steps.is_empty() {
                return unreadable("`xor`, `min` or `max` of a list of varying length");
            }
            let share = self.run(&run.steps, &SUM, &|this| this.term(&run.member))?;
            total = Some(match total {
                Some(total) => binary(op, total, share)?,
                None => share,
            });
        }
        total.map_or(unreadable("`min` or `max` of nothing"), Ok)
    }

    fn run<T>(
        &mut self,
        steps: &[Step],
        closing: &Closing<T>,
        member: &dyn Fn(&mut Self) -> Result<T>,
    ) -> Result<T> {
        match steps {
            [] => member(self),
            [Step::If(when), later @ ..] => {
                Ok((closing.filter)(self.condition(when)?, self.run(later, closing, member)?))
            }
            [step @ Step::For(range), later @ ..] => {
                let (first, short) = self.left_out(range)?;
                let outer = self.sequence.take();
                self.facts.enter(step);
                let body = self.run(later, closing, member)?;
                self.facts.ranges.pop();
                let sequence =
                    std::mem::replace(&mut self.sequence, outer).unwrap_or(Sequence::Gaps);
                Ok((closing.over)(Loop { items: Items { sequence, short }, first }, body.into()))
            }
        }
    }

    /// How many items a loop leaves out at the start, and at the end.
    fn left_out(&self, range: &Range) -> Result<(usize, usize)> {
        let first = self.below(&range.first, MOST_FIRST);
        let short = self.below(&typed::Term::HeapCount.minus(range.end()), MOST_LAST);
        match (first, short, self.facts.constant(&range.step)) {
            (Some(first), Some(short), Some(1)) => Ok((first, short)),
            _ => unreadable("a slice or a range with a step, or with an end that varies"),
        }
    }
}

fn unreadable<T>(what: &'static str) -> Result<T> {
    Err(LeanError::Unreadable(what))
}

fn number(value: i128) -> Result<Term> {
    if value.unsigned_abs() > LARGEST_CONSTANT {
        return unreadable("numbers this large");
    }
    Ok(Term::Number(value))
}

/// Constants are folded, so that Lean sees integers everywhere.
fn binary(op: Op, a: Term, b: Term) -> Result<Term> {
    match (a, b) {
        (Term::Number(a), Term::Number(b)) => number(op.apply(a, b)),
        (a, b) => Ok(Term::Binary(op, Box::new([a, b]))),
    }
}

fn operation(operator: Operator, a: Term, b: Term) -> Result<Term> {
    match (operator, &b) {
        (Operator::Add, _) => binary(Op::Add, a, b),
        (Operator::Subtract, _) => Ok(Term::Sub(Box::new([a, b]))),
        (Operator::Multiply, _) => binary(Op::Mul, a, b),
        (Operator::Xor, _) => binary(Op::NimSum, a, b),
        // With a positive divisor, Lean's `/` and `%` round as Python's do.
        (Operator::FloorDivide, Term::Number(1..)) => binary(Op::Div, a, b),
        (Operator::Modulo, Term::Number(1..)) => binary(Op::Mod, a, b),
        (Operator::FloorDivide | Operator::Modulo, _) => {
            unreadable("a divisor that varies or is not positive")
        }
        (Operator::ShiftLeft, Term::Number(bits @ 0..62)) => binary(Op::Mul, a, number(1 << bits)?),
        (Operator::ShiftRight, Term::Number(bits @ 0..62)) => {
            binary(Op::Div, a, number(1 << bits)?)
        }
        _ => unreadable("this power, shift or bitwise operation"),
    }
}
