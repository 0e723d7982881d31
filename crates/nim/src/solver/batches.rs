//! Cuts a stream of positions into batches, each of one game and small enough to hold.

use moore_rules::{Game, Position};

use crate::error::Result;

/// What a position takes while it waits for its answer, besides its heaps: its places in the lists,
/// and two groups of which it may be the root.
const BYTES_PER_POSITION: u64 = 640;
const BYTES_PER_HEAP: u64 = 24;

/// Positions that are answered together.
pub(super) struct Batch {
    pub game: Game,
    pub positions: Vec<Position>,
    pub bytes: u64,
}

pub(super) struct Batches<'a, I> {
    positions: I,
    game_on: &'a dyn Fn(usize) -> Result<Game>,
    most_bytes: u64,
    /// The position that ended the last batch by being of another game, or of none.
    held_over: Option<Position>,
}

impl<'a, I: Iterator<Item = Result<Position>>> Batches<'a, I> {
    /// A batch ends with the position that brings it to `most_bytes`.
    pub(super) fn new(
        positions: I,
        game_on: &'a dyn Fn(usize) -> Result<Game>,
        most_bytes: u64,
    ) -> Self {
        Self { positions, game_on, most_bytes, held_over: None }
    }

    pub(super) fn next_batch(&mut self) -> Result<Option<Batch>> {
        let Some(first) = self.next_position()? else { return Ok(None) };
        let first_heaps = first.heaps().len();
        let game = (self.game_on)(first_heaps)?;
        let mut batch = Batch { game, bytes: bytes_of(&first), positions: vec![first] };
        while batch.bytes < self.most_bytes
            && let Some(position) = self.next_position()?
        {
            let heaps = position.heaps().len();
            if heaps != first_heaps && !(self.game_on)(heaps).is_ok_and(|game| game == batch.game) {
                self.held_over = Some(position);
                break;
            }
            batch.bytes += bytes_of(&position);
            batch.positions.push(position);
        }
        Ok(Some(batch))
    }

    fn next_position(&mut self) -> Result<Option<Position>> {
        self.held_over.take().map(Ok).or_else(|| self.positions.next()).transpose()
    }
}

fn bytes_of(position: &Position) -> u64 {
    BYTES_PER_POSITION + BYTES_PER_HEAP * position.heaps().len() as u64
}
