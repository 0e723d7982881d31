//! Makes glibc's allocator give freed memory back, so that the limit holds for resident memory.
//!
//! A block above a threshold is mapped by itself, and unmapped when it is freed. A smaller one leaves a
//! hole, which stays resident. Left alone, glibc raises the threshold to the largest block yet freed, and
//! then the holes that growing tables leave can add half to a limit of 100 MiB.

use std::{
    ffi::c_int,
    sync::{Mutex, PoisonError},
};

/// Where glibc's own threshold starts, and where it stops rising.
const LEAST_THRESHOLD: c_int = 128 << 10;
const GREATEST_THRESHOLD: c_int = 32 << 20;

/// Mapping a block costs more than reusing a hole, so the threshold is only as low as the limit needs.
const THRESHOLDS_IN_LIMIT: u64 = 1024;

/// From this size on the cost is slight, and holes would add a fifth to the memory of boxes.
const GREATEST_IN_A_JOB: c_int = 1 << 20;

/// The threshold of each job that is running. Under Python there may be several.
static WANTED: Mutex<Vec<c_int>> = Mutex::new(Vec::new());

/// While it lives, holes are small beside a memory limit. Afterwards a program that has run a job
/// has its allocator as any large block would have left it.
pub(super) struct Thrift {
    threshold: c_int,
}

impl Thrift {
    pub(super) fn under(limit: u64) -> Self {
        let threshold = c_int::try_from(limit / THRESHOLDS_IN_LIMIT)
            .map_or(GREATEST_IN_A_JOB, |bytes| bytes.clamp(LEAST_THRESHOLD, GREATEST_IN_A_JOB));
        change_wanted(|wanted| wanted.push(threshold));
        Self { threshold }
    }
}

impl Drop for Thrift {
    fn drop(&mut self) {
        change_wanted(|wanted| {
            if let Some(own) = wanted.iter().position(|&threshold| threshold == self.threshold) {
                wanted.swap_remove(own);
            }
        });
    }
}

fn change_wanted(change: impl FnOnce(&mut Vec<c_int>)) {
    let mut wanted = WANTED.lock().unwrap_or_else(PoisonError::into_inner);
    change(&mut wanted);
    let threshold = wanted.iter().copied().min().unwrap_or(GREATEST_THRESHOLD);
    #[expect(unsafe_code, reason = "no safe call tunes the system's allocator")]
    // SAFETY: these set two numbers, under the allocator's own lock, and any values of them are valid.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, threshold);
        // The free end of a heap is kept up to this, which is glibc's own ratio.
        libc::mallopt(libc::M_TRIM_THRESHOLD, 2 * threshold);
    }
}
