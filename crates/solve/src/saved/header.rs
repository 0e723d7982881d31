//! What a table says of itself.

use std::io::{self, Write};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::format::{Subject, write_frame};

pub(super) const MAGIC: &[u8; 8] = b"MOORETBL";

/// A game that is not plain has the second version. A reader of the first would pass over its
/// subtraction set, and take it for a game with no cap. One on labelled heaps has the third.
pub(super) const PLAIN_VERSION: u32 = 1;
const ASCENDING_VERSION: u32 = 2;
pub(super) const VERSION: u32 = 3;

/// Each block of this many bytes has a checksum.
pub(crate) const BLOCK: usize = 1 << 16;

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Header {
    #[serde(flatten)]
    pub subject: Subject,
    /// The bits of a position: 1, 8, 16 or 32.
    pub bits: u64,
    /// Ties the blocks' checksums to this game and board.
    pub seed: u32,
    pub made_by: String,
}

impl Header {
    pub(crate) fn new(subject: Subject, bits: u64, made_by: &str) -> Self {
        Self { seed: subject.seed(), subject, bits, made_by: made_by.to_owned() }
    }

    /// Starts a table's file.
    pub(crate) fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let version = match &self.subject {
            subject if subject.is_plain() => PLAIN_VERSION,
            subject if subject.is_labelled() => VERSION,
            _ => ASCENDING_VERSION,
        };
        write_frame(out, MAGIC, version, self)
    }

    /// The bytes of the values, which fill whole words.
    pub(super) fn body_length(&self, positions: u64) -> u64 {
        (positions * self.bits).div_ceil(64) * 8
    }

    /// The bytes of the values and of their checksums.
    pub(crate) fn rest_length(&self, positions: u64) -> u64 {
        let body = self.body_length(positions);
        body + 8 * body.div_ceil(BLOCK as u64)
    }

    /// The seed holds the block's number, so that a block in the wrong place fails.
    pub(crate) fn checksum(&self, number: u64, block: &[u8]) -> u64 {
        xxh3_64_with_seed(block, (u64::from(self.seed) << 32).wrapping_add(number))
    }
}
