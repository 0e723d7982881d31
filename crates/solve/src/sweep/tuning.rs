//! The sizes at which the kernels change their tactics. No value that they find depends on them.

#[derive(Debug, Clone, Copy)]
pub(crate) struct Tuning {
    /// Scalar kernel: the least work, in positions, that is worth a meeting of the threads.
    pub positions_per_stage: usize,
    /// Scalar kernel: above the table of moves, a slab should have about this many positions to be
    /// worth its loops.
    pub worthwhile_slab: f64,
    /// A table of moves with fewer ranks is filled by one thread.
    pub ranks_worth_sharing: u64,
    /// Wavefront: narrower bands pay more for each block, and wider ones leave threads idle.
    pub vectors_per_band: usize,
    /// Wavefront: a strip is cut to about this many vectors, so that its planes stay in the nearest
    /// cache.
    pub vectors_per_strip: usize,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            positions_per_stage: 1 << 15,
            worthwhile_slab: 100.0,
            ranks_worth_sharing: 1 << 12,
            vectors_per_band: 32,
            vectors_per_strip: std::env::var("STRIP").map_or(256, |s| s.parse().unwrap()),
        }
    }
}
