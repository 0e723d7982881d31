//! Counts what one piece of work spends, against its [`Limits`].

use std::{
    cell::{Cell, OnceCell},
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
};

use crate::{Limits, Observer, Stop};

/// At up to a microsecond a step, looks at the clock are at most some milliseconds apart.
const STEPS_PER_LOOK: u64 = 1 << 14;

/// An allocator moves a block of this size by its pages. A smaller one may be copied as it grows.
const REMAPPED_BYTES: usize = 32 << 20;

/// The steps and the memory of one thread's work. It fails as soon as they pass its [`Limits`].
///
/// Steps pace the looks at the clock, and may have an allowance, which is the same on every machine.
/// Memory is counted before it is allocated: by [`Meter::keep`] until it is released, or by
/// [`Meter::lease`] for as long as its owner lives.
///
/// ```
/// use moore_rules::{Limits, Meter, Stop};
///
/// let meter = Meter::new(Limits::default().with_memory(1000)).allowing(10);
/// meter.keep(600)?;
/// let lease = meter.lease(300)?;
/// assert!(matches!(meter.keep(200), Err(Stop::Memory { needed: 1100, .. })));
/// drop(lease);
/// assert_eq!(meter.left()?.memory(), 400);
/// meter.spend(10)?;
/// assert_eq!(meter.spend(1), Err(Stop::Steps));
/// # Ok::<(), Stop>(())
/// ```
#[derive(Debug)]
pub struct Meter<'a> {
    limits: Limits<'a>,
    /// The count of steps at which the allowance is spent.
    last_step: u64,
    /// The count past which the limits are looked at again, and the steps from now to there.
    next_look: Cell<u64>,
    until_look: Cell<u64>,
    kept: Cell<usize>,
    /// The bytes of the leases that are alive. Most meters give none, and allocate nothing.
    leased: OnceCell<Arc<AtomicUsize>>,
    last_stop: Cell<Option<Stop>>,
}

/// Memory that counts against a [`Meter`] until this is dropped.
#[derive(Debug)]
#[must_use]
pub struct Lease {
    bytes: usize,
    leased: Arc<AtomicUsize>,
}

impl Drop for Lease {
    #[inline]
    fn drop(&mut self) {
        self.leased.fetch_sub(self.bytes, Relaxed);
    }
}

impl<'a> Meter<'a> {
    /// A meter that has counted nothing, and allows any number of steps.
    #[inline]
    pub fn new(limits: Limits<'a>) -> Self {
        Self {
            limits,
            last_step: u64::MAX,
            next_look: Cell::new(STEPS_PER_LOOK - 1),
            until_look: Cell::new(STEPS_PER_LOOK - 1),
            kept: Cell::new(0),
            leased: OnceCell::new(),
            last_stop: Cell::new(None),
        }
    }

    /// Allows `steps` more steps, and no more.
    #[must_use]
    pub fn allowing(mut self, steps: u64) -> Self {
        self.renew(self.limits, steps);
        self
    }

    /// Goes on under other limits, for `steps` more steps. What has been counted stays.
    pub fn renew(&mut self, limits: Limits<'a>, steps: u64) {
        self.limits = limits;
        self.last_step = self.steps().saturating_add(steps);
        self.last_stop.set(None);
        self.plan_look(self.steps());
    }

    /// The steps that have been spent.
    #[inline]
    pub fn steps(&self) -> u64 {
        self.next_look.get() - self.until_look.get()
    }

    /// Counts `steps` of work, each of a microsecond at most, and now and then looks at the clock.
    #[inline]
    pub fn spend(&self, steps: usize) -> Result<(), Stop> {
        let Some(left) = self.until_look.get().checked_sub(steps as u64) else {
            return self.spend_and_look(steps as u64);
        };
        self.until_look.set(left);
        Ok(())
    }

    /// Fails unless `steps` more are within the allowance. It spends none.
    #[inline]
    pub fn afford(&self, steps: u64) -> Result<(), Stop> {
        if self.steps().saturating_add(steps) > self.last_step {
            return Err(self.noted(Stop::Steps));
        }
        Ok(())
    }

    /// Fails if the work is cancelled or the time is up.
    pub fn check(&self) -> Result<(), Stop> {
        self.limits.check().map_err(|stop| self.noted(stop))
    }

    /// Tells the observer how far the work is.
    pub fn progress(&self, done: u64, total: u64) {
        self.limits.progress(done, total);
    }

    /// The bytes that are kept, apart from leases.
    pub fn kept(&self) -> usize {
        self.kept.get()
    }

    /// Fails unless `bytes` more would fit. It keeps none.
    #[inline]
    pub fn room_for(&self, bytes: usize) -> Result<(), Stop> {
        self.beside(bytes).map(drop)
    }

    /// Counts `bytes` as kept, if they fit.
    pub fn keep(&self, bytes: usize) -> Result<(), Stop> {
        self.room_for(bytes)?;
        self.kept.set(self.kept() + bytes);
        Ok(())
    }

    /// Gives back `bytes` of what is kept.
    pub fn release(&self, bytes: usize) {
        self.kept.set(self.kept() - bytes);
    }

    /// Counts `bytes` for as long as the lease lives, if they fit.
    #[inline]
    pub fn lease(&self, bytes: usize) -> Result<Lease, Stop> {
        self.room_for(bytes)?;
        let leased = Arc::clone(self.leased.get_or_init(Arc::default));
        leased.fetch_add(bytes, Relaxed);
        Ok(Lease { bytes, leased })
    }

    /// Makes room in `list` for `more` items, and keeps the memory by which it grows.
    #[inline]
    pub fn reserve<T>(&self, list: &mut Vec<T>, more: usize) -> Result<(), Stop> {
        if list.capacity() - list.len() >= more { Ok(()) } else { self.grow(list, more) }
    }

    /// The limits for other work, beside all the memory that is counted here.
    pub fn left(&self) -> Result<Limits<'a>, Stop> {
        self.beside(0)
    }

    /// Why it last failed. A recursion can ask at its end, and so keep its own errors small.
    pub fn last_stop(&self) -> Option<Stop> {
        self.last_stop.get()
    }

    #[inline]
    fn beside(&self, bytes: usize) -> Result<Limits<'a>, Stop> {
        let leased = self.leased.get().map_or(0, |leased| leased.load(Relaxed));
        let needed = (self.kept() + leased).saturating_add(bytes);
        self.limits.holding(needed as u64).map_err(|stop| self.noted(stop))
    }

    #[cold]
    fn noted(&self, stop: Stop) -> Stop {
        self.last_stop.set(Some(stop));
        stop
    }

    #[cold]
    fn spend_and_look(&self, steps: u64) -> Result<(), Stop> {
        self.plan_look(self.steps().saturating_add(steps));
        self.afford(0)?;
        self.check()
    }

    /// Sets the count of steps. The first step past the allowance will bring a look.
    fn plan_look(&self, steps: u64) {
        let until_look = self.last_step.saturating_sub(steps).min(STEPS_PER_LOOK - 1);
        self.until_look.set(until_look);
        self.next_look.set(steps + until_look);
    }

    /// A list grows by a quarter, since the largest are most of the memory.
    #[cold]
    fn grow<T>(&self, list: &mut Vec<T>, more: usize) -> Result<(), Stop> {
        let spare = more.max(list.len() / 4).max(8);
        let added = list.len().saturating_add(spare) - list.capacity();
        let added = added.saturating_mul(size_of::<T>());
        let old = list.capacity() * size_of::<T>();
        let copied = if old < REMAPPED_BYTES { old } else { 0 };
        self.room_for(added.saturating_add(copied))?;
        self.keep(added)?;
        list.reserve_exact(spare);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn the_first_step_past_an_allowance_fails_and_is_counted() {
        for allowed in [0, 1, STEPS_PER_LOOK - 1, STEPS_PER_LOOK, 3 * STEPS_PER_LOOK + 7] {
            let mut meter = Meter::new(Limits::default()).allowing(allowed);
            assert_eq!(
                (meter.afford(allowed), meter.afford(allowed + 1)),
                (Ok(()), Err(Stop::Steps))
            );
            while meter.spend(1).is_ok() {}
            assert_eq!((meter.steps(), meter.last_stop()), (allowed + 1, Some(Stop::Steps)));
            meter.renew(Limits::default(), 5);
            assert_eq!((meter.spend(5), meter.last_stop()), (Ok(()), None));
            assert_eq!(meter.spend(usize::MAX), Err(Stop::Steps));
        }
    }

    #[test]
    fn short_steps_add_up_to_a_look_at_the_clock() {
        let meter = Meter::new(Limits::default().with_time(Duration::ZERO));
        while meter.spend(1).is_ok() {}
        assert_eq!((meter.steps(), meter.last_stop()), (STEPS_PER_LOOK, Some(Stop::Time)));
    }

    #[test]
    fn a_list_is_counted_as_it_grows() {
        let meter = Meter::new(Limits::default().with_memory(10_000));
        let mut list = Vec::new();
        while meter.reserve(&mut list, 1).is_ok() {
            list.push(0_u64);
        }
        assert_eq!(meter.kept(), 8 * list.capacity());
        assert!((4_000..10_000).contains(&meter.kept()));
    }
}
