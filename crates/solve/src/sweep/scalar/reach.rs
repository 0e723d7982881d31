//! What the larger heaps hand down to a smaller one.

/// The planes of a heap, from some position onwards.
#[derive(Clone, Copy)]
pub(super) struct Reach<'a, W> {
    planes: &'a [Vec<W>],
    pub start: usize,
}

impl<'a, W> Reach<'a, W> {
    pub(super) fn new(planes: &'a [Vec<W>]) -> Self {
        Self { planes, start: 0 }
    }

    #[inline(always)]
    pub(super) fn plane(&self, plane: Option<usize>, words: usize) -> Option<&'a [W]> {
        Some(&self.planes[plane?][self.start..][..words])
    }
}
