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
    SCALAR_POSITION = 0.4;
    /// One look-up in a ring of the smallest heaps.
    SCALAR_RING_READ = 0.7;
    /// Starting the loops over one plane of a slab.
    SCALAR_SLAB = 15.0;
    /// One row of the window of one plane of a slab.
    SCALAR_WINDOW_ROW = 2.0;
    /// Joining one position in one plane.
    SCALAR_JOIN = 1.5;
    /// What heaps that pass one another add to that.
    SCALAR_CROSSING = 4.7;
    /// What each byte of a summary past the first adds to it.
    SCALAR_WIDE_JOIN = 0.2;

    /// Transposing one plane for one low rank of a batch.
    WAVEFRONT_TRANSPOSE = 5.8;
    /// One look-up in a ring.
    WAVEFRONT_RING_READ = 0.9;
    /// Filling one entry of the table of low moves.
    WAVEFRONT_TABLE_ENTRY = 13.0;
    /// Listing and placing one high heap of a block.
    WAVEFRONT_HIGH_HEAP = 60.0;
    /// Finding one plane of an earlier block.
    WAVEFRONT_BLOCK_READ = 11.0;
    /// Starting a run of bits where a high heap drops below a low one.
    WAVEFRONT_CROSSING_RUN = 1.4;
    /// Shifting one word of such a run.
    WAVEFRONT_CROSSING_WORD = 0.5;
    /// Allocating a wave that is kept.
    WAVEFRONT_KEPT_WAVE = 20000.0;
    /// Starting a wave.
    WAVEFRONT_WAVE = 2000.0;

    /// Storing, handing out and counting a position.
    VALUES_POSITION = 0.6;
    /// Reading a vector of Grundy values for one move of the high heaps.
    VALUES_SET_READ = 0.8;
    /// Reading a vector of remoteness for one.
    VALUES_KEY_READ = 0.8;
    /// Filling and transposing one plane for one low rank of a batch.
    VALUES_TRANSPOSE = 2.5;
    /// One look-up in a ring.
    VALUES_RING_READ = 0.8;
    /// What a look-up adds if the rings have left the near caches.
    VALUES_FAR_RING_READ = 1.5;
    /// Filling one entry of the table of low moves.
    VALUES_TABLE_ENTRY = 10.0;
    /// Listing one move for one pattern of high heaps.
    VALUES_LISTED_MOVE = 50.0;
    /// Finding where one move takes a block.
    VALUES_MOVE = 5.0;
    /// Listing, placing and handing out a block, and filling its margin.
    VALUES_BLOCK = 120.0;
    /// Starting a wave.
    VALUES_WAVE = 3000.0;

    /// Reading and scanning 64 lines of one plane.
    LINES_WORD = 2.0;
    /// Starting the loops over one plane of a slab.
    LINES_SLAB = 20.0;
    /// Solving up to 64 positions of a row.
    LINES_ROW = 4.0;
    /// What a cap adds to that.
    LINES_CAPPED_ROW = 3.0;
    /// Marking one line.
    LINES_MARK = 3.0;
    /// Starting a task and handing it out.
    LINES_TASK = 150.0;
    /// Filling one entry of the tables that decode ranks.
    LINES_TABLE_ENTRY = 1.0;
}
