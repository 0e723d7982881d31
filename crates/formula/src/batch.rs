//! Evaluates a formula on runs of a board.

use std::fmt;

use moore_rules::{Cursor, Heap, Limits, Meter, Order};

use crate::{
    Bounds, Compiled, ErrorKind, Flags, FormulaError,
    datum::Datum,
    machine::{self, Machine, Sink},
};

/// One thread's means of evaluating a [`Compiled`] formula on consecutive positions.
///
/// Each method takes a cursor on the first position and a flag for each, which says whether it is
/// wanted. A position that is not wanted raises no error. The error returned is the first in order.
///
/// # Panics
///
/// The methods panic if the cursor's board is not within the one that the formula was compiled for.
pub struct Evaluator<'a> {
    compiled: &'a Compiled,
    /// `None` if the formula has to be interpreted.
    machine: Option<Box<dyn Machine + 'a>>,
    /// It has the memory that the machine leaves for the interpreter.
    meter: Meter<'a>,
}

impl Compiled {
    /// A fast evaluator for one thread. With little memory it takes smaller batches.
    pub fn evaluator<'a>(&'a self, limits: Limits<'a>) -> Evaluator<'a> {
        Evaluator::new(self, limits)
    }
}

impl<'a> Evaluator<'a> {
    fn new(compiled: &'a Compiled, limits: Limits<'a>) -> Self {
        // The interpreter names the errors that the machine finds, so each gets half of the memory.
        let half = limits.shared_among(2);
        let machine = (compiled.unrolled.as_ref().ok())
            .filter(|unrolled| unrolled.is_bounded)
            .and_then(|unrolled| {
                machine::machine(
                    &unrolled.circuit,
                    compiled.lookup.as_deref(),
                    compiled.parameters.heaps,
                    half.memory(),
                )
            });
        let limits = if machine.is_some() { half } else { limits };
        Self { compiled, machine, meter: Meter::new(limits) }
    }

    /// Makes `numbers` the values of the positions. Those that are not wanted get any number.
    pub fn numbers(
        &mut self,
        start: &Cursor<'_>,
        wanted: &Flags,
        numbers: &mut Vec<i128>,
    ) -> Result<(), FormulaError> {
        let compiled = self.compiled;
        compiled.expect_number()?;
        numbers.resize(wanted.len(), 0);
        self.start(start)?;
        self.run(start, wanted, &mut |first, part| {
            match part {
                Part::Lanes(machine, len) => machine.copy_numbers(&mut numbers[first..][..len]),
                Part::Interpreted(value) => numbers[first] = compiled.number_in(&value)?,
            }
            Ok(())
        })
    }

    /// Makes `truths` say which positions are wanted and have a value other than 0.
    pub fn truths(
        &mut self,
        start: &Cursor<'_>,
        wanted: &Flags,
        truths: &mut Flags,
    ) -> Result<(), FormulaError> {
        let compiled = self.compiled;
        compiled.expect_number()?;
        truths.reset(0, false);
        self.start(start)?;
        if !self.recall(start, wanted.len(), Sink::Truths(truths))? {
            self.run(start, wanted, &mut |first, part| {
                match part {
                    Part::Lanes(machine, len) => machine.append(len, Sink::Truths(truths)),
                    Part::Interpreted(value) if compiled.number_in(&value)? != 0 => {
                        truths.pad_to(first + 1);
                        truths.set(first);
                    }
                    Part::Interpreted(_) => {}
                }
                Ok(())
            })?;
            truths.pad_to(wanted.len());
        }
        truths.keep(wanted.words().iter().copied());
        Ok(())
    }

    /// Whether the formula is sure to be false, and to raise no error, at the `len` positions from `start`.
    /// It costs about as much as to evaluate a thousand, and `false` says nothing.
    pub fn rules_out(&self, start: &Cursor<'_>, len: u64) -> bool {
        let is_compiled = self.machine.is_some() && self.compiled.expect_number().is_ok();
        let Some(circuit) = self.compiled.circuit().ok().filter(|_| is_compiled) else {
            return false;
        };
        if start.order() == Order::Labelled {
            return false;
        }
        let mut last = start.clone();
        last.advance(len.saturating_sub(1));
        self.meter.room_for(circuit.nodes().len() * size_of::<Bounds>()).is_ok()
            && circuit.is_false_between(start.heaps(), last.heaps())
    }

    /// The bound on the numbers that [`Evaluator::slots`] gives, if the formula has few enough values.
    pub fn slot_count(&self) -> Option<usize> {
        self.machine.as_ref().and(self.compiled.circuit().ok()?.slots())
    }

    /// Makes `slots` small numbers that are equal for two wanted positions exactly when their values are.
    ///
    /// # Panics
    ///
    /// If there is no [`Evaluator::slot_count`].
    pub fn slots(
        &mut self,
        start: &Cursor<'_>,
        wanted: &Flags,
        slots: &mut Vec<u16>,
    ) -> Result<(), FormulaError> {
        assert!(self.slot_count().is_some(), "the formula has too many values");
        slots.clear();
        self.start(start)?;
        if self.recall(start, wanted.len(), Sink::Slots(slots))? {
            return Ok(());
        }
        self.run(start, wanted, &mut |_, part| {
            if let Part::Lanes(machine, len) = part {
                machine.append(len, Sink::Slots(slots));
            }
            Ok(())
        })
    }

    /// Calls `visit` with the place of each wanted position and a *key*: a list of numbers that is
    /// equal for two positions exactly when their values are equal.
    pub fn keys(
        &mut self,
        start: &Cursor<'_>,
        wanted: &Flags,
        mut visit: impl FnMut(usize, &[i128]),
    ) -> Result<(), FormulaError> {
        let limits = self.meter.left()?;
        let mut key = Vec::new();
        self.start(start)?;
        self.run(start, wanted, &mut |first, part| {
            match part {
                Part::Lanes(machine, len) => {
                    for lane in (0..len).filter(|lane| wanted.get(first + lane)) {
                        key.clear();
                        machine.extend_key(lane, &mut key);
                        visit(first + lane, &key);
                    }
                }
                Part::Interpreted(value) => {
                    key.clear();
                    let extent = value.extent();
                    let len = 2 * (extent.size + 1);
                    let value_bytes = extent.size * size_of::<Datum>();
                    limits
                        .holding((value_bytes + len * size_of::<i128>()) as u64)
                        .map_err(FormulaError::stopped)?;
                    key.reserve_exact(len);
                    value.flatten(&mut key);
                    visit(first, &key);
                }
            }
            Ok(())
        })
    }

    fn start(&mut self, start: &Cursor<'_>) -> Result<(), FormulaError> {
        assert!(
            self.compiled.covers(start.ceiling()),
            "the formula was compiled for another board"
        );
        let Some(machine) = &mut self.machine else { return Ok(()) };
        machine.start(start, &self.meter).map_err(FormulaError::stopped)
    }

    /// In place of a run, if the machine remembers such results.
    fn recall(
        &mut self,
        start: &Cursor<'_>,
        len: usize,
        sink: Sink<'_>,
    ) -> Result<bool, FormulaError> {
        let Some(machine) = &mut self.machine else { return Ok(false) };
        machine.recall(start.ceiling(), len, sink, &self.meter).map_err(FormulaError::stopped)
    }

    /// Evaluates the positions from `start`, at which it has just started.
    fn run(
        &mut self,
        start: &Cursor<'_>,
        wanted: &Flags,
        take: Take<'_>,
    ) -> Result<(), FormulaError> {
        let Self { compiled, machine, meter } = self;
        let mut cursor = start.clone();
        let Some(machine) = machine else {
            for at in 0..wanted.len() {
                if wanted.get(at) {
                    take(at, Part::Interpreted(compiled.interpret(cursor.heaps(), meter)?))?;
                }
                meter.spend(1).map_err(FormulaError::stopped)?;
                cursor.advance(1);
            }
            return Ok(());
        };
        for first in (0..wanted.len()).step_by(machine.lanes()) {
            let len = machine.lanes().min(wanted.len() - first);
            machine.run(&mut cursor, len, meter).map_err(FormulaError::stopped)?;
            let faults = machine.faults(len);
            for lane in faults.iter().flat_map(Flags::ones).filter(|lane| wanted.get(first + lane))
            {
                let mut cursor = start.clone();
                cursor.advance((first + lane) as u64);
                machine.overwrite(lane, &outputs_at_a_fault(compiled, cursor.heaps(), meter)?);
            }
            take(first, Part::Lanes(&**machine, len))?;
        }
        Ok(())
    }
}

/// The circuit knows where there is an error, and the interpreter what it is. There may be none if
/// the circuit only lacked a true value, which the interpreter has had solved.
fn outputs_at_a_fault(
    compiled: &Compiled,
    heaps: &[Heap],
    meter: &Meter<'_>,
) -> Result<Vec<i128>, FormulaError> {
    let (formula, value) = (compiled.formula(), compiled.interpret(heaps, meter)?);
    if formula.looks_up() {
        let mut outputs = Vec::new();
        value.extend_outputs(&mut outputs);
        return Ok(outputs);
    }
    let message = "internal error: the compiled formula fails, and the interpreted one does not";
    Err(FormulaError::new(ErrorKind::Internal, formula.parsed.0.span, message)
        .in_text(&formula.text)
        .at(compiled.parameters.order.position(heaps)))
}

/// Is given the place of the first position of a part, and the part.
type Take<'a> = &'a mut dyn FnMut(usize, Part<'_>) -> Result<(), FormulaError>;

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
