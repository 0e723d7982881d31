//! Whatever is computed from a position: a rule, a statistic or a condition.

use std::fmt;

use moore_rules::{Cursor, Heap};

use crate::ConjectureError;

type FillNumbers<'a> = Box<dyn Fn(Cursor<'_>, &mut [i128]) + Sync + 'a>;
type FillList<'a> = Box<dyn Fn(&[Heap], &mut Vec<i128>) + Sync + 'a>;

/// A function of a position's heaps, which it is given in ascending order.
pub struct Function<'a>(Source<'a>);

enum Source<'a> {
    Numbers(FillNumbers<'a>),
    List(FillList<'a>),
}

impl<'a> Function<'a> {
    /// A function that gives a truth value. As a rule for outcomes, true means a loss.
    pub fn predicate(predicate: impl Fn(&[Heap]) -> bool + Sync + 'a) -> Self {
        Self::number(move |heaps| predicate(heaps).into())
    }

    /// A function that gives a number. Where a truth value is needed, any but 0 is true.
    pub fn number(number: impl Fn(&[Heap]) -> i128 + Sync + 'a) -> Self {
        // The loop is inside the box, so that the closure is inlined into it.
        Self(Source::Numbers(Box::new(move |mut cursor, numbers| {
            for slot in numbers {
                *slot = number(cursor.heaps());
                cursor.advance(1);
            }
        })))
    }

    /// A statistic that gives a list of numbers, by pushing them onto an empty vector.
    pub fn list(list: impl Fn(&[Heap], &mut Vec<i128>) + Sync + 'a) -> Self {
        Self(Source::List(Box::new(list)))
    }

    /// The function's value at one position, as Python would print it.
    pub fn show(&self, cursor: &Cursor<'_>) -> Result<String, ConjectureError> {
        let mut numbers = Vec::new();
        self.reader().list(cursor, &mut numbers)?;
        Ok(match self.0 {
            Source::Numbers(_) => numbers[0].to_string(),
            Source::List(_) => format!("{numbers:?}"),
        })
    }

    pub(crate) fn reader(&self) -> Reader<'_> {
        Reader { source: &self.0, numbers: Vec::new() }
    }
}

impl fmt::Debug for Function<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Function")
    }
}

/// One thread's means of evaluating a [`Function`].
pub(crate) struct Reader<'a> {
    source: &'a Source<'a>,
    numbers: Vec<i128>,
}

impl Reader<'_> {
    /// The values of the `len` positions from `start`.
    pub(crate) fn numbers(
        &mut self,
        start: &Cursor<'_>,
        len: usize,
    ) -> Result<&[i128], ConjectureError> {
        let Source::Numbers(fill) = self.source else { return Err(ConjectureError::NotANumber) };
        self.numbers.resize(len, 0);
        fill(start.clone(), &mut self.numbers);
        Ok(&self.numbers)
    }

    /// Appends numbers that identify the value at `cursor`.
    pub(crate) fn list(
        &mut self,
        cursor: &Cursor<'_>,
        list: &mut Vec<i128>,
    ) -> Result<(), ConjectureError> {
        match self.source {
            Source::List(fill) => fill(cursor.heaps(), list),
            Source::Numbers(_) => list.extend(self.numbers(cursor, 1)?),
        }
        Ok(())
    }
}
