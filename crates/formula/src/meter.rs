//! Holds one evaluation or compilation to its limits of time and memory.

use std::{
    fmt,
    ops::{Deref, DerefMut},
    rc::Rc,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
};

use moore_rules::{Limits, Pace};

use crate::{FormulaError, error::Result};

/// What a list takes besides its items: its shared header, and the allocator's own records.
const LIST_OVERHEAD: usize = 112;

/// The bytes of all buffers that are alive. A `Cell` would cost `Value` its unwind safety.
type Ledger = Rc<AtomicUsize>;

pub(crate) struct Meter<'a> {
    limits: Limits<'a>,
    pace: Pace<'a>,
    ledger: Ledger,
    /// The bytes that are kept outside buffers.
    other_bytes: usize,
}

impl<'a> Meter<'a> {
    /// `pace` may come from earlier work, so that many short evaluations add up to a check.
    pub(crate) fn new(limits: Limits<'a>, pace: Pace<'a>) -> Self {
        Self { limits, pace, ledger: Ledger::default(), other_bytes: 0 }
    }

    pub(crate) fn limits(&self) -> &Limits<'a> {
        &self.limits
    }

    pub(crate) fn into_pace(self) -> Pace<'a> {
        self.pace
    }

    #[inline]
    pub(crate) fn advance(&mut self, steps: usize) -> Result<()> {
        self.pace.advance(steps as u64).map_err(FormulaError::stopped)
    }

    /// Records that `bytes` in all are kept outside buffers, if those fit.
    pub(crate) fn keep(&mut self, bytes: usize) -> Result<()> {
        self.other_bytes = bytes;
        self.make_room(0)
    }

    /// Fails unless `bytes` more would fit.
    pub(crate) fn make_room(&self, bytes: usize) -> Result<()> {
        let needed = self.ledger.load(Relaxed) + self.other_bytes + bytes;
        self.limits.holding(needed as u64).map(drop).map_err(FormulaError::stopped)
    }

    /// An empty buffer with room for `capacity` items.
    pub(crate) fn buffer<T>(&self, capacity: usize) -> Result<Buffer<T>> {
        let bytes = LIST_OVERHEAD + capacity * size_of::<T>();
        self.make_room(bytes)?;
        self.ledger.fetch_add(bytes, Relaxed);
        Ok(Buffer { items: Vec::with_capacity(capacity), bytes, ledger: Rc::clone(&self.ledger) })
    }

    /// A buffer of the first `len` of `items`.
    pub(crate) fn collect<T>(
        &self,
        len: usize,
        items: impl IntoIterator<Item = T>,
    ) -> Result<Buffer<T>> {
        let mut buffer = self.buffer(len)?;
        buffer.items.extend(items.into_iter().take(len));
        Ok(buffer)
    }

    pub(crate) fn try_collect<T>(
        &self,
        items: impl ExactSizeIterator<Item = Result<T>>,
    ) -> Result<Buffer<T>> {
        let mut buffer = self.buffer(items.len())?;
        for item in items {
            buffer.items.push(item?);
        }
        Ok(buffer)
    }

    pub(crate) fn push<T>(&self, buffer: &mut Buffer<T>, item: T) -> Result<()> {
        if buffer.len() == buffer.items.capacity() {
            let mut larger = self.buffer((2 * buffer.len()).max(4))?;
            larger.items.append(&mut buffer.items);
            *buffer = larger;
        }
        buffer.items.push(item);
        Ok(())
    }
}

/// A vector that counts against the memory of a [`Meter`] for as long as it lives.
pub(crate) struct Buffer<T> {
    items: Vec<T>,
    bytes: usize,
    ledger: Ledger,
}

impl<T> Drop for Buffer<T> {
    fn drop(&mut self) {
        self.ledger.fetch_sub(self.bytes, Relaxed);
    }
}

impl<T> Deref for Buffer<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.items
    }
}

impl<T> DerefMut for Buffer<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items
    }
}

impl<T: PartialEq> PartialEq for Buffer<T> {
    fn eq(&self, other: &Self) -> bool {
        self.items == other.items
    }
}

impl<T: Eq> Eq for Buffer<T> {}

impl<T: fmt::Debug> fmt::Debug for Buffer<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.items.fmt(f)
    }
}
