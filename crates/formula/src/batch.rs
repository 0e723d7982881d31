//! Evaluates a formula on runs of a board.

use std::fmt;

use moore_rules::Cursor;

use crate::{Compiled, FormulaError, machine::Machine, value::Datum};

/// One thread's means of evaluating a [`Compiled`] formula on consecutive positions.
///
/// Each method takes a cursor on the first position and a flag for each, which says whether it is
/// wanted. A position that is not wanted raises no error. The error returned is the first in order.
///
/// # Panics
///
/// The methods panic if the cursor's board is not within the one that the formula was compiled for.
pub struct Evaluator<'a> {
    pub(crate) compiled: &'a Compiled,
    /// `None` if the formula has to be interpreted.
    pub(crate) machine: Option<Box<dyn Machine + 'a>>,
}

impl Evaluator<'_> {
    /// Makes `numbers` the values of the positions. Those that are not wanted get any number.
    pub fn numbers(
        &mut self,
        start: &Cursor<'_>,
        wanted: &[bool],
        numbers: &mut Vec<i128>,
    ) -> Result<(), FormulaError> {
        let compiled = self.compiled;
        compiled.expect_number()?;
        numbers.resize(wanted.len(), 0);
        self.run(start, wanted, |first, part| {
            match part {
                Part::Lanes(machine, len) => machine.copy_numbers(&mut numbers[first..][..len]),
                Part::Interpreted(value) => numbers[first] = compiled.number_in(&value)?,
            }
            Ok(())
        })
    }

    /// Calls `visit` with the place of each wanted position and a *key*: a list of numbers that is
    /// equal for two positions exactly when their values are equal.
    pub fn keys(
        &mut self,
        start: &Cursor<'_>,
        wanted: &[bool],
        mut visit: impl FnMut(usize, &[i128]),
    ) -> Result<(), FormulaError> {
        let mut key = Vec::new();
        self.run(start, wanted, |first, part| {
            match part {
                Part::Lanes(machine, len) => {
                    for lane in (0..len).filter(|lane| wanted[first + lane]) {
                        key.clear();
                        machine.extend_key(lane, &mut key);
                        visit(first + lane, &key);
                    }
                }
                Part::Interpreted(value) => {
                    key.clear();
                    value.flatten(&mut key);
                    visit(first, &key);
                }
            }
            Ok(())
        })
    }

    fn run(
        &mut self,
        start: &Cursor<'_>,
        wanted: &[bool],
        mut take: impl FnMut(usize, Part<'_>) -> Result<(), FormulaError>,
    ) -> Result<(), FormulaError> {
        assert!(
            self.compiled.covers(start.ceiling()),
            "the formula was compiled for another board"
        );
        let mut cursor = start.clone();
        let Some(machine) = &mut self.machine else {
            for (at, &wanted) in wanted.iter().enumerate() {
                if wanted {
                    take(at, Part::Interpreted(self.compiled.evaluate(cursor.heaps())?.0))?;
                }
                cursor.advance(1);
            }
            return Ok(());
        };
        for first in (0..wanted.len()).step_by(machine.lanes()) {
            let len = machine.lanes().min(wanted.len() - first);
            machine.run(&mut cursor, len);
            let is_at_fault = |&lane: &usize| wanted[first + lane] && machine.is_fault(lane);
            if let Some(lane) = machine.has_fault(len).then(|| (0..len).find(is_at_fault)).flatten()
            {
                // The circuit knows where there is an error, and the interpreter what it is.
                let mut cursor = start.clone();
                cursor.advance((first + lane) as u64);
                return Err(self
                    .compiled
                    .evaluate(cursor.heaps())
                    .expect_err("the circuit's faults are exact"));
            }
            take(first, Part::Lanes(&**machine, len))?;
        }
        Ok(())
    }
}

enum Part<'a> {
    /// A machine that has just run on this many positions.
    Lanes(&'a dyn Machine, usize),
    Interpreted(Datum),
}

impl fmt::Debug for Evaluator<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Evaluator").field(&self.compiled.formula().text()).finish()
    }
}
