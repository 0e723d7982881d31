//! Memory for waves, which are large and read in many streams.

use crate::SolveError;

/// An empty list with room for `len` items. Memory that is never written costs nothing.
pub(crate) fn reserve<T>(len: usize) -> Result<Vec<T>, SolveError> {
    let mut memory = Vec::new();
    let refused = |_| SolveError::Allocation(len as u64 * size_of::<T>() as u64);
    memory.try_reserve_exact(len).map_err(refused)?;
    #[cfg(target_os = "linux")]
    ask_for_huge_pages(memory.spare_capacity_mut());
    Ok(memory)
}

/// Small pages would break each stream every 4 KiB.
#[cfg(target_os = "linux")]
fn ask_for_huge_pages<T>(memory: &mut [std::mem::MaybeUninit<T>]) {
    const HUGE_PAGE: usize = 2 << 20;
    let start = memory.as_mut_ptr().cast::<u8>();
    let skipped = start.align_offset(HUGE_PAGE);
    let pages = size_of_val(memory).saturating_sub(skipped) / HUGE_PAGE;
    if pages > 0 {
        #[expect(unsafe_code, reason = "no safe call gives advice on memory from the allocator")]
        // SAFETY: the range lies within `memory`, and this advice changes no byte of it.
        unsafe {
            libc::madvise(start.add(skipped).cast(), pages * HUGE_PAGE, libc::MADV_HUGEPAGE);
        }
    }
}

/// Asks for what lies at `ahead`, for readers that switch among more streams than the processor follows.
#[inline(always)]
pub(crate) fn prefetch<T>(ahead: *const T) {
    #[cfg(target_arch = "x86_64")]
    #[expect(unsafe_code, reason = "on large boards this saves 5 to 10% of the time")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch of any address is only a hint.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T1 }>(ahead.cast());
    }
    let _ = ahead;
}
