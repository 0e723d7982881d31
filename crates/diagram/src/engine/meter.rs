//! Counts the steps and the memory of an engine, and halts it at a limit.

use moore_rules::{Limits, Observer, Stop};

use crate::error::DiagramError;

/// Steps between two looks at the clock.
const STEPS_PER_CHECK: u64 = 1 << 15;

/// An allocator moves a block of this size by its pages. A smaller one may be copied as it grows.
const REMAPPED_BYTES: usize = 32 << 20;

/// That the work must end. The meter keeps the reason, so that a result fits a register.
#[derive(Debug, Clone, Copy)]
pub(super) struct Halt;

pub(super) type Work<T> = Result<T, Halt>;

#[derive(Default)]
pub(super) struct Meter<'a> {
    limits: Limits<'a>,
    steps: u64,
    last_step: u64,
    next_check: u64,
    bytes: u64,
    /// Why it halted, unless that was the budget.
    stop: Option<Stop>,
}

impl<'a> Meter<'a> {
    pub(super) fn allow(&mut self, steps: u64, limits: Limits<'a>) {
        self.limits = limits;
        self.last_step = self.steps.saturating_add(steps);
        self.next_check = self.steps;
        self.stop = None;
    }

    pub(super) fn steps(&self) -> u64 {
        self.steps
    }

    pub(super) fn bytes(&self) -> u64 {
        self.bytes
    }

    pub(super) fn reason(&self, _: Halt) -> DiagramError {
        self.stop.map_or(DiagramError::NoPeriod, DiagramError::Stopped)
    }

    pub(super) fn progress(&self, done: u32, total: u32) {
        self.limits.progress(done.into(), total.into());
    }

    #[inline]
    pub(super) fn step(&mut self) -> Work<()> {
        self.steps += 1;
        if self.steps > self.next_check { self.check() } else { Ok(()) }
    }

    /// Halts at once if `steps` more would be past the budget.
    #[inline]
    pub(super) fn afford(&self, steps: u64) -> Work<()> {
        if self.steps.saturating_add(steps) > self.last_step { Err(Halt) } else { Ok(()) }
    }

    #[cold]
    fn check(&mut self) -> Work<()> {
        self.afford(0)?;
        self.next_check = self.last_step.min(self.steps + STEPS_PER_CHECK);
        self.keep_time()
    }

    /// Halts if the time is up or the work is cancelled.
    pub(super) fn keep_time(&mut self) -> Work<()> {
        self.stop = self.limits.check().err();
        self.stop.map_or(Ok(()), |_| Err(Halt))
    }

    /// Counts memory that is about to be allocated.
    pub(super) fn hold(&mut self, bytes: usize) -> Work<()> {
        let total = self.bytes.saturating_add(bytes as u64);
        self.stop = self.limits.holding(total).err();
        self.stop.map_or(Ok(()), |_| Err(Halt))?;
        self.bytes = total;
        Ok(())
    }

    pub(super) fn release(&mut self, bytes: usize) {
        self.bytes -= bytes as u64;
    }

    /// Makes room for `more` items. A list grows by a quarter, since the largest are most of the memory.
    #[inline]
    pub(super) fn reserve<T>(&mut self, list: &mut Vec<T>, more: usize) -> Work<()> {
        if list.capacity() - list.len() >= more { Ok(()) } else { self.grow(list, more) }
    }

    #[cold]
    fn grow<T>(&mut self, list: &mut Vec<T>, more: usize) -> Work<()> {
        let spare = more.max(list.len() / 4).max(8);
        self.hold((list.len() + spare - list.capacity()).saturating_mul(size_of::<T>()))?;
        let old = list.capacity() * size_of::<T>();
        let copied = if old < REMAPPED_BYTES { old } else { 0 };
        self.hold(copied)?;
        list.reserve_exact(spare);
        self.release(copied);
        Ok(())
    }
}
