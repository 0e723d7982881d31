//! The terms of the cost model, in nanoseconds for each unit. `cargo xtask refit` rewrites the numbers.

use super::work::Term;

macro_rules! terms {
    ($($(#[$doc:meta])* $name:ident = $nanoseconds:literal;)*) => {
        $($(#[$doc])*
        pub(super) const $name: Term = Term { name: stringify!($name), nanoseconds: $nanoseconds };)*
    };
}

terms! {
    /// Deciding a position.
    SCALAR_POSITION = 7.51;
    /// One look-up in a ring of the smallest heaps.
    SCALAR_RING_READ = 1.31;
    /// Starting the loops over one plane of a slab.
    SCALAR_SLAB = 74.1;
    /// One row of the window of one plane of a slab.
    SCALAR_WINDOW_ROW = 1.33;
    /// Joining one position in one plane.
    SCALAR_JOIN = 0.252;
    /// What heaps that pass one another add to that.
    SCALAR_CROSSING = 4.06;
    /// What each byte of a summary past the first adds to it.
    SCALAR_WIDE_JOIN = 0.185;

    /// Transposing one plane for one low rank of a batch.
    WAVEFRONT_TRANSPOSE = 6.21;
    /// One look-up in a ring.
    WAVEFRONT_RING_READ = 0.62;
    /// Filling one entry of the table of low moves.
    WAVEFRONT_TABLE_ENTRY = 6.39;
    /// Listing and placing one high heap of a block.
    WAVEFRONT_HIGH_HEAP = 41.4;
    /// Finding one plane of an earlier block.
    WAVEFRONT_BLOCK_READ = 13.3;
    /// Starting a run of bits where a high heap drops below a low one.
    WAVEFRONT_CROSSING_RUN = 0.101;
    /// Shifting one word of such a run.
    WAVEFRONT_CROSSING_WORD = 13.5;
    /// Allocating a wave that is kept.
    WAVEFRONT_KEPT_WAVE = 33700.0;
    /// Starting a wave.
    WAVEFRONT_WAVE = 12100.0;

    /// Storing, handing out and counting a position.
    VALUES_POSITION = 1.03;
    /// Reading a vector of Grundy values for one move of the high heaps.
    VALUES_SET_READ = 0.571;
    /// Reading a vector of remoteness for one.
    VALUES_KEY_READ = 1.67;
    /// Filling and transposing one plane for one low rank of a batch.
    VALUES_TRANSPOSE = 2.71;
    /// One look-up in a ring.
    VALUES_RING_READ = 0.543;
    /// What a look-up adds if the rings have left the near caches.
    VALUES_FAR_RING_READ = 0.311;
    /// Filling one entry of the table of low moves.
    VALUES_TABLE_ENTRY = 15.0;
    /// Listing one move for one pattern of high heaps.
    VALUES_LISTED_MOVE = 69.0;
    /// Finding where one move takes a block.
    VALUES_MOVE = 2.67;
    /// Listing, placing and handing out a block, and filling its margin.
    VALUES_BLOCK = 307.0;
    /// Starting a wave.
    VALUES_WAVE = 14100.0;

    /// Reading and scanning 64 lines of one plane.
    LINES_WORD = 0.861;
    /// Starting the loops over one plane of a slab.
    LINES_SLAB = 47.1;
    /// Solving up to 64 positions of a row.
    LINES_ROW = 2.68;
    /// What a cap adds to that.
    LINES_CAPPED_ROW = 4.68;
    /// Entering one member in one line.
    LINES_MARK = 7.74;
    /// Starting a task and handing it out.
    LINES_TASK = 202.0;
    /// Allocating one line of the second largest heap.
    LINES_ALLOCATION = 1.42;
}
