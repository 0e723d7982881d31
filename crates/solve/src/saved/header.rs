//! What a table says of itself.

use moore_rules::{Board, Game, Heap, Measure, Play};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::{Search, SolveError};

pub(super) const MAGIC: &[u8; 8] = b"MOORETBL";
pub(super) const VERSION: u32 = 1;

/// Each block of this many bytes has a checksum.
pub(super) const BLOCK: usize = 1 << 16;

const MEASURES: [(&str, Measure); 3] = [
    ("outcome", Measure::Outcome),
    ("grundy", Measure::Grundy),
    ("remoteness", Measure::Remoteness),
];

/// What was solved.
#[derive(Debug, Serialize, Deserialize, PartialEq)]
pub(crate) struct Subject {
    n: usize,
    max: Heap,
    k: Option<u64>,
    touch: Option<Vec<u64>>,
    m: Option<Heap>,
    misere: bool,
    value: String,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Header {
    #[serde(flatten)]
    pub subject: Subject,
    /// The bits of a position: 1, 8, 16 or 32.
    pub bits: u64,
    /// Ties the blocks' checksums to this game and board.
    pub seed: u32,
    pub made_by: String,
}

impl Subject {
    pub(crate) fn of(search: &Search<'_>) -> Self {
        let (game, board) = (search.game(), search.board());
        let value = MEASURES
            .iter()
            .find(|(_, measure)| *measure == search.measure())
            .map_or("", |(name, _)| name);
        Self {
            n: board.heaps(),
            max: board.max(),
            k: game.heaps_per_move(),
            touch: game.touch().map(<[u64]>::to_vec),
            m: game.cap(),
            misere: game.play() == Play::Misere,
            value: value.to_owned(),
        }
    }

    pub(super) fn parts(&self) -> Result<(Game, Board, Measure), SolveError> {
        let malformed =
            || SolveError::Damaged("its header names no game, board and value".to_owned());
        let game = match (self.k, &self.touch) {
            (Some(k), None) => Game::new(k, self.m).ok(),
            (None, Some(counts)) => Game::touching(counts.iter().copied(), self.m).ok(),
            _ => None,
        };
        let game = game.ok_or_else(malformed)?.with_play(if self.misere {
            Play::Misere
        } else {
            Play::Normal
        });
        let (_, measure) =
            MEASURES.iter().find(|(name, _)| *name == self.value).ok_or_else(malformed)?;
        Ok((game, Board::new(self.n, self.max).map_err(|_| malformed())?, *measure))
    }
}

impl Header {
    /// The bytes of the values, which fill whole words.
    pub(super) fn body_length(&self, positions: u64) -> u64 {
        (positions * self.bits).div_ceil(64) * 8
    }

    /// The bytes of the values and of their checksums.
    pub(super) fn rest_length(&self, positions: u64) -> u64 {
        let body = self.body_length(positions);
        body + 8 * body.div_ceil(BLOCK as u64)
    }

    /// The seed holds the block's number, so that a block in the wrong place fails.
    pub(super) fn checksum(&self, number: u64, block: &[u8]) -> u64 {
        xxh3_64_with_seed(block, (u64::from(self.seed) << 32).wrapping_add(number))
    }
}
