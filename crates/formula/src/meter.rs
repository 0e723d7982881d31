//! Lists that count against a [`Meter`] for as long as they live.

use std::{
    fmt,
    ops::{Deref, DerefMut},
};

use moore_rules::{Lease, Meter};

use crate::error::Result;

/// What a list takes besides its items: its shared header, and the allocator's own records.
const LIST_OVERHEAD: usize = 112;

/// A vector whose memory is leased.
pub(crate) struct Buffer<T> {
    items: Vec<T>,
    _lease: Lease,
}

/// The ways to make and fill a [`Buffer`].
pub(crate) trait Buffers {
    /// An empty buffer with room for `capacity` items.
    fn buffer<T>(&self, capacity: usize) -> Result<Buffer<T>>;

    /// A buffer of the first `len` of `items`.
    fn collect<T>(&self, len: usize, items: impl IntoIterator<Item = T>) -> Result<Buffer<T>> {
        let mut buffer = self.buffer(len)?;
        buffer.items.extend(items.into_iter().take(len));
        Ok(buffer)
    }

    fn try_collect<T>(&self, items: impl ExactSizeIterator<Item = Result<T>>) -> Result<Buffer<T>> {
        let mut buffer = self.buffer(items.len())?;
        for item in items {
            buffer.items.push(item?);
        }
        Ok(buffer)
    }

    fn push<T>(&self, buffer: &mut Buffer<T>, item: T) -> Result<()> {
        if buffer.len() == buffer.items.capacity() {
            let mut larger = self.buffer((2 * buffer.len()).max(4))?;
            larger.items.append(&mut buffer.items);
            *buffer = larger;
        }
        buffer.items.push(item);
        Ok(())
    }
}

impl Buffers for Meter<'_> {
    fn buffer<T>(&self, capacity: usize) -> Result<Buffer<T>> {
        let lease = self.lease(LIST_OVERHEAD + capacity * size_of::<T>())?;
        Ok(Buffer { items: Vec::with_capacity(capacity), _lease: lease })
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
