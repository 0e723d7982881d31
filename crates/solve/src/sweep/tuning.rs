//! The sizes at which the kernels change their tactics. No value that they find depends on them.

#[derive(Debug, Clone, Copy)]
pub(crate) struct Tuning {
    /// Scalar kernel: the least work, in positions, that is worth a meeting of the threads.
    pub positions_per_stage: usize,
    /// Scalar kernel: above the table of moves, a slab should have about this many positions to be
    /// worth its loops.
    pub worthwhile_slab: f64,
    /// Scalar kernel: the least bits of a set of Grundy values.
    pub least_set_bits: u64,
    /// A table of moves with fewer ranks is filled by one thread.
    pub ranks_worth_sharing: u64,
    /// Wavefront: narrower bands pay more for each block, and wider ones leave threads idle and the near caches.
    pub vectors_per_band: usize,
    /// Wavefront: a bundle is cut to about this many vectors, so that its planes stay in the nearest
    /// cache.
    pub vectors_per_bundle: usize,
    /// Lines: the least positions of a step for each thread, since at its end all threads but one wait.
    pub positions_per_step: u64,
    /// Values: the blocks whose margins are worth handing to another thread.
    pub blocks_per_margin_task: usize,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            positions_per_stage: 1 << 15,
            worthwhile_slab: 100.0,
            least_set_bits: 32,
            ranks_worth_sharing: 1 << 12,
            vectors_per_band: 16,
            vectors_per_bundle: 128,
            positions_per_step: 1 << 25,
            blocks_per_margin_task: 128,
        }
    }
}
