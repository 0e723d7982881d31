//! Whatever is computed from a position: a rule, a statistic or a condition.

use std::fmt;

use moore_formula::{Compiled, Evaluator, Flags};
use moore_rules::{Board, Cursor, Heap, Limits};

use crate::{
    ConjectureError,
    chunk::{self, for_each_wanted},
};

/// What a closure is taken to cost, in operations of a circuit.
const CLOSURE_OPERATIONS: usize = 1 << 10;

type FillNumbers<'a> = Box<dyn Fn(&Cursor<'_>, &Flags, &mut [i128]) + Sync + 'a>;
type FillList<'a> = Box<dyn Fn(&[Heap], &mut Vec<i128>) + Sync + 'a>;

/// A function of a position's heaps: a formula, or a closure that is given them in ascending order.
pub struct Function<'a>(Source<'a>);

enum Source<'a> {
    Formula(Compiled),
    Numbers(FillNumbers<'a>),
    List(FillList<'a>),
}

impl From<Compiled> for Function<'_> {
    fn from(formula: Compiled) -> Self {
        Self(Source::Formula(formula))
    }
}

impl<'a> Function<'a> {
    /// A function that gives a truth value. As a rule for outcomes, true means a loss.
    pub fn predicate(predicate: impl Fn(&[Heap]) -> bool + Sync + 'a) -> Self {
        Self::number(move |heaps| predicate(heaps).into())
    }

    /// A function that gives a number. Where a truth value is needed, any but 0 is true.
    pub fn number(number: impl Fn(&[Heap]) -> i128 + Sync + 'a) -> Self {
        // The loop is inside the box, so that the closure is inlined into it.
        Self(Source::Numbers(Box::new(move |start, wanted, numbers| {
            for_each_wanted(start, wanted, |at, heaps| numbers[at] = number(heaps));
        })))
    }

    /// A statistic that gives a list of numbers, by pushing them onto an empty vector.
    pub fn list(list: impl Fn(&[Heap], &mut Vec<i128>) + Sync + 'a) -> Self {
        Self(Source::List(Box::new(list)))
    }

    pub(crate) fn check_covers(&self, board: &Board) -> Result<(), ConjectureError> {
        match &self.0 {
            Source::Formula(formula) if !formula.covers(board.ceiling().heaps()) => {
                Err(ConjectureError::OtherBoard)
            }
            _ => Ok(()),
        }
    }

    /// The memory that it keeps, as far as that is known.
    pub(crate) fn bytes(&self) -> u64 {
        if let Source::Formula(formula) = &self.0 { formula.bytes() } else { 0 }
    }

    /// What one position costs, in operations of a circuit. The interpreter has no such bound.
    pub(crate) fn operations(&self) -> usize {
        let Source::Formula(formula) = &self.0 else { return CLOSURE_OPERATIONS };
        let circuit = formula.circuit().ok().filter(|_| !formula.may_overflow());
        circuit.map_or(usize::MAX, |circuit| circuit.nodes().len())
    }

    pub(crate) fn reader<'r>(&'r self, limits: Limits<'r>) -> Reader<'r> {
        let chunk_bytes = chunk::BYTES_PER_POSITION * chunk::longest(&limits) as u64;
        let limits = limits.holding(chunk_bytes).unwrap_or(limits);
        let means = match &self.0 {
            Source::Formula(formula) => Means::Formula(formula.evaluator(limits)),
            Source::Numbers(fill) => Means::Numbers(fill),
            Source::List(fill) => Means::List(fill),
        };
        Reader { means, numbers: Vec::new(), truths: Flags::default() }
    }
}

impl fmt::Debug for Function<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Source::Formula(compiled) => write!(f, "Function({:?})", compiled.formula().text()),
            _ => f.write_str("Function(closure)"),
        }
    }
}

/// One thread's means of evaluating a [`Function`], on the wanted positions from a cursor onwards.
pub(crate) struct Reader<'a> {
    means: Means<'a>,
    numbers: Vec<i128>,
    truths: Flags,
}

enum Means<'a> {
    Formula(Evaluator<'a>),
    Numbers(&'a FillNumbers<'a>),
    List(&'a FillList<'a>),
}

impl<'a> Reader<'a> {
    pub(crate) fn numbers(
        &mut self,
        start: &Cursor<'_>,
        wanted: &Flags,
    ) -> Result<&[i128], ConjectureError> {
        self.numbers.resize(wanted.len(), 0);
        match &mut self.means {
            Means::Formula(evaluator) => evaluator.numbers(start, wanted, &mut self.numbers)?,
            Means::Numbers(fill) => fill(start, wanted, &mut self.numbers),
            Means::List(_) => return Err(ConjectureError::NotANumber),
        }
        Ok(&self.numbers)
    }

    /// Calls `visit` with each position's place, and numbers that identify its value.
    pub(crate) fn keys(
        &mut self,
        start: &Cursor<'_>,
        wanted: &Flags,
        mut visit: impl FnMut(usize, &[i128]),
    ) -> Result<(), ConjectureError> {
        match &mut self.means {
            Means::Formula(evaluator) => evaluator.keys(start, wanted, visit)?,
            Means::List(fill) => for_each_wanted(start, wanted, |at, heaps| {
                self.numbers.clear();
                fill(heaps, &mut self.numbers);
                visit(at, &self.numbers);
            }),
            Means::Numbers(_) => {
                let numbers = self.numbers(start, wanted)?;
                wanted.ones().for_each(|at| visit(at, &numbers[at..=at]));
            }
        }
        Ok(())
    }

    /// Which positions are wanted and make the function true.
    pub(crate) fn truths(
        &mut self,
        start: &Cursor<'_>,
        wanted: &Flags,
    ) -> Result<&Flags, ConjectureError> {
        if let Means::Formula(evaluator) = &mut self.means {
            evaluator.truths(start, wanted, &mut self.truths)?;
        } else {
            self.numbers(start, wanted)?;
            self.truths.reset(wanted.len(), false);
            wanted.ones().filter(|&at| self.numbers[at] != 0).for_each(|at| self.truths.set(at));
        }
        Ok(&self.truths)
    }

    /// The evaluator, if the function is a formula.
    pub(crate) fn evaluator(&mut self) -> Option<&mut Evaluator<'a>> {
        if let Means::Formula(evaluator) = &mut self.means { Some(evaluator) } else { None }
    }
}
